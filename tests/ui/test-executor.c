#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "tests/support/sg-altered-sample.h"
#include "tests/support/sg-onnx-text.h"
#include "ui/common/sg-settings.h"
#include "ui/executor/sg-argument-editor.h"
#include "ui/executor/sg-breakpoint-row.h"
#include "ui/executor/sg-executor-panel.h"
#include "ui/tensor/sg-tensor-view.h"

/* In the sample. */
#define END_ID 5
#define MULTIPLY_ID 35
#define SLOWEST_GRAPH 55

static SgRunner *
get_runner (SgWindow *window)
{
  return sg_window_get_tool (window, SG_TYPE_RUNNER);
}

static const SgRunReport *
settle (SgWindow *window)
{
  sg_test_wait_until (!sg_runner_is_busy (get_runner (window)));
  return sg_runner_get_report (get_runner (window));
}

static const SgRunReport *
press (SgWindow *window, const char *keys)
{
  sg_ui_test_xdotool ("key %s", keys);
  return settle (window);
}

static void
await_label (SgWindow *window, const char *text)
{
  sg_test_wait_until (sg_ui_test_find_label (window, text) != NULL);
}

static void
type_argument (SgWindow *window, const char *text)
{
  GtkWidget *editor = sg_ui_test_find (window, SG_TYPE_ARGUMENT_EDITOR);

  sg_window_show_panel (window, sg_ui_test_find (window, SG_TYPE_EXECUTOR_PANEL));
  await_label (window, "P(0) ");
  gtk_editable_set_text (sg_ui_test_find (editor, GTK_TYPE_ENTRY), text);
  settle (window);
}

static SgOverlays
get_overlays (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  return sg_page_get_overlays (page, sg_page_get_graph (page), SG_LAYER_SELECTION);
}

static void
test_breakpoint (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgOverlays overlays;
  guint multiply;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  multiply = sg_graph_find_node (sg_page_get_graph (page), MULTIPLY_ID);
  type_argument (window, "six");
  await_label (window, "is not a value of type long");
  type_argument (window, "6");

  sg_page_select_node (page, multiply);
  press (window, "F9 F5");
  overlays = get_overlays (window);
  g_assert_cmpint (sg_overlays_get_node_marks (&overlays, multiply), ==,
                   SG_MARK_CURRENT | SG_MARK_BREAKPOINT);
  await_label (window, "At a breakpoint");

  press (window, "F10");
  overlays = get_overlays (window);
  g_assert_cmpstr (sg_overlays_get_badge (&overlays, multiply), ==, "9");
  g_assert_cmpuint (sg_overlays_get_count (&overlays, multiply), ==, 1);
  g_assert_cmpuint (press (window, "F7")->next.node, ==, multiply);

  sg_ui_test_click (sg_ui_test_find_label (window, "Breakpoints"));
  gtk_editable_set_text (
      sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_BREAKPOINT_ROW), GTK_TYPE_ENTRY), "3");
  press (window, "F5");
  await_label (window, "Returned 8");

  g_assert_false (press (window, "shift+F5")->has_started);
  overlays = get_overlays (window);
  g_assert_null (sg_overlays_get_badge (&overlays, multiply));
}

static void
test_hidden_node (SgWindow *window)
{
  SgSceneProvider *provider = sg_window_get_scene_provider (window);
  const SgRunReport *report;

  g_object_set (sg_window_get_page (window), "skip-trivial", TRUE, NULL);
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  g_assert_null (sg_scene_get_node_item (
      sg_scene_provider_get_scene (provider),
      sg_graph_find_node (sg_runner_get_graph (get_runner (window)), END_ID)));

  report = press (window, "F11 F11");
  g_assert_cmpint (report->graph->nodes[report->next.node].id, ==, END_ID);
  sg_test_wait_until (sg_scene_get_node_item (sg_scene_provider_get_scene (provider),
                                              settle (window)->next.node) != NULL);
}

static void
test_calls (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgRunner *runner = get_runner (window);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  sg_page_select_node (page, sg_graph_find_node (sg_page_get_graph (page), MULTIPLY_ID));
  press (window, "F9");

  sg_page_show (page, sg_page_get_document (page),
                sg_document_get_graph_entry (sg_page_get_document (page), SLOWEST_GRAPH));
  sg_ui_test_settle (window);
  type_argument (window, "2000000000");
  g_assert_cmpuint (press (window, "F5")->depth, ==, 1);
  g_assert_true (sg_page_get_graph (page) != sg_page_get_entry_graph (page));
  g_assert_null (sg_ui_test_find_label (window, "Graph number"));

  sg_ui_test_click (sg_ui_test_find_label (window, "Calls"));
  await_label (window, "#0");
  sg_ui_test_click (sg_ui_test_find_label (window, "#0"));
  sg_test_wait_until (sg_page_get_graph (page) == sg_page_get_entry_graph (page));

  sg_runner_remove_breakpoint (runner, 0);
  g_assert_cmpuint (press (window, "shift+F11")->depth, ==, 0);

  sg_ui_test_xdotool ("key F5");
  sg_test_wait_until (sg_runner_is_running (runner));
  g_assert_cmpint (press (window, "F6")->status, ==, SG_RUN_READY);

  /* The window is closed in the middle of a run. */
  sg_ui_test_xdotool ("key F5");
}

static void
test_question (SgWindow *window)
{
  g_autofree char *path = sg_altered_sample_write_caller ();

  sg_ui_test_open (window, path, SLOWEST_GRAPH);
  type_argument (window, "2");
  press (window, "F5");
  await_label (window, "Which int does Collatz.steps(long) return?");

  sg_ui_test_xdotool ("type 5");
  press (window, "Return");
  await_label (window, "Returned 2");
}

static void
test_two_questions (SgWindow *window)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (
      "const x float32 1; a = Det x; b = Det x; y = Add a b; output y", NULL);
  g_autofree char *path = sg_test_write_scratch ("model.onnx", g_bytes_get_data (model, NULL),
                                                 g_bytes_get_size (model));

  sg_ui_test_open (window, path, 0);
  press (window, "F5");
  await_label (window, "file for “a”");
  sg_ui_test_xdotool ("type 2");
  press (window, "Return");
  await_label (window, "file for “b”");
  sg_ui_test_xdotool ("type 3");
  g_assert_cmpstr (press (window, "Return")->result, ==, "5.0");
}

static void
test_static (SgWindow *window)
{
  g_autofree char *path = sg_test_source_path ("tests/executor/java/library/graalvm-23.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  guint count = sg_test_find_method (document, "Library.count(int)")->graph_index;

  sg_ui_test_open (window, path, count);
  type_argument (window, "4");
  press (window, "F5");
  await_label (window, "Which int does text.Library.total hold?");
  sg_ui_test_xdotool ("type 5");
  press (window, "Return");
  await_label (window, "Returned 9");

  /* The answer stays for the next run, until it is cleared. */
  type_argument (window, "6");
  press (window, "F5");
  await_label (window, "Returned 11");
  gtk_editable_set_text (GTK_EDITABLE (gtk_widget_get_next_sibling (sg_ui_test_find_label (
                             sg_ui_test_find (window, SG_TYPE_ARGUMENT_EDITOR), "total"))),
                         "");
  settle (window);
  g_assert_cmpint (press (window, "F5")->status, ==, SG_RUN_WAITING);
}

static void
test_frame_state (SgWindow *window)
{
  g_autofree char *path = sg_test_source_path ("tests/executor/java/library/graalvm-23.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);

  sg_ui_test_open (window, path,
                   sg_test_find_method (document, "Library.rare(int[], long)")->graph_index);
  type_argument (window, "[8]");
  press (window, "F5");
  await_label (window, "local 0 = [8]");
}

static void
test_phases (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  g_autofree char *path = sg_altered_sample_write ();
  const SgEntry *altered;

  sg_ui_test_open (window, path, 0);
  altered = sg_document_get_graph_entry (sg_page_get_document (page), SG_ALTERED_GRAPH);
  type_argument (window, "27");
  press (window, "ctrl+F5");
  await_label (window, "The result first changes in graph 2,");
  g_assert_cmpint (sg_page_get_phase_mark (page, altered)->kind, ==, SG_PHASE_MARK_BAD);
  g_assert_cmpstr (sg_page_get_phase_mark (page, sg_page_get_entry (page))->text, ==,
                   "Returned 111");

  sg_ui_test_click (
      sg_ui_test_find_label (sg_ui_test_find (window, SG_TYPE_EXECUTOR_PANEL), "Show"));
  sg_test_wait_until (sg_page_get_entry (page) == altered);
  sg_ui_test_settle (window);
  g_assert_cmpuint (press (window, "F5")->violations->len, ==, 1);
  g_assert_cmpstr (settle (window)->result, ==, "7");
}

static void
step_in_phase (SgWindow *window, const char *button, guint graph_index, const char *result)
{
  SgPage *page = sg_window_get_page (window);
  const SgRunReport *report;

  sg_ui_test_click (
      sg_ui_test_find_label (sg_ui_test_find (window, SG_TYPE_EXECUTOR_PANEL), button));
  sg_test_wait_until (sg_page_get_entry (page)->graph_index == graph_index &&
                      !sg_page_is_loading (page));
  report = settle (window);
  g_assert_cmpint (report->shown.graph->nodes[report->shown.node].id, ==, MULTIPLY_ID);
  g_assert_cmpstr (press (window, "F5")->result, ==, result);
}

static void
test_check (SgWindow *window)
{
  g_autofree char *path = sg_altered_sample_write ();
  GtkWidget *editor = sg_ui_test_find (window, SG_TYPE_ARGUMENT_EDITOR);

  sg_ui_test_open (window, path, 0);
  type_argument (window, "27");
  press (window, "ctrl+F6");
  await_label (window, "Node 35 * is the first to differ: it gives 3, but 9 in graph 1");
  g_assert_cmpstr (gtk_editable_get_text (sg_ui_test_find (editor, GTK_TYPE_ENTRY)), ==, "3");
  sg_ui_test_settle (window);
  step_in_phase (window, "Show", SG_ALTERED_GRAPH, "3");
  step_in_phase (window, "Before", SG_ALTERED_GRAPH - 1, "7");

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  press (window, "ctrl+F6");
  await_label (window, "No difference in 300 calls, on 55 of 55 phases");
}

static void
test_tensors (SgWindow *window)
{
  SgTensorView *view =
      sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_EXECUTOR_PANEL), SG_TYPE_TENSOR_VIEW);

  sg_ui_test_open_sample (window, "neg-abs-sum.onnx", 0);
  g_assert_cmpuint (press (window, "F10 F10")->n_steps, ==, 1);
  g_assert_cmpint (press (window, "F5")->status, ==, SG_RUN_RETURNED);
  g_assert_cmpuint (settle (window)->steps->len, ==, 3);
  sg_test_wait_until (sg_tensor_view_get_tensor (view) != NULL);
}

static void
test_pages (SgWindow *window)
{
  g_autoptr (SgPage) first = g_object_ref (sg_window_get_page (window));
  g_autoptr (SgPage) second = sg_page_new (sg_window_get_workspace (window));
  GtkWidget *editor = sg_ui_test_find (window, SG_TYPE_ARGUMENT_EDITOR);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  type_argument (window, "27");
  g_assert_cmpstr (press (window, "F5")->result, ==, "111");

  sg_ui_test_turn_to (window, second);
  sg_page_show (second, sg_page_get_document (first), sg_page_get_entry (first));
  sg_test_wait_until (sg_page_get_graph (second) != NULL);
  type_argument (window, "6");
  g_assert_false (settle (window)->has_started);
  g_assert_cmpstr (press (window, "F5")->result, ==, "8");

  sg_ui_test_turn_to (window, first);
  g_assert_cmpstr (settle (window)->result, ==, "111");
  g_assert_cmpstr (gtk_editable_get_text (sg_ui_test_find (editor, GTK_TYPE_ENTRY)), ==, "27");
}

static void
test_pages_with_tensors (SgWindow *window)
{
  g_autoptr (SgPage) first = g_object_ref (sg_window_get_page (window));
  g_autoptr (SgPage) second = sg_page_new (sg_window_get_workspace (window));

  sg_ui_test_open_sample (window, "neg-abs-sum.onnx", 0);
  g_assert_cmpint (press (window, "F5")->status, ==, SG_RUN_RETURNED);

  sg_ui_test_turn_to (window, second);
  g_assert_null (settle (window));
  sg_ui_test_turn_to (window, first);
  g_assert_cmpint (settle (window)->status, ==, SG_RUN_RETURNED);
}

void
sg_test_add_executor (void)
{
  sg_ui_test_add ("/executor/breakpoint", test_breakpoint);
  sg_ui_test_add ("/executor/hidden-node", test_hidden_node);
  sg_ui_test_add ("/executor/calls", test_calls);
  sg_ui_test_add ("/executor/question", test_question);
  sg_ui_test_add ("/executor/two-questions", test_two_questions);
  sg_ui_test_add ("/executor/static", test_static);
  sg_ui_test_add ("/executor/frame-state", test_frame_state);
  sg_ui_test_add ("/executor/phases", test_phases);
  sg_ui_test_add ("/executor/check", test_check);
  sg_ui_test_add ("/executor/tensors", test_tensors);
  sg_ui_test_add ("/executor/pages", test_pages);
  sg_ui_test_add ("/executor/pages-with-tensors", test_pages_with_tensors);
}
