#include "config.h"

#include <glib/gstdio.h>
#include <string.h>

#include "tests/ui/sg-ui-test.h"
#include "ui/live/sg-live-tool.h"
#include "ui/window/sg-window-private.h"

/* Written with ' for ". */
static void
append (const char *path, const char *text)
{
  g_autofree char *bytes = g_strdelimit (g_strdup (text), "'", '"');
  FILE *file = g_fopen (path, "ab");

  fputs (bytes, file);
  fclose (file);
}

/* Follows a folder with one file, and selects the first node of its first graph. */
static char *
follow_file (SgWindow *window, const char *name, const char *text)
{
  GListModel *documents = sg_workspace_get_documents (sg_window_get_workspace (window));
  SgPage *page = sg_window_get_page (window);
  g_autofree char *folder = sg_test_scratch_path ("dumps");
  char *path = g_build_filename (folder, name, NULL);
  g_autoptr (SgDocument) document = NULL;

  g_assert_no_errno (g_mkdir (folder, 0700));
  append (path, text);
  sg_live_follow (sg_window_get_live (window), folder);
  sg_test_wait_until (g_list_model_get_n_items (documents) == 1);

  document = g_list_model_get_item (documents, 0);
  sg_page_await_graph (page, document, 0);
  sg_test_wait_until (sg_page_get_graph (page) != NULL);
  sg_page_select_node (page, 0);
  return path;
}

static gboolean
is_in_method (SgWindow *window, const char *name)
{
  SgPage *page = sg_window_get_page (window);
  const SgNode *node = &sg_page_get_graph (page)->nodes[sg_page_get_selected_node (page)];

  return g_str_equal (node->position->method->text[SG_TEXT_FULL], name);
}

static void
test_v8_grows (SgWindow *window)
{
  g_autofree char *path = follow_file (
      window, "turbo-f.json",
      "{'function' : { 'sourceId': -1, 'functionName': 'f'},\n'phases':[{'name':'a','type':'graph',"
      "'data':{'nodes':[{'id':0,'opcode':'Start','sourcePosition':{'scriptOffset':1,'inliningId':0}"
      "}],'edges':[]}},\n");

  g_assert_true (is_in_method (window, "inlining#0"));
  append (path, "],\n'sources':{'0':{'sourceId':0,'functionName':'g'}},"
                "'inlinings':{'0':{'inliningId':0,'sourceId':0}}}\n");
  sg_test_wait_until (is_in_method (window, "g"));
}

static void
test_c2_grows (SgWindow *window)
{
  g_autofree char *path =
      follow_file (window, "graphs.xml",
                   "<graphDocument><group><graph><nodes><node id='1'><properties>"
                   "<p name='bci'>3</p></properties></node></nodes></graph>");

  g_assert_true (is_in_method (window, "?"));
  append (path, "<method name='static void A.f()' bci='-1'/></group>");
  sg_test_wait_until (is_in_method (window, "A.f()"));
}

/* A block mode that was chosen for another graph neither shows nor takes the frames away. */
static void
test_dot_has_no_block_modes (SgWindow *window)
{
  static const char text[] = "digraph { subgraph cluster_a { a -> b } b -> c }";
  g_autofree char *path = sg_test_write_scratch ("a.dot", text, strlen (text));
  GMenuModel *menu = G_MENU_MODEL (window->block_menu);
  SgSceneProvider *provider = sg_page_get_scene_provider (sg_window_get_page (window));

  sg_ui_test_activate (window, "win.blocks::listed");
  sg_ui_test_open (window, path, 0);
  g_assert_cmpint (g_menu_model_get_n_items (menu), ==, 0);
  g_assert_nonnull (sg_scene_provider_get_current_scene (provider)->folding);

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 0);
  g_assert_cmpint (g_menu_model_get_n_items (menu), ==, 3);
}

void
sg_test_add_compilers (void)
{
  sg_ui_test_add ("/compilers/v8-grows", test_v8_grows);
  sg_ui_test_add ("/compilers/c2-grows", test_c2_grows);
  sg_ui_test_add ("/compilers/dot-has-no-block-modes", test_dot_has_no_block_modes);
}
