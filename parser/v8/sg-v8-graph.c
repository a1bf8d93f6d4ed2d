#include "config.h"

#include "parser/v8/sg-v8-graph.h"

#include "model/sg-graph-builder.h"
#include "parser/v8/sg-v8-dialect.h"
#include "parser/v8/sg-v8-operator.h"

#define MAX_PROPERTIES 24
#define MAX_LATER_PHASES 32
#define MAX_DETAIL_LENGTH 48

typedef struct
{
  SgProperty items[MAX_PROPERTIES];
  guint n_items;
} PropertyList;

/* One more property of Turboshaft's operations. */
typedef struct
{
  const char *key;
  GHashTable *text_by_id;
} Column;

typedef struct
{
  SgArena *arena;
  SgGraphBuilder *builder;
  SgV8Sources *sources;
  const SgV8Lineage *lineage;
  PropertyList properties;
  Column columns[MAX_PROPERTIES];
  guint n_columns;
} Decoder;

/* A Turboshaft block. */
typedef struct
{
  int id;
  gboolean is_loop;
  GArray *nodes;      /* ids */
  GArray *successors; /* ids */
  guint first;        /* the indexes of the nodes at which control enters and leaves */
  guint last;
} Block;

static void
add_property (PropertyList *list, const char *key, SgValue value)
{
  if (list->n_items < MAX_PROPERTIES &&
      sg_properties_lookup (&(SgProperties){ list->items, list->n_items }, key) == NULL)
    list->items[list->n_items++] = (SgProperty){ key, value };
}

static void
add_text (Decoder *self, PropertyList *list, const char *key, const char *text)
{
  if (text != NULL && *text != '\0')
    add_property (list, key,
                  (SgValue){ SG_VALUE_STRING, .string = sg_arena_strdup (self->arena, text) });
}

static void
add_number (PropertyList *list, const char *key, int number)
{
  if (number >= 0)
    add_property (list, key, (SgValue){ SG_VALUE_INTEGER, .integer = number });
}

static SgProperties
keep_properties (Decoder *self, const PropertyList *list)
{
  return (SgProperties){
    sg_arena_memdup (self->arena, list->items, list->n_items * sizeof (SgProperty)), list->n_items
  };
}

static const char *
get_text (const SgV8Json *json, const char *key)
{
  const char *text = sg_v8_json_get_text (json, key);

  return text != NULL ? text : "";
}

/* “[word32: 0]” becomes “word32: 0”. The address of a thing that is also named goes, and the
 * dominoes that stand for effects make no detail. */
static const char *
make_detail (Decoder *self, const char *parameters)
{
  g_autoptr (GString) detail = g_string_new (NULL);
  gboolean is_bracketed = *parameters == '[' && g_str_has_suffix (parameters, "]");
  const char *stop = parameters + strlen (parameters) - is_bracketed;
  const char *at = parameters + is_bracketed, *end = NULL;
  const char *address = sg_v8_find_address (at, &end);

  for (guint length = 0; at < stop && length < MAX_DETAIL_LENGTH; length++)
    if (at == address && end < stop && strchr (" <", *end) != NULL)
      {
        at = end + (*end == ' ');
        address = sg_v8_find_address (at, &end);
      }
    else if (g_str_has_prefix (at, " (sfi = ") && strchr (at, ')') != NULL)
      {
        at = strchr (at, ')') + 1;
        address = sg_v8_find_address (at, &end);
      }
    else if (g_str_has_prefix (at, "\xf0\x9f\x81"))
      {
        return NULL;
      }
    else
      {
        g_string_append_unichar (detail, g_ascii_iscntrl (*at) ? ' ' : g_utf8_get_char (at));
        at = g_utf8_next_char (at);
      }

  if (at < stop)
    g_string_append (detail, "…");

  return detail->len > 0 ? sg_arena_strdup (self->arena, detail->str) : NULL;
}

static SgNode
start_node (Decoder *self, const SgV8Json *json, const char *opcode)
{
  SgNode node = {
    .id = sg_v8_json_get_number (json, "id"),
    .class_name = sg_arena_strdup (self->arena, opcode),
    .position = sg_v8_sources_locate (self->sources, sg_v8_json_get (json, "sourcePosition")),
  };

  node.name = node.class_name;
  node.identity = sg_v8_lineage_get_identity (self->lineage, node.id);
  sg_v8_operator_classify (&node);
  return node;
}

/* “P(1)” or “%this” for a parameter, and “7” for Turboshaft's constant “word32: 7”. */
static const char *
shorten_for_chip (Decoder *self, const SgNode *node)
{
  const char *name = strchr (node->detail, '%'), *colon = strstr (node->detail, ": ");

  if (node->category == SG_NODE_PARAMETER)
    return name != NULL ? name : sg_arena_printf (self->arena, "P(%s)", node->detail);

  return colon != NULL && g_str_equal (node->class_name, "Constant") ? colon + 2 : node->detail;
}

static guint
finish_node (Decoder *self, const SgV8Json *json, SgNode *node, PropertyList *list)
{
  const SgV8Json *origin = sg_v8_json_get (json, "origin");

  if (node->detail != NULL)
    node->detail = shorten_for_chip (self, node);

  add_number (list, "origin.nodeId", sg_v8_json_get_number (origin, "nodeId"));
  add_number (list, "origin.bytecodePosition", sg_v8_json_get_number (origin, "bytecodePosition"));
  add_text (self, list, "origin.phase", sg_v8_json_get_text (origin, "phase"));
  add_text (self, list, "origin.reducer", sg_v8_json_get_text (origin, "reducer"));
  if (node->position != NULL)
    add_property (list, "sourcePosition",
                  (SgValue){ SG_VALUE_POSITION, .position = node->position });

  node->properties = keep_properties (self, list);
  return sg_graph_builder_add_node (self->builder, node);
}

static SgNode *
get_node (Decoder *self, guint index)
{
  return sg_graph_builder_get_node (self->builder, index);
}

static gboolean
is_fixed (const SgNode *node)
{
  return !(node->flags & SG_NODE_IS_FLOATING);
}

static gboolean
read_ends (Decoder *self, const SgV8Json *json, SgEdge *edge)
{
  edge->from = sg_graph_builder_find_node (self->builder, sg_v8_json_get_number (json, "source"));
  edge->to = sg_graph_builder_find_node (self->builder, sg_v8_json_get_number (json, "target"));
  return edge->from != SG_NONE && edge->to != SG_NONE;
}

static void
add_edge (Decoder *self, const SgEdge *edge)
{
  if (edge->kind == SG_EDGE_CONTROL)
    get_node (self, edge->to)->flags |= SG_NODE_HAS_PREDECESSOR;
  sg_graph_builder_add_edge (self->builder, edge);
}

/* TurboFan */

static void
read_turbofan_node (Decoder *self, const SgV8Json *json)
{
  static const char *const keys[] = { "title", "type", "properties", "opinfo" };
  SgNode node = start_node (self, json, get_text (json, "opcode"));
  const char *label = get_text (json, "label"), *counts = get_text (json, "opinfo");
  gboolean is_live = sg_v8_json_get_number (json, "live") != FALSE;
  gboolean passes_control = sg_v8_json_get_number (json, "control") == TRUE ||
                            (*counts != '\0' && !g_str_has_suffix (counts, " 0 ctrl out"));
  PropertyList list = { .n_items = 0 };

  /* Terminate only keeps a loop alive; control never goes there. */
  if (!is_live || !passes_control || g_str_equal (node.class_name, "Terminate"))
    node.flags = (node.flags & SG_NODE_IS_PASS_THROUGH) | SG_NODE_IS_FLOATING;
  else if (node.category == SG_NODE_VALUE)
    node.category = SG_NODE_EFFECT;

  if (g_str_has_prefix (label, node.class_name))
    node.detail = make_detail (self, label + strlen (node.class_name));

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    add_text (self, &list, keys[i], sg_v8_json_get_text (json, keys[i]));
  add_property (&list, "live", (SgValue){ SG_VALUE_BOOLEAN, .boolean = is_live });
  finish_node (self, json, &node, &list);
}

static const struct
{
  const char *type;
  SgEdgeKind kind;
} edge_types[] = {
  { "value", SG_EDGE_VALUE },   { "context", SG_EDGE_VALUE },   { "frame-state", SG_EDGE_STATE },
  { "effect", SG_EDGE_MEMORY }, { "control", SG_EDGE_CONTROL }, { "unknown", SG_EDGE_OTHER },
};

/* What the inputs of one node are like. */
typedef struct
{
  guint n_seen[G_N_ELEMENTS (edge_types)];
  gboolean is_at_loop;
} Inputs;

static void
refine_control (SgEdge *edge, const SgNode *from, const SgNode *to)
{
  gboolean names_loop = (to->flags & SG_NODE_IS_LOOP_EXIT) && edge->list_index > 0;

  /* Other control inputs only say where a node belongs. */
  if (!is_fixed (from) || !is_fixed (to) || names_loop)
    edge->kind = SG_EDGE_OTHER;
  else if (g_str_equal (to->class_name, "IfTrue"))
    edge->caption = "true";
  else if (g_str_equal (to->class_name, "IfFalse"))
    edge->caption = "false";

  if (edge->list_index == 0 && to->category != SG_NODE_CONTROL)
    edge->flags &= ~SG_EDGE_IS_LISTED;
}

static void
read_turbofan (Decoder *self, const SgV8Json *data)
{
  const SgV8Json *edges = sg_v8_json_get_first (data, "edges");
  g_autofree Inputs *inputs = NULL;
  SgEdge edge;

  for (const SgV8Json *json = sg_v8_json_get_first (data, "nodes"); json != NULL; json = json->next)
    read_turbofan_node (self, json);

  inputs = g_new0 (Inputs, sg_graph_builder_get_n_nodes (self->builder));
  for (const SgV8Json *json = edges; json != NULL; json = json->next)
    if (read_ends (self, json, &edge) && get_node (self, edge.to)->category == SG_NODE_PHI &&
        g_str_equal (get_node (self, edge.from)->class_name, "Loop"))
      inputs[edge.to].is_at_loop = TRUE;

  for (const SgV8Json *json = edges; json != NULL; json = json->next)
    {
      const SgNode *to;
      guint type = 0;

      while (type + 1 < G_N_ELEMENTS (edge_types) &&
             !g_str_equal (get_text (json, "type"), edge_types[type].type))
        type++;

      edge = (SgEdge){ .kind = edge_types[type].kind,
                       .port = edge_types[type].type,
                       .type = edge_types[type].type };
      if (!read_ends (self, json, &edge))
        continue;

      to = get_node (self, edge.to);
      edge.list_index = inputs[edge.to].n_seen[type]++;
      if (type == 0 || edge.list_index > 0 || edge.kind == SG_EDGE_CONTROL ||
          to->category == SG_NODE_PHI)
        edge.flags |= SG_EDGE_IS_LISTED;
      if (edge.list_index > 0 &&
          (inputs[edge.to].is_at_loop || g_str_equal (to->class_name, "Loop")))
        edge.flags |= SG_EDGE_IS_BACK;

      if (edge.kind == SG_EDGE_CONTROL)
        refine_control (&edge, get_node (self, edge.from), to);
      else if (edge.kind == SG_EDGE_VALUE && to->category == SG_NODE_PARAMETER)
        edge.kind = SG_EDGE_OTHER;
      else if (edge.kind == SG_EDGE_VALUE && get_node (self, edge.from)->category == SG_NODE_STATE)
        edge.kind = SG_EDGE_STATE;
      add_edge (self, &edge);
    }
}

/* Turboshaft */

static void
free_block (gpointer data)
{
  Block *block = data;

  g_array_unref (block->nodes);
  g_array_unref (block->successors);
  g_free (block);
}

static Block *
find_block (GHashTable *blocks, int id)
{
  return g_hash_table_lookup (blocks, GINT_TO_POINTER (id));
}

static void
read_operation (Decoder *self, const SgV8Json *json, Block *block)
{
  SgNode node = start_node (self, json, get_text (json, "title"));
  PropertyList list = { .n_items = 0 };
  SgProperties known;

  add_text (self, &list, "Properties", sg_v8_json_get_text (json, "properties"));
  for (guint i = 0; i < self->n_columns; i++)
    add_text (self, &list, self->columns[i].key,
              g_hash_table_lookup (self->columns[i].text_by_id, GINT_TO_POINTER (node.id)));
  add_text (self, &list, "op_effects", sg_v8_json_get_text (json, "op_effects"));

  known = (SgProperties){ list.items, list.n_items };
  node.detail = make_detail (self, sg_properties_get_text (&known, "Properties"));
  if (node.category == SG_NODE_VALUE &&
      g_str_equal (sg_properties_get_text (&known, "Representations"), "[]") &&
      !g_str_has_suffix (node.class_name, "Tuple"))
    node.category = SG_NODE_EFFECT;
  if (node.category >= SG_NODE_VALUE && node.category != SG_NODE_PHI)
    node.flags |= SG_NODE_IS_FLOATING;

  if (finish_node (self, json, &node, &list) != SG_NONE && block != NULL)
    g_array_append_val (block->nodes, node.id);
}

/* The file has no edges for control. These follow the operations that have a fixed place. */
static void
chain_block (Decoder *self, Block *block)
{
  for (guint i = 0; i < block->nodes->len; i++)
    {
      guint index =
          sg_graph_builder_find_node (self->builder, g_array_index (block->nodes, int, i));
      SgNode *node = get_node (self, index);

      if (i + 1 == block->nodes->len ||
          (block->first == SG_NONE && node->category == SG_NODE_VALUE))
        node->flags &= ~SG_NODE_IS_FLOATING;
      if (!is_fixed (node))
        continue;

      if (block->first == SG_NONE)
        block->first = index;
      else
        add_edge (self, &(SgEdge){ block->last, index, .kind = SG_EDGE_CONTROL, .port = "control",
                                   .type = "implied" });
      block->last = index;
    }

  if (block->is_loop && block->first != SG_NONE)
    get_node (self, block->first)->flags |= SG_NODE_IS_LOOP_HEADER;
}

/* A branch's parameters begin with its true target: “[B2, B1, None]”. */
static const char *
find_caption (const SgNode *last, const Block *target)
{
  g_autofree char *start = g_strdup_printf ("[B%d,", target->id);
  const char *parameters = sg_properties_get_text (&last->properties, "Properties");

  if (!g_str_equal (last->class_name, "Branch") || !g_str_has_prefix (parameters, "[B"))
    return NULL;

  return g_str_has_prefix (parameters, start) ? "true" : "false";
}

static void
link_block (Decoder *self, const SgV8Json *json, GHashTable *blocks)
{
  const Block *block = find_block (blocks, sg_v8_json_get_number (json, "id"));
  guint rank = 0;

  for (const SgV8Json *id = sg_v8_json_get_first (json, "predecessors"); id != NULL;
       id = id->next, rank++)
    {
      Block *before = find_block (blocks, id->number);

      if (before == NULL || before->last == SG_NONE || block->first == SG_NONE)
        continue;

      g_array_append_val (before->successors, block->id);
      add_edge (self,
                &(SgEdge){
                    .from = before->last,
                    .to = block->first,
                    .list_index = rank,
                    .kind = SG_EDGE_CONTROL,
                    .flags = SG_EDGE_IS_LISTED | (block->is_loop && rank > 0 ? SG_EDGE_IS_BACK : 0),
                    .port = "control",
                    .type = "implied",
                    .caption = find_caption (get_node (self, before->last), block),
                });
    }
}

static void
read_inputs (Decoder *self, const SgV8Json *data, GHashTable *loop_phis)
{
  g_autofree guint *n_seen = g_new0 (guint, sg_graph_builder_get_n_nodes (self->builder));

  for (const SgV8Json *json = sg_v8_json_get_first (data, "edges"); json != NULL; json = json->next)
    {
      SgEdge edge = { .kind = SG_EDGE_VALUE, .flags = SG_EDGE_IS_LISTED, .port = "value" };

      if (!read_ends (self, json, &edge))
        continue;

      edge.list_index = n_seen[edge.to]++;
      if (get_node (self, edge.from)->category == SG_NODE_STATE)
        edge.kind = SG_EDGE_STATE;
      if (edge.list_index > 0 && get_node (self, edge.to)->category == SG_NODE_PHI &&
          g_hash_table_contains (loop_phis, GINT_TO_POINTER (get_node (self, edge.to)->id)))
        edge.flags |= SG_EDGE_IS_BACK;
      add_edge (self, &edge);
    }
}

static void
read_turboshaft (Decoder *self, const SgV8Json *data)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new_with_free_func (free_block);
  g_autoptr (GHashTable) blocks = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) in_headers = g_hash_table_new (NULL, NULL);
  const SgV8Json *first_block = sg_v8_json_get_first (data, "blocks");

  for (const SgV8Json *json = first_block; json != NULL; json = json->next)
    {
      Block block = {
        sg_v8_json_get_number (json, "id"),
        g_str_equal (get_text (json, "type"), "LOOP"),
        g_array_new (FALSE, FALSE, sizeof (int)),
        g_array_new (FALSE, FALSE, sizeof (int)),
        SG_NONE,
        SG_NONE,
      };

      g_ptr_array_add (order, g_memdup2 (&block, sizeof block));
      g_hash_table_insert (blocks, GINT_TO_POINTER (block.id), order->pdata[order->len - 1]);
    }

  for (const SgV8Json *json = sg_v8_json_get_first (data, "nodes"); json != NULL; json = json->next)
    {
      Block *block = find_block (blocks, sg_v8_json_get_number (json, "block_id"));

      read_operation (self, json, block);
      if (block != NULL && block->is_loop)
        g_hash_table_add (in_headers, GINT_TO_POINTER (sg_v8_json_get_number (json, "id")));
    }

  read_inputs (self, data, in_headers);
  for (guint i = 0; i < order->len; i++)
    chain_block (self, order->pdata[i]);
  for (const SgV8Json *json = first_block; json != NULL; json = json->next)
    link_block (self, json, blocks);

  for (guint i = 0; i < order->len; i++)
    {
      const Block *block = order->pdata[i];

      if (i == 0 && block->first != SG_NONE)
        get_node (self, block->first)->flags |= SG_NODE_IS_START;
      sg_graph_builder_add_block (self->builder, block->id, (int *) block->nodes->data,
                                  block->nodes->len, (int *) block->successors->data,
                                  block->successors->len);
    }
}

/* Both */

const SgV8Json *
sg_v8_phase_read (SgReader *reader, const SgV8Phase *phase, SgArena *scratch)
{
  const SgV8Json *json;

  sg_reader_seek (reader, phase->range.start);
  sg_v8_json_read (reader, SG_V8_MAX_DEPTH, scratch, &json);
  return json;
}

static void
add_column (Decoder *self, const SgV8Json *phase)
{
  Column column = { sg_arena_strdup (self->arena, get_text (phase, "name")),
                    g_hash_table_new (NULL, NULL) };

  for (const SgV8Json *item = sg_v8_json_get_first (phase, "data"); item != NULL; item = item->next)
    g_hash_table_insert (column.text_by_id, GINT_TO_POINTER (sg_v8_json_get_number (item, "key")),
                         (gpointer) get_text (item, "value"));
  self->columns[self->n_columns++] = column;
}

/* Reads the phases that are not graphs: text, and with @has_nodes their further properties. */
static void
read_supplements (Decoder *self,
                  SgReader *reader,
                  GArray *phases,
                  gboolean has_nodes,
                  SgArena *scratch)
{
  for (guint i = 0, n_read = 0; i < phases->len && n_read < MAX_LATER_PHASES; i++)
    {
      const SgV8Phase *phase = &g_array_index (phases, SgV8Phase, i);
      const SgV8Json *json;

      if (phase->kind != SG_V8_PHASE_TEXT && (phase->kind != SG_V8_PHASE_PROPERTY || !has_nodes))
        continue;

      n_read++;
      json = sg_v8_phase_read (reader, phase, scratch);
      if (phase->kind == SG_V8_PHASE_TEXT)
        add_text (self, &self->properties, sg_arena_strdup (self->arena, get_text (json, "type")),
                  get_text (json, "data"));
      else if (g_str_equal (get_text (json, "data_target"), "operations") &&
               self->n_columns < MAX_PROPERTIES)
        add_column (self, json);
    }
}

SgGraph *
sg_v8_graph_read (SgReader *reader,
                  const SgEntry *entry,
                  const SgV8Parts *parts,
                  const SgV8Lineage *lineage)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgArena) scratch = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (SgV8Sources) sources = sg_v8_sources_read (reader, parts->head, parts->tail, arena);
  const SgV8Phase *phase = sg_entry_is_group (entry) ? NULL : (SgV8Phase *) parts->phases->data;
  const SgV8Json *data =
      phase != NULL ? sg_v8_json_get (sg_v8_phase_read (reader, phase, scratch), "data") : NULL;
  gboolean is_turboshaft = phase != NULL && phase->kind == SG_V8_PHASE_TURBOSHAFT;
  Decoder self = { arena, builder, sources, lineage };

  if (phase == NULL)
    {
      add_text (&self, &self.properties, "function", sg_v8_sources_get_name (sources));
      add_text (&self, &self.properties, "script", sg_v8_sources_get_script (sources));
      add_text (&self, &self.properties, "source", sg_v8_sources_get_text (sources));
    }

  read_supplements (&self, reader, parts->phases, is_turboshaft, scratch);

  if (is_turboshaft)
    read_turboshaft (&self, data);
  else
    read_turbofan (&self, data);

  for (guint i = 0; i < self.n_columns; i++)
    g_hash_table_unref (self.columns[i].text_by_id);

  return sg_graph_builder_finish (builder,
                                  is_turboshaft ? &sg_turboshaft_dialect : &sg_turbofan_dialect,
                                  entry->title, keep_properties (&self, &self.properties));
}
