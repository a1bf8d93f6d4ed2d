#pragma once

#include "executor/graal/sg-java-classes.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* What graphs give away about their program and their VM, of which a dump has no description. */

/* Pairs of classes of which one is known to be a subtype of the other, or not to be. */
typedef struct _SgGraalHierarchy SgGraalHierarchy;

SgGraalHierarchy *sg_graal_hierarchy_new (void);
void sg_graal_hierarchy_free (SgGraalHierarchy *self);

/* @is_settled says that the compiler has folded all the type tests in @graph that it can. */
void sg_graal_hierarchy_learn (SgGraalHierarchy *self, const SgGraph *graph, gboolean is_settled);

/* As sg_java_is_subclass(), with what it has learned. */
SgAnswer sg_graal_hierarchy_ask (const SgGraalHierarchy *self,
                                 const char *class_name,
                                 const char *ancestor);

/* Says whether @graph, which is not lowered yet, takes every string to be in UTF-16. */
gboolean sg_graal_expects_wide_strings (const SgGraph *graph);

G_END_DECLS
