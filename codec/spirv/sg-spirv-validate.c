#include "config.h"

#include "codec/spirv/sg-spirv-validate.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define MAX_COMPLAINT 1000

static char *
dup_complaint (GBytes *output)
{
  gsize size;
  const char *data = g_bytes_get_data (output, &size);
  char *text = g_utf8_make_valid (size > 0 ? data : "", MIN (size, MAX_COMPLAINT));

  return g_strdelimit (g_strstrip (text), "\n", ' ');
}

gboolean
sg_spirv_validate (GBytes *spirv, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("spirv-val");
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GBytes) output = NULL;
  g_autofree char *complaint = NULL;

  if (program == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("Validation needs the program spirv-val. Install SPIRV-Tools."));
      return FALSE;
    }

  process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_MERGE,
                              error, program, "-", NULL);
  if (process == NULL || !g_subprocess_communicate (process, spirv, NULL, &output, NULL, error))
    return FALSE;

  if (g_subprocess_get_successful (process))
    return TRUE;

  complaint = dup_complaint (output);
  g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_INVALID,
               /* Translators: %s is the validator's message. */
               _ ("The module fails validation: %s"), complaint);
  return FALSE;
}
