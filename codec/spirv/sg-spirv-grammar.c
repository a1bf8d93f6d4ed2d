#include "config.h"

#include "codec/spirv/sg-spirv-grammar.h"

#define VALUE_BITS 24

const SgSpirvRule *
sg_spirv_grammar_find (const SgSpirvGrammar *self, guint kind, guint32 value)
{
  guint32 key = (guint32) kind << VALUE_BITS | value;
  const SgSpirvRule *rule = self->rules;

  if (value >> VALUE_BITS != 0 || self->n_rules == 0)
    return NULL;

  /* The core opcodes come first and leave no gaps. */
  if (value < self->n_rules && rule[value].key == key)
    return &rule[value];

  for (guint n = self->n_rules; n > 1; n -= n / 2)
    rule += rule[n / 2].key <= key ? n / 2 : 0;

  return rule->key == key ? rule : NULL;
}

static gboolean
ends_list (guint kind)
{
  return kind <= SG_SPIRV_LOOP_TWO;
}

gboolean
sg_spirv_grammar_is_sound (const SgSpirvGrammar *self)
{
  if (self->n_kinds == 0 || !ends_list (self->kinds[self->n_kinds - 1]))
    return FALSE;

  for (guint i = 0; i < self->n_kinds; i++)
    for (guint back = 1; ends_list (self->kinds[i]) && back <= self->kinds[i]; back++)
      if (back > i || ends_list (self->kinds[i - back]))
        return FALSE;

  for (guint i = 0; i < self->n_rules; i++)
    if (self->rules[i].first >= self->n_kinds ||
        (i > 0 && self->rules[i].key <= self->rules[i - 1].key))
      return FALSE;

  return TRUE;
}

static const char *
find_text (const guint32 *offsets, guint kind, guint32 value)
{
  const SgSpirvRule *rule = sg_spirv_grammar_find (&sg_spirv_grammar, kind, value);
  guint32 offset = rule != NULL ? offsets[rule - sg_spirv_grammar.rules] : 0;

  return offset != 0 ? sg_spirv_names.text + offset : NULL;
}

const char *
sg_spirv_get_name (guint kind, guint32 value)
{
  return find_text (sg_spirv_names.rule_names, kind, value);
}

const char *
sg_spirv_get_group (guint opcode)
{
  return find_text (sg_spirv_names.rule_groups, SG_SPIRV_OPCODE, opcode);
}

static const guint8 *
find_list (const SgSpirvGrammar *grammar, guint kind, guint32 value)
{
  const SgSpirvRule *rule = sg_spirv_grammar_find (grammar, kind, value);

  return rule != NULL ? grammar->kinds + rule->first : NULL;
}

void
sg_spirv_walk_init (SgSpirvWalk *self, const SgSpirvGrammar *grammar, guint opcode)
{
  const guint8 *list = find_list (grammar, SG_SPIRV_OPCODE, opcode);

  *self = (SgSpirvWalk){ .grammar = grammar, .next = list != NULL ? list : grammar->kinds };
}

/* Returns where the next kind of a list stands, or NULL at its end. */
static inline const guint8 *
step (const guint8 **list)
{
  if (**list == SG_SPIRV_END)
    return NULL;

  if (ends_list (**list))
    *list -= **list;

  return (*list)++;
}

static const guint8 *
step_parameters (SgSpirvWalk *self)
{
  for (;;)
    {
      const guint8 *found = self->parameter != NULL ? step (&self->parameter) : NULL;

      if (found != NULL)
        return found;

      self->parameter = NULL;
      if (self->mask == 0)
        return NULL;

      self->parameter = find_list (self->grammar, self->mask_kind, __builtin_ctz (self->mask));
      self->mask &= self->mask - 1;
    }
}

guint
sg_spirv_walk_next_slowly (SgSpirvWalk *self)
{
  guint kind;

  if (self->is_half_read)
    {
      self->is_half_read = FALSE;
      return SG_SPIRV_NUMBER;
    }

  self->current = self->parameter != NULL || self->mask != 0 ? step_parameters (self) : NULL;
  self->is_nested = self->current != NULL;
  if (!self->is_nested)
    self->current = step (&self->next);

  kind = self->current != NULL ? *self->current : SG_SPIRV_NUMBER;
  self->is_half_read = self->is_wide && kind == SG_SPIRV_TYPED_NUMBER;
  return kind;
}

void
sg_spirv_walk_feed (SgSpirvWalk *self, guint kind, guint32 value)
{
  if (kind < SG_SPIRV_OPCODE || self->is_nested)
    return;

  if (sg_spirv_kind_is_mask (kind))
    {
      self->mask = value;
      self->mask_kind = kind;
      return;
    }

  /* An opcode inside OpSpecConstantOp brings its operands without the type and result. */
  self->parameter = find_list (self->grammar, kind, value);
  while (self->parameter != NULL &&
         (*self->parameter == SG_SPIRV_TYPE || *self->parameter == SG_SPIRV_RESULT))
    self->parameter++;
}
