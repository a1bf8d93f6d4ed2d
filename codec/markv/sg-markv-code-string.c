#include "config.h"

#include "codec/markv/sg-markv-coder-private.h"

/* A string is a row of pieces: a byte, a word of the model, or a copy of earlier text. */

/* What the last pieces were: a byte, or one of these. */
enum
{
  MARK_START = 256,
  MARK_COPY,
  MARK_FIRST_WORD,
};

typedef struct
{
  guint start; /* of the string, in the text */
  guint end;   /* of the part that has been coded */
  guint32 marks[2];
  gboolean is_source;
} String;

/* Bytes beyond ASCII matter only as parts of UTF-8. */
static guint
mark_byte (guint8 byte)
{
  return byte < 0x80 ? byte : byte < 0xc0 ? 0x80 : byte & 0xf0;
}

static guint
classify_byte (guint8 byte)
{
  if (g_ascii_isalpha (byte))
    return g_ascii_islower (byte) ? 'a' : 'A';

  return g_ascii_isdigit (byte) ? '0' : mark_byte (byte);
}

static void
push_mark (String *string, guint32 mark)
{
  string->marks[1] = string->marks[0];
  string->marks[0] = mark;
}

static SgMarkvSymbol
code_piece (SgMarkvCoder *self, const String *string, SgMarkvSymbol symbol)
{
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_TEXT);
  const guint32 *marks = string->marks;
  guint8 last = string->end > string->start ? self->text.bytes->data[string->end - 1] : 0;
  guint32 sort = string->is_source ? 0 : self->now.opcode;

  SG_MARKV_CONTEXT (field, 0, sort, marks[0], marks[1]);
  SG_MARKV_CONTEXT (field, 1, string->is_source, marks[0]);
  SG_MARKV_CONTEXT (field, 2, string->is_source, classify_byte (last), marks[0] > MARK_COPY);
  SG_MARKV_CONTEXT (field, 3, 0);

  if (self->reader != NULL)
    return sg_markv_reader_get (self->reader, field);

  if (symbol >> 32 != SG_MARKV_WAY_VALUE || (guint32) symbol < 0x80)
    sg_markv_field_offer (field, symbol);
  if (symbol >> 32 == SG_MARKV_WAY_VALUE)
    sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_NUMBER, symbol));
  return symbol;
}

/* Returns how far back a copy starts, or 0 if the symbol makes no sense. */
static guint32
resolve_distance (const SgMarkvText *text, const String *string, SgMarkvSymbol symbol)
{
  guint32 number = symbol;

  switch (symbol >> 32)
    {
    case SG_MARKV_WAY_GUESS:
      return text->distance;

    case SG_MARKV_WAY_NUMBER:
      return number <= string->end ? number : 0;

    case SG_MARKV_WAY_RECENT:
      if (number >= text->starts->len)
        return 0;
      return string->end - g_array_index (text->starts, guint32, text->starts->len - 1 - number);

    default:
      return 0;
    }
}

static void
code_distance (SgMarkvCoder *self, const String *string, guint length, guint32 distance)
{
  SgMarkvField *field = sg_markv_coder_add_field (self, SG_MARKV_ROLE_DISTANCE);
  SgMarkvText *text = &self->text;
  gboolean is_first = string->end == string->start;
  guint size = MIN (sg_markv_magnitude (string->end), 17);
  guint rank;

  SG_MARKV_CONTEXT (field, 0, string->is_source, is_first, size, MIN (length, 8));
  SG_MARKV_CONTEXT (field, 1, string->is_source, is_first, size);
  SG_MARKV_CONTEXT (field, 2, string->is_source, is_first);
  SG_MARKV_CONTEXT (field, 3, 0);

  if (self->reader != NULL)
    {
      text->distance = resolve_distance (text, string, sg_markv_reader_get (self->reader, field));
      return;
    }

  if (distance == text->distance)
    sg_markv_field_offer (field, SG_MARKV_GUESS);
  if (sg_markv_text_rank_start (text->starts, string->end - distance, &rank))
    sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_RECENT, rank));
  sg_markv_field_offer (field, SG_MARKV_SYMBOL (SG_MARKV_WAY_NUMBER, distance));
  text->distance = distance;
}

/* Returns the length of a piece, or 0 if its symbol makes no sense. */
static guint
measure_piece (const SgMarkvCoder *self, SgMarkvSymbol symbol)
{
  guint32 number = symbol;

  switch (symbol >> 32)
    {
    case SG_MARKV_WAY_VALUE:
    case SG_MARKV_WAY_NUMBER:
      return number <= G_MAXUINT8;

    case SG_MARKV_WAY_WORD:
      return number < self->model->n_words ? self->model->words[number].length : 0;

    case SG_MARKV_WAY_COPY:
      return number <= SG_MARKV_MAX_COPY - SG_MARKV_MIN_COPY ? number + SG_MARKV_MIN_COPY : 0;

    default:
      return 0;
    }
}

static gboolean
expand_piece (SgMarkvCoder *self, const String *string, SgMarkvSymbol symbol, guint length)
{
  SgMarkvText *text = &self->text;
  guint n_operands_left = self->now.n_operands - self->now.operand;
  guint8 *out;

  if (length == 0 || sg_markv_reader_has_overrun (self->reader) ||
      !sg_markv_coder_reserve_words (self, (string->end - string->start + length + 3) / 4 +
                                               n_operands_left))
    return FALSE;

  out = g_byte_array_set_size (text->bytes, string->end + length)->data + string->end;
  if (symbol >> 32 == SG_MARKV_WAY_WORD)
    memcpy (out, self->model->words[(guint32) symbol].bytes, length);
  else if (symbol >> 32 != SG_MARKV_WAY_COPY)
    *out = symbol;
  else if (text->distance == 0)
    return FALSE;
  else
    for (const guint8 *from = out - text->distance, *end = from + length; from < end; from++)
      *out++ = *from;

  return length == 1 || memchr (text->bytes->data + string->end, 0, length - 1) == NULL;
}

static void
code_pieces (SgMarkvCoder *self, String *string, const SgMarkvPiece *pieces)
{
  guint8 last;

  do
    {
      SgMarkvPiece piece = pieces != NULL ? *pieces++ : (SgMarkvPiece){ 0 };
      SgMarkvSymbol symbol = code_piece (self, string, piece.symbol);
      guint length = measure_piece (self, symbol);

      if (symbol >> 32 == SG_MARKV_WAY_COPY && length > 0)
        {
          code_distance (self, string, length, piece.distance);
          push_mark (string, MARK_COPY);
        }

      if (self->reader != NULL && !expand_piece (self, string, symbol, length))
        {
          sg_markv_coder_fail (self);
          return;
        }

      string->end += length;
      last = self->text.bytes->data[string->end - 1];
      push_mark (string, symbol >> 32 == SG_MARKV_WAY_WORD ? MARK_FIRST_WORD + (guint32) symbol
                                                           : mark_byte (last));
    }
  while (last != 0);
}

static const SgMarkvPiece *
plan_pieces (SgMarkvCoder *self, guint start)
{
  const guint32 *words = self->binary->words + self->position;
  SgMarkvText *text = &self->text;
  guint length = 1;

  while (sg_spirv_string_byte (words, length - 1) != 0)
    length++;

  g_byte_array_set_size (text->bytes, start + length);
  for (guint i = 0; i < length; i++)
    text->bytes->data[start + i] = sg_spirv_string_byte (words, i);

  return sg_markv_text_parser_parse (text->parser, text->bytes, text->starts, start,
                                     text->distance);
}

/* Packs the string into the instruction, where an encoder has it already, and hashes it. */
static void
store_string (SgMarkvCoder *self, const String *string)
{
  SgMarkvText *text = &self->text;

  text->hash = 0;
  for (guint i = string->start; i < string->end; i += 4)
    {
      guint32 word = 0;

      for (guint k = 0; k < MIN (4, string->end - i); k++)
        word |= (guint32) text->bytes->data[i + k] << 8 * k;

      self->binary->words[self->position++] = word;
      text->hash = sg_markv_mix (text->hash, word);
    }

  g_array_append_val (text->starts, string->start);
}

void
sg_markv_code_string (SgMarkvCoder *self)
{
  SgMarkvInstruction *now = &self->now;
  guint start = self->text.bytes->len;
  String string = {
    .start = start,
    .end = start,
    .marks = { MARK_START, self->text.hash },
    .is_source = now->opcode == SpvOpSource || now->opcode == SpvOpSourceContinued ||
                 now->opcode == SpvOpString,
  };

  code_pieces (self, &string, self->reader == NULL ? plan_pieces (self, start) : NULL);
  if (self->failure != NULL)
    return;

  store_string (self, &string);
  self->notes[now->note + now->operand] = (SgMarkvNote){ 0 };
  now->last = self->text.hash;
  now->last_form = 0;
  now->digest = sg_markv_mix (now->digest, self->text.hash);
}
