#include "config.h"

#include "layout/paint/sg-painter-private.h"

#include <string.h>

#include "util/sg-text.h"

#define SIGN_RADIUS 6.5
#define TAG_HEIGHT 15.0
#define TAG_PADDING 5.0
#define TAG_GAP 3.0
#define MAX_NOTE_CHARS 28

static void
path_around (const SgPainting *self, const SgItem *item, double margin)
{
  SgNodeLook look = sg_style_get_item_look (self->style, item);
  SgRect rect = sg_rect_grow (&item->rect, margin);

  if (item->kind != SG_ITEM_BODY)
    look.is_round = item->kind == SG_ITEM_CHIP;

  sg_path_rounded_rect (self->cr, &rect, sg_node_look_get_radius (&look, &item->rect) + margin);
}

void
sg_paint_halo (const SgPainting *self, const SgItem *item)
{
  const SgPalette *palette = &self->style->palette;
  SgMarks marks =
      sg_item_is_node (item) ? sg_overlays_get_node_marks (&self->style->overlays, item->node) : 0;

  if (!(marks & (SG_MARK_HIT | SG_MARK_CURRENT)))
    return;

  sg_color_use ((marks & SG_MARK_CURRENT) ? sg_palette_get_tint (palette, palette->current)
                                          : palette->hit,
                self->cr);
  path_around (self, item, item->kind == SG_ITEM_BODY ? 7 : 4);
  sg_ink_fill (self->cr);
}

static void
paint_ring (const SgPainting *self, const SgItem *item, SgColor color, double margin, double width)
{
  sg_color_use (color, self->cr);
  path_around (self, item, margin);
  cairo_set_line_width (self->cr, width);
  sg_ink_stroke (self->cr);
}

static void
paint_rings (const SgPainting *self, const SgItem *item, SgMarks marks)
{
  const SgPalette *palette = &self->style->palette;
  gboolean is_ringed = (marks & (SG_MARK_PROBLEM | SG_MARK_CURRENT)) != 0;

  if (is_ringed)
    paint_ring (self, item, (marks & SG_MARK_PROBLEM) ? palette->removed : palette->current, 0.5,
                3);

  if (marks & SG_MARK_SELECTED)
    paint_ring (self, item, palette->selection, is_ringed ? 4 : 0.5, is_ringed ? 2 : 3);
  else if (item->node == self->style->hovered_node && !is_ringed)
    paint_ring (self, item, palette->selection, 0, 1.5);
}

/* Fills the current path, set off from what lies beneath it. */
static void
fill_sign (const SgPainting *self, SgColor color)
{
  sg_color_use (self->style->palette.background, self->cr);
  cairo_set_line_width (self->cr, 2);
  sg_ink_stroke_preserve (self->cr);
  sg_color_use (color, self->cr);
  sg_ink_fill (self->cr);
}

static void
paint_disc (const SgPainting *self, double x, double y, SgColor color, const char *symbol)
{
  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, x, y, SIGN_RADIUS, 0, 2 * G_PI);
  fill_sign (self, color);

  if (symbol != NULL)
    sg_paint_small_text (self, symbol, self->style->palette.background,
                         &(SgRect){ x, y - 0.25, 0, 0 });
}

/* A diamond, or only its right half. */
static void
paint_diamond (const SgPainting *self, double x, double y, SgColor color, gboolean is_whole)
{
  double reach = SIGN_RADIUS + 1;

  cairo_move_to (self->cr, x, y - reach);
  cairo_line_to (self->cr, x + (is_whole ? reach : 1.5 * reach), y);
  cairo_line_to (self->cr, x, y + reach);
  if (is_whole)
    cairo_line_to (self->cr, x - reach, y);
  cairo_close_path (self->cr);
  fill_sign (self, color);
}

static void
paint_signs (const SgPainting *self, const SgItem *item, SgMarks marks)
{
  const SgPalette *palette = &self->style->palette;
  const SgRect *rect = &item->rect;
  SgPoint middle = sg_rect_get_middle (rect);
  double top = item->kind == SG_ITEM_ROW ? middle.y : rect->y + 1;

  if (marks & SG_MARK_PROBLEM)
    paint_disc (self, rect->x + 1, top, palette->removed, "!");
  else if (marks & SG_MARK_ADDED)
    paint_disc (self, rect->x + 1, top, palette->added, "+");
  else if (marks & SG_MARK_REMOVED)
    paint_disc (self, rect->x + 1, top, palette->removed, "−");
  else if (marks & SG_MARK_CHANGED)
    paint_disc (self, rect->x + 1, top, palette->changed, "~");

  if (marks & SG_MARK_BREAKPOINT)
    paint_disc (self, rect->x, middle.y, palette->removed, NULL);
  else if (marks & SG_MARK_TRACEPOINT)
    paint_diamond (self, rect->x, middle.y, palette->removed, TRUE);

  if (marks & SG_MARK_CURRENT)
    paint_diamond (self, rect->x - 21, middle.y, palette->current, FALSE);

  if (item->has_hidden_neighbours)
    paint_disc (self, rect->x + rect->width + 2, middle.y, palette->muted_text, "+");
}

static double
measure_tag (const SgPainting *self, const char *text)
{
  return sg_text_cache_measure (self->text, SG_FONT_SMALL, text) + 2 * TAG_PADDING;
}

/* Where the first neighbour that @tag or its @item has on the right begins, or else the tag ends.
 */
static double
find_limit (const SgPainting *self, const SgItem *item, const SgRect *tag)
{
  double top = MIN (tag->y, item->rect.y), side = item->rect.x + item->rect.width;
  double bottom = MAX (tag->y + tag->height, item->rect.y + item->rect.height);
  double limit = tag->x + tag->width;
  SgRect strip = { side, top, MAX (limit - side, 0) + TAG_GAP, bottom - top };
  g_autoptr (GArray) found = sg_spatial_index_search (self->scene->item_index, &strip, 0);

  for (guint i = 0; i < found->len; i++)
    {
      const SgItem *other = &self->scene->items[g_array_index (found, guint, i)];

      if (other->node != SG_NONE && other->rect.x >= side)
        limit = MIN (limit, other->rect.x - TAG_GAP);
    }

  return limit;
}

static char *
shorten (const SgPainting *self, const char *text, double width)
{
  GString *line = g_string_new (text);

  for (const char *end = text + line->len; end > text && measure_tag (self, line->str) > width;)
    {
      end = g_utf8_prev_char (end);
      g_string_append (g_string_truncate (line, end - text), "…");
    }

  return g_string_free (line, FALSE);
}

/* A tag begins at @x if it has room. Else it draws back along its item, and then is cut short. */
static void
paint_tag (const SgPainting *self,
           const SgItem *item,
           const char *text,
           double x,
           double y,
           SgColor fill,
           SgColor ink)
{
  SgRect rect = { x, y - TAG_HEIGHT / 2, measure_tag (self, text), TAG_HEIGHT };
  double limit = find_limit (self, item, &rect);
  g_autofree char *line = shorten (self, text, limit - item->rect.x);

  rect.width = measure_tag (self, line);
  rect.x = MIN (x, limit - rect.width);
  sg_path_rounded_rect (self->cr, &rect, 4);
  fill_sign (self, fill);
  sg_paint_small_text (self, line, ink, &rect);
}

static void
paint_tags (const SgPainting *self, const SgItem *item)
{
  const SgPalette *palette = &self->style->palette;
  const SgRect *rect = &item->rect;
  const char *badge = sg_overlays_get_badge (&self->style->overlays, item->node);
  guint64 count = sg_overlays_get_count (&self->style->overlays, item->node);
  SgPoint corner = { rect->x + rect->width - 8, rect->y + rect->height };
  SgColor badge_fill = sg_color_mix (palette->text, palette->background, 0.12);

  if (item->kind == SG_ITEM_CHIP)
    corner = (SgPoint){ rect->x + 4, rect->y - TAG_HEIGHT / 2 + 1 };
  else if (item->kind == SG_ITEM_ROW)
    corner = (SgPoint){ rect->x + rect->width - 2, sg_rect_get_middle (rect).y };

  if (badge != NULL && strcmp (badge, item->label) != 0)
    paint_tag (self, item, badge, corner.x, corner.y, badge_fill, palette->background);

  if (count > 0 && item->kind != SG_ITEM_CHIP && (item->kind == SG_ITEM_BODY || badge == NULL))
    {
      g_autofree char *text = g_strdup_printf ("×%" G_GUINT64_FORMAT, count);

      paint_tag (self, item, text, corner.x, item->kind == SG_ITEM_BODY ? rect->y : corner.y,
                 sg_palette_get_tint (palette, palette->current), palette->text);
    }
}

/* A flag at the upper right corner, which can be seen from afar, and the first words beside it. */
static void
paint_note (const SgPainting *self, const SgItem *item)
{
  const SgPalette *palette = &self->style->palette;
  const char *note = sg_overlays_get_note (&self->style->overlays, item->node);
  g_autofree char *line = sg_text_to_line (note != NULL ? note : "", MAX_NOTE_CHARS);
  SgPoint top = { item->rect.x + item->rect.width - 18, item->rect.y - TAG_HEIGHT / 2 };

  cairo_move_to (self->cr, top.x, top.y);
  cairo_rel_line_to (self->cr, 10, 0);
  cairo_rel_line_to (self->cr, 0, TAG_HEIGHT);
  cairo_rel_line_to (self->cr, -5, -4);
  cairo_rel_line_to (self->cr, -5, 4);
  cairo_close_path (self->cr);
  fill_sign (self, palette->current);

  if (self->shows_text && *line != '\0' &&
      sg_overlays_get_count (&self->style->overlays, item->node) == 0)
    paint_tag (self, item, line, top.x + 12, item->rect.y - 2,
               sg_palette_get_tint (palette, palette->current), palette->text);
}

void
sg_paint_marks (const SgPainting *self, const SgItem *item)
{
  SgMarks marks;

  if (!sg_item_is_node (item))
    return;

  marks = sg_style_get_item_marks (self->style, item);
  paint_rings (self, item, marks);
  paint_signs (self, item, marks);
  if (marks & SG_MARK_NOTE)
    paint_note (self, item);
  if (self->shows_text)
    paint_tags (self, item);
}
