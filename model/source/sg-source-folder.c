#include "config.h"

#include "model/source/sg-source-folder.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "model/source/sg-frame.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

#define MAX_LINE_LENGTH 400
#define MAX_LINES 1000000
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _SgSourceFolder
{
  GHashTable *paths_by_name; /* each a GPtrArray */
};

static void
add_file (SgSourceFolder *self, const char *name, char *path)
{
  GPtrArray *paths = g_hash_table_lookup (self->paths_by_name, name);

  if (paths == NULL)
    {
      paths = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (self->paths_by_name, g_strdup (name), paths);
    }

  g_ptr_array_add (paths, path);
}

/* Adds the folder's subfolders to @folders. Returns how many entries it has. */
static guint
list_folder (SgSourceFolder *self, const char *folder, GPtrArray *folders, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  guint n_entries = 0;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      n_entries++;
      if (*name == '.' || g_lstat (path, &status) != 0)
        continue;

      if (S_ISDIR (status.st_mode))
        g_ptr_array_add (folders, g_steal_pointer (&path));
      else
        add_file (self, name, g_steal_pointer (&path));
    }

  return n_entries;
}

SgSourceFolder *
sg_source_folder_new (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (SgSourceFolder) self = g_atomic_rc_box_new0 (SgSourceFolder);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (path);
  GError *failure = NULL;
  guint n_entries;

  self->paths_by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  n_entries = list_folder (self, path, folders, &failure);
  if (failure != NULL)
    {
      g_propagate_error (error, failure);
      return NULL;
    }

  for (guint i = 0; i < folders->len && n_entries <= SG_MAX_SOURCE_FILES; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;

      n_entries += list_folder (self, folders->pdata[i], folders, NULL);
    }

  if (n_entries <= SG_MAX_SOURCE_FILES)
    return g_steal_pointer (&self);

  g_set_error (error, SG_ERROR, SG_ERROR_LIMIT,
               /* Translators: %s is a folder's name. */
               _ ("“%s” holds too many files. Choose a folder nearer to the sources."), name);
  return NULL;
}

SgSourceFolder *
sg_source_folder_ref (SgSourceFolder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_source_folder_clear (gpointer data)
{
  SgSourceFolder *self = data;

  g_hash_table_unref (self->paths_by_name);
}

void
sg_source_folder_unref (SgSourceFolder *self)
{
  g_atomic_rc_box_release_full (self, sg_source_folder_clear);
}

/* Java's locations are bare file names, but the method's package says where the file belongs. */
static char *
guess_path (const SgSourcePosition *frame, const SgSourceLocation *location)
{
  g_autofree char *package = g_strdup (frame->method->text[SG_TEXT_MEDIUM]);

  if (strpbrk (location->uri, "/\\") != NULL)
    {
      char *path = g_uri_unescape_string (location->uri, NULL);

      return g_strdelimit (path != NULL ? path : g_strdup (location->uri), "\\", '/');
    }

  for (guint i = 0; i < 2; i++)
    {
      char *dot = strrchr (package, '.');

      *(dot != NULL ? dot : package) = '\0';
    }

  return g_strconcat ("/", g_strdelimit (package, ".", '/'), "/", location->uri, NULL);
}

static gsize
measure_shared_end (const char *a, const char *b)
{
  gsize a_length = strlen (a), b_length = strlen (b), n = 0;

  while (n < MIN (a_length, b_length) && a[a_length - 1 - n] == b[b_length - 1 - n])
    n++;

  return n;
}

static const char *
find_file (SgSourceFolder *self, const char *guess)
{
  g_autofree char *name = g_path_get_basename (guess);
  GPtrArray *paths = g_hash_table_lookup (self->paths_by_name, name);
  const char *best = NULL;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (best == NULL ||
        measure_shared_end (paths->pdata[i], guess) > measure_shared_end (best, guess))
      best = paths->pdata[i];

  return best;
}

gboolean
sg_source_folder_may_read (SgSourceFolder *self, const SgSourceLocation *location)
{
  return location != NULL && (self != NULL || location->text != NULL);
}

static char *
read_file (SgSourceFolder *self, const SgSourcePosition *frame, const SgSourceLocation *location)
{
  g_autofree char *guess = NULL;
  const char *path;
  char *contents = NULL;
  GStatBuf status;

  if (!sg_source_folder_may_read (self, location))
    return NULL;

  if (location->text != NULL)
    return g_strdup (location->text);

  guess = guess_path (frame, location);
  path = find_file (self, guess);
  if (path != NULL && g_stat (path, &status) == 0 && S_ISREG (status.st_mode) &&
      status.st_size <= SG_MAX_SOURCE_SIZE)
    g_file_get_contents (path, &contents, NULL, NULL);

  return contents;
}

/* Ends the line at @text, and moves on to the next. Returns NULL after the last. */
static char *
take_line (char **text)
{
  char *line = *text, *end = line + strcspn (line, "\r\n");

  if (*line == '\0')
    return NULL;

  *text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
  *end = '\0';
  return line;
}

char *
sg_source_folder_read_line (SgSourceFolder *self, const SgSourcePosition *frame)
{
  const SgSourceLocation *location = sg_frame_get_location (frame);
  g_autofree char *contents = read_file (self, frame, location);
  g_autofree char *trimmed = NULL;
  char *rest = contents, *line = contents;

  for (int i = 0; line != NULL && i < location->line; i++)
    line = take_line (&rest);

  if (line == NULL)
    return NULL;

  trimmed = sg_text_trim (g_strdelimit (line, "\t", ' '));
  return sg_text_to_line (trimmed, MAX_LINE_LENGTH);
}

GPtrArray *
sg_source_folder_read_lines (SgSourceFolder *self,
                             const SgSourcePosition *frame,
                             const SgSourceLocation *location)
{
  g_autofree char *contents = read_file (self, frame, location);
  char *rest = contents, *line;
  GPtrArray *lines;

  if (contents == NULL)
    return NULL;

  if (g_str_has_prefix (rest, BYTE_ORDER_MARK))
    rest += strlen (BYTE_ORDER_MARK);

  lines = g_ptr_array_new_with_free_func (g_free);
  while (lines->len < MAX_LINES && (line = take_line (&rest)) != NULL)
    {
      g_autofree char *start = g_strndup (line, MIN (strlen (line), 4 * (gsize) MAX_LINE_LENGTH));
      g_autoptr (GString) text = g_string_new (start);

      g_string_replace (text, "\t", "    ", 0);
      g_ptr_array_add (lines, sg_text_to_line (text->str, MAX_LINE_LENGTH));
    }

  return lines;
}
