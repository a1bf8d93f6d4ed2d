#include "config.h"

#include "ui/executor/sg-value-view.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/tensor/sg-tensor-view.h"
#include "util/sg-text.h"

#define MAX_VALUE_CHARS 4000

struct _SgValueView
{
  SgPageWidget parent_instance;

  GtkWidget *heading;
  GtkLabel *name;
  GtkLabel *facts;
  GtkSpinButton *output;
  GtkStack *stack;
  GtkLabel *hint;
  GtkLabel *text;
  SgTensorView *tensor_view;

  GObject *tensor; /* the one on show */
};

G_DEFINE_FINAL_TYPE (SgValueView, sg_value_view, SG_TYPE_PAGE_WIDGET)

static void
show_heading (SgValueView *self, const SgRunReport *report, const char *name)
{
  const SgMachineKind *kind = report->kind;
  const char *stamp = kind->get_stamp != NULL ? kind->get_stamp (report->inspected) : NULL;
  g_autoptr (GString) facts = g_string_new (NULL);

  if (kind->features & SG_MACHINE_LOOPS && report->n_inspected_runs > 0)
    g_string_printf (facts, ngettext ("ran %lu time", "ran %lu times", report->n_inspected_runs),
                     (gulong) report->n_inspected_runs);
  if (stamp != NULL)
    g_string_append_printf (facts, "%s%s", facts->len > 0 ? " · " : "", stamp);

  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->facts, facts->str);
  gtk_widget_set_visible (GTK_WIDGET (self->output), report->outputs->len > 1);
  gtk_spin_button_set_range (self->output, 0, MAX (report->outputs->len, 1) - 1);
}

static void
show_output (SgValueView *self, const SgOutput *output, const char *name)
{
  GObject *tensor = output != NULL ? output->object : NULL;
  g_autofree char *text = output != NULL ? sg_text_to_line (output->text, MAX_VALUE_CHARS) : NULL;

  if (g_set_object (&self->tensor, tensor))
    sg_tensor_view_set_tensor (self->tensor_view, (SgTensor *) tensor, name);

  gtk_label_set_text (self->text, text);
  gtk_stack_set_visible_child_name (self->stack, output == NULL   ? "hint"
                                                 : tensor != NULL ? "tensor"
                                                                  : "text");
}

/* The frame state is the value of the node at which a run deoptimized. */
static gboolean
show_frame_states (SgValueView *self, const SgRunReport *report)
{
  g_auto (GStrv) lines = NULL;
  g_autofree char *text = NULL;

  if (report == NULL || report->frame_states == NULL ||
      !sg_place_equal (report->inspected, report->next))
    return FALSE;

  lines = sg_frame_states_describe (report->frame_states);
  text = g_strjoinv ("\n", lines);
  gtk_label_set_text (self->text, text);
  gtk_label_set_text (self->facts, _ ("The interpreter goes on from this state"));
  gtk_stack_set_visible_child_name (self->stack, "text");
  return TRUE;
}

static void
update (SgValueView *self)
{
  const SgRunReport *report = sg_runner_get_report (sg_runner_for (self));
  gboolean has_node = report != NULL && report->inspected.node != SG_NONE;
  g_autofree char *name = has_node ? sg_place_describe (report->inspected) : NULL;
  guint index;

  gtk_widget_set_visible (self->heading, has_node);
  gtk_label_set_text (self->hint, has_node
                                      ? _ ("This node has no value")
                                      : _ ("Run or step, then select a node to see its value"));
  if (has_node)
    show_heading (self, report, name);
  if (show_frame_states (self, report))
    return;

  index = gtk_spin_button_get_value_as_int (self->output);
  show_output (
      self, has_node && index < report->outputs->len ? report->outputs->pdata[index] : NULL, name);
}

static void
page_changed (SgPageWidget *widget)
{
  update (SG_VALUE_VIEW (widget));
}

static void
sg_value_view_dispose (GObject *object)
{
  SgValueView *self = SG_VALUE_VIEW (object);

  g_clear_object (&self->tensor);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_VALUE_VIEW);
  G_OBJECT_CLASS (sg_value_view_parent_class)->dispose (object);
}

static void
sg_value_view_class_init (SgValueViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_value_view_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = page_changed;

  g_type_ensure (SG_TYPE_TENSOR_VIEW);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-value-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgValueView, heading);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, name);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, facts);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, output);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, stack);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, hint);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, text);
  gtk_widget_class_bind_template_child (widget_class, SgValueView, tensor_view);
}

static void
sg_value_view_init (SgValueView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sg_connect_page (self, SG_TYPE_RUNNER, "changed", update, self);
  sg_connect (self->output, "value-changed", update, self);
}
