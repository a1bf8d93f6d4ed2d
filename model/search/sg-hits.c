#include "config.h"

#include "model/search/sg-hits.h"

#include <glib/gi18n.h>

#include "model/flow/sg-flow.h"
#include "model/source/sg-frame.h"

G_DEFINE_ENUM_TYPE (SgGrouping,
                    sg_grouping,
                    G_DEFINE_ENUM_VALUE (SG_GROUP_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (SG_GROUP_BY_CLASS, "class"),
                    G_DEFINE_ENUM_VALUE (SG_GROUP_BY_METHOD, "method"),
                    G_DEFINE_ENUM_VALUE (SG_GROUP_BY_LINE, "line"),
                    G_DEFINE_ENUM_VALUE (SG_GROUP_BY_LOOP, "loop"))

char *
sg_hit_dup_line (const SgNode *node)
{
  const SgSourcePosition *frame = sg_frame_choose (node->position);

  return frame != NULL ? sg_frame_describe_line (frame) : NULL;
}

char *
sg_hit_describe (const SgGraph *graph, guint node)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  double frequency = sg_flow_get_node_block (flow, node)->frequency;
  g_autofree char *line = sg_hit_dup_line (&graph->nodes[node]);
  GString *text = g_string_new (line);

  if (flow->has_blocks)
    g_string_append_printf (text, frequency >= 100 && frequency < 1e9 ? "%s%s%'.0f" : "%s%s%.3g",
                            line != NULL ? " · " : "", flow->is_estimated ? "≈×" : "×", frequency);

  return g_string_free (text, FALSE);
}

static char *
describe_loop (const SgGraph *graph, guint node)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  guint loop = sg_flow_get_node_block (flow, node)->loop;

  if (loop == SG_NONE)
    return g_strdup (_ ("Outside loops"));

  /* Translators: the id of a loop's first node, and how many loops it is within, itself counted. */
  return g_strdup_printf (_ ("Loop %d, depth %u"), graph->nodes[flow->loops[loop].header].id,
                          flow->loops[loop].depth);
}

static char *
make_title (const SgGraph *graph, guint index, SgGrouping grouping)
{
  const SgNode *node = &graph->nodes[index];

  switch (grouping)
    {
    case SG_GROUP_BY_CLASS:
      return g_strdup (sg_node_get_simple_class (node));
    case SG_GROUP_BY_METHOD:
      return g_strdup (node->position != NULL ? node->position->method->text[SG_TEXT_MEDIUM]
                                              : _ ("No method"));
    case SG_GROUP_BY_LINE:
      return sg_hit_dup_line (node) ?: g_strdup (_ ("No source line"));
    case SG_GROUP_BY_LOOP:
      return describe_loop (graph, index);
    case SG_GROUP_NONE:
      break;
    }

  return NULL;
}

static void
free_set (gpointer data)
{
  SgHitSet *set = data;

  g_free (set->title);
  g_array_unref (set->nodes);
  g_free (set);
}

static int
compare_sets (gconstpointer left, gconstpointer right)
{
  guint a = (*(SgHitSet *const *) left)->nodes->len, b = (*(SgHitSet *const *) right)->nodes->len;

  return (a < b) - (a > b);
}

GPtrArray *
sg_hits_group (const SgGraph *graph, const GArray *nodes, SgGrouping grouping)
{
  GPtrArray *sets = g_ptr_array_new_with_free_func (free_set);
  g_autoptr (GHashTable) set_by_title = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    {
      guint node = g_array_index (nodes, guint, i);
      g_autofree char *title = make_title (graph, node, grouping);
      SgHitSet *set = g_hash_table_lookup (set_by_title, title ?: "");

      if (set == NULL)
        {
          set = g_new (SgHitSet, 1);
          *set = (SgHitSet){ g_steal_pointer (&title), g_array_new (FALSE, FALSE, sizeof (guint)) };
          g_hash_table_insert (set_by_title, set->title ?: (char *) "", set);
          g_ptr_array_add (sets, set);
        }
      g_array_append_val (set->nodes, node);
    }

  g_ptr_array_sort (sets, compare_sets);
  return sets;
}
