#include "config.h"

#include "ui/source/sg-source-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-index-model.h"
#include "ui/common/sg-widgets.h"
#include "ui/source/sg-source-line.h"
#include "util/sg-text.h"

#define MAX_NAME_LENGTH 200

/* Methods start unfolded until there are this many rows. */
#define N_UNFOLDED_ROWS 40

struct _SgSourcePanel
{
  GtkBox parent_instance;

  GtkSingleSelection *selection;
  GtkWidget *placeholder;
  GtkWidget *scroller;

  SgSourceLoader *loader;
  SgInlining *inlining;
};

G_DEFINE_FINAL_TYPE (SgSourcePanel, sg_source_panel, GTK_TYPE_BOX)

static guint
get_site (GtkTreeListRow *row)
{
  g_autoptr (GObject) item = gtk_tree_list_row_get_item (row);

  return sg_index_item_get_index (item);
}

/* The methods inlined at a line stand after it and not under it, which halves the indentation. */
static GListModel *
list_rows (const SgInlining *inlining, guint start, guint end)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = start; i < end; i = inlining->sites[i].is_method ? inlining->sites[i].end : i + 1)
    g_array_append_val (rows, i);

  return G_LIST_MODEL (sg_index_model_new (rows));
}

static GListModel *
list_children_cb (gpointer item, gpointer user_data)
{
  const SgInlining *inlining = user_data;
  guint site = sg_index_item_get_index (item);

  return inlining->sites[site].is_method ? list_rows (inlining, site + 1, inlining->sites[site].end)
                                         : NULL;
}

static void
setup_cb (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-end", 6, NULL);

  gtk_box_append (GTK_BOX (box), gtk_label_new (NULL));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "css-classes",
                                               (const char *[]){ "dim-label", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (sg_source_line_new (FALSE)));
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_TREE_EXPANDER, "child", box, NULL));
}

static void
bind_cb (SgSourcePanel *self, GtkListItem *item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (item));
  GtkWidget *name = gtk_widget_get_first_child (gtk_tree_expander_get_child (expander));
  GtkWidget *count = gtk_widget_get_next_sibling (name);
  const SgSite *site = &self->inlining->sites[get_site (gtk_list_item_get_item (item))];
  g_autofree char *place = sg_frame_describe_line (site->frame);
  g_autofree char *text = sg_text_to_line (
      site->is_method ? site->frame->method->text[SG_TEXT_SHORT] : place, MAX_NAME_LENGTH);
  g_autofree char *n_nodes = sg_describe_node_count (site->nodes.n_items);

  gtk_tree_expander_set_list_row (expander, gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (name), text);
  gtk_widget_set_css_classes (name, (const char *[]){ site->is_method ? "heading" : NULL, NULL });
  gtk_label_set_text (GTK_LABEL (count), n_nodes);
  sg_source_line_show (SG_SOURCE_LINE (gtk_widget_get_next_sibling (count)),
                       sg_source_loader_get_folder (self->loader), self->inlining->graph,
                       site->is_method ? NULL : site->frame);
}

static void
chosen_cb (SgSourcePanel *self)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);

  if (row != NULL && self->inlining == sg_source_loader_get_inlining (self->loader))
    sg_source_loader_select (self->loader, get_site (row));
}

static void
activate_cb (SgSourcePanel *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
  chosen_cb (self);
}

static GListModel *
make_tree (SgInlining *inlining)
{
  GtkTreeListModel *tree = gtk_tree_list_model_new (
      list_rows (inlining, 0, inlining->n_sites), FALSE, FALSE, list_children_cb,
      sg_inlining_ref (inlining), (GDestroyNotify) sg_inlining_unref);

  for (guint i = 0, n;
       i < (n = g_list_model_get_n_items (G_LIST_MODEL (tree))) && n < N_UNFOLDED_ROWS; i++)
    {
      g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_row (tree, i);

      gtk_tree_list_row_set_expanded (row, TRUE);
    }

  return G_LIST_MODEL (tree);
}

/* The last tree stays while the next is made, so that the page does not blink between phases. */
static void
sources_changed_cb (SgSourcePanel *self)
{
  SgInlining *inlining = sg_source_loader_get_inlining (self->loader);
  g_autoptr (GListModel) tree = NULL;

  if (inlining == NULL && sg_page_get_entry (sg_source_loader_get_page (self->loader)) != NULL)
    return;

  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_pointer (&self->inlining, sg_inlining_unref);
  if (inlining != NULL && inlining->n_sites > 0)
    {
      self->inlining = sg_inlining_ref (inlining);
      tree = make_tree (inlining);
      gtk_single_selection_set_model (self->selection, tree);
    }

  gtk_widget_set_visible (self->scroller, tree != NULL);
  gtk_widget_set_visible (self->placeholder, tree == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          tree != NULL ||
                              (inlining != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))));
}

SgSourcePanel *
sg_source_panel_new (SgSourceLoader *loader)
{
  SgSourcePanel *self = g_object_new (SG_TYPE_SOURCE_PANEL, NULL);

  self->loader = g_object_ref (loader);
  sg_connect (loader, "changed", sources_changed_cb, self);
  sources_changed_cb (self);
  return self;
}

static void
sg_source_panel_dispose (GObject *object)
{
  SgSourcePanel *self = SG_SOURCE_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SOURCE_PANEL);
  g_clear_object (&self->loader);
  g_clear_pointer (&self->inlining, sg_inlining_unref);

  G_OBJECT_CLASS (sg_source_panel_parent_class)->dispose (object);
}

static void
sg_source_panel_class_init (SgSourcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_source_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("source/sg-source-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSourcePanel, selection);
  gtk_widget_class_bind_template_child (widget_class, SgSourcePanel, placeholder);
  gtk_widget_class_bind_template_child (widget_class, SgSourcePanel, scroller);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
sg_source_panel_init (SgSourcePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
