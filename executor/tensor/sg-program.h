#pragma once

#include "executor/sg-machine.h"

G_BEGIN_DECLS

/* A graph with all those that its nodes call: the branches of If, the bodies of Loop, and local
 * functions. */
typedef struct _SgProgram SgProgram;

typedef enum
{
  SG_CALL_NONE,
  SG_CALL_FUNCTION,
  SG_CALL_IF,
  SG_CALL_LOOP,
} SgCallKind;

/* @graph must outlive it. */
SgProgram *sg_program_new (SgGraph *graph);
void sg_program_free (SgProgram *self);

/* Whether a run of @graph may enter another. Quick. */
gboolean sg_program_has_calls (const SgGraph *graph);

/* For an operator. @function, which may be NULL, is set for a call of one. */
SgCallKind sg_program_classify (const SgProgram *self, const SgNode *node, SgGraph **function);

/* The operator with an output of this name, in the main graph or else in the first that has one. */
gboolean sg_program_find_output (const SgProgram *self,
                                 const char *name,
                                 SgPlace *place,
                                 guint *output);

/* An array of SgPlace: the operators that will not run, whatever their operands. */
GArray *sg_program_list_unsupported (const SgProgram *self);

/* One sentence on such places, or NULL if there are none. */
char *sg_program_describe_unsupported (const GArray *places);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgProgram, sg_program_free)

G_END_DECLS
