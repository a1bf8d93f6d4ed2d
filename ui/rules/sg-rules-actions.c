#include "config.h"

#include "ui/rules/sg-rules-panel.h"

#include <glib/gi18n.h>

#include "ui/common/sg-file-chooser.h"
#include "ui/search/sg-search.h"
#include "ui/window/sg-saver.h"

static SgWindow *
get_window (gpointer panel)
{
  return SG_WINDOW (gtk_widget_get_root (panel));
}

static gboolean
add_rules (gpointer panel, const SgRules *added, GError **error)
{
  SgPage *page = sg_page_widget_get_page (panel);
  g_autoptr (SgRules) all = sg_rules_join (sg_page_get_options (page)->rules, added, error);

  if (all == NULL)
    return FALSE;

  sg_page_set_rules (page, all);
  sg_window_show_panel (get_window (panel), panel);
  return TRUE;
}

static void
make_rule (gpointer panel, GVariant *parameter, const char *query)
{
  SgRuleAction action = CLAMP (g_variant_get_int32 (parameter), 0, SG_N_RULE_ACTIONS - 1);
  const char *argument = sg_rule_action_get_default (action);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgRule) rule = sg_rule_new (action, argument, query, TRUE, &error);
  g_autoptr (SgRules) added = rule != NULL ? sg_rules_new (&rule, 1, &error) : NULL;

  if (added == NULL || !add_rules (panel, added, &error))
    sg_page_report (sg_page_widget_get_page (panel), error);
  else if (argument != NULL)
    sg_rules_panel_edit (panel);
}

static void
rule_for_class_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  SgPage *page = sg_page_widget_get_page (panel);
  guint node = sg_page_get_selected_node (page);
  g_autofree char *query = NULL;

  if (node == SG_NONE)
    return;

  query = sg_query_write_equality (
      "class", sg_node_get_simple_class (&sg_page_get_graph (page)->nodes[node]));
  make_rule (panel, parameter, query);
}

static void
rule_for_search_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  make_rule (panel, parameter,
             sg_search_get_text (sg_page_widget_get_tool (panel, SG_TYPE_SEARCH)));
}

static void
load_worker (GTask *task, gpointer panel, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  SgRules *rules = sg_rules_load (path, cancellable, &error);

  if (rules != NULL)
    g_task_return_pointer (task, rules, (GDestroyNotify) sg_rules_unref);
  else
    g_task_return_error (task, error);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) panel = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (SgRules) rules = g_task_propagate_pointer (G_TASK (result), &error);
  guint n_rules = sg_rules_get_length (rules);

  if (gtk_widget_get_root (panel) == NULL)
    return;

  if (rules == NULL || (n_rules > 0 && !add_rules (panel, rules, &error)))
    sg_page_report (sg_page_widget_get_page (panel), error);
  else
    sg_page_tell (sg_page_widget_get_page (panel),
                  ngettext ("Imported %u rule", "Imported %u rules", n_rules), n_rules);
}

static void
import_from (gpointer panel, const char *const *paths)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, loaded_cb, g_object_ref (panel));

  g_task_set_task_data (task, g_strdup (paths[0]), g_free);
  g_task_run_in_thread (task, load_worker);
}

static gboolean
write_rules (gpointer rules, const char *path, GCancellable *cancellable, GError **error)
{
  return sg_rules_save (rules, path, error);
}

static void
export_to (gpointer panel, const char *const *paths)
{
  static const SgSaveType type = { write_rules, NULL, (GDestroyNotify) sg_rules_unref };

  sg_saver_start (get_window (panel), &type, paths[0],
                  sg_rules_ref (sg_page_get_options (sg_page_widget_get_page (panel))->rules));
}

static void
import_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_file_chooser_run (
      sg_file_chooser_new (panel, _ ("Import Rules"), GTK_FILE_CHOOSER_ACTION_OPEN), import_from,
      panel);
}

static void
export_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  GtkFileChooser *chooser =
      sg_file_chooser_new (panel, _ ("Export Rules"), GTK_FILE_CHOOSER_ACTION_SAVE);

  gtk_file_chooser_set_current_name (chooser, "seaglass.rules");
  sg_file_chooser_run (chooser, export_to, panel);
}

static void
show_cb (GSimpleAction *action, GVariant *parameter, gpointer panel)
{
  sg_window_show_panel (get_window (panel), panel);
  sg_rules_panel_edit (panel);
}

GMenuModel *
sg_rules_menu_new (const char *action_name)
{
  static const char *const titles[SG_N_RULE_ACTIONS] = {
    [SG_RULE_HIDE] = NC_ ("rule", "Hide"),   [SG_RULE_BYPASS] = NC_ ("rule", "Bypass"),
    [SG_RULE_CHIP] = NC_ ("rule", "Chip"),   [SG_RULE_FOLD] = NC_ ("rule", "Fold"),
    [SG_RULE_LABEL] = NC_ ("rule", "Label"), [SG_RULE_COLOUR] = NC_ ("rule", "Colour"),
  };
  GMenu *menu = g_menu_new ();

  for (int action = 0; action < SG_N_RULE_ACTIONS; action++)
    {
      g_autofree char *detailed = g_strdup_printf ("%s(%d)", action_name, action);

      g_menu_append (menu, g_dpgettext2 (NULL, "rule", titles[action]), detailed);
    }

  return G_MENU_MODEL (menu);
}

static void
update_actions (SgWindow *window)
{
  sg_window_enable (window, "rule-for-class",
                    sg_page_get_selected_node (sg_window_get_page (window)) != SG_NONE);
}

void
sg_rules_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "rules", show_cb },
    { "import-rules", import_cb },
    { "export-rules", export_cb },
    { "rule-for-class", rule_for_class_cb, "i" },
    { "rule-for-search", rule_for_search_cb, "i" },
  };
  GtkWidget *panel = g_object_new (SG_TYPE_RULES_PANEL, NULL);
  g_autoptr (GMenuModel) kinds = sg_rules_menu_new ("win.rule-for-class");

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), panel);
  sg_window_bind_enabled (window, "rules", SG_TYPE_PAGE, "has-entry");
  sg_connect_page (window, SG_TYPE_PAGE, "selection-changed", update_actions, window);
  sg_connect_page (window, SG_TYPE_PAGE, "graph-changed", update_actions, window);
  g_signal_connect (window, "notify::page", G_CALLBACK (update_actions), NULL);
  update_actions (window);

  g_menu_prepend (sg_window_get_menu (window, SG_MENU_VIEW), _ ("_Rules"), "win.rules");
  g_menu_append_submenu (sg_window_get_menu (window, SG_MENU_NODE), _ ("R_ule for This Class"),
                         kinds);
  sg_window_add_panel (window, panel, _ ("Rules"));
}
