#include "config.h"

#include "tests/support/sg-bgv-writer.h"

#include "tests/support/sg-test.h"

typedef struct
{
  char *name;
  char *type;
  gboolean is_list;
  GStrv ids;
} Port;

SgBgvWriter *
sg_bgv_writer_new (guint layout)
{
  SgBgvWriter *self = g_new0 (SgBgvWriter, 1);

  self->bytes = g_byte_array_new ();
  self->pool_size = 8000;
  self->slot_by_key = g_hash_table_new (g_str_hash, g_str_equal);
  self->key_by_slot = g_ptr_array_new_with_free_func (g_free);
  if (layout != SG_BGV_HEADERLESS)
    sg_bgv_write_header (self, layout);

  return self;
}

void
sg_bgv_writer_free (SgBgvWriter *self)
{
  g_byte_array_unref (self->bytes);
  g_hash_table_unref (self->slot_by_key);
  g_ptr_array_unref (self->key_by_slot);
  g_free (self);
}

char *
sg_bgv_writer_save (SgBgvWriter *self, const char *name)
{
  return sg_test_write_scratch (name, self->bytes->data, self->bytes->len);
}

void
sg_bgv_write_number (SgBgvWriter *self, gsize size, gint64 number)
{
  guint64 big_endian = GUINT64_TO_BE (number);

  g_byte_array_append (self->bytes, (guint8 *) &big_endian + sizeof big_endian - size, size);
}

void
sg_bgv_write_text (SgBgvWriter *self, const char *text)
{
  g_autofree gunichar2 *units = NULL;
  glong n_units;

  if (self->layout != SG_BGV_HEADERLESS)
    {
      sg_bgv_write_number (self, 4, (gint64) strlen (text));
      g_byte_array_append (self->bytes, (const guint8 *) text, strlen (text));
      return;
    }

  units = g_utf8_to_utf16 (text, -1, NULL, &n_units, NULL);
  sg_bgv_write_number (self, 4, n_units);
  for (glong i = 0; i < n_units; i++)
    sg_bgv_write_number (self, 2, units[i]);
}

gboolean
sg_bgv_write_reference (SgBgvWriter *self, SgBgvKind kind, const char *key)
{
  g_autofree char *full_key = g_strdup_printf ("%d %s", kind, key);
  gsize slot_size = self->layout == SG_BGV_HEADERLESS ? 4 : 2;
  gpointer known;
  guint slot;

  if (g_hash_table_lookup_extended (self->slot_by_key, full_key, NULL, &known))
    {
      sg_bgv_write_number (self, 1, kind);
      sg_bgv_write_number (self, slot_size, GPOINTER_TO_UINT (known));
      return FALSE;
    }

  slot = self->n_defined++ % self->pool_size;
  if (slot == self->key_by_slot->len)
    g_ptr_array_add (self->key_by_slot, NULL);
  else
    g_hash_table_remove (self->slot_by_key, self->key_by_slot->pdata[slot]);

  g_free (self->key_by_slot->pdata[slot]);
  g_hash_table_insert (self->slot_by_key, full_key, GUINT_TO_POINTER (slot));
  self->key_by_slot->pdata[slot] = g_steal_pointer (&full_key);

  sg_bgv_write_number (self, 1, SG_BGV_DEFINITION);
  sg_bgv_write_number (self, slot_size, slot);
  sg_bgv_write_number (self, 1, kind);
  return TRUE;
}

void
sg_bgv_write_string (SgBgvWriter *self, const char *text)
{
  if (text == NULL)
    sg_bgv_write_number (self, 1, SG_BGV_NULL);
  else if (sg_bgv_write_reference (self, SG_BGV_STRING, text))
    sg_bgv_write_text (self, text);
}

void
sg_bgv_write_class (SgBgvWriter *self, const char *name)
{
  if (sg_bgv_write_reference (self, SG_BGV_CLASS, name))
    {
      sg_bgv_write_text (self, name);
      sg_bgv_write_number (self, 1, FALSE);
    }
}

/* Each constant gets an enum class of its own, in which it is the only one. */
void
sg_bgv_write_enum (SgBgvWriter *self, const char *class_name, const char *constant)
{
  g_autofree char *key = g_strjoin (" ", class_name, constant, NULL);

  if (!sg_bgv_write_reference (self, SG_BGV_ENUM, key))
    return;

  if (sg_bgv_write_reference (self, SG_BGV_CLASS, key))
    {
      sg_bgv_write_text (self, class_name);
      sg_bgv_write_number (self, 1, TRUE);
      sg_bgv_write_number (self, 4, 1);
      sg_bgv_write_string (self, constant);
    }
  sg_bgv_write_number (self, 4, 0);
}

void
sg_bgv_write_header (SgBgvWriter *self, guint layout)
{
  g_byte_array_append (self->bytes, (const guint8 *) SG_BGV_MAGIC, strlen (SG_BGV_MAGIC));
  sg_bgv_write_number (self, 1, layout);
  sg_bgv_write_number (self, 1, 0);

  self->layout = layout;
  self->n_defined = 0;
  g_hash_table_remove_all (self->slot_by_key);
  g_ptr_array_set_size (self->key_by_slot, 0);
}

static void
write_value (SgBgvWriter *self, const char *text)
{
  gint64 number;

  if (g_ascii_string_to_signed (text, 10, G_MININT32, G_MAXINT32, &number, NULL))
    {
      sg_bgv_write_number (self, 1, SG_BGV_VALUE_INT);
      sg_bgv_write_number (self, 4, number);
    }
  else if (g_str_equal (text, "true") || g_str_equal (text, "false"))
    {
      sg_bgv_write_number (self, 1, text[0] == 't' ? SG_BGV_VALUE_TRUE : SG_BGV_VALUE_FALSE);
    }
  else
    {
      sg_bgv_write_number (self, 1, SG_BGV_VALUE_REFERENCE);
      sg_bgv_write_string (self, text);
    }
}

static void
write_properties (SgBgvWriter *self, const char *brief)
{
  g_auto (GStrv) pairs = g_strsplit (brief != NULL ? brief : "", ";", -1);

  sg_bgv_write_number (self, 2, g_strv_length (pairs));
  for (guint i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);

      sg_bgv_write_string (self, pair[0]);
      write_value (self, pair[1]);
    }
}

void
sg_bgv_write_run (SgBgvWriter *self, const char *uuid)
{
  g_autofree char *brief = g_strconcat ("vm.uuid=", uuid, NULL);

  sg_bgv_write_number (self, 1, SG_BGV_RECORD_PROPERTIES);
  write_properties (self, brief);
}

void
sg_bgv_write_group (SgBgvWriter *self, const char *name)
{
  sg_bgv_write_number (self, 1, SG_BGV_RECORD_GROUP);
  sg_bgv_write_string (self, name);
  sg_bgv_write_string (self, name);
  sg_bgv_write_string (self, NULL);
  sg_bgv_write_number (self, 4, -1);
  if (self->layout != SG_BGV_HEADERLESS)
    write_properties (self, NULL);
}

void
sg_bgv_write_close (SgBgvWriter *self)
{
  sg_bgv_write_number (self, 1, SG_BGV_RECORD_CLOSE);
}

void
sg_bgv_write_graph_head (SgBgvWriter *self, const char *title, guint n_nodes)
{
  sg_bgv_write_number (self, 1, SG_BGV_RECORD_GRAPH);
  if (self->layout < 2)
    {
      sg_bgv_write_string (self, title);
    }
  else
    {
      sg_bgv_write_number (self, 4, -1);
      sg_bgv_write_text (self, title);
      sg_bgv_write_number (self, 4, 0);
    }

  if (self->layout != SG_BGV_HEADERLESS)
    write_properties (self, NULL);
  sg_bgv_write_number (self, 4, n_nodes);
}

static void
clear_port (gpointer data)
{
  Port *port = data;

  g_free (port->name);
  g_free (port->type);
  g_strfreev (port->ids);
}

static GArray *
parse_ports (const char *brief)
{
  g_auto (GStrv) words = g_strsplit (brief != NULL ? brief : "", " ", -1);
  GArray *ports = g_array_new (FALSE, FALSE, sizeof (Port));

  g_array_set_clear_func (ports, clear_port);
  for (guint i = 0; words[i] != NULL; i++)
    {
      g_auto (GStrv) sides = g_strsplit (words[i], "=", 2);
      g_auto (GStrv) label = g_strsplit (sides[0], ":", 2);
      Port port = { g_strdup (label[0]), g_strdup (label[1]), sides[1][0] == '[' };

      port.ids = g_strsplit (g_strstrip (g_strdelimit (sides[1], "[]", ' ')), ",", -1);
      g_array_append_val (ports, port);
    }

  return ports;
}

static void
write_ports (SgBgvWriter *self, GArray *ports, gboolean are_inputs)
{
  gboolean is_described = self->layout != SG_BGV_HEADERLESS;

  sg_bgv_write_number (self, 2, ports->len);
  for (guint i = 0; i < ports->len; i++)
    {
      const Port *port = &g_array_index (ports, Port, i);

      if (is_described)
        sg_bgv_write_number (self, 1, port->is_list);
      sg_bgv_write_string (self, port->name);

      if (is_described && are_inputs && port->type != NULL)
        sg_bgv_write_enum (self, "graal.InputType", port->type);
      else if (is_described && are_inputs)
        sg_bgv_write_string (self, NULL);
    }
}

static void
append_port_key (GString *key, GArray *ports)
{
  g_string_append_c (key, '|');
  for (guint i = 0; i < ports->len; i++)
    {
      const Port *port = &g_array_index (ports, Port, i);

      g_string_append_printf (key, "%s:%s:%d ", port->name, port->type != NULL ? port->type : "",
                              port->is_list);
    }
}

void
sg_bgv_write_node_head (SgBgvWriter *self, const SgBgvTestNode *node)
{
  const char *pattern = node->pattern != NULL ? node->pattern : "";
  g_autoptr (GArray) inputs = parse_ports (node->inputs);
  g_autoptr (GArray) successors = parse_ports (node->successors);
  g_autoptr (GString) key = g_string_new (node->class_name);

  g_string_append_printf (key, "|%s", pattern);
  append_port_key (key, inputs);
  append_port_key (key, successors);

  sg_bgv_write_number (self, 4, node->id);
  if (sg_bgv_write_reference (self, SG_BGV_NODE_CLASS, key->str))
    {
      if (self->layout >= 2)
        sg_bgv_write_class (self, node->class_name);
      else
        sg_bgv_write_text (self, node->class_name);

      sg_bgv_write_text (self, pattern);
      write_ports (self, inputs, TRUE);
      write_ports (self, successors, FALSE);
    }

  if (self->layout != SG_BGV_HEADERLESS)
    sg_bgv_write_number (self, 1, node->has_predecessor);
}

static void
write_edges (SgBgvWriter *self, const char *brief)
{
  g_autoptr (GArray) ports = parse_ports (brief);
  gboolean is_headerless = self->layout == SG_BGV_HEADERLESS;
  guint n_edges = 0;

  for (guint i = 0; i < ports->len; i++)
    n_edges += g_strv_length (g_array_index (ports, Port, i).ids);
  if (is_headerless)
    sg_bgv_write_number (self, 2, n_edges);

  for (guint i = 0; i < ports->len; i++)
    {
      const Port *port = &g_array_index (ports, Port, i);

      if (port->is_list && !is_headerless)
        sg_bgv_write_number (self, 2, g_strv_length (port->ids));

      for (char **id = port->ids; *id != NULL; id++)
        {
          sg_bgv_write_number (self, 4, g_ascii_strtoll (*id, NULL, 10));
          if (is_headerless)
            sg_bgv_write_number (self, 2, i);
        }
    }
}

void
sg_bgv_write_node (SgBgvWriter *self, const SgBgvTestNode *node)
{
  gboolean is_headerless = self->layout == SG_BGV_HEADERLESS;

  sg_bgv_write_node_head (self, node);
  write_properties (self, node->properties);
  write_edges (self, is_headerless ? node->successors : node->inputs);
  write_edges (self, is_headerless ? node->inputs : node->successors);
}

void
sg_bgv_write_graph (SgBgvWriter *self, const char *title, const SgBgvTestNode *nodes, guint n_nodes)
{
  sg_bgv_write_graph_head (self, title, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    sg_bgv_write_node (self, &nodes[i]);
  sg_bgv_write_number (self, 4, 0);
}

void
sg_bgv_write_chain (SgBgvWriter *self, const char *title, guint n_nodes)
{
  sg_bgv_write_graph_head (self, title, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    {
      g_autofree char *properties = g_strdup_printf ("note=step %u of %s", i, title);
      g_autofree char *next = g_strdup_printf (i + 1 < n_nodes ? "next=%u" : "next=-1", i + 1);
      SgBgvTestNode node = {
        (int) i, i == 0 ? "graal.StartNode" : "graal.StepNode", NULL, i > 0, properties, NULL, next
      };

      sg_bgv_write_node (self, &node);
    }
  sg_bgv_write_number (self, 4, 0);
}
