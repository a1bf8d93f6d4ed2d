#include "config.h"

#include "ui/workspace/sg-recent-files.h"

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-paths.h"

#define MAX_RECENT 8
#define MAX_LABEL_CHARS 56

static void
append_once (GPtrArray *uris, const char *uri)
{
  if (uris->len < MAX_RECENT && !g_ptr_array_find_with_equal_func (uris, uri, g_str_equal, NULL))
    g_ptr_array_add (uris, g_strdup (uri));
}

void
sg_recent_files_add (const char *const *paths)
{
  g_auto (GStrv) before = g_settings_get_strv (sg_settings_get (), "recent-files");
  g_autoptr (GPtrArray) after = g_ptr_array_new_null_terminated (MAX_RECENT, g_free, TRUE);

  for (guint i = g_strv_length ((GStrv) paths); i-- > 0 && after->len < MAX_RECENT;)
    {
      g_autofree char *path = sg_paths_make_absolute (paths[i], NULL);
      g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

      if (uri != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        append_once (after, uri);
    }

  for (guint i = 0; before[i] != NULL; i++)
    append_once (after, before[i]);

  g_settings_set_strv (sg_settings_get (), "recent-files", (const char *const *) after->pdata);
}

static void
append_item (GMenu *menu, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *label = sg_menu_label_from_text (name, MAX_LABEL_CHARS);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, "win.open-path", g_variant_new_bytestring (path));
  g_menu_append_item (menu, item);
}

static void
refill (GMenu *menu)
{
  g_auto (GStrv) uris = g_settings_get_strv (sg_settings_get (), "recent-files");

  g_menu_remove_all (menu);

  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL)
        append_item (menu, path);
    }
}

void
sg_recent_files_fill_menu (GMenu *menu)
{
  sg_connect (sg_settings_get (), "changed::recent-files", refill, menu);
  refill (menu);
}
