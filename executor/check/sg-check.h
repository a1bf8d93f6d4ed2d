#pragma once

#include "executor/sg-machine-kind.h"

G_BEGIN_DECLS

/* The check of Graal's IR. See SgMachineKind. */
SgCheckReport *sg_check_compilation (const SgRunRequest *request,
                                     const SgCheckOptions *options,
                                     GCancellable *cancellable,
                                     GError **error);

G_END_DECLS
