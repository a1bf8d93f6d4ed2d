#include "config.h"

#include "executor/compare/sg-saved-tensors.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/sg-error.h"

/* Scripts replace what cannot be in a file's name, each in its own way. */
static char *
flatten (const char *name)
{
  g_autofree char *plain = g_strdelimit (g_strdup (name), "/\\:.- ", '_');

  return g_strdup (plain + strspn (plain, "_"));
}

/* A name that several values flatten to stands for none. */
static GHashTable *
index_flattened (const SgNamedValues *values)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < values->all->len; i++)
    {
      SgNamedValue *value = values->all->pdata[i];
      char *key = flatten (value->name);

      g_hash_table_insert (index, key, g_hash_table_contains (index, key) ? NULL : value);
    }

  return index;
}

static SgNamedValue *
find_numbered (const char *stem, const char *prefix, const GPtrArray *values)
{
  guint64 number;

  if (!g_str_has_prefix (stem, prefix) ||
      !g_ascii_string_to_unsigned (stem + strlen (prefix), 10, 0, G_MAXUINT, &number, NULL))
    return NULL;

  return number < values->len ? values->pdata[number] : NULL;
}

static SgNamedValue *
find_by_file_name (const SgNamedValues *values, GHashTable *flattened, const char *name)
{
  g_autofree char *stem = g_strndup (name, strrchr (name, '.') - name);
  g_autofree char *key = flatten (stem);

  return g_hash_table_lookup (values->by_name, stem)
             ?: find_numbered (stem, "output_", values->outputs)
             ?: find_numbered (stem, "input_", values->inputs)
                    ?: g_hash_table_lookup (flattened, key);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static GPtrArray *
list_files (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *shown = g_filename_display_name (folder);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  const char *name;

  if (dir == NULL)
    return NULL;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if ((g_str_has_suffix (name, ".npy") || g_str_has_suffix (name, ".pb")) &&
          g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (names, g_strdup (name));
    }

  if (names->len == 0)
    {
      /* Translators: %s is a folder. */
      g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” holds no .npy or .pb files"), shown);
      return NULL;
    }

  g_ptr_array_sort (names, compare_names);
  return g_steal_pointer (&names);
}

/* Takes @path. */
static void
add_path (SgSavedTensors *self, SgNamedValue *value, char *path)
{
  if (!g_hash_table_contains (self->paths, value))
    g_hash_table_insert (self->paths, value, g_ptr_array_new_with_free_func (g_free));

  g_ptr_array_add (g_hash_table_lookup (self->paths, value), path);
}

SgSavedTensors *
sg_saved_tensors_new (const SgTensorFolder *folder,
                      const SgNamedValues *values,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GPtrArray) names = list_files (folder->path, error);
  g_autoptr (GHashTable) flattened = index_flattened (values);
  SgSavedTensors *self;

  if (names == NULL)
    return NULL;

  self = g_new (SgSavedTensors, 1);
  self->paths = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->strays = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < names->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autofree char *path = g_build_filename (folder->path, names->pdata[i], NULL);
      g_autofree char *own_name = folder->read_name (path);
      SgNamedValue *value =
          own_name != NULL ? g_hash_table_lookup (values->by_name, own_name) : NULL;

      if (value == NULL)
        value = find_by_file_name (values, flattened, names->pdata[i]);

      if (value != NULL)
        add_path (self, value, g_steal_pointer (&path));
      else
        g_ptr_array_add (self->strays, g_filename_display_name (names->pdata[i]));
    }

  return self;
}

void
sg_saved_tensors_free (SgSavedTensors *self)
{
  g_hash_table_unref (self->paths);
  g_ptr_array_unref (self->strays);
  g_free (self);
}
