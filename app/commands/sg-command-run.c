#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "app/commands/sg-run-setup.h"
#include "app/commands/sg-run-tensors.h"
#include "util/sg-json-writer.h"

static void
write_result (SgJsonWriter *json, const SgRunResult *result)
{
  sg_json_begin_object (json, NULL);
  sg_run_write_outcome (json, result);
  if (result->node_id >= 0)
    sg_json_add_integer (json, "node", result->node_id);
  sg_json_add_boolean (json, "differs", result->differs);
  if (result->inconclusive != NULL)
    sg_json_add_string (json, "inconclusive", result->inconclusive);
  sg_run_write_frame_states (json, result->frame_states);

  sg_json_begin_array (json, "violations");
  for (guint i = 0; i < result->violations->len; i++)
    {
      const SgStampViolation *violation = &g_array_index (result->violations, SgStampViolation, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "node", violation->node_id);
      sg_json_add_string (json, "value", violation->value);
      sg_json_add_string (json, "stamp", violation->stamp);
      sg_json_end (json);
    }
  sg_json_end (json);
  sg_json_end (json);
}

static void
write_json (const GPtrArray *results)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < results->len; i++)
    write_result (json, g_ptr_array_index (results, i));
  sg_json_end (json);
}

static void
print_result (const SgRunResult *result, gboolean is_alone)
{
  g_autofree char *sentence = sg_run_status_describe (result->status, result->result);
  g_autofree char *effects = sg_run_effects_describe (result->effects, result->statics);
  const char *indent = is_alone ? "" : "        ";
  int mark = result->inconclusive != NULL ? '?' : ' ';

  if (!is_alone)
    sg_cli_print ("%c %4u  %-48s  %s", result->differs ? '!' : mark, result->entry->graph_index,
                  result->entry->title, sentence);
  else if (result->status != SG_RUN_ERROR)
    sg_cli_print ("%s", result->status == SG_RUN_RETURNED ? result->result : sentence);

  if (is_alone)
    sg_run_print_frame_states (result->frame_states);
  if (effects != NULL)
    sg_cli_print ("%s%s", indent, effects);
  for (guint i = 0; i < result->violations->len; i++)
    sg_cli_print ("%s%s", indent, g_array_index (result->violations, SgStampViolation, i).sentence);
}

static void
print_text (const GPtrArray *results, gboolean all_graphs)
{
  g_autofree char *verdict = NULL;

  for (guint i = 0; i < results->len; i++)
    print_result (g_ptr_array_index (results, i), !all_graphs);

  if (all_graphs)
    sg_cli_print ("%s", verdict = sg_run_results_sum_up (results, NULL));
}

static SgExitStatus
report (SgRunSetup *setup, const GPtrArray *results, gboolean all_graphs)
{
  SgExitStatus status = SG_EXIT_SUCCESS;

  if (sg_cli_wants_json ())
    write_json (results);
  else
    print_text (results, all_graphs);

  for (guint i = 0; i < results->len && status != SG_EXIT_BAD_INPUT; i++)
    {
      const SgRunResult *result = g_ptr_array_index (results, i);

      if (result->status == SG_RUN_ERROR)
        status = sg_run_setup_fail (setup, result->result);
      else if (result->status != SG_RUN_RETURNED || result->differs || result->violations->len > 0)
        status = SG_EXIT_NEGATIVE;
    }

  return status;
}

static void
collect_cb (SgRunResult *result, gpointer results)
{
  g_ptr_array_add (results, result);
}

static SgExitStatus
run_all (SgRunSetup *setup, GPtrArray *results)
{
  g_autoptr (GError) error = NULL;

  if (!setup->kind->run_phases (&setup->request, collect_cb, results, NULL, &error))
    return sg_run_setup_fail (setup, error->message);

  return report (setup, results, TRUE);
}

static SgExitStatus
run_one (SgRunSetup *setup, SgMachine *machine, const char *folder, GPtrArray *results)
{
  sg_machine_run (machine, NULL);
  if (!sg_run_setup_check_start (setup, machine))
    return SG_EXIT_BAD_INPUT;

  if (folder != NULL && machine->status == SG_RUN_RETURNED &&
      !sg_run_tensors_save (SG_TENSOR_MACHINE (machine), folder))
    return SG_EXIT_BAD_INPUT;

  g_ptr_array_add (results, sg_run_result_new_for_machine (setup->request.source.entry, machine));
  return report (setup, results, FALSE);
}

SgExitStatus
sg_command_run (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"), N_ ("Run a graph, or every phase of a compilation, and print the result."), 1, 1
  };
  gboolean all_graphs = FALSE;
  g_autofree char *folder = NULL;
  const GOptionEntry options[] = {
    { "all-graphs", 0, 0, G_OPTION_ARG_NONE, &all_graphs,
      N_ ("Run every phase of the graph’s compilation, and compare the results") },
    { "out", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_ ("Save tensors as DIR/output_K.npy"),
      N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (SgRunSetup) setup = { 0 };
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  g_autoptr (SgMachine) machine = NULL;

  if (!sg_run_setup_init (&setup, argv, &usage, options) ||
      !sg_run_setup_check_tensor_option (&setup, folder != NULL ? "--out" : NULL))
    return SG_EXIT_BAD_INPUT;

  if (all_graphs && setup.kind->run_phases == NULL)
    {
      sg_run_setup_warn_ignored ("--all-graphs");
      all_graphs = FALSE;
    }

  if (!all_graphs && (machine = sg_run_setup_make_machine (&setup)) == NULL)
    return SG_EXIT_BAD_INPUT;

  return sg_run_setup_finish (&setup, all_graphs ? run_all (&setup, results)
                                                 : run_one (&setup, machine, folder, results));
}
