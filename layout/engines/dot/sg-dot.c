#include "config.h"

#include "layout/engines/dot/sg-dot.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "layout/engines/dot/sg-dot-protocol.h"
#include "layout/engines/dot/sg-dot-source.h"
#include "util/sg-child.h"
#include "util/sg-error.h"

#define MAX_REPLY_SIZE (64 << 20)

/* Graphviz keeps the size of a table in 16 bits. */
#define MAX_BOX_SIZE (G_MAXUINT16 - 2 * SG_DOT_MARGIN)
#define MAX_COORDINATE 1e9
#define MAX_PLAIN_CURVE_HEIGHT 80.0

static gboolean
holds_coordinates (GVariant *array)
{
  const double *numbers = g_variant_get_data (array);

  for (gsize i = 0; i < g_variant_get_size (array) / sizeof (double); i++)
    if (!(fabs (numbers[i]) < MAX_COORDINATE))
      return FALSE;

  return TRUE;
}

static gboolean
read_boxes (SgLayout *layout, const SgDotGuide *guide, GVariant *tainted)
{
  const SgLayoutInput *input = guide->input;
  gsize n_centres;
  const SgPoint *centres = g_variant_get_fixed_array (tainted, &n_centres, sizeof (SgPoint));

  if (n_centres != guide->n_nodes || !holds_coordinates (tainted))
    return FALSE;

  for (guint i = 0; i < input->n_boxes; i++)
    {
      layout->boxes[i].x = centres[i].x - layout->boxes[i].width / 2;
      layout->boxes[i].y = centres[i].y - layout->boxes[i].height / 2;
    }

  return TRUE;
}

static gboolean
read_clusters (SgLayout *layout, const SgLayoutInput *input, GVariant *tainted)
{
  gsize n_clusters;
  const SgRect *clusters = g_variant_get_fixed_array (tainted, &n_clusters, sizeof (SgRect));

  if (n_clusters > input->n_clusters || !holds_coordinates (tainted))
    return FALSE;

  for (guint i = 0; i < n_clusters; i++)
    layout->clusters[i] = clusters[i];

  return TRUE;
}

/* Moves the end of a curve, with its handle, from the column that dot was given. */
static void
pin (SgPoint *end, SgPoint *handle, double x)
{
  handle->x += x - end->x;
  end->x = x;
}

static void
add_run (GArray *points, SgPoint from, SgPoint to)
{
  SgPoint run[] = { from, to, to };

  g_array_append_vals (points, run, G_N_ELEMENTS (run));
}

/* Between near boxes dot's curves overshoot and cross their neighbours. A plain S does not. */
static gboolean
has_room_for_plain_curve (const SgLayout *layout, guint n_boxes, SgPoint from, SgPoint to)
{
  if (to.y <= from.y || to.y - from.y > MAX_PLAIN_CURVE_HEIGHT)
    return FALSE;

  for (const SgRect *box = layout->boxes; box < layout->boxes + n_boxes; box++)
    if (box->y < to.y && box->y + box->height > from.y && box->x < MAX (from.x, to.x) &&
        box->x + box->width > MIN (from.x, to.x))
      return FALSE;

  return TRUE;
}

static void
add_plain_curve (GArray *points, SgPoint from, SgPoint to)
{
  double middle = (from.y + to.y) / 2;
  SgPoint curve[] = { { from.x, middle }, { to.x, middle }, to };

  g_array_append_vals (points, curve, G_N_ELEMENTS (curve));
}

/* Appends all but the first point. */
static gboolean
read_route (SgLayout *layout,
            const SgDotGuide *guide,
            guint link,
            GVariant *routes,
            SgPoint end,
            GArray *points)
{
  g_autoptr (GVariant) tainted = g_variant_get_child_value (routes, link);
  SgPoint start = g_array_index (points, SgPoint, points->len - 1);
  gsize n;
  const SgPoint *received = g_variant_get_fixed_array (tainted, &n, sizeof (SgPoint));
  g_autofree SgPoint *curve = NULL;

  if (n < 4 || n % 3 != 1 || !holds_coordinates (tainted))
    return FALSE;

  curve = g_new (SgPoint, n);
  for (gsize i = 0; i < n; i++)
    curve[i] = received[sg_dot_guide_get_span (guide, link) <= 0 ? n - 1 - i : i];
  pin (&curve[0], &curve[1], start.x);
  pin (&curve[n - 1], &curve[n - 2], end.x);

  add_run (points, start, curve[0]);
  if (has_room_for_plain_curve (layout, guide->input->n_boxes, curve[0], curve[n - 1]))
    add_plain_curve (points, curve[0], curve[n - 1]);
  else
    g_array_append_vals (points, curve + 1, n - 1);
  add_run (points, curve[n - 1], end);

  return TRUE;
}

static gboolean
read_routes (SgLayout *layout,
             const SgDotGuide *guide,
             const SgPoint *centres,
             GVariant *tainted,
             GArray *points)
{
  g_autofree SgDotBand *bands = sg_dot_guide_find_bands (guide, centres);

  for (guint i = 0; i < guide->input->n_links; i++)
    {
      const SgLayoutLink *link = &guide->input->links[i];
      const SgRect *from = &layout->boxes[link->from];
      const SgRect *to = &layout->boxes[link->to];
      SgPoint start = { from->x + link->from_offset, from->y + from->height };
      SgPoint end = { to->x + link->to_offset, to->y };
      guint first_point = points->len;

      g_array_append_val (points, start);
      if (sg_dot_guide_leads (guide, i))
        sg_dot_guide_route (guide, i, centres, bands, end, points);
      else if (i >= g_variant_n_children (tainted) ||
               !read_route (layout, guide, i, tainted, end, points))
        return FALSE;

      layout->routes[i] = (SgRoute){ first_point, points->len - first_point, 0, TRUE };
    }

  return TRUE;
}

static SgLayout *
read_layout (const SgDotGuide *guide, GBytes *bytes, GError **error)
{
  const SgLayoutInput *input = guide->input;
  g_autoptr (GVariant) reply = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (SG_DOT_REPLY_TYPE), bytes, FALSE));
  g_autoptr (SgLayout) layout = sg_layout_new (input, SG_ENGINE_DOT);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (SgPoint));
  g_autoptr (GVariant) boxes = NULL;
  g_autoptr (GVariant) clusters = NULL;
  g_autoptr (GVariant) routes = NULL;
  const char *complaint;

  g_variant_get (reply, SG_DOT_REPLY_FORMAT, &complaint, &boxes, &clusters, &routes);
  if (*complaint != '\0')
    {
      g_autofree char *line = g_strndup (complaint, strcspn (complaint, "\n"));

      /* Translators: %s is Graphviz's own message, in English. */
      g_set_error (error, SG_ERROR, SG_ERROR_FAILED, _ ("Graphviz could not lay out the graph: %s"),
                   line);
      return NULL;
    }

  if (!read_boxes (layout, guide, boxes) || !read_clusters (layout, input, clusters) ||
      !read_routes (layout, guide, g_variant_get_data (boxes), routes, points))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_FAILED,
                           _ ("Graphviz returned an incomplete layout"));
      return NULL;
    }

  sg_layout_finish (layout, input, g_steal_pointer (&points));

  return g_steal_pointer (&layout);
}

static void
pulse_cb (gconstpointer job)
{
  sg_layout_job_report (job, -1);
}

static SgLayout *
ask_dot (const SgLayoutJob *job, gboolean is_strict, double max_seconds, GError **error)
{
  g_autoptr (SgDotGuide) guide = sg_dot_guide_new (job, is_strict, error);
  g_autofree char *source = NULL;
  g_autoptr (GBytes) reply = NULL;
  SgChild helper = {
    .path = job->helper,
    .max_seconds = max_seconds,
    .max_reply_size = MAX_REPLY_SIZE,
    .cancellable = job->cancellable,
    .pulse = pulse_cb,
    .data = job,
    .too_slow = _ ("Graphviz took too long to lay out the graph"),
    .too_large = _ ("Graphviz’s layout is too large"),
    .crashed = _ ("Graphviz crashed or ran out of memory while laying out the graph"),
    .not_started = _ ("Could not start Graphviz: "),
  };

  if (guide == NULL)
    return NULL;

  source = sg_dot_source_write (guide);
  reply = sg_child_ask (&helper, source, error);

  return reply != NULL ? read_layout (guide, reply, error) : NULL;
}

SgLayout *
sg_dot_run (const SgLayoutJob *job, double max_seconds, GError **error)
{
  SgLayout *layout;

  for (guint i = 0; i < job->input->n_boxes; i++)
    if (MAX (job->input->boxes[i].width, job->input->boxes[i].height) > MAX_BOX_SIZE)
      {
        g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                             _ ("A node is too large for Graphviz"));
        return NULL;
      }

  if (isfinite (max_seconds))
    return ask_dot (job, TRUE, max_seconds, error);

  /* Some graphs that dot gives up on when it is guided it can still draw in its own way. */
  layout = ask_dot (job, TRUE, max_seconds, NULL);
  if (layout != NULL || g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return layout;

  return ask_dot (job, FALSE, max_seconds, error);
}
