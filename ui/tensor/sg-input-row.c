#include "config.h"

#include "ui/tensor/sg-input-row.h"

#include <glib/gi18n.h>

#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-tensor-file.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-inputs.h"
#include "util/sg-text.h"

#define MAX_LABEL_CHARS 200

/* An input with at most this many elements starts out as text. */
#define MAX_TYPED_ELEMENTS 8

/* In the order of the list in the template. The last three are in that of SgFill. */
typedef enum
{
  SOURCE_TYPED,
  SOURCE_FILE,
  SOURCE_ZEROS,
  SOURCE_ONES,
  SOURCE_RANDOM,
} Source;

static const char *const source_words[] = { "typed", "file", "zeros", "ones", "random" };

struct _SgInputRow
{
  GtkBox parent_instance;

  SgTensorSpec spec;
  char *path;

  GtkLabel *name_label;
  GtkLabel *type_label;
  GtkDropDown *source;
  GtkEditable *entry;
  GtkWidget *file_button;
  GtkLabel *file_label;
  GtkWidget *seed_box;
  GtkSpinButton *seed;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (SgInputRow, sg_input_row, GTK_TYPE_BOX)

static guint changed_signal;

static void
set_line (GtkLabel *label, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_LABEL_CHARS);

  gtk_label_set_text (label, line);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), line);
}

static void
update (SgInputRow *self)
{
  Source source = gtk_drop_down_get_selected (self->source);
  g_autoptr (SgTensor) typed = NULL;
  g_autoptr (GError) error = NULL;

  if (source == SOURCE_TYPED)
    typed = sg_tensor_spec_parse (&self->spec, gtk_editable_get_text (self->entry), &error);

  gtk_widget_set_visible (GTK_WIDGET (self->entry), source == SOURCE_TYPED);
  gtk_widget_set_visible (self->file_button, source == SOURCE_FILE);
  gtk_widget_set_visible (self->seed_box, source == SOURCE_RANDOM);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  if (error != NULL)
    set_line (self->problem, error->message);

  g_signal_emit (self, changed_signal, 0);
}

void
sg_input_row_set_file (SgInputRow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  g_free (self->path);
  self->path = g_strdup (path);
  sg_inputs_add (path, self);
  set_line (self->file_label, name);
  gtk_drop_down_set_selected (self->source, SOURCE_FILE);
  update (self);
}

static void
file_chosen_cb (gpointer self, const char *const *paths)
{
  sg_input_row_set_file (self, paths[0]);
}

static void
choose_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkFileChooser *chooser =
      sg_file_chooser_new (widget, _ ("Choose a Tensor"), GTK_FILE_CHOOSER_ACTION_OPEN);

  sg_file_chooser_add_filter (chooser, _ ("NumPy arrays and ONNX tensors"), "*.npy *.pb");
  sg_file_chooser_add_filter (chooser, _ ("All files"), "*");
  sg_file_chooser_run (chooser, file_chosen_cb, widget);
}

static void
sg_input_row_dispose (GObject *object)
{
  g_clear_pointer (&SG_INPUT_ROW (object)->path, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_INPUT_ROW);

  G_OBJECT_CLASS (sg_input_row_parent_class)->dispose (object);
}

static void
sg_input_row_class_init (SgInputRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_input_row_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_INPUT_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "input.choose-file", NULL, choose_file_action);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("tensor/sg-input-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, type_label);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, source);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, entry);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, file_button);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, file_label);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, seed_box);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, seed);
  gtk_widget_class_bind_template_child (widget_class, SgInputRow, problem);
}

static void
sg_input_row_init (SgInputRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Small counting numbers, or NULL if the input is not one to type. */
static char *
suggest_text (const SgTensorSpec *spec, guint position)
{
  g_autoptr (SgTensor) tensor = NULL;

  if (sg_shape_check (&spec->shape, 1, MAX_TYPED_ELEMENTS, NULL))
    tensor = sg_tensor_new (sg_tensor_spec_choose_type (spec), &spec->shape, NULL);
  if (tensor == NULL)
    return NULL;

  for (gint64 i = 0, number = position + 1; i < tensor->n_elements; i++, number++)
    sg_elements_convert (tensor->type, sg_tensor_at (tensor, i), SG_ELEMENT_INT64, &number, 1);
  return sg_tensor_elements_to_text (tensor, MAX_TYPED_ELEMENTS);
}

SgInputRow *
sg_input_row_new (const SgTensorSpec *spec, guint position)
{
  SgInputRow *self = g_object_new (SG_TYPE_INPUT_ROW, NULL);
  g_autofree char *type = sg_tensor_spec_to_text (spec);
  g_autofree char *text = suggest_text (spec, position);

  self->spec = *spec;
  set_line (self->name_label, spec->name);
  set_line (self->type_label, type);
  gtk_editable_set_text (self->entry, text != NULL ? text : "");
  gtk_spin_button_set_value (self->seed, position + 1);
  gtk_drop_down_set_selected (self->source, text != NULL ? SOURCE_TYPED : SOURCE_RANDOM);
  update (self);

  sg_connect (self->source, "notify::selected", update, self);
  sg_connect (self->entry, "changed", update, self);
  sg_connect (self->seed, "value-changed", update, self);
  return self;
}

void
sg_input_row_add_choice (SgInputRow *self, const SgShape *shape, SgInputChoices *choices)
{
  Source source = gtk_drop_down_get_selected (self->source);
  guint node = self->spec.node;

  if (source == SOURCE_TYPED)
    sg_input_choices_add_typed (choices, node, gtk_editable_get_text (self->entry));
  else if (source != SOURCE_FILE)
    sg_input_choices_add_fill (choices, node, shape, SG_FILL_ZEROS + source - SOURCE_ZEROS,
                               gtk_spin_button_get_value_as_int (self->seed));
  else if (self->path != NULL)
    sg_input_choices_add_file (choices, node, self->path, sg_tensor_file_load);
}

GVariant *
sg_input_row_save (SgInputRow *self)
{
  return g_variant_new ("(ssi^ay)", source_words[gtk_drop_down_get_selected (self->source)],
                        gtk_editable_get_text (self->entry),
                        gtk_spin_button_get_value_as_int (self->seed),
                        self->path != NULL ? self->path : "");
}

void
sg_input_row_restore (SgInputRow *self, GVariant *saved)
{
  const char *word, *text, *path;
  int seed;

  g_variant_get (saved, "(&s&si^&ay)", &word, &text, &seed, &path);
  gtk_editable_set_text (self->entry, text);
  gtk_spin_button_set_value (self->seed, seed);
  if (*path != '\0')
    sg_input_row_set_file (self, path);

  for (guint i = 0; i < G_N_ELEMENTS (source_words); i++)
    if (g_str_equal (word, source_words[i]))
      gtk_drop_down_set_selected (self->source, i);
}
