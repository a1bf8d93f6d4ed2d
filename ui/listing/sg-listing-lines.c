#include "config.h"

#include "ui/listing/sg-listing-lines.h"

#include <glib/gi18n.h>

#include "ui/common/sg-index-model.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/listing/sg-listing-row.h"

/* Rows have a height only after a frame, and exist only after the scrolling. */
typedef enum
{
  STEP_WAIT,
  STEP_SCROLL,
  STEP_FOCUS,
} RevealStep;

struct _SgListingLines
{
  SgPageWidget parent_instance;

  GtkWidget *view;
  GtkMultiSelection *selection;

  SgListing *listing;
  SgIndexModel *indexes;
  GPtrArray *rows; /* those that show a line */
  GCancellable *copying;
  gboolean is_syncing;

  guint wanted_line;
  RevealStep step;
  guint tick_id;
};

G_DEFINE_FINAL_TYPE (SgListingLines, sg_listing_lines, SG_TYPE_PAGE_WIDGET)

static guint context_menu_signal;

typedef struct
{
  SgListing *listing;
  GArray *lines;
  GString *text;
} Copy;

/* The page, unless it has moved on to a graph whose listing is yet to come. */
static SgPage *
get_current_page (SgListingLines *self)
{
  SgPage *page = sg_page_widget_get_page (self);

  return self->listing != NULL && self->listing->graph == sg_page_get_graph (page) ? page : NULL;
}

static GArray *
list_lines (const GtkBitset *set)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (guint));
  GtkBitsetIter iter;
  guint line;

  for (gtk_bitset_iter_init_first (&iter, set, &line); gtk_bitset_iter_is_valid (&iter);
       gtk_bitset_iter_next (&iter, &line))
    g_array_append_val (lines, line);

  return lines;
}

static void
scroll_to_wanted (SgListingLines *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double height = gtk_adjustment_get_upper (adjustment) / self->listing->n_lines;
  double sight = gtk_adjustment_get_page_size (adjustment);
  double y = self->wanted_line * height - gtk_adjustment_get_value (adjustment);

  if (y < -1 || y + height > sight + 1)
    gtk_adjustment_set_value (adjustment, self->wanted_line * height - sight / 3);
}

/* So that the arrow keys go on from there. */
static void
focus_wanted (SgListingLines *self)
{
  if (!(gtk_widget_get_state_flags (self->view) & GTK_STATE_FLAG_FOCUS_WITHIN))
    return;

  for (guint i = 0; i < self->rows->len; i++)
    if (sg_listing_row_get_line (self->rows->pdata[i]) == self->wanted_line)
      gtk_widget_grab_focus (gtk_widget_get_parent (self->rows->pdata[i]));
}

static gboolean
reveal_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  SgListingLines *self = SG_LISTING_LINES (widget);

  if (self->wanted_line != SG_NONE && self->step == STEP_SCROLL)
    scroll_to_wanted (self);
  if (self->step++ < STEP_FOCUS)
    return G_SOURCE_CONTINUE;

  if (self->wanted_line != SG_NONE)
    focus_wanted (self);
  self->tick_id = 0;
  return G_SOURCE_REMOVE;
}

static void
reveal_node (SgListingLines *self, guint node)
{
  if (self->is_syncing || get_current_page (self) == NULL || node == SG_NONE ||
      self->listing->line_of_node[node] == SG_NONE)
    return;

  self->wanted_line = self->listing->line_of_node[node];
  self->step = MIN (self->step, STEP_SCROLL);
  if (self->tick_id == 0)
    self->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_cb, NULL, NULL);
}

static void
show_selection (SgListingLines *self)
{
  SgPage *page = get_current_page (self);
  g_autoptr (GtkBitset) lines = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = NULL;
  SgIndexes nodes;

  if (page == NULL || self->is_syncing)
    return;

  nodes = sg_page_get_selection (page);
  for (guint i = 0; i < nodes.n_items; i++)
    if (self->listing->line_of_node[nodes.items[i]] != SG_NONE)
      gtk_bitset_add (lines, self->listing->line_of_node[nodes.items[i]]);

  all = gtk_bitset_new_range (0, self->listing->n_lines);
  self->is_syncing = TRUE;
  gtk_selection_model_set_selection (GTK_SELECTION_MODEL (self->selection), lines, all);
  self->is_syncing = FALSE;
  reveal_node (self, sg_page_get_selected_node (page));
}

static void
lines_selected_cb (SgListingLines *self)
{
  SgPage *page = get_current_page (self);
  g_autoptr (GtkBitset) selected = NULL;
  g_autoptr (GArray) lines = NULL;
  g_autoptr (GArray) nodes = NULL;

  if (page == NULL || self->is_syncing)
    return;

  selected = gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->selection));
  lines = list_lines (selected);
  nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < lines->len; i++)
    {
      SgIndexes own = self->listing->lines[g_array_index (lines, guint, i)].nodes;

      g_array_append_vals (nodes, own.items, own.n_items);
    }

  self->is_syncing = TRUE;
  sg_page_select_nodes (page, (const guint *) nodes->data, nodes->len);
  if (lines->len == 1 && nodes->len > 0)
    sg_page_reveal (page, sg_page_get_selected_node (page));
  self->is_syncing = FALSE;
}

static void
link_followed_cb (SgListingLines *self, guint node, GtkWidget *row)
{
  if (get_current_page (self) == NULL)
    return;

  gtk_widget_grab_focus (gtk_widget_get_parent (row));
  sg_page_go_to (get_current_page (self), node);
}

static void
menu_pressed_cb (SgListingLines *self, int n_presses, double x, double y)
{
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (self->selection);
  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  guint line = SG_IS_LISTING_ROW (row) ? sg_listing_row_get_line (SG_LISTING_ROW (row)) : SG_NONE;

  if (line != SG_NONE && !gtk_selection_model_is_selected (selection, line))
    gtk_selection_model_select_item (selection, line, TRUE);
  g_signal_emit (self, context_menu_signal, 0, x, y);
}

static void
redraw (SgListingLines *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_queue_draw (self->rows->pdata[i]);
}

static void
setup_cb (SgListingLines *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (SG_TYPE_LISTING_ROW, NULL);

  sg_connect (row, "link-followed", link_followed_cb, self);
  gtk_list_item_set_child (item, row);
}

static void
bind_cb (SgListingLines *self, GtkListItem *item)
{
  SgListingRow *row = SG_LISTING_ROW (gtk_list_item_get_child (item));

  sg_listing_row_show (row, sg_page_widget_get_page (self), self->listing,
                       sg_index_item_get_index (gtk_list_item_get_item (item)));
  g_ptr_array_add (self->rows, row);
}

static void
unbind_cb (SgListingLines *self, GtkListItem *item)
{
  SgListingRow *row = SG_LISTING_ROW (gtk_list_item_get_child (item));

  sg_listing_row_clear (row);
  g_ptr_array_remove_fast (self->rows, row);
}

static void
free_copy (gpointer data)
{
  Copy *copy = data;

  sg_listing_unref (copy->listing);
  g_array_unref (copy->lines);
  g_string_free (copy->text, TRUE);
  g_free (copy);
}

static void
copy_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Copy *copy = data;
  g_autoptr (SgLineText) text = sg_line_text_new (copy->listing->flags);

  for (guint i = 0; i < copy->lines->len; i++)
    {
      guint line = g_array_index (copy->lines, guint, i);

      sg_listing_write_line (copy->listing, line, text);
      g_string_append_printf (copy->text, "%*s%s\n",
                              (int) sg_listing_get_indent (copy->listing, line), "",
                              text->string->str);
    }
}

static void
finish_copy (gpointer owner, gpointer data, const GError *error)
{
  Copy *copy = data;

  sg_widget_copy_text (owner, copy->text->str);
  sg_page_tell (sg_page_widget_get_page (owner),
                ngettext ("Copied %u line", "Copied %u lines", copy->lines->len), copy->lines->len);
}

static void
copy_lines (SgListingLines *self, const GtkBitset *lines)
{
  static const SgJobType type = { copy_worker, finish_copy, free_copy };

  if (!gtk_bitset_is_empty (lines))
    sg_job_start (&self->copying, &type, self,
                  g_memdup2 (&(Copy){ sg_listing_ref (self->listing), list_lines (lines),
                                      g_string_new (NULL) },
                             sizeof (Copy)));
}

static void
copy_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SgListingLines *self = SG_LISTING_LINES (widget);
  g_autoptr (GtkBitset) lines =
      gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->selection));

  copy_lines (self, lines);
}

void
sg_listing_lines_copy_all (SgListingLines *self)
{
  g_autoptr (GtkBitset) lines =
      gtk_bitset_new_range (0, g_list_model_get_n_items (G_LIST_MODEL (self->indexes)));

  copy_lines (self, lines);
}

void
sg_listing_lines_set_listing (SgListingLines *self, SgListing *listing)
{
  self->is_syncing = TRUE;
  sg_index_model_resize (self->indexes, 0, 0);
  g_clear_pointer (&self->listing, sg_listing_unref);
  self->listing = listing != NULL ? sg_listing_ref (listing) : NULL;
  sg_index_model_resize (self->indexes, 0, listing != NULL ? listing->n_lines : 0);
  self->is_syncing = FALSE;

  self->wanted_line = SG_NONE;
  self->step = STEP_WAIT;
  show_selection (self);
}

SgListing *
sg_listing_lines_get_listing (SgListingLines *self)
{
  return self->listing;
}

static void
sg_listing_lines_dispose (GObject *object)
{
  SgListingLines *self = SG_LISTING_LINES (object);

  sg_job_cancel (&self->copying);
  self->is_syncing = TRUE;
  g_ptr_array_set_size (self->rows, 0);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_LISTING_LINES);

  G_OBJECT_CLASS (sg_listing_lines_parent_class)->dispose (object);
}

static void
sg_listing_lines_finalize (GObject *object)
{
  SgListingLines *self = SG_LISTING_LINES (object);

  g_clear_pointer (&self->listing, sg_listing_unref);
  g_object_unref (self->indexes);
  g_ptr_array_unref (self->rows);

  G_OBJECT_CLASS (sg_listing_lines_parent_class)->finalize (object);
}

static void
sg_listing_lines_class_init (SgListingLinesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_listing_lines_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_listing_lines_finalize;

  context_menu_signal =
      g_signal_new ("context-menu", SG_TYPE_LISTING_LINES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  gtk_widget_class_install_action (widget_class, "lines.copy", NULL, copy_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "lines.copy",
                                       NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("listing/sg-listing-lines.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgListingLines, view);
  gtk_widget_class_bind_template_child (widget_class, SgListingLines, selection);
  gtk_widget_class_bind_template_callback (widget_class, lines_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, menu_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_cb);
}

static void
sg_listing_lines_init (SgListingLines *self)
{
  self->rows = g_ptr_array_new ();
  self->indexes = sg_index_model_new (NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_multi_selection_set_model (self->selection, G_LIST_MODEL (self->indexes));

  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", show_selection, self);
  sg_connect_page (self, SG_TYPE_PAGE, "overlays-changed", redraw, self);
  sg_connect_page (self, SG_TYPE_PAGE, "reveal", reveal_node, self);
  sg_settings_watch_theme (G_CALLBACK (redraw), self);
}
