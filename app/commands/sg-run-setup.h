#pragma once

#include "app/commands/sg-run-tensors.h"
#include "app/sg-cli.h"
#include "executor/sg-machine-kind.h"
#include "util/sg-json-writer.h"

G_BEGIN_DECLS

/* What run, debug and compare share: their options, and making a machine from them. */
typedef struct
{
  GStrv operands;
  int graph_index;
  SgTensorOptions tensors;
  GStrv other_files;
  gboolean has_max_steps;
  gboolean has_max_depth;

  SgRunRequest request;
  const SgMachineKind *kind; /* that the options go by; never NULL */
  GPtrArray *documents;      /* the source's, and then the other files' */
} SgRunSetup;

/* Parses the shared options with the command's own, opens the files and loads the graph.
 * Returns FALSE after reporting why. */
gboolean sg_run_setup_init (SgRunSetup *self,
                            char **argv,
                            const SgCliUsage *usage,
                            const GOptionEntry *options);
void sg_run_setup_clear (SgRunSetup *self);

/* For --static, and for a folder given to --with. Each returns FALSE after reporting why. */
gboolean sg_run_setup_check_statics (GStrv statics);
gboolean sg_run_setup_add_folder (SgLibrary *library, const char *folder);

/* Refuses an option for tensors if the machine takes none: returns FALSE after reporting that.
 * @name is NULL if none was given. */
gboolean sg_run_setup_check_tensor_option (SgRunSetup *self, const char *name);

/* For an option that does not apply, but without which the result is the same. */
void sg_run_setup_warn_ignored (const char *option);

/* A machine for the chosen graph with its inputs bound, or NULL after reporting why. */
SgMachine *sg_run_setup_make_machine (SgRunSetup *self);

/* Says whether @machine could start with its inputs, and reports why not. */
gboolean sg_run_setup_check_start (SgRunSetup *self, SgMachine *machine);

/* The fields of a result that run and check both write. */
void sg_run_write_outcome (SgJsonWriter *json, const SgRunResult *result);

/* Add to the answer of run or debug. @states may be NULL. */
void sg_run_write_frame_states (SgJsonWriter *json, const GPtrArray *states);
void sg_run_print_frame_states (const GPtrArray *states);

/* Warns about the file, and returns SG_EXIT_BAD_INPUT. */
SgExitStatus sg_run_setup_fail (SgRunSetup *self, const char *message);

/* As sg_cli_finish(), for all the files. */
SgExitStatus sg_run_setup_finish (SgRunSetup *self, SgExitStatus status);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgRunSetup, sg_run_setup_clear)

G_END_DECLS
