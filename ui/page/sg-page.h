#pragma once

#include "model/sg-document.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* What the parts of a window share: the open documents, the graph on show, the one selection, and
 * what the tools draw on top. It belongs to the main thread.
 *
 * Signals, without arguments unless given:
 *   "entry-changed"        another entry was chosen, or none; its graph may still be loading
 *   "graph-changed"        sg_page_get_graph() changed; the selection has already followed
 *   "selection-changed"
 *   "overlays-changed"
 *   "phase-marks-changed"
 *   "reveal" (guint node)  the canvas should bring this node into sight
 *   "message" (char *)     a sentence for the user */
#define SG_TYPE_PAGE (sg_page_get_type ())
G_DECLARE_FINAL_TYPE (SgPage, sg_page, SG, PAGE, GObject)

SgPage *sg_page_new (void);

/* Plain text, shown briefly. */
void sg_page_tell (SgPage *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Tells the user of an error, unless it is a cancellation. */
void sg_page_report (SgPage *self, const GError *error);

/* Documents */

typedef enum
{
  SG_ORIGIN_FILE,
  SG_ORIGIN_LIVE, /* arrived by itself; the outline lists it under its run */
  SG_N_ORIGINS,
} SgOrigin;

/* Of SgDocument. */
GListModel *sg_page_get_documents (SgPage *self);

/* Starts watching @document. Nothing is shown until sg_page_show() asks for it. */
void sg_page_add_document (SgPage *self, SgDocument *document, SgOrigin origin);

/* Takes as long for one document as for thousands, so gather them. The list changes once, and those
 * that lie between the removed ones are reported as removed and added. */
void sg_page_remove_documents (SgPage *self, SgDocument *const *documents, guint n_documents);

gboolean sg_page_has_document (SgPage *self, SgDocument *document);
SgOrigin sg_page_get_origin (SgPage *self, SgDocument *document);

/* The document that was last added for @path, or NULL. */
SgDocument *sg_page_find_document (SgPage *self, SgOrigin origin, const char *path);

/* The graph on show */

/* Loads a graph entry in the background. Within a compilation the selection is kept, by id. */
void sg_page_show (SgPage *self, SgDocument *document, const SgEntry *entry);

/* The same, and then selects and reveals the node with this id. */
void sg_page_show_node (SgPage *self, SgDocument *document, const SgEntry *entry, int id);

/* Both are NULL until something is shown. */
SgDocument *sg_page_get_document (SgPage *self);
const SgEntry *sg_page_get_entry (SgPage *self);

/* What the canvas draws and the selection refers to: the entry's graph or the last one pushed. NULL
 * while the entry loads, and if that failed. */
SgGraph *sg_page_get_graph (SgPage *self);
SgGraph *sg_page_get_entry_graph (SgPage *self);

/* The innermost group's properties, as a graph without nodes, or NULL. */
SgGraph *sg_page_get_group (SgPage *self);
gboolean sg_page_is_loading (SgPage *self);
const GError *sg_page_get_load_error (SgPage *self);

/* Changes when ids stop meaning the same nodes, as they do from one compilation to another. */
guint sg_page_get_id_space (SgPage *self);

/* Shows a graph that is no entry, such as a subgraph or a diff, under a bar with its title and a
 * way back. If it @shares_ids with the one on show, the selection and the view carry over. Showing
 * another entry drops all pushed graphs. No filter hides the nodes whose ids are in @pinned, an
 * array of int that may be NULL. */
void sg_page_push_graph (SgPage *self, SgGraph *graph, gboolean shares_ids, GArray *pinned);
void sg_page_pop_graph (SgPage *self);
GArray *sg_page_get_pinned (SgPage *self);

/* The selection, as indexes in the graph on show */

SgIndexes sg_page_get_selection (SgPage *self);

/* The last node of the selection, or SG_NONE. */
guint sg_page_get_selected_node (SgPage *self);

/* An edge is selected only while no node is. */
guint sg_page_get_selected_edge (SgPage *self);

/* SG_NONE selects nothing. */
void sg_page_select_node (SgPage *self, guint node);
void sg_page_select_nodes (SgPage *self, const guint *nodes, guint n_nodes);
void sg_page_toggle_node (SgPage *self, guint node);
void sg_page_select_edge (SgPage *self, guint edge);

/* Scrolls a node into sight, bringing it out from behind a filter or the focus if need be. */
void sg_page_reveal (SgPage *self, guint node);

/* Selects and reveals. */
void sg_page_go_to (SgPage *self, guint node);

/* Overlays */

typedef enum
{
  SG_LAYER_COLOUR,
  SG_LAYER_DIFF,
  SG_LAYER_SEARCH,
  SG_LAYER_TRACE,
  SG_LAYER_EXECUTION,
  SG_LAYER_SELECTION, /* the page's own */
  SG_N_LAYERS,
} SgLayer;

/* An overlay, which may be NULL, shows only on the graph that it was made for. */
void sg_page_set_overlay (SgPage *self, SgLayer layer, SgOverlay *overlay);

/* Borrows the overlays of @graph from the layers below @end. */
SgOverlays sg_page_get_overlays (SgPage *self, const SgGraph *graph, SgLayer end);

/* What a tool has to say about each phase, for the phase strip */

typedef enum
{
  SG_PHASE_MARK_GOOD,
  SG_PHASE_MARK_UNKNOWN,
  SG_PHASE_MARK_BAD,
} SgPhaseMarkKind;

typedef struct
{
  SgPhaseMarkKind kind;
  char text[];
} SgPhaseMark;

/* Marks are dropped when another compilation is shown. */
void sg_page_set_phase_mark (SgPage *self,
                             const SgEntry *entry,
                             SgPhaseMarkKind kind,
                             const char *text);
const SgPhaseMark *sg_page_get_phase_mark (SgPage *self, const SgEntry *entry);
void sg_page_clear_phase_marks (SgPage *self);

G_END_DECLS
