#include "config.h"

#include <glib/gstdio.h>

#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-sender.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/live/sg-live-tool.h"
#include "ui/outline/sg-outline-model.h"
#include "ui/window/sg-saver.h"
#include "util/sg-atomic-file.h"

static SgBgvWriter *
write_compilation (const char *run)
{
  SgBgvWriter *writer = sg_bgv_writer_new (7);

  sg_bgv_write_run (writer, run);
  sg_bgv_write_group (writer, "compilation");
  sg_bgv_write_chain (writer, "first", 2);
  sg_bgv_write_chain (writer, "last", 3);
  return writer;
}

static void
receive (SgWindow *window, const char *run)
{
  g_autoptr (SgBgvWriter) writer = write_compilation (run);
  SgLive *live = sg_window_get_live (window);
  guint n_before = sg_live_count_unsaved (live);

  if (sg_live_get_listener (live) == NULL)
    sg_window_listen (window, 0);

  sg_sender_send (sg_listener_get_port (sg_live_get_listener (live)), writer->bytes->data,
                  writer->bytes->len);
  sg_test_wait_until (sg_live_count_unsaved (live) == n_before + 2);
}

static char *
open_dump (SgWindow *window, const char *name)
{
  g_autoptr (SgBgvWriter) writer = write_compilation (name);
  char *path = sg_bgv_writer_save (writer, name);

  sg_ui_test_open (window, path, 0);
  return path;
}

static gpointer
find_dialog (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (link->data, type) && gtk_widget_get_mapped (link->data))
      return link->data;

  return NULL;
}

static void
answer (const char *pattern, const char *response)
{
  g_autoptr (AdwMessageDialog) dialog = NULL;

  sg_test_wait_until (find_dialog (ADW_TYPE_MESSAGE_DIALOG) != NULL);
  dialog = g_object_ref (find_dialog (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_true (g_pattern_match_simple (pattern, adw_message_dialog_get_body (dialog)));
  adw_message_dialog_response (dialog, response);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
choose_file (const char *path)
{
  GtkFileChooser *chooser;

  sg_test_wait_until ((chooser = find_dialog (GTK_TYPE_FILE_CHOOSER)) != NULL);
  gtk_file_chooser_set_current_name (chooser, path);
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
}

/* The pointer becomes NULL when the window is gone. */
static void
make_mortal_window (SgWindow **window)
{
  g_set_weak_pointer (window, sg_ui_test_new_window ());
}

static void
assert_run (const SgOutlineItem *file, guint index, const char *title, guint n_graphs)
{
  const SgOutlineItem *run = file->children->pdata[index];

  g_assert_cmpstr (run->title, ==, title);
  g_assert_cmpuint (run->n_graphs, ==, n_graphs);
  g_assert_cmpuint (((SgOutlineItem *) run->children->pdata[0])->depth, ==, 2);
}

static void
test_quit_saves_received_runs (SgWindow *window)
{
  g_autoptr (SgOutlineModel) outline = sg_outline_model_new (sg_window_get_workspace (window));
  g_autofree char *path = sg_test_scratch_path ("received.bgv.gz");
  g_autoptr (SgOutlineItem) file = NULL;
  SgWindow *quitting = NULL;

  make_mortal_window (&quitting);
  g_free (open_dump (quitting, "opened.bgv"));
  receive (quitting, "a");
  receive (quitting, "b");
  receive (quitting, "a");

  gtk_window_close (GTK_WINDOW (quitting));
  answer ("6 graphs *", "save");
  choose_file (path);
  sg_test_wait_until (quitting == NULL);

  sg_ui_test_open (window, path, 0);
  sg_test_wait_until (g_list_model_get_n_items (G_LIST_MODEL (outline)) > 0);
  file = g_list_model_get_item (G_LIST_MODEL (outline), 0);
  sg_test_wait_until (sg_document_get_state (file->document) == SG_DOCUMENT_COMPLETE);
  g_assert_cmpuint (sg_document_get_n_graphs (file->document), ==, 6);

  sg_test_wait_until (file->n_graphs == 6);
  g_assert_cmpuint (file->children->len, ==, 2);
  assert_run (file, 0, "Run 1", 4);
  assert_run (file, 1, "Run 2", 2);
}

static void
test_quit_discards (void)
{
  SgWindow *window = NULL;

  make_mortal_window (&window);
  receive (window, "a");
  gtk_window_close (GTK_WINDOW (window));
  answer ("2 graphs *", "discard");
  sg_test_wait_until (window == NULL);
}

static void
test_unreadable_source (SgWindow *window)
{
  g_autofree char *gone = open_dump (window, "gone.bgv");
  g_autofree char *path = sg_test_scratch_path ("rest.bgv");
  g_autoptr (SgDocument) saved = NULL;

  receive (window, "a");
  g_unlink (gone);
  sg_ui_test_activate (window, "win.save-all");
  choose_file (path);
  answer ("*lacks 2 graphs of 4*gone.bgv*", "close");

  saved = sg_test_open (path);
  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 2);
  g_assert_cmpuint (sg_live_count_unsaved (sg_window_get_live (window)), ==, 0);
}

/* Waits at @gate, so that the test decides how long a save takes. */
static gboolean
gated_worker (gpointer gate, const char *path, GCancellable *cancellable, GError **error)
{
  g_async_queue_pop (gate);
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         sg_atomic_file_save (path, "new", 3, error);
}

static GAsyncQueue *
close_while_saving (SgWindow *window, const char *path)
{
  static const SgSaveType type = { gated_worker, NULL, (GDestroyNotify) g_async_queue_unref };
  GAsyncQueue *gate = g_async_queue_new ();

  sg_saver_start (window, &type, path, g_async_queue_ref (gate));
  gtk_window_close (GTK_WINDOW (window));
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window)));
  return gate;
}

static void
test_closing_waits (void)
{
  g_autofree char *path = sg_test_scratch_path ("awaited");
  g_autoptr (GAsyncQueue) gate = NULL;
  SgWindow *window = NULL;

  make_mortal_window (&window);
  gate = close_while_saving (window, path);
  g_async_queue_push (gate, gate);
  sg_test_wait_until (window == NULL);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_closing_twice_asks (void)
{
  g_autofree char *path = sg_test_scratch_path ("stuck");
  g_autoptr (GAsyncQueue) gate = NULL;
  SgWindow *window = NULL;

  make_mortal_window (&window);
  gate = close_while_saving (window, path);
  gtk_window_close (GTK_WINDOW (window));
  answer ("“stuck” *", "discard");
  sg_test_wait_until (window == NULL);
  g_async_queue_push (gate, gate);
}

static void
test_refusal_keeps_window (SgWindow *window)
{
  g_autofree char *path = open_dump (window, "input.bgv");
  g_autoptr (GAsyncQueue) gate = close_while_saving (window, path);
  g_autofree char *contents = NULL;

  g_async_queue_push (gate, gate);
  sg_test_wait_until (sg_ui_test_find_label (window, "in use as an input") != NULL);
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_true (g_str_has_prefix (contents, "BIGV"));
}

void
sg_test_add_saving (void)
{
  sg_ui_test_add ("/saving/quit-saves-received-runs", test_quit_saves_received_runs);
  g_test_add_func ("/saving/quit-discards", test_quit_discards);
  sg_ui_test_add ("/saving/unreadable-source", test_unreadable_source);
  g_test_add_func ("/saving/closing-waits", test_closing_waits);
  g_test_add_func ("/saving/closing-twice-asks", test_closing_twice_asks);
  sg_ui_test_add ("/saving/refusal-keeps-window", test_refusal_keeps_window);
}
