#include "config.h"

#include "codec/markv/sg-markv-stream.h"

/* At least the next 57 bits, which is enough for a code and its extra bits. */
static inline guint64
peek (const SgMarkvReader *self)
{
  guint64 offset = self->position / 8;
  guint64 window = 0;

  if (G_LIKELY (offset + sizeof window <= self->size))
    memcpy (&window, self->bytes + offset, sizeof window);
  else
    for (guint i = 0; offset + i < self->size; i++)
      window |= GUINT64_TO_BE ((guint64) self->bytes[offset + i] << (56 - 8 * i));

  return GUINT64_FROM_BE (window) << self->position % 8;
}

/* Takes up to 32 bits off the top of what peek() gave. */
static inline guint32
take (SgMarkvReader *self, guint64 *window, guint length, SgMarkvObserver *observer)
{
  guint32 bits = *window >> 32 >> (32 - length);

  if (observer != NULL)
    sg_markv_observer_add_code (observer, bits, length);

  *window <<= length;
  self->position += length;
  return bits;
}

static inline const SgMarkvCode *
look_up (const SgMarkvTable *table, guint bits)
{
  const SgMarkvCode *code =
      sg_markv_table_get_codes (table) + table->index[bits >> table->index_shift];

  while ((bits - code->start) >> (SG_MARKV_MAX_CODE_LENGTH - code->length) != 0)
    code++;

  return code;
}

static SgMarkvSymbol
take_plain (SgMarkvReader *self, SgMarkvObserver *observer)
{
  guint64 window = peek (self);
  guint32 bits = take (self, &window, SG_MARKV_WAY_BITS + SG_MARKV_BUCKET_BITS, observer);
  guint bucket = bits & ((1 << SG_MARKV_BUCKET_BITS) - 1);
  guint32 extra = take (self, &window, sg_markv_bucket_extra_bits (bucket), observer);

  return SG_MARKV_SYMBOL (bits >> SG_MARKV_BUCKET_BITS, sg_markv_bucket_start (bucket) | extra);
}

/* Compiled twice, so that the usual case has no trace of an observer. */
G_ALWAYS_INLINE static inline SgMarkvSymbol
read_field (SgMarkvReader *self, const SgMarkvField *field, SgMarkvObserver *observer)
{
  guint may_imply = field->may_be_sure & self->is_calm;
  guint n_escapes = 0;
  SgMarkvSymbol symbol;

  for (guint level = field->first_level; level < SG_MARKV_N_CONTEXTS; level++)
    {
      const SgMarkvTable *table = sg_markv_model_find_table (self->model, field->contexts[level]);
      const SgMarkvCode *code;
      guint64 window;
      guint mask;

      if (table == NULL)
        continue;

      /* An implied code reads as zeros, and has no length. */
      window = peek (self);
      mask = (may_imply & table->is_sure) - 1;
      code = look_up (table, window >> (64 - SG_MARKV_MAX_CODE_LENGTH) & mask);
      take (self, &window, code->length & mask, observer);
      symbol = sg_markv_code_get_symbol (code);
      if (symbol != SG_MARKV_ESCAPE)
        {
          symbol |= take (self, &window, code->n_extra, observer);
          if (observer != NULL)
            sg_markv_observer_end_field (observer, symbol, level, n_escapes);
          return symbol;
        }

      may_imply = FALSE;
      n_escapes++;
    }

  symbol = take_plain (self, observer);
  if (observer != NULL)
    sg_markv_observer_end_field (observer, symbol, SG_MARKV_LEVEL_PLAIN, n_escapes);
  return symbol;
}

SgMarkvSymbol
sg_markv_reader_get_observed (SgMarkvReader *self, const SgMarkvField *field)
{
  sg_markv_observer_begin_field (self->observer, field, self->position);
  if (!sg_markv_reader_presumes (self, field))
    return read_field (self, field, self->observer);

  sg_markv_observer_end_field (self->observer, SG_MARKV_GUESS, SG_MARKV_LEVEL_PRESUMED, 0);
  return SG_MARKV_GUESS;
}

SgMarkvSymbol
sg_markv_reader_get_unobserved (SgMarkvReader *self, const SgMarkvField *field)
{
  return read_field (self, field, NULL);
}
