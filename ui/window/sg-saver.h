#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Writes files in the background. A window that is asked to close waits for its saves, and stays
 * if one of them fails. */
#define SG_TYPE_SAVER (sg_saver_get_type ())
G_DECLARE_FINAL_TYPE (SgSaver, sg_saver, SG, SAVER, GObject)

typedef struct
{
  /* In a thread. Failures are told to the user. */
  gboolean (*write) (gpointer data, const char *path, GCancellable *cancellable, GError **error);

  /* Called if the window is still there, with the file's name for display. Returns FALSE if there
   * is something to read before the window closes. If NULL, the user is told that it was saved. */
  gboolean (*finish) (SgWindow *window, gpointer data, const char *name, const GError *error);

  GDestroyNotify free_data;
} SgSaveType;

/* Takes @data. */
void sg_saver_start (SgWindow *window, const SgSaveType *type, const char *path, gpointer data);

/* For the window, which makes its saver before anything else handles "close-request". */
SgSaver *sg_saver_new (SgWindow *window);

G_END_DECLS
