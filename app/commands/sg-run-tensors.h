#pragma once

#include "app/commands/sg-run-setup.h"
#include "executor/tensor/sg-tensor-machine.h"

G_BEGIN_DECLS

/* Each reports why it fails. */

/* Inputs that are named are bound first. The others are taken in order, files before --arg. */
SgMachine *sg_run_tensors_make_machine (SgRunSetup *setup, SgGraph *graph);

/* Writes output_0.npy and so on. */
gboolean sg_run_tensors_save (SgTensorMachine *machine, const char *folder);

G_END_DECLS
