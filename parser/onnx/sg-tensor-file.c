#include "config.h"

#include "parser/onnx/sg-tensor-file.h"

#include <glib/gi18n.h>

#include "model/tensor/sg-npy.h"
#include "parser/onnx/sg-onnx-tensor.h"
#include "parser/sg-whole-file.h"
#include "util/sg-error.h"
#include "util/sg-inputs.h"

#define MAX_FILE_SIZE (SG_MAX_TENSOR_SIZE + (1 << 16))

SgTensor *
sg_tensor_file_parse (GBytes *contents, GError **error)
{
  g_autoptr (SgOnnxFile) file = NULL;
  const Onnx__TensorProto *proto;
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);

  if (sg_npy_sniff (data, size))
    return sg_npy_parse (data, size, error);

  file = sg_onnx_file_new (&onnx__tensor_proto__descriptor, contents, NULL, NULL, error);
  if (file == NULL)
    return NULL;

  proto = (const Onnx__TensorProto *) file->message;
  if (!proto->has_data_type)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_FORMAT,
                         size == 0 ? _ ("The file is empty")
                                   : _ ("This is neither a NumPy array nor an ONNX tensor"));
  else if (file->damage != NULL)
    g_propagate_error (error, g_error_copy (file->damage));
  else
    return sg_onnx_tensor_load (file, proto, error);

  return NULL;
}

/* A protobuf message has no magic number, but begins with a field's number, which is never 0. */
static gboolean
may_be_tensor (const guint8 *head, gsize size)
{
  return size > 0 && head[0] >> 3 != 0;
}

SgTensor *
sg_tensor_file_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = sg_whole_file_read (path, MAX_FILE_SIZE, may_be_tensor, error);
  SgTensor *tensor = contents != NULL ? sg_tensor_file_parse (contents, error) : NULL;
  g_autofree char *name = g_filename_display_name (path);

  if (tensor != NULL)
    sg_inputs_add (path, tensor);
  else if (contents != NULL)
    /* Translators: %s is a file name, and what is wrong with it follows. */
    g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return tensor;
}

static gboolean
may_be_proto (const guint8 *head, gsize size)
{
  return may_be_tensor (head, size) && !sg_npy_sniff (head, size);
}

char *
sg_tensor_file_read_name (const char *path)
{
  g_autoptr (GBytes) contents = sg_whole_file_read (path, MAX_FILE_SIZE, may_be_proto, NULL);
  g_autoptr (SgOnnxFile) file = NULL;

  if (contents != NULL &&
      may_be_proto (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents)))
    file = sg_onnx_file_new (&onnx__tensor_proto__descriptor, contents, NULL, NULL, NULL);

  return file != NULL ? g_strdup (((const Onnx__TensorProto *) file->message)->name) : NULL;
}
