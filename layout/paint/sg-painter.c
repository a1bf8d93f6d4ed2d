#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <math.h>

#include "layout/paint/sg-sketch.h"

/* Below this zoom, text is a blur. */
#define MIN_TEXT_ZOOM 0.4

/* Without text, a screen can hold far more of a big scene than Cairo can draw in one frame. */
#define MAX_ITEMS_TO_STROKE 1500
#define MIN_STROKE_ZOOM 0.08

/* From farther away, too many wires are in view to look for those of one node. */
#define MIN_HOVER_ZOOM 0.06

/* How far an item's marks and badges may reach beyond it. */
#define MARK_REACH_ACROSS 190.0
#define MARK_REACH_DOWN 16.0
#define BORDER_REACH 8.0

struct _SgPainter
{
  SgTextCache *text;
};

SgPainter *
sg_painter_new (void)
{
  SgPainter *self = g_new0 (SgPainter, 1);

  self->text = sg_text_cache_new ();

  return self;
}

void
sg_painter_free (SgPainter *self)
{
  sg_text_cache_free (self->text);
  g_free (self);
}

static GArray *
find_items (const SgPainting *self, double reach_across, double reach_down)
{
  SgRect area = { self->area.x - reach_across, self->area.y - reach_down,
                  self->area.width + 2 * reach_across, self->area.height + 2 * reach_down };

  return sg_spatial_index_search (self->scene->item_index, &area, 0);
}

static gboolean
is_hovered (const SgPainting *self, const SgItem *item)
{
  return item->node == self->style->hovered_node ||
         (item->kind == SG_ITEM_CHIP && item->user == self->style->hovered_node);
}

static void
paint_each (const SgPainting *self,
            const GArray *items,
            void (*paint) (const SgPainting *, const SgItem *))
{
  for (guint i = 0; i < items->len; i++)
    {
      const SgItem *item = &self->scene->items[g_array_index (items, guint, i)];

      /* The other items only come back on top of what the hover has covered. */
      if (self->is_hover)
        cairo_set_operator (self->cr,
                            is_hovered (self, item) ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_ATOP);
      paint (self, item);
    }
}

static void
paint (const SgPainting *self)
{
  g_autoptr (GArray) items = find_items (self, BORDER_REACH, BORDER_REACH);
  g_autoptr (GArray) marked = find_items (self, MARK_REACH_ACROSS, MARK_REACH_DOWN);

  if (!self->is_hover)
    {
      sg_color_use (self->style->palette.background, self->cr);
      cairo_paint (self->cr);
      sg_paint_shades (self);
      paint_each (self, items, sg_paint_frame);
      paint_each (self, items, sg_paint_halo);
    }

  sg_paint_wires (self);
  paint_each (self, items, sg_paint_item);
  paint_each (self, marked, sg_paint_marks);
}

void
sg_painter_paint (SgPainter *self,
                  cairo_t *cr,
                  const SgScene *scene,
                  const SgStyle *style,
                  const SgRect *area)
{
  paint (&(SgPainting){ cr, scene, style, self->text, *area, TRUE });
}

static void
paint_image (SgPainting *self, cairo_surface_t *image, double zoom, double left, double top)
{
  self->area = (SgRect){ left / zoom, top / zoom, cairo_image_surface_get_width (image) / zoom,
                         cairo_image_surface_get_height (image) / zoom };
  self->shows_text = zoom >= MIN_TEXT_ZOOM;

  if (zoom < (self->scene->n_items > MAX_ITEMS_TO_STROKE ? MIN_TEXT_ZOOM : MIN_STROKE_ZOOM))
    {
      (self->is_hover ? sg_sketch_hover : sg_sketch) (image, self->scene, self->style, &self->area);
      return;
    }

  self->cr = cairo_create (image);
  cairo_translate (self->cr, -left, -top);
  cairo_scale (self->cr, zoom, zoom);
  cairo_set_tolerance (self->cr, 0.25);
  paint (self);
  g_clear_pointer (&self->cr, cairo_destroy);
  cairo_surface_flush (image);
}

void
sg_painter_paint_image (SgPainter *self,
                        cairo_surface_t *image,
                        const SgScene *scene,
                        const SgStyle *style,
                        double zoom,
                        double left,
                        double top)
{
  paint_image (&(SgPainting){ NULL, scene, style, self->text }, image, zoom, left, top);
}

typedef struct
{
  const SgPainting *painting;
  SgPoint low;
  SgPoint high;
} Bounds;

static void
enclose (Bounds *bounds, const SgSpatialEntry *entry)
{
  bounds->low = (SgPoint){ MIN (bounds->low.x, entry->left), MIN (bounds->low.y, entry->top) };
  bounds->high =
      (SgPoint){ MAX (bounds->high.x, entry->right), MAX (bounds->high.y, entry->bottom) };
}

static void
enclose_item_cb (const SgSpatialEntry *entry, gpointer user_data)
{
  Bounds *bounds = user_data;

  if (is_hovered (bounds->painting, &bounds->painting->scene->items[entry->id]))
    enclose (bounds, entry);
}

static void
enclose_stretch_cb (const SgSpatialEntry *entry, gpointer user_data)
{
  Bounds *bounds = user_data;

  if (sg_stretch_is_hovered (bounds->painting->scene, bounds->painting->style, entry->id))
    enclose (bounds, entry);
}

/* Says whether anything is left of @pixels. */
static gboolean
crop_to_hover (const SgPainting *self, double zoom, SgRect *pixels)
{
  SgRect area = { pixels->x / zoom, pixels->y / zoom, pixels->width / zoom, pixels->height / zoom };
  SgRect reach = sg_rect_grow (&area, BORDER_REACH);
  Bounds bounds = { self, { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
  double right = pixels->x + pixels->width, bottom = pixels->y + pixels->height;

  sg_spatial_index_visit (self->scene->item_index, &reach, 0, enclose_item_cb, &bounds);
  sg_spatial_index_visit (self->scene->stretch_index, &reach, 0, enclose_stretch_cb, &bounds);

  pixels->x = MAX (pixels->x, floor ((bounds.low.x - BORDER_REACH) * zoom));
  pixels->y = MAX (pixels->y, floor ((bounds.low.y - BORDER_REACH) * zoom));
  pixels->width = MIN (right, ceil ((bounds.high.x + BORDER_REACH) * zoom)) - pixels->x;
  pixels->height = MIN (bottom, ceil ((bounds.high.y + BORDER_REACH) * zoom)) - pixels->y;

  return pixels->width > 0 && pixels->height > 0;
}

cairo_surface_t *
sg_painter_paint_hover (SgPainter *self,
                        const SgScene *scene,
                        const SgStyle *style,
                        double zoom,
                        SgRect *pixels)
{
  SgPainting painting = { NULL, scene, style, self->text, .is_hover = TRUE };
  cairo_surface_t *image;

  if (zoom < MIN_HOVER_ZOOM || !crop_to_hover (&painting, zoom, pixels))
    return NULL;

  image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) pixels->width, (int) pixels->height);
  paint_image (&painting, image, zoom, pixels->x, pixels->y);

  return image;
}
