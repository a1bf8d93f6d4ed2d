#pragma once

#include "model/diff/sg-diff.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* The two sides of a comparison: what to call them, and what on one corresponds to the other. */

gboolean sg_sides_share_compilation (const SgEntryRef *a, const SgEntryRef *b);

/* Tells one side from the other by the user's name for its run, by its file, folder, run or
 * compilation, or else by a number. Within one compilation it is the file's name for both. */
char *sg_sides_name (const SgEntryRef sides[SG_N_SIDES], SgSide side);

/* The same in as few words as will do, which for files in two folders is the folder, or NULL within
 * one compilation. */
char *sg_sides_name_briefly (const SgEntryRef sides[SG_N_SIDES], SgSide side);

/* The title of a side's graph, and that brief name. */
char *sg_sides_describe (const SgEntryRef sides[SG_N_SIDES], SgSide side);

/* The phase of @other's compilation that corresponds to @phase. If it has no such phase, that is
 * the last before it that both have. NULL if they share none. */
const SgEntry *sg_sides_find_phase (const SgEntryRef *phase, const SgEntryRef *other);

/* Given the documents of two runs, finds the graph in the second that corresponds to @graph in the
 * first. Its entry is NULL if there is none. Blocks. */
SgEntryRef sg_sides_find_twin (const SgEntryRef *graph,
                               GPtrArray *const runs[SG_N_SIDES],
                               gboolean has_phases);

G_END_DECLS
