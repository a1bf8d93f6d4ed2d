#include "config.h"

#include "model/diff/sg-history.h"

typedef struct
{
  SgDocument *document;
  GPtrArray *id_space;
  const SgNode *node;
  const SgDigestRules *rules;
  GCancellable *cancellable;
  GArray *events;
} Tracer;

static void
clear_event (gpointer data)
{
  SgEvent *event = data;

  g_clear_pointer (&event->changes, g_array_unref);
  g_clear_pointer (&event->replacement, sg_replacement_free);
}

static int
get_id (Tracer *self, const SgGraph *graph)
{
  return graph->nodes[sg_diff_find_namesake (graph, self->node)].id;
}

static void
add_event (Tracer *self, SgDiffStatus status, const SgGraph *graph, guint index, GArray *changes)
{
  SgEvent event = { status, self->id_space->pdata[index], get_id (self, graph), changes };

  g_array_append_val (self->events, event);
}

static void
note_removal (Tracer *self, SgGraph *old, SgGraph *new, guint new_index)
{
  SgEvent event = {
    .status = SG_DIFF_REMOVED,
    .entry = self->id_space->pdata[new_index],
    .id = get_id (self, old),
    .replacement = sg_replacement_find (old, sg_diff_find_namesake (old, self->node), new),
  };

  g_array_append_val (self->events, event);
}

static void
note_changes (Tracer *self, SgGraph *old, SgGraph *new, guint new_index)
{
  SgGraph *graphs[] = { old, new };
  guint nodes[] = { sg_diff_find_namesake (old, self->node),
                    sg_diff_find_namesake (new, self->node) };
  g_autoptr (GArray) changes = sg_changes_by_id (graphs, nodes, self->rules);
  int ids[] = { get_id (self, old), get_id (self, new) };

  if (ids[SG_OLD] != ids[SG_NEW])
    {
      SgChange change = { .key = g_strdup ("number") };

      for (SgSide s = 0; s < SG_N_SIDES; s++)
        change.values[s] = g_strdup_printf ("%d", ids[s]);
      g_array_prepend_val (changes, change);
    }

  if (changes->len > 0)
    add_event (self, SG_DIFF_CHANGED, new, new_index, g_steal_pointer (&changes));
}

/* Follows the node from phase @index towards one end of its life. */
static gboolean
follow (Tracer *self, SgGraph *start, guint index, gboolean is_forward, GError **error)
{
  g_autoptr (SgGraph) graph = sg_graph_ref (start);

  /* Going back from 0 wraps round, which also ends the loop. */
  for (guint next; (next = is_forward ? index + 1 : index - 1) < self->id_space->len; index = next)
    {
      SgEntryRef phase = { self->document, self->id_space->pdata[next] };
      g_autoptr (SgGraph) other = sg_entry_ref_load (&phase, self->cancellable, error);

      if (other == NULL)
        return FALSE;

      if (sg_diff_find_namesake (other, self->node) == SG_NONE)
        {
          if (is_forward)
            note_removal (self, graph, other, next);
          break;
        }

      note_changes (self, is_forward ? graph : other, is_forward ? other : graph,
                    MAX (index, next));
      sg_graph_unref (graph);
      graph = g_steal_pointer (&other);
    }

  if (!is_forward)
    add_event (self, SG_DIFF_ADDED, graph, index, NULL);

  return TRUE;
}

static int
compare_events (gconstpointer a, gconstpointer b)
{
  const SgEvent *x = a, *y = b;

  return (x->entry->index > y->entry->index) - (x->entry->index < y->entry->index);
}

GArray *
sg_history_trace (SgEntryRef phase,
                  const SgNode *node,
                  const SgDigestRules *rules,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GPtrArray) id_space = sg_phases_list_id_space (phase.document, phase.entry);
  g_autoptr (GArray) events = g_array_new (FALSE, FALSE, sizeof (SgEvent));
  Tracer tracer = { phase.document, id_space, node, rules, cancellable, events };
  g_autoptr (SgGraph) start = NULL;
  guint index;

  g_array_set_clear_func (events, clear_event);
  if (!g_ptr_array_find (id_space, phase.entry, &index))
    g_return_val_if_reached (NULL);

  start = sg_entry_ref_load (&phase, cancellable, error);
  if (start == NULL)
    return NULL;

  g_return_val_if_fail (sg_diff_find_namesake (start, node) != SG_NONE, NULL);

  if (!follow (&tracer, start, index, FALSE, error) || !follow (&tracer, start, index, TRUE, error))
    return NULL;

  g_array_sort (events, compare_events);
  return g_steal_pointer (&events);
}
