#include "config.h"

#include "codec/sg-markv.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/ui/sg-ui-test.h"
#include "ui/common/sg-index-model.h"
#include "ui/phases/sg-phase-strip.h"
#include "ui/trace/sg-trace-panel.h"
#include "ui/trace/sg-trace-rows.h"

static GtkWidget *
get_panel (SgWindow *window)
{
  return sg_ui_test_find (window, SG_TYPE_TRACE_PANEL);
}

static GtkColumnView *
get_view (SgWindow *window)
{
  return sg_ui_test_find (get_panel (window), GTK_TYPE_COLUMN_VIEW);
}

static GtkSingleSelection *
get_rows (SgWindow *window)
{
  return GTK_SINGLE_SELECTION (gtk_column_view_get_model (get_view (window)));
}

static guint
count_rows (SgWindow *window)
{
  return g_list_model_get_n_items (G_LIST_MODEL (get_rows (window)));
}

static guint
get_first_row (SgWindow *window)
{
  g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (get_rows (window)), 0);

  return sg_index_item_get_index (item);
}

static void
wait_for_label (SgWindow *window, const char *text)
{
  sg_test_wait_until (sg_ui_test_find_label (window, text) != NULL);
}

static void
open_bytes (SgWindow *window, GBytes *contents, gsize size)
{
  g_autofree char *path = sg_test_write_scratch ("module", g_bytes_get_data (contents, NULL), size);

  sg_ui_test_open (window, path, 0);
  sg_test_wait_until (count_rows (window) > 0);
}

static void
test_selection (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  g_autoptr (GBytes) spirv = sg_spirv_mock_long (12);

  g_assert_false (gtk_widget_get_visible (get_panel (window)));
  open_bytes (window, spirv, g_bytes_get_size (spirv));
  wait_for_label (window, "Round trip confirmed");
  g_assert_cmpuint (count_rows (window), ==, 12);

  sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), 7));
  g_assert_cmpuint (gtk_single_selection_get_selected (get_rows (window)), ==, 6);
  wait_for_label (window, "Instruction 6: ");

  /* A type is in the other graph. */
  gtk_single_selection_set_selected (get_rows (window), 2);
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 3);
  g_assert_cmpuint (sg_page_get_entry (page)->graph_index, ==, 1);
  wait_for_label (window, "The symbol for OpTypeFloat");

  sg_ui_test_activate (window, "win.trace-side::decoder");
  sg_ui_test_activate (window, "win.trace-shade");
  sg_test_wait_until (
      sg_page_get_overlays (page, sg_page_get_graph (page), SG_LAYER_EXECUTION).n_items > 0);
  g_assert_cmpuint (gtk_single_selection_get_selected (get_rows (window)), ==, 2);

  sg_ui_test_activate (window, "trace.summary");
  wait_for_label (window, "Result ID");
  wait_for_label (window, "OpTypeFunction");
}

static void
test_sort_and_filter (SgWindow *window)
{
  g_autoptr (GBytes) spirv = sg_spirv_mock_long (12);
  g_autoptr (GtkColumnViewColumn) column = NULL;

  open_bytes (window, spirv, g_bytes_get_size (spirv));
  column =
      g_list_model_get_item (gtk_column_view_get_columns (get_view (window)), SG_TRACE_COLUMN_TEXT);
  gtk_column_view_sort_by_column (get_view (window), column, GTK_SORT_ASCENDING);
  sg_test_wait_until (get_first_row (window) == 3);

  gtk_editable_set_text (sg_ui_test_find (get_panel (window), GTK_TYPE_SEARCH_ENTRY),
                         " optypef\r\n");
  sg_test_wait_until (count_rows (window) == 2);
  g_assert_cmpuint (get_first_row (window), ==, 2);

  gtk_column_view_sort_by_column (get_view (window), column, GTK_SORT_DESCENDING);
  sg_test_wait_until (get_first_row (window) == 1);
}

static void
test_damage (SgWindow *window)
{
  g_autoptr (GBytes) spirv = sg_spirv_mock_long (12);
  g_autoptr (GBytes) markv =
      sg_markv_encode (spirv, NULL, sg_markv_model_get_builtin (), NULL, NULL);

  open_bytes (window, markv, g_bytes_get_size (markv) - 2);
  wait_for_label (window, "Decoding failed here.");
  g_assert_nonnull (sg_ui_test_find_label (get_panel (window), "cut short"));
  g_assert_cmpuint (gtk_single_selection_get_selected (get_rows (window)), ==,
                    count_rows (window) - 1);
}

/* Neither its one function nor its trace is shown. */
static void
test_too_large (SgWindow *window)
{
  GArray *words = sg_spirv_mock_new (4);
  g_autoptr (GBytes) spirv = NULL;
  g_autofree char *path = NULL;
  guint first;

  sg_spirv_mock_add (words, SpvOpFunction, 1, 2, 0, 3);
  first = words->len;
  g_array_set_size (words, first + 4000000);
  for (guint i = first; i < words->len; i++)
    g_array_index (words, guint32, i) = 1 << 16 | SpvOpNop;
  spirv = sg_spirv_mock_finish (words, FALSE);
  path = sg_test_write_scratch ("large", g_bytes_get_data (spirv, NULL), g_bytes_get_size (spirv));

  sg_window_open (window, (const char *[]){ path, NULL }, 0);
  wait_for_label (window, "more nodes than the limit");
  wait_for_label (window, "over a million instructions");
  g_assert_false (gtk_widget_get_visible (sg_ui_test_find (window, SG_TYPE_PHASE_STRIP)));
}

void
sg_test_add_trace (void)
{
  sg_ui_test_add ("/trace/selection", test_selection);
  sg_ui_test_add ("/trace/sort-and-filter", test_sort_and_filter);
  sg_ui_test_add ("/trace/damage", test_damage);
  sg_ui_test_add ("/trace/too-large", test_too_large);
}
