#pragma once

#include "layout/view/sg-view.h"
#include "model/flow/sg-block-set.h"

G_BEGIN_DECLS

/* The least room that an edge gets along the top or bottom of a box. */
#define SG_PORT_PITCH 14.0

/* The two ways of filling a view. */
void sg_view_add_nodes (SgView *self, const SgReduction *reduction, const SgBlockSet *blocks);
void sg_view_add_blocks (SgView *self, const SgReduction *reduction, SgFilters filters);

/* The frames of the open scopes, in place of those of blocks. */
void sg_view_add_fold_frames (SgView *self);

/* Gives the body of a closed fold its text, and the size that this needs. */
void sg_view_measure_fold (SgView *self, SgItem *body);

/* Gives @body the lines of @node's text, and the height for them. Returns the width they need. */
double sg_view_add_lines (SgView *self, const SgNode *node, SgItem *body);

/* One line of at most @max_chars, which lives as long as the view and the graph. */
const char *sg_view_make_label (SgView *self, const char *text, gsize max_chars);

/* The width of a node's id and label, with padding. */
double sg_view_measure_name (const SgNode *node, const char *label);

/* The room that an edge with this caption, which may be NULL, needs where it leaves its box. */
double sg_view_measure_exit (const char *caption);

/* Sets a caption above the edge that leaves the newest box at (@x, @bottom). */
void sg_view_add_caption (SgView *self, const char *caption, double x, double bottom);

/* What the control flow says of an @edge of the file's, which may be SG_NONE. Read it first. */
void sg_view_read_flow (SgView *self, const SgGraph *graph);
void sg_view_weigh (const SgView *self, guint edge, SgWire *wire, SgLayoutLink *link);

/* Such edges leave on the left, so that they need not cross back edges, which enter on the right.
 */
gboolean sg_view_leaves_loop (const SgView *self, guint edge);

/* The caption of @shown, cut short, and the probability of the @edge with which it begins. May be
 * NULL. */
const char *sg_view_make_caption (SgView *self, const SgEdge *shown, guint edge);

SgBoxFlags sg_view_get_box_flags (const SgNode *node);

G_END_DECLS
