#include "config.h"

#include "ui/workspace/sg-opener.h"

#include <glib/gi18n.h>

#include "parser/investigation/sg-investigation.h"
#include "parser/sg-format.h"
#include "parser/sg-open.h"
#include "ui/common/sg-widgets.h"
#include "ui/workspace/sg-recent-files.h"
#include "util/sg-error.h"
#include "util/sg-paths.h"

/* So many files are under way at once, lest each wait for a frame of the window to end. */
#define MAX_STARTED 128

/* Files appear in the order given, but a silent pipe holds up the others only this long. */
#define PIPE_PATIENCE_MS 1000

/* Unwanted documents are closed once they are this part of all, which keeps the work linear. */
#define UNWANTED_PART 4

/* A file or folder on its way into the workspace. */
typedef struct
{
  SgOpener *opener; /* not to be used once cancelled */
  char *path;
  guint request;
  GCancellable *cancellable;
  gboolean is_pipe;
  guint patience_id; /* while a pipe keeps its place */

  SgDocument *document; /* this or the error, once the format is known */
  GError *error;
  gboolean is_adopted; /* by the workspace */
} Load;

struct _SgOpener
{
  GObject parent_instance;

  SgWorkspace *workspace;
  GQueue waiting; /* of Load, as is the next */
  GQueue started;
  Load *listing;       /* a folder whose files come before those waiting */
  GPtrArray *unwanted; /* documents that are empty, or have been read anew */
  guint n_done;
  guint advance_id;

  guint last_request;
  SgPage *page;         /* weak; where that request shows its graph */
  gboolean wants_graph; /* of that request's next file */
  guint wanted_index;
  Load *awaited; /* one of those adopted */
};

G_DEFINE_FINAL_TYPE (SgOpener, sg_opener, G_TYPE_OBJECT)

static guint changed_signal;
static guint opened_signal;
static guint investigation_signal;

static Load *
load_new (SgOpener *opener, const char *path, guint request)
{
  Load *load = g_rc_box_new0 (Load);

  load->opener = opener;
  load->path = sg_paths_make_absolute (path, NULL);
  load->request = request;
  load->cancellable = g_cancellable_new ();
  return load;
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_free (load->path);
  g_object_unref (load->cancellable);
  g_clear_object (&load->document);
  g_clear_error (&load->error);
}

static void
load_unref (Load *load)
{
  g_rc_box_release_full (load, load_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Load, load_unref)

static void
load_drop (gpointer data)
{
  Load *load = data;

  if (load->opener->awaited == load)
    load->opener->awaited = NULL;
  if (load->is_adopted)
    g_signal_handlers_disconnect_by_data (load->document, load);

  g_clear_handle_id (&load->patience_id, g_source_remove);
  g_cancellable_cancel (load->cancellable);
  load_unref (load);
}

static void advance_cb (gpointer user_data);

/* All that happens is dealt with there, so that no signal finds the queues half changed. */
static void
queue_advance (SgOpener *self)
{
  if (self->advance_id == 0)
    self->advance_id = g_timeout_add_once (0, advance_cb, self);
}

static void
load_changed_cb (Load *load)
{
  queue_advance (load->opener);
}

static void
show_awaited (SgOpener *self, gboolean is_final)
{
  SgDocument *document = self->awaited->document;
  guint n_graphs = sg_document_get_n_graphs (document);
  gboolean is_there = self->wanted_index < n_graphs;

  if (!is_there && !is_final)
    return;

  self->awaited = NULL;
  self->wants_graph = n_graphs == 0;
  if (n_graphs == 0 || self->page == NULL)
    return;

  if (!is_there)
    /* Translators: a file name, and the number of a graph. */
    sg_workspace_tell (self->workspace, _ ("“%s” has no graph %u"), sg_document_get_name (document),
                       self->wanted_index);

  sg_page_show (self->page, document,
                sg_document_get_graph_entry (document, is_there ? self->wanted_index : 0));
  g_signal_emit (self, opened_signal, 0);
}

static void
adopt (SgOpener *self, Load *load)
{
  SgDocument *earlier = sg_workspace_find_document (self->workspace, SG_ORIGIN_FILE, load->path);
  SgDocument *shown = self->awaited != NULL ? self->awaited->document
                      : self->page != NULL  ? sg_page_get_document (self->page)
                                            : NULL;

  if (earlier != NULL)
    g_ptr_array_add (self->unwanted, g_object_ref (earlier));

  /* A file that is named twice would otherwise leave nothing on show. */
  if (earlier != NULL && earlier == shown && load->request == self->last_request)
    self->wants_graph = TRUE;

  load->is_adopted = TRUE;
  sg_workspace_add_document (self->workspace, load->document, SG_ORIGIN_FILE);
  g_signal_connect_swapped (load->document, "changed", G_CALLBACK (load_changed_cb), load);
}

static void
reject_empty (SgOpener *self, SgDocument *document)
{
  if (sg_document_get_error (document) != NULL)
    sg_workspace_report (self->workspace, sg_document_get_error (document));
  else
    /* Translators: %s is a file name. */
    sg_workspace_tell (self->workspace, _ ("“%s” holds no graphs"),
                       sg_document_get_name (document));

  g_ptr_array_add (self->unwanted, g_object_ref (document));
}

/* Takes a load whose turn has come as far as it can go. Says whether it is over. */
static gboolean
advance_load (SgOpener *self, Load *load)
{
  gboolean is_final;

  if (load->error != NULL)
    sg_workspace_report (self->workspace, load->error);
  if (load->document == NULL)
    return load->error != NULL;

  if (SG_IS_INVESTIGATION (load->document))
    {
      gboolean is_to_show = load->request == self->last_request;

      self->wants_graph &= !is_to_show;
      g_signal_emit (self, investigation_signal, 0, load->document, is_to_show);
      if (is_to_show)
        g_signal_emit (self, opened_signal, 0);
      return TRUE;
    }

  if (!load->is_adopted)
    adopt (self, load);
  else if (!sg_workspace_has_document (self->workspace, load->document))
    return TRUE;

  if (self->wants_graph && load->request == self->last_request)
    {
      self->wants_graph = FALSE;
      self->awaited = load;
    }

  is_final = sg_document_get_state (load->document) != SG_DOCUMENT_LOADING;
  if (load == self->awaited)
    show_awaited (self, is_final);
  if (is_final && sg_document_get_n_graphs (load->document) == 0)
    reject_empty (self, load->document);

  return is_final;
}

static gboolean
holds_up_others (const Load *load)
{
  return load->document == NULL && load->error == NULL &&
         (!load->is_pipe || load->patience_id != 0);
}

/* Says whether every file that was started has had its turn. */
static gboolean
advance_started (SgOpener *self)
{
  gboolean is_held_up = FALSE;

  for (GList *link = self->started.head, *next; link != NULL; link = next)
    {
      Load *load = link->data;

      next = link->next;
      is_held_up |= holds_up_others (load);
      if ((load->is_adopted || !is_held_up) && advance_load (self, load))
        {
          g_queue_delete_link (&self->started, link);
          load_drop (load);
          self->n_done++;
        }
    }

  return !is_held_up;
}

static void
close_unwanted (SgOpener *self, gboolean is_last_chance)
{
  guint n_documents = g_list_model_get_n_items (sg_workspace_get_documents (self->workspace));

  if (!is_last_chance && self->unwanted->len < n_documents / UNWANTED_PART)
    return;

  sg_workspace_remove_documents (self->workspace, (SgDocument **) self->unwanted->pdata,
                                 self->unwanted->len);
  g_ptr_array_set_size (self->unwanted, 0);
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Load) load = user_data;

  load->document = sg_open_file_finish (result, &load->error);
  g_clear_handle_id (&load->patience_id, g_source_remove);
  if (!g_cancellable_is_cancelled (load->cancellable))
    queue_advance (load->opener);
}

static void
list_folder_worker (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_autofree char *formats = sg_format_join_names ();
  GError *error = NULL;
  g_autoptr (GPtrArray) paths = sg_open_list_folder (path, cancellable, &error);
  g_autofree char *name = g_filename_display_basename (path);

  if (paths == NULL)
    g_task_return_error (task, error);
  else if (paths->len == 0)
    g_task_return_new_error (task, SG_ERROR, SG_ERROR_FORMAT,
                             /* Translators: a folder's name, then a list of formats. */
                             _ ("The folder “%s” holds no files in these formats: %s"), name,
                             formats);
  else
    g_task_return_pointer (task, g_steal_pointer (&paths), (GDestroyNotify) g_ptr_array_unref);
}

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Load) folder = user_data;
  g_autoptr (GPtrArray) paths = g_task_propagate_pointer (G_TASK (result), &folder->error);
  SgOpener *self = folder->opener;

  if (g_cancellable_is_cancelled (folder->cancellable))
    return;

  if (paths == NULL)
    sg_workspace_report (self->workspace, folder->error);
  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    g_queue_push_head (&self->waiting, load_new (self, paths->pdata[i], folder->request));

  g_clear_pointer (&self->listing, load_drop);
  queue_advance (self);
}

static void
start_listing (SgOpener *self, Load *folder)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, folder->cancellable, listed_cb, g_rc_box_acquire (folder));

  self->listing = folder;
  g_task_set_task_data (task, g_strdup (folder->path), g_free);
  g_task_run_in_thread (task, list_folder_worker);
}

static void
patience_ended_cb (gpointer user_data)
{
  Load *load = user_data;
  g_autofree char *name = g_filename_display_basename (load->path);

  load->patience_id = 0;
  /* Translators: %s is the name of a pipe. */
  sg_workspace_tell (load->opener->workspace, _ ("Waiting for a program to write to “%s”"), name);
  queue_advance (load->opener);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Load *) a)->path, ((const Load *) b)->path);
}

static void
start_reading (SgOpener *self, Load *load)
{
  GList *twin;

  load->is_pipe = sg_open_is_pipe (load->path);
  twin = load->is_pipe ? g_queue_find_custom (&self->started, load, compare_paths) : NULL;

  /* Two readers of a pipe would each get some of its bytes. */
  if (twin != NULL)
    {
      ((Load *) twin->data)->request = load->request;
      load_drop (load);
      return;
    }

  if (load->is_pipe)
    load->patience_id = g_timeout_add_once (PIPE_PATIENCE_MS, patience_ended_cb, load);

  g_queue_push_tail (&self->started, load);
  sg_open_file_async (load->path, load->cancellable, opened_cb, g_rc_box_acquire (load));
}

static void
start_waiting (SgOpener *self)
{
  guint limit = MAX_STARTED;

  for (GList *link = self->started.head; link != NULL; link = link->next)
    limit += ((Load *) link->data)->is_pipe;

  while (self->listing == NULL && self->waiting.length > 0 && self->started.length < limit)
    {
      Load *load = g_queue_pop_head (&self->waiting);

      if (g_file_test (load->path, G_FILE_TEST_IS_DIR))
        start_listing (self, load);
      else
        start_reading (self, load);
    }
}

static void
advance_cb (gpointer user_data)
{
  SgOpener *self = user_data;
  gboolean has_caught_up;

  self->advance_id = 0;
  has_caught_up = advance_started (self);
  close_unwanted (self, has_caught_up && self->waiting.length == 0);
  start_waiting (self);

  if (!sg_opener_is_busy (self))
    self->n_done = 0;
  g_signal_emit (self, changed_signal, 0);
}

static void
documents_closed_cb (SgOpener *self)
{
  if (self->started.length > 0)
    queue_advance (self);
}

void
sg_opener_open (SgOpener *self, SgPage *page, const char *const *paths, guint graph_index)
{
  g_return_if_fail (SG_IS_OPENER (self));
  g_return_if_fail (sg_page_get_workspace (page) == self->workspace);

  g_set_weak_pointer (&self->page, page);
  self->last_request++;
  for (guint i = 0; paths[i] != NULL; i++)
    g_queue_push_tail (&self->waiting, load_new (self, paths[i], self->last_request));

  sg_recent_files_add (paths);
  self->wants_graph = TRUE;
  self->wanted_index = graph_index;
  self->awaited = NULL;
  queue_advance (self);
  g_signal_emit (self, changed_signal, 0);
}

void
sg_opener_add (SgOpener *self, const char *const *paths)
{
  g_return_if_fail (SG_IS_OPENER (self));

  for (guint i = 0; paths[i] != NULL; i++)
    g_queue_push_tail (&self->waiting, load_new (self, paths[i], SG_NONE));

  queue_advance (self);
  g_signal_emit (self, changed_signal, 0);
}

void
sg_opener_cancel (SgOpener *self)
{
  g_return_if_fail (SG_IS_OPENER (self));

  g_queue_clear_full (&self->waiting, load_drop);
  g_clear_pointer (&self->listing, load_drop);

  for (guint n_left = self->started.length; n_left > 0; n_left--)
    {
      Load *load = g_queue_pop_head (&self->started);

      g_cancellable_cancel (load->cancellable);
      if (load->is_adopted)
        g_queue_push_tail (&self->started, load);
      else
        load_drop (load);
    }

  queue_advance (self);
}

gboolean
sg_opener_is_busy (SgOpener *self)
{
  g_return_val_if_fail (SG_IS_OPENER (self), FALSE);

  return self->listing != NULL || self->waiting.length > 0 || self->started.length > 0;
}

double
sg_opener_get_progress (SgOpener *self)
{
  guint total = self->n_done + self->started.length + self->waiting.length;
  double done = self->n_done;

  for (GList *link = self->started.head; link != NULL; link = link->next)
    {
      const Load *load = link->data;

      done += load->document != NULL ? sg_document_get_progress (load->document) : 0;
    }

  return done / MAX (total, 1);
}

static void
sg_opener_finalize (GObject *object)
{
  SgOpener *self = SG_OPENER (object);

  g_clear_handle_id (&self->advance_id, g_source_remove);
  g_queue_clear_full (&self->waiting, load_drop);
  g_queue_clear_full (&self->started, load_drop);
  g_clear_pointer (&self->listing, load_drop);
  g_ptr_array_unref (self->unwanted);
  g_clear_weak_pointer (&self->page);

  G_OBJECT_CLASS (sg_opener_parent_class)->finalize (object);
}

static void
sg_opener_class_init (SgOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_opener_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  investigation_signal =
      g_signal_new ("investigation", SG_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, SG_TYPE_DOCUMENT, G_TYPE_BOOLEAN);
  opened_signal = g_signal_new ("opened", SG_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
sg_opener_init (SgOpener *self)
{
  self->unwanted = g_ptr_array_new_with_free_func (g_object_unref);
}

SgOpener *
sg_opener_new (SgWorkspace *workspace)
{
  SgOpener *self = g_object_new (SG_TYPE_OPENER, NULL);

  self->workspace = workspace;
  sg_connect (workspace, "documents-closed", documents_closed_cb, self);

  return self;
}
