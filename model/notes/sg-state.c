#include "config.h"

#include "model/notes/sg-state.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "util/sg-atomic-file.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define HEAD "{\n'version': <"
#define MAX_CAUSE_CHARS 200

#define MAX_VALUES 300000
#define MAX_FIELDS 8
#define MAX_TUPLE_DEPTH 2 /* within one variant */
#define MAX_DEPTH 64
#define MAX_TYPE_LENGTH 64

/* Returns the closing quote, or NULL. */
static const char *
skip_string (const char *at)
{
  char quote = *at++;

  for (; *at != quote; at++)
    {
      if (*at == '\0' || (*at == '\\' && at[1] == '\0'))
        return NULL;

      if (*at == '\\' && g_ascii_tolower (*++at) == 'u')
        {
          g_autofree char *digits = g_strndup (at + 1, *at == 'u' ? 4 : 8);
          guint64 code = g_ascii_strtoull (digits, NULL, 16);

          if (code == 0 || code > G_MAXUINT32 || !g_unichar_validate (code))
            return NULL;
        }
    }

  return at;
}

/* g_variant_parse() trusts its input. It logs a critical for an escape that is no character, takes
 * 250 bytes for each value, and for each element of an array takes as long as the array's type is.
 */
static gboolean
is_safe_to_parse (const char *text)
{
  struct
  {
    char bracket;
    guint n_commas;
    guint tuple_depth;
  } open[MAX_DEPTH] = { { 0 } };
  guint depth = 0, n_values = 0;

  for (const char *at = text; *at != '\0'; at++)
    {
      gsize length;

      switch (*at)
        {
        case '"':
        case '\'':
          at = skip_string (at);
          if (at == NULL)
            return FALSE;
          break;

        case '@':
          length = strspn (at + 1, "abdghimnoqstuvxy(){}");
          if (length > MAX_TYPE_LENGTH)
            return FALSE;
          at += length;
          n_values++;
          break;

        case '(':
        case '[':
        case '{':
        case '<':
          if (++depth == MAX_DEPTH)
            return FALSE;
          open[depth].bracket = *at;
          open[depth].n_commas = 0;
          open[depth].tuple_depth = *at == '<' ? 0 : open[depth - 1].tuple_depth + (*at == '(');
          n_values++;
          break;

        case ')':
        case ']':
        case '}':
        case '>':
          depth -= depth > 0;
          break;

        case ',':
          open[depth].n_commas += open[depth].bracket == '(';
          n_values++;
          break;

        default:
          /* “just”, or a type's name, which may stand before a value any number of times. */
          n_values += g_ascii_isalnum (at[0]) && g_ascii_isspace (at[1]);
        }

      if (n_values > MAX_VALUES || open[depth].n_commas >= MAX_FIELDS ||
          open[depth].tuple_depth > MAX_TUPLE_DEPTH)
        return FALSE;
    }

  return TRUE;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
sg_state_to_text (GVariant *state, GError **error)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  GVariant *key, *value;
  GVariantIter iter;

  g_variant_iter_init (&iter, state);
  while (g_variant_iter_loop (&iter, "{@s@v}", &key, &value))
    if (!g_str_equal (g_variant_get_string (key, NULL), "version"))
      {
        GString *line = g_string_append (g_variant_print_string (key, NULL, FALSE), ": ");

        g_ptr_array_add (lines, g_string_free (g_variant_print_string (value, line, TRUE), FALSE));
      }

  g_ptr_array_sort (lines, compare_lines);
  g_string_printf (text, HEAD "%d>", SG_STATE_VERSION);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, ",\n%s", (char *) lines->pdata[i]);
  g_string_append (text, "\n}\n");

  if (text->len <= SG_MAX_STATE_SIZE && is_safe_to_parse (text->str))
    return g_string_free (g_steal_pointer (&text), FALSE);

  g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT,
                       _ ("There are too many views and notes to save"));
  return NULL;
}

static GVariant *
fail_as_damaged (const char *name, const char *cause, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_autofree char *line = sg_text_to_line (valid, MAX_CAUSE_CHARS);

  /* Translators: a file name, then the reason. */
  g_set_error (error, SG_ERROR, SG_ERROR_DAMAGED, _ ("Cannot read “%s”: %s"), name, line);
  return NULL;
}

static gboolean
check_version (gint64 version, const char *name, GError **error)
{
  if (version < 1)
    fail_as_damaged (name, _ ("it has no version"), error);
  else if (version > SG_STATE_VERSION)
    g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
                 /* Translators: a file name, its version, and the newest version known. */
                 _ ("“%s” is in version %d of its format, from a newer Seaglass. This one reads "
                    "version %d."),
                 name, (int) MIN (version, G_MAXINT), SG_STATE_VERSION);

  return version >= 1 && version <= SG_STATE_VERSION;
}

GVariant *
sg_state_from_text (const char *text, gsize length, const char *name, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autofree char *copy = NULL;
  g_autofree char *trimmed = NULL;
  int version = 0;

  if (length > SG_MAX_STATE_SIZE)
    return fail_as_damaged (name, _ ("its views and notes are too large"), error);
  if (!g_utf8_validate_len (text, length, NULL))
    return fail_as_damaged (name, _ ("it is not UTF-8 text"), error);

  copy = g_strndup (text, length);
  trimmed = sg_text_trim (copy);

  /* A later version need not keep within this one's limits. */
  if (g_str_has_prefix (trimmed, HEAD) &&
      !check_version (g_ascii_strtoll (trimmed + strlen (HEAD), NULL, 10), name, error))
    return NULL;
  if (!is_safe_to_parse (trimmed))
    return fail_as_damaged (name, _ ("it is malformed, or holds too many values"), error);

  state = g_variant_parse (G_VARIANT_TYPE_VARDICT, trimmed, NULL, NULL, &failure);
  if (state == NULL)
    return fail_as_damaged (name, failure->message + strspn (failure->message, "0123456789-,:"),
                            error);
  if (!g_variant_is_normal_form (state))
    return fail_as_damaged (name, _ ("it is malformed, or holds too many values"), error);

  g_variant_lookup (state, "version", "i", &version);
  return check_version (version, name, error) ? g_steal_pointer (&state) : NULL;
}

GVariant *
sg_state_load (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = NULL;
  GStatBuf info;
  gsize length;

  if (g_stat (path, &info) != 0 || !S_ISREG (info.st_mode))
    return g_variant_ref_sink (g_variant_new ("a{sv}", NULL));
  if (info.st_size > SG_MAX_STATE_SIZE)
    return fail_as_damaged (name, _ ("its views and notes are too large"), error);

  return g_file_get_contents (path, &text, &length, error)
             ? sg_state_from_text (text, length, name, error)
             : NULL;
}

gboolean
sg_state_save (GVariant *state, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = sg_state_to_text (state, error);

  g_mkdir_with_parents (folder, 0700);
  return text != NULL && sg_atomic_file_save (path, text, strlen (text), error);
}

GVariant *
sg_state_get_array (GVariant *state, const char *key, const char *type)
{
  GVariant *array = g_variant_lookup_value (state, key, G_VARIANT_TYPE (type));

  return array != NULL
             ? array
             : g_variant_ref_sink (g_variant_new_array (G_VARIANT_TYPE (type + 1), NULL, 0));
}

void
sg_state_add_properties (GVariantDict *state, gpointer object, const char *const *names)
{
  for (; names != NULL && *names != NULL; names++)
    {
      GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), *names);
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (object, *names, &value);
      if (G_IS_PARAM_SPEC_ENUM (spec))
        g_variant_dict_insert (
            state, *names, "s",
            g_enum_get_value (G_PARAM_SPEC_ENUM (spec)->enum_class, g_value_get_enum (&value))
                ->value_nick);
      else if (G_VALUE_HOLDS_STRING (&value))
        g_variant_dict_insert (state, *names, "s", g_value_get_string (&value));
      else if (G_VALUE_HOLDS_UINT (&value))
        g_variant_dict_insert (state, *names, "u", g_value_get_uint (&value));
      else
        g_variant_dict_insert (state, *names, "b", g_value_get_boolean (&value));
    }
}

static void
apply_property (GVariant *state, gpointer object, GParamSpec *spec)
{
  const char *text;
  gboolean flag;
  guint number;

  if (G_IS_PARAM_SPEC_ENUM (spec) && g_variant_lookup (state, spec->name, "&s", &text))
    {
      GEnumValue *value = g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (spec)->enum_class, text);

      if (value != NULL)
        g_object_set (object, spec->name, value->value, NULL);
    }
  else if (G_IS_PARAM_SPEC_STRING (spec) && g_variant_lookup (state, spec->name, "&s", &text))
    g_object_set (object, spec->name, text, NULL);
  else if (G_IS_PARAM_SPEC_BOOLEAN (spec) && g_variant_lookup (state, spec->name, "b", &flag))
    g_object_set (object, spec->name, flag, NULL);
  else if (G_IS_PARAM_SPEC_UINT (spec) && g_variant_lookup (state, spec->name, "u", &number) &&
           number >= G_PARAM_SPEC_UINT (spec)->minimum &&
           number <= G_PARAM_SPEC_UINT (spec)->maximum)
    g_object_set (object, spec->name, number, NULL);
}

void
sg_state_apply_properties (GVariant *state, gpointer object, const char *const *names)
{
  for (; names != NULL && *names != NULL; names++)
    apply_property (state, object,
                    g_object_class_find_property (G_OBJECT_GET_CLASS (object), *names));
}
