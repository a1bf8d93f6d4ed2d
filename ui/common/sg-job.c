#include "config.h"

#include "ui/common/sg-job.h"

typedef struct
{
  const SgJobType *type;
  GCancellable **slot;
  gpointer owner;
  gpointer data;
  GError *error;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  job->type->free_data (job->data);
  g_clear_error (&job->error);
  g_free (job);
}

static void
job_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (!g_cancellable_is_cancelled (cancellable))
    job->type->work (job->data, cancellable, &job->error);

  g_task_return_boolean (task, TRUE);
}

static void
job_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Job *job = user_data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  g_clear_object (job->slot);
  job->type->finish (job->owner, job->data, job->error);
}

void
sg_job_start (GCancellable **slot, const SgJobType *type, gpointer owner, gpointer data)
{
  Job *job = g_memdup2 (&(Job){ type, slot, owner, data }, sizeof (Job));
  g_autoptr (GTask) task = NULL;

  sg_job_cancel (slot);
  *slot = g_cancellable_new ();

  task = g_task_new (NULL, *slot, job_done_cb, job);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, job_worker);
}

void
sg_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
