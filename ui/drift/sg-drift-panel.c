#include "config.h"

#include "ui/drift/sg-drift-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/drift/sg-drift-chart.h"
#include "ui/drift/sg-drift-finder.h"
#include "util/sg-text.h"

#define MAX_LINE_CHARS 500

struct _SgDriftPanel
{
  SgPageWidget parent_instance;

  GtkWidget *spinner;
  GtkLabel *verdict;
  GtkLabel *notice;
  GtkEditable *absolute;
  GtkEditable *relative;
  SgDriftChart *chart;
  SgWalkList *list;

  GPtrArray *rows; /* of the drift's pairs; those that have a bar come first */
  gboolean is_choosing;
};

G_DEFINE_FINAL_TYPE (SgDriftPanel, sg_drift_panel, SG_TYPE_PAGE_WIDGET)

static SgDriftFinder *
get_finder (SgDriftPanel *self)
{
  return sg_page_get_drift_finder (sg_page_widget_get_page (self));
}

/* NULL for a row that is on its way out. */
static const SgTensorPair *
get_pair (SgDriftPanel *self, guint row)
{
  return row < self->rows->len && sg_drift_finder_get_drift (get_finder (self)) != NULL
             ? self->rows->pdata[row]
             : NULL;
}

static char *
describe_briefly (const SgTensorPair *pair)
{
  char error[G_ASCII_DTOSTR_BUF_SIZE], cosine[G_ASCII_DTOSTR_BUF_SIZE];

  if (pair->remark != NULL)
    return sg_text_to_line (pair->remark, MAX_LINE_CHARS);

  return g_strdup_printf ("%s · cos %s",
                          g_ascii_formatd (error, sizeof error, "%.3g", pair->max_error),
                          g_ascii_formatd (cosine, sizeof cosine, "%.6f", pair->cosine));
}

static SgWalkRow
describe_row (gpointer owner, guint index)
{
  const SgTensorPair *pair = get_pair (owner, index);
  SgWalkRow row = { .is_result = TRUE, .icon_name = "dialog-question-symbolic" };

  if (pair == NULL)
    return row;

  row.text = sg_text_to_line (sg_tensor_pair_get_name (pair), MAX_LINE_CHARS);
  row.detail = describe_briefly (pair);
  row.sign_style = sg_tensor_pair_is_gap (pair) ? "warning" : "dim-label";
  if (pair->status == SG_PAIR_AGREES)
    row.icon_name = "object-select-symbolic";
  else if (pair->status == SG_PAIR_DIFFERS)
    {
      row.icon_name = "dialog-warning-symbolic";
      row.sign_style = "error";
    }

  return row;
}

static void
select_row (SgDriftPanel *self, guint row)
{
  sg_drift_chart_select (self->chart, row);
  if (row != SG_NONE)
    sg_walk_list_select (self->list, row);
}

static void
chosen_cb (SgDriftPanel *self, guint row)
{
  if (get_pair (self, row) == NULL)
    return;

  select_row (self, row);
  self->is_choosing = TRUE;
  sg_drift_finder_go_to (get_finder (self), get_pair (self, row));
  self->is_choosing = FALSE;
}

/* Of a node's several outputs, the first that differs. */
static void
selection_changed_cb (SgDriftPanel *self)
{
  guint found = SG_NONE;

  if (self->is_choosing)
    return;

  for (guint row = self->rows->len; row-- > 0 && get_pair (self, row) != NULL;)
    if (sg_drift_finder_is_selected (get_finder (self), sg_page_widget_get_page (self),
                                     get_pair (self, row)) &&
        (found == SG_NONE || get_pair (self, found)->status != SG_PAIR_DIFFERS ||
         get_pair (self, row)->status == SG_PAIR_DIFFERS))
      found = row;

  select_row (self, found);
}

static gboolean
read_part (SgDriftPanel *self, GtkEditable *entry, double *part)
{
  g_autoptr (GError) error = NULL;

  if (sg_tolerance_parse (gtk_editable_get_text (entry), part, &error))
    return TRUE;

  sg_page_report (sg_page_widget_get_page (self), error);
  return FALSE;
}

static void
show_part (GtkEditable *entry, double part)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", part);
  if (!g_str_equal (text, gtk_editable_get_text (entry)))
    gtk_editable_set_text (entry, text);
}

static void
show_tolerance (SgDriftPanel *self)
{
  SgTolerance tolerance = sg_drift_finder_get_tolerance (get_finder (self));

  show_part (self->absolute, tolerance.absolute);
  show_part (self->relative, tolerance.relative);
}

static void
tolerance_typed_cb (SgDriftPanel *self)
{
  SgTolerance tolerance;

  /* The focus also leaves when the window closes. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (read_part (self, self->absolute, &tolerance.absolute) &&
      read_part (self, self->relative, &tolerance.relative))
    sg_drift_finder_set_tolerance (get_finder (self), tolerance);
  show_tolerance (self);
}

static void
close_cb (SgDriftPanel *self)
{
  sg_drift_finder_stop (get_finder (self));
}

static void
set_line (GtkLabel *label, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_LINE_CHARS);

  gtk_label_set_text (label, line);
  sg_widget_set_tooltip (GTK_WIDGET (label), line);
  gtk_widget_set_visible (GTK_WIDGET (label), *line != '\0');
}

static int
rank (const SgTensorPair *pair)
{
  return sg_tensor_pair_is_compared (pair) ? 0 : sg_tensor_pair_is_gap (pair) ? 1 : 2;
}

static void
list_rows (SgDriftPanel *self, const SgDrift *drift)
{
  g_ptr_array_set_size (self->rows, 0);
  for (int wanted = 0; drift != NULL && wanted <= 2; wanted++)
    for (guint i = 0; i < drift->pairs->len; i++)
      if (rank (sg_drift_get_pair (drift, i)) == wanted)
        g_ptr_array_add (self->rows, (gpointer) sg_drift_get_pair (drift, i));

  sg_walk_list_resize (self->list, 0, self->rows->len);
}

static void
update (SgDriftPanel *self)
{
  SgDriftFinder *finder = get_finder (self);
  const SgDrift *drift = sg_drift_finder_get_drift (finder);
  g_autofree char *verdict = sg_drift_finder_explain (finder);
  g_auto (GStrv) stops = drift != NULL ? sg_drift_list_stops (drift) : g_new0 (char *, 1);
  g_autofree char *notice = g_strjoinv (" · ", stops);

  list_rows (self, drift);
  sg_drift_chart_set_drift (self->chart, drift);
  selection_changed_cb (self);
  show_tolerance (self);
  set_line (self->verdict, verdict);
  set_line (self->notice, notice);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), drift == NULL || drift->n_compared > 0);
  gtk_widget_set_visible (self->spinner, sg_drift_finder_is_busy (finder));
  gtk_widget_set_visible (GTK_WIDGET (self), sg_drift_finder_is_active (finder));
}

static void
sg_drift_panel_page_changed (SgPageWidget *widget)
{
  update (SG_DRIFT_PANEL (widget));
}

static void
sg_drift_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_DRIFT_PANEL);

  G_OBJECT_CLASS (sg_drift_panel_parent_class)->dispose (object);
}

static void
sg_drift_panel_finalize (GObject *object)
{
  g_ptr_array_unref (SG_DRIFT_PANEL (object)->rows);

  G_OBJECT_CLASS (sg_drift_panel_parent_class)->finalize (object);
}

static void
sg_drift_panel_class_init (SgDriftPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_drift_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_drift_panel_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_drift_panel_page_changed;

  g_type_ensure (SG_TYPE_DRIFT_CHART);
  g_type_ensure (SG_TYPE_WALK_LIST);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("drift/sg-drift-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, notice);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, absolute);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, relative);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, chart);
  gtk_widget_class_bind_template_child (widget_class, SgDriftPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, tolerance_typed_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
}

static void
sg_drift_panel_init (SgDriftPanel *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_walk_list_set_source (self->list, describe_row, self);
  sg_walk_list_set_label (self->list, _ ("Tensors"));
  sg_connect_page (self, SG_TYPE_DRIFT_FINDER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", selection_changed_cb, self);
}
