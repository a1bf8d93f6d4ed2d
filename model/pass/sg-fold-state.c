#include "config.h"

#include "model/pass/sg-fold-state.h"

typedef struct
{
  guint64 key;
  gboolean is_open;
} Choice;

static const char *const mode_words[SG_N_FOLD_MODES] = {
  "off", "auto", "scopes", "methods", "functions", "loops", "regions",
};

const char *
sg_fold_mode_to_string (SgFoldMode mode)
{
  return mode_words[mode];
}

gboolean
sg_fold_mode_parse (const char *word, SgFoldMode *mode)
{
  for (guint i = 0; i < SG_N_FOLD_MODES; i++)
    if (g_str_equal (word, mode_words[i]))
      {
        *mode = i;
        return TRUE;
      }

  return FALSE;
}

SgFoldState
sg_fold_state_copy (const SgFoldState *self)
{
  if (self->choices != NULL)
    g_array_ref (self->choices);
  if (self->groups != NULL)
    g_ptr_array_ref (self->groups);

  return *self;
}

void
sg_fold_state_clear (SgFoldState *self)
{
  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_pointer (&self->groups, g_ptr_array_unref);
}

gboolean
sg_fold_state_equal (const SgFoldState *self, const SgFoldState *other)
{
  g_autoptr (GVariant) a = NULL;
  g_autoptr (GVariant) b = NULL;

  if (self->choices == other->choices && self->groups == other->groups)
    return self->mode == other->mode && self->entered == other->entered;

  a = g_variant_ref_sink (sg_fold_state_serialize (self));
  b = g_variant_ref_sink (sg_fold_state_serialize (other));

  return g_variant_equal (a, b);
}

static int
compare_choices (gconstpointer left, gconstpointer right)
{
  const Choice *a = left, *b = right;

  return (a->key > b->key) - (a->key < b->key);
}

static const Choice *
find_choice (GArray *choices, guint64 key)
{
  guint index;

  if (choices == NULL ||
      !g_array_binary_search (choices, &(Choice){ key }, compare_choices, &index))
    return NULL;

  return &g_array_index (choices, Choice, index);
}

/* A chain of scopes may be joined otherwise in another phase, so both of its ends count. */
gboolean
sg_fold_state_find_choice (const SgFoldState *self, const SgScope *scope, gboolean *is_open)
{
  const Choice *choice = find_choice (self->choices, scope->key);

  if (choice == NULL)
    choice = find_choice (self->choices, scope->inner_key);
  if (choice != NULL)
    *is_open = choice->is_open;

  return choice != NULL;
}

/* Takes @choices, and keeps the first for each key. */
static void
set_choices (SgFoldState *self, GArray *choices)
{
  Choice *items = (Choice *) choices->data;
  guint n_kept = 0;

  g_array_sort (choices, compare_choices);
  for (guint i = 0; i < choices->len; i++)
    if (n_kept == 0 || items[i].key != items[n_kept - 1].key)
      items[n_kept++] = items[i];

  g_clear_pointer (&self->choices, g_array_unref);
  self->choices = g_array_set_size (choices, n_kept);
}

void
sg_fold_state_choose (SgFoldState *self, const GPtrArray *scopes, gboolean is_open)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (Choice));

  for (guint i = 0; i < scopes->len; i++)
    {
      const SgScope *scope = scopes->pdata[i];
      Choice ends[] = { { scope->key, is_open }, { scope->inner_key, is_open } };

      g_array_append_vals (choices, ends, G_N_ELEMENTS (ends));
    }

  if (self->choices != NULL)
    g_array_append_vals (choices, self->choices->data, self->choices->len);
  set_choices (self, choices);
}

static void
copy_groups_but (SgFoldState *self, guint unwanted)
{
  g_autoptr (GPtrArray) old = self->groups;

  self->groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; old != NULL && i < old->len; i++)
    if (i != unwanted)
      g_ptr_array_add (self->groups, g_array_ref (old->pdata[i]));
}

void
sg_fold_state_add_group (SgFoldState *self, const SgGraph *graph, SgIndexes nodes)
{
  GArray *ids = g_array_sized_new (FALSE, FALSE, sizeof (int), nodes.n_items);

  for (guint i = 0; i < nodes.n_items; i++)
    g_array_append_vals (ids, &graph->nodes[nodes.items[i]].id, 1);

  copy_groups_but (self, SG_NONE);
  g_ptr_array_add (self->groups, ids);
}

void
sg_fold_state_remove_group (SgFoldState *self, guint group)
{
  copy_groups_but (self, group);
}

GVariant *
sg_fold_state_serialize (const SgFoldState *self)
{
  GVariantBuilder choices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(tb)"));
  GVariantBuilder groups = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aai"));

  for (guint i = 0; self->choices != NULL && i < self->choices->len; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);

      g_variant_builder_add (&choices, "(tb)", choice->key, choice->is_open);
    }

  for (guint i = 0; self->groups != NULL && i < self->groups->len; i++)
    {
      const GArray *ids = self->groups->pdata[i];

      g_variant_builder_add_value (
          &groups,
          g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, ids->data, ids->len, sizeof (int)));
    }

  return g_variant_new (SG_FOLD_STATE_TYPE, mode_words[self->mode], self->entered, &choices,
                        &groups);
}

gboolean
sg_fold_state_deserialize (SgFoldState *self, GVariant *variant)
{
  g_autoptr (GVariantIter) choice_iter = NULL;
  g_autoptr (GVariantIter) group_iter = NULL;
  GArray *choices;
  GVariant *group;
  Choice choice;
  const char *word;
  guint64 entered;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (SG_FOLD_STATE_TYPE)))
    return FALSE;

  g_variant_get (variant, "(&sta(tb)aai)", &word, &entered, &choice_iter, &group_iter);
  if (!sg_fold_mode_parse (word, &self->mode))
    return FALSE;

  sg_fold_state_clear (self);
  self->entered = entered;

  choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  while (g_variant_iter_next (choice_iter, "(tb)", &choice.key, &choice.is_open))
    g_array_append_val (choices, choice);
  set_choices (self, choices);

  copy_groups_but (self, SG_NONE);
  while (g_variant_iter_loop (group_iter, "@ai", &group))
    {
      gsize n_ids;
      const int *ids = g_variant_get_fixed_array (group, &n_ids, sizeof (int));

      g_ptr_array_add (self->groups,
                       g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)), ids, n_ids));
    }

  return TRUE;
}
