#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Wraps a GtkPaned whose one child does not resize, and keeps that child's size in the integer
 * setting that the property "key" names. In a small window the child gives way, without the
 * setting being lost. */
#define SG_TYPE_SPLIT (sg_split_get_type ())
G_DECLARE_FINAL_TYPE (SgSplit, sg_split, SG, SPLIT, GtkWidget)

G_END_DECLS
