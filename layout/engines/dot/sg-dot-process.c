#include "config.h"

#include "layout/engines/dot/sg-dot-process.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/sg-error.h"

#define MAX_REPLY_SIZE (64 << 20)
#define PULSE_MILLISECONDS 20

/* A file, because writing to the pipe of a helper that has crashed would raise SIGPIPE. */
static gboolean
set_input (GSubprocessLauncher *launcher, const char *source, GError **error)
{
  g_autoptr (GOutputStream) stream = NULL;
  int fd = memfd_create ("seaglass-dot", MFD_CLOEXEC);

  if (fd < 0)
    {
      int code = errno;

      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
      return FALSE;
    }

  g_subprocess_launcher_take_stdin_fd (launcher, fd);
  stream = g_unix_output_stream_new (fd, FALSE);
  if (!g_output_stream_write_all (stream, source, strlen (source), NULL, NULL, error))
    return FALSE;

  lseek (fd, 0, SEEK_SET);

  return TRUE;
}

static GSubprocess *
start (const char *helper, const char *source, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  if (!set_input (launcher, source, error))
    return NULL;

  return g_subprocess_launcher_spawn (launcher, error, helper, NULL);
}

static gboolean
wait_until_readable (const SgLayoutJob *job, GInputStream *stream, double deadline, GError **error)
{
  GPollFD readable = { g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (stream)), G_IO_IN, 0 };

  do
    {
      sg_layout_job_report (job, -1);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        return FALSE;

      if (g_get_monotonic_time () > deadline)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                               _ ("Graphviz took too long to lay out the graph"));
          return FALSE;
        }
    }
  while (g_poll (&readable, 1, PULSE_MILLISECONDS) <= 0);

  return TRUE;
}

static GBytes *
read_reply (const SgLayoutJob *job, GInputStream *stream, double deadline, GError **error)
{
  g_autoptr (GByteArray) reply = g_byte_array_new ();

  while (reply->len <= MAX_REPLY_SIZE)
    {
      guint8 buffer[1 << 14];
      gssize size;

      if (!wait_until_readable (job, stream, deadline, error))
        return NULL;

      size = g_input_stream_read (stream, buffer, sizeof buffer, job->cancellable, error);
      if (size < 0)
        return NULL;
      if (size == 0)
        return g_byte_array_free_to_bytes (g_steal_pointer (&reply));

      g_byte_array_append (reply, buffer, size);
    }

  g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT, _ ("Graphviz’s layout is too large"));

  return NULL;
}

GBytes *
sg_dot_process_ask (const SgLayoutJob *job, const char *source, double max_seconds, GError **error)
{
  double deadline = g_get_monotonic_time () + max_seconds * G_USEC_PER_SEC;
  g_autoptr (GSubprocess) process = start (job->helper, source, error);
  g_autoptr (GBytes) reply = NULL;

  if (process == NULL)
    {
      g_prefix_error (error, _ ("Could not start Graphviz: "));
      return NULL;
    }

  /* The helper's output closes only as it exits, when a signal no longer changes its status. */
  reply = read_reply (job, g_subprocess_get_stdout_pipe (process), deadline, error);
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);

  if (reply != NULL && !g_subprocess_get_successful (process))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_FAILED,
                           _ ("Graphviz crashed while laying out the graph"));
      return NULL;
    }

  return g_steal_pointer (&reply);
}
