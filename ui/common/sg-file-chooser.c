#include "config.h"

#include "ui/common/sg-file-chooser.h"

#define MAX_NAME_BYTES 120

typedef struct
{
  SgFilesChosenFunc chosen;
  GObject *object; /* weak */
} Receiver;

GtkFileChooser *
sg_file_chooser_new (GtkWidget *parent, const char *title, GtkFileChooserAction action)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (parent)), action, NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);

  return GTK_FILE_CHOOSER (dialog);
}

void
sg_file_chooser_add_filter (GtkFileChooser *self, const char *name, const char *patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) globs = g_strsplit (patterns, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; globs[i] != NULL; i++)
    gtk_file_filter_add_pattern (filter, globs[i]);
  gtk_file_chooser_add_filter (self, filter);
}

static void
response_cb (GtkFileChooser *self, int response, gpointer user_data)
{
  g_autofree Receiver *receiver = user_data;
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (self);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        g_ptr_array_add (paths, g_file_get_path (file));
    }

  if (paths->len > 0 && receiver->object != NULL)
    receiver->chosen (receiver->object, (const char *const *) paths->pdata);

  g_clear_weak_pointer (&receiver->object);
  g_object_unref (self);
}

void
sg_file_chooser_run (GtkFileChooser *self, SgFilesChosenFunc chosen, gpointer object)
{
  Receiver *receiver = g_new0 (Receiver, 1);

  receiver->chosen = chosen;
  g_set_weak_pointer (&receiver->object, object);
  g_signal_connect (self, "response", G_CALLBACK (response_cb), receiver);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self));
}

char *
sg_file_name_from_title (const char *title, const char *extension)
{
  GString *name = g_string_new (NULL);
  gboolean has_gap = FALSE;

  for (const char *at = title; *at != '\0' && name->len < MAX_NAME_BYTES;
       at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      gboolean is_kept = g_unichar_isalnum (character) || character == '_';

      if (is_kept && has_gap && name->len > 0)
        g_string_append_c (name, '-');
      if (is_kept)
        g_string_append_unichar (name, character);
      has_gap = !is_kept;
    }

  g_string_append_printf (name, "%s.%s", name->len > 0 ? "" : "graph", extension);

  return g_string_free (name, FALSE);
}
