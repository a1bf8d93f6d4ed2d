#include "config.h"

#include <math.h>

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

/* In milliseconds. */
typedef struct
{
  double wall;
  double processor;
} Stall;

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

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* Processor time tells the window's own work from waiting for a busy machine. */
static void
take_turn (Stall *longest)
{
  Stall start = { read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_THREAD_CPUTIME_ID) };

  if (!g_main_context_iteration (NULL, FALSE))
    {
      g_usleep (G_TIME_SPAN_MILLISECOND);
      return;
    }

  longest->wall = fmax (longest->wall, read_clock (CLOCK_MONOTONIC) - start.wall);
  longest->processor =
      fmax (longest->processor, read_clock (CLOCK_THREAD_CPUTIME_ID) - start.processor);
}

static void
bench_stall (const char *work, guint n_connections)
{
  SgWindow *window = sg_ui_test_new_window ();
  GListModel *documents = sg_workspace_get_documents (sg_window_get_workspace (window));
  g_autoptr (SgBgvWriter) dump = write_compilation ();
  Load load = { 0, n_connections, dump };
  gint64 end = G_MAXINT64;
  Stall longest = { 0 };
  GThread *sender;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_window_listen (window, 0);
  load.port = sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window)));
  sender = g_thread_new ("sender", send_worker, &load);

  /* The outline has a second to catch up. */
  for (gint64 now = g_get_monotonic_time (); now < end; now = g_get_monotonic_time ())
    {
      take_turn (&longest);
      if (g_list_model_get_n_items (documents) > n_connections)
        end = MIN (end, now + G_TIME_SPAN_SECOND);
    }

  g_thread_join (sender);
  g_assert_cmpuint (sg_live_count_unsaved (sg_window_get_live (window)), ==,
                    n_connections * GRAPHS_PER_CONNECTION);
  sg_ui_test_close (window);

  sg_bench_at_most (work, longest.wall, FLUID_MS, "ms", 1);
  sg_bench_note ("  the same in processor time", longest.processor, "ms");
}

int
main (int argc, char **argv)
{
  /* Software GL would be all that is measured. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  sg_ui_test_init (&argc, &argv);

  bench_stall ("longest stall, 300 connections, 60 at a time / 50 ms", 300);
  bench_stall ("longest stall, 5,000 connections / 50 ms", 5000);

  return sg_bench_finish ();
}
