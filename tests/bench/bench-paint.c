#include "config.h"

#include <math.h>
#include <time.h>

#include "layout/paint/sg-painter.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

/* Paints every frame whole, which is more than the canvas does: it keeps tiles while panning. */

#define WIDTH 1920
#define HEIGHT 1080
#define N_PANS 10
#define FRAMES_PER_PAN 12
#define N_FRAMES (N_PANS * FRAMES_PER_PAN)
#define PAN_STEP 40

static SgScene *
lay_out (const char *dump, guint graph_index)
{
  g_autofree char *path = sg_bench_need_corpus (dump);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, graph_index);
  SgViewOptions options = { SG_DEFAULT_FILTERS, .engine = SG_ENGINE_LAYERED,
                            .cut_long_edges = TRUE };

  return sg_scene_new (graph, &options, NULL, NULL, NULL, NULL, NULL);
}

static double
read_thread_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);

  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare_times (const void *left, const void *right)
{
  double a = *(const double *) left, b = *(const double *) right;

  return (a > b) - (a < b);
}

/* Each pan starts on a random node, so that dense parts count for more than empty ones. */
static double
time_panning (const SgScene *scene, double zoom)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  g_autoptr (SgPainter) painter = sg_painter_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  SgStyle style = sg_style_for_theme (SG_THEME_LIGHT);
  double times[N_FRAMES];
  SgPoint middle = { 0, 0 };

  for (guint frame = 0; frame < N_FRAMES; frame++)
    {
      guint step = frame % FRAMES_PER_PAN;
      double start = read_thread_ms ();

      if (step == 0)
        middle = sg_rect_get_middle (&scene->items[g_rand_int (rand) % scene->n_items].rect);

      sg_painter_paint_image (painter, image, scene, &style, zoom,
                              round (middle.x * zoom - WIDTH / 2.0) + step * PAN_STEP / 2.0,
                              round (middle.y * zoom - HEIGHT / 2.0) + step * PAN_STEP);
      times[frame] = read_thread_ms () - start;
    }

  cairo_surface_destroy (image);
  qsort (times, G_N_ELEMENTS (times), sizeof *times, compare_times);

  return times[N_FRAMES * 95 / 100];
}

/* The 95th percentile at the slowest zoom, from the whole graph in view up to 200 %. */
static double
time_slowest_zoom (const SgScene *scene)
{
  static const double zooms[] = { 2, 1, 0.7, 0.5, 0.4, 0.39, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003, 0 };
  double fitting = MIN (WIDTH / scene->width, HEIGHT / scene->height);
  double slowest = 0;

  for (guint i = 0; i == 0 || zooms[i - 1] > fitting; i++)
    {
      double zoom = MAX (zooms[i], fitting);
      double time = time_panning (scene, zoom);
      g_autofree char *work =
          g_strdup_printf ("  %u nodes at %.3g %%", scene->graph->n_nodes, zoom * 100);

      sg_bench_note (work, time, "ms");
      slowest = MAX (slowest, time);
    }

  return slowest;
}

int
main (void)
{
  g_autoptr (SgScene) small = lay_out ("bgv/large/java-osr.bgv.gz", 0);
  g_autoptr (SgScene) huge = lay_out ("bgv/large/python-type-call.bgv.gz", 6);
  double baseline = time_slowest_zoom (small);

  sg_bench_at_most ("Painting while panning, 109,327 nodes / 307", time_slowest_zoom (huge),
                    baseline, "ms", 3);

  return sg_bench_finish ();
}
