#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

#include "executor/graal/sg-graal-clues.h"

gboolean
sg_graal_op_set_fault (SgGraalOp *op, SgGraalFault kind, const char *detail)
{
  /* Floating, so that the run stops on it however it is reached. */
  *op = (SgGraalOp){ .is_fixed = TRUE, .is_floating = TRUE, .fault = { kind, detail } };
  return FALSE;
}

SgIndexes
sg_graal_program_keep_indexes (SgGraalProgram *self, const GArray *indexes)
{
  if (indexes->len == 0)
    return (SgIndexes){ 0 };

  return (SgIndexes){
    sg_arena_memdup (self->arena, indexes->data, indexes->len * sizeof (guint)),
    indexes->len,
  };
}

guint8
sg_graal_get_accepted_kinds (char letter)
{
  switch (letter)
    {
    case 'i':
      return SG_KIND_INTEGER;
    case 'n':
      return SG_KIND_NUMBER;
    case 'r':
      return SG_KIND_REFERENCE;
    case 't':
      return SG_KIND_TRUTH;
    case 'c':
      return SG_KIND_CLASS;
    case 'w':
      return SG_KIND_ADDRESS | SG_KIND_INTEGER | SG_KIND_REFERENCE | SG_KIND_CLASS;
    case 'm':
      return SG_KIND_MOMENT;
    case 'p':
      return SG_KIND_REFERENCE | SG_KIND_CLASS;
    default:
      return SG_KIND_ANY;
    }
}

/* Appends the nodes on the port that @spec names, which is changed. */
static gboolean
list_port (SgGraalDecoder *self,
           SgGraalNode node,
           char *spec,
           gboolean (*list) (SgGraalNode self, const char *port, GArray *nodes),
           GArray *nodes)
{
  char *mark = spec + strcspn (spec, "?*");
  guint least = *mark == '\0' ? 1 : 0;
  guint most = *mark == '*' ? G_MAXUINT : 1;
  guint first = nodes->len;

  *mark = '\0';
  if (list (node, spec, nodes) && nodes->len - first >= least && nodes->len - first <= most)
    return TRUE;

  return sg_graal_op_set_fault (self->op, SG_FAULT_PORT,
                                sg_arena_strdup (self->program->arena, spec));
}

gboolean
sg_graal_decoder_add_inputs (SgGraalDecoder *self, SgGraalNode node, const char *inputs)
{
  g_auto (GStrv) specs = g_strsplit (inputs, " ", -1);

  for (guint i = 0; specs[i] != NULL; i++)
    {
      g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));
      SgGraalOperand operand = { .kinds = sg_graal_get_accepted_kinds (specs[i][0]) };

      if (!list_port (self, node, specs[i] + strlen ("a:"), sg_graal_node_list_inputs, nodes))
        return FALSE;

      for (guint j = 0; j < nodes->len; j++)
        {
          operand.slot = g_array_index (nodes, guint, j);
          g_array_append_val (self->operands, operand);
        }
    }

  return TRUE;
}

static gboolean
decode_successors (SgGraalDecoder *self, const char *successors)
{
  g_auto (GStrv) specs = g_strsplit (successors, " ", -1);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; specs[i] != NULL; i++)
    if (!list_port (self, self->node, specs[i], sg_graal_node_list_successors, nodes))
      return FALSE;

  self->op->successors = sg_graal_program_keep_indexes (self->program, nodes);
  return TRUE;
}

static gboolean
check_math (SgGraalDecoder *self)
{
  if (self->op->stamp.bits == 0)
    return sg_graal_op_set_fault (self->op, SG_FAULT_PROPERTY, "stamp");
  if (self->operands->len == 0 || self->operands->len > SG_MATH_MAX_OPERANDS)
    return sg_graal_op_set_fault (self->op, SG_FAULT_PORT, "arguments");

  return TRUE;
}

static void
decode (SgGraalDecoder *self)
{
  const char *simple_class = sg_node_get_simple_class (&self->node.graph->nodes[self->node.index]);
  const SgGraalClass *class = sg_graal_class_find (simple_class);
  SgGraalOp *op = self->op;

  if (class == NULL)
    {
      sg_graal_op_set_fault (op, SG_FAULT_CLASS, simple_class);
      return;
    }

  op->opcode = class->opcode;
  op->math = class->math;
  op->is_fixed = class->successors != NULL;
  if ((op->is_fixed && !decode_successors (self, class->successors)) ||
      !sg_graal_decoder_add_inputs (self, self->node, class->inputs) ||
      (class->decode != NULL && !class->decode (self)) ||
      (op->opcode == SG_OP_MATH && !check_math (self)))
    return;

  op->is_floating = !op->is_fixed && op->opcode != SG_OP_PRESET;
  op->n_operands = self->operands->len;
  if (op->n_operands > 0)
    op->operands = sg_arena_memdup (self->program->arena, self->operands->data,
                                    op->n_operands * sizeof (SgGraalOperand));
}

static void
link_users (SgGraalProgram *self)
{
  guint n_nodes = self->graph->n_nodes;
  g_autofree guint **cursors = g_new0 (guint *, n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    for (guint j = 0; self->ops[i].is_floating && j < self->ops[i].n_operands; j++)
      self->ops[self->ops[i].operands[j].slot].users.n_items++;

  for (guint i = 0; i < n_nodes; i++)
    if (self->ops[i].users.n_items > 0)
      self->ops[i].users.items = cursors[i] =
          sg_arena_new0 (self->arena, guint, self->ops[i].users.n_items);

  for (guint i = 0; i < n_nodes; i++)
    for (guint j = 0; self->ops[i].is_floating && j < self->ops[i].n_operands; j++)
      *cursors[self->ops[i].operands[j].slot]++ = i;
}

SgGraalProgram *
sg_graal_program_new (SgGraph *graph, const SgGraalLayout *layout)
{
  SgGraalProgram *self = g_new0 (SgGraalProgram, 1);
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (SgGraalOperand));
  g_autoptr (GArray) presets = g_array_new (FALSE, FALSE, sizeof (guint));

  self->graph = sg_graph_ref (graph);
  self->arena = sg_arena_new ();
  self->names = sg_java_names_ref ();
  self->methods = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_java_method_free);
  self->ops = g_new0 (SgGraalOp, graph->n_nodes);
  self->layout = layout;
  self->expects_wide_strings =
      layout != NULL ? layout->expects_wide_strings : sg_graal_expects_wide_strings (graph);
  self->n_slots = graph->n_nodes;
  self->start = SG_NONE;

  for (guint i = 0; i < graph->n_nodes; i++)
    self->ops[i].stamp =
        sg_graal_stamp_parse (sg_graal_node_get_text ((SgGraalNode){ graph, i }, "stamp"));

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };

      decode (&(SgGraalDecoder){ self, node, &self->ops[i], g_array_set_size (operands, 0) });
      if (self->ops[i].opcode == SG_OP_PRESET)
        g_array_append_val (presets, i);
      if (sg_graal_node_is (node, "OSRStartNode") ||
          (self->start == SG_NONE && sg_graal_node_is (node, "StartNode")))
        self->start = i;
    }

  self->presets = sg_graal_program_keep_indexes (self, presets);
  sg_graal_program_find_memory_states (self);
  self->first_stack_slot = self->n_slots;
  self->first_aside = self->n_slots += self->n_dimensions + self->n_locks;
  sg_graal_program_schedule (self);
  link_users (self);
  sg_graal_program_link_moments (self);

  return self;
}

void
sg_graal_program_free (SgGraalProgram *self)
{
  sg_graph_unref (self->graph);
  sg_arena_unref (self->arena);
  g_ptr_array_unref (self->methods);
  sg_java_names_unref (self->names);
  g_free (self->ops);
  g_free (self);
}
