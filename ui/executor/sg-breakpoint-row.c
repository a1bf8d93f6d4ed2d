#include "config.h"

#include "ui/executor/sg-breakpoint-row.h"

#include "model/sg-number.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define MAX_SCOPE_CHARS 100

struct _SgBreakpointRow
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkEditable *hit_count;
  GtkEditable *condition;

  SgRunner *runner;
  guint index;
};

G_DEFINE_FINAL_TYPE (SgBreakpointRow, sg_breakpoint_row, GTK_TYPE_BOX)

static void
show_validity (GtkEditable *field, gboolean is_valid)
{
  gtk_widget_set_css_classes (GTK_WIDGET (field),
                              (const char *[]){ is_valid ? NULL : "error", NULL });
}

/* A field that makes no sense counts as empty. */
static void
edited_cb (SgBreakpointRow *self)
{
  g_autofree char *digits = sg_text_trim (gtk_editable_get_text (self->hit_count));
  SgCondition condition = { 0 };
  gint64 hit_count = 0;

  show_validity (self->hit_count, *digits == '\0' || sg_number_parse_integer (digits, 1, G_MAXINT64,
                                                                              &hit_count, NULL));
  show_validity (self->condition,
                 sg_condition_parse (&condition, gtk_editable_get_text (self->condition), NULL));
  sg_runner_edit_breakpoint (self->runner, self->index, hit_count, condition);
}

static void
show_cb (SgBreakpointRow *self)
{
  sg_runner_show_breakpoint (self->runner, self->index);
}

static void
remove_cb (SgBreakpointRow *self)
{
  sg_runner_remove_breakpoint (self->runner, self->index);
}

static void
sg_breakpoint_row_dispose (GObject *object)
{
  SgBreakpointRow *self = SG_BREAKPOINT_ROW (object);

  g_clear_object (&self->runner);
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_BREAKPOINT_ROW);
  G_OBJECT_CLASS (sg_breakpoint_row_parent_class)->dispose (object);
}

static void
sg_breakpoint_row_class_init (SgBreakpointRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_breakpoint_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-breakpoint-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgBreakpointRow, title);
  gtk_widget_class_bind_template_child (widget_class, SgBreakpointRow, hit_count);
  gtk_widget_class_bind_template_child (widget_class, SgBreakpointRow, condition);
  gtk_widget_class_bind_template_callback (widget_class, show_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
sg_breakpoint_row_init (SgBreakpointRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sg_breakpoint_row_new (SgRunner *runner, guint index)
{
  SgBreakpointRow *self = g_object_new (SG_TYPE_BREAKPOINT_ROW, NULL);
  const SgUserBreakpoint *breakpoint =
      &g_array_index (sg_runner_get_breakpoints (runner), SgUserBreakpoint, index);
  g_autofree char *scope = sg_text_to_line (breakpoint->scope.entry->title, MAX_SCOPE_CHARS);
  g_autofree char *title = g_strdup_printf ("%s · %s", breakpoint->title, scope);
  g_autofree char *hit_count = g_strdup_printf ("%" G_GUINT64_FORMAT, breakpoint->hit_count);
  g_autofree char *condition = sg_condition_to_text (&breakpoint->condition);

  self->runner = g_object_ref (runner);
  self->index = index;

  gtk_label_set_text (self->title, title);
  sg_widget_set_tooltip (GTK_WIDGET (self->title), title);
  gtk_editable_set_text (self->hit_count, breakpoint->hit_count > 0 ? hit_count : "");
  gtk_editable_set_text (self->condition, condition);
  sg_connect (self->hit_count, "changed", edited_cb, self);
  sg_connect (self->condition, "changed", edited_cb, self);

  return GTK_WIDGET (self);
}
