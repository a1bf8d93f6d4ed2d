/* Looks for a call on which the phases of a compilation disagree.
 *
 * Each call is chosen by scouting: a few candidates run on one phase, until one does something new
 * there. A candidate is made afresh, or from a call that was new before, or by steering such a call
 * towards a comparison's other outcome. The chosen one then runs on every phase. Once a phase has
 * differed, the calls that are left look for an earlier one. */

#include "config.h"

#include "executor/check/sg-check.h"

#include <glib/gi18n.h>

#include "executor/check/sg-argument-maker.h"
#include "executor/check/sg-first-difference.h"
#include "executor/check/sg-same-graph.h"
#include "executor/graal/sg-graal-phases.h"

#define MAX_NODES 500000
#define N_SCOUTS 10
#define MAX_IDLE_ROUNDS 20
#define MAX_TRIES_PER_GOAL 12

/* Short calls find as much as long ones. The limits rise only while every call is too long. */
#define LEAST_STEPS 4000
#define MOST_STEPS 1000000

/* Lowering spells one node out as many. */
#define GROWTH 20

/* Phases in a row whose graphs are the same, and which therefore run once. */
typedef struct
{
  SgProbe *probe;
  guint first; /* among the report's phases */
  guint last;
  guint n_compared;
  char *obstacle;
} Stage;

typedef struct
{
  guint stage; /* or SG_NONE */
  guint previous;
  gboolean changes_result; /* and is not just a violation */
} Finding;

typedef struct
{
  GCancellable *cancellable;
  SgCheckReport *report;
  GArray *stages;
  GRand *rand;
  SgArgumentMaker *maker;
  GPtrArray *calls;  /* those that did something new */
  GHashTable *tried; /* the texts of all that ran on every phase */
  guint64 max_steps;
  gboolean has_answer;
  const char *leeway; /* the first that explained a change */
  Finding finding;
  SgArgument *witness;
} Check;

static Stage *
get_stage (Check *self, guint index)
{
  return &g_array_index (self->stages, Stage, index);
}

static SgCheckedPhase *
get_phase (Check *self, guint index)
{
  return &g_array_index (self->report->phases, SgCheckedPhase, index);
}

static void
stage_clear (gpointer data)
{
  Stage *stage = data;

  sg_probe_free (stage->probe);
  g_free (stage->obstacle);
}

static void
check_clear (Check *self)
{
  g_clear_pointer (&self->report, sg_check_report_free);
  g_clear_pointer (&self->maker, sg_argument_maker_free);
  g_clear_pointer (&self->witness, sg_argument_free);
  g_array_unref (self->stages);
  g_rand_free (self->rand);
  g_ptr_array_unref (self->calls);
  g_hash_table_unref (self->tried);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Check, check_clear)

static void
add_phase (Check *self, const SgEntry *entry, const char *obstacle)
{
  SgCheckedPhase phase = { entry, .obstacle = g_strdup (obstacle) };

  g_array_append_val (self->report->phases, phase);
}

/* Returns how many more nodes it keeps in memory. */
static guint
prepare_phase (Check *self, SgGraalPhases *phases, const SgEntry *entry, SgGraph *graph)
{
  g_autoptr (SgGraalMachine) machine = sg_graal_phases_prepare (phases, entry, graph);
  Stage *latest = self->stages->len > 0 ? get_stage (self, self->stages->len - 1) : NULL;
  Stage stage = { .first = self->report->phases->len, .last = self->report->phases->len };

  if (machine == NULL || graph->n_nodes <= 1)
    return 0;

  add_phase (self, entry, NULL);
  if (latest != NULL && latest->last + 1 == stage.first &&
      sg_is_same_graph (latest->probe->program->graph, graph))
    {
      latest->last++;
      return 0;
    }

  if (self->maker == NULL)
    self->maker = sg_argument_maker_new (phases->signature, self->rand);

  stage.probe = sg_probe_new (g_steal_pointer (&machine));
  sg_argument_maker_learn (self->maker, stage.probe->program);
  g_array_append_val (self->stages, stage);
  return graph->n_nodes;
}

static void
prepare (Check *self, const SgRunRequest *request)
{
  SgDocument *document = request->source.document;
  g_autoptr (GPtrArray) entries = sg_document_list_phases (document, request->source.entry);
  g_auto (SgGraalPhases) phases = { request };
  gsize n_nodes = 0;

  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      const SgEntry *entry = entries->pdata[i];
      g_autoptr (GError) damage = NULL;
      g_autoptr (SgGraph) graph = NULL;

      if (n_nodes + entry->n_nodes > MAX_NODES)
        add_phase (self, entry, _ ("The compilation has too many nodes to check them all"));
      else if ((graph = sg_document_load (document, entry, self->cancellable, &damage)) == NULL)
        add_phase (self, entry, damage->message);
      else
        n_nodes += prepare_phase (self, &phases, entry, graph);
    }
}

static SgRunResult *
run_stage (Check *self, guint index, GStrv arguments, guint64 max_steps)
{
  Stage *stage = get_stage (self, index);

  sg_probe_run (stage->probe, (const char *const *) arguments, max_steps);
  return sg_run_result_new_for_machine (get_phase (self, stage->first)->entry,
                                        SG_MACHINE (stage->probe->machine));
}

/* What a phase cannot run says more than what a made-up call ran into. */
static void
note_obstacle (Stage *stage, const SgRunResult *result)
{
  if (stage->obstacle != NULL && result->status != SG_RUN_UNSUPPORTED &&
      result->status != SG_RUN_ERROR)
    return;

  g_free (stage->obstacle);
  stage->obstacle = sg_run_status_describe (result->status, result->result);
}

/* Until a phase has answered, these are the call's fault: it is too long, or breaks a promise that
 * the method's callers keep. */
static gboolean
is_unfit (const SgRunResult *result)
{
  return result->status == SG_RUN_LIMIT || result->status == SG_RUN_ERROR ||
         result->violations->len > 0;
}

/* Runs a call on the first @n_stages, until one differs. Unless @is_novel is NULL, the call counts
 * towards the report and the traces. */
static Finding
run_call (Check *self, GStrv arguments, guint n_stages, gboolean *is_novel)
{
  g_auto (SgGraalBaseline) baseline = { 0 };
  guint64 max_steps = self->max_steps;
  guint previous = SG_NONE;
  gboolean is_previous_counted = FALSE;

  for (guint i = 0; i < n_stages && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      Stage *stage = get_stage (self, i);
      g_autoptr (SgRunResult) result = run_stage (self, i, arguments, max_steps);
      gboolean is_answered = sg_run_result_has_answer (result);
      guint64 n_steps = SG_MACHINE (stage->probe->machine)->n_steps;

      if (is_novel != NULL)
        *is_novel |= sg_probe_record (stage->probe, self->calls->len);
      if (is_novel != NULL && !is_answered)
        note_obstacle (stage, result);
      if (is_answered)
        sg_graal_baseline_compare (&baseline, result, stage->probe->machine);

      if (previous == SG_NONE && is_unfit (result))
        break;
      if (result->differs || (result->violations->len > 0 && n_steps > 0))
        return (Finding){ i, previous, result->differs };
      if (!is_answered)
        continue;

      if (previous == SG_NONE)
        max_steps = MIN (max_steps, n_steps + 100) * GROWTH;

      if (is_novel != NULL && result->inconclusive != NULL)
        {
          self->leeway = self->leeway ?: result->inconclusive;
        }
      else if (is_novel != NULL)
        {
          if (previous != SG_NONE && !is_previous_counted)
            get_stage (self, previous)->n_compared++;
          is_previous_counted = previous != SG_NONE || stage->last > stage->first;
          stage->n_compared += is_previous_counted;
        }

      previous = i;
    }

  return (Finding){ SG_NONE };
}

static guint
pick (Check *self, guint n)
{
  return g_rand_int_range (self->rand, 0, (int) n);
}

/* The comparison that has been tried least, or NULL if all have had their share. */
static SgTrace *
pick_goal (Check *self, SgProbe *probe)
{
  guint n_nodes = probe->program->graph->n_nodes;
  guint start = pick (self, n_nodes);
  SgTrace *goal = NULL;

  for (guint i = 0; i < n_nodes; i++)
    {
      guint node = (start + i) % n_nodes;

      if (probe->traces[node].n_tries < (goal != NULL ? goal->n_tries : MAX_TRIES_PER_GOAL) &&
          sg_probe_is_goal (probe, node))
        goal = &probe->traces[node];
    }

  return goal;
}

static SgArgument *
make_candidate (Check *self, SgProbe *probe, gboolean steers)
{
  SgTrace *goal = steers ? pick_goal (self, probe) : NULL;
  SgArgument *call;

  if (goal == NULL && (self->calls->len == 0 || pick (self, 2) == 0))
    return sg_argument_maker_make_call (self->maker);

  call = sg_argument_copy (
      self->calls->pdata[goal != NULL ? goal->call : pick (self, self->calls->len)]);
  if (goal != NULL)
    goal->n_tries++;

  if (goal != NULL && goal->x.kind != SG_KIND_NONE && pick (self, 4) != 0)
    sg_argument_maker_steer (self->maker, call, goal->x, goal->y);
  else
    for (guint n = 1 + pick (self, 3); n > 0; n--)
      sg_argument_maker_mutate (self->maker, call);

  return call;
}

/* The first candidate that is novel, or else the last that has an answer, or else any. NULL if all
 * have been tried before. */
static SgArgument *
scout (Check *self, SgProbe *probe)
{
  g_autoptr (SgArgument) best = NULL;
  guint n_too_long = 0;
  guint n_run = 0;

  for (guint i = 0; i < N_SCOUTS; i++)
    {
      gboolean steers = i < N_SCOUTS / 2;
      g_autoptr (SgArgument) call = make_candidate (self, probe, steers);
      g_auto (GStrv) arguments = sg_argument_print_call (call);
      g_autofree char *text = g_strjoinv ("\n", arguments);
      SgRunStatus status;

      if (g_hash_table_contains (self->tried, text))
        continue;

      sg_probe_run (probe, (const char *const *) arguments, self->max_steps);
      status = SG_MACHINE (probe->machine)->status;
      n_run++;
      n_too_long += status == SG_RUN_LIMIT;
      self->has_answer |= status == SG_RUN_RETURNED || status == SG_RUN_THREW;

      if (status != SG_RUN_LIMIT && sg_probe_is_novel (probe))
        return g_steal_pointer (&call);
      if (best == NULL || status == SG_RUN_RETURNED || status == SG_RUN_THREW)
        {
          g_clear_pointer (&best, sg_argument_free);
          best = g_steal_pointer (&call);
        }
    }

  if (!self->has_answer && n_run > 0 && n_too_long == n_run && self->max_steps < MOST_STEPS)
    {
      self->max_steps *= 4;
      for (guint i = 0; i < self->stages->len; i++)
        get_stage (self, i)->probe->heap_room *= 4;
      return NULL;
    }

  return g_steal_pointer (&best);
}

/* A changed result is better evidence than a violation in the same phase. */
static gboolean
is_better (Finding a, Finding b)
{
  return a.stage < b.stage || (a.stage == b.stage && a.changes_result > b.changes_result);
}

static void
try_next_call (Check *self)
{
  guint n_stages = self->witness == NULL ? self->stages->len
                                         : self->finding.stage + !self->finding.changes_result;
  g_autoptr (SgArgument) call = scout (self, get_stage (self, pick (self, n_stages))->probe);
  g_auto (GStrv) arguments = NULL;
  gboolean is_novel = FALSE;
  Finding finding;

  if (call == NULL)
    return;

  arguments = sg_argument_print_call (call);
  g_hash_table_add (self->tried, g_strjoinv ("\n", arguments));
  self->report->n_calls++;

  finding = run_call (self, arguments, n_stages, &is_novel);
  if (is_better (finding, self->finding))
    {
      g_clear_pointer (&self->witness, sg_argument_free);
      self->witness = sg_argument_copy (call);
      self->finding = finding;
    }

  if (is_novel)
    g_ptr_array_add (self->calls, g_steal_pointer (&call));
}

static gboolean
still_fails (const SgArgument *call, gpointer user_data)
{
  Check *self = user_data;
  g_auto (GStrv) arguments = sg_argument_print_call (call);
  Finding finding = run_call (self, arguments, self->finding.stage + 1, NULL);

  if (is_better (self->finding, finding))
    return FALSE;

  self->finding = finding;
  return TRUE;
}

static void
list_results (Check *self)
{
  SgCheckReport *report = self->report;
  g_auto (SgGraalBaseline) baseline = { 0 };
  guint index = 0;

  for (guint i = 0; i < report->phases->len; i++)
    {
      const SgCheckedPhase *phase = get_phase (self, i);
      SgRunResult *result;

      if (phase->obstacle != NULL)
        {
          result = sg_run_result_new (phase->entry, SG_RUN_UNSUPPORTED, g_strdup (phase->obstacle));
        }
      else
        {
          index += get_stage (self, index)->last < i;
          result = run_stage (self, index, report->arguments, self->max_steps * GROWTH);
          result->entry = phase->entry;
        }

      if (sg_run_result_has_answer (result))
        sg_graal_baseline_compare (&baseline, result, get_stage (self, index)->probe->machine);
      g_ptr_array_add (report->results, result);
    }
}

static void
accuse (Check *self)
{
  SgCheckReport *report = self->report;
  const Stage *good;
  const Stage *bad;

  sg_argument_shrink (self->witness, still_fails, self);
  good = get_stage (self, self->finding.previous);
  bad = get_stage (self, self->finding.stage);

  report->status = SG_CHECK_DIFFERS;
  report->arguments = sg_argument_print_call (self->witness);
  report->culprit = bad->first;
  report->previous = good->last;
  report->good.entry = get_phase (self, good->last)->entry;
  report->bad.entry = get_phase (self, bad->first)->entry;
  list_results (self);
  sg_first_difference_find (report, good->probe, bad->probe, self->max_steps * GROWTH);
}

static gboolean
only_deoptimizes (const SgGraalProgram *program, guint node)
{
  for (guint i = 0; i < program->graph->n_nodes; i++)
    {
      const SgGraalOp *op = &program->ops[node];

      if ((op->opcode != SG_OP_PASS && op->opcode != SG_OP_END) || op->successors.n_items != 1)
        break;
      node = op->successors.items[0];
    }

  return program->ops[node].opcode == SG_OP_DEOPTIMIZE;
}

static void
list_branches (const SgProbe *probe, GArray *branches)
{
  const SgGraph *graph = probe->program->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgGraalOp *op = &probe->program->ops[i];

      if (op->opcode != SG_OP_IF && op->opcode != SG_OP_SWITCH)
        continue;

      for (guint j = 0; j < op->successors.n_items; j++)
        {
          guint next = op->successors.items[j];
          SgBranch branch = { graph->nodes[i].id, graph->nodes[next].id,
                              sg_probe_has_reached (probe, next) };

          if (!only_deoptimizes (probe->program, next))
            g_array_append_val (branches, branch);
        }
    }
}

static void
count_up (Check *self)
{
  for (guint i = 0; i < self->stages->len; i++)
    {
      const Stage *stage = get_stage (self, i);

      for (guint j = stage->first; j <= stage->last; j++)
        {
          get_phase (self, j)->n_compared = stage->n_compared;
          get_phase (self, j)->obstacle = g_strdup (stage->obstacle);
        }

      if (stage->n_compared > 0 && self->report->branch_entry == NULL)
        {
          self->report->branch_entry = get_phase (self, stage->first)->entry;
          list_branches (stage->probe, self->report->branches);
        }
    }
}

static char *
describe_gap (Check *self, guint n_compared)
{
  const GArray *phases = self->report->phases;
  const SgCheckedPhase *gap = NULL;
  g_autofree char *obstacle = NULL;

  /* The phase after the last that was compared, if there is one. */
  for (guint i = phases->len; i-- > 0 && (gap == NULL || get_phase (self, i)->n_compared == 0);)
    if (get_phase (self, i)->n_compared == 0 &&
        (gap == NULL || get_phase (self, i)->obstacle != NULL))
      gap = get_phase (self, i);

  /* Translators: two counts, a graph's number, and a sentence about why it had no result. */
  return g_strdup_printf (_ ("%u of %u phases could be compared. Graph %u: %s"), n_compared,
                          phases->len, gap->entry->graph_index,
                          obstacle = sg_checked_phase_describe (gap));
}

/* Why too little ran to say that the phases agree, or NULL. */
static char *
find_doubt (Check *self)
{
  const SgCheckReport *report = self->report;
  guint n_phases = report->phases->len;
  guint n_compared = sg_check_report_count_compared (report);
  guint n_reached = sg_check_report_count_reached (report);

  if (n_phases < 2)
    return g_strdup (_ ("There are no two phases to compare"));
  if (self->leeway != NULL)
    /* Translators: %s is a sentence such as “Java leaves open…”. */
    return g_strdup_printf (_ ("A phase gives another result, but %s"), self->leeway);
  if (2 * n_compared < n_phases || get_phase (self, n_phases - 1)->n_compared == 0)
    return describe_gap (self, n_compared);
  if (2 * n_reached < report->branches->len)
    return g_strdup_printf (_ ("Only %u of %u branches were reached"), n_reached,
                            report->branches->len);

  return NULL;
}

SgCheckReport *
sg_check_compilation (const SgRunRequest *request,
                      const SgCheckOptions *options,
                      GCancellable *cancellable,
                      GError **error)
{
  g_auto (Check) self = {
    .cancellable = cancellable,
    .report = sg_check_report_new (),
    .stages = g_array_new (FALSE, FALSE, sizeof (Stage)),
    .rand = g_rand_new_with_seed (options->seed),
    .calls = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_argument_free),
    .tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .max_steps = LEAST_STEPS,
    .finding = { SG_NONE },
  };
  guint n_idle = 0;

  g_array_set_clear_func (self.stages, stage_clear);
  prepare (&self, request);

  /* A method with few possible arguments runs out of calls. */
  while (self.stages->len > 0 && self.report->n_calls < options->n_calls &&
         n_idle < MAX_IDLE_ROUNDS && !g_cancellable_is_cancelled (cancellable))
    {
      guint n_before = self.report->n_calls;

      try_next_call (&self);
      n_idle = self.report->n_calls > n_before ? 0 : n_idle + 1;
      if (options->progress != NULL)
        options->progress (self.report->n_calls, options->user_data);
    }

  if (self.witness != NULL)
    accuse (&self);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  count_up (&self);
  if (self.witness == NULL && (self.report->reason = find_doubt (&self)) != NULL)
    self.report->status = SG_CHECK_INCONCLUSIVE;

  return g_steal_pointer (&self.report);
}
