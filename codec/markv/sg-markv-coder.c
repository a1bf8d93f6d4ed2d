#include "config.h"

#include "codec/markv/sg-markv-coder-private.h"

/* After this many guessed heads in a row, no better place to guess from is looked for. */
#define SETTLED_STREAK 32
#define MAX_STREAK 64

static void
init_memo (SgMarkvMemo *memo, guint n_instructions)
{
  guint n_slots = 1u << CLAMP (sg_markv_magnitude (n_instructions) + 2, 10, 16);

  memo->slots = g_malloc0_n (n_slots, sizeof *memo->slots);
  memo->mask = n_slots - 1;
}

void
sg_markv_coder_init (SgMarkvCoder *self,
                     const SgMarkvModel *model,
                     SgSpirvBinary *binary,
                     SgMarkvReader *reader)
{
  *self = (SgMarkvCoder){
    .model = model,
    .reader = reader,
    .binary = binary,
    .capacity = binary->n_words,
    .position = SG_SPIRV_HEADER_WORDS,
    .fields_capacity = 16,
    .n_notes = 1,
    .notes_capacity = 512,
    .generator = binary->words[SG_SPIRV_HEADER_GENERATOR] >> 16,
  };
  self->fields = g_new (SgMarkvField, self->fields_capacity);
  self->notes = g_new (SgMarkvNote, self->notes_capacity);
  self->notes[0] = (SgMarkvNote){ 0 };
  self->text.bytes = g_byte_array_sized_new (256);
  self->text.starts = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 32);
  if (reader == NULL)
    self->text.parser = sg_markv_text_parser_new (model, binary->n_words);

  sg_markv_ids_init (&self->ids, binary->words[SG_SPIRV_HEADER_BOUND]);
  init_memo (&self->facts, binary->n_instructions);
  init_memo (&self->places, binary->n_instructions);
}

void
sg_markv_coder_clear (SgMarkvCoder *self)
{
  g_free (self->fields);
  g_free (self->notes);
  g_free (self->facts.slots);
  g_free (self->places.slots);
  g_clear_pointer (&self->text.bytes, g_byte_array_unref);
  g_clear_pointer (&self->text.starts, g_array_unref);
  g_clear_pointer (&self->text.parser, sg_markv_text_parser_free);
  sg_markv_ids_clear (&self->ids);
}

gboolean
sg_markv_coder_reserve_words (SgMarkvCoder *self, guint n_words)
{
  guint end = self->position + n_words;

  if (end - self->now.offset > SG_SPIRV_MAX_INSTRUCTION_WORDS)
    self->failure = N_ ("the instruction is longer than SPIR-V allows");
  else if (end > SG_SPIRV_MAX_WORDS)
    self->failure = N_ ("the module is larger than the limit");
  else if (end > self->capacity)
    {
      self->capacity = MAX (2 * end, 1024);
      self->binary->words = g_renew (guint32, self->binary->words, self->capacity);
    }

  return self->failure == NULL;
}

static gboolean
has_failed (SgMarkvCoder *self)
{
  return self->failure != NULL ||
         (self->reader != NULL && sg_markv_reader_has_overrun (self->reader));
}

/* Strings in OpSwitch would make the operand count depend on the width of its selector. */
static guint
next_kind (const SgMarkvCoder *self, SgSpirvWalk *walk)
{
  guint kind = sg_spirv_walk_next (walk);

  return kind == SG_SPIRV_STRING && self->now.opcode == SpvOpSwitch ? SG_SPIRV_NUMBER : kind;
}

/* Counts the operands, a string as one, and returns the head. */
static guint32
measure_instruction (SgMarkvCoder *self)
{
  const guint32 *words = self->binary->words + self->now.offset;
  SgMarkvInstruction *now = &self->now;
  guint length = sg_spirv_length (words);
  guint32 raw = 0;
  SgSpirvWalk walk;

  now->opcode = sg_spirv_opcode (words);
  sg_spirv_walk_init (&walk, &self->model->grammar, now->opcode);
  for (guint i = 1; i < length && raw == 0; now->n_operands++)
    {
      guint kind = next_kind (self, &walk);
      guint size = kind == SG_SPIRV_STRING ? sg_spirv_measure_string (words + i, length - i) : 1;

      sg_spirv_walk_feed (&walk, kind, words[i]);
      raw = size == 0 ? SG_MARKV_HEAD_IS_RAW : 0;
      i += size;
    }

  if (raw != 0)
    now->n_operands = length - 1;

  return now->opcode << SG_MARKV_HEAD_OPCODE_SHIFT | raw |
         MIN (now->n_operands, SG_MARKV_HEAD_COUNT);
}

static guint32
get_recent_head (const SgMarkvCoder *self, guint rank)
{
  return self->recent_heads[(self->n_heads - 1 - rank) % SG_MARKV_N_RECENT_HEADS];
}

static void
offer_head (const SgMarkvCoder *self, SgMarkvField *field, guint32 head, guint32 guess)
{
  sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_VALUE, head));
  if (head == guess)
    sg_markv_field_offer (field, SG_MARKV_GUESS);

  for (guint rank = 0; rank < SG_MARKV_N_RECENT_HEADS; rank++)
    if (get_recent_head (self, rank) == head)
      {
        sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_RECENT, rank));
        break;
      }
}

static guint32
read_head (SgMarkvCoder *self, const SgMarkvField *field, guint32 guess)
{
  SgMarkvSymbol symbol = sg_markv_reader_get (self->reader, field);
  guint way = sg_markv_way (symbol);
  guint32 number = symbol;

  self->reader->is_calm = (symbol & SG_MARKV_SURPRISE) == 0;
  if (way == SG_MARKV_WAY_VALUE && number >> SG_MARKV_HEAD_OPCODE_SHIFT <= G_MAXUINT16)
    return number;
  if (way == SG_MARKV_WAY_RECENT && number < SG_MARKV_N_RECENT_HEADS)
    return get_recent_head (self, number);
  if (way != SG_MARKV_WAY_GUESS)
    sg_markv_coder_fail (self);

  return guess;
}

static guint32
code_head (SgMarkvCoder *self, const SgMarkvNote *old)
{
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_OPCODE);
  guint depth = MIN (self->ids.n_values, 3);
  guint upcoming = sg_markv_coder_get_upcoming (self);
  guint32 head;

  sg_markv_coder_weigh_guess (self, field, old, FALSE);
  SG_MARKV_CONTEXT (field, 1, self->signature, depth, upcoming, self->generator);
  SG_MARKV_CONTEXT (field, 2, self->previous, self->is_in_function);
  SG_MARKV_CONTEXT (field, 3, self->is_in_function);

  if (self->reader != NULL)
    return read_head (self, field, old->value);

  head = measure_instruction (self);
  offer_head (self, field, head, old->value);
  return head;
}

static void
code_count (SgMarkvCoder *self)
{
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_COUNT);
  SgMarkvSymbol symbol =
      SG_MARKV_SYMBOL (SG_MARKV_WAY_NUMBER, self->now.n_operands - SG_MARKV_HEAD_COUNT);

  for (guint level = 0; level < SG_MARKV_N_CONTEXTS; level++)
    SG_MARKV_CONTEXT (field, level, level < SG_MARKV_N_CONTEXTS - 1 ? self->now.opcode : 0);

  if (self->reader != NULL)
    symbol = sg_markv_reader_get (self->reader, field);
  else
    sg_markv_field_offer (field, symbol);

  if (symbol >> 32 == SG_MARKV_WAY_NUMBER && (guint32) symbol <= SG_SPIRV_MAX_INSTRUCTION_WORDS)
    self->now.n_operands = SG_MARKV_HEAD_COUNT + (guint32) symbol;
  else
    sg_markv_coder_fail (self);
}

/* Codes the opcode and count, and settles which earlier instruction the operands are guessed
 * from. Returns the head. */
static guint32
begin_instruction (SgMarkvCoder *self)
{
  SgMarkvInstruction *now = &self->now;
  SgMarkvNote old = self->notes[self->expected];
  guint32 head = code_head (self, &old);
  guint32 key = SG_MARKV_HASH (SG_MARKV_KEY_HEAD, head);
  guint latest = sg_markv_memo_get (&self->places, key);
  gboolean is_hit = head == old.value;

  now->opcode = now->operation = now->digest = head >> SG_MARKV_HEAD_OPCODE_SHIFT;
  if ((head & SG_MARKV_HEAD_COUNT) < SG_MARKV_HEAD_COUNT)
    now->n_operands = head & SG_MARKV_HEAD_COUNT;
  else if (!has_failed (self))
    code_count (self);

  if (self->n_notes + now->n_operands >= self->notes_capacity)
    {
      self->notes_capacity = 2 * (self->n_notes + now->n_operands);
      self->notes = g_renew (SgMarkvNote, self->notes, self->notes_capacity);
    }

  now->note = self->n_notes;
  now->earlier = is_hit ? self->expected : latest;
  if (latest == 0)
    self->recent_heads[self->n_heads++ % SG_MARKV_N_RECENT_HEADS] = head;
  sg_markv_memo_set (&self->places, key, now->note);
  sg_markv_coder_remember (self, &old, head, is_hit)->number = now->n_operands;
  self->n_notes += 1 + now->n_operands;
  self->streak = MIN (self->streak + 1, MAX_STREAK) * is_hit;
  sg_markv_ids_reserve (&self->ids, now->n_operands);
  return head;
}

static void
code_word (SgMarkvCoder *self, SgSpirvWalk *walk, guint kind)
{
  guint32 *word = &self->binary->words[self->position++];
  guint32 value = self->reader == NULL ? *word : 0;

  if (kind == SG_SPIRV_RESULT)
    value = sg_markv_code_result (self, value);
  else if (sg_spirv_kind_is_id (kind))
    value = sg_markv_code_id (self, value);
  else
    {
      value = sg_markv_code_number (self, kind, value);
      sg_spirv_walk_feed (walk, kind, value);
    }

  *word = value;
  if (self->now.opcode == SpvOpSwitch && self->now.operand == 1)
    walk->is_wide = sg_markv_read_definition (self, sg_markv_ids_get (&self->ids, value)->type,
                                              SpvOpTypeInt, 2) > 32;
}

static void
code_type (SgMarkvCoder *self)
{
  guint32 *word = &self->binary->words[self->now.offset + 1];

  self->now.operand = 1;
  *word = sg_markv_code_type (self, self->reader == NULL ? *word : 0);
}

/* The type comes after the result or, where it follows from the operands, after those. */
static void
code_operands (SgMarkvCoder *self, gboolean is_raw)
{
  SgMarkvInstruction *now = &self->now;
  guint before_type = 0;
  SgSpirvWalk walk;

  now->expected_type = sg_markv_ids_peek_value (&self->ids)->value_type;
  sg_spirv_walk_init (&walk, &self->model->grammar, now->opcode);

  for (guint i = 1; i <= now->n_operands && !has_failed (self); i++)
    {
      guint kind = is_raw ? SG_SPIRV_NUMBER : next_kind (self, &walk);

      now->operand = i;
      if (kind == SG_SPIRV_TYPE && i == 1)
        {
          gboolean is_late = self->is_in_function && now->opcode != SpvOpVariable;

          before_type = is_late ? now->n_operands : MIN (2, now->n_operands);
          self->position++;
        }
      else if (kind == SG_SPIRV_STRING)
        sg_markv_code_string (self);
      else
        code_word (self, &walk, kind);

      if (i == before_type && !has_failed (self))
        code_type (self);
    }
}

/* Picks the instruction that the next should repeat: the one that last came after the same
 * eight, or else the same two, or else the one after this one's counterpart. */
static void
choose_expected (SgMarkvCoder *self, guint32 signature)
{
  guint32 pair_key = SG_MARKV_HASH (SG_MARKV_KEY_PAIR, self->signature, signature);
  guint32 trail_key;
  guint found = 0;

  self->signature = signature;
  self->trail = (self->trail << 4) + signature;
  trail_key = SG_MARKV_HASH (SG_MARKV_KEY_TRAIL, self->trail);

  if (self->streak < SETTLED_STREAK)
    found = sg_markv_memo_get (&self->places, trail_key);
  if (found == 0 && self->streak < 2)
    found = sg_markv_memo_get (&self->places, pair_key);
  if (found == 0 && self->now.earlier != 0)
    found = self->now.earlier + 1 + self->notes[self->now.earlier].number;

  self->expected = found;
  sg_markv_memo_set (&self->places, pair_key, self->n_notes);
  sg_markv_memo_set (&self->places, trail_key, self->n_notes);
}

static void
end_instruction (SgMarkvCoder *self, guint32 head)
{
  SgMarkvInstruction *now = &self->now;

  self->binary->words[now->offset] = (self->position - now->offset) << 16 | now->opcode;
  if (now->result != 0)
    sg_markv_define_result (self);

  if (now->opcode == SpvOpFunction)
    self->is_in_function = TRUE;
  else if (now->opcode == SpvOpFunctionEnd)
    {
      self->is_in_function = FALSE;
      sg_markv_ids_end_function (&self->ids);
    }

  self->previous = now->operation;
  choose_expected (self, SG_MARKV_HASH (head, now->operation, now->type_descriptor, now->selector));
}

const guint32 *
sg_markv_coder_step (SgMarkvCoder *self)
{
  guint32 head;

  self->now = (SgMarkvInstruction){ .offset = self->position };
  self->n_fields = 0;

  head = begin_instruction (self);
  if (sg_markv_coder_reserve_words (self, 1 + self->now.n_operands))
    {
      self->position++;
      code_operands (self, (head & SG_MARKV_HEAD_IS_RAW) != 0);
    }

  if (has_failed (self))
    return NULL;

  end_instruction (self, head);
  return self->binary->words + self->now.offset;
}
