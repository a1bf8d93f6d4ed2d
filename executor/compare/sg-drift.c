#include "config.h"

#include "executor/compare/sg-drift.h"

#include <glib/gi18n.h>

#include "util/sg-error.h"

/* The two runs advance together, so that no tensor has been dropped by the time it is compared. */
typedef struct
{
  SgMachine *machine;
  const SgNamedValues *values;
  GCancellable *cancellable;
} Run;

static SgDrift *
drift_new (SgTolerance tolerance)
{
  SgDrift *self = g_new0 (SgDrift, 1);

  self->tolerance = tolerance;
  self->pairs = g_array_new (FALSE, FALSE, sizeof (SgTensorPair));
  g_array_set_clear_func (self->pairs, (GDestroyNotify) sg_tensor_pair_clear);
  return self;
}

void
sg_drift_free (SgDrift *self)
{
  g_array_unref (self->pairs);
  g_free (self->stops[SG_OLD]);
  g_free (self->stops[SG_NEW]);
  g_free (self);
}

static gboolean
start (Run *run, GError **error)
{
  sg_machine_start (run->machine);
  if (run->machine->status != SG_RUN_ERROR)
    return TRUE;

  g_propagate_error (error, g_error_copy (run->machine->error));
  return FALSE;
}

static gboolean
step (Run *run)
{
  return run->machine->status == SG_RUN_READY && !g_cancellable_is_cancelled (run->cancellable) &&
         sg_machine_step (run->machine, run->cancellable);
}

/* Runs as far as it takes. NULL if the run stops before. */
static SgTensor *
compute (Run *run, const SgNamedValue *value)
{
  SgPlace place = { run->machine->graph, value->node };
  g_autoptr (SgOutput) output = NULL;

  while (value->role == SG_ROLE_OPERATOR && sg_machine_count_runs (run->machine, place) == 0)
    if (!step (run))
      return NULL;

  if (!g_cancellable_is_cancelled (run->cancellable))
    output = sg_machine_inspect (run->machine, place, value->output);
  return output != NULL ? SG_TENSOR (g_steal_pointer (&output->object)) : NULL;
}

/* Returns why the run stopped short, or NULL. */
static char *
finish (Run *run)
{
  while (step (run))
    continue;

  return run->machine->status != SG_RUN_RETURNED ? sg_machine_describe_result (run->machine) : NULL;
}

static void
set_side (SgTensorPair *pair, SgSide side, const SgNamedValue *value)
{
  pair->names[side] = g_strdup (value->name);
  pair->nodes[side] = value->node;
  pair->is_output |= value->is_output;
}

static SgTensorPair *
add_pair (SgDrift *self)
{
  SgTensorPair pair = { .nodes = { SG_NONE, SG_NONE }, .status = SG_PAIR_UNPAIRED };

  g_array_append_val (self->pairs, pair);
  return &g_array_index (self->pairs, SgTensorPair, self->pairs->len - 1);
}

static SgTensorPair *
add_unpaired (SgDrift *self, const char *remark)
{
  SgTensorPair *pair = add_pair (self);

  pair->remark = g_strdup (remark);
  return pair;
}

static void
measure (SgTensorPair *pair, const SgTensor *a, const SgTensor *b, SgTolerance tolerance)
{
  if (a != NULL && b != NULL)
    {
      sg_tensor_pair_measure (pair, a, b, tolerance);
      return;
    }

  pair->status = SG_PAIR_NO_VALUE;
  pair->remark = g_strdup (a == NULL ? _ ("not computed on the first side")
                                     : _ ("not computed on the second side"));
}

/* Takes @self. */
static SgDrift *
judge (SgDrift *self, GCancellable *cancellable, GError **error)
{
  gboolean is_whole = self->stops[SG_OLD] == NULL && self->stops[SG_NEW] == NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      sg_drift_free (self);
      return NULL;
    }

  for (guint i = 0; i < self->pairs->len; i++)
    {
      const SgTensorPair *pair = sg_drift_get_pair (self, i);

      if (sg_tensor_pair_is_compared (pair))
        self->n_compared++;
      else if (sg_tensor_pair_is_gap (pair))
        is_whole = FALSE;

      if (pair->status == SG_PAIR_DIFFERS && self->first == NULL)
        self->first = pair;
    }

  if (self->first != NULL)
    self->verdict = SG_DRIFT_DIFFERS;
  else if (!is_whole || self->n_compared == 0)
    self->verdict = SG_DRIFT_INCONCLUSIVE;
  return self;
}

/* A twin in half precision takes its inputs so. */
static SgTensor *
fit_input (SgTensor *tensor, SgElementType type, GError **error)
{
  SgTensor *fitted;

  if (type == tensor->type || sg_element_type_get_kind (type) != SG_KIND_FLOAT ||
      sg_element_type_get_kind (tensor->type) != SG_KIND_FLOAT)
    return g_object_ref (tensor);

  fitted = sg_tensor_new (type, &tensor->shape, error);
  if (fitted != NULL)
    sg_elements_convert (type, fitted->data, tensor->type, tensor->data, tensor->n_elements);
  return fitted;
}

static gboolean
share_inputs (const Run *from, Run *to, GError **error)
{
  for (guint i = 0; i < from->values->all->len; i++)
    {
      const SgNamedValue *value = from->values->all->pdata[i];
      const SgNamedValue *partner = sg_named_values_find_partner (from->values, value, to->values);
      SgTensor *tensor =
          sg_tensor_machine_get_binding (SG_TENSOR_MACHINE (from->machine), value->node);
      g_autoptr (SgTensor) fitted = NULL;
      SgTensorSpec spec;

      if (tensor == NULL || partner == NULL ||
          !sg_dataflow_find_input (to->machine->graph, partner->name, &spec))
        continue;

      fitted = fit_input (tensor, spec.type, error);
      if (fitted == NULL)
        return FALSE;
      sg_tensor_machine_bind (SG_TENSOR_MACHINE (to->machine), spec.node, fitted);
    }

  return TRUE;
}

static const char *
get_operator (const Run *run, const SgNamedValue *value)
{
  return run->machine->graph->nodes[value->node].class_name;
}

/* A quantizer leaves a Relu or a Clip to the range of its integers, and gives the name to the value
 * before it. Then only the dequantized value means the same. */
static void
compare_values (SgDrift *self, Run runs[SG_N_SIDES], const SgNamedValue *values[SG_N_SIDES])
{
  gboolean is_same_operator = g_str_equal (get_operator (&runs[SG_OLD], values[SG_OLD]),
                                           get_operator (&runs[SG_NEW], values[SG_NEW]));
  SgTensorPair *pair = add_pair (self);
  SgTensor *tensors[SG_N_SIDES];

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      const SgNamedValue *value =
          is_same_operator ? values[s] : sg_named_values_skip_quantizer (runs[s].values, values[s]);

      set_side (pair, s, value);
      pair->nodes[s] = values[s]->node;
      tensors[s] = compute (&runs[s], value);
    }

  measure (pair, tensors[SG_OLD], tensors[SG_NEW], self->tolerance);
  g_clear_object (&tensors[SG_OLD]);
  g_clear_object (&tensors[SG_NEW]);

  /* The twin computes it, but returns something else. */
  if (pair->status == SG_PAIR_AGREES && values[SG_OLD]->is_output && !values[SG_NEW]->is_output)
    {
      pair->status = SG_PAIR_UNPAIRED;
      pair->remark = g_strdup (_ ("not an output of the second model"));
    }
}

static void
add_leftovers (SgDrift *self, const SgNamedValues *values, GHashTable *seen)
{
  for (guint i = 0; i < values->all->len; i++)
    {
      const SgNamedValue *value = values->all->pdata[i];

      if (sg_named_value_is_result (value) && !g_hash_table_contains (seen, value))
        set_side (add_unpaired (self, _ ("only in the second model")), SG_NEW, value);
    }
}

/* Adds what has been mentioned of one side. */
static void
see (GHashTable *seen, const SgNamedValues *values, const char *name)
{
  g_hash_table_add (seen, g_hash_table_lookup (values->by_name, name));
}

SgDrift *
sg_drift_find (SgTensorMachine *reference,
               SgGraph *twin,
               SgTolerance tolerance,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (SgTensorMachine) other = sg_tensor_machine_new (twin);
  g_autoptr (SgNamedValues) ours = sg_named_values_new (SG_MACHINE (reference)->graph);
  g_autoptr (SgNamedValues) theirs = sg_named_values_new (twin);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Run runs[SG_N_SIDES] = { { SG_MACHINE (reference), ours, cancellable },
                           { SG_MACHINE (other), theirs, cancellable } };
  SgDrift *self;

  sg_machine_set_limits (SG_MACHINE (other), SG_MACHINE (reference)->limits);
  if (!start (&runs[SG_OLD], error))
    return NULL;
  if (!share_inputs (&runs[SG_OLD], &runs[SG_NEW], error) || !start (&runs[SG_NEW], error))
    {
      /* Translators: what is wrong follows. */
      g_prefix_error (error, _ ("The second model cannot start on the inputs of the first: "));
      return NULL;
    }

  self = drift_new (tolerance);
  for (guint i = 0; i < ours->all->len; i++)
    {
      const SgNamedValue *value = ours->all->pdata[i];
      const SgNamedValue *partner = sg_named_values_find_partner (ours, value, theirs);

      if (!sg_named_value_is_result (value) || g_hash_table_contains (seen, value))
        continue;

      if (partner == NULL)
        {
          set_side (add_unpaired (self, _ ("only in the first model")), SG_OLD, value);
          continue;
        }

      compare_values (self, runs, (const SgNamedValue *[]){ value, partner });
      g_hash_table_add (seen, (gpointer) partner);
      for (SgSide s = 0; s < SG_N_SIDES; s++)
        see (seen, runs[s].values,
             g_array_index (self->pairs, SgTensorPair, self->pairs->len - 1).names[s]);
    }

  add_leftovers (self, theirs, seen);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    self->stops[s] = finish (&runs[s]);
  return judge (self, cancellable, error);
}

static gboolean
bind_saved_inputs (Run *run,
                   const SgTensorFolder *folder,
                   const SgSavedTensors *saved,
                   gboolean overrides,
                   GError **error)
{
  SgTensorMachine *machine = SG_TENSOR_MACHINE (run->machine);

  for (guint i = 0; i < run->values->inputs->len; i++)
    {
      const SgNamedValue *input = run->values->inputs->pdata[i];
      const GPtrArray *paths = g_hash_table_lookup (saved->paths, input);
      g_autoptr (SgTensor) tensor = NULL;

      if (paths == NULL ||
          (!overrides && sg_tensor_machine_get_binding (machine, input->node) != NULL))
        continue;

      tensor = folder->load (paths->pdata[0], error);
      if (tensor == NULL)
        return FALSE;
      sg_tensor_machine_bind (machine, input->node, tensor);
    }

  return TRUE;
}

static void
compare_with_file (SgDrift *self,
                   Run *run,
                   const SgNamedValue *value,
                   const SgTensorFolder *folder,
                   const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SgTensor) computed = compute (run, value);
  g_autoptr (SgTensor) saved = computed != NULL ? folder->load (path, &error) : NULL;
  SgTensorPair *pair = add_pair (self);

  set_side (pair, SG_OLD, value);
  pair->names[SG_NEW] = g_filename_display_basename (path);
  measure (pair, computed, saved, self->tolerance);
  if (error != NULL)
    {
      g_free (pair->remark);
      pair->remark = g_strdup (error->message);
    }

  /* That both sides were given the same is no finding. */
  if (pair->status == SG_PAIR_AGREES && !sg_named_value_is_result (value))
    g_array_set_size (self->pairs, self->pairs->len - 1);
}

SgDrift *
sg_drift_find_in_folder (SgTensorMachine *reference,
                         const SgTensorFolder *folder,
                         gboolean overrides,
                         SgTolerance tolerance,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (SgNamedValues) values = sg_named_values_new (SG_MACHINE (reference)->graph);
  g_autoptr (SgSavedTensors) saved = sg_saved_tensors_new (folder, values, cancellable, error);
  Run run = { SG_MACHINE (reference), values, cancellable };
  SgDrift *self;

  if (saved == NULL || !bind_saved_inputs (&run, folder, saved, overrides, error) ||
      !start (&run, error))
    return NULL;

  self = drift_new (tolerance);
  for (guint i = 0; i < values->all->len; i++)
    {
      const SgNamedValue *value = values->all->pdata[i];
      const GPtrArray *paths = g_hash_table_lookup (saved->paths, value);

      for (guint k = 0; paths != NULL && k < paths->len; k++)
        compare_with_file (self, &run, value, folder, paths->pdata[k]);
      if (paths == NULL && sg_named_value_is_result (value))
        set_side (add_unpaired (self, _ ("not in the folder")), SG_OLD, value);
    }

  for (guint i = 0; i < saved->strays->len; i++)
    {
      SgTensorPair *pair = add_unpaired (self, _ ("stands for no tensor of the model"));

      pair->names[SG_NEW] = g_strdup (saved->strays->pdata[i]);
      pair->is_output = g_str_has_prefix (pair->names[SG_NEW], "output_");
    }

  self->stops[SG_OLD] = finish (&run);
  return judge (self, cancellable, error);
}
