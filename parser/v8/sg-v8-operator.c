#include "config.h"

#include "parser/v8/sg-v8-operator.h"

#include <string.h>

/* Each name may begin or end with a star. The first row that fits wins. */
static const struct
{
  SgNodeCategory category;
  SgNodeFlags flags;
  const char *names[14];
} operators[] = {
  { SG_NODE_CONTROL, SG_NODE_IS_START, { "Start" } },
  { SG_NODE_CONTROL, SG_NODE_IS_LOOP_HEADER, { "Loop" } },
  { SG_NODE_CONTROL,
    0,
    { "End", "Branch", "Switch", "Merge", "Return", "Throw", "Deoptimize", "Unreachable",
      "CheckException", "IfException", "CatchBlockBegin", "Terminate" } },
  { SG_NODE_MARKER, SG_NODE_IS_TRIVIAL, { "IfTrue", "IfFalse", "IfSuccess", "IfDefault" } },
  { SG_NODE_MARKER, SG_NODE_IS_LOOP_EXIT, { "LoopExit" } },
  { SG_NODE_MARKER, 0, { "IfValue", "Goto", "DidntThrow" } },
  { SG_NODE_PHI, 0, { "*Phi" } },
  { SG_NODE_PARAMETER, 0, { "Parameter", "OsrValue" } },
  { SG_NODE_CONSTANT, 0, { "*Constant" } },
  { SG_NODE_STATE,
    0,
    { "FrameState", "*StateValues", "*ObjectState", "ObjectId", "ArgumentsElementsState",
      "ArgumentsLengthState" } },
  { SG_NODE_VALUE, SG_NODE_IS_PASS_THROUGH, { "TypeGuard", "LoopExitValue" } },
  { SG_NODE_EFFECT,
    0,
    { "Checkpoint", "LoopExitEffect", "*Region", "Retain", "*StackCheck",
      "StackPointerGreaterThan" } },
  { SG_NODE_CALL,
    0,
    { "Call*", "TailCall", "JSCall*", "JSConstruct*", "JSWasmCall", "FastApiCall" } },
  { SG_NODE_GUARD,
    0,
    { "Check*", "Deoptimize*", "Trap*", "*OrDeopt", "*DeoptOnOverflow", "AssertNotNull",
      "WasmTypeCast" } },
  { SG_NODE_MEMORY,
    0,
    { "Load*", "Store*", "Allocate*", "JSCreate*", "JSLoad*", "JSStore*", "JSSet*", "JSDefine*",
      "*Load", "*Store", "Atomic*" } },
  { SG_NODE_MEMORY,
    0,
    { "StructGet", "StructSet", "ArrayGet", "ArraySet", "GlobalGet", "GlobalSet", "WasmAllocate*",
      "Transition*" } },
  { SG_NODE_EFFECT, 0, { "JS*" } },
};

static gboolean
matches (const char *name, const char *pattern)
{
  size_t length = strlen (pattern);

  if (pattern[0] == '*')
    return g_str_has_suffix (name, pattern + 1);

  return strncmp (name, pattern, pattern[length - 1] == '*' ? length - 1 : length + 1) == 0;
}

void
sg_v8_operator_classify (SgNode *node)
{
  node->category = SG_NODE_VALUE;
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    for (const char *const *name = operators[i].names; *name != NULL; name++)
      if (matches (node->class_name, *name))
        {
          node->category = operators[i].category;
          node->flags = operators[i].flags;
          return;
        }
}
