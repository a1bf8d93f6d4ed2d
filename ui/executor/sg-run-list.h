#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A list of one-line rows whose text is asked for only as they come into sight.
 *
 * Signals: "picked" (guint position) when the user selects a row, and "activated" (guint position)
 * for a double click or Enter. */
#define SG_TYPE_RUN_LIST (sg_run_list_get_type ())
G_DECLARE_FINAL_TYPE (SgRunList, sg_run_list, SG, RUN_LIST, GtkBox)

typedef struct
{
  const char *icon_name; /* or NULL */
  const char *style;     /* a style class for the icon and the detail, or NULL */
  char *title;
  char *detail;
} SgRunRow;

/* Fills in @row, which is zeroed. */
typedef void (*SgRunRowFunc) (gpointer user_data, guint position, SgRunRow *row);

/* @hint shows while the list is empty. */
void sg_run_list_set_source (SgRunList *self,
                             SgRunRowFunc func,
                             gpointer user_data,
                             const char *hint);

/* Replaces all rows, or only adds those beyond the present length. */
void sg_run_list_reset (SgRunList *self, guint length);
void sg_run_list_grow (SgRunList *self, guint length);

/* Selects a row, or none for SG_NONE, without a signal, and scrolls to it. */
void sg_run_list_select (SgRunList *self, guint position);

G_END_DECLS
