#include "config.h"

#include "app/commands/sg-markv-job.h"

#include <glib/gi18n.h>

#include "codec/spirv/sg-spirv-binary.h"
#include "parser/sg-folder.h"
#include "parser/sg-whole-file.h"
#include "util/sg-atomic-file.h"
#include "util/sg-inputs.h"

/* The least compressible module grows by less than this factor. */
#define MAX_INPUT_SIZE (4 * sizeof (guint32) * SG_SPIRV_MAX_WORDS)

static gboolean
may_be_input (const guint8 *head, gsize size)
{
  return sg_spirv_has_magic (head, size) || sg_markv_has_magic (head, size) ||
         sg_markv_model_has_magic (head, size);
}

GBytes *
sg_markv_job_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  GBytes *contents = sg_whole_file_read (path, MAX_INPUT_SIZE, may_be_input, &error);

  if (contents == NULL)
    sg_cli_fail (error);
  else
    sg_inputs_add (path, NULL);

  return contents;
}

GPtrArray *
sg_markv_job_list (const char *folder, const char *const *suffixes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) files = sg_folder_list (folder, NULL, &error);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *wanted = g_strjoinv (", ", (char **) suffixes);

  for (guint i = 0; files != NULL && i < files->len; i++)
    for (const char *const *suffix = suffixes; *suffix != NULL; suffix++)
      if (g_str_has_suffix (files->pdata[i], *suffix))
        g_ptr_array_add (paths, g_strdup (files->pdata[i]));

  if (paths->len > 0)
    return g_steal_pointer (&paths);

  if (error != NULL)
    sg_cli_fail (error);
  else
    /* Translators: a folder, and endings such as “.spv, .markv”. */
    sg_cli_warn (_ ("“%s” holds no file whose name ends in %s"), name, wanted);

  return NULL;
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
