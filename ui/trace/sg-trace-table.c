#include "config.h"

#include "ui/trace/sg-trace-table.h"

#include <glib/gi18n.h>

#include "ui/common/sg-index-model.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/trace/sg-trace-rows.h"
#include "ui/trace/sg-trace-style.h"
#include "ui/trace/sg-tracer.h"
#include "util/sg-text.h"

/* The inspector shows the rest. */
#define MAX_CELL_CHARS 160
#define MAX_CELL_BITS 128
#define MAX_CELL_WORDS 12

typedef struct
{
  SgMarkvTrace *trace;
  char *filter;
  SgTraceOrder order;
  GArray *rows;
} Listing;

struct _SgTraceTable
{
  SgPageWidget parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  GtkWidget *no_match;

  SgMarkvTrace *trace; /* that the rows on show belong to */
  GArray *rows;
  GCancellable *listing;
  char *filter;
  SgTraceOrder order;
  gboolean is_quiet; /* the selection is not the user's doing */
};

G_DEFINE_FINAL_TYPE (SgTraceTable, sg_trace_table, SG_TYPE_PAGE_WIDGET)

static SgTracer *
get_tracer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_TRACER);
}

/* Cells */

static SgTraceColumn
get_column (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_data (object, "column"));
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  SgTraceColumn column = get_column (factory);
  gboolean is_number = column == SG_TRACE_COLUMN_NUMBER || column == SG_TRACE_COLUMN_COST;
  GtkWidget *label = sg_label_new_ellipsized (NULL, is_number ? "numeric" : "monospace");

  gtk_label_set_xalign (GTK_LABEL (label), is_number);
  if (column == SG_TRACE_COLUMN_NUMBER || column == SG_TRACE_COLUMN_WORDS)
    gtk_widget_add_css_class (label, "dim-label");
  gtk_list_item_set_child (item, label);
}

static char *
format_cell (const SgMarkvTrace *trace, guint index, SgTraceColumn column)
{
  SgMarkvRow row = sg_markv_trace_get_row (trace, index);
  g_autoptr (GString) text = g_string_new (NULL);

  if (column == SG_TRACE_COLUMN_BITS)
    return sg_trace_format_bits (trace, row.steps, row.n_steps, MAX_CELL_BITS);

  if (column == SG_TRACE_COLUMN_TEXT)
    sg_markv_trace_append_named_text (trace, index,
                                      g_string_append (text, trace->is_doubtful ? "? " : ""));
  else if (column == SG_TRACE_COLUMN_WORDS)
    sg_trace_append_words (row.words, MAX_CELL_WORDS, text);
  else
    g_string_printf (text, "%u", column == SG_TRACE_COLUMN_COST ? row.n_bits : index);

  return sg_text_to_line (text->str, MAX_CELL_CHARS);
}

static void
bind_cb (SgTraceTable *self, GtkListItem *item, GtkListItemFactory *factory)
{
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  guint index = sg_index_item_get_index (gtk_list_item_get_item (item));
  g_autofree char *text = format_cell (self->trace, index, get_column (factory));

  if (get_column (factory) == SG_TRACE_COLUMN_BITS)
    gtk_label_set_markup (label, text);
  else
    gtk_label_set_text (label, text);

  if (get_column (factory) == SG_TRACE_COLUMN_TEXT)
    gtk_widget_set_css_classes (
        GTK_WIDGET (label),
        (const char *[]){ "monospace", self->trace->is_doubtful ? "warning" : NULL, NULL });
}

/* The selection */

static void
follow_row (SgTraceTable *self)
{
  guint row = sg_tracer_get_row (get_tracer (self));
  guint position = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; self->rows != NULL && i < self->rows->len; i++)
    if (g_array_index (self->rows, guint, i) == row)
      position = i;

  if (position == gtk_single_selection_get_selected (self->selection))
    return;

  self->is_quiet = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->is_quiet = FALSE;
  sg_list_scroll_to (GTK_WIDGET (self->view), position);
}

static void
selected_cb (SgTraceTable *self)
{
  gpointer item = gtk_single_selection_get_selected_item (self->selection);

  if (!self->is_quiet && item != NULL && self->trace == sg_tracer_get_trace (get_tracer (self)))
    sg_tracer_select_row (get_tracer (self), sg_index_item_get_index (item));
}

/* Filtering and sorting */

/* Both may be NULL. */
static void
show_rows (SgTraceTable *self, SgMarkvTrace *trace, GArray *rows)
{
  g_autoptr (SgIndexModel) model = rows != NULL ? sg_index_model_new (g_array_ref (rows)) : NULL;

  self->is_quiet = TRUE;
  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_pointer (&self->trace, sg_markv_trace_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  self->trace = trace != NULL ? sg_markv_trace_ref (trace) : NULL;
  self->rows = rows != NULL ? g_array_ref (rows) : NULL;
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (model));
  self->is_quiet = FALSE;
  sg_list_scroll_to (GTK_WIDGET (self->view), GTK_INVALID_LIST_POSITION);

  gtk_widget_set_visible (self->no_match, rows != NULL && rows->len == 0 && trace->n_rows > 0);
}

static void
free_listing (gpointer data)
{
  Listing *listing = data;

  sg_markv_trace_unref (listing->trace);
  g_free (listing->filter);
  g_clear_pointer (&listing->rows, g_array_unref);
  g_free (listing);
}

static void
list_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Listing *listing = data;

  listing->rows = sg_trace_list_rows (listing->trace, listing->filter, listing->order, cancellable);
}

static void
listed_cb (gpointer owner, gpointer data, const GError *error)
{
  Listing *listing = data;

  show_rows (owner, listing->trace, listing->rows);
  follow_row (owner);
}

static void
refresh (SgTraceTable *self)
{
  static const SgJobType job = { list_worker, listed_cb, free_listing };
  SgMarkvTrace *trace = sg_tracer_get_trace (get_tracer (self));
  Listing *listing;

  if (trace == NULL)
    {
      sg_job_cancel (&self->listing);
      show_rows (self, NULL, NULL);
      return;
    }

  listing = g_new (Listing, 1);
  *listing = (Listing){ sg_markv_trace_ref (trace), g_strdup (self->filter), self->order };
  sg_job_start (&self->listing, &job, self, listing);
}

static void
sorter_changed_cb (SgTraceTable *self)
{
  self->order.column =
      sg_column_view_get_order (self->view, SG_TRACE_COLUMN_NUMBER, &self->order.is_descending);
  refresh (self);
}

void
sg_trace_table_set_filter (SgTraceTable *self, const char *typed)
{
  g_return_if_fail (SG_IS_TRACE_TABLE (self));

  g_free (self->filter);
  self->filter = sg_text_trim (typed);
  refresh (self);
}

static void
sg_trace_table_dispose (GObject *object)
{
  SgTraceTable *self = SG_TRACE_TABLE (object);

  sg_job_cancel (&self->listing);
  if (self->view != NULL)
    g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->view), self);
  self->is_quiet = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_TRACE_TABLE);

  G_OBJECT_CLASS (sg_trace_table_parent_class)->dispose (object);
}

static void
sg_trace_table_finalize (GObject *object)
{
  SgTraceTable *self = SG_TRACE_TABLE (object);

  g_clear_pointer (&self->trace, sg_markv_trace_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_free (self->filter);

  G_OBJECT_CLASS (sg_trace_table_parent_class)->finalize (object);
}

static void
sg_trace_table_page_changed (SgPageWidget *widget)
{
  refresh (SG_TRACE_TABLE (widget));
}

static void
sg_trace_table_class_init (SgTraceTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_trace_table_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_trace_table_page_changed;
  G_OBJECT_CLASS (klass)->finalize = sg_trace_table_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("trace/sg-trace-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgTraceTable, view);
  gtk_widget_class_bind_template_child (widget_class, SgTraceTable, selection);
  gtk_widget_class_bind_template_child (widget_class, SgTraceTable, no_match);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
}

static void
sg_trace_table_init (SgTraceTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->filter = g_strdup ("");

  sg_column_view_set_up (self->view, G_CALLBACK (setup_cb), G_CALLBACK (bind_cb), self);
  sg_connect (gtk_column_view_get_sorter (self->view), "changed", sorter_changed_cb, self);
  sg_settings_watch_theme (G_CALLBACK (refresh), self);

  sg_connect_page (self, SG_TYPE_TRACER, "changed", refresh, self);
  sg_connect_page (self, SG_TYPE_TRACER, "row-changed", follow_row, self);
}
