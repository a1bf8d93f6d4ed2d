#pragma once

#include "model/diff/sg-diff.h"
#include "model/sg-document.h"

G_BEGIN_DECLS

/* A graph of some document. */
typedef struct
{
  SgDocument *document;
  const SgEntry *entry;
  SgGraph *graph; /* if it is at hand, to spare decoding it again; otherwise NULL */
} SgPhase;

/* A new reference to the graph. Blocks. */
SgGraph *sg_phase_load (const SgPhase *self, GCancellable *cancellable, GError **error);

/* A phase borrows what it points to unless it is such a copy, which must be cleared. */
SgPhase sg_phase_copy (const SgPhase *self);
void sg_phase_clear (SgPhase *self);

/* Without the number in front, which shifts when a phase is added. */
const char *sg_phase_get_bare_title (const SgEntry *entry);

/* In a model or a shader, the graphs are different functions. */
static inline gboolean
sg_graph_kind_has_phases (SgGraphKind kind)
{
  return kind != SG_GRAPH_TENSOR && kind != SG_GRAPH_SPIRV;
}

/* Asks that of the graph of @phase, and explains a refusal. One that cannot be read passes, so that
 * the way to its neighbours stays open. Blocks, unless @phase holds its graph. */
gboolean sg_phases_exist (const SgPhase *phase, GCancellable *cancellable, GError **error);

/* The entries of the phases that the graph of @entry went through, itself included: the graphs of
 * its group. A compilation keeps call trees and the methods that it inlines in other groups. */
GPtrArray *sg_phases_list_id_space (SgDocument *document, const SgEntry *entry);

/* The phase before @entry in its id_space, or NULL. */
const SgEntry *sg_phases_find_previous (SgDocument *document, const SgEntry *entry);

/* Says for each of a compilation's @phases whether it left its graph as it was. Those before
 * @first are not looked at. Blocks. */
gboolean *sg_phases_find_unchanged (SgDocument *document,
                                    GPtrArray *phases,
                                    guint first,
                                    GCancellable *cancellable,
                                    GError **error);

/* Decodes and compares two graphs. If @mode is NULL, nodes match by id between phases of one
 * compilation, and otherwise by structure. Blocks. */
SgDiff *sg_phases_compare (const SgPhase phases[SG_N_SIDES],
                           const SgMatchMode *mode,
                           const SgDigestRules *rules,
                           GCancellable *cancellable,
                           GError **error);

G_END_DECLS
