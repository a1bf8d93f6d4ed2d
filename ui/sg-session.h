#pragma once

#include "layout/paint/sg-overlay.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* What the parts of a window share: the open documents, the graph on show, the one selection, and
 * what the tools draw on top. It belongs to the main thread.
 *
 * Signals, without arguments unless given:
 *   "entry-changed"        another entry was chosen, or none; its graph may still be loading
 *   "graph-changed"        sg_session_get_graph() changed; the selection has already followed
 *   "selection-changed"
 *   "overlays-changed"
 *   "phase-marks-changed"
 *   "reveal" (guint node)  the canvas should bring this node into sight
 *   "message" (char *)     a sentence for the user */
#define SG_TYPE_SESSION (sg_session_get_type ())
G_DECLARE_FINAL_TYPE (SgSession, sg_session, SG, SESSION, GObject)

SgSession *sg_session_new (void);

/* Plain text, shown briefly. */
void sg_session_tell (SgSession *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Tells the user of an error, unless it is a cancellation. */
void sg_session_report (SgSession *self, const GError *error);

/* Documents */

typedef enum
{
  SG_ORIGIN_FILE,
  SG_ORIGIN_LIVE, /* arrived by itself; the outline lists it under its run */
  SG_N_ORIGINS,
} SgOrigin;

/* Of SgDocument. */
GListModel *sg_session_get_documents (SgSession *self);

/* Starts watching @document. Nothing is shown until sg_session_show() asks for it. */
void sg_session_add_document (SgSession *self, SgDocument *document, SgOrigin origin);

/* Takes as long for one document as for thousands, so gather them. The list changes once, and those
 * that lie between the removed ones are reported as removed and added. */
void sg_session_remove_documents (SgSession *self, SgDocument *const *documents, guint n_documents);

gboolean sg_session_has_document (SgSession *self, SgDocument *document);
SgOrigin sg_session_get_origin (SgSession *self, SgDocument *document);

/* The document that was last added for @path, or NULL. */
SgDocument *sg_session_find_document (SgSession *self, SgOrigin origin, const char *path);

/* The graph on show */

/* Loads a graph entry in the background. Within a compilation the selection is kept, by id. */
void sg_session_show (SgSession *self, SgDocument *document, const SgEntry *entry);

/* The same, and then selects and reveals the node with this id. */
void sg_session_show_node (SgSession *self, SgDocument *document, const SgEntry *entry, int id);

/* Both are NULL until something is shown. */
SgDocument *sg_session_get_document (SgSession *self);
const SgEntry *sg_session_get_entry (SgSession *self);

/* What the canvas draws and the selection refers to: the entry's graph or the last one pushed. NULL
 * while the entry loads, and if that failed. */
SgGraph *sg_session_get_graph (SgSession *self);
SgGraph *sg_session_get_entry_graph (SgSession *self);

/* The innermost group's properties, as a graph without nodes, or NULL. */
SgGraph *sg_session_get_group (SgSession *self);
gboolean sg_session_is_loading (SgSession *self);
const GError *sg_session_get_load_error (SgSession *self);

/* Changes when ids stop meaning the same nodes, as they do from one compilation to another. */
guint sg_session_get_lineage (SgSession *self);

/* Shows a graph that is no entry, such as a subgraph or a diff, under a bar with its title and a
 * way back. If it @shares_ids with the one on show, the selection and the view carry over. Showing
 * another entry drops all pushed graphs. No filter hides the nodes whose ids are in @pinned, an
 * array of int that may be NULL. */
void sg_session_push_graph (SgSession *self, SgGraph *graph, gboolean shares_ids, GArray *pinned);
void sg_session_pop_graph (SgSession *self);
GArray *sg_session_get_pinned (SgSession *self);

/* The selection, as indexes in the graph on show */

SgIndexes sg_session_get_selection (SgSession *self);

/* The last node of the selection, or SG_NONE. */
guint sg_session_get_selected_node (SgSession *self);

/* An edge is selected only while no node is. */
guint sg_session_get_selected_edge (SgSession *self);

/* SG_NONE selects nothing. */
void sg_session_select_node (SgSession *self, guint node);
void sg_session_select_nodes (SgSession *self, const guint *nodes, guint n_nodes);
void sg_session_toggle_node (SgSession *self, guint node);
void sg_session_select_edge (SgSession *self, guint edge);

/* Scrolls a node into sight, bringing it out from behind a filter or the focus if need be. */
void sg_session_reveal (SgSession *self, guint node);

/* Selects and reveals. */
void sg_session_go_to (SgSession *self, guint node);

/* Overlays */

typedef enum
{
  SG_LAYER_COLOUR,
  SG_LAYER_DIFF,
  SG_LAYER_SEARCH,
  SG_LAYER_TRACE,
  SG_LAYER_EXECUTION,
  SG_LAYER_SELECTION, /* the session's own */
  SG_N_LAYERS,
} SgLayer;

/* An overlay, which may be NULL, shows only on the graph that it was made for. */
void sg_session_set_overlay (SgSession *self, SgLayer layer, SgOverlay *overlay);

/* Borrows the overlays of @graph from the layers below @end. */
SgOverlays sg_session_get_overlays (SgSession *self, const SgGraph *graph, SgLayer end);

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
void sg_session_set_phase_mark (SgSession *self,
                                const SgEntry *entry,
                                SgPhaseMarkKind kind,
                                const char *text);
const SgPhaseMark *sg_session_get_phase_mark (SgSession *self, const SgEntry *entry);
void sg_session_clear_phase_marks (SgSession *self);

G_END_DECLS
