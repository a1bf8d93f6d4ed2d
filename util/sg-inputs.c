#include "config.h"

#include "util/sg-inputs.h"

#include <glib/gstdio.h>

/* Paths are kept and not inodes, since the number of a deleted file is soon used again. */
static GHashTable *n_uses_by_path;
static GMutex lock;

static void
count_use (const char *path, int change)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  int n_uses;

  if (n_uses_by_path == NULL)
    n_uses_by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  n_uses = GPOINTER_TO_INT (g_hash_table_lookup (n_uses_by_path, path)) + change;
  if (n_uses > 0)
    g_hash_table_insert (n_uses_by_path, g_strdup (path), GINT_TO_POINTER (n_uses));
  else
    g_hash_table_remove (n_uses_by_path, path);
}

static void
end_use (gpointer path)
{
  count_use (path, -1);
  g_free (path);
}

void
sg_inputs_add (const char *path, gpointer owner)
{
  count_use (path, 1);
  if (owner != NULL)
    g_object_set_data_full (owner, "sg-input", g_strdup (path), end_use);
}

/* A copy, so that a slow disk does not hold the lock. */
static GStrv
list_paths (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  g_autofree gpointer *paths =
      n_uses_by_path != NULL ? g_hash_table_get_keys_as_array (n_uses_by_path, NULL) : NULL;

  return g_strdupv ((char **) paths);
}

gboolean
sg_inputs_contain (const char *path)
{
  g_auto (GStrv) inputs = NULL;
  GStatBuf file, input;

  if (g_stat (path, &file) != 0)
    return FALSE;

  inputs = list_paths ();
  for (guint i = 0; inputs != NULL && inputs[i] != NULL; i++)
    if (g_stat (inputs[i], &input) == 0 && input.st_dev == file.st_dev &&
        input.st_ino == file.st_ino)
      return TRUE;

  return FALSE;
}
