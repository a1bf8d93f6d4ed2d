#include "config.h"

#include "ui/live/sg-live-tool.h"

#include <glib/gi18n.h>

#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/live/sg-live-banner.h"
#include "ui/live/sg-live-button.h"
#include "ui/live/sg-live-preferences.h"

SgLive *
sg_window_get_live (SgWindow *window)
{
  return sg_workspace_get_live (sg_window_get_workspace (window));
}

static void
port_chosen_cb (SgWindow *window, const char *response, AdwMessageDialog *dialog)
{
  GtkSpinButton *spin = GTK_SPIN_BUTTON (adw_message_dialog_get_extra_child (dialog));

  gtk_spin_button_update (spin);
  g_settings_set_int (sg_settings_get (), "listen-port", gtk_spin_button_get_value_as_int (spin));
  sg_window_listen (window, -1);
}

static void
offer_another_port (SgWindow *window, int port, const GError *error)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Cannot Listen"), error->message));
  GtkWidget *spin = gtk_spin_button_new_with_range (1, G_MAXUINT16, 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), port + 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (spin), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Port"),
                                  -1);
  gtk_text_set_activates_default (GTK_TEXT (gtk_editable_get_delegate (GTK_EDITABLE (spin))), TRUE);
  gtk_widget_set_halign (spin, GTK_ALIGN_CENTER);

  adw_message_dialog_set_extra_child (dialog, spin);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "listen", _ ("_Listen"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "listen", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "listen");
  adw_message_dialog_set_close_response (dialog, "cancel");
  sg_connect (dialog, "response::listen", port_chosen_cb, window);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
open_port (SgWindow *window, SgPortKind kind, int port)
{
  SgLive *live = sg_window_get_live (window);
  SgListener *listener = sg_live_get_listener_of_kind (live, kind);
  gboolean was_exposed = sg_live_is_exposed (live);
  g_autoptr (GError) error = NULL;

  if (listener != NULL && (port < 0 || port == sg_listener_get_port (listener)))
    return;

  if (port < 0)
    port = g_settings_get_int (sg_settings_get (), sg_live_get_port_key (kind));

  if (sg_live_listen (live, kind, port, &error))
    {
      if (sg_live_is_exposed (live) && !was_exposed)
        sg_page_tell (sg_window_get_page (window),
                      _ ("Other computers can connect, and the protocol has no authentication."));
    }
  else if (kind == SG_PORT_MAIN && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    {
      offer_another_port (window, port, error);
    }
  else
    {
      sg_page_report (sg_window_get_page (window), error);
    }
}

void
sg_window_listen_on_ports (SgWindow *window, int port, int greeting_port)
{
  open_port (window, SG_PORT_MAIN, port);
  if (greeting_port >= 0 || port < 0)
    open_port (window, SG_PORT_GREETING, greeting_port);
}

void
sg_window_listen (SgWindow *window, int port)
{
  sg_window_listen_on_ports (window, port, -1);
}

static void
listen_cb (GSimpleAction *action, GVariant *state, gpointer window)
{
  if (g_variant_get_boolean (state))
    sg_window_listen (window, -1);
  else
    sg_live_stop_listening (sg_window_get_live (window));
}

static void
folder_chosen_cb (gpointer window, const char *const *paths)
{
  sg_live_follow (sg_window_get_live (window), paths[0]);
}

static void
follow_folder_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sg_file_chooser_run (
      sg_file_chooser_new (window, _ ("Follow Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER),
      folder_chosen_cb, window);
}

static void
stop_following_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sg_live_stop_following (sg_window_get_live (window));
}

static void
update_actions (SgWindow *window)
{
  GAction *listen = g_action_map_lookup_action (G_ACTION_MAP (window), "listen");
  SgLive *live = sg_window_get_live (window);

  if (listen != NULL)
    g_simple_action_set_state (G_SIMPLE_ACTION (listen),
                               g_variant_new_boolean (sg_live_get_listener (live) != NULL));

  sg_window_enable (window, "stop-following", sg_live_get_followers (live)->len > 0);
  sg_window_enable (window, "clear-received",
                    sg_live_get_n_graphs (live) + sg_live_get_n_connections (live) > 0);
}

static void
add_actions (SgWindow *window)
{
  static const GActionEntry actions[] = {
    { "listen", NULL, NULL, "false", listen_cb },
    { "follow-folder", follow_folder_cb },
    { "stop-following", stop_following_cb },
  };
  static const SgShortcut shortcuts[] = {
    { "win.listen", "<Control>r", N_ ("Start or stop listening") },
    { "win.follow-newest", "<Control><Shift>n", N_ ("Follow the newest graph") },
    { "win.save-all", "<Control>s", N_ ("Save all graphs") },
    { "win.save-chosen", "<Control><Shift>s", N_ ("Save what is selected in the outline") },
  };
  g_autoptr (GAction) follow_newest =
      g_settings_create_action (sg_settings_get (), "follow-newest");

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_action_map_add_action (G_ACTION_MAP (window), follow_newest);
  sg_window_add_shortcuts (window, _ ("Live Graphs"), shortcuts, G_N_ELEMENTS (shortcuts));
}

static void
add_from_resource (SgWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (SG_RESOURCE ("live/sg-live-tool.ui"));

  sg_window_add_menu_section (window, SG_MENU_OPEN,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "sources")));
  sg_window_add_menu_section (window, SG_MENU_SAVE,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "saving")));
  sg_window_add_menu_section (window, SG_MENU_OUTLINE,
                              G_MENU_MODEL (gtk_builder_get_object (builder, "rows")));
  sg_window_add (window, SG_SLOT_WELCOME,
                 GTK_WIDGET (gtk_builder_get_object (builder, "follow_button")));
  sg_window_add (window, SG_SLOT_WELCOME,
                 GTK_WIDGET (gtk_builder_get_object (builder, "listen_button")));
}

static AdwPreferencesGroup *
create_preferences (SgWindow *window)
{
  return g_object_new (SG_TYPE_LIVE_PREFERENCES, NULL);
}

void
sg_live_install (SgWindow *window)
{
  SgLive *live = sg_window_get_live (window);

  add_actions (window);
  add_from_resource (window);

  sg_window_add (window, SG_SLOT_HEADER_START, sg_live_button_new (live));
  sg_window_add (window, SG_SLOT_BANNER, sg_live_banner_new (live, sg_window_is_last (window)));
  sg_window_add_preferences (window, create_preferences);

  sg_connect (live, "changed", update_actions, window);
  update_actions (window);
}
