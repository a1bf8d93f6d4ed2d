#include "config.h"

#include "util/sg-paths.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static char *
find_build_tree (const char *program_folder)
{
  g_autofree char *folder = g_strdup (program_folder);

  /* Programs are built one or two folders below the top. */
  for (int depth = 0; depth < 2; depth++)
    {
      char *parent = g_path_get_dirname (folder);
      g_autofree char *marker = g_build_filename (parent, "meson-info", NULL);

      g_free (folder);
      folder = parent;
      if (g_file_test (marker, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }

  return NULL;
}

/* Walks from the program's folder as one would from the configured bindir to @installed. */
static char *
relocate (const char *program_folder, const char *installed)
{
  g_auto (GStrv) from = g_strsplit (SG_BINDIR, "/", -1);
  g_auto (GStrv) to = g_strsplit (installed, "/", -1);
  g_autoptr (GString) path = g_string_new (program_folder);
  guint n_shared = 0;

  while (from[n_shared] != NULL && g_strcmp0 (from[n_shared], to[n_shared]) == 0)
    n_shared++;

  for (guint i = n_shared; from[i] != NULL; i++)
    g_string_append (path, "/..");
  for (guint i = n_shared; to[i] != NULL; i++)
    g_string_append_printf (path, "/%s", to[i]);

  return g_canonicalize_filename (path->str, NULL);
}

char *
sg_paths_make_absolute (const char *path, const char *folder)
{
  g_autofree char *base =
      g_path_is_absolute (path) ? g_strdup ("/") : g_canonicalize_filename (".", folder);
  g_autofree char *whole = g_build_filename (base, path, "/", NULL);
  const char *last = g_strrstr (whole, "/../");
  g_autofree char *head = last != NULL ? g_strndup (whole, last + strlen ("/..") - whole) : NULL;
  g_autofree char *parent = head != NULL ? realpath (head, NULL) : NULL;
  g_autofree char *resolved =
      parent != NULL ? g_build_filename (parent, whole + strlen (head), NULL) : NULL;

  return g_canonicalize_filename (resolved != NULL ? resolved : whole, NULL);
}

char *
sg_paths_find (const char *in_build_tree, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = NULL;
  g_autofree char *build_tree = NULL;

  if (program == NULL)
    return g_strdup (installed);

  folder = g_path_get_dirname (program);
  build_tree = find_build_tree (folder);
  if (build_tree != NULL)
    return g_build_filename (build_tree, in_build_tree, NULL);

  return relocate (folder, installed);
}

void
sg_paths_init_locale (void)
{
  g_autofree char *catalogues = sg_paths_find ("po", SG_LOCALEDIR);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
