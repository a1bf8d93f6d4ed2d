#include "config.h"

#include "app/commands/sg-run-tensors.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "app/sg-cli.h"
#include "executor/tensor/sg-input-choices.h"
#include "model/tensor/sg-npy.h"
#include "parser/onnx/sg-tensor-file.h"
#include "util/sg-error.h"

typedef struct
{
  SgInputChoices *choices;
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
      sg_input_choices_add_tensor (self->choices, spec.node, tensor);
    }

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

gboolean
sg_run_tensors_read (SgRunRequest *request, GStrv files)
{
  g_autoptr (GArray) unbound = sg_dataflow_list_inputs (request->graph);
  g_autoptr (GError) error = NULL;
  Binder binder = { sg_input_choices_new (), request->graph, unbound };

  request->choices = binder.choices;

  /* A damaged model cannot run, and may have lost the inputs that the options name. */
  if (sg_cli_finish (request->source.document, SG_EXIT_SUCCESS) != SG_EXIT_SUCCESS)
    return FALSE;

  if (bind_named (&binder, files, TRUE, &error) &&
      bind_named (&binder, request->arguments, FALSE, &error) &&
      bind_in_order (&binder, files, TRUE, &error) &&
      bind_in_order (&binder, request->arguments, FALSE, &error))
    return TRUE;

  sg_cli_fail (error);
  return FALSE;
}

gboolean
sg_run_tensors_save (SgMachine *machine, const char *folder)
{
  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      /* Translators: a folder, and the system's reason. */
      sg_cli_warn (_ ("Could not create “%s”: %s"), folder, g_strerror (errno));
      return FALSE;
    }

  for (guint node = 0, n_outputs = 0; node < machine->graph->n_nodes; node++)
    {
      g_autoptr (SgOutput) output = NULL;
      g_autofree char *name = NULL;
      g_autofree char *path = NULL;
      g_autoptr (GError) error = NULL;

      if (sg_dataflow_get_role (&machine->graph->nodes[node]) != SG_ROLE_OUTPUT)
        continue;

      output = sg_machine_inspect (machine, (SgPlace){ machine->graph, node }, 0);
      name = g_strdup_printf ("output_%u.npy", n_outputs++);
      path = g_build_filename (folder, name, NULL);
      if (output != NULL && !sg_npy_save (SG_TENSOR (output->object), path, &error))
        {
          sg_cli_fail (error);
          return FALSE;
        }
    }

  return TRUE;
}
