#pragma once

#include "model/tensor/sg-element.h"

G_BEGIN_DECLS

/* A row-major matrix, or the transpose of one. */
typedef struct
{
  gpointer data;
  gint64 stride; /* between the rows as they are stored */
  gboolean is_transposed;
} SgMatrix;

/* c = alpha a b + beta c, where a is m × k and b is k × n. */
typedef struct
{
  SgElementType type;
  gint64 m;
  gint64 n;
  gint64 k;
  SgMatrix a;
  SgMatrix b;
  SgMatrix c;
  double alpha;
  double beta;
} SgProduct;

/* For float32 and float64. The first call loads OpenBLAS, which starts its threads at once and so
 * is not linked. Fails if it is missing, or if there is no room for it. */
gboolean sg_blas_multiply (const SgProduct *product, GError **error);

G_END_DECLS
