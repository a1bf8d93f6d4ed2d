#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A grammar says what the words of an instruction are. There are two in use: the one built from
 * the installed headers, which has names and serves for display, and the one frozen in a MARK-V
 * model, which alone serves for coding. */

/* Models store these numbers. */
typedef enum
{
  SG_SPIRV_END,      /* ends a list; further words are numbers */
  SG_SPIRV_LOOP_ONE, /* ends a list by repeating its last kind */
  SG_SPIRV_LOOP_TWO, /* or its last two */
  SG_SPIRV_TYPE,
  SG_SPIRV_RESULT,
  SG_SPIRV_ID,
  SG_SPIRV_NUMBER,
  SG_SPIRV_TYPED_NUMBER,
  SG_SPIRV_STRING,
  SG_SPIRV_EXTENDED, /* the number of an extended instruction */
  SG_SPIRV_OPCODE,
  SG_SPIRV_SET, /* never an operand: its rules name the extended instruction sets */
  SG_SPIRV_FIRST_MASK = 16,
  SG_SPIRV_FIRST_ENUM = 64,
  SG_SPIRV_FIRST_SET = 224,
} SgSpirvKind;

/* The operands that an opcode, an enumerant or one bit of a mask brings with it. */
typedef struct
{
  guint32 key;   /* the kind in the top byte, above the value or the bit's number */
  guint32 first; /* of its list of kinds */
} SgSpirvRule;

typedef struct
{
  const SgSpirvRule *rules; /* by rising key */
  const guint8 *kinds;      /* begins with the list for unknown opcodes */
  guint n_rules;
  guint n_kinds;
} SgSpirvGrammar;

/* Offsets into @text, in step with the arrays of sg_spirv_grammar. */
typedef struct
{
  const char *text;
  const guint32 *rule_names;
  const guint32 *rule_groups;
  const guint32 *operand_names;
} SgSpirvNames;

extern const SgSpirvGrammar sg_spirv_grammar;
extern const SgSpirvNames sg_spirv_names;

const SgSpirvRule *sg_spirv_grammar_find (const SgSpirvGrammar *self, guint kind, guint32 value);

/* Says whether a walk over a grammar from a file stays inside it. */
gboolean sg_spirv_grammar_is_sound (const SgSpirvGrammar *self);

/* Each looks in the installed grammar, and returns NULL for what it lacks. A group is a chapter of
 * the specification, such as "Arithmetic". */
const char *sg_spirv_get_name (guint kind, guint32 value);
const char *sg_spirv_get_group (guint opcode);

/* Yields the kinds of one instruction's operands, for as long as it is asked. */
typedef struct
{
  const SgSpirvGrammar *grammar;
  const guint8 *next;
  const guint8 *parameter; /* the next that an enumerant brought, or NULL */
  const guint8 *current;   /* where the last kind came from, or NULL */
  guint32 mask;            /* bits whose parameters are still to come */
  guint8 mask_kind;
  guint8 is_nested;
  guint8 is_wide; /* set by the caller: typed numbers take two words */
  guint8 is_half_read;
} SgSpirvWalk;

void sg_spirv_walk_init (SgSpirvWalk *self, const SgSpirvGrammar *grammar, guint opcode);
guint sg_spirv_walk_next_slowly (SgSpirvWalk *self);

static inline guint
sg_spirv_walk_next (SgSpirvWalk *self)
{
  if (self->parameter != NULL || (self->mask | self->is_wide) != 0 ||
      *self->next <= SG_SPIRV_LOOP_TWO)
    return sg_spirv_walk_next_slowly (self);

  self->current = self->next++;
  self->is_nested = FALSE;
  return *self->current;
}

/* Tells the walk the value of an operand of the kind that it has just yielded. */
void sg_spirv_walk_feed (SgSpirvWalk *self, guint kind, guint32 value);

static inline gboolean
sg_spirv_kind_is_id (guint kind)
{
  return kind >= SG_SPIRV_TYPE && kind <= SG_SPIRV_ID;
}

static inline gboolean
sg_spirv_kind_is_mask (guint kind)
{
  return kind >= SG_SPIRV_FIRST_MASK && kind < SG_SPIRV_FIRST_ENUM;
}

G_END_DECLS
