#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <string.h>

gboolean
sg_graal_is_short (const char *text)
{
  return text != NULL && strnlen (text, SG_GRAAL_MAX_TEXT) < SG_GRAAL_MAX_TEXT;
}

gboolean
sg_graal_is (const SgNode *node, const char *simple_class)
{
  return sg_graal_is_short (node->class_name) &&
         g_str_equal (sg_node_get_simple_class (node), simple_class);
}

const char *
sg_graal_peek (const SgProperties *properties, const char *key, SgTextLength length)
{
  const char *text = sg_value_peek_text (sg_properties_lookup (properties, key), length);

  return sg_graal_is_short (text) ? text : NULL;
}

int
sg_graal_get_count (const SgNode *node, const char *key)
{
  const SgValue *value = sg_properties_lookup (&node->properties, key);
  const char *text = sg_graal_peek (&node->properties, key, SG_TEXT_FULL);
  guint64 count;

  if (value != NULL && value->kind == SG_VALUE_INTEGER)
    return value->integer >= 0 && value->integer <= G_MAXINT ? (int) value->integer : -1;
  if (text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &count, NULL))
    return (int) count;

  return -1;
}

static const char *
peek (const SgNode *node, const char *key)
{
  return sg_graal_peek (&node->properties, key, SG_TEXT_FULL);
}

const char *
sg_graal_shorten (const char *name, SgArena *arena)
{
  const char *start = name;

  /* Packages begin with a small letter. A lambda's or anonymous class's own name says nothing. */
  for (const char *c = name; *c != '\0' && *c != '('; c++)
    {
      gboolean ends_package = (*c == '.' || *c == '/') && g_ascii_islower (*start);
      gboolean ends_outer = *c == '$' && c > start && c[-1] != '$' && g_ascii_isupper (c[1]);

      if (ends_package || ends_outer)
        start = c + 1;
      else if (*c == '.')
        break;
    }

  return sg_arena_add_text (arena, start, strcspn (start, "("));
}

char *
sg_graal_expand_descriptor (const char *text)
{
  static const char letters[] = "ZBCSIJFD";
  static const char *const primitives[] = {
    "boolean", "byte", "char", "short", "int", "long", "float", "double",
  };
  gsize rank = strspn (text, "[");
  const char *element = text + rank;
  const char *letter = strlen (element) == 1 && rank > 0 ? strchr (letters, *element) : NULL;
  GString *name = g_string_new (NULL);

  if (letter != NULL)
    g_string_append (name, primitives[letter - letters]);
  else if (*element == 'L' && g_str_has_suffix (element, ";"))
    g_string_append_len (name, element + 1, (gssize) strlen (element) - 2);
  else
    g_string_append (name, element);

  while (rank-- > 0)
    g_string_append (name, "[]");

  return g_string_free (name, FALSE);
}

static const char *
name_type (const char *text, SgArena *arena)
{
  g_autofree char *name = sg_graal_expand_descriptor (text);

  return sg_graal_shorten (name, arena);
}

/* Stamps read like "i32 [0 - 9]", "f64!" and "a!# java.lang.Long". */
static const char *
name_stamp (const char *stamp, SgArena *arena)
{
  const char *space = stamp != NULL ? strchr (stamp, ' ') : NULL;
  g_autofree char *type = NULL;

  if (stamp == NULL)
    return NULL;
  if (space == NULL || (stamp[0] != 'a' && stamp[0] != 'n'))
    return sg_arena_add_text (arena, stamp, strcspn (stamp, " !"));

  type = g_strndup (space + 1, strcspn (space + 1, " "));
  return g_str_equal (type, "-") ? "Object" : name_type (type, arena);
}

/* What stands between @opening and the last @closing, if @text begins with the one. */
static char *
unwrap (const char *text, const char *opening, char closing)
{
  const char *start, *end;

  if (!g_str_has_prefix (text, opening))
    return NULL;

  start = text + strlen (opening);
  end = strrchr (start, closing);
  return end != NULL ? g_strndup (start, end - start) : g_strdup (start);
}

static const char *
name_constant (const char *text, SgArena *arena)
{
  g_autofree char *object = unwrap (text, "Object[", ']');
  g_autofree char *narrow = unwrap (text, "NarrowOop[", ']');
  const char *value = object != NULL ? object : narrow != NULL ? narrow : text;
  g_autofree char *instance = unwrap (value, "Instance<", '>');
  g_autofree char *type = unwrap (value, "meta{HotSpotType<", ',');
  g_autofree char *method = unwrap (value, "meta{HotSpotMethod<", '>');

  if (instance != NULL)
    return name_type (instance, arena);
  if (type != NULL)
    return sg_arena_printf (arena, "%s.class", name_type (type, arena));
  if (method != NULL)
    return sg_graal_shorten (method, arena);

  return sg_arena_strdup (arena, value);
}

static void
label_constant (SgNode *node, SgArena *arena)
{
  const char *raw = peek (node, "rawvalue");
  const char *whole = peek (node, "toString");

  if (raw == NULL)
    return;

  node->name = name_constant (whole != NULL && g_str_has_suffix (raw, "...") ? whole : raw, arena);
  node->detail = NULL;
}

static void
label_parameter (SgNode *node, SgArena *arena)
{
  /* The verifier does not check interfaces, so the stamp has only Object for them. */
  const char *declared = peek (node, "uncheckedStamp");
  const char *type = name_stamp (declared != NULL ? declared : peek (node, "stamp"), arena);

  if (type != NULL && sg_graal_is_short (node->name))
    node->name = sg_arena_printf (arena, "%s: %s", node->name, type);
}

static void
label_guard (SgNode *node, SgArena *arena)
{
  const SgValue *negated = sg_properties_lookup (&node->properties, "negated");
  const char *reason = sg_graal_peek (&node->properties, "reason", SG_TEXT_SHORT);

  if (negated == NULL || negated->kind != SG_VALUE_BOOLEAN || reason == NULL)
    return;

  node->name = negated->boolean ? "Guard not" : "Guard";
  node->detail = sg_arena_printf (arena, "else %s", reason);
}

/* After lowering, a target reads like "Direct#List.get". */
static void
label_call (SgNode *node, SgArena *arena)
{
  const char *target = peek (node, "targetMethod");
  const char *mark = target != NULL ? strchr (target, '#') : NULL;

  if (target != NULL)
    node->name = sg_arena_printf (arena, "Call %s",
                                  sg_graal_shorten (mark != NULL ? mark + 1 : target, arena));
}

static void
label_array (SgNode *node, SgArena *arena)
{
  const char *type = peek (node, "elementType");

  if (type != NULL)
    node->name = sg_arena_printf (arena, "new %s[]", name_type (type, arena));
}

static void
label_type_test (SgNode *node, SgArena *arena)
{
  const char *type = name_stamp (peek (node, "checkedStamp"), arena);

  if (type != NULL)
    node->name = sg_arena_printf (arena, "InstanceOf %s", type);
}

void
sg_graal_label (SgNode *node, SgArena *arena)
{
  static const struct
  {
    const char *class_name;
    void (*label) (SgNode *node, SgArena *arena);
    const char *word; /* or else this, */
    const char *key;  /* followed by the class or member that this property names */
  } rows[] = {
    { "ConstantNode", label_constant },
    { "ParameterNode", label_parameter },
    { "OSRLocalNode", label_parameter },
    { "FixedGuardNode", label_guard },
    { "GuardNode", label_guard },
    { "InvokeNode", label_call },
    { "InvokeWithExceptionNode", label_call },
    { "NewArrayNode", label_array },
    { "InstanceOfNode", label_type_test },
    { "NewInstanceNode", NULL, "new", "instanceClass" },
    { "ReadNode", NULL, "Read", "location" },
    { "FloatingReadNode", NULL, "Read", "location" },
    { "WriteNode", NULL, "Write", "location" },
    { "LoadFieldNode", NULL, "LoadField", "field" },
    { "StoreFieldNode", NULL, "StoreField", "field" },
    { "BoxNode$AllocatingBoxNode", NULL, "Box" },
    { "BoxNode$PureBoxNode", NULL, "Box" },
    { "IntegerAddExactNode", NULL, "+ exact" },
    { "IntegerAddExactOverflowNode", NULL, "+ overflows" },
    { "IntegerSubExactNode", NULL, "- exact" },
    { "IntegerSubExactOverflowNode", NULL, "- overflows" },
    { "IntegerMulExactNode", NULL, "* exact" },
    { "IntegerMulExactOverflowNode", NULL, "* overflows" },
    { "ValuePhiNode", NULL, "Phi" },
    { "ValueProxyNode", NULL, "ValueProxy" },
  };
  const char *class_name =
      sg_graal_is_short (node->class_name) ? sg_node_get_simple_class (node) : "";

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      if (!g_str_equal (class_name, rows[i].class_name))
        continue;

      if (rows[i].label != NULL)
        rows[i].label (node, arena);
      else if (rows[i].key == NULL)
        node->name = rows[i].word;
      else if (peek (node, rows[i].key) != NULL)
        node->name = sg_arena_printf (arena, "%s %s", rows[i].word,
                                      sg_graal_shorten (peek (node, rows[i].key), arena));
      return;
    }
}
