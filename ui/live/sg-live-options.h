#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* The command line's --listen[=PORT] and --follow DIR, in the order in which an application needs
 * them. */

void sg_live_options_add (GApplication *application);

/* Gives a bare --listen an empty value, since it would take the next file's name for one. */
void sg_live_options_prepare (char **arguments);

/* Returns FALSE after reporting bad usage. */
gboolean sg_live_options_check (GVariantDict *options);

void sg_live_options_apply (SgWindow *window, GApplicationCommandLine *command_line);

G_END_DECLS
