#include "config.h"

#include "parser/spirv/sg-spirv-index.h"

#include <spirv/unified1/spirv.h>

#include "parser/spirv/sg-spirv-identity.h"

/* Leaves room above for a spare id for every instruction. */
#define MAX_NODE_ID (1u << 30)

static void
find_functions (SgSpirvIndex *self)
{
  guint length = sg_spirv_module_get_length (self->module);
  gboolean is_inside = FALSE;

  for (guint i = 0; i < length; i++)
    {
      guint opcode = sg_spirv_opcode (sg_spirv_module_get (self->module, i));

      if (opcode == SpvOpFunction)
        g_array_append_vals (self->functions, &(SgSpirvFunction){ i }, 1);

      is_inside |= opcode == SpvOpFunction;
      self->places[i] =
          (SgSpirvPlace){ is_inside ? self->functions->len - 1 : SG_NONE, i, SG_NONE };
      if (is_inside)
        g_array_index (self->functions, SgSpirvFunction, self->functions->len - 1).end = i + 1;
      is_inside &= opcode != SpvOpFunctionEnd;
    }

  for (guint i = 0; i < length; i++)
    self->places[i].graph = MIN (self->places[i].graph, self->functions->len);
}

static guint
find_target (const SgSpirvIndex *self, const guint32 *words, guint word)
{
  return word < sg_spirv_length (words) ? sg_spirv_module_find (self->module, words[word])
                                        : SG_NONE;
}

static guint
find_subject (const SgSpirvIndex *self, guint index)
{
  const guint32 *words = sg_spirv_module_get (self->module, index);

  switch (sg_spirv_opcode (words))
    {
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
      return find_target (self, words, 1);

    case SpvOpEntryPoint:
      return find_target (self, words, 2);

    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpFunctionEnd:
      return SG_NONE;

    default:
      return index;
    }
}

void
sg_spirv_index_init (SgSpirvIndex *self, const SgSpirvBinary *binary)
{
  *self = (SgSpirvIndex){
    .module = sg_spirv_module_new (),
    .functions = g_array_new (FALSE, FALSE, sizeof (SgSpirvFunction)),
    .places = g_new (SgSpirvPlace, binary->n_instructions),
    .first_spare_id = 1,
  };
  memcpy (self->header, binary->words, sizeof self->header);

  for (const guint32 *words = binary->words + SG_SPIRV_HEADER_WORDS;
       words < binary->words + binary->n_words; words += sg_spirv_length (words))
    {
      guint32 result = sg_spirv_get_result (words);

      sg_spirv_module_add (self->module, words);
      if (result < MAX_NODE_ID)
        self->first_spare_id = MAX (self->first_spare_id, (int) result + 1);
    }

  find_functions (self);

  /* Backwards, so that each chain is in file order. */
  for (guint i = binary->n_instructions; i-- > 0;)
    {
      guint subject = self->places[i].subject = find_subject (self, i);

      if (subject != i && subject != SG_NONE)
        {
          self->places[i].next_annotation = self->places[subject].next_annotation;
          self->places[subject].next_annotation = i;
        }
    }

  sg_spirv_find_identities (self);
}

void
sg_spirv_index_clear (SgSpirvIndex *self)
{
  g_clear_pointer (&self->module, sg_spirv_module_free);
  g_clear_pointer (&self->functions, g_array_unref);
  g_clear_pointer (&self->places, g_free);
  g_clear_pointer (&self->identities, g_free);
}

int
sg_spirv_index_get_node_id (const SgSpirvIndex *self, guint instruction)
{
  guint32 result = sg_spirv_get_result (sg_spirv_module_get (self->module, instruction));

  if (result < MAX_NODE_ID && sg_spirv_module_find (self->module, result) == instruction)
    return result;

  return self->first_spare_id + instruction;
}

guint
sg_spirv_index_find_instruction (const SgSpirvIndex *self, int node_id)
{
  if (node_id < self->first_spare_id)
    return sg_spirv_module_find (self->module, node_id);

  node_id -= self->first_spare_id;
  return (guint) node_id < sg_spirv_module_get_length (self->module) ? (guint) node_id : SG_NONE;
}
