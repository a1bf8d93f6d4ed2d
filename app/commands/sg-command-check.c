#include "config.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/commands/sg-commands.h"
#include "app/commands/sg-run-setup.h"
#include "parser/sg-open.h"
#include "util/sg-json-writer.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 400

typedef struct
{
  SgCheckOptions options;
  GPtrArray *documents; /* those to check, and then those named by --with */
  SgLibrary *callees;   /* their documents, and those of folders named by --with */
  GStrv statics;
  GString *run_options; /* what a run needs besides the arguments, for a shell */
  SgJsonWriter *json;   /* or NULL */
  guint counts[SG_CHECK_INCONCLUSIVE + 1];
  gboolean has_bad_input;
} Command;

static void
open_file (Command *self, const char *path)
{
  SgDocument *document = sg_cli_open (path);

  if (document != NULL)
    g_ptr_array_add (self->documents, document);
  else
    self->has_bad_input = TRUE;
}

static void
open_path (Command *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    open_file (self, path);
  else if ((paths = sg_open_list_folder (path, NULL, &error)) == NULL)
    self->has_bad_input = sg_cli_fail (error) != SG_EXIT_SUCCESS;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    open_file (self, paths->pdata[i]);
}

static void
add_option (GString *options, const char *name, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);
  g_autofree char *quoted = g_shell_quote (valid);

  g_string_append_printf (options, " --%s=%s", name, quoted);
}

static void
gather_callees (Command *self, GStrv paths, GStrv other_paths)
{
  for (guint i = 0; self->documents->len > 1 && paths[i] != NULL; i++)
    add_option (self->run_options, "with", paths[i]);

  for (; other_paths != NULL && *other_paths != NULL; other_paths++)
    {
      add_option (self->run_options, "with", *other_paths);
      if (!g_file_test (*other_paths, G_FILE_TEST_IS_DIR))
        open_file (self, *other_paths);
      else if (!sg_run_setup_add_folder (self->callees, *other_paths))
        self->has_bad_input = TRUE;
    }

  /* In a folder, a method's latest compilation comes last. */
  for (guint i = self->documents->len; i-- > 0;)
    sg_library_add_document (self->callees, self->documents->pdata[i]);
}

/* The first graph of each compilation, as SgEntryRef. */
static GArray *
list_compilations (const GPtrArray *documents)
{
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  for (guint i = 0; i < documents->len; i++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
      SgEntryRef source = { documents->pdata[i] };

      for (guint j = 0; j < sg_document_get_n_graphs (source.document); j++)
        {
          source.entry = sg_document_get_graph_entry (source.document, j);
          if (g_hash_table_add (seen, (gpointer) sg_entry_get_compilation (source.entry)))
            g_array_append_val (sources, source);
        }
    }

  return sources;
}

static const char *
get_title (SgEntryRef source)
{
  const SgEntry *compilation = sg_entry_get_compilation (source.entry);

  return compilation != NULL ? compilation->title : sg_document_get_name (source.document);
}

static char *
dup_path (SgEntryRef source)
{
  return g_filename_display_name (sg_document_get_path (source.document) ?: "");
}

static void
write_side (SgJsonWriter *json, const char *key, const SgRunResult *result, const SgCheckSpot *spot)
{
  sg_json_begin_object (json, key);
  sg_run_write_outcome (json, result);
  if (result->violations->len > 0)
    sg_json_add_string (json, "violation",
                        g_array_index (result->violations, SgStampViolation, 0).sentence);
  sg_json_add_integer (json, "node", spot->node_id);
  sg_json_add_integer (json, "hit", (gint64) spot->hit);
  sg_json_add_string (json, "value", spot->value);
  sg_json_end (json);
}

static void
write_difference (SgJsonWriter *json, const SgCheckReport *report)
{
  sg_json_add_integer (json, "graph", report->bad.entry->graph_index);
  sg_json_begin_array (json, "arguments");
  for (guint i = 0; report->arguments[i] != NULL; i++)
    sg_json_add_string (json, NULL, report->arguments[i]);
  sg_json_end (json);
  write_side (json, "good", report->results->pdata[report->previous], &report->good);
  write_side (json, "bad", report->results->pdata[report->culprit], &report->bad);
}

static void
write_coverage (SgJsonWriter *json, const SgCheckReport *report)
{
  sg_json_add_integer (json, "calls", report->n_calls);
  sg_json_add_integer (json, "phases", report->phases->len);
  sg_json_begin_array (json, "uncompared");
  for (guint i = 0; i < report->phases->len && report->status != SG_CHECK_DIFFERS; i++)
    if (g_array_index (report->phases, SgCheckedPhase, i).n_compared == 0)
      sg_json_add_integer (json, NULL,
                           g_array_index (report->phases, SgCheckedPhase, i).entry->graph_index);
  sg_json_end (json);

  if (report->branch_entry == NULL)
    return;

  sg_json_add_integer (json, "branch_graph", report->branch_entry->graph_index);
  sg_json_begin_array (json, "branches");
  for (guint i = 0; i < report->branches->len; i++)
    {
      const SgBranch *branch = &g_array_index (report->branches, SgBranch, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "node", branch->node_id);
      sg_json_add_integer (json, "successor", branch->successor_id);
      sg_json_add_boolean (json, "reached", branch->is_reached);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
write_report (SgJsonWriter *json, SgEntryRef source, const SgCheckReport *report)
{
  g_autofree char *path = dup_path (source);

  sg_json_begin_object (json, NULL);
  sg_json_add_string (json, "compilation", get_title (source));
  sg_json_add_string (json, "file", path);
  sg_json_add_string (json, "status", sg_check_status_to_string (report->status));
  if (report->status == SG_CHECK_DIFFERS)
    {
      write_difference (json, report);
    }
  else
    {
      sg_json_add_literal (json, "graph", "null");
      sg_json_add_literal (json, "arguments", "null");
    }

  if (report->reason != NULL)
    sg_json_add_string (json, "reason", report->reason);
  write_coverage (json, report);
  sg_json_end (json);
}

static void
print_side (const SgRunResult *result, const SgCheckSpot *spot)
{
  g_autofree char *sentence = sg_run_result_describe (result);
  g_autofree char *line = sg_text_to_line (sentence, MAX_LINE_CHARS);

  sg_cli_print ("    --graph %u (break %d hit %" G_GUINT64_FORMAT "): %s",
                result->entry->graph_index, spot->node_id, spot->hit, line);
}

static void
print_difference (Command *self, SgEntryRef source, const SgCheckReport *report)
{
  g_autofree char *path = dup_path (source);
  g_autofree char *quoted_path = g_shell_quote (path);
  g_autofree char *node = sg_check_report_describe_node (report);
  g_autoptr (GString) call = g_string_new (quoted_path);

  for (guint i = 0; report->arguments[i] != NULL; i++)
    add_option (call, "arg", report->arguments[i]);

  sg_cli_print ("    %s", node);
  sg_cli_print ("    seaglass-cli debug %s%s", call->str, self->run_options->str);
  print_side (report->results->pdata[report->previous], &report->good);
  print_side (report->results->pdata[report->culprit], &report->bad);
}

static void
print_report (Command *self, SgEntryRef source, const SgCheckReport *report)
{
  static const char marks[] = {
    [SG_CHECK_AGREES] = ' ', [SG_CHECK_DIFFERS] = '!', [SG_CHECK_INCONCLUSIVE] = '?'
  };
  g_autofree char *verdict = sg_check_report_sum_up (report);

  sg_cli_print ("%c %s  %s", marks[report->status], get_title (source), verdict);
  if (report->status == SG_CHECK_DIFFERS)
    print_difference (self, source, report);
  fflush (stdout);
}

/* Returns NULL for a compilation that no machine can check. */
static SgCheckReport *
check (Command *self, SgEntryRef source)
{
  g_autoptr (SgGraph) graph = sg_cli_load_graph (source.document, (int) source.entry->graph_index);
  const SgMachineKind *kind = graph != NULL ? sg_machine_kind_find_for_phases (graph) : NULL;
  g_autoptr (SgLibrary) library = sg_library_new ();
  const GPtrArray *callees = sg_library_get_documents (self->callees);

  self->has_bad_input |= graph == NULL;
  if (kind == NULL || kind->check == NULL)
    return NULL;

  /* A library keeps every graph that it has given out, so each compilation has its own. */
  sg_library_add_document (library, source.document);
  for (guint i = 0; i < callees->len; i++)
    sg_library_add_document (library, callees->pdata[i]);

  return kind->check (&(SgRunRequest){ source, library, .graph = graph, .statics = self->statics },
                      &self->options, NULL, NULL);
}

static void
check_all (Command *self, const GArray *sources)
{
  gboolean shows_progress = sources->len > 1 && isatty (STDERR_FILENO);

  for (guint i = 0; i < sources->len; i++)
    {
      SgEntryRef source = g_array_index (sources, SgEntryRef, i);
      g_autoptr (SgCheckReport) report = NULL;

      if (shows_progress)
        fprintf (stderr, _ ("Checking %u of %u…"), i + 1, sources->len);
      report = check (self, source);
      if (shows_progress)
        fputs ("\r\033[K", stderr);
      if (report == NULL)
        continue;

      self->counts[report->status]++;
      if (self->json != NULL)
        write_report (self->json, source, report);
      else
        print_report (self, source, report);
    }
}

static SgExitStatus
finish (Command *self)
{
  const guint *counts = self->counts;
  guint n_checked =
      counts[SG_CHECK_AGREES] + counts[SG_CHECK_DIFFERS] + counts[SG_CHECK_INCONCLUSIVE];
  SgExitStatus status = counts[SG_CHECK_DIFFERS] > 0 ? SG_EXIT_NEGATIVE : SG_EXIT_SUCCESS;

  if (n_checked > 1 && self->json == NULL)
    /* Translators: each is a number of compilations. */
    sg_cli_print (_ ("Agree: %u. Differ: %u. Inconclusive: %u."), counts[SG_CHECK_AGREES],
                  counts[SG_CHECK_DIFFERS], counts[SG_CHECK_INCONCLUSIVE]);
  if (n_checked == 0 && !self->has_bad_input)
    sg_cli_warn (_ ("There is nothing to check: that takes a compilation in Graal’s IR"));
  if (n_checked == 0 || self->has_bad_input)
    status = SG_EXIT_BAD_INPUT;

  for (guint i = 0; i < self->documents->len; i++)
    status = sg_cli_finish (self->documents->pdata[i], status);

  return status;
}

SgExitStatus
sg_command_check (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE…"),
    N_ ("Make up calls of each method in the files or folders, and look for a phase that changes a result."),
    1, G_MAXUINT
  };
  int n_calls = SG_CHECK_DEFAULT_CALLS;
  gint64 seed = 0;
  g_auto (GStrv) other_paths = NULL;
  g_auto (GStrv) statics = NULL;
  const GOptionEntry options[] = {
    { "calls", 0, 0, G_OPTION_ARG_INT, &n_calls, N_ ("How many calls to try on each compilation"),
      "N" },
    { "seed", 0, 0, G_OPTION_ARG_INT64, &seed, N_ ("Another number gives other calls"), "S" },
    { "static", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &statics, N_ ("The value of a static field"),
      N_ ("CLASS.FIELD=V") },
    { "with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &other_paths,
      N_ ("A dump or a folder that holds methods which the graphs call"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) paths = sg_cli_parse (argv, &usage, options);
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (SgLibrary) callees = sg_library_new ();
  g_autoptr (GString) run_options = g_string_new (NULL);
  g_autoptr (SgJsonWriter) json = NULL;
  g_autoptr (GArray) sources = NULL;
  Command self = {
    { n_calls, (guint32) (seed ^ seed >> 32) }, documents, callees, statics, run_options
  };

  if (paths == NULL || !sg_run_setup_check_statics (statics))
    return SG_EXIT_BAD_INPUT;
  if (n_calls < 1)
    {
      sg_cli_warn (_ ("--calls must be at least 1"));
      return SG_EXIT_BAD_INPUT;
    }

  for (guint i = 0; paths[i] != NULL; i++)
    open_path (&self, paths[i]);
  sources = list_compilations (documents);
  gather_callees (&self, paths, other_paths);
  for (guint i = 0; statics != NULL && statics[i] != NULL; i++)
    add_option (run_options, "static", statics[i]);

  if (sg_cli_wants_json ())
    sg_json_begin_array (self.json = json = sg_json_writer_new (stdout), NULL);
  check_all (&self, sources);
  if (json != NULL)
    sg_json_end (json);

  return finish (&self);
}
