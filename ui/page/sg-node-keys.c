#include "config.h"

#include "ui/page/sg-node-keys.h"

typedef struct
{
  int id;
  guint64 identity;
} Key;

GArray *
sg_node_keys_new (const int *ids, guint n_ids)
{
  GArray *keys = g_array_sized_new (FALSE, FALSE, sizeof (Key), n_ids);

  for (guint i = 0; i < n_ids; i++)
    g_array_append_vals (keys, &(Key){ ids[i] }, 1);

  return keys;
}

GArray *
sg_node_keys_join (const GArray *keys, const GArray *ids)
{
  GArray *joined = sg_node_keys_new ((const int *) ids->data, ids->len);

  return keys != NULL ? g_array_prepend_vals (joined, keys->data, keys->len) : joined;
}

GArray *
sg_node_keys_resolve (GArray *keys, const SgGraph *graph)
{
  GArray *ids = keys != NULL ? g_array_new (FALSE, FALSE, sizeof (int)) : NULL;

  for (guint i = 0; keys != NULL && i < keys->len; i++)
    {
      Key *key = &g_array_index (keys, Key, i);
      SgNode wanted = { key->id, .identity = key->identity };
      guint node = graph != NULL ? sg_graph_find_same_node (graph, &wanted) : SG_NONE;

      if (node != SG_NONE)
        *key = (Key){ graph->nodes[node].id, graph->nodes[node].identity };

      /* Only an id that is never given to another node may outlast its own. */
      if (node != SG_NONE || graph == NULL || key->identity == 0)
        g_array_append_val (ids, key->id);
    }

  return ids;
}
