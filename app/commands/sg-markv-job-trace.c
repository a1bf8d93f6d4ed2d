#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-markv-job.h"
#include "codec/markv/sg-markv-explain.h"
#include "codec/markv/sg-markv-round-trip.h"
#include "util/sg-json-writer.h"

/* markv trace */

static void
write_row (SgJsonWriter *json, const SgMarkvTrace *trace, guint index, GString *text)
{
  SgMarkvRow row = sg_markv_trace_get_row (trace, index);
  g_autoptr (GArray) operands = sg_markv_trace_list_operands (trace, index);

  sg_json_begin_object (json, NULL);
  sg_markv_trace_append_text (trace, index, g_string_truncate (text, 0));
  sg_json_add_string (json, "text", text->str);
  sg_markv_trace_append_named_text (trace, index, g_string_truncate (text, 0));
  sg_json_add_string (json, "named_text", text->str);
  sg_json_add_boolean (json, "doubtful", trace->is_doubtful);

  sg_json_begin_array (json, "words");
  for (guint i = 0; row.words != NULL && i < sg_spirv_length (row.words); i++)
    sg_json_add_integer (json, NULL, row.words[i]);
  sg_json_end (json);

  sg_markv_trace_append_bits (trace, row.first_bit, row.n_bits, g_string_truncate (text, 0));
  sg_json_add_string (json, "bits", text->str);

  sg_json_begin_array (json, "fields");
  for (const SgMarkvStep *step = row.steps; step < row.steps + row.n_steps; step++)
    {
      const SgMarkvOperand *operand = &g_array_index (operands, SgMarkvOperand, step->operand);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "role", sg_markv_role_to_string (step->role));
      sg_json_add_string (json, "operand", operand->name);
      sg_json_add_string (json, "value", operand->value);
      sg_markv_trace_append_bits (trace, step->first_bit, sg_markv_step_count_bits (step),
                                  g_string_truncate (text, 0));
      sg_json_add_string (json, "bits", text->str);
      sg_markv_explain (step, trace->model, g_string_truncate (text, 0));
      sg_json_add_string (json, "comment", text->str);
      sg_json_end (json);
    }
  sg_json_end (json);
  sg_json_end (json);
}

static void
print_row (const SgMarkvTrace *trace, guint index, GString *text)
{
  SgMarkvRow row = sg_markv_trace_get_row (trace, index);
  g_autoptr (GArray) operands = sg_markv_trace_list_operands (trace, index);

  g_string_assign (text, trace->is_doubtful ? "? " : "");
  sg_markv_trace_append_named_text (trace, index, text);
  /* Translators: an instruction, then its cost. */
  sg_cli_print (ngettext ("%s  ; %u bit", "%s  ; %u bits", row.n_bits), text->str, row.n_bits);

  for (const SgMarkvStep *step = row.steps; step < row.steps + row.n_steps; step++)
    {
      guint n_bits = sg_markv_step_count_bits (step);

      g_string_printf (text, "    %-15s ", sg_markv_role_to_string (step->role));
      sg_markv_trace_append_bits (trace, step->first_bit, n_bits, text);
      g_string_append_printf (text, "%*s", 18 - (int) MIN (n_bits, 16), "");
      sg_markv_introduce (&g_array_index (operands, SgMarkvOperand, step->operand), text);
      sg_markv_explain (step, trace->model, text);
      sg_cli_print ("%s", text->str);
    }
}

static void
print_trace (const SgMarkvTrace *trace)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SgJsonWriter) json = NULL;

  if (!sg_cli_wants_json ())
    {
      for (guint i = 0; i < trace->n_rows; i++)
        print_row (trace, i, text);
      return;
    }

  json = sg_json_writer_new (stdout);
  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < trace->n_rows; i++)
    write_row (json, trace, i, text);
  sg_json_end (json);
}

SgExitStatus
sg_markv_job_trace (const SgMarkvJob *self)
{
  g_autoptr (GBytes) input = sg_markv_job_read (self->inputs[0]);
  g_autoptr (SgMarkvTrace) trace = NULL;
  g_autoptr (GError) error = NULL;

  if (input == NULL)
    return SG_EXIT_BAD_INPUT;

  trace = sg_markv_trace_new (input, &self->options, self->model, &self->listener, NULL, &error);
  if (trace == NULL)
    return sg_markv_job_fail (self->inputs[0], error);

  print_trace (trace);
  if (trace->is_doubtful && !sg_cli_wants_json ())
    sg_cli_warn ("%s", _ ("Rows marked “?” are doubtful: no check vouches for them."));

  return trace->error != NULL ? sg_markv_job_fail (self->inputs[0], trace->error) : SG_EXIT_SUCCESS;
}

/* markv test */

static void
report_test (SgJsonWriter *json,
             const char *path,
             const SgMarkvTrace *trace,
             const GError *difference)
{
  g_autofree char *name = g_filename_display_name (path);
  guint spirv_size = g_bytes_get_size (trace->spirv);
  guint markv_size = g_bytes_get_size (trace->markv);

  if (json != NULL)
    {
      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "file", name);
      sg_json_add_boolean (json, "ok", difference == NULL);
      sg_json_add_integer (json, "spirv_size", spirv_size);
      sg_json_add_integer (json, "markv_size", markv_size);
      sg_json_add_string (json, "difference", difference != NULL ? difference->message : NULL);
      sg_json_end (json);
    }
  else if (difference != NULL)
    sg_cli_print ("%s: %s", name, difference->message);
  else
    /* Translators: a file name, its size as SPIR-V and as MARK-V, and the ratio of the two. */
    sg_cli_print (ngettext ("%s: identical after the round trip, %u → %u byte (%.1f %%)",
                            "%s: identical after the round trip, %u → %u bytes (%.1f %%)",
                            markv_size),
                  name, spirv_size, markv_size, 100.0 * markv_size / spirv_size);
}

static SgExitStatus
test_file (const SgMarkvJob *self, const char *path, SgJsonWriter *json)
{
  g_autoptr (GBytes) input = sg_markv_job_read (path);
  g_auto (SgMarkvRoundTrip) trip = { 0 };

  if (input == NULL)
    return SG_EXIT_BAD_INPUT;
  if (!sg_markv_round_trip_run (&trip, input, &self->options, self->model, &self->listener, NULL))
    return sg_markv_job_fail (path, trip.error);

  report_test (json, path, trip.encoded, trip.error);
  return trip.error == NULL ? SG_EXIT_SUCCESS : SG_EXIT_NEGATIVE;
}

static SgExitStatus
test_folder (const SgMarkvJob *self, const char *folder, SgJsonWriter *json)
{
  g_autoptr (GPtrArray) paths =
      sg_markv_job_list (folder, (const char *[]){ ".spv", ".markv", NULL });
  SgExitStatus worst = paths != NULL ? SG_EXIT_SUCCESS : SG_EXIT_BAD_INPUT;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      SgExitStatus status = test_file (self, paths->pdata[i], json);

      worst = MAX (worst, status);
    }

  return worst;
}

SgExitStatus
sg_markv_job_test (const SgMarkvJob *self)
{
  g_autoptr (SgJsonWriter) json = sg_cli_wants_json () ? sg_json_writer_new (stdout) : NULL;
  SgExitStatus worst = SG_EXIT_SUCCESS;

  if (json != NULL)
    sg_json_begin_array (json, NULL);

  for (char **path = self->inputs; *path != NULL; path++)
    {
      SgExitStatus status =
          (g_file_test (*path, G_FILE_TEST_IS_DIR) ? test_folder : test_file) (self, *path, json);

      worst = MAX (worst, status);
    }

  if (json != NULL)
    sg_json_end (json);

  return worst;
}
