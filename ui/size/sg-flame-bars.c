#include "config.h"

#include "ui/size/sg-flame-bars.h"

#define MIN_WIDTH 0.001
#define MAX_LEVELS 100
#define MIN_CHAINED_SHARE 0.95

static guint
find_chain_end (const SgSizes *sizes, guint first)
{
  const SgScope *scopes = sizes->tree->scopes;
  guint last = first;

  for (guint child = first + 1; child < scopes[last].end;)
    if (sizes->totals[child] >= sizes->totals[first] * MIN_CHAINED_SHARE &&
        scopes[child].kind != SG_SCOPE_LOOP)
      last = child++;
    else
      child = scopes[child].end;

  return last;
}

static int
compare_bars (gconstpointer a, gconstpointer b, gpointer data)
{
  const SgFlameBar *x = a, *y = b;

  return (x->width < y->width) - (x->width > y->width);
}

/* Those of every scope in the chain. */
static void
add_children (GArray *bars, const SgSizes *sizes, guint index, double unit)
{
  const SgScopes *tree = sizes->tree;
  SgFlameBar parent = g_array_index (bars, SgFlameBar, index);
  guint start = bars->len;

  for (guint child = parent.first + 1; child < tree->scopes[parent.first].end;)
    {
      SgFlameBar bar = { child, 0, index, parent.level + 1, 0, sizes->totals[child] / unit };

      if (sg_scopes_contains (tree, child, parent.last))
        {
          child++;
          continue;
        }

      if (bar.width >= MIN_WIDTH)
        {
          bar.last = find_chain_end (sizes, child);
          g_array_append_val (bars, bar);
        }
      child = tree->scopes[child].end;
    }

  g_qsort_with_data (&g_array_index (bars, SgFlameBar, start), (int) (bars->len - start),
                     sizeof (SgFlameBar), compare_bars, NULL);
  for (guint i = start; i < bars->len; i++)
    {
      g_array_index (bars, SgFlameBar, i).x = parent.x;
      parent.x += g_array_index (bars, SgFlameBar, i).width;
    }
}

GArray *
sg_flame_bars_new (const SgSizes *sizes, guint root)
{
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (SgFlameBar));
  guint outer = sizes->tree->scopes[root].parent;
  SgFlameBar bar = { root, find_chain_end (sizes, root), SG_NONE, .width = 1 };

  if (outer != SG_NONE)
    {
      g_array_append_vals (bars, &(SgFlameBar){ outer, outer, SG_NONE, .width = 1 }, 1);
      bar.parent = 0;
      bar.level = 1;
    }

  g_array_append_val (bars, bar);
  for (guint i = bars->len - 1; i < bars->len && sizes->totals[root] > 0; i++)
    if (g_array_index (bars, SgFlameBar, i).level + 1 < MAX_LEVELS)
      add_children (bars, sizes, i, sizes->totals[root]);

  return bars;
}
