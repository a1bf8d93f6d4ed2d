#include "config.h"

#include "parser/sg-folder.h"

#include <dirent.h>
#include <glib/gstdio.h>
#include <string.h>

#include "parser/sg-paged-file.h"

/* Most file systems give the type with the name, which spares a call for each file. */
static void
sort_in (char *path, guint type, GPtrArray *files, GPtrArray *folders)
{
  GStatBuf info;

  if (type == DT_UNKNOWN && g_lstat (path, &info) == 0)
    type = IFTODT (info.st_mode);

  if (type == DT_DIR)
    g_ptr_array_add (folders, path);
  else if (type == DT_REG || (type == DT_LNK && g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    g_ptr_array_add (files, path);
  else
    g_free (path);
}

static gboolean
list_one (const char *folder, GPtrArray *files, GPtrArray *folders)
{
  DIR *dir = opendir (folder);
  const struct dirent *item;

  if (dir == NULL)
    return FALSE;

  while ((item = readdir (dir)) != NULL)
    if (item->d_name[0] != '.')
      sort_in (g_build_filename (folder, item->d_name, NULL), item->d_type, files, folders);

  closedir (dir);
  return TRUE;
}

static int
compare_naturally (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
sg_folder_list (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (path);

  if (!list_one (path, files, folders))
    {
      sg_paged_file_set_read_error (error, name);
      return NULL;
    }

  for (guint i = 0; i < folders->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      list_one (folders->pdata[i], files, folders);
    }

  g_ptr_array_sort (files, compare_naturally);
  return g_steal_pointer (&files);
}
