#include "config.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/executor/sg-runner-private.h"

static void
announce_breakpoints (SgRunner *self)
{
  sg_runner_command (self, SG_RUN_COMMAND_LOOK);
  g_signal_emit_by_name (self, "breakpoints-changed");
}

static gboolean
is_closed (gpointer document, gpointer arguments, gpointer open)
{
  return !g_ptr_array_find (open, document, NULL);
}

static void
documents_changed_cb (SgRunner *self, guint position, guint n_removed)
{
  g_autoptr (GPtrArray) open = n_removed > 0 ? sg_runner_list_documents (self) : NULL;

  if (open == NULL)
    return;

  g_hash_table_foreach_remove (self->arguments, is_closed, open);
  g_hash_table_foreach_remove (self->inputs, is_closed, open);
  for (guint i = self->breakpoints->len; i-- > 0;)
    if (!g_ptr_array_find (
            open, g_array_index (self->breakpoints, SgUserBreakpoint, i).scope.document, NULL))
      sg_runner_remove_breakpoint (self, i);
}

void
sg_runner_watch_documents (SgRunner *self)
{
  sg_connect (sg_workspace_get_documents (sg_page_get_workspace (self->page)), "items-changed",
              documents_changed_cb, self);
}

static gboolean
is_never_a_step (SgRunner *self, SgPlace place)
{
  SgMachineFeatures features = sg_runner_get_kind (self)->features;
  SgNodeCategory category = place.graph->nodes[place.node].category;

  return category == SG_NODE_PARAMETER || category == SG_NODE_STATE ||
         (category == SG_NODE_CONSTANT && !(features & SG_MACHINE_CONSTANT_STEPS));
}

void
sg_runner_toggle_breakpoint (SgRunner *self)
{
  SgGraph *graph = sg_page_get_graph (self->page);
  SgPlace place = { graph, sg_runner_get_selected_node (self) };
  g_autofree char *title = NULL;
  SgUserBreakpoint added = { 0 };
  SgEntryRef source;

  if (place.node == SG_NONE || (graph != self->graph && graph != self->report->shown.graph))
    return;

  source = graph == self->graph ? sg_runner_get_source (self) : self->report->source;
  added.scope = sg_user_breakpoint_get_scope (source, graph);
  added.entry = source.entry;
  added.id = graph->nodes[place.node].id;
  added.title = title = sg_place_describe (place);

  for (guint i = 0; i < self->breakpoints->len; i++)
    {
      const SgUserBreakpoint *other = &g_array_index (self->breakpoints, SgUserBreakpoint, i);

      if (other->scope.entry == added.scope.entry && other->id == added.id)
        {
          sg_runner_remove_breakpoint (self, i);
          return;
        }
    }

  if (is_never_a_step (self, place))
    sg_page_tell (
        self->page,
        _ ("Constants, inputs and states do not run. Set the breakpoint on a node that uses this one."));
  else
    sg_user_breakpoints_append (self->breakpoints, &added);

  announce_breakpoints (self);
}

const GArray *
sg_runner_get_breakpoints (SgRunner *self)
{
  return self->breakpoints;
}

void
sg_runner_edit_breakpoint (SgRunner *self, guint index, guint64 hit_count, SgCondition condition)
{
  g_return_if_fail (index < self->breakpoints->len);

  g_array_index (self->breakpoints, SgUserBreakpoint, index).hit_count = hit_count;
  g_array_index (self->breakpoints, SgUserBreakpoint, index).condition = condition;
}

void
sg_runner_remove_breakpoint (SgRunner *self, guint index)
{
  g_return_if_fail (index < self->breakpoints->len);

  g_array_remove_index (self->breakpoints, index);
  announce_breakpoints (self);
}

void
sg_runner_show_breakpoint (SgRunner *self, guint index)
{
  const SgUserBreakpoint *breakpoint = &g_array_index (self->breakpoints, SgUserBreakpoint, index);
  const SgEntry *entry = breakpoint->entry;

  /* Another phase would end the run. */
  if (self->graph != NULL && breakpoint->scope.entry == sg_runner_get_scope (self) &&
      sg_graph_find_node (self->graph, breakpoint->id) != SG_NONE)
    entry = sg_page_get_entry (self->page);

  sg_page_show_node (self->page, breakpoint->scope.document, entry, breakpoint->id);
}
