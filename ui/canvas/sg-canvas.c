#include "config.h"

#include "ui/canvas/sg-canvas-private.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/fold/sg-fold-controller.h"

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
  PROP_PAGE,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (SgCanvas,
                               sg_canvas,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static void
restyle (SgCanvas *self)
{
  SgStyle style = sg_style_for_theme (sg_settings_get_theme ());

  /* An outgoing scene keeps its looks, or its marks would blink off before it goes. */
  if (self->scene != NULL && self->scene->graph != sg_page_get_graph (self->page))
    return;

  if (self->scene != NULL)
    style.overlays = sg_page_get_overlays (self->page, self->scene->graph, SG_N_LAYERS);

  sg_tiles_set_picture (self->tiles, self->scene, &style);
}

static void reveal_awaited (SgCanvas *self);

static void
uncover (SgCanvas *self, guint node)
{
  g_autoptr (SgGraph) awaited = g_steal_pointer (&self->awaited_graph);
  gboolean is_hidden =
      sg_scene_is_filtered (self->scene, node) || sg_scene_provider_has_focus (self->provider);

  sg_fold_controller_open_way (sg_page_get_fold_controller (self->page), node);
  if (is_hidden)
    sg_scene_provider_uncover (self->provider, node);

  /* Only now, since a scene may have come from the cache between the two steps. */
  self->awaited_graph = g_steal_pointer (&awaited);
  reveal_awaited (self);
}

static void
reveal_awaited (SgCanvas *self)
{
  const SgItem *item;

  if (self->awaited_graph != sg_page_get_graph (self->page))
    g_clear_pointer (&self->awaited_graph, sg_graph_unref);

  if (self->awaited_graph == NULL || sg_scene_provider_get_current_scene (self->provider) == NULL ||
      sg_scene_provider_is_busy (self->provider) || gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;

  item = sg_scene_get_node_item (self->scene, self->awaited_node);
  if ((item == NULL || item->fold != NULL) && !self->has_uncovered)
    {
      self->has_uncovered = TRUE;
      uncover (self, self->awaited_node);
      return;
    }

  g_clear_pointer (&self->awaited_graph, sg_graph_unref);
  if (item != NULL)
    sg_canvas_scroll_to (self, item);
}

void
sg_canvas_activate (SgCanvas *self, guint node)
{
  const SgScene *scene = sg_scene_provider_get_current_scene (self->provider);
  const SgItem *item = scene != NULL ? sg_scene_get_node_item (scene, node) : NULL;

  if (item != NULL && item->fold != NULL)
    sg_fold_controller_open (sg_page_get_fold_controller (self->page), item->fold);
  else
    sg_scene_provider_grow_focus (self->provider, node);
}

static void
reveal_cb (SgCanvas *self, guint node)
{
  g_clear_pointer (&self->awaited_graph, sg_graph_unref);
  self->awaited_graph = sg_graph_ref (sg_page_get_graph (self->page));
  self->awaited_node = node;
  self->has_uncovered = FALSE;
  reveal_awaited (self);
}

static void
scene_changed_cb (SgCanvas *self)
{
  g_autoptr (SgScene) previous = NULL;
  SgScene *scene = sg_scene_provider_get_scene (self->provider);
  gboolean is_related = self->scene != NULL && self->id_space == sg_page_get_id_space (self->page);

  /* The drawing comes back as it was left. */
  if (is_related && sg_scene_provider_is_off (self->provider))
    return;

  previous = self->scene;
  self->scene = scene != NULL ? sg_scene_ref (scene) : NULL;
  self->id_space = sg_page_get_id_space (self->page);
  self->revealed = NULL;
  restyle (self);

  if (scene != NULL && is_related)
    sg_canvas_carry_over (self, previous);
  else
    sg_canvas_frame (self);

  reveal_awaited (self);
}

static void
selection_changed_cb (SgCanvas *self)
{
  guint node = sg_page_get_selected_node (self->page);
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;

  if (node != SG_NONE)
    {
      name = sg_describe_node (sg_page_get_graph (self->page), node);
      /* Translators: read out for the drawing. %s is a node's id and name. */
      label = g_strdup_printf (_ ("Graph, with node %s selected"), name);
    }

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label != NULL ? label : _ ("Graph"), -1);
}

static void
set_page (SgCanvas *self, SgPage *page)
{
  g_return_if_fail (SG_IS_PAGE (page));

  if (!g_set_object (&self->page, page))
    return;

  /* The other page's picture must not stand in, even while this one's is being made. */
  self->provider = sg_page_get_scene_provider (page);
  g_clear_pointer (&self->scene, sg_scene_unref);
  g_clear_pointer (&self->awaited_graph, sg_graph_unref);
  restyle (self);

  if (sg_scene_provider_get_current_scene (self->provider) != NULL)
    scene_changed_cb (self);
  else
    sg_canvas_frame (self);
  selection_changed_cb (self);
}

gboolean
sg_canvas_is_settled (SgCanvas *self)
{
  g_return_val_if_fail (SG_IS_CANVAS (self), FALSE);

  if (sg_scene_provider_is_off (self->provider))
    return TRUE;

  return !sg_scene_provider_is_busy (self->provider) && self->awaited_graph == NULL &&
         (self->scene == NULL || sg_tiles_are_ready (self->tiles));
}

static void
sg_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SgCanvas *self = SG_CANVAS (widget);

  sg_tiles_snapshot (self->tiles, snapshot, &self->viewport);
}

/* What these set off resizes other widgets, which must not happen while GTK places them. */
static gboolean
allocated_cb (gpointer user_data)
{
  SgCanvas *self = user_data;

  self->allocated_id = 0;
  g_signal_emit_by_name (self, "viewport-changed");
  reveal_awaited (self);

  return G_SOURCE_REMOVE;
}

static void
sg_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SgCanvas *self = SG_CANVAS (widget);

  if (self->allocated_id == 0)
    self->allocated_id = g_idle_add_full (SG_PRIORITY_NEWS, allocated_cb, self, NULL);

  sg_canvas_follow_size (self);
}

static void
scrolled_cb (SgCanvas *self, GtkAdjustment *adjustment)
{
  SgViewport viewport = self->viewport;

  if (self->is_configuring)
    return;

  if (adjustment == self->adjustments[GTK_ORIENTATION_HORIZONTAL])
    viewport.offset.x = gtk_adjustment_get_value (adjustment);
  else
    viewport.offset.y = gtk_adjustment_get_value (adjustment);

  sg_canvas_set_viewport (self, viewport);
}

static void
set_adjustment (SgCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);

  g_set_object (&self->adjustments[orientation], adjustment);
  if (adjustment != NULL)
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (scrolled_cb), self);
}

static void
sg_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (SG_CANVAS (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
  else if (id == PROP_PAGE)
    set_page (SG_CANVAS (object), g_value_get_object (value));
}

static void
sg_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, SG_CANVAS (object)->adjustments[id - PROP_HADJUSTMENT]);
  else if (id == PROP_PAGE)
    g_value_set_object (value, SG_CANVAS (object)->page);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
sg_canvas_finalize (GObject *object)
{
  SgCanvas *self = SG_CANVAS (object);

  g_clear_handle_id (&self->allocated_id, g_source_remove);
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_pointer (&self->tiles, sg_tiles_free);
  g_clear_pointer (&self->scene, sg_scene_unref);
  g_clear_pointer (&self->awaited_graph, sg_graph_unref);
  g_clear_object (&self->page);

  G_OBJECT_CLASS (sg_canvas_parent_class)->finalize (object);
}

static void
sg_canvas_class_init (SgCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = sg_canvas_finalize;
  object_class->get_property = sg_canvas_get_property;
  object_class->set_property = sg_canvas_set_property;
  widget_class->size_allocate = sg_canvas_size_allocate;
  widget_class->snapshot = sg_canvas_snapshot;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_object_class_install_property (
      object_class, PROP_PAGE,
      g_param_spec_object ("page", NULL, NULL, SG_TYPE_PAGE,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  g_signal_new ("viewport-changed", SG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("context-menu", SG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  sg_canvas_class_init_keys (widget_class);
}

static void
sg_canvas_init (SgCanvas *self)
{
  self->tiles = sg_tiles_new (GTK_WIDGET (self));
  self->viewport.zoom = 1;

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  sg_canvas_init_pointer (self);

  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", scene_changed_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "overlays-changed", restyle, self);
  sg_connect_page (self, SG_TYPE_PAGE, "reveal", reveal_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", selection_changed_cb, self);
  sg_settings_watch_theme (G_CALLBACK (restyle), self);
}
