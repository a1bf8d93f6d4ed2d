#include "config.h"

#include "ui/window/sg-preferences.h"

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgPreferences
{
  AdwPreferencesWindow parent_instance;

  AdwPreferencesPage *page;
  AdwComboRow *style_row;
  GtkSwitch *export_switch;
};

G_DEFINE_FINAL_TYPE (SgPreferences, sg_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* A row's choices are in the order of its setting's values. */
static void
style_changed_cb (AdwComboRow *row)
{
  g_settings_set_enum (sg_settings_get (), "style", (int) adw_combo_row_get_selected (row));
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
  gtk_widget_class_bind_template_child (widget_class, SgPreferences, export_switch);
}

static void
sg_preferences_init (SgPreferences *self)
{
  GSettings *settings = sg_settings_get ();

  gtk_widget_init_template (GTK_WIDGET (self));

  adw_combo_row_set_selected (self->style_row, g_settings_get_enum (settings, "style"));
  g_signal_connect (self->style_row, "notify::selected", G_CALLBACK (style_changed_cb), NULL);
  g_settings_bind (settings, "export-light", self->export_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
}

void
sg_preferences_add (SgPreferences *self, AdwPreferencesGroup *group)
{
  adw_preferences_page_add (self->page, group);
}
