#include "config.h"

#include "ui/window/sg-preferences.h"

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgPreferences
{
  AdwPreferencesWindow parent_instance;

  AdwPreferencesPage *page;
  AdwComboRow *style_row;
  AdwComboRow *engine_row;
  GtkSwitch *export_switch;
  GtkSwitch *cut_switch;
};

G_DEFINE_FINAL_TYPE (SgPreferences, sg_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
choice_changed_cb (AdwComboRow *row, GParamSpec *spec, gpointer key)
{
  g_settings_set_enum (sg_settings_get (), key, (int) adw_combo_row_get_selected (row));
}

/* The row's choices are in the order of the setting's values. */
static void
bind_choice (AdwComboRow *row, const char *key)
{
  adw_combo_row_set_selected (row, g_settings_get_enum (sg_settings_get (), key));
  g_signal_connect (row, "notify::selected", G_CALLBACK (choice_changed_cb), (gpointer) key);
}

static void
sg_preferences_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_PREFERENCES);
  G_OBJECT_CLASS (sg_preferences_parent_class)->dispose (object);
}

static void
sg_preferences_class_init (SgPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_preferences_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("window/sg-preferences.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, page);
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, style_row);
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, engine_row);
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, export_switch);
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, cut_switch);
}

static void
sg_preferences_init (SgPreferences *self)
{
  GSettings *settings = sg_settings_get ();

  gtk_widget_init_template (GTK_WIDGET (self));

  bind_choice (self->style_row, "style");
  bind_choice (self->engine_row, "engine");
  g_settings_bind (settings, "export-light", self->export_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "cut-long-edges", self->cut_switch, "active", G_SETTINGS_BIND_DEFAULT);
}

SgPreferences *
sg_preferences_new (void)
{
  return g_object_new (SG_TYPE_PREFERENCES, NULL);
}

void
sg_preferences_add (SgPreferences *self, AdwPreferencesGroup *group)
{
  adw_preferences_page_add (self->page, group);
}
