#pragma once

#include "executor/tensor/operators/sg-op.h"

G_BEGIN_DECLS

/* Elementwise arithmetic. A kernel has one plain loop for each working type; sg_op_map() feeds it
 * chunks that are already broadcast and converted. */

#define SG_MAX_KERNEL_ATTRIBUTES 2

typedef void (*SgLoopFunc) (gpointer out,
                            const gconstpointer *in,
                            const double *attributes,
                            gint64 length);

typedef struct
{
  SgLoopFunc float32;
  SgLoopFunc float64;
  SgLoopFunc int64;
  SgLoopFunc uint64;
} SgMapFuncs;

/* In @expression, a, b and c are the operands, and p and q the attributes; all are of type T. W is
 * a type of the same width in which overflow is defined. */
#define SG_DEFINE_LOOP(name, Type, Wrapping, expression)                                           \
  static void name (gpointer restrict out, const gconstpointer *in, const double *attributes,      \
                    gint64 length)                                                                 \
  {                                                                                                \
    typedef Type T;                                                                                \
    G_GNUC_UNUSED typedef Wrapping W;                                                              \
    const T *x = in[0], *y = in[1], *z = in[2];                                                    \
    G_GNUC_UNUSED T p = (T) attributes[0], q = (T) attributes[1];                                  \
                                                                                                   \
    for (gint64 i = 0; i < length; i++)                                                            \
      {                                                                                            \
        G_GNUC_UNUSED T a = x[i], b = y[i], c = z[i];                                              \
                                                                                                   \
        ((T *) out)[i] = (T) (expression);                                                         \
      }                                                                                            \
  }

#define SG_DEFINE_FLOAT_KERNEL(name, expression)                                                   \
  SG_DEFINE_LOOP (name##_float32, float, float, expression)                                        \
  SG_DEFINE_LOOP (name##_float64, double, double, expression)                                      \
  static const SgMapFuncs name##_kernel = { name##_float32, name##_float64 }

#define SG_DEFINE_INTEGER_KERNEL(name, expression)                                                 \
  SG_DEFINE_LOOP (name##_int64, gint64, guint64, expression)                                       \
  SG_DEFINE_LOOP (name##_uint64, guint64, guint64, expression)                                     \
  static const SgMapFuncs name##_kernel = { NULL, NULL, name##_int64, name##_uint64 }

#define SG_DEFINE_MIXED_KERNEL(name, for_floats, for_signed, for_unsigned)                         \
  SG_DEFINE_LOOP (name##_float32, float, float, for_floats)                                        \
  SG_DEFINE_LOOP (name##_float64, double, double, for_floats)                                      \
  SG_DEFINE_LOOP (name##_int64, gint64, guint64, for_signed)                                       \
  SG_DEFINE_LOOP (name##_uint64, guint64, guint64, for_unsigned)                                   \
  static const SgMapFuncs name##_kernel = { name##_float32, name##_float64, name##_int64,          \
                                            name##_uint64 }

#define SG_DEFINE_KERNEL(name, expression)                                                         \
  SG_DEFINE_MIXED_KERNEL (name, expression, expression, expression)

typedef struct
{
  const SgMapFuncs *kernel;
  SgElementType type;    /* of the result */
  SgTensor *operands[3]; /* NULL after the last */
  double attributes[SG_MAX_KERNEL_ATTRIBUTES];
  SgElementType working_type; /* if it is not that of the first operand */
} SgMap;

SgTensor *sg_op_map (SgOp *op, const SgMap *map);

G_END_DECLS
