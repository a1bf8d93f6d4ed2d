#include "config.h"

#include "codec/spirv/sg-spirv-names.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "codec/spirv/sg-spirv-text.h"

/* These keep names short, and the work for one node small however often a type is used. */
#define MAX_NAME_WORDS 64
#define MAX_CHAIN_DEPTH 4
#define MAX_SHOWN_INDEXES 8
#define MAX_QUOTED_WORDS 12
#define MAX_TYPE_DEPTH 4
#define MAX_SHOWN_OPERANDS 4

static void
append_bare_opcode (guint opcode, const char *prefix, GString *out)
{
  const char *name = sg_spirv_get_name (SG_SPIRV_OPCODE, opcode);

  if (name != NULL && g_str_has_prefix (name, prefix))
    g_string_append (out, name + strlen (prefix));
  else
    sg_spirv_append_opcode (opcode, out);
}

/* Appends a type's own part. Returns the type that it is made of, or 0. */
static guint32
append_outer_type (const SgSpirvModule *module, guint instruction, GString *out)
{
  const guint32 *words = sg_spirv_module_get (module, instruction);
  const char *name;

  switch (sg_spirv_opcode (words))
    {
    case SpvOpTypeVoid:
    case SpvOpTypeBool:
      g_string_append (out, sg_spirv_opcode (words) == SpvOpTypeVoid ? "void" : "bool");
      return 0;

    case SpvOpTypeInt:
      g_string_append_printf (out, "%c%u", sg_spirv_get_word (words, 3) ? 'i' : 'u',
                              sg_spirv_get_word (words, 2));
      return 0;

    case SpvOpTypeFloat:
      g_string_append_printf (out, "f%u", sg_spirv_get_word (words, 2));
      return 0;

    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
      g_string_append_printf (out, "%s%u",
                              sg_spirv_opcode (words) == SpvOpTypeVector ? "vec" : "mat",
                              sg_spirv_get_word (words, 3));
      return sg_spirv_get_word (words, 2);

    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
      g_string_append (out, "array");
      return sg_spirv_get_word (words, 2);

    case SpvOpTypePointer:
      g_string_append (out, "ptr");
      return sg_spirv_get_word (words, 3);

    default:
      name = sg_spirv_module_get_name (module, sg_spirv_get_result (words));
      if (name != NULL)
        g_string_append (out, name);
      else
        append_bare_opcode (sg_spirv_opcode (words), "OpType", out);
      return 0;
    }
}

void
sg_spirv_append_type (const SgSpirvModule *module, guint32 type, GString *out)
{
  guint depth = 0;

  for (;; depth++)
    {
      guint instruction = sg_spirv_module_find (module, type);

      if (instruction == SG_SPIRV_NO_INSTRUCTION || depth == MAX_TYPE_DEPTH)
        {
          if (instruction == SG_SPIRV_NO_INSTRUCTION)
            g_string_append_printf (out, "%%%u", type);
          else
            g_string_append (out, "…");
          break;
        }

      type = append_outer_type (module, instruction, out);
      if (type == 0)
        break;
      g_string_append_c (out, '<');
    }

  while (depth-- > 0)
    g_string_append_c (out, '>');
}

/* Appends the operands that are not ids, with spaces between. */
static void
append_literals (const SgSpirvModule *module, guint instruction, GString *out)
{
  SgSpirvOperand operand;
  guint n_shown = 0;

  sg_spirv_operand_init (&operand, module, instruction);
  while (sg_spirv_operand_next (&operand) && n_shown <= MAX_SHOWN_OPERANDS)
    {
      if (sg_spirv_kind_is_id (operand.kind) ||
          (sg_spirv_kind_is_mask (operand.kind) && *operand.words == 0))
        continue;

      if (out->len > 0)
        g_string_append_c (out, ' ');
      if (n_shown++ < MAX_SHOWN_OPERANDS && operand.n_words <= MAX_NAME_WORDS)
        sg_spirv_append_operand (&operand, out);
      else
        g_string_append (out, "…");
    }
}

gboolean
sg_spirv_append_vector (const SgSpirvModule *module, const guint32 *words, GString *out)
{
  guint length = sg_spirv_length (words);

  if (length <= 3 || length > 3 + MAX_SHOWN_OPERANDS)
    return FALSE;

  for (guint i = 3; i < length; i++)
    if (sg_spirv_module_find_as (module, words[i], SpvOpConstant, 4) == NULL)
      return FALSE;

  for (guint i = 3; i < length; i++)
    {
      g_autoptr (GString) number = g_string_new (NULL);

      append_literals (module, sg_spirv_module_find (module, words[i]), number);
      g_string_append_printf (out, "%s%s", i == 3 ? "(" : ", ", number->str);
    }

  g_string_append_c (out, ')');
  return TRUE;
}

void
sg_spirv_append_summary (const SgSpirvModule *module, guint instruction, GString *out)
{
  const guint32 *words = sg_spirv_module_get (module, instruction);
  guint opcode = sg_spirv_opcode (words);

  if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer)
    sg_spirv_append_type (module, sg_spirv_get_result (words), out);
  else if (opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse)
    g_string_append (out, opcode == SpvOpConstantTrue ? "true" : "false");
  else if (opcode != SpvOpConstantComposite || !sg_spirv_append_vector (module, words, out))
    {
      if ((opcode != SpvOpConstant && opcode != SpvOpExtInst) || sg_spirv_length (words) < 4)
        append_bare_opcode (opcode, "Op", out);
      if (opcode != SpvOpSwitch)
        append_literals (module, instruction, out);
    }
}

/* References */

/* The instruction that defines an id; for want of one, an OpNop. */
static const guint32 *
find_definition (const SgSpirvModule *module, guint32 id)
{
  static const guint32 nothing = 1 << 16 | SpvOpNop;
  guint instruction = sg_spirv_module_find (module, id);

  return instruction != SG_SPIRV_NO_INSTRUCTION ? sg_spirv_module_get (module, instruction)
                                                : &nothing;
}

static gboolean
is_chain (const guint32 *words)
{
  return sg_spirv_length (words) > 3 && (sg_spirv_opcode (words) == SpvOpAccessChain ||
                                         sg_spirv_opcode (words) == SpvOpInBoundsAccessChain);
}

static void
append_name (const SgSpirvModule *module, guint32 id, GString *out)
{
  const char *name = sg_spirv_module_get_name (module, id);

  if (name != NULL)
    g_string_append_len (out, name, (gssize) strcspn (name, "("));
  if (name == NULL || *name == '(' || sg_spirv_module_shares_name (module, name))
    g_string_append_printf (out, "%%%u", id);
}

/* An index that was loaded from a named variable goes by that name. */
static void
append_index (const SgSpirvModule *module, guint32 id, GString *out)
{
  const guint32 *constant = sg_spirv_module_find_as (module, id, SpvOpConstant, 4);
  const guint32 *load = sg_spirv_module_find_as (module, id, SpvOpLoad, 4);

  g_string_append_c (out, '[');
  if (constant != NULL)
    g_string_append_printf (out, "%u", constant[3]);
  else
    append_name (module,
                 load != NULL && sg_spirv_module_get_name (module, load[3]) != NULL ? load[3] : id,
                 out);
  g_string_append_c (out, ']');
}

/* Appends one step into @type, and returns the type that it leads to, or 0. */
static guint32
append_step (const SgSpirvModule *module, guint32 type, guint32 index, GString *out)
{
  const guint32 *whole = find_definition (module, type);
  const guint32 *constant = sg_spirv_module_find_as (module, index, SpvOpConstant, 4);
  gboolean is_member = sg_spirv_opcode (whole) == SpvOpTypeStruct && constant != NULL;
  const char *name = is_member ? sg_spirv_module_get_member_name (module, type, constant[3]) : NULL;

  if (name != NULL)
    g_string_append_printf (out, ".%s", name);
  else if (is_member)
    g_string_append_printf (out, ".%u", constant[3]);
  else if (sg_spirv_opcode (whole) == SpvOpTypeVector && constant != NULL && constant[3] < 4)
    g_string_append_printf (out, ".%c", "xyzw"[constant[3]]);
  else
    append_index (module, index, out);

  return sg_spirv_get_word (whole, 2 + (is_member ? MIN (constant[3], G_MAXUINT16) : 0));
}

static guint32
find_pointee (const SgSpirvModule *module, guint32 pointer)
{
  const guint32 *type = sg_spirv_module_find_as (
      module, sg_spirv_get_type (find_definition (module, pointer)), SpvOpTypePointer, 4);

  return type != NULL ? type[3] : 0;
}

/* Follows an access chain back to its variable. A block without a name goes by that of its type. */
static void
append_path (const SgSpirvModule *module, const guint32 *last, GString *out)
{
  const guint32 *chains[MAX_CHAIN_DEPTH] = { last };
  guint n_chains = 1;
  const char *block;
  guint32 base;

  while (n_chains < MAX_CHAIN_DEPTH && is_chain (find_definition (module, chains[n_chains - 1][3])))
    {
      chains[n_chains] = find_definition (module, chains[n_chains - 1][3]);
      n_chains++;
    }

  base = chains[n_chains - 1][3];
  block = sg_spirv_module_get_name (module, find_pointee (module, base));
  if (block != NULL && sg_spirv_module_get_name (module, base) == NULL &&
      sg_spirv_opcode (find_definition (module, base)) == SpvOpVariable)
    g_string_append (out, block);
  else
    append_name (module, base, out);

  while (n_chains-- > 0)
    {
      const guint32 *chain = chains[n_chains];
      guint32 type = find_pointee (module, chain[3]);

      for (guint i = 4; i < MIN (sg_spirv_length (chain), 4 + MAX_SHOWN_INDEXES); i++)
        type = append_step (module, type, chain[i], out);
      if (sg_spirv_length (chain) > 4 + MAX_SHOWN_INDEXES)
        g_string_append (out, "…");
    }
}

/* Says whether the id is a plain constant or a short string, and if so appends its value. */
static gboolean
append_value (const SgSpirvModule *module, guint32 id, GString *out)
{
  const guint32 *words = find_definition (module, id);
  guint opcode = sg_spirv_opcode (words);
  g_autoptr (GString) value = g_string_new (NULL);

  if (opcode == SpvOpConstantComposite)
    sg_spirv_append_vector (module, words, value);
  else if (opcode == SpvOpConstant || opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse)
    sg_spirv_append_summary (module, sg_spirv_module_find (module, id), value);
  else if ((opcode == SpvOpString || opcode == SpvOpExtInstImport) &&
           sg_spirv_length (words) <= MAX_QUOTED_WORDS)
    append_literals (module, sg_spirv_module_find (module, id), value);

  g_string_append (out, value->str);
  return value->len > 0;
}

void
sg_spirv_append_reference (const SgSpirvModule *module, guint32 id, GString *out)
{
  const guint32 *words = find_definition (module, id);
  guint opcode = sg_spirv_opcode (words);
  gboolean is_named = sg_spirv_module_get_name (module, id) != NULL;

  if (!is_named && is_chain (words))
    append_path (module, words, out);
  else if (!is_named && opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer &&
           opcode != SpvOpTypeStruct)
    sg_spirv_append_type (module, id, out);
  else if (is_named || !append_value (module, id, out))
    append_name (module, id, out);
}

void
sg_spirv_append_named_operand (const SgSpirvOperand *operand, GString *out)
{
  if (operand->kind == SG_SPIRV_RESULT)
    append_name (operand->module, *operand->words, out);
  else if (sg_spirv_kind_is_id (operand->kind))
    sg_spirv_append_reference (operand->module, *operand->words, out);
  else
    sg_spirv_append_operand (operand, out);
}

/* The name of an extended instruction makes that of its @set, which comes before it, needless. */
static gboolean
has_known_name (const SgSpirvOperand *set)
{
  g_autoptr (GString) name = g_string_new (NULL);
  SgSpirvOperand number = *set;

  if (sg_spirv_operand_next (&number))
    sg_spirv_append_operand (&number, name);

  return g_ascii_isalpha (*name->str);
}

void
sg_spirv_append_named_instruction (const SgSpirvModule *module, guint instruction, GString *out)
{
  const guint32 *words = sg_spirv_module_get (module, instruction);
  guint opcode = sg_spirv_opcode (words);
  SgSpirvOperand operand;

  if (opcode == SpvOpName || sg_spirv_get_name (SG_SPIRV_OPCODE, opcode) == NULL)
    {
      sg_spirv_append_instruction (module, instruction, out);
      return;
    }

  if (sg_spirv_get_result (words) != 0)
    {
      append_name (module, sg_spirv_get_result (words), out);
      g_string_append (out, " = ");
    }
  sg_spirv_append_opcode (opcode, out);

  sg_spirv_operand_init (&operand, module, instruction);
  while (sg_spirv_operand_next (&operand))
    if (is_chain (words) && operand.kind == SG_SPIRV_ID)
      {
        append_path (module, words, g_string_append_c (out, ' '));
        break;
      }
    else if (operand.kind != SG_SPIRV_RESULT &&
             !(opcode == SpvOpExtInst && operand.words == words + 3 && has_known_name (&operand)))
      {
        sg_spirv_append_named_operand (&operand, g_string_append_c (out, ' '));
      }
}
