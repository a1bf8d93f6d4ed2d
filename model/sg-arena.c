#include "config.h"

#include "model/sg-arena.h"

#include <string.h>

#include "util/sg-text.h"

#define FIRST_CHUNK_SIZE 2048
#define MAX_CHUNK_SIZE (1024 * 1024)

struct _SgArena
{
  GPtrArray *chunks;
  char *next;
  gsize left;
  gsize size;
};

SgArena *
sg_arena_new (void)
{
  SgArena *self = g_atomic_rc_box_new0 (SgArena);

  self->chunks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

SgArena *
sg_arena_ref (SgArena *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_arena_clear (gpointer data)
{
  SgArena *self = data;

  g_ptr_array_unref (self->chunks);
}

void
sg_arena_unref (SgArena *self)
{
  g_atomic_rc_box_release_full (self, sg_arena_clear);
}

gsize
sg_arena_get_size (const SgArena *self)
{
  return self->size;
}

static char *
add_chunk (SgArena *self, gsize size)
{
  char *chunk = g_malloc0 (size);

  g_ptr_array_add (self->chunks, chunk);
  self->size += size;
  return chunk;
}

gpointer
sg_arena_alloc (SgArena *self, gsize n_items, gsize item_size)
{
  gsize size;
  char *piece;

  if (!g_size_checked_mul (&size, n_items, item_size) || size > G_MAXSSIZE)
    g_error ("Allocation of %zu items of %zu bytes overflows", n_items, item_size);

  size = (MAX (size, 1) + 7) & ~(gsize) 7;
  if (size > self->left)
    {
      gsize chunk_size = CLAMP (self->size, FIRST_CHUNK_SIZE, MAX_CHUNK_SIZE);

      if (size > chunk_size / 4)
        return add_chunk (self, size);

      self->next = add_chunk (self, chunk_size);
      self->left = chunk_size;
    }

  piece = self->next;
  self->next += size;
  self->left -= size;
  return piece;
}

gpointer
sg_arena_memdup (SgArena *self, gconstpointer data, gsize size)
{
  gpointer copy = sg_arena_alloc (self, size, 1);

  return size > 0 ? memcpy (copy, data, size) : copy;
}

const char *
sg_arena_strdup (SgArena *self, const char *text)
{
  return text != NULL ? sg_arena_memdup (self, text, strlen (text) + 1) : NULL;
}

const char *
sg_arena_printf (SgArena *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  return sg_arena_strdup (self, text);
}

const char *
sg_arena_add_text (SgArena *self, const char *tainted, gsize length)
{
  g_autoptr (GString) repaired = NULL;

  if (length == 0)
    return "";

  if (g_utf8_validate_len (tainted, length, NULL))
    return memcpy (sg_arena_alloc (self, length + 1, 1), tainted, length);

  repaired = g_string_sized_new (length);
  sg_text_append_valid (repaired, tainted, length);
  return sg_arena_strdup (self, repaired->str);
}
