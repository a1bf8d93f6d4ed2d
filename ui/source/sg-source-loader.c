#include "config.h"

#include "ui/source/sg-source-loader.h"

#include "model/notes/sg-address.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgSourceLoader
{
  SgTool parent_instance;

  GCancellable *sites_job;
  const SgScopes *sites;
  gboolean has_lines;
  GCancellable *folder_job;
  SgSourceFolder *folder;
  gboolean is_folder_stale;
};

/* Either a graph and its sites, or a path and its folder. */
typedef struct
{
  SgGraph *graph;
  const SgScopes *sites;
  gboolean has_lines;
  char *path;
  SgSourceFolder *folder;
} Work;

G_DEFINE_FINAL_TYPE (SgSourceLoader, sg_source_loader, SG_TYPE_TOOL)

static guint changed_signal;

static void
free_work (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->graph, sg_graph_unref);
  g_clear_pointer (&work->folder, sg_source_folder_unref);
  g_free (work->path);
  g_free (work);
}

static void
folder_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;

  work->folder = sg_source_folder_new (work->path, cancellable, error);
}

static void
finish_folder (gpointer owner, gpointer data, const GError *error)
{
  SgSourceLoader *self = owner;

  if (error != NULL)
    sg_page_report (sg_tool_get_page (self), error);

  self->folder = g_steal_pointer (&((Work *) data)->folder);
  g_signal_emit (self, changed_signal, 0);
}

/* An investigation may be a stranger's, and must not choose among the user's files unasked. */
static gboolean
may_use_folder (SgSourceLoader *self)
{
  SgDocument *document = sg_page_get_document (sg_tool_get_page (self));

  return document == NULL || !sg_document_is_member (document) ||
         g_object_get_data (G_OBJECT (document), "sg-may-use-folder") != NULL;
}

/* Not before a graph has source lines, since a folder may be large. */
static void
list_folder_if_needed (SgSourceLoader *self)
{
  static const SgJobType type = { folder_worker, finish_folder, free_work };
  g_autofree char *path = g_settings_get_string (sg_settings_get (), "source-folder");
  Work work = { NULL };

  if (!self->is_folder_stale || !self->has_lines || *path == '\0' || !may_use_folder (self))
    return;

  work.path = g_steal_pointer (&path);
  self->is_folder_stale = FALSE;
  sg_job_start (&self->folder_job, &type, self, g_memdup2 (&work, sizeof work));
}

static void
folder_changed_cb (SgSourceLoader *self)
{
  sg_job_cancel (&self->folder_job);
  g_clear_pointer (&self->folder, sg_source_folder_unref);
  self->is_folder_stale = TRUE;
  list_folder_if_needed (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
sites_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;

  work->sites = sg_scopes_get (work->graph, SG_SCOPES_SITES, SG_SCOPES_EXACT);
  work->has_lines = work->sites->n_scopes > 1 ||
                    sg_scopes_get (work->graph, SG_SCOPES_LINES, SG_SCOPES_EXACT)->n_scopes > 1;
}

static void
finish_sites (gpointer owner, gpointer data, const GError *error)
{
  SgSourceLoader *self = owner;

  self->sites = ((Work *) data)->sites;
  self->has_lines = ((Work *) data)->has_lines;
  list_folder_if_needed (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
graph_changed_cb (SgSourceLoader *self)
{
  static const SgJobType type = { sites_worker, finish_sites, free_work };
  SgGraph *graph = sg_page_get_graph (sg_tool_get_page (self));

  sg_job_cancel (&self->sites_job);
  self->sites = NULL;
  if (graph != NULL)
    sg_job_start (&self->sites_job, &type, self,
                  g_memdup2 (&(Work){ sg_graph_ref (graph) }, sizeof (Work)));

  g_signal_emit (self, changed_signal, 0);
}

const SgScopes *
sg_source_loader_get_sites (SgSourceLoader *self)
{
  g_return_val_if_fail (SG_IS_SOURCE_LOADER (self), NULL);

  return self->sites;
}

SgSourceFolder *
sg_source_loader_get_folder (SgSourceLoader *self)
{
  g_return_val_if_fail (SG_IS_SOURCE_LOADER (self), NULL);

  return may_use_folder (self) ? self->folder : NULL;
}

void
sg_source_loader_choose_folder (SgSourceLoader *self, const char *path)
{
  SgDocument *document = sg_page_get_document (sg_tool_get_page (self));

  if (document != NULL)
    g_object_set_data (G_OBJECT (document), "sg-may-use-folder", GINT_TO_POINTER (TRUE));

  g_settings_set_string (sg_settings_get (), "source-folder", path);
  folder_changed_cb (self);
}

static gboolean
is_minor (const SgNode *node)
{
  return node->category == SG_NODE_STATE || node->category == SG_NODE_CONSTANT ||
         (node->flags & (SG_NODE_IS_TRIVIAL | SG_NODE_IS_PASS_THROUGH)) != 0;
}

void
sg_source_select_nodes (SgPage *page, SgIndexes nodes)
{
  const SgGraph *graph = sg_page_get_graph (page);
  g_autofree guint *ordered = g_memdup2 (nodes.items, nodes.n_items * sizeof (guint));
  guint shown = 0;

  /* Revealing a node that a filter hides would change the layout for the sake of the least telling.
   */
  while (shown + 1 < nodes.n_items && is_minor (&graph->nodes[nodes.items[shown]]))
    shown++;

  /* The inspector and the breadcrumb speak of the last. */
  if (nodes.n_items > 0)
    {
      ordered[shown] = nodes.items[nodes.n_items - 1];
      ordered[nodes.n_items - 1] = nodes.items[shown];
    }

  sg_page_select_nodes (page, ordered, nodes.n_items);
  sg_page_reveal (page, sg_page_get_selected_node (page));
}

static void
sg_source_loader_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_source_loader_parent_class)->constructed (self);

  sg_connect (page, "graph-changed", graph_changed_cb, self);
  sg_connect (sg_settings_get (), "changed::source-folder", folder_changed_cb, self);
  folder_changed_cb (SG_SOURCE_LOADER (self));
  graph_changed_cb (SG_SOURCE_LOADER (self));
}

static void
sg_source_loader_finalize (GObject *object)
{
  SgSourceLoader *self = SG_SOURCE_LOADER (object);

  sg_job_cancel (&self->sites_job);
  sg_job_cancel (&self->folder_job);
  g_clear_pointer (&self->folder, sg_source_folder_unref);

  G_OBJECT_CLASS (sg_source_loader_parent_class)->finalize (object);
}

static void
sg_source_loader_class_init (SgSourceLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_source_loader_constructed;
  G_OBJECT_CLASS (klass)->finalize = sg_source_loader_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_SOURCE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_source_loader_init (SgSourceLoader *self)
{
}
