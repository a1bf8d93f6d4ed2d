#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What the words of a heap held before they were overwritten. A floating read may run after a write
 * that it must not see, so it reads as of the moment that its memory state names. */

#define SG_JAVA_NOW G_MAXUINT64
#define SG_JAVA_MAX_PAST_SIZE ((gsize) 256 << 20)

typedef struct
{
  gsize n_watched; /* writes to objects from this word on count as having always been so */
  guint64 clock;   /* the latest moment */
  guint64 horizon; /* earlier moments were given up, to stay within the limit */

  /*< private >*/
  GArray *changes;
  GArray *latest; /* of guint32: for each word, its latest change */
  guint n_due;
} SgJavaPast;

void sg_java_past_init (SgJavaPast *self);
void sg_java_past_clear (SgJavaPast *self);
SgJavaPast sg_java_past_copy (const SgJavaPast *self);
gsize sg_java_past_get_size (const SgJavaPast *self);

/* To be called before @size bytes at @place, which is within @words, are overwritten. */
void sg_java_past_record (SgJavaPast *self, const guint64 *words, gconstpointer place, gsize size);

/* Copies to @out what the bytes at @place were at @moment. */
void sg_java_past_recall (const SgJavaPast *self,
                          guint64 moment,
                          const guint64 *words,
                          gconstpointer place,
                          gsize size,
                          gpointer out);

/* Forgets what none of @moments, an array of guint64, can see. It pays once it is due; @effort is
 * what it took to list them. */
void sg_java_past_prune (SgJavaPast *self, GArray *moments, guint effort);

static inline gboolean
sg_java_past_is_pruning_due (const SgJavaPast *self)
{
  return self->changes->len > self->n_due;
}

G_END_DECLS
