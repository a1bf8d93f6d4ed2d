#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* @paths holds at least one. */
typedef void (*SgFilesChosenFunc) (gpointer object, const char *const *paths);

/* A dialog over @parent's window, for the caller to set up further through GtkFileChooser. */
GtkFileChooser *sg_file_chooser_new (GtkWidget *parent,
                                     const char *title,
                                     GtkFileChooserAction action);

/* @patterns are globs with spaces between. */
void sg_file_chooser_add_filter (GtkFileChooser *self, const char *name, const char *patterns);

/* Takes @self and shows it. @chosen is called only if the user accepts while @object lives. */
void sg_file_chooser_run (GtkFileChooser *self, SgFilesChosenFunc chosen, gpointer object);

/* Makes a title fit for a file's name, and adds the extension, which has no dot. */
char *sg_file_name_from_title (const char *title, const char *extension);

G_END_DECLS
