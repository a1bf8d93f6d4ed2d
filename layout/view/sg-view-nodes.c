#include "config.h"

#include "layout/view/sg-view-private.h"

#include <math.h>

#include "layout/view/sg-fonts.h"

/* One box for each node. A box holds the node's body and, above it, a row of slots: one for each
 * input, in port order, in which either an edge passes or a chip sits. Control enters and leaves
 * at the middle of the body, so that a chain of fixed nodes is a straight column. */

#define MAX_NAME_CHARS 40
#define MAX_CHIP_CHARS 16
#define CHIP_HEIGHT 17.0
#define CHIP_PADDING 6.0
#define CHIP_GAP 5.0
#define MAX_SPARE_PITCH 26.0

typedef struct
{
  guint connection;
  double width;
  double x;          /* of its middle, from the middle of the body */
  const char *label; /* of a chip or caption, or NULL */
} Slot;

typedef struct
{
  SgView *view;
  const SgGraph *graph;
  const SgFilteredGraph *filtered;
  const SgConnection *connections;
  const SgBlockSet *blocks;
  guint *link_of_connection;
  guint *first_connection; /* of each node, those that end at it */
  guint *first_exit;       /* of each node, a place in exits */
  guint *exits;            /* the connections by source */
  GArray *inputs;          /* the slots of the node in hand */
  GArray *outputs;
} Builder;

static const SgEdge *
get_first_edge (const Builder *self, guint connection)
{
  return &self->graph->edges[self->connections[connection].first_edge];
}

static SgEdgeKind
get_kind (const Builder *self, guint connection)
{
  return self->graph->edges[self->connections[connection].last_edge].kind;
}

static gboolean
is_spine (const Builder *self, guint connection)
{
  return get_kind (self, connection) == SG_EDGE_CONTROL && !self->connections[connection].is_back;
}

static gboolean
is_chip (const Builder *self, guint connection)
{
  return self->filtered->visibility[self->connections[connection].from] == SG_VISIBILITY_CHIP;
}

/* Control edges leave a box one by one; the others leave together, by kind and result. */
static gboolean
has_own_exit (const Builder *self, guint connection)
{
  return get_kind (self, connection) == SG_EDGE_CONTROL ||
         (get_first_edge (self, connection)->flags & SG_EDGE_IS_SUCCESSOR);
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
  if (has_own_exit (self, a))
    return compare_numbers (self->connections[a].first_edge, self->connections[b].first_edge);

  return compare_numbers (get_first_edge (self, a)->output, get_first_edge (self, b)->output);
}

static void
index_connections (Builder *self)
{
  guint n_nodes = self->graph->n_nodes;
  guint n_connections = self->filtered->connections->len;
  g_autofree guint *n_filled = g_new0 (guint, n_nodes);

  for (guint i = 0; i < n_connections; i++)
    {
      self->first_connection[self->connections[i].to + 1]++;
      self->first_exit[self->connections[i].from + 1]++;
    }

  for (guint node = 0; node < n_nodes; node++)
    {
      self->first_connection[node + 1] += self->first_connection[node];
      self->first_exit[node + 1] += self->first_exit[node];
    }

  for (guint i = 0; i < n_connections; i++)
    {
      guint from = self->connections[i].from;

      self->exits[self->first_exit[from] + n_filled[from]++] = i;
    }
}

static void
add_wires (Builder *self)
{
  g_autofree guint *box_of_node = g_new (guint, self->graph->n_nodes);
  guint n_boxes = 0;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    box_of_node[node] =
        self->filtered->visibility[node] == SG_VISIBILITY_SHOWN ? n_boxes++ : SG_NONE;

  for (guint i = 0; i < self->filtered->connections->len; i++)
    {
      const SgConnection *connection = &self->connections[i];
      SgWire wire = { connection->from, connection->to, connection->last_edge, get_kind (self, i) };
      SgLayoutLink link = { box_of_node[connection->from], box_of_node[connection->to] };

      if (is_chip (self, i))
        continue;

      if (wire.kind == SG_EDGE_CONTROL)
        link.flags |= SG_LINK_IS_CONTROL;
      if (wire.kind == SG_EDGE_STATE || wire.kind == SG_EDGE_OTHER)
        link.flags |= SG_LINK_IS_WEAK;
      if (connection->is_back)
        link.flags |= SG_LINK_IS_BACK;

      self->link_of_connection[i] = self->view->links->len;
      g_array_append_val (self->view->links, link);
      g_array_append_val (self->view->wires, wire);
    }
}

static void
add_input_slot (Builder *self, guint connection)
{
  Slot slot = { connection, SG_PORT_PITCH };

  if (is_chip (self, connection))
    {
      const SgNode *source = &self->graph->nodes[self->connections[connection].from];
      gboolean uses_detail = self->graph->dialect->chips_show_detail && source->detail != NULL;

      slot.label = sg_view_make_label (self->view, uses_detail ? source->detail : source->name,
                                       MAX_CHIP_CHARS);
      slot.width = ceil (sg_font_measure (SG_FONT_SMALL, slot.label)) + 2 * CHIP_PADDING + CHIP_GAP;
    }

  g_array_append_val (self->inputs, slot);
}

/* Control comes in the middle, with half of the other inputs on either side. */
static void
collect_inputs (Builder *self, guint node)
{
  guint begin = self->first_connection[node];
  guint end = self->first_connection[node + 1];
  guint n_on_left = 0;
  guint next = begin;

  for (guint i = begin; i < end; i++)
    n_on_left += get_kind (self, i) != SG_EDGE_CONTROL;
  n_on_left /= 2;

  g_array_set_size (self->inputs, 0);
  for (; self->inputs->len < n_on_left; next++)
    if (get_kind (self, next) != SG_EDGE_CONTROL)
      add_input_slot (self, next);

  for (guint i = begin; i < end; i++)
    if (is_spine (self, i))
      add_input_slot (self, i);

  for (; next < end; next++)
    if (get_kind (self, next) != SG_EDGE_CONTROL)
      add_input_slot (self, next);

  for (guint i = begin; i < end; i++)
    if (get_kind (self, i) == SG_EDGE_CONTROL && !is_spine (self, i))
      add_input_slot (self, i);
}

static void
collect_outputs (Builder *self, guint node)
{
  guint *exits = self->exits + self->first_exit[node];
  guint n_exits = self->first_exit[node + 1] - self->first_exit[node];

  if (n_exits > 1)
    g_qsort_with_data (exits, n_exits, sizeof *exits, compare_exits, self);

  g_array_set_size (self->outputs, 0);
  for (guint i = 0; i < n_exits; i++)
    {
      Slot slot = { exits[i] };

      if (i > 0 && compare_exits (&exits[i - 1], &exits[i], self) == 0)
        continue;

      if (has_own_exit (self, exits[i]))
        slot.label = sg_view_make_caption (self->view, get_first_edge (self, exits[i]));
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
      if (!is_spine (self, slot->connection))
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

/* A node whose other inputs are all chips passes its result on right below its one edge, so that a
 * chain of such nodes, like a network's layers, is straight too. */
static void
align_lone_edges (const Builder *self)
{
  Slot *output = (Slot *) self->outputs->data;
  const Slot *input = NULL;

  if (self->outputs->len != 1 || is_spine (self, output->connection) || output->label != NULL)
    return;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const Slot *slot = &g_array_index (self->inputs, Slot, i);

      if (slot->label == NULL && input != NULL)
        return;
      input = slot->label == NULL ? slot : input;
    }

  if (input != NULL && !self->connections[input->connection].is_back)
    output->x = input->x;
}

static void
place_inputs (Builder *self, const SgItem *body)
{
  double middle = body->rect.x + body->rect.width / 2;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const Slot *slot = &g_array_index (self->inputs, Slot, i);
      double width = slot->width - CHIP_GAP;

      if (slot->label != NULL)
        {
          SgItem chip = {
            .rect = { middle + slot->x - width / 2, 0, width, CHIP_HEIGHT },
            .kind = SG_ITEM_CHIP,
            .box = body->box,
            .node = self->connections[slot->connection].from,
            .edge = self->connections[slot->connection].last_edge,
            .label = slot->label,
          };

          g_array_append_val (self->view->items, chip);
        }
      else
        {
          guint link = self->link_of_connection[slot->connection];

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

  for (guint i = self->first_exit[body->node]; i < self->first_exit[body->node + 1]; i++)
    {
      guint link = self->link_of_connection[self->exits[i]];

      if (compare_exits (&slot->connection, &self->exits[i], self) != 0)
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
    .node = index,
    .edge = SG_NONE,
    .has_hidden_neighbours = self->filtered->has_hidden_neighbours[index],
    .label =
        sg_view_make_label (self->view, is_swapped ? node->detail : node->name, MAX_NAME_CHARS),
  };
  SgLayoutBox box = {
    .flags = sg_view_get_box_flags (node),
    .cluster = self->blocks->n_blocks > 0 ? self->blocks->block_of_node[index] : SG_NONE,
    .previous_x = NAN,
  };
  double width = sg_view_measure_name (node, body.label);
  double half, left, right;

  if (detail != NULL && detail[0] != '\0')
    {
      body.detail = sg_view_make_label (self->view, detail, MAX_NAME_CHARS);
      body.rect.height += SG_SMALL_LINE_HEIGHT;
      width = MAX (width, sg_font_measure (SG_FONT_SMALL, body.detail) + 2 * SG_ITEM_PADDING);
    }

  collect_inputs (self, index);
  collect_outputs (self, index);
  spread_slots (self, self->inputs, width);
  spread_slots (self, self->outputs, width);
  align_lone_edges (self);

  half = MAX (width / 2, measure_reach (self->inputs, FALSE) + SG_PORT_PITCH);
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
  view->n_clusters = blocks->n_blocks;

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
sg_view_add_nodes (SgView *self,
                   const SgGraph *graph,
                   const SgFilteredGraph *filtered,
                   const SgBlockSet *blocks)
{
  g_autofree guint *link_of_connection = g_new (guint, filtered->connections->len);
  g_autofree guint *exits = g_new (guint, filtered->connections->len + 1);
  g_autofree guint *first_connection = g_new0 (guint, graph->n_nodes + 1);
  g_autofree guint *first_exit = g_new0 (guint, graph->n_nodes + 1);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_autoptr (GArray) outputs = g_array_new (FALSE, FALSE, sizeof (Slot));
  Builder builder = {
    .view = self,
    .graph = graph,
    .filtered = filtered,
    .connections = (const SgConnection *) filtered->connections->data,
    .blocks = blocks,
    .link_of_connection = link_of_connection,
    .first_connection = first_connection,
    .first_exit = first_exit,
    .exits = exits,
    .inputs = inputs,
    .outputs = outputs,
  };

  index_connections (&builder);
  add_frames (self, blocks);
  add_wires (&builder);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (filtered->visibility[node] == SG_VISIBILITY_SHOWN)
      add_box (&builder, node);
}
