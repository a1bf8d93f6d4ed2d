#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-commands.h"
#include "model/sg-dialect.h"
#include "model/sg-number.h"
#include "model/sg-value-json.h"
#include "model/summary/sg-summary.h"
#include "util/sg-json-writer.h"
#include "util/sg-text.h"

/* What is shown: a whole graph, or one node with its edges and its block. */
typedef struct
{
  SgGraph *graph;
  guint node; /* or SG_NONE */
} Subject;

static gboolean
covers_node (Subject subject, guint node)
{
  return subject.node == SG_NONE || subject.node == node;
}

static void
add_node (SgJsonWriter *json, const SgDialect *dialect, const SgNode *node)
{
  sg_json_begin_object (json, NULL);
  sg_json_add_integer (json, "id", node->id);
  sg_json_add_string (json, "class", node->class_name);
  sg_json_add_string (json, "name", node->name);
  sg_json_add_string (json, "category", sg_dialect_get_category_word (dialect, node->category));
  sg_json_add_boolean (json, "has_predecessor", (node->flags & SG_NODE_HAS_PREDECESSOR) != 0);
  sg_json_add_properties (json, "properties", &node->properties);
  sg_json_end (json);
}

static void
add_edge (SgJsonWriter *json, const SgGraph *graph, const SgEdge *edge)
{
  sg_json_begin_object (json, NULL);
  sg_json_add_integer (json, "from", graph->nodes[edge->from].id);
  sg_json_add_integer (json, "to", graph->nodes[edge->to].id);
  sg_json_add_string (json, "port", edge->port);
  if (edge->flags & SG_EDGE_IS_LISTED)
    sg_json_add_integer (json, "index", edge->list_index);
  if (edge->operand != NULL)
    sg_json_add_string (json, "operand", edge->operand);
  if (edge->result != NULL)
    sg_json_add_string (json, "result", edge->result);
  if (graph->dialect->is_dataflow && edge->type != NULL)
    sg_json_add_string (json, "type", edge->type);
  sg_json_add_string (json, "kind", sg_edge_kind_to_string (edge->kind));
  sg_json_end (json);
}

static void
add_block (SgJsonWriter *json, const SgGraph *graph, const SgBlock *block)
{
  sg_json_begin_object (json, NULL);
  sg_json_add_integer (json, "id", block->id);

  sg_json_begin_array (json, "nodes");
  for (guint i = 0; i < block->nodes.n_items; i++)
    sg_json_add_integer (json, NULL, graph->nodes[block->nodes.items[i]].id);
  sg_json_end (json);

  sg_json_begin_array (json, "successors");
  for (guint i = 0; i < block->successors.n_items; i++)
    sg_json_add_integer (json, NULL, graph->blocks[block->successors.items[i]].id);
  sg_json_end (json);

  sg_json_end (json);
}

static void
add_summary_row (SgJsonWriter *json, const SgGraph *graph, const SgSummaryRow *row)
{
  sg_json_begin_object (json, NULL);
  sg_json_add_string (json, "name", row->name);
  sg_json_add_integer (json, "count", row->count);
  sg_json_add_integer (json, "loop_depth", row->loop_depth);
  sg_json_add_string (json, "note", row->note);

  sg_json_begin_array (json, "lines");
  for (guint i = 0; i < row->places->len; i++)
    sg_json_add_string (json, NULL, row->places->pdata[i]);
  sg_json_end (json);

  sg_json_begin_array (json, "nodes");
  for (guint i = 0; i < row->nodes->len; i++)
    sg_json_add_integer (json, NULL, graph->nodes[g_array_index (row->nodes, guint, i)].id);
  sg_json_end (json);

  sg_json_end (json);
}

static void
add_summary (SgJsonWriter *json, SgGraph *graph)
{
  g_autoptr (SgSummary) summary = sg_summary_new (graph);

  sg_json_begin_object (json, "summary");
  for (guint i = 0; i < summary->parts->len; i++)
    {
      const SgSummaryPart *part = &g_array_index (summary->parts, SgSummaryPart, i);

      sg_json_begin_array (json, part->topic->word);
      for (guint j = 0; j < part->rows->len; j++)
        add_summary_row (json, graph, part->rows->pdata[j]);
      sg_json_end (json);
    }
  sg_json_end (json);
}

static void
print_json (Subject subject)
{
  g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);
  const SgGraph *graph = subject.graph;

  sg_json_begin_object (json, NULL);
  sg_json_add_string (json, "title", graph->title);
  sg_json_add_properties (json, "properties", &graph->properties);
  if (subject.node == SG_NONE)
    add_summary (json, subject.graph);

  sg_json_begin_array (json, "nodes");
  for (guint i = 0; i < graph->n_nodes; i++)
    if (covers_node (subject, i))
      add_node (json, graph->dialect, &graph->nodes[i]);
  sg_json_end (json);

  sg_json_begin_array (json, "edges");
  for (guint i = 0; i < graph->n_edges; i++)
    if (covers_node (subject, graph->edges[i].from) || covers_node (subject, graph->edges[i].to))
      add_edge (json, graph, &graph->edges[i]);
  sg_json_end (json);

  sg_json_begin_array (json, "blocks");
  for (guint i = 0; i < graph->n_blocks; i++)
    if (subject.node == SG_NONE || graph->nodes[subject.node].block == i)
      add_block (json, graph, &graph->blocks[i]);
  sg_json_end (json);

  sg_json_end (json);
}

static void
print_properties (const SgProperties *properties)
{
  for (guint i = 0; i < properties->n_items; i++)
    {
      g_autofree char *text = sg_value_to_text (&properties->items[i].value);
      g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

      sg_cli_print ("  %s: %s", properties->items[i].key, lines[0] != NULL ? lines[0] : "");
      for (guint line = 1; lines[0] != NULL && lines[line] != NULL; line++)
        sg_cli_print ("    %s", lines[line]);
    }
}

/* Appends the ports that a node owns on one side, as "  x ← 3". */
static void
append_ports (const SgGraph *graph, SgIndexes edges, gboolean are_successors, GString *out)
{
  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];
      g_autofree char *port = sg_edge_dup_label (edge);

      if (((edge->flags & SG_EDGE_IS_SUCCESSOR) != 0) == are_successors)
        g_string_append_printf (out, "  %s %s %d", port, are_successors ? "→" : "←",
                                graph->nodes[are_successors ? edge->to : edge->from].id);
    }
}

static void
print_block (const SgGraph *graph, const SgBlock *block)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < block->nodes.n_items; i++)
    g_string_append_printf (line, " %d", graph->nodes[block->nodes.items[i]].id);
  for (guint i = 0; i < block->successors.n_items; i++)
    g_string_append_printf (line, "%s B%d", i == 0 ? "  →" : "",
                            graph->blocks[block->successors.items[i]].id);

  sg_cli_print ("B%d:%s", block->id, line->str);
}

static void
print_summary (SgGraph *graph)
{
  g_autoptr (SgSummary) summary = sg_summary_new (graph);

  for (guint i = 0; i < summary->parts->len; i++)
    {
      const SgSummaryPart *part = &g_array_index (summary->parts, SgSummaryPart, i);
      g_autofree char *heading = sg_summary_part_dup_title (part);

      sg_cli_print ("%s", heading);
      for (guint j = 0; j < part->rows->len; j++)
        {
          g_autofree char *title = sg_summary_row_dup_title (part->rows->pdata[j]);
          g_autofree char *details = sg_summary_row_dup_details (part->rows->pdata[j], " · ");

          sg_cli_print ("  %s%s%s", title, details[0] != '\0' ? ": " : "", details);
        }
    }

  if (summary->parts->len > 0)
    putchar ('\n');
}

static void
print_graph (SgGraph *graph)
{
  sg_cli_print ("%s", graph->title);
  print_properties (&graph->properties);
  putchar ('\n');
  print_summary (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      g_autoptr (GString) ports = g_string_new (NULL);

      append_ports (graph, sg_graph_get_incoming (graph, i), FALSE, ports);
      append_ports (graph, sg_graph_get_outgoing (graph, i), TRUE, ports);
      sg_cli_print ("%5d %s%s", graph->nodes[i].id, graph->nodes[i].name, ports->str);
    }

  if (graph->n_blocks > 0)
    putchar ('\n');
  for (guint i = 0; i < graph->n_blocks; i++)
    print_block (graph, &graph->blocks[i]);
}

static void
print_edges (const SgGraph *graph, const char *heading, SgIndexes edges, gboolean are_incoming)
{
  if (edges.n_items > 0)
    sg_cli_print ("%s", heading);

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];
      const SgNode *other = &graph->nodes[are_incoming ? edge->from : edge->to];
      g_autofree char *port = sg_edge_dup_label (edge);
      gboolean is_typed = graph->dialect->is_dataflow && edge->type != NULL;

      sg_cli_print ("  %s (%s): %d %s", port,
                    is_typed ? edge->type : sg_edge_kind_to_string (edge->kind), other->id,
                    other->name);
    }
}

static void
print_node (const SgGraph *graph, guint index)
{
  const SgNode *node = &graph->nodes[index];

  sg_cli_print ("%d %s", node->id, node->name);
  /* Translators: %s is a node's class. */
  sg_cli_print (_ ("Class: %s"), node->class_name);
  sg_cli_print ("%s", node->flags & SG_NODE_HAS_PREDECESSOR ? _ ("Has a predecessor")
                                                            : _ ("Has no predecessor"));
  if (node->block != SG_NONE)
    sg_cli_print (_ ("Block: B%d"), graph->blocks[node->block].id);

  if (node->properties.n_items > 0)
    sg_cli_print ("%s", _ ("Properties:"));
  print_properties (&node->properties);
  print_edges (graph, _ ("Incoming edges:"), sg_graph_get_incoming (graph, index), TRUE);
  print_edges (graph, _ ("Outgoing edges:"), sg_graph_get_outgoing (graph, index), FALSE);
}

static guint
find_node (const SgGraph *graph, const char *typed)
{
  gint64 id;

  if (!sg_number_parse_integer (typed, G_MININT, G_MAXINT, &id, NULL))
    return SG_NONE;

  return sg_graph_find_node (graph, (int) id);
}

SgExitStatus
sg_command_show (char **argv)
{
  static const SgCliUsage usage = { N_ ("FILE"), N_ ("Print a graph, or one of its nodes in full."),
                                    1, 1 };
  g_autofree char *node_id = NULL;
  int graph_index = 0;
  const GOptionEntry options[] = {
    { "graph", 0, 0, G_OPTION_ARG_INT, &graph_index, N_ ("The graph’s number, from 0"), "N" },
    { "node", 0, 0, G_OPTION_ARG_FILENAME, &node_id, N_ ("Print only this node"), "ID" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) operands = sg_cli_parse (argv, &usage, options);
  g_autoptr (SgDocument) document = operands != NULL ? sg_cli_open (operands[0]) : NULL;
  g_autoptr (SgGraph) graph = document != NULL ? sg_cli_load_graph (document, graph_index) : NULL;
  Subject subject = { graph, SG_NONE };

  if (graph == NULL)
    return SG_EXIT_BAD_INPUT;

  if (node_id != NULL && (subject.node = find_node (graph, node_id)) == SG_NONE)
    {
      /* Translators: a graph's number, a file name, and what the user gave as a node's id. */
      sg_cli_warn (_ ("Graph %d of “%s” has no node “%s”"), graph_index,
                   sg_document_get_name (document), node_id);
      return SG_EXIT_BAD_INPUT;
    }

  if (sg_cli_wants_json ())
    print_json (subject);
  else if (subject.node != SG_NONE)
    print_node (graph, subject.node);
  else
    print_graph (graph);

  return sg_cli_finish (document, SG_EXIT_SUCCESS);
}
