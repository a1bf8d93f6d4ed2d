#pragma once

#include "model/pass/sg-reduction.h"

G_BEGIN_DECLS

/* The steps from which a dialect builds its `simplify`. Each takes linear time, reads the graph as
 * it was last committed, and leaves the next commit to its caller. */

/* The filter: labels every node, and then lets the dialect do the rest. */
void sg_simplify (SgReduction *self);

/* Hides the floating nodes on which no fixed node, guard or state depends. */
void sg_simplify_drop_unused (SgReduction *self);

/* Bypasses @node, which joins the box that @incoming_edge comes from. That may be SG_NONE. */
void sg_simplify_give_way (SgReduction *self, guint node, guint incoming_edge);

/* Draws control straight through @node, if it has one way in and one way on. */
void sg_simplify_step_over (SgReduction *self, guint node);

/* One or the other of these two, for each node that is flagged as pass-through or trivial. */
void sg_simplify_bypass_trivial (SgReduction *self);

/* Takes each node for which @names has a name out of the control flow, and makes it a parameter of
 * that name. One that nothing uses joins the box before it. */
void sg_simplify_make_parameters (SgReduction *self, const char *const *names);

/* Says in a word or two why @node leaves the compiled code, or returns NULL if it does not. */
typedef const char *(*SgBailoutFunc) (const SgNode *node, SgArena *arena);

/* Where one branch of a split holds nothing but markers and a bailout, it joins the split. */
void sg_simplify_join_bailouts (SgReduction *self, SgBailoutFunc describe);

guint sg_simplify_count_control (const SgGraph *graph, SgIndexes edges);

/* Of @edges, the only one that carries control, or else SG_NONE. */
guint sg_simplify_find_control (const SgGraph *graph, SgIndexes edges);

/* The first edge that arrives at @node's @port, or that brings it a value; or SG_NONE. */
guint sg_simplify_find_input (const SgGraph *graph, guint node, const char *port);
guint sg_simplify_find_first_value (const SgGraph *graph, guint node);

G_END_DECLS
