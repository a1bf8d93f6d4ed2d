#include "config.h"

#include "model/notes/sg-state.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "util/sg-atomic-file.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define MAX_CAUSE_CHARS 200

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
  g_string_printf (text, "{\n'version': <%d>", SG_STATE_VERSION);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, ",\n%s", (char *) lines->pdata[i]);
  g_string_append (text, "\n}\n");

  if (text->len <= SG_MAX_STATE_SIZE)
    return g_string_free (g_steal_pointer (&text), FALSE);

  g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
               _ ("The views and notes are larger than the limit of %u MiB"),
               SG_MAX_STATE_SIZE >> 20);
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

GVariant *
sg_state_from_text (const char *text, gsize length, const char *name, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autofree char *copy = NULL;
  g_autofree char *trimmed = NULL;
  int version;

  if (length > SG_MAX_STATE_SIZE)
    return fail_as_damaged (name, _ ("its views and notes are too large"), error);
  if (!g_utf8_validate_len (text, length, NULL))
    return fail_as_damaged (name, _ ("it is not UTF-8 text"), error);

  copy = g_strndup (text, length);
  trimmed = sg_text_trim (copy);
  state = g_variant_parse (G_VARIANT_TYPE_VARDICT, trimmed, NULL, NULL, &failure);
  if (state == NULL)
    return fail_as_damaged (name, failure->message, error);

  /* Escapes can spell what is no string, and types can nest deeper than brackets do. */
  if (!g_variant_is_normal_form (state))
    return fail_as_damaged (name, _ ("it holds an impossible value"), error);
  if (!g_variant_lookup (state, "version", "i", &version) || version < 1)
    return fail_as_damaged (name, _ ("it has no version"), error);
  if (version <= SG_STATE_VERSION)
    return g_steal_pointer (&state);

  g_set_error (error, SG_ERROR, SG_ERROR_UNSUPPORTED,
               /* Translators: a file name, its version, and the newest version known. */
               _ ("“%s” is in version %d of its format, from a newer Seaglass. This one reads "
                  "version %d."),
               name, version, SG_STATE_VERSION);
  return NULL;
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
