#include "config.h"

#include "codec/markv/sg-markv-coder-private.h"

#define FAR_RANK 12

/* An id that was in use in the earlier instruction comes back itself, unless another has taken its
 * part in this repetition. */
static inline guint32
find_twin (const SgMarkvCoder *self, const SgMarkvNote *old)
{
  const SgMarkvId *record = sg_markv_ids_get (&self->ids, old->value);

  return record->twin_distance == self->now.note - self->now.earlier ? record->twin : old->value;
}

/* A guess is a symbol: one that is to be replayed, or one that names an id outright. */
static inline SgMarkvSymbol
guess_id (const SgMarkvCoder *self, const SgMarkvNote *old)
{
  SgMarkvSymbol twin = SG_MARKV_SYMBOL (SG_MARKV_WAY_GUESS, find_twin (self, old));

  return old->replays ? SG_MARKV_SYMBOL (old->way, old->number) : twin;
}

/* Types and constants in use may be found by descriptor, so their symbols are not dependable. */
static inline gboolean
has_one_symbol (const SgMarkvId *record)
{
  return (record->state != SG_MARKV_ID_USED) | (record->class >= SG_MARKV_CLASS_LOCAL);
}

static inline gboolean
is_guessed (const SgMarkvId *record, guint32 id, SgMarkvSymbol symbol, SgMarkvSymbol guess)
{
  return (guess == SG_MARKV_SYMBOL (SG_MARKV_WAY_GUESS, id)) |
         ((guess == symbol) & has_one_symbol (record));
}

static guint32
find_by_descriptor (const SgMarkvCoder *self, guint32 descriptor)
{
  guint32 id =
      sg_markv_memo_get (&self->facts, SG_MARKV_HASH (SG_MARKV_KEY_DESCRIPTOR, descriptor));

  return sg_markv_ids_get (&self->ids, id)->state == SG_MARKV_ID_USED ? id : 0;
}

/* An id that is far down its list may lie close to its counterpart in the earlier instruction. */
static SgMarkvSymbol
locate_id (const SgMarkvCoder *self, guint32 id, guint32 counterpart, SgMarkvSymbol guess)
{
  SgMarkvSymbol listed = sg_markv_ids_locate (&self->ids, id, self->now.expected_type);
  SgMarkvSymbol near = id > counterpart ? SG_MARKV_SYMBOL (SG_MARKV_WAY_ABOVE, id - counterpart)
                                        : SG_MARKV_SYMBOL (SG_MARKV_WAY_BELOW, counterpart - id);

  if (listed == guess || (guint32) listed < FAR_RANK || id == counterpart)
    return listed;

  return near == guess || (guint32) near < (guint32) listed ? near : listed;
}

static SgMarkvSymbol
offer_id (const SgMarkvCoder *self,
          SgMarkvField *field,
          guint32 id,
          guint32 counterpart,
          SgMarkvSymbol guess)
{
  const SgMarkvId *record = sg_markv_ids_get (&self->ids, id);
  SgMarkvSymbol symbol = locate_id (self, id, counterpart, guess);
  gboolean is_hit = is_guessed (record, id, symbol, guess);
  gboolean prefers_guess = field->role == SG_MARKV_ROLE_TYPE && self->now.n_inputs > 0;

  if (is_hit && prefers_guess)
    sg_markv_field_offer (field, SG_MARKV_GUESS);
  if (!has_one_symbol (record) && find_by_descriptor (self, record->descriptor) == id)
    sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_DESCRIPTOR, record->descriptor));
  if (is_hit && !prefers_guess && (guint32) symbol >= 2)
    sg_markv_field_offer (field, SG_MARKV_GUESS);
  sg_markv_field_offer (field, symbol);
  if (is_hit && !prefers_guess && (guint32) symbol < 2)
    sg_markv_field_offer (field, SG_MARKV_GUESS);

  return symbol;
}

/* Reads a symbol, in which a guess stands for what was guessed, and finds its id. */
static inline SgMarkvSymbol
read_id (SgMarkvCoder *self,
         const SgMarkvField *field,
         guint32 counterpart,
         SgMarkvSymbol guess,
         guint32 *id)
{
  SgMarkvSymbol read = sg_markv_reader_get (self->reader, field);
  SgMarkvSymbol symbol = read == SG_MARKV_GUESS ? guess : read;
  gboolean is_found = TRUE;

  if (symbol >> 32 == SG_MARKV_WAY_GUESS)
    {
      *id = symbol;
      is_found = read == SG_MARKV_GUESS;
    }
  else if (symbol >> 32 == SG_MARKV_WAY_DESCRIPTOR)
    {
      *id = find_by_descriptor (self, symbol);
      is_found = *id != 0;
    }
  else if (symbol >> 32 == SG_MARKV_WAY_ABOVE)
    *id = counterpart + symbol;
  else if (symbol >> 32 == SG_MARKV_WAY_BELOW)
    *id = counterpart - symbol;
  else
    is_found = sg_markv_ids_resolve (&self->ids, symbol, self->now.expected_type, id);

  if (G_UNLIKELY (!is_found))
    sg_markv_coder_fail (self);

  return symbol;
}

/* Codes an id in a field that has its contexts, and takes note of it. Inlined, so that the
 * processor learns the branches of each role apart. */
G_ALWAYS_INLINE static inline guint32
code_field (SgMarkvCoder *self,
            SgMarkvField *field,
            const SgMarkvNote *old,
            SgMarkvSymbol guess,
            guint32 id)
{
  SgMarkvInstruction *now = &self->now;
  SgMarkvSymbol symbol = self->reader != NULL ? read_id (self, field, old->value, guess, &id)
                                              : offer_id (self, field, id, old->value, guess);
  SgMarkvId *record = sg_markv_ids_get (&self->ids, id);
  SgMarkvId *counterpart = sg_markv_ids_get (&self->ids, old->value);
  gboolean is_new = record->state != SG_MARKV_ID_USED;
  SgMarkvNote *note =
      sg_markv_coder_remember (self, old, id, is_guessed (record, id, symbol, guess));

  /* A new id is found the same way next time, and so is one that was found that way twice. */
  if (has_one_symbol (record) & (guess != SG_MARKV_SYMBOL (SG_MARKV_WAY_GUESS, id)))
    {
      note->way = symbol >> 32;
      note->number = symbol;
      note->replays = is_new | (symbol == SG_MARKV_SYMBOL (old->way, old->number));
    }

  if ((is_new | (id == old->value)) & (counterpart->id != 0))
    {
      counterpart->twin = id;
      counterpart->twin_distance = now->note - now->earlier;
    }

  now->last_form = sg_markv_id_get_form (record) + 32 * (id == self->ids.cursor);
  sg_markv_ids_touch (&self->ids, record, id);
  return id;
}

guint32
sg_markv_code_id (SgMarkvCoder *self, guint32 value)
{
  SgMarkvInstruction *now = &self->now;
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_ID);
  const SgMarkvNote *old = sg_markv_coder_recall (self);
  const SgMarkvId *record;

  if (sg_markv_coder_weigh_guess (self, field, old, FALSE))
    {
      guint32 site = SG_MARKV_HASH (now->operation, sg_markv_coder_get_place (self),
                                    MIN (self->ids.n_values, 3));

      SG_MARKV_CONTEXT (field, 1, site, MIN (now->n_operands, 16), now->last_form, self->previous,
                        sg_markv_coder_get_upcoming (self));
      SG_MARKV_CONTEXT (field, 2, site);
      SG_MARKV_CONTEXT (field, 3, self->is_in_function);
    }

  value = code_field (self, field, old, guess_id (self, old), value);
  record = sg_markv_ids_get (&self->ids, value);

  if (now->n_inputs < G_N_ELEMENTS (now->inputs))
    now->inputs[now->n_inputs++] = value;
  if (record->value_type != 0)
    now->expected_type = record->value_type;
  now->last = record->descriptor;
  now->digest = sg_markv_mix (now->digest, record->descriptor);
  return value;
}

/* Where results have been counting on, the next value is expected to do the same. */
guint32
sg_markv_code_result (SgMarkvCoder *self, guint32 value)
{
  const SgMarkvSymbol next = SG_MARKV_SYMBOL (SG_MARKV_WAY_UNSEEN_NEXT, 0);
  SgMarkvInstruction *now = &self->now;
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_RESULT);
  const SgMarkvNote *old = sg_markv_coder_recall (self);
  const SgMarkvNote *note = &self->notes[now->note + now->operand];
  gboolean is_obvious = self->is_in_function && (self->habit & 15) == 0 &&
                        now->opcode != SpvOpLabel && now->opcode != SpvOpVariable &&
                        self->ids.cursor == self->ids.fresh;

  if (sg_markv_coder_weigh_guess (self, field, old, is_obvious))
    {
      guint32 site = SG_MARKV_HASH (now->opcode, self->is_in_function, self->habit & 3);

      SG_MARKV_CONTEXT (field, 1, site, sg_markv_coder_get_upcoming (self), self->previous,
                        self->generator);
      SG_MARKV_CONTEXT (field, 2, site, sg_markv_coder_get_upcoming (self));
      SG_MARKV_CONTEXT (field, 3, 0);
    }

  now->result = code_field (self, field, old, is_obvious ? next : guess_id (self, old), value);
  if (now->last_form == SG_MARKV_ID_UNSEEN && now->result == self->ids.cursor)
    {
      self->ids.fresh = now->result;
      self->habit = self->habit << 1 | (SG_MARKV_SYMBOL (note->way, note->number) != next);
    }

  return now->result;
}

guint32
sg_markv_code_type (SgMarkvCoder *self, guint32 value)
{
  SgMarkvInstruction *now = &self->now;
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_TYPE);
  const SgMarkvNote *old = sg_markv_coder_recall (self);
  guint32 inferred = 0;
  SgMarkvBasis basis = sg_markv_infer_type (self, &inferred);
  SgMarkvSymbol guess = basis == SG_MARKV_BASIS_NONE
                            ? guess_id (self, old)
                            : SG_MARKV_SYMBOL (SG_MARKV_WAY_GUESS, inferred);

  if (sg_markv_coder_weigh_guess (self, field, old, basis >= SG_MARKV_BASIS_MEMORY))
    {
      guint32 site = SG_MARKV_HASH (now->operation, basis, self->is_in_function);

      SG_MARKV_CONTEXT (field, 1, site, MIN (now->n_operands, 16),
                        basis == SG_MARKV_BASIS_NONE
                            ? self->signature
                            : sg_markv_ids_get (&self->ids, inferred)->descriptor);
      SG_MARKV_CONTEXT (field, 2, site);
      SG_MARKV_CONTEXT (field, 3, basis);
    }

  now->type = code_field (self, field, old, guess, value);
  now->last = now->type_descriptor = sg_markv_ids_get (&self->ids, now->type)->descriptor;
  now->digest = sg_markv_mix (now->digest, now->last);
  return now->type;
}
