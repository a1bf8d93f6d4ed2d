#include "config.h"

#include "ui/rules/sg-rule-row.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define MAX_PROBLEM_CHARS 300

struct _SgRuleRow
{
  GtkBox parent_instance;

  GtkSwitch *toggle;
  GtkDropDown *action;
  GtkEditable *argument;
  GtkEditable *query;
  GtkLabel *count;
  GtkLabel *problem;

  SgRule *rule;
  GError *error; /* about what is typed */
};

G_DEFINE_FINAL_TYPE (SgRuleRow, sg_rule_row, GTK_TYPE_BOX)

static guint changed_signal;
static guint remove_signal;

static void
show_problem (SgRuleRow *self, const char *problem)
{
  const char *message = self->error != NULL ? self->error->message : problem;
  g_autofree char *line = sg_text_to_line (message != NULL ? message : "", MAX_PROBLEM_CHARS);

  gtk_label_set_text (self->problem, line);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), message != NULL);
}

static void
commit_cb (SgRuleRow *self)
{
  g_autoptr (SgRule) rule = NULL;

  /* The fields also report while they are being filled or taken apart. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      (self->rule == NULL && *gtk_editable_get_text (self->query) == '\0'))
    return;

  g_clear_error (&self->error);
  rule = sg_rule_new (gtk_drop_down_get_selected (self->action),
                      gtk_editable_get_text (self->argument), gtk_editable_get_text (self->query),
                      gtk_switch_get_active (self->toggle), &self->error);
  show_problem (self, NULL);
  if (rule == NULL || (self->rule != NULL && sg_rule_equal (rule, self->rule)))
    return;

  g_clear_pointer (&self->rule, sg_rule_unref);
  self->rule = g_steal_pointer (&rule);
  g_signal_emit (self, changed_signal, 0);
}

static void
action_changed_cb (SgRuleRow *self)
{
  SgRuleAction action = gtk_drop_down_get_selected (self->action);
  const char *argument = sg_rule_action_get_default (action);

  gtk_editable_set_text (self->argument, argument != NULL ? argument : "");
  gtk_widget_set_visible (GTK_WIDGET (self->argument), argument != NULL);
  gtk_widget_set_tooltip_text (
      GTK_WIDGET (self->argument),
      action == SG_RULE_LABEL
          /* Translators: what is between braces is typed as it is. */
          ? _ ("Text with {p#name}, {p#source}, {p#PROPERTY} or {i#INPUT}")
          /* Translators: the names of the colours are typed as they are. */
          : _ ("red, orange, yellow, green, teal, blue, purple, pink, brown, grey or #RRGGBB"));
  commit_cb (self);
}

static void
remove_cb (SgRuleRow *self)
{
  g_signal_emit (self, remove_signal, 0);
}

SgRuleRow *
sg_rule_row_new (SgRule *rule)
{
  SgRuleRow *self = g_object_new (SG_TYPE_RULE_ROW, NULL);

  if (rule == NULL)
    return self;

  self->rule = sg_rule_ref (rule);
  gtk_switch_set_active (self->toggle, rule->is_on);
  gtk_drop_down_set_selected (self->action, rule->action);
  gtk_editable_set_text (self->argument, rule->argument);
  gtk_editable_set_text (self->query, rule->query_text);
  return self;
}

SgRule *
sg_rule_row_get_rule (SgRuleRow *self)
{
  g_return_val_if_fail (SG_IS_RULE_ROW (self), NULL);

  return self->rule;
}

void
sg_rule_row_set_matches (SgRuleRow *self, guint n_matches, const char *problem)
{
  g_autofree char *count = n_matches != SG_NONE ? sg_describe_node_count (n_matches) : NULL;

  gtk_label_set_text (self->count, count != NULL ? count : "");
  show_problem (self, problem);
}

void
sg_rule_row_edit (SgRuleRow *self)
{
  GtkWidget *argument = GTK_WIDGET (self->argument);

  gtk_widget_grab_focus (gtk_widget_get_visible (argument) ? argument : GTK_WIDGET (self->query));
}

static void
sg_rule_row_dispose (GObject *object)
{
  SgRuleRow *self = SG_RULE_ROW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_RULE_ROW);
  g_clear_pointer (&self->rule, sg_rule_unref);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (sg_rule_row_parent_class)->dispose (object);
}

static void
sg_rule_row_class_init (SgRuleRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_rule_row_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_RULE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", SG_TYPE_RULE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("rules/sg-rule-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, action);
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, argument);
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, query);
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, count);
  gtk_widget_class_bind_template_child (widget_class, SgRuleRow, problem);
  gtk_widget_class_bind_template_callback (widget_class, action_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, commit_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
sg_rule_row_init (SgRuleRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
