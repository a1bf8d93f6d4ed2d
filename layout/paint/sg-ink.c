#include "config.h"

#include "layout/paint/sg-ink.h"

#include "layout/paint/sg-painter-private.h"

static const cairo_user_data_key_t scribe_key;

void
sg_ink_set_scribe (cairo_t *cr, SgScribe *scribe)
{
  cairo_set_user_data (cr, &scribe_key, scribe, NULL);
}

void
sg_ink_fill_preserve (cairo_t *cr)
{
  SgScribe *scribe = cairo_get_user_data (cr, &scribe_key);

  if (scribe != NULL)
    scribe->path (scribe, cr, FALSE);
  else
    cairo_fill_preserve (cr);
}

void
sg_ink_fill (cairo_t *cr)
{
  sg_ink_fill_preserve (cr);
  cairo_new_path (cr);
}

void
sg_ink_stroke_preserve (cairo_t *cr)
{
  SgScribe *scribe = cairo_get_user_data (cr, &scribe_key);

  if (scribe != NULL)
    scribe->path (scribe, cr, TRUE);
  else
    cairo_stroke_preserve (cr);
}

void
sg_ink_stroke (cairo_t *cr)
{
  sg_ink_stroke_preserve (cr);
  cairo_new_path (cr);
}

void
sg_ink_box (cairo_t *cr, const SgRect *rect, double radius, SgColor fill, SgColor border)
{
  SgScribe *scribe = cairo_get_user_data (cr, &scribe_key);
  SgRect inside = sg_rect_grow (rect, -1);

  if (scribe != NULL)
    {
      scribe->box (scribe, rect, radius, fill, border);
      return;
    }

  /* Two fills are quicker than a fill and a stroke. */
  sg_color_use (border, cr);
  sg_path_rounded_rect (cr, rect, radius);
  cairo_fill (cr);
  sg_color_use (fill, cr);
  sg_path_rounded_rect (cr, &inside, MAX (radius - 1, 0));
  cairo_fill (cr);
}

void
sg_ink_text (cairo_t *cr, SgFont font, PangoLayoutLine *line)
{
  SgScribe *scribe = cairo_get_user_data (cr, &scribe_key);

  if (scribe != NULL)
    scribe->text (scribe, cr, font, line);
  else
    pango_cairo_show_layout_line (cr, line);
  cairo_new_path (cr);
}

void
sg_ink_begin_node (cairo_t *cr, guint node)
{
  SgScribe *scribe = cairo_get_user_data (cr, &scribe_key);

  if (scribe != NULL)
    scribe->node (scribe, node);
}

void
sg_ink_end_node (cairo_t *cr)
{
  sg_ink_begin_node (cr, SG_NONE);
}
