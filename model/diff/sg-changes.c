#include "config.h"

#include "model/diff/sg-changes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/diff/sg-join.h"
#include "model/sg-dialect.h"
#include "util/sg-text.h"

#define ABRIDGED_LENGTH 80
#define SHARED_LENGTH_KEPT 24

typedef struct
{
  SgGraph *const *graphs;
  const guint *old_partners; /* NULL to match by id */
  SgDigest *digest;
  SgJoin *join;
  GArray *properties;
  GArray *changes; /* being listed */
} Comparer;

/* Either may be NULL. */
typedef void (*PropertyFunc) (const SgProperty *old, const SgProperty *new, gpointer user_data);

static void
clear_comparer (Comparer *self)
{
  sg_digest_free (self->digest);
  sg_join_free (self->join);
  g_array_unref (self->properties);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparer, clear_comparer)

static Comparer
make_comparer (SgGraph *const *graphs, const guint *old_partners, const SgDigestRules *rules)
{
  return (Comparer){ graphs, old_partners, sg_digest_new (rules), sg_join_new (),
                     g_array_new (FALSE, FALSE, sizeof (SgProperty)) };
}

static void
clear_change (gpointer data)
{
  SgChange *change = data;

  g_free (change->key);
  g_free (change->values[SG_OLD]);
  g_free (change->values[SG_NEW]);
}

/* Of two nodes or, if @nodes is NULL, of the graphs themselves. */
static void
foreach_changed_property (Comparer *self, const guint *nodes, PropertyFunc func, gpointer user_data)
{
  guint ends[SG_N_SIDES], n_groups;
  const SgProperty *all;
  SgJoinGroup *groups;

  g_array_set_size (self->properties, 0);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      const SgProperties *own = nodes != NULL ? &self->graphs[s]->nodes[nodes[s]].properties
                                              : &self->graphs[s]->properties;
      SgProperty implied[SG_MAX_IMPLIED_PROPERTIES];
      guint n_implied =
          nodes != NULL ? sg_digest_list_implied (self->digest, self->graphs[s], nodes[s], implied)
                        : 0;

      g_array_append_vals (self->properties, own->items, own->n_items);
      ends[s] = g_array_append_vals (self->properties, implied, n_implied)->len;
    }

  all = (const SgProperty *) self->properties->data;
  sg_join_reset (self->join, ends[SG_NEW]);
  for (guint i = 0; i < ends[SG_NEW]; i++)
    sg_join_add (self->join, i >= ends[SG_OLD], i, sg_hash_bytes (all[i].key, strlen (all[i].key)));

  groups = sg_join_get_groups (self->join, &n_groups);
  for (SgJoinGroup *group = groups; group < groups + n_groups; group++)
    {
      const SgProperty *pair[SG_N_SIDES] = { NULL };
      guint64 hashes[SG_N_SIDES] = { 0 };

      for (SgSide s = 0; s < SG_N_SIDES; s++)
        while (group->n_items[s] > 0)
          {
            pair[s] = &all[sg_join_take (self->join, group, s)];
            hashes[s] += nodes != NULL
                             ? sg_digest_property (self->digest, self->graphs[s], pair[s])
                             : sg_digest_graph_property (self->digest, self->graphs[s], pair[s]);
          }

      if (hashes[SG_OLD] != hashes[SG_NEW])
        func (pair[SG_OLD], pair[SG_NEW], user_data);
    }
}

static void
add_property_change (const SgProperty *old, const SgProperty *new, gpointer changes)
{
  SgChange change = {
    .key = g_strdup ((old != NULL ? old : new)->key),
    .values[SG_OLD] = old != NULL ? sg_value_to_text (&old->value) : NULL,
    .values[SG_NEW] = new != NULL ? sg_value_to_text (&new->value) : NULL,
  };

  /* Subgraphs and tensors are shown as summaries. */
  if (g_strcmp0 (change.values[SG_OLD], change.values[SG_NEW]) == 0)
    {
      g_free (change.values[SG_NEW]);
      /* Translators: %s is the summary of a value, which is the same as before. */
      change.values[SG_NEW] = g_strdup_printf (_ ("%s (other contents)"), change.values[SG_OLD]);
    }

  g_array_append_val (changes, change);
}

/* Leaves in @lone the indexes of the lines that the other side lacks. */
static void
find_lone_lines (Comparer *self,
                 const SgProperty *const lists[SG_N_SIDES],
                 GArray *const lone[SG_N_SIDES])
{
  g_autoptr (SgJoin) join = sg_join_new ();
  SgJoinGroup *groups;
  guint n_groups;

  sg_join_reset (join, (gsize) lists[SG_OLD]->value.n_items + lists[SG_NEW]->value.n_items);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    for (guint i = 0; i < lists[s]->value.n_items; i++)
      sg_join_add (join, s, i,
                   sg_digest_property (self->digest, self->graphs[s],
                                       &(SgProperty){ lists[s]->key, lists[s]->value.items[i] }));

  groups = sg_join_get_groups (join, &n_groups);
  for (SgJoinGroup *group = groups; group < groups + n_groups; group++)
    {
      guint n_shared = MIN (group->n_items[SG_OLD], group->n_items[SG_NEW]);

      for (SgSide s = 0; s < SG_N_SIDES; s++)
        for (guint i = 0; group->n_items[s] > 0; i++)
          {
            guint line = sg_join_take (join, group, s);

            if (i >= n_shared)
              g_array_append_val (lone[s], line);
          }
    }
}

static int
compare_indexes (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

/* Returns FALSE if no line came or went, so that only their order differs. */
static gboolean
add_line_changes (Comparer *self, const SgProperty *const lists[SG_N_SIDES])
{
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) come = g_array_new (FALSE, FALSE, sizeof (guint));
  GArray *const lone[SG_N_SIDES] = { gone, come };

  find_lone_lines (self, lists, lone);
  g_array_sort (gone, compare_indexes);
  g_array_sort (come, compare_indexes);

  for (guint i = 0; i < MAX (gone->len, come->len); i++)
    {
      guint line = g_array_index (i < come->len ? come : gone, guint, i);
      SgChange change = { .key = g_strdup_printf ("%s[%u]", lists[SG_NEW]->key, line) };

      for (SgSide s = 0; s < SG_N_SIDES; s++)
        if (i < lone[s]->len)
          change.values[s] =
              sg_value_to_text (&lists[s]->value.items[g_array_index (lone[s], guint, i)]);
      g_array_append_val (self->changes, change);
    }

  return gone->len + come->len > 0;
}

static gboolean
holds_lines (const SgGraph *graph, const SgProperty *property)
{
  return property != NULL && property->value.kind == SG_VALUE_ARRAY &&
         g_strcmp0 (property->key, graph->dialect->lines_key) == 0;
}

static void
add_change (const SgProperty *old, const SgProperty *new, gpointer data)
{
  Comparer *self = data;

  if (!holds_lines (self->graphs[SG_OLD], old) || !holds_lines (self->graphs[SG_NEW], new) ||
      !add_line_changes (self, (const SgProperty *[]){ old, new }))
    add_property_change (old, new, self->changes);
}

static void
offer_ports (Comparer *self, SgSide s, SgIndexes edges, SgEdgeFlags successor_flag)
{
  for (guint i = 0; i < edges.n_items; i++)
    {
      SgEdge edge = self->graphs[s]->edges[edges.items[i]];

      /* Which result arrives is part of what the port holds, not of its name. */
      edge.output = 0;
      if ((edge.flags & SG_EDGE_IS_SUCCESSOR) == successor_flag)
        sg_join_add (self->join, s, edges.items[i], sg_digest_edge (self->digest, &edge));
    }
}

static guint
get_far_end (const SgEdge *edge)
{
  return edge->flags & SG_EDGE_IS_SUCCESSOR ? edge->to : edge->from;
}

static gboolean
lead_to_same_node (Comparer *self, const SgEdge *old, const SgEdge *new)
{
  guint end = get_far_end (old);
  guint partner =
      self->old_partners != NULL
          ? self->old_partners[end]
          : sg_diff_find_namesake (self->graphs[SG_NEW], &self->graphs[SG_OLD]->nodes[end]);

  return partner == get_far_end (new) && old->output == new->output;
}

static char *
describe_far_end (const SgGraph *graph, const SgEdge *edge)
{
  const SgNode *node = &graph->nodes[get_far_end (edge)];

  if (edge->output > 0)
    return g_strdup_printf ("%d:%u %s", node->id, edge->output, node->name);

  return g_strdup_printf ("%d %s", node->id, node->name);
}

static void
compare_port (Comparer *self, SgJoinGroup *group, GArray *changes)
{
  const SgEdge *edges[SG_N_SIDES] = { NULL };
  SgChange change = { .is_port = TRUE };

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    if (group->n_items[s] > 0)
      edges[s] = &self->graphs[s]->edges[sg_join_take (self->join, group, s)];

  if (edges[SG_OLD] != NULL && edges[SG_NEW] != NULL &&
      lead_to_same_node (self, edges[SG_OLD], edges[SG_NEW]))
    return;

  change.key = sg_edge_dup_port_label (edges[edges[SG_OLD] != NULL ? SG_OLD : SG_NEW]);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    if (edges[s] != NULL)
      change.values[s] = describe_far_end (self->graphs[s], edges[s]);

  g_array_append_val (changes, change);
}

static void
compare_ports (Comparer *self, const guint *nodes, GArray *changes)
{
  SgIndexes in[SG_N_SIDES], out[SG_N_SIDES];
  SgJoinGroup *groups;
  gsize n_edges = 0;
  guint n_groups;

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      in[s] = sg_graph_get_incoming (self->graphs[s], nodes[s]);
      out[s] = sg_graph_get_outgoing (self->graphs[s], nodes[s]);
      n_edges += (gsize) in[s].n_items + out[s].n_items;
    }

  sg_join_reset (self->join, n_edges);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      offer_ports (self, s, in[s], 0);
      offer_ports (self, s, out[s], SG_EDGE_IS_SUCCESSOR);
    }

  groups = sg_join_get_groups (self->join, &n_groups);
  for (SgJoinGroup *group = groups; group < groups + n_groups; group++)
    while (group->n_items[SG_OLD] > 0 || group->n_items[SG_NEW] > 0)
      compare_port (self, group, changes);
}

static GArray *
list_changes (Comparer *self, const guint *nodes)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SgChange));

  g_array_set_clear_func (changes, clear_change);
  if (nodes != NULL)
    compare_ports (self, nodes, changes);
  self->changes = changes;
  foreach_changed_property (self, nodes, add_change, self);
  return changes;
}

GArray *
sg_changes_in_diff (const SgDiff *diff, guint new_node)
{
  g_auto (Comparer) comparer = make_comparer (diff->graphs, diff->partners[SG_OLD], &diff->rules);
  const guint nodes[SG_N_SIDES] = { diff->partners[SG_NEW][new_node], new_node };

  g_return_val_if_fail (nodes[SG_OLD] != SG_NONE, NULL);

  return list_changes (&comparer, nodes);
}

GArray *
sg_changes_of_graphs (const SgDiff *diff)
{
  g_auto (Comparer) comparer = make_comparer (diff->graphs, NULL, &diff->rules);

  return list_changes (&comparer, NULL);
}

GArray *
sg_changes_by_id (SgGraph *const graphs[SG_N_SIDES],
                  const guint nodes[SG_N_SIDES],
                  const SgDigestRules *rules)
{
  g_auto (Comparer) comparer = make_comparer (graphs, NULL, rules);

  return list_changes (&comparer, nodes);
}

/* How many leading bytes to leave out of both values. */
static gsize
measure_shared_start (const char *old, const char *new)
{
  gsize length = 0;

  if (old == NULL || new == NULL)
    return 0;

  while (old[length] != '\0' && old[length] == new[length])
    length++;

  if (length < ABRIDGED_LENGTH - SHARED_LENGTH_KEPT)
    return 0;

  return g_utf8_find_prev_char (old, old + length - SHARED_LENGTH_KEPT) - old;
}

void
sg_change_abridge (const SgChange *self, char *values[SG_N_SIDES])
{
  gsize skipped = measure_shared_start (self->values[SG_OLD], self->values[SG_NEW]);

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      /* Translators: stands for the value of a property that a node does not have. */
      const char *text = self->values[s] != NULL ? self->values[s] + skipped : _ ("(none)");
      g_autofree char *line = sg_text_to_line (text, ABRIDGED_LENGTH);

      values[s] = g_strconcat (skipped > 0 ? "…" : "", line, NULL);
    }
}

char *
sg_change_to_line (const SgChange *self)
{
  g_autofree char *key = sg_text_to_line (self->key, ABRIDGED_LENGTH);
  char *values[SG_N_SIDES];
  char *line;

  sg_change_abridge (self, values);
  /* Translators: a property's name, its old value and its new value. */
  line = g_strdup_printf (_ ("%s: %s → %s"), key, values[SG_OLD], values[SG_NEW]);
  g_free (values[SG_OLD]);
  g_free (values[SG_NEW]);
  return line;
}

static void
count_key (const SgProperty *old, const SgProperty *new, gpointer counts)
{
  const char *key = (old != NULL ? old : new)->key;
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key));

  g_hash_table_insert (counts, (gpointer) key, GUINT_TO_POINTER (count + 1));
}

static int
compare_key_counts (gconstpointer a, gconstpointer b)
{
  const SgKeyCount *x = a, *y = b;

  if (x->n_nodes != y->n_nodes)
    return x->n_nodes > y->n_nodes ? -1 : 1;
  return strcmp (x->key, y->key);
}

GArray *
sg_changes_count_keys (const SgDiff *diff)
{
  g_auto (Comparer) comparer = make_comparer (diff->graphs, diff->partners[SG_OLD], &diff->rules);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *sorted = g_array_new (FALSE, FALSE, sizeof (SgKeyCount));
  GHashTableIter iter;
  gpointer key, count;

  for (guint i = 0; i < diff->graphs[SG_NEW]->n_nodes; i++)
    if (diff->node_statuses[SG_NEW][i] == SG_DIFF_CHANGED)
      foreach_changed_property (&comparer, (const guint[]){ diff->partners[SG_NEW][i], i },
                                count_key, counts);

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &key, &count))
    g_array_append_vals (sorted, &(SgKeyCount){ key, GPOINTER_TO_UINT (count) }, 1);

  g_array_sort (sorted, compare_key_counts);
  return sorted;
}
