#pragma once

#include "executor/graal/sg-graal-machine.h"
#include "executor/graal/sg-java-leeway.h"

G_BEGIN_DECLS

/* Makes a machine for each phase of one compilation. All start zeroed but @request. */
typedef struct
{
  const SgRunRequest *request;
  SgGraalSignature *signature; /* from the first phase that has nodes */
  char *key;
} SgGraalPhases;

/* Takes the phases in order. Returns a machine with the request's inputs and limits, or NULL if
 * @graph, which is that of @entry, is no phase of the compiled method. Blocks. */
SgGraalMachine *sg_graal_phases_prepare (SgGraalPhases *self, const SgEntry *entry, SgGraph *graph);
void sg_graal_phases_clear (SgGraalPhases *self);

/* What one call came to in the latest phase that had an answer. Starts zeroed. */
typedef struct
{
  char *answer;
  char *effects;
  gboolean has_hidden_effects;
  SgJavaValue value;
  SgJavaLeeway leeway;
} SgGraalBaseline;

/* Marks @result, which has an answer, if it differs or is inconclusive, and makes it the baseline.
 */
void sg_graal_baseline_compare (SgGraalBaseline *self,
                                SgRunResult *result,
                                const SgGraalMachine *machine);
void sg_graal_baseline_clear (SgGraalBaseline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgGraalPhases, sg_graal_phases_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgGraalBaseline, sg_graal_baseline_clear)

G_END_DECLS
