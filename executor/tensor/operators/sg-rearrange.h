#pragma once

#include "executor/tensor/operators/sg-op.h"
#include "model/tensor/sg-walk.h"

G_BEGIN_DECLS

/* Ways of moving elements that several families of operators share. */

/* Widens @shape so that @other broadcasts to it as well. */
gboolean sg_op_broadcast (SgOp *op, SgShape *shape, const SgShape *other);

/* Checks that @tensor, unless it is NULL, broadcasts to @shape as that is. */
gboolean sg_op_check_broadcasts_to (SgOp *op, const SgTensor *tensor, const SgShape *shape);

/* Begins a walk over @shape, for operands whose shapes broadcast to it. */
void sg_walk_init_broadcast (SgWalk *walk,
                             const SgShape *shape,
                             const SgShape *const *operands,
                             guint n_operands);

/* A tensor of @shape with the elements of @tensor that @walk visits. */
SgTensor *sg_op_collect (SgOp *op, SgTensor *tensor, const SgShape *shape, SgWalk *walk);

/* Always a new tensor. */
SgTensor *sg_op_expand (SgOp *op, SgTensor *tensor, const SgShape *shape);

/* @order lists the old axes in their new order. */
SgTensor *sg_op_transpose (SgOp *op, SgTensor *tensor, const guint *order);
SgTensor *sg_op_move_axis (SgOp *op, SgTensor *tensor, guint from, guint to);

/* Picks along @axis by indexes that are in range, or -1 for the element of @filler. */
SgTensor *sg_op_take (SgOp *op,
                      SgTensor *tensor,
                      guint axis,
                      SgIntegers indexes,
                      const SgTensor *filler);

G_END_DECLS
