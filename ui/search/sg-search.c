#include "config.h"

#include "ui/search/sg-search.h"

#include "model/diff/sg-phases.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "util/sg-error.h"
#include "util/sg-text.h"

/* Graphs are searched in batches, each of which ends soon so that its hits can be shown. */
#define BATCH_SIZE 512
#define BATCH_TIME (50 * G_TIME_SPAN_MILLISECOND)

#define MAX_DETAIL_LENGTH 80

enum
{
  PROP_ACTIVE = 1,
  PROP_SCOPE,
  PROP_GROUPING,
};

struct _SgSearch
{
  SgTool parent_instance;

  gboolean is_active;
  char *text;
  GError *syntax_error;
  SgTextSpan fault;
  SgQuery *query;
  SgSearchScope scope;
  SgGrouping grouping;
  GError *error;

  GCancellable *shown_job;
  GPtrArray *shown_groups;
  SgOverlay *shown_hits;

  GCancellable *batch_job;
  GArray *targets; /* of SgEntryRef */
  guint n_searched;
  GHashTable *n_targets_by_document;
  GHashTable *n_hits_by_entry;
  GPtrArray *groups;
  guint n_hits;
  guint growth_timer;
};

typedef struct
{
  SgQuery *query;
  SgGrouping grouping;
  SgGraph *graph;  /* the one on show, or else */
  GArray *targets; /* graphs to decode */
  guint n_searched;
  guint n_listable;
  GPtrArray *groups;
  SgOverlay *overlay;
} Batch;

G_DEFINE_FINAL_TYPE (SgSearch, sg_search, SG_TYPE_TOOL)

static guint changed_signal;

static void
free_group (gpointer data)
{
  SgHitGroup *group = data;

  g_clear_object (&group->document);
  sg_arena_unref (group->arena);
}

static GArray *
new_targets (void)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));

  g_array_set_clear_func (targets, (GDestroyNotify) sg_entry_ref_clear);
  return targets;
}

static void
add_target (GArray *targets, SgDocument *document, const SgEntry *entry)
{
  g_array_append_vals (targets, &(SgEntryRef){ g_object_ref (document), entry }, 1);
}

static Batch *
new_batch (SgSearch *self, guint n_listable)
{
  Batch *batch = g_new0 (Batch, 1);

  batch->query = sg_query_ref (self->query);
  batch->grouping = self->grouping;
  batch->targets = new_targets ();
  batch->groups = g_ptr_array_new_with_free_func (free_group);
  batch->n_listable = n_listable;
  return batch;
}

static void
free_batch (gpointer data)
{
  Batch *batch = data;

  sg_query_unref (batch->query);
  g_clear_pointer (&batch->graph, sg_graph_unref);
  g_clear_pointer (&batch->overlay, sg_overlay_unref);
  g_array_unref (batch->targets);
  g_ptr_array_unref (batch->groups);
  g_free (batch);
}

static const char *
describe_hit (SgArena *arena, const SgGraph *graph, guint index)
{
  const SgNode *node = &graph->nodes[index];
  g_autofree char *place = sg_hit_describe (graph, index);
  g_autofree char *line = sg_text_to_line (place, MAX_DETAIL_LENGTH);
  g_autofree char *detail = sg_text_to_line (node->detail ?: "", MAX_DETAIL_LENGTH);

  return sg_arena_printf (arena, "%s%s%s", detail, *detail != '\0' && *line != '\0' ? " · " : "",
                          line);
}

static void
add_groups (Batch *batch, SgEntryRef phase, const SgGraph *graph, const GArray *nodes)
{
  g_autoptr (GPtrArray) sets =
      sg_hits_group (graph, nodes, batch->n_listable > 0 ? batch->grouping : SG_GROUP_NONE);
  g_autoptr (SgArena) arena = sg_arena_new ();
  const char *title = sg_arena_strdup (arena, graph->title);

  for (guint set = 0; set < sets->len; set++)
    {
      const SgHitSet *hits = sets->pdata[set];
      SgHitGroup *group = sg_arena_new0 (arena, SgHitGroup, 1);

      g_set_object (&group->document, phase.document);
      group->arena = sg_arena_ref (arena);
      group->entry = phase.entry;
      group->title = title;
      group->shared = sg_arena_strdup (arena, hits->title);
      group->n_hits = hits->nodes->len;
      group->n_listed = MIN (group->n_hits, batch->n_listable);
      group->hits = sg_arena_new0 (arena, SgHit, group->n_listed);

      for (guint i = 0; i < group->n_listed; i++)
        {
          guint node = g_array_index (hits->nodes, guint, i);
          g_autofree char *text = sg_describe_node (graph, node);

          group->hits[i] = (SgHit){ graph->nodes[node].id, sg_arena_strdup (arena, text),
                                    describe_hit (arena, graph, node) };
        }

      batch->n_listable -= group->n_listed;
      g_ptr_array_add (batch->groups, group);
    }
}

static void
shown_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Batch *batch = data;
  g_autoptr (GArray) nodes = sg_query_find (batch->query, batch->graph, cancellable, error);

  if (nodes == NULL || nodes->len == 0)
    return;

  add_groups (batch, (SgEntryRef){ NULL }, batch->graph, nodes);
  batch->overlay = sg_overlay_new (batch->graph);
  for (guint i = 0; i < nodes->len; i++)
    sg_overlay_mark_node (batch->overlay, g_array_index (nodes, guint, i), SG_MARK_HIT);
}

static void
batch_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Batch *batch = data;
  gint64 deadline = g_get_monotonic_time () + BATCH_TIME;

  do
    {
      SgEntryRef phase = g_array_index (batch->targets, SgEntryRef, batch->n_searched++);
      g_autoptr (SgGraph) graph =
          sg_document_load (phase.document, phase.entry, cancellable, error);
      g_autoptr (GArray) nodes = NULL;

      if (graph == NULL ||
          (nodes = sg_query_find (batch->query, graph, cancellable, error)) == NULL)
        return;

      if (nodes->len > 0)
        add_groups (batch, phase, graph, nodes);
    }
  while (batch->n_searched < batch->targets->len && g_get_monotonic_time () < deadline);
}

static void
note_error (SgSearch *self, const GError *error)
{
  if (error != NULL && self->error == NULL)
    self->error = g_error_copy (error);
}

/* @changed is the list that differs after its first @n_kept groups. */
static void
announce (SgSearch *self, GPtrArray *changed, guint n_kept)
{
  GPtrArray *listed = sg_search_get_groups (self);

  g_signal_emit (self, changed_signal, 0, changed == listed ? n_kept : listed->len);
}

static void
finish_shown (gpointer owner, gpointer data, const GError *error)
{
  SgSearch *self = owner;
  Batch *batch = data;

  note_error (self, error);
  g_ptr_array_extend_and_steal (self->shown_groups, g_ptr_array_ref (batch->groups));
  self->shown_hits = batch->overlay != NULL ? sg_overlay_ref (batch->overlay) : NULL;
  sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_SEARCH, batch->overlay);
  announce (self, self->shown_groups, 0);
}

static void
search_shown (SgSearch *self)
{
  static const SgJobType type = { shown_worker, finish_shown, free_batch };
  SgGraph *graph = sg_page_get_graph (sg_tool_get_page (self));

  sg_job_cancel (&self->shown_job);
  g_ptr_array_set_size (self->shown_groups, 0);
  g_clear_pointer (&self->shown_hits, sg_overlay_unref);

  if (self->query != NULL && graph != NULL)
    {
      Batch *batch = new_batch (self, SG_MAX_LISTED_HITS);

      batch->graph = sg_graph_ref (graph);
      sg_job_start (&self->shown_job, &type, self, batch);
    }
  else
    {
      sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_SEARCH, NULL);
    }

  announce (self, self->shown_groups, 0);
}

static void start_batch (SgSearch *self);

static void
finish_batch (gpointer owner, gpointer data, const GError *error)
{
  SgSearch *self = owner;
  Batch *batch = data;
  guint n_kept = self->groups->len;

  for (guint i = 0; i < batch->groups->len; i++)
    {
      SgHitGroup *group = batch->groups->pdata[i];

      self->n_hits += MIN (group->n_hits, G_MAXUINT - self->n_hits);
      g_hash_table_insert (
          self->n_hits_by_entry, (gpointer) group->entry,
          GUINT_TO_POINTER (sg_search_get_n_hits_in (self, group->entry) + group->n_hits));
    }

  note_error (self, error);
  self->n_searched += batch->n_searched;
  g_ptr_array_extend_and_steal (self->groups, g_ptr_array_ref (batch->groups));
  start_batch (self);
  announce (self, self->groups, n_kept);
}

static void
start_batch (SgSearch *self)
{
  static const SgJobType type = { batch_worker, finish_batch, free_batch };
  guint n_listable = SG_MAX_LISTED_HITS - MIN (self->n_hits, SG_MAX_LISTED_HITS);
  Batch *batch;

  /* A graph that cannot be read is passed over, but a slow pattern would be slow everywhere. */
  if (self->batch_job != NULL || self->n_searched == self->targets->len ||
      g_error_matches (self->error, SG_ERROR, SG_ERROR_LIMIT))
    return;

  batch = new_batch (self, self->scope != SG_SEARCH_GRAPH ? n_listable : 0);
  for (guint i = self->n_searched; i < MIN (self->targets->len, self->n_searched + BATCH_SIZE); i++)
    add_target (batch->targets, g_array_index (self->targets, SgEntryRef, i).document,
                g_array_index (self->targets, SgEntryRef, i).entry);

  sg_job_start (&self->batch_job, &type, self, batch);
}

static void
target_document (SgSearch *self, SgDocument *document)
{
  guint n = GPOINTER_TO_UINT (g_hash_table_lookup (self->n_targets_by_document, document));

  for (const SgEntry *entry; (entry = sg_document_get_graph_entry (document, n)) != NULL; n++)
    add_target (self->targets, document, entry);

  g_hash_table_insert (self->n_targets_by_document, document, GUINT_TO_POINTER (n));
}

/* Takes in the graphs that have arrived since the last time. */
static gboolean
extend_targets (gpointer data)
{
  SgSearch *self = data;
  SgDocument *shown = sg_page_get_document (sg_tool_get_page (self));
  GListModel *documents =
      sg_workspace_get_documents (sg_page_get_workspace (sg_tool_get_page (self)));

  if (self->scope == SG_SEARCH_EVERYTHING)
    {
      if (shown != NULL)
        target_document (self, shown);

      for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
        {
          g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

          target_document (self, document);
        }
    }
  else if (shown != NULL)
    {
      g_autoptr (GPtrArray) phases =
          sg_document_list_phases (shown, sg_page_get_entry (sg_tool_get_page (self)));

      for (guint i = self->targets->len; i < phases->len; i++)
        add_target (self->targets, shown, phases->pdata[i]);
    }

  start_batch (self);
  return G_SOURCE_CONTINUE;
}

static void
stop_batches (SgSearch *self)
{
  sg_job_cancel (&self->batch_job);
  g_clear_handle_id (&self->growth_timer, g_source_remove);
}

static void
resume_batches (SgSearch *self)
{
  stop_batches (self);
  if (self->query == NULL || sg_page_is_asleep (sg_tool_get_page (self)))
    return;

  extend_targets (self);
  self->growth_timer = g_timeout_add_seconds (1, extend_targets, self);
}

static void
search_scope (SgSearch *self)
{
  g_clear_error (&self->error);
  g_hash_table_remove_all (self->n_targets_by_document);
  g_hash_table_remove_all (self->n_hits_by_entry);
  g_ptr_array_set_size (self->groups, 0);
  g_array_set_size (self->targets, 0);
  self->n_searched = self->n_hits = 0;
  resume_batches (self);
}

static void
entry_changed_cb (SgSearch *self)
{
  const SgEntry *entry = sg_page_get_entry (sg_tool_get_page (self));
  const SgEntryRef *first =
      self->targets->len > 0 ? (const SgEntryRef *) self->targets->data : NULL;

  if (self->scope == SG_SEARCH_EVERYTHING ||
      (first != NULL && first->document == sg_page_get_document (sg_tool_get_page (self)) &&
       sg_entry_get_compilation (first->entry) == sg_entry_get_compilation (entry)))
    return;

  search_scope (self);
  announce (self, self->groups, 0);
}

static void
documents_changed_cb (SgSearch *self, guint position, guint n_removed)
{
  if (self->scope != SG_SEARCH_EVERYTHING || n_removed == 0)
    return;

  search_scope (self);
  announce (self, self->groups, 0);
}

static void
start_over (SgSearch *self)
{
  search_scope (self);
  announce (self, self->groups, 0);
  search_shown (self);
}

void
sg_search_set_text (SgSearch *self, const char *text)
{
  g_autofree char *trimmed = NULL;

  g_return_if_fail (SG_IS_SEARCH (self));
  g_return_if_fail (text != NULL && text != self->text);

  g_free (self->text);
  self->text = g_strdup (text);
  g_clear_error (&self->syntax_error);
  g_clear_pointer (&self->query, sg_query_unref);
  trimmed = sg_text_trim (text);
  if (*trimmed != '\0')
    self->query = sg_query_parse (text, &self->fault, &self->syntax_error);

  start_over (self);
}

const char *
sg_search_get_text (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), NULL);

  return self->text != NULL ? self->text : "";
}

gboolean
sg_search_has_query (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), FALSE);

  return self->query != NULL;
}

SgSearchScope
sg_search_get_scope (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), SG_SEARCH_GRAPH);

  return self->scope;
}

gboolean
sg_search_is_busy (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), FALSE);

  return self->shown_job != NULL || self->batch_job != NULL;
}

const GError *
sg_search_get_error (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), NULL);

  return self->syntax_error != NULL ? self->syntax_error : self->error;
}

const SgTextSpan *
sg_search_get_fault (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), NULL);

  return self->syntax_error != NULL ? &self->fault : NULL;
}

GPtrArray *
sg_search_get_groups (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), NULL);

  return self->scope == SG_SEARCH_GRAPH ? self->shown_groups : self->groups;
}

SgIndexes
sg_search_get_shown_hits (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), (SgIndexes){ 0 });

  return self->shown_hits != NULL ? sg_overlay_list_marked (self->shown_hits) : (SgIndexes){ 0 };
}

guint
sg_search_get_n_hits (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), 0);

  if (self->scope != SG_SEARCH_GRAPH)
    return self->n_hits;

  return sg_search_get_shown_hits (self).n_items;
}

guint
sg_search_get_n_hits_anywhere (SgSearch *self)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), 0);

  return self->n_hits;
}

guint
sg_search_get_n_hits_in (SgSearch *self, const SgEntry *entry)
{
  g_return_val_if_fail (SG_IS_SEARCH (self), 0);

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->n_hits_by_entry, entry));
}

static void
sg_search_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ACTIVE)
    g_value_set_boolean (value, SG_SEARCH (object)->is_active);
  else if (id == PROP_GROUPING)
    g_value_set_enum (value, SG_SEARCH (object)->grouping);
  else
    g_value_set_uint (value, SG_SEARCH (object)->scope);
}

static void
sg_search_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgSearch *self = SG_SEARCH (object);

  if (id == PROP_ACTIVE)
    {
      self->is_active = g_value_get_boolean (value);
    }
  else if (id == PROP_GROUPING)
    {
      self->grouping = g_value_get_enum (value);
      start_over (self);
    }
  else if (self->scope != g_value_get_uint (value))
    {
      self->scope = g_value_get_uint (value);
      search_scope (self);
      announce (self, sg_search_get_groups (self), 0);
    }
}

static void
sg_search_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_search_parent_class)->constructed (self);

  sg_connect (page, "entry-changed", entry_changed_cb, self);
  sg_connect (page, "graph-changed", search_shown, self);
  sg_connect (page, "notify::asleep", resume_batches, self);
  sg_connect (sg_workspace_get_documents (sg_page_get_workspace (page)), "items-changed",
              documents_changed_cb, self);
}

static void
sg_search_finalize (GObject *object)
{
  SgSearch *self = SG_SEARCH (object);

  g_clear_pointer (&self->query, sg_query_unref);
  sg_job_cancel (&self->shown_job);
  search_scope (self);
  g_hash_table_unref (self->n_targets_by_document);
  g_hash_table_unref (self->n_hits_by_entry);
  g_clear_pointer (&self->shown_hits, sg_overlay_unref);
  g_ptr_array_unref (self->shown_groups);
  g_ptr_array_unref (self->groups);
  g_array_unref (self->targets);
  g_clear_error (&self->syntax_error);
  g_free (self->text);

  G_OBJECT_CLASS (sg_search_parent_class)->finalize (object);
}

static void
sg_search_save (SgTool *self, GVariantDict *state)
{
  g_variant_dict_insert (state, "query", "s", sg_search_get_text (SG_SEARCH (self)));
}

static void
sg_search_restore (SgTool *self, GVariant *state)
{
  const char *query;

  if (g_variant_lookup (state, "query", "&s", &query))
    sg_search_set_text (SG_SEARCH (self), query);
}

static void
sg_search_class_init (SgSearchClass *klass)
{
  static const char *const saved[] = { "active", "scope", "grouping", NULL };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->constructed = sg_search_constructed;
  object_class->finalize = sg_search_finalize;
  object_class->get_property = sg_search_get_property;
  object_class->set_property = sg_search_set_property;
  SG_TOOL_CLASS (klass)->saved_properties = saved;
  SG_TOOL_CLASS (klass)->save = sg_search_save;
  SG_TOOL_CLASS (klass)->restore = sg_search_restore;

  g_object_class_install_property (object_class, PROP_ACTIVE,
                                   g_param_spec_boolean ("active", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_SCOPE,
      g_param_spec_uint ("scope", NULL, NULL, 0, SG_SEARCH_EVERYTHING, 0, flags));
  g_object_class_install_property (
      object_class, PROP_GROUPING,
      g_param_spec_enum ("grouping", NULL, NULL, SG_TYPE_GROUPING, SG_GROUP_NONE, flags));

  changed_signal = g_signal_new ("changed", SG_TYPE_SEARCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
sg_search_init (SgSearch *self)
{
  self->shown_groups = g_ptr_array_new_with_free_func (free_group);
  self->groups = g_ptr_array_new_with_free_func (free_group);
  self->targets = new_targets ();
  self->n_targets_by_document = g_hash_table_new (NULL, NULL);
  self->n_hits_by_entry = g_hash_table_new (NULL, NULL);
}
