#include "config.h"

#include "executor/tensor/operators/sg-op.h"

#include <glib/gi18n.h>

#include "model/tensor/sg-dataflow.h"
#include "model/tensor/sg-tensor-text.h"
#include "util/sg-error.h"

#define MAX_DESCRIBED_INPUTS 8
#define PLAIN_LOOP_COST 64

const SgOperator *const sg_operator_families[SG_N_OPERATOR_FAMILIES] = {
  sg_attention_operators,    sg_convolution_operators,   sg_einsum_operators,
  sg_elementwise_operators,  sg_fused_operators,         sg_indexing_operators,
  sg_matrix_operators,       sg_normalization_operators, sg_pooling_operators,
  sg_quantization_operators, sg_recurrent_operators,     sg_reduction_operators,
  sg_resize_operators,       sg_selection_operators,     sg_shaping_operators,
};

static gpointer
index_operators_once (gpointer data)
{
  GHashTable *by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < SG_N_OPERATOR_FAMILIES; i++)
    for (const SgOperator *entry = sg_operator_families[i]; entry->name != NULL; entry++)
      g_hash_table_insert (by_name, (gpointer) entry->name, (gpointer) entry);

  return by_name;
}

const SgOperator *
sg_operator_find (const char *name, gint64 opset, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const SgOperator *entry = g_hash_table_lookup (g_once (&once, index_operators_once, NULL), name);

  if (entry == NULL)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                         _ ("The operator is not supported"));
  else if (opset < entry->first_opset || opset > SG_NEWEST_OPSET)
    g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                 /* Translators: the placeholders are versions of ONNX’s set of operators. */
                 _ ("The operator is supported in opsets %u to %d, but the model uses opset %lld"),
                 entry->first_opset, SG_NEWEST_OPSET, (long long) opset);
  else
    return entry;

  return NULL;
}

gboolean
sg_op_check (SgOp *self, gboolean holds, int code, const char *format, ...)
{
  va_list args;

  if (!holds && self->error == NULL)
    {
      va_start (args, format);
      self->error = g_error_new_valist (SG_ERROR, code, format, args);
      va_end (args);
    }

  return self->error == NULL;
}

static char *
describe_inputs (SgOp *self)
{
  GString *text = g_string_new (NULL);

  while (self->parent != NULL)
    self = self->parent;

  for (guint i = 0; i < MIN (self->n_inputs, MAX_DESCRIBED_INPUTS); i++)
    if (self->inputs[i] != NULL)
      {
        g_autofree char *type =
            sg_tensor_type_to_text (self->inputs[i]->type, &self->inputs[i]->shape);

        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", type);
      }

  if (self->n_inputs > MAX_DESCRIBED_INPUTS)
    g_string_append (text, ", …");
  return g_string_free (text, FALSE);
}

gboolean
sg_op_check_shapes (SgOp *self, gboolean holds)
{
  g_autofree char *inputs = holds ? NULL : describe_inputs (self);

  /* Translators: %s is a list of types such as “float32[2×3]”. */
  return sg_op_check (self, holds, SG_ERROR_INVALID, _ ("The shapes of the inputs do not fit: %s"),
                      inputs);
}

static gboolean
check_types (SgOp *self, gboolean holds)
{
  g_autofree char *inputs = holds ? NULL : describe_inputs (self);

  /* Translators: %s is a list of types such as “float32[2×3]”. */
  return sg_op_check (self, holds, SG_ERROR_INVALID, _ ("The types of the inputs do not fit: %s"),
                      inputs);
}

gboolean
sg_op_check_valid (SgOp *self, const char *parameter, gboolean holds)
{
  /* Translators: %s is the name of an operator’s attribute or input. */
  return sg_op_check (self, holds, SG_ERROR_INVALID, _ ("“%s” is missing or has a wrong value"),
                      parameter);
}

gboolean
sg_op_check_supported (SgOp *self, const char *parameter, gboolean holds)
{
  /* Translators: %s is the name of an operator’s attribute or input. */
  return sg_op_check (self, holds, SG_ERROR_UNSUPPORTED, _ ("This value of “%s” is not supported"),
                      parameter);
}

gboolean
sg_op_check_alike (SgOp *self, const SgTensor *model, const SgTensor *tensor)
{
  return check_types (self, tensor == NULL || tensor->type == model->type);
}

gboolean
sg_op_check_shape (SgOp *self, const SgTensor *tensor, const SgShape *shape)
{
  return sg_op_check_shapes (self, tensor == NULL || sg_shape_equal (&tensor->shape, shape));
}

gboolean
sg_op_check_work (SgOp *self, double n_operations, gboolean is_in_blas)
{
  double work = n_operations * (is_in_blas ? 1 : PLAIN_LOOP_COST);

  return sg_op_check (self, work <= self->limits->work, SG_ERROR_LIMIT, "%s",
                      _ ("The arithmetic is beyond the limit for one step"));
}

gboolean
sg_op_can_go_on (SgOp *self)
{
  return self->error == NULL &&
         !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

guint
sg_op_resolve_axis (SgOp *self, gint64 axis, guint rank)
{
  if (!sg_op_check (self, axis >= -(gint64) rank && axis < rank, SG_ERROR_INVALID,
                    /* Translators: both placeholders are numbers. */
                    _ ("A tensor of rank %u has no axis %lld"), rank, (long long) axis))
    return 0;

  return axis < 0 ? axis + rank : axis;
}

gint64
sg_op_resolve_index (SgOp *self, gint64 index, gint64 length)
{
  if (index >= -length && index < length)
    return index < 0 ? index + length : index;

  /* Translators: both placeholders are numbers. */
  sg_op_check (self, FALSE, SG_ERROR_INVALID, _ ("Index %lld is out of range for a length of %lld"),
               (long long) index, (long long) length);
  return 0;
}

guint
sg_op_resolve_axes (SgOp *self, SgIntegers axes, guint rank)
{
  guint mask = 0;

  for (gint64 i = 0; i < axes.length; i++)
    {
      guint bit = 1u << sg_op_resolve_axis (self, axes.items[i], rank);

      if (!sg_op_check (self, (mask & bit) == 0, SG_ERROR_INVALID, "%s",
                        _ ("An axis is listed twice")))
        return 0;
      mask |= bit;
    }

  return mask;
}

const SgValue *
sg_op_get_attribute (SgOp *self, const char *name, SgValueKind kind)
{
  const SgValue *value = sg_properties_lookup (&self->properties, name);

  g_ptr_array_add (self->known_attributes, (gpointer) name);
  return value != NULL && sg_op_check_valid (self, name, value->kind == kind) ? value : NULL;
}

gint64
sg_op_get_integer (SgOp *self, const char *name, gint64 fallback)
{
  const SgValue *value = sg_op_get_attribute (self, name, SG_VALUE_INTEGER);

  return value != NULL ? value->integer : fallback;
}

double
sg_op_get_real (SgOp *self, const char *name, double fallback)
{
  const SgValue *value = sg_op_get_attribute (self, name, SG_VALUE_FLOAT);

  return value != NULL ? value->real : (float) fallback;
}

SgElementType
sg_op_get_type (SgOp *self, const char *name, SgElementType fallback)
{
  gint64 code = sg_op_get_integer (self, name, 0);
  SgElementType type = sg_element_type_from_code (code);

  sg_op_check_supported (self, name, code == 0 || type != SG_ELEMENT_UNKNOWN);
  return code != 0 ? type : fallback;
}

SgTensor *
sg_op_get_list (SgOp *self, const char *name, SgValueKind item_kind)
{
  const SgValue *value = sg_op_get_attribute (self, name, SG_VALUE_ARRAY);
  SgElementType type = item_kind == SG_VALUE_FLOAT ? SG_ELEMENT_FLOAT32 : SG_ELEMENT_INT64;
  SgTensor *list = value != NULL ? sg_op_new_vector (self, type, value->n_items) : NULL;

  for (gint64 i = 0; list != NULL && i < list->n_elements; i++)
    if (!sg_op_check_valid (self, name, value->items[i].kind == item_kind))
      return NULL;
    else if (item_kind == SG_VALUE_FLOAT)
      ((float *) list->data)[i] = (float) value->items[i].real;
    else
      ((gint64 *) list->data)[i] = value->items[i].integer;

  return list;
}

static SgIntegers
to_integers (const SgTensor *tensor)
{
  return tensor != NULL ? (SgIntegers){ tensor->data, tensor->n_elements } : (SgIntegers){ 0 };
}

SgIntegers
sg_op_get_integers (SgOp *self, const char *name)
{
  return to_integers (sg_op_get_list (self, name, SG_VALUE_INTEGER));
}

guint
sg_op_get_choice (SgOp *self, const char *name, const char *const *choices)
{
  const SgValue *value = sg_op_get_attribute (self, name, SG_VALUE_STRING);

  for (guint i = 0; value != NULL && choices[i] != NULL; i++)
    if (g_str_equal (choices[i], value->string))
      return i;

  sg_op_check_supported (self, name, value == NULL);
  return 0;
}

SgTensor *
sg_op_get_input (SgOp *self, guint index)
{
  self->n_known_inputs = MAX (self->n_known_inputs, index + 1);
  return index < self->n_inputs ? self->inputs[index] : NULL;
}

SgTensor *
sg_op_get_scalar_input (SgOp *self, guint index)
{
  SgTensor *input = sg_op_get_input (self, index);

  if (input == NULL || !sg_op_check_shapes (self, input->n_elements == 1))
    return NULL;

  return sg_op_reshape (self, input, &(SgShape){ 0 });
}

static SgTypeSet
classify (SgElementType type)
{
  if (type == SG_ELEMENT_BOOL)
    return SG_TAKES_BOOL;
  return sg_is_float (type) ? SG_TAKES_FLOATS : SG_TAKES_INTEGERS;
}

SgIntegers
sg_op_get_input_integers (SgOp *self, guint index)
{
  SgTensor *input = sg_op_get_input (self, index);

  check_types (self, input == NULL || classify (input->type) == SG_TAKES_INTEGERS);
  return to_integers (sg_op_cast (self, input, SG_ELEMENT_INT64));
}

SgIntegers
sg_op_get_moved_integers (SgOp *self, const char *name, guint index, gint64 opset)
{
  return self->opset < opset ? sg_op_get_integers (self, name)
                             : sg_op_get_input_integers (self, index);
}

static gboolean
check_present (SgOp *self, guint n_inputs)
{
  for (guint i = 0; i < n_inputs; i++)
    /* Translators: %u is the position of an operator’s input. */
    sg_op_check (self, sg_op_get_input (self, i) != NULL, SG_ERROR_INVALID,
                 _ ("Input %u is missing"), i);

  return self->error == NULL;
}

gboolean
sg_op_check_variadic (SgOp *self)
{
  for (guint i = 0; i < self->n_inputs; i++)
    if (!sg_op_check_alike (self, self->inputs[0], self->inputs[i]))
      return FALSE;

  return check_present (self, self->n_inputs);
}

gboolean
sg_op_wants_output (SgOp *self, guint index)
{
  const SgValue *names = sg_properties_lookup (&self->properties, SG_DATAFLOW_OUTPUTS);

  return index < self->n_outputs && (self->parent != NULL || names->items[index].string[0] != '\0');
}

void
sg_op_set_output (SgOp *self, guint index, SgTensor *tensor)
{
  if (sg_op_wants_output (self, index))
    g_set_object (&self->outputs[index], tensor);
}

SgTensor *
sg_op_adopt (SgOp *self, SgTensor *tensor)
{
  if (tensor == NULL)
    return NULL;

  g_ptr_array_add (self->tensors, tensor);
  self->size += sg_tensor_get_size (tensor);
  return sg_op_check (self, self->size <= self->limits->needed_size, SG_ERROR_LIMIT, "%s",
                      _ ("The intermediate results are beyond the memory limit"))
             ? tensor
             : NULL;
}

void
sg_op_release (SgOp *self, SgTensor *tensor)
{
  guint index;

  if (g_ptr_array_find (self->tensors, tensor, &index))
    {
      self->size -= sg_tensor_get_size (tensor);
      g_ptr_array_remove_index_fast (self->tensors, index);
    }
}

static gboolean
check_size (SgOp *self, SgElementType type, const SgShape *shape)
{
  return self->error == NULL && sg_shape_check (shape, sg_element_type_get_size (type),
                                                self->limits->tensor_size, &self->error);
}

SgTensor *
sg_op_new_tensor (SgOp *self, SgElementType type, const SgShape *shape)
{
  if (!check_size (self, type, shape))
    return NULL;

  return sg_op_adopt (self, sg_tensor_new (type, shape, &self->error));
}

SgTensor *
sg_op_new_vector (SgOp *self, SgElementType type, gint64 length)
{
  return sg_op_new_tensor (self, type, &(SgShape){ 1, { length } });
}

SgTensor *
sg_op_new_scalar (SgOp *self, SgElementType type, double number)
{
  SgTensor *scalar = sg_op_new_tensor (self, type, &(SgShape){ 0 });

  if (scalar != NULL)
    sg_elements_convert (type, scalar->data, SG_ELEMENT_FLOAT64, &number, 1);
  return scalar;
}

gpointer
sg_op_new_buffer (SgOp *self, gint64 n_items, gsize item_size)
{
  SgTensor *bytes =
      sg_op_new_tensor (self, SG_ELEMENT_UINT8, &(SgShape){ 2, { n_items, item_size } });

  return bytes != NULL ? bytes->data : NULL;
}

SgTensor *
sg_op_cast (SgOp *self, SgTensor *tensor, SgElementType type)
{
  SgTensor *result;

  if (tensor == NULL || self->error != NULL)
    return NULL;
  if (tensor->type == type)
    return tensor;

  result = sg_op_new_tensor (self, type, &tensor->shape);
  if (result != NULL)
    sg_elements_convert (type, result->data, tensor->type, tensor->data, tensor->n_elements);
  return result;
}

SgTensor *
sg_op_reshape (SgOp *self, SgTensor *tensor, const SgShape *shape)
{
  if (tensor == NULL || !check_size (self, tensor->type, shape) ||
      !sg_op_check_shapes (self, sg_shape_count (shape, 0, shape->rank) == tensor->n_elements))
    return NULL;

  return sg_op_adopt (self, sg_tensor_reshape (tensor, shape));
}

gboolean
sg_op_init_shape (SgOp *self, SgShape *shape, SgIntegers dims)
{
  return self->error == NULL && sg_shape_init (shape, dims.items, dims.length, &self->error);
}

gboolean
sg_op_extend_shape (SgOp *self, SgShape *shape, const SgShape *from, guint first, guint end)
{
  gint64 dims[2 * SG_MAX_RANK];
  gint64 rank = 0;

  for (guint axis = 0; axis < shape->rank; axis++)
    dims[rank++] = shape->dims[axis];
  for (guint axis = first; axis < end; axis++)
    dims[rank++] = from->dims[axis];

  return sg_op_init_shape (self, shape, (SgIntegers){ dims, rank });
}

static gboolean
check_first_type (SgOp *self)
{
  SgElementType type = self->entry->n_required_inputs > 0 ? self->inputs[0]->type : SG_ELEMENT_BOOL;

  return sg_op_check (self, (self->entry->types & classify (type)) != 0, SG_ERROR_UNSUPPORTED,
                      /* Translators: %s is a type such as “int32”. */
                      _ ("The operator does not support the type %s"),
                      sg_element_type_get_name (type));
}

static void
check_nothing_was_ignored (SgOp *self)
{
  const SgProperties *properties = &self->properties;

  for (guint i = 0; i < properties->n_items; i++)
    {
      const char *key = properties->items[i].key;

      sg_op_check (
          self,
          sg_dataflow_is_reserved_key (key) ||
              g_ptr_array_find_with_equal_func (self->known_attributes, key, g_str_equal, NULL),
          SG_ERROR_UNSUPPORTED,
          /* Translators: the placeholders are a name and a version number. */
          _ ("The attribute “%s” is not supported in opset %d"), key, (int) self->opset);
    }

  for (guint i = self->n_known_inputs; i < self->n_inputs; i++)
    sg_op_check (self, self->inputs[i] == NULL, SG_ERROR_UNSUPPORTED,
                 /* Translators: the placeholders are a position and a version number. */
                 _ ("Input %u is not supported in opset %d"), i, (int) self->opset);

  for (guint i = 0; i < self->n_outputs; i++)
    sg_op_check (self, self->outputs[i] != NULL || !sg_op_wants_output (self, i),
                 SG_ERROR_UNSUPPORTED,
                 /* Translators: %u is the position of an operator’s output. */
                 _ ("Output %u is not supported"), i);
}

static SgTensor *
run_entry (SgOp *self)
{
  return check_present (self, self->entry->n_required_inputs) && check_first_type (self)
             ? self->entry->run (self)
             : NULL;
}

SgTensor *
sg_op_call (SgOp *self,
            const char *name,
            const SgProperty *attributes,
            SgTensor **inputs,
            guint n_inputs)
{
  g_autoptr (GPtrArray) tensors = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) known_attributes = g_ptr_array_new ();
  SgTensor *result = NULL;
  SgOp inner = *self;

  if (!sg_op_can_go_on (self))
    return NULL;

  inner.entry = sg_operator_find (name, SG_NEWEST_OPSET, NULL);
  inner.opset = SG_NEWEST_OPSET;
  inner.inputs = inputs;
  inner.n_inputs = n_inputs;
  inner.outputs = &result;
  inner.n_outputs = 1;
  inner.parent = self;
  inner.tensors = tensors;
  if (attributes != NULL)
    {
      inner.known_attributes = known_attributes;
      inner.properties = (SgProperties){ attributes, 0 };
      while (attributes[inner.properties.n_items].key != NULL)
        inner.properties.n_items++;
    }

  sg_op_set_output (&inner, 0, run_entry (&inner));
  self->error = inner.error;
  return sg_op_adopt (self, result);
}

gboolean
sg_op_run (SgOp *self, GError **error)
{
  g_autoptr (GPtrArray) tensors = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) known_attributes = g_ptr_array_new ();

  self->tensors = tensors;
  self->known_attributes = known_attributes;

  sg_op_set_output (self, 0, run_entry (self));
  check_nothing_was_ignored (self);
  if (self->error == NULL)
    return TRUE;

  for (guint i = 0; i < self->n_outputs; i++)
    g_clear_object (&self->outputs[i]);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
