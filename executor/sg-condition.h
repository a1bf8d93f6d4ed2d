#pragma once

#include "model/sg-value.h"

G_BEGIN_DECLS

/* A comparison of a node's value with a number, such as "> 100". */

typedef enum
{
  SG_ORDER_LESS = 1 << 0,
  SG_ORDER_EQUAL = 1 << 1,
  SG_ORDER_GREATER = 1 << 2,
  SG_ORDER_UNORDERED = 1 << 3,
} SgOrder;

typedef struct
{
  SgOrder accepted; /* 0 for no condition */
  SgValue operand;  /* an integer or a double */
} SgCondition;

/* Reads one of == != < <= > >=, which may be left out for ==, and then a number, true or false.
 * Blank text gives no condition. */
gboolean sg_condition_parse (SgCondition *self, const char *typed, GError **error);

/* Empty for no condition. */
char *sg_condition_to_text (const SgCondition *self);

/* Unlike in arithmetic, NaN equals itself here, so that it can be waited for. */
gboolean sg_condition_holds (const SgCondition *self, const SgValue *number);

G_END_DECLS
