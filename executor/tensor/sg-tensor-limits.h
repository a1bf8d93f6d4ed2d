#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

typedef struct
{
  gsize tensor_size; /* bytes in one tensor; at most SG_MAX_TENSOR_SIZE */
  gsize needed_size; /* bytes in all values that steps to come still need */
  gsize budget;      /* beyond this many bytes, other values are dropped until they are asked for */
  double work;       /* multiplications by OpenBLAS in one step */
} SgTensorLimits;

#define SG_TENSOR_LIMITS_DEFAULT                                                                   \
  ((SgTensorLimits){ SG_MAX_TENSOR_SIZE, 4 * SG_MAX_TENSOR_SIZE, SG_MAX_TENSOR_SIZE / 2, 0x1p40 })

G_END_DECLS
