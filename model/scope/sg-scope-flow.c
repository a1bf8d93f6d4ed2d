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
      scope->location = frame != NULL ? sg_frame_get_location (frame) : NULL;
      scope->detail = frame != NULL && sg_frame_get_guest_location (frame) == NULL
                          ? frame->method->text[SG_TEXT_MEDIUM]
                          : NULL;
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

static guint *
list_schedule (const SgGraph *graph, const SgFlow *flow)
{
  g_autofree guint *blocks = order_by_dominators (flow);
  guint *schedule = g_new0 (guint, graph->n_nodes);

  for (guint i = 0, n = 0; i < flow->n_blocks; i++)
    for (guint j = 0; j < flow->blocks[blocks[i]].nodes.n_items; j++)
      schedule[n++] = flow->blocks[blocks[i]].nodes.items[j];

  return schedule;
}

/* A constant, or in a network anything that is computed from weights alone. */
static gboolean
is_static (const SgGraph *graph, guint node, const guint *anchors)
{
  SgIndexes edges = sg_graph_get_incoming (graph, node);

  if (!graph->dialect->is_dataflow)
    return edges.n_items == 0 && graph->nodes[node].category != SG_NODE_CONTROL;

  for (guint i = 0; i < edges.n_items; i++)
    if (anchors[graph->edges[edges.items[i]].from] != SG_NONE)
      return FALSE;

  return graph->nodes[node].category != SG_NODE_PARAMETER;
}

/* Each node's place in the schedule; or if it is static, and so could be anywhere, that of its
 * first user. */
static guint *
find_anchors (const SgGraph *graph, const guint *schedule)
{
  guint *anchors = g_new0 (guint, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    anchors[schedule[i]] = is_static (graph, schedule[i], anchors) ? SG_NONE : i;

  for (guint i = graph->n_nodes; i-- > 0;)
    if (anchors[schedule[i]] == SG_NONE)
      {
        SgIndexes edges = sg_graph_get_outgoing (graph, schedule[i]);
        guint first = SG_NONE;

        for (guint e = 0; e < edges.n_items; e++)
          first = MIN (first, anchors[graph->edges[edges.items[e]].to]);
        anchors[schedule[i]] = first != SG_NONE ? first : i;
      }

  return anchors;
}

void
sg_node_order_init (SgNodeOrder *self, const SgGraph *graph)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  g_autofree guint *schedule = list_schedule (graph, flow);
  g_autofree guint *anchors = find_anchors (graph, schedule);
  g_autofree guint *starts = g_new0 (guint, graph->n_nodes + 1);

  self->rank_of_node = g_new0 (guint, graph->n_nodes);
  self->crossings = g_new0 (guint, graph->n_nodes + 1);

  /* The crossings are noted as differences from the rank before, and then summed. */
  self->crossings[0] = BLOCK_COHESION;
  for (guint i = 0; i < graph->n_nodes; i++)
    starts[anchors[i] + 1]++;
  for (guint i = 1; i < graph->n_nodes; i++)
    {
      starts[i] += starts[i - 1];
      if (flow->block_of_node[schedule[i]] != flow->block_of_node[schedule[i - 1]] &&
          starts[i] < graph->n_nodes && starts[i] > starts[i - 1])
        {
          self->crossings[starts[i]] -= BLOCK_COHESION;
          self->crossings[starts[i] + 1] += BLOCK_COHESION;
        }
    }

  for (guint i = 0; i < graph->n_nodes; i++)
    self->rank_of_node[schedule[i]] = starts[anchors[schedule[i]]]++;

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
