#include "config.h"

#include "util/sg-child.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/sg-error.h"

#define PULSE_MILLISECONDS 20

/* A file, because writing to the pipe of a child that has crashed would raise SIGPIPE. */
static gboolean
set_input (GSubprocessLauncher *launcher, const char *input, GError **error)
{
  g_autoptr (GOutputStream) stream = NULL;
  int fd = memfd_create ("seaglass-input", MFD_CLOEXEC);

  if (fd < 0)
    {
      int code = errno;

      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
      return FALSE;
    }

  g_subprocess_launcher_take_stdin_fd (launcher, fd);
  stream = g_unix_output_stream_new (fd, FALSE);
  if (!g_output_stream_write_all (stream, input, strlen (input), NULL, NULL, error))
    return FALSE;

  lseek (fd, 0, SEEK_SET);

  return TRUE;
}

static GSubprocess *
start (const SgChild *self, const char *input, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

  if (!set_input (launcher, input, error))
    return NULL;

  return g_subprocess_launcher_spawn (launcher, error, self->path, self->argument, NULL);
}

static gboolean
wait_until_readable (const SgChild *self, GInputStream *stream, double deadline, GError **error)
{
  GPollFD readable = { g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (stream)), G_IO_IN, 0 };

  do
    {
      if (self->pulse != NULL)
        self->pulse (self->data);
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;

      if (g_get_monotonic_time () > deadline)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, self->too_slow);
          return FALSE;
        }
    }
  while (g_poll (&readable, 1, PULSE_MILLISECONDS) <= 0);

  return TRUE;
}

static GBytes *
read_reply (const SgChild *self, GInputStream *stream, double deadline, GError **error)
{
  g_autoptr (GByteArray) reply = g_byte_array_new ();

  while (reply->len <= self->max_reply_size)
    {
      guint8 buffer[1 << 14];
      gssize size;

      if (!wait_until_readable (self, stream, deadline, error))
        return NULL;

      size = g_input_stream_read (stream, buffer, sizeof buffer, self->cancellable, error);
      if (size < 0)
        return NULL;
      if (size == 0)
        return g_byte_array_free_to_bytes (g_steal_pointer (&reply));

      g_byte_array_append (reply, buffer, size);
    }

  g_set_error_literal (error, SG_ERROR, SG_ERROR_LIMIT, self->too_large);

  return NULL;
}

GBytes *
sg_child_ask (const SgChild *self, const char *input, GError **error)
{
  double deadline = g_get_monotonic_time () + self->max_seconds * G_USEC_PER_SEC;
  g_autoptr (GSubprocess) process = start (self, input, error);
  g_autoptr (GBytes) reply = NULL;

  if (process == NULL)
    {
      g_prefix_error_literal (error, self->not_started);
      return NULL;
    }

  /* The child's output closes only as it exits, when a signal no longer changes its status. */
  reply = read_reply (self, g_subprocess_get_stdout_pipe (process), deadline, error);
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);

  if (reply != NULL && !g_subprocess_get_successful (process))
    {
      g_set_error_literal (error, SG_ERROR, SG_ERROR_FAILED, self->crashed);
      return NULL;
    }

  return g_steal_pointer (&reply);
}
