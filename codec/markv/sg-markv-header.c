#include "config.h"

#include "codec/markv/sg-markv-header.h"

#include <glib/gi18n.h>
#include <zlib.h>

#include "codec/sg-markv.h"

#define MAGIC 0x07230303u

enum
{
  WORD_MAGIC,
  WORD_VERSION,
  WORD_MODEL,
  WORD_CHECKSUM,
  N_WORDS,
};

/* The numbers that follow. The last two are there only if the form says so. */
enum
{
  NUMBER_FORM,
  NUMBER_TOOL,
  NUMBER_TOOL_VERSION,
  NUMBER_BOUND,
  NUMBER_N_INSTRUCTIONS,
  NUMBER_VERSION,
  NUMBER_SCHEMA,
  N_NUMBERS,
};

#define FORM_IS_BIG_ENDIAN 1
#define FORM_IS_UNUSUAL 2
#define FORM_MINOR_SHIFT 2
#define SPIRV_1_0 0x00010000u

static guint32
get_word (const guint8 *data, guint index)
{
  guint32 word;

  memcpy (&word, data + index * sizeof word, sizeof word);
  return GUINT32_FROM_LE (word);
}

gboolean
sg_markv_has_magic (const guint8 *data, gsize size)
{
  return size >= sizeof (guint32) && get_word (data, WORD_MAGIC) == MAGIC;
}

static guint
count_numbers (guint32 form)
{
  return form & FORM_IS_UNUSUAL ? N_NUMBERS : NUMBER_VERSION;
}

static void
write_number (GByteArray *out, guint32 number)
{
  do
    {
      guint8 byte = (number & 0x7f) | (number > 0x7f) << 7;

      g_byte_array_append (out, &byte, 1);
      number >>= 7;
    }
  while (number != 0);
}

void
sg_markv_header_write (GByteArray *out, const SgMarkvModel *model, const SgSpirvBinary *binary)
{
  const guint32 *header = binary->words;
  guint32 version = header[SG_SPIRV_HEADER_VERSION];
  gboolean is_usual = (version & ~0xff00u) == SPIRV_1_0 && header[SG_SPIRV_HEADER_SCHEMA] == 0;
  const guint32 words[N_WORDS] = { GUINT32_TO_LE (MAGIC), GUINT32_TO_LE (SG_MARKV_FORMAT_VERSION),
                                   GUINT32_TO_LE (model->id) };
  const guint32 numbers[N_NUMBERS] = {
    binary->is_big_endian |
        (is_usual ? (version >> 8 & 0xff) << FORM_MINOR_SHIFT : FORM_IS_UNUSUAL),
    header[SG_SPIRV_HEADER_GENERATOR] >> 16,
    header[SG_SPIRV_HEADER_GENERATOR] & 0xffff,
    header[SG_SPIRV_HEADER_BOUND],
    binary->n_instructions,
    version,
    header[SG_SPIRV_HEADER_SCHEMA],
  };

  g_byte_array_append (out, (const guint8 *) words, sizeof words);
  for (guint i = 0; i < count_numbers (numbers[NUMBER_FORM]); i++)
    write_number (out, numbers[i]);
}

static gboolean
check_version (guint32 version, GError **error)
{
  if (version >> 16 == 1)
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                 _ ("MARK-V 1.%u files cannot be read: only the build of SPIRV-Tools that wrote "
                    "one has the tables to decode it. Encode the SPIR-V module again."),
                 version & 0xffff);
  else if (version != SG_MARKV_FORMAT_VERSION)
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                 /* Translators: %u.%u is a version number. */
                 _ ("The file is damaged or newer than this program: it claims MARK-V version "
                    "%u.%u, and only 2.0 can be read"),
                 version >> 16, version & 0xffff);

  return version == SG_MARKV_FORMAT_VERSION;
}

static gboolean
check_model (guint32 id, const SgMarkvModel *model, GError **error)
{
  if (id == model->id)
    return TRUE;

  g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_MODEL,
               id == sg_markv_model_get_builtin ()->id
                   /* Translators: both placeholders are ids of models. */
                   ? _ ("The file needs the built-in model %08x, not model %08x")
                   /* Translators: both placeholders are ids of models. */
                   : _ ("The file needs model %08x, not model %08x"),
               id, model->id);
  return FALSE;
}

/* Returns the offset after the numbers, or 0 if the file ends first. */
static gsize
read_numbers (const guint8 *data, gsize size, guint32 *numbers)
{
  gsize offset = N_WORDS * sizeof (guint32);

  for (guint i = 0; i < count_numbers (numbers[NUMBER_FORM]); i++)
    for (guint shift = 0; shift < 32; shift += 7)
      {
        if (offset >= size)
          return 0;

        numbers[i] |= (data[offset] & 0x7fu) << shift;
        if (data[offset++] < 0x80)
          break;
      }

  return offset;
}

gsize
sg_markv_header_read (GBytes *markv,
                      const SgMarkvModel *model,
                      SgSpirvBinary *binary,
                      GError **error)
{
  guint32 numbers[N_NUMBERS] = { 0 };
  gsize size;
  const guint8 *data = g_bytes_get_data (markv, &size);
  gsize end = read_numbers (data, size, numbers);
  guint32 form = numbers[NUMBER_FORM];

  if (!sg_markv_has_magic (data, size))
    {
      g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                           size == 0 ? _ ("The file is empty")
                           : sg_spirv_has_magic (data, size)
                               ? _ ("This is a SPIR-V module, not a MARK-V file")
                               : _ ("This is not a MARK-V file"));
      return 0;
    }

  if (size >= WORD_MODEL * sizeof (guint32) &&
      !check_version (get_word (data, WORD_VERSION), error))
    return 0;

  if (end == 0)
    {
      g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED,
                   _ ("The file ends inside its header, at byte %u"), (guint) size);
      return 0;
    }

  if (!check_model (get_word (data, WORD_MODEL), model, error))
    return 0;

  *binary = (SgSpirvBinary){ g_new (guint32, SG_SPIRV_HEADER_WORDS), SG_SPIRV_HEADER_WORDS,
                             numbers[NUMBER_N_INSTRUCTIONS], form & FORM_IS_BIG_ENDIAN };
  binary->words[SG_SPIRV_HEADER_MAGIC] = SG_SPIRV_MAGIC;
  binary->words[SG_SPIRV_HEADER_VERSION] =
      form & FORM_IS_UNUSUAL ? numbers[NUMBER_VERSION] : SPIRV_1_0 | form >> FORM_MINOR_SHIFT << 8;
  binary->words[SG_SPIRV_HEADER_GENERATOR] =
      numbers[NUMBER_TOOL] << 16 | numbers[NUMBER_TOOL_VERSION];
  binary->words[SG_SPIRV_HEADER_BOUND] = numbers[NUMBER_BOUND];
  binary->words[SG_SPIRV_HEADER_SCHEMA] = numbers[NUMBER_SCHEMA];
  return end;
}

static guint32
compute_checksum (const guint8 *markv, gsize size, GBytes *spirv)
{
  gsize start = N_WORDS * sizeof (guint32);

  return crc32_z (crc32_z (0, g_bytes_get_data (spirv, NULL), g_bytes_get_size (spirv)),
                  markv + start, size - start);
}

void
sg_markv_header_seal (GByteArray *markv, GBytes *spirv)
{
  guint32 checksum = GUINT32_TO_LE (compute_checksum (markv->data, markv->len, spirv));

  memcpy (markv->data + WORD_CHECKSUM * sizeof checksum, &checksum, sizeof checksum);
}

gboolean
sg_markv_header_is_sealed (GBytes *markv, GBytes *spirv)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (markv, &size);

  return get_word (data, WORD_CHECKSUM) == compute_checksum (data, size, spirv);
}
