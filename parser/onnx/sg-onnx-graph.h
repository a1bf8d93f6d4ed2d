#pragma once

#include "model/sg-graph.h"
#include "parser/onnx/sg-onnx-outline.h"

G_BEGIN_DECLS

/* Makes a graph as sg-dataflow.h describes it for each heading of @outline. An operator's id is its
 * position in the file; all other nodes follow. The main graph is given the graphs of @functions.
 */
GPtrArray *sg_onnx_import (SgOnnxFile *file,
                           const SgOnnxOutline *outline,
                           const GPtrArray *functions);

G_END_DECLS
