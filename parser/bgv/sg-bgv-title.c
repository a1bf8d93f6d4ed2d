#include "config.h"

#include "parser/bgv/sg-bgv-title.h"

#include <string.h>

#include "model/sg-value.h"

char *
sg_bgv_title_shorten_class (const char *name)
{
  const char *dot = strrchr (name, '.');
  const char *start = dot != NULL ? dot + 1 : name;
  char *brief = g_strndup (start, *start == '$' ? strlen (start) : strcspn (start, "$"));

  if (g_str_has_suffix (brief, "Phase"))
    brief[strlen (brief) - strlen ("Phase")] = '\0';

  return brief;
}

/* Appends what the specifier at @start stands for, and returns its end. */
static const char *
append_specifier (const char *start, const GPtrArray *arguments, guint *next, GString *out)
{
  const char *digits_end = start + 1 + strspn (start + 1, "0123456789");
  gboolean is_numbered = *digits_end == '$' && digits_end > start + 1;
  const char *flags = is_numbered ? digits_end + 1 : start + 1;
  const char *conversion = flags + strspn (flags, "-#+,(.0123456789");
  guint64 index;

  if (*conversion == '%' || *conversion == 'n')
    {
      g_string_append_c (out, *conversion == '%' ? '%' : '\n');
      return conversion + 1;
    }

  if (!g_ascii_isalpha (*conversion))
    {
      g_string_append_len (out, start, conversion - start);
      return conversion;
    }

  index = is_numbered ? g_ascii_strtoull (start + 1, NULL, 10) - 1 : (*next)++;
  if (index < arguments->len)
    g_string_append (out, arguments->pdata[index]);
  else
    g_string_append_len (out, start, conversion + 1 - start);

  return conversion + 1;
}

char *
sg_bgv_title_format (int dump_id, const char *format, const GPtrArray *arguments)
{
  GString *title = g_string_new (NULL);
  const char *percent;
  guint next = 0;

  if (dump_id >= 0)
    g_string_append_printf (title, "%d: ", dump_id);

  while (arguments->len > 0 && title->len < SG_MAX_TEXT_LENGTH &&
         (percent = strchr (format, '%')) != NULL)
    {
      g_string_append_len (title, format, percent - format);
      format = append_specifier (percent, arguments, &next, title);
    }

  return g_string_free (g_string_append (title, format), FALSE);
}
