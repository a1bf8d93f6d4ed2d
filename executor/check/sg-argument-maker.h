#pragma once

#include "executor/check/sg-argument.h"
#include "executor/graal/sg-graal-program.h"
#include "executor/graal/sg-graal-signature.h"

G_BEGIN_DECLS

/* Makes calls of one method. All of its chance comes from @rand, which must outlive it. */
typedef struct _SgArgumentMaker SgArgumentMaker;

SgArgumentMaker *sg_argument_maker_new (const SgGraalSignature *signature, GRand *rand);
void sg_argument_maker_free (SgArgumentMaker *self);

/* Takes note of a phase's constants, the bounds of its stamps and the fields that it uses. */
void sg_argument_maker_learn (SgArgumentMaker *self, const SgGraalProgram *program);

SgArgument *sg_argument_maker_make_call (SgArgumentMaker *self);

/* Changes a part of @call at random. */
void sg_argument_maker_mutate (SgArgumentMaker *self, SgArgument *call);

/* Changes @call, in which the numbers @x and @y were compared, in the hope that they meet. */
void sg_argument_maker_steer (SgArgumentMaker *self,
                              SgArgument *call,
                              SgJavaValue x,
                              SgJavaValue y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgArgumentMaker, sg_argument_maker_free)

G_END_DECLS
