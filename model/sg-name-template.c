#include "config.h"

#include "model/sg-name-template.h"

#include <string.h>

typedef struct
{
  gboolean is_port;
  const char *key;
  gsize key_length;
  SgTextLength length;
  const char *end;
} Placeholder;

static gboolean
parse_placeholder (const char *text, Placeholder *placeholder)
{
  const char *p;

  if ((text[1] != 'p' && text[1] != 'i') || text[2] != '#')
    return FALSE;

  for (p = text + 3; g_ascii_isalnum (*p) || *p == '$' || *p == '_';)
    p++;

  placeholder->is_port = text[1] == 'i';
  placeholder->key = text + 3;
  placeholder->key_length = p - placeholder->key;
  placeholder->length = SG_TEXT_FULL;

  if (p[0] == '/' && (p[1] == 's' || p[1] == 'm' || p[1] == 'l'))
    {
      if (p[1] != 'l')
        placeholder->length = p[1] == 's' ? SG_TEXT_SHORT : SG_TEXT_MEDIUM;
      p += 2;
    }

  placeholder->end = p + 1;
  return placeholder->key_length > 0 && *p == (text[0] == '{' ? '}' : '>');
}

void
sg_name_template_expand (const char *pattern,
                         int node_id,
                         const SgProperties *properties,
                         SgAppendPortFunc append_port,
                         gpointer user_data,
                         GString *out)
{
  const SgValue id = { .kind = SG_VALUE_INTEGER, .integer = node_id };
  gsize start = out->len;

  while (*pattern != '\0')
    {
      g_autofree char *key = NULL;
      Placeholder placeholder;
      const SgValue *value;

      if ((*pattern != '{' && *pattern != '<') || !parse_placeholder (pattern, &placeholder))
        {
          g_string_append_c (out, *pattern);
          pattern++;
          continue;
        }

      if (out->len - start >= SG_MAX_TEXT_LENGTH)
        {
          g_string_append (out, "…");
          return;
        }

      key = g_strndup (placeholder.key, placeholder.key_length);
      pattern = placeholder.end;

      if (placeholder.is_port)
        {
          append_port (key, out, user_data);
          continue;
        }

      value = g_str_equal (key, "id") ? &id : sg_properties_lookup (properties, key);
      if (value != NULL && value->kind != SG_VALUE_NULL)
        sg_value_append_text (value, placeholder.length, out);
      else
        g_string_append_c (out, '?');
    }
}

void
sg_name_template_append_fallback (const char *class_name, GString *out)
{
  const char *dot = strrchr (class_name, '.');
  const char *name = dot != NULL ? dot + 1 : class_name;
  gsize length = strlen (name);

  if (g_str_has_suffix (name, "Node") && !g_str_equal (name, "StartNode") &&
      !g_str_equal (name, "EndNode"))
    length -= strlen ("Node");

  g_string_append_len (out, name, length);
}
