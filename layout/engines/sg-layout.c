#include "config.h"

#include "layout/engines/sg-layout-private.h"

#include <math.h>

#include "layout/engines/dot/sg-dot.h"
#include "layout/engines/layered/sg-layered.h"
#include "util/sg-paths.h"

#define HELPER_NAME "seaglass-layout-helper"

/* When the engine is chosen automatically. */
#define MAX_PREDICTED_SECONDS 0.5
#define MAX_DOT_SECONDS 1.5
#define URGENT_SHARE 0.1
#define TYPICAL_LAYER_PITCH 75.0
#define DOT_NODES_IN_A_SECOND 5000.0

typedef struct
{
  SgPoint min;
  SgPoint max;
} Bounds;

SgLayout *
sg_layout_new (const SgLayoutInput *input, SgEngine engine)
{
  SgLayout *self = g_new0 (SgLayout, 1);

  self->engine = engine;
  self->boxes = g_new0 (SgRect, input->n_boxes);
  self->clusters = g_new0 (SgRect, input->n_clusters);
  self->routes = g_new0 (SgRoute, input->n_links);

  for (guint i = 0; i < input->n_boxes; i++)
    {
      self->boxes[i].width = input->boxes[i].width;
      self->boxes[i].height = input->boxes[i].height;
    }

  return self;
}

void
sg_layout_free (SgLayout *self)
{
  g_free (self->boxes);
  g_free (self->clusters);
  g_free (self->routes);
  g_free (self->points);
  g_free (self);
}

guint
sg_layout_find_common_cluster (const SgLayoutInput *input, guint a, guint b)
{
  while (a != b && a != G_MAXUINT && b != G_MAXUINT)
    if (a > b)
      a = sg_layout_get_cluster (input, a).parent;
    else
      b = sg_layout_get_cluster (input, b).parent;

  return a == b ? a : G_MAXUINT;
}

guint
sg_layout_find_cluster_apart (const SgLayoutInput *input, guint cluster, guint other)
{
  guint common = sg_layout_find_common_cluster (input, cluster, other);
  guint apart = G_MAXUINT;

  for (; cluster != common; cluster = sg_layout_get_cluster (input, cluster).parent)
    apart = cluster;

  return apart;
}

static void
include (Bounds *bounds, SgRect rect)
{
  bounds->min.x = MIN (bounds->min.x, rect.x);
  bounds->min.y = MIN (bounds->min.y, rect.y);
  bounds->max.x = MAX (bounds->max.x, rect.x + rect.width);
  bounds->max.y = MAX (bounds->max.y, rect.y + rect.height);
}

static void
include_route (Bounds *bounds, const SgRoute *route, const SgPoint *points)
{
  for (guint i = 0; i < route->n_points; i++)
    include (bounds, (SgRect){ points[i].x, points[i].y, 0, 0 });

  if (route->second_stub > 0)
    {
      SgPoint end = points[route->second_stub - 1];
      SgPoint start = points[route->second_stub];

      include (bounds, (SgRect){ end.x - SG_STUB_LABEL_WIDTH / 2, end.y, SG_STUB_LABEL_WIDTH,
                                 SG_STUB_LABEL_HEIGHT });
      include (bounds, (SgRect){ start.x - SG_STUB_LABEL_WIDTH / 2, start.y - SG_STUB_LABEL_HEIGHT,
                                 SG_STUB_LABEL_WIDTH, SG_STUB_LABEL_HEIGHT });
    }
}

static Bounds
measure (const SgLayout *self, const SgLayoutInput *input)
{
  Bounds bounds = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

  if (input->n_boxes == 0)
    return (Bounds){ 0 };

  for (guint i = 0; i < input->n_boxes; i++)
    include (&bounds, self->boxes[i]);
  for (guint i = 0; i < input->n_clusters; i++)
    if (self->clusters[i].width > 0)
      include (&bounds, self->clusters[i]);
  for (guint i = 0; i < input->n_links; i++)
    include_route (&bounds, &self->routes[i], self->points + self->routes[i].first_point);

  return bounds;
}

static void
move_rects (SgRect *rects, guint n_rects, SgPoint origin)
{
  for (guint i = 0; i < n_rects; i++)
    {
      rects[i].x -= origin.x;
      rects[i].y -= origin.y;
    }
}

void
sg_layout_finish (SgLayout *self, const SgLayoutInput *input, GArray *points)
{
  guint n_points = points->len;
  Bounds bounds;

  self->points = (SgPoint *) g_array_free (points, FALSE);
  bounds = measure (self, input);
  self->width = bounds.max.x - bounds.min.x;
  self->height = bounds.max.y - bounds.min.y;

  move_rects (self->boxes, input->n_boxes, bounds.min);
  move_rects (self->clusters, input->n_clusters, bounds.min);
  for (guint i = 0; i < n_points; i++)
    {
      self->points[i].x -= bounds.min.x;
      self->points[i].y -= bounds.min.y;
    }
}

void
sg_layout_job_report (const SgLayoutJob *self, double fraction)
{
  if (self->progress != NULL)
    self->progress (fraction, self->user_data);
}

/* dot makes a node for each layer that a link passes, and its time follows the count of those. The
 * layered engine's picture shows how many there will be. */
static double
predict_dot_seconds (const SgLayoutInput *input, const SgLayout *layered)
{
  double n_nodes = input->n_boxes;

  for (guint i = 0; i < input->n_links; i++)
    n_nodes +=
        fabs (layered->boxes[input->links[i].to].y - layered->boxes[input->links[i].from].y) /
        TYPICAL_LAYER_PITCH;

  return pow (n_nodes / DOT_NODES_IN_A_SECOND, 2);
}

static SgLayout *
run_auto (const SgLayoutJob *self, GError **error)
{
  g_autoptr (SgLayout) layered = sg_layered_run (self, error);
  double share = self->input->is_urgent ? URGENT_SHARE : 1;
  SgLayout *dot;

  /* Among clusters, dot cannot be held to a good order. */
  if (layered == NULL || self->input->n_clusters > 0 ||
      predict_dot_seconds (self->input, layered) > share * share * MAX_PREDICTED_SECONDS)
    return g_steal_pointer (&layered);

  dot = sg_dot_run (self, share * MAX_DOT_SECONDS, NULL);
  if (dot != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return dot;

  return g_steal_pointer (&layered);
}

SgLayout *
sg_layout_job_run (const SgLayoutJob *self, SgEngine engine, GError **error)
{
  if (engine == SG_ENGINE_DOT)
    return sg_dot_run (self, INFINITY, error);
  if (engine == SG_ENGINE_LAYERED)
    return sg_layered_run (self, error);

  return run_auto (self, error);
}

char *
sg_layout_find_helper (void)
{
  return sg_paths_find ("layout/engines/" HELPER_NAME, SG_LIBEXECDIR "/" HELPER_NAME);
}

SgLayout *
sg_layout_run (const SgLayoutInput *input,
               SgEngine engine,
               SgLayoutProgressFunc progress,
               gpointer user_data,
               GCancellable *cancellable,
               GError **error)
{
  g_autofree char *helper = sg_layout_find_helper ();
  SgLayoutJob job = { input, progress, user_data, cancellable, helper };

  g_return_val_if_fail (input != NULL, NULL);

  return sg_layout_job_run (&job, engine, error);
}
