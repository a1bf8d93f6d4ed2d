#pragma once

#include "model/listing/sg-listing-rules.h"
#include "model/pass/sg-simplify.h"
#include "model/summary/sg-summary.h"

G_BEGIN_DECLS

/* The parts of sg_graal_dialect. */

void sg_graal_label (SgNode *node, SgArena *arena);
void sg_graal_simplify (SgReduction *reduction);
gboolean sg_graal_get_probabilities (const SgGraph *graph, guint node, double *probabilities);
gboolean sg_graal_get_frequency (const SgNode *node, double *frequency);
void sg_graal_summarize (SgSummary *summary);
SgPhaseName sg_graal_read_phase_name (const char *name);

extern const SgListingRules sg_graal_listing;
extern const SgScopeRules sg_graal_scope_rules;

/* Steps like those of sg-simplify.h. They expect labelled nodes, and no Pi between them. */
void sg_graal_split_allocations (SgReduction *reduction);
void sg_graal_simplify_truffle (SgReduction *reduction);

/* The name of the function that Truffle compiles, and the constant for its call target; or NULL. */
char *sg_graal_dup_guest_name (const SgGraph *graph, guint *own_target);

/* Says whether @name ends in a method that runs the call target which it is called on. */
gboolean sg_graal_is_guest_call (const char *name);

/* A long text can be named by every node, so work on it would grow with the square of the file. */
#define SG_GRAAL_MAX_TEXT 512

/* @text may be NULL. */
gboolean sg_graal_is_short (const char *text);

gboolean sg_graal_is (const SgNode *node, const char *simple_class);

/* A property's text, or NULL if there is none or it is too long to be part of a label. */
const char *sg_graal_peek (const SgProperties *properties, const char *key, SgTextLength length);

/* A property that is a number from 0 to G_MAXINT, or else -1. */
int sg_graal_get_count (const SgNode *node, const char *key);

/* "int[]" for "[I", and "java/lang/String" for "Ljava/lang/String;". Other names stay as they are.
 */
char *sg_graal_expand_descriptor (const char *text);

/* "Entry[]" for "java.util.Map$Entry[]", and "Point.x" for "a.Shop$Point.x". */
const char *sg_graal_shorten (const char *name, SgArena *arena);

G_END_DECLS
