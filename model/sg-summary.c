#include "config.h"

#include "model/sg-summary.h"

typedef struct
{
  SgSymbol symbol;
  guint64 identity;
} Summary;

/* Its address tells a summary from other symbols. */
static const char summary_type[] = "summary";

SgValue
sg_summary_new (SgArena *arena, const char *text, guint64 identity)
{
  Summary *self = sg_arena_new0 (arena, Summary, 1);

  *self = (Summary){ { { text, text, text }, summary_type }, identity };
  return (SgValue){ SG_VALUE_SYMBOL, .symbol = &self->symbol };
}

gboolean
sg_summary_get_identity (const SgValue *value, guint64 *identity)
{
  if (value->kind != SG_VALUE_SYMBOL || value->symbol->type != summary_type)
    return FALSE;

  *identity = ((const Summary *) value->symbol)->identity;
  return TRUE;
}
