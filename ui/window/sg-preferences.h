#pragma once

#include <adwaita.h>

#include "ui/page/sg-page.h"

G_BEGIN_DECLS

#define SG_TYPE_PREFERENCES (sg_preferences_get_type ())
G_DECLARE_FINAL_TYPE (SgPreferences, sg_preferences, SG, PREFERENCES, AdwPreferencesWindow)

/* The view options that it offers are those of @page. */
SgPreferences *sg_preferences_new (SgPage *page);
void sg_preferences_add (SgPreferences *self, AdwPreferencesGroup *group);

G_END_DECLS
