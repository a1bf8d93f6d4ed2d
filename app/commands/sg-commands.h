#pragma once

#include "app/sg-cli.h"

G_BEGIN_DECLS

/* Each takes the arguments from its own name on, ending in NULL. */
SgExitStatus sg_command_list (char **argv);
SgExitStatus sg_command_show (char **argv);
SgExitStatus sg_command_render (char **argv);
SgExitStatus sg_command_listen (char **argv);
SgExitStatus sg_command_listing (char **argv);
SgExitStatus sg_command_search (char **argv);
SgExitStatus sg_command_diff (char **argv);
SgExitStatus sg_command_phases (char **argv);
SgExitStatus sg_command_history (char **argv);
SgExitStatus sg_command_source (char **argv);
SgExitStatus sg_command_stats (char **argv);
SgExitStatus sg_command_run (char **argv);
SgExitStatus sg_command_debug (char **argv);
SgExitStatus sg_command_check (char **argv);
SgExitStatus sg_command_compare (char **argv);
SgExitStatus sg_command_markv (char **argv);

G_END_DECLS
