#include "config.h"

#include "ui/page/sg-page-private.h"

#include "ui/common/sg-job.h"
#include "ui/page/sg-node-keys.h"
#include "ui/workspace/sg-loaded-graph.h"

typedef struct
{
  gconstpointer owner;
  SgGraph *graph;
  gboolean shares_ids;
  GArray *pinned;
} Pushed;

static void start_loading (SgPage *self);

static void
clear_pushed (gpointer data)
{
  Pushed *pushed = data;

  sg_graph_unref (pushed->graph);
  g_clear_pointer (&pushed->pinned, g_array_unref);
}

static void
awaited_changed_cb (SgPage *self, SgDocument *document)
{
  const SgEntry *entry = sg_document_get_graph_entry (document, self->awaited_index);

  if (entry != NULL && sg_workspace_has_document (self->workspace, document))
    sg_page_show (self, document, entry);
}

/* The graph stays on show until its fuller form is there. */
static void
catch_up (SgPage *self)
{
  if (self->entry_graph != NULL && self->loading == NULL && self->pushed->len == 0 &&
      !self->is_asleep && self->revision != sg_document_get_revision (self->document, self->entry))
    start_loading (self);
}

void
sg_page_init_graphs (SgPage *self)
{
  self->awaited = g_signal_group_new (SG_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->awaited, "changed", G_CALLBACK (awaited_changed_cb), self);
  self->growing = g_signal_group_new (SG_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->growing, "changed", G_CALLBACK (catch_up), self);
  self->pushed = g_array_new (FALSE, FALSE, sizeof (Pushed));
  g_array_set_clear_func (self->pushed, clear_pushed);
  self->options.fold.mode = SG_FOLD_AUTO;
}

static void
start_id_space (SgPage *self)
{
  self->id_space++;
  sg_fold_state_clear (&self->options.fold);
  self->options.fold = (SgFoldState){ SG_FOLD_AUTO };
  g_clear_pointer (&self->fold_keys, g_ptr_array_unref);
  g_array_set_size (self->selected_keys, 0);
}

static void
announce_graph (SgPage *self)
{
  self->selected_edge = SG_NONE;
  sg_page_resolve_selection (self);
  sg_page_resolve_folds (self);
  g_object_notify (G_OBJECT (self), "pushed");
  g_object_notify (G_OBJECT (self), "graph-title");
  sg_page_emit (self, SG_PAGE_GRAPH_CHANGED);
  sg_page_emit (self, SG_PAGE_SELECTION_CHANGED);

  if (self->reveals_when_loaded && self->entry_graph != NULL)
    {
      self->reveals_when_loaded = FALSE;
      sg_page_reveal (self, sg_page_get_selected_node (self));
    }

  catch_up (self);
}

static void
adopt (SgPage *self, const SgLoadedGraph *loaded)
{
  g_clear_pointer (&self->entry_graph, sg_graph_unref);
  g_clear_pointer (&self->group, sg_graph_unref);
  self->revision = loaded->revision;
  self->entry_graph = sg_graph_ref (loaded->graph);
  self->group = loaded->group != NULL ? sg_graph_ref (loaded->group) : NULL;
}

static void
load_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  sg_loaded_graph_load (data, cancellable, error);
}

static void
finish_loading (gpointer owner, gpointer data, const GError *error)
{
  SgPage *self = owner;
  const SgLoadedGraph *loaded = data;

  if (self->entry_graph != NULL && (error != NULL || self->pushed->len > 0))
    return;

  if (error != NULL)
    {
      self->load_error = g_error_copy (error);
    }
  else
    {
      adopt (self, loaded);
      sg_loaded_graph_keep (loaded, self->workspace);
    }

  announce_graph (self);
}

static void
start_loading (SgPage *self)
{
  static const SgJobType type = { load_worker, finish_loading,
                                  (GDestroyNotify) sg_loaded_graph_free };

  sg_job_start (&self->loading, &type, self,
                sg_loaded_graph_new (self->workspace, self->document, self->entry));
}

static gboolean
is_in_compilation (SgPage *self, SgDocument *document, const SgEntry *entry)
{
  return document != NULL && document == self->document &&
         sg_entry_get_compilation (entry) == sg_entry_get_compilation (self->entry);
}

gboolean
sg_page_has_foreign_ids (SgPage *self)
{
  for (guint i = 0; i < self->pushed->len; i++)
    if (!g_array_index (self->pushed, Pushed, i).shares_ids)
      return TRUE;

  return FALSE;
}

static void
show (SgPage *self, SgDocument *document, const SgEntry *entry, const GArray *keys)
{
  G_GNUC_UNUSED g_autoptr (SgDocument) previous =
      self->document != NULL ? g_object_ref (self->document) : NULL;
  gboolean is_related = is_in_compilation (self, document, entry);
  const SgLoadedGraph *loaded = sg_loaded_graph_find (self->workspace, entry);

  if (!is_related || sg_page_has_foreign_ids (self))
    start_id_space (self);

  self->reveals_when_loaded = keys != NULL && keys->len > 0;
  if (self->reveals_when_loaded)
    g_array_append_vals (g_array_set_size (self->selected_keys, 0), keys->data, keys->len);

  g_signal_group_set_target (self->awaited, NULL);
  sg_job_cancel (&self->loading);
  g_clear_error (&self->load_error);
  g_clear_pointer (&self->entry_graph, sg_graph_unref);
  g_clear_pointer (&self->group, sg_graph_unref);
  g_array_set_size (self->pushed, 0);
  g_array_set_size (self->selected_nodes, 0);
  self->selected_edge = SG_NONE;

  g_set_object (&self->document, document);
  g_signal_group_set_target (self->growing, document);
  self->entry = entry;

  if (loaded != NULL)
    adopt (self, loaded);
  else if (entry != NULL && !self->is_asleep)
    start_loading (self);

  if (!is_related)
    sg_page_clear_phase_marks (self);
  g_object_notify (G_OBJECT (self), "title");
  g_object_notify (G_OBJECT (self), "subtitle");
  g_object_notify (G_OBJECT (self), "has-entry");
  sg_page_emit (self, SG_PAGE_ENTRY_CHANGED);
  announce_graph (self);
}

void
sg_page_show (SgPage *self, SgDocument *document, const SgEntry *entry)
{
  g_return_if_fail (entry == NULL || !sg_entry_is_group (entry));

  if (entry != self->entry || self->pushed->len > 0)
    show (self, document, entry, NULL);
}

void
sg_page_show_node (SgPage *self, SgDocument *document, const SgEntry *entry, int id)
{
  g_autoptr (GArray) keys = sg_node_keys_new (&id, 1);

  g_return_if_fail (entry != NULL && !sg_entry_is_group (entry));

  if (entry == self->entry && self->pushed->len == 0 && self->entry_graph != NULL)
    sg_page_go_to (self, sg_graph_find_node (self->entry_graph, id));
  else
    show (self, document, entry, keys);
}

void
sg_page_show_keys (SgPage *self, SgDocument *document, const SgEntry *entry, GArray *keys)
{
  show (self, document, entry, keys);
}

void
sg_page_step (SgPage *self, const SgEntry *entry)
{
  g_return_if_fail (SG_IS_PAGE (self));

  self->is_stepping = TRUE;
  sg_page_show (self, self->document, entry);
  self->is_stepping = FALSE;
}

gboolean
sg_page_is_stepping (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), FALSE);

  return self->is_stepping;
}

void
sg_page_await_graph (SgPage *self, SgDocument *document, guint graph_index)
{
  g_return_if_fail (SG_IS_PAGE (self) && SG_IS_DOCUMENT (document));

  self->awaited_index = graph_index;
  g_signal_group_set_target (self->awaited, document);
  awaited_changed_cb (self, document);
}

void
sg_page_set_asleep (SgPage *self, gboolean is_asleep)
{
  g_return_if_fail (SG_IS_PAGE (self));

  if (is_asleep == self->is_asleep)
    return;

  self->is_asleep = is_asleep;
  if (is_asleep)
    sg_job_cancel (&self->loading);
  else if (sg_page_is_loading (self))
    start_loading (self);
  else
    catch_up (self);

  g_object_notify (G_OBJECT (self), "asleep");
}

gboolean
sg_page_is_asleep (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), FALSE);

  return self->is_asleep;
}

SgDocument *
sg_page_get_document (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->document;
}

const SgEntry *
sg_page_get_entry (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->entry;
}

SgEntryRef
sg_page_get_shown (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), (SgEntryRef){ NULL });

  return (SgEntryRef){ self->document, self->entry };
}

SgGraph *
sg_page_get_graph (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  if (self->pushed->len > 0)
    return g_array_index (self->pushed, Pushed, self->pushed->len - 1).graph;

  return self->entry_graph;
}

GArray *
sg_page_get_pinned (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  if (self->pushed->len > 0)
    return g_array_index (self->pushed, Pushed, self->pushed->len - 1).pinned;

  return NULL;
}

SgGraph *
sg_page_get_entry_graph (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->entry_graph;
}

SgGraph *
sg_page_get_group (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->group;
}

gboolean
sg_page_is_loading (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), FALSE);

  return self->entry != NULL && self->entry_graph == NULL && self->load_error == NULL;
}

const GError *
sg_page_get_load_error (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), NULL);

  return self->load_error;
}

guint
sg_page_get_id_space (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), 0);

  return self->id_space;
}

void
sg_page_push_graph (SgPage *self,
                    gconstpointer owner,
                    SgGraph *graph,
                    gboolean shares_ids,
                    GArray *pinned)
{
  Pushed pushed = { owner, graph, shares_ids, pinned };

  g_return_if_fail (SG_IS_PAGE (self));
  g_return_if_fail (owner != NULL && graph != NULL);

  sg_graph_ref (graph);
  if (pinned != NULL)
    g_array_ref (pinned);

  g_array_append_val (self->pushed, pushed);
  if (!shares_ids)
    start_id_space (self);

  announce_graph (self);
}

static void
remove_pushed (SgPage *self, guint index)
{
  Pushed *pushed = &g_array_index (self->pushed, Pushed, index);

  if (index + 1 < self->pushed->len)
    pushed[1].shares_ids &= pushed->shares_ids;
  else if (!pushed->shares_ids)
    start_id_space (self);

  g_array_remove_index (self->pushed, index);
}

void
sg_page_pop_graph (SgPage *self, gconstpointer owner)
{
  gboolean was_on_show = sg_page_get_graph_owner (self) == owner;

  g_return_if_fail (owner != NULL);

  for (guint i = self->pushed->len; i-- > 0;)
    if (g_array_index (self->pushed, Pushed, i).owner == owner)
      remove_pushed (self, i);

  if (was_on_show)
    announce_graph (self);
}

void
sg_page_leave_graph (SgPage *self)
{
  g_return_if_fail (sg_page_get_graph_owner (self) != NULL);

  remove_pushed (self, self->pushed->len - 1);
  announce_graph (self);
}

gconstpointer
sg_page_get_graph_owner (SgPage *self)
{
  g_return_val_if_fail (SG_IS_PAGE (self), (gconstpointer){ 0 });

  if (self->pushed->len > 0)
    return g_array_index (self->pushed, Pushed, self->pushed->len - 1).owner;

  return NULL;
}
