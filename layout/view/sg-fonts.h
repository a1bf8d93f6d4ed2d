#pragma once

#include <pango/pangocairo.h>

G_BEGIN_DECLS

/* The picture's fonts. They are not hinted, so that text fits its box at every zoom. */
typedef enum
{
  SG_FONT_NAME,
  SG_FONT_SMALL,
  SG_FONT_TITLE, /* of a fold, to be read from afar */
  SG_FONT_CODE,
  SG_N_FONTS,
} SgFont;

#define SG_FONT_FAMILY "Cantarell, sans-serif"
#define SG_CODE_FONT_FAMILY "DejaVu Sans Mono, monospace"

/* In pixels. */
double sg_font_get_size (SgFont font);

/* Adds up remembered advances instead of shaping, which is a hundred times quicker and right to
 * within the kerning. Any thread may call it. */
double sg_font_measure (SgFont font, const char *text);

/* A context with a font map of its own, for one thread at a time. */
PangoContext *sg_fonts_create_context (void);
PangoLayout *sg_font_create_layout (SgFont font, PangoContext *context, const char *text);

G_END_DECLS
