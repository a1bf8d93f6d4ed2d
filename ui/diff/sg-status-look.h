#pragma once

#include <glib/gi18n.h>

#include "model/diff/sg-diff.h"

G_BEGIN_DECLS

/* How the window writes a node's status in a diff. The signs are those of the canvas. */
typedef struct
{
  const char *sign;
  const char *word;
  const char *css_class;
} SgStatusLook;

static inline SgStatusLook
sg_status_get_look (SgDiffStatus status)
{
  const SgStatusLook looks[SG_N_DIFF_STATUSES] = {
    [SG_DIFF_SAME] = { "=", C_ ("node", "Unchanged"), NULL },
    [SG_DIFF_ADDED] = { "+", C_ ("node", "Added"), "success" },
    [SG_DIFF_REMOVED] = { "−", C_ ("node", "Removed"), "error" },
    [SG_DIFF_CHANGED] = { "~", C_ ("node", "Changed"), "warning" },
  };

  return looks[status];
}

G_END_DECLS
