#pragma once

#include "executor/graal/sg-java-math.h"

G_BEGIN_DECLS

/* Where Java allows more than one result, the machine picks one and a compiler may pick another.
 * This keeps track of what rests on such a choice.
 *
 * A real carries a slack: by how many units in the last place another JVM's value may differ. For a
 * NaN, any slack means that its bits are open. When a choice decides something that has no slack,
 * such as a comparison or an integer, all the rest of the run depends on it. */

typedef enum
{
  SG_LEEWAY_NONE,
  SG_LEEWAY_LAST_BITS,
  SG_LEEWAY_NAN_BITS,
  SG_LEEWAY_BOX_IDENTITY,
} SgJavaLeeway;

/* Gives @result, which was computed from @operands, its slack. Returns the choice that it depends
 * on beyond that. */
SgJavaLeeway sg_java_leeway_follow (SgMathOperator math,
                                    const SgJavaValue operands[SG_MATH_MAX_OPERANDS],
                                    SgJavaValue *result);

/* The choice that the exact bits of @value depend on. */
SgJavaLeeway sg_java_leeway_of (SgJavaValue value);

/* Says whether two values are numbers that may be the same but for their slack. */
gboolean sg_java_leeway_covers (SgJavaValue x, SgJavaValue y);

/* The least and the greatest that a real may be. */
void sg_java_leeway_get_range (SgJavaValue value, double *least, double *greatest);

/* A sentence. */
const char *sg_java_leeway_describe (SgJavaLeeway self);

G_END_DECLS
