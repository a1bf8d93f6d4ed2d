#pragma once

#include "parser/live/sg-inbox.h"

G_BEGIN_DECLS

/* The bytes of one connection, on their way into a file and from there into an inbox. */
typedef struct _SgReceiver SgReceiver;

/* In a folder, the document of a very large file stops with G_IO_ERROR_CANCELLED, while the file
 * itself goes on growing. */
typedef struct
{
  const char *folder;     /* keeps each connection for good; NULL for the spool */
  guint64 max_size;       /* of all that is in the spool together; 0 for no limit */
  const SgFormat *format; /* of every connection; NULL if the first bytes tell */
} SgStorage;

SgReceiver *sg_receiver_new (SgInbox *inbox,
                             const SgFormat *format,
                             const SgStorage *storage,
                             GError **error);

/* Fails if there is no room, which concerns all connections. */
gboolean sg_receiver_write (SgReceiver *self, const guint8 *data, gsize size, GError **error);

/* Says whether further bytes would serve no purpose. */
gboolean sg_receiver_is_refused (SgReceiver *self);

/* Frees it. @cause, which may be NULL, is the reason if the sender has not finished. */
void sg_receiver_end (SgReceiver *self, const GError *cause);

/* The bytes in the spool that belong to living documents. */
guint64 sg_receiver_get_spooled_size (void);

/* Brings a file that sg_spool_list_abandoned() named into the inbox. */
void sg_receiver_recover (SgInbox *inbox, const char *abandoned);

G_END_DECLS
