#include "config.h"

#include "app/commands/sg-run-tensors.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "app/sg-cli.h"
#include "executor/tensor/sg-input-choices.h"
#include "executor/tensor/sg-program.h"
#include "model/sg-number.h"
#include "model/tensor/sg-npy.h"
#include "parser/onnx/sg-tensor-file.h"
#include "util/sg-error.h"

typedef struct
{
  SgInputChoices *choices;
  SgGraph *graph;
  GArray *unbound; /* of SgTensorSpec */
  GArray *all;     /* likewise, with the dimensions that are known by now */
} Binder;

void
sg_tensor_options_list (SgTensorOptions *self, GArray *entries)
{
  const GOptionEntry own[] = {
    { "input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files,
      N_ ("A .npy or .pb file for the next input, or for the one named"), N_ ("[NAME=]TENSOR") },
    { "random", 0, 0, G_OPTION_ARG_NONE, &self->is_random,
      N_ ("Give random tensors to the inputs that have no value") },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &self->seed,
      N_ ("As --random, with this seed for the first input"), "N" },
    { "dim", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->dimensions,
      N_ ("As --random, with this length for a symbolic dimension"), N_ ("NAME=N") },
    { "supply", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->supplies,
      N_ ("A file or numbers for a node’s output, instead of running it"), N_ ("NAME=TENSOR") },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

static const char *
name_random_option (const SgTensorOptions *self)
{
  if (self->is_random)
    return "--random";
  if (self->seed != NULL)
    return "--seed";
  return self->dimensions != NULL ? "--dim" : NULL;
}

const char *
sg_tensor_options_name_given (const SgTensorOptions *self)
{
  if (self->supplies != NULL)
    return "--supply";
  return self->files != NULL ? "--input" : name_random_option (self);
}

void
sg_tensor_options_clear (SgTensorOptions *self)
{
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->supplies, g_strfreev);
  g_clear_pointer (&self->seed, g_free);
  g_clear_pointer (&self->dimensions, g_strfreev);
}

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

/* Gives each open dimension called @name this length, and says whether any has that name. */
static gboolean
fix_dimension (Binder *self, const char *name, gint64 length)
{
  gboolean is_known = FALSE;

  for (guint i = 0; i < self->all->len; i++)
    {
      SgTensorSpec *spec = &g_array_index (self->all, SgTensorSpec, i);

      for (guint axis = 0; axis < spec->shape.rank; axis++)
        {
          g_autofree char *own = sg_input_name_dimension (spec, axis);

          is_known |= g_str_equal (own, name);
          if (g_str_equal (own, name) && spec->shape.dims[axis] < 0)
            spec->shape.dims[axis] = length;
        }
    }

  return is_known;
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

      for (guint axis = 0; axis < MIN (spec.shape.rank, tensor->shape.rank); axis++)
        if (spec.symbols[axis] != NULL)
          fix_dimension (self, spec.symbols[axis], tensor->shape.dims[axis]);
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

static gboolean
read_dimensions (Binder *self, GStrv options, GError **error)
{
  for (guint i = 0; options != NULL && options[i] != NULL; i++)
    {
      const char *sign = strrchr (options[i], '=');
      g_autofree char *name = sign != NULL ? g_strndup (options[i], sign - options[i]) : NULL;
      gint64 length = 0;

      if (sign != NULL && !sg_number_parse_integer (sign + 1, 0, G_MAXINT, &length, error))
        return FALSE;
      if (sign == NULL || !fix_dimension (self, name, length))
        {
          g_set_error (error, SG_ERROR, SG_ERROR_INVALID,
                       /* Translators: %s is what the user typed. */
                       _ ("--dim takes a dimension of an input and its length, such as batch=2, "
                          "and not “%s”"),
                       options[i]);
          return FALSE;
        }
    }

  return TRUE;
}

/* As in the window, each input has the seed after that of the one before. */
static gboolean
bind_random (Binder *self, const char *typed_seed, GError **error)
{
  gint64 seed = 1;

  if (typed_seed != NULL && !sg_number_parse_integer (typed_seed, 0, G_MAXINT, &seed, error))
    return FALSE;

  for (guint i = 0, next = 0; next < self->unbound->len; i++)
    {
      SgTensorSpec *spec = &g_array_index (self->all, SgTensorSpec, i);

      if (spec->node != g_array_index (self->unbound, SgTensorSpec, next).node)
        continue;

      for (guint axis = 0; axis < spec->shape.rank; axis++)
        if (spec->shape.dims[axis] < 0)
          spec->shape.dims[axis] = 1;
      sg_input_choices_add_fill (self->choices, spec->node, &spec->shape, SG_FILL_RANDOM, seed + i);
      next++;
    }

  return TRUE;
}

/* Also takes the node off @unsupported. */
static gboolean
supply (Binder *self,
        const SgProgram *program,
        const char *option,
        GArray *unsupported,
        GError **error)
{
  for (const char *sign = strchr (option, '='); sign != NULL; sign = strchr (sign + 1, '='))
    {
      g_autofree char *name = g_strndup (option, sign - option);
      g_autoptr (SgTensor) tensor = NULL;
      SgPlace place;
      guint output;

      if (!sg_program_find_output (program, name, &place, &output))
        continue;

      for (guint i = unsupported->len; i-- > 0;)
        if (sg_place_equal (g_array_index (unsupported, SgPlace, i), place))
          g_array_remove_index (unsupported, i);

      tensor = sg_input_read_loosely (sign + 1, sg_tensor_file_load, error);
      if (tensor != NULL)
        sg_input_choices_add_supply (self->choices, place, output, tensor);
      return tensor != NULL;
    }

  /* Translators: %s is the value of an option, such as “y=output.npy”. */
  g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("No operator has an output for “%s”"), option);
  return FALSE;
}

static gboolean
read_supplies (Binder *self, GStrv options, GError **error)
{
  g_autoptr (SgProgram) program = sg_program_new (self->graph);
  g_autoptr (GArray) unsupported = sg_program_list_unsupported (program);
  g_autofree char *sentence = NULL;

  for (guint i = 0; options != NULL && options[i] != NULL; i++)
    if (!supply (self, program, options[i], unsupported, error))
      return FALSE;

  sentence = sg_program_describe_unsupported (unsupported);
  if (sentence != NULL)
    /* Translators: %s is a sentence that lists operators which cannot run. */
    sg_cli_warn (_ ("%s Give the outputs with --supply NAME=TENSOR."), sentence);
  return TRUE;
}

gboolean
sg_run_tensors_read (SgRunRequest *request, const SgTensorOptions *options)
{
  g_autoptr (GArray) all = sg_dataflow_list_inputs (request->graph);
  g_autoptr (GArray) unbound = sg_dataflow_list_inputs (request->graph);
  g_autoptr (GError) error = NULL;
  Binder binder = { sg_input_choices_new (), request->graph, unbound, all };

  request->choices = binder.choices;

  /* A damaged model cannot run, and may have lost the inputs that the options name. */
  if (sg_cli_finish (request->source.document, SG_EXIT_SUCCESS) != SG_EXIT_SUCCESS)
    return FALSE;

  if (read_supplies (&binder, options->supplies, &error) &&
      read_dimensions (&binder, options->dimensions, &error) &&
      bind_named (&binder, options->files, TRUE, &error) &&
      bind_named (&binder, request->arguments, FALSE, &error) &&
      bind_in_order (&binder, options->files, TRUE, &error) &&
      bind_in_order (&binder, request->arguments, FALSE, &error) &&
      (name_random_option (options) == NULL || bind_random (&binder, options->seed, &error)))
    return TRUE;

  sg_cli_fail (error);
  return FALSE;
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
