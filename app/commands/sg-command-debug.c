#include "config.h"

#include "app/commands/sg-commands.h"

SgExitStatus
sg_command_debug (char **argv)
{
  sg_cli_warn ("Not implemented yet");
  return SG_EXIT_BAD_INPUT;
}
