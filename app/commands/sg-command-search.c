#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/search/sg-query.h"
#include "util/sg-json-writer.h"

static void
report_bad_query (const char *typed, SgTextSpan fault, const GError *error)
{
  g_autofree char *marks = g_strnfill (MAX (fault.end - fault.start, 1), '^');

  sg_cli_fail (error);
  if (*typed == '\0' || strlen (typed) > SG_QUERY_MAX_LENGTH)
    return;

  sg_cli_warn ("  %s", typed);
  sg_cli_warn ("  %*s%s", (int) fault.start, "", marks);
}

static void
print_hits (const SgEntry *entry, const SgGraph *graph, GArray *hits, SgJsonWriter *json)
{
  if (json == NULL && hits->len > 0)
    /* Translators: a graph's number and title, and how many of its nodes were found. */
    sg_cli_print (ngettext ("Graph %u, “%s”: %u node", "Graph %u, “%s”: %u nodes", hits->len),
                  entry->graph_index, entry->title, hits->len);

  for (guint i = 0; i < hits->len; i++)
    {
      const SgNode *node = &graph->nodes[g_array_index (hits, guint, i)];

      if (json == NULL)
        {
          sg_cli_print ("  %d %s", node->id, node->name);
          continue;
        }

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "graph", entry->graph_index);
      sg_json_add_integer (json, "id", node->id);
      sg_json_add_string (json, "name", node->name);
      sg_json_end (json);
    }
}

static SgExitStatus
search_graphs (SgDocument *document, guint start, guint end, SgQuery *query, SgJsonWriter *json)
{
  SgExitStatus status = SG_EXIT_NEGATIVE;
  gboolean is_complete = TRUE;

  for (guint i = start; i < end; i++)
    {
      g_autoptr (SgGraph) graph = sg_cli_load_graph (document, i);
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) hits = NULL;

      is_complete &= graph != NULL;
      if (graph == NULL)
        continue;

      hits = sg_query_find (query, graph, NULL, &error);
      if (hits == NULL)
        return sg_cli_fail (error);

      print_hits (sg_document_get_graph_entry (document, i), graph, hits, json);
      if (hits->len > 0)
        status = SG_EXIT_SUCCESS;
    }

  return is_complete ? status : SG_EXIT_BAD_INPUT;
}

SgExitStatus
sg_command_search (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE QUERY"),
    N_ ("Find nodes by text, by id, or by terms such as class=LoadField, stamp~^i32 and\n"
        "relativeFrequency>100, combined with “and”, “or”, “not” and parentheses."),
    2,
    2,
  };
  int only = SG_CLI_NOT_GIVEN;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &only, N_ ("Search this graph only"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgJsonWriter) json = NULL;
  g_autoptr (SgQuery) query = NULL;
  g_autoptr (GError) error = NULL;
  SgExitStatus status;
  SgTextSpan fault;

  if (operands == NULL)
    return SG_EXIT_BAD_INPUT;

  query = sg_query_parse (operands[1], &fault, &error);
  if (query == NULL)
    {
      report_bad_query (operands[1], fault, error);
      return SG_EXIT_BAD_INPUT;
    }

  document = sg_cli_open (operands[0]);
  if (document == NULL || (only != SG_CLI_NOT_GIVEN && sg_cli_find_graph (document, only) == NULL))
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    {
      json = sg_json_writer_new (stdout);
      sg_json_begin_array (json, NULL);
    }

  if (only == SG_CLI_NOT_GIVEN)
    status = search_graphs (document, 0, sg_document_get_n_graphs (document), query, json);
  else
    status = search_graphs (document, only, only + 1, query, json);

  if (json != NULL)
    sg_json_end (json);

  return sg_cli_finish (document, status);
}
