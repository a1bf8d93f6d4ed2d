#include "config.h"

#include "layout/paint/sg-palette.h"

static const SgPalette light = {
  .background = 0xffffff,
  .text = 0x1e1e24,
  .muted_text = 0x55535e,
  .frame_fill = 0xf6f6f8,
  .frame_border = 0xc8c7cf,
  .loop = 0xc8962d,
  .selection = 0x1c71d8,
  .current = 0xd98600,
  .hit = 0xf6d32d,
  .added = 0x1b8553,
  .removed = 0xd01b24,
  .changed = 0xc26a00,
  .edges = { 0xd2232c, 0x2a6fd0, 0x1b8553, 0x85838d, 0x967a5c },
  .fill_strength = 0.17,
  .border_ink = 0.12,
};

static const SgPalette dark = {
  .background = 0x1e1e1e,
  .text = 0xf6f5f4,
  .muted_text = 0xc6c4cc,
  .frame_fill = 0x27272a,
  .frame_border = 0x4e4d55,
  .loop = 0x8f8468,
  .selection = 0x8ebcf5,
  .current = 0xf8c440,
  .hit = 0xb08d00,
  .added = 0x57e389,
  .removed = 0xff7b73,
  .changed = 0xffb35c,
  .edges = { 0xf66151, 0x62a0ea, 0x3fcf84, 0x8e8c96, 0xb09573 },
  .fill_strength = 0.26,
  .border_ink = 0.15,
};

static const SgColor category_hues[SG_N_NODE_CATEGORIES] = {
  [SG_NODE_OTHER] = 0x8b8994,    [SG_NODE_CONTROL] = 0xe0353d,   [SG_NODE_MARKER] = 0xb08a8c,
  [SG_NODE_EFFECT] = 0xee7a1a,   [SG_NODE_CALL] = 0xa24fc0,      [SG_NODE_MEMORY] = 0x26a269,
  [SG_NODE_GUARD] = 0xd9a400,    [SG_NODE_VALUE] = 0x3584e4,     [SG_NODE_PHI] = 0x14a0b0,
  [SG_NODE_CONSTANT] = 0x7d8a9e, [SG_NODE_PARAMETER] = 0x6c6ce0, [SG_NODE_STATE] = 0x9a9996,
  [SG_NODE_TYPE] = 0xb5835a,
};

SgPalette
sg_palette_for_theme (SgTheme theme)
{
  SgPalette palette = (theme & SG_THEME_DARK) ? dark : light;

  if (theme & SG_THEME_HIGH_CONTRAST)
    {
      palette.muted_text = palette.text;
      palette.frame_border = sg_color_mix (palette.frame_border, palette.text, 0.6);
      palette.border_ink = 0.7;
      for (guint kind = 0; kind < SG_N_EDGE_KINDS; kind++)
        palette.edges[kind] = sg_color_mix (palette.edges[kind], palette.text, 0.3);
    }

  return palette;
}

SgColor
sg_palette_get_category_hue (SgNodeCategory category)
{
  return category_hues[category];
}

SgColor
sg_palette_get_fill (const SgPalette *self, SgColor hue)
{
  return sg_color_mix (self->background, hue, self->fill_strength);
}

SgColor
sg_palette_get_tint (const SgPalette *self, SgColor hue)
{
  return sg_color_mix (self->background, hue, 0.45);
}

SgColor
sg_palette_get_border (const SgPalette *self, SgColor hue)
{
  return sg_color_mix (hue, self->text, self->border_ink);
}

SgColor
sg_palette_get_shade (const SgPalette *self, guint depth)
{
  return sg_color_mix (self->background, self->loop, 0.02 + 0.075 * depth);
}

SgColor
sg_palette_dim (const SgPalette *self, SgColor color)
{
  return sg_color_mix (color, self->background, 0.55);
}

SgColor
sg_color_mix (SgColor a, SgColor b, double share)
{
  guint32 of_b = (guint32) (share * 256), of_a = 256 - of_b;
  guint32 red_and_blue = ((a & 0xff00ff) * of_a + (b & 0xff00ff) * of_b) >> 8;
  guint32 green = ((a & 0x00ff00) * of_a + (b & 0x00ff00) * of_b) >> 8;

  return (red_and_blue & 0xff00ff) | (green & 0x00ff00);
}

void
sg_color_use (SgColor color, cairo_t *cr)
{
  cairo_set_source_rgb (cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                        (color & 0xff) / 255.0);
}
