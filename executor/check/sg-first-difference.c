/* A phase keeps the ids of the nodes that it leaves alone, so two phases can be compared node by
 * node: the first to differ is the first, in the bad phase's run, whose next value is not its next
 * value in the good phase's. A phase that copies code, as unrolling does, shares a node's runs
 * among the copies; then a value differs only if the good run does not come to it at all. */

#include "config.h"

#include "executor/check/sg-first-difference.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-graal-node.h"

/* One run of a node of the machine's own graph. */
typedef struct
{
  guint node;
  guint64 n_steps;
  guint64 hit;
  SgJavaValue value;
  int successor_id; /* of an if or a switch; otherwise -1 */
  guint next;       /* the same node's next event, or SG_NONE */
} Event;

typedef struct
{
  const SgGraalProgram *program;
  GArray *events;
  guint *cursors; /* by node: its first event that has not been matched, or SG_NONE */
} Run;

static gboolean
is_split (const SgGraalOp *op)
{
  return op->opcode == SG_OP_IF || op->opcode == SG_OP_SWITCH;
}

static void
run_init (Run *self, SgProbe *probe, const char *const *arguments, guint64 max_steps)
{
  SgMachine *machine = SG_MACHINE (probe->machine);
  const SgGraph *graph = machine->graph;

  *self = (Run){ probe->program, g_array_new (FALSE, FALSE, sizeof (Event)),
                 g_new (guint, graph->n_nodes) };

  for (sg_probe_start (probe, arguments, max_steps); machine->status == SG_RUN_READY;)
    {
      SgPlace place = machine->next;
      Event event = { place.node, machine->n_steps, sg_machine_count_runs (machine, place) + 1,
                      .successor_id = -1 };
      gboolean has_run = sg_machine_step (machine, NULL);

      if (place.graph != graph)
        continue;
      if (has_run)
        event.value = probe->machine->latest_value;
      if (has_run && is_split (&self->program->ops[place.node]))
        event.successor_id = graph->nodes[probe->machine->frame->target].id;
      g_array_append_val (self->events, event);
    }

  memset (self->cursors, 0xff, graph->n_nodes * sizeof (guint));
  for (guint i = self->events->len; i-- > 0;)
    {
      Event *event = &g_array_index (self->events, Event, i);

      event->next = self->cursors[event->node];
      self->cursors[event->node] = i;
    }
}

static void
run_clear (Run *self)
{
  g_array_unref (self->events);
  g_free (self->cursors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static const Event *
get_event (const Run *self, guint index)
{
  return index < self->events->len ? &g_array_index (self->events, Event, index) : NULL;
}

static guint
count_splits (const Run *self)
{
  guint n = 0;

  for (guint i = 0; i < self->program->graph->n_nodes; i++)
    n += is_split (&self->program->ops[i]);

  return n;
}

static gboolean
has_successor (const Run *self, guint node, int id)
{
  SgIndexes successors = self->program->ops[node].successors;

  for (guint i = 0; i < successors.n_items; i++)
    if (self->program->graph->nodes[successors.items[i]].id == id)
      return TRUE;

  return FALSE;
}

/* The objects of two runs lie at different places, so all that counts is whether they are null. A
 * phase may negate an if's condition, so there it is the way taken. */
static gboolean
is_alike (const Event *good, const Run *bad_run, const Event *bad)
{
  if (bad->successor_id >= 0)
    return good->successor_id == bad->successor_id ||
           !has_successor (bad_run, bad->node, good->successor_id);
  if (good->value.kind != bad->value.kind)
    return TRUE;
  if (bad->value.kind == SG_KIND_REFERENCE)
    return (good->value.reference == 0) == (bad->value.reference == 0);
  if (bad->value.kind & (SG_KIND_NUMBER | SG_KIND_TRUTH))
    return good->value.integer == bad->value.integer ||
           sg_java_leeway_covers (good->value, bad->value);

  return TRUE;
}

/* The node of @good that is @node of @bad, or SG_NONE. */
static guint
find_twin (const Run *good, const Run *bad, guint node)
{
  const SgNode *own = &bad->program->graph->nodes[node];
  guint twin = sg_graph_find_node (good->program->graph, own->id);

  return twin != SG_NONE &&
                 g_str_equal (good->program->graph->nodes[twin].class_name, own->class_name)
             ? twin
             : SG_NONE;
}

static char *
describe_event (const Event *event)
{
  SgJavaType type = sg_java_value_get_type (event->value);
  GString *text;

  if (event->successor_id >= 0)
    /* Translators: which way an if went, as in “it gives the way to node 12”. */
    return g_strdup_printf (_ ("the way to node %d"), event->successor_id);
  if (event->value.kind == SG_KIND_REFERENCE)
    return g_strdup (event->value.reference == 0 ? "null" : _ ("an object"));
  if (!(event->value.kind & (SG_KIND_NUMBER | SG_KIND_TRUTH)))
    return NULL;

  text = g_string_new (NULL);
  sg_java_type_append_value (type, event->value, text);
  return g_string_free (text, FALSE);
}

static void
set_spot (SgCheckSpot *spot, const Run *run, const Event *event, gboolean with_value)
{
  *spot = (SgCheckSpot){ spot->entry, run->program->graph->nodes[event->node].id, event->n_steps,
                         event->hit, with_value ? describe_event (event) : NULL };
}

/* A violation ends the search if there is nothing else to explain. One before the first step is a
 * constant's, and shows in its user. */
static guint64
get_last_step (const SgCheckReport *report, SgProbe *bad)
{
  const SgRunResult *result = g_ptr_array_index (report->results, report->culprit);
  const GArray *violations = SG_MACHINE (bad->machine)->violations;

  if (result->differs || violations->len == 0)
    return G_MAXUINT64;

  return g_array_index (violations, SgStampViolation, 0).n_steps ?: G_MAXUINT64;
}

void
sg_first_difference_find (SgCheckReport *report,
                          SgProbe *good_probe,
                          SgProbe *bad_probe,
                          guint64 max_steps)
{
  g_auto (Run) good = { 0 };
  g_auto (Run) bad = { 0 };
  const Event *expected = NULL;
  const Event *event = NULL;
  gboolean differs = FALSE;
  gboolean has_copies;
  guint64 last;

  run_init (&good, good_probe, (const char *const *) report->arguments, max_steps);
  run_init (&bad, bad_probe, (const char *const *) report->arguments, max_steps);
  has_copies = count_splits (&bad) > count_splits (&good) + 1;
  last = get_last_step (report, bad_probe);

  for (guint i = 0; i < bad.events->len && !differs && get_event (&bad, i)->n_steps <= last; i++)
    {
      guint twin = find_twin (&good, &bad, get_event (&bad, i)->node);
      const Event *match;

      event = get_event (&bad, i);
      match = expected = twin != SG_NONE ? get_event (&good, good.cursors[twin]) : NULL;
      while (match != NULL && !is_alike (match, &bad, event))
        match = has_copies ? get_event (&good, match->next) : NULL;

      if (match != NULL)
        good.cursors[twin] = match->next;
      else
        differs = expected != NULL;
    }

  /* If only memory differs, that leaves the violation or the end of the run. */
  set_spot (&report->bad, &bad, event, differs);
  set_spot (&report->good, &good, expected ?: get_event (&good, good.events->len - 1), differs);
  report->node_name = sg_place_describe ((SgPlace){ bad.program->graph, event->node });
}
