#include "config.h"

#include "executor/tensor/sg-schedule.h"

typedef struct
{
  guint node;
  guint n_edges_done;
} Visit;

static guint
count_values (const SgNode *node, SgDataflowRole role)
{
  if (role == SG_ROLE_OPERATOR)
    return sg_properties_lookup (&node->properties, SG_DATAFLOW_OUTPUTS)->n_items;
  return role == SG_ROLE_OUTPUT ? 0 : 1;
}

static void
number_values (SgSchedule *self)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      self->roles[node] = sg_dataflow_get_role (&graph->nodes[node]);
      self->positions[node] = SG_NONE;
      self->n_values += count_values (&graph->nodes[node], self->roles[node]);
      self->first_values[node + 1] = self->n_values;
      if (self->roles[node] == SG_ROLE_OUTPUT)
        self->outputs[self->n_outputs++] = node;
    }

  self->producers = g_new (guint, self->n_values);
  for (guint node = 0; node < graph->n_nodes; node++)
    for (guint value = self->first_values[node]; value < self->first_values[node + 1]; value++)
      self->producers[value] = node;
}

static void
enter (const SgSchedule *self, guint node, GArray *stack, gboolean *entered)
{
  Visit visit = { node };

  if (self->roles[node] == SG_ROLE_OPERATOR && !entered[node])
    g_array_append_val (stack, visit);
  entered[node] = TRUE;
}

/* Depth first, operands before their users, which keeps a file's order if it is sound. */
static void
order_steps (SgSchedule *self)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autofree gboolean *entered = g_new0 (gboolean, self->graph->n_nodes);

  for (guint root = 0; root < self->graph->n_nodes; root++)
    for (enter (self, root, stack, entered); stack->len > 0;)
      {
        Visit *top = &g_array_index (stack, Visit, stack->len - 1);
        SgIndexes edges = sg_graph_get_incoming (self->graph, top->node);

        if (top->n_edges_done < edges.n_items)
          enter (self, self->graph->edges[edges.items[top->n_edges_done++]].from, stack, entered);
        else
          {
            self->positions[top->node] = self->n_steps;
            self->steps[self->n_steps++] = top->node;
            g_array_set_size (stack, stack->len - 1);
          }
      }
}

static void
find_lifetimes (SgSchedule *self)
{
  self->lifetimes = g_new0 (guint, self->n_values);
  for (guint edge = 0; edge < self->graph->n_edges; edge++)
    {
      guint *lifetime = &self->lifetimes[sg_schedule_get_carried (self, edge)];
      guint position = self->positions[self->graph->edges[edge].to];

      *lifetime = position == SG_NONE ? G_MAXUINT : MAX (*lifetime, position + 1);
    }
}

SgSchedule *
sg_schedule_new (SgGraph *graph)
{
  const SgValue *opset = sg_properties_lookup (&graph->properties, SG_DATAFLOW_OPSET);
  SgSchedule *self = g_new0 (SgSchedule, 1);

  self->graph = sg_graph_ref (graph);
  self->opset = opset != NULL ? opset->integer : 0;
  self->roles = g_new (SgDataflowRole, graph->n_nodes);
  self->steps = g_new (guint, graph->n_nodes);
  self->positions = g_new (guint, graph->n_nodes);
  self->outputs = g_new (guint, graph->n_nodes);
  self->first_values = g_new0 (guint, (gsize) graph->n_nodes + 1);

  number_values (self);
  order_steps (self);
  find_lifetimes (self);
  return self;
}

void
sg_schedule_free (SgSchedule *self)
{
  sg_graph_unref (self->graph);
  g_free (self->roles);
  g_free (self->steps);
  g_free (self->positions);
  g_free (self->first_values);
  g_free (self->producers);
  g_free (self->lifetimes);
  g_free (self->outputs);
  g_free (self);
}

guint
sg_schedule_find_value (const SgSchedule *self, guint node, guint output)
{
  SgIndexes edges = sg_graph_get_incoming (self->graph, node);

  if (self->roles[node] == SG_ROLE_OUTPUT && output < edges.n_items)
    return sg_schedule_get_carried (self, edges.items[output]);
  if (output < self->first_values[node + 1] - self->first_values[node])
    return self->first_values[node] + output;
  return SG_NONE;
}
