#include "config.h"

#include "ui/executor/sg-executor.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/executor/sg-executor-panel.h"

#define PREFIX "run."

/* What must hold for an action to be enabled. */
typedef enum
{
  HAS_PHASES = 1 << 0,
  IS_AT_REST = 1 << 1,
  IS_RUNNING = 1 << 2,
  HAS_STARTED = 1 << 3,
  CAN_GO_ON = 1 << 4,
  CAN_GO_BACK = 1 << 5,
  IS_IN_CALL = 1 << 6,
  HAS_NODE = 1 << 7,
  CAN_CHECK = 1 << 8,
} Facts;

static void pause_run (SgExecutorPanel *panel);
static void toggle_breakpoint (SgExecutorPanel *panel);

static const struct
{
  SgShortcut shortcut;
  Facts needs;
  SgRunCommand command;
  void (*activate) (SgExecutorPanel *panel); /* instead of the command */
} actions[] = {
  { { PREFIX "run", "F5", N_ ("Run or Resume") }, IS_AT_REST, SG_RUN_COMMAND_RUN },
  { { PREFIX "pause", "F6", N_ ("Pause") }, IS_RUNNING, .activate = pause_run },
  { { PREFIX "over", "F10", N_ ("Step Over") }, IS_AT_REST | CAN_GO_ON, SG_RUN_COMMAND_STEP_OVER },
  { { PREFIX "step", "F11", N_ ("Step Into") }, IS_AT_REST | CAN_GO_ON, SG_RUN_COMMAND_STEP },
  { { PREFIX "out", "<Shift>F11", N_ ("Step Out") },
    IS_AT_REST | CAN_GO_ON | IS_IN_CALL,
    SG_RUN_COMMAND_STEP_OUT },
  { { PREFIX "back", "F7", N_ ("Step Back") }, IS_AT_REST | CAN_GO_BACK, SG_RUN_COMMAND_STEP_BACK },
  { { PREFIX "restart", "<Control><Shift>F5", N_ ("Restart") },
    HAS_STARTED,
    SG_RUN_COMMAND_RESTART },
  { { PREFIX "stop", "<Shift>F5", N_ ("Stop") }, HAS_STARTED, SG_RUN_COMMAND_STOP },
  { { PREFIX "all-phases", "<Control>F5", N_ ("Run on All Phases") },
    HAS_PHASES,
    .activate = sg_executor_panel_run_phases },
  { { PREFIX "check", "<Control>F6", N_ ("Check All Phases") },
    CAN_CHECK,
    .activate = sg_executor_panel_check },
  { { PREFIX "breakpoint", "F9", N_ ("Toggle Breakpoint") },
    HAS_NODE,
    .activate = toggle_breakpoint },
  { { PREFIX "to-node", "<Control>F10", N_ ("Run to Node") },
    IS_AT_REST | HAS_NODE,
    SG_RUN_COMMAND_RUN_TO },
};

static void
pause_run (SgExecutorPanel *panel)
{
  sg_runner_pause (sg_runner_for (panel));
}

static void
toggle_breakpoint (SgExecutorPanel *panel)
{
  sg_runner_toggle_breakpoint (sg_runner_for (panel));
}

static void
show_panel (SgExecutorPanel *panel)
{
  sg_window_show_panel (SG_WINDOW (gtk_widget_get_root (GTK_WIDGET (panel))), GTK_WIDGET (panel));
}

static const char *
get_name (guint index)
{
  return actions[index].shortcut.action + strlen (PREFIX);
}

static void
activate_cb (SgExecutorPanel *panel, GVariant *parameter, GAction *action)
{
  guint i = 0;

  while (!g_str_equal (get_name (i), g_action_get_name (action)))
    i++;

  if (actions[i].activate != toggle_breakpoint)
    show_panel (panel);

  if (actions[i].activate != NULL)
    actions[i].activate (panel);
  else
    sg_runner_command (sg_runner_for (panel), actions[i].command);
}

static Facts
gather_facts (SgRunner *runner)
{
  const SgRunReport *report = sg_runner_get_report (runner);
  const SgMachineKind *kind = sg_runner_get_kind (runner);
  Facts facts = sg_runner_is_running (runner) ? IS_RUNNING | HAS_STARTED : IS_AT_REST;

  if (kind == NULL)
    return 0;

  facts |= kind->run_phases != NULL ? HAS_PHASES : 0;
  facts |= kind->check != NULL ? CAN_CHECK : 0;
  facts |= sg_runner_get_selected_node (runner) != SG_NONE ? HAS_NODE : 0;
  if (report == NULL || !report->has_started)
    return facts | CAN_GO_ON;

  facts |= report->status == SG_RUN_READY ? CAN_GO_ON : 0;
  facts |= report->n_steps > 0 ? CAN_GO_BACK : 0;
  facts |= report->depth > 0 ? IS_IN_CALL : 0;

  return facts | HAS_STARTED;
}

static void
update_actions_cb (GActionMap *map, SgRunner *runner)
{
  Facts facts = gather_facts (runner);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, get_name (i))),
                                 (facts & actions[i].needs) == actions[i].needs);
}

static void
page_changed_cb (GActionMap *map, GParamSpec *spec, SgWindow *window)
{
  update_actions_cb (map, sg_window_get_tool (window, SG_TYPE_RUNNER));
}

/* Otherwise F10 would open the main menu as soon as there is nothing left to step over. */
static void
claim_f10_cb (GtkWindow *window, GtkWidget *panel)
{
  gtk_window_set_handle_menubar_accel (window, !gtk_widget_get_mapped (panel));
}

/* The panel has a button for each of the others. */
static void
add_menus (SgWindow *window)
{
  g_autoptr (GMenu) node = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      const SgShortcut *shortcut = &actions[i].shortcut;
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (shortcut->title), shortcut->action);

      g_menu_item_set_attribute (item, "accel", "s", shortcut->keys);
      g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
      if (actions[i].needs & HAS_NODE)
        g_menu_append_item (node, item);
    }

  sg_window_add_menu_section (window, SG_MENU_NODE, G_MENU_MODEL (node));
}

void
sg_executor_install (SgWindow *window)
{
  SgExecutorPanel *panel = g_object_new (SG_TYPE_EXECUTOR_PANEL, NULL);
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  static SgShortcut shortcuts[G_N_ELEMENTS (actions)];

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (get_name (i), NULL);

      sg_connect (action, "activate", activate_cb, panel);
      g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
      shortcuts[i] = actions[i].shortcut;
    }

  sg_connect_page (window, SG_TYPE_RUNNER, "changed", update_actions_cb, group);
  sg_connect (window, "notify::page", page_changed_cb, group);
  page_changed_cb (G_ACTION_MAP (group), NULL, window);
  sg_connect (panel, "map", claim_f10_cb, window);
  sg_connect (panel, "unmap", claim_f10_cb, window);

  gtk_widget_insert_action_group (GTK_WIDGET (window), "run", G_ACTION_GROUP (group));
  sg_window_add_panel (window, GTK_WIDGET (panel), _ ("Executor"));
  sg_window_add_shortcuts (window, _ ("Running"), shortcuts, G_N_ELEMENTS (shortcuts));
  add_menus (window);
}
