#pragma once

#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* Lays out with Graphviz's dot, in a child process. @max_seconds may be infinite. */
SgLayout *sg_dot_run (const SgLayoutJob *job, double max_seconds, GError **error);

G_END_DECLS
