/* What a dump says of a constant object. A compiler that runs as Java code writes its text, as in
 * Object[String:"abc"]; one that runs as a native library writes only its class. */

#include "config.h"

#include "executor/graal/sg-graal-program-private.h"

/* Of a long string, the value has this many UTF-16 units and an ellipsis. */
#define N_KEPT_CHARS 30

/* What lies between @prefix and @suffix, or NULL. */
static char *
unwrap (const char *text, const char *prefix, const char *suffix)
{
  if (!g_str_has_prefix (text, prefix) || !g_str_has_suffix (text + strlen (prefix), suffix))
    return NULL;

  return g_strndup (text + strlen (prefix), strlen (text) - strlen (prefix) - strlen (suffix));
}

static gboolean
may_be_cut (const char *text)
{
  glong length = 0;

  g_free (g_utf8_to_utf16 (text, -1, NULL, &length, NULL));
  return length == N_KEPT_CHARS + strlen ("...") && g_str_has_suffix (text, "...");
}

static char *
quote_string (SgGraalNode node, const char *text)
{
  g_autoptr (GString) literal = NULL;

  if (may_be_cut (text) && g_strcmp0 (sg_graal_node_get_text (node, "rawvalue"), text) != 0)
    text = sg_graal_node_get_text (node, "toString");

  /* These stand for characters that the reader could not keep. */
  if (text == NULL || strstr (text, "\u2400") != NULL || strstr (text, "\ufffd") != NULL)
    return NULL;

  literal = g_string_new (text);
  g_string_replace (literal, "\\", "\\\\", 0);
  g_string_replace (literal, "\"", "\\\"", 0);
  return g_strdup_printf ("\"%s\"", literal->str);
}

/* Of arrays, only short ones of bytes are taken, which is what constant strings are folded to. */
static char *
find_content (SgGraalNode node, const char *class_name, const char *text)
{
  g_autofree char *part = NULL;

  if (g_str_equal (class_name, "java.lang.String") && (part = unwrap (text, "[String:\"", "\"]")))
    return quote_string (node, part);
  if (g_str_equal (class_name, "java.lang.Class") && (part = unwrap (text, "[Class:", "]")))
    return g_strdup (sg_java_intern_class (part));
  if (g_str_equal (class_name, "byte[]") && (part = unwrap (text, "[byte[", "}]")) &&
      strchr (part, '{') != NULL && strchr (part, '.') == NULL)
    return g_strdup_printf ("[%s]", strchr (part, '{') + 1);

  return NULL;
}

void
sg_graal_decode_content (SgGraalDecoder *self, const char *value)
{
  g_autofree char *content =
      find_content (self->node, self->op->allocation.class_name, value + strcspn (value, "["));

  if (content != NULL)
    self->op->allocation.content = sg_arena_strdup (self->program->arena, content);
}
