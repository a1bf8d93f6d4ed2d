#include "config.h"

#include "tests/support/sg-sender.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "parser/sg-spool.h"

/* What Graal buffers before it writes. */
#define PIECE_SIZE ((gsize) 256 * 1024)

int
sg_sender_connect (guint16 port)
{
  struct sockaddr_in address = {
    .sin_family = AF_INET,
    .sin_port = htons (port),
    .sin_addr.s_addr = htonl (INADDR_LOOPBACK),
  };
  int fd = socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

  g_assert_no_errno (setsockopt (fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof (int)));
  g_assert_no_errno (connect (fd, (struct sockaddr *) &address, sizeof address));
  return fd;
}

void
sg_sender_send (guint16 port, gconstpointer data, gsize size)
{
  int fd = sg_sender_connect (port);

  g_assert_true (sg_spool_write (fd, data, size));
  close (fd);
}

void
sg_sender_send_many (guint16 port, const GByteArray *data, guint n_connections, guint n_at_once)
{
  g_autofree int *fds = g_new (int, n_at_once);

  for (guint n_done = 0; n_done < n_connections; n_done += n_at_once)
    {
      guint n_now = MIN (n_at_once, n_connections - n_done);

      for (guint i = 0; i < n_now; i++)
        fds[i] = sg_sender_connect (port);

      for (gsize at = 0; at < data->len; at += PIECE_SIZE)
        for (guint i = 0; i < n_now; i++)
          g_assert_true (
              sg_spool_write (fds[i], data->data + at, MIN (PIECE_SIZE, data->len - at)));

      for (guint i = 0; i < n_now; i++)
        close (fds[i]);
    }
}
