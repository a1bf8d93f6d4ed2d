/* Greedy shrinking: each change is made in place, and undone unless the call still fails. Every
 * change that stays makes the call smaller, so the passes come to an end. */

#include "config.h"

#include <math.h>

#include "executor/check/sg-argument.h"

#define MAX_TRIES 2000

typedef struct
{
  const SgArgument *call;
  gboolean (*still_fails) (const SgArgument *call, gpointer user_data);
  gpointer user_data;
  guint n_tries;
  gboolean has_shrunk;
} Shrinker;

static gboolean
keeps_change (Shrinker *self)
{
  if (self->n_tries++ >= MAX_TRIES || !self->still_fails (self->call, self->user_data))
    return FALSE;

  self->has_shrunk = TRUE;
  return TRUE;
}

static gboolean
try_number (Shrinker *self, SgArgument *number, SgJavaValue smaller)
{
  SgJavaValue old = number->value;

  sg_argument_set_number (number, smaller);
  if (number->value.integer != old.integer && keeps_change (self))
    return TRUE;

  number->value = old;
  return FALSE;
}

/* Says whether it has reached a number below which there is nothing to try. */
static gboolean
try_least_numbers (Shrinker *self, SgArgument *number)
{
  static const gint64 least[] = { 0, 1, -1, 2, 3 };

  for (guint i = 0; i < G_N_ELEMENTS (least); i++)
    {
      SgArgument same = *number;

      sg_argument_set_number (&same, sg_argument_long (least[i]));
      if (same.value.integer == number->value.integer ||
          (!(number->type == SG_JAVA_CHAR && least[i] < 0) &&
           try_number (self, number, same.value)))
        return TRUE;
    }

  return FALSE;
}

static void
shrink_integer (Shrinker *self, SgArgument *number)
{
  if (number->value.integer < 0 && number->value.integer > G_MININT64)
    try_number (self, number, sg_argument_long (-number->value.integer));

  for (gint64 step = number->value.integer / 2; step != 0; step /= 2)
    try_number (self, number, sg_argument_long (number->value.integer - step));
}

static void
shrink_real (Shrinker *self, SgArgument *number)
{
  if (!isfinite (number->value.real))
    return;

  try_number (self, number, sg_argument_double (trunc (number->value.real)));
  for (int shift = 512; shift > 0; shift /= 2)
    if (fabs (ldexp (number->value.real, -shift)) >= 2)
      try_number (self, number, sg_argument_double (trunc (ldexp (number->value.real, -shift))));
}

static gboolean
try_without (Shrinker *self, SgArgument *whole, guint start, guint length)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_argument_free);

  for (guint i = 0; i < length; i++)
    g_ptr_array_add (taken, g_ptr_array_steal_index (whole->items, start));
  if (keeps_change (self))
    return TRUE;

  while (taken->len > 0)
    g_ptr_array_insert (whole->items, (int) start, g_ptr_array_steal_index (taken, taken->len - 1));
  return FALSE;
}

static void
drop_items (Shrinker *self, SgArgument *whole)
{
  for (guint length = whole->items->len; length > 0; length /= 2)
    for (guint start = 0; start + length <= whole->items->len;)
      if (!try_without (self, whole, start, length))
        start += length;
}

static void
shrink (Shrinker *self, SgArgument *argument)
{
  if (argument->kind == SG_ARGUMENT_NUMBER && !try_least_numbers (self, argument))
    (argument->value.kind == SG_KIND_REAL ? shrink_real : shrink_integer) (self, argument);
  if (argument->kind != SG_ARGUMENT_CALL)
    drop_items (self, argument);

  for (guint i = 0; i < argument->items->len; i++)
    {
      SgArgument *item = argument->items->pdata[i];

      /* A string reads best as letters. */
      if (argument->kind != SG_ARGUMENT_STRING)
        shrink (self, item);
      else
        try_number (self, item, sg_argument_long ('a'));
    }
}

void
sg_argument_shrink (SgArgument *self,
                    gboolean (*still_fails) (const SgArgument *call, gpointer user_data),
                    gpointer user_data)
{
  Shrinker shrinker = { self, still_fails, user_data };

  do
    {
      shrinker.has_shrunk = FALSE;
      shrink (&shrinker, self);
    }
  while (shrinker.has_shrunk);
}
