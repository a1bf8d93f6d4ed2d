#include "config.h"

#include "parser/bgv/sg-bgv-copier.h"

#include "parser/sg-save.h"

#include "parser/bgv/sg-bgv-decoder.h"

/* Marks a slot whose definition is still being written. */
#define OPEN ((guint64) 1 << 63)

/* A stretch of the source that is being copied: the record, or a definition that it needs. */
typedef struct
{
  guint64 next;
  guint64 end;
  guint next_reference;
  const SgBgvReference *cause; /* NULL for the record */
} Stretch;

struct _SgBgvCopier
{
  SgReader *reader;
  SgBgvHistory *history;
  gzFile stream;
  guint64 written[SG_BGV_N_SLOTS]; /* where each slot's definition came from, or 0 */
  GArray *references;
  GArray *stretches; /* a stack, since a chain of callers can be of any length */
  guint layout;
};

SgBgvCopier *
sg_bgv_copier_new (SgReader *reader, SgBgvHistory *history, gzFile stream)
{
  SgBgvCopier *self = g_new0 (SgBgvCopier, 1);

  self->reader = reader;
  self->history = history;
  self->stream = stream;
  self->references = g_array_new (FALSE, FALSE, sizeof (SgBgvReference));
  self->stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  return self;
}

void
sg_bgv_copier_free (SgBgvCopier *self)
{
  g_array_unref (self->references);
  g_array_unref (self->stretches);
  g_free (self);
}

void
sg_bgv_copier_begin_stream (SgBgvCopier *self, const SgBgvRecord *record)
{
  memset (self->written, 0, sizeof self->written);
  if (record->layout != SG_BGV_HEADERLESS)
    sg_save_copy_bytes (self->reader, record->stream, record->stream + SG_BGV_HEADER_SIZE,
                        self->stream);
}

static int
compare_references (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const SgBgvReference *) a)->offset;
  guint64 second = ((const SgBgvReference *) b)->offset;

  return (first > second) - (first < second);
}

/* The index of the first reference at or after @offset. */
static guint
find_reference (const SgBgvCopier *self, guint64 offset)
{
  guint low = 0;

  for (guint high = self->references->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (self->references, SgBgvReference, middle).offset < offset)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
begin_stretch (SgBgvCopier *self, guint64 start, guint64 end, const SgBgvReference *cause)
{
  Stretch stretch = { start, end, find_reference (self, start + 1), cause };

  g_array_append_val (self->stretches, stretch);
  if (cause != NULL)
    self->written[cause->slot] = start | OPEN;
}

/* Readers disagree about a slot that was defined again inside its own definition, so such a slot is
 * not used afterwards. */
static void
end_stretch (SgBgvCopier *self, const Stretch *stretch)
{
  const SgBgvReference *cause = stretch->cause;

  sg_save_copy_bytes (self->reader, stretch->next, stretch->end, self->stream);
  if (cause != NULL)
    {
      guint64 start = cause->entry->start;

      self->written[cause->slot] = self->written[cause->slot] == (start | OPEN) ? start : 0;
    }

  g_array_set_size (self->stretches, self->stretches->len - 1);
}

static void
copy_through_reference (SgBgvCopier *self, Stretch *stretch, const SgBgvReference *reference)
{
  const SgBgvEntry *entry = reference->entry;
  gsize slot_size = sg_bgv_get_slot_size (self->layout);
  guint32 slot = GUINT32_TO_BE (reference->slot);
  gboolean is_definition = reference->offset == entry->start;

  sg_save_copy_bytes (self->reader, stretch->next, reference->offset, self->stream);
  stretch->next = is_definition ? entry->end : reference->offset + 1 + slot_size;
  stretch->next_reference =
      is_definition ? find_reference (self, entry->end) : stretch->next_reference + 1;

  if (self->written[reference->slot] != entry->start)
    {
      begin_stretch (self, entry->start, entry->end, reference);
      return;
    }

  gzputc (self->stream, entry->kind);
  gzwrite (self->stream, (guint8 *) &slot + sizeof slot - slot_size, slot_size);
}

void
sg_bgv_copier_copy_record (SgBgvCopier *self, const SgBgvRecord *record)
{
  g_autoptr (SgBgvDecoder) decoder = sg_bgv_decoder_new (self->reader, self->history);
  g_autoptr (SgGraph) graph G_GNUC_UNUSED = NULL;

  /* Decoding meets every reference in the record, and in all the definitions behind it. */
  g_array_set_size (self->references, 0);
  sg_bgv_decoder_get_pool (decoder)->references = self->references;
  graph = sg_bgv_decoder_read (decoder, record);
  g_array_sort (self->references, compare_references);

  self->layout = record->layout;
  g_array_set_size (self->stretches, 0);
  begin_stretch (self, record->start, record->end, NULL);

  while (self->stretches->len > 0 && sg_reader_is_ok (self->reader))
    {
      Stretch *stretch = &g_array_index (self->stretches, Stretch, self->stretches->len - 1);
      const SgBgvReference *references = (SgBgvReference *) self->references->data;

      if (stretch->next_reference < self->references->len &&
          references[stretch->next_reference].offset < stretch->end)
        copy_through_reference (self, stretch, &references[stretch->next_reference]);
      else
        end_stretch (self, stretch);
    }
}
