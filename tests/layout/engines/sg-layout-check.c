#include "config.h"

#include "tests/layout/engines/sg-layout-check.h"

#include <math.h>

#include "layout/engines/sg-layout-private.h"

#define TOLERANCE 0.01
#define CURVE_STEPS 12
#define MAX_COMPARISONS 3000000

typedef struct
{
  SgPoint from;
  SgPoint to;
  guint link;
} Segment;

static SgRect
get_bounds (SgPoint a, SgPoint b)
{
  return (SgRect){ MIN (a.x, b.x), MIN (a.y, b.y), fabs (a.x - b.x), fabs (a.y - b.y) };
}

static gboolean
overlap (SgRect a, SgRect b)
{
  return a.x + TOLERANCE < b.x + b.width && b.x + TOLERANCE < a.x + a.width &&
         a.y + TOLERANCE < b.y + b.height && b.y + TOLERANCE < a.y + a.height;
}

static gboolean
contains (SgRect outer, SgRect inner)
{
  return inner.x > outer.x - TOLERANCE && inner.y > outer.y - TOLERANCE &&
         inner.x + inner.width < outer.x + outer.width + TOLERANCE &&
         inner.y + inner.height < outer.y + outer.height + TOLERANCE;
}

static SgPoint
mix (SgPoint a, SgPoint b, double t)
{
  return (SgPoint){ a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t };
}

static void
flatten_curve (GArray *segments, const SgPoint *p, guint link)
{
  guint n_steps = p[0].x == p[1].x && p[1].x == p[2].x && p[2].x == p[3].x ? 1 : CURVE_STEPS;
  Segment segment = { .to = p[0], .link = link };

  for (guint step = 1; step <= n_steps; step++)
    {
      double t = (double) step / n_steps;
      SgPoint middle = mix (p[1], p[2], t);

      segment.from = segment.to;
      segment.to =
          mix (mix (mix (p[0], p[1], t), middle, t), mix (middle, mix (p[2], p[3], t), t), t);
      g_array_append_val (segments, segment);
    }
}

static GArray *
flatten (const SgLayout *self, const SgLayoutInput *input)
{
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (Segment));

  for (guint link = 0; link < input->n_links; link++)
    {
      const SgRoute *route = &self->routes[link];
      const SgPoint *points = self->points + route->first_point;

      for (guint i = 1; i < route->n_points; i += route->is_curve ? 3 : 1)
        if (route->is_curve)
          flatten_curve (segments, &points[i - 1], link);
        else if (i != route->second_stub)
          g_array_append_vals (segments, &(Segment){ points[i - 1], points[i], link }, 1);
    }

  return segments;
}

static void
check_route (const SgLayout *self, const SgLayoutInput *input, guint index)
{
  const SgLayoutLink *link = &input->links[index];
  const SgRoute *route = &self->routes[index];
  const SgRect *from = &self->boxes[link->from];
  const SgRect *to = &self->boxes[link->to];
  const SgPoint *first = &self->points[route->first_point];
  const SgPoint *last = first + route->n_points - 1;

  g_assert_cmpuint (route->n_points, >=, 2);
  g_assert_true (!route->is_curve || route->n_points % 3 == 1);
  g_assert_true (route->second_stub == 0 || input->may_cut_links);
  g_assert_cmpfloat_with_epsilon (first->x, from->x + link->from_offset, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (first->y, from->y + from->height, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (last->x, to->x + link->to_offset, TOLERANCE);
  g_assert_cmpfloat_with_epsilon (last->y, to->y, TOLERANCE);
}

/* The rectangles that no box may touch. */
static GArray *
list_obstacles (const SgLayout *self, const SgLayoutInput *input)
{
  g_autoptr (GArray) segments = flatten (self, input);
  GArray *obstacles = g_array_new (FALSE, FALSE, sizeof (SgRect));

  g_array_append_vals (obstacles, self->boxes, input->n_boxes);
  if (self->engine != SG_ENGINE_LAYERED)
    return obstacles;

  for (guint i = 0; i < segments->len; i++)
    {
      const Segment *segment = &g_array_index (segments, Segment, i);
      SgRect bounds = get_bounds (segment->from, segment->to);

      g_array_append_val (obstacles, bounds);
    }

  for (guint i = 0; i < input->n_links; i++)
    for (guint end = 0; end < 2 && self->routes[i].second_stub > 0; end++)
      {
        SgPoint tip =
            self->points[self->routes[i].first_point + self->routes[i].second_stub - 1 + end];
        SgRect label = { tip.x - SG_STUB_LABEL_WIDTH / 2, tip.y - end * SG_STUB_LABEL_HEIGHT,
                         SG_STUB_LABEL_WIDTH, SG_STUB_LABEL_HEIGHT };

        g_array_append_val (obstacles, label);
      }

  return obstacles;
}

static guint
choose_stride (guint n_items, guint n_others)
{
  return 1 + (guint64) n_items * n_others / MAX_COMPARISONS;
}

static void
check_boxes (const SgLayout *self, const SgLayoutInput *input)
{
  g_autoptr (GArray) obstacles = list_obstacles (self, input);
  SgRect picture = { 0, 0, self->width, self->height };

  for (guint i = 0; i < obstacles->len; i++)
    g_assert_true (contains (picture, g_array_index (obstacles, SgRect, i)));

  for (guint box = 0; box < input->n_boxes; box += choose_stride (input->n_boxes, obstacles->len))
    {
      g_assert_cmpfloat (self->boxes[box].width, ==, input->boxes[box].width);
      g_assert_cmpfloat (self->boxes[box].height, ==, input->boxes[box].height);
      for (guint i = 0; i < obstacles->len; i++)
        g_assert_true (i == box ||
                       !overlap (self->boxes[box], g_array_index (obstacles, SgRect, i)));
    }
}

static gboolean
lies_in (const SgLayoutInput *input, guint inner, guint outer)
{
  return sg_layout_find_common_cluster (input, inner, outer) == outer;
}

static void
check_cluster (const SgLayout *self, const SgLayoutInput *input, guint cluster)
{
  SgRect frame = self->clusters[cluster];
  SgRect inside = { frame.x, frame.y + SG_CLUSTER_TITLE_HEIGHT, frame.width,
                    frame.height - SG_CLUSTER_TITLE_HEIGHT };
  gboolean is_empty = TRUE;

  for (guint box = 0; box < input->n_boxes; box++)
    if (lies_in (input, input->boxes[box].cluster, cluster))
      {
        g_assert_true (contains (inside, self->boxes[box]));
        is_empty = FALSE;
      }
    else
      g_assert_true (frame.width == 0 || !overlap (frame, self->boxes[box]));

  g_assert_cmpint (frame.width == 0, ==, is_empty);
  for (guint other = 0; other < cluster && !is_empty; other++)
    if (lies_in (input, cluster, other))
      g_assert_true (contains (self->clusters[other], frame) &&
                     frame.y > self->clusters[other].y + SG_CLUSTER_TITLE_HEIGHT - TOLERANCE);
    else
      g_assert_true (self->clusters[other].width == 0 || !overlap (frame, self->clusters[other]));
}

void
sg_layout_check (const SgLayout *self, const SgLayoutInput *input)
{
  g_assert_cmpint (self->engine, !=, SG_ENGINE_AUTO);

  for (guint i = 0; i < input->n_links; i++)
    check_route (self, input, i);
  check_boxes (self, input);
  for (guint i = 0; i < input->n_clusters; i += choose_stride (input->n_clusters, input->n_boxes))
    check_cluster (self, input, i);
}

static double
get_top (const Segment *segment)
{
  return MIN (segment->from.y, segment->to.y);
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  return (get_top (a) > get_top (b)) - (get_top (a) < get_top (b));
}

static double
get_side (const Segment *line, SgPoint point)
{
  return (line->to.x - line->from.x) * (point.y - line->from.y) -
         (line->to.y - line->from.y) * (point.x - line->from.x);
}

static gboolean
cross (const Segment *a, const Segment *b, SgPoint *place)
{
  double before = get_side (b, a->from);
  double after = get_side (b, a->to);

  if ((before < 0) == (after < 0) || (get_side (a, b->from) < 0) == (get_side (a, b->to) < 0))
    return FALSE;

  *place = mix (a->from, a->to, before / (before - after));

  return TRUE;
}

static gboolean
share_port (const SgLayoutLink *a, const SgLayoutLink *b)
{
  return a->from == b->from && a->from_offset == b->from_offset;
}

SgCrossings
sg_layout_count_crossings (const SgLayout *self, const SgLayoutInput *input)
{
  g_autoptr (GArray) segments = flatten (self, input);
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Segment *end = (Segment *) segments->data + segments->len;
  guint n_pairs = 0;

  g_array_sort (segments, compare_tops);
  for (const Segment *a = (Segment *) segments->data; a < end; a++)
    for (const Segment *b = a + 1; b < end && get_top (b) <= MAX (a->from.y, a->to.y); b++)
      {
        SgPoint place;

        if (cross (a, b, &place) && !share_port (&input->links[a->link], &input->links[b->link]))
          {
            n_pairs++;
            g_hash_table_add (places, g_strdup_printf ("%.2f %.2f", place.x, place.y));
          }
      }

  return (SgCrossings){ n_pairs, g_hash_table_size (places) };
}
