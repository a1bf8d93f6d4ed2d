#pragma once

#include "parser/onnx/sg-onnx-file.h"

G_BEGIN_DECLS

/* What a graph says of one of its values before any run. Each field may be NULL. */
typedef struct
{
  const char *type;  /* “float32[batch×3]” */
  const char *label; /* “batch×3”, where a shape is declared */
  const Onnx__TensorProto *tensor;
  const Onnx__SparseTensorProto *sparse;
} SgOnnxValue;

/* By their names, which are not repaired. The values are in @arena. */
GHashTable *sg_onnx_list_values (const Onnx__GraphProto *graph, SgArena *arena);

/* “float32” or “sequence<int64>”. */
char *sg_onnx_name_type (const Onnx__TypeProto *type);

G_END_DECLS
