#include "config.h"

#include "ui/window/sg-saver.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "ui/window/sg-window-private.h"

struct _SgSaver
{
  GObject parent_instance;

  SgWindow *window;   /* its owner */
  GPtrArray *awaited; /* of Save, borrowed */
  gboolean is_closing;
  GtkWindow *question; /* weak */
};

typedef struct
{
  const SgSaveType *type;
  gpointer data;
  char *path;
  SgWindow *window; /* weak */
  GCancellable *cancellable;
} Save;

G_DEFINE_FINAL_TYPE (SgSaver, sg_saver, G_TYPE_OBJECT)

static void
save_free (Save *save)
{
  /* One that was given up has let go of the application already. */
  if (!g_cancellable_is_cancelled (save->cancellable))
    g_application_release (g_application_get_default ());

  save->type->free_data (save->data);
  g_clear_weak_pointer (&save->window);
  g_object_unref (save->cancellable);
  g_free (save->path);
  g_free (save);
}

static void
save_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Save *save = data;
  GError *error = NULL;

  if (save->type->write (save->data, save->path, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* Says whether all went well. */
static gboolean
tell_outcome (Save *save, const GError *error)
{
  SgPage *page = sg_window_get_page (save->window);
  g_autofree char *name = g_filename_display_basename (save->path);

  if (error != NULL)
    sg_page_report (page, error);
  else if (save->type->finish == NULL)
    /* Translators: %s is a file name. */
    sg_page_tell (page, _ ("Saved “%s”"), name);

  return (save->type->finish == NULL ||
          save->type->finish (save->window, save->data, name, error)) &&
         error == NULL;
}

static void
finish_in_window (Save *save, const GError *error)
{
  g_autoptr (SgWindow) window = g_object_ref (save->window);
  SgSaver *self = window->saver;

  g_ptr_array_remove (self->awaited, save);
  if (!tell_outcome (save, error))
    self->is_closing = FALSE;

  if (self->question != NULL && (self->awaited->len == 0 || !self->is_closing))
    gtk_window_destroy (self->question);

  if (self->is_closing && self->awaited->len == 0)
    {
      self->is_closing = FALSE;
      gtk_window_close (GTK_WINDOW (window));
    }
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Save *save = user_data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (save->window != NULL)
    finish_in_window (save, error);
  else if (error != NULL && !g_cancellable_is_cancelled (save->cancellable))
    g_printerr ("%s\n", error->message);

  save_free (save);
}

void
sg_saver_start (SgWindow *window, const SgSaveType *type, const char *path, gpointer data)
{
  g_autoptr (GTask) task = NULL;
  Save *save;

  g_return_if_fail (SG_IS_WINDOW (window));
  g_return_if_fail (type != NULL && path != NULL);

  save = g_new (Save, 1);
  *save = (Save){ type, data, g_strdup (path), NULL, g_cancellable_new () };
  g_set_weak_pointer (&save->window, window);
  g_ptr_array_add (window->saver->awaited, save);
  g_application_hold (g_application_get_default ());

  task = g_task_new (NULL, save->cancellable, saved_cb, save);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, save, NULL);
  g_task_run_in_thread (task, save_worker);
}

static void
response_cb (SgSaver *self, const char *response, GtkWindow *dialog)
{
  self->is_closing = g_str_equal (response, "wait");
  if (!g_str_equal (response, "discard"))
    return;

  while (self->awaited->len > 0)
    {
      Save *save = g_ptr_array_steal_index_fast (self->awaited, 0);

      g_cancellable_cancel (save->cancellable);
      g_application_release (g_application_get_default ());
    }

  /* The dialog outlives the window, and GTK would leave it pointing there. */
  gtk_window_set_transient_for (dialog, NULL);
  gtk_window_close (GTK_WINDOW (self->window));
}

static void
ask_to_wait (SgSaver *self, const char *name)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self->window), _ ("Finish Saving?"), NULL));

  /* Translators: %s is a file name. */
  adw_message_dialog_format_body (dialog, _ ("“%s” is still being written."), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "wait", _ ("_Finish"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "wait", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "wait");
  adw_message_dialog_set_close_response (dialog, "cancel");
  sg_connect (dialog, "response", response_cb, self);

  g_set_weak_pointer (&self->question, GTK_WINDOW (dialog));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Most saves end in a moment, so only a second request offers to give them up. */
static gboolean
close_request_cb (SgSaver *self)
{
  g_autofree char *name = NULL;

  if (self->awaited->len == 0)
    return GDK_EVENT_PROPAGATE;

  name = g_filename_display_basename (((Save *) self->awaited->pdata[0])->path);
  if (!self->is_closing)
    /* Translators: %s is a file name. */
    sg_page_tell (sg_window_get_page (self->window), _ ("Closing once “%s” is saved…"), name);
  else if (self->question == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->question)))
    ask_to_wait (self, name);

  self->is_closing = TRUE;
  return GDK_EVENT_STOP;
}

/* A window can be destroyed without being asked. Its saves then go on without it. */
static void
unrealize_cb (SgSaver *self)
{
  for (guint i = 0; i < self->awaited->len; i++)
    g_clear_weak_pointer (&((Save *) self->awaited->pdata[i])->window);
  g_ptr_array_set_size (self->awaited, 0);
}

static void
sg_saver_finalize (GObject *object)
{
  SgSaver *self = SG_SAVER (object);

  g_clear_weak_pointer (&self->question);
  g_ptr_array_unref (self->awaited);

  G_OBJECT_CLASS (sg_saver_parent_class)->finalize (object);
}

static void
sg_saver_class_init (SgSaverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_saver_finalize;
}

static void
sg_saver_init (SgSaver *self)
{
  self->awaited = g_ptr_array_new ();
}

SgSaver *
sg_saver_new (SgWindow *window)
{
  SgSaver *self = g_object_new (SG_TYPE_SAVER, NULL);

  self->window = window;
  sg_connect (window, "close-request", close_request_cb, self);
  sg_connect (window, "unrealize", unrealize_cb, self);
  return self;
}
