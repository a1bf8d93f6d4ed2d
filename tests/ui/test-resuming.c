#include "config.h"

#include "tests/ui/sg-ui-test.h"

#include <glib/gstdio.h>

#include "layout/export/sg-export.h"
#include "model/notes/sg-state.h"
#include "ui/common/sg-settings.h"
#include "ui/diff/sg-comparison.h"
#include "ui/executor/sg-runner.h"
#include "ui/notes/sg-note-widgets.h"
#include "ui/search/sg-search.h"
#include "ui/source/sg-source-loader.h"
#include "ui/state/sg-resumer.h"
#include "ui/state/sg-session.h"
#include "ui/state/sg-sharing.h"
#include "ui/tensor/sg-input-row.h"
#include "ui/window/sg-welcome.h"
#include "ui/window/sg-window-private.h"

static char *
get_session_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "seaglass", "session", NULL);
}

static gboolean
file_holds (const char *path, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && strstr (text, part) != NULL;
}

static void
store_session (const char *text)
{
  g_autofree char *path = get_session_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
store_golden_session (void)
{
  g_autofree char *golden = sg_test_source_path ("tests/golden/session-1");
  g_autofree char *sample = sg_welcome_find_sample ("collatz.bgv.gz");
  g_autofree char *path = g_canonicalize_filename (sample, NULL);
  g_autofree char *contents = NULL;
  g_autoptr (GString) text = NULL;

  g_assert_true (g_file_get_contents (golden, &contents, NULL, NULL));
  text = g_string_new (contents);
  g_string_replace (text, "/dumps/collatz.bgv.gz", path, 0);
  store_session (text->str);
}

static SgEntryRef
get_shown (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);

  return (SgEntryRef){ sg_page_get_document (page), sg_page_get_entry (page) };
}

static void
await_graph (SgWindow *window)
{
  sg_test_wait_until (sg_page_get_graph (sg_window_get_page (window)) != NULL);
  sg_ui_test_settle (window);
}

static void
test_resume (SgWindow *window)
{
  g_autofree char *path = get_session_path ();
  g_autoptr (GPtrArray) tabs = NULL;
  SgRunner *runner;

  store_golden_session ();
  sg_resumer_start (window, TRUE);
  sg_test_wait_until (sg_ui_test_find_label (window, "“gone.bgv” is no longer there") != NULL);
  await_graph (window);

  tabs = sg_window_list_tabs (window);
  g_assert_cmpuint (tabs->len, ==, 2);
  g_assert_null (sg_page_get_graph (sg_tab_get_page (tabs->pdata[0], 0)));
  g_assert_cmpuint (sg_tab_get_n_pages (tabs->pdata[0]), ==, 2);
  g_assert_cmpuint (get_shown (window).entry->graph_index, ==, 1);
  g_assert_cmpint (sg_ui_test_get_selected_id (window), ==, 13);
  g_assert_cmpstr (sg_search_get_text (sg_window_get_tool (window, SG_TYPE_SEARCH)), ==, "Phi");
  sg_test_wait_until (sg_canvas_get_zoom (sg_window_get_canvas (window)) == 1.5);

  runner = sg_window_get_tool (window, SG_TYPE_RUNNER);
  g_assert_cmpuint (sg_runner_get_breakpoints (runner)->len, ==, 1);
  sg_test_wait_until (file_holds (path, "['27']") && !file_holds (path, "gone.bgv"));

  sg_search_set_text (sg_window_get_tool (window, SG_TYPE_SEARCH), "Mul");
  sg_test_wait_until (file_holds (path, "'Mul'"));
  g_settings_set_boolean (sg_settings_get (), "resume", FALSE);
  sg_test_wait_until (!file_holds (path, "collatz"));
}

static void
test_set_aside (SgWindow *window)
{
  g_autofree char *path = get_session_path ();

  store_golden_session ();
  sg_resumer_start (window, FALSE);
  sg_ui_test_open_sample (window, "shader.spv", 0);
  sg_test_wait_until (file_holds (path, "shader.spv"));
  g_assert_true (file_holds (path, "'Phi'"));

  sg_ui_test_activate (window, "win.resume(0)");
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 13);
}

static void
test_newer (SgWindow *window)
{
  g_autofree char *path = get_session_path ();
  SgWindow *other = sg_ui_test_new_window ();

  store_session ("{'version': <9>}");
  sg_resumer_start (other, TRUE);
  sg_test_wait_until (sg_ui_test_find_label (other, "version 9") != NULL);
  sg_ui_test_open_sample (other, "shader.spv", 0);
  g_object_add_weak_pointer (G_OBJECT (other), (gpointer *) &other);
  gtk_window_close (GTK_WINDOW (other));
  sg_test_wait_until (other == NULL);
  g_assert_true (file_holds (path, "<9>"));
}

static GtkEditable *
find_input (SgWindow *window)
{
  return sg_ui_test_find (sg_ui_test_find (window, SG_TYPE_INPUT_ROW), GTK_TYPE_ENTRY);
}

static void
test_inputs (SgWindow *window)
{
  SgEntryRef first;

  sg_ui_test_open_sample (window, "neg-abs-sum.onnx", 0);
  first = get_shown (window);
  gtk_editable_set_text (find_input (window), "42");
  sg_ui_test_open_sample (window, "network.onnx", 0);
  g_assert_cmpstr (gtk_editable_get_text (find_input (window)), !=, "42");

  sg_page_show (sg_window_get_page (window), first.document, first.entry);
  await_graph (window);
  g_assert_cmpstr (gtk_editable_get_text (find_input (window)), ==, "42");
}

static void
test_share (SgWindow *window)
{
  g_autofree char *path = sg_test_scratch_path ("it's $mine.seaglass");
  g_autoptr (GArray) parts = NULL;
  g_autofree char *rules = NULL;
  g_autofree char *link = NULL;
  g_auto (GStrv) words = NULL;
  SgWindow *other;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 60);
  g_object_set (sg_window_get_page (window), "rules", "seaglass-rules 1\nhide Begin", "simplify",
                TRUE, NULL);
  sg_notes_set (sg_workspace_get_notes (sg_window_get_workspace (window)), get_shown (window), 0,
                "<b>Look");
  parts = sg_sharing_list_parts (window);
  sg_sharing_save (window, parts, path);
  sg_test_wait_until (sg_ui_test_find_label (window, "Saved") != NULL);
  g_object_set (sg_window_get_page (window), "rules", "", "simplify", FALSE, NULL);

  other = sg_ui_test_new_window ();
  sg_window_open (other, (const char *[]){ path, NULL }, 0);
  await_graph (other);
  g_assert_cmpstr (get_shown (other).entry->title, ==, get_shown (window).entry->title);
  g_assert_cmpuint (sg_rules_get_length (sg_page_get_options (sg_window_get_page (other))->rules),
                    ==, 1);
  sg_ui_test_activate (other, "win.new-tab");
  g_object_get (sg_window_get_page (window), "rules", &rules, NULL);
  g_assert_null (strstr (rules, "Begin"));
  g_assert_false (g_settings_get_boolean (sg_settings_get (), "simplify"));

  link = sg_session_make_link (get_shown (other), 0);
  g_assert_true (g_shell_parse_argv (link, NULL, &words, NULL));
  g_assert_cmpstrv (words,
                    ((const char *[]){ "seaglass", path, "--graph", "5", "--node", "0", NULL }));
  sg_session_open_link (sg_window_get_session (other), (const char *[]){ path, NULL }, 5, 0);
  sg_test_wait_until (sg_ui_test_find_label (other, "<b>Look") != NULL);

  /* The user's own file gets the user's own rules. */
  sg_ui_test_open_sample (other, "shader.spv", 0);
  g_assert_cmpuint (sg_rules_get_length (sg_page_get_options (sg_window_get_page (other))->rules),
                    ==, 0);
  sg_ui_test_close (other);
}

static void
test_notes (SgWindow *window)
{
  SgNotes *notes = sg_workspace_get_notes (sg_window_get_workspace (window));
  GtkWidget *panel = sg_ui_test_find (window, SG_TYPE_NOTE_PANEL);
  static const char *const names[] = { "a.json", "a.dot", "a.mmd", "a.svg" };
  SgPage *page = sg_window_get_page (window);
  SgStyle style = sg_style_for_theme (SG_THEME_LIGHT);
  SgEntryRef noted;

  sg_ui_test_open_sample (window, "collatz.bgv.gz", 1);
  noted = get_shown (window);
  g_assert_false (gtk_widget_get_visible (panel));
  sg_notes_set (notes, noted, 13, "On the node");
  sg_notes_set (notes, noted, SG_WHOLE_GRAPH, "On the phase");
  sg_notes_set_run_name (notes, noted, "good");
  sg_test_wait_until (sg_ui_test_find_label (window, "good · collatz") != NULL);

  style.overlays = sg_page_get_overlays (page, sg_page_get_graph (page), SG_LAYER_SELECTION);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = sg_test_scratch_path (names[i]);

      sg_export (sg_scene_provider_get_scene (sg_window_get_scene_provider (window)), &style, path,
                 NULL, NULL);
      g_assert_true (file_holds (path, "On the node") && file_holds (path, "On the phase"));
    }

  sg_page_show (page, noted.document, sg_document_get_graph_entry (noted.document, 4));
  sg_window_show_panel (window, panel);
  sg_test_wait_until (sg_ui_test_find_label (panel, "On the node") != NULL);
  sg_ui_test_settle (window);
  sg_ui_test_click (sg_ui_test_find_label (panel, "On the node"));
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 13);
  g_assert_true (get_shown (window).entry == noted.entry);
}

static void
test_link (SgWindow *window)
{
  g_autofree char *sample = sg_welcome_find_sample ("collatz.bgv.gz");
  g_autofree char *path = g_canonicalize_filename (sample, NULL);
  SgDocument *document;

  sg_session_open_link (sg_window_get_session (window), (const char *[]){ path, NULL }, 1, 13);
  sg_test_wait_until (sg_ui_test_get_selected_id (window) == 13);
  document = get_shown (window).document;

  sg_session_open_link (sg_window_get_session (window), (const char *[]){ path, NULL }, 0, 9999);
  sg_test_wait_until (sg_ui_test_find_label (window, "has no node 9999") != NULL);
  g_assert_true (get_shown (window).document == document);
}

static void
test_filter_gives_way (SgWindow *window)
{
  g_autofree char *golden = sg_test_source_path ("tests/golden/investigation-1.seaglass");
  g_autofree char *path = g_canonicalize_filename (golden, NULL);
  GtkEditable *filter = sg_ui_test_find (window->outline, GTK_TYPE_SEARCH_ENTRY);

  gtk_editable_set_text (filter, "nothing");
  sg_window_open (window, (const char *[]){ path, NULL }, 0);
  await_graph (window);
  g_assert_cmpstr (gtk_editable_get_text (filter), ==, "");

  gtk_editable_set_text (filter, "nothing");
  sg_session_open_link (sg_window_get_session (window), (const char *[]){ path, NULL }, 1, 0);
  g_assert_cmpstr (gtk_editable_get_text (filter), ==, "");
}

static void
test_source_folder (SgWindow *window)
{
  g_autofree char *path = sg_test_source_path ("tests/golden/investigation-1.seaglass");
  g_autofree char *folder = sg_test_source_path ("data/samples");
  SgSourceLoader *loader = sg_window_get_tool (window, SG_TYPE_SOURCE_LOADER);
  SgPage *page = sg_window_get_page (window);
  SgEntryRef member;

  g_settings_set_string (sg_settings_get (), "source-folder", folder);
  sg_ui_test_open_sample (window, "collatz.bgv.gz", 1);
  sg_test_wait_until (sg_source_loader_get_folder (loader) != NULL);

  sg_window_open (window, (const char *[]){ path, NULL }, 0);
  sg_test_wait_until (sg_document_is_member (get_shown (window).document));
  /* The first tab has listed the folder already. */
  member = get_shown (window);
  sg_page_set_asleep (page, FALSE);
  sg_page_show (page, member.document, member.entry);
  g_assert_null (sg_source_loader_get_folder (loader));

  sg_source_loader_choose_folder (loader, folder);
  sg_test_wait_until (sg_source_loader_get_folder (loader) != NULL);
}

/* C2's nodes 1 and 2 have the numbers 1 and 2, then the other way round, and then 1 is gone. */
static void
open_renumbered (SgWindow *window)
{
  g_autoptr (GString) text = g_string_new ("<graphDocument><group>");
  static const int numbers[][2] = { { 1, 2 }, { 2, 1 }, { 0, 1 } };
  g_autofree char *path = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_string_append (text, "<graph name='g'><nodes>");
      for (int k = 0; k < 2; k++)
        if (numbers[i][k] != 0)
          g_string_append_printf (text,
                                  "<node id='%d'><properties><p name='idx'>%d</p>"
                                  "<p name='name'>AddI</p></properties></node>",
                                  k + 1, numbers[i][k]);
      g_string_append (text, "</nodes></graph>");
    }

  g_string_append (text, "</group></graphDocument>");
  path = sg_test_write_scratch ("renumbered.xml", text->str, text->len);
  sg_ui_test_open (window, path, 0);
}

static void
test_renumbered (SgWindow *window)
{
  static const struct
  {
    guint graph;
    const char *focus, *folds;
  } steps[] = {
    { 1, "'focus': <[2]>", "[[2]])" },
    { 2, NULL, "[@ai []])" },
    { 0, "'focus': <[1]>", "[[1]])" },
  };
  SgPage *page = sg_window_get_page (window);
  g_auto (SgFoldState) fold = { 0 };
  guint node = 0;

  open_renumbered (window);
  sg_fold_state_add_group (&fold, sg_page_get_graph (page), (SgIndexes){ &node, 1 });
  sg_page_set_fold_state (page, &fold);
  sg_scene_provider_set_focus (sg_page_get_scene_provider (page), (SgIndexes){ &node, 1 });
  sg_page_select_node (page, node);

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
      g_autoptr (GVariant) saved = NULL;
      g_autofree char *text = NULL;

      sg_page_step (page,
                    sg_document_get_graph_entry (sg_page_get_document (page), steps[i].graph));
      await_graph (window);
      sg_page_save (page, state);
      saved = g_variant_ref_sink (g_variant_dict_end (state));
      text = g_variant_print (saved, FALSE);
      g_assert_true (steps[i].focus != NULL ? strstr (text, steps[i].focus) != NULL
                                            : strstr (text, "'focus'") == NULL);
      g_assert_nonnull (strstr (text, steps[i].folds));
      g_assert_cmpint (strstr (text, "'selection'") != NULL, ==, steps[i].focus != NULL);
    }
}

static void
test_note_on_removed (SgWindow *window)
{
  SgComparison *comparison = sg_window_get_tool (window, SG_TYPE_COMPARISON);
  SgPage *page = sg_window_get_page (window);
  SgEntryRef phases[SG_N_SIDES];
  SgOverlays overlays;

  open_renumbered (window);
  phases[SG_OLD] = phases[SG_NEW] = get_shown (window);
  phases[SG_NEW].entry = sg_document_get_graph_entry (phases[SG_NEW].document, 2);
  sg_notes_set (sg_workspace_get_notes (sg_window_get_workspace (window)), phases[SG_OLD], 1,
                "Goes");
  sg_comparison_show (comparison, phases);
  sg_test_wait_until (sg_comparison_is_shown (comparison));

  /* Its number now belongs to the node that stays. */
  overlays = sg_page_get_overlays (page, sg_page_get_graph (page), SG_LAYER_SELECTION);
  g_assert_null (sg_overlays_get_note (&overlays, 0));
  g_assert_cmpstr (sg_overlays_get_note (&overlays, 1), ==, "Goes");
}

void
sg_test_add_resuming (void)
{
  sg_ui_test_add ("/resuming/resume", test_resume);
  sg_ui_test_add ("/resuming/set-aside", test_set_aside);
  sg_ui_test_add ("/resuming/newer", test_newer);
  sg_ui_test_add ("/resuming/inputs", test_inputs);
  sg_ui_test_add ("/resuming/share", test_share);
  sg_ui_test_add ("/resuming/notes", test_notes);
  sg_ui_test_add ("/resuming/link", test_link);
  sg_ui_test_add ("/resuming/filter-gives-way", test_filter_gives_way);
  sg_ui_test_add ("/resuming/source-folder", test_source_folder);
  sg_ui_test_add ("/resuming/renumbered", test_renumbered);
  sg_ui_test_add ("/resuming/note-on-removed", test_note_on_removed);
}
