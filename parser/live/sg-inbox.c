#include "config.h"

#include "parser/live/sg-inbox.h"

#include <glib/gi18n.h>
#include <sys/resource.h>

#define N_INDEXING_THREADS 2
#define INDEXING_NICENESS 5

/* A larger dump would take too long to scan again each time that it wakes. */
#define MAX_SIZE_TO_REST ((guint64) 64 << 20)

/* How long signals may be emitted before the main loop gets a turn. */
#define DELIVERY_TIME (4 * G_TIME_SPAN_MILLISECOND)

enum
{
  ADDED,
  ENDED,
  WITHDRAWN,
  FAILED,
  N_SIGNALS,
};

typedef struct
{
  guint signal;
  SgDocument *document;
  GError *error;
} News;

typedef enum
{
  WANTS_INDEXING = 1 << 0,
  WANTS_REST = 1 << 1,
  WANTS_END = 1 << 2,
  WANTS_WITHDRAWAL = 1 << 3,
} Wants;

struct _SgInbox
{
  GObject parent_instance;

  GMutex lock; /* guards what follows, and each feed's wants */
  GQueue news;
  gboolean is_delivering;
  guint n_busy_feeds;
  guint n_graphs;
};

struct _SgFeed
{
  SgInbox *inbox;
  SgStreamDocument *dump;
  Wants wants;
  gboolean is_busy; /* queued or running */
  GError *cause;

  /* The indexing thread's own. */
  guint n_graphs;
  gboolean is_added;
  gboolean is_ended;
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (SgInbox, sg_inbox, G_TYPE_OBJECT)

static void
sg_inbox_finalize (GObject *object)
{
  g_mutex_clear (&SG_INBOX (object)->lock);

  G_OBJECT_CLASS (sg_inbox_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, GType argument)
{
  return g_signal_new (name, SG_TYPE_INBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                       argument);
}

static void
sg_inbox_class_init (SgInboxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_inbox_finalize;

  signals[ADDED] = add_signal ("added", SG_TYPE_DOCUMENT);
  signals[ENDED] = add_signal ("ended", SG_TYPE_DOCUMENT);
  signals[WITHDRAWN] = add_signal ("withdrawn", SG_TYPE_DOCUMENT);
  signals[FAILED] = add_signal ("failed", G_TYPE_ERROR);
}

static void
sg_inbox_init (SgInbox *self)
{
  g_mutex_init (&self->lock);
}

SgInbox *
sg_inbox_new (void)
{
  return g_object_new (SG_TYPE_INBOX, NULL);
}

guint
sg_inbox_get_n_graphs (SgInbox *self)
{
  return g_atomic_int_get (&self->n_graphs);
}

gboolean
sg_inbox_is_idle (SgInbox *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return self->n_busy_feeds == 0 && !self->is_delivering;
}

static News *
pop_news (SgInbox *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  self->is_delivering = !g_queue_is_empty (&self->news);
  return g_queue_pop_head (&self->news);
}

static gboolean
deliver_cb (gpointer user_data)
{
  SgInbox *self = user_data;
  gint64 deadline = g_get_monotonic_time () + DELIVERY_TIME;

  while (g_get_monotonic_time () < deadline)
    {
      g_autofree News *news = pop_news (self);

      if (news == NULL)
        return G_SOURCE_REMOVE;

      g_signal_emit (self, signals[news->signal], 0,
                     news->signal == FAILED ? (gpointer) news->error : news->document);
      g_clear_object (&news->document);
      g_clear_error (&news->error);
    }

  return G_SOURCE_CONTINUE;
}

static void
post (SgInbox *self, News news)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->news, g_memdup2 (&news, sizeof news));
  if (!self->is_delivering)
    g_idle_add_full (SG_PRIORITY_NEWS, deliver_cb, g_object_ref (self), g_object_unref);
  self->is_delivering = TRUE;
}

void
sg_inbox_add (SgInbox *self, SgDocument *document)
{
  g_atomic_int_add (&self->n_graphs, sg_document_get_n_graphs (document));
  post (self, (News){ ADDED, g_object_ref (document) });
  post (self, (News){ ENDED, g_object_ref (document) });
}

void
sg_inbox_withdraw (SgInbox *self, SgDocument *document)
{
  post (self, (News){ WITHDRAWN, g_object_ref (document) });
}

void
sg_inbox_fail (SgInbox *self, GError *error)
{
  post (self, (News){ FAILED, .error = error });
}

SgFeed *
sg_inbox_open_feed (SgInbox *self, const SgFormat *format, SgPagedFile *source, const char *path)
{
  SgFeed *feed = g_new0 (SgFeed, 1);

  feed->inbox = g_object_ref (self);
  feed->dump = sg_stream_document_new (format, source, path);
  sg_document_set_state (SG_DOCUMENT (feed->dump), SG_DOCUMENT_WAITING);
  return feed;
}

SgDocument *
sg_feed_get_document (SgFeed *self)
{
  return SG_DOCUMENT (self->dump);
}

/* Old producers do not name their run. Graal gives each a folder, and connections have only one
 * another to be listed with. */
static void
guess_run (SgDocument *document)
{
  const char *path = sg_document_get_path (document);
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : "");
  g_autofree char *run = g_filename_display_name (folder);

  sg_document_set_run (document, run);
}

static void
report (SgFeed *self)
{
  SgDocument *document = SG_DOCUMENT (self->dump);
  guint n_graphs = sg_document_get_n_graphs (document);

  g_atomic_int_add (&self->inbox->n_graphs, n_graphs - self->n_graphs);
  self->n_graphs = n_graphs;

  if (!self->is_added && sg_document_get_n_entries (document) > 0)
    {
      self->is_added = TRUE;
      guess_run (document);
      post (self->inbox, (News){ ADDED, g_object_ref (document) });
    }

  if (!self->is_ended && sg_document_get_state (document) != SG_DOCUMENT_WAITING)
    {
      self->is_ended = TRUE;
      post (self->inbox, (News){ ENDED, g_object_ref (document) });
    }
}

static Wants
take_wants (SgFeed *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->inbox->lock);
  Wants wants = self->wants;

  self->wants = 0;
  return wants;
}

static GThreadPool *get_threads (void);

/* A feed that wants more goes to the back of the queue, so that it starves no other. */
static void
yield_thread (SgFeed *self)
{
  g_autoptr (SgInbox) inbox = g_object_ref (self->inbox);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&inbox->lock);

  self->is_busy = self->wants != 0;
  if (self->is_busy)
    g_thread_pool_push (get_threads (), self, NULL);
  else
    inbox->n_busy_feeds--;
}

static void
free_feed (SgFeed *self)
{
  g_object_unref (self->dump);

  g_mutex_lock (&self->inbox->lock);
  self->inbox->n_busy_feeds--;
  g_mutex_unlock (&self->inbox->lock);

  g_object_unref (self->inbox);
  g_free (self);
}

static void
index_worker (gpointer data, gpointer user_data)
{
  SgFeed *self = data;
  Wants wants = take_wants (self);

  /* On Linux this concerns one thread. Sockets and the window come first. */
  setpriority (PRIO_PROCESS, 0, INDEXING_NICENESS);

  if (wants & WANTS_END)
    sg_stream_document_finish (self->dump, self->cause, NULL);
  else if (wants & WANTS_INDEXING)
    sg_stream_document_index (self->dump, NULL);

  if (wants & (WANTS_REST | WANTS_END))
    sg_stream_document_shrink (self->dump);

  report (self);
  if ((wants & WANTS_WITHDRAWAL) && self->is_added)
    sg_inbox_withdraw (self->inbox, SG_DOCUMENT (self->dump));

  if (wants & WANTS_END)
    free_feed (self);
  else
    yield_thread (self);
}

static gpointer
create_threads (gpointer data)
{
  return g_thread_pool_new (index_worker, NULL, N_INDEXING_THREADS, TRUE, NULL);
}

static GThreadPool *
get_threads (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, create_threads, NULL);
}

static void
request (SgFeed *self, Wants wants)
{
  /* Once it is asked to end, the feed may be gone at any moment. */
  g_autoptr (SgInbox) inbox = g_object_ref (self->inbox);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&inbox->lock);

  self->wants |= wants;
  if (self->is_busy)
    return;

  self->is_busy = TRUE;
  inbox->n_busy_feeds++;
  g_thread_pool_push (get_threads (), self, NULL);
}

void
sg_feed_grow (SgFeed *self)
{
  request (self, WANTS_INDEXING);
}

void
sg_feed_rest (SgFeed *self)
{
  if (sg_stream_document_get_indexed_size (self->dump) <= MAX_SIZE_TO_REST)
    request (self, WANTS_REST);
}

void
sg_feed_end (SgFeed *self, GError *cause)
{
  self->cause = cause;
  request (self, WANTS_END);
}

void
sg_feed_withdraw (SgFeed *self)
{
  SgDocument *document = SG_DOCUMENT (self->dump);

  sg_document_stop (document,
                    /* Translators: %s is a file name. */
                    g_error_new (SG_ERROR, SG_ERROR_CHANGED, _ ("“%s” was moved or removed"),
                                 sg_document_get_name (document)));
  request (self, WANTS_END | WANTS_WITHDRAWAL);
}
