#include "config.h"

#include "executor/sg-run-report.h"

#include <glib/gi18n.h>

#define MAX_OUTPUTS 32

/* A report outlives its machine, and so keeps the graphs that it mentions. */
static SgPlace
keep (SgRunReport *self, SgPlace place)
{
  if (!g_hash_table_contains (self->graphs, place.graph))
    g_hash_table_add (self->graphs, sg_graph_ref (place.graph));

  return place;
}

static void
mark_nodes (SgOverlay *overlay, SgMachine *machine, gboolean with_counts)
{
  SgGraph *graph = sg_overlay_get_graph (overlay);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgPlace place = { graph, i };
      guint64 count = sg_machine_count_runs (machine, place);
      g_autofree char *value = sg_machine_summarize (machine, place);

      if (value != NULL)
        sg_overlay_set_badge (overlay, i, value);
      if (with_counts)
        sg_overlay_set_count (overlay, i, count);
      if (count == 0 && value == NULL && !sg_place_equal (place, machine->next))
        sg_overlay_mark_node (overlay, i, SG_MARK_DIMMED);
    }
}

/* A tensor's badge is its shape, which would not tell. */
static void
mark_nans (SgOverlay *overlay, SgMachine *machine)
{
  SgGraph *graph = sg_overlay_get_graph (overlay);

  for (guint i = 0; i < graph->n_nodes; i++)
    if (SG_MACHINE_GET_CLASS (machine)->find_nonfinite (machine, (SgPlace){ graph, i }) &
        SG_NONFINITE_NAN)
      {
        sg_overlay_mark_node (overlay, i, SG_MARK_PROBLEM);
        sg_overlay_set_badge (overlay, i, _ ("has NaN"));
      }
}

/* Control enters a node by one edge only, or else from an end that leads nowhere else. So the
 * counts are enough to tell the path. */
static void
mark_path (SgOverlay *overlay, SgMachine *machine)
{
  SgGraph *graph = sg_overlay_get_graph (overlay);

  for (guint i = 0; i < graph->n_edges; i++)
    {
      SgPlace from = { graph, graph->edges[i].from };
      SgPlace to = { graph, graph->edges[i].to };

      if (graph->edges[i].kind == SG_EDGE_CONTROL && sg_machine_count_runs (machine, from) > 0 &&
          (sg_machine_count_runs (machine, to) > 0 || sg_place_equal (to, machine->next) ||
           graph->nodes[from.node].category == SG_NODE_MARKER))
        sg_overlay_mark_edge (overlay, i, SG_MARK_TAKEN);
    }
}

static void
mark_place (SgOverlay *overlay, SgPlace place, SgMarks marks)
{
  if (place.graph == sg_overlay_get_graph (overlay) && place.node != SG_NONE)
    sg_overlay_mark_node (overlay, place.node, marks);
}

static void
mark_run (SgRunReport *self, SgOverlay *overlay, SgMachine *machine)
{
  gboolean is_stuck = self->status >= SG_RUN_DEOPTIMIZED && self->shown_depth == self->depth;

  mark_nodes (overlay, machine, (self->kind->features & SG_MACHINE_LOOPS) != 0);
  mark_path (overlay, machine);
  if (self->kind->features & SG_MACHINE_TENSORS)
    mark_nans (overlay, machine);

  if (sg_overlay_get_graph (overlay) == self->shown.graph)
    mark_place (overlay, self->shown, is_stuck ? SG_MARK_PROBLEM : SG_MARK_CURRENT);
  else
    mark_place (overlay, sg_machine_get_frame (machine, 0), SG_MARK_CURRENT);

  for (guint i = 0; i < machine->violations->len; i++)
    mark_place (overlay, g_array_index (machine->violations, SgStampViolation, i).place,
                SG_MARK_PROBLEM);
}

static SgOverlay *
make_overlay (SgRunReport *self, SgGraph *graph, SgMachine *machine, const GArray *breakpoints)
{
  SgOverlay *overlay = sg_overlay_new (graph);

  for (guint i = 0; i < breakpoints->len; i++)
    mark_place (overlay, g_array_index (breakpoints, SgBreakpoint, i).place, SG_MARK_BREAKPOINT);
  if (machine != NULL)
    mark_run (self, overlay, machine);

  return overlay;
}

static void
gather_frames (SgRunReport *self, SgMachine *machine)
{
  for (guint i = 0; i <= self->depth && i < SG_REPORT_MAX_ROWS; i++)
    {
      SgPlace place = keep (self, sg_machine_get_frame (machine, self->depth - i));

      if (place.node != SG_NONE)
        g_array_append_val (self->frames, place);
    }
}

static void
gather_steps (SgRunReport *self, SgDebugger *debugger)
{
  const SgStep *step;

  while (self->steps->len < SG_REPORT_MAX_ROWS &&
         (step = sg_debugger_get_step (debugger, self->steps->len)) != NULL)
    {
      keep (self, step->place);
      g_array_append_vals (self->steps, step, 1);
    }
}

/* A tensor graph that has returned keeps no values, so its call stands for it. */
static SgPlace
find_latest (SgRunReport *self, SgMachine *machine)
{
  const SgStep *step = &g_array_index (self->steps, SgStep, 0);

  if (self->kind->features & SG_MACHINE_TENSORS && step->depth > machine->depth)
    return keep (self, machine->returned_to);
  return step->place;
}

static void
gather_outputs (SgRunReport *self, SgMachine *machine, SgPlace place)
{
  SgOutput *output;

  if (place.node == SG_NONE && self->frame_states != NULL)
    place = self->next;
  if (place.node == SG_NONE)
    place = self->latest;
  if (place.node == SG_NONE)
    return;

  self->inspected = keep (self, place);
  self->n_inspected_runs = sg_machine_count_runs (machine, place);
  while (self->outputs->len < MAX_OUTPUTS &&
         (output = sg_machine_inspect (machine, place, self->outputs->len)) != NULL)
    g_ptr_array_add (self->outputs, output);
}

static void
gather (SgRunReport *self, SgDebugger *debugger, const GArray *breakpoints, SgRunFocus focus)
{
  SgMachine *machine = sg_debugger_get_machine (debugger);

  self->has_started = TRUE;
  self->status = machine->status;
  self->nonfinite = sg_debugger_get_nonfinite (debugger);
  self->result = sg_machine_describe_result (machine);
  self->effects = self->status == SG_RUN_RETURNED ? sg_machine_describe_effects (machine) : NULL;
  self->statics = self->status == SG_RUN_RETURNED ? sg_machine_describe_statics (machine) : NULL;
  self->frame_states = sg_machine_list_frame_states (machine);
  self->question = sg_machine_dup_question (machine);
  self->n_steps = machine->n_steps;
  self->depth = machine->depth;
  self->next = keep (self, machine->next);
  self->shown_depth = MIN (focus.depth, machine->depth);
  self->shown = keep (self, sg_machine_get_frame (machine, self->shown_depth));

  gather_steps (self, debugger);
  if (self->steps->len > 0)
    self->latest = find_latest (self, machine);
  if (self->kind->features & SG_MACHINE_CALLS)
    gather_frames (self, machine);
  for (guint i = 0; i < machine->violations->len; i++)
    g_ptr_array_add (self->violations,
                     g_strdup (g_array_index (machine->violations, SgStampViolation, i).sentence));

  sg_machine_select_frame (machine, focus.depth);
  gather_outputs (self, machine, focus.place);
  self->overlays[0] = make_overlay (self, self->graph, machine, breakpoints);
  if (self->shown.graph != self->graph)
    self->overlays[1] = make_overlay (self, self->shown.graph, machine, breakpoints);
  sg_machine_select_frame (machine, SG_NONE);
}

SgRunReport *
sg_run_report_new (SgGraph *graph,
                   SgDebugger *debugger,
                   SgPause pause,
                   const GArray *breakpoints,
                   SgRunFocus focus)
{
  SgRunReport *self = g_new0 (SgRunReport, 1);

  self->graphs = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) sg_graph_unref, NULL);
  self->next = self->latest = self->shown = self->inspected =
      keep (self, (SgPlace){ graph, SG_NONE });
  self->graph = graph;
  self->kind = sg_machine_kind_find (graph);
  self->forecast = self->kind->foresee != NULL ? self->kind->foresee (graph) : NULL;
  self->pause = pause;
  self->steps = g_array_new (FALSE, FALSE, sizeof (SgStep));
  self->frames = g_array_new (FALSE, FALSE, sizeof (SgPlace));
  self->violations = g_ptr_array_new_with_free_func (g_free);
  self->outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_output_free);

  if (debugger != NULL)
    gather (self, debugger, breakpoints, focus);
  else
    self->overlays[0] = make_overlay (self, graph, NULL, breakpoints);

  return self;
}

void
sg_run_report_free (SgRunReport *self)
{
  g_clear_pointer (&self->signature, sg_signature_unref);
  g_clear_pointer (&self->question, sg_prompt_free);
  g_clear_pointer (&self->overlays[0], sg_overlay_unref);
  g_clear_pointer (&self->overlays[1], sg_overlay_unref);
  g_clear_pointer (&self->frame_states, g_ptr_array_unref);
  g_array_unref (self->steps);
  g_array_unref (self->frames);
  g_ptr_array_unref (self->violations);
  g_ptr_array_unref (self->outputs);
  g_hash_table_unref (self->graphs);
  g_free (self->forecast);
  g_free (self->result);
  g_free (self->effects);
  g_free (self->statics);
  g_free (self);
}

static char *
describe_next (const SgRunReport *self)
{
  g_autofree char *node = sg_place_describe (self->next);
  g_autofree char *method =
      self->next.graph != self->graph ? self->kind->name_graph (self->next.graph) : NULL;

  if (method == NULL)
    return g_steal_pointer (&node);

  /* Translators: a node's id and name, and a method or graph. */
  return g_strdup_printf (_ ("%s in %s"), node, method);
}

static char *
describe_end (const SgRunReport *self)
{
  g_autofree char *status = sg_run_status_describe (self->status, self->result);
  g_autofree char *effects = sg_run_effects_describe (self->effects, self->statics);

  return g_strjoin (" · ", status, effects, NULL);
}

char *
sg_run_report_describe (const SgRunReport *self)
{
  g_autofree char *next = NULL;

  if (!self->has_started)
    return g_strdup (_ ("Set the inputs, then run or step"));
  if (self->pause == SG_PAUSE_NONFINITE)
    {
      g_autofree char *latest = sg_place_describe (g_array_index (self->steps, SgStep, 0).place);

      if (self->nonfinite & SG_NONFINITE_NAN)
        /* Translators: %s is a node's id and name. */
        return g_strdup_printf (_ ("%s gave a NaN"), latest);

      /* Translators: %s is a node's id and name. */
      return g_strdup_printf (_ ("%s gave an infinity"), latest);
    }
  if (self->status == SG_RUN_WAITING)
    return g_strdup (self->question->static_name != NULL ? _ ("Waiting for a static field")
                                                         : _ ("Waiting for a result"));
  if (self->status == SG_RUN_UNSUPPORTED)
    return g_strdup (_ ("Unsupported"));
  if (self->status == SG_RUN_LIMIT)
    return g_strdup (_ ("Stopped at a limit"));
  if (self->status == SG_RUN_ERROR)
    return g_strdup (_ ("Stopped by an error"));
  if (self->status != SG_RUN_READY)
    return describe_end (self);

  next = describe_next (self);
  if (self->pause == SG_PAUSE_BREAKPOINT)
    /* Translators: %s is a node's id and name. */
    return g_strdup_printf (_ ("At a breakpoint. Next: %s"), next);

  /* Translators: %s is a node's id and name. */
  return g_strdup_printf (_ ("Next: %s"), next);
}
