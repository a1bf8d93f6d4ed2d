#include "config.h"

#include "model/flow/sg-flow-private.h"

#include "model/sg-dialect.h"

/* Places the floating nodes, after Click, “Global Code Motion”: no earlier than their inputs, as
 * late as their uses allow, and then out of loops. The file's own choice stands where it is valid.
 *
 * A block has a slot before each of its fixed nodes and one after the last. Slots are numbered
 * through the blocks in their order, so that whatever dominates has the lower number. */

#define MAX_HOISTS 32

typedef enum
{
  ROLE_PHI, /* in the order in which they share a slot */
  ROLE_FLOATING,
  ROLE_FIXED,
  N_ROLES,
} Role;

typedef struct
{
  Role role;
  guint slot;  /* until a floating node is placed, its earliest */
  guint wish;  /* the slot that the file gives it, or SG_NONE */
  guint merge; /* of a phi */
  guint n_followed;
  gboolean is_seen;
} Place;

typedef struct
{
  SgFlowDraft *draft;
  const SgGraph *graph;
  const SgFlow *flow;
  Place *places;
  guint *first_slots; /* of each block */
  guint *block_of_slot;
  guint *sorted; /* inputs first */
  guint n_sorted;
  guint *stack;
} Scheduler;

static gboolean
is_input (const SgEdge *edge)
{
  return edge->kind != SG_EDGE_CONTROL && !(edge->flags & SG_EDGE_IS_BACK);
}

/* The slot after the node that begins the block. */
static guint
get_top (Scheduler *self, guint block)
{
  return self->first_slots[block] + (self->flow->blocks[block].nodes.n_items > 0);
}

/* The slot before the node that ends it. */
static guint
get_bottom (Scheduler *self, guint block)
{
  return get_top (self, block) + MAX (self->flow->blocks[block].nodes.n_items, 2) - 2;
}

static guint
number_slots (Scheduler *self)
{
  guint n_slots = 0;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    self->places[node] = (Place){ .role = ROLE_FLOATING, .wish = SG_NONE };

  for (guint rank = 0; rank < self->flow->n_blocks; rank++)
    {
      guint block = self->flow->order[rank];
      SgIndexes fixed = self->flow->blocks[block].nodes;

      self->first_slots[block] = n_slots;
      for (guint i = 0; i < fixed.n_items; i++)
        self->places[fixed.items[i]] = (Place){ .role = ROLE_FIXED, .slot = n_slots + i };
      for (guint i = 0; i <= fixed.n_items; i++)
        self->block_of_slot[n_slots++] = block;
    }

  return n_slots;
}

static void
read_wishes (Scheduler *self)
{
  for (guint block = 0; block < self->graph->n_blocks; block++)
    {
      SgIndexes nodes = self->graph->blocks[block].nodes;
      guint slot = get_top (self, block);

      for (guint i = 0; i < nodes.n_items; i++)
        if (self->places[nodes.items[i]].role == ROLE_FIXED)
          slot = self->places[nodes.items[i]].slot + 1;
        else
          self->places[nodes.items[i]].wish = MIN (slot, get_bottom (self, block));
    }
}

static void
pin_phi (Scheduler *self, guint node)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, node);

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[incoming.items[i]];
      const Place *merge = &self->places[edge->from];

      if (edge->kind == SG_EDGE_OTHER && merge->role == ROLE_FIXED &&
          !(edge->flags & SG_EDGE_IS_LISTED))
        {
          self->places[node] = (Place){ ROLE_PHI, merge->slot + 1, .merge = edge->from };
          return;
        }
    }
}

static void
place_early (Scheduler *self, guint node)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, node);
  Place *place = &self->places[node];

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[incoming.items[i]];
      const Place *input = &self->places[edge->from];

      if (is_input (edge))
        place->slot = MAX (place->slot, input->slot + (input->role == ROLE_FIXED));
    }
}

/* Sorts @root after those of its inputs that float, and finds their earliest slots. */
static void
sort_from (Scheduler *self, guint root)
{
  guint n_stacked = 0;

  if (self->places[root].is_seen)
    return;

  self->places[root].is_seen = TRUE;
  self->stack[n_stacked++] = root;
  while (n_stacked > 0)
    {
      guint node = self->stack[n_stacked - 1];
      Place *place = &self->places[node];
      SgIndexes incoming = sg_graph_get_incoming (self->graph, node);

      if (place->role != ROLE_PHI && place->n_followed < incoming.n_items)
        {
          const SgEdge *edge = &self->graph->edges[incoming.items[place->n_followed++]];
          Place *input = &self->places[edge->from];

          if (is_input (edge) && input->role == ROLE_FLOATING && !input->is_seen)
            {
              input->is_seen = TRUE;
              self->stack[n_stacked++] = edge->from;
            }
          continue;
        }

      if (place->role == ROLE_FLOATING)
        place_early (self, node);
      self->sorted[self->n_sorted++] = node;
      n_stacked--;
    }
}

/* The file's order comes first. Failing that, parameters lead and constants wait for a user. */
static void
sort_nodes (Scheduler *self)
{
  const SgGraph *graph = self->graph;

  for (guint rank = 0; rank < graph->n_blocks && !self->flow->is_derived; rank++)
    {
      SgIndexes nodes = graph->blocks[self->flow->order[rank]].nodes;

      for (guint i = 0; i < nodes.n_items; i++)
        sort_from (self, nodes.items[i]);
    }

  for (guint node = 0; node < graph->n_nodes && !graph->dialect->is_tree; node++)
    if (graph->nodes[node].category == SG_NODE_PARAMETER)
      sort_from (self, node);
  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].category != SG_NODE_CONSTANT || graph->dialect->is_tree)
      sort_from (self, node);
  for (guint node = 0; node < graph->n_nodes; node++)
    sort_from (self, node);
}

/* The slot by which a phi's input is needed: at the end of the branch that brings it. SG_NONE if
 * there is no telling which, as with a loop that has several ends. */
static guint
find_phi_use (Scheduler *self, const SgEdge *edge)
{
  guint merge = self->places[edge->to].merge;
  guint slot = self->places[merge].slot;
  guint block = self->block_of_slot[slot];
  SgIndexes predecessors = self->flow->blocks[block].predecessors;
  SgIndexes entries = sg_graph_get_incoming (self->graph, merge);

  if (slot > self->first_slots[block])
    return slot;
  if (predecessors.n_items == 1)
    return get_bottom (self, predecessors.items[0]);

  if (edge->flags & SG_EDGE_IS_BACK)
    {
      if (predecessors.n_items != 2)
        return SG_NONE;
      return get_bottom (
          self, predecessors.items[sg_flow_dominates (self->flow, block, predecessors.items[1])]);
    }

  /* The merge's list of ends follows its few other inputs. */
  for (guint i = edge->list_index; i < entries.n_items && i - edge->list_index < 8; i++)
    {
      const SgEdge *entry = &self->graph->edges[entries.items[i]];

      if (entry->kind == SG_EDGE_CONTROL && (entry->flags & edge->flags & SG_EDGE_IS_LISTED) &&
          entry->list_index == edge->list_index)
        return self->places[entry->from].slot;
    }

  return SG_NONE;
}

/* The last slot that comes before both on every path, or SG_NONE. */
static guint
find_common_slot (Scheduler *self, guint a, guint b)
{
  guint block =
      sg_flow_find_common_dominator (self->flow, self->block_of_slot[a], self->block_of_slot[b]);

  if (block == SG_NONE)
    return SG_NONE;

  return block == self->block_of_slot[MIN (a, b)] ? MIN (a, b) : get_bottom (self, block);
}

/* The last slot that serves all uses; SG_NONE if there is none, or no use. */
static guint
find_latest (Scheduler *self, guint node, guint latest)
{
  SgIndexes outgoing = sg_graph_get_outgoing (self->graph, node);
  gboolean is_wished = latest != SG_NONE;

  for (guint i = 0; i < outgoing.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[outgoing.items[i]];
      const Place *user = &self->places[edge->to];
      guint use = user->slot;

      if (edge->kind == SG_EDGE_CONTROL ||
          (self->graph->nodes[edge->to].category == SG_NODE_PHI && is_wished))
        continue;

      if (user->role == ROLE_PHI)
        use = find_phi_use (self, edge);
      else if (edge->kind == SG_EDGE_STATE)
        use = MAX (use, get_top (self, self->block_of_slot[use]));

      latest = latest == SG_NONE || use == SG_NONE ? use : find_common_slot (self, latest, use);
      if (latest == SG_NONE)
        break;
    }

  return latest;
}

static gboolean
is_in_reach (Scheduler *self, guint early, guint slot)
{
  return slot != SG_NONE && slot >= early &&
         sg_flow_dominates (self->flow, self->block_of_slot[early], self->block_of_slot[slot]);
}

static guint
hoist (Scheduler *self, guint early, guint slot)
{
  const SgFlow *flow = self->flow;

  for (guint i = 0; i < MAX_HOISTS; i++)
    {
      guint loop = flow->blocks[self->block_of_slot[slot]].loop;
      guint before =
          loop != SG_NONE ? flow->blocks[flow->loops[loop].blocks.items[0]].dominator : SG_NONE;

      if (before == SG_NONE || !is_in_reach (self, early, get_bottom (self, before)) ||
          !is_in_reach (self, get_bottom (self, before), slot))
        break;
      slot = get_bottom (self, before);
    }

  return slot;
}

static void
place_late (Scheduler *self, guint node)
{
  Place *place = &self->places[node];
  SgNodeCategory category = self->graph->nodes[node].category;
  gboolean is_wished = is_in_reach (self, place->slot, place->wish);
  guint slot = find_latest (self, node, is_wished ? place->wish : SG_NONE);
  guint top = get_top (self, self->block_of_slot[place->slot]);

  if (!is_wished && category == SG_NODE_PARAMETER)
    slot = MIN (slot, top);

  if (!is_in_reach (self, place->slot, slot))
    place->slot = MAX (place->slot, MIN (slot, top));
  else if (is_wished || category == SG_NODE_STATE)
    place->slot = slot;
  else
    place->slot = hoist (self, place->slot, slot);
}

/* A stable counting sort by slot and role. */
static void
fill_blocks (Scheduler *self, guint n_slots)
{
  guint n_nodes = self->graph->n_nodes;
  g_autofree guint *starts = g_new0 (guint, (gsize) n_slots * N_ROLES);
  guint *nodes = sg_arena_new0 (self->flow->arena, guint, n_nodes);
  guint end = n_nodes;

  for (guint node = 0; node < n_nodes; node++)
    starts[self->places[node].slot * N_ROLES + self->places[node].role]++;
  for (guint i = 1; i < n_slots * N_ROLES; i++)
    starts[i] += starts[i - 1];

  for (guint i = n_nodes; i-- > 0;)
    {
      const Place *place = &self->places[self->sorted[i]];

      nodes[--starts[place->slot * N_ROLES + place->role]] = self->sorted[i];
      self->draft->block_of_node[self->sorted[i]] = self->block_of_slot[place->slot];
    }

  for (guint rank = self->flow->n_blocks; rank-- > 0;)
    {
      guint block = self->flow->order[rank];
      guint start = starts[(gsize) self->first_slots[block] * N_ROLES];

      self->draft->blocks[block].nodes = (SgIndexes){ nodes + start, end - start };
      end = start;
    }
}

void
sg_flow_schedule (SgFlowDraft *draft)
{
  const SgGraph *graph = draft->graph;
  const SgFlow *flow = draft->flow;
  g_autofree Place *places = g_new0 (Place, graph->n_nodes);
  g_autofree guint *first_slots = g_new0 (guint, flow->n_blocks);
  g_autofree guint *block_of_slot = g_new0 (guint, (gsize) graph->n_nodes + flow->n_blocks);
  g_autofree guint *sorted = g_new0 (guint, graph->n_nodes);
  g_autofree guint *stack = g_new0 (guint, graph->n_nodes);
  Scheduler self = { draft, graph, flow, places, first_slots, block_of_slot, sorted, 0, stack };
  guint n_slots = number_slots (&self);

  if (!flow->is_derived)
    read_wishes (&self);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].category == SG_NODE_PHI && places[node].role == ROLE_FLOATING)
      pin_phi (&self, node);

  sort_nodes (&self);
  for (guint i = graph->n_nodes; i-- > 0;)
    if (places[sorted[i]].role == ROLE_FLOATING)
      place_late (&self, sorted[i]);

  fill_blocks (&self, n_slots);
}
