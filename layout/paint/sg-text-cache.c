#include "config.h"

#include "layout/paint/sg-text-cache.h"

#include "layout/paint/sg-ink.h"

/* Several screenfuls. A full cache is simply emptied. */
#define MAX_LABELS 8192

struct _SgTextCache
{
  PangoContext *context;
  GHashTable *labels[SG_N_FONTS];
};

typedef struct
{
  PangoLayout *layout;
  double width;
} Label;

static void
free_label (gpointer data)
{
  Label *label = data;

  g_object_unref (label->layout);
  g_free (label);
}

SgTextCache *
sg_text_cache_new (void)
{
  SgTextCache *self = g_new0 (SgTextCache, 1);

  for (guint font = 0; font < SG_N_FONTS; font++)
    self->labels[font] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_label);

  return self;
}

void
sg_text_cache_free (SgTextCache *self)
{
  for (guint font = 0; font < SG_N_FONTS; font++)
    g_hash_table_unref (self->labels[font]);
  g_clear_object (&self->context);
  g_free (self);
}

static const Label *
find_label (SgTextCache *self, SgFont font, const char *text)
{
  Label *label = g_hash_table_lookup (self->labels[font], text);
  int width;

  if (label != NULL)
    return label;

  if (self->context == NULL)
    self->context = sg_fonts_create_context ();
  if (g_hash_table_size (self->labels[font]) >= MAX_LABELS)
    g_hash_table_remove_all (self->labels[font]);

  label = g_new (Label, 1);
  label->layout = sg_font_create_layout (font, self->context, text);
  pango_layout_get_size (label->layout, &width, NULL);
  label->width = pango_units_to_double (width);
  g_hash_table_insert (self->labels[font], g_strdup (text), label);

  return label;
}

double
sg_text_cache_measure (SgTextCache *self, SgFont font, const char *text)
{
  return find_label (self, font, text)->width;
}

void
sg_text_cache_show (SgTextCache *self,
                    cairo_t *cr,
                    SgFont font,
                    const char *text,
                    double left,
                    double baseline)
{
  const Label *label = find_label (self, font, text);

  cairo_move_to (cr, left, baseline);
  sg_ink_text (cr, font, pango_layout_get_line_readonly (label->layout, 0));
}
