#pragma once

#include <gio/gio.h>

#include "executor/tensor/sg-tensor-limits.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* An SgOp is one operator at work on one node.
 *
 * The op owns every tensor that its functions return. Its first error sticks, and from then on the
 * functions that make tensors return NULL, as they do when given NULL; so an operator checks only
 * before it touches elements.
 *
 * An operator asks for every attribute and optional input that it knows in the op's opset. One that
 * it did not ask for stops the run, as it might have changed the answer. */
typedef struct _SgOp SgOp;

#define SG_NEWEST_OPSET 27

typedef enum
{
  SG_TAKES_BOOL = 1 << 0,
  SG_TAKES_INTEGERS = 1 << 1,
  SG_TAKES_FLOATS = 1 << 2,
  SG_TAKES_NUMBERS = SG_TAKES_INTEGERS | SG_TAKES_FLOATS,
  SG_TAKES_ALL = SG_TAKES_BOOL | SG_TAKES_NUMBERS,
} SgTypeSet;

typedef struct
{
  const char *name;
  guint first_opset;
  guint n_required_inputs;
  SgTypeSet types; /* of the first input */

  /* Returns the first output. */
  SgTensor *(*run) (SgOp *op);

  /* What sets apart operators that share a function. */
  gconstpointer data;
  int variant;
} SgOperator;

/* Each ends with an entry without a name. */
extern const SgOperator sg_attention_operators[];
extern const SgOperator sg_convolution_operators[];
extern const SgOperator sg_einsum_operators[];
extern const SgOperator sg_elementwise_operators[];
extern const SgOperator sg_fused_operators[];
extern const SgOperator sg_indexing_operators[];
extern const SgOperator sg_matrix_operators[];
extern const SgOperator sg_normalization_operators[];
extern const SgOperator sg_pooling_operators[];
extern const SgOperator sg_quantization_operators[];
extern const SgOperator sg_recurrent_operators[];
extern const SgOperator sg_reduction_operators[];
extern const SgOperator sg_resize_operators[];
extern const SgOperator sg_selection_operators[];
extern const SgOperator sg_shaping_operators[];

#define SG_N_OPERATOR_FAMILIES 15
extern const SgOperator *const sg_operator_families[SG_N_OPERATOR_FAMILIES];

struct _SgOp
{
  const SgOperator *entry;
  SgProperties properties; /* the node's */
  gint64 opset;
  const SgTensorLimits *limits;
  GCancellable *cancellable;
  SgTensor **inputs; /* NULL for one that is left out */
  SgTensor **outputs;
  guint n_inputs;
  guint n_outputs;
  GError *error;

  /*< private >*/
  SgOp *parent; /* that is defined by this one */
  GPtrArray *tensors;
  GPtrArray *known_attributes;
  guint n_known_inputs;
  gsize size;
};

typedef struct
{
  const gint64 *items; /* NULL if the list is not given */
  gint64 length;
} SgIntegers;

/* Fails unless the operator is supported in this opset. */
const SgOperator *sg_operator_find (const char *name, gint64 opset, GError **error);

/* Runs an op whose public fields are filled in. On success, its outputs are new references, or NULL
 * for those that the node leaves out. */
gboolean sg_op_run (SgOp *self, GError **error);

/* For an operator that is defined by others: the first output of @name, as in the newest opset.
 * @attributes end with one that has no key; NULL passes on the op's own. */
SgTensor *sg_op_call (SgOp *self,
                      const char *name,
                      const SgProperty *attributes,
                      SgTensor **inputs,
                      guint n_inputs);

/* clang-format off */
#define sg_op_apply_with(op, name, attributes, ...) \
  sg_op_call (op, name, attributes, (SgTensor *[]){ __VA_ARGS__ }, \
              sizeof ((SgTensor *[]){ __VA_ARGS__ }) / sizeof (SgTensor *))
#define sg_op_apply(op, name, ...) sg_op_apply_with (op, name, SG_ATTRIBUTES ({ NULL }), __VA_ARGS__)
#define sg_op_delegate(op, name, ...) sg_op_apply_with (op, name, NULL, __VA_ARGS__)

#define SG_ATTRIBUTES(...) ((const SgProperty[]){ __VA_ARGS__, { NULL } })
#define SG_INTEGER(key, number) { key, { SG_VALUE_INTEGER, .integer = (number) } }
#define SG_REAL(key, number) { key, { SG_VALUE_FLOAT, .real = (number) } }
#define SG_STRING(key, text) { key, { SG_VALUE_STRING, .string = (text) } }
/* clang-format on */

/* Each returns whether @holds and the op has not failed; the first also formats its own message. */
gboolean sg_op_check (SgOp *self, gboolean holds, int code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
gboolean sg_op_check_shapes (SgOp *self, gboolean holds);
gboolean sg_op_check_valid (SgOp *self, const char *parameter, gboolean holds);
gboolean sg_op_check_supported (SgOp *self, const char *parameter, gboolean holds);

/* Checks that @tensor, unless it is NULL, has the same type as @model. */
gboolean sg_op_check_alike (SgOp *self, const SgTensor *model, const SgTensor *tensor);

/* Checks that @tensor, unless it is NULL, has this shape. */
gboolean sg_op_check_shape (SgOp *self, const SgTensor *tensor, const SgShape *shape);

/* Checks the number of operations against the limit. Outside OpenBLAS each counts many times. */
gboolean sg_op_check_work (SgOp *self, double n_operations, gboolean is_in_blas);

/* Says whether the op has neither failed nor been cancelled. */
gboolean sg_op_can_go_on (SgOp *self);

/* Each checks its argument, which counts from the end if negative. They return 0 on failure. */
guint sg_op_resolve_axis (SgOp *self, gint64 axis, guint rank);
gint64 sg_op_resolve_index (SgOp *self, gint64 index, gint64 length);

/* A bit for each axis, none of which may occur twice. */
guint sg_op_resolve_axes (SgOp *self, SgIntegers axes, guint rank);

/* Attributes. */
const SgValue *sg_op_get_attribute (SgOp *self, const char *name, SgValueKind kind);
gint64 sg_op_get_integer (SgOp *self, const char *name, gint64 fallback);
double sg_op_get_real (SgOp *self, const char *name, double fallback);
SgIntegers sg_op_get_integers (SgOp *self, const char *name);

/* An element type; @fallback if the attribute is absent or 0. */
SgElementType sg_op_get_type (SgOp *self, const char *name, SgElementType fallback);

/* A list of integers as int64, or of floats as float32; NULL if absent. */
SgTensor *sg_op_get_list (SgOp *self, const char *name, SgValueKind item_kind);

/* The position of the attribute's text in @choices, which end with NULL; 0 if absent. */
guint sg_op_get_choice (SgOp *self, const char *name, const char *const *choices);

/* Optional inputs, which are NULL if absent. */
SgTensor *sg_op_get_input (SgOp *self, guint index);
SgTensor *sg_op_get_scalar_input (SgOp *self, guint index);
SgIntegers sg_op_get_input_integers (SgOp *self, guint index);

/* An attribute that became the input at @index in @opset. */
SgIntegers sg_op_get_moved_integers (SgOp *self, const char *name, guint index, gint64 opset);

/* For operators that take any number of inputs: checks that all are there, and of one type. */
gboolean sg_op_check_variadic (SgOp *self);

gboolean sg_op_wants_output (SgOp *self, guint index);
void sg_op_set_output (SgOp *self, guint index, SgTensor *tensor);

/* The elements of a new tensor are unset. */
SgTensor *sg_op_new_tensor (SgOp *self, SgElementType type, const SgShape *shape);
SgTensor *sg_op_new_vector (SgOp *self, SgElementType type, gint64 length);
SgTensor *sg_op_new_scalar (SgOp *self, SgElementType type, double number);
gpointer sg_op_new_buffer (SgOp *self, gint64 n_items, gsize item_size);

/* Takes the reference to @tensor. */
SgTensor *sg_op_adopt (SgOp *self, SgTensor *tensor);

/* Frees a tensor early, if it is the op's own. */
void sg_op_release (SgOp *self, SgTensor *tensor);

/* Each shares the elements if it can. */
SgTensor *sg_op_cast (SgOp *self, SgTensor *tensor, SgElementType type);
SgTensor *sg_op_reshape (SgOp *self, SgTensor *tensor, const SgShape *shape);

/* Each checks the rank. */
gboolean sg_op_init_shape (SgOp *self, SgShape *shape, SgIntegers dims);
gboolean sg_op_extend_shape (SgOp *self,
                             SgShape *shape,
                             const SgShape *from,
                             guint first,
                             guint end);

static inline gboolean
sg_is_float (SgElementType type)
{
  return sg_element_type_get_kind (type) == SG_KIND_FLOAT;
}

/* The type in which arithmetic on @type is done: float32, float64, int64 or uint64. */
static inline SgElementType
sg_working_type (SgElementType type)
{
  return type == SG_ELEMENT_FLOAT16 || type == SG_ELEMENT_FLOAT32 ? SG_ELEMENT_FLOAT32
                                                                  : sg_element_type_widen (type);
}

G_END_DECLS
