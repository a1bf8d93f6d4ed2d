#include "config.h"

#include "parser/sg-whole-file.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>

#include "parser/sg-foreign.h"
#include "parser/sg-paged-file.h"
#include "util/sg-error.h"

#define HEAD_SIZE 4096

typedef struct
{
  char *name;
  FILE *stream;
  guint8 *data;
  gsize size;
} Reading;

static void
clear_reading (Reading *self)
{
  g_clear_pointer (&self->stream, fclose);
  g_free (self->name);
  g_free (self->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, clear_reading)

void
sg_whole_file_set_limit_error (GError **error, const char *name, gsize max_size)
{
  g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);

  /* Translators: a file name, and a size such as “2.0 GiB”. */
  g_set_error (error, SG_ERROR, SG_ERROR_LIMIT, _ ("“%s” is larger than the limit of %s"), name,
               limit);
}

/* Reads until there are @wanted bytes in all, or the file ends. */
static gboolean
fill (Reading *self, gsize wanted, GError **error)
{
  guint8 *grown = g_try_realloc (self->data, wanted);

  if (grown != NULL)
    {
      self->data = grown;
      self->size += fread (self->data + self->size, 1, wanted - self->size, self->stream);
      if (!ferror (self->stream))
        return TRUE;
    }

  sg_paged_file_set_read_error (error, self->name);
  return FALSE;
}

static gboolean
read_rest (Reading *self, gsize max_size, GError **error)
{
  struct stat info;
  guint64 expected = fstat (fileno (self->stream), &info) == 0 ? info.st_size : 0;

  while (MAX (expected, self->size) <= max_size)
    {
      if (feof (self->stream))
        return TRUE;

      /* A pipe tells no size. The extra byte shows whether the end has come. */
      if (!fill (self,
                 MIN (expected >= self->size ? expected : 2 * (guint64) self->size, max_size) + 1,
                 error))
        return FALSE;
    }

  sg_whole_file_set_limit_error (error, self->name, max_size);
  return FALSE;
}

GBytes *
sg_whole_file_read (const char *path, gsize max_size, SgSniffFunc sniff, GError **error)
{
  g_auto (Reading) reading = { g_filename_display_name (path) };

  reading.stream = fopen (path, "rbe");
  if (reading.stream == NULL)
    {
      sg_paged_file_set_read_error (error, reading.name);
      return NULL;
    }

  if (!fill (&reading, HEAD_SIZE, error))
    return NULL;

  if (sg_foreign_is_lfs_pointer (reading.data, reading.size) ||
      sg_foreign_is_spirv_assembly (reading.name, reading.data, reading.size))
    {
      g_propagate_error (error, sg_foreign_explain (reading.name, reading.data, reading.size));
      return NULL;
    }

  if (sniff (reading.data, reading.size) && !read_rest (&reading, max_size, error))
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&reading.data), reading.size);
}
