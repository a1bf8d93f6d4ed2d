#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The files and folders that were opened last, newest first, in the setting "recent-files". */

void sg_recent_files_add (const char *const *paths);

/* Keeps an item for each in @menu. */
void sg_recent_files_fill_menu (GMenu *menu);

G_END_DECLS
