#include "config.h"

#include "codec/markv/sg-markv-model-private.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <zlib.h>

#include "codec/sg-markv-resources.h"

#define RULE_SIZE 8
#define TABLE_SIZE 7
#define CODE_SIZE 6
#define MAX_GROWTH 3 /* of a table, from the file to memory */
#define CODE_SPACE (1u << SG_MARKV_MAX_CODE_LENGTH)

/* A table further than this from its slot betrays contexts that were chosen to collide. */
#define MAX_PROBES 256

typedef struct
{
  const guint8 *next;
  gsize n_left;
  guint32 header[SG_MARKV_MODEL_HEADER_LENGTH];
  guint32 offset; /* for the next table */
} Loader;

static const guint8 *
take (Loader *loader, guint64 size)
{
  const guint8 *start = loader->next;

  if (size > loader->n_left)
    return NULL;

  loader->next += size;
  loader->n_left -= size;
  return start;
}

static guint32
get_u32 (const guint8 *bytes)
{
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (guint32) bytes[3] << 24;
}

static gboolean
load_grammar (SgMarkvModel *self, Loader *loader)
{
  guint n_rules = loader->header[SG_MARKV_MODEL_HEADER_N_RULES];
  guint n_kinds = loader->header[SG_MARKV_MODEL_HEADER_N_KINDS];
  const guint8 *bytes = take (loader, (guint64) n_rules * RULE_SIZE + n_kinds);
  SgSpirvRule *rules;

  if (bytes == NULL)
    return FALSE;

  rules = g_new (SgSpirvRule, n_rules);
  for (guint i = 0; i < n_rules; i++, bytes += RULE_SIZE)
    rules[i] = (SgSpirvRule){ get_u32 (bytes), get_u32 (bytes + 4) };

  self->grammar = (SgSpirvGrammar){ rules, bytes, n_rules, n_kinds };
  return sg_spirv_grammar_is_sound (&self->grammar);
}

static gboolean
load_words (SgMarkvModel *self, Loader *loader)
{
  self->n_words = loader->header[SG_MARKV_MODEL_HEADER_N_WORDS];
  if (self->n_words > MIN (loader->n_left, G_MAXUINT16))
    return FALSE;

  self->words = g_new (SgMarkvWord, self->n_words);
  for (guint i = 0; i < self->n_words; i++)
    {
      const guint8 *length = take (loader, 1);
      const guint8 *bytes = length != NULL ? take (loader, *length) : NULL;

      if (bytes == NULL || *length == 0 || *length > SG_MARKV_MAX_WORD_LENGTH)
        return FALSE;

      self->words[i] = (SgMarkvWord){ bytes, *length };
    }

  return TRUE;
}

static gboolean
is_sound_key (SgMarkvSymbol key)
{
  guint n_bits =
      sg_markv_way (key) == SG_MARKV_WAY_FLOAT ? 32 - SG_MARKV_MANTISSA_BITS : SG_MARKV_BUCKET_BITS;

  return key >> (32 + SG_MARKV_WAY_BITS) == 0 &&
         (sg_markv_way (key) < SG_MARKV_WAY_FLOAT || (guint32) key >> n_bits == 0);
}

/* Checks that the lengths make a complete code with an escape, and hands out the codes. */
static gboolean
load_codes (SgMarkvTable *table, const guint8 *bytes)
{
  guint counts[SG_MARKV_MAX_CODE_LENGTH + 1] = { 0 };
  guint positions[SG_MARKV_MAX_CODE_LENGTH + 1];
  guint starts[SG_MARKV_MAX_CODE_LENGTH + 1];
  guint position = 0;
  guint start = 0;
  SgMarkvSymbol previous = 0;

  for (guint i = 0; i < table->n_codes; i++)
    counts[MIN (bytes[i * CODE_SIZE], SG_MARKV_MAX_CODE_LENGTH)]++;

  for (guint length = 1; length <= SG_MARKV_MAX_CODE_LENGTH; length++)
    {
      positions[length] = position;
      starts[length] = start;
      position += counts[length];
      start += counts[length] * (CODE_SPACE >> length);
    }

  if (counts[0] > 0 || start != CODE_SPACE)
    return FALSE;

  for (guint i = 0; i < table->n_codes; i++, bytes += CODE_SIZE)
    {
      SgMarkvSymbol key = SG_MARKV_SYMBOL (bytes[1], get_u32 (bytes + 2));
      SgMarkvCode code;

      if (bytes[0] > SG_MARKV_MAX_CODE_LENGTH || !is_sound_key (key) ||
          (i + 1 == table->n_codes) != (key == SG_MARKV_ESCAPE) || (i > 0 && key >= previous))
        return FALSE;

      previous = key;
      code = (SgMarkvCode){ sg_markv_key_to_symbol (key), bytes[1], bytes[0],
                            sg_markv_key_extra_bits (key), starts[bytes[0]] };
      starts[code.length] += CODE_SPACE >> code.length;
      sg_markv_table_get_order (table)[table->n_codes - 1 - i] = positions[code.length];
      sg_markv_table_get_codes (table)[positions[code.length]++] = code;
    }

  return TRUE;
}

/* With as many entries as codes, a search that starts from one rarely takes a step. */
static void
build_index (SgMarkvTable *table)
{
  const SgMarkvCode *codes = sg_markv_table_get_codes (table);
  guint position = 0;

  for (guint i = 0; i < CODE_SPACE >> table->index_shift; i++)
    {
      while (position + 1 < table->n_codes && codes[position + 1].start <= i << table->index_shift)
        position++;
      table->index[i] = position;
    }
}

static gboolean
add_slot (SgMarkvModel *self, guint32 context, guint32 offset)
{
  for (guint i = 0; i < MAX_PROBES; i++)
    {
      SgMarkvSlot *slot = &self->slots[(context + i) & self->slot_mask];

      if (slot->offset == 0)
        {
          *slot = (SgMarkvSlot){ context, offset };
          return TRUE;
        }
    }

  return FALSE;
}

static gboolean
load_table (SgMarkvModel *self, Loader *loader)
{
  SgMarkvTable *table = (SgMarkvTable *) (self->tables + loader->offset);
  const guint8 *head = take (loader, TABLE_SIZE);
  guint n_codes = head != NULL ? head[4] | head[5] << 8 : 0;
  const guint8 *codes = take (loader, n_codes * CODE_SIZE);

  if (n_codes < 2 || n_codes > CODE_SPACE || codes == NULL)
    return FALSE;

  *table = (SgMarkvTable){ n_codes, SG_MARKV_MAX_CODE_LENGTH - g_bit_storage (n_codes - 1),
                           head[6] != 0 };
  if (!load_codes (table, codes) || (table->is_sure && sg_markv_table_get_order (table)[0] == 0) ||
      !add_slot (self, get_u32 (head), loader->offset))
    return FALSE;

  build_index (table);
  loader->offset =
      (guint8 *) (sg_markv_table_get_order (table) + n_codes + n_codes % 2) - self->tables;
  return TRUE;
}

static gboolean
load_tables (SgMarkvModel *self, Loader *loader)
{
  guint n_tables = loader->header[SG_MARKV_MODEL_HEADER_N_TABLES];

  if (n_tables > loader->n_left / TABLE_SIZE)
    return FALSE;

  loader->offset = sizeof (SgMarkvTable);
  self->slot_mask = (1u << g_bit_storage (n_tables * 2 + 1)) - 1;
  self->slots = g_new0 (SgMarkvSlot, self->slot_mask + 1);
  self->tables = g_malloc (loader->offset + loader->n_left * MAX_GROWTH);

  for (guint i = 0; i < n_tables; i++)
    if (!load_table (self, loader))
      return FALSE;

  return loader->n_left == 0;
}

guint32
sg_markv_model_compute_id (const guint8 *contents, gsize size)
{
  gsize start = (SG_MARKV_MODEL_HEADER_ID + 1) * sizeof (guint32);

  return crc32_z (0, contents + start, size - start);
}

gboolean
sg_markv_model_has_magic (const guint8 *data, gsize size)
{
  return size >= sizeof (guint32) && get_u32 (data) == SG_MARKV_MODEL_MAGIC;
}

SgMarkvModel *
sg_markv_model_new (GBytes *contents, GError **error)
{
  g_autoptr (SgMarkvModel) self = g_atomic_rc_box_new0 (SgMarkvModel);
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);
  Loader loader = { data, size };

  if (take (&loader, sizeof loader.header) != NULL)
    for (guint i = 0; i < SG_MARKV_MODEL_HEADER_LENGTH; i++)
      loader.header[i] = get_u32 (data + i * sizeof (guint32));

  self->contents = g_bytes_ref (contents);
  self->id = loader.header[SG_MARKV_MODEL_HEADER_ID];

  if (size < sizeof loader.header || !sg_markv_model_has_magic (data, size))
    g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                         _ ("This is not a MARK-V model"));
  else if (loader.header[SG_MARKV_MODEL_HEADER_VERSION] != SG_MARKV_FORMAT_VERSION)
    g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_FORMAT,
                         _ ("The model is for another version of the MARK-V format"));
  else if (size > SG_MARKV_MAX_MODEL_SIZE)
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_LIMIT,
                 _ ("The model is larger than the limit of %u MiB"), SG_MARKV_MAX_MODEL_SIZE >> 20);
  else if (self->id != sg_markv_model_compute_id (data, size))
    g_set_error_literal (error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED,
                         _ ("The model is damaged: its checksum does not match"));
  else if (!load_grammar (self, &loader) || !load_words (self, &loader) ||
           !load_tables (self, &loader))
    g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED,
                 _ ("The model is damaged before byte %u"), (guint) (size - loader.n_left));
  else
    return g_steal_pointer (&self);

  return NULL;
}

SgMarkvModel *
sg_markv_model_ref (SgMarkvModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_model (gpointer data)
{
  SgMarkvModel *self = data;

  g_bytes_unref (self->contents);
  g_free ((gpointer) self->grammar.rules);
  g_free (self->words);
  g_free (self->tables);
  g_free (self->slots);
}

void
sg_markv_model_unref (SgMarkvModel *self)
{
  g_atomic_rc_box_release_full (self, clear_model);
}

static gpointer
load_builtin (gpointer unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = g_resource_lookup_data (
      sg_markv_get_resource (), "/io/github/seaglass/Seaglass/markv/shaders.model", 0, NULL);
  SgMarkvModel *model = sg_markv_model_new (contents, &error);

  g_assert_no_error (error);
  return model;
}

SgMarkvModel *
sg_markv_model_get_builtin (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_builtin, NULL);
}

guint32
sg_markv_model_get_id (const SgMarkvModel *self)
{
  return self->id;
}

int
sg_markv_word_compare (gconstpointer a, gconstpointer b)
{
  const SgMarkvWord *one = a;
  const SgMarkvWord *other = b;

  for (guint i = 0; i < MIN (one->length, other->length); i++)
    if (one->bytes[i] != other->bytes[i])
      return one->bytes[i] - other->bytes[i];

  return (int) one->length - (int) other->length;
}

int
sg_markv_model_find_word (const SgMarkvModel *self, const guint8 *bytes, guint length)
{
  SgMarkvWord wanted = { bytes, length };
  const SgMarkvWord *found = NULL;

  if (self->n_words > 0)
    found = bsearch (&wanted, self->words, self->n_words, sizeof wanted, sg_markv_word_compare);

  return found != NULL ? found - self->words : -1;
}
