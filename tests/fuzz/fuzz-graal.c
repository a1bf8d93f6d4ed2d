/* Damages real graphs as the input says, and debugs them with arguments from the input. Run it from
 * the top of the source tree. */

#include "config.h"

#include "executor/graal/sg-graal-machine.h"
#include "executor/sg-debugger.h"
#include "model/sg-graph-builder.h"
#include "parser/sg-open.h"

#define MAX_NODES 150
#define MAX_CHANGES 12

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

typedef struct
{
  const guint8 *data;
  gsize size;
} Dice;

static GPtrArray *graphs;
static SgLibrary *library;

static guint
roll (Dice *self, guint n_sides)
{
  guint number = 0;

  for (guint range = 1; range < n_sides && self->size > 0; range <<= 8, self->size--)
    number = number << 8 | *self->data++;

  return number % n_sides;
}

static void
load_graphs (const char *path)
{
  g_autoptr (SgDocument) document = sg_open_file (path, NULL, NULL);

  g_assert_nonnull (document);
  sg_library_add_document (library, document);
  for (guint i = 0; i < sg_document_get_n_graphs (document); i++)
    if (sg_document_get_graph_entry (document, i)->n_nodes <= MAX_NODES)
      g_ptr_array_add (
          graphs,
          sg_document_load (document, sg_document_get_graph_entry (document, i), NULL, NULL));
}

static const SgNode *
pick_node (Dice *dice)
{
  const SgGraph *graph = g_ptr_array_index (graphs, roll (dice, graphs->len));

  return &graph->nodes[roll (dice, graph->n_nodes)];
}

/* Takes the value of the same key from another node if it has one, and otherwise any value. */
static void
change_property (Dice *dice, SgNode *node, SgArena *arena)
{
  const SgProperties *donor = &pick_node (dice)->properties;
  SgProperty *items;
  SgProperty *item;
  const SgValue *value;

  if (node->properties.n_items == 0 || donor->n_items == 0)
    return;

  items = sg_arena_memdup (arena, node->properties.items, node->properties.n_items * sizeof *items);
  item = &items[roll (dice, node->properties.n_items)];
  value = sg_properties_lookup (donor, item->key);
  item->value = value != NULL ? *value : donor->items[roll (dice, donor->n_items)].value;
  node->properties.items = items;

  if (item->value.kind == SG_VALUE_STRING && *item->value.string != '\0' && roll (dice, 2) == 1)
    {
      char *text = (char *) sg_arena_strdup (arena, item->value.string);

      text[roll (dice, strlen (text))] = (char) roll (dice, 128);
      item->value.string = sg_arena_add_text (arena, text, strlen (text));
    }
}

static void
change (Dice *dice, SgNode *nodes, SgEdge *edges, const SgGraph *graph, SgArena *arena)
{
  SgNode *node = &nodes[roll (dice, graph->n_nodes)];
  SgEdge *edge = &edges[roll (dice, graph->n_edges)];

  switch (roll (dice, 7))
    {
    case 0:
      node->class_name = pick_node (dice)->class_name;
      break;
    case 1:
      node->properties = pick_node (dice)->properties;
      break;
    case 2:
      change_property (dice, node, arena);
      break;
    case 3:
      edge->from = node - nodes;
      break;
    case 4:
      edge->to = node - nodes;
      break;
    case 5:
      edge->port = edges[roll (dice, graph->n_edges)].port;
      break;
    default:
      edge->list_index = roll (dice, 4);
    }
}

static SgGraph *
damage (Dice *dice, const SgGraph *graph)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autofree SgNode *nodes = g_memdup2 (graph->nodes, graph->n_nodes * sizeof (SgNode));
  g_autofree SgEdge *edges = g_memdup2 (graph->edges, graph->n_edges * sizeof (SgEdge));

  for (guint n_left = roll (dice, MAX_CHANGES); n_left > 0 && graph->n_edges > 0; n_left--)
    change (dice, nodes, edges, graph, arena);

  for (guint i = 0; i < graph->n_nodes; i++)
    sg_graph_builder_add_node (builder, &nodes[i]);
  for (guint i = 0; i < graph->n_edges; i++)
    sg_graph_builder_add_edge (builder, &edges[i]);

  return sg_graph_builder_finish (builder, graph->dialect, graph->title, graph->properties);
}

/* Those that the rest of the input does not give are blank. */
static GStrv
make_arguments (Dice *dice, const SgGraalSignature *signature)
{
  g_autofree char *text = g_strndup (dice->size > 0 ? (const char *) dice->data : "", dice->size);
  g_auto (GStrv) given = g_strsplit (text, "\n", -1);

  return sg_signature_complete_arguments (&signature->parent, (const char *const *) given);
}

static void
finish_run (SgDebugger *debugger)
{
  SgMachine *machine = sg_debugger_get_machine (debugger);

  while (sg_debugger_resume (debugger, NULL) == SG_PAUSE_ENDED &&
         machine->status == SG_RUN_WAITING && sg_machine_answer (machine, "1", NULL))
    continue;

  for (guint i = 0; i < machine->graph->n_nodes; i++)
    g_free (sg_machine_summarize (machine, (SgPlace){ machine->graph, i }));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Dice dice = { data, size };
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgGraalSignature) signature = NULL;
  g_autoptr (SgGraalMachine) machine = NULL;
  g_autoptr (SgDebugger) debugger = NULL;
  g_auto (GStrv) arguments = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  if (graphs == NULL)
    {
      graphs = g_ptr_array_new ();
      library = sg_library_new ();
      load_graphs ("tests/executor/java/graalvm-23.bgv.gz");
      load_graphs ("tests/executor/java/openjdk-11.bgv.gz");
      load_graphs ("tests/executor/java/memory/g1.bgv.gz");
      load_graphs ("data/samples/collatz.bgv.gz");
    }

  graph = damage (&dice, g_ptr_array_index (graphs, roll (&dice, graphs->len)));
  signature = sg_graal_signature_new (graph);
  arguments = make_arguments (&dice, signature);
  machine = sg_graal_machine_new (graph, signature, library);
  sg_graal_machine_set_arguments (machine, (const char *const *) arguments);
  sg_machine_set_limits (SG_MACHINE (machine), (SgRunLimits){ 2000, 20 });
  sg_machine_set_asks (SG_MACHINE (machine), TRUE);

  /* Going back and on again must come to the same end. */
  debugger = sg_debugger_new (SG_MACHINE (machine));
  finish_run (debugger);
  first = sg_machine_describe_result (SG_MACHINE (machine));
  sg_debugger_rewind (debugger, SG_MACHINE (machine)->n_steps / 2);
  finish_run (debugger);
  second = sg_machine_describe_result (SG_MACHINE (machine));

  g_assert_true (g_utf8_validate (first, -1, NULL));
  g_assert_cmpstr (first, ==, second);
  return 0;
}
