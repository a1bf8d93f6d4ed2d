#include "config.h"

#include "ui/canvas/sg-canvas-private.h"

#include <math.h>

#include "ui/common/sg-describe.h"
#include "ui/fold/sg-fold-controller.h"

/* In pixels. */
#define ITEM_TOLERANCE 2.0
#define WIRE_TOLERANCE 5.0
#define DRAG_THRESHOLD 4.0

#define ZOOM_PER_NOTCH 1.2
#define PIXELS_PER_NOTCH 50.0

static const SgItem *
pick_item (SgCanvas *self, double x, double y)
{
  if (sg_scene_provider_get_current_scene (self->provider) == NULL)
    return NULL;

  return sg_scene_pick_item (self->scene, sg_canvas_unproject (self, (SgPoint){ x, y }),
                             ITEM_TOLERANCE / self->viewport.zoom);
}

static guint
pick_edge (SgCanvas *self, double x, double y)
{
  const SgWire *wire;

  if (sg_scene_provider_get_current_scene (self->provider) == NULL)
    return SG_NONE;

  wire = sg_scene_pick_wire (self->scene, sg_canvas_unproject (self, (SgPoint){ x, y }),
                             WIRE_TOLERANCE / self->viewport.zoom);

  return wire != NULL ? wire->edge : SG_NONE;
}

static GdkModifierType
get_modifiers (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller);
}

static void
motion_cb (SgCanvas *self, double x, double y)
{
  const SgItem *item;

  self->pointer = (SgPoint){ x, y };
  if (self->is_dragging)
    return;

  item = pick_item (self, x, y);
  sg_tiles_set_hovered_node (self->tiles, item != NULL ? item->node : SG_NONE);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   item != NULL && item->kind == SG_ITEM_STUB ? "pointer" : NULL);
}

static void
leave_cb (SgCanvas *self)
{
  sg_tiles_set_hovered_node (self->tiles, SG_NONE);
}

/* The other stub comes to lie under the pointer, so that another click leads back. */
static void
follow_stub (SgCanvas *self, const SgItem *stub)
{
  SgPoint here = sg_rect_get_middle (&stub->rect);
  SgPoint there = sg_rect_get_middle (&sg_scene_get_other_stub (self->scene, stub)->rect);
  SgViewport viewport = self->viewport;

  viewport.offset.x += (there.x - here.x) * viewport.zoom;
  viewport.offset.y += (there.y - here.y) * viewport.zoom;
  sg_canvas_set_viewport (self, viewport);
  sg_page_select_edge (self->page, stub->edge);
}

static void
pressed_cb (SgCanvas *self)
{
  self->is_dragging = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
released_cb (SgCanvas *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  const SgItem *item = pick_item (self, x, y);
  const SgItem *frame;

  if (self->is_dragging || sg_scene_provider_get_current_scene (self->provider) == NULL)
    return;

  frame = sg_scene_pick_frame (self->scene, sg_canvas_unproject (self, (SgPoint){ x, y }));

  /* Selecting may open a pane, which must not move the picture under the pointer. */
  self->is_untouched &= item == NULL;

  if (item == NULL && n_presses == 2 && frame != NULL)
    sg_fold_controller_close (sg_page_get_fold_controller (self->page), frame->fold);
  else if (item == NULL)
    sg_page_select_edge (self->page, pick_edge (self, x, y));
  else if (item->kind == SG_ITEM_STUB)
    follow_stub (self, item);
  else if (get_modifiers (gesture) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
    sg_page_toggle_node (self->page, item->node);
  else if (n_presses == 2)
    sg_canvas_activate (self, item->node);
  else
    sg_page_select_node (self->page, item->node);
}

static void
context_clicked_cb (SgCanvas *self, int n_presses, double x, double y)
{
  const SgItem *item = pick_item (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));

  if (item != NULL)
    {
      SgOverlays overlays = sg_page_get_overlays (self->page, self->scene->graph, SG_N_LAYERS);

      if (!(sg_overlays_get_node_marks (&overlays, item->node) & SG_MARK_SELECTED))
        sg_page_select_node (self->page, item->node);
    }

  g_signal_emit_by_name (self, "context-menu", x, y);
}

static void
gesture_begin_cb (SgCanvas *self)
{
  self->at_gesture_start = self->viewport;
}

static void
drag_update_cb (SgCanvas *self, double dx, double dy)
{
  SgViewport viewport = self->at_gesture_start;

  if (!self->is_dragging && hypot (dx, dy) < DRAG_THRESHOLD)
    return;

  self->is_dragging = TRUE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  viewport.offset.x -= dx;
  viewport.offset.y -= dy;
  sg_canvas_set_viewport (self, viewport);
}

static void
drag_end_cb (SgCanvas *self)
{
  self->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
pinch_cb (SgCanvas *self, double scale, GtkGesture *gesture)
{
  SgPoint anchor = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &anchor.x, &anchor.y);
  sg_canvas_zoom_at (self, self->at_gesture_start.zoom * scale, anchor);
}

/* A wheel zooms and a touchpad pans; Control makes both zoom, and Shift makes a wheel pan. */
static gboolean
scroll_cb (SgCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkDevice *device =
      gtk_event_controller_get_current_event_device (GTK_EVENT_CONTROLLER (controller));
  gboolean is_in_notches =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  gboolean is_wheel =
      is_in_notches && (device == NULL || gdk_device_get_source (device) != GDK_SOURCE_TOUCHPAD);
  double step = is_in_notches ? PIXELS_PER_NOTCH : 1;
  GdkModifierType modifiers = get_modifiers (controller);
  SgViewport viewport = self->viewport;

  if ((modifiers & GDK_CONTROL_MASK) || (is_wheel && dx == 0 && !(modifiers & GDK_SHIFT_MASK)))
    {
      sg_canvas_zoom_at (self, viewport.zoom * pow (ZOOM_PER_NOTCH, -dy * step / PIXELS_PER_NOTCH),
                         self->pointer);
      return GDK_EVENT_STOP;
    }

  viewport.offset.x += dx * step;
  viewport.offset.y += dy * step;
  sg_canvas_set_viewport (self, viewport);

  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip_cb (SgCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const SgItem *item = by_keyboard || self->is_dragging ? NULL : pick_item (self, x, y);
  guint edge = by_keyboard || self->is_dragging ? SG_NONE : pick_edge (self, x, y);
  g_autofree char *text = NULL;

  if (item != NULL && item->kind == SG_ITEM_STUB && item->edge != SG_NONE)
    text = sg_describe_edge (self->scene->graph, item->edge);
  else if (item != NULL && item->fold != NULL)
    text = sg_describe_fold (item->fold);
  else if (item != NULL)
    text = sg_describe_node_fully (&self->scene->graph->nodes[item->node]);
  else if (edge != SG_NONE)
    text = sg_describe_edge (self->scene->graph, edge);

  gtk_tooltip_set_text (tooltip, text);

  return text != NULL;
}

static gpointer
add_controller (SgCanvas *self, gpointer controller, const char *signal, GCallback callback)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  g_signal_connect_swapped (controller, signal, callback, self);

  return controller;
}

void
sg_canvas_init_pointer (SgCanvas *self)
{
  GtkEventController *motion, *scroll;
  GtkGesture *drag, *click, *context, *pinch;

  motion =
      add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (motion_cb));
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);

  /* Controllers run newest first: a click must hear of the release before the drag ends. */
  drag =
      add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (gesture_begin_cb));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);

  click = add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (pressed_cb));
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);

  context =
      add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (context_clicked_cb));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (context), GDK_BUTTON_SECONDARY);

  pinch = add_controller (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (gesture_begin_cb));
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);

  scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  add_controller (self, scroll, "scroll", G_CALLBACK (scroll_cb));

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
}
