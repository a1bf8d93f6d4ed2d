#include "config.h"

#include "parser/c2/sg-c2-private.h"
#include "parser/c2/sg-c2-record.h"

#define MAX_PROPERTIES 1024

/* What Ideal Graph Visualizer calls the block of the nodes that are in none. */
#define NO_BLOCK "(no block)"

typedef struct
{
  SgArena *arena;
  SgC2Draft *draft;
  GHashTable *texts;       /* each stands once in the arena */
  GArray *pending;         /* the properties of the open element */
  SgProperties own;        /* of the graph or group */
  guint64 key;             /* of the open node */
  GHashTable *node_by_key; /* of Node, also for those that were removed again */
  GArray *blocks;
} Decoder;

typedef struct
{
  guint64 key;
  SgProperties properties;
  int number;
  guint index; /* SG_NONE unless it is in the graph */
} Node;

SgC2Draft *
sg_c2_record_begin_draft (const SgC2Record *self, SgReader *reader)
{
  g_autoptr (GPtrArray) earlier = g_ptr_array_new ();
  SgC2Draft *draft;

  for (; self->previous != NULL; self = self->previous)
    g_ptr_array_add (earlier, (gpointer) &self->previous->whole);

  draft = sg_c2_draft_new (self->snapshot);
  for (guint i = earlier->len; i-- > 0 && sg_reader_is_ok (reader);)
    sg_c2_draft_replay (draft, reader, *(const SgC2Span *) earlier->pdata[i]);

  return draft;
}

static const char *
intern (Decoder *self, const char *text)
{
  const char *kept = g_hash_table_lookup (self->texts, text);

  if (kept == NULL)
    {
      kept = sg_arena_strdup (self->arena, text);
      g_hash_table_add (self->texts, (gpointer) kept);
    }

  return kept;
}

/* The file has only text, but numbers can be compared and coloured by. */
static SgValue
read_value (Decoder *self, const char *key, const char *text)
{
  static const char *const text_keys[] = {
    "name", "dump_spec", "short_name", "bci", "line", NULL,
  };
  const char *digits = text + (*text == '-');
  gboolean is_number = g_ascii_isdigit (*digits) && !g_strv_contains (text_keys, key);
  gint64 integer;

  if (g_str_equal (text, "true") || g_str_equal (text, "false"))
    return (SgValue){ SG_VALUE_BOOLEAN, .boolean = *text == 't' };

  if (is_number && g_str_equal (key, "frequency"))
    return (SgValue){ SG_VALUE_DOUBLE, .real = g_ascii_strtod (text, NULL) };

  if (is_number && (*digits != '0' || g_str_equal (text, "0")) &&
      g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
    return (SgValue){ SG_VALUE_INTEGER, .integer = integer };

  return (SgValue){ SG_VALUE_STRING, .string = intern (self, text) };
}

static void
set_property (Decoder *self, const char *key, const char *text)
{
  SgProperty property = { key, read_value (self, key, text) };
  guint at = 0;

  while (at < self->pending->len && g_array_index (self->pending, SgProperty, at).key != key)
    at++;

  if (at < self->pending->len)
    g_array_index (self->pending, SgProperty, at) = property;
  else if (at < MAX_PROPERTIES)
    g_array_append_val (self->pending, property);
}

static SgProperties
take_properties (Decoder *self)
{
  SgProperties properties = {
    sg_arena_memdup (self->arena, self->pending->data, self->pending->len * sizeof (SgProperty)),
    self->pending->len,
  };

  g_array_set_size (self->pending, 0);
  return properties;
}

static int
read_block_id (const SgC2Element *element)
{
  return (int) (sg_c2_make_key (sg_c2_element_get (element, "name", "")) & G_MAXINT);
}

static void
clear_block (gpointer data)
{
  SgC2Block *block = data;

  g_array_unref (block->nodes);
  g_array_unref (block->successors);
}

static Node *
find_node (Decoder *self, guint64 key)
{
  return g_hash_table_lookup (self->node_by_key, &key);
}

static SgC2Wish
enter_flow_cb (gpointer user_data, SgC2Element *element)
{
  Decoder *self = user_data;
  SgC2Block *blocks = (SgC2Block *) self->blocks->data;
  int id = read_block_id (element);
  const Node *node;

  if (element->kind == SG_C2_BLOCK)
    {
      if (g_str_equal (sg_c2_element_get (element, "name", ""), NO_BLOCK))
        return SG_C2_SKIP_CONTENT;

      g_array_append_vals (self->blocks,
                           &(SgC2Block){ id, g_array_new (FALSE, FALSE, sizeof (guint)),
                                         g_array_new (FALSE, FALSE, sizeof (int)) },
                           1);
    }
  else if (element->kind == SG_C2_SUCCESSOR)
    {
      g_array_append_val (blocks[self->blocks->len - 1].successors, id);
    }
  else if (element->kind == SG_C2_MEMBER)
    {
      node = find_node (self, sg_c2_make_key (sg_c2_element_get (element, "id", "")));
      if (node != NULL && node->index != SG_NONE)
        g_array_append_val (blocks[self->blocks->len - 1].nodes, node->index);
    }

  return SG_C2_DESCEND;
}

static void
leave_flow_cb (gpointer user_data, SgC2Element *element)
{
}

static SgC2Wish
enter_cb (gpointer user_data, SgC2Element *element)
{
  Decoder *self = user_data;

  sg_c2_draft_enter (self->draft, element);
  if (element->kind == SG_C2_NODE)
    self->key = sg_c2_make_key (sg_c2_element_get (element, "id", ""));

  if (element->kind != SG_C2_PROPERTY)
    return element->kind == SG_C2_FLOW ? SG_C2_SKIP_CONTENT : SG_C2_DESCEND;

  element->data = (gpointer) intern (self, sg_c2_element_get (element, "name", ""));
  return SG_C2_KEEP_TEXT;
}

static void
leave_cb (gpointer user_data, SgC2Element *element)
{
  Decoder *self = user_data;

  sg_c2_draft_leave (self->draft, element);
  if (element->kind == SG_C2_PROPERTY)
    {
      set_property (self, element->data, element->text);
    }
  else if (element->kind == SG_C2_PROPERTIES && element->parent->kind != SG_C2_NODE)
    {
      self->own = take_properties (self);
    }
  else if (element->kind == SG_C2_NODE)
    {
      Node node = { self->key, take_properties (self), .index = SG_NONE };

      g_hash_table_add (self->node_by_key, g_memdup2 (&node, sizeof node));
    }
}

static const SgC2Visitor visitor = { enter_cb, leave_cb };

static void
read_inherited_nodes (Decoder *self, SgReader *reader, const GArray *parts)
{
  SgC2Xml *xml = sg_c2_xml_new (SG_C2_NODES, &visitor, self);

  for (guint i = 0; i < parts->len && sg_reader_is_ok (reader); i++)
    if (find_node (self, g_array_index (parts, SgC2Part, i).from) == NULL)
      sg_c2_xml_feed (xml, reader, g_array_index (parts, SgC2Part, i).span);

  sg_c2_xml_free (xml);
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  const Node *x = *(Node *const *) a, *y = *(Node *const *) b;

  return x->number != y->number ? (x->number > y->number) - (x->number < y->number)
                                : (x->key < y->key) - (x->key > y->key);
}

/* Writers that tell a node's category keep its id for life. Older ones use ids again. */
static guint64
find_identity (const SgNode *node, guint64 key)
{
  gboolean is_lasting = sg_properties_lookup (&node->properties, "category") != NULL;

  return MAX ((key + 1) * 1000003 + (is_lasting ? 0 : sg_c2_make_key (node->name)), 1);
}

/* A node is numbered by its `idx`. Around matching, a leftover of the old graph may have the same
 * as a newer node; it then gets a negative number. */
static void
sketch_nodes (Decoder *self, const GArray *parts, SgC2Sketch *sketch)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  int spare = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      Node *node = find_node (self, g_array_index (parts, SgC2Part, i).from);

      if (node == NULL)
        continue;

      node->number = sg_c2_get_integer (&(SgNode){ .properties = node->properties }, "idx",
                                        node->key <= G_MAXINT ? (int) node->key : -1);
      g_ptr_array_add (nodes, node);
    }

  g_ptr_array_sort (nodes, compare_nodes);
  sketch->nodes = g_new0 (SgNode, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    {
      Node *read = nodes->pdata[i];
      SgNode *node = &sketch->nodes[sketch->n_nodes++];
      gboolean is_taken = i > 0 && ((Node *) nodes->pdata[i - 1])->number == read->number;

      read->index = i;
      node->id = read->number < 0 || is_taken ? --spare : read->number;
      node->properties = read->properties;
      node->name = node->class_name = sg_c2_get_text (node, "name");
      node->identity = find_identity (node, read->key);
    }
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const SgEdge *x = a, *y = b;

  return x->to != y->to ? (x->to > y->to) - (x->to < y->to)
                        : (x->list_index > y->list_index) - (x->list_index < y->list_index);
}

static void
sketch_edges (Decoder *self, const GArray *parts, SgC2Sketch *sketch)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (SgEdge));

  sketch->first_inputs = g_new0 (guint, (gsize) sketch->n_nodes + 1);
  for (guint i = 0; i < parts->len; i++)
    {
      const SgC2Part *part = &g_array_index (parts, SgC2Part, i);
      const Node *from = find_node (self, part->from), *to = find_node (self, part->to);

      if (from == NULL || to == NULL || from->index == SG_NONE || to->index == SG_NONE)
        continue;

      g_array_append_vals (edges, &(SgEdge){ from->index, to->index, part->slot, part->output }, 1);
      sketch->first_inputs[to->index + 1]++;
    }

  for (guint i = 0; i < sketch->n_nodes; i++)
    sketch->first_inputs[i + 1] += sketch->first_inputs[i];

  g_array_sort (edges, compare_edges);
  sketch->n_edges = edges->len;
  sketch->edges = g_array_steal (edges, NULL);
}

static void
read_graph (Decoder *self, const SgEntry *entry, SgReader *reader, SgGraphBuilder *builder)
{
  const SgC2Record *record = entry->locator;
  g_autoptr (SgC2Methods) methods =
      sg_c2_methods_new (reader, sg_c2_record_get_method (entry->parent->locator), self->arena);
  g_autoptr (SgC2Snapshot) snapshot = NULL;
  SgC2Sketch sketch = { self->arena };

  sg_c2_xml_walk (reader, record->whole, SG_C2_GROUP, &visitor, self);
  snapshot = sg_c2_snapshot_new (self->draft);
  read_inherited_nodes (self, reader, snapshot->parts[SG_C2_NODE_PARTS]);

  sketch_nodes (self, snapshot->parts[SG_C2_NODE_PARTS], &sketch);
  sketch_edges (self, snapshot->parts[SG_C2_EDGE_PARTS], &sketch);
  sg_c2_xml_walk (reader, record->flow, SG_C2_GRAPH, &(SgC2Visitor){ enter_flow_cb, leave_flow_cb },
                  self);
  sg_c2_classify_nodes (&sketch);
  sg_c2_classify_edges (&sketch);

  for (guint i = 0; i < sketch.n_nodes; i++)
    {
      sketch.nodes[i].position = sg_c2_methods_locate (methods, &sketch.nodes[i]);
      sg_graph_builder_add_node (builder, &sketch.nodes[i]);
    }
  for (guint i = 0; i < sketch.n_edges; i++)
    sg_graph_builder_add_edge (builder, &sketch.edges[i]);
  sg_c2_add_blocks (&sketch, self->blocks, builder);

  g_free (sketch.nodes);
  g_free (sketch.edges);
  g_free (sketch.first_inputs);
}

SgGraph *
sg_c2_decode (const SgEntry *entry, SgReader *reader)
{
  const SgC2Record *record = entry->locator;
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (SgC2Draft) draft = sg_c2_record_begin_draft (record, reader);
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (SgProperty));
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (SgC2Block));
  Decoder self = { arena, draft, texts, pending, .node_by_key = nodes, .blocks = blocks };

  g_array_set_clear_func (blocks, clear_block);
  if (sg_entry_is_group (entry))
    sg_c2_xml_walk (reader, record->properties, SG_C2_GROUP, &visitor, &self);
  else
    read_graph (&self, entry, reader, builder);

  if (!sg_reader_is_ok (reader))
    return NULL;

  return sg_graph_builder_finish (builder, &sg_c2_dialect, entry->title, self.own);
}
