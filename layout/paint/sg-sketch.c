#include "config.h"

#include "layout/paint/sg-sketch.h"

#include <math.h>

#include "layout/paint/sg-painter-private.h"

/* Things closer together than this many pixels are drawn as one of them. */
#define GRAIN 2.5

/* From farther away, what the overlays say of wires and of dimmed nodes is not looked up: it could
 * not be seen, and reading it would take longer than all the drawing. */
#define MIN_NEAR_ZOOM 0.06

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
  gboolean is_near;
  gboolean has_hues;
  SgColor wire_colors[SG_N_EMPHASES][SG_N_EDGE_KINDS];
  SgNodeLook plain_looks[SG_N_NODE_CATEGORIES];
  GPtrArray *deferred; /* entries that are drawn in a later pass */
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

static Box
project_entry (const Sketch *self, const SgSpatialEntry *entry)
{
  return make_box (self, project (self, (SgPoint){ entry->left, entry->top }),
                   project (self, (SgPoint){ entry->right, entry->bottom }));
}

static void
draw_stretch (const Sketch *self, const SgSpatialEntry *entry, SgColor color)
{
  const SgStretch *stretch = &self->scene->stretches[entry->id];
  double across = (entry->right - entry->left) * self->zoom.x,
         down = (entry->bottom - entry->top) * self->zoom.y;
  SgPoint from;

  if (MIN (across, down) < 1 || MAX (across, down) < GRAIN)
    {
      fill_box (self, project_entry (self, entry), color);
      return;
    }

  from = project (self, self->scene->points[stretch->first_point]);
  for (guint at = stretch->first_point + 1; at <= stretch->last_point; at++)
    {
      SgPoint to = project (self, self->scene->points[at]);

      if (at < stretch->last_point && fabs (to.x - from.x) + fabs (to.y - from.y) < GRAIN)
        continue;

      draw_line (self, from, to, color);
      from = to;
    }
}

static SgEmphasis
find_emphasis (const Sketch *self, const SgSpatialEntry *entry)
{
  if (!self->is_near)
    return SG_EMPHASIS_NORMAL;

  return sg_style_get_emphasis (self->style,
                                &self->scene->wires[self->scene->stretches[entry->id].wire]);
}

static void
visit_stretch_cb (const SgSpatialEntry *entry, gpointer user_data)
{
  const Sketch *self = user_data;
  SgEmphasis emphasis = find_emphasis (self, entry);

  if (entry->tag == SG_EDGE_CONTROL || emphasis > SG_EMPHASIS_NORMAL)
    g_ptr_array_add (self->deferred, (gpointer) entry);
  else
    draw_stretch (self, entry, self->wire_colors[emphasis][entry->tag]);
}

/* Control and lit wires lie on top. */
static void
draw_wires (Sketch *self, const SgRect *area, double grain)
{
  g_autoptr (GPtrArray) on_top = g_ptr_array_new ();

  self->deferred = on_top;
  sg_spatial_index_visit (self->scene->stretch_index, area, grain, visit_stretch_cb, self);

  for (guint i = 0; i < on_top->len; i++)
    {
      const SgSpatialEntry *entry = on_top->pdata[i];

      draw_stretch (self, entry, self->wire_colors[find_emphasis (self, entry)][entry->tag]);
    }
}

static void
draw_box (const Sketch *self, const SgSpatialEntry *entry, SgColor fill, SgColor border)
{
  Box box = project_entry (self, entry);

  if ((entry->bottom - entry->top) * self->zoom.y < 3)
    {
      fill_box (self, box, sg_color_mix (fill, border, 0.7));
      return;
    }

  fill_box (self, box, border);
  fill_box (self, grow_box (box, -1), fill);
}

static void
draw_shades (const Sketch *self, const SgRect *area)
{
  g_autoptr (GArray) found = sg_spatial_index_search (self->scene->shade_index, area, 0);

  for (guint i = 0; i < found->len; i++)
    {
      const SgLoopShade *shade = &self->scene->shades[g_array_index (found, guint, i)];
      SgSpatialEntry entry = sg_spatial_entry_make (&shade->rect, 0, 0);

      fill_box (self, project_entry (self, &entry),
                sg_palette_get_shade (&self->style->palette, shade->depth));
    }
}

static void
visit_item_cb (const SgSpatialEntry *entry, gpointer user_data)
{
  const Sketch *self = user_data;

  if (entry->tag == SG_TAG_FRAME)
    draw_box (self, entry, self->style->palette.frame_fill, self->style->palette.frame_border);
  else if (entry->tag != SG_TAG_TEXT)
    g_ptr_array_add (self->deferred, (gpointer) entry);
}

static void
draw_nodes (const Sketch *self, const GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    {
      const SgSpatialEntry *entry = entries->pdata[i];
      SgNodeLook look = self->is_near || self->has_hues
                            ? sg_style_get_item_look (self->style, &self->scene->items[entry->id])
                            : self->plain_looks[entry->tag];

      draw_box (self, entry, look.fill, look.border);
    }
}

/* Most wires are made pale, as a hairline is far too heavy for them. */
static void
choose_colors (Sketch *self)
{
  const SgPalette *palette = &self->style->palette;

  for (guint emphasis = 0; emphasis < SG_N_EMPHASES; emphasis++)
    for (guint kind = 0; kind < SG_N_EDGE_KINDS; kind++)
      {
        double paleness = kind == SG_EDGE_CONTROL ? 0.25 : 0.62;

        self->wire_colors[emphasis][kind] =
            sg_color_mix (sg_style_get_wire_look (self->style, kind, emphasis).color,
                          palette->background, emphasis > SG_EMPHASIS_NORMAL ? 0 : paleness);
      }

  for (guint category = 0; category < SG_N_NODE_CATEGORIES; category++)
    self->plain_looks[category] = sg_style_get_category_look (self->style, category);
}

/* The index may have passed over marked nodes, so they are looked for among all. */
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
          SgSpatialEntry entry;
          Box box;

          if (item == NULL || !(marks & NOTABLE_MARKS))
            continue;

          entry = sg_spatial_entry_make (&item->rect, 0, 0);
          box = project_entry (self, &entry);
          fill_box (self, grow_box (box, box.bottom - box.top < MARK_SIZE),
                    (marks & SG_MARK_SELECTED)                  ? palette->selection
                    : (marks & (SG_MARK_CURRENT | SG_MARK_HIT)) ? palette->current
                    : (marks & SG_MARK_ADDED)                   ? palette->added
                    : (marks & SG_MARK_CHANGED)                 ? palette->changed
                                                                : palette->removed);
        }
    }
}

static Sketch
begin (cairo_surface_t *image, const SgScene *scene, const SgStyle *style, const SgRect *area)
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
    .is_near = style->overlays.n_items > 0 && width / area->width >= MIN_NEAR_ZOOM,
    .has_hues = sg_overlays_have_hues (&style->overlays),
  };

  choose_colors (&self);
  cairo_surface_flush (image);

  return self;
}

void
sg_sketch (cairo_surface_t *image, const SgScene *scene, const SgStyle *style, const SgRect *area)
{
  Sketch self = begin (image, scene, style, area);
  double grain = GRAIN / MAX (self.zoom.x, self.zoom.y);
  SgRect reach = sg_rect_grow (area, grain);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  fill_box (&self, (Box){ 0, 0, self.width, self.height }, style->palette.background);

  draw_shades (&self, &reach);
  self.deferred = nodes;
  sg_spatial_index_visit (scene->item_index, &reach, grain, visit_item_cb, &self);
  draw_wires (&self, &reach, grain);
  draw_nodes (&self, nodes);
  draw_marks (&self);
  cairo_surface_mark_dirty (image);
}

static void
visit_hovered_cb (const SgSpatialEntry *entry, gpointer user_data)
{
  const Sketch *self = user_data;

  if (sg_stretch_is_hovered (self->scene, self->style, entry->id))
    draw_stretch (self, entry, self->wire_colors[SG_EMPHASIS_LIT][entry->tag]);
}

void
sg_sketch_hover (cairo_surface_t *image,
                 const SgScene *scene,
                 const SgStyle *style,
                 const SgRect *area)
{
  Sketch self = begin (image, scene, style, area);

  sg_spatial_index_visit (scene->stretch_index, area, 0, visit_hovered_cb, &self);
  cairo_surface_mark_dirty (image);
}
