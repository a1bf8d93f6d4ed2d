/* Reshapes a tree for reading: long chains become one step, and wide scopes are divided.
 *
 * To divide a scope, its children and own nodes are put in the order of the flow. The heavy
 * children stay where they are, and each run between them is cut into regions of about equal
 * length, at places that few edges cross. A region that is still too wide is divided in turn. */

#include "config.h"

#include <glib/gi18n.h>

#include "model/scope/sg-scopes-private.h"

#define MAX_JOINED_SHARE 8 /* a scope's own nodes are little if they are at most one in so many */
#define HEAVY_SHARE 12     /* a child is heavy if it has more than one node in so many */
#define N_REGIONS 10
#define MIN_REGION_WIDTH 28
#define MAX_LOOSE_ITEMS 2

static gboolean
joins_its_child (const SgScopes *tree, guint index)
{
  const SgScope *scope = &tree->scopes[index];

  if (index + 1 == scope->end || scope[1].end != scope->end)
    return FALSE;

  /* However thin a loop is, it matters that it is there. */
  if (scope[1].kind == SG_SCOPE_LOOP)
    return FALSE;

  return scope->n_own_nodes <= scope->nodes.n_items / MAX_JOINED_SHARE;
}

void
sg_scope_builder_add_joined (SgScopeBuilder *self, const SgScopes *exact)
{
  g_autofree guint *joined = g_new0 (guint, exact->n_scopes);

  for (guint i = 1; i < exact->n_scopes; i++)
    {
      SgScope scope = exact->scopes[i], *chain;

      if (!joins_its_child (exact, scope.parent))
        {
          joined[i] = sg_scope_builder_copy (self, joined[scope.parent], &scope);
          continue;
        }

      joined[i] = joined[scope.parent];
      chain = sg_scope_builder_get (self, joined[i]);
      if (chain->kind != SG_SCOPE_GRAPH)
        scope.outer_name = chain->outer_name != NULL ? chain->outer_name : chain->name;
      scope.key = chain->key;
      scope.parent = chain->parent;
      *chain = scope;
    }

  self->is_estimate = exact->is_estimate;
  for (guint i = 0; i < self->graph->n_nodes; i++)
    self->scope_of_node[i] = joined[exact->scope_of_node[i]];
}

/* A child or an own node of the scope that is being divided. */
typedef struct
{
  guint rank;
  guint index;
  guint weight;
  const SgScope *child; /* NULL for a node */
} Item;

typedef struct
{
  SgScopeBuilder *builder;
  SgNodeOrder order;
  guint *copies;    /* by scope of the joined tree */
  const char *name; /* of the scope that is being divided, or NULL for a nameless root */
} Divider;

static void
place_items (Divider *self, guint scope, const Item *items, guint n_items)
{
  for (const Item *item = items; item < items + n_items; item++)
    if (item->child != NULL)
      self->copies[item->index] = sg_scope_builder_copy (self->builder, scope, item->child);
    else
      self->builder->scope_of_node[item->index] = scope;
}

static const char *
name_region (Divider *self, const Item *items, guint n_items, const char *number)
{
  SgArena *arena = self->builder->arena;
  const SgScope *heaviest = NULL;
  guint n_children = 0, weight = 0;

  for (const Item *item = items; item < items + n_items; item++)
    if (item->child != NULL)
      {
        n_children++;
        weight += item->weight;
        if (heaviest == NULL || item->weight > heaviest->nodes.n_items)
          heaviest = item->child;
      }

  if (n_children > 1 && weight > 2 * (n_items - n_children))
    /* Translators: a group of methods or loops, and the name of the largest. */
    return sg_arena_printf (arena, ngettext ("%s and %u more", "%s and %u more", n_children - 1),
                            heaviest->name, n_children - 1);

  if (self->name != NULL)
    /* Translators: a method's name, and a number such as “3.2”. */
    return sg_arena_printf (arena, _ ("%s, part %s"), self->name, number);

  /* Translators: %s is a number such as “3.2”. */
  return sg_arena_printf (arena, _ ("Region %s"), number);
}

/* Returns the length of the first of @n_regions. */
static guint
find_cut (Divider *self, const Item *items, guint n_items, guint n_regions)
{
  const guint *crossings = self->order.crossings;
  guint even = n_items / n_regions, best = even;

  for (guint distance = 1; n_regions > 1 && distance <= even / 3; distance++)
    {
      if (crossings[items[even - distance].rank] < crossings[items[best].rank])
        best = even - distance;
      if (crossings[items[even + distance].rank] < crossings[items[best].rank])
        best = even + distance;
    }

  return best;
}

static void divide (Divider *self, guint scope, const Item *items, guint n_items, const char *path);

static void
add_region (Divider *self,
            guint parent,
            const Item *items,
            guint n_items,
            const char *path,
            guint n)
{
  g_autofree char *number = g_strdup_printf ("%s%s%u", path, *path != '\0' ? "." : "", n);
  guint index = sg_scope_builder_ensure (self->builder, parent, SG_SCOPE_REGION, n);
  SgScope *region = sg_scope_builder_get (self->builder, index);

  region->name = region->full_name = name_region (self, items, n_items, number);
  divide (self, index, items, n_items, number);
}

/* A region has a fraction of its parent's items, so the recursion is shallow. */
static void
divide (Divider *self, guint scope, const Item *items, guint n_items, const char *path)
{
  guint width = MAX (MIN_REGION_WIDTH, n_items / N_REGIONS);
  guint weight = 0, n_added = 0;

  if (n_items <= SG_MAX_SCOPE_WIDTH)
    {
      place_items (self, scope, items, n_items);
      return;
    }

  for (guint i = 0; i < n_items; i++)
    weight += items[i].weight;

  for (guint start = 0, end = 0; start < n_items; start = end)
    {
      while (end < n_items && items[end].weight <= weight / HEAVY_SHARE)
        end++;

      for (guint n = (end - start + width - 1) / width; end - start > MAX_LOOSE_ITEMS; n--)
        {
          guint length = find_cut (self, items + start, end - start, n);

          add_region (self, scope, items + start, length, path, ++n_added);
          start += length;
        }

      end += end < n_items;
      place_items (self, scope, items + start, end - start);
    }
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  const Item *x = a, *y = b;

  return (x->rank > y->rank) - (x->rank < y->rank);
}

void
sg_scope_builder_add_regions (SgScopeBuilder *self)
{
  g_autofree Item *items = g_new0 (Item, self->graph->n_nodes);
  Divider divider = { self };

  sg_node_order_init (&divider.order, self->graph);
  for (guint i = 0; i < self->graph->n_nodes; i++)
    items[divider.order.rank_of_node[i]] = (Item){ divider.order.rank_of_node[i], i, 1 };

  divide (&divider, SG_ROOT_SCOPE, items, self->graph->n_nodes, "");
  sg_node_order_clear (&divider.order);
}

/* The mean of its nodes' ranks, since a shared constant or a common exit lies far from the rest. */
static guint *
rank_scopes (const SgScopes *tree, const SgNodeOrder *order)
{
  g_autofree guint64 *sums = g_new0 (guint64, tree->n_scopes);
  guint *ranks = g_new0 (guint, tree->n_scopes);

  for (guint i = tree->n_scopes; i-- > 1;)
    {
      const SgScope *scope = &tree->scopes[i];

      for (guint n = 0; n < scope->n_own_nodes; n++)
        sums[i] += order->rank_of_node[scope->nodes.items[n]];
      sums[scope->parent] += sums[i];
      ranks[i] = sums[i] / scope->nodes.n_items;
    }

  return ranks;
}

void
sg_scope_builder_add_balanced (SgScopeBuilder *self, const SgScopes *joined)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_autofree guint *copies = g_new0 (guint, joined->n_scopes);
  g_autofree guint *ranks = NULL;
  Divider divider = { self, .copies = copies };

  sg_node_order_init (&divider.order, self->graph);
  ranks = rank_scopes (joined, &divider.order);
  self->is_estimate = joined->is_estimate;
  *sg_scope_builder_get (self, SG_ROOT_SCOPE) = joined->scopes[SG_ROOT_SCOPE];

  for (guint i = 0; i < joined->n_scopes; i++)
    {
      const SgScope *scope = &joined->scopes[i];

      g_array_set_size (items, 0);
      for (guint n = 0; n < scope->n_own_nodes; n++)
        {
          guint node = scope->nodes.items[n];

          g_array_append_vals (items, &(Item){ divider.order.rank_of_node[node], node, 1 }, 1);
        }

      for (guint c = i + 1; c < scope->end; c = joined->scopes[c].end)
        {
          Item item = { ranks[c], c, joined->scopes[c].nodes.n_items, &joined->scopes[c] };

          g_array_append_val (items, item);
        }

      if (items->len > SG_MAX_SCOPE_WIDTH)
        g_array_sort (items, compare_items);
      divider.name = scope->kind != SG_SCOPE_GRAPH ? scope->name : NULL;
      divide (&divider, copies[i], (const Item *) (gpointer) items->data, items->len, "");
    }

  sg_node_order_clear (&divider.order);
}
