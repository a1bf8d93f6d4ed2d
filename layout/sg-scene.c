#include "config.h"

#include "layout/sg-scene.h"

#include <math.h>

#include "layout/sg-loop-shades.h"
#include "util/sg-parallel.h"

#define MAX_BEND_SIDE 160.0
#define CURVE_STEP 5.0
#define MAX_CURVE_STEPS 32

static void
hint_previous_places (SgView *view, const SgGraph *graph, const SgScene *previous)
{
  for (guint i = 0; i < view->items->len; i++)
    {
      const SgItem *item = &g_array_index (view->items, SgItem, i);
      const SgItem *old;

      if (item->kind != SG_ITEM_BODY && item->kind != SG_ITEM_ROW)
        continue;

      old = sg_scene_get_node_item (
          previous, sg_graph_find_node (previous->graph, graph->nodes[item->node].id));
      if (old != NULL && old->kind == item->kind)
        g_array_index (view->boxes, SgLayoutBox, item->box).previous_x =
            sg_rect_get_middle (&old->rect).x - SG_SCENE_MARGIN;
    }
}

static void
place_items (SgScene *self, const SgLayout *layout, guint n_clusters)
{
  for (guint i = 0; i < self->item_array->len; i++)
    {
      SgItem *item = &g_array_index (self->item_array, SgItem, i);

      if (i < n_clusters)
        item->rect = layout->clusters[i];

      item->rect.x += SG_SCENE_MARGIN + (i < n_clusters ? 0 : layout->boxes[item->box].x);
      item->rect.y += SG_SCENE_MARGIN + (i < n_clusters ? 0 : layout->boxes[item->box].y);
    }
}

static SgPoint
add_margin (double x, double y)
{
  return (SgPoint){ x + SG_SCENE_MARGIN, y + SG_SCENE_MARGIN };
}

static void
add_point (SgScene *self, double x, double y)
{
  SgPoint point = add_margin (x, y);

  g_array_append_val (self->point_array, point);
}

static double
measure_distance (SgPoint a, SgPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Adds all but the first point of a cubic Bézier. */
static void
flatten_curve (SgScene *self, const SgPoint *p)
{
  double length =
      measure_distance (p[0], p[1]) + measure_distance (p[1], p[2]) + measure_distance (p[2], p[3]);
  gboolean is_upright = p[0].x == p[1].x && p[1].x == p[2].x && p[2].x == p[3].x;
  guint n_steps = is_upright ? 1 : (guint) CLAMP (length / CURVE_STEP, 1, MAX_CURVE_STEPS);
  SgPoint steps[MAX_CURVE_STEPS];

  for (guint step = 1; step <= n_steps; step++)
    {
      double t = (double) step / n_steps, u = 1 - t;
      double a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;

      steps[step - 1] = add_margin (a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                                    a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y);
    }

  g_array_append_vals (self->point_array, steps, n_steps);
}

/* Each end gets a label, the first end's directly before the second's. */
static void
add_stubs (SgScene *self, const SgWire *wire)
{
  const SgPoint *ends = &g_array_index (self->point_array, SgPoint,
                                        wire->route.first_point + wire->route.second_stub - 1);

  for (guint end = 0; end < 2; end++)
    {
      guint far_node = end == 0 ? wire->to : wire->from;
      SgItem stub = {
        .rect = { ends[end].x - SG_STUB_LABEL_WIDTH / 2, ends[end].y - end * SG_STUB_LABEL_HEIGHT,
                  SG_STUB_LABEL_WIDTH, SG_STUB_LABEL_HEIGHT },
        .kind = SG_ITEM_STUB,
        .box = SG_NONE,
        .node = far_node,
        .edge = wire->edge,
        .label = sg_arena_printf (self->arena, "%d", self->graph->nodes[far_node].id),
      };

      g_array_append_val (self->item_array, stub);
    }
}

static guint
hash_stub (gconstpointer stub)
{
  const SgRect *rect = &((const SgItem *) stub)->rect;

  return g_double_hash (&rect->x) * 31 + g_double_hash (&rect->y);
}

static gboolean
stubs_coincide (gconstpointer a, gconstpointer b)
{
  const SgItem *first = a;
  const SgItem *second = b;

  return first->rect.x == second->rect.x && first->rect.y == second->rect.y;
}

/* Cut edges from one port share their first label. It counts them, and the copies get no size. */
static void
merge_stubs (SgScene *self)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (hash_stub, stubs_coincide);
  GHashTableIter iter;
  gpointer key, count;

  for (guint i = 0; i < self->item_array->len; i++)
    {
      SgItem *item = &g_array_index (self->item_array, SgItem, i);

      if (item->kind != SG_ITEM_STUB)
        continue;

      count = g_hash_table_lookup (counts, item);
      g_hash_table_insert (counts, item, GUINT_TO_POINTER (GPOINTER_TO_UINT (count) + 1));
      if (count != NULL)
        item->rect.width = 0;
    }

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &key, &count))
    if (GPOINTER_TO_UINT (count) > 1)
      ((SgItem *) key)->label = sg_arena_printf (self->arena, "× %u", GPOINTER_TO_UINT (count));
}

static void
place_wire (SgScene *self, SgWire *wire, const SgRoute *route, const SgPoint *points)
{
  const SgPoint *last = &points[route->n_points - 1];

  wire->route = *route;
  wire->route.first_point = self->point_array->len;

  add_point (self, points[0].x, points[0].y);
  for (guint i = 1; i < route->n_points; i += route->is_curve ? 3 : 1)
    if (route->is_curve)
      flatten_curve (self, &points[i - 1]);
    else
      add_point (self, points[i].x, points[i].y);

  if (wire->overshoot > 0 && !route->is_curve && last[-1].x == last->x)
    g_array_index (self->point_array, SgPoint, self->point_array->len - 1).y += wire->overshoot;
  else if (wire->overshoot > 0)
    add_point (self, last->x, last->y + wire->overshoot);

  wire->route.n_points = self->point_array->len - wire->route.first_point;
  if (route->second_stub > 0)
    add_stubs (self, wire);
}

static guint
find_tag (const SgScene *self, const SgItem *item)
{
  if (item->kind == SG_ITEM_FRAME)
    return SG_TAG_FRAME;

  return sg_item_is_node (item) ? item->shown->category : SG_TAG_TEXT;
}

static void
index_items (SgScene *self)
{
  GArray *entries = g_array_sized_new (FALSE, FALSE, sizeof (SgSpatialEntry), self->n_items);
  guint *item_of_node = sg_arena_new0 (self->arena, guint, self->graph->n_nodes);

  for (guint node = 0; node < self->graph->n_nodes; node++)
    item_of_node[node] = SG_NONE;
  self->item_of_node = item_of_node;
  self->n_hidden_nodes = self->graph->n_nodes;

  for (guint i = 0; i < self->n_items; i++)
    {
      const SgItem *item = &self->items[i];
      SgSpatialEntry entry = sg_spatial_entry_make (&item->rect, i, find_tag (self, item));
      const SgItem *known;

      if (item->rect.width > 0)
        g_array_append_val (entries, entry);

      if (!sg_item_is_node (item))
        continue;

      known = sg_scene_get_node_item (self, item->node);
      self->n_hidden_nodes -= known == NULL;
      if (known == NULL || item->rect.y < known->rect.y)
        item_of_node[item->node] = i;
    }

  for (const SgMergedBox *box = self->merged; box < self->merged + self->n_merged; box++)
    {
      for (guint i = 0; i < box->members.n_items; i++)
        item_of_node[box->members.items[i]] = item_of_node[box->node];
      self->n_hidden_nodes -= box->members.n_items - 1;
    }

  self->item_index = sg_spatial_index_new (entries);
}

/* Returns the entry of the longest stretch that begins at its first point. */
static SgSpatialEntry
extend_stretch (SgScene *self, SgStretch *stretch)
{
  const SgWire *wire = &self->wires[stretch->wire];
  SgPoint low = self->points[stretch->first_point], high = low;

  for (stretch->last_point = stretch->first_point; sg_wire_has_segment (wire, stretch->last_point);
       stretch->last_point++)
    {
      SgPoint next = self->points[stretch->last_point + 1];
      SgPoint lower = { MIN (low.x, next.x), MIN (low.y, next.y) };
      SgPoint higher = { MAX (high.x, next.x), MAX (high.y, next.y) };

      if (stretch->last_point > stretch->first_point &&
          MAX (higher.x - lower.x, higher.y - lower.y) > MAX_BEND_SIDE)
        break;

      low = lower;
      high = higher;
    }

  return sg_spatial_entry_make (&(SgRect){ low.x, low.y, high.x - low.x, high.y - low.y },
                                self->stretch_array->len, wire->kind);
}

static void
index_wires (SgScene *self)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (SgSpatialEntry));

  self->stretch_array = g_array_new (FALSE, FALSE, sizeof (SgStretch));

  for (guint i = 0; i < self->n_wires; i++)
    {
      const SgRoute *route = &self->wires[i].route;
      SgStretch stretch = { i, route->first_point };

      while (stretch.first_point + 1 < route->first_point + route->n_points)
        {
          SgSpatialEntry entry = extend_stretch (self, &stretch);

          if (stretch.last_point > stretch.first_point)
            {
              g_array_append_val (entries, entry);
              g_array_append_val (self->stretch_array, stretch);
            }

          stretch.first_point = MAX (stretch.last_point, stretch.first_point + 1);
        }
    }

  self->stretches = (const SgStretch *) self->stretch_array->data;
  self->stretch_index = sg_spatial_index_new (entries);
}

static void
add_shades (SgScene *self, const SgView *view, const SgLayout *layout)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (SgSpatialEntry));

  self->shade_array = sg_loop_shades_find (self, view, layout);
  self->shades = (const SgLoopShade *) self->shade_array->data;
  self->n_shades = self->shade_array->len;

  for (guint i = 0; i < self->n_shades; i++)
    {
      SgSpatialEntry entry = sg_spatial_entry_make (&self->shades[i].rect, i, 0);

      g_array_append_val (entries, entry);
    }

  self->shade_index = sg_spatial_index_new (entries);
}

typedef struct
{
  SgScene *scene;
  const SgView *view;
  const SgLayout *layout;
} Assembly;

static void
index_half (guint half, gpointer data)
{
  const Assembly *assembly = data;

  if (half == 0)
    index_wires (assembly->scene);
  else
    {
      merge_stubs (assembly->scene);
      index_items (assembly->scene);
      add_shades (assembly->scene, assembly->view, assembly->layout);
    }
}

static SgScene *
assemble (SgGraph *graph, SgView *view, const SgLayout *layout)
{
  SgScene *self = g_atomic_rc_box_new0 (SgScene);

  self->graph = sg_graph_ref (graph);
  self->engine = layout->engine;
  self->width = layout->width + 2 * SG_SCENE_MARGIN;
  self->height = layout->height + 2 * SG_SCENE_MARGIN;
  self->arena = sg_arena_ref (view->arena);
  self->item_array = g_array_ref (view->items);
  self->wire_array = g_array_ref (view->wires);
  self->hues = view->hues != NULL ? sg_overlay_ref (view->hues) : NULL;
  self->unfolded = view->unfolded != NULL ? sg_unfolded_ref (view->unfolded) : NULL;
  self->folding = view->folding;
  self->merged = view->merged;
  self->n_merged = view->n_merged;
  self->point_array = g_array_new (FALSE, FALSE, sizeof (SgPoint));

  place_items (self, layout, view->n_clusters);
  for (guint i = 0; i < view->wires->len; i++)
    place_wire (self, &g_array_index (view->wires, SgWire, i), &layout->routes[i],
                layout->points + layout->routes[i].first_point);

  self->items = (const SgItem *) self->item_array->data;
  self->wires = (const SgWire *) self->wire_array->data;
  self->points = (const SgPoint *) self->point_array->data;
  self->n_items = self->item_array->len;
  self->n_wires = self->wire_array->len;
  self->n_points = self->point_array->len;

  sg_parallel_run (2, index_half, &(Assembly){ self, view, layout });

  return self;
}

SgScene *
sg_scene_new (SgGraph *graph,
              const SgViewOptions *options,
              const SgScene *previous,
              SgLayoutProgressFunc progress,
              gpointer user_data,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (SgView) view =
      sg_view_new (graph, options, previous != NULL ? previous->unfolded : NULL);
  g_autoptr (SgLayout) layout = NULL;
  SgLayoutInput input = sg_view_get_input (view);

  /* The places in a folded picture say nothing about the whole one, nor the other way. */
  if (previous != NULL &&
      (previous->graph != graph || (previous->folding == NULL) == (view->folding == NULL)))
    hint_previous_places (view, graph, previous);

  layout = sg_layout_run (&input, options->engine, progress, user_data, cancellable, error);

  return layout != NULL ? assemble (graph, view, layout) : NULL;
}

SgOverlays
sg_scene_project (const SgScene *self, const SgOverlays *overlays)
{
  SgOverlays all = { { self->hues }, self->hues != NULL && overlays->n_items < SG_MAX_OVERLAYS };

  for (guint i = 0; i < overlays->n_items; i++)
    all.items[all.n_items++] = overlays->items[i];

  return sg_overlays_project (&all, self->merged, self->n_merged);
}

SgScene *
sg_scene_ref (SgScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scene (gpointer data)
{
  SgScene *self = data;

  sg_spatial_index_free (self->item_index);
  sg_spatial_index_free (self->stretch_index);
  g_clear_pointer (&self->unfolded, sg_unfolded_unref);
  g_clear_pointer (&self->hues, sg_overlay_unref);
  sg_spatial_index_free (self->shade_index);
  g_array_unref (self->shade_array);
  g_array_unref (self->stretch_array);
  g_array_unref (self->item_array);
  g_array_unref (self->wire_array);
  g_array_unref (self->point_array);
  sg_arena_unref (self->arena);
  sg_graph_unref (self->graph);
}

void
sg_scene_unref (SgScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}

const SgItem *
sg_scene_get_node_item (const SgScene *self, guint node)
{
  if (node == SG_NONE || self->item_of_node[node] == SG_NONE)
    return NULL;

  return &self->items[self->item_of_node[node]];
}

gboolean
sg_scene_is_filtered (const SgScene *self, guint node)
{
  return self->unfolded != NULL ? self->unfolded->reduction->places[node] == SG_NONE
                                : self->item_of_node[node] == SG_NONE;
}

GArray *
sg_scene_list_loop_nodes (const SgScene *self, guint loop, gboolean is_partial)
{
  const SgFlow *flow = sg_graph_get_flow (self->graph);
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint node = 0; node < self->graph->n_nodes; node++)
    {
      const SgItem *item = sg_scene_get_node_item (self, node);
      SgNodeFlags flags = self->graph->nodes[node].flags;
      gboolean has_box = item != NULL
                             ? item->node == node && item->kind != SG_ITEM_CHIP
                             : is_partial && !(flags & (SG_NODE_IS_FLOATING | SG_NODE_IS_TRIVIAL));

      if (has_box && sg_flow_loop_contains (flow, loop, flow->block_of_node[node]))
        g_array_append_val (nodes, node);
    }

  return nodes;
}

const SgItem *
sg_scene_get_other_stub (const SgScene *self, const SgItem *stub)
{
  /* Stubs come last, in pairs. */
  return (self->items + self->n_items - stub) % 2 == 0 ? stub + 1 : stub - 1;
}

static GArray *
search_around (const SgSpatialIndex *index, SgPoint point, double tolerance)
{
  SgRect area = sg_rect_grow (&(SgRect){ point.x, point.y, 0, 0 }, tolerance);

  return sg_spatial_index_search (index, &area, 0);
}

const SgItem *
sg_scene_pick_item (const SgScene *self, SgPoint point, double tolerance)
{
  g_autoptr (GArray) found = search_around (self->item_index, point, tolerance);
  const SgItem *nearest = NULL;

  for (guint i = 0; i < found->len; i++)
    {
      const SgItem *item = &self->items[g_array_index (found, guint, i)];
      const SgRect *rect = &item->rect;
      SgPoint inside = { CLAMP (point.x, rect->x, rect->x + rect->width),
                         CLAMP (point.y, rect->y, rect->y + rect->height) };

      if (item->node != SG_NONE && measure_distance (point, inside) <= tolerance)
        {
          tolerance = measure_distance (point, inside);
          nearest = item;
        }
    }

  return nearest;
}

const SgItem *
sg_scene_pick_frame (const SgScene *self, SgPoint point)
{
  g_autoptr (GArray) found = search_around (self->item_index, point, 0);

  for (guint i = found->len; i-- > 0;)
    {
      const SgItem *item = &self->items[g_array_index (found, guint, i)];

      if (item->kind == SG_ITEM_FRAME && item->fold != NULL)
        return item;
    }

  return NULL;
}

static double
measure_to_segment (SgPoint point, SgPoint a, SgPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y;
  double t = ((point.x - a.x) * dx + (point.y - a.y) * dy) / MAX (dx * dx + dy * dy, 1e-9);

  t = CLAMP (t, 0, 1);

  return measure_distance (point, (SgPoint){ a.x + t * dx, a.y + t * dy });
}

const SgWire *
sg_scene_pick_wire (const SgScene *self, SgPoint point, double tolerance)
{
  g_autoptr (GArray) found = search_around (self->stretch_index, point, tolerance);
  const SgWire *nearest = NULL;

  for (guint i = 0; i < found->len; i++)
    {
      const SgStretch *stretch = &self->stretches[g_array_index (found, guint, i)];

      for (guint at = stretch->first_point; at < stretch->last_point; at++)
        {
          double distance = measure_to_segment (point, self->points[at], self->points[at + 1]);

          if (distance <= tolerance)
            {
              tolerance = distance;
              nearest = &self->wires[stretch->wire];
            }
        }
    }

  return nearest;
}
