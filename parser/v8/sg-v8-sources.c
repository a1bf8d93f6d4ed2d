#include "config.h"

#include "parser/v8/sg-v8-sources.h"

#define MAX_NAME_LENGTH 256
#define MAX_FUNCTIONS 10000
#define OUTERMOST (-1)

typedef struct
{
  SgSymbol method;
  const char *script;
  const char *text;
  int start;        /* the offset at which the text begins */
  int *line_starts; /* ascending, from that offset */
  guint n_lines;
} Function;

typedef struct
{
  const Function *function;
  const SgSourcePosition *caller;
} Inlining;

struct _SgV8Sources
{
  SgArena *arena;
  Inlining outermost;
  GHashTable *functions; /* by source id */
  GHashTable *names;     /* the first function to have each */
  GHashTable *inlinings; /* by id */
  GHashTable *frames;    /* by inlining id and offset */
};

/* The value that has @quoted_key, as far as it is valid; never NULL. */
static const SgV8Json *
read_member (SgV8Sources *self, SgReader *reader, SgV8Range range, const char *quoted_key)
{
  static const SgV8Json missing = { .key = "", .number = -1 };
  const SgV8Json *value = NULL;

  if (sg_v8_json_find_member (reader, range.start, range.end, quoted_key))
    sg_v8_json_read (reader, SG_V8_MAX_DEPTH, self->arena, &value);

  /* A file that is cut here has lost no graph. */
  if (g_error_matches (reader->error, SG_ERROR, SG_ERROR_TRUNCATED))
    g_clear_error (&reader->error);

  return value != NULL ? value : &missing;
}

/* V8 does not escape a function's name, so it ends only where the next key begins. */
static const char *
read_name (SgV8Sources *self, SgReader *reader, SgV8Range range)
{
  char raw[MAX_NAME_LENGTH];
  const char *end = NULL;

  if (sg_v8_json_find_member (reader, range.start, range.end, "\"functionName\""))
    end = g_strstr_len (raw, (gssize) sg_reader_read_some (reader, raw, sizeof raw),
                        "\" , \"sourceName\"");

  if (end != NULL && end > raw)
    return sg_arena_add_text (self->arena, raw + 1, end - raw - 1);

  return read_member (self, reader, range, "\"functionName\"")->text;
}

/* Functions without a name, or with another's, are told apart by where they begin. */
static void
name_function (SgV8Sources *self, Function *function, const char *given)
{
  const char *name = given != NULL ? given : "";
  const Function *namesake;

  name = sg_arena_add_text (self->arena, name, strnlen (name, MAX_NAME_LENGTH));
  namesake = g_hash_table_lookup (self->names, name);
  if (*name == '\0' || (namesake != NULL && namesake->start != function->start))
    name =
        sg_arena_printf (self->arena, "%s@%d", *name != '\0' ? name : "anonymous", function->start);
  else
    g_hash_table_insert (self->names, (gpointer) name, function);

  function->method = (SgSymbol){ { name, name, name } };
}

/* Offsets into JavaScript count UTF-16 units. */
static void
find_lines (SgV8Sources *self, Function *function)
{
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (int));
  int offset = 0;

  g_array_append_val (starts, offset);
  for (const char *c = function->text; *c != '\0'; c = g_utf8_next_char (c))
    {
      offset += g_utf8_get_char (c) > 0xffff ? 2 : 1;
      if (*c == '\n' || (*c == '\r' && c[1] != '\n'))
        g_array_append_val (starts, offset);
    }

  function->n_lines = starts->len;
  function->line_starts = sg_arena_memdup (self->arena, starts->data, starts->len * sizeof (int));
}

static Function *
read_function (SgV8Sources *self, SgReader *reader, SgV8Range range)
{
  Function *function = sg_arena_new0 (self->arena, Function, 1);
  int start = read_member (self, reader, range, "\"startPosition\"")->number;

  function->script = read_member (self, reader, range, "\"sourceName\"")->text;
  function->text = read_member (self, reader, range, "\"sourceText\"")->text;
  function->start = MAX (start, 0);
  name_function (self, function, read_name (self, reader, range));
  if (function->text != NULL && *function->text != '\0' && start >= 0)
    find_lines (self, function);

  return function;
}

/* Positions count from the function's body. So does the table of lines in older versions, where
 * it begins with -1; in newer ones it counts from the module, and the body is its second item. */
static Function *
read_wasm_function (SgV8Sources *self, SgReader *reader, SgV8Range head, const char *name)
{
  Function *function = sg_arena_new0 (self->arena, Function, 1);
  const SgV8Json *table = read_member (self, reader, head, "\"sourceLineToBytecodePosition\"");
  const SgV8Json *item = table->first;
  int body =
      item != NULL && item->number >= 0 && item->next != NULL ? MAX (item->next->number, 0) : 0;

  name_function (self, function, name);
  function->text = read_member (self, reader, head, "\"source\"")->text;
  function->line_starts = sg_arena_new0 (self->arena, int, table->n_items);
  for (; item != NULL; item = item->next)
    function->line_starts[function->n_lines++] = MAX (item->number, -1) - body;

  return function;
}

static void
read_functions (SgV8Sources *self, SgReader *reader, SgV8Range table)
{
  static const char *const marks[] = { "\"sourceId\"", NULL };
  gboolean has_more = sg_v8_json_find (reader, table.start, table.end, marks) != NULL;
  SgV8Range range = { .end = sg_reader_tell (reader) };

  for (guint i = 0; has_more && i < MAX_FUNCTIONS; i++)
    {
      int id;

      range.start = range.end;
      has_more = sg_v8_json_find (reader, range.start + 1, table.end, marks) != NULL;
      range.end = has_more ? sg_reader_tell (reader) : table.end;
      id = read_member (self, reader, range, marks[0])->number;
      if (id != OUTERMOST && !g_hash_table_contains (self->functions, GINT_TO_POINTER (id)))
        g_hash_table_insert (self->functions, GINT_TO_POINTER (id),
                             read_function (self, reader, range));
    }
}

/* With a NULL @function, for an inlining of which the file does not tell. */
static const Inlining *
add_inlining (SgV8Sources *self, int id, const Function *function, const SgSourcePosition *caller)
{
  Inlining *inlining = sg_arena_new0 (self->arena, Inlining, 1);

  if (function == NULL)
    {
      Function *unknown = sg_arena_new0 (self->arena, Function, 1);

      name_function (self, unknown, sg_arena_printf (self->arena, "inlining#%d", id));
      function = unknown;
    }

  inlining->function = function;
  inlining->caller =
      caller != NULL
          ? caller
          : sg_arena_memdup (self->arena,
                             &(SgSourcePosition){ &self->outermost.function->method, -1 },
                             sizeof *caller);
  g_hash_table_insert (self->inlinings, GINT_TO_POINTER (id), inlining);
  return inlining;
}

/* A caller is listed before what it inlines, so no file can make a stack that has no end. */
static void
read_inlinings (SgV8Sources *self, SgReader *reader, SgV8Range tail)
{
  static const char key[] = "\"inlinings\"";

  if (!sg_v8_json_find_member (reader, tail.start, tail.end, key))
    return;

  read_functions (self, reader, (SgV8Range){ tail.start, sg_reader_tell (reader) });
  for (const SgV8Json *item = read_member (self, reader, tail, key)->first; item != NULL;
       item = item->next)
    add_inlining (self, sg_v8_json_get_number (item, "inliningId"),
                  g_hash_table_lookup (self->functions,
                                       GINT_TO_POINTER (sg_v8_json_get_number (item, "sourceId"))),
                  sg_v8_sources_locate (self, sg_v8_json_get (item, "inliningPosition")));
}

SgV8Sources *
sg_v8_sources_read (SgReader *reader, SgV8Range head, SgV8Range tail, SgArena *arena)
{
  SgV8Sources *self = g_new0 (SgV8Sources, 1);
  const char *wasm_name;

  self->arena = arena;
  self->functions = g_hash_table_new (NULL, NULL);
  self->names = g_hash_table_new (g_str_hash, g_str_equal);
  self->inlinings = g_hash_table_new (NULL, NULL);
  self->frames = g_hash_table_new (g_int64_hash, g_int64_equal);

  wasm_name = read_member (self, reader, head, "\"function\"")->text;
  self->outermost.function = wasm_name != NULL ? read_wasm_function (self, reader, head, wasm_name)
                                               : read_function (self, reader, head);
  g_hash_table_insert (self->functions, GINT_TO_POINTER (OUTERMOST),
                       (gpointer) self->outermost.function);
  read_inlinings (self, reader, tail);
  return self;
}

void
sg_v8_sources_free (SgV8Sources *self)
{
  g_hash_table_unref (self->functions);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->inlinings);
  g_hash_table_unref (self->frames);
  g_free (self);
}

const char *
sg_v8_sources_get_name (SgV8Sources *self)
{
  return self->outermost.function->method.text[SG_TEXT_FULL];
}

const char *
sg_v8_sources_get_script (SgV8Sources *self)
{
  return self->outermost.function->script;
}

const char *
sg_v8_sources_get_text (SgV8Sources *self)
{
  return self->outermost.function->text;
}

/* From 1; 0 if it is not known. */
static int
find_line (const Function *function, int offset)
{
  guint low = 0, high = function->n_lines;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (function->line_starts[middle] <= offset)
        low = middle + 1;
      else
        high = middle;
    }

  return (int) low;
}

static SgSourcePosition *
make_frame (SgV8Sources *self, const Inlining *inlining, int script_offset)
{
  const Function *function = inlining->function;
  int offset = MAX (script_offset - function->start, -1);
  SgSourcePosition frame = { &function->method, offset, .caller = inlining->caller };

  /* The file holds only the function's own text, so lines count from its start and bear its name.
   */
  SgSourceLocation location = {
    .uri = function->method.text[SG_TEXT_FULL],
    .line = find_line (function, offset),
    .start_offset = -1,
    .end_offset = -1,
    .is_host = TRUE,
    .text = function->text,
  };

  if (location.line > 0)
    {
      frame.n_locations = 1;
      frame.locations = sg_arena_memdup (self->arena, &location, sizeof location);
    }

  return sg_arena_memdup (self->arena, &frame, sizeof frame);
}

const SgSourcePosition *
sg_v8_sources_locate (SgV8Sources *self, const SgV8Json *position)
{
  int offset = sg_v8_json_get_number (position, "scriptOffset");
  int id = sg_v8_json_get_number (position, "inliningId");
  guint64 key = (guint64) (guint) id << 32 | (guint) offset;
  SgSourcePosition *frame = g_hash_table_lookup (self->frames, &key);
  const Inlining *inlining = id == OUTERMOST
                                 ? &self->outermost
                                 : g_hash_table_lookup (self->inlinings, GINT_TO_POINTER (id));

  if (frame != NULL || offset < 0)
    return frame;

  frame =
      make_frame (self, inlining != NULL ? inlining : add_inlining (self, id, NULL, NULL), offset);
  g_hash_table_insert (self->frames, sg_arena_memdup (self->arena, &key, sizeof key), frame);
  return frame;
}
