#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-text.h"
#include "tests/support/sg-onnx-text.h"
#include "ui/drift/sg-drift-chart.h"
#include "ui/drift/sg-drift-finder.h"
#include "ui/drift/sg-drift-panel.h"
#include "ui/executor/sg-runner.h"
#include "ui/tensor/sg-input-row.h"

#define PLAIN "input x float32 2; a = Neg x; b = Abs a; y = Relu b; output y"
#define CHANGED "input x float32 2; w = Identity x; a = Neg w; b = Relu a; y = Relu b; output y"

static void
open_model (SgWindow *window, const char *name, const char *text)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);
  g_autofree char *path =
      sg_test_write_scratch (name, g_bytes_get_data (model, NULL), g_bytes_get_size (model));

  sg_ui_test_open (window, path, 0);
}

static char *
save (const char *name, const char *typed)
{
  g_autoptr (SgTensor) tensor = sg_tensor_parse (typed, SG_ELEMENT_FLOAT32, NULL);
  char *path = sg_test_scratch_path (name);

  g_assert_true (sg_npy_save (tensor, path, NULL));
  return path;
}

static void
give_input (SgWindow *window, const char *name, const char *typed)
{
  g_autofree char *path = save (name, typed);

  sg_input_row_set_file (sg_ui_test_find (window, SG_TYPE_INPUT_ROW), path);
}

static const SgDrift *
await_drift (SgWindow *window)
{
  SgDriftFinder *finder = sg_page_get_drift_finder (sg_window_get_page (window));

  sg_test_wait_until (sg_drift_finder_get_drift (finder) != NULL);
  sg_ui_test_settle (window);
  return sg_drift_finder_get_drift (finder);
}

static const char *
get_selected_class (SgPage *page)
{
  g_assert_cmpuint (sg_page_get_selected_node (page), !=, SG_NONE);
  return sg_page_get_graph (page)->nodes[sg_page_get_selected_node (page)].class_name;
}

static const char *
get_badge (SgPage *page)
{
  SgOverlays overlays = sg_page_get_overlays (page, sg_page_get_graph (page), SG_N_LAYERS);

  return sg_overlays_get_badge (&overlays, sg_page_get_selected_node (page));
}

static void
test_twins (SgWindow *window)
{
  GtkWidget *panel = sg_ui_test_find (window, SG_TYPE_DRIFT_PANEL);
  SgTab *tab = sg_window_get_tab (window);
  SgPage *left = sg_window_get_page (window), *right;

  open_model (window, "a.onnx", PLAIN);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "first-drift"));
  sg_ui_test_activate (window, "win.split");
  right = sg_tab_get_page (tab, 1);
  open_model (window, "b.onnx", CHANGED);

  /* The left side has no inputs of its own yet. */
  give_input (window, "mixed.npy", "-3 4");
  sg_ui_test_xdotool ("key F8");
  g_assert_cmpstr (await_drift (window)->first->names[SG_OLD], ==, "b");
  g_assert_nonnull (sg_ui_test_find_label (panel, "“b” (max error 4, cosine 0.600000)"));
  g_assert_cmpstr (get_selected_class (left), ==, "Abs");
  g_assert_cmpstr (get_selected_class (right), ==, "Relu");
  g_assert_cmpstr (get_badge (left), ==, "4");
  g_assert_cmpstr (get_badge (right), ==, "4");

  g_signal_emit_by_name (sg_ui_test_find (panel, SG_TYPE_DRIFT_CHART), "chosen", 0);
  g_assert_cmpstr (get_selected_class (right), ==, "Neg");
  g_assert_null (get_badge (right));
  sg_ui_test_activate (window, "win.first-drift");
  g_assert_cmpstr (get_selected_class (left), ==, "Abs");

  give_input (window, "negative.npy", "-3 -4");
  g_assert_cmpint (await_drift (window)->verdict, ==, SG_DRIFT_AGREES);
  sg_tab_set_current (tab, 0);
  give_input (window, "positive.npy", "1 2");
  g_assert_cmpfloat (await_drift (window)->first->max_error, ==, 2);
  g_assert_cmpvariant (sg_runner_get_typed_inputs (sg_page_get_tool (left, SG_TYPE_RUNNER)),
                       sg_runner_get_typed_inputs (sg_page_get_tool (right, SG_TYPE_RUNNER)));

  sg_drift_finder_set_tolerance (sg_page_get_drift_finder (right), (SgTolerance){ 2, 0 });
  g_assert_null (await_drift (window)->first);
  sg_drift_finder_set_tolerance (sg_page_get_drift_finder (right), SG_TOLERANCE_DEFAULT);
  await_drift (window);

  sg_tab_set_linked (tab, FALSE);
  g_assert_false (gtk_widget_get_visible (panel));
  g_assert_null (get_badge (left));
  g_assert_null (get_badge (right));

  /* The window closes in the middle of it. */
  sg_tab_set_linked (tab, TRUE);
  sg_ui_test_activate (window, "win.compare-with-twin");
}

static void
test_folder (SgWindow *window)
{
  GtkWidget *panel = sg_ui_test_find (window, SG_TYPE_DRIFT_PANEL);
  g_autofree char *folder = sg_test_scratch_path (NULL);
  SgPage *page = sg_window_get_page (window);

  open_model (window, "a.onnx", PLAIN);
  g_free (save ("x.npy", "1 2"));
  g_free (save ("a.npy", "-1 -2"));
  g_free (save ("b.npy", "1 nan"));
  sg_page_compare_with_folder (page, folder);
  g_assert_cmpstr (await_drift (window)->first->names[SG_OLD], ==, "b");
  g_assert_cmpstr (get_badge (page), ==, "inf");
  g_assert_true (gtk_widget_get_visible (panel));

  open_model (window, "b.onnx", CHANGED);
  g_assert_false (gtk_widget_get_visible (panel));
}

static void
test_fold (void)
{
  g_autoptr (SgGraph) graph = sg_onnx_text_load (PLAIN);
  g_autoptr (SgOverlay) overlay = sg_overlay_new (graph);
  SgMergedBox fold = { { (const guint[]){ 0, 1 }, 2 }, 0, TRUE };
  SgOverlays projected;
  SgColor hue;

  sg_overlay_set_hue (overlay, 0, 0x00ff00);
  sg_overlay_set_hue (overlay, 1, 0xff0000);
  sg_overlay_set_badge (overlay, 1, "4");
  projected = sg_overlays_project (&(SgOverlays){ { overlay }, 1 }, &fold, 1);
  g_assert_true (sg_overlays_get_hue (&projected, 0, &hue));
  g_assert_cmphex (hue, ==, 0xff0000);
  sg_overlays_clear (&projected);
}

void
sg_test_add_drift (void)
{
  g_test_add_func ("/drift/fold", test_fold);
  sg_ui_test_add ("/drift/twins", test_twins);
  sg_ui_test_add ("/drift/folder", test_folder);
}
