#include "config.h"

#include <sys/resource.h>

#include "tests/support/sg-bench.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/canvas/sg-canvas-private.h"
#include "ui/diff/sg-comparison.h"

/* How long single turns of the main loop take in the real window, drawn in software, and how much
 * memory it needs. */

#define FLUID_MS 50
#define N_HOVERS 10

static gint64 longest_turn;

static void
note_turn (gint64 start)
{
  longest_turn = MAX (longest_turn, g_get_monotonic_time () - start);
}

static void
turn (void)
{
  gint64 start = g_get_monotonic_time ();

  if (g_main_context_iteration (NULL, FALSE))
    note_turn (start);
  else
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

static void
run_until_settled (SgWindow *window)
{
  gint64 end = g_get_monotonic_time () + 200 * G_TIME_SPAN_MILLISECOND;

  while (g_get_monotonic_time () < end || sg_page_get_graph (sg_window_get_page (window)) == NULL ||
         !sg_canvas_is_settled (sg_window_get_canvas (window)))
    turn ();
}

static void
activate (SgWindow *window, const char *action)
{
  gint64 start = g_get_monotonic_time ();

  sg_ui_test_activate (window, action);
  note_turn (start);
  run_until_settled (window);
}

static void
report (const char *work)
{
  sg_bench_at_most (work, (double) longest_turn / G_TIME_SPAN_MILLISECOND, FLUID_MS, "ms", 1);
  longest_turn = 0;
}

/* Until the tiles around the view are there too. */
static guint
count_tiles (SgWindow *window)
{
  guint n_painted;

  do
    {
      n_painted = sg_tiles_get_n_painted (sg_window_get_canvas (window)->tiles);
      run_until_settled (window);
    }
  while (n_painted != sg_tiles_get_n_painted (sg_window_get_canvas (window)->tiles));

  return n_painted;
}

static void
measure_hover (SgWindow *window)
{
  SgCanvas *canvas = sg_window_get_canvas (window);
  const SgScene *scene = canvas->scene;
  g_autoptr (GArray) found = NULL;
  guint n_before = 0;
  SgRect area;

  sg_canvas_set_zoom (canvas, 0.5);
  sg_canvas_centre_on (canvas, sg_rect_get_middle (&scene->items[scene->n_items / 4].rect));
  run_until_settled (window);
  area = sg_canvas_get_visible_area (canvas);
  area = sg_rect_grow (&area, -area.height / 8);
  found = sg_spatial_index_search (scene->item_index, &area, 0);
  g_assert_cmpuint (found->len, >, 1);

  for (guint i = 0; i <= N_HOVERS; i++)
    {
      const SgItem *item = &scene->items[g_array_index (found, guint, i % found->len)];

      sg_ui_test_point_at (GTK_WIDGET (canvas),
                           sg_canvas_project (canvas, sg_rect_get_middle (&item->rect)));
      if (i == 0)
        n_before = count_tiles (window);
      run_until_settled (window);
    }

  sg_bench_at_most ("Tiles repainted / moves of the pointer onto another node",
                    count_tiles (window) - n_before, N_HOVERS, "", 0);
}

static void
await_diff (SgWindow *window)
{
  while (
      !sg_comparison_is_shown (sg_page_get_tool (sg_window_get_page (window), SG_TYPE_COMPARISON)))
    turn ();
  run_until_settled (window);
}

/* From the last graph, unfolded. The peak includes all that the window has shown before. */
static void
measure_memory (SgWindow *window)
{
  static const char *const moves[] = {
    "win.compare",  "win.step(-1)", "win.step(1)",        "win.toggle-folding",
    "win.step(-1)", "win.step(1)",  "win.toggle-folding",
  };
  struct rusage usage;

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      activate (window, moves[i]);
      await_diff (window);
    }

  getrusage (RUSAGE_SELF, &usage);
  sg_bench_at_most ("Peak memory revisiting and diffing its huge graphs / 700 MB",
                    (double) usage.ru_maxrss * 1024 / 1e6, 700, "MB", 1);
}

static void
measure_huge_dump (SgWindow *window, const char *path)
{
  gint64 start = g_get_monotonic_time ();

  sg_window_open (window, (const char *[]){ path, NULL }, 6);
  run_until_settled (window);
  sg_bench_note ("From the gzipped file to the picture of 109,327 nodes",
                 (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND, "s");
  activate (window, "win.toggle-folding");
  report ("Longest stall opening and laying out that graph / 50 ms");

  sg_page_go_to (sg_window_get_page (window), 50000);
  for (guint i = 0; i < 8; i++)
    activate (window, i < 4 ? "win.step(-1)" : "win.step(1)");
  report ("Longest stall switching among its huge graphs / 50 ms");

  activate (window, "win.fit");
  for (guint i = 0; i < 30; i++)
    activate (window, "win.zoom(1)");
  report ("Longest stall zooming / 50 ms");

  measure_hover (window);
  measure_memory (window);
  sg_ui_test_activate (window, "win.close-all");
  longest_turn = 0;
}

static void
measure_long_outline (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  GtkEditable *filter =
      sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_OUTLINE), GTK_TYPE_SEARCH_ENTRY);
  g_autofree char *path = NULL;

  for (guint i = 0; i < 50000; i++)
    {
      g_autofree char *title = g_strdup_printf ("After phase number %u", i);

      if (i % 50 == 0)
        sg_bgv_write_group (writer, title);
      sg_bgv_write_chain (writer, title, 3);
      if (i % 50 == 49)
        sg_bgv_write_close (writer);
    }

  path = sg_bgv_writer_save (writer, "long.bgv");
  sg_window_open (window, (const char *[]){ path, NULL }, 49999);
  for (guint i = 0; i < 8; i++)
    run_until_settled (window);
  report ("Longest stall opening 50,000 graphs / 50 ms");

  for (const char *const *text = (const char *[]){ "a", "number 4", "number 49", "", NULL };
       *text != NULL; text++)
    {
      gtk_editable_set_text (filter, *text);
      run_until_settled (window);
      run_until_settled (window);
    }
  report ("Longest stall filtering their outline / 50 ms");
}

int
main (int argc, char **argv)
{
  g_autofree char *path = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");
  SgWindow *window;

  /* Software GL would be all that is measured. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  sg_ui_test_init (&argc, &argv);
  window = sg_ui_test_new_window ();

  /* Fonts and icons are loaded once, whatever the graph. */
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_ui_test_click_node (window, 0);
  sg_ui_test_activate (window, "win.close-all");

  measure_huge_dump (window, path);
  measure_long_outline (window);

  sg_ui_test_close (window);

  return sg_bench_finish ();
}
