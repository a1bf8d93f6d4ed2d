/* What compiled code hands to the interpreter when it deoptimizes: the locals, stack and locks of
 * the method and of each that it was inlined into. */

#include "config.h"

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-java-printer.h"

#define MAX_FRAMES 256
#define MAX_NESTING 64
#define MAX_VALUE_LENGTH 1000

/* The JVM's own limit. */
#define MAX_SLOTS 65535

typedef struct
{
  SgGraalMachine *machine;
  const SgGraph *graph;
  GArray *mappings;    /* the nodes that describe virtual objects */
  GHashTable *objects; /* virtual node → the reference that it has been given */
  guint depth;
} Reader;

static SgJavaValue read_value (Reader *self, guint node);

static guint
find_predecessor (const SgGraph *graph, guint node)
{
  SgIndexes edges = sg_graph_get_incoming (graph, node);
  guint found = SG_NONE;

  for (guint i = 0; i < edges.n_items; i++)
    if (graph->edges[edges.items[i]].kind == SG_EDGE_CONTROL)
      {
        if (found != SG_NONE)
          return SG_NONE;
        found = graph->edges[edges.items[i]].from;
      }

  return found;
}

/* Until states are assigned, the interpreter goes on after the latest side effect or merge. */
static guint
find_state (SgGraalMachine *self)
{
  const SgGraph *graph = self->parent_instance.next.graph;
  guint stuck = self->parent_instance.next.node;
  guint state = sg_graal_node_get_input ((SgGraalNode){ graph, stuck }, "stateBefore");
  guint node = self->frame->passed;

  /* A call that threw has had its effects, which no state before it shows. */
  if (self->ops[stuck].opcode == SG_OP_CALL && !g_str_equal (self->result, "NullCheckException"))
    return SG_NONE;

  for (guint i = 0; state == SG_NONE && node != SG_NONE && i < graph->n_nodes; i++)
    {
      state = sg_graal_node_get_input ((SgGraalNode){ graph, node }, "stateAfter");
      node = find_predecessor (graph, node);
    }

  return state;
}

/* The first @length nodes on the port “values”, with SG_NONE where it has none. */
static guint *
list_values (SgGraalNode node, guint length)
{
  SgIndexes edges = sg_graph_get_incoming (node.graph, node.index);
  guint *values = memset (g_new (guint, length + 1), 0xff, length * sizeof (guint));

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &node.graph->edges[edges.items[i]];

      if (g_str_equal (edge->port, "values") && (guint) edge->list_index < length)
        values[edge->list_index] = edge->from;
    }

  return values;
}

/* An entry that is left out is zero. */
static gboolean
fill_object (Reader *self, SgGraalNode mapping, const SgGraalAllocation *plan, gsize object)
{
  SgJavaHeap *heap = self->machine->state.heap;
  g_autofree guint *entries = list_values (mapping, plan->n_entries);

  for (guint i = 0; i < plan->n_entries; i++)
    {
      gboolean is_array = plan->shape == SG_OBJECT_ARRAY;
      SgJavaValue value;

      if (entries[i] == SG_NONE)
        continue;

      value = read_value (self, entries[i]);
      if (!sg_java_type_accepts (is_array ? plan->element_type : plan->fields[i].type, value))
        return FALSE;
      if (is_array)
        sg_java_heap_set_element (heap, object, i, value);
      else if (!sg_java_heap_set_field (heap, object, &plan->fields[i], value))
        return FALSE;
    }

  return TRUE;
}

static SgJavaValue
materialize (Reader *self, guint virtual, SgGraalNode mapping)
{
  const SgGraalAllocation *plan = self->machine->ops[virtual].preset.allocation;
  guint existing = sg_graal_node_get_input (mapping, "materializedValue");
  SgJavaHeap *heap = self->machine->state.heap;
  gsize object;

  if (existing != SG_NONE)
    return read_value (self, existing);
  if (plan->n_entries > MAX_SLOTS)
    return (SgJavaValue){ 0 };

  object =
      plan->shape == SG_OBJECT_ARRAY
          ? sg_java_heap_add_array (heap, plan->class_name, plan->element_type, plan->n_entries)
          : sg_java_heap_add_object (heap, plan->class_name, plan->shape);
  g_hash_table_insert (self->objects, GUINT_TO_POINTER (virtual), GSIZE_TO_POINTER (object));
  if (object != 0 && fill_object (self, mapping, plan, object))
    return sg_java_reference (object);

  g_hash_table_insert (self->objects, GUINT_TO_POINTER (virtual), NULL);
  return (SgJavaValue){ 0 };
}

static SgJavaValue
read_value (Reader *self, guint node)
{
  const SgGraalOp *op = &self->machine->ops[node];
  SgJavaValue value = { 0 };
  gpointer object;

  if (op->opcode != SG_OP_PRESET || op->preset.allocation == NULL)
    return sg_graal_evaluate (self->machine, node);
  if (g_hash_table_lookup_extended (self->objects, GUINT_TO_POINTER (node), NULL, &object))
    return object != NULL ? sg_java_reference (GPOINTER_TO_SIZE (object)) : value;

  for (guint i = 0; i < self->mappings->len && self->depth < MAX_NESTING; i++)
    {
      SgGraalNode mapping = { self->graph, g_array_index (self->mappings, guint, i) };

      if (sg_graal_node_get_input (mapping, "object") != node)
        continue;

      self->depth++;
      value = materialize (self, node, mapping);
      self->depth--;
      break;
    }

  return value;
}

static char *
print_slot (Reader *self, guint node)
{
  SgJavaValue value;
  GString *text;

  if (node == SG_NONE)
    return NULL;

  value = read_value (self, node);
  if (sg_java_value_get_type (value) == SG_JAVA_VOID)
    return g_strdup ("?");

  text = g_string_new (NULL);
  sg_java_print (self->machine->state.heap, sg_java_value_get_type (value), value, MAX_VALUE_LENGTH,
                 text);
  return g_string_free (text, FALSE);
}

/* The values are locals, stack and locks in GraalVM 21.2 and before. In 22.3 and later they are
 * locks, stack and locals, and the states of those releases have one more property. */
static SgFrameState *
read_frame (Reader *self, SgGraalNode state)
{
  static const char *const keys[SG_N_SLOT_KINDS] = { "localsSize", "stackSize", "locksSize" };
  g_autoptr (SgJavaMethod) method = sg_java_method_new (sg_graal_node_get_property (state, "code"));
  SgFrameState *frame = sg_frame_state_new (method != NULL ? method->key : "?",
                                            sg_graal_node_get_integer (state, "bci"),
                                            sg_graal_node_get_integer (state, "sourceLine"));
  gboolean is_reversed = sg_graal_node_get_property (state, "validForDeoptimization") != NULL;
  g_autofree guint *values = NULL;
  guint sizes[SG_N_SLOT_KINDS];
  guint n_values = 0;

  for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
    n_values += sizes[kind] = CLAMP (sg_graal_node_get_integer (state, keys[kind]), 0, MAX_SLOTS);

  values = list_values (state, n_values);
  n_values = 0;
  for (guint i = 0; i < SG_N_SLOT_KINDS; i++)
    {
      guint kind = is_reversed ? SG_N_SLOT_KINDS - 1 - i : i;

      for (guint j = 0; j < sizes[kind]; j++)
        g_ptr_array_add (frame->slots[kind], print_slot (self, values[n_values++]));
    }

  return frame;
}

GPtrArray *
sg_graal_list_frame_states (SgGraalMachine *self)
{
  GPtrArray *frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_frame_state_free);
  g_autoptr (GArray) mappings = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) objects = g_hash_table_new (NULL, NULL);
  Reader reader = { self, self->parent_instance.next.graph, mappings, objects };
  SgGraalNode state = { reader.graph, find_state (self) };
  guint n_slots = 0;

  while (state.index != SG_NONE && frames->len < MAX_FRAMES && n_slots < MAX_SLOTS)
    {
      SgFrameState *frame;

      sg_graal_node_list_inputs (state, "virtualObjectMappings", mappings);
      g_ptr_array_add (frames, frame = read_frame (&reader, state));
      for (guint kind = 0; kind < SG_N_SLOT_KINDS; kind++)
        n_slots += frame->slots[kind]->len;
      state.index = sg_graal_node_get_input (state, "outerFrameState");
    }

  return frames;
}
