#include "config.h"

#include "app/sg-cli.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "app/sg-cli-options.h"
#include "parser/sg-open.h"
#include "util/sg-text.h"

static gboolean wants_json;

G_GNUC_PRINTF (3, 0)
static void
print_line (FILE *stream, const char *prefix, const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);
  g_autofree char *line = sg_text_to_line (text, 0);

  fprintf (stream, "%s%s\n", prefix, line);
}

void
sg_cli_print (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  print_line (stdout, "", format, args);
  va_end (args);
}

void
sg_cli_warn (const char *format, ...)
{
  va_list args;

  fflush (stdout);
  va_start (args, format);
  print_line (stderr, "seaglass-cli: ", format, args);
  va_end (args);
}

SgExitStatus
sg_cli_fail (const GError *error)
{
  sg_cli_warn ("%s", error->message);
  return SG_EXIT_BAD_INPUT;
}

GStrv
sg_cli_parse (char **argv, const SgCliUsage *usage, const GOptionEntry *options)
{
  g_auto (GStrv) operands = NULL;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON instead of text") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands },
  };
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (GOptionEntry));
  g_autofree char *command = g_strjoin (" ", "seaglass-cli", argv[0], NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (usage->operands));
  g_autoptr (GError) error = NULL;
  guint n_operands;

  /* The help shows this name before “[OPTION…]”. */
  g_set_prgname (command);
  g_option_context_set_summary (context, _ (usage->summary));
  for (; options != NULL && options->long_name != NULL; options++)
    g_array_append_vals (entries, options, 1);
  g_array_append_vals (entries, common, G_N_ELEMENTS (common));

  if (!sg_cli_options_parse (context, (GOptionEntry *) entries->data, entries->len, argv, &error))
    {
      sg_cli_fail (error);
      return NULL;
    }

  if (operands == NULL)
    operands = g_new0 (char *, 1);

  n_operands = g_strv_length (operands);
  if (n_operands < usage->min_operands || n_operands > usage->max_operands)
    {
      /* Translators: a command such as “seaglass-cli list”, then its arguments such as “FILE”. */
      sg_cli_warn (_ ("Usage: %s %s. Add --help for the options."), command, _ (usage->operands));
      return NULL;
    }

  return g_steal_pointer (&operands);
}

gboolean
sg_cli_wants_json (void)
{
  return wants_json;
}

void
sg_cli_write_number (SgJsonWriter *json, const char *key, double number)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sg_text_append_double (text, number);
  if (isfinite (number))
    sg_json_add_literal (json, key, text->str);
  else
    sg_json_add_string (json, key, text->str);
}

SgDocument *
sg_cli_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  SgDocument *document = sg_open_file (path, NULL, &error);

  if (document == NULL)
    sg_cli_fail (error);

  return document;
}

const SgEntry *
sg_cli_find_graph (SgDocument *document, int graph_index)
{
  guint n_graphs = sg_document_get_n_graphs (document);

  if (graph_index >= 0 && (guint) graph_index < n_graphs)
    return sg_document_get_graph_entry (document, graph_index);

  sg_cli_finish (document, SG_EXIT_BAD_INPUT);
  /* Translators: a file name, the number that was asked for, and how many graphs there are. */
  sg_cli_warn (ngettext ("“%s” has no graph %d: it holds %u graph, numbered from 0",
                         "“%s” has no graph %d: it holds %u graphs, numbered from 0", n_graphs),
               sg_document_get_name (document), graph_index, n_graphs);
  return NULL;
}

SgGraph *
sg_cli_load_graph (SgDocument *document, int graph_index)
{
  const SgEntry *entry = sg_cli_find_graph (document, graph_index);
  g_autoptr (GError) error = NULL;
  SgGraph *graph;

  if (entry == NULL)
    return NULL;

  graph = sg_document_load (document, entry, NULL, &error);
  if (graph == NULL)
    sg_cli_fail (error);

  return graph;
}

const SgNode *
sg_cli_find_node (const SgGraph *graph, int id)
{
  guint index = sg_graph_find_node (graph, id);

  if (index != SG_NONE)
    return &graph->nodes[index];

  /* Translators: a graph's title, and the id that was asked for. */
  sg_cli_warn (_ ("The graph “%s” has no node %d"), graph->title, id);
  return NULL;
}

SgExitStatus
sg_cli_finish (SgDocument *document, SgExitStatus status)
{
  const GError *damage = sg_document_get_error (document);

  return damage != NULL ? sg_cli_fail (damage) : status;
}
