#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "ui/listing/sg-listing-lines.h"
#include "ui/listing/sg-listing-row.h"

/* The row of the node with this id, if it is in sight. */
static GtkWidget *
find_row (SgWindow *window, int id)
{
  SgListingLines *lines = sg_ui_test_find (window, SG_TYPE_LISTING_LINES);
  const SgListing *listing = sg_listing_lines_get_listing (lines);
  GtkWidget *view = sg_ui_test_find (lines, GTK_TYPE_LIST_VIEW);

  for (GtkWidget *item = gtk_widget_get_first_child (view); item != NULL && listing != NULL;
       item = gtk_widget_get_next_sibling (item))
    {
      GtkWidget *row = gtk_widget_get_first_child (item);
      graphene_rect_t bounds;

      if (sg_listing_row_get_line (SG_LISTING_ROW (row)) ==
              listing->line_of_node[sg_graph_find_node (listing->graph, id)] &&
          gtk_widget_compute_bounds (row, view, &bounds) && bounds.size.height > 0 &&
          bounds.origin.y >= 0 && bounds.origin.y < (float) gtk_widget_get_height (view))
        return row;
    }

  return NULL;
}

static void
clipboard_read_cb (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_selection (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_autofree char *text = NULL;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  sg_ui_test_activate (window, "win.presentation::listing");
  sg_test_wait_until (find_row (window, 7) != NULL);
  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (sg_window_get_canvas (window))));

  sg_ui_test_click (find_row (window, 7));
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 7);

  sg_ui_test_xdotool ("key ctrl+c");
  sg_test_wait_until (gdk_clipboard_is_local (clipboard));
  gdk_clipboard_read_text_async (clipboard, NULL, clipboard_read_cb, &text);
  sg_test_wait_until (text != NULL);
  g_assert_cmpstr (text, ==, "      7 = Phi 1, 40 : i64\n");

  /* The last line is scrolled to, and a hidden state comes back. */
  sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), 44));
  sg_test_wait_until (find_row (window, 44) != NULL);
  sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), 9));
  sg_test_wait_until (find_row (window, 9) != NULL);
  g_assert_true (gtk_widget_get_state_flags (gtk_widget_get_parent (find_row (window, 9))) &
                 GTK_STATE_FLAG_SELECTED);
}

static void
test_link (SgWindow *window)
{
  g_autoptr (PangoLayout) before = NULL;
  GtkWidget *row;
  int width;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  sg_ui_test_activate (window, "win.presentation::listing");
  sg_test_wait_until ((row = find_row (window, 7)) != NULL);

  /* The margin, and the line up to the middle of “40”. */
  before = gtk_widget_create_pango_layout (row, "        7 = Phi 1, 4");
  pango_layout_get_pixel_size (before, &width, NULL);
  sg_ui_test_point_at (row, (SgPoint){ width, gtk_widget_get_height (row) / 2.0 });
  sg_ui_test_xdotool ("click 1");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 40 && find_row (window, 40) != NULL);
}

static void
test_alone (SgWindow *window)
{
  static const char *const actions[] = { "fit", "zoom", "copy-picture", "export", "focus" };
  SgSceneProvider *provider = sg_window_get_scene_provider (window);
  SgCanvas *canvas = sg_window_get_canvas (window);
  double zoom;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 3);
  sg_page_select_node (sg_window_get_page (window), 0);
  sg_ui_test_activate (window, "win.zoom(1)");
  zoom = sg_canvas_get_zoom (canvas);

  sg_ui_test_activate (window, "win.presentation::listing");
  sg_ui_test_activate (window, "win.simplify");
  g_assert_false (sg_scene_provider_is_busy (provider));
  g_assert_null (sg_scene_provider_get_scene (provider));
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), actions[i]));

  sg_ui_test_activate (window, "win.simplify");
  sg_ui_test_activate (window, "win.presentation::drawing");
  sg_ui_test_settle (window);
  g_assert_cmpfloat (sg_canvas_get_zoom (canvas), ==, zoom);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), actions[i]));
}

void
sg_test_add_listing (void)
{
  sg_ui_test_add ("/listing/selection", test_selection);
  sg_ui_test_add ("/listing/link", test_link);
  sg_ui_test_add ("/listing/alone", test_alone);
}
