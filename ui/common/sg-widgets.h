#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Small conveniences that the widgets share. */

#define SG_RESOURCE(path) "/io/github/seaglass/Seaglass/" path

/* Calls @callback with @object first, for as long as the object lives. */
#define sg_connect(instance, signal, callback, object)                                             \
  g_signal_connect_object ((instance), (signal), G_CALLBACK (callback), (object), G_CONNECT_SWAPPED)

/* Labels of plain text at the start of their line. @css_class may be NULL. */
GtkWidget *sg_label_new_wrapping (const char *text, const char *css_class);
GtkWidget *sg_label_new_ellipsized (const char *text, const char *css_class);

/* For tooltips that are set often: on X11, GTK's own setter waits for the server several times. */
void sg_widget_set_tooltip (GtkWidget *widget, const char *text);

/* Use this to copy text: on X11, pasting a long one from gdk_clipboard_set_text() hangs GTK. */
void sg_widget_copy_text (GtkWidget *widget, const char *text);

/* Hands the focus to a sibling at once on hiding. GTK would do so in the next frame, and keeps the
 * widget for ever if another is hidden before that. */
void sg_widget_set_shown (GtkWidget *widget, gboolean is_shown);

/* A flat button with an icon, whose tooltip is also its accessible name. */
GtkWidget *sg_icon_button_new (const char *icon_name, const char *tooltip);

/* Adds an action that sets a property of @object. */
void sg_add_property_action (GActionMap *map,
                             const char *name,
                             gpointer object,
                             const char *property);

void sg_box_clear (GtkBox *box);

/* Plain text as a menu item's label, on one line and without a mnemonic. */
char *sg_menu_label_from_text (const char *text, gsize max_chars);

/* For a filter field: says whether @text holds @folded, which is from g_utf8_casefold(). */
gboolean sg_filter_matches (const char *folded, const char *text);

/* For a table whose @owner sorts the rows. Each column gets a factory, which has its number as the
 * data "column"; @bind is called with the owner, the list item and the factory. */
void sg_column_view_set_up (GtkColumnView *view, GCallback setup, GCallback bind, gpointer owner);

/* The column that the user sorts such a table by, or else @fallback. */
guint sg_column_view_get_order (GtkColumnView *view, guint fallback, gboolean *is_descending);

/* Brings a row of a list view or column view into view, once that is on show and has laid out its
 * rows. GTK_INVALID_LIST_POSITION withdraws the last request. */
void sg_list_scroll_to (GtkWidget *list, guint position);

/* Shows a popover menu that is parented to a widget at a point of that widget. */
void sg_popover_open_at (GtkWidget *popover, double x, double y);

G_END_DECLS
