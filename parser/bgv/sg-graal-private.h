#pragma once

#include "model/pass/sg-simplify.h"

G_BEGIN_DECLS

/* The parts of sg_graal_dialect. */

void sg_graal_label (SgNode *node, SgArena *arena);
void sg_graal_simplify (SgReduction *reduction);

/* Steps like those of sg-simplify.h. They expect labelled nodes, and no Pi between them. */
void sg_graal_split_allocations (SgReduction *reduction);
void sg_graal_simplify_truffle (SgReduction *reduction);

/* The name of the function that Truffle compiles, and the constant for its call target; or NULL. */
char *sg_graal_dup_guest_name (const SgGraph *graph, guint *own_target);

/* Says whether @name ends in a method that runs the call target which it is called on. */
gboolean sg_graal_is_guest_call (const char *name);

gboolean sg_graal_is (const SgNode *node, const char *simple_class);

/* A property's text, or NULL if there is none or it is too long to be part of a label. */
const char *sg_graal_peek (const SgProperties *properties, const char *key, SgTextLength length);

/* A property that is a number from 0 to G_MAXINT, or else -1. */
int sg_graal_get_count (const SgNode *node, const char *key);

/* "Entry[]" for "java.util.Map$Entry[]", and "Point.x" for "a.Shop$Point.x". */
const char *sg_graal_shorten (const char *name, SgArena *arena);

G_END_DECLS
