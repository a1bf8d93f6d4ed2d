#include "config.h"

#include "tests/support/sg-bench.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/fold/sg-fold-controller.h"

/* The targets for the window are about a second and about 100 ms where md5sum takes a tenth of a
 * second over the file. */

#define GRAPH 6

static double
time_until_painted (SgWindow *window, gint64 start)
{
  while (sg_page_get_graph (sg_window_get_page (window)) == NULL ||
         !sg_canvas_is_settled (sg_window_get_canvas (window)))
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (G_TIME_SPAN_MILLISECOND);

  return (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND;
}

/* The mean of opening the heaviest box, then the heaviest that remains, and so on. */
static double
time_opening (SgWindow *window, guint n_steps)
{
  SgFoldController *controller = sg_page_get_fold_controller (sg_window_get_page (window));
  double total = 0;

  for (guint step = 0; step < n_steps; step++)
    {
      const SgFold *box = sg_fold_controller_get_folding (controller)->boxes;
      gint64 start = g_get_monotonic_time ();

      while (box->weight < 1)
        box++;
      sg_fold_controller_open (controller, box);
      total += time_until_painted (window, start);
    }

  return total / n_steps;
}

int
main (int argc, char **argv)
{
  g_autofree char *packed = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");
  g_autofree char *path = NULL, *picture = NULL, *cli = NULL;
  SgWindow *window;
  double baseline;
  gint64 start;

  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  sg_ui_test_init (&argc, &argv);
  path = sg_bench_unpack (packed);
  picture = sg_test_scratch_path ("folded.svg");
  cli = sg_test_cli_path ();

  baseline = sg_bench_time_command (3, (const char *[]){ "md5sum", path, NULL });
  sg_bench_at_most ("render --fold auto, 109,327 nodes / md5sum",
                    sg_bench_time_command (3, (const char *[]){ cli, "render", path, "--graph",
                                                                G_STRINGIFY (GRAPH), "--fold",
                                                                "auto", "-o", picture, NULL }),
                    baseline, "s", 10);

  window = sg_ui_test_new_window ();
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_ui_test_activate (window, "win.close-all");

  start = g_get_monotonic_time ();
  sg_window_open (window, (const char *[]){ path, NULL }, GRAPH);
  sg_bench_at_most ("The window's first picture of it / md5sum", time_until_painted (window, start),
                    baseline, "s", 12);
  sg_bench_at_most ("Opening one scope, until painted / md5sum", time_opening (window, 5), baseline,
                    "s", 1.2);
  sg_ui_test_close (window);

  return sg_bench_finish ();
}
