#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <math.h>

/* How far the sheet behind a closed fold peeps out. */
#define SHEET_OFFSET 4.0

static double
paint_line (const SgPainting *self, const SgItem *item, SgFont font, const char *text, double top)
{
  double height = font == SG_FONT_TITLE ? SG_TITLE_LINE_HEIGHT : SG_NOTE_LINE_HEIGHT;
  double x =
      sg_rect_get_middle (&item->rect).x - sg_text_cache_measure (self->text, font, text) / 2;

  sg_text_cache_show (self->text, self->cr, font, text, x, round (top + 0.75 * height));

  return top + height;
}

void
sg_paint_fold (const SgPainting *self, const SgItem *item)
{
  SgNodeLook look = sg_style_get_item_look (self->style, item);
  SgRect sheet = item->rect;
  double y = item->rect.y + item->name_y + SG_FOLD_PADDING;

  sheet.x += SHEET_OFFSET;
  sheet.y += SHEET_OFFSET;
  sg_paint_node_shape (self->cr, &look, &sheet);
  sg_paint_node_shape (self->cr, &look, &item->rect);
  if (!self->shows_text)
    return;

  sg_color_use (look.text, self->cr);
  y = paint_line (self, item, SG_FONT_TITLE, item->label, y);
  y = paint_line (self, item, SG_FONT_TITLE, item->detail, y);
  for (const char **note = item->notes; note != NULL && *note != NULL; note++)
    y = paint_line (self, item, SG_FONT_NAME, *note, y);
}
