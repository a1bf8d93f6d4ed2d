#include "config.h"

#include "parser/onnx/sg-onnx-identity.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/diff/sg-digest.h"
#include "parser/onnx/sg-onnx-tensor.h"
#include "util/sg-error.h"

#define CHUNK_SIZE ((gsize) 1 << 16)

/* By the number of the element type. Strings have no size. */
static const guint8 element_bits[] = { 0,  32,  8,  8, 16, 16, 32, 64, 0, 8, 16, 64, 32, 64,
                                       64, 128, 16, 8, 8,  8,  8,  4,  4, 4, 8,  2,  2 };

static guint64
hash_shape (const Onnx__TensorShapeProto *shape)
{
  guint64 hash = shape != NULL;

  for (gsize i = 0; shape != NULL && i < shape->n_dim; i++)
    {
      const Onnx__TensorShapeProto__Dimension *dim = shape->dim[i];

      if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE)
        hash = sg_hash_mix (hash, dim->dim_value);
      else if (dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM)
        hash = sg_hash_mix (hash, sg_hash_bytes (dim->dim_param, strlen (dim->dim_param)));
      else
        hash = sg_hash_mix (hash, sg_hash_bytes ("", 0));
    }

  return hash;
}

guint64
sg_onnx_identify_type (const Onnx__TypeProto *type, gboolean with_outer_shape)
{
  guint64 kind = type != NULL ? type->value_case : ONNX__TYPE_PROTO__VALUE__NOT_SET;

  switch (kind)
    {
    case ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE:
      return sg_hash_mix (sg_hash_mix (kind, type->tensor_type->elem_type),
                          with_outer_shape ? hash_shape (type->tensor_type->shape) : 0);
    case ONNX__TYPE_PROTO__VALUE_SPARSE_TENSOR_TYPE:
      return sg_hash_mix (sg_hash_mix (kind, type->sparse_tensor_type->elem_type),
                          hash_shape (type->sparse_tensor_type->shape));
    case ONNX__TYPE_PROTO__VALUE_SEQUENCE_TYPE:
      return sg_hash_mix (kind, sg_onnx_identify_type (type->sequence_type->elem_type, TRUE));
    case ONNX__TYPE_PROTO__VALUE_OPTIONAL_TYPE:
      return sg_hash_mix (kind, sg_onnx_identify_type (type->optional_type->elem_type, TRUE));
    case ONNX__TYPE_PROTO__VALUE_MAP_TYPE:
      return sg_hash_mix (sg_hash_mix (kind, type->map_type->key_type),
                          sg_onnx_identify_type (type->map_type->value_type, TRUE));
    default:
      return kind;
    }
}

guint64
sg_onnx_identify_form (int type, const gint64 *dims, gsize n_dims)
{
  return sg_hash_mix (type, sg_hash_bytes (dims, n_dims * sizeof *dims));
}

/* 0 if that is not known. */
static guint
get_element_bits (const Onnx__TensorProto *proto)
{
  return (guint) proto->data_type < G_N_ELEMENTS (element_bits) ? element_bits[proto->data_type]
                                                                : 0;
}

static gboolean
count_bits (const Onnx__TensorProto *proto, guint64 *n_bits)
{
  *n_bits = get_element_bits (proto);
  for (gsize i = 0; i < proto->n_dims; i++)
    if (!g_uint64_checked_mul (n_bits, *n_bits, proto->dims[i]))
      return FALSE;

  return get_element_bits (proto) > 0;
}

static void
append_numbers (GString *raw, gconstpointer list, gsize length, gsize size, gsize kept_size)
{
  for (gsize i = 0; i < length; i++)
    {
      guint64 number = 0;
      guint32 half = 0;

      memcpy (size == sizeof half ? (void *) &half : &number, (const char *) list + i * size, size);
      number = GUINT64_TO_LE (number | half);
      g_string_append_len (raw, (const char *) &number, MIN (size, kept_size));
    }
}

/* The listed elements as raw data. Those of less than a byte are listed already packed. */
static GBytes *
pack_lists (const Onnx__TensorProto *proto)
{
  gsize size = get_element_bits (proto) > 0 ? (get_element_bits (proto) + 7) / 8 : sizeof (guint64);
  GString *raw = g_string_new (NULL);

  append_numbers (raw, proto->float_data, proto->n_float_data, sizeof (float), size);
  append_numbers (raw, proto->double_data, proto->n_double_data, sizeof (double), size);
  append_numbers (raw, proto->int32_data, proto->n_int32_data, sizeof (gint32), size);
  append_numbers (raw, proto->int64_data, proto->n_int64_data, sizeof (gint64), size);
  append_numbers (raw, proto->uint64_data, proto->n_uint64_data, sizeof (guint64), size);
  return g_string_free_to_bytes (raw);
}

GInputStream *
sg_onnx_open_elements (const SgOnnxFile *file,
                       const Onnx__TensorProto *proto,
                       gsize *size,
                       GError **error)
{
  g_autoptr (GBytes) packed = NULL;
  guint64 n_bits;

  if (sg_onnx_tensor_get_location (proto) != NULL)
    {
      if (!count_bits (proto, &n_bits))
        {
          g_set_error_literal (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                               _ ("The size of the tensor is not known"));
          return NULL;
        }

      *size = n_bits / 8 + (n_bits % 8 != 0);
      return sg_onnx_tensor_open_external (file, proto, *size, error);
    }

  if (proto->has_raw_data)
    {
      const guint8 *data = sg_onnx_file_get_raw_data (file, proto, size);

      return g_memory_input_stream_new_from_data (data, (gssize) *size, NULL);
    }

  packed = pack_lists (proto);
  *size = g_bytes_get_size (packed);
  return g_memory_input_stream_new_from_bytes (packed);
}

gboolean
sg_onnx_identify_elements (const SgOnnxFile *file,
                           const Onnx__TensorProto *proto,
                           guint64 *hash,
                           GError **error)
{
  gsize size = 0;
  g_autoptr (GInputStream) stream = sg_onnx_open_elements (file, proto, &size, error);
  g_autofree guint8 *chunk = g_malloc (MIN (size, CHUNK_SIZE));
  guint64 n_bits;

  if (stream == NULL)
    return FALSE;

  *hash = proto->segment != NULL ? sg_hash_mix (proto->segment->begin, proto->segment->end) : 0;
  for (gsize i = 0; i < proto->n_string_data; i++)
    *hash =
        sg_hash_mix (*hash, sg_hash_bytes (proto->string_data[i].data, proto->string_data[i].len));

  for (gsize length; size > 0; size -= length)
    {
      if (!g_input_stream_read_all (stream, chunk, MIN (size, CHUNK_SIZE), &length, NULL, error))
        return FALSE;

      if (length == 0)
        {
          g_set_error_literal (error, SG_ERROR, SG_ERROR_TRUNCATED,
                               _ ("The file ends before the tensor does"));
          return FALSE;
        }

      /* The rest of the last byte is padding. */
      if (length == size && count_bits (proto, &n_bits) && n_bits % 8 != 0)
        chunk[length - 1] &= (1u << n_bits % 8) - 1;
      *hash = sg_hash_mix (*hash, sg_hash_bytes (chunk, length));
    }

  return TRUE;
}

gboolean
sg_onnx_identify_sparse_elements (const SgOnnxFile *file,
                                  const Onnx__SparseTensorProto *proto,
                                  guint64 *hash,
                                  GError **error)
{
  g_autoptr (SgTensor) indices = NULL;
  g_autofree gint64 *numbers = NULL;
  gsize rank;

  *hash = 0;
  if (proto->values != NULL && !sg_onnx_identify_elements (file, proto->values, hash, error))
    return FALSE;
  if (proto->indices == NULL)
    return TRUE;

  indices = sg_onnx_tensor_load (file, proto->indices, error);
  if (indices == NULL)
    return FALSE;

  numbers = g_new (gint64, indices->n_elements);
  sg_elements_convert (SG_ELEMENT_INT64, numbers, indices->type, indices->data,
                       indices->n_elements);

  /* An index is either one number or a row of coordinates. */
  rank = indices->shape.rank == 2 && indices->shape.dims[1] == (gint64) proto->n_dims
             ? proto->n_dims
             : 1;
  for (gsize i = 0; i < (gsize) indices->n_elements; i += rank)
    {
      guint64 place = numbers[i];

      for (gsize axis = 1; axis < rank; axis++)
        place = place * proto->dims[axis] + numbers[i + axis];
      *hash = sg_hash_mix (*hash, place);
    }

  return TRUE;
}
