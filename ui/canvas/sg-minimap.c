#include "config.h"

#include "ui/canvas/sg-minimap.h"

#include <math.h>

#include "layout/paint/sg-sketch.h"
#include "ui/canvas/sg-tiles.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

/* A very long or wide graph is stretched to the least side, or it would be a thread. */
#define MAX_SIDE 160.0
#define MIN_SIDE 56.0
#define MIN_MARK 10.0
#define SNAP_PIXELS 2
#define MIN_CANVAS_WIDTH (3 * MAX_SIDE)
#define MIN_CANVAS_HEIGHT (1.5 * MAX_SIDE)

struct _SgMinimap
{
  SgPageWidget parent_instance;

  SgCanvas *canvas;
  GdkTexture *texture;
  SgPoint extent; /* of the scene in the texture */
  SgPoint size;
  gboolean is_painting;
  gboolean is_stale;
};

typedef struct
{
  SgScene *scene;
  SgStyle style;
  SgPoint size;
  int scale;
} Job;

G_DEFINE_FINAL_TYPE (SgMinimap, sg_minimap, SG_TYPE_PAGE_WIDGET)

static void repaint (SgMinimap *self);

static void
free_job (gpointer data)
{
  Job *job = data;

  sg_scene_unref (job->scene);
  sg_overlays_clear (&job->style.overlays);
  g_free (job);
}

static void
paint_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) job->size.x * job->scale, (int) job->size.y * job->scale);

  sg_sketch (image, job->scene, &job->style,
             &(SgRect){ 0, 0, job->scene->width, job->scene->height });
  g_task_return_pointer (task, sg_texture_from_image (image), g_object_unref);
}

/* It is of no use while everything is in sight, and in the way on a small canvas. */
static void
update_presence (SgMinimap *self)
{
  SgRect area = sg_canvas_get_visible_area (self->canvas);
  gboolean has_room = gtk_widget_get_height (GTK_WIDGET (self->canvas)) >= MIN_CANVAS_HEIGHT &&
                      gtk_widget_get_width (GTK_WIDGET (self->canvas)) >= MIN_CANVAS_WIDTH;
  gboolean is_useful = self->texture != NULL && has_room &&
                       (area.width < self->extent.x - 1 || area.height < self->extent.y - 1);

  gtk_widget_set_opacity (GTK_WIDGET (self), is_useful);
  gtk_widget_set_can_target (GTK_WIDGET (self), is_useful);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
painted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SgMinimap) self = user_data;
  const Job *job = g_task_get_task_data (G_TASK (result));

  g_clear_object (&self->texture);
  self->texture = g_task_propagate_pointer (G_TASK (result), NULL);
  self->extent = (SgPoint){ job->scene->width, job->scene->height };
  self->size = job->size;
  self->is_painting = FALSE;

  gtk_widget_set_size_request (GTK_WIDGET (self), (int) self->size.x, (int) self->size.y);
  update_presence (self);
  if (self->is_stale)
    repaint (self);
}

static void
repaint (SgMinimap *self)
{
  SgScene *scene =
      sg_scene_provider_get_scene (sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER));
  g_autoptr (GTask) task = NULL;
  SgOverlays overlays;
  double zoom;
  Job *job;

  self->is_stale = self->is_painting;
  if (scene == NULL)
    {
      g_clear_object (&self->texture);
      update_presence (self);
    }
  if (scene == NULL || self->is_painting)
    return;

  zoom = MAX_SIDE / MAX (scene->width, scene->height);
  overlays = sg_page_get_overlays (sg_page_widget_get_page (self), scene->graph, SG_N_LAYERS);

  job = g_new (Job, 1);
  job->scene = sg_scene_ref (scene);
  job->style = sg_style_for_theme (sg_settings_get_theme ());
  job->style.overlays = sg_scene_project (job->scene, &overlays);
  job->size = (SgPoint){ round (MAX (scene->width * zoom, MIN_SIDE)),
                         round (MAX (scene->height * zoom, MIN_SIDE)) };
  job->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  /* The reference is dropped in the callback, since a widget must not die in a worker. */
  self->is_painting = TRUE;
  task = g_task_new (NULL, NULL, painted_cb, g_object_ref (self));
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, paint_worker);
}

static void
sg_minimap_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SgMinimap *self = SG_MINIMAP (widget);
  SgPoint zoom, middle, size;
  SgColor color = sg_palette_for_theme (sg_settings_get_theme ()).selection;
  GdkRGBA ink = { (color >> 16) / 255.0f, (color >> 8 & 0xff) / 255.0f, (color & 0xff) / 255.0f,
                  1 };
  GskRoundedRect mark;
  SgRect area;

  if (self->texture == NULL)
    return;

  area = sg_canvas_get_visible_area (self->canvas);
  zoom = (SgPoint){ self->size.x / self->extent.x, self->size.y / self->extent.y };
  middle = sg_rect_get_middle (&area);
  size = (SgPoint){ MAX (area.width * zoom.x, MIN_MARK), MAX (area.height * zoom.y, MIN_MARK) };
  gsk_rounded_rect_init_from_rect (&mark,
                                   &GRAPHENE_RECT_INIT (round (middle.x * zoom.x - size.x / 2),
                                                        round (middle.y * zoom.y - size.y / 2),
                                                        round (size.x), round (size.y)),
                                   0);

  gtk_snapshot_append_texture (snapshot, self->texture,
                               &GRAPHENE_RECT_INIT (0, 0, self->size.x, self->size.y));
  gtk_snapshot_append_border (snapshot, &mark, (float[]){ 2, 2, 2, 2 },
                              (GdkRGBA[]){ ink, ink, ink, ink });
  ink.alpha = 0.14f;
  gtk_snapshot_append_color (snapshot, &ink, &mark.bounds);
}

/* One pixel here may stand for many screenfuls, most of them empty. */
static SgPoint
snap_to_graph (SgMinimap *self, SgPoint point)
{
  const SgScene *scene =
      sg_scene_provider_get_scene (sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER));
  SgRect area = sg_canvas_get_visible_area (self->canvas);
  double near = MIN (area.width, area.height) / 2;
  double far = SNAP_PIXELS * MAX (self->extent.x / self->size.x, self->extent.y / self->size.y);
  const SgItem *item = NULL;

  if (scene != NULL && far > near && sg_scene_pick_item (scene, point, near) == NULL)
    item = sg_scene_pick_item (scene, point, far);

  return item != NULL ? sg_rect_get_middle (&item->rect) : point;
}

static void
drag_cb (SgMinimap *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  double x, y;

  if (self->texture != NULL &&
      gtk_gesture_get_point (
          gesture, gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)), &x, &y))
    sg_canvas_centre_on (self->canvas,
                         snap_to_graph (self, (SgPoint){ x * self->extent.x / self->size.x,
                                                         y * self->extent.y / self->size.y }));
}

static void
sg_minimap_page_changed (SgPageWidget *widget)
{
  repaint (SG_MINIMAP (widget));
}

void
sg_minimap_set_canvas (SgMinimap *self, SgCanvas *canvas)
{
  g_return_if_fail (SG_IS_MINIMAP (self) && self->canvas == NULL);

  self->canvas = g_object_ref (canvas);
  sg_connect (canvas, "viewport-changed", update_presence, self);
  sg_settings_watch_theme (G_CALLBACK (repaint), self);
}

static void
sg_minimap_finalize (GObject *object)
{
  SgMinimap *self = SG_MINIMAP (object);

  g_clear_object (&self->canvas);
  g_clear_object (&self->texture);

  G_OBJECT_CLASS (sg_minimap_parent_class)->finalize (object);
}

static void
sg_minimap_class_init (SgMinimapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sg_minimap_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_minimap_page_changed;
  widget_class->snapshot = sg_minimap_snapshot;
  gtk_widget_class_set_css_name (widget_class, "minimap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sg_minimap_init (SgMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);

  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", repaint, self);
  sg_connect_page (self, SG_TYPE_PAGE, "overlays-changed", repaint, self);
}
