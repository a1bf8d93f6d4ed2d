#include "config.h"

#include "ui/window/sg-window-private.h"

#include <glib/gi18n.h>

#include "ui/window/sg-preferences.h"
#include "util/sg-paths.h"

/* Text entries, panes, scrolled windows and GTK's inspector have rarely wanted uses for these, and
 * would get them first. */
static gboolean
needs_capture (const char *accelerator)
{
  GdkModifierType modifiers = 0;
  guint key = 0;

  gtk_accelerator_parse (accelerator, &key, &modifiers);

  return (key >= GDK_KEY_F1 && key <= GDK_KEY_F12) || key == GDK_KEY_Page_Up ||
         key == GDK_KEY_Page_Down ||
         ((modifiers & GDK_CONTROL_MASK) && key >= GDK_KEY_a && key <= GDK_KEY_z);
}

static gboolean
swallow_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return TRUE;
}

static GtkShortcutController *
add_controller (SgWindow *self, GtkPropagationPhase phase)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);

  return GTK_SHORTCUT_CONTROLLER (controller);
}

typedef struct
{
  GtkShortcutController *early;
  GtkShortcutController *spare; /* keeps an early key from others while its action is disabled */
  GtkShortcutController *late;
} Controllers;

static void
bind_keys (const Controllers *controllers, const SgShortcut *shortcut)
{
  g_auto (GStrv) keys = g_strsplit (shortcut->keys, " ", -1);
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if (!g_action_parse_detailed_name (shortcut->action, &name, &target, NULL))
    g_return_if_reached ();

  /* A menu shows the key that was added last. */
  for (guint i = g_strv_length (keys); i-- > 0;)
    {
      g_autoptr (GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string (keys[i]);
      GtkShortcut *binding = gtk_shortcut_new (g_object_ref (trigger), gtk_named_action_new (name));
      gboolean is_early = needs_capture (keys[i]);

      gtk_shortcut_set_arguments (binding, target);
      gtk_shortcut_controller_add_shortcut (is_early ? controllers->early : controllers->late,
                                            binding);
      if (is_early)
        gtk_shortcut_controller_add_shortcut (
            controllers->spare,
            gtk_shortcut_new (g_object_ref (trigger),
                              gtk_callback_action_new (swallow_cb, NULL, NULL)));
    }
}

void
sg_window_add_shortcuts (SgWindow *self,
                         const char *group,
                         const SgShortcut *shortcuts,
                         guint n_shortcuts)
{
  Controllers controllers;

  g_return_if_fail (SG_IS_WINDOW (self));

  /* The controller that is added last is asked first. */
  controllers.spare = add_controller (self, GTK_PHASE_CAPTURE);
  controllers.early = add_controller (self, GTK_PHASE_CAPTURE);
  controllers.late = add_controller (self, GTK_PHASE_BUBBLE);

  g_array_append_vals (self->shortcut_groups, &(SgShortcutGroup){ group, shortcuts, n_shortcuts },
                       1);

  for (guint i = 0; i < n_shortcuts; i++)
    if (shortcuts[i].action != NULL)
      bind_keys (&controllers, &shortcuts[i]);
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
list_shortcuts (AdwPreferencesGroup *list, const SgShortcutGroup *group)
{
  for (guint i = 0; i < group->n_shortcuts; i++)
    {
      const SgShortcut *shortcut = &group->shortcuts[i];
      g_autofree char *first = g_strndup (shortcut->keys, strcspn (shortcut->keys, " "));
      AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcut->title), NULL);

      adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", first,
                                                    "valign", GTK_ALIGN_CENTER, NULL));
      adw_preferences_group_add (list, GTK_WIDGET (row));
    }
}

/* Not a GtkShortcutsWindow, which cannot be added to and does not fit a small screen. */
static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesWindow *dialog = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "default-height", 560, NULL);
  AdwPreferencesGroup *list = NULL;

  for (guint i = 0; i < self->shortcut_groups->len; i++)
    {
      const SgShortcutGroup *group = &g_array_index (self->shortcut_groups, SgShortcutGroup, i);

      if (i == 0 || !g_str_equal (group->title, group[-1].title))
        {
          list = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", group->title, NULL);
          adw_preferences_page_add (page, list);
        }
      list_shortcuts (list, group);
    }

  adw_preferences_window_add (dialog, page);
  gtk_widget_add_css_class (GTK_WIDGET (dialog), "shortcut-list");
  present_over (self, dialog);
}

void
sg_window_add_preferences (SgWindow *self, SgPreferencesFunc create_group)
{
  g_return_if_fail (SG_IS_WINDOW (self));

  g_array_append_val (self->preference_funcs, create_group);
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  SgWindow *self = user_data;
  SgPreferences *preferences = g_object_new (SG_TYPE_PREFERENCES, NULL);

  for (guint i = 0; i < self->preference_funcs->len; i++)
    sg_preferences_add (preferences,
                        g_array_index (self->preference_funcs, SgPreferencesFunc, i) (self));

  present_over (self, preferences);
}

static void
help_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *path =
      sg_paths_find ("data/manual/index.html", SG_DATADIR "/seaglass/manual/index.html");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  gtk_show_uri (self, uri, GDK_CURRENT_TIME);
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
    { "help", help_cb },
    { "about", about_cb },
  };
  static const SgShortcut general[] = {
    { "win.help", "F1", N_ ("Help") },
    { "win.preferences", "<Control>comma", N_ ("Preferences") },
    { "win.shortcuts", "<Control>question", N_ ("Keyboard shortcuts") },
    { "win.quit", "<Control>q", N_ ("Quit") },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  sg_window_add_shortcuts (self, _ ("General"), general, G_N_ELEMENTS (general));
}
