#include "config.h"

#include "ui/drift/sg-drift-actions.h"

#include <glib/gi18n.h>

#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-link.h"
#include "ui/drift/sg-drift-finder.h"
#include "ui/drift/sg-drift-panel.h"

static SgWindow *
get_window (gpointer panel)
{
  return SG_WINDOW (gtk_widget_get_root (panel));
}

/* The focus would otherwise land in a tolerance. */
static void
show_panel (gpointer panel)
{
  sg_window_show_panel (get_window (panel), panel);
  gtk_widget_grab_focus (GTK_WIDGET (sg_window_get_tab (get_window (panel))));
}

static void
compare_with_twin_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_page_compare_with_twin (sg_page_widget_get_page (panel));
  show_panel (panel);
}

static void
model_chosen_cb (gpointer panel, const char *const *paths)
{
  SgTab *tab = sg_window_get_tab (get_window (panel));
  g_autoptr (SgPage) page = sg_page_new_like (sg_page_widget_get_page (panel));

  /* The reference stays on the left, unless only the right side shows a model. */
  if (sg_tab_get_n_pages (tab) > 1)
    sg_tab_close_page (tab, sg_page_shows_model (sg_tab_get_page (tab, 0)) ? 1 : 0);

  sg_tab_split (tab, page);
  sg_tab_set_linked (tab, TRUE);
  sg_window_open (get_window (panel), paths, 0);
  compare_with_twin_cb (NULL, NULL, panel);
}

static void
compare_with_model_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  GtkFileChooser *chooser =
      sg_file_chooser_new (panel, _ ("Compare with Another Model"), GTK_FILE_CHOOSER_ACTION_OPEN);

  sg_file_chooser_add_filter (chooser, _ ("Models"), "*.onnx");
  sg_file_chooser_add_filter (chooser, _ ("All Files"), "*");
  sg_file_chooser_run (chooser, model_chosen_cb, panel);
}

static void
folder_chosen_cb (gpointer panel, const char *const *paths)
{
  /* The colours of a diff would cover those of the errors. */
  sg_tab_set_linked (sg_window_get_tab (get_window (panel)), FALSE);
  sg_page_compare_with_folder (sg_page_widget_get_page (panel), paths[0]);
  show_panel (panel);
}

static void
compare_with_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_file_chooser_run (sg_file_chooser_new (panel, _ ("Compare with Saved Tensors"),
                                            GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
                       folder_chosen_cb, panel);
}

static void
go_to_first_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  SgDriftFinder *finder = sg_page_get_drift_finder (sg_page_widget_get_page (panel));

  if (sg_drift_finder_is_active (finder))
    sg_drift_finder_go_to_first (finder);
  else
    compare_with_twin_cb (NULL, NULL, panel);
}

static void
update_actions (SgWindow *window)
{
  SgPage *page = sg_window_get_page (window);
  SgDriftFinder *finder = sg_page_get_drift_finder (page);
  const SgDrift *drift = sg_drift_finder_get_drift (finder);

  sg_window_enable (window, "compare-with-twin", sg_page_has_twin (page));
  sg_window_enable (window, "compare-with-model", sg_page_shows_model (page));
  sg_window_enable (window, "compare-with-folder", sg_page_shows_model (page));
  sg_window_enable (window, "first-drift",
                    sg_drift_finder_is_active (finder) ? drift == NULL || drift->first != NULL
                                                       : sg_page_has_twin (page));
}

void
sg_drift_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "compare-with-twin", compare_with_twin_cb },
    { "compare-with-model", compare_with_model_cb },
    { "compare-with-folder", compare_with_folder_cb },
    { "first-drift", go_to_first_cb },
  };
  static const SgShortcut shortcut = { "win.first-drift", "F8",
                                       N_ ("Go to the first tensor that diverges") };
  GtkWidget *panel = g_object_new (SG_TYPE_DRIFT_PANEL, NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), panel);
  sg_window_add_shortcuts (window, _ ("Running"), &shortcut, 1);
  sg_window_add_panel (window, panel, _ ("Divergence"));

  sg_connect (window, "notify::page", update_actions, window);
  sg_connect_page (window, SG_TYPE_PAGE, "graph-changed", update_actions, window);
  sg_connect_page (window, SG_TYPE_LINK, "changed", update_actions, window);
  sg_connect_page (window, SG_TYPE_DRIFT_FINDER, "changed", update_actions, window);
  update_actions (window);
}
