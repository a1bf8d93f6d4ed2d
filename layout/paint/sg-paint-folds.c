#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <math.h>

/* How far the sheet behind a closed fold peeps out. */
#define SHEET_OFFSET 4.0

static double
paint_line (const SgPainting *self, const SgRect *rect, SgFont font, const char *text, double top)
{
  double height = font == SG_FONT_TITLE ? SG_TITLE_LINE_HEIGHT : SG_NOTE_LINE_HEIGHT;
  double x = sg_rect_get_middle (rect).x - sg_text_cache_measure (self->text, font, text) / 2;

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
  y = paint_line (self, &item->rect, SG_FONT_TITLE, item->label, y);
  y = paint_line (self, &item->rect, SG_FONT_TITLE, item->detail, y);
  for (const char **note = item->notes; note != NULL && *note != NULL; note++)
    y = paint_line (self, &item->rect, SG_FONT_NAME, *note, y);
}

void
sg_paint_fold_title (const SgPainting *self, const SgItem *frame)
{
  SgRect rect = { frame->rect.x + SG_FOLD_PADDING, frame->rect.y + 2,
                  sg_text_cache_measure (self->text, SG_FONT_NAME, frame->label) + SG_FOLD_PADDING,
                  SG_NOTE_LINE_HEIGHT };

  sg_color_use (self->style->palette.frame_fill, self->cr);
  sg_path_rounded_rect (self->cr, &rect, 3);
  sg_ink_fill (self->cr);
  sg_color_use (self->style->palette.text, self->cr);
  paint_line (self, &rect, SG_FONT_NAME, frame->label, rect.y);
}
