#include "config.h"

#include "tests/support/sg-bench.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-sender.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/live/sg-live-tool.h"

#define GRAPHS_PER_CONNECTION 10
#define N_AT_ONCE 60
#define FLUID_MS 50

typedef struct
{
  guint16 port;
  guint n_connections;
  SgBgvWriter *dump;
} Load;

static gpointer
send_worker (gpointer data)
{
  const Load *load = data;

  sg_sender_send_many (load->port, load->dump->bytes, load->n_connections, N_AT_ONCE);
  return NULL;
}

static SgBgvWriter *
write_compilation (void)
{
  SgBgvWriter *writer = sg_bgv_writer_new (7);

  sg_bgv_write_run (writer, "run");
  sg_bgv_write_group (writer, "compilation");
  for (guint i = 0; i < GRAPHS_PER_CONNECTION; i++)
    sg_bgv_write_chain (writer, "phase", 500);

  return writer;
}

/* Returns the longest that one turn of the main loop took, in milliseconds. */
static double
measure_stall (guint n_connections)
{
  SgWindow *window = sg_ui_test_new_window ();
  GListModel *documents = sg_session_get_documents (sg_window_get_session (window));
  g_autoptr (SgBgvWriter) dump = write_compilation ();
  Load load = { 0, n_connections, dump };
  gint64 end = G_MAXINT64;
  gint64 longest = 0;
  GThread *sender;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_window_listen (window, 0);
  load.port = sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window)));
  sender = g_thread_new ("sender", send_worker, &load);

  /* The outline has a second to catch up. */
  for (gint64 now = g_get_monotonic_time (); now < end; now = g_get_monotonic_time ())
    {
      if (g_main_context_iteration (NULL, FALSE))
        longest = MAX (longest, g_get_monotonic_time () - now);
      else
        g_usleep (G_TIME_SPAN_MILLISECOND);

      if (g_list_model_get_n_items (documents) > n_connections)
        end = MIN (end, now + G_TIME_SPAN_SECOND);
    }

  g_thread_join (sender);
  g_assert_cmpuint (sg_live_count_unsaved (sg_window_get_live (window)), ==,
                    n_connections * GRAPHS_PER_CONNECTION);
  sg_ui_test_close (window);
  return (double) longest / G_TIME_SPAN_MILLISECOND;
}

int
main (int argc, char **argv)
{
  sg_ui_test_init (&argc, &argv);

  sg_bench_at_most ("longest stall, 300 connections, 60 at a time / 50 ms", measure_stall (300),
                    FLUID_MS, "ms", 1);
  sg_bench_at_most ("longest stall, 5,000 connections / 50 ms", measure_stall (5000), FLUID_MS,
                    "ms", 1);

  sg_ui_test_finish ();
  return sg_bench_finish ();
}
