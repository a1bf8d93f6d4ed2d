#include "config.h"

#include "ui/common/sg-walk-list.h"

#include "ui/common/sg-index-model.h"
#include "ui/common/sg-widgets.h"

struct _SgWalkList
{
  AdwBin parent_instance;

  GtkWidget *view;
  GtkSingleSelection *selection;
  GtkLabel *placeholder;

  SgIndexModel *rows;
  SgDescribeRowFunc describe;
  gpointer owner;
};

G_DEFINE_FINAL_TYPE (SgWalkList, sg_walk_list, ADW_TYPE_BIN)

static guint chosen_signal;
static guint activated_signal;

static void
clear_row (SgWalkRow *row)
{
  g_free (row->text);
  g_free (row->detail);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgWalkRow, clear_row)

static void
setup_cb (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin-start", 6, "margin-end", 6, NULL);
  GtkWidget *detail = sg_label_new_ellipsized ("", NULL);

  gtk_box_append (GTK_BOX (box), gtk_image_new ());
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "width-request", 12, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box), detail);
  gtk_list_item_set_child (item, box);
}

static void
bind_cb (SgWalkList *self, GtkListItem *item)
{
  guint index = sg_index_item_get_index (gtk_list_item_get_item (item));
  g_auto (SgWalkRow) row = self->describe (self->owner, index);
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *icon = gtk_widget_get_first_child (box);
  GtkWidget *sign = gtk_widget_get_next_sibling (icon);
  GtkWidget *text = gtk_widget_get_next_sibling (sign);
  GtkWidget *detail = gtk_widget_get_next_sibling (text);
  g_autofree char *tooltip = g_strjoin ("\n", row.text, row.detail, NULL);
  int n_chars = row.is_result ? -1 : 8;

  if (row.is_result)
    sg_widget_set_tooltip (box, tooltip);
  gtk_image_set_from_icon_name (GTK_IMAGE (icon), row.icon_name);
  gtk_widget_set_css_classes (icon, (const char *[]){ row.sign_style, NULL });
  gtk_widget_set_visible (icon, row.icon_name != NULL);
  gtk_label_set_text (GTK_LABEL (sign), row.sign != NULL ? row.sign : "");
  gtk_widget_set_css_classes (sign, (const char *[]){ "heading", row.sign_style, NULL });
  gtk_widget_set_visible (sign, !row.is_heading && !row.is_result);
  gtk_label_set_text (GTK_LABEL (text), row.text);
  gtk_widget_set_css_classes (text, (const char *[]){ row.is_heading ? "heading" : NULL, NULL });
  gtk_widget_set_hexpand (text, row.is_result);
  gtk_label_set_xalign (GTK_LABEL (text), 0);
  g_object_set (detail, "label", row.detail ?: "", "hexpand", !row.is_result, "width-chars",
                n_chars, "max-width-chars", n_chars, NULL);
  gtk_widget_set_css_classes (
      detail, (const char *[]){ row.is_result ? row.sign_style : "dim-label", NULL });
}

static void
activate_cb (SgWalkList *self, guint row)
{
  g_signal_emit (self, chosen_signal, 0, row);
  g_signal_emit (self, activated_signal, 0, row);
}

static void
selection_changed_cb (SgWalkList *self)
{
  guint row = gtk_single_selection_get_selected (self->selection);

  if (row != GTK_INVALID_LIST_POSITION)
    g_signal_emit (self, chosen_signal, 0, row);
}

void
sg_walk_list_set_source (SgWalkList *self, SgDescribeRowFunc describe, gpointer owner)
{
  self->describe = describe;
  self->owner = owner;
}

void
sg_walk_list_resize (SgWalkList *self, guint n_kept, guint n_rows)
{
  if (n_kept == 0)
    sg_list_scroll_to (self->view, GTK_INVALID_LIST_POSITION);

  sg_index_model_resize (self->rows, n_kept, n_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), n_rows == 0);
}

void
sg_walk_list_set_label (SgWalkList *self, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
sg_walk_list_set_placeholder (SgWalkList *self, const char *text)
{
  gtk_label_set_text (self->placeholder, text);
}

void
sg_walk_list_select (SgWalkList *self, guint row)
{
  g_return_if_fail (row < g_list_model_get_n_items (G_LIST_MODEL (self->rows)));

  g_signal_handlers_block_by_func (self->selection, selection_changed_cb, self);
  gtk_single_selection_set_selected (self->selection, row);
  g_signal_handlers_unblock_by_func (self->selection, selection_changed_cb, self);
  sg_walk_list_scroll_to (self, row);
}

void
sg_walk_list_scroll_to (SgWalkList *self, guint row)
{
  sg_list_scroll_to (self->view, row);
}

static gboolean
is_heading (SgWalkList *self, guint index)
{
  g_auto (SgWalkRow) row = self->describe (self->owner, index);

  return row.is_heading;
}

void
sg_walk_list_step (SgWalkList *self, int direction, guint start)
{
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  guint chosen = gtk_single_selection_get_selected (self->selection);
  guint row = chosen != GTK_INVALID_LIST_POSITION ? chosen : start - (direction > 0);

  for (guint i = 0; i < n_rows; i++)
    {
      row = (row + n_rows + direction) % n_rows;
      if (is_heading (self, row))
        continue;

      sg_walk_list_scroll_to (self, row);
      if (row == chosen)
        g_signal_emit (self, chosen_signal, 0, row);
      else
        gtk_single_selection_set_selected (self->selection, row);
      return;
    }
}

static void
sg_walk_list_dispose (GObject *object)
{
  SgWalkList *self = SG_WALK_LIST (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_WALK_LIST);
  g_clear_object (&self->rows);

  G_OBJECT_CLASS (sg_walk_list_parent_class)->dispose (object);
}

static void
sg_walk_list_class_init (SgWalkListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_walk_list_dispose;

  chosen_signal = g_signal_new ("chosen", SG_TYPE_WALK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
  activated_signal = g_signal_new ("activated", SG_TYPE_WALK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("common/sg-walk-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgWalkList, view);
  gtk_widget_class_bind_template_child (widget_class, SgWalkList, selection);
  gtk_widget_class_bind_template_child (widget_class, SgWalkList, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
}

static void
sg_walk_list_init (SgWalkList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = sg_index_model_new (NULL);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->rows));
}
