#pragma once

#include "executor/tensor/sg-program.h"
#include "executor/tensor/sg-value-store.h"

G_BEGIN_DECLS

/* A graph that is being run: the main one, or one that the next node of its caller has entered. A
 * loop's body has one activation for all its iterations. */
typedef struct _SgActivation SgActivation;

struct _SgActivation
{
  const SgSchedule *schedule;
  SgValueStore *store;
  SgTensorLimits limits;
  SgActivation *caller;

  /*< private >*/
  SgCallKind kind;
  GArray *attributes; /* of SgProperty: those of the function that the graph lies in, or NULL */
  GArray *inputs;     /* of SgTensorSpec */

  /* Of a loop. */
  gint64 iteration;
  gint64 n_iterations;
  gboolean goes_on;
  GPtrArray *carried;
  GArray *scans;
};

SgActivation *sg_activation_new (const SgSchedule *schedule, const SgTensorLimits *limits);
void sg_activation_free (SgActivation *self);

/* The node that runs next. After the operators, that is the last output, whose step returns. */
guint sg_activation_get_next (const SgActivation *self);

/* The graph that the next node, which is a call of this kind, enters. */
SgGraph *sg_activation_choose_callee (SgActivation *self, SgCallKind kind, GError **error);

/* An activation of that graph, with its inputs bound. */
SgActivation *sg_activation_enter (SgActivation *caller,
                                   SgCallKind kind,
                                   const SgSchedule *schedule,
                                   GError **error);

/* Takes the outputs after the last operator. A loop that goes on is then at its start again. */
gboolean sg_activation_end (SgActivation *self, GError **error);

/* Whether the graph is not to be run once more, which for a loop may hold from the start. */
gboolean sg_activation_is_done (const SgActivation *self);

/* Gives the caller its results, and moves it on. */
gboolean sg_activation_return (SgActivation *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgActivation, sg_activation_free)

G_END_DECLS
