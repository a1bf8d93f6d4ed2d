#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <math.h>

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-tensor-file.h"
#include "tests/support/sg-onnx-text.h"
#include "ui/tensor/sg-heat-map.h"
#include "ui/tensor/sg-input-row.h"
#include "ui/tensor/sg-tensor-inputs.h"
#include "ui/tensor/sg-tensor-view.h"
#include "ui/tensor/sg-value-table.h"

static SgTensorView *
add_view (SgWindow *window, const char *typed)
{
  g_autoptr (SgTensor) tensor = sg_tensor_parse (typed, SG_ELEMENT_FLOAT32, NULL);
  SgTensorView *view = SG_TENSOR_VIEW (sg_tensor_view_new ());

  sg_window_add (window, SG_SLOT_BANNER, GTK_WIDGET (view));
  sg_tensor_view_set_tensor (view, tensor, "t");
  sg_test_wait_until (sg_tensor_view_get_tensor (view) == tensor);
  return view;
}

static void
test_view (SgWindow *window)
{
  SgTensorView *view = add_view (window, "[[[1, 2], [nan, 4]], [[-7, 6], [7, 8]]]");
  GtkWidget *slice = sg_ui_test_find (view, GTK_TYPE_ENTRY);
  g_autofree char *path = sg_test_scratch_path ("t.npy");
  g_autoptr (SgTensor) saved = NULL;

  sg_test_wait_until (sg_ui_test_find_label (view, "float32\u200b[2×2×2]") != NULL);
  g_assert_nonnull (sg_ui_test_find_label (view, "-7"));
  g_assert_nonnull (sg_ui_test_find_label (view, "3"));

  sg_ui_test_activate (view, "tensor.next-slice");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (slice)), ==, "1, :, :");
  gtk_editable_set_text (GTK_EDITABLE (slice), ":, :, :");
  g_assert_true (gtk_widget_has_css_class (slice, "error"));
  gtk_editable_set_text (GTK_EDITABLE (slice), " [:, -1, :]\r\n");
  g_assert_false (gtk_widget_has_css_class (slice, "error"));
  sg_ui_test_activate (view, "tensor.previous-slice");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (slice)), ==, ":, 0, :");

  sg_ui_test_click (gtk_widget_get_next_sibling (sg_ui_test_find (view, GTK_TYPE_TOGGLE_BUTTON)));
  sg_test_wait_until (gtk_widget_get_width (sg_ui_test_find (view, SG_TYPE_VALUE_TABLE)) > 0);

  sg_tensor_view_save (view, path);
  sg_test_wait_until (sg_ui_test_find_label (window, "t.npy") != NULL);
  saved = sg_tensor_file_load (path, NULL);
  g_assert_cmpfloat (sg_tensor_get_double (saved, 4), ==, -7);
}

static gboolean
shows_red (GtkWidget *widget)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  cairo_t *cr = cairo_create (image);
  g_autoptr (GskRenderNode) node = NULL;
  gboolean has_red = FALSE;

  GTK_WIDGET_GET_CLASS (widget)->snapshot (widget, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  for (int i = 0; i < width * height; i++)
    has_red |= (pixels[i] >> 16 & 0xff) > 200 && (pixels[i] >> 8 & 0xff) < 80;

  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return has_red;
}

static void
test_lone_nan (SgWindow *window)
{
  g_autoptr (SgTensor) tensor = sg_tensor_new_filled (
      SG_ELEMENT_FLOAT32, &(SgShape){ 3, { 2, 800, 800 } }, SG_FILL_ZEROS, 0, NULL);
  SgTensorView *view = add_view (window, "1 2");
  GtkWidget *heat_map = sg_ui_test_find (view, SG_TYPE_HEAT_MAP);
  GtkScrollable *table = sg_ui_test_find (view, SG_TYPE_VALUE_TABLE);

  *(float *) sg_tensor_at (tensor, 800 * 800 + 401 * 800 + 1) = NAN;
  sg_tensor_view_set_tensor (view, tensor, "t");
  sg_test_wait_until (sg_tensor_view_get_tensor (view) == tensor);
  sg_ui_test_activate (view, "tensor.next-slice");
  sg_test_wait_until (gtk_widget_get_height (heat_map) > 0 && shows_red (heat_map));

  sg_ui_test_activate (view, "tensor.previous-slice");
  sg_ui_test_activate (view, "tensor.first-nan");
  g_assert_cmpstr (gtk_editable_get_text (sg_ui_test_find (view, GTK_TYPE_ENTRY)), ==, "1, :, :");
  sg_test_wait_until (gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (table)) > 0);
  g_assert_cmpfloat (
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (table)), ==,
      401 * gtk_adjustment_get_step_increment (gtk_scrollable_get_vadjustment (table)));
}

static void
test_weights (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  sg_ui_test_open_sample (window, "network.onnx", 0);
  sg_page_select_node (page, sg_dataflow_find_value (sg_page_get_graph (page), "kernels", NULL));
  sg_test_wait_until (sg_ui_test_find_label (window, "-0.16667") != NULL);

  /* The window closes while these are still being read. */
  sg_page_select_node (page, sg_dataflow_find_value (sg_page_get_graph (page), "votes", NULL));
}

static void
assert_result (SgTensorInputs *inputs, SgGraph *graph, const char *expected)
{
  g_autoptr (SgInputChoices) choices = sg_tensor_inputs_dup_choices (inputs);
  g_autoptr (SgTensorMachine) machine = sg_tensor_machine_new (graph);
  g_autofree char *result = NULL;

  sg_input_choices_apply (choices, machine);
  sg_machine_run (SG_MACHINE (machine), NULL);
  result = sg_machine_describe_result (SG_MACHINE (machine));
  g_assert_cmpstr (result, ==, expected);
}

static void
test_inputs (SgWindow *window)
{
  g_autoptr (SgGraph) graph =
      sg_onnx_text_load ("input a int32 n; input b int32; y = Add a b; output y");
  g_autoptr (SgTensor) stored = sg_tensor_parse ("10 20", SG_ELEMENT_INT32, NULL);
  g_autofree char *path = sg_test_scratch_path ("a.npy");
  GtkWidget *editor = sg_tensor_inputs_new ();
  SgTensorInputs *inputs = SG_TENSOR_INPUTS (editor);
  GtkWidget *a, *b;

  sg_window_add (window, SG_SLOT_BANNER, editor);
  sg_tensor_inputs_set_graph (inputs, graph, NULL);
  a = sg_ui_test_find (inputs, SG_TYPE_INPUT_ROW);
  b = gtk_widget_get_next_sibling (a);

  gtk_drop_down_set_selected (sg_ui_test_find (a, GTK_TYPE_DROP_DOWN), 3);
  gtk_spin_button_set_value (
      sg_ui_test_find (gtk_widget_get_last_child (editor), GTK_TYPE_SPIN_BUTTON), 3);
  assert_result (inputs, graph, "int32[3] [3, 3, 3]");

  g_assert_true (sg_npy_save (stored, path, NULL));
  sg_input_row_set_file (SG_INPUT_ROW (a), path);
  gtk_editable_set_text (sg_ui_test_find (b, GTK_TYPE_ENTRY), "-1");
  assert_result (inputs, graph, "int32[2] [9, 19]");

  gtk_editable_set_text (sg_ui_test_find (b, GTK_TYPE_ENTRY), "1 2");
  sg_test_wait_until (sg_ui_test_find_label (b, "must be int32") != NULL);
  assert_result (inputs, graph, "Input “b” must be int32, not int32[2]");
}

void
sg_test_add_tensor_widgets (void)
{
  sg_ui_test_add ("/tensor/view", test_view);
  sg_ui_test_add ("/tensor/lone-nan", test_lone_nan);
  sg_ui_test_add ("/tensor/weights", test_weights);
  sg_ui_test_add ("/tensor/inputs", test_inputs);
}
