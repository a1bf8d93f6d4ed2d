#include "config.h"

#include "tests/support/sg-fault-trial.h"

#include "executor/graal/sg-graal-machine-private.h"

#define MAX_BLIND_STEPS 5000
#define MAX_BLIND_HEAP_SIZE (32 << 10)

/* Up to @width bits, so that small numbers are as common as large ones. */
static void
append_blind_number (GString *out, SgJavaType type, guint width, GRand *rand)
{
  static const char *const odd_reals[] = { "NaN", "Infinity", "-Infinity", "-0.0" };
  guint64 high = g_rand_int (rand);
  gint64 number = (gint64) (high << 32 | g_rand_int (rand)) >> (64 - width);
  SgJavaValue value = sg_java_type_get_default (type);

  if (value.kind == SG_KIND_REAL && g_rand_int_range (rand, 0, 20) == 0)
    g_string_append (out, odd_reals[g_rand_int_range (rand, 0, G_N_ELEMENTS (odd_reals))]);
  else if (value.kind == SG_KIND_REAL)
    g_string_append_printf (out, "%" G_GINT64_FORMAT "e%d", number, g_rand_int_range (rand, -2, 1));
  else if (type == SG_JAVA_CHAR)
    g_string_append_printf (out, "\\u%04x", (guint16) number);
  else
    {
      value.integer = sg_java_sign_extend (number, value.bits);
      sg_java_type_append_value (type, sg_java_type_narrow (type, value), out);
    }
}

static void
append_blind_value (GString *out, const char *class_name, guint width, GRand *rand)
{
  const char *element = sg_java_get_element_class (class_name);
  int length;

  if (element == NULL)
    {
      append_blind_number (out, sg_java_type_from_name (class_name), width, rand);
      return;
    }
  if (g_rand_int_range (rand, 0, 50) == 0)
    {
      g_string_append (out, "null");
      return;
    }

  length =
      g_rand_int_range (rand, 0, 2 << g_rand_int_range (rand, 0, strchr (element, '[') ? 3 : 6));
  g_string_append_c (out, '[');
  for (int i = 0; i < length; i++)
    append_blind_value (g_string_append (out, i > 0 ? "," : ""), element, width, rand);
  g_string_append_c (out, ']');
}

static GStrv
make_blind_call (const GPtrArray *parameters, GRand *rand)
{
  GStrv arguments = g_new0 (char *, parameters->len + 1);

  for (guint i = 0; i < parameters->len; i++)
    {
      GString *text = g_string_new (NULL);
      guint width = 1 + g_rand_int_range (rand, 0, g_rand_boolean (rand) ? 8 : 64);

      append_blind_value (text, parameters->pdata[i], width, rand);
      arguments[i] = g_string_free (text, FALSE);
    }

  return arguments;
}

static gboolean
takes_only_numbers (const GPtrArray *parameters)
{
  for (guint i = 0; i < parameters->len; i++)
    {
      const char *class_name = parameters->pdata[i];

      while (class_name != NULL && g_str_has_suffix (class_name, "[]"))
        class_name = sg_java_get_element_class (class_name);
      if (class_name == NULL || sg_java_type_from_name (class_name) == SG_JAVA_OBJECT)
        return FALSE;
    }

  return TRUE;
}

/* NULL if the run has no answer. */
static char *
run_blind_call (SgGraalMachine *graal, GStrv arguments)
{
  SgMachine *machine = SG_MACHINE (graal);
  g_autoptr (SgRunResult) result = NULL;

  sg_graal_machine_set_arguments (graal, (const char *const *) arguments);
  sg_machine_start (machine);
  sg_java_heap_set_limit (graal->state.heap, MAX_BLIND_HEAP_SIZE);
  while (sg_machine_step (machine, NULL))
    continue;

  result = sg_run_result_new_for_machine (NULL, machine);
  return sg_run_result_has_answer (result) ? g_strjoin (" ", result->result, result->effects, NULL)
                                           : NULL;
}

/* A call whose answer the fault changes, or NULL. */
static char *
find_harm (SgRunRequest *sound, SgRunRequest *faulty, guint n_calls)
{
  g_autoptr (SgMachine) before = sg_machine_new (sound);
  g_autoptr (SgMachine) after = sg_machine_new (faulty);
  g_autoptr (GRand) rand = g_rand_new_with_seed (0);

  for (guint i = 0; i < n_calls; i++)
    {
      g_auto (GStrv) call =
          make_blind_call (((SgGraalSignature *) sound->signature)->parameters, rand);
      g_autofree char *right = run_blind_call (SG_GRAAL_MACHINE (before), call);
      g_autofree char *answer =
          right != NULL ? run_blind_call (SG_GRAAL_MACHINE (after), call) : NULL;

      if (answer != NULL && !g_str_equal (answer, right))
        return g_strjoinv ("; ", call);
    }

  return NULL;
}

static SgRunRequest
make_request (SgDocument *document, const SgEntry *entry, SgDocument *callees)
{
  SgRunRequest request = {
    .source = { g_object_ref (document), entry },
    .library = sg_library_new (),
    .limits = { MAX_BLIND_STEPS, SG_RUN_DEFAULT_MAX_DEPTH },
    .graph = sg_document_load (document, entry, NULL, NULL),
  };

  sg_library_add_document (request.library, callees);
  sg_run_request_find_signature (&request);
  return request;
}

static guint
find_tier (const GPtrArray *phases, guint position)
{
  guint tier = 0;

  for (guint i = 0; i < position; i++)
    tier += g_str_has_suffix (((const SgEntry *) phases->pdata[i])->title, " tier");

  return MIN (tier, 2);
}

static void
count (SgFaultCount *self, gboolean is_harmful, gboolean is_found)
{
  self->n_planted++;
  self->n_harmful += is_harmful;
  self->n_found += is_harmful && is_found;
}

/* Does nothing if the phase is not fit for the fault. The first phase is what the others are held
 * to, and so gets none. */
static void
try_fault (SgFaultTally *tally,
           SgEntryRef phase,
           SgPlant plant,
           guint n_blind_calls,
           guint n_calls,
           GRand *rand)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (phase.document, phase.entry);
  g_auto (SgRunRequest) sound = make_request (phase.document, phase.entry, phase.document);
  g_auto (SgRunRequest) faulty = { 0 };
  g_autoptr (SgDocument) planted = NULL;
  g_autoptr (SgCheckReport) report = NULL;
  g_autofree char *description = NULL;
  g_autofree char *harm = NULL;
  gboolean is_found;
  guint position = 0;

  g_ptr_array_find (phases, phase.entry, &position);
  if (position == 0 || sound.signature == NULL ||
      !takes_only_numbers (((SgGraalSignature *) sound.signature)->parameters) ||
      (planted = sg_plant_fault (phase, plant, rand, &description)) == NULL)
    return;

  faulty = make_request (planted, sg_document_get_graph_entry (planted, position), phase.document);
  harm = find_harm (&sound, &faulty, n_blind_calls);
  report = sg_graal_machine_kind.check (&faulty, &(SgCheckOptions){ n_calls }, NULL, NULL);
  is_found = report->bad.entry == faulty.source.entry;

  count (&tally->all, harm != NULL, is_found);
  count (&tally->by_plant[plant], harm != NULL, is_found);
  count (&tally->by_tier[find_tier (phases, position)], harm != NULL, is_found);
  tally->n_others_found += harm == NULL && is_found;
  tally->n_misplaced += report->status == SG_CHECK_DIFFERS && !is_found;

  if (!is_found && (harm != NULL || report->status == SG_CHECK_DIFFERS))
    {
      g_autofree char *verdict = sg_check_report_sum_up (report);

      g_print ("# %s, phase %u: %s; shown by %.60s. %s\n",
               sg_entry_get_compilation (phase.entry)->title, position, description,
               harm ?: "no call", verdict);
    }
}

SgFaultTally
sg_fault_trial_run (const GPtrArray *documents,
                    guint n_harmful,
                    guint n_blind_calls,
                    guint n_calls,
                    guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  SgFaultTally tally = { 0 };

  for (guint i = 0; tally.all.n_harmful < n_harmful; i++)
    {
      SgDocument *document = documents->pdata[g_rand_int_range (rand, 0, (int) documents->len)];
      guint index = g_rand_int_range (rand, 0, (int) sg_document_get_n_graphs (document));

      g_assert_cmpuint (i, <, 100 * n_harmful);
      try_fault (&tally, (SgEntryRef){ document, sg_document_get_graph_entry (document, index) },
                 tally.all.n_planted % SG_N_PLANTS, n_blind_calls, n_calls, rand);
    }

  return tally;
}
