#pragma once

#include "model/diff/sg-diff-union.h"
#include "model/diff/sg-verdict.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* While it is active, whichever entry is shown is replaced on the canvas by its diff against the
 * baseline. It turns itself off when the user goes back from that picture.
 *
 * Properties: "active", "counts-volatile" and "by-structure"; and, read only, "has-changes" (in the
 * diff on show) and "can-find-divergence". All are boolean.
 * Signals: "changed", "rules-changed" and "verdict-changed". */
#define SG_TYPE_COMPARISON (sg_comparison_get_type ())
G_DECLARE_FINAL_TYPE (SgComparison, sg_comparison, SG, COMPARISON, SgTool)

gboolean sg_comparison_is_active (SgComparison *self);

/* Also activates it. A phase without an entry stands for the one before the entry on show. A
 * baseline in another compilation keeps to the corresponding phase as the page moves through its
 * own. */
void sg_comparison_set_baseline (SgComparison *self, SgEntryRef baseline);
SgEntryRef sg_comparison_get_baseline (SgComparison *self);

/* Makes the old phase the baseline and shows the new one. */
void sg_comparison_show (SgComparison *self, const SgEntryRef phases[SG_N_SIDES]);

void sg_comparison_set_ignored (SgComparison *self, const char *key, gboolean is_ignored);
const char *const *sg_comparison_get_ignored (SgComparison *self);

/* What counts and how nodes match. It emits no "rules-changed". */
void sg_comparison_copy_rules (SgComparison *self, SgComparison *from);

/* Compares two wholes as sg_verdict_new() does, and shows where they first differ. The verdict is
 * dropped when the baseline or the rules change. */
void sg_comparison_judge (SgComparison *self, const SgEntryRef scopes[SG_N_SIDES]);
gboolean sg_comparison_is_judging (SgComparison *self);
const SgVerdict *sg_comparison_get_verdict (SgComparison *self);
void sg_comparison_drop_verdict (SgComparison *self);

/* Judges the compilations of the baseline and of the entry on show. */
void sg_comparison_find_divergence (SgComparison *self);

/* NULL while there is none, and then the explanation says why. */
SgDiffUnion *sg_comparison_get_union (SgComparison *self);
const char *sg_comparison_explain (SgComparison *self);

/* Says whether the graph on show is that of the union. */
gboolean sg_comparison_is_shown (SgComparison *self);

/* While there is a union: an array of SgKeyCount for the properties that differ. */
GArray *sg_comparison_get_key_counts (SgComparison *self);

/* The phase that a node of the graph on show belongs to, and the node as it is there. A node of a
 * subgraph belongs to none, and gives NULL. */
const SgNode *sg_comparison_find_origin (SgComparison *self, guint node, SgEntryRef *phase);

G_END_DECLS
