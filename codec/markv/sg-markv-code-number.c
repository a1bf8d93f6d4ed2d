#include "config.h"

#include "codec/markv/sg-markv-coder-private.h"

#include <math.h>

/* Digits beyond this save nothing over a float's own bits. */
#define MAX_DIGITS (1u << 22)

static const float powers_of_ten[SG_MARKV_MAX_DECIMALS + 1] = { 1e0f, 1e1f, 1e2f, 1e3f, 1e4f,
                                                                1e5f, 1e6f, 1e7f, 1e8f, 1e9f };

typedef union
{
  float real;
  guint32 bits;
} Float;

/* Both operands are exact, so every IEEE 754 machine gets the same quotient. */
static guint32
from_decimal (guint32 number, guint n_places)
{
  Float quotient = { .real = (float) (number >> 1) / powers_of_ten[n_places] };

  return quotient.bits | number << 31;
}

/* Most floats were typed as short decimals. */
static SgMarkvSymbol
describe_float (guint32 value)
{
  double size = fabs ((Float){ .bits = value }.real);

  for (guint n_places = 0; n_places <= SG_MARKV_MAX_DECIMALS; n_places++)
    {
      double digits = size * powers_of_ten[n_places] + 0.5;
      guint32 number;

      if (!(digits < MAX_DIGITS))
        break;

      number = (guint32) digits << 1 | value >> 31;
      if (from_decimal (number, n_places) == value)
        return SG_MARKV_SYMBOL (SG_MARKV_WAY_DECIMAL + n_places, number);
    }

  return SG_MARKV_SYMBOL (SG_MARKV_WAY_FLOAT, value);
}

static SgMarkvSymbol
describe_integer (guint32 value, guint32 last)
{
  guint32 up = value - last;
  guint32 down = last - value;

  if (value <= MIN (up, down))
    return SG_MARKV_SYMBOL (SG_MARKV_WAY_NUMBER, value);

  return up <= down ? SG_MARKV_SYMBOL (SG_MARKV_WAY_UP, up)
                    : SG_MARKV_SYMBOL (SG_MARKV_WAY_DOWN, down);
}

static void
offer_number (SgMarkvCoder *self,
              SgMarkvField *field,
              guint kind,
              guint32 value,
              guint32 guess,
              guint32 last)
{
  gboolean is_float = kind == SG_SPIRV_TYPED_NUMBER &&
                      sg_markv_read_definition (self, self->now.type, SpvOpTypeFloat, 2) == 32;

  /* No line number is worth learning. */
  if (self->now.opcode != SpvOpLine || self->now.operand != 2)
    sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_VALUE, value));
  if (value == guess)
    sg_markv_field_offer (field, SG_MARKV_GUESS);
  sg_markv_field_offer (field, is_float ? describe_float (value) : describe_integer (value, last));
}

static guint32
resolve_number (SgMarkvCoder *self, SgMarkvSymbol symbol, guint32 guess, guint32 last)
{
  guint way = symbol >> 32;
  guint32 number = symbol;

  switch (way)
    {
    case SG_MARKV_WAY_GUESS:
      return guess;

    case SG_MARKV_WAY_VALUE:
    case SG_MARKV_WAY_NUMBER:
    case SG_MARKV_WAY_FLOAT:
      return number;

    case SG_MARKV_WAY_UP:
      return last + number;

    case SG_MARKV_WAY_DOWN:
      return last - number;

    default:
      if (way - SG_MARKV_WAY_DECIMAL <= SG_MARKV_MAX_DECIMALS && number >> 1 < MAX_DIGITS)
        return from_decimal (number, way - SG_MARKV_WAY_DECIMAL);

      sg_markv_coder_fail (self);
      return 0;
    }
}

guint32
sg_markv_code_number (SgMarkvCoder *self, guint kind, guint32 value)
{
  SgMarkvInstruction *now = &self->now;
  gboolean is_enum = kind >= SG_SPIRV_EXTENDED;
  SgMarkvField *field =
      sg_markv_coder_add_field (self, is_enum ? SG_MARKV_ROLE_ENUM : SG_MARKV_ROLE_NUMBER);
  const SgMarkvNote *old = sg_markv_coder_recall (self);
  guint32 sort = kind == SG_SPIRV_TYPED_NUMBER ? now->last : now->selector;
  guint32 site = SG_MARKV_HASH (now->opcode, sg_markv_coder_get_place (self), sort);
  guint32 key = SG_MARKV_HASH (SG_MARKV_KEY_NUMBER, site);
  guint32 last = sg_markv_memo_get (&self->facts, key);
  guint32 guess = old->replays ? last + old->number : old->value;
  SgMarkvNote *note;

  if (sg_markv_coder_weigh_guess (self, field, old, FALSE))
    {
      guint count = MIN (now->n_operands, 16);

      SG_MARKV_CONTEXT (field, 1, site, count, now->last_form, now->last, last);
      SG_MARKV_CONTEXT (field, 2, site, count);
      SG_MARKV_CONTEXT (field, 3, kind);
    }

  if (self->reader != NULL)
    value = resolve_number (self, sg_markv_reader_get (self->reader, field), guess, last);
  else
    offer_number (self, field, kind, value, guess, last);

  /* A number that took the same step twice is expected to take it again. */
  note = sg_markv_coder_remember (self, old, value, value == guess);
  note->number = value - last;
  note->replays = (note->number == old->number) & (value != old->value);
  sg_markv_memo_set (&self->facts, key, value);

  if (kind == SG_SPIRV_EXTENDED)
    {
      now->operation = SG_MARKV_HASH (now->last, value);
      now->n_inputs = now->inputs[0] = 0;
    }
  if (is_enum)
    now->selector = sg_markv_mix (kind, value);
  now->last = value;
  now->last_form = 0;
  now->digest = sg_markv_mix (now->digest, value);
  return value;
}
