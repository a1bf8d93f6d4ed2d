#include "config.h"

#include "parser/spirv/sg-spirv-graph.h"

#include <spirv/unified1/spirv.h>

#include "codec/spirv/sg-spirv-names.h"
#include "codec/spirv/sg-spirv-text.h"
#include "model/sg-graph-builder.h"
#include "parser/spirv/sg-spirv-debug.h"
#include "parser/spirv/sg-spirv-properties.h"

#define FIRST_EXTENDED_OPERAND 5

/* Control runs from a function through each label and whatever has an effect to the block's last
 * instruction. Pure values hang beside it. A function also gets a node for each constant, global
 * variable and callee that it uses. */

typedef struct
{
  const SgSpirvIndex *index;
  const SgSpirvFunction *function; /* NULL for the globals */
  SgArena *arena;
  SgGraphBuilder *builder;
  GArray *instructions; /* of each node */

  guint label;   /* the node that began the block at hand, or SG_NONE */
  guint control; /* the last node that control ran through, or SG_NONE */
  GArray *block_nodes;
  GArray *block_successors;
} Builder;

static const guint32 *
get_words (const Builder *self, guint instruction)
{
  return sg_spirv_module_get (self->index->module, instruction);
}

static SgNodeCategory
categorize_by_group (const guint32 *words)
{
  static const struct
  {
    const char *group;
    SgNodeCategory category;
  } groups[] = {
    { "Arithmetic", SG_NODE_VALUE },
    { "Bit", SG_NODE_VALUE },
    { "Composite", SG_NODE_VALUE },
    { "Conversion", SG_NODE_VALUE },
    { "Relational_and_Logical", SG_NODE_VALUE },
    { "Control-Flow", SG_NODE_CONTROL },
    { "Memory", SG_NODE_MEMORY },
    { "Atomic", SG_NODE_MEMORY },
    { "Image", SG_NODE_MEMORY },
    { "Constant-Creation", SG_NODE_CONSTANT },
    { "Type-Declaration", SG_NODE_TYPE },
  };
  const char *group = sg_spirv_get_group (sg_spirv_opcode (words));

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_strcmp0 (group, groups[i].group) == 0)
      return groups[i].category;

  return SG_NODE_EFFECT;
}

/* It has one if it gives no value or if, like Modf, it takes a pointer. */
static gboolean
has_extended_effect (const SgSpirvModule *module, const guint32 *words)
{
  for (guint i = FIRST_EXTENDED_OPERAND; i < sg_spirv_length (words); i++)
    {
      guint source = sg_spirv_module_find (module, words[i]);
      guint32 type =
          source != SG_NONE ? sg_spirv_get_type (sg_spirv_module_get (module, source)) : 0;

      if (sg_spirv_module_find_as (module, type, SpvOpTypePointer, 2) != NULL)
        return TRUE;
    }

  return sg_spirv_module_find_as (module, sg_spirv_get_type (words), SpvOpTypeVoid, 2) != NULL;
}

static SgNodeCategory
categorize (const Builder *self, const guint32 *words)
{
  switch (sg_spirv_opcode (words))
    {
    case SpvOpFunction:
      return SG_NODE_CONTROL;
    case SpvOpLabel:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
      return SG_NODE_MARKER;
    case SpvOpFunctionCall:
      return SG_NODE_CALL;
    case SpvOpPhi:
      return SG_NODE_PHI;
    case SpvOpVariable:
    case SpvOpFunctionParameter:
      return SG_NODE_PARAMETER;
    case SpvOpUndef:
    case SpvOpString:
    case SpvOpExtInstImport:
      return SG_NODE_CONSTANT;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpSampledImage:
      return SG_NODE_VALUE;
    case SpvOpExtInst:
      return has_extended_effect (self->index->module, words) ? SG_NODE_EFFECT : SG_NODE_VALUE;
    default:
      return categorize_by_group (words);
    }
}

static gboolean
is_own (const Builder *self, guint instruction)
{
  if (self->function != NULL)
    return instruction >= self->function->first && instruction < self->function->end;

  return sg_spirv_index_get_graph (self->index, instruction) == self->index->functions->len;
}

static void
describe_node (Builder *self, SgNode *node, guint instruction)
{
  const char *given_name = sg_spirv_module_get_name (
      self->index->module, sg_spirv_get_result (get_words (self, instruction)));
  g_autoptr (GString) text = g_string_new (NULL);
  const char *summary;

  sg_spirv_append_opcode (sg_spirv_opcode (get_words (self, instruction)), text);
  node->class_name = sg_arena_strdup (self->arena, text->str);
  sg_spirv_append_summary (self->index->module, instruction, g_string_truncate (text, 0));
  summary = sg_arena_strdup (self->arena, text->str);

  node->properties = sg_spirv_describe_instruction (self->index, instruction, node->position,
                                                    is_own (self, instruction), self->arena);
  node->name = given_name != NULL ? sg_arena_strdup (self->arena, given_name) : summary;
  if (given_name == NULL || node->category == SG_NODE_PARAMETER)
    node->detail =
        sg_value_peek_text (sg_properties_lookup (&node->properties, "type"), SG_TEXT_FULL);
  else if (!g_str_equal (given_name, summary))
    node->detail = summary;
}

static guint
add_node (Builder *self, guint instruction, const SgSourcePosition *position)
{
  SgNode node = {
    .id = sg_spirv_index_get_node_id (self->index, instruction),
    .category = categorize (self, get_words (self, instruction)),
    .position = position,
  };

  if (!is_own (self, instruction) && node.category != SG_NODE_PARAMETER)
    node.category = SG_NODE_CONSTANT;
  else if (self->function == NULL && node.category < SG_NODE_VALUE)
    node.category = SG_NODE_OTHER;

  if (self->function != NULL && instruction == self->function->first)
    node.flags = SG_NODE_IS_START;
  else if (self->function != NULL && node.category >= SG_NODE_VALUE)
    node.flags = SG_NODE_IS_FLOATING;

  if (sg_spirv_debug_contains (self->index->debug, instruction))
    node.flags |= SG_NODE_IS_DEBUG;

  describe_node (self, &node, instruction);
  g_array_append_val (self->instructions, instruction);
  return sg_graph_builder_add_node (self->builder, &node);
}

static SgSpirvFunction
get_range (const Builder *self)
{
  return self->function != NULL
             ? *self->function
             : (SgSpirvFunction){ 0, sg_spirv_module_get_length (self->index->module) };
}

static gboolean
has_own_node (const Builder *self, guint instruction)
{
  return sg_spirv_index_get_subject (self->index, instruction) == instruction &&
         is_own (self, instruction);
}

static gboolean
add_own_nodes (Builder *self, const char *title, GCancellable *cancellable, GError **error)
{
  g_autoptr (SgSpirvLocator) locator = sg_spirv_locator_new (self->index, title, self->arena);
  SgSpirvFunction range = get_range (self);
  guint label = SG_NONE;

  /* A function's own line comes before it. */
  if (range.first > 0 && sg_spirv_opcode (get_words (self, range.first - 1)) == SpvOpLine)
    sg_spirv_locator_feed (locator, range.first - 1);

  for (guint i = range.first; i < range.end; i++)
    {
      guint opcode = sg_spirv_opcode (get_words (self, i));

      if (i % 4096 == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      sg_spirv_locator_feed (locator, i);
      if (has_own_node (self, i))
        add_node (self, i, sg_spirv_locator_get_position (locator));

      if (opcode == SpvOpLabel && is_own (self, i))
        label = self->instructions->len - 1;
      else if (opcode == SpvOpLoopMerge && label != SG_NONE)
        sg_graph_builder_get_node (self->builder, label)->flags |= SG_NODE_IS_LOOP_HEADER;
    }

  return TRUE;
}

static gboolean
is_merge (guint opcode)
{
  return opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge;
}

/* The instruction that an operand has an edge with, or SG_NONE. */
static guint
find_partner (const Builder *self, guint opcode, const SgSpirvOperand *operand)
{
  guint partner = sg_spirv_module_find (self->index->module, *operand->words);
  SgNodeCategory category;

  if (partner == SG_NONE || (operand->kind != SG_SPIRV_ID && operand->kind != SG_SPIRV_TYPE) ||
      (self->function != NULL &&
       (operand->kind == SG_SPIRV_TYPE || g_str_equal (operand->name, "Set"))))
    return SG_NONE;

  if (!is_own (self, partner))
    {
      category = categorize (self, get_words (self, partner));
      return self->function != NULL && category != SG_NODE_TYPE && category != SG_NODE_MARKER
                 ? partner
                 : SG_NONE;
    }

  if (sg_spirv_opcode (get_words (self, partner)) != SpvOpLabel)
    return partner;

  return opcode == SpvOpBranch || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch ||
                 is_merge (opcode)
             ? partner
             : SG_NONE;
}

/* Adds the node if it is from outside. */
static guint
ensure_node (Builder *self, guint instruction)
{
  guint node = sg_graph_builder_find_node (self->builder,
                                           sg_spirv_index_get_node_id (self->index, instruction));

  return node != SG_NONE ? node : add_node (self, instruction, NULL);
}

static void
add_control_edge (Builder *self, SgEdge edge)
{
  SgNode *target = sg_graph_builder_get_node (self->builder, edge.to);

  edge.kind = SG_EDGE_CONTROL;
  edge.flags |= SG_EDGE_IS_SUCCESSOR;
  target->flags |= SG_NODE_HAS_PREDECESSOR;
  if (edge.to <= edge.from && (target->flags & SG_NODE_IS_LOOP_HEADER))
    edge.flags |= SG_EDGE_IS_BACK;

  sg_graph_builder_add_edge (self->builder, &edge);
}

static void
add_branch (Builder *self, SgEdge edge, guint opcode)
{
  if (opcode == SpvOpBranchConditional)
    edge.caption = self->block_successors->len == 0 ? "true" : "false";
  else if (opcode == SpvOpSwitch && edge.caption == NULL)
    edge.caption = "default";

  add_control_edge (self, edge);
  g_array_append_val (self->block_successors,
                      sg_graph_builder_get_node (self->builder, edge.to)->id);
}

/* No control runs from a header to where its construct ends or continues. */
static void
add_landmark (Builder *self, SgEdge edge)
{
  edge.kind = SG_EDGE_OTHER;
  edge.flags = SG_EDGE_IS_SUCCESSOR | (edge.to <= edge.from ? SG_EDGE_IS_BACK : 0);
  edge.caption = g_str_has_prefix (edge.port, "Continue") ? "continue" : "merge";
  sg_graph_builder_add_edge (self->builder, &edge);
}

/* Adds the edge for an id operand, which @edge describes as far as it can. */
static void
add_operand_edge (Builder *self, SgEdge edge, guint opcode, guint partner)
{
  guint user = edge.to;
  guint source = ensure_node (self, partner);

  if (sg_spirv_opcode (get_words (self, partner)) != SpvOpLabel)
    {
      gboolean is_type =
          sg_graph_builder_get_node (self->builder, source)->category == SG_NODE_TYPE;

      edge.from = source;
      edge.kind = is_type ? SG_EDGE_OTHER : SG_EDGE_VALUE;
      if (opcode == SpvOpPhi && source >= user && is_own (self, partner))
        edge.flags |= SG_EDGE_IS_BACK;
      sg_graph_builder_add_edge (self->builder, &edge);
      return;
    }

  edge.from = user;
  edge.to = source;
  if (is_merge (opcode))
    add_landmark (self, edge);
  else
    add_branch (self, edge, opcode);
}

static void
add_operand_edges (Builder *self, guint node, guint instruction)
{
  guint opcode = sg_spirv_opcode (get_words (self, instruction));
  const char *case_value = NULL;
  guint n_listed = 0;
  SgSpirvOperand operand;

  sg_spirv_operand_init (&operand, self->index->module, instruction);
  while (sg_spirv_operand_next (&operand))
    {
      SgEdge edge = { .to = node, .port = operand.name, .caption = case_value };
      guint partner = find_partner (self, opcode, &operand);

      if (operand.kind == SG_SPIRV_TYPED_NUMBER && opcode == SpvOpSwitch)
        {
          g_autoptr (GString) text = g_string_new (NULL);

          sg_spirv_append_operand (&operand, text);
          case_value = sg_arena_strdup (self->arena, text->str);
        }

      if (operand.kind != SG_SPIRV_ID && operand.kind != SG_SPIRV_TYPE)
        continue;

      if (operand.is_listed)
        {
          edge.flags = SG_EDGE_IS_LISTED;
          edge.list_index = opcode == SpvOpPhi ? n_listed++ / 2 : n_listed++;
        }
      if (partner != SG_NONE)
        add_operand_edge (self, edge, opcode, partner);
    }
}

static void
end_block (Builder *self)
{
  if (self->label == SG_NONE)
    return;

  sg_graph_builder_add_block (
      self->builder, sg_graph_builder_get_node (self->builder, self->label)->id,
      (const int *) self->block_nodes->data, self->block_nodes->len,
      (const int *) self->block_successors->data, self->block_successors->len);
  g_array_set_size (self->block_nodes, 0);
  g_array_set_size (self->block_successors, 0);
  self->control = SG_NONE;
}

/* Ties a node of a function into its block and the flow of control. */
static void
schedule (Builder *self, guint node, guint opcode)
{
  const SgNode *added = sg_graph_builder_get_node (self->builder, node);

  if (opcode == SpvOpLabel)
    {
      end_block (self);
      self->label = node;
    }
  g_array_append_val (self->block_nodes, added->id);

  if (opcode == SpvOpPhi && self->label != SG_NONE)
    sg_graph_builder_add_edge (
        self->builder, &(SgEdge){ self->label, node, .kind = SG_EDGE_OTHER, .port = "Block" });

  if (added->flags & SG_NODE_IS_FLOATING)
    return;

  if (self->control != SG_NONE)
    add_control_edge (self, (SgEdge){ self->control, node, .port = "Next" });
  self->control = node;
}

static void
add_edges (Builder *self)
{
  guint n_own = self->instructions->len;

  for (guint node = 0; node < n_own; node++)
    {
      guint instruction = g_array_index (self->instructions, guint, node);
      guint opcode = sg_spirv_opcode (get_words (self, instruction));

      if (self->function != NULL)
        schedule (self, node, opcode);
      if (!is_merge (opcode))
        add_operand_edges (self, node, instruction);

      if (opcode == SpvOpBranch || is_merge (opcode))
        sg_graph_builder_get_node (self->builder, node)->flags |= SG_NODE_IS_TRIVIAL;
    }

  end_block (self);

  /* Last, so that they follow the control edges at both ends. */
  for (guint node = 0; node < n_own; node++)
    {
      guint instruction = g_array_index (self->instructions, guint, node);

      if (is_merge (sg_spirv_opcode (get_words (self, instruction))))
        add_operand_edges (self, node, instruction);
    }
}

SgGraph *
sg_spirv_build_graph (SgSpirvDocument *document,
                      guint graph_index,
                      const char *title,
                      GCancellable *cancellable,
                      GError **error)
{
  const SgSpirvIndex *index = sg_spirv_document_get_index (document);
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (SgGraphBuilder) builder = sg_graph_builder_new (arena);
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) block_nodes = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) block_successors = g_array_new (FALSE, FALSE, sizeof (int));
  Builder self = {
    .index = index,
    .function = sg_spirv_index_get_function (index, graph_index),
    .arena = arena,
    .builder = builder,
    .instructions = instructions,
    .label = SG_NONE,
    .control = SG_NONE,
    .block_nodes = block_nodes,
    .block_successors = block_successors,
  };

  if (!add_own_nodes (&self, title, cancellable, error))
    return NULL;

  add_edges (&self);
  sg_graph_builder_keep_object (builder, document);
  return sg_graph_builder_finish (builder, &sg_spirv_dialect, title,
                                  self.function != NULL
                                      ? sg_graph_builder_get_node (builder, 0)->properties
                                      : sg_spirv_describe_module (index, arena));
}

/* Measuring */

/* Counts an instruction's operand edges, and notes those of its partners that are from outside. */
static guint
count_operand_edges (const Builder *self, guint instruction, GHashTable *guests)
{
  guint opcode = sg_spirv_opcode (get_words (self, instruction));
  SgSpirvOperand operand;
  guint n_edges = 0;

  sg_spirv_operand_init (&operand, self->index->module, instruction);
  while (sg_spirv_operand_next (&operand))
    {
      guint partner = find_partner (self, opcode, &operand);

      n_edges += partner != SG_NONE;
      if (partner != SG_NONE && !is_own (self, partner))
        g_hash_table_add (guests, GUINT_TO_POINTER (partner));
    }

  return n_edges;
}

void
sg_spirv_measure_graph (const SgSpirvIndex *index,
                        guint graph_index,
                        guint *n_nodes,
                        guint *n_edges)
{
  g_autoptr (GHashTable) guests = g_hash_table_new (NULL, NULL);
  Builder self = { index, sg_spirv_index_get_function (index, graph_index) };
  SgSpirvFunction range = get_range (&self);
  gboolean is_in_block = FALSE;

  *n_nodes = *n_edges = 0;
  for (guint i = range.first; i < range.end; i++)
    {
      guint opcode = sg_spirv_opcode (get_words (&self, i));

      if (!has_own_node (&self, i))
        continue;

      *n_nodes += 1;
      *n_edges += count_operand_edges (&self, i, guests);
      if (self.function == NULL || i == range.first)
        continue;

      /* The edge that schedule() adds. */
      if (opcode == SpvOpLabel || opcode == SpvOpPhi)
        *n_edges += is_in_block == (opcode == SpvOpPhi);
      else
        *n_edges += categorize (&self, get_words (&self, i)) < SG_NODE_VALUE;
      is_in_block |= opcode == SpvOpLabel;
    }

  *n_nodes += g_hash_table_size (guests);
}
