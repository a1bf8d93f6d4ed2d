#include "config.h"

#include "codec/markv/sg-markv-trainer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "codec/markv/sg-markv-coder.h"
#include "codec/markv/sg-markv-learn.h"

#define MIN_FAMILIES 4
#define MAX_WORDS 4096

/* The fields of a module with more words than this count for less. */
#define FULL_WEIGHT_WORDS 4000.0

typedef struct
{
  SgSpirvBinary binary;
  guint family;
} Module;

typedef struct
{
  SgMarkvWord word;
  guint family;
  guint n_families;
} WordTally;

struct _SgMarkvTrainer
{
  GArray *modules;
  gsize size;
};

static void
clear_module (gpointer module)
{
  sg_spirv_binary_clear (&((Module *) module)->binary);
}

SgMarkvTrainer *
sg_markv_trainer_new (void)
{
  SgMarkvTrainer *self = g_new0 (SgMarkvTrainer, 1);

  self->modules = g_array_new (FALSE, FALSE, sizeof (Module));
  g_array_set_clear_func (self->modules, clear_module);
  return self;
}

void
sg_markv_trainer_free (SgMarkvTrainer *self)
{
  g_array_unref (self->modules);
  g_free (self);
}

gboolean
sg_markv_trainer_add (SgMarkvTrainer *self, GBytes *spirv, guint family, GError **error)
{
  Module module = { .family = family };

  if (g_bytes_get_size (spirv) > SG_MARKV_MAX_TRAINING_SIZE - self->size)
    {
      g_set_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_LIMIT,
                   _ ("The modules together exceed the limit of %u MiB for training"),
                   SG_MARKV_MAX_TRAINING_SIZE >> 20);
      return FALSE;
    }

  if (!sg_spirv_binary_load (&module.binary, spirv, error))
    {
      clear_module (&module);
      return FALSE;
    }

  self->size += g_bytes_get_size (spirv);
  g_array_append_val (self->modules, module);
  return TRUE;
}

/* Writing the file */

static void
put_number (GByteArray *out, guint32 number, guint size)
{
  guint32 bytes = GUINT32_TO_LE (number);

  g_byte_array_append (out, (const guint8 *) &bytes, size);
}

/* Returns the number of rules. Those that only name an enumerant are left out. */
static guint
put_grammar (GByteArray *out, const SgSpirvGrammar *grammar)
{
  guint n_rules = 0;

  for (const SgSpirvRule *rule = grammar->rules; rule < grammar->rules + grammar->n_rules; rule++)
    if (rule->key >> 24 == SG_SPIRV_OPCODE || grammar->kinds[rule->first] != SG_SPIRV_END)
      {
        put_number (out, rule->key, 4);
        put_number (out, rule->first, 4);
        n_rules++;
      }

  g_byte_array_append (out, grammar->kinds, grammar->n_kinds);
  return n_rules;
}

static int
compare_contexts (gconstpointer a, gconstpointer b)
{
  guint32 one = ((const SgMarkvDraftTable *) a)->context;
  guint32 other = ((const SgMarkvDraftTable *) b)->context;

  return one < other ? -1 : one > other;
}

static void
put_tables (GByteArray *out, GHashTable *tables)
{
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_values (tables), compare_contexts);

  for (const GList *item = sorted; item != NULL; item = item->next)
    {
      const SgMarkvDraftTable *table = item->data;

      put_number (out, table->context, 4);
      put_number (out, table->n_codes, 2);
      put_number (out, table->is_sure, 1);
      for (guint i = table->n_codes; i-- > 0;)
        {
          put_number (out, table->codes[i].length, 1);
          put_number (out, table->codes[i].key >> 32, 1);
          put_number (out, table->codes[i].key, 4);
        }
    }
}

static GBytes *
write_model (const GArray *words, GHashTable *tables)
{
  guint32 header[SG_MARKV_MODEL_HEADER_LENGTH] = { SG_MARKV_MODEL_MAGIC, SG_MARKV_FORMAT_VERSION };
  GByteArray *out = g_byte_array_set_size (g_byte_array_new (), sizeof header);
  guint32 *stored;

  header[SG_MARKV_MODEL_HEADER_N_RULES] = put_grammar (out, &sg_spirv_grammar);
  header[SG_MARKV_MODEL_HEADER_N_KINDS] = sg_spirv_grammar.n_kinds;
  header[SG_MARKV_MODEL_HEADER_N_WORDS] = words->len;
  for (guint i = 0; i < words->len; i++)
    {
      const SgMarkvWord *word = &g_array_index (words, WordTally, i).word;

      put_number (out, word->length, 1);
      g_byte_array_append (out, word->bytes, word->length);
    }
  header[SG_MARKV_MODEL_HEADER_N_TABLES] = g_hash_table_size (tables);
  put_tables (out, tables);

  stored = (guint32 *) out->data;
  for (guint i = 0; i < G_N_ELEMENTS (header); i++)
    stored[i] = GUINT32_TO_LE (header[i]);
  stored[SG_MARKV_MODEL_HEADER_ID] =
      GUINT32_TO_LE (sg_markv_model_compute_id (out->data, out->len));
  return g_byte_array_free_to_bytes (out);
}

/* A model of what has been learnt so far, for the next stage to code with. */
static SgMarkvModel *
make_model (const GArray *words, GHashTable *tables)
{
  g_autoptr (GBytes) contents = write_model (words, tables);
  g_autoptr (GError) error = NULL;
  SgMarkvModel *model = sg_markv_model_new (contents, &error);

  g_assert_no_error (error);
  return model;
}

/* The vocabulary */

static void
count_word (GTree *tallies, const guint8 *bytes, guint length, guint family)
{
  WordTally wanted = { { bytes, length }, family, 1 };
  WordTally *tally;

  if (length < 2 || length > SG_MARKV_MAX_WORD_LENGTH)
    return;

  tally = g_tree_lookup (tallies, &wanted);
  if (tally == NULL)
    {
      tally = g_malloc (sizeof wanted + length);
      *tally = wanted;
      tally->word.bytes = memcpy (tally + 1, bytes, length);
      g_tree_insert (tallies, tally, tally);
    }
  else if (tally->family != family)
    {
      tally->family = family;
      tally->n_families++;
    }
}

/* Counts whole strings, with their terminators, and the words in them. */
static void
count_words (GTree *tallies, Module *module, const SgMarkvModel *model)
{
  g_auto (SgMarkvCoder) coder = { 0 };

  sg_markv_coder_init (&coder, model, &module->binary, NULL);
  for (guint i = 0; i < module->binary.n_instructions; i++)
    sg_markv_coder_step (&coder);

  for (guint i = 0; i < coder.text.starts->len; i++)
    {
      const guint8 *string = coder.text.bytes->data + g_array_index (coder.text.starts, guint32, i);
      guint length = strlen ((const char *) string);

      count_word (tallies, string, length + 1, module->family);
      for (guint k = 0; k < length; k++)
        count_word (tallies, string + k, sg_markv_text_measure_word (string, k), module->family);
    }
}

static int
compare_popularity (gconstpointer a, gconstpointer b)
{
  return (int) ((const WordTally *) b)->n_families - (int) ((const WordTally *) a)->n_families;
}

/* A whole string must be more common than a word, as it is of no use inside another. */
static void
select_words (GTree *tallies, guint min_families, GArray *words)
{
  for (GTreeNode *node = g_tree_node_first (tallies); node != NULL; node = g_tree_node_next (node))
    {
      const WordTally *tally = g_tree_node_value (node);
      gboolean is_whole = tally->word.bytes[tally->word.length - 1] == 0;

      if (tally->n_families >= (is_whole ? 2 * min_families - 1 : MIN (min_families, 2)))
        g_array_append_vals (words, tally, 1);
    }

  g_array_sort (words, compare_popularity);
  g_array_set_size (words, MIN (words->len, MAX_WORDS));
  g_array_sort (words, sg_markv_word_compare);
}

/* The tables */

/* Lists the fields of the opcodes, which depend on the other tables, or else all the others. */
static void
collect_examples (GArray *examples, Module *module, const SgMarkvModel *model, gboolean of_opcodes)
{
  g_auto (SgMarkvCoder) coder = { 0 };
  float weight = fmin (1, sqrt (FULL_WEIGHT_WORDS / module->binary.n_words));

  sg_markv_coder_init (&coder, model, &module->binary, NULL);
  for (guint i = 0; i < module->binary.n_instructions; i++)
    {
      gboolean has_surprise;

      sg_markv_coder_step (&coder);
      has_surprise = sg_markv_flag_surprise (model, coder.fields, coder.n_fields);
      for (guint k = of_opcodes ? 0 : 1; k < (of_opcodes ? 1 : coder.n_fields); k++)
        if (has_surprise || !coder.fields[k].is_presumed)
          g_array_append_vals (examples,
                               &(SgMarkvExample){ coder.fields[k], module->family, weight }, 1);
    }
}

static int
compare_families (gconstpointer a, gconstpointer b)
{
  guint one = ((const Module *) a)->family;
  guint other = ((const Module *) b)->family;

  return one < other ? -1 : one > other;
}

/* With few families there is nothing to compare, and all that they do is learnt. */
static guint
choose_min_families (const GArray *modules)
{
  guint n_families = 0;

  for (guint i = 0; i < modules->len; i++)
    n_families += i == 0 || compare_families (&g_array_index (modules, Module, i - 1),
                                              &g_array_index (modules, Module, i)) != 0;

  return MIN (1 + n_families / 8, MIN_FAMILIES);
}

static int
compare_words (gconstpointer a, gconstpointer b, gpointer unused)
{
  return sg_markv_word_compare (a, b);
}

GBytes *
sg_markv_trainer_finish (SgMarkvTrainer *self)
{
  g_autoptr (GHashTable) tables = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GTree) tallies = g_tree_new_full (compare_words, NULL, g_free, NULL);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (WordTally));
  g_autoptr (SgMarkvModel) bare = make_model (words, tables);
  guint min_families;

  g_array_sort (self->modules, compare_families);
  min_families = choose_min_families (self->modules);

  for (guint i = 0; i < self->modules->len; i++)
    count_words (tallies, &g_array_index (self->modules, Module, i), bare);
  select_words (tallies, min_families, words);

  for (guint stage = 0; stage < 2; stage++)
    {
      g_autoptr (SgMarkvModel) model = make_model (words, tables);
      g_autoptr (GArray) examples = g_array_new (FALSE, FALSE, sizeof (SgMarkvExample));

      for (guint i = 0; i < self->modules->len; i++)
        collect_examples (examples, &g_array_index (self->modules, Module, i), model, stage == 1);
      sg_markv_learn_tables ((const SgMarkvExample *) examples->data, examples->len, min_families,
                             tables);
    }

  return write_model (words, tables);
}
