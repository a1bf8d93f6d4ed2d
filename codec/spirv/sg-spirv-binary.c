#include "config.h"

#include "codec/spirv/sg-spirv-binary.h"

#include <glib/gi18n.h>

gboolean
sg_spirv_has_magic (const guint8 *data, gsize size)
{
  return size >= 4 &&
         (memcmp (data, "\x03\x02\x23\x07", 4) == 0 || memcmp (data, "\x07\x23\x02\x03", 4) == 0);
}

static void
swap_if_foreign (SgSpirvBinary *self, guint n_words)
{
  if (self->is_big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN))
    for (guint i = 0; i < n_words; i++)
      self->words[i] = GUINT32_SWAP_LE_BE (self->words[i]);
}

static gboolean
check_header (const guint8 *data, gsize size, GError **error)
{
  if (!sg_spirv_has_magic (data, size))
    g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                         size == 0 ? _ ("The file is empty") : _ ("This is not a SPIR-V module"));
  else if (size < SG_SPIRV_HEADER_WORDS * sizeof (guint32))
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED,
                 _ ("The file ends inside its header, at byte %u"), (guint) size);
  else if (size / 4 > SG_SPIRV_MAX_WORDS)
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_LIMIT,
                 _ ("The module is larger than the limit of %u MiB"), SG_SPIRV_MAX_WORDS >> 18);
  else
    return TRUE;

  return FALSE;
}

gboolean
sg_spirv_binary_load (SgSpirvBinary *self, GBytes *contents, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);

  *self = (SgSpirvBinary){ 0 };
  if (!check_header (data, size, error))
    return FALSE;

  self->words = g_memdup2 (data, size);
  self->is_big_endian = data[0] == SG_SPIRV_MAGIC >> 24;
  swap_if_foreign (self, size / 4);

  for (self->n_words = SG_SPIRV_HEADER_WORDS; self->n_words * 4 < size; self->n_instructions++)
    {
      guint n_left = size / 4 - self->n_words;
      guint length = n_left > 0 ? sg_spirv_length (self->words + self->n_words) : 1;

      if (length == 0)
        {
          g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED,
                       /* Translators: an instruction's number, and a position in the file. */
                       _ ("Instruction %u, at byte %u, has a length of zero"), self->n_instructions,
                       self->n_words * 4);
          return FALSE;
        }

      if (length > n_left)
        {
          g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED,
                       /* Translators: an instruction's number, and a position in the file. */
                       _ ("The file ends inside instruction %u, which starts at byte %u"),
                       self->n_instructions, self->n_words * 4);
          return FALSE;
        }

      self->n_words += length;
    }

  return TRUE;
}

void
sg_spirv_binary_clear (SgSpirvBinary *self)
{
  g_clear_pointer (&self->words, g_free);
}

GBytes *
sg_spirv_binary_steal (SgSpirvBinary *self)
{
  swap_if_foreign (self, self->n_words);
  return g_bytes_new_take (g_steal_pointer (&self->words), self->n_words * sizeof (guint32));
}

guint
sg_spirv_measure_string (const guint32 *words, guint n_words)
{
  for (guint i = 0; i < n_words; i++)
    for (guint shift = 0; shift < 32; shift += 8)
      if ((words[i] >> shift & 0xff) == 0)
        return words[i] >> shift == 0 ? i + 1 : 0;

  return 0;
}
