#include "config.h"

#include "parser/spirv/sg-spirv-sources.h"

#include <stdlib.h>
#include <string.h>

/* In all files. A short directive can skip any number of lines. */
#define MAX_LINES (1 << 22)

struct _SgSpirvSources
{
  GHashTable *files;   /* by name, arrays of lines that may be NULL */
  GStringChunk *texts; /* which the lines point into */
  GRegex *directive;
  guint n_lines;
};

typedef struct
{
  GPtrArray *file;
  guint line;    /* of the next one; 0 if that is not known */
  guint depth;   /* of #if */
  gboolean lags; /* before GLSL 3.30, a directive gives its own number and not the next line's */
} Place;

/* Stands where two different lines have one number. */
static const char contested[] = "";

SgSpirvSources *
sg_spirv_sources_new (void)
{
  SgSpirvSources self = {
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
    g_string_chunk_new (4096),
    g_regex_new ("^\\s*#\\s*(\\w+)(?:\\s+([0-9]{1,9})(?:\\s+\"(.*?)\")?)?", 0, 0, NULL),
  };

  return g_memdup2 (&self, sizeof self);
}

static GPtrArray *
ensure_file (SgSpirvSources *self, const char *name)
{
  if (!g_hash_table_contains (self->files, name))
    g_hash_table_insert (self->files, g_strdup (name), g_ptr_array_new ());

  return g_hash_table_lookup (self->files, name);
}

static gboolean
has_code (const char *line)
{
  line += strspn (line, " \t\r");
  return *line != '\0' && *line != '#' && !g_str_has_prefix (line, "//");
}

/* A preamble of comments and definitions gives way to the lines that are counted after it. */
static void
put_line (SgSpirvSources *self, GPtrArray *file, guint number, const char *line)
{
  const char **slot;

  if (number > file->len)
    {
      if (number - file->len > MAX_LINES - self->n_lines)
        return;
      self->n_lines += number - file->len;
      g_ptr_array_set_size (file, (int) number);
    }

  slot = (const char **) &file->pdata[number - 1];
  if (*slot == NULL || (*slot != contested && !has_code (*slot)))
    *slot = line;
  else if (has_code (line) && !g_str_equal (*slot, line))
    *slot = contested;
}

/* NULL for a group that is not there, which GLib may also give as empty. */
static char *
fetch (const GMatchInfo *match, int group)
{
  g_autofree char *text = g_match_info_fetch (match, group);

  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static void
follow_directive (SgSpirvSources *self, Place *place, const char *line)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *word = NULL, *digits = NULL, *file = NULL;
  guint number;

  if (strchr (line, '#') == NULL || !g_regex_match (self->directive, line, 0, &match))
    return;

  word = fetch (match, 1);
  digits = fetch (match, 2);
  file = fetch (match, 3);
  number = digits != NULL ? strtoul (digits, NULL, 10) : 0;

  if (g_str_has_prefix (word, "if"))
    place->depth++;
  else if (g_str_equal (word, "endif") && place->depth > 0)
    place->depth--;
  else if (g_str_equal (word, "version"))
    place->lags = number < 300;
  else if (g_str_equal (word, "line"))
    {
      /* A condition or a macro would need the preprocessor. */
      place->line = place->depth == 0 && digits != NULL ? number + place->lags : 0;
      if (place->depth == 0 && file != NULL)
        place->file = ensure_file (self, file);
    }
}

void
sg_spirv_sources_add (SgSpirvSources *self, const char *file, const char *text)
{
  char *rest = g_string_chunk_insert (self->texts, text);
  Place place = { ensure_file (self, file), 1 };

  while (rest != NULL && *rest != '\0')
    {
      const char *line = strsep (&rest, "\n");

      if (place.line > 0)
        put_line (self, place.file, place.line++, line);
      follow_directive (self, &place, line);
    }
}

static char *
join_lines (const GPtrArray *lines)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    g_string_append_c (g_string_append (text, lines->pdata[i] != NULL ? lines->pdata[i] : ""),
                       '\n');

  return g_string_free (text, FALSE);
}

GHashTable *
sg_spirv_sources_finish (SgSpirvSources *self)
{
  GHashTable *texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  GPtrArray *lines;
  char *name;

  g_hash_table_iter_init (&iter, self->files);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &lines))
    if (lines->len > 0)
      g_hash_table_insert (texts, g_strdup (name), join_lines (lines));

  g_hash_table_unref (self->files);
  g_string_chunk_free (self->texts);
  g_regex_unref (self->directive);
  g_free (self);
  return texts;
}
