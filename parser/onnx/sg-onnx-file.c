/* protobuf-c recurses and allocates as much as its input asks, copies every weight, and says
 * nothing about why it failed. So it is given a vetted copy of the message: within limits, without
 * unknown fields, cut short before any damage, and with each tensor's raw data replaced by its
 * place. */

#include "config.h"

#include "parser/onnx/sg-onnx-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-error.h"

#define MAX_DEPTH 100
#define MAX_STRUCTURE_SIZE ((gsize) 1 << 29)
#define MAX_COPY_SIZE ((gsize) G_MAXINT32)

/* What protobuf-c spends on any field, besides its contents. */
#define FIELD_OVERHEAD 48

/* Lengths are written before they are known, so they are padded to the most they can take. */
#define LENGTH_SIZE 5

#define MODEL_VERSION_FIELD 1
#define MODEL_GRAPH_FIELD 7
#define TENSOR_RAW_DATA_FIELD 9
#define ENTRY_KEY_FIELD 1
#define ENTRY_VALUE_FIELD 2

/* Fields that came after IR version 8, which Debian's schema describes. Those that matter get a
 * number that ONNX does not use, so protobuf-c keeps them as unknown whatever its schema. */
typedef enum
{
  LATE_UNKNOWN,
  LATE_REMARK,
  LATE_OVERLOAD = 1000,
  LATE_DEFAULT,
  LATE_METADATA,
  LATE_VALUE_INFO,
} LateField;

static const struct
{
  const ProtobufCMessageDescriptor *message;
  guint number;
  LateField meaning;
} late_fields[] = {
  { &onnx__node_proto__descriptor, 8, LATE_OVERLOAD },
  { &onnx__node_proto__descriptor, 9, LATE_METADATA },
  { &onnx__function_proto__descriptor, 11, LATE_DEFAULT },
  { &onnx__function_proto__descriptor, 12, LATE_VALUE_INFO },
  { &onnx__function_proto__descriptor, 13, LATE_OVERLOAD },
  { &onnx__function_proto__descriptor, 14, LATE_REMARK },
  { &onnx__graph_proto__descriptor, 16, LATE_REMARK },
  { &onnx__tensor_proto__descriptor, 16, LATE_REMARK },
  { &onnx__value_info_proto__descriptor, 4, LATE_REMARK },
};

typedef struct
{
  gsize start;
  gsize end;
} Span;

typedef struct
{
  guint number;
  ProtobufCWireType wire_type;
  Span tag;
  Span value; /* may reach beyond the message */
} Field;

typedef struct
{
  const guint8 *tainted;
  gsize size;
  GString *copy;
  gsize structure_size;
  GCancellable *cancellable;
  GError *error;
  char *unread;
} Vetter;

static gboolean
read_varint (const guint8 *tainted, gsize *position, gsize end, guint64 *number)
{
  *number = 0;
  for (guint shift = 0; shift < 64 && *position < end; shift += 7)
    {
      guint8 byte = tainted[(*position)++];

      *number |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return TRUE;
    }

  return FALSE;
}

static gboolean
read_field (const guint8 *tainted, gsize *position, gsize end, Field *field)
{
  guint64 length = 0;
  guint64 number;

  field->tag.start = *position;
  if (!read_varint (tainted, position, end, &number) || number < 8 || number > G_MAXUINT32)
    return FALSE;

  field->number = number >> 3;
  field->wire_type = number & 7;
  field->tag.end = field->value.start = *position;

  switch (field->wire_type)
    {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
      if (!read_varint (tainted, position, end, &number))
        return FALSE;
      break;
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
      if (!read_varint (tainted, position, end, &length) || length > G_MAXSSIZE)
        return FALSE;
      field->value.start = *position;
      break;
    case PROTOBUF_C_WIRE_TYPE_32BIT:
      length = 4;
      break;
    case PROTOBUF_C_WIRE_TYPE_64BIT:
      length = 8;
      break;
    default:
      return FALSE;
    }

  field->value.end = *position += length;
  return TRUE;
}

static ProtobufCWireType
get_wire_type (const ProtobufCFieldDescriptor *descriptor)
{
  switch (descriptor->type)
    {
    case PROTOBUF_C_TYPE_FLOAT:
      return PROTOBUF_C_WIRE_TYPE_32BIT;
    case PROTOBUF_C_TYPE_DOUBLE:
      return PROTOBUF_C_WIRE_TYPE_64BIT;
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
      return PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
    default:
      return PROTOBUF_C_WIRE_TYPE_VARINT;
    }
}

static gboolean
has_fitting_wire_type (const Field *field, const ProtobufCFieldDescriptor *descriptor)
{
  return field->wire_type == get_wire_type (descriptor) ||
         (field->wire_type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED &&
          descriptor->label == PROTOBUF_C_LABEL_REPEATED);
}

gboolean
sg_onnx_file_sniff_model (const guint8 *head, gsize size)
{
  gboolean has_version = FALSE;
  gsize position = 0;
  Field field;

  while (position < size && read_field (head, &position, size, &field))
    {
      const ProtobufCFieldDescriptor *descriptor =
          protobuf_c_message_descriptor_get_field (&onnx__model_proto__descriptor, field.number);

      if (descriptor == NULL || !has_fitting_wire_type (&field, descriptor))
        return FALSE;

      /* A graph begins with the tag of a node or of its name. */
      if (field.number == MODEL_GRAPH_FIELD && field.value.start < size)
        return has_version || head[field.value.start] == 0x0a || head[field.value.start] == 0x12;
      has_version |= field.number == MODEL_VERSION_FIELD;
    }

  return has_version && position >= size;
}

static gboolean
fail_at (Vetter *self, gsize position)
{
  /* Translators: %zu is a position in the file. */
  g_set_error (&self->error, SG_ERROR, SG_ERROR_DAMAGED, _ ("The data is damaged at byte %zu"),
               position);
  return FALSE;
}

static gboolean
fail_at_end (Vetter *self)
{
  /* Translators: %zu is a position in the file. */
  g_set_error (&self->error, SG_ERROR, SG_ERROR_TRUNCATED, _ ("The file is cut short at byte %zu"),
               self->size);
  return FALSE;
}

static gboolean
fail_on_limit (Vetter *self, gsize position)
{
  /* Translators: %zu is a position in the file. */
  g_set_error (&self->error, SG_ERROR, SG_ERROR_LIMIT,
               _ ("The structure is too large or too deeply nested at byte %zu"), position);
  return FALSE;
}

static void
copy_span (Vetter *self, gsize start, gsize end)
{
  g_string_append_len (self->copy, (const char *) self->tainted + start, end - start);
}

/* Returns where the value begins in the copy. */
static gsize
open_value (Vetter *self, const Field *field)
{
  copy_span (self, field->tag.start, field->tag.end);
  return g_string_set_size (self->copy, self->copy->len + LENGTH_SIZE)->len;
}

static void
close_value (Vetter *self, gsize start)
{
  guint8 *prefix = (guint8 *) self->copy->str + start - LENGTH_SIZE;
  gsize length = self->copy->len - start;

  for (guint i = 0; i < LENGTH_SIZE; i++, length >>= 7)
    prefix[i] = (length & 0x7f) | (i + 1 < LENGTH_SIZE ? 0x80 : 0);
}

static gboolean vet_message (Vetter *self,
                             const ProtobufCMessageDescriptor *descriptor,
                             Span span,
                             guint depth);

static gboolean
vet_submessage (Vetter *self,
                const ProtobufCMessageDescriptor *descriptor,
                const Field *field,
                guint depth)
{
  gsize field_start = self->copy->len;
  gsize value_start = open_value (self, field);
  gboolean is_main_graph = depth == 1 && descriptor == &onnx__graph_proto__descriptor;
  gboolean is_whole = vet_message (self, descriptor, field->value, depth);

  close_value (self, value_start);
  if (!is_whole && !is_main_graph)
    g_string_truncate (self->copy, field_start);
  return is_whole;
}

static gboolean
vet_value (Vetter *self,
           const ProtobufCMessageDescriptor *message,
           const ProtobufCFieldDescriptor *descriptor,
           const Field *field,
           guint depth)
{
  if (descriptor->type == PROTOBUF_C_TYPE_MESSAGE)
    return vet_submessage (self, descriptor->descriptor, field, depth + 1);

  if (field->value.end > self->size)
    return fail_at_end (self);

  if (message == &onnx__tensor_proto__descriptor && field->number == TENSOR_RAW_DATA_FIELD)
    {
      gsize start = open_value (self, field);

      g_string_append_len (self->copy, (const char *) &field->value, sizeof (Span));
      close_value (self, start);
      return TRUE;
    }

  if (self->copy->len + (field->value.end - field->tag.start) > MAX_COPY_SIZE)
    return fail_on_limit (self, field->tag.start);

  /* One byte of a packed list may become eight, and then a property's value. */
  if (message != &onnx__tensor_proto__descriptor && field->wire_type != get_wire_type (descriptor))
    self->structure_size += (field->value.end - field->value.start) * 3 * sizeof (gint64);

  copy_span (self, field->tag.start, field->value.end);
  return TRUE;
}

static LateField
find_late_field (const ProtobufCMessageDescriptor *message, const Field *field)
{
  for (guint i = 0; i < G_N_ELEMENTS (late_fields); i++)
    if (late_fields[i].message == message && late_fields[i].number == field->number &&
        field->wire_type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
      return late_fields[i].meaning;

  return LATE_UNKNOWN;
}

/* Copies the text of one field of a key and value pair, or none if it is not there. */
static void
copy_entry_text (Vetter *self, Span entry, guint number)
{
  Field field;

  while (read_field (self->tainted, &entry.start, entry.end, &field) && entry.start <= entry.end)
    if (field.number == number && field.wire_type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
      {
        const char *text = (const char *) self->tainted + field.value.start;

        g_string_append_len (self->copy, text,
                             (gssize) strnlen (text, field.value.end - field.value.start));
        break;
      }
}

static gboolean
vet_late_field (Vetter *self, LateField meaning, Field field, guint depth)
{
  guint tag = meaning << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
  gsize field_start = self->copy->len, value_start;

  if (meaning == LATE_REMARK)
    return TRUE;
  if (field.value.end > self->size)
    return fail_at_end (self);
  if (field_start + (field.value.end - field.tag.start) > MAX_COPY_SIZE)
    return fail_on_limit (self, field.tag.start);

  g_string_append_c (self->copy, (char) (tag | 0x80));
  g_string_append_c (self->copy, (char) (tag >> 7));
  field.tag.end = field.tag.start;
  if (meaning == LATE_DEFAULT)
    return vet_submessage (self, &onnx__attribute_proto__descriptor, &field, depth + 1);
  if (meaning == LATE_VALUE_INFO)
    return vet_submessage (self, &onnx__value_info_proto__descriptor, &field, depth + 1);

  value_start = open_value (self, &field);
  if (meaning == LATE_METADATA)
    {
      copy_entry_text (self, field.value, ENTRY_KEY_FIELD);
      g_string_append_c (self->copy, '\0');
      copy_entry_text (self, field.value, ENTRY_VALUE_FIELD);
    }
  else
    {
      copy_span (self, field.value.start, field.value.end);
    }

  g_string_append_c (self->copy, '\0');
  close_value (self, value_start);
  return TRUE;
}

static gboolean
vet_field (Vetter *self,
           const ProtobufCMessageDescriptor *message,
           const ProtobufCFieldDescriptor *known,
           const Field *field,
           guint depth)
{
  LateField meaning = find_late_field (message, field);

  if (meaning != LATE_UNKNOWN)
    return vet_late_field (self, meaning, *field, depth);
  if (known != NULL)
    return vet_value (self, message, known, field, depth);

  if (self->unread == NULL)
    /* Translators: a number, and a name such as “NodeProto”. */
    self->unread =
        g_strdup_printf (_ ("The unknown field %u of %s"), field->number, message->short_name);
  return TRUE;
}

/* protobuf-c merges a message that occurs again, which takes quadratic time. */
static gboolean
is_second_occurrence (const ProtobufCFieldDescriptor *descriptor, guint64 *seen)
{
  guint64 bit = (guint64) 1 << (descriptor->id % 64);
  gboolean was_seen = (*seen & bit) != 0;

  *seen |= bit;
  return was_seen && descriptor->type == PROTOBUF_C_TYPE_MESSAGE &&
         descriptor->label != PROTOBUF_C_LABEL_REPEATED;
}

static gboolean
vet_message (Vetter *self, const ProtobufCMessageDescriptor *descriptor, Span span, guint depth)
{
  gsize position = span.start;
  guint64 seen = 0;

  if (depth > MAX_DEPTH)
    return fail_on_limit (self, span.start);

  self->structure_size += descriptor->sizeof_message;
  while (position < span.end)
    {
      const ProtobufCFieldDescriptor *known;
      Field field;

      if (!read_field (self->tainted, &position, MIN (span.end, self->size), &field))
        return position >= self->size ? fail_at_end (self) : fail_at (self, field.tag.start);

      known = protobuf_c_message_descriptor_get_field (descriptor, field.number);
      if ((depth > 0 && position > span.end) ||
          (known != NULL &&
           (!has_fitting_wire_type (&field, known) || is_second_occurrence (known, &seen))))
        return fail_at (self, field.tag.start);

      if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->error) ||
          !vet_field (self, descriptor, known, &field, depth))
        return FALSE;

      self->structure_size += FIELD_OVERHEAD;
      if (self->structure_size > MAX_STRUCTURE_SIZE)
        return fail_on_limit (self, field.tag.start);
    }

  return position <= self->size || fail_at_end (self);
}

static void *
allocate_cb (void *arena, size_t size)
{
  return sg_arena_alloc (arena, size, 1);
}

static void
release_cb (void *arena, void *memory)
{
}

SgOnnxFile *
sg_onnx_file_new (const ProtobufCMessageDescriptor *descriptor,
                  GBytes *contents,
                  const char *path,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (SgOnnxFile) self = g_atomic_rc_box_new0 (SgOnnxFile);
  g_autoptr (GString) copy = g_string_new (NULL);
  Vetter vetter = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), copy,
                    .cancellable = cancellable };
  ProtobufCAllocator allocator = { allocate_cb, release_cb, sg_arena_new () };
  gboolean is_whole;

  self->arena = allocator.allocator_data;
  self->contents = g_bytes_ref (contents);
  self->path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;

  is_whole = vet_message (&vetter, descriptor, (Span){ 0, vetter.size }, 0);
  self->unread = vetter.unread;
  if (!is_whole && (vetter.error->domain != SG_ERROR || vetter.error->code == SG_ERROR_LIMIT))
    {
      g_propagate_error (error, vetter.error);
      return NULL;
    }

  self->damage = vetter.error;
  self->message =
      protobuf_c_message_unpack (descriptor, &allocator, copy->len, (const guint8 *) copy->str);
  if (self->message == NULL)
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_DAMAGED,
                           _ ("A number in the file is not encoded properly"));
      return NULL;
    }

  return g_steal_pointer (&self);
}

SgOnnxFile *
sg_onnx_file_ref (SgOnnxFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_onnx_file_clear (gpointer data)
{
  SgOnnxFile *self = data;

  g_clear_error (&self->damage);
  g_free (self->path);
  g_free (self->unread);
  g_bytes_unref (self->contents);
  sg_arena_unref (self->arena);
}

void
sg_onnx_file_unref (SgOnnxFile *self)
{
  g_atomic_rc_box_release_full (self, sg_onnx_file_clear);
}

const guint8 *
sg_onnx_file_get_raw_data (const SgOnnxFile *self, const Onnx__TensorProto *tensor, gsize *size)
{
  Span span;

  g_assert (tensor->raw_data.len == sizeof span);

  memcpy (&span, tensor->raw_data.data, sizeof span);
  *size = span.end - span.start;
  return (const guint8 *) g_bytes_get_data (self->contents, NULL) + span.start;
}

static const char *
get_late_text (const ProtobufCMessage *message, LateField meaning)
{
  for (guint i = message->n_unknown_fields; i-- > 0;)
    if (message->unknown_fields[i].tag == meaning)
      return (const char *) message->unknown_fields[i].data + LENGTH_SIZE;

  return NULL;
}

const char *
sg_onnx_file_get_overload (const ProtobufCMessage *message)
{
  return get_late_text (message, LATE_OVERLOAD);
}

gboolean
sg_onnx_file_next_metadata (const Onnx__NodeProto *node,
                            guint *position,
                            const char **key,
                            const char **value)
{
  while (*position < node->base.n_unknown_fields)
    {
      const ProtobufCMessageUnknownField *field = &node->base.unknown_fields[(*position)++];

      if (field->tag == LATE_METADATA)
        {
          *key = (const char *) field->data + LENGTH_SIZE;
          *value = *key + strlen (*key) + 1;
          return TRUE;
        }
    }

  return FALSE;
}

static GPtrArray *
list_late_messages (SgOnnxFile *self,
                    const ProtobufCMessage *owner,
                    LateField meaning,
                    const ProtobufCMessageDescriptor *descriptor)
{
  ProtobufCAllocator allocator = { allocate_cb, release_cb, self->arena };
  GPtrArray *messages = g_ptr_array_new ();

  for (guint i = 0; i < owner->n_unknown_fields; i++)
    {
      const ProtobufCMessageUnknownField *field = &owner->unknown_fields[i];
      ProtobufCMessage *message;

      if (field->tag != meaning)
        continue;

      message = protobuf_c_message_unpack (descriptor, &allocator, field->len - LENGTH_SIZE,
                                           field->data + LENGTH_SIZE);
      if (message != NULL)
        g_ptr_array_add (messages, message);
      else if (meaning == LATE_DEFAULT && self->damage == NULL)
        g_set_error_literal (&self->damage, SG_ERROR, SG_ERROR_DAMAGED,
                             _ ("A number in the file is not encoded properly"));
    }

  return messages;
}

GPtrArray *
sg_onnx_file_list_defaults (SgOnnxFile *self, const Onnx__FunctionProto *function)
{
  return list_late_messages (self, &function->base, LATE_DEFAULT,
                             &onnx__attribute_proto__descriptor);
}

GPtrArray *
sg_onnx_file_list_value_info (SgOnnxFile *self, const Onnx__FunctionProto *function)
{
  return list_late_messages (self, &function->base, LATE_VALUE_INFO,
                             &onnx__value_info_proto__descriptor);
}
