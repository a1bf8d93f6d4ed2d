#pragma once

#include "executor/sg-run-worker.h"
#include "ui/page/sg-page-widget.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Runs the graph of the page's entry for the panel: queues commands for a worker, keeps the
 * breakpoints, and draws each report on the canvas. It belongs to the main thread.
 *
 * Signals:
 *   "graph-changed"        there is another graph to run, or none
 *   "changed"              anything that the getters tell may have changed
 *   "moved"                the new report follows a command, and is not just another look
 *   "arguments-changed"
 *   "inputs-typed"         see sg_runner_keep_typed_inputs()
 *   "inputs-copied"        see sg_runner_copy_typed_inputs()
 *   "breakpoints-changed"  one was added or removed */
#define SG_TYPE_RUNNER (sg_runner_get_type ())
G_DECLARE_FINAL_TYPE (SgRunner, sg_runner, SG, RUNNER, SgTool)

/* That of a page widget's page. */
#define sg_runner_for(widget) SG_RUNNER (sg_page_widget_get_tool ((widget), SG_TYPE_RUNNER))

/* All open documents, the one on show first. */
GPtrArray *sg_runner_list_documents (SgRunner *self);

/* NULL unless the entry's graph is of a kind that runs. */
SgGraph *sg_runner_get_graph (SgRunner *self);
const SgMachineKind *sg_runner_get_kind (SgRunner *self);

/* NULL until there has been a command, if only SG_RUN_COMMAND_LOOK. It lasts until the next signal.
 */
const SgRunReport *sg_runner_get_report (SgRunner *self);

/* Whether a command has been at work for long enough to notice, and whether there is any job at
 * all. */
gboolean sg_runner_is_running (SgRunner *self);
gboolean sg_runner_is_busy (SgRunner *self);

/* Setting inputs stops a run. */
void sg_runner_set_arguments (SgRunner *self, const char *const *arguments);
/* The value of a static field holds for the whole document. An empty one is asked for again. */
void sg_runner_set_static (SgRunner *self, const char *name, const char *typed);
void sg_runner_set_choices (SgRunner *self, SgInputChoices *choices);
gboolean sg_runner_has_choices (SgRunner *self);

/* What the editor of tensor inputs held for this graph, or NULL. Each graph keeps its own. */
GVariant *sg_runner_get_typed_inputs (SgRunner *self);
void sg_runner_keep_typed_inputs (SgRunner *self, GVariant *inputs);

/* Takes those of @other, if it has any. The choices are then to be made anew. */
void sg_runner_copy_typed_inputs (SgRunner *self, SgRunner *other);

/* A run of the graph with what was set for it, to be cleared. Once there is a report, arguments
 * that are missing are blank. */
SgRunRequest sg_runner_make_request (SgRunner *self);

void sg_runner_set_limits (SgRunner *self, SgRunLimits limits);
void sg_runner_set_breaks_on_nonfinite (SgRunner *self, SgNonfinite kinds);

/* For the commands that take nothing more; running to a node takes the selected one. */
void sg_runner_command (SgRunner *self, SgRunCommand command);
void sg_runner_rewind (SgRunner *self, guint64 n_steps);
void sg_runner_replay (SgRunner *self, guint64 n_steps);
void sg_runner_answer (SgRunner *self, const char *typed);
void sg_runner_pause (SgRunner *self);

/* Shows the graph and the values of one of the calls that are under way. */
void sg_runner_choose_call (SgRunner *self, guint depth);

/* Shows and selects a node of the run. */
void sg_runner_go_to (SgRunner *self, SgPlace place);

/* The selected node, or SG_NONE unless the graph on show is one of the run's. */
guint sg_runner_get_selected_node (SgRunner *self);
void sg_runner_toggle_breakpoint (SgRunner *self);

/* Of SgUserBreakpoint, from all open documents. */
const GArray *sg_runner_get_breakpoints (SgRunner *self);
void sg_runner_edit_breakpoint (SgRunner *self,
                                guint index,
                                guint64 hit_count,
                                SgCondition condition);
void sg_runner_remove_breakpoint (SgRunner *self, guint index);
void sg_runner_show_breakpoint (SgRunner *self, guint index);

G_END_DECLS
