#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A titled list of rows in the inspector. It hides while it has none. */
#define SG_TYPE_SECTION (sg_section_get_type ())
G_DECLARE_FINAL_TYPE (SgSection, sg_section, SG, SECTION, GtkBox)

typedef GtkWidget *(*SgMakeRowFunc) (guint index, gpointer user_data);

SgSection *sg_section_new (const char *title);
void sg_section_set_title (SgSection *self, const char *title);

/* How many rows sg_section_set_rows() shows before more are asked for. */
void sg_section_set_first_page (SgSection *self, guint n_rows);

void sg_section_clear (SgSection *self);
void sg_section_append (SgSection *self, GtkWidget *row);

/* Replaces the rows. There may be any number, since they are made a page at a time, on request. */
void sg_section_set_rows (SgSection *self,
                          guint n_rows,
                          SgMakeRowFunc make_row,
                          gpointer user_data,
                          GDestroyNotify free_user_data);

/* A row with a key and a text that can be selected and copied. */
GtkWidget *sg_value_row_new (const char *key, const char *text);

/* A row that is a button, with a key and a link's text. */
GtkWidget *sg_link_row_new (const char *key, const char *text);

/* A value row and, for a text of many lines, a link that opens it in a window. */
GtkWidget *sg_text_row_new (const char *key, const char *text);

G_END_DECLS
