#pragma once

#include "model/sg-graph.h"
#include "model/tensor/sg-stored-tensor.h"

G_BEGIN_DECLS

/* How a graph of a dataflow dialect is laid out: what its parser writes and its machine reads.
 *
 * An operator's class is its type, after its domain unless that is the standard one. Its operands
 * arrive on the list port SG_DATAFLOW_INPUTS, and its properties are its attributes and those for
 * which sg_dataflow_is_reserved_key() holds. Every other node has one of the classes below. */

#define SG_DATAFLOW_INPUT_CLASS "Input"
#define SG_DATAFLOW_INITIALIZER_CLASS "Initializer"
#define SG_DATAFLOW_OUTPUT_CLASS "Output"
#define SG_DATAFLOW_OUTER_CLASS "Outer" /* a value that the graph uses but does not define */

#define SG_DATAFLOW_OPSET "opset"       /* of the graph: the version of the standard operators */
#define SG_DATAFLOW_DAMAGE "damage"     /* of the graph: why it is incomplete, if it is */
#define SG_DATAFLOW_NAME "name"         /* the file's name for a node */
#define SG_DATAFLOW_DOC "doc_string"    /* the file's remarks */
#define SG_DATAFLOW_INPUTS "inputs"     /* names of values, empty for those left out */
#define SG_DATAFLOW_OUTPUTS "outputs"   /* likewise */
#define SG_DATAFLOW_TYPE "type"         /* of inputs and outputs: usually an element type's name */
#define SG_DATAFLOW_SHAPE "shape"       /* likewise: integers, symbols' names and nulls */
#define SG_DATAFLOW_VALUE "value"       /* of initializers: a stored tensor */
#define SG_DATAFLOW_LOCATION "location" /* of initializers: the file that holds the elements */
#define SG_DATAFLOW_DEFAULT "default."  /* of a function: begins the keys of defaults */
#define SG_DATAFLOW_QUANTIZATION "quantization"    /* of the graph: its annotations */
#define SG_DATAFLOW_NAMESPACE "metadata.namespace" /* the modules that an operator is in */
#define SG_DATAFLOW_UNREAD "unread"       /* of the graph: a part of the file that it leaves out */
#define SG_DATAFLOW_FUNCTIONS "functions" /* of the main graph: the graphs of local functions */
#define SG_DATAFLOW_OVERLOAD "function overload" /* of an operator that calls one */
#define SG_DATAFLOW_ESCAPE "attribute." /* begins the key of an attribute with a reserved name */
#define SG_DATAFLOW_REFERENCE "@"       /* begins a symbol that stands for a function's attribute */

/* These only inform. */
#define SG_DATAFLOW_METADATA "metadata."        /* begins the keys of the exporter's remarks */
#define SG_DATAFLOW_OUTPUT_TYPES "output types" /* as declared: “float32[N×3]”, or “?” */
#define SG_DATAFLOW_OUTER_VALUE "outer value"   /* of an Outer node: the stored tensor, if any */
#define SG_DATAFLOW_POSITION "position"         /* what comparisons call a node's stack trace */

typedef enum
{
  SG_ROLE_OPERATOR,
  SG_ROLE_INPUT,
  SG_ROLE_INITIALIZER,
  SG_ROLE_OUTPUT,
  SG_ROLE_OUTER,
} SgDataflowRole;

/* What a graph declares about an input. Its text belongs to the graph. */
typedef struct
{
  guint node;
  const char *name;
  const char *type_name;
  SgElementType type;
  gboolean has_shape;
  gboolean has_too_many_axes;
  SgShape shape;                    /* -1 for a dimension that is not fixed */
  const char *symbols[SG_MAX_RANK]; /* the names of such dimensions, or NULL */
} SgTensorSpec;

SgDataflowRole sg_dataflow_get_role (const SgNode *node);
gboolean sg_dataflow_is_reserved_key (const char *key);

/* NULL unless @node is an operator with that many outputs; empty for one that it leaves out. */
const char *sg_dataflow_get_output_name (const SgNode *node, guint output);

/* The properties of an operator within a function, as an array of SgProperty. A reference is looked
 * up in @attributes, which is such an array or NULL, and is left out if it is not there. */
GArray *sg_dataflow_resolve_attributes (const SgNode *node, const GArray *attributes);

/* NULL for any other value, NULL included. */
SgStoredTensor *sg_dataflow_get_stored (const SgValue *value);

/* The tensor of an initializer or a Constant, or of an Outer node that stands for one; or NULL. */
SgStoredTensor *sg_dataflow_find_weights (const SgNode *node);

/* The SgTensorSpec of each input that a run needs, in order. */
GArray *sg_dataflow_list_inputs (const SgGraph *graph);

/* Finds an input by name, which may also be one that has an initializer as its default. */
gboolean sg_dataflow_find_input (const SgGraph *graph, const char *name, SgTensorSpec *spec);

/* The index of the node with this name, or else of the operator with an output of this name;
 * otherwise SG_NONE. @output, which may be NULL, is set to the position of that output, or 0. */
guint sg_dataflow_find_value (const SgGraph *graph, const char *name, guint *output);

void sg_tensor_spec_init (SgTensorSpec *self, const SgGraph *graph, guint node);

gboolean sg_tensor_spec_is_supported (const SgTensorSpec *self);

/* The type to give a value that is made up: float32 where none is declared. */
static inline SgElementType
sg_tensor_spec_choose_type (const SgTensorSpec *self)
{
  return self->type != SG_ELEMENT_UNKNOWN ? self->type : SG_ELEMENT_FLOAT32;
}

/* "float32[batch×3]". */
char *sg_tensor_spec_to_text (const SgTensorSpec *self);
char *sg_dataflow_describe_type (const SgProperties *properties);

/* Messages name the input. */
gboolean sg_tensor_spec_check (const SgTensorSpec *self, const SgTensor *tensor, GError **error);

/* Reads and checks what a user typed. A flat list takes the declared shape if it fills it. */
SgTensor *sg_tensor_spec_parse (const SgTensorSpec *self, const char *typed, GError **error);

G_END_DECLS
