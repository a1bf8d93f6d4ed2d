#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Plays a JVM, towards a port on loopback. */

/* Returns a descriptor. */
int sg_sender_connect (guint16 port);

/* One whole connection. */
void sg_sender_send (guint16 port, gconstpointer data, gsize size);

/* Sends @data over each of @n_connections, @n_at_once of them at a time and interleaved. */
void sg_sender_send_many (guint16 port,
                          const GByteArray *data,
                          guint n_connections,
                          guint n_at_once);

G_END_DECLS
