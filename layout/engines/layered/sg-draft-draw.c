/* Gives each layer its y, and draws the links. A link runs upright through layers, where it has
 * room of its own, and bends only in channels, where there are no boxes. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

#include <math.h>

/* The straight run above a box, for the arrowhead. */
#define ARROW_ROOM 7.0
#define CLUSTER_PADDING 9.0

/* A channel grows with its widest jog, so that jogs do not lie flat on one another. */
#define MIN_CHANNEL_HEIGHT 16.0
#define MAX_CHANNEL_HEIGHT 110.0
#define CHANNEL_GROWTH 1.9

/* Boxes stand on their layer's floor, unless that is further than this from its ceiling. */
#define MAX_DROP 48.0

#define STUB_BEND 5.0

/* How many clusters, one within the other, share a cluster's top layer, and how many its bottom. */
typedef struct
{
  guint top;
  guint bottom;
} Rims;

typedef struct
{
  double widest_jog; /* in the channel above it */
  double height;
  Rims rims; /* the most of any cluster that starts or ends in it */

  double entry; /* where the channel above ends */
  double floor;
  double exit; /* where the channel below starts */
} Layer;

typedef struct
{
  const SgDraft *draft;
  SgLayout *layout;
  Layer *layers;
  GArray *points;
} Pen;

static double
get_end_x (const SgDraft *self, const SgJogEnd *end)
{
  return sg_draft_get_bar (self, end->bar)->x + end->offset;
}

static void
measure_layers (const SgDraft *self, Layer *layers)
{
  for (guint i = 0; i < self->cells->len; i++)
    {
      const SgCell *cell = sg_draft_get_cell (self, i);

      layers[cell->layer].height = MAX (layers[cell->layer].height, cell->height);
    }

  for (guint i = 0; i < self->jogs->len; i++)
    {
      const SgJog *jog = sg_draft_get_jog (self, i);
      double width = fabs (get_end_x (self, &jog->ends[0]) - get_end_x (self, &jog->ends[1]));

      if (jog->channel != SG_NO_INDEX)
        layers[jog->channel].widest_jog = MAX (layers[jog->channel].widest_jog, width);
    }
}

static Rims *
count_rims (const SgDraft *self, Layer *layers)
{
  Rims *rims = g_new0 (Rims, self->input->n_clusters);

  for (guint i = self->input->n_clusters; i-- > 0;)
    {
      SgLayerRange span = self->cluster_spans[i];
      guint parent = sg_draft_get_parent (self, i);

      rims[i].top++;
      rims[i].bottom++;
      layers[span.top].rims.top = MAX (layers[span.top].rims.top, rims[i].top);
      layers[span.bottom].rims.bottom = MAX (layers[span.bottom].rims.bottom, rims[i].bottom);

      if (parent != SG_NO_INDEX && self->cluster_spans[parent].top == span.top)
        rims[parent].top = MAX (rims[parent].top, rims[i].top);
      if (parent != SG_NO_INDEX && self->cluster_spans[parent].bottom == span.bottom)
        rims[parent].bottom = MAX (rims[parent].bottom, rims[i].bottom);
    }

  return rims;
}

static void
stack_layers (Layer *layers, guint n_layers)
{
  double y = 0;

  for (Layer *layer = layers; layer < layers + n_layers; layer++)
    {
      double growth = round (CHANNEL_GROWTH * sqrt (layer->widest_jog));

      layer->entry = y + MIN (MIN_CHANNEL_HEIGHT + growth, MAX_CHANNEL_HEIGHT);
      layer->floor =
          layer->entry + ARROW_ROOM + layer->rims.top * SG_CLUSTER_TITLE_HEIGHT + layer->height;
      layer->exit = y = layer->floor + layer->rims.bottom * CLUSTER_PADDING;
    }
}

static void
place_rects (Pen *self, const Rims *rims)
{
  const SgDraft *draft = self->draft;

  for (guint i = 0; i < draft->input->n_boxes; i++)
    {
      const SgCell *cell = sg_draft_get_cell (draft, i);
      const Layer *layer = &self->layers[cell->layer];

      self->layout->boxes[i].x = sg_draft_get_bar (draft, cell->bar)->x + cell->left;
      self->layout->boxes[i].y = layer->floor - MAX (cell->height, layer->height - MAX_DROP);
    }

  for (guint i = 0; i < draft->input->n_clusters; i++)
    {
      double left = sg_draft_get_bar (draft, 2 * i)->x;
      double right = sg_draft_get_bar (draft, 2 * i + 1)->x;
      const Layer *first = &self->layers[draft->cluster_spans[i].top];
      double top = first->entry + (first->rims.top - rims[i].top) * SG_CLUSTER_TITLE_HEIGHT;
      double bottom =
          self->layers[draft->cluster_spans[i].bottom].floor + rims[i].bottom * CLUSTER_PADDING;

      self->layout->clusters[i] = (SgRect){ left, top, right - left, bottom - top };
    }
}

static void
add_point (Pen *self, double x, double y)
{
  SgPoint point = { x, y };

  g_array_append_val (self->points, point);
}

static SgPoint
get_point (const Pen *self)
{
  return g_array_index (self->points, SgPoint, self->points->len - 1);
}

static void
run_to (Pen *self, double y)
{
  SgPoint start = get_point (self);

  if (start.y == y)
    return;

  add_point (self, start.x, start.y);
  add_point (self, start.x, y);
  add_point (self, start.x, y);
}

static gboolean
is_upright (const Pen *self, double x)
{
  return fabs (get_point (self).x - x) < 1e-6;
}

/* Goes down through a channel in an S. All do so at the same pace, so they cross only if they
 * change their order. */
static void
swerve_to (Pen *self, double x, guint channel)
{
  double top = self->layers[channel - 1].exit;
  double bottom = self->layers[channel].entry;

  if (is_upright (self, x))
    return;

  run_to (self, top);
  add_point (self, get_point (self).x, (top + bottom) / 2);
  add_point (self, x, (top + bottom) / 2);
  add_point (self, x, bottom);
}

/* Turns round in a channel. A wider turn is deeper, so that turns nest. */
static void
turn_to (Pen *self, double x, guint channel, gboolean is_from_above)
{
  double top = self->layers[channel - 1].exit;
  double bottom = self->layers[channel].entry;
  double y = is_from_above ? top : bottom;
  double width = fabs (x - get_point (self).x);
  double depth = MIN (8 + CHANNEL_GROWTH * sqrt (width), bottom - top);
  double handle = is_from_above ? y + depth : y - depth;

  run_to (self, y);
  add_point (self, get_point (self).x, handle);
  add_point (self, x, handle);
  add_point (self, x, y);
}

static void
draw_whole (Pen *self, const SgTrack *track, SgPoint end, guint from_layer, guint to_layer)
{
  if (track->lane == SG_NO_INDEX)
    swerve_to (self, end.x, to_layer);
  else if (from_layer < to_layer)
    {
      swerve_to (self, sg_draft_get_bar (self->draft, track->lane)->x, from_layer + 1);
      swerve_to (self, end.x, to_layer);
    }
  else
    {
      turn_to (self, sg_draft_get_bar (self->draft, track->lane)->x, from_layer + 1, TRUE);
      turn_to (self, end.x, to_layer, FALSE);
    }

  run_to (self, end.y);
}

static void
draw_stub (Pen *self, SgPoint end, guint channel)
{
  if (!is_upright (self, end.x))
    {
      add_point (self, get_point (self).x, self->layers[channel - 1].exit + STUB_BEND);
      add_point (self, end.x, self->layers[channel].entry - STUB_BEND);
    }

  add_point (self, end.x, end.y);
}

static void
draw_link (Pen *self, guint index)
{
  const SgDraft *draft = self->draft;
  const SgLayoutLink *link = &draft->input->links[index];
  const SgTrack *track = &draft->tracks[index];
  const SgRect *from = &self->layout->boxes[link->from];
  const SgRect *to = &self->layout->boxes[link->to];
  guint from_layer = draft->layers[link->from];
  guint to_layer = draft->layers[link->to];
  SgPoint end = { to->x + link->to_offset, to->y };
  SgRoute *route = &self->layout->routes[index];

  route->first_point = self->points->len;
  route->is_curve = track->stubs[0] == SG_NO_INDEX;
  add_point (self, from->x + link->from_offset, from->y + from->height);

  if (route->is_curve)
    draw_whole (self, track, end, from_layer, to_layer);
  else
    {
      const Layer *below = &self->layers[from_layer + 1];
      SgPoint label = { sg_draft_get_bar (draft, track->stubs[0])->x,
                        below->floor - below->height };

      draw_stub (self, label, from_layer + 1);
      route->second_stub = self->points->len - route->first_point;
      add_point (self, sg_draft_get_bar (draft, track->stubs[1])->x,
                 self->layers[to_layer - 1].floor);
      draw_stub (self, end, to_layer);
    }

  route->n_points = self->points->len - route->first_point;
}

SgLayout *
sg_draft_draw (const SgDraft *self)
{
  g_autofree Layer *layers = g_new0 (Layer, self->n_layers + 1);
  Pen pen = {
    self,
    sg_layout_new (self->input, SG_ENGINE_LAYERED),
    layers,
    g_array_new (FALSE, FALSE, sizeof (SgPoint)),
  };
  g_autofree Rims *rims = count_rims (self, layers);

  measure_layers (self, layers);
  stack_layers (layers, self->n_layers);
  place_rects (&pen, rims);
  for (guint i = 0; i < self->input->n_links; i++)
    draw_link (&pen, i);

  sg_layout_finish (pen.layout, self->input, pen.points);

  return pen.layout;
}
