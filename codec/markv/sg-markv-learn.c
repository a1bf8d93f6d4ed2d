#include "config.h"

#include "codec/markv/sg-markv-learn.h"

#include <math.h>
#include <stdlib.h>

/* Learning takes two sweeps. The first goes from the general contexts to the specific, and keeps
 * a table only if it saves clearly more than its size. The second goes back, and weighs each table
 * by the fields that no more specific one takes care of. */

/* In bits: what a table and each of its codes must save, and what a surprise adds to a code. */
#define TABLE_PRICE 60
#define CODE_PRICE 8
#define SURPRISE_PRICE 2

/* Shares of a table's weight. */
#define SURE_SHARE 0.8
#define MAX_MISS_SHARE 0.2
#define ESCAPE_SHARE 0.01

#define NOVELTY 0.8        /* the weight that each symbol adds to the escape */
#define SERVED_WEIGHT 0.04 /* of a field that a more specific table takes care of */
#define FAMILY_POWER 0.85

#define MAX_CODES 8192
#define LAST_LEVEL (SG_MARKV_N_CONTEXTS - 1)
#define PLAIN_PRICE 24

typedef struct
{
  SgMarkvSymbol key;
  double weight;
  double family_weight; /* of the family being counted */
  guint32 family;
  guint n_families;
  guint length;
  gboolean is_kept;
} Tally;

typedef struct
{
  const SgMarkvExample *examples;
  float *costs;   /* of each example, with the tables so far */
  guint8 *served; /* whether a more specific table has its symbol */
  guint min_families;
  guint level;

  const guint64 *group; /* the examples of one context: their indexes, below the context */
  guint n_group;
  GHashTable *tallies;
} Learner;

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  guint64 one = *(const guint64 *) a;
  guint64 other = *(const guint64 *) b;

  return one < other ? -1 : one > other;
}

static guint
hash_key (gconstpointer data)
{
  SgMarkvSymbol key = *(const SgMarkvSymbol *) data;

  return sg_markv_mix (key >> 32, key);
}

static Tally *
get_tally (Learner *self, SgMarkvSymbol key)
{
  Tally *tally = g_hash_table_lookup (self->tallies, &key);

  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->key = key;
      g_hash_table_add (self->tallies, tally);
    }

  return tally;
}

/* One family's habit counts for less than the same number of uses spread over many. */
static void
close_family (Tally *tally)
{
  tally->weight +=
      tally->family_weight > 1 ? pow (tally->family_weight, FAMILY_POWER) : tally->family_weight;
  tally->family_weight = 0;
}

static void
count (Tally *tally, guint32 family, double weight)
{
  if (tally->n_families == 0 || tally->family != family)
    {
      close_family (tally);
      tally->family = family;
      tally->n_families++;
    }
  tally->family_weight += weight;
}

/* The first context of most fields tells only how good the guess is. */
static gboolean
may_choose (const Learner *self, const SgMarkvField *field, guint choice)
{
  return self->level > 0 || field->role >= SG_MARKV_ROLE_TEXT ||
         sg_markv_way (field->choices[choice]) == SG_MARKV_WAY_GUESS;
}

/* The first of a field's choices that the table keeps, or the escape. */
static Tally *
choose (Learner *self, const SgMarkvField *field)
{
  for (guint i = 0; i < field->n_choices; i++)
    {
      SgMarkvSymbol key = sg_markv_symbol_to_key (field->choices[i]);
      Tally *tally = g_hash_table_lookup (self->tallies, &key);

      if (tally != NULL && tally->is_kept && may_choose (self, field, i))
        return tally;
    }

  return get_tally (self, SG_MARKV_ESCAPE);
}

/* Keeps the symbols that enough families use, giving each field's choices a turn in order. */
static void
select_symbols (Learner *self)
{
  guint n_kept = 0;

  get_tally (self, SG_MARKV_ESCAPE)->is_kept = TRUE;
  for (guint choice = 0; choice < SG_MARKV_MAX_CHOICES; choice++)
    for (guint i = 0; i < self->n_group; i++)
      {
        const SgMarkvExample *example = &self->examples[(guint32) self->group[i]];
        const SgMarkvField *field = &example->field;
        SgMarkvSymbol key;
        gboolean is_general;
        Tally *tally;

        if (choice >= field->n_choices || !may_choose (self, field, choice) ||
            (choice > 0 && self->level < LAST_LEVEL &&
             choose (self, field)->key != SG_MARKV_ESCAPE))
          continue;

        key = sg_markv_symbol_to_key (field->choices[choice]);
        is_general = self->level == LAST_LEVEL &&
                     (field->role == SG_MARKV_ROLE_OPCODE || field->role >= SG_MARKV_ROLE_ENUM ||
                      sg_markv_way (key) > SG_MARKV_WAY_DESCRIPTOR);
        tally = get_tally (self, key);
        count (tally, example->family, 0);
        if (!tally->is_kept && n_kept < MAX_CODES &&
            (is_general || tally->n_families >= self->min_families))
          {
            tally->is_kept = TRUE;
            n_kept++;
          }
      }
}

/* Other shaders surprise more often than the examples do, and repeat their own habits. */
static void
add_margins (Learner *self, double total, guint n_codes)
{
  const SgMarkvField *field = &self->examples[(guint32) self->group[0]].field;
  double margin = total * ESCAPE_SHARE + (self->level > 0 ? n_codes * NOVELTY : 0);
  Tally *guess;

  get_tally (self, SG_MARKV_ESCAPE)->weight += margin;
  if (field->role == SG_MARKV_ROLE_TEXT || field->role == SG_MARKV_ROLE_COUNT)
    return;

  guess = get_tally (self, SG_MARKV_GUESS);
  guess->is_kept = TRUE;
  guess->weight += margin;
}

static void
weigh_symbols (Learner *self)
{
  GHashTableIter iter;
  Tally *tally;
  double total = 0;
  guint n_codes = 0;

  for (guint i = 0; i < self->n_group; i++)
    {
      guint32 index = self->group[i];
      const SgMarkvExample *example = &self->examples[index];

      count (choose (self, &example->field), example->family,
             example->weight * (self->served[index] ? SERVED_WEIGHT : 1));
    }

  g_hash_table_iter_init (&iter, self->tallies);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tally, NULL))
    {
      close_family (tally);
      total += tally->weight;
      n_codes += tally->is_kept;
    }

  add_margins (self, total, n_codes);
}

static void
judge_sureness (const Learner *self, SgMarkvDraftTable *table)
{
  const SgMarkvField *field = &self->examples[(guint32) self->group[0]].field;
  double total = 0;

  for (guint i = 0; i < table->n_codes; i++)
    total += table->codes[i].weight;

  for (guint i = 1; field->may_be_sure && i < table->n_codes; i++)
    table->is_sure |= table->codes[i].weight > total * SURE_SHARE;
}

/* Returns the table for the group, or NULL if it would hold nothing but an escape. */
static SgMarkvDraftTable *
draft_table (Learner *self)
{
  SgMarkvDraftTable *table;
  GHashTableIter iter;
  Tally *tally;

  g_hash_table_remove_all (self->tallies);
  select_symbols (self);
  weigh_symbols (self);

  table = g_malloc0 (sizeof *table + g_hash_table_size (self->tallies) * sizeof *table->codes);
  table->context = self->group[0] >> 32;
  g_hash_table_iter_init (&iter, self->tallies);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tally, NULL))
    if (tally->is_kept)
      table->codes[table->n_codes++] = (SgMarkvDraftCode){ tally->key, tally->weight };

  if (table->n_codes < 2)
    {
      g_free (table);
      return NULL;
    }

  qsort (table->codes, table->n_codes, sizeof *table->codes, compare_keys);
  sg_markv_assign_lengths (table->codes, table->n_codes);
  judge_sureness (self, table);
  for (guint i = 0; i < table->n_codes; i++)
    get_tally (self, table->codes[i].key)->length = table->codes[i].length;

  return table;
}

static float
price_example (Learner *self, const SgMarkvDraftTable *table, guint32 index)
{
  const Tally *tally = choose (self, &self->examples[index].field);
  gboolean is_escape = tally->key == SG_MARKV_ESCAPE;
  float price = tally->length;

  if (table->is_sure)
    price = tally->length == 1 && !is_escape ? 0.1f : price + SURPRISE_PRICE;

  return price + (is_escape ? self->costs[index] : sg_markv_key_extra_bits (tally->key));
}

/* A guess that is nearly always right needs its table even if the others foresee the examples as
 * well, for they will not foresee what other modules repeat. */
static gboolean
is_needed (Learner *self, const SgMarkvDraftTable *table)
{
  const SgMarkvField *field = &self->examples[(guint32) self->group[0]].field;
  double total = 0;

  if (self->level > 0 || field->role >= SG_MARKV_ROLE_TEXT)
    return self->level == LAST_LEVEL;

  for (guint i = 0; i < table->n_codes; i++)
    total += table->codes[i].weight;

  return table->codes[0].weight < total * MAX_MISS_SHARE;
}

static void
propose_table (Learner *self, GHashTable *tables)
{
  g_autofree SgMarkvDraftTable *table = NULL;
  const SgMarkvExample *first = &self->examples[(guint32) self->group[0]];
  const SgMarkvExample *last = &self->examples[(guint32) self->group[self->n_group - 1]];
  double gain = 0;

  if (self->min_families > 1 && first->family == last->family)
    return;

  table = draft_table (self);
  if (table == NULL || g_hash_table_contains (tables, GUINT_TO_POINTER (table->context)))
    return;

  for (guint i = 0; i < self->n_group; i++)
    {
      guint32 index = self->group[i];

      gain +=
          self->examples[index].weight * (self->costs[index] - price_example (self, table, index));
    }

  if (!is_needed (self, table) && gain < TABLE_PRICE + CODE_PRICE * table->n_codes)
    return;

  for (guint i = 0; i < self->n_group; i++)
    self->costs[(guint32) self->group[i]] = price_example (self, table, self->group[i]);

  g_hash_table_insert (tables, GUINT_TO_POINTER (self->group[0] >> 32), g_steal_pointer (&table));
}

static void
revise_table (Learner *self, GHashTable *tables)
{
  gpointer context = GUINT_TO_POINTER (self->group[0] >> 32);
  SgMarkvDraftTable *table = g_hash_table_contains (tables, context) ? draft_table (self) : NULL;

  if (table == NULL)
    return;

  g_hash_table_insert (tables, context, table);
  for (guint i = 0; i < self->n_group; i++)
    {
      guint32 index = self->group[i];

      self->served[index] |= choose (self, &self->examples[index].field)->key != SG_MARKV_ESCAPE;
    }
}

static void
visit_contexts (Learner *self,
                guint n_examples,
                void (*visit) (Learner *self, GHashTable *tables),
                GHashTable *tables)
{
  g_autofree guint64 *order = g_new (guint64, n_examples + 1);
  guint n_order = 0;

  for (guint i = 0; i < n_examples; i++)
    if (self->examples[i].field.first_level <= self->level)
      order[n_order++] = (guint64) self->examples[i].field.contexts[self->level] << 32 | i;
  qsort (order, n_order, sizeof *order, compare_keys);

  for (guint start = 0; start < n_order; start += self->n_group)
    {
      self->group = order + start;
      self->n_group = 1;
      while (start + self->n_group < n_order &&
             self->group[self->n_group] >> 32 == self->group[0] >> 32)
        self->n_group++;

      visit (self, tables);
    }
}

void
sg_markv_learn_tables (const SgMarkvExample *examples,
                       guint n_examples,
                       guint min_families,
                       GHashTable *tables)
{
  g_autofree float *costs = g_new (float, n_examples);
  g_autofree guint8 *served = g_new0 (guint8, n_examples);
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (hash_key, g_int64_equal, g_free, NULL);
  Learner self = { examples, costs, served, min_families, .tallies = tallies };

  for (guint i = 0; i < n_examples; i++)
    costs[i] = PLAIN_PRICE;

  for (guint i = 0; i <= LAST_LEVEL; i++)
    {
      self.level = LAST_LEVEL - i;
      visit_contexts (&self, n_examples, propose_table, tables);
    }

  for (self.level = 0; self.level <= LAST_LEVEL; self.level++)
    visit_contexts (&self, n_examples, revise_table, tables);
}
