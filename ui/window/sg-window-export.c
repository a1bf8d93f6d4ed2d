#include "config.h"

#include "ui/window/sg-window-private.h"

#include <glib/gi18n.h>

#include "layout/export/sg-export.h"
#include "ui/canvas/sg-tiles.h"
#include "ui/common/sg-file-chooser.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/window/sg-saver.h"

typedef struct
{
  SgScene *scene;
  SgStyle style;
  char *notice;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  sg_scene_unref (export->scene);
  sg_overlays_clear (&export->style.overlays);
  g_free (export->notice);
  g_free (export);
}

/* Returns NULL if nothing is on show. */
static Export *
new_export (SgWindow *self)
{
  SgScene *scene = sg_scene_provider_get_scene (sg_window_get_scene_provider (self));
  gboolean is_light = g_settings_get_boolean (sg_settings_get (), "export-light");
  SgOverlays overlays;
  Export *export;

  if (scene == NULL)
    return NULL;

  overlays = sg_page_get_overlays (self->page, scene->graph, SG_LAYER_SELECTION);
  export = g_new0 (Export, 1);
  export->scene = sg_scene_ref (scene);
  export->style = sg_style_for_theme (is_light ? SG_THEME_LIGHT : sg_settings_get_theme ());
  export->style.overlays = sg_scene_project (export->scene, &overlays);
  return export;
}

/* The clipboard would encode a texture on the main thread, so it gets the PNG ready-made. */
static void
copy_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  GError *error = NULL;
  cairo_surface_t *image =
      sg_export_to_image (export->scene, &export->style, &export->notice, &error);
  g_autoptr (GdkTexture) texture = image != NULL ? sg_texture_from_image (image) : NULL;

  if (texture != NULL)
    g_task_return_pointer (task, gdk_texture_save_to_png_bytes (texture),
                           (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void
copied_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SgPage) page = user_data;
  const Export *export = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (GdkContentProvider) content = NULL;

  if (png == NULL)
    {
      sg_page_report (page, error);
      return;
    }

  content = gdk_content_provider_new_for_bytes ("image/png", png);
  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), content);
  sg_page_tell (page, "%s", export->notice != NULL ? export->notice : _ ("Copied the picture"));
}

static gboolean
export_worker (gpointer data, const char *path, GCancellable *cancellable, GError **error)
{
  Export *export = data;

  return sg_export (export->scene, &export->style, path, &export->notice, error);
}

static gboolean
exported_cb (SgWindow *self, gpointer data, const char *name, const GError *error)
{
  const Export *export = data;

  if (error == NULL && export->notice != NULL)
    sg_page_tell (self->page, "%s", export->notice);
  else if (error == NULL)
    /* Translators: %s is a file name. */
    sg_page_tell (self->page, _ ("Exported “%s”"), name);

  return TRUE;
}

static void
path_chosen_cb (gpointer self, const char *const *paths)
{
  static const SgSaveType type = { export_worker, exported_cb, free_export };
  Export *export = new_export (self);

  if (export != NULL)
    sg_saver_start (self, &type, paths[0], export);
  else
    sg_page_tell (sg_window_get_page (self), _ ("There is no picture to export"));
}

static void
export_cb (GSimpleAction *action, GVariant *extension, gpointer self)
{
  const SgGraph *graph = sg_page_get_graph (sg_window_get_page (self));
  g_autofree char *title = g_strjoin (" ", gtk_window_get_title (self), graph->title, NULL);
  g_autofree char *name = sg_file_name_from_title (title, g_variant_get_string (extension, NULL));
  GtkFileChooser *chooser = sg_file_chooser_new (self, _ ("Export"), GTK_FILE_CHOOSER_ACTION_SAVE);

  gtk_file_chooser_set_current_name (chooser, name);
  sg_file_chooser_run (chooser, path_chosen_cb, self);
}

static void
copy_picture_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Export *export = new_export (self);
  g_autoptr (GTask) task = NULL;

  if (export == NULL)
    return;

  task = g_task_new (NULL, NULL, copied_cb, g_object_ref (sg_window_get_page (self)));
  g_task_set_task_data (task, export, free_export);
  g_task_run_in_thread (task, copy_worker);
}

static void
copy_text_cb (GSimpleAction *action, GVariant *text, gpointer self)
{
  sg_widget_copy_text (self, g_variant_get_string (text, NULL));
  sg_page_tell (sg_window_get_page (self), _ ("Copied"));
}

void
sg_window_init_exports (SgWindow *self)
{
  static const GActionEntry entries[] = {
    { "export", export_cb, "s" },
    { "copy-picture", copy_picture_cb },
    { "copy-text", copy_text_cb, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
