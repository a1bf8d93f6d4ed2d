#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/flow/sg-flow.h"
#include "model/search/sg-hits.h"
#include "model/search/sg-query.h"
#include "parser/sg-open.h"
#include "util/sg-json-writer.h"
#include "util/sg-text.h"

typedef struct
{
  SgGrouping grouping;
  gboolean is_long;
  SgJsonWriter *json; /* or NULL */
  const char *file;   /* the one at hand, when a folder is searched */
} Format;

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
print_set (const SgGraph *graph, const SgHitSet *set, gboolean is_long)
{
  if (set->title != NULL)
    sg_cli_print (ngettext ("  %s: %u node", "  %s: %u nodes", set->nodes->len), set->title,
                  set->nodes->len);

  for (guint i = 0; i < set->nodes->len; i++)
    {
      guint node = g_array_index (set->nodes, guint, i);
      g_autofree char *place = is_long ? sg_hit_describe (graph, node) : g_strdup ("");

      sg_cli_print ("%s%d %s%s%s", set->title != NULL ? "    " : "  ", graph->nodes[node].id,
                    graph->nodes[node].name, *place != '\0' ? "  " : "", place);
    }
}

static void
write_place (const SgGraph *graph, guint node, SgJsonWriter *json)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  g_autofree char *line = sg_hit_dup_line (&graph->nodes[node]);

  sg_json_add_string (json, "source", line);
  if (flow->has_blocks)
    sg_cli_write_number (json, "frequency", sg_flow_get_node_block (flow, node)->frequency);
  else
    sg_json_add_literal (json, "frequency", "null");
}

static void
write_set (const SgEntry *entry, const SgGraph *graph, const SgHitSet *set, const Format *format)
{
  SgJsonWriter *json = format->json;

  for (guint i = 0; i < set->nodes->len; i++)
    {
      guint node = g_array_index (set->nodes, guint, i);

      sg_json_begin_object (json, NULL);
      if (format->file != NULL)
        sg_json_add_string (json, "file", format->file);
      sg_json_add_integer (json, "graph", entry->graph_index);
      sg_json_add_integer (json, "id", graph->nodes[node].id);
      sg_json_add_string (json, "name", graph->nodes[node].name);
      if (format->is_long)
        write_place (graph, node, json);
      if (set->title != NULL)
        sg_json_add_string (json, "group", set->title);
      sg_json_end (json);
    }
}

static void
print_hits (const SgEntry *entry, const SgGraph *graph, GArray *hits, const Format *format)
{
  g_autoptr (GPtrArray) sets = sg_hits_group (graph, hits, format->grouping);

  if (format->json == NULL && hits->len > 0 && format->file != NULL)
    /* Translators: a file, a graph's number and title, and how many of its nodes were found. */
    sg_cli_print (
        ngettext ("%s, graph %u, “%s”: %u node", "%s, graph %u, “%s”: %u nodes", hits->len),
        format->file, entry->graph_index, entry->title, hits->len);
  else if (format->json == NULL && hits->len > 0)
    /* Translators: a graph's number and title, and how many of its nodes were found. */
    sg_cli_print (ngettext ("Graph %u, “%s”: %u node", "Graph %u, “%s”: %u nodes", hits->len),
                  entry->graph_index, entry->title, hits->len);

  for (guint i = 0; i < sets->len; i++)
    if (format->json != NULL)
      write_set (entry, graph, sets->pdata[i], format);
    else
      print_set (graph, sets->pdata[i], format->is_long);
}

static SgExitStatus
search_graphs (SgDocument *document, int only, SgQuery *query, const Format *format)
{
  guint start = only == SG_CLI_NOT_GIVEN ? 0 : only;
  guint end =
      MIN (only == SG_CLI_NOT_GIVEN ? G_MAXUINT : start + 1, sg_document_get_n_graphs (document));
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

      print_hits (sg_document_get_graph_entry (document, i), graph, hits, format);
      if (hits->len > 0)
        status = SG_EXIT_SUCCESS;
    }

  return is_complete ? status : SG_EXIT_BAD_INPUT;
}

static SgExitStatus
search_files (const GPtrArray *paths, int only, SgQuery *query, Format format)
{
  gboolean has_hits = FALSE, is_complete = TRUE;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (SgDocument) document = sg_cli_open (paths->pdata[i]);
      g_autofree char *name = g_filename_display_name (paths->pdata[i]);
      SgExitStatus status = SG_EXIT_BAD_INPUT;

      format.file = name;
      if (document != NULL)
        status = sg_cli_finish (document, search_graphs (document, only, query, &format));
      has_hits |= status == SG_EXIT_SUCCESS;
      is_complete &= status != SG_EXIT_BAD_INPUT;
    }

  if (!is_complete)
    return SG_EXIT_BAD_INPUT;

  return has_hits ? SG_EXIT_SUCCESS : SG_EXIT_NEGATIVE;
}

/* Returns NULL after reporting why. */
static GPtrArray *
list_files (const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = sg_open_list_folder (folder, NULL, &error);
  g_autofree char *name = g_filename_display_name (folder);

  if (paths == NULL)
    sg_cli_fail (error);
  else if (paths->len == 0)
    /* Translators: %s is a folder. */
    sg_cli_warn (_ ("“%s” holds no file that Seaglass reads"), name);
  else
    return g_steal_pointer (&paths);

  return NULL;
}

static gboolean
parse_grouping (const char *key, SgGrouping *grouping)
{
  g_autoptr (GEnumClass) groupings = g_type_class_ref (SG_TYPE_GROUPING);
  const GEnumValue *value = g_enum_get_value_by_nick (groupings, key);

  if (value != NULL)
    *grouping = value->value;
  else
    /* Translators: “class”, “method”, “line” and “loop” are typed as they are. */
    sg_cli_warn (_ ("Hits cannot be grouped by “%s”: choose class, method, line or loop"), key);

  return value != NULL;
}

SgExitStatus
sg_command_search (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE|FOLDER QUERY"),
    N_ ("Find nodes by text, by id, or by terms such as class=LoadField, stamp~^i32 and\n"
        "relativeFrequency>100, combined with “and”, “or”, “not” and parentheses."),
    2,
    2,
  };
  g_autofree char *key = NULL;
  Format format = { SG_GROUP_NONE };
  int only = SG_CLI_NOT_GIVEN;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &only, N_ ("Search this graph only"), "N" },
    { "long", 'l', 0, G_OPTION_ARG_NONE, &format.is_long,
      N_ ("Show each hit’s source line and frequency") },
    { "by", 0, 0, G_OPTION_ARG_STRING, &key, N_ ("Group the hits of each graph"),
      "class|method|line|loop" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GPtrArray) paths = NULL;
  g_autoptr (SgJsonWriter) json = NULL;
  g_autoptr (SgQuery) query = NULL;
  g_autoptr (GError) error = NULL;
  SgExitStatus status;
  SgTextSpan fault;

  if (operands == NULL || (key != NULL && !parse_grouping (key, &format.grouping)))
    return SG_EXIT_BAD_INPUT;

  query = sg_query_parse (operands[1], &fault, &error);
  if (query == NULL)
    {
      report_bad_query (operands[1], fault, error);
      return SG_EXIT_BAD_INPUT;
    }

  if (g_file_test (operands[0], G_FILE_TEST_IS_DIR))
    paths = list_files (operands[0]);
  else
    document = sg_cli_open (operands[0]);

  if (paths == NULL && (document == NULL ||
                        (only != SG_CLI_NOT_GIVEN && sg_cli_find_graph (document, only) == NULL)))
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    {
      format.json = json = sg_json_writer_new (stdout);
      sg_json_begin_array (json, NULL);
    }

  status = paths != NULL ? search_files (paths, only, query, format)
                         : search_graphs (document, only, query, &format);
  if (json != NULL)
    sg_json_end (json);

  return document != NULL ? sg_cli_finish (document, status) : status;
}
