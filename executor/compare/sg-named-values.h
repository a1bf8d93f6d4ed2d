#pragma once

#include "model/diff/sg-diff.h"
#include "model/tensor/sg-dataflow.h"

G_BEGIN_DECLS

/* The values of a dataflow graph by name, and how those of two graphs pair up. */

typedef struct
{
  const char *name; /* the graph's */
  guint node;
  guint output;
  SgDataflowRole role; /* of the node */
  gboolean is_output;  /* of the graph */
} SgNamedValue;

typedef struct
{
  SgGraph *graph;    /* borrowed */
  GPtrArray *all;    /* of SgNamedValue: what is given, and then the rest in order of execution */
  GPtrArray *inputs; /* in the graph's order, like the outputs */
  GPtrArray *outputs;
  GHashTable *by_name;
} SgNamedValues;

SgNamedValues *sg_named_values_new (SgGraph *graph);
void sg_named_values_free (SgNamedValues *self);

/* Says whether a run makes the value, or gives it as a result. */
static inline gboolean
sg_named_value_is_result (const SgNamedValue *self)
{
  return self->role == SG_ROLE_OPERATOR || self->is_output;
}

/* The value of @other that has the name of @value, or NULL. Two inputs or outputs whose names are
 * on one side only pair up if each is its graph's only one. */
const SgNamedValue *sg_named_values_find_partner (const SgNamedValues *self,
                                                  const SgNamedValue *value,
                                                  const SgNamedValues *other);

/* What @value becomes if all that is done with it is to quantize and dequantize it; else itself. */
const SgNamedValue *sg_named_values_skip_quantizer (const SgNamedValues *self,
                                                    const SgNamedValue *value);

/* Says whether the inputs of two graphs pair up in their order. */
gboolean sg_named_values_have_same_inputs (SgGraph *a, SgGraph *b);

/* For each side, a new array that gives each node's partner, or SG_NONE. */
void sg_named_values_pair_nodes (SgGraph *const graphs[SG_N_SIDES], guint *partners[SG_N_SIDES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgNamedValues, sg_named_values_free)

G_END_DECLS
