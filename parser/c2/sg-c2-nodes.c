/* What each node is. Opcodes are capitalized, and the machine instructions that replace them vary
 * by processor, so types and flags decide wherever they can. */

#include "config.h"

#include "parser/c2/sg-c2-private.h"

#define MAX_DETAIL_LENGTH 80

const char *
sg_c2_get_text (const SgNode *node, const char *key)
{
  return sg_properties_get_text (&node->properties, key);
}

int
sg_c2_get_integer (const SgNode *node, const char *key, int absent)
{
  const SgValue *value = sg_properties_lookup (&node->properties, key);

  return value != NULL && value->kind == SG_VALUE_INTEGER ? CLAMP (value->integer, -1, G_MAXINT)
                                                          : absent;
}

/* JDK 8 says it only in words: “#5”, “Parm0: int” or “FramePtr”. */
int
sg_c2_get_output (const SgNode *projection)
{
  static const char *const firsts[] = { "Control", "I_O", "Memory", "FramePtr", "ReturnAdr" };
  const char *spec = sg_c2_get_text (projection, "dump_spec");
  gint64 number = g_ascii_strtoll (spec + strcspn (spec, "0123456789"), NULL, 10);
  int output =
      CLAMP (number, 0, G_MAXUINT16) + (g_str_has_prefix (spec, "Parm") ? SG_C2_FIRST_ARGUMENT : 0);

  for (guint i = 0; i < G_N_ELEMENTS (firsts); i++)
    if (g_str_has_prefix (spec, firsts[i]))
      output = (int) i;

  return sg_c2_get_integer (projection, "con", output);
}

static gboolean
has_flag (const SgNode *node, const char *key)
{
  const SgValue *value = sg_properties_lookup (&node->properties, key);

  return value != NULL && value->kind == SG_VALUE_BOOLEAN && value->boolean;
}

gboolean
sg_c2_is (const SgNode *node, const char *opcode)
{
  return g_str_equal (node->class_name, opcode);
}

gboolean
sg_c2_has_type (const SgNode *node, const char *type)
{
  return g_str_equal (sg_c2_get_text (node, "type"), type);
}

/* In either case, which covers “LoadI” and “loadI”. */
static gboolean
begins_with (const SgNode *node, const char *prefix)
{
  return g_ascii_strncasecmp (node->class_name, prefix, strlen (prefix)) == 0;
}

gboolean
sg_c2_is_projection (const SgNode *node)
{
  return g_str_has_suffix (node->class_name, "Proj") || sg_c2_is (node, "Parm") ||
         sg_c2_is (node, "IfTrue") || sg_c2_is (node, "IfFalse");
}

gboolean
sg_c2_is_merge (const SgNode *node)
{
  return sg_c2_is (node, "Region") || g_str_has_suffix (node->class_name, "Loop");
}

gboolean
sg_c2_is_allocation (const SgNode *node)
{
  return sg_c2_is (node, "Allocate") || sg_c2_is (node, "AllocateArray");
}

gboolean
sg_c2_is_safepoint (const SgNode *node)
{
  return begins_with (node, "SafePoint") && !sg_c2_is (node, "SafePointScalarObject") &&
         !sg_c2_is (node, "SafePointScalarMerge");
}

const char *
sg_c2_find_trap_reason (const SgNode *node, SgArena *arena)
{
  static const char mark[] = "uncommon_trap(reason='";
  const char *reason =
      begins_with (node, "Call") ? strstr (sg_c2_get_text (node, "dump_spec"), mark) : NULL;

  if (reason == NULL)
    return NULL;

  reason += strlen (mark);
  return sg_arena_add_text (arena, reason, MIN (strcspn (reason, "'"), MAX_DETAIL_LENGTH));
}

static gboolean
is_plainly_fixed (const SgNode *node)
{
  static const char *const opcodes[] = {
    "Root",     "Start",    "StartOSR",         "Return", "Rethrow", "Halt",
    "TailCall", "TailJump", "ForwardException", "Goto",   "If",      NULL,
  };

  return sg_c2_has_type (node, "control") || has_flag (node, "is_block_start") ||
         has_flag (node, "is_block_proj") || g_strv_contains (opcodes, node->class_name) ||
         g_str_equal (sg_c2_get_text (node, "category"), "control") || begins_with (node, "Call") ||
         sg_c2_is_merge (node);
}

/* A tuple is in the control flow if control comes out of it. */
static void
find_fixed_nodes (SgC2Sketch *sketch)
{
  g_autofree guint *pending = g_new (guint, sketch->n_nodes);
  guint n_pending = 0;

  for (guint i = 0; i < sketch->n_nodes; i++)
    if (is_plainly_fixed (&sketch->nodes[i]))
      pending[n_pending++] = i;
    else
      sketch->nodes[i].flags = SG_NODE_IS_FLOATING;

  while (n_pending > 0)
    {
      guint node = pending[--n_pending];

      for (guint i = sketch->first_inputs[node]; i < sketch->first_inputs[node + 1]; i++)
        {
          const SgEdge *edge = &sketch->edges[i];
          SgNode *input = &sketch->nodes[edge->from];

          if ((edge->list_index == SG_C2_CONTROL || sg_c2_is_merge (&sketch->nodes[node])) &&
              (input->flags & SG_NODE_IS_FLOATING) && sg_c2_has_type (input, "tuple:"))
            {
              input->flags = 0;
              pending[n_pending++] = edge->from;
            }
        }
    }
}

static SgNodeCategory
categorize_fixed (const SgNode *node, const SgNode *control)
{
  if (sg_c2_is_projection (node))
    return SG_NODE_MARKER;
  if (sg_c2_is (node, "RangeCheck") || sg_c2_is (node, "NullCheck") ||
      sg_c2_is (node, "ParsePredicate"))
    return SG_NODE_GUARD;
  if (begins_with (node, "Call"))
    return SG_NODE_CALL;
  if (sg_c2_is_allocation (node) || sg_c2_is (node, "Initialize") || sg_c2_is (node, "ArrayCopy") ||
      begins_with (node, "MemBar"))
    return SG_NODE_MEMORY;
  if (sg_c2_is_safepoint (node) || sg_c2_is (node, "Lock") || sg_c2_is (node, "Unlock") ||
      (control == NULL && !has_flag (node, "is_block_start") && !sg_c2_is_merge (node)))
    return SG_NODE_EFFECT;

  return SG_NODE_CONTROL;
}

static SgNodeCategory
categorize_floating (const SgNode *node, const SgNode *control)
{
  if (sg_c2_is (node, "Phi"))
    return SG_NODE_PHI;
  if (sg_c2_has_type (node, "memory"))
    return SG_NODE_MEMORY;
  if (sg_c2_is_projection (node) && control != NULL && begins_with (control, "Start"))
    return sg_c2_get_output (node) >= SG_C2_FIRST_ARGUMENT ? SG_NODE_PARAMETER : SG_NODE_OTHER;
  if (sg_c2_has_type (node, "top") || sg_c2_has_type (node, "abIO") ||
      sg_c2_has_type (node, "bottom"))
    return SG_NODE_OTHER;
  if (has_flag (node, "is_con") || begins_with (node, "loadCon"))
    return SG_NODE_CONSTANT;
  if (begins_with (node, "Load"))
    return SG_NODE_MEMORY;
  if (begins_with (node, "SafePointScalar"))
    return SG_NODE_STATE;

  return SG_NODE_VALUE;
}

static const char *
cut (SgArena *arena, const char *text, const char *stops)
{
  gsize length = MIN (strcspn (text, stops), MAX_DETAIL_LENGTH);

  while (length > 0 && (text[length - 1] == ' ' || (text[length] & 0xc0) == 0x80))
    length--;

  return length > 0 ? sg_arena_add_text (arena, text, length) : NULL;
}

static const char *
skip (const char *text, const char *prefix)
{
  text += g_str_has_prefix (text, prefix) ? strlen (prefix) : 0;
  return text + strspn (text, " ");
}

/* “# Static  Test::fib int ( int )”, or after matching “Static wrapper for: _new_array_Java # …”.
 */
static const char *
describe_call (const SgNode *node, const char *spec, SgArena *arena)
{
  const char *reason = sg_c2_find_trap_reason (node, arena);

  if (reason != NULL)
    return sg_arena_printf (arena, "trap: %s", reason);

  spec = skip (skip (skip (skip (spec, "#"), "Static "), "Dynamic "), "wrapper for:");
  return cut (arena, skip (spec, "C2 Runtime "), " ");
}

/* “#int:5”, or after matching “#5/0x00000005”. */
static const char *
describe_constant (const char *spec, SgArena *arena)
{
  static const char *const numbers[] = { "int:", "long:", "ftcon:", "dblcon:", "" };

  spec = skip (spec, "#");
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (g_str_has_prefix (spec, numbers[i]) &&
        (*numbers[i] != '\0' || g_ascii_isdigit (spec[*spec == '-'])))
      return cut (arena, skip (spec, numbers[i]), "/ ");

  return cut (arena, spec, " (");
}

static const char *
describe (const SgNode *node, SgArena *arena)
{
  const char *spec = sg_c2_get_text (node, "dump_spec");
  const char *field = sg_c2_get_text (node, begins_with (node, "Store") ? "destination" : "source");

  if (node->category == SG_NODE_CALL)
    return describe_call (node, spec, arena);
  if (node->category == SG_NODE_CONSTANT || sg_c2_is (node, "Con"))
    return describe_constant (spec, arena);
  if (node->category == SG_NODE_PARAMETER)
    return sg_arena_printf (arena, "P%d", sg_c2_get_output (node) - SG_C2_FIRST_ARGUMENT);
  if (sg_c2_is (node, "Parm"))
    return cut (arena, spec, " ");
  if (*spec == '[')
    return cut (arena, spec + 1, "]");
  if (begins_with (node, "CreateEx") || sg_c2_is (node, "ParsePredicate"))
    return cut (arena, skip (spec, "#"), " :");
  if (*spec == '#' && strstr (node->name, "_imm") != NULL)
    return describe_constant (spec, arena);

  return cut (arena, *field != '\0' ? field : sg_c2_get_text (node, "loop_kind"), "\n");
}

void
sg_c2_classify_nodes (SgC2Sketch *sketch)
{
  find_fixed_nodes (sketch);

  for (guint i = 0; i < sketch->n_nodes; i++)
    {
      SgNode *node = &sketch->nodes[i];
      guint first = sketch->first_inputs[i];
      const SgNode *control =
          first < sketch->first_inputs[i + 1] && sketch->edges[first].list_index == SG_C2_CONTROL
              ? &sketch->nodes[sketch->edges[first].from]
              : NULL;

      node->category = node->flags & SG_NODE_IS_FLOATING ? categorize_floating (node, control)
                                                         : categorize_fixed (node, control);
      node->detail = describe (node, sketch->arena);

      /* Such as Prolog and Nop, which have a place in a block and no edges. */
      if (node->category == SG_NODE_EFFECT && first == sketch->first_inputs[i + 1])
        node->flags |= SG_NODE_IS_FLOATING;
      if (node->category == SG_NODE_MARKER)
        node->flags |= SG_NODE_IS_TRIVIAL;
      if (begins_with (node, "Cast")
              ? !begins_with (node, "CastP2X") && !begins_with (node, "CastX2P")
              : begins_with (node, "CheckCastPP"))
        node->flags |= SG_NODE_IS_PASS_THROUGH;
      if (sg_c2_is (node, "Root"))
        node->flags |= SG_NODE_IS_START;
    }
}
