#pragma once

#include "parser/bgv/sg-bgv-format.h"
#include "parser/bgv/sg-bgv-history.h"
#include "parser/bgv/sg-bgv-node-class.h"

G_BEGIN_DECLS

/* Turns pool references into values. A use sends it back to the definition in force at that place,
 * which it decodes once. It must only be shown bytes that the scanner has passed. */

typedef struct
{
  guint64 start;
  guint64 end;
  SgValue value;
  SgBgvKind kind;
  union
  {
    const SgBgvNodeClass *node_class;
    struct
    {
      const char **names;
      guint n_names;
    } constants; /* of an enum class */
    struct
    {
      const char *parameters; /* in parentheses */
      const char *result;
    } signature;
  };
  gpointer key; /* for the decoder of properties */
} SgBgvEntry;

/* A reference that was read. It is a definition if it lies at its entry's start. */
typedef struct
{
  guint64 offset;
  const SgBgvEntry *entry;
  guint slot;
} SgBgvReference;

typedef struct
{
  SgReader *reader;
  SgArena *arena;
  guint layout;
  gsize max_text_length; /* longer text is cut */
  gsize max_arena_size;
  GArray *references; /* if not NULL, receives every SgBgvReference */

  /*< private >*/
  SgBgvHistory *history;
  SgArena *entry_arena; /* apart, since the graph has no use for them */
  GHashTable *entries;  /* by start */
  GArray *recent;       /* by slot */
  GString *scratch;
  GArray *locations;  /* of the frame being read */
  GPtrArray *unended; /* positions whose end is yet to be found */
  SgBgvEntry null;
} SgBgvPool;

void sg_bgv_pool_init (SgBgvPool *self, SgReader *reader, SgBgvHistory *history);
void sg_bgv_pool_clear (SgBgvPool *self);

/* Never NULL: the null reference, and failure, give an entry of kind SG_BGV_NULL. */
SgBgvEntry *sg_bgv_pool_read (SgBgvPool *self);

const char *sg_bgv_pool_read_text (SgBgvPool *self);

/* What counts against max_arena_size. */
gsize sg_bgv_pool_get_size (const SgBgvPool *self);

/* Says whether this many items may be allocated, and fails if not. */
gboolean sg_bgv_pool_reserve (SgBgvPool *self, guint n_items, gsize item_size);

/* The same for memory outside the arena, which from then on counts as taken. */
gboolean sg_bgv_pool_charge (SgBgvPool *self, guint n_items, gsize item_size);

/* The text of a string or symbol; empty for anything else. */
const char *sg_bgv_entry_get_text (const SgBgvEntry *self, SgTextLength length);

G_END_DECLS
