#include "config.h"

#include "executor/check/sg-probe.h"

#include <math.h>

#include "executor/graal/sg-graal-machine-private.h"

/* A made-up number is often the length of an array. */
#define HEAP_ROOM ((gsize) 8 << 10)

/* Besides both outcomes, a comparison of integers should see its sides meet and miss by one, which
 * is where a wrong bound shows. The bits above these stand for how often a node ran. */
enum
{
  SAW_FALSE = 1 << 0,
  SAW_TRUE = 1 << 1,
  SAW_EQUAL = 1 << 2,
  SAW_ONE_LESS = 1 << 3,
  SAW_ONE_MORE = 1 << 4,
  SAW_RUN = 1 << 5,
};

#define SAW_BOTH (SAW_FALSE | SAW_TRUE)
#define SAW_ALL (SAW_RUN - 1)
#define MAX_COUNT_BITS 6

SgProbe *
sg_probe_new (SgGraalMachine *machine)
{
  SgProbe *self = g_new (SgProbe, 1);
  guint n_nodes = SG_MACHINE (machine)->graph->n_nodes;

  *self = (SgProbe){
    machine,
    sg_graal_get_main_routine (machine)->program,
    HEAP_ROOM,
    g_new0 (SgTrace, n_nodes),
    g_new0 (SgTrace, n_nodes),
  };
  for (guint i = 0; i < n_nodes; i++)
    self->traces[i].call = SG_NONE;

  return self;
}

void
sg_probe_free (SgProbe *self)
{
  g_object_unref (self->machine);
  g_free (self->traces);
  g_free (self->latest);
  g_free (self);
}

void
sg_probe_start (SgProbe *self, const char *const *arguments, guint64 max_steps)
{
  SgMachine *machine = SG_MACHINE (self->machine);

  sg_graal_machine_set_arguments (self->machine, arguments);
  sg_machine_set_limits (machine, (SgRunLimits){ max_steps, SG_RUN_DEFAULT_MAX_DEPTH });
  sg_machine_start (machine);
  sg_java_heap_set_limit (self->machine->state.heap,
                          sg_java_heap_get_size (self->machine->state.heap) + self->heap_room);
}

static void
note_sides (SgTrace *trace, SgJavaValue x, SgJavaValue y)
{
  gint64 gap = (gint64) ((guint64) x.integer - y.integer);
  double distance = x.kind == SG_KIND_REAL ? fabs (x.real - y.real) : fabs ((double) gap);

  if (x.kind == SG_KIND_REAL)
    trace->seen[0] |= SAW_ONE_LESS | SAW_ONE_MORE | (distance == 0 ? SAW_EQUAL : 0);
  else if (distance <= 1)
    trace->seen[0] |= gap == 0 ? SAW_EQUAL : gap < 0 ? SAW_ONE_LESS : SAW_ONE_MORE;

  if (!isnan (distance) && (trace->x.kind == SG_KIND_NONE || distance < trace->distance))
    {
      trace->distance = distance;
      trace->x = x;
      trace->y = y;
    }
}

/* A switch is taken to compare its value with the first key that no call has taken. */
static void
note_switch (SgProbe *self, const SgGraalOp *op, SgTrace *trace)
{
  SgJavaValue value = sg_graal_get_operand (self->machine, op, 0);

  for (guint i = 0; i < op->table.n_cases && value.kind == SG_KIND_INTEGER; i++)
    if (!sg_probe_has_reached (self, op->successors.items[op->table.cases[i].successor]))
      {
        note_sides (trace, value, op->table.cases[i].key);
        break;
      }
}

static void
step_and_note (SgProbe *self)
{
  SgMachine *machine = &self->machine->parent_instance;
  const SgGraalOp *op = &self->program->ops[machine->next.node];
  SgTrace *trace = &self->latest[machine->next.node];

  if (op->opcode == SG_OP_SWITCH)
    note_switch (self, op, trace);
  else if (op->opcode == SG_OP_MATH && op->stamp.kind == SG_KIND_TRUTH && op->n_operands == 2)
    note_sides (trace, sg_graal_get_operand (self->machine, op, 0),
                sg_graal_get_operand (self->machine, op, 1));

  if (sg_machine_step (machine, NULL) && !op->is_fixed &&
      self->machine->latest_value.kind == SG_KIND_TRUTH)
    trace->seen[0] |= self->machine->latest_value.integer != 0 ? SAW_TRUE : SAW_FALSE;
}

void
sg_probe_run (SgProbe *self, const char *const *arguments, guint64 max_steps)
{
  SgMachine *machine = SG_MACHINE (self->machine);
  const GArray *counts;

  memset (self->latest, 0, machine->graph->n_nodes * sizeof (SgTrace));
  sg_probe_start (self, arguments, max_steps);
  while (machine->status == SG_RUN_READY)
    if (machine->next.graph == machine->graph)
      step_and_note (self);
    else
      sg_machine_step (machine, NULL);

  /* The machine's own graph comes first among the counts. */
  counts = self->machine->state.counts;
  for (guint i = 0; i < MIN (counts->len, machine->graph->n_nodes); i++)
    if (g_array_index (counts, guint64, i) > 0)
      self->latest[i].seen[0] |=
          SAW_RUN << MIN (g_bit_storage (g_array_index (counts, guint64, i)) - 1, MAX_COUNT_BITS);
}

static gboolean
has_answer (const SgProbe *self)
{
  SgRunStatus status = self->machine->parent_instance.status;

  return status == SG_RUN_RETURNED || status == SG_RUN_THREW;
}

/* A run without an answer checks nothing, and counts only as a way to places not yet reached. */
static gboolean
shows_more (const SgTrace *trace, const SgTrace *latest, gboolean is_answered)
{
  guint known = trace->seen[1] | (is_answered ? 0 : trace->seen[0] | ~SAW_BOTH);

  return (latest->seen[0] & ~known) != 0;
}

static gboolean
comes_closer (const SgTrace *trace, const SgTrace *latest)
{
  return latest->x.kind != SG_KIND_NONE && latest->distance < trace->distance / 2;
}

gboolean
sg_probe_is_novel (const SgProbe *self)
{
  gboolean is_answered = has_answer (self);

  for (guint i = 0; i < self->program->graph->n_nodes; i++)
    if (shows_more (&self->traces[i], &self->latest[i], is_answered) ||
        (is_answered && comes_closer (&self->traces[i], &self->latest[i])))
      return TRUE;

  return FALSE;
}

gboolean
sg_probe_record (SgProbe *self, guint call)
{
  gboolean is_answered = has_answer (self);
  gboolean is_novel = FALSE;

  for (guint i = 0; i < self->program->graph->n_nodes; i++)
    {
      SgTrace *trace = &self->traces[i];
      const SgTrace *latest = &self->latest[i];
      gboolean is_switch = self->program->ops[i].opcode == SG_OP_SWITCH;

      if (shows_more (trace, latest, is_answered) ||
          (is_answered && comes_closer (trace, latest)) ||
          (is_switch && latest->x.kind != SG_KIND_NONE && latest->y.integer != trace->y.integer))
        {
          *trace = (SgTrace){
            { trace->seen[0], trace->seen[1] }, call, 0, latest->distance, latest->x, latest->y,
          };
          is_novel = TRUE;
        }

      trace->seen[is_answered] |= latest->seen[0];
    }

  return is_novel;
}

gboolean
sg_probe_is_goal (const SgProbe *self, guint node)
{
  const SgTrace *trace = &self->traces[node];
  guint wanted = trace->x.kind != SG_KIND_NONE ? SAW_ALL : SAW_BOTH;

  if (self->program->ops[node].opcode == SG_OP_SWITCH)
    return trace->x.kind != SG_KIND_NONE;

  return ((trace->seen[0] | trace->seen[1]) & SAW_BOTH) != 0 && (wanted & ~trace->seen[1]) != 0;
}

gboolean
sg_probe_has_reached (const SgProbe *self, guint node)
{
  return self->traces[node].seen[1] != 0;
}
