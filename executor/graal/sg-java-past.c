#include "config.h"

#include "executor/graal/sg-java-past.h"

#define WORD sizeof (guint64)
#define MIN_DUE 1024

/* The first overwriting of a word after the moment @time. Change 0 stands for none, and is before
 * all moments. */
typedef struct
{
  guint32 word;
  guint32 previous;
  guint64 time;
  guint64 before;
} Change;

void
sg_java_past_init (SgJavaPast *self)
{
  *self = (SgJavaPast){
    .changes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Change)), 1),
    .latest = g_array_new (FALSE, TRUE, sizeof (guint32)),
    .n_due = MIN_DUE,
  };
}

void
sg_java_past_clear (SgJavaPast *self)
{
  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->latest, g_array_unref);
}

SgJavaPast
sg_java_past_copy (const SgJavaPast *self)
{
  SgJavaPast copy = *self;

  copy.changes = g_array_copy (self->changes);
  copy.latest = g_array_copy (self->latest);
  return copy;
}

gsize
sg_java_past_get_size (const SgJavaPast *self)
{
  return self->changes->len * sizeof (Change) + self->latest->len * sizeof (guint32);
}

static Change *
get_change (const SgJavaPast *self, guint index)
{
  return &g_array_index (self->changes, Change, index);
}

static guint32 *
get_latest (const SgJavaPast *self, gsize word)
{
  return &g_array_index (self->latest, guint32, word);
}

void
sg_java_past_record (SgJavaPast *self, const guint64 *words, gconstpointer place, gsize size)
{
  gsize start = (const guint8 *) place - (const guint8 *) words;
  gsize end = (start + size + WORD - 1) / WORD;

  if (self->horizon > self->clock)
    return;
  if ((self->changes->len + size / WORD) * sizeof (Change) > SG_JAVA_MAX_PAST_SIZE)
    {
      g_array_set_size (self->changes, 1);
      g_array_set_size (self->latest, 0);
      self->horizon = self->clock + 1;
      return;
    }

  if (self->latest->len < end)
    g_array_set_size (self->latest, end);

  for (gsize word = start / WORD; word < end; word++)
    {
      Change change = { word, *get_latest (self, word), self->clock, words[word] };

      if (get_change (self, change.previous)->time == self->clock)
        continue;

      *get_latest (self, word) = self->changes->len;
      g_array_append_val (self->changes, change);
    }
}

void
sg_java_past_recall (const SgJavaPast *self,
                     guint64 moment,
                     const guint64 *words,
                     gconstpointer place,
                     gsize size,
                     gpointer out)
{
  gsize start = (const guint8 *) place - (const guint8 *) words;

  for (gsize done = 0; done < size;)
    {
      gsize word = (start + done) / WORD;
      gsize skipped = (start + done) % WORD;
      gsize n_bytes = MIN (size - done, WORD - skipped);
      guint64 content = words[word];

      for (guint i = word < self->latest->len ? *get_latest (self, word) : 0;
           i != 0 && get_change (self, i)->time >= moment; i = get_change (self, i)->previous)
        content = get_change (self, i)->before;

      memcpy ((guint8 *) out + done, (guint8 *) &content + skipped, n_bytes);
      done += n_bytes;
    }
}

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  return (*(guint64 *) a > *(guint64 *) b) - (*(guint64 *) a < *(guint64 *) b);
}

void
sg_java_past_prune (SgJavaPast *self, GArray *moments, guint effort)
{
  guint n_kept = 1;
  guint n_passed = 0;
  guint64 moment = 0;

  g_array_sort (moments, compare_moments);
  for (guint i = 1; i < self->changes->len; i++)
    *get_latest (self, get_change (self, i)->word) = 0;

  /* A moment sees only the first change of a word after it. */
  for (guint i = 1; i < self->changes->len; i++)
    {
      Change change = *get_change (self, i);

      while (n_passed < moments->len && g_array_index (moments, guint64, n_passed) <= change.time)
        moment = g_array_index (moments, guint64, n_passed++);

      change.previous = *get_latest (self, change.word);
      if (get_change (self, change.previous)->time >= moment)
        continue;

      *get_latest (self, change.word) = n_kept;
      *get_change (self, n_kept++) = change;
    }

  g_array_set_size (self->changes, n_kept);
  self->n_due = 2 * n_kept + effort + MIN_DUE;
}
