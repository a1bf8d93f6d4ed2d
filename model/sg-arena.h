#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Memory that is handed out piece by piece and freed at once. One thread fills an arena; any
 * number may then share it. */
typedef struct _SgArena SgArena;

SgArena *sg_arena_new (void);
SgArena *sg_arena_ref (SgArena *self);
void sg_arena_unref (SgArena *self);

/* The bytes taken from the system so far. */
gsize sg_arena_get_size (const SgArena *self);

/* Zeroed, and aligned to eight bytes. */
gpointer sg_arena_alloc (SgArena *self, gsize n_items, gsize item_size);
#define sg_arena_new0(self, Type, n) ((Type *) sg_arena_alloc ((self), (n), sizeof (Type)))

gpointer sg_arena_memdup (SgArena *self, gconstpointer data, gsize size);
const char *sg_arena_strdup (SgArena *self, const char *text);
const char *sg_arena_printf (SgArena *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Copies text that came from a file, repaired as by sg_text_append_valid(). */
const char *sg_arena_add_text (SgArena *self, const char *tainted, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgArena, sg_arena_unref)

G_END_DECLS
