#include "config.h"

#include "ui/executor/sg-phase-results.h"

#include <glib/gi18n.h>

#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/executor/sg-phase-run.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 300

struct _SgPhaseResults
{
  SgPageWidget parent_instance;

  GtkWidget *bar;
  GtkLabel *verdict;
  GtkLabel *node;
  GtkWidget *previous_button;
  GtkWidget *show_button;
  GtkWidget *cancel_button;
  SgWalkList *list;
  guint n_rows;
};

G_DEFINE_FINAL_TYPE (SgPhaseResults, sg_phase_results, SG_TYPE_PAGE_WIDGET)

static SgPhaseRun *
get_run (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_PHASE_RUN);
}

static SgWalkRow
describe_row (gpointer user_data, guint position)
{
  SgWalkRow row = { .is_result = TRUE };
  static const char *const looks[][2] = {
    [SG_PHASE_MARK_GOOD] = { "object-select-symbolic", "success" },
    [SG_PHASE_MARK_UNKNOWN] = { "action-unavailable-symbolic", "dim-label" },
    [SG_PHASE_MARK_BAD] = { "dialog-warning-symbolic", "error" },
  };
  SgPhaseOutcome outcome = sg_phase_run_get_outcome (get_run (user_data), position);

  row.icon_name = looks[outcome.mark][0];
  row.sign_style = looks[outcome.mark][1];
  row.text = sg_text_to_line (outcome.entry->title, MAX_LINE_CHARS);
  row.detail = outcome.text;
  return row;
}

static void
update (SgPhaseResults *self)
{
  SgPhaseRun *run = get_run (self);
  g_autofree char *line = sg_text_to_line (run->verdict ?: "", MAX_LINE_CHARS);
  g_autofree char *node = run->check != NULL ? sg_check_report_describe_node (run->check) : NULL;
  guint n_rows = sg_phase_run_count_outcomes (run);

  sg_walk_list_resize (self->list, MIN (self->n_rows, n_rows), n_rows);
  self->n_rows = n_rows;
  sg_walk_list_set_placeholder (
      self->list,
      *line == '\0' ? _ ("Run on all phases to find the one that changes the result") : "");
  if (run->culprit != SG_NONE)
    sg_walk_list_select (self->list, run->culprit);

  gtk_label_set_text (self->verdict, line);
  sg_widget_set_tooltip (GTK_WIDGET (self->verdict), line);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->verdict),
      (const char *[]){ "heading", run->culprit != SG_NONE ? "error" : NULL, NULL });
  gtk_label_set_text (self->node, node ?: "");
  sg_widget_set_tooltip (GTK_WIDGET (self->node), node);
  gtk_widget_set_visible (GTK_WIDGET (self->node), node != NULL);
  gtk_widget_set_visible (self->previous_button, node != NULL);
  gtk_widget_set_visible (self->bar, *line != '\0');
  gtk_widget_set_visible (self->show_button, run->culprit != SG_NONE);
  gtk_widget_set_visible (self->cancel_button, run->cancellable != NULL);
}

static void
picked_cb (SgPhaseResults *self, guint position)
{
  sg_phase_run_show (get_run (self), position);
}

static void
show_culprit_cb (SgPhaseResults *self)
{
  sg_walk_list_select (self->list, get_run (self)->culprit);
  picked_cb (self, get_run (self)->culprit);
}

static void
show_previous_cb (SgPhaseResults *self)
{
  sg_walk_list_select (self->list, get_run (self)->check->previous);
  picked_cb (self, get_run (self)->check->previous);
}

static void
cancel_cb (SgPhaseResults *self)
{
  sg_phase_run_cancel (get_run (self));
}

static void
page_changed (SgPageWidget *widget)
{
  SG_PHASE_RESULTS (widget)->n_rows = 0;
  update (SG_PHASE_RESULTS (widget));
}

static void
sg_phase_results_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PHASE_RESULTS);
  G_OBJECT_CLASS (sg_phase_results_parent_class)->dispose (object);
}

static void
sg_phase_results_class_init (SgPhaseResultsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_phase_results_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = page_changed;

  g_type_ensure (SG_TYPE_WALK_LIST);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-phase-results.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, bar);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, verdict);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, node);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, previous_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, show_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, list);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_culprit_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_previous_cb);
  gtk_widget_class_bind_template_callback (widget_class, cancel_cb);
}

static void
sg_phase_results_init (SgPhaseResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sg_walk_list_set_source (self->list, describe_row, self);
  sg_walk_list_set_label (self->list, _ ("Phases"));
  sg_connect_page (self, SG_TYPE_PHASE_RUN, "changed", update, self);
}
