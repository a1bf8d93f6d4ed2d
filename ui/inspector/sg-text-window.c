#include "config.h"

#include "ui/inspector/sg-text-window.h"

#include "util/sg-text.h"

#define MARGIN 12

/* A text view lays out each line whole. */
#define MAX_LINE_LENGTH 1000

static GtkWidget *
make_view (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) shown = g_string_new (NULL);
  GtkWidget *view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, "left-margin", MARGIN,
                    "right-margin", MARGIN, "top-margin", MARGIN, "bottom-margin", MARGIN, NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line =
          sg_text_to_line (g_strdelimit (lines[i], "\t\r", ' '), MAX_LINE_LENGTH);

      g_string_append_printf (shown, "%s\n", line);
    }

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), shown->str, -1);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE, NULL);
}

void
sg_text_window_present (GtkWidget *origin, const char *title, const char *text)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWidget *window =
      g_object_new (ADW_TYPE_WINDOW, "title", title, "content", box, "transient-for",
                    gtk_widget_get_root (origin), "destroy-with-parent", TRUE, "default-width", 860,
                    "default-height", 640, NULL);

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), make_view (text));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, keys);
  gtk_window_present (GTK_WINDOW (window));
}
