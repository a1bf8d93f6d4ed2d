#include "config.h"

#include "layout/paint/sg-style.h"

#define FOLD_HUE 0x9141ac

SgStyle
sg_style_for_theme (SgTheme theme)
{
  return (SgStyle){ .palette = sg_palette_for_theme (theme), .hovered_node = SG_NONE };
}

SgNodeLook
sg_style_get_category_look (const SgStyle *self, SgNodeCategory category)
{
  SgColor hue = sg_palette_get_category_hue (category);

  return (SgNodeLook){
    .fill = sg_palette_get_fill (&self->palette, hue),
    .border = sg_palette_get_border (&self->palette, hue),
    .is_dashed = category == SG_NODE_STATE,
  };
}

SgMarks
sg_style_get_item_marks (const SgStyle *self, const SgItem *item)
{
  SgMarks marks = sg_overlays_get_node_marks (&self->overlays, item->node);
  SgMarks of_edge = item->kind == SG_ITEM_CHIP
                        ? sg_overlays_get_edge_marks (&self->overlays, item->edge) &
                              (SG_MARK_ADDED | SG_MARK_REMOVED)
                        : 0;

  return of_edge != 0 ? (marks & ~SG_MARK_CHANGED) | of_edge : marks;
}

SgNodeLook
sg_style_get_item_look (const SgStyle *self, const SgItem *item)
{
  const SgPalette *palette = &self->palette;
  SgNodeCategory category = item->shown->category;
  SgColor hue = sg_palette_get_category_hue (category);
  gboolean is_tinted = sg_overlays_get_hue (&self->overlays, item->node, &hue);
  SgNodeLook look = {
    .text = palette->text,
    .muted_text = is_tinted ? palette->text : palette->muted_text,
    .marks = sg_style_get_item_marks (self, item),
    .is_dashed = category == SG_NODE_STATE,
    .is_round = (item->shown->flags & SG_NODE_IS_FLOATING) && category != SG_NODE_STATE,
  };

  if (look.marks & (SG_MARK_ADDED | SG_MARK_REMOVED | SG_MARK_CHANGED))
    {
      hue = (look.marks & SG_MARK_ADDED)     ? palette->added
            : (look.marks & SG_MARK_REMOVED) ? palette->removed
                                             : palette->changed;
      is_tinted = FALSE;
      look.is_dashed = (look.marks & SG_MARK_REMOVED) != 0;
    }

  look.fill = is_tinted ? sg_palette_get_tint (palette, hue) : sg_palette_get_fill (palette, hue);
  look.border = sg_palette_get_border (palette, hue);

  /* The heavier a fold, the stronger its colour. */
  if (item->fold != NULL && !is_tinted && hue == sg_palette_get_category_hue (category))
    {
      look.fill = sg_color_mix (palette->frame_fill, sg_palette_get_tint (palette, FOLD_HUE),
                                0.12 + 0.88 * item->fold->weight);
      look.border = sg_palette_get_border (palette, FOLD_HUE);
    }

  if ((look.marks & SG_MARK_DIMMED) && !(look.marks & (SG_MARK_SELECTED | SG_MARK_CURRENT)))
    {
      look.fill = sg_palette_dim (palette, look.fill);
      look.border = sg_palette_dim (palette, look.border);
      look.text = look.muted_text = sg_color_mix (palette->text, palette->background, 0.36);
    }

  return look;
}

SgEmphasis
sg_style_get_emphasis (const SgStyle *self, const SgWire *wire)
{
  SgMarks own, of_ends;

  if (wire->from == self->hovered_node || wire->to == self->hovered_node)
    return SG_EMPHASIS_LIT;
  if (self->overlays.n_items == 0)
    return SG_EMPHASIS_NORMAL;

  own = sg_overlays_get_edge_marks (&self->overlays, wire->edge);
  of_ends = sg_overlays_get_node_marks (&self->overlays, wire->from) |
            sg_overlays_get_node_marks (&self->overlays, wire->to);

  /* One edge's fate says nothing of the others that it stands for. */
  if (wire->n_others > 0)
    own &= ~(SG_MARK_ADDED | SG_MARK_REMOVED | SG_MARK_DIMMED);

  if (own & SG_MARK_SELECTED)
    return SG_EMPHASIS_LIT;
  if (own & SG_MARK_TAKEN)
    return SG_EMPHASIS_TAKEN;
  if (own & SG_MARK_ADDED)
    return SG_EMPHASIS_ADDED;
  if (own & SG_MARK_REMOVED)
    return SG_EMPHASIS_REMOVED;
  if (of_ends & SG_MARK_SELECTED)
    return SG_EMPHASIS_LIT;

  return (own & SG_MARK_DIMMED) ? SG_EMPHASIS_DIMMED : SG_EMPHASIS_NORMAL;
}

SgWireLook
sg_style_get_wire_look (const SgStyle *self, SgEdgeKind kind, SgEmphasis emphasis)
{
  static const SgWireLook plain[SG_N_EDGE_KINDS] = {
    [SG_EDGE_CONTROL] = { .width = 2.5 },
    [SG_EDGE_VALUE] = { .width = 1.25 },
    [SG_EDGE_MEMORY] = { .width = 1.5, .has_diamond = TRUE },
    [SG_EDGE_STATE] = { .width = 1, .dash = SG_DASH_LONG },
    [SG_EDGE_OTHER] = { .width = 1.25, .dash = SG_DASH_SHORT },
  };
  const SgPalette *palette = &self->palette;
  SgWireLook look = plain[kind];
  SgColor band;

  look.color = palette->edges[kind];

  switch (emphasis)
    {
    case SG_EMPHASIS_DIMMED:
      /* Grey, since a pale red control edge would pass for a removed one. */
      look.color = sg_palette_dim (palette, palette->muted_text);
      return look;

    case SG_EMPHASIS_REMOVED:
      band = look.color = palette->removed;
      look.dash = SG_DASH_LONG;
      break;

    case SG_EMPHASIS_ADDED:
      band = look.color = palette->added;
      look.dash = SG_DASH_NONE;
      break;

    case SG_EMPHASIS_TAKEN:
      look.has_band = TRUE;
      look.band = sg_palette_get_tint (palette, palette->current);
      return look;

    case SG_EMPHASIS_LIT:
      band = look.color;
      look.width += 0.75;
      break;

    default:
      return look;
    }

  look.has_band = TRUE;
  look.band = sg_palette_get_fill (palette, band);

  return look;
}

SgWireLook
sg_wire_look_heat (SgWireLook look, SgHeat heat)
{
  static const double extra_widths[SG_N_HEATS] = { [SG_HEAT_COLD] = -1.1, [SG_HEAT_HOT] = 1.5 };

  look.width += extra_widths[heat];

  return look;
}
