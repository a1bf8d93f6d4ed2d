#include "config.h"

#include "parser/dot/sg-dot-outline.h"

#include <string.h>

#include "parser/dot/sg-dot-reply.h"

typedef struct
{
  char tag;
  const char *fields[2];
} Record;

static gboolean
read_record (GBytes *reply, gsize *offset, Record *record)
{
  gsize size;
  const char *data = g_bytes_get_data (reply, &size);

  if (*offset >= size)
    return FALSE;

  record->tag = data[(*offset)++];
  for (guint i = 0; i < G_N_ELEMENTS (record->fields); i++)
    {
      const char *end = memchr (data + *offset, '\0', size - *offset);

      if (end == NULL)
        return FALSE;

      record->fields[i] = data + *offset;
      *offset = end + 1 - data;
    }

  return TRUE;
}

static const char *
get_text (SgDotOutline *self, const Record *record, guint field)
{
  return sg_arena_add_text (self->arena, record->fields[field], strlen (record->fields[field]));
}

static guint
get_number (const Record *record, guint field)
{
  guint64 number = g_ascii_strtoull (record->fields[field], NULL, 10);

  return MIN (number, G_MAXUINT);
}

/* Returns NULL if the record makes no sense. */
static SgDotObject *
add_object (SgDotOutline *self, const Record *record)
{
  SgDotObject object = { "" };
  GArray *objects = self->edges;

  if (record->tag == SG_DOT_EDGE)
    {
      object.tail = get_number (record, 0) - 1;
      object.head = get_number (record, 1) - 1;
      if (MAX (object.tail, object.head) >= self->nodes->len)
        return NULL;
    }
  else
    {
      objects = record->tag == SG_DOT_NODE ? self->nodes : self->clusters;
      object.name = get_text (self, record, 0);
      object.cluster = get_number (record, 1);
      if (object.cluster > self->clusters->len)
        return NULL;
    }

  g_array_append_val (objects, object);
  return &g_array_index (objects, SgDotObject, objects->len - 1);
}

static gboolean
read_objects (SgDotOutline *self, GBytes *reply, gsize *offset)
{
  g_autoptr (GArray) attributes = g_array_new (FALSE, FALSE, sizeof (SgDotAttribute));
  Record record;

  for (SgDotObject *object = &self->graph; object != NULL && read_record (reply, offset, &record);)
    {
      if (record.tag == SG_DOT_ATTRIBUTE || record.tag == SG_DOT_HTML)
        {
          SgDotAttribute attribute = { get_text (self, &record, 0), get_text (self, &record, 1),
                                       record.tag == SG_DOT_HTML };

          g_array_append_val (attributes, attribute);
          continue;
        }

      object->n_attributes = attributes->len;
      object->attributes = sg_arena_memdup (self->arena, attributes->data,
                                            attributes->len * sizeof (SgDotAttribute));
      g_array_set_size (attributes, 0);

      if (record.tag == SG_DOT_COUNTS)
        {
          self->n_nodes = get_number (&record, 0);
          self->n_edges = get_number (&record, 1);
          return TRUE;
        }

      object = add_object (self, &record);
    }

  return FALSE;
}

SgDotOutline *
sg_dot_outline_read (GBytes *reply, gsize *offset, char **complaint)
{
  g_autoptr (SgDotOutline) self = NULL;
  Record record;

  if (!read_record (reply, offset, &record))
    return NULL;

  if (record.tag == SG_DOT_COMPLAINT && record.fields[0][0] != '\0')
    *complaint = g_utf8_make_valid (record.fields[0], -1);
  if (record.tag != SG_DOT_GRAPH)
    return NULL;

  self = g_new0 (SgDotOutline, 1);
  self->arena = sg_arena_new ();
  self->graph.name = get_text (self, &record, 0);
  self->is_directed = get_number (&record, 1) != 0;
  self->clusters = g_array_new (FALSE, FALSE, sizeof (SgDotObject));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (SgDotObject));
  self->edges = g_array_new (FALSE, FALSE, sizeof (SgDotObject));

  return read_objects (self, reply, offset) ? g_steal_pointer (&self) : NULL;
}

void
sg_dot_outline_free (SgDotOutline *self)
{
  sg_arena_unref (self->arena);
  g_array_unref (self->clusters);
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_free (self);
}

const SgDotAttribute *
sg_dot_object_find (const SgDotObject *self, const char *key)
{
  for (guint i = 0; i < self->n_attributes; i++)
    if (g_str_equal (self->attributes[i].key, key))
      return &self->attributes[i];

  return NULL;
}

const char *
sg_dot_object_get (const SgDotObject *self, const char *key)
{
  const SgDotAttribute *attribute = sg_dot_object_find (self, key);

  return attribute != NULL ? attribute->value : "";
}
