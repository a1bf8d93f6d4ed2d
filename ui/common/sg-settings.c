#include "config.h"

#include "ui/common/sg-settings.h"

#include <adwaita.h>

#include "util/sg-paths.h"

static GSettings *
open_settings (void)
{
  g_autofree char *folder = sg_paths_find ("data", SG_DATADIR "/glib-2.0/schemas");
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      folder, g_settings_schema_source_get_default (), FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, APP_ID, TRUE) : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}

GSettings *
sg_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();

  return settings;
}

SgTheme
sg_settings_get_theme (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  return (adw_style_manager_get_dark (manager) ? SG_THEME_DARK : 0) |
         (adw_style_manager_get_high_contrast (manager) ? SG_THEME_HIGH_CONTRAST : 0);
}

void
sg_settings_watch_theme (GCallback changed, gpointer object)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  g_signal_connect_object (manager, "notify::dark", changed, object, G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", changed, object, G_CONNECT_SWAPPED);
}
