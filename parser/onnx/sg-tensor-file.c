#include "config.h"

#include "parser/onnx/sg-tensor-file.h"

#include <glib/gi18n.h>

#include "model/sg-error.h"
#include "model/tensor/sg-npy.h"
#include "parser/onnx/sg-onnx-tensor.h"

#define MAX_FILE_SIZE (SG_MAX_TENSOR_SIZE + (1 << 16))
#define READ_SIZE (1 << 16)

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

/* g_file_load_bytes() would read a device without end. */
static GBytes *
read_file (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (GString) contents = g_string_new (NULL);
  char buffer[READ_SIZE];

  while (stream != NULL && contents->len <= MAX_FILE_SIZE)
    {
      gssize n_read = g_input_stream_read (G_INPUT_STREAM (stream), buffer, READ_SIZE, NULL, error);

      if (n_read <= 0)
        return n_read == 0 ? g_string_free_to_bytes (g_steal_pointer (&contents)) : NULL;
      g_string_append_len (contents, buffer, n_read);
    }

  if (stream != NULL)
    g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                         _ ("The file is beyond the memory limit for a tensor"));
  return NULL;
}

SgTensor *
sg_tensor_file_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = read_file (path, error);
  SgTensor *tensor = contents != NULL ? sg_tensor_file_parse (contents, error) : NULL;
  g_autofree char *name = g_filename_display_name (path);

  /* GIO's messages name the file already. */
  if (tensor == NULL && error != NULL && (*error)->domain == SG_ERROR)
    /* Translators: %s is a file name, and what is wrong with it follows. */
    g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return tensor;
}
