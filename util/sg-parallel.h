#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef void (*SgParallelFunc) (guint task, gpointer user_data);

/* Runs tasks 0 to @n_tasks − 1 on as many cores as the caller may use, and waits for them. Task 0
 * runs in the calling thread. For the result to be the same on every machine, no task may wait for
 * another or read what another writes, and @n_tasks must depend on the work alone. */
void sg_parallel_run (guint n_tasks, SgParallelFunc func, gpointer user_data);

G_END_DECLS
