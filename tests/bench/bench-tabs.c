#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <time.h>

#include "tests/support/sg-bench.h"
#include "tests/support/sg-sender.h"
#include "tests/support/sg-small-dump.h"
#include "ui/common/sg-settings.h"
#include "ui/executor/sg-runner.h"
#include "ui/live/sg-live-tool.h"
#include "ui/search/sg-search.h"

#define SECONDS 3
#define SENDING_INTERVAL_MS 100

static gboolean
send_cb (gpointer window)
{
  g_autoptr (SgBgvWriter) dump = sg_small_dump_new ();

  sg_sender_send (sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window))),
                  dump->bytes->data, dump->bytes->len);
  return G_SOURCE_CONTINUE;
}

/* The processor time of all threads, in milliseconds a second. */
static double
measure_load (guint seconds)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  clock_t start = clock ();

  g_timeout_add_once (seconds * 1000, (GSourceOnceFunc) g_main_loop_quit, loop);
  g_main_loop_run (loop);
  return (double) (clock () - start) * 1000 / CLOCKS_PER_SEC / seconds;
}

/* The first second is for what was under way to notice that it should stop. */
static double
measure_streaming (SgWindow *window)
{
  guint id = g_timeout_add (SENDING_INTERVAL_MS, send_cb, window);
  double load;

  measure_load (1);
  load = measure_load (SECONDS);
  g_source_remove (id);
  return load;
}

static SgTab *
start_run (SgWindow *window)
{
  SgDocument *sample = sg_page_get_document (sg_window_get_page (window));
  const SgEntry *last = sg_document_get_graph_entry (sample, sg_document_get_n_graphs (sample) - 1);
  g_autoptr (GPtrArray) phases = sg_document_list_phases (sample, last);
  SgRunLimits limits = SG_RUN_LIMITS_DEFAULT;
  SgRunner *runner;

  sg_ui_test_activate (window, "win.new-tab");
  sg_page_show (sg_window_get_page (window), sample, phases->pdata[0]);
  sg_ui_test_settle (window);

  runner = sg_window_get_tool (window, SG_TYPE_RUNNER);
  limits.steps = G_MAXINT64;
  sg_runner_set_limits (runner, limits);
  sg_runner_set_arguments (runner, (const char *[]){ "2000000000", NULL });
  sg_runner_command (runner, SG_RUN_COMMAND_RUN);
  sg_test_wait_until (sg_runner_is_running (runner));
  return sg_window_get_tab (window);
}

static void
start_layout_and_search (SgWindow *window, const char *path)
{
  SgSearch *search;

  sg_ui_test_activate (window, "win.new-tab");
  sg_ui_test_open (window, path, 6);
  sg_ui_test_activate (window, "win.toggle-folding");

  search = sg_window_get_tool (window, SG_TYPE_SEARCH);
  g_object_set (search, "scope", SG_SEARCH_EVERYTHING, NULL);
  sg_search_set_text (search, "Start");
  sg_test_wait_until (sg_scene_provider_get_progress (sg_window_get_scene_provider (window)) > 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *path = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");
  SgTab *first, *running;
  SgWindow *window;
  double alone;

  /* Software GL would be all that is measured. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  sg_ui_test_init (&argc, &argv);
  g_settings_set_boolean (sg_settings_get (), "follow-newest", FALSE);
  g_settings_set_boolean (sg_settings_get (), "show-outline", FALSE);
  window = sg_ui_test_new_window ();
  first = sg_window_get_tab (window);
  sg_window_listen (window, 0);
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);

  /* The first connections load code and fonts. */
  measure_streaming (window);
  alone = measure_streaming (window);

  running = start_run (window);
  start_layout_and_search (window, path);
  sg_window_select_tab (window, first);
  sg_bench_at_most ("Streaming with a run, a layout and a search in the background / without",
                    measure_streaming (window), alone, "ms/s", 1.5);
  sg_live_stop_listening (sg_window_get_live (window));
  measure_load (1);
  sg_bench_note ("The same tabs with nothing arriving", measure_load (SECONDS), "ms/s");

  sg_window_listen (window, 0);
  sg_window_select_tab (window, running);
  sg_bench_at_least ("The same with the run on show / without", measure_streaming (window), alone,
                     "ms/s", 3);

  sg_ui_test_close (window);
  return sg_bench_finish ();
}
