#include "config.h"

#include "parser/onnx/sg-onnx-tensor.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "model/tensor/sg-narrow.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-onnx-identity.h"
#include "util/sg-error.h"
#include "util/sg-inputs.h"

#define MAX_DESCRIBED_SIZE 128

typedef struct
{
  SgOnnxFile *file;
  const Onnx__TensorProto *proto; /* the values of a sparse tensor, which may be NULL */
  const Onnx__SparseTensorProto *sparse;
} Stored;

static const char *
find_external_entry (const Onnx__TensorProto *proto, const char *key, const char *fallback)
{
  for (gsize i = 0; i < proto->n_external_data; i++)
    if (g_strcmp0 (proto->external_data[i]->key, key) == 0 &&
        proto->external_data[i]->value != NULL)
      return proto->external_data[i]->value;

  return fallback;
}

const char *
sg_onnx_tensor_get_location (const Onnx__TensorProto *proto)
{
  if (proto->data_location != ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL)
    return NULL;

  return find_external_entry (proto, "location", "");
}

static GFile *
follow_links (GFile *file)
{
  g_autofree char *path = realpath (g_file_peek_path (file), NULL);

  return path != NULL ? g_file_new_for_path (path) : NULL;
}

/* The folder of @file, without links. Either may be NULL. */
static GFile *
find_folder (GFile *file)
{
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;

  return folder != NULL ? follow_links (folder) : NULL;
}

static gboolean
lies_in (GFile *file, GFile *folder)
{
  return file != NULL && folder != NULL && g_file_has_prefix (file, folder);
}

/* In Hugging Face's cache, a model and its weights are links into one other folder. So a model has
 * two folders: the one in which it was opened, and the one that really holds it. */
static GFile *
find_external_file (const char *model_path, const char *location, GError **error)
{
  g_autoptr (GFile) model = model_path != NULL ? g_file_new_for_path (model_path) : NULL;
  g_autoptr (GFile) real_model = model != NULL ? follow_links (model) : NULL;
  g_autoptr (GFile) folder = find_folder (model);
  g_autoptr (GFile) real_folder = find_folder (real_model);
  g_autoptr (GFile) named = folder != NULL ? g_file_resolve_relative_path (folder, location) : NULL;
  gboolean is_inside = lies_in (named, folder);
  g_autoptr (GFile) file = is_inside ? follow_links (named) : NULL;

  if (is_inside && file == NULL && real_folder != NULL)
    {
      g_autoptr (GFile) beside = g_file_resolve_relative_path (real_folder, location);

      file = follow_links (beside);
    }

  if (!is_inside || (file != NULL && !lies_in (file, folder) && !lies_in (file, real_folder)))
    g_set_error_literal (error, SG_ERROR, SG_ERROR_INVALID,
                         _ ("The file is not within the model’s folder"));
  else if (file == NULL || !g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_REGULAR))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The file is missing"));
  else
    return g_steal_pointer (&file);

  return NULL;
}

static gboolean
find_offset (const Onnx__TensorProto *proto, gsize size, guint64 *offset, GError **error)
{
  const char *length = find_external_entry (proto, "length", NULL);

  if (g_ascii_string_to_unsigned (find_external_entry (proto, "offset", "0"), 10, 0,
                                  G_MAXINT64 - size, offset, NULL) &&
      (length == NULL || g_ascii_string_to_unsigned (length, 10, size, size, NULL, NULL)))
    return TRUE;

  g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                       _ ("The offset or length of the data does not fit the tensor"));
  return FALSE;
}

GInputStream *
sg_onnx_tensor_open_external (const SgOnnxFile *file,
                              const Onnx__TensorProto *proto,
                              gsize size,
                              GError **error)
{
  g_autoptr (GFileInputStream) stream = NULL;
  g_autoptr (GFile) external = NULL;
  guint64 offset;

  external = find_external_file (file->path, sg_onnx_tensor_get_location (proto), error);
  if (external == NULL || !find_offset (proto, size, &offset, error))
    return NULL;

  sg_inputs_add (g_file_peek_path (external), NULL);
  stream = g_file_read (external, NULL, error);
  if (stream == NULL || !g_seekable_seek (G_SEEKABLE (stream), offset, G_SEEK_SET, NULL, error))
    return NULL;

  return G_INPUT_STREAM (g_steal_pointer (&stream));
}

static SgTensor *
load_external (const SgOnnxFile *file,
               const Onnx__TensorProto *proto,
               SgElementType type,
               const SgShape *shape,
               GError **error)
{
  gsize size = sg_tensor_compute_size (type, shape, NULL);
  g_autoptr (GInputStream) stream = sg_onnx_tensor_open_external (file, proto, size, error);
  g_autofree char *data = NULL;
  goffset offset;

  if (stream == NULL)
    return NULL;

  offset = g_seekable_tell (G_SEEKABLE (stream));
  if (!g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_END, NULL, error))
    return NULL;

  size = CLAMP (g_seekable_tell (G_SEEKABLE (stream)) - offset, 0, (goffset) size);
  data = g_malloc (MAX (size, 1));
  if (!g_seekable_seek (G_SEEKABLE (stream), offset, G_SEEK_SET, NULL, error) ||
      !g_input_stream_read_all (stream, data, size, &size, NULL, error))
    return NULL;

  return sg_tensor_new_from_data (type, shape, data, size, G_LITTLE_ENDIAN, error);
}

static void
blame_external_file (const Onnx__TensorProto *proto, GError **error)
{
  g_autofree char *name = g_utf8_make_valid (sg_onnx_tensor_get_location (proto), -1);

  /* Translators: %s is a file's name, and what is wrong with it follows. */
  g_prefix_error (error, _ ("Cannot read the weights in “%s”: "), name);
}

static SgTensor *
load_list (const Onnx__TensorProto *proto, SgElementType type, const SgShape *shape, GError **error)
{
  SgElementType list_type = type;
  gconstpointer list;
  SgTensor *tensor;
  gsize length;

  if (type == SG_ELEMENT_FLOAT32)
    list = proto->float_data, length = proto->n_float_data;
  else if (type == SG_ELEMENT_FLOAT64)
    list = proto->double_data, length = proto->n_double_data;
  else if (type == SG_ELEMENT_INT64)
    list = proto->int64_data, length = proto->n_int64_data;
  else if (type == SG_ELEMENT_UINT32 || type == SG_ELEMENT_UINT64)
    list = proto->uint64_data, length = proto->n_uint64_data, list_type = SG_ELEMENT_UINT64;
  else
    list = proto->int32_data, length = proto->n_int32_data, list_type = SG_ELEMENT_INT32;

  if (length != (gsize) sg_shape_count (shape, 0, shape->rank))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                           _ ("The tensor does not hold as many elements as its shape needs"));
      return NULL;
    }

  /* A float16 is listed as its bits. */
  tensor = sg_tensor_new (type, shape, error);
  if (tensor != NULL && length > 0)
    sg_elements_convert (type == SG_ELEMENT_FLOAT16 ? SG_ELEMENT_UINT16 : type, tensor->data,
                         list_type, list, length);
  return tensor;
}

SgTensor *
sg_onnx_tensor_load (const SgOnnxFile *file, const Onnx__TensorProto *proto, GError **error)
{
  SgElementType type = sg_element_type_from_code (proto->data_type);
  const char *location = sg_onnx_tensor_get_location (proto);
  const guint8 *data;
  SgShape shape;
  gsize size;

  if (!sg_shape_init (&shape, proto->dims, proto->n_dims, error) ||
      sg_tensor_compute_size (type, &shape, error) < 0)
    return NULL;

  if (location != NULL)
    {
      SgTensor *tensor = load_external (file, proto, type, &shape, error);

      if (tensor == NULL)
        blame_external_file (proto, error);
      return tensor;
    }

  if (!proto->has_raw_data)
    return load_list (proto, type, &shape, error);

  data = sg_onnx_file_get_raw_data (file, proto, &size);
  return sg_tensor_new_from_data (type, &shape, data, size, G_LITTLE_ENDIAN, error);
}

static SgTensor *
load_dense (const SgOnnxFile *file, const Onnx__TensorProto *proto, gboolean widens, GError **error)
{
  SgElementType type = sg_element_type_from_code (proto->data_type);
  g_autoptr (GInputStream) stream = NULL;
  SgTensor *tensor = NULL;
  gsize size = 0;
  SgShape shape;

  if (!widens || sg_narrow_get_holder (type) == type)
    return sg_onnx_tensor_load (file, proto, error);

  if (!sg_shape_init (&shape, proto->dims, proto->n_dims, error))
    return NULL;

  stream = sg_onnx_open_elements (file, proto, &size, error);
  if (stream != NULL)
    tensor = sg_narrow_read (type, &shape, stream, size, error);
  if (tensor == NULL && sg_onnx_tensor_get_location (proto) != NULL)
    blame_external_file (proto, error);
  return tensor;
}

/* An index is either one number or a row of coordinates. Returns -1 for one outside @dense. */
static gint64
find_place (const SgTensor *dense, const SgTensor *indices, gint64 row)
{
  guint rank = indices->shape.rank == 2 ? dense->shape.rank : 1;
  gint64 place = 0;

  for (guint axis = 0; axis < rank; axis++)
    {
      gint64 length = indices->shape.rank == 2 ? dense->shape.dims[axis] : dense->n_elements;
      gint64 index = sg_tensor_get_integer (indices, row * rank + axis);

      if (index < 0 || index >= length)
        return -1;
      place = place * length + index;
    }

  return place;
}

static gboolean
scatter (SgTensor *dense, const SgTensor *values, const SgTensor *indices)
{
  gint64 rank = indices->shape.rank == 2 ? dense->shape.rank : 1;

  if (indices->n_elements != values->n_elements * rank)
    return FALSE;

  for (gint64 i = 0; i < values->n_elements; i++)
    {
      gint64 place = find_place (dense, indices, i);

      if (place < 0)
        return FALSE;
      memcpy (sg_tensor_at (dense, place), sg_tensor_at (values, i),
              sg_element_type_get_size (dense->type));
    }

  return TRUE;
}

static SgTensor *
load_sparse (const SgOnnxFile *file,
             const Onnx__SparseTensorProto *proto,
             gboolean widens,
             GError **error)
{
  g_autoptr (SgTensor) values = NULL;
  g_autoptr (SgTensor) indices = NULL;
  g_autoptr (SgTensor) dense = NULL;
  SgShape shape;

  if (proto->values != NULL && proto->indices != NULL)
    {
      if (!sg_shape_init (&shape, proto->dims, proto->n_dims, error) ||
          (values = load_dense (file, proto->values, widens, error)) == NULL ||
          (indices = sg_onnx_tensor_load (file, proto->indices, error)) == NULL ||
          (dense = sg_tensor_new_filled (values->type, &shape, SG_FILL_ZEROS, 0, error)) == NULL)
        return NULL;

      if (scatter (dense, values, indices))
        return g_steal_pointer (&dense);
    }

  g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                       _ ("The indices of the sparse tensor do not fit its values and shape"));
  return NULL;
}

static SgTensor *
stored_load (gpointer data, gboolean widens, GError **error)
{
  Stored *self = data;

  return self->sparse != NULL ? load_sparse (self->file, self->sparse, widens, error)
                              : load_dense (self->file, self->proto, widens, error);
}

static gboolean
stored_hash_elements (gpointer data, guint64 *hash, GError **error)
{
  Stored *self = data;

  if (self->sparse != NULL
          ? sg_onnx_identify_sparse_elements (self->file, self->sparse, hash, error)
          : sg_onnx_identify_elements (self->file, self->proto, hash, error))
    return TRUE;

  if (self->proto != NULL && sg_onnx_tensor_get_location (self->proto) != NULL)
    blame_external_file (self->proto, error);
  return FALSE;
}

static void
stored_free (gpointer data)
{
  Stored *self = data;

  sg_onnx_file_unref (self->file);
  g_free (self);
}

static const SgStoredTensorFuncs stored_funcs = { stored_load, stored_hash_elements, stored_free };

static SgStoredTensor *
store (Stored stored, const gint64 *dims, gsize n_dims)
{
  int type = stored.proto != NULL ? stored.proto->data_type : 0;
  guint64 form = sg_onnx_identify_form (type, dims, n_dims);
  SgShape shape = { 0 };

  sg_shape_init (&shape, dims, n_dims, NULL);

  /* The complement is the form of no dense tensor. */
  return sg_stored_tensor_new (&stored_funcs, g_memdup2 (&stored, sizeof stored),
                               stored.sparse != NULL ? ~form : form,
                               sg_element_type_from_code (type), &shape);
}

SgStoredTensor *
sg_onnx_tensor_store (SgOnnxFile *file, const Onnx__TensorProto *proto)
{
  return store ((Stored){ sg_onnx_file_ref (file), proto }, proto->dims, proto->n_dims);
}

SgStoredTensor *
sg_onnx_tensor_store_sparse (SgOnnxFile *file, const Onnx__SparseTensorProto *proto)
{
  return store ((Stored){ sg_onnx_file_ref (file), proto->values, proto }, proto->dims,
                proto->n_dims);
}

static gboolean
is_small (SgElementType type, const SgShape *shape)
{
  return (gsize) sg_tensor_compute_size (sg_narrow_get_holder (type), shape, NULL) <=
         MAX_DESCRIBED_SIZE;
}

/* The parts of a damaged sparse tensor may be far bigger than its shape. */
static gboolean
is_quick_to_load (const Onnx__TensorProto *proto)
{
  SgShape shape;

  return proto != NULL && sg_onnx_tensor_get_location (proto) == NULL &&
         sg_shape_init (&shape, proto->dims, proto->n_dims, NULL) &&
         sg_shape_check (&shape, 1, MAX_DESCRIBED_SIZE * SG_MAX_RANK, NULL);
}

/* Of @values alone, or of all of @sparse if that is not NULL. */
static char *
describe (const SgOnnxFile *file,
          const Onnx__TensorProto *values,
          const Onnx__SparseTensorProto *sparse,
          gboolean briefly)
{
  SgElementType type = sg_element_type_from_code (values != NULL ? values->data_type : 0);
  g_autoptr (SgTensor) small = NULL;
  SgShape shape = { 0 };
  gboolean has_shape = sparse != NULL ? sg_shape_init (&shape, sparse->dims, sparse->n_dims, NULL)
                                      : sg_shape_init (&shape, values->dims, values->n_dims, NULL);

  if (has_shape && is_small (type, &shape) &&
      (sparse != NULL ? is_quick_to_load (values) && is_quick_to_load (sparse->indices)
                      : sg_onnx_tensor_get_location (values) == NULL))
    small = sparse != NULL ? load_sparse (file, sparse, TRUE, NULL)
                           : load_dense (file, values, TRUE, NULL);

  if (small != NULL)
    return briefly ? sg_tensor_to_label_as (small, type) : sg_tensor_to_text_as (small, type);
  return briefly ? sg_tensor_type_to_label (type, &shape) : sg_tensor_type_to_text (type, &shape);
}

char *
sg_onnx_tensor_describe (const SgOnnxFile *file, const Onnx__TensorProto *proto, gboolean briefly)
{
  return describe (file, proto, NULL, briefly);
}

char *
sg_onnx_tensor_describe_sparse (const SgOnnxFile *file,
                                const Onnx__SparseTensorProto *proto,
                                gboolean briefly)
{
  g_autofree char *text = describe (file, proto->values, proto, briefly);

  return g_strconcat (briefly ? "" : "sparse ", text, NULL);
}
