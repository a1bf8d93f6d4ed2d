#include "config.h"

#include "app/commands/sg-run-tensors.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "model/tensor/sg-npy.h"
#include "parser/onnx/sg-tensor-file.h"
#include "util/sg-error.h"

typedef struct
{
  SgTensorMachine *machine;
  SgGraph *graph;
  GArray *unbound; /* of SgTensorSpec */
} Binder;

/* The value of "NAME=VALUE", or NULL if no input has that name. Names may hold an equals sign. */
static const char *
split_named (const SgGraph *graph, const char *option, SgTensorSpec *spec)
{
  for (const char *sign = strchr (option, '='); sign != NULL; sign = strchr (sign + 1, '='))
    {
      g_autofree char *name = g_strndup (option, sign - option);

      if (sg_dataflow_find_input (graph, name, spec))
        return sign + 1;
    }

  return NULL;
}

static gboolean
bind (Binder *self, SgTensorSpec spec, const char *value, gboolean is_file, GError **error)
{
  g_autoptr (SgTensor) tensor = NULL;

  /* For a type that is not supported, it is the run that stops and says so. */
  if (sg_tensor_spec_is_supported (&spec))
    {
      tensor =
          is_file ? sg_tensor_file_load (value, error) : sg_tensor_spec_parse (&spec, value, error);
      if (tensor == NULL)
        return FALSE;
    }

  sg_tensor_machine_bind (self->machine, spec.node, tensor);
  for (guint i = self->unbound->len; i-- > 0;)
    if (g_array_index (self->unbound, SgTensorSpec, i).node == spec.node)
      g_array_remove_index (self->unbound, i);

  return TRUE;
}

static gboolean
bind_named (Binder *self, GStrv options, gboolean are_files, GError **error)
{
  for (guint i = 0; options != NULL && options[i] != NULL; i++)
    {
      SgTensorSpec spec;
      const char *value = split_named (self->graph, options[i], &spec);

      if (value != NULL && !bind (self, spec, value, are_files, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
bind_in_order (Binder *self, GStrv options, gboolean are_files, GError **error)
{
  for (guint i = 0; options != NULL && options[i] != NULL; i++)
    {
      gboolean has_name = strchr (options[i], '=') != NULL &&
                          !(are_files && g_file_test (options[i], G_FILE_TEST_EXISTS));
      SgTensorSpec spec;

      if (split_named (self->graph, options[i], &spec) != NULL)
        continue;

      if (has_name || self->unbound->len == 0)
        {
          /* Translators: %s is the value of an option, such as “x=input.npy”. */
          g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("The graph has no input for “%s”"),
                       options[i]);
          return FALSE;
        }
      if (!bind (self, g_array_index (self->unbound, SgTensorSpec, 0), options[i], are_files,
                 error))
        return FALSE;
    }

  return TRUE;
}

SgMachine *
sg_run_tensors_make_machine (SgRunSetup *setup, SgGraph *graph)
{
  g_autoptr (SgTensorMachine) machine = sg_tensor_machine_new (graph);
  g_autoptr (GArray) unbound = sg_dataflow_list_inputs (graph);
  g_autoptr (GError) error = NULL;
  Binder binder = { machine, graph, unbound };

  /* A damaged model cannot run, and may have lost the inputs that the options name. */
  if (sg_cli_finish (setup->source.document, SG_EXIT_SUCCESS) != SG_EXIT_SUCCESS)
    return NULL;

  if (bind_named (&binder, setup->inputs, TRUE, &error) &&
      bind_named (&binder, setup->arguments, FALSE, &error) &&
      bind_in_order (&binder, setup->inputs, TRUE, &error) &&
      bind_in_order (&binder, setup->arguments, FALSE, &error))
    return SG_MACHINE (g_steal_pointer (&machine));

  sg_cli_fail (error);
  return NULL;
}

gboolean
sg_run_tensors_save (SgTensorMachine *machine, const char *folder)
{
  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      /* Translators: a folder, and the system's reason. */
      sg_cli_warn (_ ("Could not create “%s”: %s"), folder, g_strerror (errno));
      return FALSE;
    }

  for (guint i = 0; i < sg_tensor_machine_get_n_outputs (machine); i++)
    {
      g_autoptr (SgTensor) tensor = sg_tensor_machine_dup_output (machine, i);
      g_autofree char *name = g_strdup_printf ("output_%u.npy", i);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GError) error = NULL;

      if (tensor != NULL && !sg_npy_save (tensor, path, &error))
        {
          sg_cli_fail (error);
          return FALSE;
        }
    }

  return TRUE;
}
