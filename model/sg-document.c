#include "config.h"

#include "model/sg-document.h"

#include <string.h>

#include "util/sg-inputs.h"

/* Long enough to batch a busy indexer's news, short enough to look immediate. */
#define CHANGED_DELAY_MS 15

#define MAX_NUMBER_DIGITS 9

typedef struct
{
  char *name;
  char *path;

  GMutex lock; /* guards all that follows */
  SgArena *arena;
  GPtrArray *entries;
  GPtrArray *graphs;
  GStringChunk *runs;
  const char *run;
  const char *next_run; /* of the entries to come */
  GError *error;
  SgDocumentState state;
  double progress;
  gboolean is_watched;
  gboolean is_change_pending;
} SgDocumentPrivate;

enum
{
  PROP_NAME = 1,
  PROP_PATH,
};

static guint changed_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SgDocument, sg_document, G_TYPE_OBJECT)

/* Declares priv, and holds its lock until the end of the scope. */
#define LOCK_PRIVATE(self)                                                                         \
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);                               \
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&priv->lock)

static void
sg_document_finalize (GObject *object)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (SG_DOCUMENT (object));

  g_free (priv->name);
  g_free (priv->path);
  g_mutex_clear (&priv->lock);
  g_ptr_array_unref (priv->entries);
  g_ptr_array_unref (priv->graphs);
  g_string_chunk_free (priv->runs);
  sg_arena_unref (priv->arena);
  g_clear_error (&priv->error);

  G_OBJECT_CLASS (sg_document_parent_class)->finalize (object);
}

static void
sg_document_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (SG_DOCUMENT (object));

  if (id == PROP_NAME)
    priv->name = g_value_dup_string (value);
  else if (id == PROP_PATH)
    {
      priv->path = g_value_dup_string (value);
      if (priv->path != NULL)
        sg_inputs_add (priv->path, object);
    }
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
sg_document_class_init (SgDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;

  object_class->finalize = sg_document_finalize;
  object_class->set_property = sg_document_set_property;

  g_object_class_install_property (object_class, PROP_NAME,
                                   g_param_spec_string ("name", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_PATH,
                                   g_param_spec_string ("path", NULL, NULL, NULL, flags));

  changed_signal = g_signal_new ("changed", SG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_document_init (SgDocument *self)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);

  g_mutex_init (&priv->lock);
  priv->arena = sg_arena_new ();
  priv->entries = g_ptr_array_new ();
  priv->graphs = g_ptr_array_new ();
  priv->runs = g_string_chunk_new (64);
}

static gboolean
emit_changed_cb (gpointer user_data)
{
  SgDocument *self = user_data;
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);

  g_mutex_lock (&priv->lock);
  priv->is_change_pending = FALSE;
  g_mutex_unlock (&priv->lock);

  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
queue_changed_locked (SgDocument *self)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);

  if (!priv->is_watched || priv->is_change_pending)
    return;

  priv->is_change_pending = TRUE;
  g_timeout_add_full (SG_PRIORITY_NEWS, CHANGED_DELAY_MS, emit_changed_cb, g_object_ref (self),
                      g_object_unref);
}

void
sg_document_watch (SgDocument *self)
{
  LOCK_PRIVATE (self);

  priv->is_watched = TRUE;
}

const char *
sg_document_get_name (SgDocument *self)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);

  return priv->name;
}

const char *
sg_document_get_path (SgDocument *self)
{
  SgDocumentPrivate *priv = sg_document_get_instance_private (self);

  return priv->path;
}

const char *
sg_document_get_run (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->run;
}

SgDocumentState
sg_document_get_state (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->state;
}

double
sg_document_get_progress (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->progress;
}

const GError *
sg_document_get_error (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->error;
}

guint
sg_document_get_n_entries (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->entries->len;
}

const SgEntry *
sg_document_get_entry (SgDocument *self, guint index)
{
  LOCK_PRIVATE (self);

  return index < priv->entries->len ? priv->entries->pdata[index] : NULL;
}

guint
sg_document_get_n_graphs (SgDocument *self)
{
  LOCK_PRIVATE (self);

  return priv->graphs->len;
}

const SgEntry *
sg_document_get_graph_entry (SgDocument *self, guint graph_index)
{
  LOCK_PRIVATE (self);

  return graph_index < priv->graphs->len ? priv->graphs->pdata[graph_index] : NULL;
}

gboolean
sg_entry_is_within (const SgEntry *self, const SgEntry *outer)
{
  while (self != NULL && self != outer)
    self = self->parent;

  return self == outer;
}

const SgEntry *
sg_entry_get_compilation (const SgEntry *self)
{
  while (self->parent != NULL)
    self = self->parent;

  return sg_entry_is_group (self) ? self : NULL;
}

GPtrArray *
sg_document_list_phases (SgDocument *self, const SgEntry *entry)
{
  const SgEntry *compilation = sg_entry_get_compilation (entry);
  GPtrArray *phases = g_ptr_array_new ();
  LOCK_PRIVATE (self);

  for (guint i = compilation != NULL ? compilation->index + 1 : 0; i < priv->entries->len; i++)
    {
      SgEntry *other = priv->entries->pdata[i];
      gboolean is_outside = other->parent == NULL;

      if (compilation != NULL && is_outside)
        break;
      if (!sg_entry_is_group (other) && (compilation != NULL || is_outside))
        g_ptr_array_add (phases, other);
    }

  return phases;
}

SgGraph *
sg_document_load (SgDocument *self, const SgEntry *entry, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (SG_IS_DOCUMENT (self), NULL);
  g_return_val_if_fail (entry != NULL, NULL);

  return SG_DOCUMENT_GET_CLASS (self)->load (self, entry, cancellable, error);
}

guint64
sg_document_get_revision (SgDocument *self, const SgEntry *entry)
{
  SgDocumentClass *klass = SG_DOCUMENT_GET_CLASS (self);

  return klass->get_revision != NULL ? klass->get_revision (self, entry) : 0;
}

SgGraph *
sg_entry_ref_load (const SgEntryRef *self, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  return self->graph != NULL ? sg_graph_ref (self->graph)
                             : sg_document_load (self->document, self->entry, cancellable, error);
}

SgEntryRef
sg_entry_ref_copy (const SgEntryRef *self)
{
  return (SgEntryRef){ g_object_ref (self->document), self->entry,
                       self->graph != NULL ? sg_graph_ref (self->graph) : NULL };
}

void
sg_entry_ref_clear (SgEntryRef *self)
{
  g_clear_pointer (&self->graph, sg_graph_unref);
  g_clear_object (&self->document);
}

static const SgEntry *
add_entry (SgDocument *self, SgEntry fields, gboolean is_graph, gsize locator_size)
{
  LOCK_PRIVATE (self);
  SgEntry *entry = sg_arena_memdup (priv->arena, &fields, sizeof fields);
  gsize n_digits = strspn (fields.title, "0123456789");
  gboolean is_numbered = n_digits > 0 && n_digits <= MAX_NUMBER_DIGITS &&
                         g_str_has_prefix (fields.title + n_digits, ": ");

  entry->title = sg_arena_strdup (priv->arena, fields.title);
  entry->name = is_numbered ? entry->title + n_digits + strlen (": ") : entry->title;
  entry->number = is_numbered ? (int) g_ascii_strtoll (entry->title, NULL, 10) : -1;
  entry->run = priv->next_run;
  entry->locator = sg_arena_memdup (priv->arena, fields.locator, locator_size);
  entry->index = priv->entries->len;
  entry->graph_index = is_graph ? priv->graphs->len : SG_NONE;

  g_ptr_array_add (priv->entries, entry);
  if (is_graph)
    g_ptr_array_add (priv->graphs, entry);

  queue_changed_locked (self);
  return entry;
}

const SgEntry *
sg_document_add_group (SgDocument *self,
                       const SgEntry *parent,
                       const char *title,
                       gconstpointer locator,
                       gsize locator_size)
{
  SgEntry fields = { .parent = parent, .title = title, .locator = (gpointer) locator };

  return add_entry (self, fields, FALSE, locator_size);
}

const SgEntry *
sg_document_add_graph (SgDocument *self,
                       const SgEntry *parent,
                       const char *title,
                       guint n_nodes,
                       guint n_edges,
                       gconstpointer locator,
                       gsize locator_size)
{
  SgEntry fields = {
    .parent = parent,
    .title = title,
    .n_nodes = n_nodes,
    .n_edges = n_edges,
    .locator = (gpointer) locator,
  };

  return add_entry (self, fields, TRUE, locator_size);
}

void
sg_document_begin_run (SgDocument *self, const char *run)
{
  LOCK_PRIVATE (self);

  priv->next_run = run != NULL ? g_string_chunk_insert_const (priv->runs, run) : NULL;
  if (priv->run == NULL && priv->entries->len == 0)
    priv->run = priv->next_run;
}

void
sg_document_set_run (SgDocument *self, const char *run)
{
  LOCK_PRIVATE (self);

  if (priv->run == NULL)
    priv->run = sg_arena_strdup (priv->arena, run);
}

void
sg_document_touch (SgDocument *self)
{
  LOCK_PRIVATE (self);

  queue_changed_locked (self);
}

void
sg_document_set_progress (SgDocument *self, double fraction)
{
  LOCK_PRIVATE (self);

  priv->progress = fraction;
  queue_changed_locked (self);
}

void
sg_document_set_state (SgDocument *self, SgDocumentState state)
{
  LOCK_PRIVATE (self);

  g_return_if_fail (state != SG_DOCUMENT_STOPPED);

  if (priv->state == SG_DOCUMENT_STOPPED || priv->state == state)
    return;

  priv->state = state;
  queue_changed_locked (self);
}

void
sg_document_stop (SgDocument *self, GError *error)
{
  LOCK_PRIVATE (self);

  if (priv->error != NULL)
    {
      g_error_free (error);
      return;
    }

  priv->error = error;
  priv->state = SG_DOCUMENT_STOPPED;
  queue_changed_locked (self);
}
