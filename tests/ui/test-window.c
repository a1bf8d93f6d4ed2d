#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <unistd.h>

#include "tests/support/sg-small-dump.h"
#include "ui/common/sg-settings.h"
#include "ui/live/sg-live-button.h"
#include "ui/live/sg-live-tool.h"

static guint
count_documents (SgWindow *window)
{
  return g_list_model_get_n_items (sg_workspace_get_documents (sg_window_get_workspace (window)));
}

static void
test_welcome (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  sg_ui_test_click (sg_ui_test_find_label (window, "Graal Dump"));
  sg_test_wait_until (sg_page_get_graph (page) != NULL);
  g_assert_nonnull (strstr (gtk_window_get_title (GTK_WINDOW (window)), "Collatz"));

  sg_ui_test_activate (window, "win.close-all");
  g_assert_null (sg_page_get_graph (page));
  sg_test_wait_until (sg_ui_test_find_label (window, "Try a Sample") != NULL);
}

static void
test_outline_shows_opened_graph (SgWindow *window)
{
  GtkWidget *list = sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_OUTLINE), GTK_TYPE_LIST_VIEW);

  /* A row that is in sight anyway leaves those above it there. */
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 1);
  sg_ui_test_settle (window);
  sg_ui_test_settle (window);
  g_assert_cmpfloat (
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list))), ==, 0);
  sg_ui_test_activate (window, "win.close-all");

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 54);
  sg_test_wait_until (
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list))) > 100);
}

static void
test_outline (SgWindow *window)
{
  GtkWidget *outline = sg_ui_test_find (window, SG_TYPE_OUTLINE);
  SgPage *page = sg_window_get_page (window);
  g_autofree char *path = sg_small_dump_save ();

  sg_ui_test_open (window, path, 0);
  sg_test_wait_until (sg_ui_test_find_label (outline, "Second") != NULL);
  g_assert_nonnull (sg_ui_test_find_label (outline, "small [1] <#>: dump.bgv"));

  sg_ui_test_click (sg_ui_test_find_label (outline, "Second"));
  sg_test_wait_until (sg_page_get_entry (page)->graph_index == 1);

  sg_ui_test_xdotool ("key ctrl+l type ' fIRs'");
  sg_test_wait_until (sg_ui_test_find_label (outline, "Second") == NULL);
  sg_ui_test_xdotool ("key Return");
  sg_test_wait_until (sg_page_get_entry (page)->graph_index == 0);

  sg_ui_test_click (sg_ui_test_find_label (outline, "Small.method"));
  sg_test_wait_until (sg_ui_test_find_label (outline, "First") == NULL);
}

static void
test_link_while_loading (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgDocument *document;
  GtkWidget *link;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  document = sg_page_get_document (page);
  sg_page_select_edge (page, 0);
  sg_test_wait_until ((link = sg_ui_test_find_label (window, "From")) != NULL);

  sg_page_show (page, document, sg_document_get_graph_entry (document, 1));
  g_assert_true (sg_page_is_loading (page));
  g_signal_emit_by_name (gtk_widget_get_ancestor (link, GTK_TYPE_BUTTON), "clicked");
  sg_ui_test_settle (window);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, -1);
}

static void
test_namesakes (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  GtkWidget *outline = sg_ui_test_find (window, SG_TYPE_OUTLINE);
  static const char *const names[] = { "old/same.bgv", "new/same.bgv" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = sg_test_scratch_path (names[i]);
      g_autofree char *folder = g_path_get_dirname (path);

      g_mkdir_with_parents (folder, 0700);
      g_free (sg_bgv_writer_save (writer, names[i]));
      sg_ui_test_open (window, path, 0);
      sg_test_wait_until (sg_ui_test_find_label (outline, "same.bgv") != NULL);
    }

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sg_test_wait_until (sg_ui_test_find_label (outline, names[i]) != NULL);
}

static void
test_folder (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  g_autofree char *folder = sg_test_scratch_path ("folder");

  g_mkdir_with_parents (folder, 0700);
  for (guint i = 0; i < 10; i++)
    {
      g_autofree char *name = g_strdup_printf ("folder/%u.bgv", i);

      g_free (sg_bgv_writer_save (writer, name));
    }

  sg_ui_test_open (window, folder, 1);
  sg_test_wait_until (count_documents (window) == 10);
  g_assert_cmpstr (sg_document_get_name (sg_page_get_document (sg_window_get_page (window))), ==,
                   "0.bgv");
  g_assert_cmpuint (sg_page_get_entry (sg_window_get_page (window))->graph_index, ==, 1);

  sg_ui_test_activate (window, "win.close");
  g_assert_cmpuint (count_documents (window), ==, 9);
  sg_test_wait_until (sg_ui_test_find_label (window, "No Graph Selected") != NULL);
}

static void
test_drop (SgWindow *window)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_autofree char *path = sg_small_dump_save ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) files = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_take_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (&file, 1));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &files, 0.0, 0.0, &is_taken);
    }

  g_assert_true (is_taken);
  sg_test_wait_until (sg_page_get_graph (sg_window_get_page (window)) != NULL);
}

static void
test_reopen (SgWindow *window)
{
  g_autofree char *path = sg_small_dump_save ();
  g_auto (GStrv) recent = NULL;

  sg_ui_test_open (window, path, 0);
  sg_ui_test_open (window, path, 1);
  g_assert_cmpuint (count_documents (window), ==, 1);

  recent = g_settings_get_strv (sg_settings_get (), "recent-files");
  g_assert_cmpuint (g_strv_length (recent), ==, 1);
}

static void
test_wrong_file (SgWindow *window)
{
  g_autofree char *path = sg_test_write_scratch ("<b>&.bgv", "", 0);

  sg_window_open (window, (const char *[]){ path, NULL }, 0);
  sg_test_wait_until (sg_ui_test_find_label (window, "<b>&.bgv") != NULL);
  g_assert_nonnull (sg_ui_test_find_label (window, "empty"));
  sg_test_wait_until (sg_ui_test_find_label (window, "Try a Sample") != NULL);
}

static void
test_burst_of_messages (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GListModel *toplevels = gtk_window_get_toplevels ();
  g_autoptr (GtkWindow) dialog = NULL;
  g_autofree char *all = NULL;

  for (guint i = 0; i < 100; i++)
    sg_page_tell (page, "Message %u", i / 2);

  sg_test_wait_until (sg_ui_test_find_label (window, "Message 0\nMessage 1\nMessage 2\n") != NULL);
  g_assert_nonnull (sg_ui_test_find_label (window, "and 47 more messages"));

  g_signal_emit_by_name (gtk_widget_get_parent (sg_ui_test_find_label (window, "Show All")),
                         "clicked");
  dialog = g_list_model_get_item (toplevels, g_list_model_get_n_items (toplevels) - 1);
  g_object_get (gtk_text_view_get_buffer (sg_ui_test_find (dialog, GTK_TYPE_TEXT_VIEW)), "text",
                &all, NULL);
  g_assert_true (g_str_has_suffix (all, "Message 48\nMessage 49"));
  gtk_window_destroy (dialog);

  /* While the last toast is still sliding out. */
  sg_window_open (window, (const char *[]){ "/no1", "/no2", "/no3", NULL }, 0);
  sg_test_wait_until (sg_ui_test_find_label (window, "no3") != NULL);
}

static gboolean
slow_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  g_usleep (40 * G_TIME_SPAN_MILLISECOND);
  gtk_widget_queue_draw (widget);

  return G_SOURCE_CONTINUE;
}

static void
test_slow_frames (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  g_autofree char *path = NULL;

  for (guint i = 0; i < 300; i++)
    sg_bgv_write_chain (writer, "Long", 1000);
  path = sg_bgv_writer_save (writer, "long.bgv");

  gtk_widget_add_tick_callback (GTK_WIDGET (window), slow_frame_cb, NULL, NULL);
  sg_window_open (window, (const char *[]){ path, NULL }, 301);
  sg_test_wait_until (sg_page_get_graph (sg_window_get_page (window)) != NULL);
  g_assert_cmpuint (sg_page_get_entry (sg_window_get_page (window))->graph_index, ==, 301);
}

static void
test_keys_are_ours (SgWindow *window)
{
  guint n_windows = g_list_model_get_n_items (gtk_window_get_toplevels ());
  GtkWidget *text;

  sg_ui_test_xdotool ("key ctrl+shift+d");
  g_assert_cmpuint (g_list_model_get_n_items (gtk_window_get_toplevels ()), ==, n_windows);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_ui_test_xdotool ("key ctrl+f type loop");
  text = gtk_window_get_focus (GTK_WINDOW (window));
  sg_ui_test_xdotool ("key ctrl+u");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (text)), ==, "loop");
}

static void
test_cut_file (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  g_autofree char *path =
      sg_test_write_scratch ("cut.bgv", writer->bytes->data, writer->bytes->len - 30);
  SgDocument *document;

  sg_ui_test_open (window, path, 0);
  document = sg_page_get_document (sg_window_get_page (window));
  g_assert_cmpuint (sg_document_get_n_graphs (document), ==, 1);
  sg_test_wait_until (sg_ui_test_find_label (window, sg_document_get_error (document)->message) !=
                      NULL);
}

static void
test_truncated_while_open (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  g_autofree char *path = NULL;
  SgDocument *document;

  sg_bgv_write_chain (writer, "Far away", 3000);
  path = sg_bgv_writer_save (writer, "shrinking.bgv");
  sg_ui_test_open (window, path, 0);
  g_assert_no_errno (truncate (path, 10));

  document = sg_page_get_document (sg_window_get_page (window));
  sg_page_show (sg_window_get_page (window), document, sg_document_get_graph_entry (document, 2));
  sg_test_wait_until (sg_ui_test_find_label (window, "Could Not Read the Graph") != NULL);
}

static void
test_cancel_layout (SgWindow *window)
{
  g_autofree char *path = sg_small_dump_save ();
  SgSceneProvider *provider = sg_window_get_scene_provider (window);

  sg_ui_test_open (window, path, 0);
  sg_ui_test_activate (window, "win.engine::dot");
  sg_scene_provider_cancel (provider);
  g_assert_null (sg_scene_provider_get_scene (provider));

  sg_ui_test_click (sg_ui_test_find_label (window, "Lay Out Automatically"));
  sg_test_wait_until (sg_scene_provider_get_scene (provider) != NULL);
}

static void
test_copy_picture (SgWindow *window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_ui_test_activate (window, "win.copy-picture");
  sg_test_wait_until (sg_ui_test_find_label (window, "Copied the picture") != NULL);
  g_assert_true (
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "image/png"));
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

/* A second connection stands for another program, to which X11 hands a long text in parts. */
static void
test_copy_long_text (SgWindow *window)
{
  g_autofree char *text = g_strnfill (2 << 20, 'a');
  g_autofree char *pasted = NULL;
  GdkClipboard *other = gdk_display_get_clipboard (gdk_display_open (NULL));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.copy-text", "s", text);
  sg_test_wait_until (
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (other), G_TYPE_STRING) ||
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (other), "text/plain"));
  gdk_clipboard_read_text_async (other, NULL, pasted_cb, &pasted);
  sg_test_wait_until (pasted != NULL);
  g_assert_true (g_str_equal (pasted, text));
}

static void
test_dialogs (SgWindow *window)
{
  static const char *const dialogs[][2] = {
    { "win.preferences", "Export in Light Colours" },
    { "win.shortcuts", "Next phase" },
    { "win.about", PACKAGE_VERSION },
  };
  GListModel *toplevels = gtk_window_get_toplevels ();

  for (guint i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      g_autoptr (GtkWindow) dialog = NULL;

      sg_ui_test_activate (window, dialogs[i][0]);
      dialog = g_list_model_get_item (toplevels, g_list_model_get_n_items (toplevels) - 1);
      sg_test_wait_until (sg_ui_test_find_label (dialog, dialogs[i][1]) != NULL);
      gtk_window_destroy (dialog);
    }
}

static void
test_remembers (SgWindow *window)
{
  SgWindow *first, *second;

  gtk_widget_hide (GTK_WIDGET (window));
  g_settings_set_int (sg_settings_get (), "window-width", 1024);
  g_settings_set_int (sg_settings_get (), "window-height", 600);

  first = sg_ui_test_new_window ();
  sg_ui_test_open_sample (first, "collatz.bgv.gz", 0);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (first)), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (first)), <=, 600);
  gtk_paned_set_position (sg_ui_test_find (first, GTK_TYPE_PANED), 190);
  sg_ui_test_close (first);

  second = sg_ui_test_new_window ();
  sg_ui_test_open_sample (second, "collatz.bgv.gz", 0);
  g_assert_cmpint (gtk_widget_get_width (sg_ui_test_find (second, SG_TYPE_OUTLINE)), ==, 190);
  sg_ui_test_close (second);
}

static void
test_panel_tabs (SgWindow *window)
{
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  g_assert_null (sg_ui_test_find_label (window, "All Phases"));

  sg_ui_test_click (sg_ui_test_find_label (window, "Executor"));
  sg_test_wait_until (sg_ui_test_find_label (window, "All Phases") != NULL);
  sg_ui_test_click (sg_ui_test_find_label (window, "Executor"));
  sg_test_wait_until (sg_ui_test_find_label (window, "All Phases") == NULL);
}

/* For as long as another frame is wanted, the clock keeps a source in the main loop. */
static gboolean
is_at_rest (GdkFrameClock *clock)
{
  return g_main_context_find_source_by_user_data (NULL, clock) == NULL;
}

static void
test_comes_to_rest (SgWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_test_wait_until (is_at_rest (clock));

  sg_ui_test_activate (window, "win.show-inspector");
  sg_ui_test_activate (window, "win.fold-panel");
  sg_test_wait_until (is_at_rest (clock));

  gdk_frame_clock_begin_updating (clock);
  for (guint i = 0; i < 3; i++)
    {
      sg_ui_test_settle (window);
      g_assert_false (is_at_rest (clock));
    }
  gdk_frame_clock_end_updating (clock);
}

static void
test_offers_what_applies (SgWindow *window)
{
  sg_ui_test_open_sample (window, "network.onnx", 0);
  g_assert_false (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_OUTLINE)));
  g_assert_false (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_LIVE_BUTTON)));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "filter-outline"));

  sg_ui_test_xdotool ("key ctrl+alt+1");
  sg_ui_test_settle (window);
  g_assert_true (g_settings_get_boolean (sg_settings_get (), "show-outline"));

  sg_ui_test_activate (window, "win.new-tab");
  g_assert_cmpint (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_OUTLINE)), ==,
                   sg_page_get_entry (sg_window_get_page (window)) == NULL);
  sg_ui_test_activate (window, "win.close-tab");
  sg_test_wait_until (!gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_OUTLINE)));

  /* A mode that the menu does not offer here must not be in force. */
  g_assert_cmpint (sg_view_options_get_blocks (&(SgViewOptions){ .blocks = SG_BLOCKS_LISTED },
                                               sg_page_get_graph (sg_window_get_page (window))),
                   ==, SG_BLOCKS_OFF);

  sg_ui_test_open_sample (window, "neg-abs-sum.onnx", 0);
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "filter-outline"));
  g_assert_true (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_OUTLINE)));

  /* The graph that is left must be within reach. */
  sg_ui_test_activate (window, "win.close");
  sg_test_wait_until (sg_page_get_entry (sg_window_get_page (window)) == NULL);
  g_assert_true (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_OUTLINE)));

  sg_window_listen (window, 0);
  sg_test_wait_until (gtk_widget_get_mapped (sg_ui_test_find (window, SG_TYPE_LIVE_BUTTON)));
}

void
sg_test_add_window (void)
{
  sg_ui_test_add ("/window/welcome", test_welcome);
  sg_ui_test_add ("/window/outline", test_outline);
  sg_ui_test_add ("/window/outline-shows-opened-graph", test_outline_shows_opened_graph);
  sg_ui_test_add ("/window/link-while-loading", test_link_while_loading);
  sg_ui_test_add ("/window/namesakes", test_namesakes);
  sg_ui_test_add ("/window/folder", test_folder);
  sg_ui_test_add ("/window/drop", test_drop);
  sg_ui_test_add ("/window/reopen", test_reopen);
  sg_ui_test_add ("/window/wrong-file", test_wrong_file);
  sg_ui_test_add ("/window/burst-of-messages", test_burst_of_messages);
  sg_ui_test_add ("/window/slow-frames", test_slow_frames);
  sg_ui_test_add ("/window/keys-are-ours", test_keys_are_ours);
  sg_ui_test_add ("/window/cut-file", test_cut_file);
  sg_ui_test_add ("/window/truncated-while-open", test_truncated_while_open);
  sg_ui_test_add ("/window/cancel-layout", test_cancel_layout);
  sg_ui_test_add ("/window/copy-picture", test_copy_picture);
  sg_ui_test_add ("/window/copy-long-text", test_copy_long_text);
  sg_ui_test_add ("/window/dialogs", test_dialogs);
  sg_ui_test_add ("/window/panel-tabs", test_panel_tabs);
  sg_ui_test_add ("/window/offers-what-applies", test_offers_what_applies);
  sg_ui_test_add ("/window/comes-to-rest", test_comes_to_rest);
  sg_ui_test_add ("/window/remembers", test_remembers);
}
