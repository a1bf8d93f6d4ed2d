/* What scopes take from the control flow: its loops, and the order in which regions follow it. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/diff/sg-digest.h"
#include "model/flow/sg-flow.h"
#include "model/scope/sg-scopes-private.h"
#include "model/source/sg-frame.h"

/* A cut through a block counts as this many severed edges more than one between blocks. */
#define BLOCK_COHESION 2

static const char *
name_loop (SgScopeBuilder *self, const SgSourcePosition *frame, guint header)
{
  g_autofree char *line = NULL;

  if (frame == NULL || sg_frame_get_location (frame) == NULL)
    /* Translators: %d is the id of the node that begins the loop. */
    return sg_arena_printf (self->arena, _ ("Loop %d"), self->graph->nodes[header].id);

  line = sg_frame_describe_line (frame);
  /* Translators: %s is a place such as “Map.java:41”. */
  return sg_arena_printf (self->arena, _ ("Loop at %s"), line);
}

void
sg_scope_builder_add_loops (SgScopeBuilder *self)
{
  const SgFlow *flow = sg_graph_get_flow (self->graph);
  g_autofree const SgSourcePosition **frames = sg_scope_builder_list_frames (self, TRUE);
  g_autofree guint *scopes = g_new (guint, flow->n_loops);
  g_autoptr (GHashTable) n_twins = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < flow->n_loops; i++)
    {
      const SgLoop *loop = &flow->loops[i];
      const SgSourcePosition *frame = frames[loop->header];
      const char *name = name_loop (self, frame, loop->header);
      guint parent = loop->parent != SG_NONE ? scopes[loop->parent] : SG_ROOT_SCOPE;
      /* Ids change between phases, so loops that share a line, or have none, go by their number. */
      guint64 line = frame != NULL ? sg_hash_bytes (name, strlen (name)) : 0;
      gpointer twins = GUINT_TO_POINTER ((guint) sg_hash_mix (line, parent));
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (n_twins, twins));
      SgScope *scope;

      g_hash_table_insert (n_twins, twins, GUINT_TO_POINTER (number + 1));
      scopes[i] = sg_scope_builder_ensure (self, parent, SG_SCOPE_LOOP, sg_hash_mix (line, number));
      scope = sg_scope_builder_get (self, scopes[i]);
      scope->name = scope->full_name = name;
      scope->frame = frame;
      scope->detail = frame != NULL ? frame->method->text[SG_TEXT_MEDIUM] : NULL;
    }

  self->is_estimate = FALSE;
  for (guint i = 0; i < self->graph->n_nodes; i++)
    {
      guint loop = sg_flow_get_node_block (flow, i)->loop;

      self->scope_of_node[i] = loop != SG_NONE ? scopes[loop] : SG_ROOT_SCOPE;
    }
}

/* Each block is followed by those that it dominates, and still comes after its predecessors. */
static guint *
order_by_dominators (const SgFlow *flow)
{
  g_autofree guint *sizes = g_new0 (guint, flow->n_blocks);
  g_autofree guint *next = g_new0 (guint, flow->n_blocks);
  guint *order = g_new0 (guint, flow->n_blocks);
  guint next_root = 0;

  for (guint i = flow->n_blocks; i-- > 0;)
    {
      guint block = flow->order[i], dominator = flow->blocks[block].dominator;

      sizes[block]++;
      if (dominator != SG_NONE)
        sizes[dominator] += sizes[block];
    }

  for (guint i = 0; i < flow->n_blocks; i++)
    {
      guint block = flow->order[i], dominator = flow->blocks[block].dominator;
      guint *place = dominator != SG_NONE ? &next[dominator] : &next_root;

      order[*place] = block;
      next[block] = *place + 1;
      *place += sizes[block];
    }

  return order;
}

/* A constant or a weight, which goes just before its first user wherever it is scheduled. */
static gboolean
is_leaf (const SgGraph *graph, guint node)
{
  return sg_graph_get_incoming (graph, node).n_items == 0 &&
         sg_graph_get_outgoing (graph, node).n_items > 0;
}

static guint
rank_block (SgNodeOrder *self, const SgGraph *graph, SgIndexes nodes, guint rank)
{
  for (guint i = 0; i < nodes.n_items; i++)
    {
      SgIndexes edges = sg_graph_get_incoming (graph, nodes.items[i]);

      for (guint e = 0; e < edges.n_items; e++)
        {
          guint input = graph->edges[edges.items[e]].from;

          if (self->rank_of_node[input] == SG_NONE && is_leaf (graph, input))
            self->rank_of_node[input] = rank++;
        }

      if (!is_leaf (graph, nodes.items[i]))
        self->rank_of_node[nodes.items[i]] = rank++;
    }

  return rank;
}

void
sg_node_order_init (SgNodeOrder *self, const SgGraph *graph)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  g_autofree guint *blocks = order_by_dominators (flow);

  self->rank_of_node = g_new (guint, graph->n_nodes);
  self->crossings = g_new0 (guint, graph->n_nodes + 1);
  for (guint i = 0; i < graph->n_nodes; i++)
    self->rank_of_node[i] = SG_NONE;

  /* The crossings are noted as differences from the rank before, and then summed. */
  for (guint i = 0, start = 0, end; i < flow->n_blocks; i++, start = end)
    {
      end = rank_block (self, graph, flow->blocks[blocks[i]].nodes, start);
      if (end > start)
        {
          self->crossings[start + 1] += BLOCK_COHESION;
          self->crossings[end] -= BLOCK_COHESION;
        }
    }

  for (const SgEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (edge->kind == SG_EDGE_CONTROL || !flow->has_blocks)
      {
        guint from = self->rank_of_node[edge->from], to = self->rank_of_node[edge->to];

        self->crossings[MIN (from, to) + 1]++;
        self->crossings[MAX (from, to) + 1]--;
      }

  for (guint i = 0; i < graph->n_nodes; i++)
    self->crossings[i + 1] += self->crossings[i];
}

void
sg_node_order_clear (SgNodeOrder *self)
{
  g_free (self->rank_of_node);
  g_free (self->crossings);
}
