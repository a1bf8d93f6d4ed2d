#include "config.h"

#include "executor/tensor/sg-activation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-error.h"

/* A loop's operands begin with its count and condition, and so do its body's inputs. */
#define N_LOOP_CONTROLS 2

/* An output of a loop that stacks what each iteration gives. */
typedef struct
{
  SgElementType type;
  SgShape shape; /* of one iteration's part */
  GByteArray *elements;
} Scan;

static void
scan_clear (gpointer scan)
{
  g_byte_array_unref (((Scan *) scan)->elements);
}

SgActivation *
sg_activation_new (const SgSchedule *schedule, const SgTensorLimits *limits)
{
  SgActivation *self = g_new0 (SgActivation, 1);

  self->schedule = schedule;
  self->limits = *limits;
  self->store = sg_value_store_new (schedule, &self->limits);
  self->inputs = sg_dataflow_list_inputs (schedule->graph);
  self->carried = sg_tensors_new (0);
  self->scans = g_array_new (FALSE, FALSE, sizeof (Scan));
  g_array_set_clear_func (self->scans, scan_clear);
  self->n_iterations = 1;
  self->goes_on = TRUE;
  return self;
}

void
sg_activation_free (SgActivation *self)
{
  sg_value_store_free (self->store);
  g_clear_pointer (&self->attributes, g_array_unref);
  g_array_unref (self->inputs);
  g_ptr_array_unref (self->carried);
  g_array_unref (self->scans);
  g_free (self);
}

guint
sg_activation_get_next (const SgActivation *self)
{
  const SgSchedule *schedule = self->schedule;
  guint position = sg_value_store_get_position (self->store);

  if (position < schedule->n_steps)
    return schedule->steps[position];
  return schedule->n_outputs > 0 ? schedule->outputs[schedule->n_outputs - 1] : SG_NONE;
}

static const SgNode *
get_call (const SgActivation *self)
{
  return &self->schedule->graph->nodes[sg_activation_get_next (self)];
}

static guint
count_names (const SgNode *node, const char *key)
{
  return sg_properties_lookup (&node->properties, key)->n_items;
}

static gboolean
check (gboolean holds, const char *parameter, GError **error)
{
  if (!holds)
    /* Translators: %s is the name of an operator’s attribute or input. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” is missing or has a wrong value"),
                 parameter);
  return holds;
}

static gboolean
is_one (const SgTensor *tensor, SgElementType type)
{
  return tensor != NULL && tensor->type == type && tensor->n_elements == 1;
}

/* The listed operands of the next node, with NULL for those that are left out. */
static GPtrArray *
fetch_operands (SgActivation *self, GError **error)
{
  const SgGraph *graph = self->schedule->graph;
  SgIndexes edges = sg_graph_get_incoming (graph, sg_activation_get_next (self));
  g_autoptr (GPtrArray) operands =
      sg_tensors_new (count_names (get_call (self), SG_DATAFLOW_INPUTS));

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];
      guint value = sg_schedule_get_carried (self->schedule, edges.items[i]);

      if (!(edge->flags & SG_EDGE_IS_LISTED) || sg_value_store_is_omitted (self->store, value))
        continue;

      operands->pdata[edge->list_index] = sg_value_store_fetch (self->store, value, error);
      if (operands->pdata[edge->list_index] == NULL)
        return NULL;
    }

  return g_steal_pointer (&operands);
}

SgGraph *
sg_activation_choose_callee (SgActivation *self, SgCallKind kind, GError **error)
{
  const char *name = "body";
  const SgValue *value;

  if (kind == SG_CALL_IF)
    {
      g_autoptr (GPtrArray) operands = fetch_operands (self, error);

      if (operands == NULL ||
          !check (operands->len == 1 && is_one (operands->pdata[0], SG_ELEMENT_BOOL), "cond",
                  error))
        return NULL;
      name = sg_tensor_get_integer (operands->pdata[0], 0) ? "then_branch" : "else_branch";
    }

  value = sg_properties_lookup (&get_call (self)->properties, name);
  return check (value != NULL && value->kind == SG_VALUE_GRAPH, name, error) ? value->graph : NULL;
}

static gboolean
bind_outer_values (SgActivation *self, GError **error)
{
  const SgSchedule *outside = self->caller->schedule;
  const SgGraph *graph = self->schedule->graph;
  SgIndexes edges = sg_graph_get_incoming (outside->graph, sg_activation_get_next (self->caller));
  g_autoptr (GHashTable) unbound = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (self->schedule->roles[node] == SG_ROLE_OUTER)
      g_hash_table_insert (unbound, (gpointer) graph->nodes[node].name, GUINT_TO_POINTER (node));

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &outside->graph->edges[edges.items[i]];
      const SgNode *from = &outside->graph->nodes[edge->from];
      guint value = sg_schedule_get_carried (outside, edges.items[i]);
      g_autoptr (SgTensor) tensor = NULL;
      gpointer node;

      if (!g_hash_table_steal_extended (
              unbound, sg_dataflow_get_output_name (from, edge->output) ?: from->name, NULL, &node))
        continue;

      if (sg_value_store_is_omitted (self->caller->store, value))
        sg_value_store_omit (self->store, GPOINTER_TO_UINT (node));
      else if ((tensor = sg_value_store_fetch (self->caller->store, value, error)) != NULL)
        sg_value_store_bind (self->store, GPOINTER_TO_UINT (node), tensor);
      else
        return FALSE;
    }

  return TRUE;
}

/* The call's attributes come before the function's defaults, and so hide them. */
static void
bind_function (SgActivation *self, const GPtrArray *operands)
{
  const SgProperties *own = &self->schedule->graph->properties;

  self->attributes =
      sg_dataflow_resolve_attributes (get_call (self->caller), self->caller->attributes);
  for (guint i = 0; i < own->n_items; i++)
    if (g_str_has_prefix (own->items[i].key, SG_DATAFLOW_DEFAULT))
      {
        SgProperty fallback = { own->items[i].key + strlen (SG_DATAFLOW_DEFAULT),
                                own->items[i].value };

        g_array_append_val (self->attributes, fallback);
      }

  for (guint i = 0; i < self->inputs->len; i++)
    if (i < operands->len && operands->pdata[i] != NULL)
      sg_value_store_bind (self->store, g_array_index (self->inputs, SgTensorSpec, i).node,
                           operands->pdata[i]);
    else
      sg_value_store_omit (self->store, g_array_index (self->inputs, SgTensorSpec, i).node);
}

/* Some exporters declare these as vectors of one. */
static void
bind_control (SgActivation *self, guint index, SgElementType type, gint64 number)
{
  const SgTensorSpec *spec = &g_array_index (self->inputs, SgTensorSpec, index);
  g_autoptr (SgTensor) tensor =
      sg_tensor_new (type, &(SgShape){ spec->shape.rank == 1, { 1 } }, NULL);

  sg_elements_convert (type, tensor->data, SG_ELEMENT_INT64, &number, 1);
  sg_value_store_bind (self->store, spec->node, tensor);
}

static void
begin_iteration (SgActivation *self)
{
  sg_value_store_rewind (self->store, 0);
  bind_control (self, 0, SG_ELEMENT_INT64, self->iteration);
  bind_control (self, 1, SG_ELEMENT_BOOL, TRUE);
  for (guint i = N_LOOP_CONTROLS; i < self->inputs->len; i++)
    sg_value_store_bind (self->store, g_array_index (self->inputs, SgTensorSpec, i).node,
                         self->carried->pdata[i - N_LOOP_CONTROLS]);
}

/* Until the first iteration, a scan goes by what the body declares. */
static void
add_scan (SgActivation *self, guint output)
{
  SgTensorSpec spec;
  Scan scan;

  sg_tensor_spec_init (&spec, self->schedule->graph, self->schedule->outputs[output]);
  scan = (Scan){ spec.type, spec.shape, g_byte_array_new () };
  for (guint axis = 0; axis < scan.shape.rank; axis++)
    scan.shape.dims[axis] = MAX (scan.shape.dims[axis], 0);
  g_array_append_val (self->scans, scan);
}

static gboolean
bind_loop (SgActivation *self, const GPtrArray *operands, GError **error)
{
  const SgTensor *count = operands->len > 0 ? operands->pdata[0] : NULL;
  const SgTensor *condition = operands->len > 1 ? operands->pdata[1] : NULL;

  if (!check (count == NULL || is_one (count, SG_ELEMENT_INT64), "M", error) ||
      !check (condition == NULL || is_one (condition, SG_ELEMENT_BOOL), "cond", error))
    return FALSE;

  for (guint i = N_LOOP_CONTROLS; i < operands->len; i++)
    if (check (operands->pdata[i] != NULL, "v_initial", error))
      g_ptr_array_add (self->carried, g_object_ref (operands->pdata[i]));
    else
      return FALSE;

  for (guint i = 1 + self->carried->len; i < self->schedule->n_outputs; i++)
    add_scan (self, i);

  self->n_iterations = count != NULL ? sg_tensor_get_integer (count, 0) : G_MAXINT64;
  self->goes_on = condition == NULL || sg_tensor_get_integer (condition, 0);
  begin_iteration (self);
  return TRUE;
}

static gboolean
check_callee (const SgActivation *self, guint n_operands, GError **error)
{
  const SgGraph *graph = self->schedule->graph;
  const SgValue *damage = sg_properties_lookup (&graph->properties, SG_DATAFLOW_DAMAGE);
  guint n_inputs = self->inputs->len, n_outputs = self->schedule->n_outputs;
  guint n_results = count_names (get_call (self->caller), SG_DATAFLOW_OUTPUTS);
  gboolean fits = n_outputs > 0 && n_results <= n_outputs - (self->kind == SG_CALL_LOOP);

  if (self->kind == SG_CALL_LOOP)
    fits = fits && n_inputs == MAX (n_operands, N_LOOP_CONTROLS) && n_outputs + 1 >= n_inputs;
  else
    fits = fits && (self->kind == SG_CALL_IF ? n_inputs == 0 : n_operands <= n_inputs);

  if (damage != NULL)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED, damage->string);
  else if (!fits)
    /* Translators: %s is the title of a subgraph or a function. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
                 _ ("The inputs and outputs do not fit those of “%s”"), graph->title);
  return damage == NULL && fits;
}

SgActivation *
sg_activation_enter (SgActivation *caller,
                     SgCallKind kind,
                     const SgSchedule *schedule,
                     GError **error)
{
  g_autoptr (GPtrArray) operands = fetch_operands (caller, error);
  g_autoptr (SgActivation) self = sg_activation_new (schedule, &caller->limits);
  SgTensorLimits *limits = &self->limits;

  self->caller = caller;
  self->kind = kind;
  limits->needed_size -= MIN (sg_value_store_get_size (caller->store), limits->needed_size);
  limits->budget = MIN (limits->budget / 2, limits->needed_size);
  if (operands == NULL || !check_callee (self, operands->len, error))
    return NULL;

  if (kind == SG_CALL_FUNCTION)
    bind_function (self, operands);
  else if (!bind_outer_values (self, error) ||
           (kind == SG_CALL_LOOP && !bind_loop (self, operands, error)))
    return NULL;
  else if (caller->attributes != NULL)
    self->attributes = g_array_ref (caller->attributes);

  sg_value_store_set_attributes (self->store, self->attributes);
  return g_steal_pointer (&self);
}

/* The scans of one loop share the limit of one tensor. */
static gboolean
extend_scans (SgActivation *self, SgTensor **parts, GError **error)
{
  gsize size = 0;

  for (guint i = 0; i < self->scans->len; i++)
    {
      Scan *scan = &g_array_index (self->scans, Scan, i);

      size += scan->elements->len + sg_tensor_get_size (parts[i]);
      if (size > self->limits.tensor_size)
        {
          g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                               _ ("The intermediate results are beyond the memory limit"));
          return FALSE;
        }

      if (!check (self->iteration == 0 || (scan->type == parts[i]->type &&
                                           sg_shape_equal (&scan->shape, &parts[i]->shape)),
                  self->schedule->graph->nodes[self->schedule->outputs[1 + self->carried->len + i]]
                      .name,
                  error))
        return FALSE;

      scan->type = parts[i]->type;
      scan->shape = parts[i]->shape;
      g_byte_array_append (scan->elements, parts[i]->data, sg_tensor_get_size (parts[i]));
    }

  return TRUE;
}

gboolean
sg_activation_end (SgActivation *self, GError **error)
{
  g_autoptr (GPtrArray) outputs = sg_tensors_new (self->schedule->n_outputs);

  for (guint i = 0; i < outputs->len; i++)
    {
      guint value = sg_schedule_find_value (self->schedule, self->schedule->outputs[i], 0);

      if (!check (value != SG_NONE, SG_DATAFLOW_OUTPUTS, error) ||
          (outputs->pdata[i] = sg_value_store_fetch (self->store, value, error)) == NULL)
        return FALSE;
    }

  if (self->kind == SG_CALL_LOOP)
    {
      if (!check (is_one (outputs->pdata[0], SG_ELEMENT_BOOL), "cond", error) ||
          !extend_scans (self, (SgTensor **) outputs->pdata + 1 + self->carried->len, error))
        return FALSE;

      self->goes_on = sg_tensor_get_integer (outputs->pdata[0], 0) != 0;
      g_ptr_array_remove_index (outputs, 0);
      g_ptr_array_set_size (outputs, self->carried->len);
    }

  g_ptr_array_unref (self->carried);
  self->carried = g_steal_pointer (&outputs);
  self->iteration++;
  if (!sg_activation_is_done (self))
    begin_iteration (self);
  return TRUE;
}

gboolean
sg_activation_is_done (const SgActivation *self)
{
  return !self->goes_on || self->iteration >= self->n_iterations;
}

static SgTensor *
stack (const Scan *scan, gint64 n_parts, GError **error)
{
  gint64 dims[SG_MAX_RANK + 1] = { n_parts };
  SgTensor *tensor;
  SgShape shape;

  memcpy (dims + 1, scan->shape.dims, sizeof scan->shape.dims);
  if (!sg_shape_init (&shape, dims, scan->shape.rank + 1, error))
    return NULL;

  tensor = sg_tensor_new (scan->type, &shape, error);
  if (tensor != NULL && scan->elements->len > 0)
    memcpy (tensor->data, scan->elements->data, scan->elements->len);
  return tensor;
}

gboolean
sg_activation_return (SgActivation *self, GError **error)
{
  for (guint i = 0; i < self->scans->len; i++)
    {
      SgTensor *tensor = stack (&g_array_index (self->scans, Scan, i), self->iteration, error);

      if (tensor == NULL)
        return FALSE;
      g_ptr_array_add (self->carried, tensor);
    }

  return sg_value_store_put (self->caller->store, self->carried, error);
}
