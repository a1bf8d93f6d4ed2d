#include "config.h"

#include "parser/bgv/sg-bgv-decoder.h"

#include <glib/gi18n.h>

#include "parser/bgv/sg-bgv-assembly.h"
#include "parser/bgv/sg-bgv-title.h"

/* A record may take this much memory, and some more for each of its bytes. */
#define BASE_ALLOWANCE ((guint64) 256 << 20)
#define ALLOWANCE_PER_BYTE 32
#define MAX_ALLOWANCE MIN ((guint64) 4 << 30, G_MAXSIZE / 2)

/* About what each takes outside the arena. */
#define COST_OF_GRAPH 1024
#define COST_OF_NODE (sizeof (SgNode) + 32)
#define COST_OF_EDGE (sizeof (SgEdge) + 32)
#define COST_OF_BLOCK (sizeof (SgBlock) + 64)

#define MAX_TITLE_ARGUMENTS 64
#define MAX_TITLE_ARGUMENT_LENGTH 1024

/* One for each distinct text, so that a repeated key is found without searching. */
typedef struct
{
  const char *text;
  guint64 last_list;
  guint place; /* in that list */
} Key;

struct _SgBgvDecoder
{
  SgBgvPool pool;
  SgReader *reader;
  GHashTable *keys;
  guint64 n_lists;
  GArray *ids;
  SgGraphBuilder *owner; /* of the graph being read, which keeps its subgraphs */
};

/* Where a value stands, for naming a subgraph. */
typedef struct
{
  const int *node_id; /* or NULL */
  const char *key;
} Place;

static SgGraph *read_subgraph (SgBgvDecoder *self, Place place);

SgBgvDecoder *
sg_bgv_decoder_new (SgReader *reader, SgBgvHistory *history)
{
  SgBgvDecoder *self = g_new0 (SgBgvDecoder, 1);

  sg_bgv_pool_init (&self->pool, reader, history);
  self->reader = reader;
  self->keys = g_hash_table_new (g_str_hash, g_str_equal);
  self->ids = g_array_sized_new (FALSE, FALSE, sizeof (int), 1);
  return self;
}

void
sg_bgv_decoder_free (SgBgvDecoder *self)
{
  sg_bgv_pool_clear (&self->pool);
  g_hash_table_unref (self->keys);
  g_array_unref (self->ids);
  g_free (self);
}

SgBgvPool *
sg_bgv_decoder_get_pool (SgBgvDecoder *self)
{
  return &self->pool;
}

static inline SgValue
read_scalar (SgBgvDecoder *self, guint tag)
{
  union
  {
    guint64 wide_bits;
    double wide;
    guint32 narrow_bits;
    float narrow;
  } real;

  switch (tag)
    {
    case SG_BGV_VALUE_REFERENCE:
      return sg_bgv_pool_read (&self->pool)->value;
    case SG_BGV_VALUE_INT:
      return (SgValue){ .kind = SG_VALUE_INTEGER, .integer = sg_reader_read_i32 (self->reader) };
    case SG_BGV_VALUE_LONG:
      return (SgValue){ .kind = SG_VALUE_INTEGER,
                        .integer = (gint64) sg_reader_read_number (self->reader, 8) };
    case SG_BGV_VALUE_DOUBLE:
      real.wide_bits = sg_reader_read_number (self->reader, 8);
      return (SgValue){ .kind = SG_VALUE_DOUBLE, .real = real.wide };
    case SG_BGV_VALUE_FLOAT:
      real.narrow_bits = sg_reader_read_number (self->reader, 4);
      return (SgValue){ .kind = SG_VALUE_FLOAT, .real = real.narrow };
    default:
      return (SgValue){ .kind = SG_VALUE_BOOLEAN, .boolean = tag == SG_BGV_VALUE_TRUE };
    }
}

static SgValue
read_array (SgBgvDecoder *self)
{
  guint tag = sg_reader_read_u8 (self->reader);
  gint32 count = sg_reader_read_i32 (self->reader);
  SgValue *items;

  if (count < 0 || !sg_bgv_pool_reserve (&self->pool, count, sizeof (SgValue)))
    return (SgValue){ .kind = SG_VALUE_NULL };

  items = sg_arena_new0 (self->pool.arena, SgValue, count);
  for (gint32 i = 0; i < count; i++)
    items[i] = read_scalar (self, tag);

  return (SgValue){ .kind = SG_VALUE_ARRAY, .n_items = count, .items = items };
}

static inline SgValue
read_value (SgBgvDecoder *self, Place place)
{
  guint tag = sg_reader_read_u8 (self->reader);

  if (tag == SG_BGV_VALUE_SUBGRAPH)
    return (SgValue){ .kind = SG_VALUE_GRAPH, .graph = read_subgraph (self, place) };

  return tag == SG_BGV_VALUE_ARRAY ? read_array (self) : read_scalar (self, tag);
}

static Key *
intern_key (SgBgvDecoder *self, const char *text)
{
  Key *key = g_hash_table_lookup (self->keys, text);

  if (key == NULL)
    {
      key = sg_arena_new0 (self->pool.arena, Key, 1);
      key->text = text;
      g_hash_table_insert (self->keys, (gpointer) text, key);
    }

  return key;
}

static inline Key *
read_key (SgBgvDecoder *self)
{
  SgBgvEntry *entry = sg_bgv_pool_read (&self->pool);

  if (G_UNLIKELY (entry->key == NULL))
    entry->key = intern_key (self, sg_bgv_entry_get_text (entry, SG_TEXT_FULL));

  return entry->key;
}

/* Takes items whose keys are still Key pointers. Of a repeated key, the last value wins. */
static SgProperties
merge_repeats (SgBgvDecoder *self, SgProperty *items, guint count)
{
  guint64 list = ++self->n_lists;
  guint n_kept = 0;

  for (guint i = 0; i < count; i++)
    {
      Key *key = (gpointer) items[i].key;

      if (key->last_list != list)
        {
          key->last_list = list;
          key->place = n_kept++;
        }

      items[key->place] = (SgProperty){ key->text, items[i].value };
    }

  return (SgProperties){ items, n_kept };
}

static SgProperties
read_properties (SgBgvDecoder *self, const int *node_id)
{
  guint count = sg_bgv_read_property_count (self->reader, self->pool.layout);
  SgProperty *items;

  if (!sg_bgv_pool_reserve (&self->pool, count, sizeof (SgProperty)) || count == 0)
    return (SgProperties){ 0 };

  items = sg_arena_new0 (self->pool.arena, SgProperty, count);
  for (guint i = 0; i < count; i++)
    {
      Key *key = read_key (self);

      items[i].key = (gpointer) key;
      items[i].value = read_value (self, (Place){ node_id, key->text });
    }

  return merge_repeats (self, items, count);
}

/* Those of a group or a graph, which the headerless dialect lacks. */
static SgProperties
read_record_properties (SgBgvDecoder *self)
{
  return self->pool.layout != SG_BGV_HEADERLESS ? read_properties (self, NULL)
                                                : (SgProperties){ 0 };
}

static void
read_links (SgBgvDecoder *self, SgBgvAssembly *assembly, const SgBgvNodeClass *node_class)
{
  for (guint i = 0; i < node_class->n_inputs + node_class->n_successors; i++)
    {
      const SgBgvPort *port = &node_class->ports[i];
      guint count = port->flags & SG_EDGE_IS_LISTED ? sg_reader_read_u16 (self->reader) : 1;

      for (guint list_index = 0; list_index < count; list_index++)
        {
          gint32 id = sg_reader_read_i32 (self->reader);

          if (id >= 0 && sg_bgv_pool_charge (&self->pool, 1, COST_OF_EDGE))
            sg_bgv_assembly_add_link (assembly, port, list_index, id);
        }
    }
}

/* A port shows itself to be a list by occurring twice in a row. */
static void
read_headerless_links (SgBgvDecoder *self, SgBgvAssembly *assembly, SgBgvPort *ports, guint n_ports)
{
  guint count = sg_reader_read_u16 (self->reader);
  guint previous = SG_NONE;
  guint list_index = 0;

  for (guint i = 0; i < count; i++)
    {
      gint32 id = sg_reader_read_i32 (self->reader);
      guint port = sg_reader_read_u16 (self->reader);

      if (port >= n_ports)
        sg_reader_fail (self->reader, SG_ERROR_DAMAGED, sg_reader_tell (self->reader) - 2,
                        _ ("an edge is on port %u, which its node does not have"), port);
      if (!sg_reader_is_ok (self->reader))
        return;

      list_index = port == previous ? list_index + 1 : 0;
      previous = port;
      if (list_index > 0)
        ports[port].flags |= SG_EDGE_IS_LISTED;
      if (id >= 0 && sg_bgv_pool_charge (&self->pool, 1, COST_OF_EDGE))
        sg_bgv_assembly_add_link (assembly, &ports[port], list_index, id);
    }
}

static void
read_node (SgBgvDecoder *self, SgBgvAssembly *assembly)
{
  gboolean is_headerless = self->pool.layout == SG_BGV_HEADERLESS;
  guint64 start = sg_reader_tell (self->reader);
  int id = sg_reader_read_i32 (self->reader);
  const SgBgvEntry *entry = sg_bgv_pool_read (&self->pool);
  gboolean has_predecessor = !is_headerless && sg_reader_read_u8 (self->reader) != 0;
  SgProperties properties = read_properties (self, &id);
  const SgBgvNodeClass *node_class = entry->node_class;

  if (entry->kind != SG_BGV_NODE_CLASS)
    sg_reader_fail (self->reader, SG_ERROR_DAMAGED, start,
                    _ ("a pool entry of kind %u cannot stand here"), entry->kind);
  if (!sg_reader_is_ok (self->reader))
    return;

  if (is_headerless)
    {
      read_headerless_links (self, assembly, node_class->ports + node_class->n_inputs,
                             node_class->n_successors);
      read_headerless_links (self, assembly, node_class->ports, node_class->n_inputs);
    }
  else
    {
      read_links (self, assembly, node_class);
    }

  if (!sg_bgv_assembly_add_node (assembly, id, node_class, has_predecessor, properties))
    sg_reader_fail (self->reader, SG_ERROR_DAMAGED, start, _ ("two nodes have the id %d"), id);
}

/* Appends to the ids, and says how many. */
static guint
read_ids (SgBgvDecoder *self)
{
  guint count = sg_bgv_read_count (self->reader);
  guint first = self->ids->len;

  if (!sg_bgv_pool_reserve (&self->pool, count, sizeof (int)))
    return 0;

  g_array_set_size (self->ids, first + count);
  for (guint i = 0; i < count; i++)
    g_array_index (self->ids, int, first + i) = sg_reader_read_i32 (self->reader);

  return count;
}

static void
read_block (SgBgvDecoder *self, SgGraphBuilder *builder)
{
  int id = sg_reader_read_i32 (self->reader);
  guint n_nodes;
  guint n_successors;

  g_array_set_size (self->ids, 0);
  n_nodes = read_ids (self);
  n_successors = read_ids (self);
  sg_graph_builder_add_block (builder, id, &g_array_index (self->ids, int, 0), n_nodes,
                              &g_array_index (self->ids, int, n_nodes), n_successors);
}

static void
read_nodes_and_blocks (SgBgvDecoder *self, SgBgvAssembly *assembly)
{
  SgReader *reader = self->reader;
  guint count = sg_bgv_read_count (reader);

  sg_bgv_pool_charge (&self->pool, 1, COST_OF_GRAPH);
  sg_bgv_pool_charge (&self->pool, count, COST_OF_NODE);
  for (guint i = 0; i < count && sg_reader_is_ok (reader); i++)
    read_node (self, assembly);

  count = sg_bgv_read_count (reader);
  sg_bgv_pool_charge (&self->pool, count, COST_OF_BLOCK);
  for (guint i = 0; i < count && sg_reader_is_ok (reader); i++)
    read_block (self, sg_bgv_assembly_get_builder (assembly));
}

static SgBgvAssembly *
begin_graph (SgBgvDecoder *self)
{
  SgBgvAssembly *assembly =
      sg_bgv_assembly_new (self->pool.arena, self->pool.layout != SG_BGV_HEADERLESS);

  self->owner = sg_bgv_assembly_get_builder (assembly);
  return assembly;
}

/* The scanner has bounded the depth of this recursion. */
static SgGraph *
read_subgraph (SgBgvDecoder *self, Place place)
{
  SgGraphBuilder *owner = self->owner;
  g_autoptr (SgBgvAssembly) assembly = begin_graph (self);
  g_autofree char *title = place.node_id != NULL
                               ? g_strdup_printf ("%d: %s", *place.node_id, place.key)
                               : g_strdup (place.key);
  SgProperties properties = read_record_properties (self);
  g_autoptr (SgGraph) graph = NULL;

  read_nodes_and_blocks (self, assembly);
  graph = sg_bgv_assembly_finish (assembly, title, properties);
  sg_graph_builder_keep_graph (owner, graph);
  self->owner = owner;
  return graph;
}

/* A few bytes can name a source stack of any length, so its innermost method stands for it. */
static void
append_argument (const SgValue *value, GString *out)
{
  if (value->kind == SG_VALUE_POSITION)
    {
      g_string_append (out, value->position->method->text[SG_TEXT_MEDIUM]);
    }
  else if (value->kind == SG_VALUE_ARRAY)
    {
      g_string_append_c (out, '[');
      for (guint i = 0; i < value->n_items && out->len < MAX_TITLE_ARGUMENT_LENGTH; i++)
        append_argument (&value->items[i], g_string_append (out, i > 0 ? ", " : ""));
      g_string_append_c (out, ']');
    }
  else
    {
      sg_value_append_text (value, SG_TEXT_FULL, out);
    }
}

static char *
format_argument (const SgValue *value)
{
  GString *text = g_string_new (NULL);

  append_argument (value, text);
  return g_string_free (text, FALSE);
}

static char *
read_title_argument (SgBgvDecoder *self, gboolean is_wanted)
{
  guint64 start = sg_reader_tell (self->reader);
  SgValue value;

  if (self->pool.layout == 2 || sg_reader_read_u8 (self->reader) == SG_BGV_VALUE_REFERENCE)
    {
      const SgBgvEntry *entry = sg_bgv_pool_read (&self->pool);

      if (is_wanted && entry->kind == SG_BGV_CLASS)
        return sg_bgv_title_shorten_class (sg_bgv_entry_get_text (entry, SG_TEXT_FULL));
      value = entry->value;
    }
  else
    {
      sg_reader_seek (self->reader, start);
      value = read_value (self, (Place){ .key = "" });
    }

  return is_wanted ? format_argument (&value) : NULL;
}

static char *
read_title (SgBgvDecoder *self)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  const char *format;
  guint count;
  int dump_id;

  if (self->pool.layout < 2)
    return sg_value_to_text (&sg_bgv_pool_read (&self->pool)->value);

  dump_id = sg_reader_read_i32 (self->reader);
  format = sg_bgv_pool_read_text (&self->pool);
  count = sg_bgv_read_count (self->reader);
  for (guint i = 0; i < count && sg_reader_is_ok (self->reader); i++)
    {
      char *argument = read_title_argument (self, i < MAX_TITLE_ARGUMENTS);

      if (argument != NULL)
        g_ptr_array_add (arguments, argument);
    }

  return sg_bgv_title_format (dump_id, format, arguments);
}

static char *
read_group_name (SgBgvDecoder *self)
{
  const SgBgvEntry *name = sg_bgv_pool_read (&self->pool);
  const SgBgvEntry *short_name = sg_bgv_pool_read (&self->pool);
  const SgBgvEntry *method = sg_bgv_pool_read (&self->pool);

  sg_reader_skip (self->reader, 4);
  if (name->kind == SG_BGV_NULL)
    name = short_name->kind != SG_BGV_NULL ? short_name : method;

  return g_strdup (sg_bgv_entry_get_text (name, SG_TEXT_FULL));
}

static SgGraph *
read_record (SgBgvDecoder *self, const SgBgvRecord *record, gboolean wants_nodes)
{
  guint64 allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * (record->end - record->start);
  g_autoptr (SgBgvAssembly) assembly = NULL;
  g_autofree char *title = NULL;
  SgProperties properties;
  const char *name;
  guint tag;

  self->pool.layout = record->layout;
  self->pool.max_arena_size = sg_bgv_pool_get_size (&self->pool) + MIN (allowance, MAX_ALLOWANCE);
  assembly = begin_graph (self);

  sg_reader_seek (self->reader, record->start);
  tag = sg_reader_read_u8 (self->reader);
  if (tag == SG_BGV_RECORD_PROPERTIES)
    {
      title = g_strdup ("");
      properties = read_properties (self, NULL);
    }
  else
    {
      title = tag == SG_BGV_RECORD_GRAPH ? read_title (self) : read_group_name (self);
      properties = read_record_properties (self);
    }

  if (tag == SG_BGV_RECORD_GRAPH && wants_nodes)
    read_nodes_and_blocks (self, assembly);
  if (!sg_reader_is_ok (self->reader))
    return NULL;

  name = sg_value_peek_text (sg_properties_lookup (&properties, "name"), SG_TEXT_FULL);
  return sg_bgv_assembly_finish (assembly, name != NULL ? name : title, properties);
}

SgGraph *
sg_bgv_decoder_read (SgBgvDecoder *self, const SgBgvRecord *record)
{
  return read_record (self, record, TRUE);
}

SgGraph *
sg_bgv_decoder_read_heading (SgBgvDecoder *self, const SgBgvRecord *record)
{
  return read_record (self, record, FALSE);
}
