#include "config.h"

#include "util/sg-parallel.h"

#include <sched.h>

typedef struct
{
  SgParallelFunc func;
  gpointer user_data;
  guint n_tasks;
  _Atomic guint next_task;
} Crew;

/* Before GLib 2.78, g_get_num_processors() also counts the cores that are out of bounds. */
static guint
count_cores (void)
{
  cpu_set_t cores;

  return sched_getaffinity (0, sizeof cores, &cores) == 0 ? (guint) CPU_COUNT (&cores)
                                                          : g_get_num_processors ();
}

static gpointer
task_worker (gpointer data)
{
  Crew *crew = data;

  for (guint task = crew->next_task++; task < crew->n_tasks; task = crew->next_task++)
    crew->func (task, crew->user_data);

  return NULL;
}

void
sg_parallel_run (guint n_tasks, SgParallelFunc func, gpointer user_data)
{
  Crew crew = { func, user_data, n_tasks, 1 };
  guint n_threads = n_tasks > 1 ? MIN (n_tasks, count_cores ()) : 1;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  /* A thread that cannot be had leaves its tasks to the others. */
  for (guint i = 1; i < n_threads; i++)
    g_ptr_array_add (threads, g_thread_try_new ("parallel", task_worker, &crew, NULL));

  if (n_tasks > 0)
    func (0, user_data);
  task_worker (&crew);

  for (guint i = 0; i < threads->len; i++)
    if (threads->pdata[i] != NULL)
      g_thread_join (threads->pdata[i]);
}
