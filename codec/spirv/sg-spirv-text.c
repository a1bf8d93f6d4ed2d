#include "config.h"

#include "codec/spirv/sg-spirv-text.h"

#include <math.h>
#include <spirv/unified1/spirv.h>

#define MAX_SET_NAME_WORDS 16

char *
sg_spirv_dup_string (const guint32 *words, guint n_words)
{
  char *text = g_malloc0 (n_words * sizeof (guint32) + 1);

  for (guint i = 0; i < n_words * sizeof (guint32); i++)
    text[i] = sg_spirv_string_byte (words, i);

  return text;
}

void
sg_spirv_append_quoted (const char *tainted, gsize length, GString *out)
{
  static const char special[] = "\"\\\n\r\t";
  static const char letters[] = "\"\\nrt";
  const char *end = tainted + length;

  g_string_append_c (out, '"');
  while (tainted < end)
    {
      gunichar character = g_utf8_get_char_validated (tainted, end - tainted);
      const char *found = memchr (special, *tainted, sizeof special - 1);

      if (found != NULL)
        g_string_append_printf (out, "\\%c", letters[found - special]);
      else if (!g_unichar_validate (character) || !g_unichar_isprint (character))
        g_string_append_printf (out, "\\x%02x", (guint8) *tainted);
      else
        {
          g_string_append_unichar (out, character);
          tainted = g_utf8_next_char (tainted) - 1;
        }
      tainted++;
    }
  g_string_append_c (out, '"');
}

void
sg_spirv_append_opcode (guint opcode, GString *out)
{
  const char *name = sg_spirv_get_name (SG_SPIRV_OPCODE, opcode);

  if (name != NULL)
    g_string_append (out, name);
  else
    g_string_append_printf (out, "Op%u", opcode);
}

static void
append_name (const char *name, guint32 value, GString *out)
{
  if (name != NULL)
    g_string_append (out, name);
  else
    g_string_append_printf (out, "%u", value);
}

static void
append_mask (guint kind, guint32 mask, GString *out)
{
  if (mask == 0)
    g_string_append (out, "None");

  for (; mask != 0; mask &= mask - 1)
    {
      append_name (sg_spirv_get_name (kind, __builtin_ctz (mask)), mask & -mask, out);
      if ((mask & (mask - 1)) != 0)
        g_string_append_c (out, '|');
    }
}

static const char *
find_extended_name (const SgSpirvModule *module, guint32 set, guint32 number)
{
  const guint32 *import = sg_spirv_module_find_as (module, set, SpvOpExtInstImport, 3);
  g_autofree char *name = NULL;

  if (import == NULL)
    return NULL;

  name = sg_spirv_dup_string (import + 2, MIN (sg_spirv_length (import) - 2, MAX_SET_NAME_WORDS));
  for (guint i = 0; SG_SPIRV_FIRST_SET + i <= G_MAXUINT8; i++)
    if (g_strcmp0 (name, sg_spirv_get_name (SG_SPIRV_SET, i)) == 0)
      return sg_spirv_get_name (SG_SPIRV_FIRST_SET + i, number);

  return NULL;
}

static double
read_float (guint64 bits, guint width)
{
  union
  {
    guint64 bits;
    double real;
  } wide = { bits };
  union
  {
    guint32 bits;
    float real;
  } narrow = { bits };
  guint exponent = bits >> 10 & 31;
  guint fraction = bits & 1023;

  if (width != 16)
    return width == 64 ? wide.real : narrow.real;

  if (exponent == 31)
    return fraction != 0 ? NAN : bits >> 15 & 1 ? -INFINITY : INFINITY;

  return ldexp (exponent > 0 ? fraction + 1024 : 2 * fraction, (int) exponent - 25) *
         (bits >> 15 & 1 ? -1 : 1);
}

/* With the fewest digits, from six up, that read back the same. */
static void
append_float (double number, guint width, GString *out)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint n_digits = 6; n_digits <= 17; n_digits++)
    {
      char format[8];
      double again;

      g_snprintf (format, sizeof format, "%%.%ug", n_digits);
      again = g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, number), NULL);
      if (width == 64 ? again == number : (float) again == (float) number)
        break;
    }

  g_string_append (out, text);
}

static void
append_typed_number (const SgSpirvOperand *operand, GString *out)
{
  const guint32 *real = sg_spirv_module_find_as (operand->module, operand->type, SpvOpTypeFloat, 3);
  const guint32 *whole = sg_spirv_module_find_as (operand->module, operand->type, SpvOpTypeInt, 4);
  gboolean is_wide = operand->n_words > 1;
  guint64 bits = operand->words[0] | (is_wide ? (guint64) operand->words[1] << 32 : 0);

  /* A fourth word names an encoding other than IEEE 754's. */
  if (real != NULL && sg_spirv_length (real) == 3)
    append_float (read_float (bits, real[2]), real[2], out);
  else if (whole != NULL && whole[3] != 0)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, is_wide ? (gint64) bits : (gint32) bits);
  else
    g_string_append_printf (out, "%" G_GUINT64_FORMAT, bits);
}

void
sg_spirv_append_operand (const SgSpirvOperand *operand, GString *out)
{
  guint32 word = *operand->words;

  if (sg_spirv_kind_is_id (operand->kind))
    g_string_append_printf (out, "%%%u", word);
  else if (sg_spirv_kind_is_mask (operand->kind))
    append_mask (operand->kind, word, out);
  else if (operand->kind == SG_SPIRV_TYPED_NUMBER)
    append_typed_number (operand, out);
  else if (operand->kind == SG_SPIRV_EXTENDED)
    append_name (find_extended_name (operand->module, operand->words[-1], word), word, out);
  else if (operand->kind == SG_SPIRV_STRING)
    {
      g_autofree char *text = sg_spirv_dup_string (operand->words, operand->n_words);

      sg_spirv_append_quoted (text, strlen (text), out);
    }
  else
    {
      const char *name = sg_spirv_get_name (operand->kind, word);

      append_name (name != NULL && operand->kind == SG_SPIRV_OPCODE ? name + strlen ("Op") : name,
                   word, out);
    }
}

void
sg_spirv_append_instruction (const SgSpirvModule *module, guint index, GString *out)
{
  const guint32 *words = sg_spirv_module_get (module, index);
  guint32 result = sg_spirv_get_result (words);
  gboolean is_known = sg_spirv_get_name (SG_SPIRV_OPCODE, sg_spirv_opcode (words)) != NULL;
  SgSpirvOperand operand;

  if (result != 0)
    g_string_append_printf (out, "%%%u = ", result);
  sg_spirv_append_opcode (sg_spirv_opcode (words), out);

  sg_spirv_operand_init (&operand, module, index);
  while (sg_spirv_operand_next (&operand))
    if (operand.kind != SG_SPIRV_RESULT || result == 0)
      {
        g_string_append_c (out, ' ');
        if (is_known)
          sg_spirv_append_operand (&operand, out);
        else
          append_name (NULL, *operand.words, out);
      }
}
