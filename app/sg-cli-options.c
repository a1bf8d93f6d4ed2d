#include "config.h"

#include "app/sg-cli-options.h"

#include "model/sg-number.h"
#include "util/sg-text.h"

/* GLib would read “010” as octal, and refuse any text beyond ASCII in the C locale. So it is asked
 * for the bytes that were typed, as for a file name, and they are converted here. */

static gboolean
needs_conversion (const GOptionEntry *entry)
{
  return entry->arg == G_OPTION_ARG_INT || entry->arg == G_OPTION_ARG_INT64 ||
         entry->arg == G_OPTION_ARG_STRING || entry->arg == G_OPTION_ARG_STRING_ARRAY;
}

static gboolean
store_number (const GOptionEntry *entry, const char *text, GError **error)
{
  gboolean is_wide = entry->arg == G_OPTION_ARG_INT64;
  gint64 limit = is_wide ? G_MAXINT64 : G_MAXINT;
  gint64 number;

  if (!sg_number_parse_integer (text, -limit, limit, &number, error))
    {
      g_prefix_error (error, "--%s: ", entry->long_name);
      return FALSE;
    }

  if (is_wide)
    *(gint64 *) entry->arg_data = number;
  else
    *(int *) entry->arg_data = (int) number;

  return TRUE;
}

/* @typed has a value for each time that the option was given. */
static gboolean
store (const GOptionEntry *entry, GStrv typed, GError **error)
{
  const char *last = NULL;

  for (guint i = 0; typed[i] != NULL; i++)
    {
      g_autofree char *untrimmed = typed[i];

      last = typed[i] = sg_text_trim (untrimmed);
    }

  if (entry->arg == G_OPTION_ARG_STRING_ARRAY)
    *(GStrv *) entry->arg_data = g_strdupv (typed);
  else if (entry->arg == G_OPTION_ARG_STRING)
    *(char **) entry->arg_data = g_strdup (last);
  else
    return store_number (entry, last, error);

  return TRUE;
}

gboolean
sg_cli_options_parse (GOptionContext *context,
                      const GOptionEntry *entries,
                      guint n_entries,
                      char **argv,
                      GError **error)
{
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_autofree GOptionEntry *raw = g_new0 (GOptionEntry, n_entries + 1);
  g_autofree GStrv *typed = g_new0 (GStrv, n_entries);
  gboolean ok;

  for (guint i = 0; i < n_entries; i++)
    {
      raw[i] = entries[i];
      if (needs_conversion (&entries[i]))
        {
          raw[i].arg = G_OPTION_ARG_FILENAME_ARRAY;
          raw[i].arg_data = &typed[i];
        }
    }

  g_option_context_add_main_entries (context, raw, GETTEXT_PACKAGE);
  ok = g_option_context_parse_strv (context, &arguments, error);
  for (guint i = 0; i < n_entries; i++)
    {
      ok = ok && (typed[i] == NULL || store (&entries[i], typed[i], error));
      g_strfreev (typed[i]);
    }

  return ok;
}
