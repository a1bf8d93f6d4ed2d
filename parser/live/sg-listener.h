#pragma once

#include "parser/live/sg-receiver.h"

G_BEGIN_DECLS

/* Accepts compilers' connections. One thread moves their bytes to disk and does nothing else, since
 * a compiler waits for as long as its socket is full. */
typedef struct _SgListener SgListener;

#define SG_LISTENER_DEFAULT_ADDRESS "127.0.0.1"
#define SG_LISTENER_DEFAULT_PORT 4445
#define SG_LISTENER_DEFAULT_C2_PORT 4444

/* Reads an address as a user types it: IPv4, IPv6 with or without brackets, or "localhost". */
GInetAddress *sg_listener_parse_address (const char *typed, GError **error);

/* Port 0 picks one. A port in use gives G_IO_ERROR_ADDRESS_IN_USE. If intake has to stop later, the
 * inbox emits "failed". */
SgListener *sg_listener_new (SgInbox *inbox,
                             GInetAddress *address,
                             guint16 port,
                             const SgStorage *storage,
                             GError **error);

/* Takes in what has been sent so far, and closes every connection. */
void sg_listener_free (SgListener *self);

guint16 sg_listener_get_port (SgListener *self);

/* "ADDRESS:PORT". */
const char *sg_listener_get_endpoint (SgListener *self);

gboolean sg_listener_has_failed (SgListener *self);
guint sg_listener_get_n_open (SgListener *self);
guint sg_listener_get_n_accepted (SgListener *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgListener, sg_listener_free)

G_END_DECLS
