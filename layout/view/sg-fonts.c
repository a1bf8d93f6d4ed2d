#include "config.h"

#include "layout/view/sg-fonts.h"

#define N_ASCII 128

/* Advances are in Pango units plus one, so that zero means unmeasured. */
static struct
{
  GMutex lock;
  PangoContext *context;
  int ascii[SG_N_FONTS][N_ASCII];
  GHashTable *others;
} advances;

double
sg_font_get_size (SgFont font)
{
  static const double sizes[SG_N_FONTS] = { 13, 11, 19, 11 };

  return sizes[font];
}

PangoContext *
sg_fonts_create_context (void)
{
  g_autoptr (PangoFontMap) map = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (map);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);

  return context;
}

PangoLayout *
sg_font_create_layout (SgFont font, PangoContext *context, const char *text)
{
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  PangoLayout *layout = pango_layout_new (context);

  pango_font_description_set_family_static (description, font == SG_FONT_CODE ? SG_CODE_FONT_FAMILY
                                                                              : SG_FONT_FAMILY);
  pango_font_description_set_absolute_size (description, sg_font_get_size (font) * PANGO_SCALE);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);

  return layout;
}

static int
shape_character (SgFont font, gunichar character)
{
  g_autoptr (PangoLayout) layout = NULL;
  char text[7] = { 0 };
  int width;

  g_unichar_to_utf8 (character, text);
  layout = sg_font_create_layout (font, advances.context, text);
  pango_layout_get_size (layout, &width, NULL);

  return MAX (width, 0) + 1;
}

static int
find_advance (SgFont font, gunichar character)
{
  gpointer key = GUINT_TO_POINTER (character * SG_N_FONTS + font);
  int advance;

  if (character < N_ASCII)
    {
      if (advances.ascii[font][character] == 0)
        advances.ascii[font][character] = shape_character (font, character);
      return advances.ascii[font][character] - 1;
    }

  advance = GPOINTER_TO_INT (g_hash_table_lookup (advances.others, key));
  if (advance == 0)
    {
      advance = shape_character (font, character);
      g_hash_table_insert (advances.others, key, GINT_TO_POINTER (advance));
    }

  return advance - 1;
}

double
sg_font_measure (SgFont font, const char *text)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&advances.lock);
  gint64 width = 0;

  if (advances.context == NULL)
    {
      advances.context = sg_fonts_create_context ();
      advances.others = g_hash_table_new (NULL, NULL);
    }

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    width += find_advance (font, (guchar) *at < N_ASCII ? (gunichar) *at : g_utf8_get_char (at));

  return (double) width / PANGO_SCALE;
}
