#include "config.h"

#include "codec/markv/sg-markv-ids.h"

/* These bound the work for one id, and are part of the format. */
#define MAX_LIMIT (1u << 22)
#define MAX_LIST_STEPS 256
#define MAX_SCAN_WORDS 32

#define NO_RANK G_MAXUINT32

#define N_FIXED_RECORDS SG_MARKV_LIST (SG_MARKV_N_CLASSES, SG_MARKV_ID_UNUSED)

void
sg_markv_ids_init (SgMarkvIds *self, guint32 bound)
{
  *self = (SgMarkvIds){ .limit = MIN (bound, MAX_LIMIT), .n_records = N_FIXED_RECORDS };
  self->record_of = g_new0 (guint32, self->limit);
  self->seen = g_new0 (guint64, self->limit / 64 + 1);
  self->pending = g_new0 (guint64, self->limit / 64 + 1);

  sg_markv_ids_reserve (self, 128);
  for (guint i = 0; i < N_FIXED_RECORDS; i++)
    self->records[i] = (SgMarkvId){ .newer = i, .older = i };
}

void
sg_markv_ids_clear (SgMarkvIds *self)
{
  g_free (self->records);
  g_free (self->record_of);
  g_free (self->seen);
  g_free (self->pending);
}

void
sg_markv_ids_reserve (SgMarkvIds *self, guint n_ids)
{
  if (self->n_records + n_ids <= self->capacity)
    return;

  self->capacity = 2 * (self->n_records + n_ids);
  self->records = g_renew (SgMarkvId, self->records, self->capacity);
}

/* Scanning the ids in numeric order */

typedef struct
{
  const guint64 *words;
  guint64 invert;
  guint32 first;
} Scan;

static inline Scan
start_scan (const SgMarkvIds *self, guint way)
{
  gboolean is_pending = way >= SG_MARKV_WAY_PENDING_NEXT;
  guint32 after = 0;

  if (way == SG_MARKV_WAY_UNSEEN_NEXT || way == SG_MARKV_WAY_PENDING_NEXT)
    after = self->cursor;
  else if (way == SG_MARKV_WAY_UNSEEN_FRESH)
    after = self->fresh;

  return (Scan){ is_pending ? self->pending : self->seen, is_pending ? 0 : G_MAXUINT64, after + 1 };
}

static inline guint64
get_scan_word (const Scan *scan, guint index)
{
  guint64 word = scan->words[index] ^ scan->invert;

  return index == scan->first / 64 ? word & G_MAXUINT64 << scan->first % 64 : word;
}

static guint32
rank_in_scan (const SgMarkvIds *self, guint way, guint32 id)
{
  Scan scan = start_scan (self, way);
  guint32 rank = 0;

  if (id < scan.first || id / 64 - scan.first / 64 >= MAX_SCAN_WORDS)
    return NO_RANK;

  for (guint i = scan.first / 64; i < id / 64; i++)
    rank += __builtin_popcountll (get_scan_word (&scan, i));

  return rank + __builtin_popcountll (get_scan_word (&scan, id / 64) &
                                      ((G_GUINT64_CONSTANT (1) << id % 64) - 1));
}

static guint32
find_in_scan (const SgMarkvIds *self, guint way, guint32 rank)
{
  Scan scan = start_scan (self, way);
  guint end = MIN (scan.first / 64 + MAX_SCAN_WORDS, self->limit / 64 + 1);

  for (guint i = scan.first / 64; i < end; i++)
    for (guint64 word = get_scan_word (&scan, i); word != 0; word &= word - 1)
      if (rank-- == 0)
        {
          guint32 id = i * 64 + __builtin_ctzll (word);

          return id < self->limit ? id : 0;
        }

  return 0;
}

/* Walking the lists */

/* Walks the list of a way until it meets the id @*id or the rank @*rank, and sets the other. */
static inline gboolean
walk_list (const SgMarkvIds *self, guint way, guint32 expected_type, guint32 *id, guint32 *rank)
{
  guint order = way == SG_MARKV_WAY_RECENT ? SG_MARKV_ORDER_NEWEST : way % SG_MARKV_N_ORDERS;
  gboolean is_narrowed = order >= SG_MARKV_ORDER_ALIKE;
  guint list = way == SG_MARKV_WAY_RECENT
                   ? SG_MARKV_PENDING_LIST
                   : SG_MARKV_LIST ((way - SG_MARKV_WAY_LIST) / SG_MARKV_N_ORDERS,
                                    is_narrowed ? SG_MARKV_ID_USED : SG_MARKV_ID_UNUSED);
  const SgMarkvId *record = &self->records[list];
  guint32 n_passed = 0;

  for (guint i = 0; i < MAX_LIST_STEPS; i++)
    {
      record = &self->records[order == SG_MARKV_ORDER_OLDEST ? record->newer : record->older];
      if (record->id == 0)
        break;

      if (is_narrowed && (record->value_type == expected_type) != (order == SG_MARKV_ORDER_ALIKE))
        continue;

      if (record->id == *id || n_passed == *rank)
        {
          *id = record->id;
          *rank = n_passed;
          return TRUE;
        }
      n_passed++;
    }

  return FALSE;
}

static void
try_way (const SgMarkvIds *self, guint way, guint32 id, guint32 expected_type, SgMarkvSymbol *best)
{
  guint32 rank = NO_RANK;

  if ((guint32) *best == 0)
    return;

  if (way == SG_MARKV_WAY_RECENT || way >= SG_MARKV_WAY_LIST)
    walk_list (self, way, expected_type, &id, &rank);
  else
    rank = rank_in_scan (self, way, id);

  if (rank < (guint32) *best)
    *best = SG_MARKV_SYMBOL (way, rank);
}

static SgMarkvSymbol
locate_by_distance (const SgMarkvIds *self, guint32 id)
{
  if (id >= self->cursor)
    return SG_MARKV_SYMBOL (SG_MARKV_WAY_UP, id - self->cursor);

  return id < self->cursor - id ? SG_MARKV_SYMBOL (SG_MARKV_WAY_NUMBER, id)
                                : SG_MARKV_SYMBOL (SG_MARKV_WAY_DOWN, self->cursor - id);
}

SgMarkvSymbol
sg_markv_ids_locate (const SgMarkvIds *self, guint32 id, guint32 expected_type)
{
  const SgMarkvId *record = sg_markv_ids_get (self, id);
  guint list = SG_MARKV_WAY_LIST + record->class * SG_MARKV_N_ORDERS;
  SgMarkvSymbol best = NO_RANK;

  switch (record->state)
    {
    case SG_MARKV_ID_UNSEEN:
      for (guint way = SG_MARKV_WAY_UNSEEN_NEXT;
           id < self->limit && way <= SG_MARKV_WAY_UNSEEN_FIRST; way++)
        try_way (self, way, id, 0, &best);

      /* A short step back is better than a long count from the start. */
      if (id < self->cursor && self->cursor - id < (guint32) best / 2)
        best = NO_RANK;
      break;

    case SG_MARKV_ID_PENDING:
      try_way (self, SG_MARKV_WAY_PENDING_NEXT, id, 0, &best);
      try_way (self, SG_MARKV_WAY_RECENT, id, 0, &best);
      try_way (self, SG_MARKV_WAY_PENDING_FIRST, id, 0, &best);
      break;

    case SG_MARKV_ID_UNUSED:
      /* Values are consumed like a stack; all else tends to be declared in order of first use. */
      if (record->class != SG_MARKV_CLASS_VALUE)
        try_way (self, list + SG_MARKV_ORDER_OLDEST, id, 0, &best);
      if (record->class == SG_MARKV_CLASS_TYPE && self->records[record->newer].id == 0)
        best = NO_RANK;
      try_way (self, list + SG_MARKV_ORDER_NEWEST, id, 0, &best);
      break;

    default:
      list += record->value_type == expected_type ? SG_MARKV_ORDER_ALIKE : SG_MARKV_ORDER_UNLIKE;
      try_way (self, list, id, expected_type, &best);
    }

  return best != NO_RANK ? best : locate_by_distance (self, id);
}

gboolean
sg_markv_ids_resolve (const SgMarkvIds *self,
                      SgMarkvSymbol symbol,
                      guint32 expected_type,
                      guint32 *id)
{
  guint way = symbol >> 32;
  guint32 number = symbol;

  *id = 0;
  switch (way)
    {
    case SG_MARKV_WAY_NUMBER:
      *id = number;
      return TRUE;

    case SG_MARKV_WAY_UP:
    case SG_MARKV_WAY_DOWN:
      *id = way == SG_MARKV_WAY_UP ? self->cursor + number : self->cursor - number;
      return TRUE;

    case SG_MARKV_WAY_UNSEEN_NEXT ... SG_MARKV_WAY_PENDING_FIRST:
      *id = find_in_scan (self, way, number);
      return *id != 0;

    case SG_MARKV_WAY_RECENT:
    case SG_MARKV_WAY_LIST ... SG_MARKV_WAY_LIST + SG_MARKV_N_CLASSES *SG_MARKV_N_ORDERS - 1:
      return walk_list (self, way, expected_type, id, &number);

    default:
      return FALSE;
    }
}

/* Changes */

static inline guint
is_unused_value (const SgMarkvId *record)
{
  return (record->class == SG_MARKV_CLASS_VALUE) & (record->state == SG_MARKV_ID_UNUSED);
}

static inline void
unlink_record (SgMarkvIds *self, SgMarkvId *record)
{
  self->records[record->newer].older = record->older;
  self->records[record->older].newer = record->newer;
  record->newer = record->older = record - self->records;
}

static inline void
move_to_front (SgMarkvIds *self, SgMarkvId *record, guint list)
{
  guint index = record - self->records;

  unlink_record (self, record);
  record->newer = list;
  record->older = self->records[list].older;
  self->records[record->older].newer = index;
  self->records[list].older = index;
}

void
sg_markv_ids_touch (SgMarkvIds *self, SgMarkvId *record, guint32 id)
{
  if (record->state == SG_MARKV_ID_UNSEEN)
    {
      guint index = self->n_records;

      if (id == 0 || id >= self->limit)
        return;

      self->record_of[id] = self->n_records++;
      self->seen[id / 64] |= G_GUINT64_CONSTANT (1) << id % 64;
      self->pending[id / 64] |= G_GUINT64_CONSTANT (1) << id % 64;
      record = &self->records[index];
      *record = (SgMarkvId){ id, .newer = index, .older = index, .state = SG_MARKV_ID_PENDING };
    }

  if (record->state == SG_MARKV_ID_PENDING)
    {
      self->cursor = id;
      move_to_front (self, record, SG_MARKV_PENDING_LIST);
    }
  else
    {
      self->n_values -= is_unused_value (record);
      record->state = SG_MARKV_ID_USED;
      move_to_front (self, record, SG_MARKV_LIST (record->class, SG_MARKV_ID_USED));
    }
}

void
sg_markv_ids_define (SgMarkvIds *self, SgMarkvId *record, guint class, guint state)
{
  self->n_values -= is_unused_value (record);
  record->class = class;
  record->state = state;
  self->n_values += is_unused_value (record);
  self->pending[record->id / 64] &= ~(G_GUINT64_CONSTANT (1) << record->id % 64);
  self->cursor = record->id;
  move_to_front (self, record, SG_MARKV_LIST (class, state));
}

void
sg_markv_ids_end_function (SgMarkvIds *self)
{
  for (guint list = SG_MARKV_LIST (SG_MARKV_CLASS_LOCAL, SG_MARKV_ID_UNUSED);
       list < N_FIXED_RECORDS; list++)
    while (self->records[list].older != list)
      {
        SgMarkvId *record = &self->records[self->records[list].older];

        record->state = SG_MARKV_ID_USED;
        unlink_record (self, record);
      }

  self->n_values = 0;
}
