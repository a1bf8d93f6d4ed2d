#pragma once

#include <cairo.h>

#include "model/sg-overlay.h"

G_BEGIN_DECLS

typedef enum
{
  SG_THEME_LIGHT = 0,
  SG_THEME_DARK = 1 << 0,
  SG_THEME_HIGH_CONTRAST = 1 << 1,
} SgTheme;

typedef struct
{
  SgColor background;
  SgColor text;
  SgColor muted_text;
  SgColor frame_fill;
  SgColor frame_border;
  SgColor loop; /* the hue of a loop's shade */
  SgColor selection;
  SgColor current;
  SgColor hit;
  SgColor added;
  SgColor removed;
  SgColor changed;
  SgColor edges[SG_N_EDGE_KINDS];
  double fill_strength; /* how much of a hue a fill takes; the rest is background */
  double border_ink;    /* how much text colour a border takes; the rest is its hue */
} SgPalette;

SgPalette sg_palette_for_theme (SgTheme theme);

SgColor sg_palette_get_category_hue (SgNodeCategory category);

/* Any hue gives a fill on which text can be read. A tint is a stronger fill. */
SgColor sg_palette_get_fill (const SgPalette *self, SgColor hue);
SgColor sg_palette_get_tint (const SgPalette *self, SgColor hue);
SgColor sg_palette_get_border (const SgPalette *self, SgColor hue);

/* The shade behind a loop at this depth. */
SgColor sg_palette_get_shade (const SgPalette *self, guint depth);

/* What is left of a colour on something that has receded. */
SgColor sg_palette_dim (const SgPalette *self, SgColor color);

/* @share of @b, and the rest of @a. */
SgColor sg_color_mix (SgColor a, SgColor b, double share);
void sg_color_use (SgColor color, cairo_t *cr);

G_END_DECLS
