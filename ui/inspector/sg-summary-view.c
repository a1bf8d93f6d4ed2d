#include "config.h"

#include "ui/inspector/sg-summary-view.h"

#include "model/summary/sg-summary.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/inspector/sg-pair.h"
#include "ui/inspector/sg-section.h"

/* Few enough that a long topic leaves the next in sight. */
#define FIRST_ROWS 6

#define LEAST_CHARS 18

typedef struct
{
  SgGraph *graph;
  SgSummary *summary;
} Request;

struct _SgSummaryView
{
  SgPageWidget parent_instance;

  GCancellable *job;
  SgSummary *summary; /* the one that the rows are of, or NULL */
};

G_DEFINE_FINAL_TYPE (SgSummaryView, sg_summary_view, SG_TYPE_PAGE_WIDGET)

static void
row_clicked_cb (GtkWidget *button, const SgSummaryRow *row)
{
  SgSummaryView *self = SG_SUMMARY_VIEW (gtk_widget_get_ancestor (button, SG_TYPE_SUMMARY_VIEW));
  SgPage *page = sg_page_widget_get_page (self);
  const guint *nodes = (const guint *) row->nodes->data;

  /* The last phase's rows stay until the next one's are ready. */
  if (sg_page_get_graph (page) != self->summary->graph)
    return;

  sg_page_select_nodes (page, nodes, row->nodes->len);
  sg_page_reveal (page, nodes[row->nodes->len - 1]);
}

static GtkWidget *
make_row (guint index, gpointer data)
{
  const SgSummaryPart *part = data;
  SgSummaryRow *row = part->rows->pdata[index];
  g_autofree char *title = sg_summary_row_dup_title (row);
  g_autofree char *details = sg_summary_row_dup_details (row, "\n");
  GtkWidget *button, *name, *caption;

  if (row->nodes->len == 0)
    return sg_value_row_new (title, details);

  name = sg_label_new_ellipsized (title, "accent");
  caption = sg_label_new_wrapping (details, "caption");
  gtk_label_set_ellipsize (GTK_LABEL (name), PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_width_chars (GTK_LABEL (caption), LEAST_CHARS);
  gtk_widget_set_visible (caption, details[0] != '\0');

  button = gtk_button_new ();
  gtk_button_set_child (GTK_BUTTON (button), sg_pair_new (name, caption, NULL, TRUE));
  gtk_widget_set_css_classes (button, (const char *[]){ "flat", "link-row", "summary-row", NULL });
  sg_widget_set_tooltip (button, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (row_clicked_cb), row);

  return button;
}

static void
clear (SgSummaryView *self)
{
  sg_box_clear (GTK_BOX (self));
  g_clear_pointer (&self->summary, sg_summary_unref);
}

static void
summarize_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  request->summary = sg_summary_new (request->graph);
}

static void
finish_summary (gpointer owner, gpointer data, const GError *error)
{
  SgSummaryView *self = owner;
  const Request *request = data;

  clear (self);
  self->summary = sg_summary_ref (request->summary);

  for (guint i = 0; i < self->summary->parts->len; i++)
    {
      SgSummaryPart *part = &g_array_index (self->summary->parts, SgSummaryPart, i);
      g_autofree char *title = sg_summary_part_dup_title (part);
      SgSection *section = sg_section_new (title);

      sg_section_set_first_page (section, FIRST_ROWS);
      sg_section_set_rows (section, part->rows->len, make_row, part, NULL);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (section));
    }
}

static void
free_request (gpointer data)
{
  Request *request = data;

  sg_graph_unref (request->graph);
  g_clear_pointer (&request->summary, sg_summary_unref);
  g_free (request);
}

static void
update (SgSummaryView *self)
{
  static const SgJobType type = { summarize_worker, finish_summary, free_request };
  SgPage *page = sg_page_widget_get_page (self);
  SgGraph *graph = sg_page_get_graph (page);
  Request *request;

  sg_job_cancel (&self->job);

  /* A diff holds the nodes of two graphs, and its summary would be true of neither. */
  if (graph == NULL || graph != sg_page_get_entry_graph (page))
    {
      if (!sg_page_is_loading (page))
        clear (self);
      return;
    }

  request = g_new0 (Request, 1);
  request->graph = sg_graph_ref (graph);
  sg_job_start (&self->job, &type, self, request);
}

static void
sg_summary_view_page_changed (SgPageWidget *widget)
{
  clear (SG_SUMMARY_VIEW (widget));
  update (SG_SUMMARY_VIEW (widget));
}

static void
sg_summary_view_dispose (GObject *object)
{
  SgSummaryView *self = SG_SUMMARY_VIEW (object);

  sg_job_cancel (&self->job);
  clear (self);

  G_OBJECT_CLASS (sg_summary_view_parent_class)->dispose (object);
}

static void
sg_summary_view_class_init (SgSummaryViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_summary_view_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_summary_view_page_changed;
}

static void
sg_summary_view_init (SgSummaryView *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", update, self);
}
