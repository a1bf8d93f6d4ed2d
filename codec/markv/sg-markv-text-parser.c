#include "config.h"

#include "codec/markv/sg-markv-text-parser.h"

/* Finds the cheapest path through the string by rough prices, in bits. They ignore the tables, so
 * that training and encoding cut alike. */
#define BYTE_PRICE 5
#define WORD_PRICE 8
#define COPY_PRICE 7
#define SAME_DISTANCE_PRICE 3
#define DISTANCE_PRICE 3

#define HASHED_BYTES 3
#define MAX_CANDIDATES 24
#define LONG_COPY 48 /* taken without looking for better */

/* The best way known to reach a position. */
typedef struct
{
  SgMarkvPiece piece;
  guint32 length;
  guint32 price;
} Arrival;

struct _SgMarkvTextParser
{
  const SgMarkvModel *model;
  guint32 *latest; /* by hash, one more than the last position that had it */
  guint hash_shift;
  GArray *earlier; /* the same for each position, as it was before */
  GArray *arrivals;
  GArray *pieces;

  const GByteArray *text;
  const GArray *starts;
  guint start;
};

SgMarkvTextParser *
sg_markv_text_parser_new (const SgMarkvModel *model, guint n_module_words)
{
  SgMarkvTextParser *self = g_new0 (SgMarkvTextParser, 1);
  guint n_bits = CLAMP (g_bit_storage (n_module_words), 8, 17);

  self->model = model;
  self->latest = g_new0 (guint32, 1u << n_bits);
  self->hash_shift = 32 - n_bits;
  self->earlier = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->arrivals = g_array_new (FALSE, FALSE, sizeof (Arrival));
  self->pieces = g_array_new (FALSE, FALSE, sizeof (SgMarkvPiece));
  return self;
}

void
sg_markv_text_parser_free (SgMarkvTextParser *self)
{
  g_free (self->latest);
  g_array_unref (self->earlier);
  g_array_unref (self->arrivals);
  g_array_unref (self->pieces);
  g_free (self);
}

gboolean
sg_markv_text_rank_start (const GArray *starts, guint32 position, guint *rank)
{
  guint index = 0;

  for (guint n = starts->len; n > 1; n -= n / 2)
    index += g_array_index (starts, guint32, index + n / 2) <= position ? n / 2 : 0;

  *rank = starts->len - 1 - index;
  return starts->len > 0 && g_array_index (starts, guint32, index) == position;
}

guint
sg_markv_text_measure_word (const guint8 *string, guint position)
{
  const guint8 *word = string + position;
  guint8 before = position > 0 ? word[-1] : 0;
  guint length = 1;

  if (!g_ascii_isalpha (word[0]) || (g_ascii_islower (word[0]) && g_ascii_isalpha (before)))
    return 0;

  if (g_ascii_islower (word[1]))
    while (g_ascii_islower (word[length]))
      length++;
  else if (g_ascii_isupper (word[0]) && !g_ascii_isupper (before))
    while (g_ascii_isupper (word[length]) && !g_ascii_islower (word[length + 1]))
      length++;

  return length > 1 && length <= SG_MARKV_MAX_WORD_LENGTH ? length : 0;
}

static inline Arrival *
get_arrival (const SgMarkvTextParser *self, guint position)
{
  return &g_array_index (self->arrivals, Arrival, position - self->start);
}

static inline void
arrive (Arrival *from, guint length, guint price, SgMarkvSymbol symbol, guint32 distance)
{
  if (from->price + price < from[length].price)
    from[length] = (Arrival){ { symbol, distance }, length, from->price + price };
}

static void
try_word (SgMarkvTextParser *self, guint position, guint length)
{
  Arrival *from = get_arrival (self, position);
  int word = sg_markv_model_find_word (self->model, self->text->data + position, length);

  if (word >= 0)
    arrive (from, length, WORD_PRICE, SG_MARKV_SYMBOL (SG_MARKV_WAY_WORD, word),
            from->piece.distance);
}

static guint
price_distance (const SgMarkvTextParser *self, guint position, guint32 distance)
{
  guint source = position - distance;
  guint rank;

  if (distance == get_arrival (self, position)->piece.distance)
    return SAME_DISTANCE_PRICE;

  if ((source == 0 || self->text->data[source - 1] == 0) &&
      sg_markv_text_rank_start (self->starts, source, &rank))
    return DISTANCE_PRICE + g_bit_storage (rank);

  return DISTANCE_PRICE + g_bit_storage (distance);
}

/* Tries the copies from @distance back that are longer than @covered; returns the longest. */
static guint
try_copy (SgMarkvTextParser *self, guint position, guint32 distance, guint covered)
{
  const guint8 *here = self->text->data + position;
  const guint8 *there = here - distance;
  guint limit = MIN (self->text->len - position, SG_MARKV_MAX_COPY);
  guint length = 0;
  guint price;

  if (covered >= limit || here[covered] != there[covered])
    return covered;

  while (length < limit && here[length] == there[length])
    length++;
  if (length <= covered)
    return covered;

  price = COPY_PRICE + price_distance (self, position, distance);
  for (guint n = length >= LONG_COPY ? length : covered + 1; n <= length; n++)
    arrive (get_arrival (self, position), n, price + g_bit_storage (n) / 2,
            SG_MARKV_SYMBOL (SG_MARKV_WAY_COPY, n - SG_MARKV_MIN_COPY), distance);

  return length;
}

/* Enters a position in its hash chain, and returns the link to the rest. */
static guint32
insert (SgMarkvTextParser *self, guint position)
{
  const guint8 *bytes = self->text->data + position;
  guint32 *latest;
  guint32 link;

  if (position + HASHED_BYTES > self->text->len)
    return 0;

  latest =
      &self->latest[(bytes[0] | bytes[1] << 8 | bytes[2] << 16) * 0x9e3779b1u >> self->hash_shift];
  link = g_array_index (self->earlier, guint32, position) = *latest;
  *latest = position + 1;
  return link;
}

/* Tries all pieces that start at a position, and returns the length of the longest copy. */
static guint
try_pieces (SgMarkvTextParser *self, guint position)
{
  Arrival *from = get_arrival (self, position);
  guint word_length =
      sg_markv_text_measure_word (self->text->data + self->start, position - self->start);
  guint32 link = insert (self, position);
  guint longest = SG_MARKV_MIN_COPY - 1;

  arrive (from, 1, BYTE_PRICE, SG_MARKV_SYMBOL (SG_MARKV_WAY_VALUE, self->text->data[position]),
          from->piece.distance);
  if (word_length > 0)
    try_word (self, position, word_length);
  if (from->piece.distance > 0)
    longest = try_copy (self, position, from->piece.distance, longest);

  for (guint i = 0; i < MAX_CANDIDATES && link != 0; i++)
    {
      longest = try_copy (self, position, position + 1 - link, longest);
      link = g_array_index (self->earlier, guint32, link - 1);
    }

  return longest;
}

static const SgMarkvPiece *
collect_pieces (SgMarkvTextParser *self)
{
  SgMarkvPiece *first;

  g_array_set_size (self->pieces, self->text->len - self->start);
  first = &g_array_index (self->pieces, SgMarkvPiece, self->pieces->len);
  for (guint end = self->text->len; end > self->start; end -= get_arrival (self, end)->length)
    *--first = get_arrival (self, end)->piece;

  return first;
}

const SgMarkvPiece *
sg_markv_text_parser_parse (SgMarkvTextParser *self,
                            const GByteArray *text,
                            const GArray *starts,
                            guint start,
                            guint32 last_distance)
{
  self->text = text;
  self->starts = starts;
  self->start = start;
  g_array_set_size (self->earlier, text->len);
  g_array_set_size (self->arrivals, text->len - start + 1);

  *get_arrival (self, start) = (Arrival){ .piece.distance = last_distance };
  for (guint position = start + 1; position <= text->len; position++)
    get_arrival (self, position)->price = G_MAXUINT32;

  try_word (self, start, text->len - start);
  for (guint position = start; position < text->len; position++)
    {
      guint longest = try_pieces (self, position);

      for (guint n = longest >= LONG_COPY ? longest : 1; n > 1; n--)
        insert (self, ++position);
    }

  return collect_pieces (self);
}
