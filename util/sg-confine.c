#include "config.h"

#include "util/sg-confine.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* The pipe breaks when the parent ends, however it ends. */
static gpointer
watch_parent_worker (gpointer data)
{
  struct pollfd reply = { .fd = STDOUT_FILENO };

  while (poll (&reply, 1, -1) < 0 && errno == EINTR)
    ;

  _exit (EXIT_FAILURE);
}

void
sg_confine_self (guint64 max_memory)
{
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef SG_IS_SANITIZED
  setrlimit (RLIMIT_DATA, &(struct rlimit){ max_memory, max_memory });
#endif
  g_thread_unref (g_thread_new ("watch-parent", watch_parent_worker, NULL));
}
