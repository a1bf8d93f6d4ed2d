#pragma once

#include "model/sg-graph.h"
#include "parser/onnx/sg-onnx-file.h"

G_BEGIN_DECLS

/* Each makes a graph as sg-dataflow.h describes it, and adds a reference to every graph nested in
 * it to @subgraphs. An operator's id is its position in the file; all other nodes follow. */
SgGraph *sg_onnx_import_model (SgOnnxFile *file,
                               const char *fallback_title,
                               const GPtrArray *functions,
                               GPtrArray *subgraphs);
SgGraph *sg_onnx_import_function (SgOnnxFile *file,
                                  const Onnx__FunctionProto *function,
                                  GPtrArray *subgraphs);

G_END_DECLS
