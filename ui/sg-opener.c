#include "config.h"

#include "ui/sg-opener.h"

#include <glib/gi18n.h>

#include "model/sg-error.h"
#include "parser/sg-open.h"
#include "ui/sg-recent-files.h"
#include "ui/sg-widgets.h"

/* Files are started one after another, so that they appear in order, and so many index at once. */
#define MAX_INDEXING 3

struct _SgOpener
{
  GObject parent_instance;

  SgSession *session;
  GCancellable *cancellable;
  GQueue waiting; /* paths */
  gboolean is_starting;
  GPtrArray *indexing;
  guint n_done;

  gboolean wants_graph; /* of the next file to open */
  guint wanted_index;
  SgDocument *awaited; /* one of those indexing */
};

G_DEFINE_FINAL_TYPE (SgOpener, sg_opener, G_TYPE_OBJECT)

static guint changed_signal;
static guint opened_signal;

static void start_next (SgOpener *self);

static void
show_awaited (SgOpener *self, gboolean is_final)
{
  SgDocument *document = self->awaited;
  guint n_graphs = sg_document_get_n_graphs (document);
  gboolean is_there = self->wanted_index < n_graphs;

  if (!is_there && !is_final)
    return;

  self->awaited = NULL;
  self->wants_graph = n_graphs == 0;
  if (n_graphs == 0)
    return;

  if (!is_there)
    /* Translators: a file name, and the number of a graph. */
    sg_session_tell (self->session, _ ("“%s” has no graph %u"), sg_document_get_name (document),
                     self->wanted_index);

  sg_session_show (self->session, document,
                   sg_document_get_graph_entry (document, is_there ? self->wanted_index : 0));
  g_signal_emit (self, opened_signal, 0);
}

static void
forget (SgOpener *self, SgDocument *document)
{
  g_signal_handlers_disconnect_by_data (document, self);
  if (document == self->awaited)
    self->awaited = NULL;
  self->n_done++;
  g_ptr_array_remove (self->indexing, document);
}

static void
document_changed_cb (SgOpener *self, SgDocument *changed)
{
  g_autoptr (SgDocument) document = g_object_ref (changed);
  gboolean is_final = sg_document_get_state (document) != SG_DOCUMENT_LOADING;

  if (document == self->awaited)
    show_awaited (self, is_final);

  if (is_final)
    forget (self, document);

  if (is_final && sg_document_get_n_graphs (document) == 0)
    {
      if (sg_document_get_error (document) != NULL)
        sg_session_report (self->session, sg_document_get_error (document));
      else
        /* Translators: %s is a file name. */
        sg_session_tell (self->session, _ ("“%s” holds no graphs"),
                         sg_document_get_name (document));
      sg_session_remove_documents (self->session, &document, 1);
    }

  start_next (self);
}

/* A document that the user closes while it is indexed must not be shown after all. */
static void
documents_changed_cb (SgOpener *self, guint position, guint n_removed)
{
  GListStore *documents = G_LIST_STORE (sg_session_get_documents (self->session));
  guint n_indexing = self->indexing->len;

  for (guint i = n_indexing; n_removed > 0 && i-- > 0;)
    if (!g_list_store_find (documents, self->indexing->pdata[i], NULL))
      forget (self, self->indexing->pdata[i]);

  if (self->indexing->len < n_indexing)
    start_next (self);
}

static void
close_earlier_copy (SgOpener *self, SgDocument *document)
{
  GListModel *documents = sg_session_get_documents (self->session);

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SgDocument) other = g_list_model_get_item (documents, i);

      if (other != document && sg_session_get_origin (self->session, other) == SG_ORIGIN_FILE &&
          g_strcmp0 (sg_document_get_path (other), sg_document_get_path (document)) == 0)
        {
          sg_session_remove_documents (self->session, &other, 1);
          return;
        }
    }
}

static void
adopt (SgOpener *self, SgDocument *document)
{
  g_ptr_array_add (self->indexing, g_object_ref (document));
  sg_session_add_document (self->session, document, SG_ORIGIN_FILE);
  close_earlier_copy (self, document);

  if (self->wants_graph)
    self->awaited = document;
  self->wants_graph = FALSE;

  sg_connect (document, "changed", document_changed_cb, self);
  document_changed_cb (self, document);
}

/* Says whether the result is still wanted. */
static gboolean
finish_starting (SgOpener *self, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return FALSE;

  self->is_starting = FALSE;
  if (error != NULL)
    sg_session_report (self->session, error);

  return TRUE;
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SgOpener) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDocument) document = sg_open_file_finish (result, &error);

  if (!finish_starting (self, error))
    return;

  if (document != NULL)
    adopt (self, document);
  start_next (self);
}

static void
list_folder_worker (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (GPtrArray) paths = sg_open_list_folder (path, cancellable, &error);
  g_autofree char *name = g_filename_display_basename (path);

  if (paths == NULL)
    g_task_return_error (task, error);
  else if (paths->len == 0)
    g_task_return_new_error (task, SG_ERROR, SG_ERROR_FORMAT,
                             /* Translators: %s is a folder's name. */
                             _ ("The folder “%s” holds no BGV, ONNX, SPIR-V or MARK-V files"),
                             name);
  else
    g_task_return_pointer (task, g_steal_pointer (&paths), (GDestroyNotify) g_ptr_array_unref);
}

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SgOpener) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = g_task_propagate_pointer (G_TASK (result), &error);

  if (!finish_starting (self, error))
    return;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    g_queue_push_head (&self->waiting, g_strdup (paths->pdata[i]));
  start_next (self);
}

static void
start (SgOpener *self, const char *path)
{
  g_autoptr (GTask) task = NULL;

  self->is_starting = TRUE;

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      sg_open_file_async (path, self->cancellable, opened_cb, g_object_ref (self));
      return;
    }

  task = g_task_new (NULL, self->cancellable, listed_cb, g_object_ref (self));
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, list_folder_worker);
}

static void
start_next (SgOpener *self)
{
  if (!self->is_starting && self->indexing->len < MAX_INDEXING && self->waiting.length > 0)
    {
      g_autofree char *path = g_queue_pop_head (&self->waiting);

      start (self, path);
    }

  if (!sg_opener_is_busy (self))
    self->n_done = 0;
  g_signal_emit (self, changed_signal, 0);
}

void
sg_opener_open (SgOpener *self, const char *const *paths, guint graph_index)
{
  for (guint i = 0; paths[i] != NULL; i++)
    g_queue_push_tail (&self->waiting, g_canonicalize_filename (paths[i], NULL));

  sg_recent_files_add (paths);
  self->wants_graph = TRUE;
  self->wanted_index = graph_index;
  self->awaited = NULL;
  start_next (self);
}

void
sg_opener_cancel (SgOpener *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  self->cancellable = g_cancellable_new ();
  self->is_starting = FALSE;
  g_queue_clear_full (&self->waiting, g_free);
  start_next (self);
}

gboolean
sg_opener_is_busy (SgOpener *self)
{
  return self->is_starting || self->indexing->len > 0;
}

double
sg_opener_get_progress (SgOpener *self)
{
  guint total = self->n_done + self->indexing->len + self->is_starting + self->waiting.length;
  double done = self->n_done;

  for (guint i = 0; i < self->indexing->len; i++)
    done += sg_document_get_progress (self->indexing->pdata[i]);

  return done / MAX (total, 1);
}

static void
sg_opener_finalize (GObject *object)
{
  SgOpener *self = SG_OPENER (object);

  g_object_unref (self->session);
  g_object_unref (self->cancellable);
  g_queue_clear_full (&self->waiting, g_free);
  g_ptr_array_unref (self->indexing);

  G_OBJECT_CLASS (sg_opener_parent_class)->finalize (object);
}

static void
sg_opener_class_init (SgOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_opener_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  opened_signal = g_signal_new ("opened", SG_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
sg_opener_init (SgOpener *self)
{
  self->cancellable = g_cancellable_new ();
  self->indexing = g_ptr_array_new_with_free_func (g_object_unref);
}

SgOpener *
sg_opener_new (SgSession *session)
{
  SgOpener *self = g_object_new (SG_TYPE_OPENER, NULL);

  self->session = g_object_ref (session);
  sg_connect (sg_session_get_documents (session), "items-changed", documents_changed_cb, self);

  return self;
}
