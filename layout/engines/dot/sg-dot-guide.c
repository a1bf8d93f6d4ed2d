#include "config.h"

#include "layout/engines/dot/sg-dot-guide.h"

#include <math.h>

#include "layout/engines/layered/sg-buckets.h"

#define MAX_WAYPOINTS 100000

/* A link runs straight this far beyond a layer, and a back link turns this much farther out. */
#define CLEARANCE 6.0
#define CONTROL_TURN 8.0
#define DATA_TURN 3.5
#define TURN_RADIUS 10.0

/* dot rounds its places, which would put kinks in an upright line. */
#define MAX_KINK 2.0

int
sg_dot_guide_get_span (const SgDotGuide *self, guint link)
{
  return (int) self->plan->boxes[self->input->links[link].to].layer -
         (int) self->plan->boxes[self->input->links[link].from].layer;
}

gboolean
sg_dot_guide_leads (const SgDotGuide *self, guint link)
{
  return self->has_order && ((self->input->links[link].flags & SG_LINK_IS_CONTROL) ||
                             sg_dot_guide_get_span (self, link) <= 0);
}

/* A link that climbs passes the layers of its own ends too. */
static guint
count_waypoints (const SgDotGuide *self, guint link)
{
  return sg_dot_guide_leads (self, link) ? ABS (sg_dot_guide_get_span (self, link) - 1) : 0;
}

static guint
get_top_layer (const SgDotGuide *self, guint link)
{
  return MIN (self->plan->boxes[self->input->links[link].from].layer + 1,
              self->plan->boxes[self->input->links[link].to].layer);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const SgDotSlot *first = a;
  const SgDotSlot *second = b;

  return first->layer != second->layer ? SG_COMPARE (first->layer, second->layer)
                                       : SG_COMPARE (first->x, second->x);
}

static void
add_slot (SgDotGuide *self, guint layer, double x)
{
  guint node = self->n_nodes++;
  SgDotSlot slot = {
    node, layer, x, node >= self->input->n_boxes || isfinite (self->input->boxes[node].previous_x)
  };

  g_array_append_val (self->slots, slot);
}

SgDotGuide *
sg_dot_guide_new (const SgLayoutJob *job, gboolean is_strict, GError **error)
{
  const SgLayoutInput *input = job->input;
  SgLayeredPlan *plan = sg_layered_plan_new (job, error);
  guint64 n_waypoints = 0;
  SgDotGuide *self;

  if (plan == NULL)
    return NULL;

  self = g_new0 (SgDotGuide, 1);
  self->input = input;
  self->plan = plan;
  self->has_layers = is_strict;
  self->first_waypoints = g_new (guint, input->n_links + 1);
  self->slots = g_array_new (FALSE, FALSE, sizeof (SgDotSlot));

  /* dot ignores an order among clusters, or fails. */
  self->has_order = is_strict && input->n_clusters == 0;
  for (guint i = 0; i < input->n_links; i++)
    n_waypoints += count_waypoints (self, i);
  self->has_order &= n_waypoints <= MAX_WAYPOINTS;

  for (guint i = 0; i < input->n_boxes; i++)
    add_slot (self, plan->boxes[i].layer, plan->boxes[i].x);

  for (guint i = 0; i < input->n_links; i++)
    {
      if (sg_dot_guide_leads (self, i))
        {
          g_array_index (self->slots, SgDotSlot, input->links[i].from).is_held = TRUE;
          g_array_index (self->slots, SgDotSlot, input->links[i].to).is_held = TRUE;
        }

      self->first_waypoints[i] = self->n_nodes;
      for (guint j = 0; j < count_waypoints (self, i); j++)
        add_slot (self, get_top_layer (self, i) + j, plan->links[i].x);
    }
  self->first_waypoints[input->n_links] = self->n_nodes;
  g_array_sort (self->slots, compare_slots);

  return self;
}

void
sg_dot_guide_free (SgDotGuide *self)
{
  sg_layered_plan_free (self->plan);
  g_free (self->first_waypoints);
  g_array_unref (self->slots);
  g_free (self);
}

SgDotBand *
sg_dot_guide_find_bands (const SgDotGuide *self, const SgPoint *centres)
{
  SgDotBand *bands = g_new (SgDotBand, self->plan->n_layers);

  for (guint i = 0; i < self->plan->n_layers; i++)
    bands[i] = (SgDotBand){ INFINITY, -INFINITY };

  for (guint i = 0; i < self->slots->len; i++)
    {
      const SgDotSlot *slot = &g_array_index (self->slots, SgDotSlot, i);
      double height = slot->node < self->input->n_boxes ? self->input->boxes[slot->node].height : 0;
      SgDotBand *band = &bands[slot->layer];

      band->top = MIN (band->top, centres[slot->node].y - height / 2 - CLEARANCE);
      band->bottom = MAX (band->bottom, centres[slot->node].y + height / 2 + CLEARANCE);
    }

  return bands;
}

static SgPoint
get_pen (const GArray *points)
{
  return g_array_index (points, SgPoint, points->len - 1);
}

static void
curve_to (GArray *points, SgPoint first, SgPoint second, SgPoint end)
{
  SgPoint curve[] = { first, second, end };

  g_array_append_vals (points, curve, G_N_ELEMENTS (curve));
}

static void
run_to (GArray *points, double y)
{
  SgPoint end = { get_pen (points).x, y };

  curve_to (points, get_pen (points), end, end);
}

static void
swing_to (GArray *points, SgPoint end)
{
  SgPoint start = get_pen (points);
  double middle = (start.y + end.y) / 2;

  curve_to (points, (SgPoint){ start.x, middle }, (SgPoint){ end.x, middle }, end);
}

/* A turn that bulges by @depth, downward if that is positive. */
static void
turn_to (GArray *points, double x, double depth)
{
  SgPoint start = get_pen (points);
  double radius = copysign (MIN (TURN_RADIUS, fabs (x - start.x) / 2), x - start.x);
  SgPoint first_corner = { start.x, start.y + depth }, second_corner = { x, start.y + depth };
  SgPoint straight_end = { x - radius, second_corner.y };

  curve_to (points, first_corner, first_corner, (SgPoint){ start.x + radius, first_corner.y });
  curve_to (points, get_pen (points), straight_end, straight_end);
  curve_to (points, second_corner, second_corner, (SgPoint){ x, start.y });
}

static double
steady (const GArray *points, double x)
{
  return fabs (x - get_pen (points).x) <= MAX_KINK ? get_pen (points).x : x;
}

void
sg_dot_guide_route (const SgDotGuide *self,
                    guint link,
                    const SgPoint *centres,
                    const SgDotBand *bands,
                    SgPoint end,
                    GArray *points)
{
  const SgPoint *waypoints = centres + self->first_waypoints[link];
  const SgDotBand *passed = bands + get_top_layer (self, link);
  guint n_waypoints = count_waypoints (self, link);

  run_to (points, bands[self->plan->boxes[self->input->links[link].from].layer].bottom);

  if (sg_dot_guide_get_span (self, link) > 0)
    {
      for (guint i = 0; i < n_waypoints; i++)
        {
          swing_to (points, (SgPoint){ steady (points, waypoints[i].x), passed[i].top });
          run_to (points, passed[i].bottom);
        }
      swing_to (points, (SgPoint){ end.x, passed[n_waypoints].top });
    }
  else
    {
      double depth = self->input->links[link].flags & SG_LINK_IS_CONTROL ? CONTROL_TURN : DATA_TURN;

      turn_to (points, waypoints[n_waypoints - 1].x, depth);
      for (guint i = n_waypoints - 1; i > 0; i--)
        {
          run_to (points, passed[i].top);
          swing_to (points, (SgPoint){ steady (points, waypoints[i - 1].x), passed[i - 1].bottom });
        }
      run_to (points, passed[0].top);
      turn_to (points, end.x, -depth);
    }

  run_to (points, end.y);
}
