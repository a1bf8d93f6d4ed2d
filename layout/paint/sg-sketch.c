#include "config.h"

#include "layout/paint/sg-sketch.h"

#include <math.h>

/* Things closer together than this many pixels are drawn as one of them. */
#define GRAIN 1.5

/* A marked node stays visible however far away it is. */
#define MARK_SIZE 3

#define NOTABLE_MARKS                                                                              \
  (SG_MARK_SELECTED | SG_MARK_HIT | SG_MARK_CURRENT | SG_MARK_PROBLEM | SG_MARK_ADDED |            \
   SG_MARK_REMOVED | SG_MARK_CHANGED)

typedef struct
{
  const SgScene *scene;
  const SgStyle *style;
  guint32 *pixels;
  int stride; /* in pixels */
  int width;
  int height;
  SgPoint origin;
  SgPoint zoom;
} Sketch;

/* Both corners are inside. */
typedef struct
{
  int left;
  int top;
  int right;
  int bottom;
} Box;

static SgPoint
project (const Sketch *self, SgPoint point)
{
  return (SgPoint){ (point.x - self->origin.x) * self->zoom.x,
                    (point.y - self->origin.y) * self->zoom.y };
}

/* Rounds down; whatever lies far outside the image comes to lie just outside. */
static int
to_pixel (double position, int size)
{
  return (int) (CLAMP (position, -8, size + 8) + 8) - 8;
}

static Box
make_box (const Sketch *self, SgPoint a, SgPoint b)
{
  return (Box){ to_pixel (MIN (a.x, b.x), self->width), to_pixel (MIN (a.y, b.y), self->height),
                to_pixel (MAX (a.x, b.x), self->width), to_pixel (MAX (a.y, b.y), self->height) };
}

static Box
grow_box (Box box, int margin)
{
  return (Box){ box.left - margin, box.top - margin, box.right + margin, box.bottom + margin };
}

static void
fill_box (const Sketch *self, Box box, SgColor color)
{
  int left = MAX (box.left, 0), right = MIN (box.right, self->width - 1);
  int top = MAX (box.top, 0), bottom = MIN (box.bottom, self->height - 1);
  guint32 *row = self->pixels + (gsize) MIN (top, self->height) * self->stride;
  int stride = self->stride;

  for (int y = top; y <= bottom; y++, row += stride)
    for (int x = left; x <= right; x++)
      row[x] = color | 0xff000000;
}

/* One run of pixels for each step along the shorter side. */
static void
draw_line (const Sketch *self, SgPoint a, SgPoint b, SgColor color)
{
  Box bounds = make_box (self, a, b);
  gboolean is_steep = fabs (b.y - a.y) > fabs (b.x - a.x);

  if (bounds.left == bounds.right || bounds.top == bounds.bottom)
    {
      fill_box (self, bounds, color);
      return;
    }

  for (int x = bounds.left; is_steep && x <= bounds.right; x++)
    {
      double slope = (b.y - a.y) / (b.x - a.x);
      SgPoint from = { x, a.y + (CLAMP (x, MIN (a.x, b.x), MAX (a.x, b.x)) - a.x) * slope };
      SgPoint to = { x, a.y + (CLAMP (x + 1, MIN (a.x, b.x), MAX (a.x, b.x)) - a.x) * slope };

      fill_box (self, make_box (self, from, to), color);
    }

  for (int y = bounds.top; !is_steep && y <= bounds.bottom; y++)
    {
      double slope = (b.x - a.x) / (b.y - a.y);
      SgPoint from = { a.x + (CLAMP (y, MIN (a.y, b.y), MAX (a.y, b.y)) - a.y) * slope, y };
      SgPoint to = { a.x + (CLAMP (y + 1, MIN (a.y, b.y), MAX (a.y, b.y)) - a.y) * slope, y };

      fill_box (self, make_box (self, from, to), color);
    }
}

static void
draw_segment (const Sketch *self, guint segment, SgColor color)
{
  const SgPoint *points = &self->scene->points[segment];

  draw_line (self, project (self, points[0]), project (self, points[1]), color);
}

/* Control and lit wires lie on top; the rest are pale, as a hairline is far too heavy for them. */
static void
draw_wires (const Sketch *self, const GArray *segments)
{
  g_autoptr (GArray) on_top = g_array_new (FALSE, FALSE, sizeof (guint));
  SgColor colors[SG_N_EMPHASES][SG_N_EDGE_KINDS];

  for (guint emphasis = 0; emphasis < SG_N_EMPHASES; emphasis++)
    for (guint kind = 0; kind < SG_N_EDGE_KINDS; kind++)
      colors[emphasis][kind] =
          sg_color_mix (sg_style_get_wire_look (self->style, kind, emphasis).color,
                        self->style->palette.background,
                        emphasis > SG_EMPHASIS_NORMAL ? 0
                        : kind == SG_EDGE_CONTROL     ? 0.25
                                                      : 0.62);

  for (guint pass = 0; pass < 2; pass++, segments = on_top)
    for (guint i = 0; i < segments->len; i++)
      {
        guint segment = g_array_index (segments, guint, i);
        const SgWire *wire = &self->scene->wires[self->scene->wire_of_point[segment]];
        SgEmphasis emphasis = sg_style_get_emphasis (self->style, wire);

        if (pass == 0 && (wire->kind == SG_EDGE_CONTROL || emphasis > SG_EMPHASIS_NORMAL))
          g_array_append_val (on_top, segment);
        else
          draw_segment (self, segment, colors[emphasis][wire->kind]);
      }
}

static Box
project_item (const Sketch *self, const SgItem *item)
{
  SgPoint far = { item->rect.x + item->rect.width, item->rect.y + item->rect.height };

  return make_box (self, project (self, (SgPoint){ item->rect.x, item->rect.y }),
                   project (self, far));
}

static void
draw_box (const Sketch *self, const SgItem *item, SgColor fill, SgColor border)
{
  Box box = project_item (self, item);

  if (item->rect.height * self->zoom.y < 3)
    {
      fill_box (self, box, sg_color_mix (fill, border, 0.7));
      return;
    }

  fill_box (self, box, border);
  fill_box (self, grow_box (box, -1), fill);
}

static void
draw_frames (const Sketch *self, const GArray *items)
{
  const SgPalette *palette = &self->style->palette;

  for (guint i = 0; i < items->len; i++)
    {
      const SgItem *item = &self->scene->items[g_array_index (items, guint, i)];

      if (item->kind == SG_ITEM_FRAME)
        draw_box (self, item, palette->frame_fill, palette->frame_border);
    }
}

static void
draw_nodes (const Sketch *self, const GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const SgItem *item = &self->scene->items[g_array_index (items, guint, i)];
      SgNodeLook look;

      if (item->node == SG_NONE || item->kind == SG_ITEM_STUB)
        continue;

      look = sg_style_get_node_look (self->style, self->scene->graph, item->node);
      draw_box (self, item, look.fill, look.border);
    }
}

/* The search may have passed over marked nodes, so they are looked for among all. */
static void
draw_marks (const Sketch *self)
{
  const SgPalette *palette = &self->style->palette;
  const SgOverlays *overlays = &self->style->overlays;

  for (guint layer = 0; layer < overlays->n_items; layer++)
    {
      SgIndexes nodes = sg_overlay_list_marked (overlays->items[layer]);

      for (guint i = 0; i < nodes.n_items; i++)
        {
          SgMarks marks = sg_overlays_get_node_marks (overlays, nodes.items[i]);
          const SgItem *item = sg_scene_get_node_item (self->scene, nodes.items[i]);
          Box box;

          if (item == NULL || !(marks & NOTABLE_MARKS))
            continue;

          box = project_item (self, item);
          fill_box (self, grow_box (box, box.bottom - box.top < MARK_SIZE),
                    (marks & SG_MARK_SELECTED)                  ? palette->selection
                    : (marks & (SG_MARK_CURRENT | SG_MARK_HIT)) ? palette->current
                    : (marks & SG_MARK_ADDED)                   ? palette->added
                    : (marks & SG_MARK_CHANGED)                 ? palette->changed
                                                                : palette->removed);
        }
    }
}

void
sg_sketch (cairo_surface_t *image, const SgScene *scene, const SgStyle *style, const SgRect *area)
{
  int width = cairo_image_surface_get_width (image);
  int height = cairo_image_surface_get_height (image);
  Sketch self = {
    .scene = scene,
    .style = style,
    .pixels = (guint32 *) cairo_image_surface_get_data (image),
    .stride = cairo_image_surface_get_stride (image) / (int) sizeof (guint32),
    .width = width,
    .height = height,
    .origin = { area->x, area->y },
    .zoom = { width / area->width, height / area->height },
  };
  double grain = GRAIN / MAX (self.zoom.x, self.zoom.y);
  SgRect reach = sg_rect_grow (area, grain);
  g_autoptr (GArray) items = sg_spatial_index_search (scene->item_index, &reach, grain);
  g_autoptr (GArray) segments = sg_spatial_index_search (scene->segment_index, &reach, grain);

  cairo_surface_flush (image);
  fill_box (&self, (Box){ 0, 0, width, height }, style->palette.background);
  draw_frames (&self, items);
  draw_wires (&self, segments);
  draw_nodes (&self, items);
  draw_marks (&self);
  cairo_surface_mark_dirty (image);
}
