#pragma once

#include "executor/graal/sg-graal-signature.h"
#include "executor/sg-machine-kind.h"

G_BEGIN_DECLS

/* Runs a graph of Graal's IR with Java's semantics. Each fixed node that control passes is a step,
 * and so is each phi and each floating node at the moment that its value is needed. Constants and
 * parameters are not. A node keeps its latest value until its call returns. */

#define SG_TYPE_GRAAL_MACHINE (sg_graal_machine_get_type ())
G_DECLARE_FINAL_TYPE (SgGraalMachine, sg_graal_machine, SG, GRAAL_MACHINE, SgMachine)

extern const SgMachineKind sg_graal_machine_kind;

#define SG_GRAAL_MAX_STACK_SIZE ((gsize) 256 << 20)
#define SG_GRAAL_MAX_VIOLATIONS 100

/* @library, which may be NULL, has the other methods that the graph may call. */
SgGraalMachine *sg_graal_machine_new (SgGraph *graph,
                                      SgGraalSignature *signature,
                                      SgLibrary *library);

/* Takes one literal for each parameter, from the next start on; a receiver's may be left out.
 * Starting fails if they do not fit. */
void sg_graal_machine_set_arguments (SgGraalMachine *self, const char *const *arguments);

/* Takes settings like "Map.size=3", of which the last for a field counts. @statics may be NULL. A
 * value is read when the run first loads the field, and stops it there if it does not fit. */
void sg_graal_machine_set_statics (SgGraalMachine *self, const char *const *statics);

/* See SgMachineKind. */
gboolean sg_graal_run_phases (const SgRunRequest *request,
                              SgRunResultFunc func,
                              gpointer user_data,
                              GCancellable *cancellable,
                              GError **error);

/* The bytes kept for stepping back. */
gsize sg_graal_machine_get_history_size (SgGraalMachine *self);

G_END_DECLS
