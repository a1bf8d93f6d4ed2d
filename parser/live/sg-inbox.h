#pragma once

#include "parser/bgv/sg-bgv-document.h"

G_BEGIN_DECLS

/* Where documents arrive that are made on other threads. It indexes growing dumps in the background
 * and emits, in the default main context and in order:
 *
 * "added" (SgDocument): it has its first entry, so its run is known.
 * "ended" (SgDocument): it is complete or stopped. One without entries ends without being added.
 * "withdrawn" (SgDocument): it has ended, and its file is gone or holds something else.
 * "failed" (GError): something went wrong that belongs to no document.
 *
 * Any thread may call any function. */

#define SG_TYPE_INBOX (sg_inbox_get_type ())
G_DECLARE_FINAL_TYPE (SgInbox, sg_inbox, SG, INBOX, GObject)

SgInbox *sg_inbox_new (void);

/* How many graphs have arrived, ever. */
guint sg_inbox_get_n_graphs (SgInbox *self);

/* Says whether nothing is waiting to be indexed or emitted. */
gboolean sg_inbox_is_idle (SgInbox *self);

/* Adds a document that needs no more indexing. */
void sg_inbox_add (SgInbox *self, SgDocument *document);

/* Takes back a document that sg_inbox_add() was given. */
void sg_inbox_withdraw (SgInbox *self, SgDocument *document);

/* Takes @error. */
void sg_inbox_fail (SgInbox *self, GError *error);

/* A dump that is still being written. None of these waits for the indexing. */
typedef struct _SgFeed SgFeed;

SgFeed *sg_inbox_open_feed (SgInbox *self,
                            const SgFormat *format,
                            SgPagedFile *source,
                            const char *path);
SgDocument *sg_feed_get_document (SgFeed *self);

/* More bytes are there. */
void sg_feed_grow (SgFeed *self);

/* No more are expected for a while, so memory can be given back. */
void sg_feed_rest (SgFeed *self);

/* No more will come. Frees the feed, and takes @cause, the reason if that is too early. */
void sg_feed_end (SgFeed *self, GError *cause);

/* Ends the feed, and takes its document back. */
void sg_feed_withdraw (SgFeed *self);

G_END_DECLS
