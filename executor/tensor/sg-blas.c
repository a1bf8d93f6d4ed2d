#include "config.h"

#include "executor/tensor/sg-blas.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <gmodule.h>

#include "util/sg-error.h"
#include "util/sg-memory.h"

#define LIBRARY_NAME "libopenblas.so.0"

/* Each of its threads has a stack and a buffer of 128 MiB. If it is denied that, it asks for ever.
 */
#define LIBRARY_ROOM ((gsize) 48 << 20)
#define THREAD_ROOM ((gsize) 138 << 20)
#define MAX_THREADS 128

typedef struct
{
  __typeof__ (cblas_sgemm) *sgemm;
  __typeof__ (cblas_dgemm) *dgemm;
} Blas;

static guint
count_threads (void)
{
  static const char *const variables[] = { "OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS",
                                           "OMP_NUM_THREADS" };
  guint64 n_threads = 0;

  for (guint i = 0; i < G_N_ELEMENTS (variables) && n_threads == 0; i++)
    if (g_getenv (variables[i]) != NULL)
      n_threads = g_ascii_strtoull (g_getenv (variables[i]), NULL, 10);

  return MIN (n_threads > 0 ? n_threads : MAX_THREADS, g_get_num_processors ());
}

/* Makes OpenBLAS take its buffers now, before tensors take the room. Smaller products need none. */
static void
claim_buffers (const Blas *blas)
{
  const gsize side = 128;
  g_autofree float *factor = g_new0 (float, side *side);
  g_autofree float *result = g_new0 (float, side *side);

  blas->sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, factor, side, factor,
               side, 0, result, side);
}

static const Blas *
load (GError **error)
{
  static GMutex lock;
  static Blas blas;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  GModule *module;
  guint n_threads;

  if (blas.dgemm != NULL)
    return &blas;

  n_threads = count_threads ();
  if (!sg_memory_has_room (LIBRARY_ROOM + n_threads * THREAD_ROOM))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                           n_threads > 1 ? _ ("There is not enough memory for OpenBLAS. It needs "
                                              "less with OPENBLAS_NUM_THREADS=1.")
                                         : _ ("There is not enough memory for OpenBLAS"));
      return NULL;
    }

  module = g_module_open (LIBRARY_NAME, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (module == NULL || !g_module_symbol (module, "cblas_sgemm", (gpointer *) &blas.sgemm) ||
      !g_module_symbol (module, "cblas_dgemm", (gpointer *) &blas.dgemm))
    {
      g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                   /* Translators: %s is the file name of a library. */
                   _ ("Matrix products need OpenBLAS, but %s cannot be loaded"), LIBRARY_NAME);
      return NULL;
    }

  claim_buffers (&blas);
  return &blas;
}

gboolean
sg_blas_multiply (const SgProduct *product, GError **error)
{
  const Blas *blas = load (error);
  enum CBLAS_TRANSPOSE a_order = product->a.is_transposed ? CblasTrans : CblasNoTrans;
  enum CBLAS_TRANSPOSE b_order = product->b.is_transposed ? CblasTrans : CblasNoTrans;
  gint64 a_stride = MAX (product->a.stride, 1);
  gint64 b_stride = MAX (product->b.stride, 1);
  gint64 c_stride = MAX (product->c.stride, 1);

  if (blas == NULL)
    return FALSE;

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
