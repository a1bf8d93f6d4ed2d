#pragma once

#include "executor/sg-machine-kind.h"
#include "executor/tensor/sg-tensor-limits.h"
#include "model/tensor/sg-dataflow.h"

G_BEGIN_DECLS

/* Runs a graph of a dataflow dialect. Its steps are the operators, in the file's order wherever
 * their operands allow it; If, Loop and local functions are calls. Inspecting a node gives an
 * SgTensor as the output's object. */

#define SG_TYPE_TENSOR_MACHINE (sg_tensor_machine_get_type ())
G_DECLARE_FINAL_TYPE (SgTensorMachine, sg_tensor_machine, SG, TENSOR_MACHINE, SgMachine)

typedef SgTensor *(*SgLoadFileFunc) (const char *path, GError **error);

extern const SgMachineKind sg_tensor_machine_kind;

SgTensorMachine *sg_tensor_machine_new (SgGraph *graph);

void sg_tensor_machine_set_limits (SgTensorMachine *self, const SgTensorLimits *limits);

/* Gives the input at @node a value, or NULL for none, from the next start on. Starting stops at an
 * input whose value is missing or does not fit. */
void sg_tensor_machine_bind (SgTensorMachine *self, guint node, SgTensor *tensor);
SgTensor *sg_tensor_machine_get_binding (SgTensorMachine *self, guint node);

/* Makes starting stop at @node with a copy of @reason, until the input is bound again. */
void sg_tensor_machine_refuse (SgTensorMachine *self, guint node, const GError *reason);

/* Makes the operator at @place give this output instead of running. */
void sg_tensor_machine_supply (SgTensorMachine *self,
                               SgPlace place,
                               guint output,
                               SgTensor *tensor);

/* Lets an answer, which is the output of an operator that cannot run, be a file's path. */
void sg_tensor_machine_set_loader (SgTensorMachine *self, SgLoadFileFunc load);

guint sg_tensor_machine_get_n_outputs (SgTensorMachine *self);

/* A new reference to one of the graph's outputs, or NULL if it has no value. */
SgTensor *sg_tensor_machine_dup_output (SgTensorMachine *self, guint index);

/* The bytes of all computed and loaded values that are in memory now. */
gsize sg_tensor_machine_get_kept_size (SgTensorMachine *self);

G_END_DECLS
