#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* Reads a NumPy .npy file or an ONNX TensorProto, known by its content. Messages name the file.
 * Blocks. */
SgTensor *sg_tensor_file_load (const char *path, GError **error);

/* The name that a TensorProto gives itself. NULL for any other file. Blocks. */
char *sg_tensor_file_read_name (const char *path);

SgTensor *sg_tensor_file_parse (GBytes *contents, GError **error);

G_END_DECLS
