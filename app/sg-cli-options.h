#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Like g_option_context_parse_strv() after adding @entries, but takes numbers and texts as users
 * and scripts type them: in decimal, in UTF-8, and with or without blanks around them. */
gboolean sg_cli_options_parse (GOptionContext *context,
                               const GOptionEntry *entries,
                               guint n_entries,
                               char **argv,
                               GError **error);

G_END_DECLS
