/* A loop's shade is the rectangle around its boxes and its control edges, less what other boxes
 * need. Both engines stand boxes in rows, so it is cut row by row: each run of the loop's boxes is
 * shaded as far as the next stranger on either side.
 *
 *     ░░░░░░░░░░░░░░░
 *     ░[ a ]░░░[ b ]░
 *     ░░░░░░░░░░░░░░░
 *     ░[ c ]░  [ x ]       x is not in the loop.
 *     ░░░░░░░
 */

#include "config.h"

#include "layout/sg-loop-shades.h"

#include <math.h>

#include "model/flow/sg-flow.h"

/* A shade reaches this far beyond what it holds, and stays this far from what it does not. */
#define PADDING 7.0
#define CLEARANCE 5.0

/* Chips may jut this far from the body by which their box is found. */
#define MAX_JUT 80.0

typedef struct
{
  SgPoint min;
  SgPoint max;
} Bounds;

typedef struct
{
  SgRect rect;
  guint loop; /* the innermost, or SG_NONE */
} Box;

typedef struct
{
  const SgScene *scene;
  const SgFlow *flow;
  Box *boxes;
  Bounds *bounds; /* of each loop */
  GArray *shades;
  GArray *above; /* of guint: the shades that reach down to the row in hand */
  GArray *level; /* the same, for the next row */
} Shader;

static gboolean
holds (const SgFlow *flow, guint outer, guint inner)
{
  return inner != SG_NONE &&
         sg_flow_loop_contains (flow, outer, flow->loops[inner].blocks.items[0]);
}

/* The innermost of @loop and those around it that holds @node. */
static guint
widen (const SgFlow *flow, guint loop, guint node)
{
  while (loop != SG_NONE && !sg_flow_loop_contains (flow, loop, flow->block_of_node[node]))
    loop = flow->loops[loop].parent;

  return loop;
}

static guint
find_loop (const SgFlow *flow, const SgItem *item)
{
  guint loop = sg_flow_get_node_block (flow, item->node)->loop;
  gboolean is_fold = item->merged != NULL && item->merged->is_fold;

  /* A fold may hold a whole loop. Its constants and parameters lie anywhere. */
  for (guint i = 0; is_fold && i < item->merged->members.n_items; i++)
    {
      guint member = item->merged->members.items[i];

      if (sg_flow_get_node_block (flow, member)->last == member)
        loop = widen (flow, loop, member);
    }

  return loop;
}

static void
include (Shader *self, guint loop, SgRect rect)
{
  Bounds *bounds = &self->bounds[loop];

  bounds->min.x = MIN (bounds->min.x, rect.x - PADDING);
  bounds->min.y = MIN (bounds->min.y, rect.y - PADDING);
  bounds->max.x = MAX (bounds->max.x, rect.x + rect.width + PADDING);
  bounds->max.y = MAX (bounds->max.y, rect.y + rect.height + PADDING);
}

static SgRect
to_rect (const Bounds *bounds)
{
  return (SgRect){ bounds->min.x, bounds->min.y, bounds->max.x - bounds->min.x,
                   bounds->max.y - bounds->min.y };
}

static void
measure_boxes (Shader *self, guint n_boxes, const SgLayout *layout)
{
  const SgScene *scene = self->scene;

  for (const SgItem *item = scene->items; item < scene->items + scene->n_items; item++)
    if (item->kind == SG_ITEM_BODY || item->kind == SG_ITEM_ROW)
      {
        Box *box = &self->boxes[item->box];
        gboolean is_first = box->rect.width == 0;

        box->loop =
            is_first ? find_loop (self->flow, item) : widen (self->flow, box->loop, item->node);
        box->rect = layout->boxes[item->box];
        box->rect.x += SG_SCENE_MARGIN;
        box->rect.y += SG_SCENE_MARGIN;
      }

  for (const Box *box = self->boxes; box < self->boxes + n_boxes; box++)
    if (box->loop != SG_NONE)
      include (self, box->loop, box->rect);
}

static void
measure_wires (Shader *self, const SgView *view)
{
  for (guint i = 0; i < self->scene->n_wires; i++)
    {
      const SgLayoutLink *link = &g_array_index (view->links, SgLayoutLink, i);
      const SgWire *wire = &self->scene->wires[i];
      const SgPoint *points = &self->scene->points[wire->route.first_point];
      guint loop = self->boxes[link->to].loop;

      if (wire->kind != SG_EDGE_CONTROL || loop == SG_NONE)
        continue;

      if (!holds (self->flow, loop, self->boxes[link->from].loop))
        continue;

      for (guint j = 0; j < wire->route.n_points; j++)
        include (self, loop, (SgRect){ points[j].x, points[j].y, 0, 0 });
    }
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  double first = ((const Box *) a)->rect.y, second = ((const Box *) b)->rect.y;

  return (first > second) - (first < second);
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double first = ((const Box *) a)->rect.x, second = ((const Box *) b)->rect.x;

  return (first > second) - (first < second);
}

/* From the top down. */
static GArray *
list_boxes (const Shader *self, const SgRect *area)
{
  SgRect reach = sg_rect_grow (area, MAX_JUT);
  g_autoptr (GArray) found = sg_spatial_index_search (self->scene->item_index, &reach, 0);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  guint last = SG_NONE;

  for (guint i = 0; i < found->len; i++)
    {
      const SgItem *item = &self->scene->items[g_array_index (found, guint, i)];
      const SgRect *rect;

      if (item->box == SG_NONE || item->box == last)
        continue;

      last = item->box;
      rect = &self->boxes[last].rect;
      if (rect->y < area->y + area->height && rect->y + rect->height > area->y &&
          rect->x < area->x + area->width + CLEARANCE &&
          rect->x + rect->width > area->x - CLEARANCE)
        g_array_append_val (boxes, self->boxes[last]);
    }
  g_array_sort (boxes, compare_tops);

  return boxes;
}

static void
add_shade (Shader *self, guint loop, SgRect rect)
{
  SgLoopShade shade = { rect, self->flow->loops[loop].depth };

  g_array_append_val (self->shades, shade);
}

/* Lengthens the piece above if it is as wide. Else a patch hides the round corners between them. */
static void
add_piece (Shader *self, guint loop, SgRect rect)
{
  guint index = SG_NONE;

  for (guint i = 0; i < self->above->len; i++)
    {
      SgRect *upper =
          &g_array_index (self->shades, SgLoopShade, g_array_index (self->above, guint, i)).rect;
      double left = MAX (upper->x, rect.x);
      double right = MIN (upper->x + upper->width, rect.x + rect.width);

      if (upper->x == rect.x && upper->width == rect.width)
        {
          upper->height = rect.y + rect.height - upper->y;
          index = g_array_index (self->above, guint, i);
        }
      else if (left < right)
        add_shade (
            self, loop,
            (SgRect){ left, rect.y - 2 * SG_SHADE_RADIUS, right - left, 4 * SG_SHADE_RADIUS });
    }

  if (index == SG_NONE)
    {
      index = self->shades->len;
      add_shade (self, loop, rect);
    }
  g_array_append_val (self->level, index);
}

static gboolean
lies_below_shade (const Shader *self, double left, double right)
{
  for (guint i = 0; i < self->above->len; i++)
    {
      const SgRect *upper =
          &g_array_index (self->shades, SgLoopShade, g_array_index (self->above, guint, i)).rect;

      if (MIN (upper->x + upper->width, right) - MAX (upper->x, left) > 4 * SG_SHADE_RADIUS)
        return TRUE;
    }

  return FALSE;
}

/* How far a stranger keeps @loop's shade away. Another loop gets half of the @gap between them. */
static double
find_clearance (const Shader *self, guint loop, const Box *stranger, double gap)
{
  gboolean is_rival = stranger->loop != SG_NONE && !holds (self->flow, stranger->loop, loop);

  return is_rival && isfinite (gap) ? MAX (gap / 2 + 1, CLEARANCE) : CLEARANCE;
}

static void
shade_row (Shader *self, guint loop, Box *row, guint n_boxes, double top, double bottom)
{
  const Bounds *bounds = &self->bounds[loop];
  GArray *spare = self->above;
  double left = bounds->min.x;
  gboolean has_members = FALSE;

  qsort (row, n_boxes, sizeof (Box), compare_lefts);
  for (guint i = 0; i < n_boxes; i++)
    has_members |= holds (self->flow, loop, row[i].loop);

  for (guint first = 0, end = 0; first <= n_boxes; first = ++end)
    {
      double right = bounds->max.x;

      while (end < n_boxes && holds (self->flow, loop, row[end].loop))
        end++;

      if (first > 0)
        {
          double side = row[first - 1].rect.x + row[first - 1].rect.width;
          double gap = first < end ? row[first].rect.x - side : INFINITY;

          left = MAX (left, side + find_clearance (self, loop, &row[first - 1], gap));
        }
      if (end < n_boxes)
        {
          double side = row[end].rect.x;
          double gap =
              first < end ? side - row[end - 1].rect.x - row[end - 1].rect.width : INFINITY;

          right = MIN (right, side - find_clearance (self, loop, &row[end], gap));
        }

      /* Where only edges of the loop pass, the shade carries on from above. */
      if (left < right && (first < end || (!has_members && lies_below_shade (self, left, right))))
        add_piece (self, loop, (SgRect){ left, top, right - left, bottom - top });
    }

  self->above = self->level;
  self->level = g_array_set_size (spare, 0);
}

static void
shade_loop (Shader *self, guint loop)
{
  SgRect area = to_rect (&self->bounds[loop]);
  g_autoptr (GArray) found = list_boxes (self, &area);
  Box *boxes = (Box *) found->data;
  double top = area.y;

  g_array_set_size (self->above, 0);
  for (guint first = 0, end = 0; first < found->len; first = end)
    {
      double bottom = boxes[first].rect.y + boxes[first].rect.height;

      for (end = first + 1; end < found->len && boxes[end].rect.y < bottom; end++)
        bottom = MAX (bottom, boxes[end].rect.y + boxes[end].rect.height);

      bottom = end < found->len ? round ((bottom + boxes[end].rect.y) / 2) : area.y + area.height;
      shade_row (self, loop, boxes + first, end - first, top, bottom);
      top = bottom;
    }
}

GArray *
sg_loop_shades_find (const SgScene *scene, const SgView *view, const SgLayout *layout)
{
  const SgFlow *flow = view->flow;
  guint n_loops = flow != NULL ? flow->n_loops : 0;
  g_autofree Box *boxes = g_new0 (Box, view->boxes->len);
  g_autofree Bounds *bounds = g_new (Bounds, n_loops);
  g_autoptr (GArray) above = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) level = g_array_new (FALSE, FALSE, sizeof (guint));
  Shader self = { scene, flow, boxes, bounds, g_array_new (FALSE, FALSE, sizeof (SgLoopShade)),
                  above, level };

  /* Frames that are always there would cover all but the shades' rims. */
  if (n_loops == 0 || view->boxes->len == 0 ||
      (view->clusters != NULL && view->graph->dialect->frames_modules))
    return self.shades;

  for (guint loop = 0; loop < n_loops; loop++)
    bounds[loop] = (Bounds){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
  measure_boxes (&self, view->boxes->len, layout);
  measure_wires (&self, view);

  for (guint loop = n_loops; loop-- > 0;)
    if (flow->loops[loop].parent != SG_NONE && isfinite (bounds[loop].min.x))
      include (&self, flow->loops[loop].parent, to_rect (&bounds[loop]));

  for (guint depth = 1; depth <= SG_MAX_SHADE_DEPTH; depth++)
    for (guint loop = 0; loop < n_loops; loop++)
      if (flow->loops[loop].depth == depth && isfinite (bounds[loop].min.x))
        shade_loop (&self, loop);

  return self.shades;
}
