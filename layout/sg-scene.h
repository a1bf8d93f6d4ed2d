#pragma once

#include "layout/sg-spatial-index.h"
#include "layout/view/sg-view.h"

G_BEGIN_DECLS

/* A part of a wire: one long segment, or a few short ones that make a bend. */
typedef struct
{
  guint wire;
  guint first_point;
  guint last_point;
} SgStretch;

/* A part of the shade behind a loop. Parts overlap, and have round corners. */
typedef struct
{
  SgRect rect;
  guint depth; /* from 1; loops below the deepest shade have none of their own */
} SgLoopShade;

#define SG_MAX_SHADE_DEPTH 4
#define SG_SHADE_RADIUS 7.0

#define SG_SCENE_MARGIN 24.0

#define SG_TAG_FRAME SG_N_NODE_CATEGORIES
#define SG_TAG_TEXT (SG_N_NODE_CATEGORIES + 1)

/* A view with everything in its place. It is immutable, and threads share it by reference. */
typedef struct
{
  SgGraph *graph;
  SgEngine engine; /* the one that laid it out */
  double width;    /* with a margin */
  double height;
  const SgItem *items;
  const SgWire *wires;
  const SgPoint *points;
  guint n_items;
  guint n_wires;
  guint n_points;
  guint n_hidden_nodes;

  const SgLoopShade *shades; /* outer loops first */
  guint n_shades;

  const SgFolding *folding; /* NULL unless something is folded; its frames are the first items */
  const SgMergedBox *merged;
  guint n_merged;

  const guint *item_of_node; /* see sg_scene_get_node_item() */
  const SgStretch *stretches;
  SgSpatialIndex *item_index;    /* tagged with a node's category, or SG_TAG_FRAME or SG_TAG_TEXT */
  SgSpatialIndex *stretch_index; /* tagged with the wire's kind */
  SgSpatialIndex *shade_index;

  /*< private >*/
  SgArena *arena;
  SgOverlay *hues;
  SgUnfolded *unfolded;
  GArray *item_array;
  GArray *wire_array;
  GArray *point_array;
  GArray *stretch_array;
  GArray *shade_array;
} SgScene;

/* Blocks. Nodes that @previous, which may be NULL, shows too will tend to keep their order. */
SgScene *sg_scene_new (SgGraph *graph,
                       const SgViewOptions *options,
                       const SgScene *previous,
                       SgLayoutProgressFunc progress,
                       gpointer user_data,
                       GCancellable *cancellable,
                       GError **error);
SgScene *sg_scene_ref (SgScene *self);
void sg_scene_unref (SgScene *self);

/* The body, row or topmost chip that stands for a node, alone or among others. NULL if it is
 * hidden, or @node is SG_NONE. */
const SgItem *sg_scene_get_node_item (const SgScene *self, guint node);

/* Says whether a node would be hidden even if nothing were folded. */
gboolean sg_scene_is_filtered (const SgScene *self, guint node);

/* The nodes of a loop that have boxes of their own, since a focus would bring out the others from
 * behind the filters. If a focus has left out a part, also those that most likely would have. */
GArray *sg_scene_list_loop_nodes (const SgScene *self, guint loop, gboolean is_partial);

/* A copy of @overlays as this scene's painter needs them, over the colours that rules give. */
SgOverlays sg_scene_project (const SgScene *self, const SgOverlays *overlays);

/* Each returns NULL if nothing is there. Only items that stand for nodes are picked. */
const SgItem *sg_scene_pick_item (const SgScene *self, SgPoint point, double tolerance);
const SgWire *sg_scene_pick_wire (const SgScene *self, SgPoint point, double tolerance);

/* The innermost open scope there, or NULL. */
const SgItem *sg_scene_pick_frame (const SgScene *self, SgPoint point);

/* The stub at the other end of the cut edge. */
const SgItem *sg_scene_get_other_stub (const SgScene *self, const SgItem *stub);

/* Says whether a line runs from this point to the next. */
static inline gboolean
sg_wire_has_segment (const SgWire *self, guint point)
{
  guint next = point + 1 - self->route.first_point;

  return next < self->route.n_points && next != self->route.second_stub;
}

/* A stub only names a node. */
static inline gboolean
sg_item_is_node (const SgItem *self)
{
  return self->node != SG_NONE && self->kind != SG_ITEM_STUB;
}

static inline SgPoint
sg_rect_get_middle (const SgRect *self)
{
  return (SgPoint){ self->x + self->width / 2, self->y + self->height / 2 };
}

static inline SgRect
sg_rect_grow (const SgRect *self, double margin)
{
  return (SgRect){ self->x - margin, self->y - margin, self->width + 2 * margin,
                   self->height + 2 * margin };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgScene, sg_scene_unref)

G_END_DECLS
