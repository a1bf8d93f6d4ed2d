#include "config.h"

#include "executor/tensor/sg-blas.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <gmodule.h>

#include "util/sg-error.h"

#define LIBRARY_NAME "libopenblas.so.0"

typedef struct
{
  __typeof__ (cblas_sgemm) *sgemm;
  __typeof__ (cblas_dgemm) *dgemm;
} Blas;

static gpointer
load_once (gpointer data)
{
  static Blas blas;
  GModule *module = g_module_open (LIBRARY_NAME, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  if (module == NULL || !g_module_symbol (module, "cblas_sgemm", (gpointer *) &blas.sgemm) ||
      !g_module_symbol (module, "cblas_dgemm", (gpointer *) &blas.dgemm))
    return NULL;

  return &blas;
}

gboolean
sg_blas_multiply (const SgProduct *product, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const Blas *blas = g_once (&once, load_once, NULL);
  enum CBLAS_TRANSPOSE a_order = product->a.is_transposed ? CblasTrans : CblasNoTrans;
  enum CBLAS_TRANSPOSE b_order = product->b.is_transposed ? CblasTrans : CblasNoTrans;
  gint64 a_stride = MAX (product->a.stride, 1);
  gint64 b_stride = MAX (product->b.stride, 1);
  gint64 c_stride = MAX (product->c.stride, 1);

  if (blas == NULL)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                   /* Translators: %s is the file name of a library. */
                   _ ("Matrix products need OpenBLAS, but %s cannot be loaded"), LIBRARY_NAME);
      return FALSE;
    }

  if (product->type == SG_ELEMENT_FLOAT32)
    blas->sgemm (CblasRowMajor, a_order, b_order, product->m, product->n, product->k,
                 product->alpha, product->a.data, a_stride, product->b.data, b_stride,
                 product->beta, product->c.data, c_stride);
  else
    blas->dgemm (CblasRowMajor, a_order, b_order, product->m, product->n, product->k,
                 product->alpha, product->a.data, a_stride, product->b.data, b_stride,
                 product->beta, product->c.data, c_stride);
  return TRUE;
}
