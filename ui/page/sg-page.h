#pragma once

#include "layout/view/sg-view-options.h"
#include "model/sg-overlay.h"
#include "ui/workspace/sg-workspace.h"

G_BEGIN_DECLS

/* One graph on show, with its selection, its view options, its tools and what they draw on top. It
 * belongs to the main thread.
 *
 * Properties:
 *   "title", "subtitle"      of the entry
 *   "has-entry"
 *   "pushed", "graph-title"  whether the graph on show was pushed, and its title
 *   "asleep"                 see sg_page_set_asleep()
 *   the view options         see sg_page_list_options()
 *
 * Signals, without arguments unless given:
 *   "entry-changed"        another entry was chosen, or none; its graph may still be loading
 *   "graph-changed"        sg_page_get_graph() changed; the selection has already followed
 *   "selection-changed"
 *   "options-changed"
 *   "overlays-changed"
 *   "phase-marks-changed"
 *   "reveal" (guint node)  the canvas should bring this node into sight */
#define SG_TYPE_PAGE (sg_page_get_type ())
G_DECLARE_FINAL_TYPE (SgPage, sg_page, SG, PAGE, GObject)

SgPage *sg_page_new (SgWorkspace *workspace);
SgWorkspace *sg_page_get_workspace (SgPage *self);

/* An empty page with the workspace and the view options of @other. */
SgPage *sg_page_new_like (SgPage *other);

/* A page sleeps while its tab is in the background. It then decodes nothing, and its tools put off
 * whatever takes time until "notify::asleep" says that it is awake again. */
void sg_page_set_asleep (SgPage *self, gboolean is_asleep);
gboolean sg_page_is_asleep (SgPage *self);

#define sg_page_tell(self, ...) sg_workspace_tell (sg_page_get_workspace (self), __VA_ARGS__)
#define sg_page_report(self, error) sg_workspace_report (sg_page_get_workspace (self), (error))

/* The page's one SgTool of this type, which is made on first use. Not a new reference. */
gpointer sg_page_get_tool (SgPage *self, GType type);

/* The graph, selection, folds, focus and view options; tools save themselves. Only a new page can
 * be restored, which fails if its graph is not open. A page that is restored to a member of an
 * investigation has options and rules of its own, and leaves the settings alone, until it shows
 * another file. */
void sg_page_save (SgPage *self, GVariantDict *state);
gboolean sg_page_restore (SgPage *self, GVariant *state);

/* View options */

/* The names of their properties, ending in NULL. Each starts from the setting of that name and is
 * written back to it, so a new page looks like the one that was changed last. */
const char *const *sg_page_list_options (SgPage *self);

/* Without the focus and the revealed nodes, which the scene provider adds. */
const SgViewOptions *sg_page_get_options (SgPage *self);

/* All pages have the same rules, which the settings keep. The property "rules" is their text. */
void sg_page_set_rules (SgPage *self, SgRules *rules);

typedef enum
{
  SG_PRESENT_DRAWING,
  SG_PRESENT_LISTING,
  SG_PRESENT_BOTH,
} SgPresentation;

/* The option "presentation", which the scene does not depend on. */
SgPresentation sg_page_get_presentation (SgPage *self);

/* It is no setting: each compilation starts out folded only if it is too big to read. */
void sg_page_set_fold_state (SgPage *self, const SgFoldState *state);

/* The graph on show */

/* Loads a graph entry in the background. Within a compilation the selection is kept, by id. */
void sg_page_show (SgPage *self, SgDocument *document, const SgEntry *entry);

/* The same, and then selects and reveals the node with this id. */
void sg_page_show_node (SgPage *self, SgDocument *document, const SgEntry *entry, int id);

/* As sg_page_show(), for a step to a neighbouring phase, which a linked page takes too. Handlers of
 * "entry-changed" can tell. */
void sg_page_step (SgPage *self, const SgEntry *entry);
gboolean sg_page_is_stepping (SgPage *self);

/* Shows a graph as soon as @document has indexed it, unless another is shown before. */
void sg_page_await_graph (SgPage *self, SgDocument *document, guint graph_index);

/* Both are NULL until something is shown. */
SgDocument *sg_page_get_document (SgPage *self);
const SgEntry *sg_page_get_entry (SgPage *self);

/* The two together, borrowed and without the graph. */
SgEntryRef sg_page_get_shown (SgPage *self);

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
void sg_page_push_graph (SgPage *self,
                         gconstpointer owner,
                         SgGraph *graph,
                         gboolean shares_ids,
                         GArray *pinned);

/* Removes the graphs that @owner pushed, wherever they lie, and no others. */
void sg_page_pop_graph (SgPage *self, gconstpointer owner);

/* For the user, who may leave the graph on show whoever pushed it. */
void sg_page_leave_graph (SgPage *self);

/* Who pushed the graph on show, or NULL if it is the entry's. */
gconstpointer sg_page_get_graph_owner (SgPage *self);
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
  SG_LAYER_DRIFT,
  SG_LAYER_SEARCH,
  SG_LAYER_TRACE,
  SG_LAYER_NOTES,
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
