/* A shader's interface. An entry point lists all that is bound and its own inputs and outputs, any
 * other function what it uses itself, and the globals everything. */

#include "config.h"

#include <glib/gi18n.h>
#include <spirv/unified1/spirv.h>

#include "codec/spirv/sg-spirv-names.h"
#include "model/summary/sg-summary.h"
#include "parser/spirv/sg-spirv-document.h"
#include "parser/spirv/sg-spirv-properties.h"

static const SgTopic bindings = { "bindings", N_ ("Bindings"), 10 };
static const SgTopic inputs = { "inputs", N_ ("Inputs"), 20 };
static const SgTopic outputs = { "outputs", N_ ("Outputs"), 30 };

static const SgTopic *
choose_topic (guint storage)
{
  switch (storage)
    {
    case SpvStorageClassInput:
      return &inputs;
    case SpvStorageClassOutput:
      return &outputs;
    case SpvStorageClassUniformConstant:
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassAtomicCounter:
      return &bindings;
    default:
      return NULL;
    }
}

/* The ids that a function's OpEntryPoint lists, or NULL if it has none. */
static GHashTable *
find_interface (const SgSpirvIndex *index, guint function)
{
  GHashTable *ids = NULL;

  for (guint i = function; (i = sg_spirv_index_get_annotation (index, i)) != SG_NONE;)
    {
      SgSpirvOperand operand;

      if (sg_spirv_opcode (sg_spirv_module_get (index->module, i)) != SpvOpEntryPoint)
        continue;

      ids = ids != NULL ? ids : g_hash_table_new (NULL, NULL);
      for (sg_spirv_operand_init (&operand, index->module, i); sg_spirv_operand_next (&operand);)
        if (operand.is_listed)
          g_hash_table_add (ids, GUINT_TO_POINTER (*operand.words));
    }

  return ids;
}

static void
add_variable (SgSummary *summary, const SgSpirvIndex *index, guint instruction, guint node)
{
  static const char *const keys[] = { "DescriptorSet", "Binding", "Location", "Component",
                                      "BuiltIn" };
  const guint32 *words = sg_spirv_module_get (index->module, instruction);
  const guint32 *pointer = sg_spirv_module_find_as (index->module, words[1], SpvOpTypePointer, 4);
  g_autoptr (SgArena) arena = sg_arena_new ();
  SgProperties properties = sg_spirv_describe_instruction (index, instruction, NULL, FALSE, arena);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) note = g_string_new (NULL);

  /* A block without a name goes by that of its type. */
  if (sg_spirv_module_get_name (index->module, words[2]) == NULL && pointer != NULL &&
      sg_spirv_module_get_name (index->module, pointer[3]) != NULL)
    sg_spirv_append_type (index->module, pointer[3], name);
  else
    sg_spirv_append_reference (index->module, words[2], name);

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const SgValue *value = sg_properties_lookup (&properties, keys[i]);

      if (value == NULL)
        continue;

      g_string_append_printf (note, "%s ", keys[i]);
      sg_value_append_text (value, SG_TEXT_FULL, note);
      g_string_append (note, " · ");
    }

  if (words[3] == SpvStorageClassPushConstant)
    g_string_append (note, "PushConstant · ");
  sg_spirv_append_type (index->module, pointer != NULL ? pointer[3] : words[1], note);
  sg_summary_add (summary, &(SgFinding){ choose_topic (words[3]), name->str, node, note->str,
                                         .decider = &summary->graph->nodes[0] });
}

void
sg_spirv_summarize (SgSummary *summary)
{
  const SgGraph *graph = summary->graph;
  SgSpirvDocument *document = sg_graph_find_object (graph, SG_TYPE_SPIRV_DOCUMENT);
  g_autoptr (GHashTable) interface = NULL;
  const SgSpirvIndex *index;

  if (document == NULL || graph->n_nodes == 0)
    return;

  index = sg_spirv_document_get_index (document);
  interface = find_interface (index, sg_spirv_index_find_instruction (index, graph->nodes[0].id));

  for (guint i = 0; i < sg_spirv_module_get_length (index->module); i++)
    {
      const guint32 *words = sg_spirv_module_get (index->module, i);
      guint node;

      if (sg_spirv_opcode (words) != SpvOpVariable || sg_spirv_length (words) < 4 ||
          choose_topic (words[3]) == NULL)
        continue;

      node = sg_graph_find_node (graph, sg_spirv_index_get_node_id (index, i));
      if (node != SG_NONE ||
          (interface != NULL && (choose_topic (words[3]) == &bindings ||
                                 g_hash_table_contains (interface, GUINT_TO_POINTER (words[2])))))
        add_variable (summary, index, i, node);
    }
}
