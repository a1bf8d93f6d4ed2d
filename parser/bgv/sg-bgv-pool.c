#include "config.h"

#include "parser/bgv/sg-bgv-pool.h"

#include <glib/gi18n.h>

/* Each node expands its class's template, so a huge one would cost time without end. */
#define MAX_TEMPLATE_LENGTH 4096

#define ACCESS_STATIC 8
#define MAX_CODE_SIZE 65535 /* the JVM's limit */

typedef struct
{
  SgBgvSpan span;
  SgBgvEntry *entry;
} Recent;

void
sg_bgv_pool_init (SgBgvPool *self, SgReader *reader, SgBgvHistory *history)
{
  *self = (SgBgvPool){
    .reader = reader,
    .arena = sg_arena_new (),
    .max_text_length = G_MAXSIZE,
    .max_arena_size = G_MAXSIZE,
    .history = history,
    .entry_arena = sg_arena_new (),
    .entries = g_hash_table_new (g_int64_hash, g_int64_equal),
    .recent = g_array_new (FALSE, TRUE, sizeof (Recent)),
    .scratch = g_string_new (NULL),
    .locations = g_array_new (FALSE, FALSE, sizeof (SgSourceLocation)),
    .unended = g_ptr_array_new (),
    .null = { .kind = SG_BGV_NULL },
  };
}

void
sg_bgv_pool_clear (SgBgvPool *self)
{
  sg_arena_unref (self->arena);
  sg_arena_unref (self->entry_arena);
  g_hash_table_unref (self->entries);
  g_array_unref (self->recent);
  g_string_free (self->scratch, TRUE);
  g_array_unref (self->locations);
  g_ptr_array_unref (self->unended);
}

gsize
sg_bgv_pool_get_size (const SgBgvPool *self)
{
  return sg_arena_get_size (self->arena) + sg_arena_get_size (self->entry_arena);
}

gboolean
sg_bgv_pool_reserve (SgBgvPool *self, guint n_items, gsize item_size)
{
  if (sg_bgv_pool_get_size (self) + (guint64) n_items * item_size > self->max_arena_size)
    sg_reader_fail (self->reader, SG_ERROR_LIMIT, sg_reader_tell (self->reader),
                    _ ("a graph needs too much memory"));

  return sg_reader_is_ok (self->reader);
}

gboolean
sg_bgv_pool_charge (SgBgvPool *self, guint n_items, gsize item_size)
{
  if (!sg_bgv_pool_reserve (self, n_items, item_size))
    return FALSE;

  self->max_arena_size -= n_items * item_size;
  return TRUE;
}

const char *
sg_bgv_entry_get_text (const SgBgvEntry *self, SgTextLength length)
{
  const char *text = sg_value_peek_text (&self->value, length);

  return text != NULL ? text : "";
}

static const char *
add_utf16 (SgBgvPool *self, const char *tainted, gsize size)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const guint8 *bytes = (const guint8 *) tainted;

  for (gsize i = 0; i + 1 < size; i += 2)
    {
      gunichar c = bytes[i] << 8 | bytes[i + 1];

      if (c >> 10 == 0x36 && i + 3 < size && bytes[i + 2] >> 2 == 0x37)
        {
          c = 0x10000 + ((c & 0x3ff) << 10 | (bytes[i + 2] & 3) << 8 | bytes[i + 3]);
          i += 2;
        }

      g_string_append_unichar (text, g_unichar_validate (c) ? c : 0xfffd);
    }

  return sg_arena_add_text (self->arena, text->str, text->len);
}

static const char *
read_text_up_to (SgBgvPool *self, gsize max_length)
{
  guint64 size = sg_bgv_read_text_size (self->reader, self->layout);
  gsize n_kept = MIN (size, MIN (max_length, self->max_text_length));

  if (!sg_bgv_pool_reserve (self, n_kept, 1))
    return "";

  g_string_set_size (self->scratch, n_kept);
  sg_reader_read (self->reader, self->scratch->str, n_kept);
  sg_reader_seek_ahead (self->reader, size - n_kept);

  if (self->layout == SG_BGV_HEADERLESS)
    return add_utf16 (self, self->scratch->str, n_kept);
  return sg_arena_add_text (self->arena, self->scratch->str, n_kept);
}

const char *
sg_bgv_pool_read_text (SgBgvPool *self)
{
  return read_text_up_to (self, G_MAXSIZE);
}

static const char *
read_name (SgBgvPool *self)
{
  return sg_bgv_entry_get_text (sg_bgv_pool_read (self), SG_TEXT_FULL);
}

static const char *
join (SgBgvPool *self, const char *first, const char *separator, const char *second)
{
  g_string_assign (self->scratch, first);
  g_string_append (self->scratch, separator);
  g_string_append (self->scratch, second);
  return sg_arena_memdup (self->arena, self->scratch->str, self->scratch->len + 1);
}

static SgValue
add_symbol (SgBgvPool *self, SgSymbol symbol)
{
  return (SgValue){
    .kind = SG_VALUE_SYMBOL,
    .symbol = sg_arena_memdup (self->arena, &symbol, sizeof symbol),
  };
}

static SgValue
make_symbol (SgBgvPool *self, const char *full, const char *medium, const char *brief)
{
  return add_symbol (self, (SgSymbol){ { full, medium, brief } });
}

static void
read_class (SgBgvPool *self, SgBgvEntry *entry)
{
  const char *name = sg_bgv_pool_read_text (self);
  const char *dot = strrchr (name, '.');
  guint n_names = sg_reader_read_u8 (self->reader) ? sg_bgv_read_count (self->reader) : 0;

  entry->value = make_symbol (self, name, name, dot != NULL ? dot + 1 : name);
  if (n_names == 0 || !sg_bgv_pool_reserve (self, n_names, sizeof (char *)))
    return;

  entry->constants.names = sg_arena_new0 (self->arena, const char *, n_names);
  entry->constants.n_names = n_names;
  for (guint i = 0; i < n_names; i++)
    entry->constants.names[i] = read_name (self);
}

static void
read_enum (SgBgvPool *self, SgBgvEntry *entry)
{
  const SgBgvEntry *owner = sg_bgv_pool_read (self);
  gint32 ordinal = sg_reader_read_i32 (self->reader);
  gboolean is_named = owner->kind == SG_BGV_CLASS && (guint) ordinal < owner->constants.n_names;
  const char *name =
      is_named ? owner->constants.names[ordinal] : sg_arena_printf (self->arena, "#%d", ordinal);
  const char *full = join (self, sg_bgv_entry_get_text (owner, SG_TEXT_SHORT), ".", name);

  entry->value = make_symbol (self, full, full, name);
}

/* The holder and name with which a field or method begins. */
static SgSymbol
read_member (SgBgvPool *self)
{
  const SgBgvEntry *holder = sg_bgv_pool_read (self);
  const char *holder_name = sg_bgv_entry_get_text (holder, SG_TEXT_FULL);
  const char *full = join (self, holder_name, ".", read_name (self));
  const char *dot = strrchr (holder_name, '.');

  return (SgSymbol){ { full, full, dot != NULL ? full + (dot + 1 - holder_name) : full } };
}

static gboolean
read_is_static (SgBgvPool *self)
{
  return (sg_reader_read_i32 (self->reader) & ACCESS_STATIC) != 0;
}

static void
read_field (SgBgvPool *self, SgBgvEntry *entry)
{
  SgSymbol field = read_member (self);

  field.type = read_name (self);
  field.is_static = read_is_static (self);
  entry->value = add_symbol (self, field);
}

static void
read_code (SgBgvPool *self, SgSymbol *method)
{
  guint size = sg_bgv_read_count (self->reader);
  guint8 *code;

  if (size > MIN (self->max_text_length, MAX_CODE_SIZE) || !sg_bgv_pool_reserve (self, size, 1))
    {
      sg_reader_seek_ahead (self->reader, size);
      return;
    }

  method->code = code = sg_arena_new0 (self->arena, guint8, size);
  method->code_size = size;
  sg_reader_read (self->reader, code, size);
}

static void
read_method (SgBgvPool *self, SgBgvEntry *entry)
{
  SgSymbol method = { { "?", "?", "?" } };

  if (self->layout != SG_BGV_HEADERLESS)
    {
      const SgBgvEntry *types;

      method = read_member (self);
      types = sg_bgv_pool_read (self);
      method.is_static = read_is_static (self);
      if (types->kind == SG_BGV_SIGNATURE)
        {
          method.text[SG_TEXT_FULL] =
              join (self, method.text[SG_TEXT_FULL], "", types->signature.parameters);
          method.type = types->signature.result;
        }
    }

  read_code (self, &method);
  entry->value = add_symbol (self, method);
}

static void
read_signature (SgBgvPool *self, SgBgvEntry *entry)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_parameters = sg_reader_read_u16 (self->reader);

  for (guint i = 0; i < n_parameters; i++)
    {
      const char *type = read_name (self);

      if (list->len < MIN (self->max_text_length, SG_MAX_TEXT_LENGTH))
        g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", type);
    }

  entry->signature.parameters = join (self, "(", list->str, ")");
  entry->signature.result = read_name (self);
  entry->value.kind = SG_VALUE_STRING;
  entry->value.string =
      sg_arena_printf (self->arena, "Signature(%s:[%s])", entry->signature.result, list->str);
}

static guint
read_ports (SgBgvPool *self, GArray *ports, gboolean are_inputs)
{
  guint count = sg_reader_read_u16 (self->reader);
  gboolean is_described = self->layout != SG_BGV_HEADERLESS;

  for (guint i = 0; i < count; i++)
    {
      SgBgvPort port = { 0 };

      if (is_described && sg_reader_read_u8 (self->reader))
        port.flags = SG_EDGE_IS_LISTED;
      port.name = read_name (self);
      if (is_described && are_inputs)
        port.type = sg_value_peek_text (&sg_bgv_pool_read (self)->value, SG_TEXT_SHORT);

      g_array_append_val (ports, port);
    }

  return count;
}

static void
read_node_class (SgBgvPool *self, SgBgvEntry *entry)
{
  SgBgvNodeClass *node_class = sg_arena_new0 (self->arena, SgBgvNodeClass, 1);
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (SgBgvPort));

  node_class->name = self->layout >= 2 ? read_name (self) : sg_bgv_pool_read_text (self);
  node_class->pattern = read_text_up_to (self, MAX_TEMPLATE_LENGTH);
  node_class->n_inputs = read_ports (self, ports, TRUE);
  node_class->n_successors = read_ports (self, ports, FALSE);
  node_class->ports = sg_arena_memdup (self->arena, ports->data, ports->len * sizeof (SgBgvPort));
  sg_bgv_node_class_interpret (node_class, self->arena);

  entry->node_class = node_class;
  entry->value = (SgValue){ .kind = SG_VALUE_STRING, .string = node_class->name };
}

static void
read_node (SgBgvPool *self, SgBgvEntry *entry)
{
  gint32 id = sg_reader_read_i32 (self->reader);
  const SgBgvEntry *owner = sg_bgv_pool_read (self);
  const char *name = owner->kind == SG_BGV_NODE_CLASS ? owner->node_class->fallback : "?";
  const char *text = sg_arena_printf (self->arena, "%d : %s", id, name);

  entry->value = make_symbol (self, text, text, text);
  entry->value.kind = SG_VALUE_NODE;
  entry->value.node_id = id;
}

static gboolean
read_location (SgBgvPool *self, SgSourceLocation *location)
{
  const SgBgvEntry *uri = sg_bgv_pool_read (self);

  if (uri->kind == SG_BGV_NULL)
    return FALSE;

  *location = (SgSourceLocation){ sg_bgv_entry_get_text (uri, SG_TEXT_FULL), NULL, -1, -1, -1 };
  if (self->layout >= 6)
    location->language = sg_bgv_pool_read_text (self);
  location->is_host = g_strcmp0 (location->language, "Java") == 0;
  location->line = sg_reader_read_i32 (self->reader);
  if (self->layout >= 6)
    {
      location->start_offset = sg_reader_read_i32 (self->reader);
      location->end_offset = sg_reader_read_i32 (self->reader);
    }

  return TRUE;
}

/* All of a source position but its caller. */
static SgSourcePosition *
read_frame (SgBgvPool *self, SgBgvEntry *entry)
{
  static const SgSymbol unknown = { { "?", "?", "?" } };
  SgSourcePosition *frame = sg_arena_new0 (self->arena, SgSourcePosition, 1);
  const SgBgvEntry *method = sg_bgv_pool_read (self);
  SgSourceLocation location;

  frame->method = method->kind == SG_BGV_METHOD ? method->value.symbol : &unknown;
  frame->bci = sg_reader_read_i32 (self->reader);

  g_array_set_size (self->locations, 0);
  while ((self->layout >= 6 || self->locations->len == 0) && read_location (self, &location))
    g_array_append_val (self->locations, location);

  frame->n_locations = self->locations->len;
  frame->locations =
      sg_arena_memdup (self->arena, self->locations->data, frame->n_locations * sizeof location);

  entry->value = (SgValue){ .kind = SG_VALUE_POSITION, .position = frame };
  return frame;
}

static void
note_reference (SgBgvPool *self, guint64 offset, guint slot, const SgBgvEntry *entry)
{
  SgBgvReference reference = { offset, entry, slot };

  if (self->references != NULL)
    g_array_append_val (self->references, reference);
}

/* Reads the slot and kind of the definition whose first byte has just been read. */
static SgBgvEntry *
begin_entry (SgBgvPool *self, guint64 start)
{
  SgBgvEntry *entry = sg_arena_new0 (self->entry_arena, SgBgvEntry, 1);

  entry->start = start;
  note_reference (self, start, sg_bgv_read_slot (self->reader, self->layout), entry);
  entry->kind = sg_reader_read_u8 (self->reader);
  g_hash_table_add (self->entries, entry);
  return entry;
}

static gboolean
find_definition (SgBgvPool *self, guint slot, guint64 offset, SgBgvSpan *span)
{
  if (sg_bgv_history_find (self->history, slot, offset, span))
    return sg_reader_is_ok (self->reader);

  sg_reader_fail (self->reader, SG_ERROR_DAMAGED, offset,
                  _ ("pool slot %u is used before it is defined"), slot);
  return FALSE;
}

/* Reads the reference to a frame's caller. If that is yet to be decoded, it sets @is_new and leaves
 * the reader at its frame. @end receives the end of the reference, unless it is such a definition.
 */
static SgBgvEntry *
step_to_caller (SgBgvPool *self, guint64 *end, gboolean *is_new)
{
  guint64 offset = sg_reader_tell (self->reader);
  guint tag = sg_reader_read_u8 (self->reader);
  gboolean is_use = tag != SG_BGV_DEFINITION && tag != SG_BGV_NULL;
  guint slot = is_use ? sg_bgv_read_slot (self->reader, self->layout) : 0;
  SgBgvSpan span = { offset };
  SgBgvEntry *caller;

  *is_new = FALSE;
  *end = sg_reader_tell (self->reader);
  if (tag == SG_BGV_NULL || (is_use && !find_definition (self, slot, offset, &span)) ||
      !sg_bgv_pool_reserve (self, 0, 0))
    return NULL;

  caller = g_hash_table_lookup (self->entries, &span.start);
  if (caller == NULL)
    {
      *is_new = TRUE;
      if (is_use)
        sg_reader_seek (self->reader, span.start + 1);
      caller = begin_entry (self, span.start);
    }

  if (is_use)
    note_reference (self, offset, slot, caller);
  else
    *end = caller->end;

  return caller;
}

/* A chain of callers can be of any length, so this is a loop. Callers that are defined in place end
 * where the last of them does. */
static void
read_position (SgBgvPool *self, SgBgvEntry *entry)
{
  SgSourcePosition *frame = read_frame (self, entry);
  gboolean is_new = TRUE;

  g_ptr_array_add (self->unended, entry);
  while (is_new)
    {
      guint64 end;
      SgBgvEntry *caller = step_to_caller (self, &end, &is_new);

      while (end != 0 && self->unended->len > 0)
        ((SgBgvEntry *) g_ptr_array_steal_index (self->unended, self->unended->len - 1))->end = end;

      if (is_new)
        {
          g_ptr_array_add (self->unended, caller);
          frame->caller = read_frame (self, caller);
          frame = (SgSourcePosition *) frame->caller;
        }
      else if (caller != NULL && caller->value.kind == SG_VALUE_POSITION)
        {
          frame->caller = caller->value.position;
        }
    }

  if (sg_reader_tell (self->reader) != entry->end)
    sg_reader_seek (self->reader, entry->end);
}

static void
read_string (SgBgvPool *self, SgBgvEntry *entry)
{
  entry->value = (SgValue){ .kind = SG_VALUE_STRING, .string = sg_bgv_pool_read_text (self) };
}

static SgBgvEntry *
read_definition (SgBgvPool *self, guint64 start)
{
  static void (*const readers[SG_BGV_N_KINDS]) (SgBgvPool *, SgBgvEntry *) = {
    [SG_BGV_STRING] = read_string,
    [SG_BGV_ENUM] = read_enum,
    [SG_BGV_CLASS] = read_class,
    [SG_BGV_METHOD] = read_method,
    [SG_BGV_NODE_CLASS] = read_node_class,
    [SG_BGV_FIELD] = read_field,
    [SG_BGV_SIGNATURE] = read_signature,
    [SG_BGV_POSITION] = read_position,
    [SG_BGV_NODE] = read_node,
  };
  SgBgvEntry *entry;

  if (!sg_bgv_pool_reserve (self, 0, 0))
    return &self->null;

  entry = begin_entry (self, start);
  if (entry->kind >= SG_BGV_N_KINDS || readers[entry->kind] == NULL)
    {
      entry->kind = SG_BGV_NULL;
      return entry;
    }

  readers[entry->kind](self, entry);
  entry->end = sg_reader_tell (self->reader);
  return entry;
}

static SgBgvEntry *
resolve_use (SgBgvPool *self, guint slot, guint64 offset)
{
  guint64 resume = sg_reader_tell (self->reader);
  Recent found;

  if (!find_definition (self, slot, offset, &found.span))
    return &self->null;

  found.entry = g_hash_table_lookup (self->entries, &found.span.start);
  if (found.entry == NULL)
    {
      sg_reader_seek (self->reader, found.span.start + 1);
      found.entry = read_definition (self, found.span.start);
      sg_reader_seek (self->reader, resume);
    }

  if (slot >= self->recent->len)
    g_array_set_size (self->recent, slot + 1);
  g_array_index (self->recent, Recent, slot) = found;
  return found.entry;
}

SgBgvEntry *
sg_bgv_pool_read (SgBgvPool *self)
{
  guint64 offset = sg_reader_tell (self->reader);
  guint tag = sg_reader_read_u8 (self->reader);
  const Recent *recent;
  SgBgvEntry *entry;
  guint slot;

  if (tag == SG_BGV_NULL || !sg_reader_is_ok (self->reader))
    return &self->null;

  if (tag == SG_BGV_DEFINITION)
    {
      entry = g_hash_table_lookup (self->entries, &offset);
      if (entry == NULL)
        return read_definition (self, offset);

      sg_reader_seek (self->reader, entry->end);
      return entry;
    }

  slot = sg_bgv_read_slot (self->reader, self->layout);
  recent = slot < self->recent->len ? &g_array_index (self->recent, Recent, slot) : NULL;
  if (G_LIKELY (recent != NULL && recent->span.start < offset && offset < recent->span.end))
    entry = recent->entry;
  else
    entry = resolve_use (self, slot, offset);

  note_reference (self, offset, slot, entry);
  return entry;
}
