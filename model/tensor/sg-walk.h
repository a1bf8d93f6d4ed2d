#pragma once

#include "model/tensor/sg-shape.h"

G_BEGIN_DECLS

#define SG_WALK_MAX_OPERANDS 3
#define SG_WALK_MAX_AXES (2 * SG_MAX_RANK)

/* Visits the positions of a shape in row-major order, a run at a time, and follows them through
 * operands that have strides of their own. Broadcasting, transposing, slicing and tiling are all
 * a choice of strides. Start from zeros, add the axes, outermost first, and call sg_walk_next(). */
typedef struct
{
  gint64 position;                      /* of the run's start, among all positions */
  gint64 length;                        /* of every run */
  gint64 offsets[SG_WALK_MAX_OPERANDS]; /* of the run's start; set them to begin elsewhere than 0 */
  gint64 steps[SG_WALK_MAX_OPERANDS];   /* within a run */

  /*< private >*/
  gboolean has_begun;
  gboolean is_empty;
  guint n_axes;
  struct
  {
    gint64 length;
    gint64 index;
    gint64 strides[SG_WALK_MAX_OPERANDS];
  } axes[SG_WALK_MAX_AXES];
} SgWalk;

void sg_walk_add_axis (SgWalk *self, gint64 length, const gint64 strides[SG_WALK_MAX_OPERANDS]);

/* The same for a walk with one operand. */
static inline void
sg_walk_add_stride (SgWalk *self, gint64 length, gint64 stride)
{
  sg_walk_add_axis (self, length, (const gint64[SG_WALK_MAX_OPERANDS]){ stride });
}

/* Moves to the next run, if there is one. */
gboolean sg_walk_next (SgWalk *self);

/* Walks to the end, packing the elements of the first operand into @to. */
void sg_walk_copy (SgWalk *self, gpointer to, gconstpointer from, gsize element_size);

/* Packs @count elements that lie @step elements apart. */
void sg_copy_strided (gpointer to,
                      gconstpointer from,
                      gint64 step,
                      gint64 count,
                      gsize element_size);

G_END_DECLS
