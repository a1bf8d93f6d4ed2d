#pragma once

#include "model/diff/sg-verdict.h"

G_BEGIN_DECLS

/* A verdict in words, for the window and the command line alike. */

typedef struct
{
  char *heading;
  GPtrArray *items; /* of strings; may be empty */
} SgRemark;

/* One sentence. It speaks of agreement only if everything was compared. */
char *sg_verdict_summarize (const SgVerdict *self);

/* What that sentence leaves out, as an array of SgRemark. */
GArray *sg_verdict_list_remarks (const SgVerdict *self);

G_END_DECLS
