#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <math.h>

#define CORNER_RADIUS 5.0

/* Where the baseline lies below the middle of a line, as a share of the font's size. */
#define BASELINE_DROP 0.35

void
sg_path_rounded_rect (cairo_t *cr, const SgRect *rect, double radius)
{
  double left = rect->x + radius, right = rect->x + rect->width - radius;
  double top = rect->y + radius, bottom = rect->y + rect->height - radius;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

double
sg_node_look_get_radius (const SgNodeLook *look, const SgRect *rect)
{
  return MIN (look->is_round ? 12 : CORNER_RADIUS, MIN (rect->width, rect->height) / 2);
}

/* Cairo's coordinates overflow a few million pixels out, and dashes cost even where unseen. */
static SgRect
trim_to_area (const SgPainting *self, const SgRect *rect)
{
  SgRect limit = sg_rect_grow (&self->area, 1000);
  double left = MAX (rect->x, limit.x), top = MAX (rect->y, limit.y);

  return (SgRect){ left, top, MIN (rect->x + rect->width, limit.x + limit.width) - left,
                   MIN (rect->y + rect->height, limit.y + limit.height) - top };
}

void
sg_paint_node_shape (cairo_t *cr, const SgNodeLook *look, const SgRect *rect)
{
  static const double dashes[] = { 4, 2 };
  double radius = sg_node_look_get_radius (look, rect);
  SgRect outline = sg_rect_grow (rect, -0.5);

  if (!look->is_dashed)
    {
      sg_ink_box (cr, rect, radius, look->fill, look->border);
      return;
    }

  sg_path_rounded_rect (cr, &outline, radius - 0.5);
  sg_color_use (look->fill, cr);
  sg_ink_fill_preserve (cr);
  sg_color_use (look->border, cr);
  cairo_set_line_width (cr, 1);
  cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);
  sg_ink_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

static double
find_baseline (SgFont font, double middle)
{
  return round (middle + BASELINE_DROP * sg_font_get_size (font));
}

void
sg_paint_small_text (const SgPainting *self, const char *text, SgColor color, const SgRect *rect)
{
  SgPoint middle = sg_rect_get_middle (rect);

  if (!self->shows_text)
    return;

  sg_color_use (color, self->cr);
  sg_text_cache_show (self->text, self->cr, SG_FONT_SMALL, text,
                      middle.x - sg_text_cache_measure (self->text, SG_FONT_SMALL, text) / 2,
                      find_baseline (SG_FONT_SMALL, middle.y));
}

void
sg_paint_shades (const SgPainting *self)
{
  g_autoptr (GArray) found = sg_spatial_index_search (self->scene->shade_index, &self->area, 0);

  for (guint i = 0; i < found->len; i++)
    {
      const SgLoopShade *shade = &self->scene->shades[g_array_index (found, guint, i)];
      SgRect rect = trim_to_area (self, &shade->rect);

      sg_color_use (sg_palette_get_shade (&self->style->palette, shade->depth), self->cr);
      sg_path_rounded_rect (self->cr, &rect,
                            MIN (SG_SHADE_RADIUS, MIN (rect.width, rect.height) / 2));
      sg_ink_fill (self->cr);
    }
}

void
sg_paint_frame (const SgPainting *self, const SgItem *item)
{
  const SgPalette *palette = &self->style->palette;
  SgRect rect = trim_to_area (self, &item->rect);

  if (item->kind != SG_ITEM_FRAME)
    return;

  sg_ink_box (self->cr, &rect, 8, palette->frame_fill, palette->frame_border);
  if (!self->shows_text || item->fold != NULL)
    return;

  sg_color_use (palette->muted_text, self->cr);
  sg_text_cache_show (self->text, self->cr, SG_FONT_SMALL, item->label, item->rect.x + 8,
                      find_baseline (SG_FONT_SMALL, item->rect.y + SG_CLUSTER_TITLE_HEIGHT / 2));
}

static void
paint_name (const SgPainting *self, const SgItem *item, const SgNodeLook *look)
{
  double line_height = MIN (item->rect.height, SG_NAME_LINE_HEIGHT);
  double top = item->rect.y + item->name_y;
  double baseline = find_baseline (SG_FONT_NAME, top + line_height / 2);
  double left = item->rect.x + SG_ITEM_PADDING;
  double indent;
  char id[16];

  g_snprintf (id, sizeof id, "%d", self->scene->graph->nodes[item->node].id);
  indent = sg_text_cache_measure (self->text, SG_FONT_SMALL, id) + SG_ID_GAP;
  if (item->kind == SG_ITEM_BODY)
    left = sg_rect_get_middle (&item->rect).x -
           (indent + sg_text_cache_measure (self->text, SG_FONT_NAME, item->label)) / 2;

  sg_color_use (look->muted_text, self->cr);
  sg_text_cache_show (self->text, self->cr, SG_FONT_SMALL, id, left, baseline);
  sg_color_use (look->text, self->cr);
  sg_text_cache_show (self->text, self->cr, SG_FONT_NAME, item->label, left + indent, baseline);

  if (item->detail != NULL)
    sg_paint_small_text (
        self, item->detail, look->muted_text,
        &(SgRect){ item->rect.x, top + line_height - 5, item->rect.width, SG_SMALL_LINE_HEIGHT });
}

static void
paint_lines (const SgPainting *self, const SgItem *item, const SgNodeLook *look)
{
  double top = item->rect.y + item->name_y + SG_NAME_LINE_HEIGHT - 2 +
               (item->detail != NULL ? SG_SMALL_LINE_HEIGHT : 0);

  sg_color_use (look->text, self->cr);
  for (guint i = 0; item->notes[i] != NULL; i++)
    sg_text_cache_show (self->text, self->cr, SG_FONT_CODE, item->notes[i],
                        item->rect.x + SG_ITEM_PADDING,
                        find_baseline (SG_FONT_CODE, top + (i + 0.5) * SG_CODE_LINE_HEIGHT));
}

static void
paint_node (const SgPainting *self, const SgItem *item)
{
  SgNodeLook look = sg_style_get_item_look (self->style, item);
  SgRect rect = trim_to_area (self, &item->rect);

  if (item->kind == SG_ITEM_ROW && !look.is_dashed)
    look.border = look.fill;
  look.is_round &= item->kind != SG_ITEM_ROW;

  sg_paint_node_shape (self->cr, &look, &rect);
  if (self->shows_text)
    paint_name (self, item, &look);
  if (self->shows_text && item->notes != NULL)
    paint_lines (self, item, &look);
}

static void
paint_chip (const SgPainting *self, const SgItem *item)
{
  const SgEdge *edge = &self->scene->graph->edges[item->edge];
  SgNodeLook look = sg_style_get_item_look (self->style, item);
  SgEmphasis emphasis = sg_style_get_emphasis (
      self->style, &(SgWire){ item->node, item->user, item->edge, edge->kind });
  SgWireLook stem = sg_style_get_wire_look (self->style, edge->kind, emphasis);

  sg_color_use (stem.color, self->cr);
  cairo_rectangle (self->cr, sg_rect_get_middle (&item->rect).x - stem.width / 2,
                   item->rect.y + item->rect.height, stem.width, SG_CHIP_STEM);
  sg_ink_fill (self->cr);

  look.is_round = TRUE;
  sg_paint_node_shape (self->cr, &look, &item->rect);
  sg_paint_small_text (self, item->label, look.text, &item->rect);
}

static void
paint_stub (const SgPainting *self, const SgItem *item)
{
  const SgPalette *palette = &self->style->palette;
  SgEdgeKind kind =
      item->edge != SG_NONE ? self->scene->graph->edges[item->edge].kind : SG_EDGE_CONTROL;
  SgColor color = palette->edges[kind];

  sg_ink_box (self->cr, &item->rect, 3, palette->background, color);
  sg_paint_small_text (self, item->label, sg_color_mix (color, palette->text, 0.4), &item->rect);
}

void
sg_paint_item (const SgPainting *self, const SgItem *item)
{
  if (sg_item_is_node (item))
    sg_ink_begin_node (self->cr, item->node);

  switch (item->kind)
    {
    case SG_ITEM_BODY:
    case SG_ITEM_ROW:
      (item->fold != NULL ? sg_paint_fold : paint_node) (self, item);
      break;

    case SG_ITEM_FRAME:
      if (item->fold != NULL && self->shows_text)
        sg_paint_fold_title (self, item);
      break;

    case SG_ITEM_CHIP:
      paint_chip (self, item);
      break;

    case SG_ITEM_CAPTION:
      sg_paint_small_text (self, item->label, self->style->palette.muted_text, &item->rect);
      break;

    case SG_ITEM_STUB:
      paint_stub (self, item);
      break;

    default:
      break;
    }

  if (sg_item_is_node (item))
    sg_ink_end_node (self->cr);
}
