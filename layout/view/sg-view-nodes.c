#include "config.h"

#include "layout/view/sg-view-private.h"

#include <math.h>

#include "layout/view/sg-fonts.h"
#include "model/pass/sg-simplify.h"

/* One box for each node. A box holds the node's body and, above it, a row of slots: one for each
 * input, in port order, in which either an edge passes or a chip sits. Control enters and leaves
 * at the middle of the body, so that a chain of fixed nodes is a straight column. */

#define MAX_NAME_CHARS 40
#define MAX_CHIP_CHARS 16
#define MAX_LABELLED_CHIP_CHARS 28
#define MAX_PORT_CHARS 20
#define CHIP_HEIGHT 17.0
#define CHIP_PADDING 6.0
#define CHIP_GAP 5.0
#define MAX_SPARE_PITCH 26.0

typedef struct
{
  guint edge;
  double width;
  double x;          /* of its middle, from the middle of the body */
  const char *label; /* of a chip or caption, or NULL */
  const char *port;  /* the name of an input, if the body shows it */
} Slot;

typedef struct
{
  SgView *view;
  const SgReduction *reduction;
  const SgGraph *graph; /* the reduction's */
  const SgBlockSet *blocks;
  guint *link_of_edge;
  GArray *exits;  /* the edges that leave the node in hand, from left to right */
  GArray *inputs; /* the slots of the node in hand */
  GArray *outputs;
} Builder;

static const SgEdge *
get_edge (const Builder *self, guint edge)
{
  return &self->graph->edges[edge];
}

static guint
get_origin (const Builder *self, guint node)
{
  return self->reduction->node_origins[node].node;
}

static SgEdgeKind
get_kind (const Builder *self, guint edge)
{
  return get_edge (self, edge)->kind;
}

static gboolean
is_spine (const Builder *self, guint edge)
{
  return get_kind (self, edge) == SG_EDGE_CONTROL &&
         !(get_edge (self, edge)->flags & SG_EDGE_IS_BACK);
}

static gboolean
is_chip (const Builder *self, guint edge)
{
  return sg_reduction_get_visibility (self->reduction, get_edge (self, edge)->from) ==
         SG_VISIBILITY_CHIP;
}

/* Control edges leave a box one by one; the others leave together, by kind and result. */
static gboolean
has_own_exit (const Builder *self, guint edge)
{
  return get_kind (self, edge) == SG_EDGE_CONTROL ||
         (get_edge (self, edge)->flags & SG_EDGE_IS_SUCCESSOR);
}

static gboolean
leaves_loop (const Builder *self, guint edge)
{
  return sg_view_leaves_loop (self->view, self->reduction->edge_origins[edge].first);
}

static int
compare_numbers (guint a, guint b)
{
  return (a > b) - (a < b);
}

static int
compare_exits (gconstpointer left, gconstpointer right, gpointer data)
{
  const Builder *self = data;
  guint a = *(const guint *) left;
  guint b = *(const guint *) right;

  if (get_kind (self, a) != get_kind (self, b))
    return compare_numbers (get_kind (self, a), get_kind (self, b));
  if (has_own_exit (self, a) != has_own_exit (self, b))
    return has_own_exit (self, a) ? -1 : 1;
  if (has_own_exit (self, a) && leaves_loop (self, a) != leaves_loop (self, b))
    return leaves_loop (self, a) ? -1 : 1;
  if (has_own_exit (self, a))
    return compare_numbers (self->reduction->edge_origins[a].first,
                            self->reduction->edge_origins[b].first);

  return compare_numbers (get_edge (self, a)->output, get_edge (self, b)->output);
}

static void
add_wire (Builder *self, guint index, const guint *box_of_node)
{
  const SgEdge *edge = get_edge (self, index);
  SgWire wire = { get_origin (self, edge->from), get_origin (self, edge->to),
                  self->reduction->edge_origins[index].last, edge->kind };
  SgLayoutLink link = { box_of_node[edge->from], box_of_node[edge->to] };

  if (edge->kind == SG_EDGE_CONTROL)
    link.flags |= SG_LINK_IS_CONTROL;
  if (edge->kind == SG_EDGE_STATE || edge->kind == SG_EDGE_OTHER)
    link.flags |= SG_LINK_IS_WEAK;
  if (edge->flags & SG_EDGE_IS_BACK)
    link.flags |= SG_LINK_IS_BACK;
  sg_view_weigh (self->view, self->reduction->edge_origins[index].first, &wire, &link);

  wire.n_others = self->reduction->edge_origins[index].n_others;
  self->link_of_edge[index] = self->view->links->len;
  g_array_append_val (self->view->links, link);
  g_array_append_val (self->view->wires, wire);
}

static gboolean
has_box (const Builder *self, guint node)
{
  return sg_reduction_get_visibility (self->reduction, node) == SG_VISIBILITY_SHOWN;
}

static void
add_wires (Builder *self)
{
  g_autofree guint *box_of_node = g_new (guint, self->graph->n_nodes);
  guint n_boxes = 0;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    box_of_node[node] = has_box (self, node) ? n_boxes++ : SG_NONE;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    {
      SgIndexes incoming = sg_graph_get_incoming (self->graph, node);

      for (guint i = 0; i < incoming.n_items; i++)
        if (!is_chip (self, incoming.items[i]))
          add_wire (self, incoming.items[i], box_of_node);
    }
}

static double
measure_chip (const char *label)
{
  return ceil (sg_font_measure (SG_FONT_SMALL, label)) + 2 * CHIP_PADDING;
}

static void
add_input_slot (Builder *self, guint edge)
{
  Slot slot = { edge, SG_PORT_PITCH };

  if (is_chip (self, edge))
    {
      const SgNode *source = &self->graph->nodes[get_edge (self, edge)->from];
      gboolean uses_detail = self->graph->dialect->chips_show_detail && source->detail != NULL;
      guint origin = get_origin (self, get_edge (self, edge)->from);
      gboolean is_labelled = self->graph->dialect->is_dataflow ||
                             source->name != self->reduction->source->nodes[origin].name;

      slot.label = sg_view_make_label (self->view, uses_detail ? source->detail : source->name,
                                       is_labelled ? MAX_LABELLED_CHIP_CHARS : MAX_CHIP_CHARS);
      slot.width = measure_chip (slot.label) + CHIP_GAP;
    }

  if (self->reduction->edge_origins[edge].n_others > 0)
    {
      slot.port = sg_arena_printf (self->view->arena, "×%u",
                                   self->reduction->edge_origins[edge].n_others + 1);
      slot.width = sg_view_measure_exit (slot.port) - SG_PORT_PITCH / 2;
    }
  else if (get_edge (self, edge)->flags & SG_EDGE_SHOWS_PORT)
    {
      const SgEdge *shown = get_edge (self, edge);

      slot.port = sg_view_make_label (
          self->view, shown->operand != NULL ? shown->operand : shown->port, MAX_PORT_CHARS);
      slot.width = MAX (slot.width, sg_view_measure_exit (slot.port));
    }

  g_array_append_val (self->inputs, slot);
}

/* Control comes in the middle, with half of the other inputs on either side. */
static void
collect_inputs (Builder *self, guint node)
{
  SgIndexes incoming = sg_graph_get_incoming (self->graph, node);
  const guint *end = incoming.items + incoming.n_items;
  const guint *next = incoming.items;
  guint n_on_left = 0;

  for (const guint *edge = incoming.items; edge < end; edge++)
    n_on_left += get_kind (self, *edge) != SG_EDGE_CONTROL;
  n_on_left /= 2;

  g_array_set_size (self->inputs, 0);
  for (; self->inputs->len < n_on_left; next++)
    if (get_kind (self, *next) != SG_EDGE_CONTROL)
      add_input_slot (self, *next);

  for (const guint *edge = incoming.items; edge < end; edge++)
    if (is_spine (self, *edge))
      add_input_slot (self, *edge);

  for (; next < end; next++)
    if (get_kind (self, *next) != SG_EDGE_CONTROL)
      add_input_slot (self, *next);

  for (const guint *edge = incoming.items; edge < end; edge++)
    if (get_kind (self, *edge) == SG_EDGE_CONTROL && !is_spine (self, *edge))
      add_input_slot (self, *edge);
}

static void
collect_outputs (Builder *self, guint node)
{
  SgIndexes outgoing = sg_graph_get_outgoing (self->graph, node);
  const guint *exits;

  g_array_append_vals (g_array_set_size (self->exits, 0), outgoing.items, outgoing.n_items);
  g_array_sort_with_data (self->exits, compare_exits, self);
  exits = (const guint *) self->exits->data;

  g_array_set_size (self->outputs, 0);
  for (guint i = 0; i < outgoing.n_items; i++)
    {
      Slot slot = { exits[i] };

      if (i > 0 && compare_exits (&exits[i - 1], &exits[i], self) == 0)
        continue;

      if (has_own_exit (self, exits[i]) || self->graph->dialect->is_dataflow)
        slot.label = sg_view_make_caption (self->view, get_edge (self, exits[i]),
                                           self->reduction->edge_origins[exits[i]].first);
      slot.width = sg_view_measure_exit (slot.label);
      g_array_append_val (self->outputs, slot);
    }
}

/* Lines slots up around the middle of their control edges, or else around their own middle. They
 * move apart as far as a body of @width has room. */
static void
spread_slots (const Builder *self, GArray *slots, double width)
{
  double total = 0, x = 0, spare, first_spine = NAN, last_spine = NAN, middle;

  if (slots->len == 0)
    return;

  for (guint i = 0; i < slots->len; i++)
    total += g_array_index (slots, Slot, i).width;
  spare = floor (CLAMP ((width - total) / (slots->len + 1), 0, MAX_SPARE_PITCH));

  for (guint i = 0; i < slots->len; i++)
    {
      Slot *slot = &g_array_index (slots, Slot, i);

      slot->x = x + (slot->width + spare) / 2;
      x += slot->width + spare;
      if (!is_spine (self, slot->edge))
        continue;

      first_spine = isnan (first_spine) ? slot->x : first_spine;
      last_spine = slot->x;
    }

  middle = isnan (first_spine) ? x / 2 : (first_spine + last_spine) / 2;
  for (guint i = 0; i < slots->len; i++)
    g_array_index (slots, Slot, i).x = round (g_array_index (slots, Slot, i).x - middle);
}

/* How far from the middle the slots reach: to their middles, or @with_widths to their sides. */
static double
measure_reach (const GArray *slots, gboolean with_widths)
{
  double reach = 0;

  for (guint i = 0; i < slots->len; i++)
    {
      const Slot *slot = &g_array_index (slots, Slot, i);

      reach = MAX (reach, fabs (slot->x) + (with_widths ? slot->width / 2 : 0));
    }

  return reach;
}

static gboolean
has_labels (const GArray *slots)
{
  for (guint i = 0; i < slots->len; i++)
    if (g_array_index (slots, Slot, i).label != NULL)
      return TRUE;

  return FALSE;
}

/* How far from the middle the names of the inputs reach, or 0 if there are none. */
static double
measure_ports (const GArray *slots)
{
  double reach = 0;

  for (guint i = 0; i < slots->len; i++)
    {
      const Slot *slot = &g_array_index (slots, Slot, i);

      if (slot->port != NULL)
        reach = MAX (reach, fabs (slot->x) + sg_view_measure_exit (slot->port) / 2);
    }

  return reach;
}

/* A node whose other inputs are all chips passes its result on right below its one edge, so that a
 * chain of such nodes, like a network's layers, is straight too. */
static void
align_lone_edges (const Builder *self)
{
  Slot *output = (Slot *) self->outputs->data;
  const Slot *input = NULL;

  if (self->outputs->len != 1 || is_spine (self, output->edge) ||
      (output->label != NULL && has_own_exit (self, output->edge)))
    return;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const Slot *slot = &g_array_index (self->inputs, Slot, i);

      if (slot->label == NULL && input != NULL)
        return;
      input = slot->label == NULL ? slot : input;
    }

  if (input != NULL && !(get_edge (self, input->edge)->flags & SG_EDGE_IS_BACK))
    output->x = input->x;
}

static void
place_inputs (Builder *self, const SgItem *body)
{
  double middle = body->rect.x + body->rect.width / 2;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const Slot *slot = &g_array_index (self->inputs, Slot, i);

      if (slot->port != NULL)
        sg_view_add_caption (self->view, slot->port, middle + slot->x,
                             body->rect.y + SG_SMALL_LINE_HEIGHT + 5);

      if (slot->label != NULL)
        {
          double width = measure_chip (slot->label);
          SgItem chip = {
            .rect = { middle + slot->x - width / 2, 0, width, CHIP_HEIGHT },
            .kind = SG_ITEM_CHIP,
            .box = body->box,
            .node = get_origin (self, get_edge (self, slot->edge)->from),
            .edge = self->reduction->edge_origins[slot->edge].last,
            .user = body->node,
            .shown = self->reduction->node_origins[get_edge (self, slot->edge)->from].shown,
            .label = slot->label,
          };

          g_array_append_val (self->view->items, chip);
        }
      else
        {
          guint link = self->link_of_edge[slot->edge];

          g_array_index (self->view->links, SgLayoutLink, link).to_offset = middle + slot->x;
          g_array_index (self->view->wires, SgWire, link).overshoot = body->rect.y;
        }
    }
}

static void
place_outputs (Builder *self, const SgItem *body)
{
  double middle = body->rect.x + body->rect.width / 2;
  const Slot *slot = (const Slot *) self->outputs->data;

  for (guint i = 0; i < self->exits->len; i++)
    {
      guint edge = g_array_index (self->exits, guint, i);
      guint link = self->link_of_edge[edge];

      if (compare_exits (&slot->edge, &edge, self) != 0)
        slot++;

      g_array_index (self->view->links, SgLayoutLink, link).from_offset = middle + slot->x;
      g_array_index (self->view->wires, SgWire, link).caption = slot->label;
      if (slot->label != NULL)
        sg_view_add_caption (self->view, slot->label, middle + slot->x,
                             body->rect.y + body->rect.height);
    }
}

/* In a network, an operator's name is often just "n173": what it does comes first. */
static gboolean
is_known_by_detail (const SgGraph *graph, const SgNode *node)
{
  return graph->dialect->is_dataflow && node->detail != NULL &&
         node->category != SG_NODE_CONSTANT && node->category != SG_NODE_PARAMETER &&
         node->category != SG_NODE_CONTROL;
}

/* The node of the source in whose block a box belongs. A floating node that a pass has put in the
 * control flow goes with the node that it feeds. */
static guint
find_site (const Builder *self, guint node)
{
  const SgGraph *source = self->reduction->source;
  guint origin = get_origin (self, node);
  guint way_on;

  if (!(source->nodes[origin].flags & SG_NODE_IS_FLOATING))
    return origin;

  way_on = sg_simplify_find_control (self->graph, sg_graph_get_outgoing (self->graph, node));
  return way_on != SG_NONE ? source->edges[self->reduction->edge_origins[way_on].first].to : origin;
}

static void
add_box (Builder *self, guint index)
{
  const SgNode *node = &self->graph->nodes[index];
  gboolean is_swapped = is_known_by_detail (self->graph, node);
  const char *detail = is_swapped ? node->name : node->detail;
  SgItem body = {
    .rect.height = SG_NAME_LINE_HEIGHT,
    .kind = SG_ITEM_BODY,
    .box = self->view->boxes->len,
    .node = get_origin (self, index),
    .edge = SG_NONE,
    .has_hidden_neighbours = self->reduction->node_origins[index].has_hidden_neighbours,
    .shown = self->reduction->node_origins[index].shown,
    .fold = self->reduction->node_origins[index].fold,
    .label =
        sg_view_make_label (self->view, is_swapped ? node->detail : node->name, MAX_NAME_CHARS),
  };
  SgLayoutBox box = {
    .flags = sg_view_get_box_flags (node),
    .cluster =
        self->blocks->n_blocks > 0 ? self->blocks->block_of_node[find_site (self, index)] : SG_NONE,
    .previous_x = NAN,
  };
  double width = sg_view_measure_name (node, body.label);
  double half, left, right;

  if (self->view->clusters != NULL)
    box.cluster = sg_folding_find_frame (self->view->folding, body.node);

  if (body.fold != NULL)
    {
      sg_view_measure_fold (self->view, &body);
      width = body.rect.width;
    }
  else if (detail != NULL && detail[0] != '\0')
    {
      body.detail = sg_view_make_label (self->view, detail, MAX_NAME_CHARS);
      body.rect.height += SG_SMALL_LINE_HEIGHT;
      width = MAX (width, sg_font_measure (SG_FONT_SMALL, body.detail) + 2 * SG_ITEM_PADDING);
    }

  if (body.fold == NULL)
    width = fmax (width, sg_view_add_lines (self->view, node, &body));

  collect_inputs (self, index);
  collect_outputs (self, index);
  spread_slots (self, self->inputs, width);
  spread_slots (self, self->outputs, width);
  align_lone_edges (self);

  half = MAX (width / 2, measure_reach (self->inputs, FALSE) + SG_PORT_PITCH);
  if (measure_ports (self->inputs) > 0)
    {
      half = MAX (half, measure_ports (self->inputs));
      body.name_y = SG_SMALL_LINE_HEIGHT - 2;
      body.rect.height += body.name_y;
    }

  half = ceil (MAX (half, measure_reach (self->outputs, TRUE) + SG_PORT_PITCH / 2));
  left = right = half;

  /* The outermost chips may jut out. */
  if (has_labels (self->inputs))
    {
      const Slot *first = &g_array_index (self->inputs, Slot, 0);
      const Slot *last = &g_array_index (self->inputs, Slot, self->inputs->len - 1);

      left = ceil (MAX (left, first->width / 2 - first->x));
      right = ceil (MAX (right, last->width / 2 + last->x));
      body.rect.y = CHIP_HEIGHT + SG_CHIP_STEM;
    }

  if (has_labels (self->outputs))
    body.rect.height += SG_SMALL_LINE_HEIGHT - 2;

  body.rect.x = left - half;
  body.rect.width = 2 * half;
  box.width = left + right;
  box.height = body.rect.y + body.rect.height;
  g_array_append_val (self->view->boxes, box);
  g_array_append_val (self->view->items, body);

  place_inputs (self, &body);
  place_outputs (self, &body);
}

static void
add_frames (SgView *view, const SgBlockSet *blocks)
{
  view->n_clusters += blocks->n_blocks;

  for (guint block = 0; block < blocks->n_blocks; block++)
    {
      SgItem frame = {
        .kind = SG_ITEM_FRAME,
        .box = SG_NONE,
        .node = SG_NONE,
        .edge = SG_NONE,
        .label = sg_block_set_get_title (blocks, block, view->arena),
      };

      g_array_append_val (view->items, frame);
    }
}

void
sg_view_add_nodes (SgView *self, const SgReduction *reduction, const SgBlockSet *blocks)
{
  const SgGraph *graph = reduction->graph;
  g_autofree guint *link_of_edge = g_new (guint, graph->n_edges);
  g_autoptr (GArray) exits = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_autoptr (GArray) outputs = g_array_new (FALSE, FALSE, sizeof (Slot));
  Builder builder = { self, reduction, graph, blocks, link_of_edge, exits, inputs, outputs };

  add_frames (self, blocks);
  add_wires (&builder);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (has_box (&builder, node))
      add_box (&builder, node);
}
