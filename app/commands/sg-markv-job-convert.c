#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "app/commands/sg-markv-job.h"
#include "util/sg-json-writer.h"

typedef struct
{
  gsize spirv;
  gsize markv;
} Sizes;

static SgExitStatus
convert_file (const SgMarkvJob *self, const char *path, gboolean encodes, Sizes *sizes)
{
  g_autoptr (GBytes) input = sg_markv_job_read (path);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GError) error = NULL;

  if (input == NULL)
    return SG_EXIT_BAD_INPUT;

  output = (encodes ? sg_markv_encode : sg_markv_decode) (input, &self->options, self->model,
                                                          &self->listener, &error);
  if (output == NULL)
    return sg_markv_job_fail (path, error);

  sizes->spirv = g_bytes_get_size (encodes ? input : output);
  sizes->markv = g_bytes_get_size (encodes ? output : input);
  return sg_markv_job_save (self, output);
}

/* @input and @output are NULL for a lone file. */
static void
write_sizes (SgJsonWriter *json, const char *input, const char *output, Sizes sizes)
{
  sg_json_begin_object (json, NULL);
  if (input != NULL)
    {
      g_autofree char *input_name = g_filename_display_name (input);
      g_autofree char *output_name = g_filename_display_name (output);

      sg_json_add_string (json, "file", input_name);
      sg_json_add_string (json, "output", output_name);
    }
  sg_json_add_integer (json, "spirv_size", sizes.spirv);
  sg_json_add_integer (json, "markv_size", sizes.markv);
  sg_json_end (json);
}

/* The place in the output folder that @path has in the input folder, with another ending. Returns
 * NULL after reporting why its folder cannot be made. */
static char *
prepare_output (const SgMarkvJob *self, const char *path, const char *suffix)
{
  g_autoptr (GFile) root = g_file_new_for_path (self->inputs[0]);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *stem = g_file_get_relative_path (root, file);
  g_autofree char *name = NULL, *output = NULL, *folder = NULL;
  g_autoptr (GError) error = NULL;

  *strrchr (stem, '.') = '\0';
  name = g_strconcat (stem, suffix, NULL);
  output = g_build_filename (self->output, name, NULL);
  folder = g_path_get_dirname (output);
  if (g_mkdir_with_parents (folder, 0777) == 0)
    return g_steal_pointer (&output);

  error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror (errno));
  sg_markv_job_fail (folder, error);
  return NULL;
}

/* A file that fails does not stop the others. */
static SgExitStatus
convert_folder (const SgMarkvJob *self, gboolean encodes)
{
  g_autoptr (GPtrArray) paths =
      sg_markv_job_list (self->inputs[0], (const char *[]){ encodes ? ".spv" : ".markv", NULL });
  g_autoptr (SgJsonWriter) json = NULL;
  SgExitStatus status = SG_EXIT_SUCCESS;

  if (paths == NULL)
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    {
      json = sg_json_writer_new (stdout);
      sg_json_begin_array (json, NULL);
    }

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *output = prepare_output (self, paths->pdata[i], encodes ? ".markv" : ".spv");
      SgMarkvJob job = *self;
      Sizes sizes = { 0 };

      job.output = output;
      if (output == NULL ||
          convert_file (&job, paths->pdata[i], encodes, &sizes) != SG_EXIT_SUCCESS)
        status = SG_EXIT_BAD_INPUT;
      else if (json != NULL)
        write_sizes (json, paths->pdata[i], output, sizes);
    }

  if (json != NULL)
    sg_json_end (json);

  return status;
}

static SgExitStatus
convert (const SgMarkvJob *self, gboolean encodes)
{
  g_autoptr (SgJsonWriter) json = NULL;
  Sizes sizes = { 0 };

  if (g_file_test (self->inputs[0], G_FILE_TEST_IS_DIR))
    return convert_folder (self, encodes);

  if (convert_file (self, self->inputs[0], encodes, &sizes) != SG_EXIT_SUCCESS)
    return SG_EXIT_BAD_INPUT;

  if (sg_cli_wants_json ())
    {
      json = sg_json_writer_new (stdout);
      write_sizes (json, NULL, NULL, sizes);
    }

  return SG_EXIT_SUCCESS;
}

SgExitStatus
sg_markv_job_encode (const SgMarkvJob *self)
{
  return convert (self, TRUE);
}

SgExitStatus
sg_markv_job_decode (const SgMarkvJob *self)
{
  return convert (self, FALSE);
}
