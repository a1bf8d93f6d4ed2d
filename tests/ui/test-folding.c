#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include "tests/support/sg-bgv-writer.h"
#include "ui/fold/sg-fold-controller.h"
#include "ui/size/sg-sizer.h"

#define N_NODES 600

static const SgScene *
get_scene (SgWindow *window)
{
  sg_ui_test_settle (window);

  return sg_scene_provider_get_current_scene (sg_window_get_scene_provider (window));
}

static const SgItem *
get_item (SgWindow *window, guint node)
{
  return sg_scene_get_node_item (get_scene (window), node);
}

static SgPoint
locate_corner (SgWindow *window, const SgItem *item)
{
  return sg_canvas_project (sg_window_get_canvas (window), (SgPoint){ item->rect.x, item->rect.y });
}

static void
open_chains (SgWindow *window)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = NULL;

  sg_bgv_write_group (writer, "Chain");
  sg_bgv_write_chain (writer, "First", N_NODES);
  sg_bgv_write_chain (writer, "Second", N_NODES);
  sg_bgv_write_close (writer);
  path = sg_bgv_writer_save (writer, "chains.bgv");
  sg_ui_test_open (window, path, 0);
}

static void
test_open_in_place (SgWindow *window)
{
  const SgScope *scope;
  const SgItem *item;
  SgPoint before, after;

  open_chains (window);
  g_assert_nonnull (sg_ui_test_find_label (window, "folded into"));

  item = get_item (window, 0);
  scope = item->fold->scope;
  sg_page_select_node (sg_window_get_page (window), item->node);
  sg_canvas_centre_on (sg_window_get_canvas (window), sg_rect_get_middle (&item->rect));
  sg_ui_test_settle (window);
  before = locate_corner (window, item);

  sg_ui_test_activate (window, "win.open-fold");
  item = sg_scene_pick_frame (get_scene (window), sg_rect_get_middle (&get_item (window, 0)->rect));
  g_assert_true (item->fold->scope == scope);
  after = locate_corner (window, item);
  g_assert_cmpfloat_with_epsilon (after.x, before.x, 1.5);
  g_assert_cmpfloat_with_epsilon (after.y, before.y, 1.5);

  sg_ui_test_activate (window, "win.close-fold");
  g_assert_true (get_item (window, 0)->fold->scope == scope);
}

static void
test_going_to_a_node (SgWindow *window)
{
  open_chains (window);

  sg_page_go_to (sg_window_get_page (window), N_NODES - 2);
  g_assert_null (get_item (window, N_NODES - 2)->fold);
  g_assert_nonnull (get_item (window, N_NODES / 2)->fold);

  sg_ui_test_activate (window, "win.step(1)");
  g_assert_null (get_item (window, N_NODES - 2)->fold);

  sg_ui_test_activate (window, "win.toggle-folding");
  g_assert_null (get_scene (window)->folding);
  sg_ui_test_activate (window, "win.toggle-folding");
  g_assert_null (get_item (window, N_NODES - 2)->fold);

  sg_ui_test_activate (window, "win.enter-selected-scope");
  g_assert_null (get_item (window, 1));
  sg_page_go_to (sg_window_get_page (window), 1);
  g_assert_null (get_item (window, 1)->fold);
}

static void
test_breadcrumb (SgWindow *window)
{
  SgFoldController *controller = sg_page_get_fold_controller (sg_window_get_page (window));
  const SgScope *scope;

  open_chains (window);
  scope = get_item (window, N_NODES / 2)->fold->scope;

  sg_fold_controller_enter_scope (controller, scope);
  g_assert_cmpuint (get_scene (window)->n_hidden_nodes, ==, N_NODES - scope->nodes.n_items);

  sg_ui_test_click (sg_ui_test_find_label (window, "Whole Graph"));
  g_assert_true (get_item (window, N_NODES / 2)->fold->scope == scope);
  g_assert_cmpuint (get_scene (window)->n_hidden_nodes, ==, 0);
}

static void
test_selection (SgWindow *window)
{
  open_chains (window);
  sg_ui_test_activate (window, "win.fold::off");
  g_assert_null (get_scene (window)->folding);

  sg_page_select_nodes (sg_window_get_page (window), (guint[]){ 3, 4, 5 }, 3);
  sg_ui_test_activate (window, "win.fold-selection");
  g_assert_cmpuint (get_item (window, 4)->fold->n_nodes, ==, 3);

  sg_page_go_to (sg_window_get_page (window), 4);
  g_assert_null (get_scene (window)->folding);
}

static void
test_sizes (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgSizer *sizer = sg_window_get_tool (window, SG_TYPE_SIZER);
  const SgScope *scope;
  const SgSizes *sizes;
  guint row;

  open_chains (window);
  sg_ui_test_activate (window, "win.show-sizes");
  sg_test_wait_until ((sizes = sg_sizer_get_sizes (sizer)) != NULL);

  /* A box stands for its scope, and not for the node whose id it bears. */
  scope = get_item (window, N_NODES / 2)->fold->scope;
  sg_page_select_node (page, get_item (window, N_NODES / 2)->node);
  row = sg_sizer_get_row (sizer);
  g_assert_cmpstr (sizes->rows[row].name, ==, scope->name);
  g_assert_cmpuint (sg_sizer_get_nodes (sizer).n_items, ==, scope->nodes.n_items);

  /* A row opens the way to the node that the inspector shows, and stays chosen. */
  sg_sizer_choose_row (sizer, row);
  g_assert_null (get_item (window, sg_page_get_selected_node (page))->fold);
  g_assert_cmpuint (sg_page_get_selected_node (page), ==, scope->nodes.items[0]);
  g_assert_cmpuint (sg_sizer_get_row (sizer), ==, row);

  sg_page_select_node (page, scope->nodes.items[1]);
  g_assert_cmpuint (sg_sizer_get_nodes (sizer).n_items, ==, 1);
  sg_ui_test_activate (window, "win.close-level");
  sg_ui_test_settle (window);
  g_assert_cmpuint (sg_sizer_get_scope (sizer), !=, SG_NONE);
}

void
sg_test_add_folding (void)
{
  sg_ui_test_add ("/folding/open-in-place", test_open_in_place);
  sg_ui_test_add ("/folding/going-to-a-node", test_going_to_a_node);
  sg_ui_test_add ("/folding/breadcrumb", test_breadcrumb);
  sg_ui_test_add ("/folding/sizes", test_sizes);
  sg_ui_test_add ("/folding/selection", test_selection);
}
