#pragma once

#include "model/summary/sg-summary.h"

G_BEGIN_DECLS

/* Finds calls, allocations and guards, before and after lowering. */
void sg_graal_summarize (SgSummary *summary);

G_END_DECLS
