#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "util/sg-json-writer.h"

static int
measure_depth (const SgEntry *entry)
{
  return entry->parent != NULL ? measure_depth (entry->parent) + 1 : 0;
}

static void
print_entry (const SgEntry *entry)
{
  int indent = 2 * measure_depth (entry);
  g_autofree char *nodes = NULL;
  g_autofree char *edges = NULL;

  if (sg_entry_is_group (entry))
    {
      sg_cli_print ("%5s  %*s%s", "", indent, "", entry->title);
      return;
    }

  nodes = g_strdup_printf (ngettext ("%u node", "%u nodes", entry->n_nodes), entry->n_nodes);
  edges = g_strdup_printf (ngettext ("%u edge", "%u edges", entry->n_edges), entry->n_edges);
  sg_cli_print ("%5u  %*s%s  (%s, %s)", entry->graph_index, indent, "", entry->title, nodes, edges);
}

static gboolean
begins_other_run (SgDocument *document, guint index)
{
  return sg_document_get_entry (document, index)->run !=
         sg_document_get_entry (document, index - 1)->run;
}

static void
print_text (SgDocument *document)
{
  guint n_entries = sg_document_get_n_entries (document);
  gboolean has_runs = FALSE;

  for (guint i = 1; i < n_entries && !has_runs; i++)
    has_runs = begins_other_run (document, i);

  for (guint i = 0; i < n_entries; i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);

      if (has_runs && (i == 0 || begins_other_run (document, i)))
        /* Translators: a heading for what one JVM sent; %s is its id. */
        sg_cli_print (_ ("Run %s"), entry->run != NULL ? entry->run : "?");
      print_entry (entry);
    }
}

static void
add_path (SgJsonWriter *json, const SgEntry *group)
{
  if (group == NULL)
    return;

  add_path (json, group->parent);
  sg_json_add_string (json, NULL, group->title);
}

static void
print_json (SgDocument *document)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_integer (json, "index", i);
      sg_json_begin_array (json, "path");
      add_path (json, entry->parent);
      sg_json_end (json);
      sg_json_add_string (json, "title", entry->title);
      sg_json_add_integer (json, "nodes", entry->n_nodes);
      sg_json_add_integer (json, "edges", entry->n_edges);
      if (entry->run != NULL)
        sg_json_add_string (json, "run", entry->run);
      sg_json_end (json);
    }
  sg_json_end (json);
}

SgExitStatus
sg_command_list (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE"),
    N_ ("List the graphs in a file, each with the number that --graph takes."),
    1,
    1,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, NULL);
  g_autoptr (SgDocument) document = operands != NULL ? sg_cli_open (operands[0]) : NULL;

  if (document == NULL)
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    print_json (document);
  else
    print_text (document);

  return sg_cli_finish (document, SG_EXIT_SUCCESS);
}
