#include "config.h"

#include "ui/tensor/sg-tensor-inputs.h"

#include <glib/gi18n.h>

#include "parser/onnx/sg-tensor-file.h"
#include "ui/common/sg-widgets.h"
#include "ui/tensor/sg-input-row.h"
#include "util/sg-text.h"

/* Further inputs get random values, and further dimensions a length of one. */
#define MAX_ROWS 100

#define MAX_LABEL_CHARS 200

/* The rows, and the length of each dimension. */
#define SAVED_TYPE "(a" SG_INPUT_ROW_SAVED "a{si})"

struct _SgTensorInputs
{
  GtkBox parent_instance;

  SgGraph *graph;
  GArray *specs;
  GHashTable *lengths; /* a spin button for each dimension's name */
  gboolean is_filling;

  GtkBox *rows;
  GtkLabel *note;
  GtkWidget *dimensions_title;
  GtkBox *dimensions;
};

G_DEFINE_FINAL_TYPE (SgTensorInputs, sg_tensor_inputs, GTK_TYPE_BOX)

static guint changed_signal;

static void
emit_changed (SgTensorInputs *self)
{
  if (!self->is_filling)
    g_signal_emit (self, changed_signal, 0);
}

static void
add_dimension (SgTensorInputs *self, const SgTensorSpec *spec, guint axis)
{
  g_autofree char *name = sg_input_name_dimension (spec, axis);
  g_autofree char *line = sg_text_to_line (name, MAX_LABEL_CHARS);
  GtkWidget *row, *label, *length;

  if (g_hash_table_contains (self->lengths, name) || g_hash_table_size (self->lengths) == MAX_ROWS)
    return;

  length = gtk_spin_button_new_with_range (0, G_MAXINT, 1);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (length), 1);
  gtk_editable_set_width_chars (GTK_EDITABLE (length), 5);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (length), 5);
  gtk_accessible_update_property (GTK_ACCESSIBLE (length), GTK_ACCESSIBLE_PROPERTY_LABEL, line, -1);
  sg_connect (length, "value-changed", emit_changed, self);

  label = sg_label_new_ellipsized (line, NULL);
  gtk_widget_set_hexpand (label, TRUE);

  row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), length);
  gtk_box_append (self->dimensions, row);
  g_hash_table_insert (self->lengths, g_steal_pointer (&name), length);
}

static void
add_row (SgTensorInputs *self, guint position)
{
  const SgTensorSpec *spec = &g_array_index (self->specs, SgTensorSpec, position);
  SgInputRow *row = sg_input_row_new (spec, position);

  sg_connect (row, "changed", emit_changed, self);
  gtk_box_append (self->rows, GTK_WIDGET (row));

  for (guint axis = 0; axis < spec->shape.rank; axis++)
    if (spec->shape.dims[axis] < 0)
      add_dimension (self, spec, axis);
}

static void
show_note (SgTensorInputs *self)
{
  guint n_more = self->specs->len - MIN (self->specs->len, MAX_ROWS);
  g_autofree char *more = g_strdup_printf (
      ngettext ("%'u more input gets random values.", "%'u more inputs get random values.", n_more),
      n_more);

  gtk_label_set_text (self->note, n_more > 0 ? more : _ ("This graph takes no inputs."));
  gtk_widget_set_visible (GTK_WIDGET (self->note), n_more > 0 || self->specs->len == 0);
}

GVariant *
sg_tensor_inputs_save (SgTensorInputs *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));
  GVariantBuilder rows, lengths;
  gpointer name, length;
  GHashTableIter iter;

  g_variant_builder_init (&rows, G_VARIANT_TYPE ("a" SG_INPUT_ROW_SAVED));
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    g_variant_builder_add_value (&rows, sg_input_row_save (SG_INPUT_ROW (row)));

  g_variant_builder_init (&lengths, G_VARIANT_TYPE ("a{si}"));
  g_hash_table_iter_init (&iter, self->lengths);
  while (g_hash_table_iter_next (&iter, &name, &length))
    g_variant_builder_add (&lengths, "{si}", name, gtk_spin_button_get_value_as_int (length));

  return g_variant_new (SAVED_TYPE, &rows, &lengths);
}

static void
restore (SgTensorInputs *self, GVariant *saved)
{
  g_autoptr (GVariant) rows = g_variant_get_child_value (saved, 0);
  g_autoptr (GVariant) lengths = g_variant_get_child_value (saved, 1);
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));
  GVariantIter iter;
  const char *name;
  int length;

  for (gsize i = 0; row != NULL && i < g_variant_n_children (rows);
       i++, row = gtk_widget_get_next_sibling (row))
    {
      g_autoptr (GVariant) own = g_variant_get_child_value (rows, i);

      sg_input_row_restore (SG_INPUT_ROW (row), own);
    }

  g_variant_iter_init (&iter, lengths);
  while (g_variant_iter_loop (&iter, "{&si}", &name, &length))
    if (g_hash_table_contains (self->lengths, name))
      gtk_spin_button_set_value (g_hash_table_lookup (self->lengths, name), length);
}

void
sg_tensor_inputs_set_graph (SgTensorInputs *self, SgGraph *graph, GVariant *saved)
{
  self->is_filling = TRUE;
  g_hash_table_remove_all (self->lengths);
  sg_box_clear (self->rows);
  sg_box_clear (self->dimensions);
  g_clear_pointer (&self->specs, g_array_unref);
  g_clear_pointer (&self->graph, sg_graph_unref);

  if (graph != NULL)
    {
      self->graph = sg_graph_ref (graph);
      self->specs = sg_dataflow_list_inputs (graph);
      for (guint i = 0; i < MIN (self->specs->len, MAX_ROWS); i++)
        add_row (self, i);
      show_note (self);
    }

  if (saved != NULL && g_variant_is_of_type (saved, G_VARIANT_TYPE (SAVED_TYPE)))
    restore (self, saved);

  self->is_filling = FALSE;
  gtk_widget_set_visible (self->dimensions_title, g_hash_table_size (self->lengths) > 0);
}

static SgShape
resolve_shape (SgTensorInputs *self, const SgTensorSpec *spec)
{
  SgShape shape = spec->shape;

  for (guint axis = 0; axis < shape.rank; axis++)
    if (shape.dims[axis] < 0)
      {
        g_autofree char *name = sg_input_name_dimension (spec, axis);
        GtkSpinButton *length = g_hash_table_lookup (self->lengths, name);

        shape.dims[axis] = length != NULL ? gtk_spin_button_get_value_as_int (length) : 1;
      }

  return shape;
}

SgInputChoices *
sg_tensor_inputs_dup_choices (SgTensorInputs *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));
  SgInputChoices *choices = sg_input_choices_new ();

  sg_input_choices_set_loader (choices, sg_tensor_file_load);
  for (guint i = 0; self->specs != NULL && i < self->specs->len; i++)
    {
      const SgTensorSpec *spec = &g_array_index (self->specs, SgTensorSpec, i);
      SgShape shape = resolve_shape (self, spec);

      if (row == NULL)
        sg_input_choices_add_fill (choices, spec->node, &shape, SG_FILL_RANDOM, i + 1);
      else
        {
          sg_input_row_add_choice (SG_INPUT_ROW (row), &shape, choices);
          row = gtk_widget_get_next_sibling (row);
        }
    }

  return choices;
}

SgInputChoices *
sg_tensor_inputs_choose (SgGraph *graph, GVariant *saved)
{
  g_autoptr (SgTensorInputs) editor =
      g_object_ref_sink (SG_TENSOR_INPUTS (sg_tensor_inputs_new ()));

  sg_tensor_inputs_set_graph (editor, graph, saved);
  return sg_tensor_inputs_dup_choices (editor);
}

static void
sg_tensor_inputs_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_TENSOR_INPUTS);

  G_OBJECT_CLASS (sg_tensor_inputs_parent_class)->dispose (object);
}

static void
sg_tensor_inputs_finalize (GObject *object)
{
  SgTensorInputs *self = SG_TENSOR_INPUTS (object);

  g_clear_pointer (&self->lengths, g_hash_table_unref);
  g_clear_pointer (&self->specs, g_array_unref);
  g_clear_pointer (&self->graph, sg_graph_unref);

  G_OBJECT_CLASS (sg_tensor_inputs_parent_class)->finalize (object);
}

static void
sg_tensor_inputs_class_init (SgTensorInputsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_tensor_inputs_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_tensor_inputs_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_TENSOR_INPUTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "tensorinputs");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("tensor/sg-tensor-inputs.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgTensorInputs, rows);
  gtk_widget_class_bind_template_child (widget_class, SgTensorInputs, note);
  gtk_widget_class_bind_template_child (widget_class, SgTensorInputs, dimensions_title);
  gtk_widget_class_bind_template_child (widget_class, SgTensorInputs, dimensions);
}

static void
sg_tensor_inputs_init (SgTensorInputs *self)
{
  self->lengths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sg_tensor_inputs_new (void)
{
  return g_object_new (SG_TYPE_TENSOR_INPUTS, NULL);
}
