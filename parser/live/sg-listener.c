#include "config.h"

#include "parser/live/sg-listener.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "util/sg-text.h"

#define BUFFER_SIZE ((gsize) 256 * 1024)
#define MAX_CONNECTIONS 2048

/* Each connection takes two descriptors, and the rest of the program needs some. */
#define DESCRIPTORS_PER_CONNECTION 3

/* How often connections that the indexer has given up on are looked for. */
#define TIDY_INTERVAL_MS 200

/* A sender that has not sent one byte for this long makes room for others, if there is none. */
#define PATIENCE (2 * G_TIME_SPAN_SECOND)

/* A sender that is only busy must not be greeted again: a byte that it leaves unread can reset the
 * connection when it closes. Only the end of what it sent is kept to tell by. */
#define SILENCE_MS 100
#define TAIL_SIZE 4096

/* Stopping takes in what is on its way, but a busy sender never runs dry. */
#define MAX_DRAIN_TIME (250 * G_TIME_SPAN_MILLISECOND)

enum
{
  POLL_STOP,
  POLL_ACCEPT,
  POLL_FIRST_CONNECTION,
};

typedef struct
{
  int fd;
  gint64 accept_time;
  SgReceiver *receiver; /* NULL until the first byte */
  GString *tail;        /* NULL unless its format may ask for another greeting */
  gint64 greeting_time; /* when to give that, or 0 */
} Connection;

struct _SgListener
{
  SgInbox *inbox;
  SgStorage storage;
  char *folder;
  char *endpoint;
  guint16 port;
  GCancellable *stop;
  GThread *thread;

  _Atomic gboolean has_failed;
  _Atomic guint n_open;
  _Atomic guint n_accepted;

  /* The thread's own. */
  GSocket *socket;
  GArray *connections;
  GArray *polls;
  guint max_connections;
  gboolean is_out_of_descriptors;
  GError *failure;
  guint8 buffer[BUFFER_SIZE];
};

static Connection *
get_connection (SgListener *self, guint index)
{
  return &g_array_index (self->connections, Connection, index);
}

static void
close_connection (SgListener *self, guint index, const GError *cause)
{
  Connection *connection = get_connection (self, index);

  if (connection->receiver != NULL)
    sg_receiver_end (connection->receiver, cause);

  if (connection->tail != NULL)
    g_string_free (connection->tail, TRUE);

  close (connection->fd);
  g_array_remove_index (self->connections, index);
  self->n_open--;
}

/* A socket has room for it, and one that has closed is noticed when it is read. */
static void
greet (SgListener *self, Connection *connection)
{
  const char *greeting = self->storage.format != NULL ? self->storage.format->greeting : NULL;

  if (greeting != NULL)
    send (connection->fd, greeting, strlen (greeting), MSG_NOSIGNAL);

  connection->greeting_time = 0;
}

static void
plan_greeting (SgListener *self, Connection *connection, gsize size)
{
  gsize n_new = MIN (size, TAIL_SIZE);
  GString *tail = connection->tail != NULL ? connection->tail : g_string_new (NULL);

  connection->tail =
      g_string_append_len (tail, (char *) self->buffer + size - n_new, (gssize) n_new);
  g_string_erase (tail, 0, (gssize) (tail->len - MIN (tail->len, TAIL_SIZE)));
  connection->greeting_time = self->storage.format->may_await_greeting (tail->str)
                                  ? g_get_monotonic_time () + SILENCE_MS * G_TIME_SPAN_MILLISECOND
                                  : 0;
}

/* One read for each turn keeps a fast sender from starving the others. Returns FALSE at the end. A
 * connection that breaks is no worse than one that closes: the scanner notices a cut. */
static gboolean
receive (SgListener *self, Connection *connection)
{
  gssize size = read (connection->fd, self->buffer, sizeof self->buffer);
  const SgFormat *format = self->storage.format;

  if (size <= 0)
    return size < 0 && (errno == EAGAIN || errno == EINTR);

  if (connection->receiver == NULL)
    connection->receiver = sg_receiver_new (
        self->inbox, format != NULL ? format : sg_format_for_connection (self->buffer, size),
        &self->storage, &self->failure);
  if (connection->receiver != NULL)
    sg_receiver_write (connection->receiver, self->buffer, size, &self->failure);
  if (format != NULL && format->may_await_greeting != NULL)
    plan_greeting (self, connection, size);

  return TRUE;
}

static gboolean
is_full (SgListener *self)
{
  return self->connections->len >= self->max_connections;
}

static gboolean
is_unwanted (SgListener *self, const Connection *connection)
{
  if (connection->receiver != NULL)
    return sg_receiver_is_refused (connection->receiver);

  return is_full (self) && g_get_monotonic_time () - connection->accept_time > PATIENCE;
}

static void
serve_connections (SgListener *self)
{
  guint index = 0;

  for (guint i = POLL_FIRST_CONNECTION; i < self->polls->len && self->failure == NULL; i++)
    {
      Connection *connection = get_connection (self, index);
      gboolean is_ready = g_array_index (self->polls, struct pollfd, i).revents != 0;

      if (!is_ready && connection->greeting_time != 0 &&
          g_get_monotonic_time () >= connection->greeting_time)
        greet (self, connection);

      if ((is_ready && !receive (self, connection)) || is_unwanted (self, connection))
        close_connection (self, index, NULL);
      else
        index++;
    }
}

/* Those that find no room wait in the system's queue. */
static void
accept_connections (SgListener *self)
{
  while (!is_full (self))
    {
      Connection connection = {
        accept4 (g_socket_get_fd (self->socket), NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC),
        g_get_monotonic_time (),
      };

      if (connection.fd < 0)
        {
          self->is_out_of_descriptors = errno == EMFILE || errno == ENFILE;
          return;
        }

      greet (self, &connection);
      g_array_append_val (self->connections, connection);
      self->n_open++;
      self->n_accepted++;
    }
}

static void
add_poll (SgListener *self, int fd)
{
  struct pollfd entry = { fd, POLLIN };

  g_array_append_val (self->polls, entry);
}

/* Given no @stop_fd it does not wait. Says whether anything was ready. */
static gboolean
take_turn (SgListener *self, int stop_fd)
{
  gboolean can_accept = !is_full (self) && !self->is_out_of_descriptors;
  int timeout = can_accept && self->connections->len == 0 ? -1 : TIDY_INTERVAL_MS;
  int n_ready;

  g_array_set_size (self->polls, 0);
  add_poll (self, stop_fd);
  add_poll (self, can_accept ? g_socket_get_fd (self->socket) : -1);
  for (guint i = 0; i < self->connections->len; i++)
    {
      add_poll (self, get_connection (self, i)->fd);
      if (get_connection (self, i)->greeting_time != 0)
        timeout = SILENCE_MS;
    }

  n_ready =
      poll ((struct pollfd *) self->polls->data, self->polls->len, stop_fd >= 0 ? timeout : 0);
  self->is_out_of_descriptors = FALSE;

  serve_connections (self);
  if (g_array_index (self->polls, struct pollfd, POLL_ACCEPT).revents != 0)
    accept_connections (self);

  return n_ready != 0;
}

static gpointer
listen_worker (gpointer data)
{
  SgListener *self = data;
  int stop_fd = g_cancellable_get_fd (self->stop);
  gint64 deadline;

  while (self->failure == NULL && !g_cancellable_is_cancelled (self->stop))
    take_turn (self, stop_fd);

  deadline = g_get_monotonic_time () + MAX_DRAIN_TIME;
  while (self->failure == NULL && take_turn (self, -1) && g_get_monotonic_time () < deadline)
    ;

  g_cancellable_release_fd (self->stop);
  g_clear_object (&self->socket);
  while (self->connections->len > 0)
    close_connection (self, 0, self->failure);

  if (self->failure != NULL)
    {
      self->has_failed = TRUE;
      sg_inbox_fail (self->inbox, g_steal_pointer (&self->failure));
    }

  return NULL;
}

GInetAddress *
sg_listener_parse_address (const char *typed, GError **error)
{
  g_autofree char *trimmed = sg_text_trim (typed);
  gboolean has_brackets = trimmed[0] == '[' && g_str_has_suffix (trimmed, "]");
  g_autofree char *bare = g_strndup (trimmed + has_brackets, strlen (trimmed) - 2 * has_brackets);
  GInetAddress *address = g_inet_address_new_from_string (
      g_ascii_strcasecmp (bare, "localhost") == 0 ? SG_LISTENER_DEFAULT_ADDRESS : bare);

  if (address == NULL)
    /* Translators: %s is what the user typed. */
    g_set_error (error, SG_ERROR, SG_ERROR_INVALID, _ ("“%s” is not an IP address"), trimmed);

  return address;
}

static char *
format_endpoint (GInetAddress *address, guint16 port)
{
  g_autofree char *host = g_inet_address_to_string (address);

  return g_strdup_printf (strchr (host, ':') != NULL ? "[%s]:%u" : "%s:%u", host, port);
}

static GSocket *
open_socket (GInetAddress *address, guint16 port, GError **error)
{
  g_autoptr (GSocketAddress) local = g_inet_socket_address_new (address, port);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GSocket) socket = g_socket_new (g_inet_address_get_family (address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, &failure);

  if (socket != NULL)
    g_socket_set_listen_backlog (socket, SOMAXCONN);
  if (socket != NULL && g_socket_bind (socket, local, TRUE, &failure) &&
      g_socket_listen (socket, &failure))
    return g_steal_pointer (&socket);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_set_error (error, failure->domain, failure->code,
                 _ ("Port %u is in use, perhaps by another graph viewer. Choose another port."),
                 port);
  else
    /* Translators: a port number, then the system's reason. */
    g_set_error (error, failure->domain, failure->code, _ ("Cannot listen on port %u: %s"), port,
                 failure->message);

  return NULL;
}

static guint
count_affordable_connections (void)
{
  struct rlimit limit = { RLIM_INFINITY };

  getrlimit (RLIMIT_NOFILE, &limit);
  return CLAMP (limit.rlim_cur / DESCRIPTORS_PER_CONNECTION, 1, MAX_CONNECTIONS);
}

SgListener *
sg_listener_new (SgInbox *inbox,
                 GInetAddress *address,
                 guint16 port,
                 const SgStorage *storage,
                 GError **error)
{
  g_autoptr (GSocket) socket = open_socket (address, port, error);
  g_autoptr (GSocketAddress) local =
      socket != NULL ? g_socket_get_local_address (socket, error) : NULL;
  SgListener *self;

  if (local == NULL)
    return NULL;

  self = g_new0 (SgListener, 1);
  self->inbox = g_object_ref (inbox);
  self->folder = g_strdup (storage->folder);
  self->storage = (SgStorage){ self->folder, storage->max_size, storage->format };
  self->port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (local));
  self->endpoint = format_endpoint (address, self->port);
  self->stop = g_cancellable_new ();
  self->socket = g_steal_pointer (&socket);
  self->connections = g_array_new (FALSE, FALSE, sizeof (Connection));
  self->polls = g_array_new (FALSE, FALSE, sizeof (struct pollfd));
  self->max_connections = count_affordable_connections ();
  self->thread = g_thread_new ("listener", listen_worker, self);
  return self;
}

void
sg_listener_free (SgListener *self)
{
  g_cancellable_cancel (self->stop);
  g_thread_join (self->thread);

  g_array_unref (self->connections);
  g_array_unref (self->polls);
  g_object_unref (self->stop);
  g_object_unref (self->inbox);
  g_free (self->endpoint);
  g_free (self->folder);
  g_free (self);
}

guint16
sg_listener_get_port (SgListener *self)
{
  return self->port;
}

const char *
sg_listener_get_endpoint (SgListener *self)
{
  return self->endpoint;
}

gboolean
sg_listener_has_failed (SgListener *self)
{
  return self->has_failed;
}

guint
sg_listener_get_n_open (SgListener *self)
{
  return self->n_open;
}

guint
sg_listener_get_n_accepted (SgListener *self)
{
  return self->n_accepted;
}
