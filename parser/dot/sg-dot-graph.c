#include "config.h"

#include "parser/dot/sg-dot-graph.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/sg-graph-builder.h"
#include "parser/dot/sg-dot-label.h"
#include "parser/dot/sg-dot-private.h"
#include "parser/dot/sg-dot-reply.h"
#include "util/sg-text.h"

#define MAX_TITLE_CHARS 200
#define MAX_HEADING_CHARS 40 /* what a box shows of a name */

/* What is gathered of a node before it is built. */
typedef struct
{
  int id;
  const char *heading;
  GPtrArray *lines;
  GHashTable *ports;
  GPtrArray *edge_notes;
  GArray *probabilities; /* of SgValue, one for each edge that leaves it */
  gboolean has_probabilities;
} Draft;

typedef struct
{
  const SgDotOutline *outline;
  SgArena *arena;
  SgGraphBuilder *builder;
  SgDotProducer producer;
  gboolean is_sideways;
  Draft *drafts;
  SgValue *paths; /* for no cluster and then for each, the titles from the outermost */
} Maker;

static SgValue
make_string (const char *text)
{
  return (SgValue){ SG_VALUE_STRING, .string = text };
}

static SgValue
make_list (SgArena *arena, const GPtrArray *strings)
{
  SgValue *items = sg_arena_new0 (arena, SgValue, strings->len);

  for (guint i = 0; i < strings->len; i++)
    items[i] = make_string (strings->pdata[i]);

  return (SgValue){ SG_VALUE_ARRAY, .n_items = strings->len, .items = items };
}

static const char *
make_line (SgArena *arena, const char *text)
{
  g_autofree char *line = sg_text_to_line (text, MAX_TITLE_CHARS);

  return sg_arena_strdup (arena, line);
}

static GPtrArray *
read_label (const SgDotOutline *outline, const SgDotObject *object, const char *key)
{
  const SgDotAttribute *label = sg_dot_object_find (object, key);
  SgDotLabelOptions options = {
    label != NULL && label->is_html ? SG_DOT_LABEL_HTML : SG_DOT_LABEL_PLAIN,
    object->name,
    object->name,
  };

  return sg_dot_label_read (label != NULL ? label->value : "", &options, outline->arena);
}

/* The first line of the label, or else the name. */
static const char *
find_title (const SgDotOutline *outline, const SgDotObject *object)
{
  g_autoptr (GPtrArray) lines = read_label (outline, object, "label");

  return make_line (outline->arena, lines->len > 0 ? lines->pdata[0] : object->name);
}

char *
sg_dot_graph_dup_title (const SgDotOutline *outline)
{
  const char *title = find_title (outline, &outline->graph);

  return g_strdup (*title != '\0' ? title : _ ("Graph"));
}

static void
add_property (GArray *properties, const char *key, SgValue value)
{
  g_array_append_vals (properties, &(SgProperty){ key, value }, 1);
}

static SgProperties
finish_properties (Maker *self, GArray *properties, const SgDotObject *object)
{
  static const char *const own[] = {
    SG_DOT_NAME,  SG_DOT_HEADING,       SG_DOT_TEXT, SG_DOT_CLUSTERS,
    SG_DOT_EDGES, SG_DOT_PROBABILITIES, NULL,
  };

  for (guint i = 0; i < object->n_attributes; i++)
    {
      const char *key = object->attributes[i].key;

      if (g_strv_contains (own, key) || g_str_has_prefix (key, "dot."))
        key = sg_arena_printf (self->arena, "dot.%s", key);
      add_property (properties, key, make_string (object->attributes[i].value));
    }

  return (SgProperties){ sg_arena_memdup (self->arena, properties->data,
                                          properties->len * sizeof (SgProperty)),
                         properties->len };
}

/* For edges and clusters, which have no properties of their own: “b: color=red, weight=2”. */
static const char *
describe (Maker *self, const char *name, const SgDotObject *object)
{
  g_autoptr (GString) text = g_string_new (make_line (self->arena, name));

  for (guint i = 0; i < object->n_attributes; i++)
    g_string_append_printf (text, "%s %s=%s", i == 0 ? ":" : ",", object->attributes[i].key,
                            object->attributes[i].value);

  return sg_arena_strdup (self->arena, text->str);
}

/* Siblings with one title are told apart by a number. */
static void
find_paths (Maker *self)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->outline->clusters->len; i++)
    {
      const SgDotObject *cluster = sg_dot_object_at (self->outline->clusters, i);
      SgValue outer = self->paths[cluster->cluster];
      guint depth = MIN (outer.n_items, SG_DOT_MAX_DEPTH);
      SgValue *items = sg_arena_new0 (self->arena, SgValue, depth + 1);
      const char *title =
          self->producer == SG_DOT_BY_LLVM ? "region" : find_title (self->outline, cluster);
      char *key = g_strdup_printf ("%u %s", cluster->cluster, title);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + 1;

      g_hash_table_insert (counts, key, GUINT_TO_POINTER (count));
      for (guint k = 0; k < depth; k++)
        items[k] = outer.items[k];
      items[depth] =
          make_string (count > 1 ? sg_arena_printf (self->arena, "%s (%u)", title, count) : title);
      self->paths[i + 1] = (SgValue){ SG_VALUE_ARRAY, .n_items = depth + 1, .items = items };
    }
}

/* A node keeps the number in its name if it can, and otherwise takes the lowest that is free. */
static void
choose_ids (Maker *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  int spare = 0;

  /* In Seaglass's own export “n3” is node 3, and “c3” only a chip. */
  for (int wants_n = TRUE; wants_n >= FALSE; wants_n--)
    for (guint i = 0; i < self->outline->nodes->len; i++)
      {
        const char *name = sg_dot_object_at (self->outline->nodes, i)->name;
        int id = sg_dot_read_id (self->producer, name);

        if ((name[0] == 'n') == wants_n)
          self->drafts[i].id = id >= 0 && g_hash_table_add (taken, GINT_TO_POINTER (id)) ? id : -1;
      }

  for (guint i = 0; i < self->outline->nodes->len; i++)
    for (; self->drafts[i].id < 0; spare++)
      if (!g_hash_table_contains (taken, GINT_TO_POINTER (spare)))
        self->drafts[i].id = spare;
}

static const char *
take_heading (Maker *self, const SgDotObject *node, Draft *draft)
{
  const char *first = draft->lines->len > 0 ? draft->lines->pdata[0] : "";
  g_autofree char *id = g_strdup_printf ("%d ", draft->id);

  if (self->producer != SG_DOT_BY_ANYONE)
    return sg_dot_take_block_name (self->producer, node->name, draft->lines, self->arena);

  /* Seaglass's own export says the id first, as a box does anyway. */
  if (node->name[0] == 'n' && g_str_has_prefix (first, id))
    first += strlen (id);
  if (draft->lines->len == 0 || g_utf8_strlen (first, -1) > MAX_HEADING_CHARS + 1)
    return node->name;

  g_ptr_array_remove_index (draft->lines, 0);
  return first + strspn (first, " ");
}

static void
read_node_label (Maker *self, const SgDotObject *node, Draft *draft)
{
  const SgDotAttribute *label = sg_dot_object_find (node, "label");
  g_autoptr (GHashTable) ports = g_hash_table_new (g_str_hash, g_str_equal);
  SgDotLabelOptions options = {
    .object_name = node->name,
    .graph_name = self->outline->graph.name,
    .is_sideways = self->is_sideways,
    .omits_ports = self->producer == SG_DOT_BY_LLVM,
    .ports = ports,
  };

  if (label != NULL && label->is_html)
    options.kind = SG_DOT_LABEL_HTML;
  else if (g_str_has_suffix (sg_dot_object_get (node, "shape"), "record"))
    options.kind = SG_DOT_LABEL_RECORD;

  draft->lines =
      sg_dot_label_read (label != NULL ? label->value : node->name, &options, self->arena);
  draft->heading = take_heading (self, node, draft);
  draft->ports = g_hash_table_size (ports) > 0 ? g_steal_pointer (&ports) : NULL;
}

/* The text of the field that “port:n” names, or else that name. NULL for a mere compass point. */
static const char *
describe_port (Maker *self, guint node, const char *port)
{
  static const char *const compass[] = { "",   "n", "ne", "e", "se", "s",
                                         "sw", "w", "nw", "c", "_",  NULL };
  g_autofree char *name = g_strndup (port, strcspn (port, ":"));
  const char *text = self->drafts[node].ports != NULL
                         ? g_hash_table_lookup (self->drafts[node].ports, name)
                         : NULL;

  if (text != NULL && *text != '\0')
    return text + strspn (text, " ");

  return text == NULL && g_strv_contains (compass, name) ? NULL
                                                         : sg_arena_strdup (self->arena, name);
}

static const char *
find_edge_label (Maker *self, const SgDotObject *edge)
{
  static const char *const keys[] = { "label", "xlabel", "taillabel", "headlabel" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (sg_dot_object_find (edge, keys[i]) != NULL)
      {
        g_autoptr (GPtrArray) lines = read_label (self->outline, edge, keys[i]);
        g_autofree char *line = NULL;

        g_ptr_array_add (lines, NULL);
        line = g_strstrip (g_strjoinv (" ", (char **) lines->pdata));
        if (*line != '\0')
          return sg_arena_strdup (self->arena, line);
      }

  return NULL;
}

/* “[89%]” or “96.88%”; otherwise NAN. */
static double
read_probability (const char *label)
{
  char *end = NULL;
  double percent = label != NULL ? g_ascii_strtod (label + (label[0] == '['), &end) : 0;

  return end != NULL && end[0] == '%' ? percent / 100 : NAN;
}

static gboolean
is_invisible (const SgDotObject *object)
{
  return strstr (sg_dot_object_get (object, "style"), "invis") != NULL;
}

static void
choose_kind (Maker *self, const SgDotObject *source, SgEdge *edge)
{
  const char *style = sg_dot_object_get (source, "style");
  const char *color = sg_dot_object_get (source, "color");
  gboolean is_broken = strstr (style, "dashed") != NULL || strstr (style, "dotted") != NULL;

  edge->kind = self->producer != SG_DOT_BY_ANYONE ? SG_EDGE_CONTROL : SG_EDGE_VALUE;
  edge->flags |= is_invisible (source) ? SG_EDGE_IS_INVISIBLE : 0;
  if (edge->flags & SG_EDGE_IS_INVISIBLE)
    edge->type = "invisible";
  else if (self->producer == SG_DOT_BY_GCC)
    edge->caption = g_str_equal (color, "forestgreen")  ? "true"
                    : g_str_equal (color, "darkorange") ? "false"
                                                        : NULL;
  else if (self->producer == SG_DOT_BY_SPIRV_CFG && is_broken)
    edge->caption = g_str_equal (style, "dashed") ? "merge" : "continue";

  if (edge->type != NULL ||
      (is_broken && (self->producer == SG_DOT_BY_ANYONE || self->producer == SG_DOT_BY_SPIRV_CFG)))
    edge->kind = SG_EDGE_OTHER;
}

static void
note_edge (Maker *self, const SgDotObject *source, double probability)
{
  Draft *tail = &self->drafts[source->tail];

  if (tail->edge_notes == NULL)
    {
      tail->edge_notes = g_ptr_array_new ();
      tail->probabilities = g_array_new (FALSE, FALSE, sizeof (SgValue));
    }

  if (source->n_attributes > 0)
    g_ptr_array_add (
        tail->edge_notes,
        (gpointer) describe (self, sg_dot_object_at (self->outline->nodes, source->head)->name,
                             source));

  tail->has_probabilities |= !isnan (probability);
  g_array_append_vals (tail->probabilities,
                       &(SgValue){ SG_VALUE_DOUBLE, .real = isnan (probability) ? 0 : probability },
                       1);
}

static void
add_edge (Maker *self, const SgDotObject *source)
{
  const char *label = find_edge_label (self, source);
  const char *tail_port =
      describe_port (self, source->tail, sg_dot_object_get (source, "tailport"));
  const char *head_port =
      describe_port (self, source->head, sg_dot_object_get (source, "headport"));
  const char *direction = sg_dot_object_get (source, "dir");
  double probability = self->producer != SG_DOT_BY_ANYONE ? read_probability (label) : NAN;
  SgEdge edge = { source->tail, source->head, .flags = SG_EDGE_IS_SUCCESSOR };

  if (!isnan (probability))
    label = NULL;

  if (g_str_equal (direction, "back") && self->producer == SG_DOT_BY_ANYONE)
    {
      const char *port = tail_port;

      edge.from = source->head;
      edge.to = source->tail;
      tail_port = head_port;
      head_port = port;
    }
  else if (g_str_equal (direction, "none") || g_str_equal (direction, "both") ||
           (!self->outline->is_directed && *direction == '\0'))
    {
      edge.flags |= SG_EDGE_IS_UNDIRECTED;
    }

  edge.caption = tail_port != NULL && label != NULL
                     ? sg_arena_printf (self->arena, "%s: %s", tail_port, label)
                 : tail_port != NULL ? tail_port
                                     : label;
  choose_kind (self, source, &edge);
  edge.port = head_port != NULL      ? head_port
              : edge.caption != NULL ? edge.caption
              : edge.type != NULL    ? edge.type
                                     : "to";
  if (head_port != NULL)
    edge.flags |= SG_EDGE_SHOWS_PORT;

  note_edge (self, source, probability);
  sg_graph_builder_add_edge (self->builder, &edge);
}

static void
add_node (Maker *self, const SgDotObject *source, const Draft *draft)
{
  g_autoptr (GArray) properties = g_array_new (FALSE, FALSE, sizeof (SgProperty));
  const SgValue *path = &self->paths[source->cluster];
  SgNode node = {
    .id = draft->id,
    .flags = is_invisible (source) ? SG_NODE_IS_INVISIBLE : 0,
    .class_name = self->producer != SG_DOT_BY_ANYONE ? "Block" : "Node",
    .name = draft->heading,
  };

  /* So that a diff pairs no block with one of another function. */
  if ((self->producer == SG_DOT_BY_GCC || self->producer == SG_DOT_BY_RUSTC) && path->n_items > 0)
    {
      g_autofree char *function =
          g_strndup (path->items[0].string, strcspn (path->items[0].string, "("));

      node.class_name = sg_arena_printf (self->arena, "%s.Block", g_strchomp (function));
    }

  if (self->producer == SG_DOT_BY_GCC && path->n_items > 0)
    {
      /* The ids of a long function's later blocks depend on which others there are. */
      node.identity = (guint64) g_str_hash (node.class_name) << 32 | g_str_hash (source->name);
      node.position = sg_dot_find_position (draft->lines, path->items[0].string, self->arena);
      if (g_str_equal (node.name, "ENTRY"))
        node.detail = path->items[0].string;
    }

  add_property (properties, SG_DOT_NAME, make_string (source->name));
  add_property (properties, SG_DOT_HEADING, make_string (draft->heading));
  if (draft->lines->len > 0 || self->producer != SG_DOT_BY_ANYONE)
    add_property (properties, SG_DOT_TEXT, make_list (self->arena, draft->lines));
  if (path->n_items > 0)
    add_property (properties, SG_DOT_CLUSTERS, *path);
  if (draft->edge_notes != NULL && draft->edge_notes->len > 0)
    add_property (properties, SG_DOT_EDGES, make_list (self->arena, draft->edge_notes));
  if (draft->has_probabilities)
    add_property (
        properties, SG_DOT_PROBABILITIES,
        (SgValue){ SG_VALUE_ARRAY, .n_items = draft->probabilities->len,
                   .items = sg_arena_memdup (self->arena, draft->probabilities->data,
                                             draft->probabilities->len * sizeof (SgValue)) });

  node.properties = finish_properties (self, properties, source);
  sg_graph_builder_add_node (self->builder, &node);
}

/* Each node is a block of its own. */
static void
add_blocks (Maker *self)
{
  guint n_nodes = self->outline->nodes->len;
  g_autoptr (GPtrArray) successors =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < n_nodes; i++)
    g_ptr_array_add (successors, g_array_new (FALSE, FALSE, sizeof (int)));

  for (guint i = 0; i < self->outline->edges->len; i++)
    {
      const SgDotObject *source = sg_dot_object_at (self->outline->edges, i);
      SgEdge edge = { 0 };

      choose_kind (self, source, &edge);
      if (edge.kind == SG_EDGE_CONTROL)
        g_array_append_val (successors->pdata[source->tail], self->drafts[source->head].id);
    }

  for (guint i = 0; i < n_nodes; i++)
    {
      const GArray *ids = successors->pdata[i];

      sg_graph_builder_add_block (self->builder, self->drafts[i].id, &self->drafts[i].id, 1,
                                  (const int *) ids->data, ids->len);
    }
}

static SgProperties
make_graph_properties (Maker *self)
{
  g_autoptr (GArray) properties = g_array_new (FALSE, FALSE, sizeof (SgProperty));
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();

  for (guint i = 0; i < self->outline->clusters->len; i++)
    {
      const SgDotObject *cluster = sg_dot_object_at (self->outline->clusters, i);

      g_ptr_array_add (notes, (gpointer) describe (self, cluster->name, cluster));
    }

  add_property (properties, SG_DOT_EDGES,
                make_string (self->outline->is_directed ? "directed" : "undirected"));
  if (notes->len > 0)
    add_property (properties, SG_DOT_CLUSTERS, make_list (self->arena, notes));

  return finish_properties (self, properties, &self->outline->graph);
}

static void
clear_draft (Draft *draft)
{
  g_ptr_array_unref (draft->lines);
  g_clear_pointer (&draft->ports, g_hash_table_unref);
  g_clear_pointer (&draft->edge_notes, g_ptr_array_unref);
  g_clear_pointer (&draft->probabilities, g_array_unref);
}

SgGraph *
sg_dot_graph_new (const SgDotOutline *outline, const char *title, gboolean has_siblings)
{
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (outline->arena);
  g_autofree Draft *drafts = g_new0 (Draft, outline->nodes->len);
  g_autofree SgValue *paths = g_new0 (SgValue, outline->clusters->len + 1);
  gboolean is_sideways = strpbrk (sg_dot_object_get (&outline->graph, "rankdir"), "Ll") != NULL;
  Maker maker = { outline,     outline->arena, builder, sg_dot_find_producer (outline),
                  is_sideways, drafts,         paths };
  const SgDialect *dialect = &sg_dot_dialect;
  SgGraph *graph;

  find_paths (&maker);
  choose_ids (&maker);
  for (guint i = 0; i < outline->nodes->len; i++)
    read_node_label (&maker, sg_dot_object_at (outline->nodes, i), &drafts[i]);
  for (guint i = 0; i < outline->edges->len; i++)
    add_edge (&maker, sg_dot_object_at (outline->edges, i));
  for (guint i = 0; i < outline->nodes->len; i++)
    {
      add_node (&maker, sg_dot_object_at (outline->nodes, i), &drafts[i]);
      clear_draft (&drafts[i]);
    }

  if (maker.producer != SG_DOT_BY_ANYONE)
    {
      dialect = maker.producer == SG_DOT_BY_GCC && has_siblings ? &sg_dot_pass_dialect
                                                                : &sg_dot_flow_dialect;
      add_blocks (&maker);
    }

  graph = sg_graph_builder_finish (builder, dialect, title, make_graph_properties (&maker));
  if (maker.producer != SG_DOT_BY_ANYONE)
    sg_dot_classify_blocks (graph, maker.producer);

  return graph;
}
