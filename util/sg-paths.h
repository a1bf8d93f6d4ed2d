#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Finds the rest of Seaglass relative to the running program, so that a build tree and an
 * installation under any prefix work alike. */

/* @in_build_tree is relative to the top of the build tree; @installed is the absolute path under
 * the configured prefix. */
char *sg_paths_find (const char *in_build_tree, const char *installed);

/* Like g_canonicalize_filename(), but “..” after a link leads where it does for the system. Other
 * links stay as they are named. @folder may be NULL for the current one. */
char *sg_paths_make_absolute (const char *path, const char *folder);

/* Sets the locale and binds the text domain. Every program calls it first. */
void sg_paths_init_locale (void);

G_END_DECLS
