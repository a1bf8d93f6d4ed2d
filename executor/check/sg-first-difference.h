#pragma once

#include "executor/check/sg-check-report.h"
#include "executor/check/sg-probe.h"

G_BEGIN_DECLS

/* Runs the report's arguments on two phases, and fills in the node at which they part. */
void sg_first_difference_find (SgCheckReport *report,
                               SgProbe *good,
                               SgProbe *bad,
                               guint64 max_steps);

G_END_DECLS
