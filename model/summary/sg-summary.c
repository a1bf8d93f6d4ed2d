#include "config.h"

#include "model/summary/sg-summary.h"

#include <glib/gi18n.h>

#include "model/flow/sg-flow.h"
#include "model/source/sg-frame.h"
#include "util/sg-text.h"

/* Every node may share one long text or stack, so neither is read to its end. */
#define MAX_TEXT_CHARS 200
#define MAX_FRAMES 1024

#define MAX_PLACES_SHOWN 3

static const SgTopic loops = { "loops", N_ ("Loops"), SG_TOPIC_RANK_OF_LOOPS };

/* The guest language's line, or else the compiled method's with the innermost after it; or NULL. */
static char *
describe_place (const SgSourcePosition *position)
{
  const SgSourcePosition *innermost = NULL, *outermost = NULL;
  g_autofree char *inner = NULL, *outer = NULL;

  for (guint i = 0; position != NULL && i < MAX_FRAMES; position = position->caller, i++)
    {
      if (sg_frame_get_guest_location (position) != NULL)
        return sg_frame_describe_line (position);
      if (sg_frame_get_host_location (position) == NULL)
        continue;

      innermost = innermost != NULL ? innermost : position;
      outermost = position;
    }

  if (innermost == NULL)
    return NULL;
  if (innermost == outermost || position != NULL)
    return sg_frame_describe_line (innermost);

  inner = sg_frame_describe_line (innermost);
  outer = sg_frame_describe_line (outermost);
  return g_strdup_printf ("%s › %s", outer, inner);
}

static void
free_row (gpointer data)
{
  SgSummaryRow *row = data;

  g_array_unref (row->nodes);
  g_ptr_array_unref (row->places);
}

static void
clear_part (gpointer data)
{
  g_ptr_array_unref (((SgSummaryPart *) data)->rows);
}

static SgSummaryPart *
ensure_part (SgSummary *self, const SgTopic *topic)
{
  guint i = 0;

  for (; i < self->parts->len; i++)
    {
      SgSummaryPart *part = &g_array_index (self->parts, SgSummaryPart, i);

      if (part->topic == topic)
        return part;
      if (part->topic->rank > topic->rank)
        break;
    }

  g_array_insert_vals (self->parts, i,
                       &(SgSummaryPart){ topic, 0, g_ptr_array_new_with_free_func (free_row) }, 1);
  return &g_array_index (self->parts, SgSummaryPart, i);
}

static SgSummaryRow *
ensure_row (SgSummary *self, SgSummaryPart *part, const SgFinding *finding, guint loop_depth)
{
  g_autofree char *name = sg_text_to_line (finding->name, MAX_TEXT_CHARS);
  g_autofree char *note =
      sg_text_to_line (finding->note != NULL ? finding->note : "", MAX_TEXT_CHARS);
  g_autofree char *key =
      g_strdup_printf ("%s\n%u\n%s\n%s", part->topic->word, loop_depth, name, note);
  SgSummaryRow *row = g_hash_table_lookup (self->rows, key);

  if (row != NULL)
    return row;

  row = sg_arena_new0 (self->arena, SgSummaryRow, 1);
  *row = (SgSummaryRow){
    .name = sg_arena_strdup (self->arena, name),
    .note = note[0] != '\0' ? sg_arena_strdup (self->arena, note) : NULL,
    .loop_depth = loop_depth,
    .nodes = g_array_new (FALSE, FALSE, sizeof (guint)),
    .places = g_ptr_array_new_with_free_func (g_free),
  };
  g_hash_table_insert (self->rows, g_steal_pointer (&key), row);
  g_ptr_array_add (part->rows, row);
  return row;
}

static void
add_place (SgSummary *self, SgSummaryRow *row, const SgSourcePosition *position)
{
  g_autofree char *place = describe_place (position);
  g_autofree char *line = place != NULL ? sg_text_to_line (place, MAX_TEXT_CHARS) : NULL;

  if (line != NULL && g_hash_table_add (self->seen, g_strdup_printf ("%p at %s", row, line)))
    g_ptr_array_add (row->places, g_steal_pointer (&line));
}

static void
add_at_depth (SgSummary *self, const SgFinding *finding, guint loop_depth)
{
  SgSummaryPart *part = ensure_part (self, finding->topic);
  SgSummaryRow *row = ensure_row (self, part, finding, loop_depth);

  part->count++;
  row->count++;
  if (finding->node == SG_NONE)
    return;

  if (g_hash_table_add (self->seen, g_strdup_printf ("%p has %u", row, finding->node)))
    g_array_append_val (row->nodes, finding->node);
  add_place (self, row,
             finding->position != NULL ? finding->position
                                       : self->graph->nodes[finding->node].position);
}

void
sg_summary_add (SgSummary *self, const SgFinding *finding)
{
  guint node =
      finding->decider != NULL ? (guint) (finding->decider - self->graph->nodes) : finding->node;

  add_at_depth (self, finding,
                node != SG_NONE ? sg_flow_get_node_depth (sg_graph_get_flow (self->graph), node)
                                : 0);
}

/* It goes into JSON too, where numbers do not follow the locale. */
static char *
describe_iterations (double iterations)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  /* Translators: %s is a number such as 7.3. */
  return g_strdup_printf (_ ("%s iterations on average"),
                          g_ascii_formatd (number, sizeof number, "%.1f", iterations));
}

static void
add_loops (SgSummary *self)
{
  const SgFlow *flow = sg_graph_get_flow (self->graph);

  for (const SgLoop *loop = flow->loops; loop < flow->loops + flow->n_loops; loop++)
    {
      const SgNode *header = &self->graph->nodes[loop->header];
      g_autofree char *name = g_strdup_printf ("%d %s", header->id, header->name);
      g_autofree char *note = NULL;

      if (!flow->is_estimated)
        note = describe_iterations (loop->iterations);

      add_at_depth (self, &(SgFinding){ &loops, name, loop->header, note }, loop->depth - 1);
    }
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const SgSummaryRow *x = *(SgSummaryRow *const *) a, *y = *(SgSummaryRow *const *) b;

  if (x->loop_depth != y->loop_depth)
    return x->loop_depth > y->loop_depth ? -1 : 1;

  return (x->count < y->count) - (x->count > y->count);
}

SgSummary *
sg_summary_new (SgGraph *graph)
{
  SgSummary *self = g_atomic_rc_box_new0 (SgSummary);

  self->graph = sg_graph_ref (graph);
  self->arena = sg_arena_new ();
  self->parts = g_array_new (FALSE, FALSE, sizeof (SgSummaryPart));
  self->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_array_set_clear_func (self->parts, clear_part);

  if (graph->dialect->summarize != NULL)
    graph->dialect->summarize (self);
  add_loops (self);

  for (guint i = 0; i < self->parts->len; i++)
    g_ptr_array_sort (g_array_index (self->parts, SgSummaryPart, i).rows, compare_rows);

  g_clear_pointer (&self->rows, g_hash_table_unref);
  g_clear_pointer (&self->seen, g_hash_table_unref);
  return self;
}

SgSummary *
sg_summary_ref (SgSummary *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_summary_clear (gpointer data)
{
  SgSummary *self = data;

  g_array_unref (self->parts);
  sg_arena_unref (self->arena);
  sg_graph_unref (self->graph);
}

void
sg_summary_unref (SgSummary *self)
{
  g_atomic_rc_box_release_full (self, sg_summary_clear);
}

char *
sg_summary_part_dup_title (const SgSummaryPart *self)
{
  const SgSummaryRow *first = self->rows->pdata[0];

  /* Facts about the whole graph are not things to count. */
  if (first->nodes->len == 0)
    return g_strdup (_ (self->topic->title));

  return g_strdup_printf ("%s (%'u)", _ (self->topic->title), self->count);
}

char *
sg_summary_row_dup_title (const SgSummaryRow *self)
{
  return self->count > 1 ? g_strdup_printf ("%'u × %s", self->count, self->name)
                         : g_strdup (self->name);
}

static GString *
begin_detail (GString *text, const char *separator)
{
  return g_string_append (text, text->len > 0 ? separator : "");
}

char *
sg_summary_row_dup_details (const SgSummaryRow *self, const char *separator)
{
  guint n_shown = MIN (self->places->len, MAX_PLACES_SHOWN), n_left = self->places->len - n_shown;
  GString *text = g_string_new (NULL);

  if (self->loop_depth == 1)
    g_string_append (text, _ ("in a loop"));
  else if (self->loop_depth > 1)
    g_string_append_printf (text,
                            ngettext ("in %u nested loop", "in %u nested loops", self->loop_depth),
                            self->loop_depth);

  if (self->note != NULL)
    g_string_append (begin_detail (text, " · "), self->note);

  for (guint i = 0; i < n_shown; i++)
    g_string_append (begin_detail (text, separator), self->places->pdata[i]);
  if (n_left > 0)
    g_string_append_printf (begin_detail (text, separator),
                            ngettext ("%'u more line", "%'u more lines", n_left), n_left);

  return g_string_free (text, FALSE);
}
