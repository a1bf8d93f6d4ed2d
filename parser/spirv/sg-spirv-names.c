#include "config.h"

#include "parser/spirv/sg-spirv-names.h"

#include <spirv/unified1/spirv.h>

#include "codec/spirv/sg-spirv-text.h"
#include "util/sg-text.h"

/* These keep names short, and the work for one node small however often a type is used. */
#define MAX_NAME_WORDS 64
#define MAX_ANNOTATIONS_SEARCHED 8
#define MAX_TYPE_DEPTH 4
#define MAX_SHOWN_OPERANDS 4

char *
sg_spirv_dup_given_name (const SgSpirvIndex *index, guint instruction)
{
  guint annotation = index->places[instruction].next_annotation;
  g_autofree char *name = NULL;
  GString *valid;

  for (guint i = 0; i < MAX_ANNOTATIONS_SEARCHED && annotation != SG_NONE; i++)
    {
      const guint32 *words = sg_spirv_module_get (index->module, annotation);
      guint opcode = sg_spirv_opcode (words);
      guint first = opcode == SpvOpName ? 2 : 3;

      if (opcode == SpvOpName || (opcode == SpvOpEntryPoint && name == NULL))
        {
          g_free (name);
          name = sg_spirv_dup_string (words + first,
                                      MIN (sg_spirv_length (words) - first, MAX_NAME_WORDS));
        }
      annotation = index->places[annotation].next_annotation;
    }

  if (name == NULL || *name == '\0')
    return NULL;

  valid = g_string_new (NULL);
  sg_text_append_valid (valid, name, strlen (name));
  return g_string_free (valid, FALSE);
}

static void
append_bare_opcode (guint opcode, const char *prefix, GString *out)
{
  const char *name = sg_spirv_get_name (SG_SPIRV_OPCODE, opcode);

  if (name != NULL && g_str_has_prefix (name, prefix))
    g_string_append (out, name + strlen (prefix));
  else
    sg_spirv_append_opcode (opcode, out);
}

static guint32
get_word (const guint32 *words, guint word)
{
  return word < sg_spirv_length (words) ? words[word] : 0;
}

/* Appends a type's own part. Returns the type that it is made of, or 0. */
static guint32
append_outer_type (const SgSpirvIndex *index, guint instruction, GString *out)
{
  const guint32 *words = sg_spirv_module_get (index->module, instruction);
  g_autofree char *name = NULL;

  switch (sg_spirv_opcode (words))
    {
    case SpvOpTypeVoid:
    case SpvOpTypeBool:
      g_string_append (out, sg_spirv_opcode (words) == SpvOpTypeVoid ? "void" : "bool");
      return 0;

    case SpvOpTypeInt:
      g_string_append_printf (out, "%c%u", get_word (words, 3) ? 'i' : 'u', get_word (words, 2));
      return 0;

    case SpvOpTypeFloat:
      g_string_append_printf (out, "f%u", get_word (words, 2));
      return 0;

    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
      g_string_append_printf (out, "%s%u",
                              sg_spirv_opcode (words) == SpvOpTypeVector ? "vec" : "mat",
                              get_word (words, 3));
      return get_word (words, 2);

    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
      g_string_append (out, "array");
      return get_word (words, 2);

    case SpvOpTypePointer:
      g_string_append (out, "ptr");
      return get_word (words, 3);

    default:
      name = sg_spirv_dup_given_name (index, instruction);
      if (name != NULL)
        g_string_append (out, name);
      else
        append_bare_opcode (sg_spirv_opcode (words), "OpType", out);
      return 0;
    }
}

void
sg_spirv_append_type (const SgSpirvIndex *index, guint32 type, GString *out)
{
  guint depth = 0;

  for (;; depth++)
    {
      guint instruction = sg_spirv_module_find (index->module, type);

      if (instruction == SG_NONE || depth == MAX_TYPE_DEPTH)
        {
          if (instruction == SG_NONE)
            g_string_append_printf (out, "%%%u", type);
          else
            g_string_append (out, "…");
          break;
        }

      type = append_outer_type (index, instruction, out);
      if (type == 0)
        break;
      g_string_append_c (out, '<');
    }

  while (depth-- > 0)
    g_string_append_c (out, '>');
}

/* Appends the operands that are not ids, with spaces between. */
static void
append_literals (const SgSpirvIndex *index, guint instruction, GString *out)
{
  SgSpirvOperand operand;
  guint n_shown = 0;

  sg_spirv_operand_init (&operand, index->module, instruction);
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
sg_spirv_append_vector (const SgSpirvIndex *index, const guint32 *words, GString *out)
{
  guint length = sg_spirv_length (words);

  if (length <= 3 || length > 3 + MAX_SHOWN_OPERANDS)
    return FALSE;

  for (guint i = 3; i < length; i++)
    if (sg_spirv_module_find_as (index->module, words[i], SpvOpConstant, 4) == NULL)
      return FALSE;

  for (guint i = 3; i < length; i++)
    {
      g_autoptr (GString) number = g_string_new (NULL);

      append_literals (index, sg_spirv_module_find (index->module, words[i]), number);
      g_string_append_printf (out, "%s%s", i == 3 ? "(" : ", ", number->str);
    }

  g_string_append_c (out, ')');
  return TRUE;
}

void
sg_spirv_append_summary (const SgSpirvIndex *index, guint instruction, GString *out)
{
  const guint32 *words = sg_spirv_module_get (index->module, instruction);
  guint opcode = sg_spirv_opcode (words);

  if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer)
    sg_spirv_append_type (index, sg_spirv_get_result (words), out);
  else if (opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse)
    g_string_append (out, opcode == SpvOpConstantTrue ? "true" : "false");
  else if (opcode != SpvOpConstantComposite || !sg_spirv_append_vector (index, words, out))
    {
      if ((opcode != SpvOpConstant && opcode != SpvOpExtInst) || sg_spirv_length (words) < 4)
        append_bare_opcode (opcode, "Op", out);
      if (opcode != SpvOpSwitch)
        append_literals (index, instruction, out);
    }
}
