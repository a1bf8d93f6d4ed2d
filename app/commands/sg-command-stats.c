#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/flow/sg-flow.h"
#include "model/scope/sg-sizes.h"
#include "util/sg-json-writer.h"

#define COLUMN_WIDTH 11

static void
write_size (SgJsonWriter *json, const char *key, double size, gboolean is_count)
{
  if (is_count)
    sg_json_add_integer (json, key, (gint64) size);
  else
    sg_cli_write_number (json, key, size);
}

static void
write_sizes (SgJsonWriter *json, const SgSize *size, const SgSizeOptions *options)
{
  write_size (json, "self", size->self, !options->by_frequency);
  write_size (json, "total", size->total, !options->by_frequency);
  write_size (json, "copies", size->copies, TRUE);
}

static void
write_json (const SgSizes *sizes)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_array (json, NULL);
  for (const SgSizeRow *row = sizes->rows; row < sizes->rows + sizes->n_rows; row++)
    {
      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "name", row->full_name);
      write_sizes (json, &row->size, &sizes->options);
      if (row->detail != NULL)
        sg_json_add_string (json, "detail", row->detail);
      if (row->location != NULL)
        {
          sg_json_add_string (json, "file", row->location->uri);
          sg_json_add_integer (json, "line", row->location->line);
        }
      if (sizes->baseline != NULL)
        {
          sg_json_begin_object (json, "growth");
          write_sizes (json, &row->growth, &sizes->options);
          sg_json_end (json);
        }
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
append_cell (GString *line, const char *text)
{
  int padding = COLUMN_WIDTH - (int) g_utf8_strlen (text, -1);

  g_string_append_printf (line, "%*s%s", MAX (padding, 1), "", text);
}

static void
append_size (GString *line, double size, gboolean is_growth)
{
  g_autofree char *text = sg_size_to_text (size, is_growth);

  append_cell (line, text);
}

static void
print_text (const SgSizes *sizes)
{
  g_autoptr (GString) line = g_string_new (NULL);

  if (sizes->baseline != NULL)
    {
      append_cell (line, _ ("Δ Self"));
      append_cell (line, _ ("Δ Total"));
    }
  append_cell (line, _ ("Self"));
  append_cell (line, _ ("Total"));
  append_cell (line, _ ("Copies"));
  sg_cli_print ("%s  %s", line->str, _ ("Name"));

  for (const SgSizeRow *row = sizes->rows; row < sizes->rows + sizes->n_rows; row++)
    {
      g_string_truncate (line, 0);
      if (sizes->baseline != NULL)
        {
          append_size (line, row->growth.self, TRUE);
          append_size (line, row->growth.total, TRUE);
        }
      append_size (line, row->size.self, FALSE);
      append_size (line, row->size.total, FALSE);
      append_size (line, row->size.copies, FALSE);
      sg_cli_print ("%s  %s%s%s", line->str, row->full_name, row->detail != NULL ? "  " : "",
                    row->detail != NULL ? row->detail : "");
    }
}

/* Says what the figures rest on, and whether there are any. */
static SgExitStatus
qualify (const SgSizes *sizes)
{
  const SgSizeOptions *options = &sizes->options;
  const char *hint = sizes->graph->dialect->source_hint;

  if (options->by != SG_SIZE_BY_LOOP &&
      !sg_size_grouping_applies (options->by, sizes->graph, options->is_guest))
    {
      if (options->is_guest)
        sg_cli_warn ("%s", _ ("This graph has no positions in a guest language."));
      else
        sg_cli_warn ("%s", hint != NULL ? _ (hint)
                                        : _ ("This graph has no source positions. Try “--by scope” "
                                             "or “--by class”."));
      return SG_EXIT_NEGATIVE;
    }

  if (sizes->tree->is_estimate && options->by != SG_SIZE_BY_CLASS)
    sg_cli_warn ("%s",
                 _ ("The sizes are estimated from frame states, for want of source positions."));
  if (options->by_frequency && sg_graph_get_flow (sizes->graph)->is_estimated)
    sg_cli_warn ("%s", _ ("Some frequencies are guesses."));

  return SG_EXIT_SUCCESS;
}

static gboolean
choose_grouping (const char *word, SgSizeOptions *options)
{
  if (word != NULL && !sg_size_grouping_from_string (word, &options->by))
    /* Translators: %s is what the user typed. The words that follow it stay as they are. */
    sg_cli_warn (_ ("Cannot group by “%s”: choose method, holder, line, loop, scope or class"),
                 word);
  else if (options->is_guest && options->by == SG_SIZE_BY_HOLDER)
    sg_cli_warn ("%s", _ ("A guest function has no holder: choose method or line"));
  else if (options->by_bits && options->by_frequency)
    sg_cli_warn ("%s", _ ("Choose either --bits or --frequency"));
  else
    return TRUE;

  return FALSE;
}

SgExitStatus
sg_command_stats (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"), N_ ("Show which methods, lines, loops, scopes or classes make a graph big."), 1, 1
  };
  int index = 0, baseline_index = SG_CLI_NOT_GIVEN;
  g_autofree char *by = NULL;
  SgSizeOptions options = { SG_SIZE_BY_METHOD };
  const GOptionEntry entries[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &index, N_ ("The graph to look at"), "N" },
    { "by", 0, 0, G_OPTION_ARG_STRING, &by, N_ ("What to count the nodes by"),
      "method|holder|line|loop|scope|class" },
    { "since", 0, 0, G_OPTION_ARG_INT, &baseline_index, N_ ("Show the growth since this graph"),
      "M" },
    { "frequency", 0, 0, G_OPTION_ARG_NONE, &options.by_frequency,
      N_ ("Weigh each node by how often it runs") },
    { "bits", 0, 0, G_OPTION_ARG_NONE, &options.by_bits,
      N_ ("Weigh each node by its bits in MARK-V") },
    { "guest", 0, 0, G_OPTION_ARG_NONE, &options.is_guest,
      N_ ("Count by the functions and lines of the interpreted program") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, entries);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgGraph) baseline = NULL;
  g_autoptr (SgSizes) sizes = NULL;

  if (operands == NULL || !choose_grouping (by, &options) ||
      (document = sg_cli_open (operands[0])) == NULL ||
      (graph = sg_cli_load_graph (document, index)) == NULL)
    return SG_EXIT_BAD_INPUT;

  if (baseline_index != SG_CLI_NOT_GIVEN &&
      (baseline = sg_cli_load_graph (document, baseline_index)) == NULL)
    return SG_EXIT_BAD_INPUT;

  if (by == NULL && options.by_bits)
    options.by = SG_SIZE_BY_LINE;
  if (by == NULL && !sg_size_grouping_applies (options.by, graph, options.is_guest))
    options.by = SG_SIZE_BY_SCOPE;

  sizes = sg_sizes_new (graph, baseline, &options);
  if (options.by_bits && !sizes->options.by_bits)
    {
      sg_cli_warn ("%s", _ ("Only a shader that is small enough to trace can be weighed by bits."));
      return sg_cli_finish (document, SG_EXIT_BAD_INPUT);
    }

  (sg_cli_wants_json () ? write_json : print_text) (sizes);
  return sg_cli_finish (document, qualify (sizes));
}
