#include "config.h"

#include "ui/canvas/sg-canvas-private.h"

#include <math.h>

#define MAX_ZOOM 8.0
#define READABLE_ZOOM 0.9
#define FOLDED_ZOOM 0.6
#define LEGIBLE_ZOOM 0.45

/* So much of the scene, in pixels, always stays in sight. */
#define FOOTHOLD 80.0

/* A revealed node keeps this far from the sides. */
#define COMFORT 40.0

/* While hidden, the canvas goes by the size that it will come back with. */
static SgPoint
get_size (SgCanvas *self)
{
  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return (SgPoint){ MAX (self->size.x, 1), MAX (self->size.y, 1) };

  return (SgPoint){ gtk_widget_get_width (GTK_WIDGET (self)),
                    MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1) };
}

static SgPoint
get_middle (SgCanvas *self)
{
  SgPoint size = get_size (self);

  return (SgPoint){ size.x / 2, size.y / 2 };
}

static double
find_fitting_zoom (SgCanvas *self)
{
  SgPoint size = get_size (self);

  return MIN (size.x / self->scene->width, size.y / self->scene->height);
}

/* Follows the desktop's text size. */
static double
find_natural_zoom (SgCanvas *self)
{
  int dpi;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);

  return CLAMP (round (dpi / (96.0 * 1024) * 4) / 4, 1, 3);
}

static double
configure (GtkAdjustment *adjustment, double offset, double extent, double page)
{
  double slack = MAX (page - FOOTHOLD, page / 2);

  offset = round (CLAMP (offset, -slack, extent + slack - page));
  if (adjustment != NULL)
    gtk_adjustment_configure (adjustment, offset, -slack, extent + slack, page / 10, page * 0.9,
                              page);

  return offset;
}

void
sg_canvas_set_viewport (SgCanvas *self, SgViewport viewport)
{
  SgPoint size = get_size (self);
  SgPoint extent = { 0, 0 };

  if (self->scene != NULL)
    extent = (SgPoint){ self->scene->width * viewport.zoom, self->scene->height * viewport.zoom };

  self->is_configuring = TRUE;
  self->viewport.zoom = viewport.zoom;
  self->viewport.offset.x = configure (self->adjustments[0], viewport.offset.x, extent.x, size.x);
  self->viewport.offset.y = configure (self->adjustments[1], viewport.offset.y, extent.y, size.y);
  self->is_configuring = FALSE;
  self->is_untouched = FALSE;
  self->revealed = NULL;

  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->allocated_id == 0)
    g_signal_emit_by_name (self, "viewport-changed");
}

/* Puts a point of the scene at a point of the widget. */
static void
pin (SgCanvas *self, double zoom, SgPoint in_scene, SgPoint in_widget)
{
  SgPoint offset = { in_scene.x * zoom - in_widget.x, in_scene.y * zoom - in_widget.y };

  sg_canvas_set_viewport (self, (SgViewport){ zoom, offset });
}

SgPoint
sg_canvas_project (SgCanvas *self, SgPoint point)
{
  g_return_val_if_fail (SG_IS_CANVAS (self), (SgPoint){ 0 });

  return (SgPoint){ point.x * self->viewport.zoom - self->viewport.offset.x,
                    point.y * self->viewport.zoom - self->viewport.offset.y };
}

SgPoint
sg_canvas_unproject (SgCanvas *self, SgPoint point)
{
  return (SgPoint){ (point.x + self->viewport.offset.x) / self->viewport.zoom,
                    (point.y + self->viewport.offset.y) / self->viewport.zoom };
}

SgRect
sg_canvas_get_visible_area (SgCanvas *self)
{
  SgPoint corner = sg_canvas_unproject (self, (SgPoint){ 0, 0 });
  SgPoint size = get_size (self);

  g_return_val_if_fail (SG_IS_CANVAS (self), (SgRect){ 0 });

  return (SgRect){ corner.x, corner.y, size.x / self->viewport.zoom, size.y / self->viewport.zoom };
}

static gboolean
is_in_sight (SgCanvas *self, const SgRect *rect)
{
  SgRect area = sg_canvas_get_visible_area (self);

  return rect->x < area.x + area.width && rect->x + rect->width > area.x &&
         rect->y < area.y + area.height && rect->y + rect->height > area.y;
}

double
sg_canvas_get_zoom (SgCanvas *self)
{
  g_return_val_if_fail (SG_IS_CANVAS (self), 0);

  return self->viewport.zoom;
}

void
sg_canvas_zoom_at (SgCanvas *self, double zoom, SgPoint anchor)
{
  if (self->scene != NULL)
    pin (self, CLAMP (zoom, MIN (find_fitting_zoom (self) / 2, 0.25), MAX_ZOOM),
         sg_canvas_unproject (self, anchor), anchor);
}

static const SgItem *
get_selected_item (SgCanvas *self)
{
  if (sg_scene_provider_get_current_scene (self->provider) == NULL)
    return NULL;

  return sg_scene_get_node_item (self->scene, sg_page_get_selected_node (self->page));
}

void
sg_canvas_set_zoom (SgCanvas *self, double zoom)
{
  const SgItem *item = get_selected_item (self);

  if (item != NULL && is_in_sight (self, &item->rect))
    sg_canvas_zoom_at (self, zoom, sg_canvas_project (self, sg_rect_get_middle (&item->rect)));
  else
    sg_canvas_zoom_at (self, zoom, get_middle (self));
}

void
sg_canvas_centre_on (SgCanvas *self, SgPoint point)
{
  g_return_if_fail (SG_IS_CANVAS (self));

  pin (self, self->viewport.zoom, point, get_middle (self));
}

void
sg_canvas_fit (SgCanvas *self)
{
  g_return_if_fail (SG_IS_CANVAS (self));

  if (self->scene != NULL)
    pin (self, MIN (find_fitting_zoom (self), 2),
         (SgPoint){ self->scene->width / 2, self->scene->height / 2 }, get_middle (self));
}

const SgItem *
sg_canvas_find_start (SgCanvas *self)
{
  const SgScene *scene = self->scene;
  const SgItem *start, *topmost = NULL;

  if (scene == NULL)
    return NULL;

  start = sg_scene_get_node_item (scene, sg_graph_find_start (scene->graph));
  for (guint i = 0; start == NULL && i < scene->n_items; i++)
    if (scene->items[i].node != SG_NONE &&
        (topmost == NULL || scene->items[i].rect.y < topmost->rect.y))
      topmost = &scene->items[i];

  return start != NULL ? start : topmost;
}

static const SgItem *
find_heaviest_fold (const SgScene *scene)
{
  for (guint i = 0; scene->folding != NULL && i < scene->n_items; i++)
    if (scene->items[i].fold != NULL && scene->items[i].fold->weight == 1)
      return &scene->items[i];

  return NULL;
}

/* Folds can be read from further away than nodes. If not all fit, the heaviest is in sight. */
static void
frame_folded (SgCanvas *self, double least_zoom)
{
  const SgScene *scene = self->scene;
  double zoom = MAX (find_fitting_zoom (self), least_zoom);
  SgPoint middle = get_middle (self);
  SgPoint reach = { MIN (middle.x / zoom, scene->width / 2),
                    MIN (middle.y / zoom, scene->height / 2) };
  SgPoint at = sg_rect_get_middle (&find_heaviest_fold (scene)->rect);

  pin (self, zoom,
       (SgPoint){ CLAMP (at.x, reach.x, scene->width - reach.x),
                  CLAMP (at.y, reach.y, scene->height - reach.y) },
       middle);
}

void
sg_canvas_frame (SgCanvas *self)
{
  const SgScene *scene = self->scene;
  const SgItem *start = sg_canvas_find_start (self);
  double natural = find_natural_zoom (self);
  SgPoint middle = get_middle (self);

  if (start == NULL)
    pin (self, natural, (SgPoint){ 0, 0 }, middle);
  else if (find_fitting_zoom (self) < READABLE_ZOOM * natural && find_heaviest_fold (scene) != NULL)
    frame_folded (self, FOLDED_ZOOM * natural);
  else if (find_fitting_zoom (self) >= READABLE_ZOOM * natural)
    pin (self, MIN (find_fitting_zoom (self), natural),
         (SgPoint){ scene->width / 2, scene->height / 2 }, middle);
  else
    {
      double reach = MIN (middle.x / natural, scene->width / 2);
      double x = CLAMP (sg_rect_get_middle (&start->rect).x, reach, scene->width - reach);

      pin (self, natural, (SgPoint){ x, MAX (start->rect.y - middle.y / 2, 0) },
           (SgPoint){ middle.x, 0 });
    }

  self->is_untouched = TRUE;
}

/* The nearest corner for the view from which @rect is comfortably in sight. */
static SgPoint
find_corner (SgCanvas *self, const SgRect *rect)
{
  SgRect area = sg_canvas_get_visible_area (self);
  SgRect wanted =
      sg_rect_grow (rect, MIN (COMFORT / self->viewport.zoom, MIN (area.width, area.height) / 8));

  return (SgPoint){ MIN (MAX (area.x, wanted.x + wanted.width - area.width), wanted.x),
                    MIN (MAX (area.y, wanted.y + wanted.height - area.height), wanted.y) };
}

void
sg_canvas_scroll_to (SgCanvas *self, const SgItem *item)
{
  const SgRect *rect = &item->rect;
  SgRect area = sg_canvas_get_visible_area (self);
  double zoom = self->viewport.zoom;
  SgPoint corner = find_corner (self, rect);

  if (zoom < LEGIBLE_ZOOM)
    pin (self, find_natural_zoom (self), sg_rect_get_middle (rect), get_middle (self));
  else if (fabs (corner.x - area.x) > area.width / 3 || fabs (corner.y - area.y) > area.height / 3)
    sg_canvas_centre_on (self, sg_rect_get_middle (rect));
  else if (corner.x != area.x || corner.y != area.y)
    pin (self, zoom, corner, (SgPoint){ 0, 0 });

  self->revealed = item;
}

static gboolean
shows_middle (SgCanvas *self, const SgItem *item, SgPoint size)
{
  SgPoint at = sg_canvas_project (self, sg_rect_get_middle (&item->rect));

  return at.x >= 0 && at.x <= size.x && at.y >= 0 && at.y <= size.y;
}

void
sg_canvas_follow_size (SgCanvas *self)
{
  const SgItem *revealed = self->revealed;
  const SgItem *selected = self->scene != NULL ? get_selected_item (self) : NULL;
  SgPoint size = get_size (self);
  gboolean keeps_selection = selected != NULL && shows_middle (self, selected, self->size) &&
                             (size.x < self->size.x || size.y < self->size.y);

  self->size = size;
  if (self->is_untouched && !keeps_selection)
    sg_canvas_frame (self);
  else
    sg_canvas_set_viewport (self, self->viewport);

  if (revealed != NULL)
    sg_canvas_scroll_to (self, revealed);
  else if (keeps_selection)
    pin (self, self->viewport.zoom, find_corner (self, &selected->rect), (SgPoint){ 0, 0 });
}

static const SgItem *
find_counterpart (const SgScene *scene, const SgScene *other, const SgItem *item)
{
  if (item == NULL || !sg_item_is_node (item))
    return NULL;

  return sg_scene_get_node_item (
      other, sg_graph_find_same_node (other->graph, &scene->graph->nodes[item->node]));
}

/* The node of @previous that is nearest to the middle of the view and has survived. */
static const SgItem *
find_anchor (SgCanvas *self, const SgScene *previous)
{
  SgRect area = sg_canvas_get_visible_area (self);
  SgPoint middle = sg_rect_get_middle (&area);
  g_autoptr (GArray) found =
      sg_spatial_index_search (previous->item_index, &area, 20 / self->viewport.zoom);
  const SgItem *nearest = NULL;
  double shortest = INFINITY;

  for (guint i = 0; i < found->len; i++)
    {
      const SgItem *item = &previous->items[g_array_index (found, guint, i)];
      SgPoint at = sg_rect_get_middle (&item->rect);
      double distance = hypot (at.x - middle.x, at.y - middle.y);

      if (distance < shortest && item->kind != SG_ITEM_CHIP &&
          find_counterpart (previous, self->scene, item) != NULL)
        {
          nearest = item;
          shortest = distance;
        }
    }

  return nearest;
}

/* Finds the one scope that is a frame in @open and a box in @closed. */
static gboolean
find_opened_scope (const SgScene *open,
                   const SgScene *closed,
                   const SgItem **frame,
                   const SgItem **box)
{
  guint n_found = 0;

  for (guint i = 0; i < open->folding->n_frames; i++)
    {
      const SgScope *scope = open->folding->frames[i].scope;
      const SgItem *item = NULL;

      for (guint j = 0; j < scope->nodes.n_items && (item == NULL || item->kind == SG_ITEM_CHIP);
           j++)
        item = sg_scene_get_node_item (closed, scope->nodes.items[j]);

      if (item != NULL && item->fold != NULL && item->fold->scope == scope)
        {
          *frame = &open->items[i];
          *box = item;
          n_found++;
        }
    }

  return n_found == 1;
}

/* A scope that is opened or closed keeps its upper left corner, where its name is. */
static gboolean
carry_fold_over (SgCanvas *self, const SgScene *previous)
{
  const SgScene *scene = self->scene;
  const SgItem *before, *after;

  if (scene->graph != previous->graph || scene->folding == NULL || previous->folding == NULL)
    return FALSE;

  if (scene->folding->scopes != previous->folding->scopes ||
      scene->folding->entered != previous->folding->entered)
    {
      sg_canvas_frame (self);
      return TRUE;
    }

  if (!find_opened_scope (scene, previous, &after, &before) &&
      !find_opened_scope (previous, scene, &before, &after))
    return FALSE;

  pin (self, self->viewport.zoom, (SgPoint){ after->rect.x, after->rect.y },
       sg_canvas_project (self, (SgPoint){ before->rect.x, before->rect.y }));
  if (!is_in_sight (self, &after->rect))
    sg_canvas_centre_on (self, sg_rect_get_middle (&after->rect));

  return TRUE;
}

void
sg_canvas_carry_over (SgCanvas *self, const SgScene *previous)
{
  const SgItem *before = find_counterpart (self->scene, previous, get_selected_item (self));
  const SgItem *after;

  if (carry_fold_over (self, previous))
    return;

  if (before == NULL || !is_in_sight (self, &before->rect))
    before = self->is_untouched ? NULL : find_anchor (self, previous);

  after = find_counterpart (previous, self->scene, before);
  if (after != NULL)
    pin (self, self->viewport.zoom, sg_rect_get_middle (&after->rect),
         sg_canvas_project (self, sg_rect_get_middle (&before->rect)));
  else
    sg_canvas_frame (self);
}
