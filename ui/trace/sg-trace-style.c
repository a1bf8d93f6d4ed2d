#include "config.h"

#include "ui/trace/sg-trace-style.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/common/sg-settings.h"

#define HOTTEST_BITS 64
#define TINT_STRENGTH 0.42

SgColor
sg_trace_get_role_hue (SgMarkvRole role)
{
  static const SgColor hues[SG_MARKV_N_ROLES] = {
    [SG_MARKV_ROLE_OPCODE] = 0xed333b,   [SG_MARKV_ROLE_COUNT] = 0x986a44,
    [SG_MARKV_ROLE_RESULT] = 0xf5c211,   [SG_MARKV_ROLE_TYPE] = 0xa347ba,
    [SG_MARKV_ROLE_ID] = 0x3584e4,       [SG_MARKV_ROLE_NUMBER] = 0x2ec27e,
    [SG_MARKV_ROLE_ENUM] = 0xff7800,     [SG_MARKV_ROLE_TEXT] = 0x21b5c7,
    [SG_MARKV_ROLE_DISTANCE] = 0x8a8990,
  };

  return hues[role];
}

SgColor
sg_trace_get_cost_hue (guint64 n_bits)
{
  double heat = log2 (CLAMP (n_bits, 1, HOTTEST_BITS)) / log2 (HOTTEST_BITS);

  return heat < 0.5 ? sg_color_mix (0x99c1f1, 0xf6d32d, 2 * heat)
                    : sg_color_mix (0xf6d32d, 0xe01b24, 2 * heat - 1);
}

char *
sg_trace_format_bits (const SgMarkvTrace *trace,
                      const SgMarkvStep *steps,
                      guint n_steps,
                      guint max_bits)
{
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  GString *markup = g_string_new (NULL);

  for (const SgMarkvStep *step = steps; step < steps + n_steps; step++)
    {
      guint n_bits = sg_markv_step_count_bits (step);

      if (n_bits == 0)
        continue;

      g_string_append_printf (
          markup, "%s<span background=\"#%06x\">",
          markup->len > 0 ? "<span size=\"50%\"> </span>" : "",
          sg_color_mix (palette.background, sg_trace_get_role_hue (step->role), TINT_STRENGTH));
      sg_markv_trace_append_bits (trace, step->first_bit, MIN (n_bits, max_bits), markup);
      g_string_append (markup, "</span>");
      if (n_bits > max_bits)
        return g_string_free (g_string_append (markup, "…"), FALSE);

      max_bits -= n_bits;
    }

  return g_string_free (markup, FALSE);
}

void
sg_trace_append_words (const guint32 *words, guint max_words, GString *out)
{
  guint length = words != NULL ? sg_spirv_length (words) : 0;

  for (guint i = 0; i < MIN (length, max_words); i++)
    g_string_append_printf (out, i == 0 ? "%08x" : " %x", words[i]);
  if (length > max_words)
    g_string_append (out, " …");
}

char *
sg_trace_format_cost (guint64 n_bits)
{
  g_autofree char *number = g_strdup_printf ("%'" G_GUINT64_FORMAT, n_bits);

  /* Translators: %s is a number. */
  return g_strdup_printf (ngettext ("%s bit", "%s bits", n_bits), number);
}
