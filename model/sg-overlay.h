#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* What a tool has to say about the nodes and edges of one graph, by their indexes. One thread fills
 * an overlay. Once it has been handed on it must not change, since painting goes on in another. */
typedef struct _SgOverlay SgOverlay;

/* 0xRRGGBB. Every colour is opaque, so that drawing a shared trunk twice does no harm. */
typedef guint32 SgColor;

typedef enum
{
  SG_MARK_SELECTED = 1 << 0,   /* a ring; its edges light up. Also for edges */
  SG_MARK_DIMMED = 1 << 1,     /* recedes. Also for edges */
  SG_MARK_HIT = 1 << 2,        /* a highlighter's halo */
  SG_MARK_ADDED = 1 << 3,      /* green, with a plus. Also for edges */
  SG_MARK_REMOVED = 1 << 4,    /* red and dashed, with a minus. Also for edges */
  SG_MARK_CHANGED = 1 << 5,    /* orange, with a tilde */
  SG_MARK_CURRENT = 1 << 6,    /* an amber ring and a pointer: it runs next */
  SG_MARK_BREAKPOINT = 1 << 7, /* a red disc */
  SG_MARK_TRACEPOINT = 1 << 8, /* a red diamond */
  SG_MARK_PROBLEM = 1 << 9,    /* a red ring, with an exclamation mark */
  SG_MARK_TAKEN = 1 << 10,     /* for edges only: an amber band beneath */
  SG_MARK_NOTE = 1 << 11,      /* a yellow flag; see sg_overlay_set_note() */
} SgMarks;

SgOverlay *sg_overlay_new (SgGraph *graph);
SgOverlay *sg_overlay_ref (SgOverlay *self);
void sg_overlay_unref (SgOverlay *self);

SgGraph *sg_overlay_get_graph (const SgOverlay *self);

void sg_overlay_mark_node (SgOverlay *self, guint node, SgMarks marks);
void sg_overlay_mark_edge (SgOverlay *self, guint edge, SgMarks marks);

/* The nodes that are marked as more than dimmed. */
SgIndexes sg_overlay_list_marked (const SgOverlay *self);

/* Takes the place of the category's hue; the painter fits it to the theme. */
void sg_overlay_set_hue (SgOverlay *self, guint node, SgColor hue);

/* A value, shown cut short at the node's lower right corner. The text is copied. */
void sg_overlay_set_badge (SgOverlay *self, guint node, const char *text);

/* How often a node ran, shown as "×3" at its upper right corner unless it is zero. */
void sg_overlay_set_count (SgOverlay *self, guint node, guint64 count);

/* What the user wrote about a node, or with SG_NONE about the graph. Only one overlay of a stack
 * may have notes. The text is copied. */
void sg_overlay_set_note (SgOverlay *self, guint node, const char *text);

/* What a stack of overlays says together: marks add up, and otherwise the last to speak wins. */
#define SG_MAX_OVERLAYS 8

typedef struct
{
  SgOverlay *items[SG_MAX_OVERLAYS];
  guint n_items;
} SgOverlays;

SgMarks sg_overlays_get_node_marks (const SgOverlays *self, guint node);

/* @edge may be SG_NONE. */
SgMarks sg_overlays_get_edge_marks (const SgOverlays *self, guint edge);
gboolean sg_overlays_have_hues (const SgOverlays *self);
gboolean sg_overlays_get_hue (const SgOverlays *self, guint node, SgColor *hue);
const char *sg_overlays_get_badge (const SgOverlays *self, guint node);
guint64 sg_overlays_get_count (const SgOverlays *self, guint node);

/* Once projected, a box has the notes of all its members. */
const char *sg_overlays_get_note (const SgOverlays *self, guint node);

typedef struct
{
  guint node;
  char *text;
} SgOverlayNote;

/* Of SgOverlayNote, as they were set and not as projected; NULL if there are none. */
const GArray *sg_overlays_list_notes (const SgOverlays *self);

/* A box that stands for several nodes. */
typedef struct
{
  SgIndexes members;
  guint node;       /* the member whose id it bears */
  gboolean is_fold; /* that member counts no more than the others */
} SgMergedBox;

/* A stack borrows its overlays unless it is such a copy, which must be cleared. */
SgOverlays sg_overlays_copy (const SgOverlays *self);

/* A copy in which what is said of the members of these @boxes is said of each box's own node. */
SgOverlays sg_overlays_project (const SgOverlays *self, const SgMergedBox *boxes, guint n_boxes);
void sg_overlays_clear (SgOverlays *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgOverlay, sg_overlay_unref)

G_END_DECLS
