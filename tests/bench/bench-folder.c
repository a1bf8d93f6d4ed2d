#include "config.h"

#include <glib/gstdio.h>

#include "tests/support/sg-bench.h"
#include "tests/support/sg-bgv-writer.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/live/sg-live-tool.h"

/* How the processor time of the window's thread grows with the number of dumps in a folder. */

#define FEW 2000
#define MANY 20000
#define TARGET 15

typedef struct
{
  double open, reopen, close, follow;
} Times;

static double
take_lap (void)
{
  static double last;
  double before = last;
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  last = (double) now.tv_sec + (double) now.tv_nsec / 1e9;
  return last - before;
}

static char *
write_folder (guint n_dumps)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *name = g_strdup_printf ("%u", n_dumps);
  char *folder = sg_test_scratch_path (name);

  sg_bgv_write_group (writer, "compilation");
  sg_bgv_write_chain (writer, "phase", 3);
  g_assert_no_errno (g_mkdir (folder, 0700));

  for (guint i = 0; i < n_dumps; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/HotSpotCompilation-%u.bgv", folder, i);

      g_assert_true (g_file_set_contents_full (path, (char *) writer->bytes->data,
                                               writer->bytes->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                               NULL));
    }

  return folder;
}

/* The outline has a row for each dump. */
static void
wait_for_outline (SgWindow *window, guint n_dumps)
{
  GtkListView *list =
      sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_OUTLINE), GTK_TYPE_LIST_VIEW);

  sg_test_wait_until (g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (list))) >=
                      n_dumps);
}

static Times
measure (SgWindow *window, guint n_dumps)
{
  SgPage *page = sg_window_get_page (window);
  GListModel *documents = sg_workspace_get_documents (sg_page_get_workspace (page));
  g_autofree char *folder = write_folder (n_dumps);
  g_autoptr (SgDocument) last = NULL;
  Times times;

  take_lap ();
  sg_window_open (window, (const char *[]){ folder, NULL }, 0);
  sg_test_wait_until (g_list_model_get_n_items (documents) == n_dumps);
  wait_for_outline (window, n_dumps);
  times.open = take_lap ();

  last = g_list_model_get_item (documents, n_dumps - 1);
  sg_window_open (window, (const char *[]){ folder, NULL }, 0);
  sg_test_wait_until (!sg_workspace_has_document (sg_page_get_workspace (page), last));
  wait_for_outline (window, n_dumps);
  times.reopen = take_lap ();

  sg_ui_test_activate (window, "win.close-all");
  times.close = take_lap ();

  sg_live_follow (sg_window_get_live (window), folder);
  wait_for_outline (window, n_dumps);
  sg_live_stop_following (sg_window_get_live (window));
  sg_ui_test_activate (window, "win.close-all");
  times.follow = take_lap ();

  return times;
}

int
main (int argc, char **argv)
{
  SgWindow *window;
  Times few, many;

  sg_ui_test_init (&argc, &argv);
  window = sg_ui_test_new_window ();

  /* Fonts and icons are loaded once, whatever the folder. */
  measure (window, 10);
  few = measure (window, FEW);
  many = measure (window, MANY);

  sg_bench_at_most ("Opening 20,000 dumps / 2,000", many.open, few.open, "s", TARGET);
  sg_bench_at_most ("Opening them again", many.reopen, few.reopen, "s", TARGET);
  sg_bench_at_most ("Closing them", many.close, few.close, "s", TARGET);
  sg_bench_at_most ("Following and closing them", many.follow, few.follow, "s", TARGET);

  sg_ui_test_close (window);

  return sg_bench_finish ();
}
