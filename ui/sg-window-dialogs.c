#include "config.h"

#include "ui/sg-window-private.h"

#include <glib/gi18n.h>

#include "ui/sg-preferences.h"

static void
bind_keys (GtkShortcutController *controller, const SgShortcut *shortcut)
{
  g_auto (GStrv) keys = g_strsplit (shortcut->keys, " ", -1);
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if (!g_action_parse_detailed_name (shortcut->action, &name, &target, NULL))
    g_return_if_reached ();

  /* A menu shows the key that was added last. */
  for (guint i = g_strv_length (keys); i-- > 0;)
    {
      GtkShortcut *binding = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i]),
                                               gtk_named_action_new (name));

      gtk_shortcut_set_arguments (binding, target);
      gtk_shortcut_controller_add_shortcut (controller, binding);
    }
}

G_GNUC_PRINTF (2, 3)
static void
append_markup (GString *xml, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list args;

  va_start (args, format);
  markup = g_markup_vprintf_escaped (format, args);
  va_end (args);

  g_string_append (xml, markup);
}

/* Before GTK 4.14, a shortcuts window can only be built from XML. */
static void
list_shortcut (GString *xml, const SgShortcut *shortcut)
{
  g_autofree char *first = g_strndup (shortcut->keys, strcspn (shortcut->keys, " "));

  append_markup (xml,
                 "<child><object class='GtkShortcutsShortcut'>"
                 "<property name='accelerator'>%s</property><property name='title'>%s</property>"
                 "</object></child>",
                 first, _ (shortcut->title));
}

void
sg_window_add_shortcuts (SgWindow *self,
                         const char *group,
                         const SgShortcut *shortcuts,
                         guint n_shortcuts)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  append_markup (self->shortcut_groups,
                 "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
                 group);

  for (guint i = 0; i < n_shortcuts; i++)
    {
      list_shortcut (self->shortcut_groups, &shortcuts[i]);
      if (shortcuts[i].action != NULL)
        bind_keys (GTK_SHORTCUT_CONTROLLER (controller), &shortcuts[i]);
    }

  g_string_append (self->shortcut_groups, "</object></child>");
}

static void
present_over (SgWindow *self, gpointer dialog)
{
  gtk_window_set_transient_for (dialog, GTK_WINDOW (self));
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_set_modal (dialog, TRUE);
  gtk_window_present (dialog);
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  g_autofree char *xml =
      g_strconcat ("<interface><object class='GtkShortcutsWindow' id='window'>"
                   "<child><object class='GtkShortcutsSection'>"
                   "<property name='max-height'>12</property>",
                   self->shortcut_groups->str, "</object></child></object></interface>", NULL);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml, -1);

  present_over (self, gtk_builder_get_object (builder, "window"));
}

void
sg_window_add_preferences (SgWindow *self, SgPreferencesFunc create_group)
{
  g_array_append_val (self->preference_funcs, create_group);
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  SgPreferences *preferences = sg_preferences_new ();

  for (guint i = 0; i < self->preference_funcs->len; i++)
    sg_preferences_add (preferences,
                        g_array_index (self->preference_funcs, SgPreferencesFunc, i) (self));

  present_over (self, preferences);
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwAboutWindow *about = ADW_ABOUT_WINDOW (adw_about_window_new ());

  adw_about_window_set_application_name (about, _ ("Seaglass"));
  adw_about_window_set_application_icon (about, APP_ID);
  adw_about_window_set_version (about, PACKAGE_VERSION);
  adw_about_window_set_comments (about, _ ("View and debug the graphs that compilers make"));
  adw_about_window_set_license_type (about, GTK_LICENSE_MIT_X11);
  /* Translators: say here who or what made the translation. */
  adw_about_window_set_translator_credits (about, _ ("translator-credits"));

  present_over (self, about);
}

void
sg_window_init_dialogs (SgWindow *self)
{
  static const GActionEntry entries[] = {
    { "preferences", preferences_cb },
    { "shortcuts", shortcuts_cb },
    { "about", about_cb },
  };
  static const SgShortcut general[] = {
    { "win.preferences", "<Control>comma", N_ ("Preferences") },
    { "win.shortcuts", "<Control>question", N_ ("Keyboard shortcuts") },
    { "window.close", "<Control>q", N_ ("Quit") },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  sg_window_add_shortcuts (self, _ ("General"), general, G_N_ELEMENTS (general));
}
