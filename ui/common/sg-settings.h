#pragma once

#include "layout/paint/sg-palette.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The application's settings, whose schema is found beside the program. Not a new reference. */
GSettings *sg_settings_get (void);

/* The theme that the desktop asks for. */
SgTheme sg_settings_get_theme (void);

/* Calls @changed with @object whenever the theme changes, for as long as the object lives. */
void sg_settings_watch_theme (GCallback changed, gpointer object);

G_END_DECLS
