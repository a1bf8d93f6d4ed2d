#include "config.h"

#include <glib/gi18n.h>

#include "app/commands/sg-markv-job.h"
#include "codec/markv/sg-markv-trainer.h"
#include "codec/spirv/sg-spirv-validate.h"
#include "parser/sg-open.h"
#include "util/sg-json-writer.h"

/* With fewer folder names than this, every module counts as a family of its own. */
#define MIN_FOLDERS 16

static gboolean
list_inputs (const SgMarkvJob *self, GPtrArray *paths, GError **error)
{
  for (char **input = self->inputs; *input != NULL; input++)
    {
      g_autoptr (GPtrArray) found = NULL;

      if (!g_file_test (*input, G_FILE_TEST_IS_DIR))
        {
          g_ptr_array_add (paths, g_strdup (*input));
          continue;
        }

      found = sg_open_list_folder (*input, NULL, error);
      if (found == NULL)
        return FALSE;

      for (guint i = 0; i < found->len; i++)
        if (g_str_has_suffix (found->pdata[i], ".spv"))
          g_ptr_array_add (paths, g_strdup (found->pdata[i]));
    }

  if (paths->len == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("There are no .spv files to train on"));

  return paths->len > 0;
}

/* Modules in folders of the same name are one family. */
static guint *
assign_families (const GPtrArray *paths)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint *families = g_new (guint, paths->len);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (paths->pdata[i]);
      char *name = g_path_get_basename (folder);
      gpointer number = GUINT_TO_POINTER (i);
      gpointer known;

      if (g_hash_table_lookup_extended (numbers, name, NULL, &known))
        number = known;
      g_hash_table_insert (numbers, name, number);
      families[i] = GPOINTER_TO_UINT (number);
    }

  for (guint i = 0; g_hash_table_size (numbers) < MIN_FOLDERS && i < paths->len; i++)
    families[i] = i;

  return families;
}

static SgExitStatus
add_module (const SgMarkvJob *self, SgMarkvTrainer *trainer, const char *path, guint family)
{
  g_autoptr (GBytes) spirv = sg_markv_job_read (path);
  g_autoptr (GError) error = NULL;

  if (spirv == NULL)
    return SG_EXIT_BAD_INPUT;

  if (!sg_markv_trainer_add (trainer, spirv, family, &error) ||
      (self->options.validate && !sg_spirv_validate (spirv, &error)))
    return sg_markv_job_fail (path, error);

  return SG_EXIT_SUCCESS;
}

static void
report_model (GBytes *contents, guint n_modules)
{
  g_autoptr (SgMarkvModel) model = sg_markv_model_new (contents, NULL);
  g_autofree char *id = g_strdup_printf ("%08x", sg_markv_model_get_id (model));

  if (sg_cli_wants_json ())
    {
      g_autoptr (SgJsonWriter) json = sg_json_writer_new (stdout);

      sg_json_begin_object (json, NULL);
      sg_json_add_string (json, "model", id);
      sg_json_add_integer (json, "modules", n_modules);
      sg_json_end (json);
    }
  else
    sg_cli_print (
        /* Translators: %s is the id by which files name the model. */
        ngettext ("Trained model %s on %u module", "Trained model %s on %u modules", n_modules), id,
        n_modules);
}

SgExitStatus
sg_markv_job_train (const SgMarkvJob *self)
{
  g_autoptr (SgMarkvTrainer) trainer = sg_markv_trainer_new ();
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint *families = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GError) error = NULL;

  if (self->model != sg_markv_model_get_builtin ())
    {
      sg_cli_warn (
          _ ("Training starts from nothing and takes no --model. Name the new one with -o."));
      return SG_EXIT_BAD_INPUT;
    }

  if (self->listener.log != NULL)
    sg_cli_warn (_ ("Training encodes nothing, so it has no --comments to log."));

  if (!list_inputs (self, paths, &error))
    return sg_cli_fail (error);

  families = assign_families (paths);
  for (guint i = 0; i < paths->len; i++)
    if (add_module (self, trainer, paths->pdata[i], families[i]) != SG_EXIT_SUCCESS)
      return SG_EXIT_BAD_INPUT;

  contents = sg_markv_trainer_finish (trainer);
  if (sg_markv_job_save (self, contents) != SG_EXIT_SUCCESS)
    return SG_EXIT_BAD_INPUT;

  report_model (contents, paths->len);
  return SG_EXIT_SUCCESS;
}
