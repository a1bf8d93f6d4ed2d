#pragma once

#include "model/diff/sg-diff-union.h"
#include "model/sg-document.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* How the graphs of two linked pages correspond. The left one is SG_OLD. */
typedef struct
{
  /* Given. Each side holds its graph. */
  SgEntryRef sides[SG_N_SIDES];
  SgDigestRules rules;
  gboolean by_structure;

  /* Found, and owned. All but the partners may be NULL. */
  guint *partners[SG_N_SIDES]; /* by node: its index on the other side, or SG_NONE */
  SgOverlay *overlays[SG_N_SIDES];
  char *summary;
  SgDiffUnion *both; /* for the Changes panel and the inspector */
  GArray *key_counts;
} SgLinkMatch;

/* Fills in a match, in a thread. */
typedef void (*SgLinkMatcher) (SgLinkMatch *match, GCancellable *cancellable, GError **error);

/* The usual one: by id within a compilation, and otherwise by structure. */
void sg_link_match_by_diff (SgLinkMatch *match, GCancellable *cancellable, GError **error);

void sg_link_match_free (SgLinkMatch *self);

G_END_DECLS
