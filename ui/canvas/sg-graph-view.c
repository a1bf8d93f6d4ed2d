#include "config.h"

#include "ui/canvas/sg-graph-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/canvas/sg-minimap.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/listing/sg-listing-view.h"
#include "ui/workspace/sg-opener.h"
#include "util/sg-text.h"

#define MAX_MESSAGE_CHARS 500

/* For so long, the last picture stays up while the next is made. */
#define PATIENCE_MS 300

struct _SgGraphView
{
  SgPageWidget parent_instance;

  GSignalGroup *document_signals;
  guint patience_id;
  gboolean is_slow;

  GtkWidget *damage_bar;
  GtkLabel *damage_label;
  GtkWidget *pushed_bar;
  GtkLabel *pushed_label;
  GtkWidget *focus_bar;
  GtkWidget *drawing;
  SgListingView *listing;
  SgCanvas *canvas;
  SgMinimap *minimap;
  GtkBox *corner;
  AdwStatusPage *notice;
  GtkWidget *spinner;
  GtkWidget *retry_button;
  GtkWidget *menu;
};

G_DEFINE_FINAL_TYPE (SgGraphView, sg_graph_view, SG_TYPE_PAGE_WIDGET)

static SgSceneProvider *
get_provider (SgGraphView *self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER);
}

static SgOpener *
get_opener (SgGraphView *self)
{
  return sg_workspace_get_opener (sg_page_get_workspace (sg_page_widget_get_page (self)));
}

static void
show_notice (SgGraphView *self, const char *icon_name, const char *title, const char *advice)
{
  g_autofree char *line = sg_text_to_line (advice, MAX_MESSAGE_CHARS);
  g_autofree char *markup = g_markup_escape_text (line, -1);

  adw_status_page_set_icon_name (self->notice, icon_name);
  adw_status_page_set_title (self->notice, title);
  adw_status_page_set_description (self->notice, markup);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), TRUE);
}

static gboolean
is_waiting (SgGraphView *self)
{
  return sg_scene_provider_is_busy (get_provider (self)) ||
         (sg_opener_is_busy (get_opener (self)) &&
          sg_scene_provider_get_scene (get_provider (self)) == NULL);
}

static void
update_notice (SgGraphView *self)
{
  const GError *error = sg_scene_provider_get_error (get_provider (self));
  const SgScene *scene = sg_scene_provider_get_scene (get_provider (self));
  gboolean has_graph = sg_page_get_graph (sg_page_widget_get_page (self)) != NULL;

  gtk_widget_set_visible (self->spinner, self->is_slow);
  gtk_widget_set_visible (self->retry_button, error != NULL && has_graph);

  if (is_waiting (self) || (scene != NULL && scene->n_items > 0))
    gtk_widget_set_visible (GTK_WIDGET (self->notice), FALSE);
  else if (error != NULL)
    show_notice (self, "dialog-warning-symbolic",
                 has_graph ? _ ("No Layout") : _ ("Could Not Read the Graph"), error->message);
  else if (scene == NULL)
    show_notice (self, "view-list-symbolic", _ ("No Graph Selected"),
                 _ ("Choose a graph in the outline."));
  else if (scene->graph->n_nodes == 0)
    show_notice (self, "view-list-symbolic", _ ("Empty Graph"),
                 _ ("This graph has no nodes. Choose another in the outline."));
  else
    show_notice (self, "view-conceal-symbolic", _ ("Every Node Is Hidden"),
                 _ ("Turn off a filter in the View menu."));
}

static void
patience_ended_cb (gpointer user_data)
{
  SgGraphView *self = user_data;

  self->patience_id = 0;
  self->is_slow = TRUE;
  update_notice (self);
}

static void
state_changed_cb (SgGraphView *self)
{
  const SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));

  /* A spinner keeps the window drawing even from a tab in the background. */
  if (!is_waiting (self) || sg_page_is_asleep (sg_page_widget_get_page (self)))
    {
      g_clear_handle_id (&self->patience_id, g_source_remove);
      self->is_slow = FALSE;
    }
  else if (self->patience_id == 0 && !self->is_slow)
    self->patience_id = g_timeout_add_once (PATIENCE_MS, patience_ended_cb, self);

  gtk_widget_set_visible (self->focus_bar,
                          sg_scene_provider_has_focus (get_provider (self)) && graph != NULL);
  update_notice (self);
}

static void
update_damage (SgGraphView *self)
{
  SgDocument *document = sg_page_get_document (sg_page_widget_get_page (self));
  const GError *error = document != NULL ? sg_document_get_error (document) : NULL;
  g_autofree char *text = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    text = g_strdup (_ ("Opening was cancelled. Open the file again to see all of its graphs."));
  else if (error != NULL)
    text = sg_text_to_line (error->message, MAX_MESSAGE_CHARS);

  gtk_label_set_text (self->damage_label, text);
  sg_widget_set_tooltip (self->damage_bar, text);
  gtk_widget_set_visible (self->damage_bar, text != NULL);
}

static void
entry_changed_cb (SgGraphView *self)
{
  g_signal_group_set_target (self->document_signals,
                             sg_page_get_document (sg_page_widget_get_page (self)));
  update_damage (self);
}

static void
context_menu_cb (SgGraphView *self, double x, double y, GtkWidget *source)
{
  gtk_widget_translate_coordinates (source, GTK_WIDGET (self), x, y, &x, &y);
  sg_popover_open_at (self->menu, x, y);
}

static void
update_drawing (SgGraphView *self)
{
  SgPage *page = sg_page_widget_get_page (self);

  sg_widget_set_shown (self->drawing, !gtk_widget_get_visible (GTK_WIDGET (self->listing)) ||
                                          sg_page_get_presentation (page) == SG_PRESENT_BOTH);
}

static void
sg_graph_view_page_changed (SgPageWidget *widget)
{
  SgGraphView *self = SG_GRAPH_VIEW (widget);

  entry_changed_cb (self);
  state_changed_cb (self);
  update_drawing (self);
}

void
sg_graph_view_set_menu (SgGraphView *self, GMenuModel *menu)
{
  g_return_if_fail (SG_IS_GRAPH_VIEW (self));

  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), menu);
}

SgCanvas *
sg_graph_view_get_canvas (SgGraphView *self)
{
  g_return_val_if_fail (SG_IS_GRAPH_VIEW (self), NULL);

  return self->canvas;
}

GtkBox *
sg_graph_view_get_corner (SgGraphView *self)
{
  g_return_val_if_fail (SG_IS_GRAPH_VIEW (self), NULL);

  return self->corner;
}

static void
sg_graph_view_dispose (GObject *object)
{
  SgGraphView *self = SG_GRAPH_VIEW (object);

  g_clear_handle_id (&self->patience_id, g_source_remove);
  g_clear_object (&self->document_signals);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_GRAPH_VIEW);

  G_OBJECT_CLASS (sg_graph_view_parent_class)->dispose (object);
}

static void
sg_graph_view_class_init (SgGraphViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_graph_view_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_graph_view_page_changed;

  g_type_ensure (SG_TYPE_CANVAS);
  g_type_ensure (SG_TYPE_LISTING_VIEW);
  g_type_ensure (SG_TYPE_MINIMAP);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("canvas/sg-graph-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, damage_bar);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, damage_label);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, pushed_bar);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, pushed_label);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, focus_bar);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, drawing);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, listing);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, canvas);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, minimap);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, corner);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, notice);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, spinner);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, retry_button);
  gtk_widget_class_bind_template_child (widget_class, SgGraphView, menu);
  gtk_widget_class_bind_template_callback (widget_class, context_menu_cb);
}

static void
sg_graph_view_init (SgGraphView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->document_signals = g_signal_group_new (SG_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (update_damage),
                                  self);
  g_settings_bind (sg_settings_get (), "show-minimap", self->minimap, "visible",
                   G_SETTINGS_BIND_GET);

  sg_minimap_set_canvas (self->minimap, self->canvas);
  g_object_bind_property (self, "page", self->canvas, "page", G_BINDING_DEFAULT);
  sg_bind_page (self, SG_TYPE_PAGE, "pushed", self->pushed_bar, "visible", G_BINDING_DEFAULT);
  sg_bind_page (self, SG_TYPE_PAGE, "graph-title", self->pushed_label, "label", G_BINDING_DEFAULT);
  sg_connect (self->listing, "notify::visible", update_drawing, self);
  sg_connect_page (self, SG_TYPE_PAGE, "notify::presentation", update_drawing, self);
  sg_connect_page (self, SG_TYPE_PAGE, "entry-changed", entry_changed_cb, self);
  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "state-changed", state_changed_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "notify::asleep", state_changed_cb, self);
  sg_connect_page (self, SG_TYPE_OPENER, "changed", state_changed_cb, self);
}
