#pragma once

#include "parser/live/sg-follower.h"
#include "parser/live/sg-listener.h"
#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* Brings what the listener and the followed folders deliver into a workspace. It belongs to the
 * main thread, and disposing of it stops them all.
 *
 * Signals:
 *   "changed"             listening or following began or ended, or a count moved
 *   "interrupted" (char *) listening stopped by itself, for this reason */
#define SG_TYPE_LIVE (sg_live_get_type ())
G_DECLARE_FINAL_TYPE (SgLive, sg_live, SG, LIVE, GObject)

SgLive *sg_live_new (SgWorkspace *workspace);

/* The page that the user works in. There must be one for as long as anything can arrive. */
void sg_live_set_page (SgLive *self, SgPage *page);

/* The page that first showed the newest graph goes on doing so, whichever the user turns to, until
 * it is released or following is switched on anew. */
void sg_live_release_page (SgLive *self, SgPage *page);

typedef enum
{
  SG_PORT_MAIN,     /* for producers that speak first */
  SG_PORT_GREETING, /* for those that wait to be greeted */
  SG_N_PORTS,
} SgPortKind;

/* The key of its number in the settings. */
const char *sg_live_get_port_key (SgPortKind kind);

/* Listens at the address in the settings, instead of on whichever port of that @kind it did. */
gboolean sg_live_listen (SgLive *self, SgPortKind kind, guint16 port, GError **error);
void sg_live_stop_listening (SgLive *self);

/* NULL unless listening. The first prefers the main port. */
SgListener *sg_live_get_listener (SgLive *self);
SgListener *sg_live_get_listener_of_kind (SgLive *self, SgPortKind kind);

/* The connections that are open, on any port. */
guint sg_live_get_n_open (SgLive *self);

/* Says whether it is listening, and nobody has connected since it began. */
gboolean sg_live_has_heard_nothing (SgLive *self);

/* Says whether other computers can connect. */
gboolean sg_live_is_exposed (SgLive *self);

void sg_live_follow (SgLive *self, const char *folder);
void sg_live_stop_following (SgLive *self);

/* Of SgFollower. */
const GPtrArray *sg_live_get_followers (SgLive *self);

/* Takes paths from sg_spool_list_abandoned(). */
void sg_live_recover (SgLive *self, const GPtrArray *abandoned);

/* Each counts from the last time that all was cleared. */
guint sg_live_get_n_graphs (SgLive *self);
guint sg_live_get_n_connections (SgLive *self);

/* The documents in the workspace that arrived by themselves. */
GPtrArray *sg_live_list_arrivals (SgLive *self);

/* Removes them from the workspace. */
void sg_live_clear (SgLive *self);

/* The graphs in the workspace that came over a connection and are in no file. */
guint sg_live_count_unsaved (SgLive *self);
guint sg_live_count_unsaved_in (const GPtrArray *documents);
void sg_live_mark_saved (SgDocument *document, guint graph_index);

G_END_DECLS
