#include "config.h"

#include "ui/workspace/sg-workspace.h"

#include "ui/common/sg-widgets.h"
#include "ui/workspace/sg-live.h"
#include "ui/workspace/sg-opener.h"

struct _SgWorkspace
{
  GObject parent_instance;

  GListStore *documents;
  GHashTable *origins; /* by document */
  GHashTable *by_path[SG_N_ORIGINS];
  SgRecentCache *graphs;
  SgRecentCache *scenes;
  SgOpener *opener;
  SgLive *live;
  SgNotes *notes;
};

G_DEFINE_FINAL_TYPE (SgWorkspace, sg_workspace, G_TYPE_OBJECT)

static guint closing_document_signal;
static guint documents_closed_signal;
static guint message_signal;
static guint notes_changed_signal;

static void
notes_changed_cb (SgWorkspace *self)
{
  g_signal_emit (self, notes_changed_signal, 0);
}

static void
sg_workspace_finalize (GObject *object)
{
  SgWorkspace *self = SG_WORKSPACE (object);

  /* A widget may hold on to it, but it must not go on without the workspace. */
  g_object_run_dispose (G_OBJECT (self->live));
  g_object_unref (self->live);
  g_object_unref (self->opener);
  g_object_unref (self->notes);

  sg_recent_cache_free (self->scenes);
  sg_recent_cache_free (self->graphs);
  for (guint origin = 0; origin < SG_N_ORIGINS; origin++)
    g_hash_table_unref (self->by_path[origin]);
  g_hash_table_unref (self->origins);
  g_object_unref (self->documents);

  G_OBJECT_CLASS (sg_workspace_parent_class)->finalize (object);
}

static void
sg_workspace_class_init (SgWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_workspace_finalize;

  closing_document_signal = g_signal_new ("closing-document", SG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 1, SG_TYPE_DOCUMENT);
  documents_closed_signal = g_signal_new ("documents-closed", SG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  notes_changed_signal = g_signal_new ("notes-changed", SG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  message_signal = g_signal_new ("message", SG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sg_workspace_init (SgWorkspace *self)
{
  self->documents = g_list_store_new (SG_TYPE_DOCUMENT);
  self->origins = g_hash_table_new (NULL, NULL);
  for (guint origin = 0; origin < SG_N_ORIGINS; origin++)
    self->by_path[origin] = g_hash_table_new (g_str_hash, g_str_equal);
  self->graphs = sg_recent_cache_new ();
  self->scenes = sg_recent_cache_new ();
  self->notes = sg_notes_new ();
  sg_connect (self->notes, "changed", notes_changed_cb, self);
  self->opener = sg_opener_new (self);
  self->live = sg_live_new (self);
}

SgWorkspace *
sg_workspace_new (void)
{
  return g_object_new (SG_TYPE_WORKSPACE, NULL);
}

SgOpener *
sg_workspace_get_opener (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return self->opener;
}

SgLive *
sg_workspace_get_live (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return self->live;
}

SgNotes *
sg_workspace_get_notes (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return self->notes;
}

SgRecentCache *
sg_workspace_get_graph_cache (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return self->graphs;
}

SgRecentCache *
sg_workspace_get_scene_cache (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return self->scenes;
}

void
sg_workspace_tell (SgWorkspace *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  g_signal_emit (self, message_signal, 0, text);
}

void
sg_workspace_report (SgWorkspace *self, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    sg_workspace_tell (self, "%s", error->message);
}

GListModel *
sg_workspace_get_documents (SgWorkspace *self)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return G_LIST_MODEL (self->documents);
}

void
sg_workspace_add_document (SgWorkspace *self, SgDocument *document, SgOrigin origin)
{
  const char *path = sg_document_get_path (document);

  g_return_if_fail (SG_IS_WORKSPACE (self) && origin < SG_N_ORIGINS);
  g_return_if_fail (!sg_workspace_has_document (self, document));

  g_hash_table_insert (self->origins, document, GUINT_TO_POINTER (origin));
  if (path != NULL)
    g_hash_table_replace (self->by_path[origin], (char *) path, document);

  sg_notes_attach (self->notes, document);
  sg_document_watch (document);
  g_list_store_append (self->documents, document);
}

static void
forget_document (SgWorkspace *self, SgDocument *document)
{
  SgOrigin origin = sg_workspace_get_origin (self, document);
  const char *path = sg_document_get_path (document);

  if (sg_workspace_find_document (self, origin, path) == document)
    g_hash_table_remove (self->by_path[origin], path);
  g_hash_table_remove (self->origins, document);
}

void
sg_workspace_remove_documents (SgWorkspace *self, SgDocument *const *documents, guint n_documents)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  guint n_before = g_hash_table_size (self->origins);
  guint n_doomed;
  guint first = 0;

  for (guint i = 0; i < n_documents; i++)
    g_signal_emit (self, closing_document_signal, 0, documents[i]);

  for (guint i = 0; i < n_documents; i++)
    forget_document (self, documents[i]);

  n_doomed = n_before - g_hash_table_size (self->origins);
  if (n_doomed == 0)
    return;

  while (seen->len < first + kept->len + n_doomed)
    {
      SgDocument *document = g_list_model_get_item (G_LIST_MODEL (self->documents), seen->len);

      if (sg_workspace_has_document (self, document) && seen->len == first)
        first++;
      else if (sg_workspace_has_document (self, document))
        g_ptr_array_add (kept, document);
      g_ptr_array_add (seen, document);
    }

  sg_recent_cache_clear (self->graphs);
  sg_recent_cache_clear (self->scenes);
  g_list_store_splice (self->documents, first, seen->len - first, kept->pdata, kept->len);
  g_signal_emit (self, documents_closed_signal, 0);
}

gboolean
sg_workspace_has_document (SgWorkspace *self, SgDocument *document)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), FALSE);

  return g_hash_table_contains (self->origins, document);
}

SgOrigin
sg_workspace_get_origin (SgWorkspace *self, SgDocument *document)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), SG_ORIGIN_FILE);

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->origins, document));
}

SgDocument *
sg_workspace_find_document (SgWorkspace *self, SgOrigin origin, const char *path)
{
  g_return_val_if_fail (SG_IS_WORKSPACE (self), NULL);

  return path != NULL ? g_hash_table_lookup (self->by_path[origin], path) : NULL;
}
