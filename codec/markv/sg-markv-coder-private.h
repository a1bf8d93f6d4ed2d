#pragma once

#include <glib/gi18n.h>
#include <spirv/unified1/spirv.h>

#include "codec/markv/sg-markv-coder.h"

G_BEGIN_DECLS

/* Later operands always cost a bit, which bounds what a small file can expand to. */
#define SG_MARKV_MAX_SURE_OPERAND 20
#define SG_MARKV_MAX_TRUST 16

/* From this trust and streak on, a guess has a context of its own; and from these, is presumed. */
#define SG_MARKV_HOPEFUL_TRUST 1
#define SG_MARKV_HOPEFUL_STREAK 4
#define SG_MARKV_CERTAIN_TRUST 8
#define SG_MARKV_CERTAIN_STREAK 8

/* The first value of the hashes that serve as keys of memos. */
enum
{
  SG_MARKV_KEY_DESCRIPTOR = 100,
  SG_MARKV_KEY_DERIVED_TYPE,
  SG_MARKV_KEY_RESULT_TYPE,
  SG_MARKV_KEY_NUMBER,
  SG_MARKV_KEY_HEAD,
  SG_MARKV_KEY_PAIR,
  SG_MARKV_KEY_TRAIL,
};

/* How a result type was guessed. */
typedef enum
{
  SG_MARKV_BASIS_NONE,
  SG_MARKV_BASIS_OPERAND,
  SG_MARKV_BASIS_MEMORY,
  SG_MARKV_BASIS_RULE,
} SgMarkvBasis;

/* Each codes the operand at hand. @value means nothing when decoding. */
guint32 sg_markv_code_id (SgMarkvCoder *self, guint32 value);
guint32 sg_markv_code_result (SgMarkvCoder *self, guint32 value);
guint32 sg_markv_code_type (SgMarkvCoder *self, guint32 value);
guint32 sg_markv_code_number (SgMarkvCoder *self, guint kind, guint32 value);
void sg_markv_code_string (SgMarkvCoder *self);

/* Makes room for more words of the instruction at hand, or fails. */
gboolean sg_markv_coder_reserve_words (SgMarkvCoder *self, guint n_words);

/* Enters the result of the finished instruction among the ids. */
void sg_markv_define_result (SgMarkvCoder *self);
SgMarkvBasis sg_markv_infer_type (const SgMarkvCoder *self, guint32 *type);

/* A word of the instruction that defined @id, if it has this opcode and is long enough; else 0. */
guint32 sg_markv_read_definition (const SgMarkvCoder *self, guint32 id, guint opcode, guint word);

/* Hashes up to seven arguments. The loop unrolls, and the products do not wait for one another. */
#define SG_MARKV_HASH(...)                                                                         \
  sg_markv_hash ((const guint32[]){ __VA_ARGS__ },                                                 \
                 sizeof ((const guint32[]){ __VA_ARGS__ }) / sizeof (guint32))

static inline guint32
sg_markv_hash (const guint32 *values, guint n_values)
{
  static const guint32 factors[] = { 0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f,
                                     0x165667b1, 0x7feb352d, 0x846ca68b };
  guint32 sum = 0;

#pragma GCC unroll 8
  for (guint i = 0; i < n_values; i++)
    sum += values[i] * factors[i];

  return sum ^ sum >> 15;
}

/* Sets a field's context at one level. */
#define SG_MARKV_CONTEXT(field, level, ...)                                                        \
  ((field)->contexts[level] = SG_MARKV_HASH ((field)->role * 8 + (level), __VA_ARGS__))

static inline guint32
sg_markv_memo_get (const SgMarkvMemo *self, guint32 key)
{
  return self->slots[key & self->mask].key == key ? self->slots[key & self->mask].value : 0;
}

static inline void
sg_markv_memo_set (SgMarkvMemo *self, guint32 key, guint32 value)
{
  self->slots[key & self->mask].key = key;
  self->slots[key & self->mask].value = value;
}

/* 0 for 0, then one more for each doubling. */
static inline guint
sg_markv_magnitude (guint32 number)
{
  return 63 - __builtin_clzll ((guint64) number << 1 | 1);
}

static inline void
sg_markv_coder_fail (SgMarkvCoder *self)
{
  if (self->failure == NULL)
    self->failure = N_ ("the code there stands for nothing");
}

/* Starts a field of the operand at hand. Decoding needs only one at a time. */
static inline SgMarkvField *
sg_markv_coder_add_field (SgMarkvCoder *self, SgMarkvRole role)
{
  SgMarkvField *field;

  if (self->reader == NULL && self->n_fields == self->fields_capacity)
    {
      self->fields_capacity *= 2;
      self->fields = g_renew (SgMarkvField, self->fields, self->fields_capacity);
    }

  field = &self->fields[self->reader == NULL ? self->n_fields++ : 0];
  field->role = role;
  field->operand = self->now.operand;
  field->may_be_sure = role >= SG_MARKV_ROLE_RESULT && role < SG_MARKV_ROLE_TEXT &&
                       self->now.operand <= SG_MARKV_MAX_SURE_OPERAND;
  field->is_presumed = FALSE;
  field->first_level = 0;
  field->n_choices = 0;
  return field;
}

/* The note from which the operand at hand is guessed. */
static inline const SgMarkvNote *
sg_markv_coder_recall (const SgMarkvCoder *self)
{
  const SgMarkvInstruction *now = &self->now;

  if (now->operand <= self->notes[now->earlier].number)
    return &self->notes[now->earlier + now->operand];

  return &self->notes[now->operand > 4 ? now->note + now->operand - 2 : 0];
}

/* Writes the note of the operand at hand, which was guessed from @old. */
static inline SgMarkvNote *
sg_markv_coder_remember (SgMarkvCoder *self, const SgMarkvNote *old, guint32 value, gboolean is_hit)
{
  SgMarkvNote *note = &self->notes[self->now.note + self->now.operand];

  *note = (SgMarkvNote){ value, .trust = MIN (old->trust + 1, SG_MARKV_MAX_TRUST) * is_hit };
  self->now.has_miss |= !is_hit;
  return note;
}

/* Where code has begun to repeat, gives a field a first context that says how far the guess from
 * @old can be relied on. Where it has long done so, or @is_obvious, presumes the guess. Says
 * whether the other contexts are needed. */
static inline gboolean
sg_markv_coder_weigh_guess (const SgMarkvCoder *self,
                            SgMarkvField *field,
                            const SgMarkvNote *old,
                            gboolean is_obvious)
{
  guint streak = self->streak;

  field->is_presumed =
      field->may_be_sure &
      (is_obvious | ((old->trust >= SG_MARKV_CERTAIN_TRUST) & (streak >= SG_MARKV_CERTAIN_STREAK)));
  if (self->reader != NULL && sg_markv_reader_presumes (self->reader, field))
    return FALSE;

  field->first_level = (old->trust < SG_MARKV_HOPEFUL_TRUST) | (streak < SG_MARKV_HOPEFUL_STREAK);
  if (field->first_level == 0)
    SG_MARKV_CONTEXT (field, 0, sg_markv_magnitude (old->trust), sg_markv_magnitude (streak),
                      self->now.has_miss);

  return TRUE;
}

/* The operand's number, with the tail of a long list folded onto two. */
static inline guint
sg_markv_coder_get_place (const SgMarkvCoder *self)
{
  return self->now.operand < 16 ? self->now.operand : 16 + self->now.operand % 2;
}

static inline guint
sg_markv_id_get_form (const SgMarkvId *self)
{
  return self->class * 4 + self->state;
}

/* Compilers number ids as they need them, so the next id tells what is needed next. */
static inline guint
sg_markv_coder_get_upcoming (const SgMarkvCoder *self)
{
  return sg_markv_id_get_form (sg_markv_ids_get (&self->ids, self->ids.cursor + 1));
}

G_END_DECLS
