#include "config.h"

#include <glib/gstdio.h>
#include <sys/socket.h>

#include "tests/support/sg-bgv-writer.h"
#include "tests/support/sg-sender.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/common/sg-settings.h"
#include "ui/live/sg-live-preferences.h"
#include "ui/live/sg-live-tool.h"
#include "ui/window/sg-welcome.h"

static SgBgvWriter *
write_compilation (const char *name)
{
  SgBgvWriter *writer = sg_bgv_writer_new (7);

  sg_bgv_write_run (writer, "run");
  sg_bgv_write_group (writer, name);
  sg_bgv_write_chain (writer, "first", 2);
  sg_bgv_write_chain (writer, "last", 3);
  return writer;
}

static guint16
start_listening (SgWindow *window)
{
  sg_window_listen (window, 0);
  return sg_listener_get_port (sg_live_get_listener (sg_window_get_live (window)));
}

static void
send_compilation (SgWindow *window, guint16 port, const char *name)
{
  g_autoptr (SgBgvWriter) writer = write_compilation (name);
  guint n_before = sg_live_count_unsaved (sg_window_get_live (window));

  sg_sender_send (port, writer->bytes->data, writer->bytes->len);
  sg_test_wait_until (sg_live_count_unsaved (sg_window_get_live (window)) == n_before + 2);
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
answer (const char *words, const char *response)
{
  AdwMessageDialog *dialog;

  sg_test_wait_until ((dialog = find_dialog (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  g_assert_nonnull (strstr (adw_message_dialog_get_body (dialog), words));
  adw_message_dialog_response (dialog, response);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
test_arrivals (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  guint16 port = start_listening (window);
  const SgEntry *shown;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_page_select_node (page, 1);
  shown = sg_page_get_entry (page);

  send_compilation (window, port, "one");
  sg_sender_send (port, "GET / HTTP/1.1", 14);
  sg_test_wait_until (sg_ui_test_find_label (window, "2 connections · 2 graphs") != NULL);
  sg_test_wait_until (sg_ui_test_find_label (window, "is an HTTP request") != NULL);
  g_assert_true (sg_page_get_entry (page) == shown);
  g_assert_cmpuint (sg_page_get_selected_node (page), ==, 1);

  sg_ui_test_activate (window, "win.follow-newest");
  send_compilation (window, port, "two");
  sg_test_wait_until (g_str_equal (sg_page_get_entry (page)->title, "last"));
  g_assert_cmpstr (sg_page_get_entry (page)->parent->title, ==, "two");

  sg_ui_test_click (sg_ui_test_find_label (window, "Listening on"));
  sg_test_wait_until (sg_live_get_listener (sg_window_get_live (window)) == NULL);

  sg_ui_test_activate (window, "win.clear-received");
  answer ("4 graphs", "discard");
  g_assert_cmpuint (
      g_list_model_get_n_items (sg_workspace_get_documents (sg_page_get_workspace (page))), ==, 1);
  sg_test_wait_until (sg_receiver_get_spooled_size () == 0);
}

static void
choose_file (const char *path)
{
  GtkFileChooser *chooser;

  sg_test_wait_until ((chooser = find_dialog (GTK_TYPE_FILE_CHOOSER)) != NULL);
  gtk_file_chooser_set_current_name (chooser, path);
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
}

static void
test_closing_asks (SgWindow *window)
{
  g_autofree char *path = sg_test_scratch_path ("saved.bgv.gz");
  g_autoptr (SgDocument) saved = NULL;

  send_compilation (window, start_listening (window), "one");
  gtk_window_close (GTK_WINDOW (window));
  answer ("2 graphs", "cancel");

  sg_ui_test_activate (window, "win.save-all");
  choose_file (path);

  sg_test_wait_until (sg_live_count_unsaved (sg_window_get_live (window)) == 0);
  saved = sg_test_open (path);
  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 2);
}

static void
test_closing_documents_asks (SgWindow *window)
{
  GListModel *documents = sg_workspace_get_documents (sg_window_get_workspace (window));
  g_autofree char *path = sg_test_scratch_path ("closed.bgv");
  g_autoptr (SgDocument) saved = NULL;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  send_compilation (window, start_listening (window), "one");

  sg_ui_test_activate (window, "win.close-all");
  answer ("2 graphs", "cancel");
  g_assert_cmpuint (g_list_model_get_n_items (documents), ==, 2);

  sg_ui_test_activate (window, "win.close-all");
  answer ("2 graphs", "save");
  choose_file (path);

  sg_test_wait_until (g_list_model_get_n_items (documents) == 0);
  saved = sg_test_open (path);
  g_assert_cmpuint (sg_document_get_n_graphs (saved), ==, 2);
}

static void
test_port_in_use (SgWindow *window)
{
  SgWindow *other = sg_ui_test_new_window ();

  sg_window_listen (window, start_listening (other));
  answer ("is in use", "cancel");
  g_assert_null (sg_live_get_listener (sg_window_get_live (window)));
  sg_ui_test_close (other);
}

#define C2_NODE(id, idx)                                                                           \
  "<node id='" id "'><properties><p name='name'>AddI</p><p name='idx'>" idx                        \
  "</p></properties></node>"

/* C2 is heard though Graal's port is taken, and a selection outlasts its renumbering. */
static void
test_second_port (SgWindow *window)
{
  static const char dump[] = "<graphDocument><group><graph><nodes>" C2_NODE ("1", "5")
      C2_NODE ("2", "6") "</nodes></graph><graph><nodes>" C2_NODE ("1", "6")
          C2_NODE ("2", "5") "</nodes></graph></group>";
  SgWindow *other = sg_ui_test_new_window ();
  SgLive *live = sg_window_get_live (window);
  SgPage *page = sg_window_get_page (window);
  g_autoptr (GPtrArray) arrivals = NULL;
  char greeting = 0;
  int fd;

  sg_window_listen_on_ports (window, start_listening (other), 0);
  answer ("is in use", "cancel");
  sg_ui_test_close (other);

  fd = sg_sender_connect (sg_listener_get_port (sg_live_get_listener (live)));
  g_assert_cmpint (recv (fd, &greeting, 1, 0), ==, 1);
  g_assert_cmpint (greeting, ==, 'y');
  g_assert_cmpint (send (fd, dump, strlen (dump), 0), ==, strlen (dump));
  close (fd);
  sg_test_wait_until (sg_live_count_unsaved (live) == 2);

  arrivals = sg_live_list_arrivals (live);
  for (guint i = 0; i < 2; i++)
    {
      sg_page_show (page, arrivals->pdata[0], sg_document_get_graph_entry (arrivals->pdata[0], i));
      sg_ui_test_settle (window);
      if (i == 0)
        sg_page_select_node (page, sg_graph_find_node (sg_page_get_graph (page), 5));
    }
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 6);
}

/* Only the setting changes; nothing listens. */
static void
test_address_needs_consent (SgWindow *window)
{
  static const char *const steps[][2] = { { "cancel", "127.0.0.1" }, { "allow", "0.0.0.0" } };
  GtkWindow *preferences;
  GtkEditable *row;

  sg_ui_test_activate (window, "win.preferences");
  sg_test_wait_until ((preferences = find_dialog (ADW_TYPE_PREFERENCES_WINDOW)) != NULL);
  row =
      sg_ui_test_find (sg_ui_test_find (preferences, SG_TYPE_LIVE_PREFERENCES), ADW_TYPE_ENTRY_ROW);

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *address = NULL;

      gtk_editable_set_text (row, " 0.0.0.0\r\n");
      g_signal_emit_by_name (row, "apply");
      answer ("no authentication", steps[i][0]);
      address = g_settings_get_string (sg_settings_get (), "listen-address");
      g_assert_cmpstr (address, ==, steps[i][1]);
    }

  g_settings_reset (sg_settings_get (), "listen-address");
  gtk_window_destroy (preferences);
}

static void
test_follow (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = write_compilation ("followed");
  g_autofree char *folder = sg_test_scratch_path ("dumps");
  g_autofree char *path = NULL;

  sg_live_follow (sg_window_get_live (window), folder);
  g_assert_no_errno (g_mkdir (folder, 0700));
  path = sg_bgv_writer_save (writer, "dumps/a.bgv");

  sg_test_wait_until (sg_ui_test_find_label (window, "followed") != NULL);
  sg_test_wait_until (sg_ui_test_find_label (window, "Following · 2 graphs") != NULL);
  g_assert_cmpuint (sg_live_count_unsaved (sg_window_get_live (window)), ==, 0);

  g_assert_no_errno (g_unlink (path));
  sg_test_wait_until (sg_ui_test_find_label (window, "Following · 0 graphs") != NULL);
  g_assert_cmpuint (
      g_list_model_get_n_items (sg_workspace_get_documents (sg_window_get_workspace (window))), ==,
      0);
}

static void
copy_sample (const char *sample, const char *path)
{
  g_autofree char *source = sg_welcome_find_sample (sample);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (source, &bytes, &size, NULL));
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
}

static void
test_follow_replaced (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GListModel *documents = sg_workspace_get_documents (sg_page_get_workspace (page));
  SgLive *live = sg_window_get_live (window);
  g_autofree char *folder = sg_test_scratch_path ("dumps");
  g_autofree char *path = sg_test_scratch_path ("dumps/a.bgv.gz");

  g_assert_no_errno (g_mkdir (folder, 0700));
  copy_sample ("collatz.bgv.gz", path);
  sg_live_follow (live, folder);
  sg_test_wait_until (g_list_model_get_n_items (documents) == 1);

  /* First the file is replaced, and then its folder is followed anew. */
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (SgDocument) earlier = g_list_model_get_item (documents, 0);

      sg_page_show (page, earlier, sg_document_get_graph_entry (earlier, 3));
      if (round == 0)
        copy_sample ("collatz.bgv.gz", path);
      else
        sg_live_stop_following (live);
      sg_live_follow (live, folder);

      sg_test_wait_until (!sg_workspace_has_document (sg_page_get_workspace (page), earlier) &&
                          g_list_model_get_n_items (documents) == 1 &&
                          sg_page_get_entry (page) != NULL);
      g_assert_cmpuint (sg_page_get_entry (page)->graph_index, ==, 3);
      g_assert_cmpuint (sg_live_get_n_graphs (live), ==, sg_document_get_n_graphs (earlier));
    }

  g_assert_no_errno (g_unlink (path));
  sg_test_wait_until (g_list_model_get_n_items (documents) == 0);
}

static void
test_nothing_heard (SgWindow *window)
{
  guint16 port = start_listening (window);

  sg_test_wait_until (sg_ui_test_find_label (window, "No JVM has connected") != NULL);
  send_compilation (window, port, "one");
  sg_test_wait_until (sg_ui_test_find_label (window, "No JVM has connected") == NULL);
}

static void
test_recovery (void)
{
  g_autoptr (SgBgvWriter) writer = write_compilation ("recovered work");
  g_autofree char *crashed = g_build_filename (g_get_user_cache_dir (), "seaglass/spool/old", NULL);
  g_autofree char *path = g_build_filename (crashed, "1.bgv", NULL);
  SgWindow *window, *second;

  g_assert_no_errno (g_mkdir_with_parents (crashed, 0700));
  g_assert_true (
      g_file_set_contents (path, (char *) writer->bytes->data, writer->bytes->len, NULL));

  window = sg_ui_test_new_window ();
  sg_test_wait_until (sg_ui_test_find_label (window, "can be recovered") != NULL);

  second = sg_window_new_beside (window);
  sg_window_add_tab (second, sg_window_get_page (second));
  gtk_window_present (GTK_WINDOW (second));
  sg_ui_test_open_sample (second, "shader.spv", 0);
  g_assert_null (sg_ui_test_find_label (second, "can be recovered"));
  gtk_window_destroy (GTK_WINDOW (second));
  sg_ui_test_settle (window);

  sg_ui_test_click (sg_ui_test_find_label (window, "Recover"));
  sg_test_wait_until (sg_ui_test_find_label (window, "recovered work") != NULL);
  g_assert_cmpuint (sg_live_count_unsaved (sg_window_get_live (window)), ==, 2);
  sg_ui_test_close (window);
}

void
sg_test_add_live (void)
{
  sg_ui_test_add ("/live/arrivals", test_arrivals);
  sg_ui_test_add ("/live/second-port", test_second_port);
  sg_ui_test_add ("/live/closing-asks", test_closing_asks);
  sg_ui_test_add ("/live/closing-documents-asks", test_closing_documents_asks);
  sg_ui_test_add ("/live/port-in-use", test_port_in_use);
  sg_ui_test_add ("/live/address-needs-consent", test_address_needs_consent);
  sg_ui_test_add ("/live/follow", test_follow);
  sg_ui_test_add ("/live/follow-replaced", test_follow_replaced);
  sg_ui_test_add ("/live/nothing-heard", test_nothing_heard);
  g_test_add_func ("/live/recovery", test_recovery);
}
