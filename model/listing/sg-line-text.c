#include "config.h"

#include "model/listing/sg-line-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/flow/sg-flow.h"
#include "model/listing/sg-listing-rules.h"
#include "util/sg-text.h"

#define MAX_CHARS 1000
#define MAX_BRIEF_CHARS 120
#define MAX_BRIEF_SPANS 100

SgLineText *
sg_line_text_new (SgLineTextFlags flags)
{
  SgLineText self = {
    flags,
    g_string_new (NULL),
    g_array_new (FALSE, FALSE, sizeof (SgSpan)),
    sg_arena_new (),
  };

  return g_memdup2 (&self, sizeof self);
}

void
sg_line_text_free (SgLineText *self)
{
  g_string_free (self->string, TRUE);
  g_array_unref (self->spans);
  sg_arena_unref (self->arena);
  g_free (self);
}

void
sg_line_text_reset (SgLineText *self)
{
  g_string_truncate (self->string, 0);
  g_array_set_size (self->spans, 0);
}

static void
add_span (SgLineText *self, SgSpanKind kind, const char *text, guint node, guint edge)
{
  g_autofree char *line =
      sg_text_to_line (text, self->flags & SG_TEXT_IS_BRIEF ? MAX_BRIEF_CHARS : MAX_CHARS);
  SgSpan span = { kind, self->string->len, 0, node, edge };

  span.end = g_string_append (self->string, line)->len;
  g_array_append_val (self->spans, span);
}

void
sg_line_text_add (SgLineText *self, SgSpanKind kind, const char *text)
{
  add_span (self, kind, text, SG_NONE, SG_NONE);
}

static void
add_aside (SgLineText *self, const char *separator, const char *text)
{
  if (text == NULL || *text == '\0')
    return;

  sg_line_text_add (self, SG_SPAN_ASIDE, separator);
  sg_line_text_add (self, SG_SPAN_ASIDE, text);
}

static void
add_id (SgLineText *self, SgSpanKind kind, const SgGraph *graph, guint node, guint edge)
{
  char id[32];

  if (edge != SG_NONE && graph->edges[edge].output > 0)
    g_snprintf (id, sizeof id, "%d.%u", graph->nodes[node].id, graph->edges[edge].output);
  else
    g_snprintf (id, sizeof id, "%d", graph->nodes[node].id);
  add_span (self, kind, id, node, edge);
}

/* Begins an item of a list, and says whether there is room for it. */
static gboolean
begin_item (SgLineText *self, gboolean is_first)
{
  gboolean is_full = (self->flags & SG_TEXT_IS_BRIEF) && self->spans->len >= MAX_BRIEF_SPANS;

  g_string_append (self->string, is_first ? " " : ", ");
  if (is_full)
    g_string_append (self->string, "…");

  return !is_full;
}

void
sg_line_text_add_links (SgLineText *self, const SgGraph *graph, SgIndexes nodes)
{
  for (guint i = 0; i < nodes.n_items && begin_item (self, i == 0); i++)
    add_id (self, SG_SPAN_LINK, graph, nodes.items[i], SG_NONE);
}

/* A derived block is known by its first node. */
static void
add_block_link (SgLineText *self, const SgFlow *flow, guint block, guint edge)
{
  SgIndexes nodes = flow->blocks[block].nodes;
  char name[16];

  g_snprintf (name, sizeof name, "%s%d", flow->is_derived ? "" : "B", flow->blocks[block].id);
  add_span (self, nodes.n_items > 0 ? SG_SPAN_LINK : SG_SPAN_ASIDE, name,
            nodes.n_items > 0 ? nodes.items[0] : SG_NONE, edge);
}

static void
add_operand (SgLineText *self, const SgGraph *graph, guint edge)
{
  const SgListingRules *rules = graph->dialect->listing;
  guint node = graph->edges[edge].from;
  const char *name = rules != NULL && rules->name_operand != NULL
                         ? rules->name_operand (&graph->nodes[node], self->arena)
                         : NULL;

  if (name != NULL)
    add_span (self, SG_SPAN_LINK, name, node, edge);
  else
    add_id (self, SG_SPAN_LINK, graph, node, edge);
}

static void
add_operands (SgLineText *self, const SgGraph *graph, SgIndexes incoming)
{
  gboolean is_first = TRUE;

  for (guint i = 0; i < incoming.n_items; i++)
    if (graph->edges[incoming.items[i]].kind == SG_EDGE_VALUE)
      {
        if (!begin_item (self, is_first))
          return;
        add_operand (self, graph, incoming.items[i]);
        is_first = FALSE;
      }
}

/* Says whether an edge only points out a later block, such as the end of a selection. */
static gboolean
is_landmark (const SgGraph *graph, const SgEdge *edge)
{
  return edge->kind == SG_EDGE_OTHER && (edge->flags & SG_EDGE_IS_SUCCESSOR) &&
         graph->nodes[edge->from].category == SG_NODE_MARKER && graph->n_blocks > 0;
}

static void
add_landmarks (SgLineText *self, const SgGraph *graph, SgIndexes outgoing)
{
  const SgFlow *flow = sg_graph_get_flow (graph);

  for (guint i = 0; i < outgoing.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[outgoing.items[i]];

      if (!is_landmark (graph, edge))
        continue;

      add_aside (self, "  ", edge->caption);
      if (!begin_item (self, TRUE))
        return;
      add_block_link (self, flow, flow->block_of_node[edge->to], outgoing.items[i]);
    }
}

/* Memory, guards, states and the like, each after the name of its port. */
static void
add_other_inputs (SgLineText *self, const SgGraph *graph, SgIndexes incoming)
{
  const char *port = NULL;

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[incoming.items[i]];
      gboolean is_first = edge->port != port;

      if (edge->kind == SG_EDGE_VALUE || edge->kind == SG_EDGE_CONTROL ||
          is_landmark (graph, edge) ||
          (edge->kind == SG_EDGE_STATE && (self->flags & SG_TEXT_HIDES_STATE)) ||
          (edge->kind == SG_EDGE_OTHER && edge->from == edge->to &&
           !(edge->flags & SG_EDGE_IS_LISTED)))
        continue;

      /* A phi stands right below its merge. */
      if (edge->kind == SG_EDGE_OTHER && graph->nodes[edge->to].category == SG_NODE_PHI &&
          sg_graph_get_flow (graph)->block_of_node[edge->from] ==
              sg_graph_get_flow (graph)->block_of_node[edge->to] &&
          !(edge->flags & SG_EDGE_IS_LISTED))
        continue;

      port = edge->port;
      if (is_first)
        add_aside (self, "  ", port);
      if (!begin_item (self, is_first))
        return;
      add_id (self, SG_SPAN_LINK, graph, edge->from, incoming.items[i]);
    }
}

static void
add_probability (SgLineText *self, double probability)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = probability > 0.995 ? "%.6g" : probability >= 0.1 ? "%.0f" : "%.2g";

  g_ascii_formatd (number, sizeof number, format, 100 * probability);
  add_aside (self, " ", sg_arena_printf (self->arena, "(%s%%)", number));
}

static void
add_jumps (SgLineText *self, const SgGraph *graph, guint node)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  const SgFlowBlock *block = sg_flow_get_node_block (flow, node);
  SgIndexes outgoing = sg_graph_get_outgoing (graph, node);
  gboolean is_first = TRUE;

  for (guint i = 0; i < outgoing.n_items && (node == block->last || !flow->has_blocks); i++)
    {
      const SgEdge *edge = &graph->edges[outgoing.items[i]];

      if (edge->kind != SG_EDGE_CONTROL)
        continue;

      if (is_first)
        g_string_append (self->string, " →");
      if (!begin_item (self, is_first))
        return;
      is_first = FALSE;

      if (edge->caption != NULL)
        {
          sg_line_text_add (self, SG_SPAN_ASIDE, edge->caption);
          sg_line_text_add (self, SG_SPAN_ASIDE, ": ");
        }

      if (flow->has_blocks)
        add_block_link (self, flow, flow->block_of_node[edge->to], outgoing.items[i]);
      else
        add_id (self, SG_SPAN_LINK, graph, edge->to, outgoing.items[i]);

      if (block->successors.n_items > 1 && !block->is_guessed && edge->caption != NULL &&
          !(edge->flags & SG_EDGE_IS_REMOVED))
        add_probability (self, flow->probabilities[outgoing.items[i]]);
    }
}

/* “Extract(0) 45”, lest a number be taken for an operand. */
static const char *
bracket_numbers (SgLineText *self, const char *operation)
{
  const char *first = strchr (operation, ' ');

  if (first == NULL || !g_ascii_isdigit (strrchr (operation, ' ')[1]))
    return operation;

  return sg_arena_printf (self->arena, "%.*s(%s)", (int) (first - operation), operation, first + 1);
}

static gboolean
has_result (const SgGraph *graph, guint node)
{
  SgIndexes outgoing = sg_graph_get_outgoing (graph, node);

  for (guint i = 0; i < outgoing.n_items; i++)
    if (graph->edges[outgoing.items[i]].kind == SG_EDGE_VALUE)
      return TRUE;

  return graph->nodes[node].category >= SG_NODE_VALUE && !graph->dialect->is_tree;
}

void
sg_line_text_add_node (SgLineText *self, const SgGraph *graph, guint node)
{
  const SgListingRules *rules = graph->dialect->listing;
  SgNode labelled = sg_dialect_label_node (graph->dialect, &graph->nodes[node], self->arena);
  SgWording wording = { .operation = labelled.name, .remark = labelled.detail };

  if (rules != NULL && rules->word != NULL)
    rules->word (&graph->nodes[node], &wording, self->arena);

  if (sg_graph_get_incoming (graph, node).n_items > 0 && labelled.category != SG_NODE_CONSTANT &&
      graph->dialect->lines_key == NULL)
    wording.operation = bracket_numbers (self, wording.operation);

  add_id (self, SG_SPAN_ID, graph, node, SG_NONE);
  g_string_append (self->string, wording.type != NULL || has_result (graph, node) ? " = " : " ");
  add_span (self, SG_SPAN_OPERATION, wording.operation, node, SG_NONE);
  add_operands (self, graph, sg_graph_get_incoming (graph, node));
  add_aside (self, " : ", wording.type);
  if (!(self->flags & SG_TEXT_HIDES_JUMPS))
    add_jumps (self, graph, node);
  add_landmarks (self, graph, sg_graph_get_outgoing (graph, node));
  add_aside (self, "  ", wording.remark);
  add_other_inputs (self, graph, sg_graph_get_incoming (graph, node));
}

void
sg_line_text_add_block (SgLineText *self, const SgGraph *graph, guint block)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  SgIndexes predecessors = flow->blocks[block].predecessors;
  double frequency = flow->blocks[block].frequency;
  guint depth = sg_flow_get_block_depth (flow, block);
  g_autofree char *title = sg_flow_dup_block_title (flow, block);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (number, sizeof number, frequency >= 100 && frequency < 1e9 ? "%.0f" : "%.3g",
                   frequency);

  sg_line_text_add (self, SG_SPAN_HEADING, title);
  add_aside (self, "  ",
             sg_arena_printf (self->arena,
                              flow->is_estimated ? _ ("frequency ≈ %s") : _ ("frequency %s"),
                              number));
  if (depth > 0)
    add_aside (self, " · ", sg_arena_printf (self->arena, _ ("loop depth %u"), depth));

  if (predecessors.n_items > 0)
    add_aside (self, "  ", "←");
  for (guint i = 0; i < predecessors.n_items && begin_item (self, i == 0); i++)
    add_block_link (self, flow, predecessors.items[i], SG_NONE);
}
