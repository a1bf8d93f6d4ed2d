#include "config.h"

#include "executor/tensor/sg-input-choices.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/tensor/sg-tensor-text.h"

typedef struct
{
  guint node;
  char *text;          /* typed, or a path; NULL for a fill */
  SgLoadFileFunc load; /* for a path */
  SgShape shape;
  SgFill fill;
  guint32 seed;
  SgTensor *tensor; /* instead of all the above */
  SgGraph *graph;   /* if the node is no input but an operator of this graph */
  guint output;
} Choice;

struct _SgInputChoices
{
  GArray *choices;
  SgLoadFileFunc load;
};

SgTensor *
sg_input_read_loosely (const char *typed, SgLoadFileFunc load, GError **error)
{
  g_autofree char *word = g_strndup (typed, strcspn (typed, " ["));
  SgElementType type = sg_element_type_from_name (word);

  if (type != SG_ELEMENT_UNKNOWN)
    return sg_element_type_check (type, error)
               ? sg_tensor_parse (typed + strlen (word), type, error)
               : NULL;

  if (load != NULL && (g_file_test (typed, G_FILE_TEST_EXISTS) ||
                       g_str_has_suffix (typed, ".npy") || g_str_has_suffix (typed, ".pb")))
    return load (typed, error);
  return sg_tensor_parse (typed, SG_ELEMENT_FLOAT32, error);
}

char *
sg_input_name_dimension (const SgTensorSpec *spec, guint axis)
{
  if (spec->symbols[axis] != NULL)
    return g_strdup (spec->symbols[axis]);

  return g_strdup_printf ("%s[%u]", spec->name, axis);
}

static void
choice_clear (gpointer data)
{
  Choice *self = data;

  g_free (self->text);
  g_clear_object (&self->tensor);
}

SgInputChoices *
sg_input_choices_new (void)
{
  SgInputChoices *self = g_atomic_rc_box_new0 (SgInputChoices);

  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_array_set_clear_func (self->choices, choice_clear);
  return self;
}

SgInputChoices *
sg_input_choices_ref (SgInputChoices *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_input_choices_clear (gpointer data)
{
  SgInputChoices *self = data;

  g_array_unref (self->choices);
}

void
sg_input_choices_unref (SgInputChoices *self)
{
  g_atomic_rc_box_release_full (self, sg_input_choices_clear);
}

void
sg_input_choices_add_tensor (SgInputChoices *self, guint node, SgTensor *tensor)
{
  Choice choice = { node, .tensor = g_object_ref (tensor) };

  g_array_append_val (self->choices, choice);
}

void
sg_input_choices_add_typed (SgInputChoices *self, guint node, const char *typed)
{
  Choice choice = { node, g_strdup (typed) };

  g_array_append_val (self->choices, choice);
}

void
sg_input_choices_add_file (SgInputChoices *self, guint node, const char *path, SgLoadFileFunc load)
{
  Choice choice = { node, g_strdup (path), load };

  g_array_append_val (self->choices, choice);
}

void
sg_input_choices_add_fill (SgInputChoices *self,
                           guint node,
                           const SgShape *shape,
                           SgFill fill,
                           guint32 seed)
{
  Choice choice = { node, .shape = *shape, .fill = fill, .seed = seed };

  g_array_append_val (self->choices, choice);
}

void
sg_input_choices_add_supply (SgInputChoices *self, SgPlace place, guint output, SgTensor *tensor)
{
  Choice choice = { place.node, .tensor = g_object_ref (tensor), .graph = place.graph,
                    .output = output };

  g_array_append_val (self->choices, choice);
}

void
sg_input_choices_set_loader (SgInputChoices *self, SgLoadFileFunc load)
{
  self->load = load;
}

static SgTensor *
make_tensor (const Choice *choice, const SgTensorSpec *spec, GError **error)
{
  SgTensor *tensor;

  if (choice->tensor != NULL)
    return g_object_ref (choice->tensor);
  if (choice->text != NULL && choice->load == NULL)
    return sg_tensor_spec_parse (spec, choice->text, error);

  if (choice->load != NULL)
    tensor = choice->load (choice->text, error);
  else
    tensor = sg_tensor_new_filled (sg_tensor_spec_choose_type (spec), &choice->shape, choice->fill,
                                   choice->seed, error);

  if (tensor == NULL)
    /* Translators: %s is an input's name, and what is wrong with it follows. */
    g_prefix_error (error, _ ("Input “%s”: "), spec->name);
  return tensor;
}

void
sg_input_choices_apply (const SgInputChoices *self, SgTensorMachine *machine)
{
  sg_tensor_machine_set_loader (machine, self->load);
  for (guint i = 0; i < self->choices->len; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);
      g_autoptr (SgTensor) tensor = NULL;
      g_autoptr (GError) error = NULL;
      SgTensorSpec spec;

      if (choice->graph != NULL)
        {
          sg_tensor_machine_supply (machine, (SgPlace){ choice->graph, choice->node },
                                    choice->output, choice->tensor);
          continue;
        }

      sg_tensor_spec_init (&spec, SG_MACHINE (machine)->graph, choice->node);
      tensor = make_tensor (choice, &spec, &error);
      if (tensor != NULL)
        sg_tensor_machine_bind (machine, choice->node, tensor);
      else
        sg_tensor_machine_refuse (machine, choice->node, error);
    }
}
