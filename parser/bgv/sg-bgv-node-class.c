#include "config.h"

#include "parser/bgv/sg-bgv-node-class.h"

#include <string.h>

#include "model/sg-name-template.h"

#define MAX_HINT_LENGTH 256
#define MAX_CAPTIONED_KEYS 256
#define MAX_CAPTIONED_PROPERTIES 64
#define MAX_CAPTION_LENGTH 24

#define FLOATS SG_NODE_IS_FLOATING
#define PASSES (SG_NODE_IS_FLOATING | SG_NODE_IS_PASS_THROUGH)

typedef struct
{
  const char *word;
  SgNodeCategory category;
  SgNodeFlags flags;
} Meaning;

static const Meaning by_class[] = {
  { "StartNode", SG_NODE_CONTROL, SG_NODE_IS_START },
  { "OSRStartNode", SG_NODE_CONTROL, SG_NODE_IS_START },
  { "StubStartNode", SG_NODE_CONTROL, SG_NODE_IS_START },
  { "BeginNode", SG_NODE_MARKER, SG_NODE_IS_TRIVIAL },
  { "KillingBeginNode", SG_NODE_MARKER },
  { "EndNode", SG_NODE_MARKER, SG_NODE_IS_TRIVIAL },
  { "LoopBeginNode", SG_NODE_CONTROL, SG_NODE_IS_LOOP_HEADER },
  { "LoopEndNode", SG_NODE_MARKER },
  { "LoopExitNode", SG_NODE_MARKER, SG_NODE_IS_LOOP_EXIT },
  { "MergeNode", SG_NODE_CONTROL },
  { "IfNode", SG_NODE_CONTROL },
  { "ReturnNode", SG_NODE_CONTROL },
  { "UnwindNode", SG_NODE_CONTROL },
  { "DeoptimizeNode", SG_NODE_CONTROL },
  { "ConstantNode", SG_NODE_CONSTANT, FLOATS },
  { "LogicConstantNode", SG_NODE_CONSTANT, FLOATS },
  { "ParameterNode", SG_NODE_PARAMETER, FLOATS },
  { "LocalNode", SG_NODE_PARAMETER, FLOATS },
  { "OSRLocalNode", SG_NODE_PARAMETER, FLOATS },
  { "FrameState", SG_NODE_STATE, FLOATS },
  { "VirtualObjectState", SG_NODE_STATE, FLOATS },
  { "MaterializedObjectState", SG_NODE_STATE, FLOATS },
  { "PhiNode", SG_NODE_PHI, FLOATS },
  { "ValuePhiNode", SG_NODE_PHI, FLOATS },
  { "MemoryPhiNode", SG_NODE_PHI, FLOATS },
  { "GuardPhiNode", SG_NODE_PHI, FLOATS },
  { "ValueProxyNode", SG_NODE_PHI, FLOATS },
  { "PiNode", SG_NODE_VALUE, PASSES },
  { "PiArrayNode", SG_NODE_VALUE, PASSES },
  { "GuardNode", SG_NODE_GUARD, FLOATS },
  { "FixedGuardNode", SG_NODE_GUARD },
  { "NullCheckNode", SG_NODE_GUARD },
  { "FloatingReadNode", SG_NODE_MEMORY, FLOATS },
};

/* By the property "category". */
static const Meaning by_category[] = {
  { "floating", SG_NODE_VALUE, FLOATS },
  { "fixed", SG_NODE_EFFECT },
  { "state", SG_NODE_STATE, FLOATS },
  { "begin", SG_NODE_MARKER },
  { "end", SG_NODE_MARKER },
  { "controlSplit", SG_NODE_CONTROL },
  { "controlSink", SG_NODE_CONTROL },
  { "merge", SG_NODE_CONTROL },
  { "phi", SG_NODE_PHI, FLOATS },
  { "proxy", SG_NODE_PHI, FLOATS },
};

/* By a part of the name of a class that has a place in the control flow. */
static const Meaning by_fragment[] = {
  { "Invoke", SG_NODE_CALL },
  { "Call", SG_NODE_CALL },
  { "Guarded", SG_NODE_MEMORY },
  { "Guard", SG_NODE_GUARD },
  { "ExceptionObject", SG_NODE_EFFECT },
  { "Register", SG_NODE_EFFECT },
  { "Load", SG_NODE_MEMORY },
  { "Store", SG_NODE_MEMORY },
  { "Read", SG_NODE_MEMORY },
  { "Write", SG_NODE_MEMORY },
  { "New", SG_NODE_MEMORY },
  { "Alloc", SG_NODE_MEMORY },
  { "Mem", SG_NODE_MEMORY },
  { "CompareAndSwap", SG_NODE_MEMORY },
  { "ArrayCopy", SG_NODE_MEMORY },
};

/* By a part of the name of a node of a Truffle syntax tree. */
static const Meaning by_tree_fragment[] = {
  { "Root", SG_NODE_CONTROL },       { "Call", SG_NODE_CALL },
  { "Invoke", SG_NODE_CALL },        { "Dispatch", SG_NODE_CALL },
  { "Literal", SG_NODE_CONSTANT },   { "Constant", SG_NODE_CONSTANT },
  { "Argument", SG_NODE_PARAMETER }, { "If", SG_NODE_CONTROL },
  { "While", SG_NODE_CONTROL },      { "Loop", SG_NODE_CONTROL },
  { "Return", SG_NODE_CONTROL },     { "Sequence", SG_NODE_EFFECT },
  { "Block", SG_NODE_EFFECT },       { "Read", SG_NODE_MEMORY },
  { "Write", SG_NODE_MEMORY },
};

static const Meaning *
find_word (const Meaning *table, gsize n_rows, const char *word)
{
  for (gsize i = 0; i < n_rows && word != NULL; i++)
    if (word[0] == table[i].word[0] && g_str_equal (word, table[i].word))
      return &table[i];

  return NULL;
}

static const Meaning *
find_fragment (const Meaning *table, gsize n_rows, const char *name)
{
  for (gsize i = 0; i < n_rows; i++)
    if (g_strstr_len (name, MAX_HINT_LENGTH, table[i].word) != NULL)
      return &table[i];

  return NULL;
}

static const char *
peek_property (const SgNode *node, const char *key, SgTextLength length)
{
  return sg_value_peek_text (sg_properties_lookup (&node->properties, key), length);
}

/* A long text can be named by every node, so work on it would grow with the square of the file. */
static gboolean
is_short (const char *text)
{
  return strnlen (text, MAX_HINT_LENGTH) < MAX_HINT_LENGTH;
}

static const char *
after_last_dot (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL ? dot + 1 : name;
}

static SgEdgeKind
classify_type (const char *type)
{
  if (g_str_equal (type, "Value") || g_str_equal (type, "Condition"))
    return SG_EDGE_VALUE;
  if (g_str_equal (type, "Memory"))
    return SG_EDGE_MEMORY;
  return g_str_equal (type, "State") ? SG_EDGE_STATE : SG_EDGE_OTHER;
}

/* Streams without input types mark the inputs that carry no data by a suffix. */
static void
classify_untyped_input (SgBgvPort *port, SgArena *arena)
{
  static const char no_data[] = "#NDF";

  port->kind = SG_EDGE_VALUE;
  if (g_str_has_suffix (port->name, no_data))
    {
      port->name = sg_arena_add_text (arena, port->name, strlen (port->name) - strlen (no_data));
      port->kind = SG_EDGE_OTHER;
    }

  if (g_str_has_prefix (port->name, "state") || g_str_has_suffix (port->name, "State"))
    port->kind = SG_EDGE_STATE;
}

static void
interpret_input (SgBgvPort *port, const char *class_name, SgArena *arena)
{
  if (port->type != NULL)
    port->kind = classify_type (port->type);
  else
    classify_untyped_input (port, arena);

  if (g_str_equal (port->name, "ends") && (port->type == NULL || port->kind == SG_EDGE_OTHER))
    port->kind = SG_EDGE_CONTROL;
  else if (g_str_equal (port->name, "loopBegin") && g_str_equal (class_name, "LoopEndNode"))
    port->role = SG_BGV_PORT_LOOP_END;
  else if (g_str_equal (port->name, "merge"))
    port->role = SG_BGV_PORT_PHI_MERGE;
  else if (g_str_equal (port->name, "values"))
    port->role = SG_BGV_PORT_PHI_VALUES;
}

static void
interpret_successor (SgBgvPort *port)
{
  port->kind = SG_EDGE_CONTROL;
  port->flags |= SG_EDGE_IS_SUCCESSOR;

  if (g_str_equal (port->name, "trueSuccessor"))
    port->caption = "true";
  else if (g_str_equal (port->name, "falseSuccessor"))
    port->caption = "false";
  else if (g_str_equal (port->name, "exceptionEdge"))
    port->caption = "exception";
  else if (g_str_equal (port->name, "overflowSuccessor"))
    port->caption = "overflow";
  else if (g_str_equal (port->name, "successors"))
    port->role = SG_BGV_PORT_SWITCH;
}

void
sg_bgv_node_class_interpret (SgBgvNodeClass *self, SgArena *arena)
{
  const char *name = after_last_dot (self->name);
  const Meaning *meaning = find_word (by_class, G_N_ELEMENTS (by_class), name);
  g_autoptr (GString) fallback = g_string_new (NULL);

  sg_name_template_append_fallback (self->name, fallback);
  self->fallback = sg_arena_strdup (arena, fallback->str);

  for (guint i = 0; i < self->n_inputs; i++)
    interpret_input (&self->ports[i], name, arena);
  for (guint i = 0; i < self->n_successors; i++)
    interpret_successor (&self->ports[self->n_inputs + i]);

  if (meaning == NULL && self->n_successors > 0)
    meaning = find_fragment (by_fragment, G_N_ELEMENTS (by_fragment), name);

  self->is_known = meaning != NULL;
  if (self->is_known)
    {
      self->category = meaning->category;
      self->flags = meaning->flags;
    }
}

/* Old streams name no categories, so the shape of the node must tell. */
static Meaning
guess_meaning (const SgBgvNodeClass *self, const SgNode *node)
{
  if (self->n_successors == 1 && !(self->ports[self->n_inputs].flags & SG_EDGE_IS_LISTED))
    return (Meaning){ .category = SG_NODE_EFFECT };
  if (self->n_successors > 0 || (node->flags & SG_NODE_HAS_PREDECESSOR))
    return (Meaning){ .category = SG_NODE_CONTROL };
  return (Meaning){ .category = SG_NODE_VALUE, .flags = FLOATS };
}

/* Graal writes an object as "Object[Instance<a.b.Class>]", and cuts that short in the name. */
static const char *
summarize_object (const SgNode *node, SgArena *arena)
{
  static const char opening[] = "Instance<";
  const char *text = peek_property (node, "toString", SG_TEXT_FULL);
  const char *start = text != NULL ? g_strstr_len (text, 32, opening) : NULL;
  g_autofree char *class_name = NULL;

  if (start == NULL || !is_short (text))
    return NULL;

  start += strlen (opening);
  class_name = g_strndup (start, strcspn (start, ">"));
  return sg_arena_strdup (arena, after_last_dot (class_name));
}

static const char *
find_detail (const SgBgvNodeClass *self, const SgNode *node, SgArena *arena)
{
  if (node->category == SG_NODE_CONSTANT)
    return summarize_object (node, arena);

  /* A class with a template has chosen what to show. */
  if (self->pattern[0] != '\0' || node->category == SG_NODE_MARKER)
    return NULL;

  return peek_property (node, node->flags & FLOATS ? "targetMethod" : "reason", SG_TEXT_SHORT);
}

void
sg_bgv_node_class_describe (const SgBgvNodeClass *self, SgNode *node, SgArena *arena)
{
  Meaning meaning = { .category = self->category, .flags = self->flags };

  if (!self->is_known)
    {
      const Meaning *stated = find_word (by_category, G_N_ELEMENTS (by_category),
                                         peek_property (node, "category", SG_TEXT_SHORT));

      meaning = stated != NULL ? *stated : guess_meaning (self, node);
    }

  node->category = meaning.category;
  node->flags |= meaning.flags;
  node->detail = find_detail (self, node, arena);
}

static void
describe_call (SgNode *node, const char *state, SgArena *arena)
{
  const SgValue *size = sg_properties_lookup (&node->properties, "IR Nodes");
  gboolean has_size = size != NULL && size->kind == SG_VALUE_INTEGER && size->integer > 0;

  node->category = g_str_equal (state, "Inlined") ? SG_NODE_VALUE : SG_NODE_CALL;
  node->detail =
      has_size ? sg_arena_printf (arena, "%s · IR %" G_GINT64_FORMAT, state, size->integer) : state;
}

void
sg_bgv_describe_tree_node (SgNode *node, SgArena *arena)
{
  static const char *const telling_keys[] = {
    "rootName",    "methodName", "field.methodName", "callTarget", "field.callTarget", "value",
    "field.value", "name",       "field.name",
  };
  const char *state = peek_property (node, "state", SG_TEXT_SHORT);
  const Meaning *meaning;

  node->flags &= SG_NODE_HAS_PREDECESSOR;
  node->detail = NULL;

  if (state != NULL && is_short (state) && is_short (node->class_name) &&
      g_str_equal (sg_node_get_simple_class (node), "CallNode"))
    {
      describe_call (node, state, arena);
      return;
    }

  meaning = find_fragment (by_tree_fragment, G_N_ELEMENTS (by_tree_fragment), node->name);
  node->category = meaning != NULL ? meaning->category : SG_NODE_VALUE;

  for (guint i = 0; i < G_N_ELEMENTS (telling_keys) && node->detail == NULL; i++)
    {
      const SgValue *value = sg_properties_lookup (&node->properties, telling_keys[i]);

      if (value != NULL && value->kind == SG_VALUE_INTEGER)
        node->detail = sg_arena_printf (arena, "%" G_GINT64_FORMAT, value->integer);
      else
        node->detail = sg_value_peek_text (value, SG_TEXT_SHORT);
    }
}

static int
read_count (const SgValue *value)
{
  if (value->kind == SG_VALUE_BOOLEAN)
    return value->boolean;
  if (value->kind == SG_VALUE_INTEGER)
    return (int) CLAMP (value->integer, 0, G_MAXINT);
  if (value->kind != SG_VALUE_STRING || !is_short (value->string))
    return 0;

  return g_str_equal (value->string, "true") ? 1
                                             : (guint16) g_ascii_strtoull (value->string, NULL, 10);
}

int
sg_bgv_count_predecessors (const SgProperties *properties, gboolean *is_count)
{
  const SgValue *value = sg_properties_lookup (properties, "predecessorCount");

  *is_count = value != NULL;
  if (value == NULL)
    value = sg_properties_lookup (properties, "hasPredecessor");

  return value != NULL ? read_count (value) : -1;
}

static void
append_key (const SgValue *key, GString *caption)
{
  const char *text = sg_value_peek_text (key, SG_TEXT_SHORT);
  gboolean is_brief = text != NULL ? is_short (text) : key->kind == SG_VALUE_INTEGER;

  if (g_str_has_suffix (caption->str, "…"))
    return;

  g_string_append (caption, caption->len > 0 ? ", " : "");
  if (is_brief && caption->len < MAX_CAPTION_LENGTH)
    sg_value_append_text (key, SG_TEXT_SHORT, caption);
  else
    g_string_append (caption, "…");
}

const char *
sg_bgv_caption_switch (const SgNode *node, guint successor, SgArena *arena)
{
  SgProperties first = { node->properties.items,
                         MIN (node->properties.n_items, MAX_CAPTIONED_PROPERTIES) };
  const SgValue *keys = sg_properties_lookup (&first, "keys");
  const SgValue *targets = sg_properties_lookup (&first, "keySuccessors");
  g_autoptr (GString) caption = NULL;

  if (keys == NULL || targets == NULL || keys->kind != SG_VALUE_ARRAY ||
      targets->kind != SG_VALUE_ARRAY || targets->n_items != keys->n_items + 1 ||
      keys->n_items > MAX_CAPTIONED_KEYS)
    return NULL;

  caption = g_string_new (NULL);
  for (guint i = 0; i < targets->n_items; i++)
    {
      if (targets->items[i].kind != SG_VALUE_INTEGER || targets->items[i].integer != successor)
        continue;
      if (i == keys->n_items)
        return "default";

      append_key (&keys->items[i], caption);
    }

  return caption->len > 0 ? sg_arena_strdup (arena, caption->str) : NULL;
}
