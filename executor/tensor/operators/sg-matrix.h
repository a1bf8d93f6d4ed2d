#pragma once

#include "executor/tensor/operators/sg-op.h"
#include "executor/tensor/sg-blas.h"

G_BEGIN_DECLS

/* For any working type. Integers need an alpha of 1, and a beta of 0 or 1. */
void sg_op_multiply (SgOp *op, const SgProduct *product);

G_END_DECLS
