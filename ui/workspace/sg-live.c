#include "config.h"

#include "ui/workspace/sg-live.h"

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-paths.h"

/* How often the counts are brought up to date, and the newest graph is shown. */
#define TICK_MS 250

#define GIBIBYTE ((guint64) 1 << 30)

struct _SgLive
{
  GObject parent_instance;

  SgWorkspace *workspace;
  SgPage *page; /* weak, as is the next */
  SgPage *following;
  SgInbox *inbox;
  SgListener *listeners[SG_N_PORTS];
  gboolean is_exposed[SG_N_PORTS];
  GPtrArray *followers;
  SgDocument *newest;   /* has a graph that arrived since the last tick */
  GPtrArray *withdrawn; /* to be closed at the next tick */
  guint tick_id;

  /* If the document on show is withdrawn, the next copy of its file takes over. */
  struct
  {
    char *path;
    guint graph_index;
    const SgEntry *entry; /* on show unless the user has moved on; only to be compared */
  } place;

  guint n_graphs_cleared;
  guint n_connections_cleared;
  guint n_earlier_connections; /* of listeners that are gone */
};

/* What is kept with each document that arrived. */
typedef struct
{
  guint n_graphs_seen;
  gboolean is_withdrawn;
  GHashTable *saved; /* graph indexes, or NULL */
} Arrival;

static guint changed_signal;
static guint interrupted_signal;

G_DEFINE_FINAL_TYPE (SgLive, sg_live, G_TYPE_OBJECT)

static void
arrival_free (gpointer data)
{
  Arrival *arrival = data;

  g_clear_pointer (&arrival->saved, g_hash_table_unref);
  g_free (arrival);
}

static Arrival *
get_arrival (SgDocument *document)
{
  return g_object_get_data (G_OBJECT (document), "sg-arrival");
}

static guint
add_up (SgLive *self, guint (*count) (SgListener *listener))
{
  guint total = 0;

  for (guint kind = 0; kind < SG_N_PORTS; kind++)
    if (self->listeners[kind] != NULL)
      total += count (self->listeners[kind]);

  return total;
}

static guint
count_failure (SgListener *listener)
{
  return sg_listener_has_failed (listener);
}

static void
close_port (SgLive *self, SgPortKind kind)
{
  if (self->listeners[kind] != NULL)
    self->n_earlier_connections += sg_listener_get_n_accepted (self->listeners[kind]);

  g_clear_pointer (&self->listeners[kind], sg_listener_free);
  self->is_exposed[kind] = FALSE;
}

static void
release_following (SgLive *self)
{
  g_clear_weak_pointer (&self->following);
}

static void
show_newest (SgLive *self)
{
  SgPage *page = self->following != NULL ? self->following : self->page;
  g_autoptr (SgDocument) document = NULL;

  if (sg_page_is_loading (page) && !sg_page_is_asleep (page))
    return;

  document = g_steal_pointer (&self->newest);
  if (document == NULL || !sg_workspace_has_document (self->workspace, document) ||
      !g_settings_get_boolean (sg_settings_get (), "follow-newest"))
    return;

  g_set_weak_pointer (&self->following, page);
  sg_page_show (page, document,
                sg_document_get_graph_entry (document, sg_document_get_n_graphs (document) - 1));
}

static void
close_withdrawn (SgLive *self)
{
  gboolean is_in_place = sg_page_get_entry (self->page) == self->place.entry;

  sg_workspace_remove_documents (self->workspace, (SgDocument **) self->withdrawn->pdata,
                                 self->withdrawn->len);
  g_ptr_array_set_size (self->withdrawn, 0);

  if (is_in_place)
    self->place.entry = sg_page_get_entry (self->page);
  else
    g_clear_pointer (&self->place.path, g_free);
}

static gboolean
tick_cb (gpointer user_data)
{
  SgLive *self = user_data;

  close_withdrawn (self);
  show_newest (self);
  g_signal_emit (self, changed_signal, 0);

  if (sg_live_get_listener (self) != NULL || self->newest != NULL)
    return G_SOURCE_CONTINUE;

  self->tick_id = 0;
  return G_SOURCE_REMOVE;
}

static void
keep_ticking (SgLive *self)
{
  if (self->tick_id == 0)
    self->tick_id = g_timeout_add (TICK_MS, tick_cb, self);
}

static void
return_to_place (SgLive *self, SgDocument *document, guint n_graphs)
{
  if (self->place.path == NULL ||
      g_strcmp0 (self->place.path, sg_document_get_path (document)) != 0 ||
      sg_page_get_entry (self->page) != self->place.entry)
    return;

  if (self->place.graph_index < n_graphs)
    g_clear_pointer (&self->place.path, g_free);

  self->place.entry =
      sg_document_get_graph_entry (document, MIN (self->place.graph_index, n_graphs - 1));
  sg_page_show (self->page, document, self->place.entry);
}

/* A document that the user removed comes back if it grows, as its new graphs need a place. */
static void
document_changed_cb (SgLive *self, SgDocument *document)
{
  guint n_graphs = sg_document_get_n_graphs (document);
  Arrival *arrival = get_arrival (document);

  if (n_graphs == arrival->n_graphs_seen || arrival->is_withdrawn)
    return;

  arrival->n_graphs_seen = n_graphs;
  if (!sg_workspace_has_document (self->workspace, document))
    sg_workspace_add_document (self->workspace, document, SG_ORIGIN_LIVE);

  return_to_place (self, document, n_graphs);
  g_set_object (&self->newest, document);
  keep_ticking (self);
}

static void
withdrawn_cb (SgLive *self, SgDocument *document)
{
  Arrival *arrival = get_arrival (document);

  if (arrival == NULL || arrival->is_withdrawn)
    return;

  arrival->is_withdrawn = TRUE;
  if (!sg_workspace_has_document (self->workspace, document))
    return;

  if (document == sg_page_get_document (self->page))
    {
      g_free (self->place.path);
      self->place.path = g_strdup (sg_document_get_path (document));
      self->place.entry = sg_page_get_entry (self->page);
      self->place.graph_index = self->place.entry->graph_index;
    }

  /* Some of its graphs may have been cleared before. */
  self->n_graphs_cleared += MIN (sg_document_get_n_graphs (document), sg_live_get_n_graphs (self));
  g_ptr_array_add (self->withdrawn, g_object_ref (document));
  keep_ticking (self);
}

static gboolean
is_outdated (SgDocument *document)
{
  return g_error_matches (sg_document_get_error (document), SG_ERROR, SG_ERROR_CHANGED);
}

static void
added_cb (SgLive *self, SgDocument *document)
{
  SgDocument *earlier =
      sg_workspace_find_document (self->workspace, SG_ORIGIN_LIVE, sg_document_get_path (document));

  /* A folder that is followed anew brings all its files again. */
  if (earlier != NULL && !is_outdated (document))
    withdrawn_cb (self, earlier);

  g_object_set_data_full (G_OBJECT (document), "sg-arrival", g_new0 (Arrival, 1), arrival_free);
  sg_workspace_add_document (self->workspace, document, SG_ORIGIN_LIVE);
  sg_connect (document, "changed", document_changed_cb, self);
  document_changed_cb (self, document);
}

static void
ended_cb (SgLive *self, SgDocument *document)
{
  const GError *error = sg_document_get_error (document);

  /* The outline marks a document that has entries; one without would go unexplained. */
  if (error != NULL && !is_outdated (document) && get_arrival (document) == NULL)
    sg_workspace_report (self->workspace, error);
}

static void
failed_cb (SgLive *self, const GError *error)
{
  if (add_up (self, count_failure) == 0)
    {
      sg_workspace_report (self->workspace, error);
      return;
    }

  sg_live_stop_listening (self);
  g_signal_emit (self, interrupted_signal, 0, error->message);
}

static void
sg_live_dispose (GObject *object)
{
  SgLive *self = SG_LIVE (object);

  for (guint kind = 0; kind < SG_N_PORTS; kind++)
    close_port (self, kind);
  g_ptr_array_set_size (self->followers, 0);
  g_clear_handle_id (&self->tick_id, g_source_remove);
  g_clear_object (&self->newest);

  G_OBJECT_CLASS (sg_live_parent_class)->dispose (object);
}

static void
sg_live_finalize (GObject *object)
{
  SgLive *self = SG_LIVE (object);

  g_ptr_array_unref (self->followers);
  g_ptr_array_unref (self->withdrawn);
  g_free (self->place.path);
  g_object_unref (self->inbox);
  g_clear_weak_pointer (&self->page);
  g_clear_weak_pointer (&self->following);

  G_OBJECT_CLASS (sg_live_parent_class)->finalize (object);
}

static void
sg_live_class_init (SgLiveClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sg_live_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_live_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  interrupted_signal = g_signal_new ("interrupted", SG_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sg_live_init (SgLive *self)
{
  self->followers = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_follower_free);
  self->withdrawn = g_ptr_array_new_with_free_func (g_object_unref);
  self->inbox = sg_inbox_new ();
  sg_connect (sg_settings_get (), "changed::follow-newest", release_following, self);
  sg_connect (self->inbox, "added", added_cb, self);
  sg_connect (self->inbox, "ended", ended_cb, self);
  sg_connect (self->inbox, "withdrawn", withdrawn_cb, self);
  sg_connect (self->inbox, "failed", failed_cb, self);
}

SgLive *
sg_live_new (SgWorkspace *workspace)
{
  SgLive *self = g_object_new (SG_TYPE_LIVE, NULL);

  self->workspace = workspace;
  sg_connect (sg_workspace_get_documents (workspace), "items-changed", keep_ticking, self);
  return self;
}

void
sg_live_set_page (SgLive *self, SgPage *page)
{
  g_return_if_fail (SG_IS_LIVE (self));
  g_return_if_fail (sg_page_get_workspace (page) == self->workspace);

  g_set_weak_pointer (&self->page, page);
}

void
sg_live_release_page (SgLive *self, SgPage *page)
{
  g_return_if_fail (SG_IS_LIVE (self));

  if (page == self->following)
    release_following (self);
}

const char *
sg_live_get_port_key (SgPortKind kind)
{
  return kind == SG_PORT_MAIN ? "listen-port" : "c2-port";
}

gboolean
sg_live_listen (SgLive *self, SgPortKind kind, guint16 port, GError **error)
{
  g_autofree char *host = g_settings_get_string (sg_settings_get (), "listen-address");
  g_autoptr (GInetAddress) address = sg_listener_parse_address (host, error);
  SgStorage storage = { NULL, g_settings_get_int (sg_settings_get (), "spool-limit") * GIBIBYTE,
                        kind == SG_PORT_GREETING ? sg_format_get_greeted () : NULL };

  g_return_val_if_fail (SG_IS_LIVE (self), FALSE);

  if (address == NULL)
    return FALSE;

  close_port (self, kind);
  release_following (self);
  self->listeners[kind] = sg_listener_new (self->inbox, address, port, &storage, error);
  self->is_exposed[kind] =
      self->listeners[kind] != NULL && !g_inet_address_get_is_loopback (address);

  keep_ticking (self);
  g_signal_emit (self, changed_signal, 0);
  return self->listeners[kind] != NULL;
}

void
sg_live_stop_listening (SgLive *self)
{
  g_return_if_fail (SG_IS_LIVE (self));

  if (sg_live_get_listener (self) == NULL)
    return;

  for (guint kind = 0; kind < SG_N_PORTS; kind++)
    close_port (self, kind);
  g_signal_emit (self, changed_signal, 0);
}

SgListener *
sg_live_get_listener (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), NULL);

  return self->listeners[self->listeners[SG_PORT_MAIN] != NULL ? SG_PORT_MAIN : SG_PORT_GREETING];
}

SgListener *
sg_live_get_listener_of_kind (SgLive *self, SgPortKind kind)
{
  g_return_val_if_fail (SG_IS_LIVE (self), NULL);

  return self->listeners[kind];
}

guint
sg_live_get_n_open (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), 0);

  return add_up (self, sg_listener_get_n_open);
}

gboolean
sg_live_has_heard_nothing (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), FALSE);

  return sg_live_get_listener (self) != NULL && add_up (self, sg_listener_get_n_accepted) == 0;
}

gboolean
sg_live_is_exposed (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), FALSE);

  return self->is_exposed[SG_PORT_MAIN] || self->is_exposed[SG_PORT_GREETING];
}

static gboolean
follows_cb (gconstpointer follower, gconstpointer path)
{
  return g_str_equal (sg_follower_get_path ((SgFollower *) follower), path);
}

void
sg_live_follow (SgLive *self, const char *folder)
{
  g_autofree char *path = sg_paths_make_absolute (folder, NULL);
  g_autoptr (GError) error = NULL;
  SgFollower *follower;

  g_return_if_fail (SG_IS_LIVE (self));

  if (g_ptr_array_find_with_equal_func (self->followers, path, follows_cb, NULL))
    return;

  follower = sg_follower_new (self->inbox, path, &error);
  if (follower == NULL)
    {
      sg_workspace_report (self->workspace, error);
      return;
    }

  g_ptr_array_add (self->followers, follower);
  g_signal_emit (self, changed_signal, 0);
}

void
sg_live_stop_following (SgLive *self)
{
  g_return_if_fail (SG_IS_LIVE (self));

  g_ptr_array_set_size (self->followers, 0);
  g_signal_emit (self, changed_signal, 0);
}

const GPtrArray *
sg_live_get_followers (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), NULL);

  return self->followers;
}

void
sg_live_recover (SgLive *self, const GPtrArray *abandoned)
{
  g_return_if_fail (SG_IS_LIVE (self));

  for (guint i = 0; i < abandoned->len; i++)
    sg_receiver_recover (self->inbox, abandoned->pdata[i]);
}

guint
sg_live_get_n_graphs (SgLive *self)
{
  g_return_val_if_fail (SG_IS_LIVE (self), 0);

  return sg_inbox_get_n_graphs (self->inbox) - self->n_graphs_cleared;
}

guint
sg_live_get_n_connections (SgLive *self)
{
  guint n_current = add_up (self, sg_listener_get_n_accepted);

  return self->n_earlier_connections + n_current - self->n_connections_cleared;
}

GPtrArray *
sg_live_list_arrivals (SgLive *self)
{
  GListModel *documents = sg_workspace_get_documents (self->workspace);
  GPtrArray *arrivals = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

      if (get_arrival (document) != NULL)
        g_ptr_array_add (arrivals, g_steal_pointer (&document));
    }

  return arrivals;
}

void
sg_live_clear (SgLive *self)
{
  g_autoptr (GPtrArray) arrivals = sg_live_list_arrivals (self);

  g_return_if_fail (SG_IS_LIVE (self));

  self->n_graphs_cleared += sg_live_get_n_graphs (self);
  self->n_connections_cleared += sg_live_get_n_connections (self);
  sg_workspace_remove_documents (self->workspace, (SgDocument **) arrivals->pdata, arrivals->len);
  g_signal_emit (self, changed_signal, 0);
}

guint
sg_live_count_unsaved_in (const GPtrArray *documents)
{
  guint n_unsaved = 0;

  for (guint i = 0; i < documents->len; i++)
    {
      SgDocument *document = documents->pdata[i];
      const Arrival *arrival = get_arrival (document);

      if (arrival != NULL && sg_document_get_path (document) == NULL)
        n_unsaved += sg_document_get_n_graphs (document) -
                     (arrival->saved != NULL ? g_hash_table_size (arrival->saved) : 0);
    }

  return n_unsaved;
}

guint
sg_live_count_unsaved (SgLive *self)
{
  g_autoptr (GPtrArray) arrivals = sg_live_list_arrivals (self);

  return sg_live_count_unsaved_in (arrivals);
}

void
sg_live_mark_saved (SgDocument *document, guint graph_index)
{
  Arrival *arrival = get_arrival (document);

  if (arrival == NULL)
    return;

  if (arrival->saved == NULL)
    arrival->saved = g_hash_table_new (NULL, NULL);
  g_hash_table_add (arrival->saved, GUINT_TO_POINTER (graph_index));
}
