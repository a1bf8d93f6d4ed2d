#include "config.h"

#include "ui/executor/sg-run-list.h"

#include "ui/common/sg-widgets.h"

struct _SgRunList
{
  GtkBox parent_instance;

  GtkLabel *hint;
  GtkWidget *scroller;
  GtkListView *view;
  GtkSingleSelection *selection;
  GtkStringList *placeholders; /* one for each row */

  SgRunRowFunc func;
  gpointer user_data;
  guint length;
  guint selected;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (SgRunList, sg_run_list, GTK_TYPE_BOX)

enum
{
  PICKED,
  ACTIVATED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
setup_cb (SgRunList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *title = sg_label_new_ellipsized ("", "numeric");

  gtk_widget_set_hexpand (title, TRUE);
  gtk_box_append (GTK_BOX (box), gtk_image_new ());
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), sg_label_new_ellipsized ("", NULL));
  gtk_list_item_set_child (item, box);
}

static void
bind_cb (SgRunList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *icon = gtk_widget_get_first_child (box);
  GtkWidget *detail = gtk_widget_get_last_child (box);
  g_autofree char *tooltip = NULL;
  SgRunRow row = { 0 };

  self->func (self->user_data, gtk_list_item_get_position (item), &row);
  tooltip = g_strjoin ("\n", row.title, row.detail, NULL);

  sg_widget_set_tooltip (box, tooltip);
  gtk_widget_set_visible (icon, row.icon_name != NULL);
  gtk_image_set_from_icon_name (GTK_IMAGE (icon), row.icon_name);
  gtk_widget_set_css_classes (icon, (const char *[]){ row.style, NULL });
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (icon)), row.title);
  gtk_label_set_text (GTK_LABEL (detail), row.detail);
  gtk_widget_set_css_classes (detail, (const char *[]){ "numeric", row.style, NULL });

  g_free (row.title);
  g_free (row.detail);
}

static void
selected_cb (SgRunList *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (self->is_updating || position == GTK_INVALID_LIST_POSITION)
    return;

  self->selected = position;
  g_signal_emit (self, signals[PICKED], 0, position);
}

static void
activate_cb (SgRunList *self, guint position)
{
  g_signal_emit (self, signals[ACTIVATED], 0, position);
}

/* Makes the rows from @first on anew. A list that is out of sight has none, and so costs nothing.
 */
static void
refill (SgRunList *self, guint first)
{
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->placeholders));
  guint n_new = gtk_widget_get_mapped (GTK_WIDGET (self)) ? self->length : 0;
  g_autofree const char **added = g_new0 (const char *, n_new + 1);

  first = MIN (first, MIN (n_old, n_new));
  for (guint i = first; i < n_new; i++)
    added[i - first] = "";

  self->is_updating = TRUE;
  gtk_string_list_splice (self->placeholders, first, n_old - first, added);
  gtk_single_selection_set_selected (self->selection, self->selected);
  self->is_updating = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->hint), self->length == 0);
  gtk_widget_set_visible (self->scroller, self->length > 0);
}

static void
map_cb (SgRunList *self)
{
  sg_run_list_select (self, self->selected);
}

static void
sg_run_list_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_RUN_LIST);
  G_OBJECT_CLASS (sg_run_list_parent_class)->dispose (object);
}

static void
sg_run_list_class_init (SgRunListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_run_list_dispose;

  signals[PICKED] = g_signal_new ("picked", SG_TYPE_RUN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ACTIVATED] = g_signal_new ("activated", SG_TYPE_RUN_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("executor/sg-run-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgRunList, hint);
  gtk_widget_class_bind_template_child (widget_class, SgRunList, scroller);
  gtk_widget_class_bind_template_child (widget_class, SgRunList, view);
  gtk_widget_class_bind_template_child (widget_class, SgRunList, selection);
  gtk_widget_class_bind_template_child (widget_class, SgRunList, placeholders);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, map_cb);
}

static void
sg_run_list_init (SgRunList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->selected = GTK_INVALID_LIST_POSITION;
}

void
sg_run_list_set_source (SgRunList *self, SgRunRowFunc func, gpointer user_data, const char *hint)
{
  self->func = func;
  self->user_data = user_data;
  gtk_label_set_text (self->hint, hint);
}

void
sg_run_list_reset (SgRunList *self, guint length)
{
  self->length = length;
  self->selected = GTK_INVALID_LIST_POSITION;
  refill (self, 0);
}

void
sg_run_list_grow (SgRunList *self, guint length)
{
  self->length = length;
  refill (self, length);
}

void
sg_run_list_select (SgRunList *self, guint position)
{
  self->selected = position;
  refill (self, self->length);

  if (position < g_list_model_get_n_items (G_LIST_MODEL (self->placeholders)))
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}
