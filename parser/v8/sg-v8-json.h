#pragma once

#include "model/sg-arena.h"
#include "parser/sg-reader.h"

G_BEGIN_DECLS

/* V8's files are often not valid JSON as a whole, so each part is found and parsed by itself. */

#define SG_V8_MAX_DEPTH 32

typedef struct _SgV8Json SgV8Json;

struct _SgV8Json
{
  const char *key;  /* "" unless it is a member of an object */
  const char *text; /* of a string, or NULL */
  const SgV8Json *first;
  const SgV8Json *next;
  int number; /* of an integer or a boolean; -1 for anything else */
  guint n_items;
};

/* Parses the value at the reader's place into @arena, and moves behind it. What lies deeper than
 * @kept_depth is only counted. Returns FALSE if it is not valid, and also fails @reader if it is
 * cut short or too large; @value is then what came before the fault, or NULL. */
gboolean sg_v8_json_read (SgReader *reader,
                          guint kept_depth,
                          SgArena *arena,
                          const SgV8Json **value);

/* Returns FALSE. */
gboolean sg_v8_json_fail_as_cut (SgReader *reader);

/* These take NULL, and give NULL or -1 for what is missing. */
const SgV8Json *sg_v8_json_get (const SgV8Json *self, const char *key);
const SgV8Json *sg_v8_json_get_first (const SgV8Json *self, const char *key);
const char *sg_v8_json_get_text (const SgV8Json *self, const char *key);
int sg_v8_json_get_number (const SgV8Json *self, const char *key);

/* Moves to the first of @marks that lies between @start and @end, and returns it; or NULL. */
const char *sg_v8_json_find (SgReader *reader,
                             guint64 start,
                             guint64 end,
                             const char *const *marks);

/* Moves to the next byte that is neither white space nor @separator, and returns it; or -1. */
int sg_v8_json_peek (SgReader *reader, char separator);

/* Moves to the first value between @start and @end that has @quoted_key, if there is one. */
gboolean sg_v8_json_find_member (SgReader *reader,
                                 guint64 start,
                                 guint64 end,
                                 const char *quoted_key);

G_END_DECLS
