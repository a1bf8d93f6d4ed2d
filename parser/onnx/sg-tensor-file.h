#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* Reads a NumPy .npy file or an ONNX TensorProto, known by its content. Messages name the file.
 * Blocks. */
SgTensor *sg_tensor_file_load (const char *path, GError **error);

SgTensor *sg_tensor_file_parse (GBytes *contents, GError **error);

G_END_DECLS
