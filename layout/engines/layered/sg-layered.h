#pragma once

#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* Lays out any graph in near-linear time. It fails only if it is cancelled. */
SgLayout *sg_layered_run (const SgLayoutJob *job, GError **error);

G_END_DECLS
