#include "config.h"

#include "tests/support/sg-planted-fault.h"

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-stamp.h"
#include "model/sg-graph-builder.h"

/* Another document's compilation, with one graph replaced. */
G_DECLARE_FINAL_TYPE (SgPlantedDocument, sg_planted_document, SG, PLANTED_DOCUMENT, SgDocument)

struct _SgPlantedDocument
{
  SgDocument parent_instance;

  SgEntryRef phase; /* with the faulty graph */
};

G_DEFINE_FINAL_TYPE (SgPlantedDocument, sg_planted_document, SG_TYPE_DOCUMENT)

static SgGraph *
sg_planted_document_load (SgDocument *document,
                          const SgEntry *entry,
                          GCancellable *cancellable,
                          GError **error)
{
  const SgEntryRef *phase = &SG_PLANTED_DOCUMENT (document)->phase;
  const SgEntry *original = *(const SgEntry **) entry->locator;

  return original == phase->entry
             ? sg_graph_ref (phase->graph)
             : sg_document_load (phase->document, original, cancellable, error);
}

static void
sg_planted_document_finalize (GObject *object)
{
  sg_entry_ref_clear (&SG_PLANTED_DOCUMENT (object)->phase);
  G_OBJECT_CLASS (sg_planted_document_parent_class)->finalize (object);
}

static void
sg_planted_document_class_init (SgPlantedDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_planted_document_finalize;
  SG_DOCUMENT_CLASS (klass)->load = sg_planted_document_load;
}

static void
sg_planted_document_init (SgPlantedDocument *self)
{
}

static SgDocument *
planted_document_new (SgEntryRef phase)
{
  SgDocument *self = g_object_new (sg_planted_document_get_type (), "name", "planted", NULL);
  g_autoptr (GPtrArray) phases = sg_document_list_phases (phase.document, phase.entry);
  const SgEntry *compilation = sg_entry_get_compilation (phase.entry);
  const SgEntry *group =
      sg_document_add_group (self, NULL, compilation->title, &compilation, sizeof (gpointer));

  SG_PLANTED_DOCUMENT (self)->phase = sg_entry_ref_copy (&phase);
  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = phases->pdata[i];

      sg_document_add_graph (self, group, entry->title, entry->n_nodes, entry->n_edges, &entry,
                             sizeof (gpointer));
    }

  sg_document_set_state (self, SG_DOCUMENT_COMPLETE);
  return self;
}

/* A graph's nodes and edges, copied so that they can be changed. */
typedef struct
{
  SgGraph *graph;
  SgArena *arena;
  SgNode *nodes;
  SgEdge *edges;
  GRand *rand;
  char *description;
} Draft;

static SgGraalStamp
get_stamp (const Draft *self, guint node)
{
  return sg_graal_stamp_parse (
      sg_graal_node_get_text ((SgGraalNode){ self->graph, node }, "stamp"));
}

static void
set_property (Draft *self, guint node, const char *key, SgValue value)
{
  SgProperties *properties = &self->nodes[node].properties;
  SgProperty *items =
      sg_arena_memdup (self->arena, properties->items, properties->n_items * sizeof *items);

  for (guint i = 0; i < properties->n_items; i++)
    if (g_str_equal (items[i].key, key))
      items[i].value = value;

  properties->items = items;
}

/* Takes @text. */
static void
set_text (Draft *self, guint node, const char *key, char *text)
{
  set_property (self, node, key,
                (SgValue){ SG_VALUE_STRING, .string = sg_arena_strdup (self->arena, text) });
  g_free (text);
}

/* Adds @change to an integer, or to the upper bits of a real's fraction. */
static gboolean
change_constant (Draft *self, guint node, gint64 change)
{
  const char *text = sg_graal_node_get_text ((SgGraalNode){ self->graph, node }, "value");
  const char *hex = text != NULL ? strstr (text, "|0x") : NULL;
  SgGraalStamp stamp = get_stamp (self, node);
  gboolean is_real = stamp.kind == SG_KIND_REAL;
  guint64 bits;

  if (hex == NULL || !(stamp.kind & SG_KIND_NUMBER))
    return FALSE;

  bits =
      g_ascii_strtoull (hex + 1, NULL, 16) + ((guint64) change << (is_real ? stamp.bits / 2 : 0));
  set_text (self, node, "value", g_strdup_printf ("planted[|0x%" G_GINT64_MODIFIER "x]", bits));
  set_text (self, node, "stamp", g_strdup_printf ("%c%u", is_real ? 'f' : 'i', stamp.bits));
  self->description =
      g_strdup_printf ("constant %d, %s, %+d", self->nodes[node].id, text, (int) change);
  return TRUE;
}

static gboolean
plant_constant (Draft *self, SgEdge *edge)
{
  return edge->kind == SG_EDGE_VALUE && self->nodes[edge->to].category != SG_NODE_STATE &&
         self->nodes[edge->from].category == SG_NODE_CONSTANT &&
         change_constant (self, edge->from, g_rand_boolean (self->rand) ? 1 : -1);
}

/* The new source is an input of the old one or of its user, and so has its value in time. */
static gboolean
plant_input (Draft *self, SgEdge *edge)
{
  guint neighbour = g_rand_boolean (self->rand) ? edge->from : edge->to;
  SgIndexes inputs = sg_graph_get_incoming (self->graph, neighbour);
  SgGraalStamp old = get_stamp (self, edge->from);
  const SgEdge *other;
  SgGraalStamp new;

  if (edge->kind != SG_EDGE_VALUE || self->nodes[edge->to].category == SG_NODE_STATE ||
      self->nodes[neighbour].category == SG_NODE_PHI || inputs.n_items == 0)
    return FALSE;

  other = &self->edges[inputs.items[g_rand_int_range (self->rand, 0, (int) inputs.n_items)]];
  new = get_stamp (self, other->from);
  if (other->kind != SG_EDGE_VALUE || other->from == edge->from || old.kind == SG_KIND_NONE ||
      new.kind != old.kind || new.bits != old.bits ||
      (old.kind == SG_KIND_REFERENCE && new.class_name != old.class_name))
    return FALSE;

  self->description =
      g_strdup_printf ("%s of %d from %d, not %d", edge->port, self->nodes[edge->to].id,
                       self->nodes[other->from].id, self->nodes[edge->from].id);
  edge->from = other->from;
  return TRUE;
}

static gboolean
plant_branches (Draft *self, SgEdge *edge)
{
  SgIndexes ways = sg_graph_get_outgoing (self->graph, edge->from);

  for (guint i = 0; i < ways.n_items && g_str_equal (edge->port, "trueSuccessor"); i++)
    {
      SgEdge *other = &self->edges[ways.items[i]];
      guint target = other->to;

      if (!g_str_equal (other->port, "falseSuccessor"))
        continue;

      other->to = edge->to;
      edge->to = target;
      self->description = g_strdup_printf ("branches of %d", self->nodes[edge->from].id);
      return TRUE;
    }

  return FALSE;
}

static gboolean
plant_offset (Draft *self, SgEdge *edge)
{
  static const gint64 changes[] = { -8, -4, 4, 8 };
  gint64 change = changes[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (changes))];
  SgGraalNode address = { self->graph, edge->from };
  guint offset = sg_graal_node_get_input (address, "offset");

  if (!g_str_equal (edge->port, "address"))
    return FALSE;

  /* An element's offset is a sum with the size of the header. */
  if (offset != SG_NONE && sg_graal_node_is ((SgGraalNode){ self->graph, offset }, "AddNode"))
    offset = sg_graal_node_get_input ((SgGraalNode){ self->graph, offset }, "y");
  if (offset != SG_NONE)
    return change_constant (self, offset, change);
  if (sg_graal_node_get_property (address, "displacement") == NULL)
    return FALSE;

  set_property (
      self, edge->from, "displacement",
      (SgValue){ SG_VALUE_INTEGER,
                 .integer = sg_graal_node_get_integer (address, "displacement") + change });
  self->description =
      g_strdup_printf ("displacement of %d, %+d", self->nodes[edge->from].id, (int) change);
  return TRUE;
}

static void
copy_block (SgGraphBuilder *builder, const SgGraph *graph, const SgBlock *block)
{
  g_autofree int *nodes = g_new (int, block->nodes.n_items);
  g_autofree int *successors = g_new (int, block->successors.n_items);

  for (guint i = 0; i < block->nodes.n_items; i++)
    nodes[i] = graph->nodes[block->nodes.items[i]].id;
  for (guint i = 0; i < block->successors.n_items; i++)
    successors[i] = graph->blocks[block->successors.items[i]].id;

  sg_graph_builder_add_block (builder, block->id, nodes, block->nodes.n_items, successors,
                              block->successors.n_items);
}

static SgGraph *
build (const Draft *self)
{
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (self->arena);
  SgGraph *graph = self->graph;

  for (guint i = 0; i < graph->n_nodes; i++)
    sg_graph_builder_add_node (builder, &self->nodes[i]);
  for (guint i = 0; i < graph->n_edges; i++)
    sg_graph_builder_add_edge (builder, &self->edges[i]);
  for (guint i = 0; i < graph->n_blocks; i++)
    copy_block (builder, graph, &graph->blocks[i]);

  sg_graph_builder_keep_graph (builder, graph);
  return sg_graph_builder_finish (builder, graph->dialect, graph->title, graph->properties);
}

SgDocument *
sg_plant_fault (SgEntryRef phase, SgPlant plant, GRand *rand, char **description)
{
  static gboolean (*const planters[]) (Draft * self, SgEdge * edge) = {
    [SG_PLANT_INPUT] = plant_input,
    [SG_PLANT_CONSTANT] = plant_constant,
    [SG_PLANT_BRANCHES] = plant_branches,
    [SG_PLANT_OFFSET] = plant_offset,
  };
  g_autoptr (SgGraph) graph = sg_entry_ref_load (&phase, NULL, NULL);
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autofree SgNode *nodes = g_memdup2 (graph->nodes, graph->n_nodes * sizeof (SgNode));
  g_autofree SgEdge *edges = g_memdup2 (graph->edges, graph->n_edges * sizeof (SgEdge));
  g_autoptr (SgGraph) faulty = NULL;
  Draft draft = { graph, arena, nodes, edges, rand };

  for (guint i = 0; i < 10 * graph->n_edges; i++)
    if (planters[plant](&draft, &edges[g_rand_int_range (rand, 0, (int) graph->n_edges)]))
      {
        *description = draft.description;
        phase.graph = faulty = build (&draft);
        return planted_document_new (phase);
      }

  return NULL;
}
