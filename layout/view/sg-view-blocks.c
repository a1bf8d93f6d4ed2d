#include "config.h"

#include "layout/view/sg-view-private.h"

#include <math.h>
#include <string.h>

#include "layout/view/sg-fonts.h"
#include "model/flow/sg-flow.h"
#include "model/listing/sg-line-text.h"

/* The control-flow view: one box for each basic block, with a row for each of its nodes. */

#define MAX_ROW_CHARS 56
#define ROW_HEIGHT 19.0
#define ROW_INSET 4.0

typedef struct
{
  guint box; /* SG_NONE if none of its nodes is visible */
  SgIndexes rows;
  guint n_entries;
  guint n_entries_placed;
  guint exit_edge; /* the control edge to it from the block in hand, or SG_NONE */
} BlockBox;

typedef struct
{
  SgView *view;
  const SgGraph *graph;
  const SgReduction *reduction;
  const SgFlow *flow;
  SgLineText *text;
  BlockBox *boxes;
} Builder;

static SgIndexes
choose_rows (Builder *self, const SgFlowBlock *block)
{
  guint *rows = sg_arena_new0 (self->view->arena, guint, block->nodes.n_items);
  guint n_rows = 0;

  for (guint i = 0; i < block->nodes.n_items; i++)
    if (self->reduction->visibility[block->nodes.items[i]] != SG_VISIBILITY_HIDDEN)
      rows[n_rows++] = block->nodes.items[i];

  return (SgIndexes){ rows, n_rows };
}

static void
choose_blocks (Builder *self)
{
  guint n_boxes = 0;

  for (guint i = 0; i < self->flow->n_blocks; i++)
    {
      const SgFlowBlock *block = &self->flow->blocks[i];
      BlockBox *box = &self->boxes[i];

      box->box = box->exit_edge = SG_NONE;
      box->rows = choose_rows (self, block);
      if (box->rows.n_items == 0)
        continue;

      box->box = n_boxes++;
      for (guint j = 0; j < block->successors.n_items; j++)
        self->boxes[block->successors.items[j]].n_entries++;
    }
}

/* A block knows its successors, but only the control edges know their captions and direction. */
static void
find_exit_edges (Builder *self, const SgFlowBlock *block)
{
  for (guint i = 0; i < block->successors.n_items; i++)
    self->boxes[block->successors.items[i]].exit_edge = SG_NONE;

  for (guint i = 0; i < block->nodes.n_items; i++)
    {
      SgIndexes outgoing = sg_graph_get_outgoing (self->graph, block->nodes.items[i]);

      for (guint j = 0; j < outgoing.n_items; j++)
        {
          const SgEdge *edge = &self->graph->edges[outgoing.items[j]];
          guint target = self->flow->block_of_node[edge->to];

          if (edge->kind == SG_EDGE_CONTROL && target != SG_NONE)
            self->boxes[target].exit_edge = outgoing.items[j];
        }
    }
}

/* Returns the room that each of the block's exits needs. */
static double
add_exits (Builder *self, guint index)
{
  const SgFlowBlock *block = &self->flow->blocks[index];
  SgIndexes rows = self->boxes[index].rows;
  double pitch = SG_PORT_PITCH;

  find_exit_edges (self, block);

  for (guint i = 0; i < block->successors.n_items; i++)
    {
      const BlockBox *target = &self->boxes[block->successors.items[i]];
      SgWire wire = { .from = rows.items[rows.n_items - 1], .edge = target->exit_edge };
      SgLayoutLink link = { self->boxes[index].box, target->box, .flags = SG_LINK_IS_CONTROL };

      if (target->box == SG_NONE)
        continue;

      wire.to = target->rows.items[0];
      wire.kind = SG_EDGE_CONTROL;
      if (wire.edge != SG_NONE)
        {
          wire.caption =
              sg_view_make_caption (self->view, &self->graph->edges[wire.edge], wire.edge);
          sg_view_weigh (self->view, wire.edge, &wire, &link);
          if (self->graph->edges[wire.edge].flags & SG_EDGE_IS_BACK)
            link.flags |= SG_LINK_IS_BACK;
        }

      pitch = MAX (pitch, sg_view_measure_exit (wire.caption));
      g_array_append_val (self->view->wires, wire);
      g_array_append_val (self->view->links, link);
    }

  return pitch;
}

/* The node's line in the listing, but for the id, which is painted apart. */
static const char *
make_row_label (Builder *self, guint node)
{
  const char *rest;

  sg_line_text_reset (self->text);
  sg_line_text_add_node (self->text, self->graph, node);
  rest = sg_arena_strdup (self->view->arena, strchr (self->text->string->str, ' ') + 1);

  return sg_view_make_label (self->view, rest, MAX_ROW_CHARS);
}

static void
add_rows (Builder *self, SgIndexes rows, SgLayoutBox *box)
{
  for (guint i = 0; i < rows.n_items; i++)
    {
      const SgNode *node = &self->graph->nodes[rows.items[i]];
      guint place = self->reduction->places[rows.items[i]];
      SgItem row = {
        .rect = { ROW_INSET, box->height, 0, ROW_HEIGHT },
        .kind = SG_ITEM_ROW,
        .box = self->view->boxes->len,
        .node = rows.items[i],
        .edge = SG_NONE,
        .shown = node,
        .has_hidden_neighbours =
            place != SG_NONE && self->reduction->node_origins[place].has_hidden_neighbours,
      };

      row.label = make_row_label (self, rows.items[i]);
      g_array_append_val (self->view->items, row);
      box->width = MAX (box->width, sg_view_measure_name (node, row.label) + 2 * ROW_INSET);
      box->height += ROW_HEIGHT + 1;
      box->flags |= sg_view_get_box_flags (node);
    }
}

static void
add_box (Builder *self, guint index)
{
  SgView *view = self->view;
  guint first_item = view->items->len;
  guint first_link = view->links->len;
  double pitch = add_exits (self, index);
  guint n_exits = view->links->len - first_link;
  guint n_leaving = 0;
  g_autofree char *title = sg_flow_dup_block_title (self->flow, index);
  SgItem frame = {
    .kind = SG_ITEM_FRAME,
    .box = view->boxes->len,
    .node = SG_NONE,
    .edge = SG_NONE,
    .label = sg_arena_strdup (view->arena, title),
  };
  SgLayoutBox box = {
    .width = sg_font_measure (SG_FONT_SMALL, frame.label) + 2 * SG_ITEM_PADDING,
    .height = SG_CLUSTER_TITLE_HEIGHT,
    .cluster = SG_NONE,
    .previous_x = NAN,
  };

  g_array_append_val (view->items, frame);
  add_rows (self, self->boxes[index].rows, &box);

  box.width = MAX (box.width, (self->boxes[index].n_entries + 1) * SG_PORT_PITCH);
  box.width = 2 * ceil (MAX (box.width, (n_exits + 1) * pitch) / 2);
  box.height += ROW_INSET + (pitch > SG_PORT_PITCH ? SG_SMALL_LINE_HEIGHT : 0);
  g_array_append_val (view->boxes, box);

  g_array_index (view->items, SgItem, first_item).rect = (SgRect){ 0, 0, box.width, box.height };
  for (guint i = first_item + 1; i < view->items->len; i++)
    g_array_index (view->items, SgItem, i).rect.width = box.width - 2 * ROW_INSET;

  for (guint i = first_link; i < view->links->len; i++)
    n_leaving += sg_view_leaves_loop (view, g_array_index (view->wires, SgWire, i).edge);

  for (guint i = 0, n_placed[] = { n_leaving, 0 }; i < n_exits; i++)
    {
      const SgWire *wire = &g_array_index (view->wires, SgWire, first_link + i);
      const char *caption = wire->caption;
      guint place = ++n_placed[sg_view_leaves_loop (view, wire->edge)];
      double x = round (box.width * place / (n_exits + 1));

      g_array_index (view->links, SgLayoutLink, first_link + i).from_offset = x;
      if (caption != NULL)
        sg_view_add_caption (view, caption, x, box.height);
    }
}

/* Back edges come last, and so enter at the side. */
static void
place_entries (Builder *self, SgLinkFlags direction)
{
  for (guint i = 0; i < self->view->links->len; i++)
    {
      SgLayoutLink *link = &g_array_index (self->view->links, SgLayoutLink, i);
      guint first_row = g_array_index (self->view->wires, SgWire, i).to;
      BlockBox *target = &self->boxes[self->flow->block_of_node[first_row]];
      double width = g_array_index (self->view->boxes, SgLayoutBox, link->to).width;

      if ((link->flags & SG_LINK_IS_BACK) == direction)
        link->to_offset = round (width * ++target->n_entries_placed / (target->n_entries + 1));
    }
}

void
sg_view_add_blocks (SgView *self, const SgReduction *reduction, SgFilters filters)
{
  const SgFlow *flow = sg_graph_get_flow (reduction->source);
  g_autofree BlockBox *boxes = g_new0 (BlockBox, flow->n_blocks);
  g_autoptr (SgLineText) text =
      sg_line_text_new (SG_TEXT_IS_BRIEF | SG_TEXT_HIDES_JUMPS |
                        (filters & SG_FILTER_HIDE_STATE ? SG_TEXT_HIDES_STATE : 0));
  Builder builder = { self, reduction->source, reduction, flow, text, boxes };

  choose_blocks (&builder);

  for (guint block = 0; block < flow->n_blocks; block++)
    if (boxes[block].box != SG_NONE)
      add_box (&builder, block);

  place_entries (&builder, 0);
  place_entries (&builder, SG_LINK_IS_BACK);
}
