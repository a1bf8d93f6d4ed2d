#pragma once

#include "executor/sg-machine-kind.h"

G_BEGIN_DECLS

/* Each reports why it fails. */

/* Makes the request's choices from @files and its arguments. Inputs that are named are bound first.
 * The others are taken in order, files before arguments. */
gboolean sg_run_tensors_read (SgRunRequest *request, GStrv files);

/* Writes output_0.npy and so on. */
gboolean sg_run_tensors_save (SgMachine *machine, const char *folder);

G_END_DECLS
