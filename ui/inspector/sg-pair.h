#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Lays out a key, a value beside or below it, and a button at the end. A GtkBox would do, but it
 * searches for the width that a wrapping label needs at its height, and takes a second to do so for
 * one graph's properties. */
#define SG_TYPE_PAIR (sg_pair_get_type ())
G_DECLARE_FINAL_TYPE (SgPair, sg_pair, SG, PAIR, GtkWidget)

/* Takes the widgets. @key and @button may be NULL. */
GtkWidget *sg_pair_new (GtkWidget *key, GtkWidget *value, GtkWidget *button, gboolean is_stacked);

G_END_DECLS
