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
  const SgRunResult *result = g_ptr_array_index (get_run (user_data)->results, position);

  row.icon_name = looks[sg_phase_run_judge (result)][0];
  row.sign_style = looks[sg_phase_run_judge (result)][1];
  row.text = sg_text_to_line (result->entry->title, MAX_LINE_CHARS);
  row.detail = sg_phase_run_describe (result);
  return row;
}

static void
update (SgPhaseResults *self)
{
  SgPhaseRun *run = get_run (self);
  g_autofree char *line = sg_text_to_line (run->verdict ?: "", MAX_LINE_CHARS);

  sg_walk_list_resize (self->list, MIN (self->n_rows, run->results->len), run->results->len);
  self->n_rows = run->results->len;
  if (run->culprit != SG_NONE)
    sg_walk_list_select (self->list, run->culprit);

  gtk_label_set_text (self->verdict, line);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->verdict), line);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->verdict),
      (const char *[]){ "heading", run->culprit != SG_NONE ? "error" : NULL, NULL });
  gtk_widget_set_visible (self->bar, *line != '\0');
  gtk_widget_set_visible (self->show_button, run->culprit != SG_NONE);
  gtk_widget_set_visible (self->cancel_button, run->cancellable != NULL);
}

static void
picked_cb (SgPhaseResults *self, guint position)
{
  const SgRunResult *result = g_ptr_array_index (get_run (self)->results, position);
  int id = result->violations->len > 0
               ? g_array_index (result->violations, SgStampViolation, 0).node_id
               : result->node_id;

  if (id >= 0)
    sg_page_show_node (sg_page_widget_get_page (self), get_run (self)->source.document,
                       result->entry, id);
  else
    sg_page_show (sg_page_widget_get_page (self), get_run (self)->source.document, result->entry);
}

static void
show_culprit_cb (SgPhaseResults *self)
{
  sg_walk_list_select (self->list, get_run (self)->culprit);
  picked_cb (self, get_run (self)->culprit);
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
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, show_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, SgPhaseResults, list);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_culprit_cb);
  gtk_widget_class_bind_template_callback (widget_class, cancel_cb);
}

static void
sg_phase_results_init (SgPhaseResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sg_walk_list_set_source (self->list, describe_row, self);
  sg_walk_list_set_label (self->list, _ ("Phases"));
  sg_walk_list_set_placeholder (self->list,
                                _ ("Run on all phases to find the one that changes the result"));
  sg_connect_page (self, SG_TYPE_PHASE_RUN, "changed", update, self);
}
