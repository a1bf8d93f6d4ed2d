#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "app/commands/sg-run-setup.h"
#include "executor/compare/sg-drift.h"
#include "parser/onnx/sg-tensor-file.h"

static void
write_pairs (SgJsonWriter *json, const GArray *pairs, gboolean compared)
{
  sg_json_begin_array (json, compared ? "tensors" : "not_compared");
  for (guint i = 0; i < pairs->len; i++)
    {
      const SgTensorPair *pair = &g_array_index (pairs, SgTensorPair, i);

      if (sg_tensor_pair_is_compared (pair) != compared)
        continue;

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "name", sg_tensor_pair_get_name (pair));
      if (compared)
        {
          sg_cli_write_number (json, "max_error", pair->max_error);
          sg_cli_write_number (json, "cosine", pair->cosine);
        }
      sg_json_add_string (json, "status", sg_pair_status_to_string (pair->status));
      sg_json_add_boolean (json, "output", pair->is_output);
      if (pair->status == SG_PAIR_UNPAIRED)
        sg_json_add_string (json, "side", pair->names[SG_OLD] != NULL ? "A" : "B");
      else if (!g_str_equal (pair->names[SG_OLD], pair->names[SG_NEW]))
        sg_json_add_string (json, "partner", pair->names[SG_NEW]);
      if (pair->remark != NULL)
        sg_json_add_string (json, "remark", pair->remark);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
write_json (const SgDrift *drift)
{
  static const char *const verdicts[] = { "agrees", "differs", "inconclusive" };
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_object (json, NULL);
  sg_json_add_string (json, "status", verdicts[drift->verdict]);
  sg_json_add_string (json, "first", drift->first != NULL ? drift->first->names[SG_OLD] : NULL);
  sg_cli_write_number (json, "atol", drift->tolerance.absolute);
  sg_cli_write_number (json, "rtol", drift->tolerance.relative);
  write_pairs (json, drift->pairs, TRUE);
  write_pairs (json, drift->pairs, FALSE);
  sg_json_begin_object (json, "stopped");
  sg_json_add_string (json, "A", drift->stops[SG_OLD]);
  sg_json_add_string (json, "B", drift->stops[SG_NEW]);
  sg_json_end (json);
  sg_json_end (json);
}

static void
print_text (const SgDrift *drift)
{
  g_auto (GStrv) stops = sg_drift_list_stops (drift);
  g_auto (GStrv) gaps = sg_drift_list_gaps (drift);
  g_autofree char *verdict = sg_drift_describe (drift);

  for (guint i = 0; gaps[i] != NULL; i++)
    sg_cli_print ("? %s", gaps[i]);

  for (guint i = 0; i < drift->pairs->len; i++)
    {
      const SgTensorPair *pair = &g_array_index (drift->pairs, SgTensorPair, i);
      g_autofree char *figures = sg_tensor_pair_describe (pair);

      if (sg_tensor_pair_is_compared (pair))
        sg_cli_print ("%c %-36s  %s", pair->status == SG_PAIR_DIFFERS ? '!' : ' ', figures,
                      pair->names[SG_OLD]);
    }

  for (guint i = 0; stops[i] != NULL; i++)
    sg_cli_print ("%s", stops[i]);
  sg_cli_print ("%s", verdict);
}

static gboolean
check_tensors (SgDocument *document, const SgGraph *graph)
{
  const SgMachineKind *kind = sg_machine_kind_find (graph);

  if (kind != NULL && kind->features & SG_MACHINE_TENSORS)
    return TRUE;

  /* Translators: %s is a file name. Keep the commands' names in English. */
  sg_cli_warn (_ ("“%s” is no tensor graph. For other graphs, see “diff” and “check”."),
               sg_document_get_name (document));
  return FALSE;
}

/* Returns NULL after reporting why. */
static SgDrift *
find (SgRunSetup *setup, SgTensorMachine *machine, SgTolerance tolerance)
{
  const char *path = setup->operands[1];
  g_autoptr (GError) error = NULL;
  SgDrift *drift;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      SgTensorFolder folder = { path, sg_tensor_file_load, sg_tensor_file_read_name };

      drift = sg_drift_find_in_folder (machine, &folder, FALSE, tolerance, NULL, &error);
    }
  else
    {
      g_autoptr (SgDocument) document = sg_cli_open (path);
      g_autoptr (SgGraph) twin =
          document != NULL ? sg_cli_load_graph (document, setup->graph_index) : NULL;

      if (twin == NULL || !check_tensors (document, twin) ||
          sg_cli_finish (document, SG_EXIT_SUCCESS) != SG_EXIT_SUCCESS)
        return NULL;

      drift = sg_drift_find (machine, twin, tolerance, NULL, &error);
    }

  if (drift == NULL)
    sg_run_setup_fail (setup, error->message);
  return drift;
}

SgExitStatus
sg_command_compare (char **argv)
{
  static const SgCliUsage usage = {
    "A B",
    N_ ("Run two models on the same inputs, and find the first tensor in which they differ.\n"
        "B may be a folder of .npy or .pb files that another runtime has saved."),
    2,
    2,
  };
  static const SgExitStatus statuses[] = {
    [SG_DRIFT_AGREES] = SG_EXIT_SUCCESS,
    [SG_DRIFT_DIFFERS] = SG_EXIT_NEGATIVE,
    [SG_DRIFT_INCONCLUSIVE] = SG_EXIT_BAD_INPUT,
  };
  g_autofree char *absolute = NULL;
  g_autofree char *relative = NULL;
  const GOptionEntry options[] = {
    { "atol", 0, 0, G_OPTION_ARG_STRING, &absolute, N_ ("The absolute tolerance, 1e-4 by default"),
      "X" },
    { "rtol", 0, 0, G_OPTION_ARG_STRING, &relative, N_ ("The relative tolerance, 1e-3 by default"),
      "X" },
    G_OPTION_ENTRY_NULL,
  };
  SgTolerance tolerance = SG_TOLERANCE_DEFAULT;
  g_auto (SgRunSetup) setup = { 0 };
  g_autoptr (SgMachine) machine = NULL;
  g_autoptr (SgDrift) drift = NULL;
  g_autoptr (GError) error = NULL;

  if (!sg_run_setup_init (&setup, argv, &usage, options))
    return SG_EXIT_BAD_INPUT;

  if ((absolute != NULL && !sg_tolerance_parse (absolute, &tolerance.absolute, &error)) ||
      (relative != NULL && !sg_tolerance_parse (relative, &tolerance.relative, &error)))
    return sg_cli_fail (error);

  if (!check_tensors (setup.request.source.document, setup.request.graph) ||
      (machine = sg_run_setup_make_machine (&setup)) == NULL ||
      (drift = find (&setup, SG_TENSOR_MACHINE (machine), tolerance)) == NULL)
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    write_json (drift);
  else
    print_text (drift);

  return statuses[drift->verdict];
}
