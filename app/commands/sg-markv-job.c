#include "config.h"

#include "app/commands/sg-markv-job.h"

#include <glib/gi18n.h>

#include "codec/spirv/sg-spirv-binary.h"
#include "model/sg-atomic-file.h"

#define CHUNK_SIZE 65536

/* The least compressible module grows by less than this factor. */
#define MAX_INPUT_SIZE (4 * sizeof (guint32) * SG_SPIRV_MAX_WORDS)

static gboolean
may_be_input (const GByteArray *head)
{
  return sg_spirv_has_magic (head->data, head->len) || sg_markv_has_magic (head->data, head->len) ||
         sg_markv_model_has_magic (head->data, head->len);
}

/* Reading stops early at a wrong magic number, so that a huge or endless file is refused at once.
 */
static GBytes *
read_stream (GInputStream *stream, GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  gsize n_read;

  do
    {
      guint start = contents->len;

      g_byte_array_set_size (contents, start + CHUNK_SIZE);
      if (!g_input_stream_read_all (stream, contents->data + start, CHUNK_SIZE, &n_read, NULL,
                                    error))
        return NULL;
      g_byte_array_set_size (contents, start + n_read);
    }
  while (n_read == CHUNK_SIZE && may_be_input (contents) && contents->len <= MAX_INPUT_SIZE);

  return g_byte_array_free_to_bytes (g_steal_pointer (&contents));
}

GBytes *
sg_markv_job_read (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, &error);
  GBytes *contents = stream != NULL ? read_stream (G_INPUT_STREAM (stream), &error) : NULL;

  if (stream == NULL)
    sg_cli_fail (error);
  else if (contents == NULL)
    sg_markv_job_fail (path, error);

  return contents;
}

SgExitStatus
sg_markv_job_fail (const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_name (path);

  /* Translators: a file name, then what is wrong with it. */
  sg_cli_warn (_ ("“%s”: %s"), name, error->message);
  if (g_error_matches (error, SG_CODEC_ERROR, SG_CODEC_ERROR_MODEL))
    sg_cli_warn (_ ("Name a trained model with --model, or leave that out for the built-in one."));

  return SG_EXIT_BAD_INPUT;
}

SgExitStatus
sg_markv_job_save (const SgMarkvJob *self, GBytes *contents)
{
  g_autoptr (GError) error = NULL;

  if (!sg_atomic_file_save (self->output, g_bytes_get_data (contents, NULL),
                            g_bytes_get_size (contents), &error))
    return sg_cli_fail (error);

  return SG_EXIT_SUCCESS;
}
