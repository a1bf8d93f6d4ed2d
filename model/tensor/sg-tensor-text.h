#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* None of this follows the locale. */

/* With the fewest digits that read back the same. */
char *sg_tensor_element_to_text (const SgTensor *self, gint64 index);

/* "float32[2×3]", or "float32" for a scalar. */
char *sg_tensor_type_to_text (SgElementType type, const SgShape *shape);

/* "f32[2×3]". */
char *sg_tensor_type_to_label (SgElementType type, const SgShape *shape);

/* "-777" or "[[1, 2], [3, 4]]", with an ellipsis for what lies beyond @max_elements. */
char *sg_tensor_elements_to_text (const SgTensor *self, gint64 max_elements);

/* A scalar's plain number; otherwise the type and the first elements. */
char *sg_tensor_to_text (const SgTensor *self);

/* A few characters to draw beside a node: the elements if they are few, or else the shape. */
char *sg_tensor_to_label (const SgTensor *self);

/* The same two, for a tensor that was widened from @type. */
char *sg_tensor_to_text_as (const SgTensor *self, SgElementType type);
char *sg_tensor_to_label_as (const SgTensor *self, SgElementType type);

/* Reads a scalar, a list such as "1, 2, 3" or "1 2 3", or lists nested in brackets. */
SgTensor *sg_tensor_parse (const char *typed, SgElementType type, GError **error);

G_END_DECLS
