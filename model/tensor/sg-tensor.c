#include "config.h"

#include "model/tensor/sg-tensor.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "model/tensor/sg-walk.h"
#include "util/sg-error.h"

#define CHUNK_LENGTH 512
#define N_RANDOM_INTEGERS 10
#define HUGE_PAGE_SIZE ((gsize) 1 << 21)

G_DEFINE_FINAL_TYPE (SgTensor, sg_tensor, G_TYPE_OBJECT)

static void
sg_tensor_finalize (GObject *object)
{
  SgTensor *self = SG_TENSOR (object);

  if (self->owner == NULL)
    g_free (self->data);
  g_clear_object (&self->owner);

  G_OBJECT_CLASS (sg_tensor_parent_class)->finalize (object);
}

static void
sg_tensor_class_init (SgTensorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_tensor_finalize;
}

static void
sg_tensor_init (SgTensor *self)
{
}

static SgTensor *
new_without_data (SgElementType type, const SgShape *shape)
{
  SgTensor *self = g_object_new (SG_TYPE_TENSOR, NULL);

  self->type = type;
  self->shape = *shape;
  self->n_elements = sg_shape_count (shape, 0, shape->rank);
  return self;
}

/* A large tensor is written once from end to end, which in small pages is mostly page faults. */
static gpointer
allocate (gsize size)
{
  char *data = g_try_malloc (MAX (size, 1));

#ifdef MADV_HUGEPAGE
  gsize margin = -(guintptr) data % HUGE_PAGE_SIZE;

  if (data != NULL && size >= margin + HUGE_PAGE_SIZE)
    madvise (data + margin, size - margin, MADV_HUGEPAGE);
#endif

  return data;
}

gssize
sg_tensor_compute_size (SgElementType type, const SgShape *shape, GError **error)
{
  gsize element_size = sg_element_type_get_size (type);

  if (!sg_element_type_check (type, error) ||
      !sg_shape_check (shape, element_size, SG_MAX_TENSOR_SIZE, error))
    return -1;

  return sg_shape_count (shape, 0, shape->rank) * element_size;
}

SgTensor *
sg_tensor_new (SgElementType type, const SgShape *shape, GError **error)
{
  g_autoptr (SgTensor) self = NULL;

  if (sg_tensor_compute_size (type, shape, error) < 0)
    return NULL;

  self = new_without_data (type, shape);
  self->data = allocate (sg_tensor_get_size (self));
  if (self->data == NULL)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                           _ ("There is not enough memory for the tensor"));
      return NULL;
    }

  return g_steal_pointer (&self);
}

static void
fill_randomly (SgTensor *self, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  SgElementKind kind = sg_element_type_get_kind (self->type);
  int n_choices = kind == SG_KIND_BOOL ? 2 : N_RANDOM_INTEGERS;

  for (gint64 i = 0; i < self->n_elements; i++)
    {
      double number = kind == SG_KIND_FLOAT ? g_rand_double_range (random, -1, 1)
                                            : g_rand_int_range (random, 0, n_choices);

      sg_elements_convert (self->type, sg_tensor_at (self, i), SG_ELEMENT_FLOAT64, &number, 1);
    }
}

SgTensor *
sg_tensor_new_filled (SgElementType type,
                      const SgShape *shape,
                      SgFill fill,
                      guint32 seed,
                      GError **error)
{
  SgTensor *self = sg_tensor_new (type, shape, error);
  gint64 number = fill == SG_FILL_ONES;
  SgWide element;

  if (self == NULL)
    return NULL;

  if (fill == SG_FILL_RANDOM)
    {
      fill_randomly (self, seed);
      return self;
    }

  sg_elements_convert (type, &element, SG_ELEMENT_INT64, &number, 1);
  sg_copy_strided (self->data, &element, 0, self->n_elements, sg_element_type_get_size (type));
  return self;
}

SgTensor *
sg_tensor_new_from_data (SgElementType type,
                         const SgShape *shape,
                         gconstpointer tainted,
                         gsize size,
                         int byte_order,
                         GError **error)
{
  gssize needed = sg_tensor_compute_size (type, shape, error);
  gsize element_size = sg_element_type_get_size (type);
  const guint8 *from = tainted;
  SgTensor *self;
  guint8 *to;

  if (needed < 0)
    return NULL;

  if (size != (gsize) needed)
    {
      g_set_error (error, SG_ERROR, size < (gsize) needed ? SG_ERROR_TRUNCATED : SG_ERROR_DAMAGED,
                   /* Translators: both placeholders are numbers of bytes. */
                   _ ("The size of the tensor’s data is %zu, but its type and shape need %zd"),
                   size, needed);
      return NULL;
    }

  self = sg_tensor_new (type, shape, error);
  if (self == NULL)
    return NULL;

  to = self->data;
  if (type == SG_ELEMENT_BOOL)
    for (gsize i = 0; i < size; i++)
      to[i] = from[i] != 0;
  else if (byte_order != G_BYTE_ORDER)
    for (gsize i = 0; i < size; i++)
      to[i] = from[i ^ (element_size - 1)];
  else if (size > 0)
    memcpy (to, from, size);

  return self;
}

SgTensor *
sg_tensor_reshape (SgTensor *self, const SgShape *shape)
{
  SgTensor *view;

  g_return_val_if_fail (sg_shape_count (shape, 0, shape->rank) == self->n_elements, NULL);

  view = new_without_data (self->type, shape);
  view->data = self->data;
  view->owner = g_object_ref (self->owner != NULL ? self->owner : self);
  return view;
}

gsize
sg_tensor_get_size (const SgTensor *self)
{
  return self->n_elements * sg_element_type_get_size (self->type);
}

double
sg_tensor_get_double (const SgTensor *self, gint64 index)
{
  double number;

  sg_elements_convert (SG_ELEMENT_FLOAT64, &number, self->type, sg_tensor_at (self, index), 1);
  return number;
}

gint64
sg_tensor_get_integer (const SgTensor *self, gint64 index)
{
  gint64 number;

  sg_elements_convert (SG_ELEMENT_INT64, &number, self->type, sg_tensor_at (self, index), 1);
  return number;
}

gboolean
sg_tensor_is_finite (const SgTensor *self)
{
  double chunk[CHUNK_LENGTH];

  if (sg_element_type_get_kind (self->type) != SG_KIND_FLOAT)
    return TRUE;

  for (gint64 done = 0; done < self->n_elements; done += CHUNK_LENGTH)
    {
      gint64 length = MIN (CHUNK_LENGTH, self->n_elements - done);

      sg_elements_convert (SG_ELEMENT_FLOAT64, chunk, self->type, sg_tensor_at (self, done),
                           length);
      for (gint64 i = 0; i < length; i++)
        if (!isfinite (chunk[i]))
          return FALSE;
    }

  return TRUE;
}
