#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/diff/sg-history.h"
#include "util/sg-json-writer.h"

static void
write_replacement (SgJsonWriter *json, const SgReplacement *replacement)
{
  sg_json_begin_object (json, "replacement");
  sg_json_add_string (json, "evidence",
                      replacement->evidence == SG_EVIDENCE_EDGES ? "edges" : "position");
  sg_json_begin_array (json, "nodes");
  for (guint i = 0; i < replacement->ids->len; i++)
    sg_json_add_integer (json, NULL, g_array_index (replacement->ids, int, i));
  sg_json_end (json);
  sg_json_end (json);
}

static void
write_event (SgJsonWriter *json, const SgEvent *event)
{
  static const char *const words[] = {
    [SG_DIFF_ADDED] = "appeared",
    [SG_DIFF_CHANGED] = "changed",
    [SG_DIFF_REMOVED] = "vanished",
  };

  sg_json_begin_object (json, NULL);
  sg_json_add_integer (json, "graph", event->entry->graph_index);
  sg_json_add_string (json, "title", event->entry->title);
  sg_json_add_integer (json, "node", event->id);
  sg_json_add_string (json, "event", words[event->status]);
  sg_json_begin_array (json, "changes");
  for (guint i = 0; event->changes != NULL && i < event->changes->len; i++)
    {
      const SgChange *change = &g_array_index (event->changes, SgChange, i);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, change->is_port ? "port" : "property", change->key);
      sg_json_add_string (json, "old", change->values[SG_OLD]);
      sg_json_add_string (json, "new", change->values[SG_NEW]);
      sg_json_end (json);
    }
  sg_json_end (json);
  if (event->replacement != NULL)
    write_replacement (json, event->replacement);
  sg_json_end (json);
}

static void
print_event (const SgEvent *event)
{
  static const char *const formats[] = {
    /* Translators: said of a node; a graph's number and title follow. */
    [SG_DIFF_ADDED] = N_ ("Appeared in graph %u, “%s”"),
    /* Translators: said of a node; a graph's number and title follow. */
    [SG_DIFF_CHANGED] = N_ ("Changed in graph %u, “%s”"),
    /* Translators: said of a node; a graph's number and title follow. */
    [SG_DIFF_REMOVED] = N_ ("Vanished in graph %u, “%s”"),
  };

  sg_cli_print (_ (formats[event->status]), event->entry->graph_index, event->entry->title);
  for (guint i = 0; event->changes != NULL && i < event->changes->len; i++)
    {
      g_autofree char *line = sg_change_to_line (&g_array_index (event->changes, SgChange, i));

      sg_cli_print ("    %s", line);
    }

  if (event->replacement == NULL)
    return;

  sg_cli_print ("    %s", sg_replacement_get_heading (event->replacement));
  for (guint i = 0; i < event->replacement->labels->len; i++)
    sg_cli_print ("        %s", (const char *) event->replacement->labels->pdata[i]);
}

static void
print_history (const SgNode *node, GArray *events)
{
  g_autoptr (SgJsonWriter) json = NULL;

  if (!sg_cli_wants_json ())
    {
      sg_cli_print ("%d %s", node->id, node->name);
      for (guint i = 0; i < events->len; i++)
        print_event (&g_array_index (events, SgEvent, i));
      return;
    }

  json = sg_json_writer_new (stdout);
  sg_json_begin_array (json, NULL);
  for (guint i = 0; i < events->len; i++)
    write_event (json, &g_array_index (events, SgEvent, i));
  sg_json_end (json);
}

static SgExitStatus
trace (SgDocument *document, int graph_index, int id, const SgDigestRules *rules)
{
  g_autoptr (SgGraph) graph = sg_cli_load_graph (document, graph_index);
  const SgNode *node = graph != NULL ? sg_cli_find_node (graph, id) : NULL;
  SgEntryRef phase = { document, sg_document_get_graph_entry (document, graph_index), graph };
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) events = NULL;

  if (node == NULL)
    return SG_EXIT_BAD_INPUT;

  if (!sg_phases_exist (&phase, NULL, &error))
    return sg_cli_fail (error);

  events = sg_history_trace (phase, node, rules, NULL, &error);
  if (events == NULL)
    return sg_cli_fail (error);

  print_history (node, events);
  return sg_cli_finish (document, SG_EXIT_SUCCESS);
}

SgExitStatus
sg_command_history (char **argv)
{
  static const SgCliUsage usage = {
    N_ ("FILE --node ID"), N_ ("Show the phases in which a node appeared, changed and vanished."),
    1, 1
  };
  int index = 0, id = SG_CLI_NOT_GIVEN;
  SgDigestRules rules = { 0 };
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &index, N_ ("A graph that has the node"), "N" },
    { "node", 0, 0, G_OPTION_ARG_INT, &id, N_ ("The node to follow"), "ID" },
    { "volatile", 0, 0, G_OPTION_ARG_NONE, &rules.counts_volatile,
      N_ ("Also compare ids, blocks and frequencies") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = NULL;

  if (operands == NULL)
    return SG_EXIT_BAD_INPUT;

  if (id == SG_CLI_NOT_GIVEN)
    {
      sg_cli_warn ("%s", _ ("Name a node with --node."));
      return SG_EXIT_BAD_INPUT;
    }

  document = sg_cli_open (operands[0]);
  return document != NULL ? trace (document, index, id, &rules) : SG_EXIT_BAD_INPUT;
}
