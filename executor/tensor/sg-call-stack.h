#pragma once

#include "executor/tensor/sg-activation.h"

G_BEGIN_DECLS

/* The activations of a run, which it takes forwards and back a step at a time. A step runs an
 * operator, enters a graph, or ends one. */
typedef struct _SgCallStack SgCallStack;

/* @graph must outlive it. */
SgCallStack *sg_call_stack_new (SgGraph *graph);
void sg_call_stack_free (SgCallStack *self);

guint sg_call_stack_get_depth (const SgCallStack *self);

/* 0 is the main graph's, which is always there. */
SgActivation *sg_call_stack_get (const SgCallStack *self, guint depth);

/* NULL unless @graph is being run. */
SgActivation *sg_call_stack_find (const SgCallStack *self, const SgGraph *graph);

/* How often @graph has been run to its end and left. */
guint64 sg_call_stack_count_ends (const SgCallStack *self, const SgGraph *graph);

/* Makes an operator give this output, and no others but those supplied, each time instead of
 * running. */
void sg_call_stack_supply (SgCallStack *self, SgPlace place, guint output, SgTensor *tensor);

/* The same for the next step only. */
void sg_call_stack_answer (SgCallStack *self, GPtrArray *outputs);

/* Messages do not name the node. */
gboolean sg_call_stack_step (SgCallStack *self, GCancellable *cancellable, GError **error);

/* Forgets the answers from there on. Going back into a call runs it again, which may fail or be
 * cancelled. Returns the number of steps at which it stands. */
guint64 sg_call_stack_rewind (SgCallStack *self,
                              guint64 n_steps,
                              GCancellable *cancellable,
                              GError **error);

G_END_DECLS
