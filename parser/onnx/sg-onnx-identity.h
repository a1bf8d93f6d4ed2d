#pragma once

#include "parser/onnx/sg-onnx-file.h"

G_BEGIN_DECLS

/* Hashes of what parts of a model mean, which are the same however they are stored. They cover
 * every element type, whether or not a tensor can hold it. */

guint64 sg_onnx_identify_type (const Onnx__TypeProto *type, gboolean with_outer_shape);

/* Of the element type and the dimensions. */
guint64 sg_onnx_identify_form (int type, const gint64 *dims, gsize n_dims);

gboolean sg_onnx_identify_elements (const SgOnnxFile *file,
                                    const Onnx__TensorProto *proto,
                                    guint64 *hash,
                                    GError **error);
gboolean sg_onnx_identify_sparse_elements (const SgOnnxFile *file,
                                           const Onnx__SparseTensorProto *proto,
                                           guint64 *hash,
                                           GError **error);

/* The @size bytes of the elements as raw data, wherever and however they are stored. */
GInputStream *sg_onnx_open_elements (const SgOnnxFile *file,
                                     const Onnx__TensorProto *proto,
                                     gsize *size,
                                     GError **error);

G_END_DECLS
