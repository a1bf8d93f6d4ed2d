#pragma once

#include "model/tensor/sg-stored-tensor.h"
#include "parser/onnx/sg-onnx-file.h"

G_BEGIN_DECLS

/* @proto is a part of @file. */
SgTensor *sg_onnx_tensor_load (const SgOnnxFile *file,
                               const Onnx__TensorProto *proto,
                               GError **error);
SgStoredTensor *sg_onnx_tensor_store (SgOnnxFile *file, const Onnx__TensorProto *proto);
SgStoredTensor *sg_onnx_tensor_store_sparse (SgOnnxFile *file,
                                             const Onnx__SparseTensorProto *proto);

/* Opens the file that holds the @size bytes of an external tensor, at their beginning. */
GInputStream *sg_onnx_tensor_open_external (const SgOnnxFile *file,
                                            const Onnx__TensorProto *proto,
                                            gsize size,
                                            GError **error);

/* The name of the file that holds the data, or NULL if that is the tensor's own file. */
const char *sg_onnx_tensor_get_location (const Onnx__TensorProto *proto);

/* The type and shape, or the elements if they are few and need no other file. */
char *sg_onnx_tensor_describe (const SgOnnxFile *file,
                               const Onnx__TensorProto *proto,
                               gboolean briefly);
char *sg_onnx_tensor_describe_sparse (const SgOnnxFile *file,
                                      const Onnx__SparseTensorProto *proto,
                                      gboolean briefly);

G_END_DECLS
