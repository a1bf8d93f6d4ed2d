#include "config.h"

#include "layout/view/sg-view-private.h"

#include "model/flow/sg-flow.h"

/* What a view shows of the control flow: loops, probabilities and heat. Edges are the file's own;
 * for one that was joined around bypassed nodes, it is the first part that counts. */

#define MAX_CAPTION_CHARS 12
#define MAX_WORDY_CAPTION_CHARS 32 /* for shapes, and where boxes hold lines of text */

/* Hot is at least this share of the hottest block; cold is at most this often in a run. */
#define HOT_SHARE 0.2
#define COLD_FREQUENCY 0.02

/* What a dialect says of a call's ways out is a convention, and not in the file. */
static gboolean
has_given_odds (const SgGraph *graph, const SgFlowBlock *block)
{
  return block->last != SG_NONE && block->successors.n_items > 1 && !block->is_guessed &&
         graph->nodes[block->last].category == SG_NODE_CONTROL;
}

void
sg_view_read_flow (SgView *self, const SgGraph *graph)
{
  const SgFlow *flow;
  gboolean has_odds = FALSE;

  self->graph = graph;
  for (guint i = 0; i < graph->n_edges && self->flow == NULL; i++)
    if (graph->edges[i].kind == SG_EDGE_CONTROL)
      self->flow = sg_graph_get_flow (graph);

  flow = self->flow;
  for (guint i = 0; flow != NULL && i < flow->n_blocks; i++)
    {
      has_odds |= has_given_odds (graph, &flow->blocks[i]);
      self->top_frequency = MAX (self->top_frequency, flow->blocks[i].frequency);
    }

  if (!has_odds)
    self->top_frequency = 0;
}

static gboolean
is_control (const SgView *self, guint edge)
{
  return edge != SG_NONE && self->graph->edges[edge].kind == SG_EDGE_CONTROL;
}

/* Only what is certain reads as 0 % or 100 %. */
static char *
format_probability (double probability)
{
  double percent = 100 * probability;
  double from_certainty = MIN (percent, 100 - percent);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (from_certainty > 0 && from_certainty < 0.1)
    return g_strdup (percent < 50 ? "<0.1%" : ">99.9%");

  g_ascii_formatd (number, sizeof number,
                   from_certainty > 0 && from_certainty < 9.95 ? "%.1f" : "%.0f", percent);

  return g_strconcat (number, "%", NULL);
}

const char *
sg_view_make_caption (SgView *self, const SgEdge *shown, guint edge)
{
  gsize max_chars = self->graph->dialect->lines_key != NULL || self->graph->dialect->is_dataflow
                        ? MAX_WORDY_CAPTION_CHARS
                        : MAX_CAPTION_CHARS;
  const char *word =
      shown->caption != NULL ? sg_view_make_label (self, shown->caption, max_chars) : NULL;
  const SgFlowBlock *block;
  g_autofree char *odds = NULL;
  double probability;

  if (!is_control (self, edge))
    return word;

  block = sg_flow_get_node_block (self->flow, self->graph->edges[edge].from);
  if (block->last != self->graph->edges[edge].from || !has_given_odds (self->graph, block))
    return word;

  /* A diff forks where an edge was replaced, but that is no branch and has no odds. */
  probability = self->flow->probabilities[edge];
  if ((probability == 0 && (self->graph->edges[edge].flags & SG_EDGE_IS_REMOVED)) ||
      (probability == 1 && word == NULL))
    return word;

  /* Below the bailout that has joined a branch, a bare number would read as the bailout's. */
  if (word == NULL && self->graph->edges[edge].caption != NULL)
    word = sg_view_make_label (self, self->graph->edges[edge].caption, MAX_CAPTION_CHARS);

  odds = format_probability (probability);

  return word != NULL ? sg_arena_printf (self->arena, "%s %s", word, odds)
                      : sg_arena_strdup (self->arena, odds);
}

void
sg_view_weigh (const SgView *self, guint edge, SgWire *wire, SgLayoutLink *link)
{
  if (self->top_frequency == 0 || !is_control (self, edge))
    return;

  link->frequency = sg_flow_get_node_block (self->flow, self->graph->edges[edge].from)->frequency *
                    self->flow->probabilities[edge];
  if (link->frequency >= HOT_SHARE * self->top_frequency)
    wire->heat = SG_HEAT_HOT;
  else if (link->frequency <= COLD_FREQUENCY)
    wire->heat = SG_HEAT_COLD;
}

gboolean
sg_view_leaves_loop (const SgView *self, guint edge)
{
  guint loop;

  if (!is_control (self, edge))
    return FALSE;

  loop = sg_flow_get_node_block (self->flow, self->graph->edges[edge].from)->loop;

  return loop != SG_NONE &&
         !sg_flow_loop_contains (self->flow, loop,
                                 self->flow->block_of_node[self->graph->edges[edge].to]);
}
