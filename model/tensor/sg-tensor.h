#pragma once

#include <glib-object.h>

#include "model/tensor/sg-element.h"
#include "model/tensor/sg-shape.h"

G_BEGIN_DECLS

/* The memory limit for one tensor, in bytes. */
#define SG_MAX_TENSOR_SIZE ((gsize) 1 << 31)

#define SG_TYPE_TENSOR (sg_tensor_get_type ())
G_DECLARE_FINAL_TYPE (SgTensor, sg_tensor, SG, TENSOR, GObject)

/* Its maker fills in the elements; after that it never changes, and threads may share it. */
struct _SgTensor
{
  GObject parent_instance;

  SgElementType type;
  SgShape shape;
  gint64 n_elements;
  gpointer data; /* never NULL; a bool is 0 or 1 */

  /*< private >*/
  SgTensor *owner; /* of the data, unless that is this tensor */
};

typedef enum
{
  SG_FILL_ZEROS,
  SG_FILL_ONES,
  SG_FILL_RANDOM, /* floats from -1 to 1, integers from 0 to 9 */
} SgFill;

/* The bytes that such a tensor would take. Fails, with -1, for a type that is not supported, a
 * negative dimension, or beyond the memory limit. */
gssize sg_tensor_compute_size (SgElementType type, const SgShape *shape, GError **error);

/* The first leaves the elements unset. */
SgTensor *sg_tensor_new (SgElementType type, const SgShape *shape, GError **error);
SgTensor *sg_tensor_new_filled (SgElementType type,
                                const SgShape *shape,
                                SgFill fill,
                                guint32 seed,
                                GError **error);

/* Copies packed elements from a file, and fails unless @size is exactly theirs. @byte_order is
 * G_LITTLE_ENDIAN or G_BIG_ENDIAN. */
SgTensor *sg_tensor_new_from_data (SgElementType type,
                                   const SgShape *shape,
                                   gconstpointer tainted,
                                   gsize size,
                                   int byte_order,
                                   GError **error);

/* Shares the elements. @shape must have as many. */
SgTensor *sg_tensor_reshape (SgTensor *self, const SgShape *shape);

/* In bytes. */
gsize sg_tensor_get_size (const SgTensor *self);

static inline gpointer
sg_tensor_at (const SgTensor *self, gint64 index)
{
  return (char *) self->data + index * sg_element_type_get_size (self->type);
}

/* Each converts one element. */
double sg_tensor_get_double (const SgTensor *self, gint64 index);
gint64 sg_tensor_get_integer (const SgTensor *self, gint64 index);

/* Says whether no element is NaN or infinite. */
gboolean sg_tensor_is_finite (const SgTensor *self);

G_END_DECLS
