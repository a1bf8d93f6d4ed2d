#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include "layout/paint/sg-sketch.h"

/* Below this zoom, text is a blur. */
#define MIN_TEXT_ZOOM 0.4

/* Without text, a screen can hold far more of a big scene than Cairo can draw in one frame. */
#define MAX_ITEMS_TO_STROKE 1500
#define MIN_STROKE_ZOOM 0.08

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

static void
paint_each (const SgPainting *self,
            const GArray *items,
            void (*paint) (const SgPainting *, const SgItem *))
{
  for (guint i = 0; i < items->len; i++)
    paint (self, &self->scene->items[g_array_index (items, guint, i)]);
}

static void
paint (const SgPainting *self)
{
  g_autoptr (GArray) items = find_items (self, BORDER_REACH, BORDER_REACH);
  g_autoptr (GArray) marked = find_items (self, MARK_REACH_ACROSS, MARK_REACH_DOWN);

  sg_color_use (self->style->palette.background, self->cr);
  cairo_paint (self->cr);

  sg_paint_shades (self);
  paint_each (self, items, sg_paint_frame);
  paint_each (self, items, sg_paint_halo);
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

void
sg_painter_paint_image (SgPainter *self,
                        cairo_surface_t *image,
                        const SgScene *scene,
                        const SgStyle *style,
                        double zoom,
                        double left,
                        double top)
{
  SgRect area = { left / zoom, top / zoom, cairo_image_surface_get_width (image) / zoom,
                  cairo_image_surface_get_height (image) / zoom };
  cairo_t *cr;

  if (zoom < (scene->n_items > MAX_ITEMS_TO_STROKE ? MIN_TEXT_ZOOM : MIN_STROKE_ZOOM))
    {
      sg_sketch (image, scene, style, &area);
      return;
    }

  cr = cairo_create (image);
  cairo_translate (cr, -left, -top);
  cairo_scale (cr, zoom, zoom);
  cairo_set_tolerance (cr, 0.25);
  paint (&(SgPainting){ cr, scene, style, self->text, area, zoom >= MIN_TEXT_ZOOM });
  cairo_destroy (cr);
  cairo_surface_flush (image);
}
