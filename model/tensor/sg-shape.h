#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define SG_MAX_RANK 16

/* Elements lie in row-major order. A scalar has rank 0. */
typedef struct
{
  guint rank;
  gint64 dims[SG_MAX_RANK];
} SgShape;

/* Fails beyond SG_MAX_RANK. */
gboolean sg_shape_init (SgShape *self, const gint64 *dims, gsize rank, GError **error);

gboolean sg_shape_equal (const SgShape *self, const SgShape *other);

/* Fails if a dimension is negative or the elements take more than @limit bytes. An empty
 * dimension counts as one here, so that no product of the others can overflow either. */
gboolean sg_shape_check (const SgShape *self, gsize element_size, gsize limit, GError **error);

/* For checked shapes: the product of the dimensions from @first up to but not including @end. */
gint64 sg_shape_count (const SgShape *self, guint first, guint end);

/* For checked shapes: how many elements apart neighbours lie along each axis. */
void sg_shape_get_strides (const SgShape *self, gint64 strides[SG_MAX_RANK]);

/* "[1×3×224×224]", or "[]" for a scalar. */
char *sg_shape_to_text (const SgShape *self);

G_END_DECLS
