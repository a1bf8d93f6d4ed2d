#pragma once

#include "model/sg-graph-builder.h"
#include "parser/onnx/sg-onnx-values.h"

G_BEGIN_DECLS

/* Collects one list of properties after another, in an arena. Text from the file is repaired, NULL
 * text adds nothing, and of two properties with one key the first stays. */
typedef struct _SgOnnxProperties SgOnnxProperties;

/* @builder keeps the tensors that the properties refer to. */
SgOnnxProperties *sg_onnx_properties_new (SgOnnxFile *file,
                                          SgArena *arena,
                                          SgGraphBuilder *builder);
void sg_onnx_properties_free (SgOnnxProperties *self);

void sg_onnx_properties_add (SgOnnxProperties *self, const char *key, SgValue value);
void sg_onnx_properties_add_text (SgOnnxProperties *self, const char *key, const char *text);
void sg_onnx_properties_add_names (SgOnnxProperties *self,
                                   const char *key,
                                   char **names,
                                   gsize n_names);
void sg_onnx_properties_add_declaration (SgOnnxProperties *self, const Onnx__ValueInfoProto *info);
void sg_onnx_properties_add_initializer (SgOnnxProperties *self, const Onnx__TensorProto *tensor);
void sg_onnx_properties_add_sparse (SgOnnxProperties *self, const Onnx__SparseTensorProto *sparse);
void sg_onnx_properties_add_outer (SgOnnxProperties *self, const SgOnnxValue *value);
void sg_onnx_properties_add_output_types (SgOnnxProperties *self,
                                          const Onnx__NodeProto *node,
                                          GHashTable *values);
void sg_onnx_properties_add_metadata (SgOnnxProperties *self, const Onnx__NodeProto *node);
void sg_onnx_properties_add_integer (SgOnnxProperties *self, const char *key, gint64 number);
void sg_onnx_properties_add_quantization (SgOnnxProperties *self, const Onnx__GraphProto *graph);
void sg_onnx_properties_add_model (SgOnnxProperties *self, const Onnx__ModelProto *model);

/* @graphs are those that the attribute holds, imported. Its key begins with @prefix. */
void sg_onnx_properties_add_attribute (SgOnnxProperties *self,
                                       const char *prefix,
                                       const Onnx__AttributeProto *attribute,
                                       SgGraph *const *graphs);

/* Ends the list and begins the next. */
SgProperties sg_onnx_properties_take (SgOnnxProperties *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgOnnxProperties, sg_onnx_properties_free)

G_END_DECLS
