#include "config.h"

#include "parser/spirv/sg-spirv-index.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

#include "parser/spirv/sg-spirv-debug.h"
#include "parser/spirv/sg-spirv-identity.h"

/* Leaves room above for a spare id for every instruction. */
#define MAX_NODE_ID (1u << 30)

/* A small module can apply a large group very often. */
#define MAX_INHERITED 64
#define MAX_INHERITED_IN_ALL (1 << 20)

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
      if (is_inside)
        g_array_index (self->functions, SgSpirvFunction, self->functions->len - 1).end = i + 1;
      is_inside &= opcode != SpvOpFunctionEnd;
    }
}

static int
compare_with_function (const void *key, const void *item)
{
  const SgSpirvFunction *function = item;
  guint instruction = *(const guint *) key;

  return instruction < function->first ? -1 : instruction >= function->end;
}

guint
sg_spirv_index_get_graph (const SgSpirvIndex *self, guint instruction)
{
  const SgSpirvFunction *first = sg_spirv_index_get_function (self, 0);
  const SgSpirvFunction *found = first != NULL ? bsearch (&instruction, first, self->functions->len,
                                                          sizeof *first, compare_with_function)
                                               : NULL;

  return found != NULL ? (guint) (found - first) : self->functions->len;
}

static guint
find_target (const SgSpirvIndex *self, const guint32 *words, guint word)
{
  return sg_spirv_module_find (self->module, sg_spirv_get_word (words, word));
}

guint
sg_spirv_index_get_subject (const SgSpirvIndex *self, guint instruction)
{
  const guint32 *words = sg_spirv_module_get (self->module, instruction);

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
      return instruction;
    }
}

guint
sg_spirv_index_get_annotation (const SgSpirvIndex *self, guint instruction)
{
  guint next =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->annotations, GUINT_TO_POINTER (instruction)));

  return next > 0 ? next - 1 : SG_NONE;
}

static void
prepend_annotation (SgSpirvIndex *self, guint subject, guint annotation)
{
  gpointer next = g_hash_table_lookup (self->annotations, GUINT_TO_POINTER (subject));

  g_hash_table_insert (self->annotations, GUINT_TO_POINTER (annotation), next);
  g_hash_table_insert (self->annotations, GUINT_TO_POINTER (subject),
                       GUINT_TO_POINTER (annotation + 1));
}

void
sg_spirv_index_init (SgSpirvIndex *self, SgSpirvBinary *binary)
{
  *self = (SgSpirvIndex){
    .module = sg_spirv_module_new (),
    .functions = g_array_new (FALSE, FALSE, sizeof (SgSpirvFunction)),
    .annotations = g_hash_table_new (NULL, NULL),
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

  sg_spirv_binary_clear (binary);
  find_functions (self);

  /* Backwards, so that each chain is in file order. */
  for (guint i = sg_spirv_module_get_length (self->module); i-- > 0;)
    {
      guint subject = sg_spirv_index_get_subject (self, i);

      if (subject != i && subject != SG_NONE)
        prepend_annotation (self, subject, i);
    }
}

static void
inherit (SgSpirvIndex *self, guint group, guint target, guint member)
{
  GArray *inherited = g_hash_table_lookup (self->inherited, GUINT_TO_POINTER (target));
  guint annotation = sg_spirv_index_get_annotation (self, group);

  if (inherited == NULL)
    {
      inherited = g_array_new (FALSE, FALSE, sizeof (SgSpirvInherited));
      g_hash_table_insert (self->inherited, GUINT_TO_POINTER (target), inherited);
    }

  for (guint i = 0;
       i < MAX_INHERITED && annotation != SG_NONE && self->n_inherited < MAX_INHERITED_IN_ALL; i++)
    {
      guint opcode = sg_spirv_opcode (sg_spirv_module_get (self->module, annotation));

      if (opcode == SpvOpDecorate || opcode == SpvOpDecorateId || opcode == SpvOpDecorateString)
        {
          g_array_append_vals (inherited, &(SgSpirvInherited){ annotation, member }, 1);
          self->n_inherited++;
        }
      annotation = sg_spirv_index_get_annotation (self, annotation);
    }
}

static void
apply_group (SgSpirvIndex *self, const guint32 *words)
{
  guint step = sg_spirv_opcode (words) == SpvOpGroupMemberDecorate ? 2 : 1;
  guint group = find_target (self, words, 1);

  for (guint i = 2; group != SG_NONE && i + step <= sg_spirv_length (words); i += step)
    if (find_target (self, words, i) != SG_NONE)
      inherit (self, group, find_target (self, words, i), step == 2 ? words[i + 1] : SG_NONE);
}

void
sg_spirv_index_complete (SgSpirvIndex *self)
{
  if (!g_once_init_enter (&self->is_complete))
    return;

  self->inherited = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < sg_spirv_module_get_length (self->module); i++)
    {
      const guint32 *words = sg_spirv_module_get (self->module, i);

      if (sg_spirv_opcode (words) == SpvOpGroupDecorate ||
          sg_spirv_opcode (words) == SpvOpGroupMemberDecorate)
        apply_group (self, words);
    }

  self->debug = sg_spirv_debug_new (self->module);
  sg_spirv_find_identities (self);
  g_once_init_leave (&self->is_complete, TRUE);
}

void
sg_spirv_index_clear (SgSpirvIndex *self)
{
  g_clear_pointer (&self->module, sg_spirv_module_free);
  g_clear_pointer (&self->functions, g_array_unref);
  g_clear_pointer (&self->annotations, g_hash_table_unref);
  g_clear_pointer (&self->identities, g_free);
  g_clear_pointer (&self->inherited, g_hash_table_unref);
  g_clear_pointer (&self->debug, sg_spirv_debug_free);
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

static guint
count_row_bits (const SgMarkvTrace *trace, guint row)
{
  return row < trace->n_rows ? sg_markv_trace_get_row (trace, row).n_bits : 0;
}

static gboolean
has_opcode (const SgSpirvIndex *self, guint instruction, guint opcode)
{
  return sg_spirv_opcode (sg_spirv_module_get (self->module, instruction)) == opcode;
}

guint
sg_spirv_index_count_bits (const SgSpirvIndex *self, const SgMarkvTrace *trace, guint instruction)
{
  const SgSpirvFunction *function =
      sg_spirv_index_get_function (self, sg_spirv_index_get_graph (self, instruction));
  guint n_bits = 0;

  for (guint row = instruction; row != SG_NONE; row = sg_spirv_index_get_annotation (self, row))
    n_bits += count_row_bits (trace, row);

  for (guint row = instruction;
       row-- > 0 && (has_opcode (self, row, SpvOpLine) || has_opcode (self, row, SpvOpNoLine));)
    n_bits += count_row_bits (trace, row);

  if (function != NULL && function->first == instruction &&
      has_opcode (self, function->end - 1, SpvOpFunctionEnd))
    n_bits += count_row_bits (trace, function->end - 1);

  return n_bits;
}
