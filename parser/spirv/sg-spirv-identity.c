#include "config.h"

#include "parser/spirv/sg-spirv-identity.h"

#include <spirv/unified1/spirv.h>

#include "model/diff/sg-digest.h"

/* Each round sees through one more forward reference. Among the globals, edges see through all. */
#define MAX_ROUNDS 8

static const guint32 *
get_words (const SgSpirvIndex *index, guint instruction)
{
  return sg_spirv_module_get (index->module, instruction);
}

static guint
get_opcode (const SgSpirvIndex *index, guint instruction)
{
  return sg_spirv_opcode (get_words (index, instruction));
}

static gboolean
is_global (const SgSpirvIndex *index, guint instruction)
{
  return sg_spirv_index_get_graph (index, instruction) == index->functions->len;
}

static gboolean
is_branch (guint opcode)
{
  return opcode == SpvOpBranch || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch;
}

guint64
sg_spirv_identify_id (const SgSpirvIndex *index, guint32 id)
{
  guint instruction = sg_spirv_module_find (index->module, id);

  return instruction != SG_NONE ? index->identities[instruction].whole : id;
}

static guint64
hash_operand (const SgSpirvIndex *index, const SgSpirvOperand *operand)
{
  return sg_spirv_kind_is_id (operand->kind)
             ? sg_spirv_identify_id (index, *operand->words)
             : sg_hash_bytes (operand->words, operand->n_words * sizeof (guint32));
}

guint64
sg_spirv_identify_annotation (const SgSpirvIndex *index, guint instruction)
{
  gboolean is_entry_point = get_opcode (index, instruction) == SpvOpEntryPoint;
  const guint32 *subject = get_words (index, instruction) + (is_entry_point ? 2 : 1);
  guint64 hash = get_opcode (index, instruction);
  SgSpirvOperand operand;

  sg_spirv_operand_init (&operand, index->module, instruction);
  while (sg_spirv_operand_next (&operand))
    if (is_entry_point && operand.is_listed) /* its interface is a set */
      hash += hash_operand (index, &operand);
    else if (operand.words != subject)
      hash = sg_hash_mix (hash, hash_operand (index, &operand));

  return hash;
}

static guint64
hash_own_operand (const SgSpirvIndex *index, guint user, const SgSpirvOperand *operand)
{
  guint source = operand->kind == SG_SPIRV_ID
                     ? sg_spirv_module_find (index->module, *operand->words)
                     : SG_NONE;
  guint opcode = source != SG_NONE ? get_opcode (index, source) : SpvOpNop;

  if (source == SG_NONE)
    return hash_operand (index, operand);
  if (is_global (index, user))
    return is_global (index, source) ? 0 : hash_operand (index, operand);
  if (opcode == SpvOpLabel && !is_branch (get_opcode (index, user)))
    return index->identities[source].block - index->identities[user].block;
  if (opcode == SpvOpExtInstImport ||
      g_strcmp0 (sg_spirv_get_group (opcode), "Type-Declaration") == 0)
    return hash_operand (index, operand);

  return 0;
}

guint64
sg_spirv_identify_instruction (const SgSpirvIndex *index,
                               guint instruction,
                               gboolean is_in_own_graph)
{
  const SgSpirvIdentity *identity = &index->identities[instruction];
  guint64 hash = sg_hash_mix (get_opcode (index, instruction) + identity->groups, identity->rank);
  SgSpirvOperand operand;

  sg_spirv_operand_init (&operand, index->module, instruction);
  while (sg_spirv_operand_next (&operand))
    if (operand.kind != SG_SPIRV_RESULT && operand.kind != SG_SPIRV_TYPE)
      hash = sg_hash_mix (hash, is_in_own_graph ? hash_own_operand (index, instruction, &operand)
                                                : hash_operand (index, &operand));

  return hash;
}

/* Names count only for what is told apart by more than its contents. */
static gboolean
is_individual (guint opcode)
{
  return opcode == SpvOpVariable || opcode == SpvOpFunction;
}

static guint64
hash_decorations (const SgSpirvIndex *index, guint subject)
{
  guint64 hash = 0;

  for (guint i = subject; (i = sg_spirv_index_get_annotation (index, i)) != SG_NONE;)
    if (get_opcode (index, i) == SpvOpName
            ? is_individual (get_opcode (index, subject))
            : g_strcmp0 (sg_spirv_get_group (get_opcode (index, i)), "Annotation") == 0)
      hash += sg_spirv_identify_annotation (index, i);

  return hash;
}

static void
apply_group (SgSpirvIndex *index, const guint32 *words)
{
  guint step = sg_spirv_opcode (words) == SpvOpGroupMemberDecorate ? 2 : 1;

  for (guint i = 2; i + step <= sg_spirv_length (words); i += step)
    {
      guint target = sg_spirv_module_find (index->module, words[i]);

      if (target != SG_NONE)
        index->identities[target].groups +=
            sg_hash_mix (sg_spirv_identify_id (index, words[1]), step == 2 ? words[i + 1] + 1 : 0);
    }
}

/* Says whether any identity changed. */
static gboolean
identify_globals (SgSpirvIndex *index)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  guint length = sg_spirv_module_get_length (index->module);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < length; i++)
    index->identities[i].groups = 0;

  for (guint i = 0; i < length; i++)
    {
      SgSpirvIdentity *identity = &index->identities[i];
      const guint32 *words = get_words (index, i);
      guint opcode = sg_spirv_opcode (words);
      guint64 hash;

      if (opcode == SpvOpGroupDecorate || opcode == SpvOpGroupMemberDecorate)
        apply_group (index, words);
      if ((!is_global (index, i) && opcode != SpvOpFunction) || sg_spirv_get_result (words) == 0)
        continue;

      identity->rank = 0;
      hash = sg_hash_mix (sg_spirv_identify_instruction (index, i, FALSE),
                          sg_spirv_identify_id (index, sg_spirv_get_type (words))) +
             hash_decorations (index, i);
      if (is_individual (opcode))
        {
          identity->rank = GPOINTER_TO_UINT (g_hash_table_lookup (counts, &hash));
          g_hash_table_insert (counts, g_memdup2 (&hash, sizeof hash),
                               GUINT_TO_POINTER (identity->rank + 1));
        }

      hash = sg_hash_mix (hash, identity->rank);
      has_changed |= identity->whole != hash;
      identity->whole = hash;
    }

  return has_changed;
}

typedef struct
{
  guint label;
  gboolean is_leaving;
} Visit;

static guint
find_block_end (const SgSpirvIndex *index, const SgSpirvFunction *function, guint label)
{
  do
    label++;
  while (label < function->end && get_opcode (index, label) != SpvOpLabel);

  return label;
}

static void
push_targets (const SgSpirvIndex *index, guint branch, GArray *stack)
{
  SgSpirvOperand operand;

  sg_spirv_operand_init (&operand, index->module, branch);
  while (sg_spirv_operand_next (&operand))
    {
      guint target = sg_spirv_module_find (index->module, *operand.words);

      if (operand.kind == SG_SPIRV_ID && target != SG_NONE &&
          get_opcode (index, target) == SpvOpLabel &&
          sg_spirv_index_get_graph (index, target) == sg_spirv_index_get_graph (index, branch))
        g_array_append_vals (stack, &(Visit){ target }, 1);
    }
}

/* In postorder, which depends on the branches alone. */
static void
number_blocks (SgSpirvIndex *index, const SgSpirvFunction *function, GArray *stack)
{
  guint n_blocks = 0;

  for (guint i = function->end; i-- > function->first;)
    if (get_opcode (index, i) == SpvOpLabel)
      g_array_append_vals (stack, &(Visit){ i }, 1);

  while (stack->len > 0)
    {
      Visit visit = g_array_index (stack, Visit, stack->len - 1);
      guint end;

      g_array_set_size (stack, stack->len - 1);
      if (!visit.is_leaving && index->identities[visit.label].block != 0)
        continue;

      end = find_block_end (index, function, visit.label);
      if (visit.is_leaving)
        n_blocks++;
      else
        g_array_append_vals (stack, &(Visit){ visit.label, TRUE }, 1);

      for (guint i = visit.label; i < end; i++)
        {
          index->identities[i].block = visit.is_leaving ? n_blocks : SG_NONE;
          if (!visit.is_leaving && is_branch (get_opcode (index, i)))
            push_targets (index, i, stack);
        }
    }
}

void
sg_spirv_find_identities (SgSpirvIndex *index)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));

  index->identities = g_new0 (SgSpirvIdentity, sg_spirv_module_get_length (index->module));
  for (guint round = 0; round < MAX_ROUNDS; round++)
    if (!identify_globals (index))
      break;

  for (guint graph = 0; graph < index->functions->len; graph++)
    {
      const SgSpirvFunction *function = sg_spirv_index_get_function (index, graph);
      guint n_parameters = 0;

      number_blocks (index, function, stack);
      for (guint i = function->first; i < function->end; i++)
        if (get_opcode (index, i) == SpvOpFunctionParameter)
          index->identities[i].rank = n_parameters++;
    }
}
