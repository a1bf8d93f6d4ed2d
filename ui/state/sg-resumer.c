#include "config.h"

#include "ui/state/sg-resumer.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/notes/sg-state.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/state/sg-session.h"
#include "util/sg-error.h"

#define SAVE_DELAY_MS 400
#define MAX_EARLIER 8
#define MAX_LABEL_CHARS 40

/* One of the two files. */
typedef struct
{
  char *path;     /* NULL if it must not be written */
  GVariant *last; /* what was last read or handed to the writer */
  gboolean has_failed;
} Store;

struct _SgResumer
{
  GObject parent_instance;

  SgWorkspace *workspace; /* its owner */
  SgSession *session;
  Store sessions;
  Store notes;
  GPtrArray *earlier; /* the sessions that were set aside, the newest first */
  GMenu *menu;
  GThreadPool *writer;
  guint timer_id;
};

typedef struct
{
  GWeakRef resumer;
  Store *store;
  char *path;
  GVariant *state;
  GError *error;
} Write;

G_DEFINE_FINAL_TYPE (SgResumer, sg_resumer, G_TYPE_OBJECT)

static gboolean
written_cb (gpointer data)
{
  Write *write = data;
  g_autoptr (SgResumer) self = g_weak_ref_get (&write->resumer);

  /* Once, for the message itself is a change. */
  if (self != NULL && write->error != NULL && !write->store->has_failed)
    sg_workspace_report (self->workspace, write->error);
  if (self != NULL)
    write->store->has_failed = write->error != NULL;

  g_weak_ref_clear (&write->resumer);
  g_clear_error (&write->error);
  g_variant_unref (write->state);
  g_free (write->path);
  g_free (write);
  return G_SOURCE_REMOVE;
}

static void
write_worker (gpointer data, gpointer user_data)
{
  Write *write = data;

  sg_state_save (write->state, write->path, &write->error);
  g_idle_add_full (SG_PRIORITY_NEWS, written_cb, write, NULL);
}

/* Takes @floating. */
static void
put (SgResumer *self, Store *store, GVariant *floating)
{
  g_autoptr (GVariant) state = g_variant_ref_sink (floating);
  Write *write;

  if (store->path == NULL || (!store->has_failed && g_variant_equal (state, store->last)))
    return;

  g_variant_unref (store->last);
  store->last = g_variant_ref (state);

  write = g_new0 (Write, 1);
  g_weak_ref_init (&write->resumer, self);
  write->store = store;
  write->path = g_strdup (store->path);
  write->state = g_steal_pointer (&state);

  if (self->writer == NULL)
    self->writer = g_thread_pool_new (write_worker, NULL, 1, FALSE, NULL);
  g_thread_pool_push (self->writer, write, NULL);
}

/* What cannot be read is not overwritten: damage is moved aside, and anything else is left be. */
static void
open_store (SgResumer *self, Store *store, const char *folder, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *aside = NULL;

  store->path = g_build_filename (folder, "seaglass", name, NULL);
  store->last = sg_state_load (store->path, &error);
  if (store->last != NULL)
    return;

  sg_workspace_report (self->workspace, error);
  store->last = g_variant_ref_sink (g_variant_new ("a{sv}", NULL));
  aside = g_strconcat (store->path, ".damaged", NULL);
  if (!g_error_matches (error, SG_ERROR, SG_ERROR_DAMAGED) || g_rename (store->path, aside) != 0)
    g_clear_pointer (&store->path, g_free);
}

static gboolean
is_wanted (void)
{
  return g_settings_get_boolean (sg_settings_get (), "resume");
}

static void
save_session (SgResumer *self)
{
  GVariant *floating = is_wanted () ? sg_session_save (self->session) : NULL;
  g_autoptr (GVariant) session = floating != NULL ? g_variant_ref_sink (floating) : NULL;
  g_autoptr (GVariantDict) state = g_variant_dict_new (session);

  if (session == NULL)
    return;

  g_variant_dict_insert_value (state, "earlier",
                               g_variant_new_array (G_VARIANT_TYPE_VARDICT,
                                                    (GVariant **) self->earlier->pdata,
                                                    self->earlier->len));
  put (self, &self->sessions, g_variant_dict_end (state));
}

static void
save_notes (SgResumer *self, SgNotes *notes)
{
  put (self, &self->notes, sg_notes_save (notes));
}

static void
timer_cb (gpointer user_data)
{
  SgResumer *self = user_data;

  self->timer_id = 0;
  save_session (self);
}

/* Whatever is worth resuming is seen in a window, so each change of it paints a frame. */
static void
queue_save (SgResumer *self)
{
  if (self->timer_id == 0 && is_wanted ())
    self->timer_id = g_timeout_add_once (SAVE_DELAY_MS, timer_cb, self);
}

static void
finish_writing (SgResumer *self)
{
  if (self->writer != NULL)
    g_thread_pool_free (g_steal_pointer (&self->writer), FALSE, TRUE);
}

static char *
describe (GVariant *session)
{
  g_autoptr (GVariant) files = sg_state_get_array (session, "files", "a(ays)");
  guint n_more = g_variant_n_children (files) - 1;
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;
  const char *path;

  g_variant_get_child (files, 0, "(^&ay&s)", &path, NULL);
  name = g_filename_display_basename (path);
  label = sg_menu_label_from_text (name, MAX_LABEL_CHARS);
  if (n_more == 0)
    return g_steal_pointer (&label);

  /* Translators: a file name, and a number of other files. */
  return g_strdup_printf (ngettext ("%s and %u More", "%s and %u More", n_more), label, n_more);
}

static void
fill_menu (SgResumer *self)
{
  g_autoptr (GMenu) submenu = g_menu_new ();

  for (guint i = 0; i < self->earlier->len; i++)
    {
      g_autofree char *label = describe (self->earlier->pdata[i]);
      g_autofree char *action = g_strdup_printf ("win.resume(%u)", i);

      g_menu_append (submenu, label, action);
    }

  g_menu_remove_all (self->menu);
  if (self->earlier->len > 0)
    g_menu_append_submenu (self->menu, _ ("_Earlier Sessions"), G_MENU_MODEL (submenu));
}

/* Says whether it was worth it. */
static gboolean
set_aside (SgResumer *self, GVariant *session)
{
  g_autoptr (GVariant) files = sg_state_get_array (session, "files", "a(ays)");
  g_autoptr (GVariantDict) alone = g_variant_dict_new (session);

  if (g_variant_n_children (files) == 0 || self->earlier->len == MAX_EARLIER)
    return FALSE;

  g_variant_dict_remove (alone, "earlier");
  g_variant_dict_remove (alone, "version");
  g_ptr_array_add (self->earlier, g_variant_ref_sink (g_variant_dict_end (alone)));
  return TRUE;
}

static void
take_up (SgResumer *self, gboolean resumes)
{
  g_autoptr (GVariant) earlier = sg_state_get_array (self->sessions.last, "earlier", "aa{sv}");
  gboolean was_set_aside = !resumes && set_aside (self, self->sessions.last);

  for (gsize i = 0; i < g_variant_n_children (earlier); i++)
    {
      g_autoptr (GVariant) session = g_variant_get_child_value (earlier, i);

      set_aside (self, session);
    }

  fill_menu (self);
  if (resumes)
    sg_session_restore (self->session, self->sessions.last);
  else if (was_set_aside && g_variant_n_children (earlier) >= MAX_EARLIER)
    sg_workspace_tell (
        self->workspace,
        _ ("Your last tabs are under Open ▸ Earlier Sessions, in place of the oldest"));
  else if (was_set_aside)
    sg_workspace_tell (self->workspace, _ ("Your last tabs are under Open ▸ Earlier Sessions"));
}

static void
preference_changed_cb (SgResumer *self)
{
  if (is_wanted ())
    {
      queue_save (self);
      return;
    }

  g_ptr_array_set_size (self->earlier, 0);
  fill_menu (self);
  put (self, &self->sessions, g_variant_new ("a{sv}", NULL));
}

static void
sg_resumer_finalize (GObject *object)
{
  SgResumer *self = SG_RESUMER (object);

  g_clear_handle_id (&self->timer_id, g_source_remove);
  finish_writing (self);
  g_variant_unref (self->sessions.last);
  g_variant_unref (self->notes.last);
  g_free (self->sessions.path);
  g_free (self->notes.path);
  g_ptr_array_unref (self->earlier);
  g_object_unref (self->menu);

  G_OBJECT_CLASS (sg_resumer_parent_class)->finalize (object);
}

static void
sg_resumer_class_init (SgResumerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_resumer_finalize;
}

static void
sg_resumer_init (SgResumer *self)
{
  self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  self->menu = g_menu_new ();
}

static SgResumer *
get_resumer (SgWindow *window)
{
  return g_object_get_data (G_OBJECT (sg_window_get_workspace (window)), "sg-resumer");
}

static void
resume_cb (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SgResumer *self = get_resumer (window);
  guint index = g_variant_get_int32 (parameter);
  g_autoptr (GVariant) session = NULL;

  if (index >= self->earlier->len || sg_session_is_restoring (self->session))
    return;

  session = g_ptr_array_steal_index (self->earlier, index);
  sg_session_restore (self->session, session);
  fill_menu (self);
}

static void
realize_cb (SgResumer *self, GtkWidget *window)
{
  sg_connect (gtk_widget_get_frame_clock (window), "after-paint", queue_save, self);
}

static gboolean
close_request_cb (SgResumer *self, SgWindow *window)
{
  if (sg_window_is_last (window))
    save_session (self);

  return GDK_EVENT_PROPAGATE;
}

static void
watch_window (SgResumer *self, SgWindow *window)
{
  static const GActionEntry entries[] = { { "resume", resume_cb, "i" } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  sg_window_add_menu_section (window, SG_MENU_OPEN, G_MENU_MODEL (self->menu));
  sg_connect (window, "close-request", close_request_cb, self);
  sg_connect (window, "realize", realize_cb, self);
  if (gtk_widget_get_realized (GTK_WIDGET (window)))
    realize_cb (self, GTK_WIDGET (window));
}

void
sg_resumer_start (SgWindow *window, gboolean resumes)
{
  SgResumer *self = g_object_new (SG_TYPE_RESUMER, NULL);
  SgNotes *notes;

  self->workspace = sg_window_get_workspace (window);
  self->session = sg_window_get_session (window);
  g_object_set_data_full (G_OBJECT (self->workspace), "sg-resumer", self, g_object_unref);
  open_store (self, &self->notes, g_get_user_data_dir (), "notes");
  open_store (self, &self->sessions, g_get_user_state_dir (), "session");

  /* As it will be saved, so that an investigation's notes, which are not, cause no write. */
  notes = sg_workspace_get_notes (self->workspace);
  sg_notes_restore (notes, self->notes.last);
  g_variant_unref (self->notes.last);
  self->notes.last = g_variant_ref_sink (sg_notes_save (notes));

  sg_connect (notes, "changed", save_notes, self);
  sg_connect (sg_settings_get (), "changed::resume", preference_changed_cb, self);
  sg_connect (g_application_get_default (), "shutdown", finish_writing, self);
  watch_window (self, window);
  if (is_wanted ())
    take_up (self, resumes);
}

static AdwPreferencesGroup *
create_preferences (SgWindow *window)
{
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Starting"), NULL);
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Resume Where You Left Off"),
                                    "subtitle", _ ("When started without files"), NULL);

  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  adw_preferences_group_add (group, GTK_WIDGET (row));
  g_settings_bind (sg_settings_get (), "resume", toggle, "active", G_SETTINGS_BIND_DEFAULT);
  return group;
}

void
sg_resumer_install (SgWindow *window)
{
  sg_window_add_preferences (window, create_preferences);
  if (get_resumer (window) != NULL)
    watch_window (get_resumer (window), window);
}
