#include "config.h"

#include "ui/live/sg-live-preferences.h"

#include <glib/gi18n.h>

#include "parser/live/sg-listener.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgLivePreferences
{
  AdwPreferencesGroup parent_instance;

  GtkAdjustment *port;
  GtkAdjustment *greeting_port;
  GtkAdjustment *limit;
  GtkEditable *address_row;
  GtkWidget *warning_icon;
};

G_DEFINE_FINAL_TYPE (SgLivePreferences, sg_live_preferences, ADW_TYPE_PREFERENCES_GROUP)

static void
show_address (SgLivePreferences *self)
{
  g_autofree char *host = g_settings_get_string (sg_settings_get (), "listen-address");
  g_autoptr (GInetAddress) address = sg_listener_parse_address (host, NULL);

  gtk_editable_set_text (self->address_row, host);
  gtk_widget_set_visible (self->warning_icon,
                          address == NULL || !g_inet_address_get_is_loopback (address));
}

static void
store_address (SgLivePreferences *self)
{
  g_autoptr (GInetAddress) address =
      sg_listener_parse_address (gtk_editable_get_text (self->address_row), NULL);
  g_autofree char *host = g_inet_address_to_string (address);

  g_settings_set_string (sg_settings_get (), "listen-address", host);
  show_address (self);
}

static void
confirmation_cb (SgLivePreferences *self, const char *response)
{
  if (g_str_equal (response, "allow"))
    store_address (self);
  else
    show_address (self);
}

static void
confirm_exposure (SgLivePreferences *self, GtkWindow *window)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      window, _ ("Let Other Computers Connect?"),
      _ ("The protocol has no authentication or encryption: anyone who can reach this address can "
         "send graphs and fill the disk up to the limit. An SSH tunnel is safer.")));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "allow", _ ("_Allow"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "allow", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  sg_connect (dialog, "response", confirmation_cb, self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
apply_address_cb (SgLivePreferences *self)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GError) error = NULL;
  g_autoptr (GInetAddress) address =
      sg_listener_parse_address (gtk_editable_get_text (self->address_row), &error);

  if (address == NULL)
    {
      g_autofree char *markup = g_markup_escape_text (error->message, -1);

      adw_preferences_window_add_toast (ADW_PREFERENCES_WINDOW (window), adw_toast_new (markup));
    }
  else if (g_inet_address_get_is_loopback (address))
    {
      store_address (self);
    }
  else
    {
      confirm_exposure (self, GTK_WINDOW (window));
    }
}

static void
sg_live_preferences_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_LIVE_PREFERENCES);

  G_OBJECT_CLASS (sg_live_preferences_parent_class)->dispose (object);
}

static void
sg_live_preferences_class_init (SgLivePreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_live_preferences_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("live/sg-live-preferences.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgLivePreferences, port);
  gtk_widget_class_bind_template_child (widget_class, SgLivePreferences, greeting_port);
  gtk_widget_class_bind_template_child (widget_class, SgLivePreferences, limit);
  gtk_widget_class_bind_template_child (widget_class, SgLivePreferences, address_row);
  gtk_widget_class_bind_template_child (widget_class, SgLivePreferences, warning_icon);
}

static void
sg_live_preferences_init (SgLivePreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  g_settings_bind (sg_settings_get (), "listen-port", self->port, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (sg_settings_get (), "c2-port", self->greeting_port, "value",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (sg_settings_get (), "spool-limit", self->limit, "value",
                   G_SETTINGS_BIND_DEFAULT);
  sg_connect (self->address_row, "apply", apply_address_cb, self);
  show_address (self);
}
