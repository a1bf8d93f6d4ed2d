#include "config.h"

#include "model/tensor/sg-slice.h"

#include "model/sg-number.h"
#include "util/sg-text.h"

#define MAX_FREE_AXES 2

void
sg_slice_init (SgSlice *self, const SgShape *shape)
{
  guint n_free = 0;

  *self = (SgSlice){ *shape };
  for (guint axis = shape->rank; axis-- > 0;)
    if (shape->dims[axis] > 1 && n_free++ < MAX_FREE_AXES)
      self->indexes[axis] = SG_SLICE_ALL;
}

char *
sg_slice_to_text (const SgSlice *self)
{
  GString *text = g_string_new (NULL);

  for (guint axis = 0; axis < self->shape.rank; axis++)
    {
      g_string_append (text, axis > 0 ? ", " : "");
      if (self->indexes[axis] == SG_SLICE_ALL)
        g_string_append_c (text, ':');
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, self->indexes[axis]);
    }

  return g_string_free (text, FALSE);
}

gboolean
sg_slice_parse (SgSlice *self, const char *typed)
{
  g_autofree char *bare = g_strdelimit (g_strdup (typed), "[]", ' ');
  g_auto (GStrv) parts = g_strsplit (bare, ",", -1);
  SgSlice parsed = { self->shape };
  guint n_free = 0;

  if (g_strv_length (parts) != self->shape.rank)
    return FALSE;

  for (guint axis = 0; axis < self->shape.rank; axis++)
    {
      g_autofree char *part = sg_text_trim (parts[axis]);
      gint64 length = self->shape.dims[axis];
      gint64 index;

      if (g_str_equal (part, ":") && n_free++ < MAX_FREE_AXES)
        parsed.indexes[axis] = SG_SLICE_ALL;
      else if (sg_number_parse_integer (part, -length, length - 1, &index, NULL))
        parsed.indexes[axis] = index < 0 ? index + length : index;
      else
        return FALSE;
    }

  *self = parsed;
  return TRUE;
}

gboolean
sg_slice_step (SgSlice *self, gboolean forward)
{
  SgSlice next = *self;

  for (guint axis = self->shape.rank; axis-- > 0;)
    {
      gint64 last = self->shape.dims[axis] - 1;

      if (next.indexes[axis] == SG_SLICE_ALL)
        continue;

      if (next.indexes[axis] != (forward ? last : 0))
        {
          next.indexes[axis] += forward ? 1 : -1;
          *self = next;
          return TRUE;
        }
      next.indexes[axis] = forward ? 0 : last;
    }

  return FALSE;
}

SgGrid
sg_slice_get_grid (const SgSlice *self)
{
  SgGrid grid = { .n_rows = 1, .n_columns = 1 };
  gint64 strides[SG_MAX_RANK];

  sg_shape_get_strides (&self->shape, strides);
  for (guint axis = 0; axis < self->shape.rank; axis++)
    if (self->indexes[axis] != SG_SLICE_ALL)
      grid.start += self->indexes[axis] * strides[axis];
    else if (grid.row_stride == 0)
      {
        grid.n_rows = self->shape.dims[axis];
        grid.row_stride = strides[axis];
      }
    else
      {
        grid.n_columns = self->shape.dims[axis];
        grid.column_stride = strides[axis];
      }

  return grid;
}
