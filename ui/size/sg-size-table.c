#include "config.h"

#include "ui/size/sg-size-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ui/common/sg-index-model.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/size/sg-sizer.h"
#include "util/sg-text.h"

#define MAX_NAME_LENGTH 300

typedef enum
{
  COLUMN_NAME,
  COLUMN_SELF,
  COLUMN_TOTAL,
  COLUMN_COPIES,
  N_COLUMNS,
} Column;

static const struct
{
  const char *title;
  const char *growth_title;
  int width;
} columns[N_COLUMNS] = {
  { N_ ("Name"), N_ ("Name"), 120 },
  { N_ ("Self"), N_ ("Δ Self"), 62 },
  { N_ ("Total"), N_ ("Δ Total"), 64 },
  { N_ ("Copies"), N_ ("Δ Copies"), 66 },
};

/* Which rows are listed, and in what order. */
typedef struct
{
  SgSizes *sizes;
  char *filter;
  Column column;
  gboolean is_reversed;
  GArray *rows;
} Listing;

struct _SgSizeTable
{
  SgPageWidget parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  GtkWidget *no_match;

  Listing shown; /* with the filter and the order that are asked for */
  GCancellable *job;
  gboolean is_quiet;
};

G_DEFINE_FINAL_TYPE (SgSizeTable, sg_size_table, SG_TYPE_PAGE_WIDGET)

static SgSizer *
get_sizer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SIZER);
}

static double
get_figure (const SgSizes *sizes, guint row, Column column)
{
  const SgSize *size = sizes->baseline != NULL ? &sizes->rows[row].growth : &sizes->rows[row].size;

  return column == COLUMN_SELF ? size->self : column == COLUMN_TOTAL ? size->total : size->copies;
}

static char *
describe_row (const SgSizeRow *row)
{
  g_autofree char *name = sg_text_to_line (row->full_name, MAX_NAME_LENGTH);
  g_autofree char *detail =
      row->detail != NULL ? sg_text_to_line (row->detail, MAX_NAME_LENGTH) : NULL;

  return g_strjoin ("\n", name, detail, NULL);
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gboolean is_name = g_object_get_data (G_OBJECT (factory), "column") == NULL;

  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_INSCRIPTION, "xalign", is_name ? 0.0 : 1.0,
                                               "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL));
}

static void
bind_cb (SgSizeTable *self, GtkListItem *item, GObject *factory)
{
  Column column = GPOINTER_TO_UINT (g_object_get_data (factory, "column"));
  guint row = sg_index_item_get_index (gtk_list_item_get_item (item));
  const SgSizes *sizes = self->shown.sizes;
  g_autofree char *text = NULL;

  if (column == COLUMN_NAME)
    {
      g_autofree char *tooltip = describe_row (&sizes->rows[row]);

      text = sg_text_to_line (sizes->rows[row].name, MAX_NAME_LENGTH);
      sg_widget_set_tooltip (gtk_list_item_get_child (item), tooltip);
    }
  else
    {
      text = sg_size_to_text (get_figure (sizes, row, column), sizes->baseline != NULL);
    }

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
}

static void
follow_row (SgSizeTable *self)
{
  guint row = sg_sizer_get_row (get_sizer (self)), position = GTK_INVALID_LIST_POSITION;

  if (self->shown.sizes == NULL || self->shown.sizes != sg_sizer_get_sizes (get_sizer (self)))
    return;

  for (guint i = 0; i < self->shown.rows->len; i++)
    if (g_array_index (self->shown.rows, guint, i) == row)
      position = i;

  self->is_quiet = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->is_quiet = FALSE;
  sg_list_scroll_to (GTK_WIDGET (self->view), position);
}

static void
choose (SgSizeTable *self, guint position)
{
  if (position != GTK_INVALID_LIST_POSITION &&
      self->shown.sizes == sg_sizer_get_sizes (get_sizer (self)))
    sg_sizer_choose_row (get_sizer (self), g_array_index (self->shown.rows, guint, position));
}

static void
selected_cb (SgSizeTable *self)
{
  if (!self->is_quiet)
    choose (self, gtk_single_selection_get_selected (self->selection));
}

static void
clear_listing (Listing *listing)
{
  g_clear_pointer (&listing->sizes, sg_sizes_unref);
  g_clear_pointer (&listing->filter, g_free);
  g_clear_pointer (&listing->rows, g_array_unref);
}

static void
free_listing (gpointer listing)
{
  clear_listing (listing);
  g_free (listing);
}

/* Figures begin with the largest. */
static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Listing *listing = data;
  guint x = *(const guint *) (listing->is_reversed ? b : a);
  guint y = *(const guint *) (listing->is_reversed ? a : b);
  double difference;

  if (listing->column == COLUMN_NAME)
    return g_ascii_strncasecmp (listing->sizes->rows[x].name, listing->sizes->rows[y].name,
                                MAX_NAME_LENGTH);

  difference = get_figure (listing->sizes, y, listing->column) -
               get_figure (listing->sizes, x, listing->column);
  return (difference > 0) - (difference < 0);
}

static gboolean
matches (const SgSizeRow *row, const char *filter)
{
  g_autofree char *text = describe_row (row);

  return sg_filter_matches (filter, text);
}

static void
list_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Listing *listing = data;

  listing->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < listing->sizes->n_rows; i++)
    if (*listing->filter == '\0' || matches (&listing->sizes->rows[i], listing->filter))
      g_array_append_val (listing->rows, i);

  g_array_sort_with_data (listing->rows, compare_rows, listing);
}

static void
show_rows (SgSizeTable *self, SgSizes *sizes, GArray *rows)
{
  g_autoptr (SgIndexModel) model = rows != NULL ? sg_index_model_new (g_array_ref (rows)) : NULL;

  g_clear_pointer (&self->shown.sizes, sg_sizes_unref);
  g_clear_pointer (&self->shown.rows, g_array_unref);
  self->shown.sizes = sizes;
  self->shown.rows = rows;
  self->is_quiet = TRUE;
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (model));
  self->is_quiet = FALSE;
  gtk_widget_set_visible (self->no_match, rows != NULL && rows->len == 0 && sizes->n_rows > 0);

  for (Column i = 0; i < N_COLUMNS && sizes != NULL; i++)
    {
      g_autoptr (GtkColumnViewColumn) column =
          g_list_model_get_item (gtk_column_view_get_columns (self->view), i);
      gboolean is_shown = sizes->options.by == SG_SIZE_BY_CLASS   ? i <= COLUMN_SELF
                          : sizes->options.by == SG_SIZE_BY_SCOPE ? i <= COLUMN_TOTAL
                                                                  : TRUE;

      gtk_column_view_column_set_title (
          column, _ (sizes->baseline != NULL ? columns[i].growth_title : columns[i].title));

      /* GTK 4.8 keeps room for a hidden column that has a width. */
      if (is_shown != gtk_column_view_column_get_visible (column))
        g_object_set (column, "visible", is_shown, "fixed-width", is_shown ? columns[i].width : 0,
                      NULL);
    }

  follow_row (self);
}

static void
listed_cb (gpointer owner, gpointer data, const GError *error)
{
  Listing *listing = data;

  show_rows (owner, g_steal_pointer (&listing->sizes), g_steal_pointer (&listing->rows));
}

static void
refresh (SgSizeTable *self)
{
  static const SgJobType type = { list_worker, listed_cb, free_listing };
  SgSizes *sizes =
      sg_page_widget_get_page (self) != NULL ? sg_sizer_get_sizes (get_sizer (self)) : NULL;
  Listing listing = { .column = self->shown.column, .is_reversed = self->shown.is_reversed };

  sg_job_cancel (&self->job);
  if (sizes == NULL)
    {
      show_rows (self, NULL, NULL);
      return;
    }

  listing.sizes = sg_sizes_ref (sizes);
  listing.filter = g_strdup (self->shown.filter);
  sg_job_start (&self->job, &type, self, g_memdup2 (&listing, sizeof listing));
}

static void
sorter_changed_cb (SgSizeTable *self)
{
  self->shown.column = sg_column_view_get_order (self->view, COLUMN_SELF, &self->shown.is_reversed);
  refresh (self);
}

void
sg_size_table_set_filter (SgSizeTable *self, const char *typed)
{
  g_autofree char *trimmed = sg_text_trim (typed);

  g_return_if_fail (SG_IS_SIZE_TABLE (self));

  g_free (self->shown.filter);
  self->shown.filter = g_utf8_casefold (trimmed, -1);
  refresh (self);
}

static void
sg_size_table_dispose (GObject *object)
{
  SgSizeTable *self = SG_SIZE_TABLE (object);

  sg_job_cancel (&self->job);
  if (self->view != NULL)
    g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->view), self);
  self->is_quiet = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SIZE_TABLE);

  G_OBJECT_CLASS (sg_size_table_parent_class)->dispose (object);
}

static void
sg_size_table_finalize (GObject *object)
{
  clear_listing (&SG_SIZE_TABLE (object)->shown);

  G_OBJECT_CLASS (sg_size_table_parent_class)->finalize (object);
}

static void
sg_size_table_page_changed (SgPageWidget *widget)
{
  refresh (SG_SIZE_TABLE (widget));
}

static void
sg_size_table_class_init (SgSizeTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_size_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_size_table_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_size_table_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("size/sg-size-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSizeTable, view);
  gtk_widget_class_bind_template_child (widget_class, SgSizeTable, selection);
  gtk_widget_class_bind_template_child (widget_class, SgSizeTable, no_match);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
}

static void
sg_size_table_init (SgSizeTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown = (Listing){ .filter = g_strdup (""), .column = COLUMN_SELF };

  for (Column i = 0; i < N_COLUMNS; i++)
    {
      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (NULL, NULL);

      g_object_set (column, "fixed-width", columns[i].width, "resizable", TRUE, "expand",
                    i == COLUMN_NAME, NULL);
      gtk_column_view_append_column (self->view, column);
    }

  sg_column_view_set_up (self->view, G_CALLBACK (setup_cb), G_CALLBACK (bind_cb), self);
  sg_connect (gtk_column_view_get_sorter (self->view), "changed", sorter_changed_cb, self);
  sg_connect_page (self, SG_TYPE_SIZER, "changed", refresh, self);
  sg_connect_page (self, SG_TYPE_SIZER, "row-changed", follow_row, self);
}
