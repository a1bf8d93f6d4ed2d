#include "config.h"

#include "model/color/sg-coloring.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "util/sg-text.h"

#define MAX_LABEL_LENGTH 60
#define MAX_KEYS 500

static const guint32 distinct_colors[SG_MAX_SHADES] = {
  SG_BLUE, SG_ORANGE, SG_GREEN, SG_PURPLE, SG_YELLOW, SG_RED, SG_TEAL, SG_PINK, SG_BROWN, SG_GRAY,
};

static const guint32 cold_to_hot[] = { 0x3d4fb8,  SG_BLUE,   SG_TEAL, SG_GREEN,
                                       SG_YELLOW, SG_ORANGE, SG_RED };

static const SgColorRules *
get_rules (const SgGraph *graph)
{
  static const SgColorRules none;

  return graph->dialect->colors != NULL ? graph->dialect->colors : &none;
}

/* The first of @keys, which may be NULL, that @node has. */
static const char *
find_key (const SgNode *node, const char *const *keys)
{
  for (; keys != NULL && *keys != NULL; keys++)
    if (sg_properties_lookup (&node->properties, *keys) != NULL)
      return *keys;

  return NULL;
}

/* A null value if the node has none. */
static SgValue
get_value (const SgGraph *graph, guint index, const char *key)
{
  const SgNode *node = &graph->nodes[index];
  const SgValue *value = sg_properties_lookup (&node->properties, key);

  if (value != NULL)
    return *value;
  if (g_str_equal (key, "class"))
    return (SgValue){ SG_VALUE_STRING, .string = sg_node_get_simple_class (node) };
  if (g_str_equal (key, "block") && node->block != SG_NONE)
    return (SgValue){ SG_VALUE_INTEGER, .integer = graph->blocks[node->block].id };
  return (SgValue){ SG_VALUE_NULL };
}

static void
add_shade (SgColoring *self, const char *label, guint32 rgb)
{
  self->shades[self->n_shades++] = (SgShade){ sg_text_to_line (label, MAX_LABEL_LENGTH), rgb };
}

static void
color_by_frequency (SgColoring *self, const SgGraph *graph)
{
  static const double bounds[] = { 0.01, 0.1, 0.99, 1.01, 10, 100 };
  static const char *const labels[] = {
    N_ ("Below 0.01"), N_ ("0.01 to 0.1"), N_ ("0.1 to 1"),     N_ ("Once per call"),
    N_ ("1 to 10"),    N_ ("10 to 100"),   N_ ("100 and more"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    add_shade (self, _ (labels[i]), cold_to_hot[i]);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const char *key = find_key (&graph->nodes[i], get_rules (graph)->frequency_keys);
      guint8 shade = 0;
      double frequency;

      if (key == NULL ||
          !sg_value_get_number (sg_properties_lookup (&graph->nodes[i].properties, key),
                                &frequency) ||
          isnan (frequency))
        continue;

      while (shade < G_N_ELEMENTS (bounds) && frequency >= bounds[shade])
        shade++;
      self->shade_of_node[i] = shade;
    }
}

static void
color_by_type (SgColoring *self, const SgGraph *graph, const SgColorRules *rules)
{
  for (const SgTypeColor *type = rules->types; type->label != NULL; type++)
    add_shade (self, _ (type->label), type->rgb);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue value = get_value (graph, i, rules->type_key);
      const char *text = sg_value_peek_text (&value, SG_TEXT_FULL);
      gsize min_length = 0;

      for (guint k = 0; text != NULL && k < self->n_shades; k++)
        for (const char *const *prefix = rules->types[k].prefixes; *prefix != NULL; prefix++)
          if (g_str_has_prefix (text, *prefix) && strlen (*prefix) >= min_length)
            {
              self->shade_of_node[i] = k;
              min_length = strlen (*prefix);
            }
    }
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double x = *(const double *) a, y = *(const double *) b;

  return (x > y) - (x < y);
}

/* The property's distinct values in order; NULL unless all are numbers. */
static GArray *
list_numbers (const SgGraph *graph, const char *key)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_distinct = 0;
  double number;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue value = get_value (graph, i, key);

      if (value.kind == SG_VALUE_NULL)
        continue;
      if (!sg_value_get_number (&value, &number))
        return NULL;
      if (!isnan (number))
        g_array_append_val (numbers, number);
    }

  g_array_sort (numbers, compare_numbers);
  for (guint i = 0; i < numbers->len; i++)
    if (i == 0 ||
        g_array_index (numbers, double, i) > g_array_index (numbers, double, n_distinct - 1))
      g_array_index (numbers, double, n_distinct++) = g_array_index (numbers, double, i);

  return g_array_set_size (g_steal_pointer (&numbers), n_distinct);
}

/* Each range holds as many distinct values, so that an outlier does not take the whole scale. */
static void
color_by_range (SgColoring *self, const SgGraph *graph, const char *key, GArray *numbers)
{
  const gsize n_ranges = G_N_ELEMENTS (cold_to_hot);
  double highs[G_N_ELEMENTS (cold_to_hot)];

  for (gsize r = 0; r < n_ranges; r++)
    {
      double low = g_array_index (numbers, double, r * numbers->len / n_ranges);
      g_autofree char *label = NULL;

      highs[r] = g_array_index (numbers, double, (r + 1) * numbers->len / n_ranges - 1);
      /* Translators: the two ends of a range of numbers. */
      label = g_strdup_printf (low < highs[r] ? _ ("%g to %g") : "%g", low, highs[r]);
      add_shade (self, label, cold_to_hot[r]);
    }

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue value = get_value (graph, i, key);
      double number;

      if (sg_value_get_number (&value, &number))
        for (gsize r = n_ranges; r > 0 && number <= highs[r - 1]; r--)
          self->shade_of_node[i] = r - 1;
    }
}

typedef struct
{
  guint n_nodes;
  guint8 shade;
  char text[];
} Tally;

static int
compare_tallies (gconstpointer a, gconstpointer b)
{
  const Tally *x = *(Tally *const *) a, *y = *(Tally *const *) b;

  if (x->n_nodes != y->n_nodes)
    return x->n_nodes > y->n_nodes ? -1 : 1;
  return strcmp (x->text, y->text);
}

/* Returns each node's tally, or NULL for a node without the property. */
static Tally **
tally_values (const SgGraph *graph, const char *key, GPtrArray *tallies)
{
  g_autoptr (GHashTable) by_text = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) text = g_string_new (NULL);
  Tally **of_node = g_new0 (Tally *, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgValue value = get_value (graph, i, key);

      if (value.kind == SG_VALUE_NULL)
        continue;

      g_string_truncate (text, 0);
      if (value.kind == SG_VALUE_POSITION)
        g_string_append (text, value.position->method->text[SG_TEXT_SHORT]);
      else
        sg_value_append_text (&value, SG_TEXT_SHORT, text);

      of_node[i] = g_hash_table_lookup (by_text, text->str);
      if (of_node[i] == NULL)
        {
          of_node[i] = g_malloc0 (sizeof (Tally) + text->len + 1);
          g_hash_table_insert (by_text, memcpy (of_node[i]->text, text->str, text->len + 1),
                               of_node[i]);
          g_ptr_array_add (tallies, of_node[i]);
        }
      of_node[i]->n_nodes++;
    }

  return of_node;
}

static const SgNamedColor *
find_verdict (const SgGraph *graph, const char *text)
{
  const char *dot = strrchr (text, '.');

  for (const SgNamedColor *verdict = get_rules (graph)->verdicts; verdict->text != NULL; verdict++)
    if (g_str_equal (dot != NULL ? dot + 1 : text, verdict->text))
      return verdict;

  return NULL;
}

/* The commonest values get a colour each, and the rest share the last. */
static void
color_by_value (SgColoring *self, const SgGraph *graph, const char *key)
{
  g_autoptr (GPtrArray) tallies = g_ptr_array_new_with_free_func (g_free);
  g_autofree Tally **of_node = tally_values (graph, key, tallies);
  gboolean has_verdicts = g_strcmp0 (key, sg_coloring_suggest_key (graph)) == 0;

  g_ptr_array_sort (tallies, compare_tallies);
  for (guint i = 0; i < tallies->len; i++)
    {
      Tally *tally = tallies->pdata[i];
      const SgNamedColor *verdict = has_verdicts ? find_verdict (graph, tally->text) : NULL;

      tally->shade = MIN (i, SG_MAX_SHADES - 1);
      if (i == SG_MAX_SHADES - 1 && tallies->len > SG_MAX_SHADES)
        add_shade (self, _ ("Other values"), SG_GRAY);
      else if (i < SG_MAX_SHADES)
        add_shade (self, tally->text, verdict != NULL ? verdict->rgb : distinct_colors[i]);
    }

  for (guint i = 0; i < graph->n_nodes; i++)
    if (of_node[i] != NULL)
      self->shade_of_node[i] = of_node[i]->shade;
}

static void
color_by_property (SgColoring *self, const SgGraph *graph, const char *key)
{
  g_autoptr (GArray) numbers = list_numbers (graph, key);

  if (numbers != NULL && numbers->len > SG_MAX_SHADES)
    color_by_range (self, graph, key, numbers);
  else
    color_by_value (self, graph, key);
}

static void
drop_unused_shades (SgColoring *self, guint n_nodes)
{
  guint8 places[SG_MAX_SHADES];
  guint n_kept = 0;

  for (guint i = 0; i < n_nodes; i++)
    if (self->shade_of_node[i] != SG_NO_SHADE)
      self->shades[self->shade_of_node[i]].n_nodes++;

  for (guint i = 0; i < self->n_shades; i++)
    {
      places[i] = n_kept;
      if (self->shades[i].n_nodes > 0)
        self->shades[n_kept++] = self->shades[i];
      else
        g_free (self->shades[i].label);
    }

  self->n_shades = n_kept;
  for (guint i = 0; i < n_nodes; i++)
    if (self->shade_of_node[i] != SG_NO_SHADE)
      self->shade_of_node[i] = places[self->shade_of_node[i]];
}

SgColoring *
sg_coloring_new (const SgGraph *graph, const char *key)
{
  SgColoring *self = g_new0 (SgColoring, 1);

  self->shade_of_node = g_malloc (MAX (graph->n_nodes, 1));
  memset (self->shade_of_node, SG_NO_SHADE, graph->n_nodes);

  if (g_str_equal (key, SG_COLOR_BY_FREQUENCY))
    color_by_frequency (self, graph);
  else if (g_strcmp0 (key, get_rules (graph)->type_key) == 0)
    color_by_type (self, graph, get_rules (graph));
  else
    color_by_property (self, graph, key);

  drop_unused_shades (self, graph->n_nodes);
  return self;
}

void
sg_coloring_free (SgColoring *self)
{
  for (guint i = 0; i < self->n_shades; i++)
    g_free (self->shades[i].label);

  g_free (self->shade_of_node);
  g_free (self);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

GStrv
sg_coloring_list_keys (const SgGraph *graph)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree const char **keys = NULL;
  guint n_keys;

  g_hash_table_add (seen, (gpointer) "class");
  if (graph->n_blocks > 0)
    g_hash_table_add (seen, (gpointer) "block");

  for (const SgNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    for (guint i = 0; i < node->properties.n_items && g_hash_table_size (seen) < MAX_KEYS; i++)
      if (node->properties.items[i].value.kind != SG_VALUE_NULL)
        g_hash_table_add (seen, (gpointer) node->properties.items[i].key);

  keys = (const char **) g_hash_table_get_keys_as_array (seen, &n_keys);
  qsort (keys, n_keys, sizeof *keys, compare_keys);
  return g_strdupv ((GStrv) keys);
}

const char *
sg_coloring_suggest_key (const SgGraph *graph)
{
  return graph->n_nodes > 0 ? find_key (&graph->nodes[0], get_rules (graph)->verdict_keys) : NULL;
}
