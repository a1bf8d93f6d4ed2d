#include "config.h"

#include "codec/markv/sg-markv-learn.h"

#include <stdlib.h>

typedef struct
{
  double weight;
  guint code; /* of a leaf */
  guint parent;
  guint depth;
} Node;

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  const Node *one = a;
  const Node *other = b;

  if (one->weight != other->weight)
    return one->weight < other->weight ? -1 : 1;

  return one->code < other->code ? -1 : one->code > other->code;
}

/* Joins sorted leaves into a tree and returns its height. Inner nodes arise in order of weight, so
 * two queues do the work of a heap. */
static guint
build_tree (Node *nodes, guint n_leaves)
{
  guint root = 2 * n_leaves - 2;
  guint leaf = 0;
  guint inner = n_leaves;
  guint height = 0;

  for (guint parent = n_leaves; parent <= root; parent++)
    {
      nodes[parent] = (Node){ 0 };
      for (guint i = 0; i < 2; i++)
        {
          gboolean takes_leaf =
              leaf < n_leaves && (inner == parent || nodes[leaf].weight <= nodes[inner].weight);
          Node *child = &nodes[takes_leaf ? leaf++ : inner++];

          child->parent = parent;
          nodes[parent].weight += child->weight;
        }
    }

  for (guint i = root; i-- > 0;)
    {
      nodes[i].depth = nodes[nodes[i].parent].depth + 1;
      height = MAX (height, nodes[i].depth);
    }

  return height;
}

void
sg_markv_assign_lengths (SgMarkvDraftCode *codes, guint n_codes)
{
  g_autofree Node *nodes = g_new (Node, 2 * n_codes);
  double least = 0;

  for (guint i = 0; i < n_codes; i++)
    {
      nodes[i] = (Node){ codes[i].weight, i };
      least += codes[i].weight / (2 << SG_MARKV_MAX_CODE_LENGTH);
    }
  qsort (nodes, n_codes, sizeof *nodes, compare_nodes);

  /* Raising the smallest weights flattens the tree at the least cost. */
  while (build_tree (nodes, n_codes) > SG_MARKV_MAX_CODE_LENGTH)
    {
      for (guint i = 0; i < n_codes; i++)
        nodes[i].weight = MAX (nodes[i].weight, least);
      least *= 1.5;
    }

  for (guint i = 0; i < n_codes; i++)
    codes[nodes[i].code].length = nodes[i].depth;
}
