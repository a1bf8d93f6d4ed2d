#include "config.h"

#include "model/sg-overlay.h"

#include "util/sg-text.h"

#define MAX_BADGE_CHARS 24
#define HUE_IS_SET 0x1000000

/* Each array is made when it is first needed. */
struct _SgOverlay
{
  SgGraph *graph;
  GArray *marked;
  guint16 *node_marks;
  guint16 *edge_marks;
  SgColor *hues;
  guint64 *counts;
  const char **badges;
  GStringChunk *badge_text;
  GArray *notes;
  GHashTable *note_by_node;
  SgOverlay *original; /* of a projection, which borrows its text */
};

SgOverlay *
sg_overlay_new (SgGraph *graph)
{
  SgOverlay *self = g_atomic_rc_box_new0 (SgOverlay);

  self->graph = sg_graph_ref (graph);
  self->marked = g_array_new (FALSE, FALSE, sizeof (guint));

  return self;
}

SgOverlay *
sg_overlay_ref (SgOverlay *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_overlay (gpointer data)
{
  SgOverlay *self = data;

  sg_graph_unref (self->graph);
  g_array_unref (self->marked);
  g_free (self->node_marks);
  g_free (self->edge_marks);
  g_free (self->hues);
  g_free (self->counts);
  g_free (self->badges);
  g_clear_pointer (&self->notes, g_array_unref);
  g_clear_pointer (&self->note_by_node, g_hash_table_unref);
  g_clear_pointer (&self->original, sg_overlay_unref);
  g_clear_pointer (&self->badge_text, g_string_chunk_free);
}

void
sg_overlay_unref (SgOverlay *self)
{
  g_atomic_rc_box_release_full (self, clear_overlay);
}

SgGraph *
sg_overlay_get_graph (const SgOverlay *self)
{
  return self->graph;
}

void
sg_overlay_mark_node (SgOverlay *self, guint node, SgMarks marks)
{
  g_return_if_fail (node < self->graph->n_nodes);

  if (self->node_marks == NULL)
    self->node_marks = g_new0 (guint16, self->graph->n_nodes);
  if ((marks & ~SG_MARK_DIMMED) && !(self->node_marks[node] & ~SG_MARK_DIMMED))
    g_array_append_val (self->marked, node);
  self->node_marks[node] |= marks;
}

SgIndexes
sg_overlay_list_marked (const SgOverlay *self)
{
  return (SgIndexes){ (const guint *) self->marked->data, self->marked->len };
}

void
sg_overlay_mark_edge (SgOverlay *self, guint edge, SgMarks marks)
{
  g_return_if_fail (edge < self->graph->n_edges);

  if (self->edge_marks == NULL)
    self->edge_marks = g_new0 (guint16, self->graph->n_edges);
  self->edge_marks[edge] |= marks;
}

void
sg_overlay_set_hue (SgOverlay *self, guint node, SgColor hue)
{
  g_return_if_fail (node < self->graph->n_nodes);

  if (self->hues == NULL)
    self->hues = g_new0 (SgColor, self->graph->n_nodes);
  self->hues[node] = hue | HUE_IS_SET;
}

void
sg_overlay_set_badge (SgOverlay *self, guint node, const char *text)
{
  g_autofree char *line = NULL;

  g_return_if_fail (node < self->graph->n_nodes);

  if (self->badges == NULL)
    {
      self->badges = g_new0 (const char *, self->graph->n_nodes);
      self->badge_text = g_string_chunk_new (4096);
    }

  line = sg_text_to_line (text, MAX_BADGE_CHARS);
  self->badges[node] = g_string_chunk_insert (self->badge_text, line);
}

void
sg_overlay_set_count (SgOverlay *self, guint node, guint64 count)
{
  g_return_if_fail (node < self->graph->n_nodes);

  if (self->counts == NULL)
    self->counts = g_new0 (guint64, self->graph->n_nodes);
  self->counts[node] = count;
}

static void
clear_note (gpointer note)
{
  g_free (((SgOverlayNote *) note)->text);
}

static GHashTable *
new_note_table (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

void
sg_overlay_set_note (SgOverlay *self, guint node, const char *text)
{
  if (self->notes == NULL)
    {
      self->notes = g_array_new (FALSE, FALSE, sizeof (SgOverlayNote));
      g_array_set_clear_func (self->notes, clear_note);
      self->note_by_node = new_note_table ();
    }

  g_array_append_vals (self->notes, &(SgOverlayNote){ node, g_strdup (text) }, 1);
  g_hash_table_insert (self->note_by_node, GUINT_TO_POINTER (node), g_strdup (text));
  if (node != SG_NONE)
    sg_overlay_mark_node (self, node, SG_MARK_NOTE);
}

const char *
sg_overlays_get_note (const SgOverlays *self, guint node)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i]->notes != NULL)
      return g_hash_table_lookup (self->items[i]->note_by_node, GUINT_TO_POINTER (node));

  return NULL;
}

const GArray *
sg_overlays_list_notes (const SgOverlays *self)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i]->notes != NULL)
      return self->items[i]->notes;

  return NULL;
}

SgMarks
sg_overlays_get_node_marks (const SgOverlays *self, guint node)
{
  SgMarks marks = 0;

  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i]->node_marks != NULL)
      marks |= self->items[i]->node_marks[node];

  return marks;
}

SgMarks
sg_overlays_get_edge_marks (const SgOverlays *self, guint edge)
{
  SgMarks marks = 0;

  for (guint i = 0; edge != SG_NONE && i < self->n_items; i++)
    if (self->items[i]->edge_marks != NULL)
      marks |= self->items[i]->edge_marks[edge];

  return marks;
}

gboolean
sg_overlays_have_hues (const SgOverlays *self)
{
  for (guint i = 0; i < self->n_items; i++)
    if (self->items[i]->hues != NULL)
      return TRUE;

  return FALSE;
}

gboolean
sg_overlays_get_hue (const SgOverlays *self, guint node, SgColor *hue)
{
  for (guint i = self->n_items; i-- > 0;)
    if (self->items[i]->hues != NULL && self->items[i]->hues[node] != 0)
      {
        *hue = self->items[i]->hues[node] & (HUE_IS_SET - 1);
        return TRUE;
      }

  return FALSE;
}

const char *
sg_overlays_get_badge (const SgOverlays *self, guint node)
{
  for (guint i = self->n_items; i-- > 0;)
    if (self->items[i]->badges != NULL && self->items[i]->badges[node] != NULL)
      return self->items[i]->badges[node];

  return NULL;
}

guint64
sg_overlays_get_count (const SgOverlays *self, guint node)
{
  for (guint i = self->n_items; i-- > 0;)
    if (self->items[i]->counts != NULL && self->items[i]->counts[node] != 0)
      return self->items[i]->counts[node];

  return 0;
}

/* One member's mark is enough, but for those that would be untrue of the box as a whole. */
static SgMarks
join_marks (const SgOverlay *self, const SgMergedBox *box)
{
  const SgMarks fates = SG_MARK_ADDED | SG_MARK_REMOVED;
  SgMarks of_any = 0, of_all = ~0u, of_whole;

  for (guint i = 0; i < box->members.n_items; i++)
    {
      of_any |= self->node_marks[box->members.items[i]];
      of_all &= self->node_marks[box->members.items[i]];
    }

  of_whole = (box->is_fold ? of_all : self->node_marks[box->node]) & fates;
  if (of_whole == 0 && (of_any & fates))
    of_whole = SG_MARK_CHANGED;

  return (of_any & ~(fates | SG_MARK_DIMMED)) | of_whole | (of_all & SG_MARK_DIMMED);
}

static void
project_box (SgOverlay *self, const SgMergedBox *box)
{
  if (self->node_marks != NULL)
    self->node_marks[box->node] = join_marks (self, box);

  for (guint i = 0; i < box->members.n_items; i++)
    {
      guint member = box->members.items[i];

      if (self->counts != NULL)
        self->counts[box->node] = MAX (self->counts[box->node], self->counts[member]);
      if (self->hues != NULL && self->hues[box->node] == 0)
        self->hues[box->node] = self->hues[member];
      if (self->badges == NULL || self->badges[box->node] != NULL || self->badges[member] == NULL)
        continue;

      /* A member that has something to say is not hidden behind the hue of one that has not. */
      self->badges[box->node] = self->badges[member];
      if (self->hues != NULL && self->hues[member] != 0)
        self->hues[box->node] = self->hues[member];
    }

  /* No one value is that of a whole fold. */
  if (self->badges != NULL && box->is_fold)
    self->badges[box->node] = NULL;
}

static void
project_notes (SgOverlay *copy, const SgOverlay *self, const SgMergedBox *boxes, guint n_boxes)
{
  copy->notes = g_array_ref (self->notes);
  copy->note_by_node = new_note_table ();
  for (guint i = 0; i < self->notes->len; i++)
    {
      const SgOverlayNote *note = &g_array_index (self->notes, SgOverlayNote, i);

      g_hash_table_insert (copy->note_by_node, GUINT_TO_POINTER (note->node),
                           g_strdup (note->text));
    }

  for (guint i = 0; i < n_boxes; i++)
    {
      g_autoptr (GString) all = NULL;

      for (guint k = 0; k < boxes[i].members.n_items; k++)
        {
          const char *text = g_hash_table_lookup (self->note_by_node,
                                                  GUINT_TO_POINTER (boxes[i].members.items[k]));

          if (text != NULL && all == NULL)
            all = g_string_new (text);
          else if (text != NULL && *text != '\0')
            g_string_append_printf (all, "%s%s", all->len > 0 ? " · " : "", text);
        }

      if (all != NULL)
        g_hash_table_insert (copy->note_by_node, GUINT_TO_POINTER (boxes[i].node),
                             g_strdup (all->str));
    }
}

static SgOverlay *
project (SgOverlay *self, const SgMergedBox *boxes, guint n_boxes)
{
  SgOverlay *copy = sg_overlay_new (self->graph);
  gsize n_nodes = self->graph->n_nodes;

  copy->original = sg_overlay_ref (self);
  g_array_append_vals (copy->marked, self->marked->data, self->marked->len);
  copy->node_marks = g_memdup2 (self->node_marks, n_nodes * sizeof *self->node_marks);
  copy->edge_marks = g_memdup2 (self->edge_marks, self->graph->n_edges * sizeof *self->edge_marks);
  copy->hues = g_memdup2 (self->hues, n_nodes * sizeof *self->hues);
  copy->counts = g_memdup2 (self->counts, n_nodes * sizeof *self->counts);
  copy->badges = g_memdup2 (self->badges, n_nodes * sizeof *self->badges);

  for (guint i = 0; i < n_boxes; i++)
    project_box (copy, &boxes[i]);
  if (self->notes != NULL)
    project_notes (copy, self, boxes, n_boxes);

  return copy;
}

SgOverlays
sg_overlays_project (const SgOverlays *self, const SgMergedBox *boxes, guint n_boxes)
{
  SgOverlays copy = *self;

  for (guint i = 0; i < self->n_items; i++)
    copy.items[i] =
        n_boxes > 0 ? project (self->items[i], boxes, n_boxes) : sg_overlay_ref (self->items[i]);

  return copy;
}

SgOverlays
sg_overlays_copy (const SgOverlays *self)
{
  return sg_overlays_project (self, NULL, 0);
}

void
sg_overlays_clear (SgOverlays *self)
{
  while (self->n_items > 0)
    sg_overlay_unref (self->items[--self->n_items]);
}
