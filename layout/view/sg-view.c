#include "config.h"

#include "layout/view/sg-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "layout/view/sg-fonts.h"
#include "model/flow/sg-flow.h"
#include "util/sg-text.h"

#define MAX_LINES 40
#define MAX_LINE_CHARS 100

const char *
sg_view_make_label (SgView *self, const char *text, gsize max_chars)
{
  g_autofree char *line = NULL;
  gsize n_plain = 0;

  while (n_plain < max_chars && g_ascii_isprint (text[n_plain]))
    n_plain++;
  if (text[n_plain] == '\0')
    return text;

  line = sg_text_to_line (text, max_chars);

  return sg_arena_strdup (self->arena, line);
}

double
sg_view_measure_name (const SgNode *node, const char *label)
{
  char id[16];

  g_snprintf (id, sizeof id, "%d", node->id);

  return ceil (sg_font_measure (SG_FONT_SMALL, id) + SG_ID_GAP +
               sg_font_measure (SG_FONT_NAME, label) + 2 * SG_ITEM_PADDING);
}

/* Of too many lines the middle goes, since the last say where control goes next. */
double
sg_view_add_lines (SgView *self, const SgNode *node, SgItem *body)
{
  SgValue lines = sg_dialect_get_lines (self->graph->dialect, node);
  guint n_shown = MIN (lines.n_items, MAX_LINES);
  guint n_left_out = lines.n_items - n_shown + 1;
  guint gap = lines.n_items > MAX_LINES ? MAX_LINES * 3 / 4 : MAX_LINES;
  double width = 0;

  if (n_shown == 0)
    return 0;

  body->notes = sg_arena_new0 (self->arena, const char *, n_shown + 1);
  for (guint i = 0; i < n_shown; i++)
    {
      const char *line = lines.items[i > gap ? i + n_left_out - 1 : i].string;

      if (i == gap)
        line = sg_arena_printf (
            self->arena, ngettext ("… %'u more line", "… %'u more lines", n_left_out), n_left_out);

      body->notes[i] = sg_view_make_label (self, line, MAX_LINE_CHARS);
      width = MAX (width, sg_font_measure (SG_FONT_CODE, body->notes[i]));
    }

  body->rect.height += n_shown * SG_CODE_LINE_HEIGHT + 4;

  return ceil (width) + 2 * SG_ITEM_PADDING;
}

double
sg_view_measure_exit (const char *caption)
{
  if (caption == NULL)
    return SG_PORT_PITCH;

  return ceil (sg_font_measure (SG_FONT_SMALL, caption)) + SG_PORT_PITCH;
}

void
sg_view_add_caption (SgView *self, const char *caption, double x, double bottom)
{
  double width = sg_font_measure (SG_FONT_SMALL, caption);
  SgItem item = {
    .rect = { x - width / 2, bottom - SG_SMALL_LINE_HEIGHT - 3, width, SG_SMALL_LINE_HEIGHT },
    .kind = SG_ITEM_CAPTION,
    .box = self->boxes->len - 1,
    .node = SG_NONE,
    .edge = SG_NONE,
    .label = caption,
  };

  g_array_append_val (self->items, item);
}

SgBoxFlags
sg_view_get_box_flags (const SgNode *node)
{
  return (node->category == SG_NODE_PHI ? SG_BOX_IS_PHI : 0) |
         ((node->flags & SG_NODE_IS_START) ? SG_BOX_IS_START : 0) |
         ((node->flags & SG_NODE_IS_LOOP_HEADER) ? SG_BOX_IS_LOOP_HEADER : 0) |
         ((node->flags & SG_NODE_IS_LOOP_EXIT) ? SG_BOX_IS_LOOP_EXIT : 0);
}

SgUnfolded *
sg_unfolded_ref (SgUnfolded *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_unfolded (gpointer data)
{
  SgUnfolded *self = data;

  sg_view_options_clear (&self->options);
  g_clear_pointer (&self->reduction, sg_reduction_free);
  g_clear_pointer (&self->hues, sg_overlay_unref);
}

void
sg_unfolded_unref (SgUnfolded *self)
{
  g_atomic_rc_box_release_full (self, clear_unfolded);
}

static SgUnfolded *
run_first_passes (SgGraph *graph, const SgViewOptions *options, SgUnfolded *known)
{
  SgViewOptions without_folds = *options;
  SgUnfolded *self;

  without_folds.fold = (SgFoldState){ SG_FOLD_OFF };
  if (known != NULL && known->reduction->source == graph &&
      sg_view_options_equal (&known->options, &without_folds))
    return sg_unfolded_ref (known);

  self = g_atomic_rc_box_new0 (SgUnfolded);
  self->options = sg_view_options_copy (&without_folds);
  self->reduction = sg_reduction_new (graph);

  sg_reduction_pin (self->reduction, options->revealed);
  sg_reduction_pin (self->reduction, options->focus);
  sg_filters_apply (options->filters, self->reduction);
  self->hues = sg_rules_apply (options->rules, self->reduction);

  return self;
}

static SgReduction *
reduce (SgView *self, SgGraph *graph, const SgViewOptions *options, SgUnfolded *known)
{
  SgUnfolded *unfolded = run_first_passes (graph, options, known);
  gboolean folds = sg_view_options_get_blocks (options, graph) != SG_BLOCKS_LISTED &&
                   sg_fold_applies (&options->fold, unfolded->reduction);
  SgReduction *reduction;

  self->hues = unfolded->hues != NULL ? sg_overlay_ref (unfolded->hues) : NULL;
  if (folds || unfolded == known)
    {
      self->unfolded = unfolded;
      reduction = sg_reduction_copy (unfolded->reduction);
    }
  else
    {
      reduction = g_steal_pointer (&unfolded->reduction);
      sg_unfolded_unref (unfolded);
    }

  if (folds)
    self->folding = sg_fold_apply (&options->fold, reduction);
  sg_focus_apply (options->focus, reduction);

  return reduction;
}

static void
add_members (SgView *self, const SgReduction *reduction)
{
  g_autofree SgIndexes *members = sg_reduction_list_members (reduction);
  g_autofree SgMergedBox **merged_of_node = g_new0 (SgMergedBox *, reduction->graph->n_nodes);
  guint n_merged = 0;

  for (guint node = 0; node < reduction->graph->n_nodes; node++)
    n_merged += members[node].n_items > 1;
  self->merged = sg_arena_new0 (self->arena, SgMergedBox, n_merged);

  for (guint i = 0; i < self->items->len; i++)
    {
      SgItem *item = &g_array_index (self->items, SgItem, i);
      guint node = item->kind == SG_ITEM_BODY || item->kind == SG_ITEM_CHIP
                       ? reduction->places[item->node]
                       : SG_NONE;

      if (node == SG_NONE || members[node].n_items == 1)
        continue;

      if (merged_of_node[node] == NULL)
        {
          merged_of_node[node] = &self->merged[self->n_merged++];
          *merged_of_node[node] =
              (SgMergedBox){ members[node], item->node, reduction->node_origins[node].is_fold };
        }
      item->merged = merged_of_node[node];
    }
}

SgView *
sg_view_new (SgGraph *graph, const SgViewOptions *options, SgUnfolded *known)
{
  SgView *self = g_new0 (SgView, 1);
  g_autoptr (SgReduction) reduction = reduce (self, graph, options, known);
  SgBlockSet blocks = { 0 };

  self->arena = sg_arena_ref (reduction->arena);
  self->items = g_array_sized_new (FALSE, FALSE, sizeof (SgItem), 1);
  self->wires = g_array_new (FALSE, FALSE, sizeof (SgWire));
  self->boxes = g_array_new (FALSE, FALSE, sizeof (SgLayoutBox));
  self->links = g_array_new (FALSE, FALSE, sizeof (SgLayoutLink));
  self->cut_long_edges = options->cut_long_edges;
  sg_view_read_flow (self, graph);

  if (self->folding != NULL && self->folding->scopes != NULL)
    sg_view_add_fold_frames (self);
  else if (sg_view_options_get_blocks (options, graph) == SG_BLOCKS_FRAMED)
    blocks = sg_block_set_find (graph, self->arena);

  if (sg_view_options_get_blocks (options, graph) == SG_BLOCKS_LISTED &&
      sg_graph_get_flow (graph)->has_blocks)
    sg_view_add_blocks (self, reduction, options->filters);
  else
    sg_view_add_nodes (self, reduction, &blocks);

  add_members (self, reduction);

  return self;
}

void
sg_view_free (SgView *self)
{
  sg_arena_unref (self->arena);
  g_clear_pointer (&self->hues, sg_overlay_unref);
  g_clear_pointer (&self->unfolded, sg_unfolded_unref);
  g_array_unref (self->items);
  g_array_unref (self->wires);
  g_array_unref (self->boxes);
  g_array_unref (self->links);
  g_free (self);
}

SgLayoutInput
sg_view_get_input (const SgView *self)
{
  return (SgLayoutInput){
    .boxes = (const SgLayoutBox *) self->boxes->data,
    .links = (const SgLayoutLink *) self->links->data,
    .n_boxes = self->boxes->len,
    .n_links = self->links->len,
    .n_clusters = self->n_clusters,
    .clusters = self->clusters,
    .is_urgent = self->folding != NULL && self->folding->scopes != NULL,
    .may_cut_links = self->cut_long_edges,
  };
}
