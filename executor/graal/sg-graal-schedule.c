/* Most floating nodes run when their value is needed. Three kinds cannot wait for that, and become
 * the followers of a fixed node:
 *
 * - A phi follows its merge. The end before it has put all the phis' next values aside, so they
 *   are read before any is written. A memory phi runs only if a floating read depends on it.
 * - An allocated object follows its commit, since another commit may use the same virtual object.
 * - A floating guard must run even if nothing uses it. It follows the latest fixed node that it
 *   depends on, which is where the compiler later puts it. */

#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

#define UNREACHABLE G_MAXUINT

typedef struct
{
  guint leader;
  guint follower;
} Pair;

typedef enum
{
  UNSEEN,
  OPEN,
  DONE,
} Progress;

typedef struct
{
  SgGraalProgram *program;
  const SgGraph *graph;
  GArray *pairs;

  /* Fixed nodes are ranked as control first reaches them, and so after all that dominate them. A
   * floating node has the greatest rank among its inputs. */
  GArray *by_rank;
  guint *ranks;
  guint8 *progress;
} Scheduler;

static GArray *
new_indexes (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

static void
add_follower (Scheduler *self, guint leader, guint follower)
{
  Pair pair = { leader, follower };

  self->program->ops[follower].is_floating = self->program->ops[follower].opcode == SG_OP_FAULT;
  g_array_append_val (self->pairs, pair);
}

static int
compare_loop_ends (gconstpointer a, gconstpointer b, gpointer graph)
{
  gint64 first = sg_graal_node_get_integer ((SgGraalNode){ graph, *(guint *) a }, "endIndex");
  gint64 second = sg_graal_node_get_integer ((SgGraalNode){ graph, *(guint *) b }, "endIndex");

  return (first > second) - (first < second);
}

/* In the order of a phi's values. */
static gboolean
list_ends (SgGraalNode merge, GArray *ends)
{
  SgIndexes edges = sg_graph_get_incoming (merge.graph, merge.index);
  g_autoptr (GArray) loop_ends = new_indexes ();
  gboolean is_whole = sg_graal_node_list_inputs (merge, "ends", ends);

  for (guint i = 0; i < edges.n_items; i++)
    if (g_str_equal (merge.graph->edges[edges.items[i]].port, "loopBegin"))
      g_array_append_vals (loop_ends, &merge.graph->edges[edges.items[i]].from, 1);

  g_array_sort_with_data (loop_ends, compare_loop_ends, (gpointer) merge.graph);
  g_array_append_vals (ends, loop_ends->data, loop_ends->len);

  return is_whole;
}

/* Appends the phi's values to @values, as operands, and gives it a slot to take them from. */
static void
link_phi (Scheduler *self, guint phi, guint n_ends, GArray *values)
{
  SgGraalProgram *program = self->program;
  g_autoptr (GArray) nodes = new_indexes ();
  guint8 kinds = program->ops[phi].is_memory_state ? SG_KIND_MOMENT : SG_KIND_ANY;
  SgGraalOperand operand = { program->first_aside + values->len / n_ends, SG_KIND_ANY };

  if (!sg_graal_node_list_inputs ((SgGraalNode){ self->graph, phi }, "values", nodes) ||
      nodes->len != n_ends)
    {
      sg_graal_op_set_fault (&program->ops[phi], SG_FAULT_PORT, "values");
      return;
    }

  for (guint i = 0; i < n_ends; i++)
    g_array_append_vals (values, &(SgGraalOperand){ g_array_index (nodes, guint, i), kinds }, 1);

  program->ops[phi].operands = sg_arena_memdup (program->arena, &operand, sizeof operand);
  program->ops[phi].n_operands = 1;
  program->n_slots = MAX (program->n_slots, operand.slot + 1);
}

static void
link_end (Scheduler *self, guint merge, const GArray *ends, guint position, const GArray *values)
{
  SgGraalOp *op = &self->program->ops[g_array_index (ends, guint, position)];
  guint n_phis = values->len / ends->len;
  SgGraalOperand *operands = sg_arena_new0 (self->program->arena, SgGraalOperand, n_phis);

  if (op->opcode != SG_OP_END)
    return;

  for (guint i = 0; i < n_phis; i++)
    operands[i] = g_array_index (values, SgGraalOperand, i * ends->len + position);

  op->operands = operands;
  op->n_operands = n_phis;
  op->successors = (SgIndexes){ sg_arena_memdup (self->program->arena, &merge, sizeof merge), 1 };
}

static void
link_merge (Scheduler *self, SgGraalNode merge)
{
  g_autoptr (GArray) ends = new_indexes ();
  g_autoptr (GArray) users = new_indexes ();
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SgGraalOperand));

  if (!list_ends (merge, ends))
    sg_graal_op_set_fault (&self->program->ops[merge.index], SG_FAULT_PORT, "ends");

  sg_graal_node_list_users (merge, "merge", users);
  for (guint i = 0; i < users->len && ends->len > 0; i++)
    {
      SgGraalNode phi = { self->graph, g_array_index (users, guint, i) };
      const SgGraalOp *op = &self->program->ops[phi.index];

      if (op->n_operands == 0 && (sg_graal_node_is (phi, "ValuePhiNode") ||
                                  (sg_graal_node_is (phi, "MemoryPhiNode") && op->is_memory_state)))
        {
          link_phi (self, phi.index, ends->len, values);
          add_follower (self, merge.index, phi.index);
        }
    }

  for (guint i = 0; i < ends->len; i++)
    link_end (self, merge.index, ends, i, values);
}

static void
link_node (Scheduler *self, SgGraalNode node)
{
  if (sg_graal_node_is (node, "MergeNode") || sg_graal_node_is (node, "LoopBeginNode"))
    link_merge (self, node);
  else if (sg_graal_node_is (node, "AllocatedObjectNode"))
    {
      guint commit = sg_graal_node_get_input (node, "commit");

      if (commit != SG_NONE)
        add_follower (self, commit, node.index);
      else
        sg_graal_op_set_fault (&self->program->ops[node.index], SG_FAULT_PORT, "commit");
    }
}

static void
check_linked (Scheduler *self, guint node)
{
  SgGraalOp *op = &self->program->ops[node];

  if (op->opcode == SG_OP_END && op->successors.n_items == 0)
    sg_graal_op_set_fault (op, SG_FAULT_PORT, "merge");
  else if (op->opcode == SG_OP_COPY && !op->is_fixed && op->n_operands == 0)
    sg_graal_op_set_fault (op, SG_FAULT_PORT, "merge");
}

static void
reach (Scheduler *self, guint node)
{
  if (self->progress[node] == DONE && self->ranks[node] != UNREACHABLE)
    return;

  self->progress[node] = DONE;
  self->ranks[node] = self->by_rank->len;
  g_array_append_val (self->by_rank, node);
}

static void
rank_fixed_nodes (Scheduler *self)
{
  const SgGraph *graph = self->graph;

  for (guint i = 0; i < graph->n_edges; i++)
    if (graph->edges[i].kind == SG_EDGE_CONTROL)
      {
        self->progress[graph->edges[i].from] = self->progress[graph->edges[i].to] = DONE;
        self->ranks[graph->edges[i].from] = self->ranks[graph->edges[i].to] = UNREACHABLE;
      }

  reach (self, self->program->start);
  for (guint rank = 0; rank < self->by_rank->len; rank++)
    {
      SgIndexes edges = sg_graph_get_outgoing (graph, g_array_index (self->by_rank, guint, rank));

      for (guint i = 0; i < edges.n_items; i++)
        if (graph->edges[edges.items[i]].kind == SG_EDGE_CONTROL)
          reach (self, graph->edges[edges.items[i]].to);
    }
}

/* Opening a node puts its inputs on @stack; closing it ranks it after them. */
static void
visit (Scheduler *self, guint node, GArray *stack)
{
  SgIndexes edges = sg_graph_get_incoming (self->graph, node);
  gboolean is_phi =
      sg_graal_node_get_input ((SgGraalNode){ self->graph, node }, "merge") != SG_NONE;

  self->progress[node]++;
  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &self->graph->edges[edges.items[i]];

      if (edge->kind == SG_EDGE_STATE || (is_phi && !g_str_equal (edge->port, "merge")))
        continue;

      if (self->progress[node] == DONE)
        self->ranks[node] = MAX (self->ranks[node], self->ranks[edge->from]);
      else if (self->progress[edge->from] == UNSEEN)
        g_array_append_val (stack, edge->from);
    }

  /* A guard is closed after those that it depends on, and so runs after them. */
  if (self->progress[node] == DONE && self->ranks[node] != UNREACHABLE &&
      sg_graal_node_is ((SgGraalNode){ self->graph, node }, "GuardNode"))
    add_follower (self, g_array_index (self->by_rank, guint, self->ranks[node]), node);
}

static void
place_guard (Scheduler *self, guint guard)
{
  g_autoptr (GArray) stack = g_array_append_val (new_indexes (), guard);

  while (stack->len > 0)
    {
      guint node = g_array_index (stack, guint, stack->len - 1);

      if (self->progress[node] == DONE)
        g_array_set_size (stack, stack->len - 1);
      else
        visit (self, node, stack);
    }
}

static int
compare_leaders (gconstpointer a, gconstpointer b)
{
  guint first = ((const Pair *) a)->leader;
  guint second = ((const Pair *) b)->leader;

  return (first > second) - (first < second);
}

static void
assign_followers (Scheduler *self)
{
  guint *followers = sg_arena_new0 (self->program->arena, guint, self->pairs->len);

  /* The sort is stable, so guards stay behind phis. */
  g_array_sort (self->pairs, compare_leaders);
  for (guint i = 0; i < self->pairs->len; i++)
    {
      Pair pair = g_array_index (self->pairs, Pair, i);
      SgIndexes *list = &self->program->ops[pair.leader].followers;

      followers[i] = pair.follower;
      if (list->n_items++ == 0)
        list->items = &followers[i];
    }
}

void
sg_graal_program_schedule (SgGraalProgram *self)
{
  const SgGraph *graph = self->graph;
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  g_autoptr (GArray) by_rank = new_indexes ();
  g_autofree guint *ranks = g_new0 (guint, graph->n_nodes);
  g_autofree guint8 *progress = g_new0 (guint8, graph->n_nodes);
  Scheduler scheduler = { self, graph, pairs, by_rank, ranks, progress };

  if (self->start == SG_NONE)
    return;

  for (guint i = 0; i < graph->n_nodes; i++)
    link_node (&scheduler, (SgGraalNode){ graph, i });
  for (guint i = 0; i < graph->n_nodes; i++)
    check_linked (&scheduler, i);

  rank_fixed_nodes (&scheduler);
  for (guint i = 0; i < graph->n_nodes; i++)
    if (sg_graal_node_is ((SgGraalNode){ graph, i }, "GuardNode"))
      place_guard (&scheduler, i);

  assign_followers (&scheduler);
}
