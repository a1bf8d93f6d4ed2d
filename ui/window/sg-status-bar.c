#include "config.h"

#include "ui/window/sg-status-bar.h"

#include <glib/gi18n.h>

#include "ui/canvas/sg-legend.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "ui/workspace/sg-opener.h"

/* Work that ends before the first tick shows no progress at all. */
#define TICK_MS 200

struct _SgStatusBar
{
  SgPageWidget parent_instance;

  guint tick_id;
  GSignalGroup *canvas_signals;

  GtkLabel *summary;
  GtkWidget *work;
  GtkLabel *work_label;
  GtkProgressBar *progress;
  GtkWidget *legend_button;
  GtkButton *zoom_button;
};

G_DEFINE_FINAL_TYPE (SgStatusBar, sg_status_bar, SG_TYPE_PAGE_WIDGET)

static SgSceneProvider *
get_provider (SgStatusBar *self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER);
}

static SgOpener *
get_opener (SgStatusBar *self)
{
  return sg_workspace_get_opener (sg_page_get_workspace (sg_page_widget_get_page (self)));
}

static char *
summarise (const SgScene *scene)
{
  g_autofree char *nodes = sg_describe_node_count (scene->graph->n_nodes);
  g_autofree char *edges = sg_describe_edge_count (scene->graph->n_edges);
  GString *text = g_string_new (nodes);

  if (scene->folding != NULL && scene->folding->n_boxes > 0)
    {
      g_string_append (text, ", ");
      /* Translators: follows a number of nodes, as in “900 nodes, 850 folded into 12 boxes”. */
      g_string_append_printf (text,
                              ngettext ("%'u folded into %'u box", "%'u folded into %'u boxes",
                                        scene->folding->n_boxes),
                              scene->folding->n_folded_nodes, scene->folding->n_boxes);
    }

  if (scene->n_hidden_nodes > 0)
    {
      g_string_append (text, ", ");
      /* Translators: follows a number of nodes, as in “21 nodes, 6 hidden”. */
      g_string_append_printf (text, ngettext ("%'u hidden", "%'u hidden", scene->n_hidden_nodes),
                              scene->n_hidden_nodes);
    }

  g_string_append_printf (text, " · %s · %s", edges,
                          scene->engine == SG_ENGINE_DOT ? _ ("Graphviz") : _ ("Layered"));

  return g_string_free (text, FALSE);
}

static void
scene_changed_cb (SgStatusBar *self)
{
  const SgScene *scene = sg_scene_provider_get_scene (get_provider (self));
  g_autofree char *text = scene != NULL ? summarise (scene) : NULL;

  gtk_label_set_text (self->summary, text);
  gtk_widget_set_sensitive (self->legend_button, scene != NULL);
}

static gboolean
tick_cb (gpointer user_data)
{
  SgStatusBar *self = user_data;
  gboolean is_opening = sg_opener_is_busy (get_opener (self));
  double fraction = is_opening ? sg_opener_get_progress (get_opener (self))
                               : sg_scene_provider_get_progress (get_provider (self));

  gtk_label_set_text (self->work_label, is_opening ? _ ("Opening…") : _ ("Laying out…"));
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_widget_set_visible (self->work, TRUE);

  return G_SOURCE_CONTINUE;
}

static void
work_changed_cb (SgStatusBar *self)
{
  if (!sg_opener_is_busy (get_opener (self)) && !sg_scene_provider_is_busy (get_provider (self)))
    {
      g_clear_handle_id (&self->tick_id, g_source_remove);
      gtk_widget_set_visible (self->work, FALSE);

      /* Even when hidden, a bar that has pulsed would keep the frame clock running. */
      gtk_progress_bar_set_fraction (self->progress, 0);
    }
  else if (self->tick_id == 0)
    self->tick_id = g_timeout_add (TICK_MS, tick_cb, self);
}

static void
viewport_changed_cb (SgStatusBar *self, SgCanvas *canvas)
{
  double percent = sg_canvas_get_zoom (canvas) * 100;
  /* Translators: the zoom, as a percentage. */
  g_autofree char *text =
      g_strdup_printf (_ ("%.*f %%"), percent < 0.1 ? 2 : percent < 10, percent);

  gtk_button_set_label (self->zoom_button, text);
}

static void
sg_status_bar_page_changed (SgPageWidget *widget)
{
  SgStatusBar *self = SG_STATUS_BAR (widget);

  scene_changed_cb (self);
  work_changed_cb (self);
}

void
sg_status_bar_set_canvas (SgStatusBar *self, SgCanvas *canvas)
{
  g_signal_group_set_target (self->canvas_signals, canvas);
  viewport_changed_cb (self, canvas);
}

static void
sg_status_bar_dispose (GObject *object)
{
  SgStatusBar *self = SG_STATUS_BAR (object);

  g_clear_handle_id (&self->tick_id, g_source_remove);
  g_clear_object (&self->canvas_signals);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_STATUS_BAR);

  G_OBJECT_CLASS (sg_status_bar_parent_class)->dispose (object);
}

static void
sg_status_bar_class_init (SgStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_status_bar_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_status_bar_page_changed;

  g_type_ensure (SG_TYPE_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("window/sg-status-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, summary);
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, work);
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, work_label);
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, progress);
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, legend_button);
  gtk_widget_class_bind_template_child (widget_class, SgStatusBar, zoom_button);
}

static void
sg_status_bar_init (SgStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->canvas_signals = g_signal_group_new (SG_TYPE_CANVAS);
  g_signal_group_connect_swapped (self->canvas_signals, "viewport-changed",
                                  G_CALLBACK (viewport_changed_cb), self);
  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", scene_changed_cb, self);
  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "state-changed", work_changed_cb, self);
  sg_connect_page (self, SG_TYPE_OPENER, "changed", work_changed_cb, self);
}
