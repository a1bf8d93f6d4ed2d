#include "config.h"

#include "model/tensor/sg-shape.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-error.h"

gboolean
sg_shape_init (SgShape *self, const gint64 *dims, gsize rank, GError **error)
{
  if (rank > SG_MAX_RANK)
    {
      g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                   /* Translators: both placeholders are numbers of dimensions. */
                   _ ("A tensor of rank %zu is beyond the limit of %d"), rank, SG_MAX_RANK);
      return FALSE;
    }

  self->rank = rank;
  for (guint axis = 0; axis < rank; axis++)
    self->dims[axis] = dims[axis];
  return TRUE;
}

gboolean
sg_shape_equal (const SgShape *self, const SgShape *other)
{
  return self->rank == other->rank &&
         memcmp (self->dims, other->dims, self->rank * sizeof (gint64)) == 0;
}

gboolean
sg_shape_check (const SgShape *self, gsize element_size, gsize limit, GError **error)
{
  g_autofree char *limit_text = NULL;
  g_autofree char *text = NULL;
  gboolean is_negative = FALSE;
  guint64 size = element_size;

  for (guint axis = 0; axis < self->rank; axis++)
    {
      is_negative |= self->dims[axis] < 0;
      if (!g_uint64_checked_mul (&size, size, MAX (self->dims[axis], 1)))
        size = G_MAXUINT64;
    }

  if (!is_negative && size <= limit)
    return TRUE;

  text = sg_shape_to_text (self);
  limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
  if (is_negative)
    /* Translators: %s is a shape such as “[2×-3]”. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("The shape %s has a negative dimension"),
                 text);
  else
    g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
                 /* Translators: the placeholders are a shape such as “[2×3]” and a size such as
                    “2.0 GiB”. */
                 _ ("A tensor of shape %s is beyond the memory limit of %s"), text, limit_text);
  return FALSE;
}

gint64
sg_shape_count (const SgShape *self, guint first, guint end)
{
  gint64 count = 1;

  for (guint axis = first; axis < end; axis++)
    count *= self->dims[axis];
  return count;
}

void
sg_shape_get_strides (const SgShape *self, gint64 strides[SG_MAX_RANK])
{
  gint64 stride = 1;

  for (guint axis = self->rank; axis-- > 0;)
    {
      strides[axis] = stride;
      stride *= self->dims[axis];
    }
}

char *
sg_shape_to_text (const SgShape *self)
{
  GString *text = g_string_new ("[");

  for (guint axis = 0; axis < self->rank; axis++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, axis > 0 ? "×" : "", self->dims[axis]);
  g_string_append_c (text, ']');
  return g_string_free (text, FALSE);
}
