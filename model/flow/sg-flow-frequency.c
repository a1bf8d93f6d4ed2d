#include "config.h"

#include "model/flow/sg-flow-private.h"

#include <math.h>

#include "model/sg-dialect.h"

/* Frequencies are the file's if it has one for every block. Otherwise they follow from the
 * branches' probabilities, as in Wu and Larus, “Static Branch Frequency and Profile Analysis”. */

#define GUESSED_ITERATIONS 10.0
#define MAX_ITERATIONS 1e9
#define MAX_FREQUENCY 1e100
#define MAX_MEASURED_DEPTH 32 /* a block is visited once for each loop around it */

static double
guess_weight (const SgFlow *flow, guint from, guint to)
{
  guint loop = flow->blocks[from].loop;

  return loop == SG_NONE || sg_flow_loop_contains (flow, loop, to) ? GUESSED_ITERATIONS - 1 : 1;
}

static guint
count_live_exits (const SgGraph *graph, SgIndexes exits)
{
  guint n_live = 0;

  for (guint i = 0; i < exits.n_items; i++)
    n_live += graph->edges[exits.items[i]].kind == SG_EDGE_CONTROL &&
              !(graph->edges[exits.items[i]].flags & SG_EDGE_IS_REMOVED);

  return n_live;
}

/* Adds to @shares the probability of going from @index to each other block. */
static void
weigh_exits (SgFlowDraft *draft, guint index, double *probabilities, double *shares)
{
  const SgGraph *graph = draft->graph;
  SgFlowBlock *block = &draft->blocks[index];
  SgIndexes exits = sg_graph_get_outgoing (graph, block->last);
  gboolean is_known = graph->dialect->get_probabilities != NULL;
  g_autofree double *weights = g_new0 (double, exits.n_items);
  guint n_live = count_live_exits (graph, exits);
  double total = 0;

  is_known = is_known && graph->dialect->get_probabilities (graph, block->last, weights);
  for (guint i = 0; i < exits.n_items; i++)
    is_known = is_known && weights[i] >= 0 && weights[i] <= 1 + 1e-6;
  block->is_guessed = !is_known && n_live > 1;

  for (guint i = 0; i < exits.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[exits.items[i]];

      if (edge->kind != SG_EDGE_CONTROL || draft->block_of_node[edge->to] == SG_NONE)
        weights[i] = -1;
      else if ((edge->flags & SG_EDGE_IS_REMOVED) && n_live > 0)
        weights[i] = 0;
      else if (!is_known)
        weights[i] = guess_weight (draft->flow, index, draft->block_of_node[edge->to]);
      total += MAX (weights[i], 0);
    }

  for (guint i = 0; i < exits.n_items; i++)
    if (weights[i] >= 0)
      {
        probabilities[exits.items[i]] = total > 0 ? weights[i] / total : 0;
        shares[draft->block_of_node[graph->edges[exits.items[i]].to]] +=
            probabilities[exits.items[i]];
      }
}

static void
find_probabilities (SgFlowDraft *draft)
{
  SgFlow *flow = draft->flow;
  double *of_edges = sg_arena_new0 (flow->arena, double, draft->graph->n_edges);
  g_autofree double *shares = g_new0 (double, flow->n_blocks);

  flow->probabilities = of_edges;
  for (guint i = 0; i < draft->graph->n_edges; i++)
    of_edges[i] = 1;

  for (guint i = 0; i < flow->n_blocks; i++)
    {
      SgFlowBlock *block = &draft->blocks[i];
      SgIndexes successors = block->successors;
      double *of_successors = sg_arena_new0 (flow->arena, double, successors.n_items);
      double total = 0;

      block->probabilities = of_successors;
      if (successors.n_items > 1 && block->last != SG_NONE)
        weigh_exits (draft, i, of_edges, shares);

      for (guint j = 0; j < successors.n_items; j++)
        {
          total += of_successors[j] = shares[successors.items[j]];
          shares[successors.items[j]] = 0;
        }

      for (guint j = 0; j < successors.n_items && total == 0; j++)
        of_successors[j] = 1.0 / successors.n_items;
      block->is_guessed |= total == 0 && successors.n_items > 1 && block->last != SG_NONE;
      flow->is_estimated |= block->is_guessed;
    }
}

static SgLoop *
get_headed_loop (SgFlowDraft *draft, guint block)
{
  guint loop = draft->blocks[block].loop;

  return loop != SG_NONE && draft->loops[loop].blocks.items[0] == block ? &draft->loops[loop]
                                                                        : NULL;
}

/* A graph may hold several functions. */
static gboolean
is_entry (const SgFlowDraft *draft, guint index)
{
  const SgFlowBlock *block = &draft->blocks[index];

  return block->predecessors.n_items == 0 && block->nodes.n_items > 0 &&
         (draft->graph->nodes[block->nodes.items[0]].flags & SG_NODE_IS_START);
}

/* Runs the first of @stretch once, and returns how often control comes back to it. */
static double
propagate (SgFlowDraft *draft, SgIndexes stretch)
{
  guint first = stretch.items[0];
  guint end = draft->blocks[first].rank + stretch.n_items;
  double returning = 0;

  for (guint i = 0; i < stretch.n_items; i++)
    draft->blocks[stretch.items[i]].frequency = i == 0 || is_entry (draft, stretch.items[i]);

  for (guint i = 0; i < stretch.n_items; i++)
    {
      SgFlowBlock *block = &draft->blocks[stretch.items[i]];
      const SgLoop *loop = get_headed_loop (draft, stretch.items[i]);

      if (loop != NULL)
        block->frequency = MIN (block->frequency * loop->iterations, MAX_FREQUENCY);

      for (guint j = 0; j < block->successors.n_items; j++)
        {
          SgFlowBlock *next = &draft->blocks[block->successors.items[j]];

          if (block->successors.items[j] == first)
            returning += block->frequency * block->probabilities[j];
          else if (next->rank > block->rank && next->rank < end)
            next->frequency += block->frequency * block->probabilities[j];
        }
    }

  return returning;
}

static void
compute_frequencies (SgFlowDraft *draft)
{
  for (guint i = draft->flow->n_loops; i-- > 0;)
    {
      SgLoop *loop = &draft->loops[i];

      loop->iterations = 1;
      if (loop->depth > MAX_MEASURED_DEPTH)
        draft->flow->is_estimated = TRUE;
      else
        loop->iterations = 1 / fmax (1 - propagate (draft, loop->blocks), 1 / MAX_ITERATIONS);
    }

  propagate (draft, (SgIndexes){ draft->flow->order, draft->flow->n_blocks });
}

static void
read_frequencies (SgFlowDraft *draft)
{
  const SgGraph *graph = draft->graph;
  g_autofree double *given = g_new0 (double, draft->flow->n_blocks);

  if (graph->dialect->get_frequency == NULL || !draft->flow->has_blocks)
    return;

  for (guint i = 0; i < draft->flow->n_blocks; i++)
    if (draft->blocks[i].last != SG_NONE &&
        !(graph->dialect->get_frequency (&graph->nodes[draft->blocks[i].nodes.items[0]],
                                         &given[i]) &&
          given[i] >= 0))
      return;

  for (guint i = 0; i < draft->flow->n_blocks; i++)
    draft->blocks[i].frequency = MIN (given[i], MAX_FREQUENCY);
  draft->flow->is_estimated = FALSE;
}

void
sg_flow_find_frequencies (SgFlowDraft *draft)
{
  find_probabilities (draft);
  compute_frequencies (draft);
  read_frequencies (draft);
}
