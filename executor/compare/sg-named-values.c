#include "config.h"

#include "executor/compare/sg-named-values.h"

#include "executor/tensor/sg-schedule.h"

static SgNamedValue *
add (SgNamedValues *self, const char *name, guint node, guint output)
{
  SgNamedValue *value = g_new (SgNamedValue, 1);

  *value = (SgNamedValue){ name, node, output, sg_dataflow_get_role (&self->graph->nodes[node]) };
  g_ptr_array_add (self->all, value);
  g_hash_table_insert (self->by_name, (gpointer) name, value);
  return value;
}

SgNamedValues *
sg_named_values_new (SgGraph *graph)
{
  SgNamedValues *self = g_new (SgNamedValues, 1);
  SgSchedule *schedule = sg_schedule_new (graph);
  const char *name;

  *self = (SgNamedValues){ graph, g_ptr_array_new_with_free_func (g_free), g_ptr_array_new (),
                           g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };

  for (guint node = 0; node < graph->n_nodes; node++)
    if (schedule->roles[node] == SG_ROLE_INPUT)
      g_ptr_array_add (self->inputs, add (self, graph->nodes[node].name, node, 0));
    else if (schedule->roles[node] == SG_ROLE_INITIALIZER)
      add (self, graph->nodes[node].name, node, 0);

  for (guint i = 0; i < schedule->n_steps; i++)
    for (guint node = schedule->steps[i], k = 0;
         (name = sg_dataflow_get_output_name (&graph->nodes[node], k)) != NULL; k++)
      if (*name != '\0')
        add (self, name, node, k);

  for (guint i = 0; i < schedule->n_outputs; i++)
    {
      guint node = schedule->outputs[i];
      SgNamedValue *value = g_hash_table_lookup (self->by_name, graph->nodes[node].name)
                                ?: add (self, graph->nodes[node].name, node, 0);

      value->is_output = TRUE;
      g_ptr_array_add (self->outputs, value);
    }

  sg_schedule_free (schedule);
  return self;
}

void
sg_named_values_free (SgNamedValues *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->outputs);
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->all);
  g_free (self);
}

const SgNamedValue *
sg_named_values_find_partner (const SgNamedValues *self,
                              const SgNamedValue *value,
                              const SgNamedValues *other)
{
  const SgNamedValue *partner = g_hash_table_lookup (other->by_name, value->name);
  const GPtrArray *ours = value->is_output ? self->outputs : self->inputs;
  const GPtrArray *theirs = value->is_output ? other->outputs : other->inputs;

  if (partner != NULL || ours->len != 1 || theirs->len != 1 || ours->pdata[0] != value)
    return partner;

  partner = theirs->pdata[0];
  return g_hash_table_contains (self->by_name, partner->name) ? NULL : partner;
}

/* The first user of an output, if all its users are of this operator; else SG_NONE. */
static guint
find_user (const SgGraph *graph, guint node, guint output, const char *operator_name)
{
  SgIndexes edges = sg_graph_get_outgoing (graph, node);
  guint user = SG_NONE;

  for (guint i = edges.n_items; i-- > 0;)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];

      if (edge->output != output)
        continue;
      if (!g_str_equal (graph->nodes[edge->to].class_name, operator_name))
        return SG_NONE;
      user = edge->to;
    }

  return user;
}

const SgNamedValue *
sg_named_values_skip_quantizer (const SgNamedValues *self, const SgNamedValue *value)
{
  guint node = find_user (self->graph, value->node, value->output, "QuantizeLinear");
  const char *name = NULL;

  if (node != SG_NONE)
    node = find_user (self->graph, node, 0, "DequantizeLinear");
  if (node != SG_NONE)
    name = sg_dataflow_get_output_name (&self->graph->nodes[node], 0);

  return (name != NULL ? g_hash_table_lookup (self->by_name, name) : NULL) ?: value;
}

gboolean
sg_named_values_have_same_inputs (SgGraph *a, SgGraph *b)
{
  g_autoptr (GArray) ours = sg_dataflow_list_inputs (a);
  g_autoptr (GArray) theirs = sg_dataflow_list_inputs (b);

  if (ours->len != theirs->len)
    return FALSE;

  for (guint i = 0; ours->len > 1 && i < ours->len; i++)
    if (!g_str_equal (g_array_index (ours, SgTensorSpec, i).name,
                      g_array_index (theirs, SgTensorSpec, i).name))
      return FALSE;

  return TRUE;
}

void
sg_named_values_pair_nodes (SgGraph *const graphs[SG_N_SIDES], guint *partners[SG_N_SIDES])
{
  g_autoptr (SgNamedValues) left = sg_named_values_new (graphs[SG_OLD]);
  g_autoptr (SgNamedValues) right = sg_named_values_new (graphs[SG_NEW]);
  const SgNamedValues *sides[SG_N_SIDES] = { left, right };

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      partners[s] = g_new (guint, graphs[s]->n_nodes);
      for (guint node = 0; node < graphs[s]->n_nodes; node++)
        partners[s][node] = SG_NONE;

      for (guint i = sides[s]->all->len; i-- > 0;)
        {
          const SgNamedValue *value = sides[s]->all->pdata[i];
          const SgNamedValue *partner = sg_named_values_find_partner (sides[s], value, sides[!s]);

          if (partner != NULL)
            partners[s][value->node] = partner->node;
        }
    }
}
