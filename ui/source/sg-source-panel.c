#include "config.h"

#include "ui/source/sg-source-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-index-model.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/source/sg-source-line.h"
#include "ui/source/sg-source-loader.h"
#include "ui/source/sg-source-section.h"
#include "util/sg-text.h"

#define MAX_NAME_LENGTH 200

/* Methods start unfolded until there are this many rows. */
#define N_UNFOLDED_ROWS 40

struct _SgSourcePanel
{
  SgPageWidget parent_instance;

  GtkSingleSelection *selection;
  GtkWidget *placeholder;
  GtkWidget *scroller;

  SgGraph *graph;
  const SgScopes *inlining;
};

G_DEFINE_FINAL_TYPE (SgSourcePanel, sg_source_panel, SG_TYPE_PAGE_WIDGET)

static SgSourceLoader *
get_loader (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SOURCE_LOADER);
}

static guint
get_site (GtkTreeListRow *row)
{
  g_autoptr (GObject) item = gtk_tree_list_row_get_item (row);

  return sg_index_item_get_index (item);
}

/* The methods inlined at a line stand after it and not under it, which halves the indentation. */
static GListModel *
list_rows (const SgScopes *inlining, guint start, guint end)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = start; i < end;
       i = inlining->scopes[i].kind == SG_SCOPE_METHOD ? inlining->scopes[i].end : i + 1)
    g_array_append_val (rows, i);

  return G_LIST_MODEL (sg_index_model_new (rows));
}

static GListModel *
list_children_cb (gpointer item, gpointer user_data)
{
  const SgScopes *inlining = sg_scopes_get (user_data, SG_SCOPES_SITES, SG_SCOPES_EXACT);
  guint site = sg_index_item_get_index (item);

  return inlining->scopes[site].kind == SG_SCOPE_METHOD
             ? list_rows (inlining, site + 1, inlining->scopes[site].end)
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
  const SgScope *site = &self->inlining->scopes[get_site (gtk_list_item_get_item (item))];
  g_autofree char *place = sg_frame_describe_line (site->frame);
  g_autofree char *text = sg_text_to_line (
      site->kind == SG_SCOPE_METHOD ? site->frame->method->text[SG_TEXT_SHORT] : place,
      MAX_NAME_LENGTH);
  g_autofree char *n_nodes = sg_describe_node_count (site->nodes.n_items);

  gtk_tree_expander_set_list_row (expander, gtk_list_item_get_item (item));
  gtk_label_set_text (GTK_LABEL (name), text);
  gtk_widget_set_css_classes (
      name, (const char *[]){ site->kind == SG_SCOPE_METHOD ? "heading" : NULL, NULL });
  gtk_label_set_text (GTK_LABEL (count), n_nodes);
  sg_source_line_show (SG_SOURCE_LINE (gtk_widget_get_next_sibling (count)),
                       sg_source_loader_get_folder (get_loader (self)), self->graph,
                       site->kind == SG_SCOPE_METHOD ? NULL : site->frame);
}

static void
chosen_cb (SgSourcePanel *self)
{
  GtkTreeListRow *row = gtk_single_selection_get_selected_item (self->selection);

  if (row != NULL && self->inlining == sg_source_loader_get_inlining (get_loader (self)))
    sg_source_loader_select (get_loader (self), get_site (row));
}

static void
activate_cb (SgSourcePanel *self, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  gtk_tree_list_row_set_expanded (row, !gtk_tree_list_row_get_expanded (row));
  chosen_cb (self);
}

static GListModel *
make_tree (SgGraph *graph, const SgScopes *inlining)
{
  GtkTreeListModel *tree = gtk_tree_list_model_new (
      list_rows (inlining, 1, inlining->n_scopes), FALSE, FALSE, list_children_cb,
      sg_graph_ref (graph), (GDestroyNotify) sg_graph_unref);

  for (guint i = 0, n;
       i < (n = g_list_model_get_n_items (G_LIST_MODEL (tree))) && n < N_UNFOLDED_ROWS; i++)
    {
      g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_row (tree, i);

      gtk_tree_list_row_set_expanded (row, TRUE);
    }

  return G_LIST_MODEL (tree);
}

static void
show_inlining (SgSourcePanel *self)
{
  const SgScopes *inlining = sg_source_loader_get_inlining (get_loader (self));
  SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));
  const char *hint = inlining != NULL ? graph->dialect->source_hint : NULL;
  g_autoptr (GListModel) tree = NULL;

  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_pointer (&self->graph, sg_graph_unref);
  if (inlining != NULL && inlining->n_scopes > 1)
    {
      self->graph = sg_graph_ref (graph);
      self->inlining = inlining;
      tree = make_tree (graph, inlining);
      gtk_single_selection_set_model (self->selection, tree);
    }

  gtk_label_set_text (GTK_LABEL (self->placeholder),
                      hint != NULL ? _ (hint) : _ ("This graph has no source positions."));
  gtk_widget_set_visible (self->scroller, tree != NULL);
  gtk_widget_set_visible (self->placeholder, tree == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          tree != NULL ||
                              (inlining != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))));
}

/* The last tree stays while the next is made, so that the panel does not blink between phases. */
static void
loader_changed_cb (SgSourcePanel *self, SgSourceLoader *loader)
{
  if (sg_source_loader_get_inlining (loader) != NULL ||
      sg_page_get_entry (sg_tool_get_page (loader)) == NULL)
    show_inlining (self);
}

static void
show_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_window_show_panel (SG_WINDOW (gtk_widget_get_root (self)), self);
}

static void
folder_chosen_cb (gpointer self, const char *const *paths)
{
  if (g_utf8_validate (paths[0], -1, NULL))
    g_settings_set_string (sg_settings_get (), "source-folder", paths[0]);
  else
    sg_page_tell (sg_page_widget_get_page (self), "%s",
                  _ ("The source folder’s name must be valid UTF-8."));
}

static void
choose_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_file_chooser_run (
      sg_file_chooser_new (self, _ ("Choose Source Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
      folder_chosen_cb, self);
}

void
sg_source_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-source", show_cb },
    { "choose-source-folder", choose_folder_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.show-source", "<Control>u", N_ ("Show the inlining tree") },
  };
  GtkWidget *self = g_object_new (SG_TYPE_SOURCE_PANEL, NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  sg_window_bind_enabled (window, "show-source", SG_TYPE_PAGE, "has-entry");
  sg_window_add_shortcuts (window, _ ("Search and Compare"), shortcuts, G_N_ELEMENTS (shortcuts));
  g_menu_append (sg_window_get_menu (window, SG_MENU_ANALYSIS), _ ("Show _Inlining Tree"),
                 "win.show-source");
  g_menu_append (sg_window_get_menu (window, SG_MENU_ANALYSIS), _ ("Choose Source _Folder…"),
                 "win.choose-source-folder");
  sg_window_add_panel (window, self, _ ("Source"));
  sg_window_add (window, SG_SLOT_INSPECTOR_END, g_object_new (SG_TYPE_SOURCE_SECTION, NULL));
}

static void
sg_source_panel_dispose (GObject *object)
{
  SgSourcePanel *self = SG_SOURCE_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SOURCE_PANEL);
  g_clear_pointer (&self->graph, sg_graph_unref);

  G_OBJECT_CLASS (sg_source_panel_parent_class)->dispose (object);
}

static void
sg_source_panel_page_changed (SgPageWidget *widget)
{
  show_inlining (SG_SOURCE_PANEL (widget));
}

static void
sg_source_panel_class_init (SgSourcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_source_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_source_panel_page_changed;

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

  sg_connect_page (self, SG_TYPE_SOURCE_LOADER, "changed", loader_changed_cb, self);
}
