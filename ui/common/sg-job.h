#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Background work of which only the latest matters. Its owner keeps a slot, which is not NULL while
 * the job runs, and must cancel it before going away. */
typedef struct
{
  void (*work) (gpointer data, GCancellable *cancellable, GError **error); /* in a thread */
  void (*finish) (gpointer owner, gpointer data, const GError *error);     /* unless cancelled */
  GDestroyNotify free_data;                                                /* in any thread */
} SgJobType;

/* Cancels the job that is in @slot. Takes @data. */
void sg_job_start (GCancellable **slot, const SgJobType *type, gpointer owner, gpointer data);
void sg_job_cancel (GCancellable **slot);

G_END_DECLS
