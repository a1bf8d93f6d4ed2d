#pragma once

#include "model/diff/sg-diff.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* Says whether the graph of @phase is one, and explains a refusal. One that cannot be read passes,
 * so that the way to its neighbours stays open. Blocks, unless @phase holds its graph. */
gboolean sg_phases_exist (const SgEntryRef *phase, GCancellable *cancellable, GError **error);

/* The entries of the phases that the graph of @entry went through, itself included: the graphs of
 * its group. A compilation keeps call trees and the methods that it inlines in other groups. */
GPtrArray *sg_phases_list_id_space (SgDocument *document, const SgEntry *entry);

/* The phase before @entry in its id space, or NULL. */
const SgEntry *sg_phases_find_previous (SgDocument *document, const SgEntry *entry);

/* Says for each of a compilation's @phases whether it left its graph as it was. Those before
 * @first are not looked at. Blocks. */
gboolean *sg_phases_find_unchanged (SgDocument *document,
                                    GPtrArray *phases,
                                    guint first,
                                    GCancellable *cancellable,
                                    GError **error);

SgPhaseName sg_phases_read_name (SgDocument *document, const SgEntry *entry);

/* For each of a compilation's @phases its tier, or NULL until that tier has ended. */
const SgTier **sg_phases_find_tiers (SgDocument *document, GPtrArray *phases);

/* Decodes and compares two graphs. If @mode is NULL, nodes match by id between phases of one
 * compilation, and otherwise by structure. Blocks. */
SgDiff *sg_phases_compare (const SgEntryRef phases[SG_N_SIDES],
                           const SgMatchMode *mode,
                           const SgDigestRules *rules,
                           GCancellable *cancellable,
                           GError **error);

G_END_DECLS
