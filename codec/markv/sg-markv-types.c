#include "config.h"

#include "codec/markv/sg-markv-coder-private.h"

/* The little that the codec knows about SPIR-V's typing rules. It only ever makes guesses, so a
 * module that breaks the rules costs more bits and nothing else. */

#define FIRST_INDEX_WORD 4

static const guint32 *
find_definition (const SgMarkvCoder *self, guint32 id)
{
  guint32 offset = sg_markv_ids_get (&self->ids, id)->offset;

  return offset != 0 ? self->binary->words + offset : NULL;
}

guint32
sg_markv_read_definition (const SgMarkvCoder *self, guint32 id, guint opcode, guint word)
{
  const guint32 *words = find_definition (self, id);

  if (words == NULL || sg_spirv_opcode (words) != opcode || word >= sg_spirv_length (words))
    return 0;

  return words[word];
}

static guint32
get_member_type (const SgMarkvCoder *self, guint32 type, guint32 index)
{
  const guint32 *words = find_definition (self, type);
  guint opcode = words != NULL ? sg_spirv_opcode (words) : SpvOpNop;

  switch (opcode)
    {
    case SpvOpTypeStruct:
      return sg_markv_read_definition (self, type, opcode, 2 + MIN (index, G_MAXUINT16));

    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
      return sg_markv_read_definition (self, type, opcode, 2);

    default:
      return 0;
    }
}

static guint32
derived_type_key (guint opcode, guint32 first, guint32 second)
{
  return SG_MARKV_HASH (SG_MARKV_KEY_DERIVED_TYPE, opcode, first, second);
}

static guint32
follow_indexes (const SgMarkvCoder *self, guint32 type, gboolean are_ids)
{
  for (guint i = self->now.offset + FIRST_INDEX_WORD; i < self->position; i++)
    {
      guint32 word = self->binary->words[i];

      type = get_member_type (
          self, type, are_ids ? sg_markv_read_definition (self, word, SpvOpConstant, 3) : word);
    }

  return type;
}

static guint32
apply_rule (const SgMarkvCoder *self, const SgMarkvId *input)
{
  guint32 key;

  switch (self->now.opcode)
    {
    case SpvOpLoad:
      return input->value_type;

    case SpvOpCompositeExtract:
      return follow_indexes (self, input->type, FALSE);

    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
      key = derived_type_key (SpvOpTypePointer,
                              sg_markv_read_definition (self, input->type, SpvOpTypePointer, 2),
                              follow_indexes (self, input->value_type, TRUE));
      return sg_markv_memo_get (&self->facts, key);

    case SpvOpVectorShuffle:
      key = derived_type_key (SpvOpTypeVector, get_member_type (self, input->type, 0),
                              self->now.n_operands - 4);
      return sg_markv_memo_get (&self->facts, key);

    case SpvOpFunctionCall:
      return input->type;

    default:
      return 0;
    }
}

/* Instructions with the same key usually have the same type. */
static guint32
result_type_key (const SgMarkvCoder *self)
{
  const SgMarkvInstruction *now = &self->now;
  guint32 first = sg_markv_ids_get (&self->ids, now->inputs[0])->type;

  return SG_MARKV_HASH (SG_MARKV_KEY_RESULT_TYPE, now->operation, now->n_operands,
                        now->opcode == SpvOpFunctionCall ? now->inputs[0] : first,
                        sg_markv_ids_get (&self->ids, now->inputs[1])->type);
}

SgMarkvBasis
sg_markv_infer_type (const SgMarkvCoder *self, guint32 *type)
{
  const SgMarkvId *first = sg_markv_ids_get (&self->ids, self->now.inputs[0]);
  const SgMarkvId *second = sg_markv_ids_get (&self->ids, self->now.inputs[1]);

  if (self->now.n_inputs == 0)
    return SG_MARKV_BASIS_NONE;

  *type = apply_rule (self, first);
  if (*type != 0)
    return SG_MARKV_BASIS_RULE;

  *type = sg_markv_memo_get (&self->facts, result_type_key (self));
  if (*type != 0)
    return SG_MARKV_BASIS_MEMORY;

  *type = first->type != 0 && self->now.opcode != SpvOpSelect ? first->type : second->type;
  return *type != 0 ? SG_MARKV_BASIS_OPERAND : SG_MARKV_BASIS_NONE;
}

static SgMarkvClass
classify (const SgMarkvCoder *self)
{
  switch (self->now.opcode)
    {
    case SpvOpLabel:
      return SG_MARKV_CLASS_LABEL;

    case SpvOpVariable:
    case SpvOpFunctionParameter:
      return self->is_in_function ? SG_MARKV_CLASS_LOCAL : SG_MARKV_CLASS_GLOBAL;

    case SpvOpString:
    case SpvOpExtInstImport:
    case SpvOpFunction:
      return SG_MARKV_CLASS_OTHER;

    default:
      if (self->is_in_function)
        return SG_MARKV_CLASS_VALUE;
      if (self->now.opcode == SpvOpExtInst)
        return SG_MARKV_CLASS_OTHER;
      return self->now.type != 0 ? SG_MARKV_CLASS_CONSTANT : SG_MARKV_CLASS_TYPE;
    }
}

void
sg_markv_define_result (SgMarkvCoder *self)
{
  const SgMarkvInstruction *now = &self->now;
  const guint32 *words = self->binary->words + now->offset;
  SgMarkvId *record = sg_markv_ids_get (&self->ids, now->result);
  const guint32 *type_words = find_definition (self, now->type);
  guint32 pointee = sg_markv_read_definition (self, now->type, SpvOpTypePointer, 3);
  SgMarkvClass class = classify (self);
  gboolean is_useless =
      class == SG_MARKV_CLASS_LABEL || (class == SG_MARKV_CLASS_VALUE && type_words != NULL &&
                                        sg_spirv_opcode (type_words) == SpvOpTypeVoid);

  if (record->id == 0)
    return;

  if (now->n_inputs > 0 && now->type != 0 && self->is_in_function)
    sg_markv_memo_set (&self->facts, result_type_key (self), now->type);
  if ((now->opcode == SpvOpTypePointer || now->opcode == SpvOpTypeVector) && now->n_operands == 3)
    sg_markv_memo_set (&self->facts, derived_type_key (now->opcode, words[2], words[3]),
                       record->id);

  record->offset = now->offset;
  record->type = now->type;
  record->value_type = pointee != 0 ? pointee : now->type;
  sg_markv_ids_define (&self->ids, record, class,
                       is_useless ? SG_MARKV_ID_USED : SG_MARKV_ID_UNUSED);

  if (self->is_in_function)
    record->descriptor = now->type_descriptor;
  else
    {
      record->descriptor = now->digest;
      sg_markv_memo_set (&self->facts, SG_MARKV_HASH (SG_MARKV_KEY_DESCRIPTOR, now->digest),
                         record->id);
    }
}
