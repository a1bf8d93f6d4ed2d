#include "config.h"

#include "parser/v8/sg-v8-json.h"

#include <glib/gi18n.h>
#include <yajl/yajl_parse.h>

#define MAX_MEBIBYTES 256
#define MAX_VALUES 8000000
#define MIN_CHUNK 1024
#define USUAL_CHUNK 32768

typedef struct
{
  SgArena *arena;
  guint kept_depth;
  guint depth;
  guint n_tokens;
  guint n_kept;
  const char *key;
  SgV8Json *open[SG_V8_MAX_DEPTH + 1];
  SgV8Json *last[SG_V8_MAX_DEPTH + 1]; /* the latest value at each depth */
  gboolean is_done;
} Builder;

/* Returns NULL for a value that is not kept. */
static SgV8Json *
add_value (Builder *self)
{
  guint depth = self->depth;
  SgV8Json *value;

  self->n_tokens++;
  if (depth > 0 && self->open[depth - 1] != NULL)
    self->open[depth - 1]->n_items++;
  if (depth > self->kept_depth || ++self->n_kept > MAX_VALUES)
    return NULL;

  value = sg_arena_new0 (self->arena, SgV8Json, 1);
  *value = (SgV8Json){ .key = self->key, .number = -1 };
  self->key = "";
  if (depth > 0 && self->open[depth - 1]->first == NULL)
    self->open[depth - 1]->first = value;
  else if (depth > 0)
    self->last[depth]->next = value;

  return self->last[depth] = value;
}

/* Stops yajl at the end of the outermost value. */
static int
end_value (Builder *self)
{
  self->is_done = self->depth == 0;
  return !self->is_done;
}

static int
null_cb (void *self)
{
  add_value (self);
  return end_value (self);
}

static int
boolean_cb (void *self, int truth)
{
  SgV8Json *value = add_value (self);

  if (value != NULL)
    value->number = truth;
  return end_value (self);
}

static int
number_cb (void *self, const char *digits, size_t length)
{
  SgV8Json *value = add_value (self);
  g_autofree char *text = value != NULL ? g_strndup (digits, length) : NULL;
  gint64 number;

  if (value != NULL && g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL))
    value->number = (int) number;
  return end_value (self);
}

static int
string_cb (void *data, const unsigned char *text, size_t length)
{
  Builder *self = data;
  SgV8Json *value = add_value (self);

  if (value != NULL)
    value->text = sg_arena_add_text (self->arena, (const char *) text, length);
  return end_value (self);
}

static int
key_cb (void *data, const unsigned char *text, size_t length)
{
  Builder *self = data;

  if (self->depth <= self->kept_depth)
    self->key = sg_arena_add_text (self->arena, (const char *) text, length);
  return TRUE;
}

static int
open_cb (void *data)
{
  Builder *self = data;

  self->open[self->depth] = add_value (self);
  return ++self->depth <= SG_V8_MAX_DEPTH;
}

static int
close_cb (void *data)
{
  Builder *self = data;

  self->depth--;
  return end_value (self);
}

static const yajl_callbacks callbacks = {
  .yajl_null = null_cb,
  .yajl_boolean = boolean_cb,
  .yajl_number = number_cb,
  .yajl_string = string_cb,
  .yajl_start_map = open_cb,
  .yajl_map_key = key_cb,
  .yajl_end_map = close_cb,
  .yajl_start_array = open_cb,
  .yajl_end_array = close_cb,
};

/* yajl does not check what it allocates, and GLib does. */
static void *
malloc_cb (void *data, size_t size)
{
  return g_malloc (size);
}

static void *
realloc_cb (void *data, void *memory, size_t size)
{
  return g_realloc (memory, size);
}

static void
free_cb (void *data, void *memory)
{
  g_free (memory);
}

gboolean
sg_v8_json_fail_as_cut (SgReader *reader)
{
  sg_reader_fail (reader, SG_ERROR_TRUNCATED, sg_reader_query_size (reader), _ ("it is cut short"));
  return FALSE;
}

gboolean
sg_v8_json_read (SgReader *reader, guint kept_depth, SgArena *arena, const SgV8Json **value)
{
  Builder builder = { arena, kept_depth, .key = "" };
  yajl_alloc_funcs allocator = { malloc_cb, realloc_cb, free_cb };
  yajl_handle parser = yajl_alloc (&callbacks, &allocator, &builder);
  yajl_status status = yajl_status_ok;
  guint64 start = sg_reader_tell (reader), at = start;

  yajl_config (parser, yajl_dont_validate_strings, 1);
  for (gsize size = MIN_CHUNK; status == yajl_status_ok && sg_reader_is_ok (reader);)
    {
      g_autofree guint8 *chunk = g_malloc (size);
      gsize length = sg_reader_read_some (reader, chunk, size);
      guint n_tokens = builder.n_tokens;

      if (length == 0)
        {
          sg_v8_json_fail_as_cut (reader);
          break;
        }

      status = yajl_parse (parser, chunk, length);
      at += status == yajl_status_ok ? length : yajl_get_bytes_consumed (parser);
      if (at - start > (guint64) MAX_MEBIBYTES << 20 || builder.n_kept > MAX_VALUES)
        sg_reader_fail (reader, SG_ERROR_LIMIT, start,
                        _ ("a phase takes more than %u MiB or has more than %u values"),
                        MAX_MEBIBYTES, MAX_VALUES);

      /* yajl reads an unfinished string anew with each chunk. */
      if (size < USUAL_CHUNK || builder.n_tokens == n_tokens)
        size *= 2;
    }

  yajl_free (parser);
  sg_reader_seek (reader, at);
  *value = builder.last[0];
  return builder.is_done && sg_reader_is_ok (reader);
}

const SgV8Json *
sg_v8_json_get (const SgV8Json *self, const char *key)
{
  const SgV8Json *member = self != NULL ? self->first : NULL;

  while (member != NULL && !g_str_equal (member->key, key))
    member = member->next;

  return member;
}

const SgV8Json *
sg_v8_json_get_first (const SgV8Json *self, const char *key)
{
  const SgV8Json *member = sg_v8_json_get (self, key);

  return member != NULL ? member->first : NULL;
}

const char *
sg_v8_json_get_text (const SgV8Json *self, const char *key)
{
  const SgV8Json *member = sg_v8_json_get (self, key);

  return member != NULL ? member->text : NULL;
}

int
sg_v8_json_get_number (const SgV8Json *self, const char *key)
{
  const SgV8Json *member = sg_v8_json_get (self, key);

  return member != NULL ? member->number : -1;
}

const char *
sg_v8_json_find (SgReader *reader, guint64 start, guint64 end, const char *const *marks)
{
  /* Windows overlap by more than any mark is long. */
  char window[MIN_CHUNK + 64];

  for (guint64 at = start; at < end; at += MIN_CHUNK)
    {
      const char *found = NULL, *place = window + MIN_CHUNK;
      gsize length;

      sg_reader_seek (reader, at);
      length = sg_reader_read_some (reader, window, MIN (sizeof window, end - at));
      for (guint i = 0; marks[i] != NULL; i++)
        {
          const char *hit = memmem (window, length, marks[i], strlen (marks[i]));

          if (hit != NULL && hit < place)
            found = marks[i], place = hit;
        }

      if (found != NULL)
        sg_reader_seek (reader, at + (place - window));
      if (found != NULL || length <= MIN_CHUNK)
        return found;
    }

  return NULL;
}

int
sg_v8_json_peek (SgReader *reader, char separator)
{
  for (char byte; sg_reader_read_some (reader, &byte, 1) == 1;)
    if (byte != separator && !g_ascii_isspace (byte))
      {
        sg_reader_seek (reader, sg_reader_tell (reader) - 1);
        return (guchar) byte;
      }

  return -1;
}

gboolean
sg_v8_json_find_member (SgReader *reader, guint64 start, guint64 end, const char *quoted_key)
{
  while (sg_v8_json_find (reader, start, end, (const char *[]){ quoted_key, NULL }) != NULL)
    {
      start = sg_reader_tell (reader) + strlen (quoted_key);
      sg_reader_seek (reader, start);
      if (sg_v8_json_peek (reader, ' ') == ':')
        return sg_v8_json_peek (reader, ':') >= 0;
    }

  return FALSE;
}
