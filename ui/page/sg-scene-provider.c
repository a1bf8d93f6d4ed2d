#include "config.h"

#include "ui/page/sg-scene-provider.h"

#include <glib/gi18n.h>
#include <malloc.h>

#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-node-keys.h"

#define PROGRESS_SCALE 1000
#define MIN_NODES_TO_TRIM 20000

typedef struct
{
  SgGraph *graph;
  SgViewOptions options;
  SgScene *scene; /* until the job ends, the previous one or NULL */
  int progress;   /* atomic */
} Layout;

struct _SgSceneProvider
{
  SgTool parent_instance;

  SgPage *page;
  SgRecentCache *layouts;
  SgScene *scene;
  guint scene_id_space;
  GError *error;
  GCancellable *job;
  const Layout *running; /* the job's, while there is one */
  gboolean is_put_off;   /* until the page wakes */

  guint id_space;
  GArray *focus; /* of keys, as is the next; NULL for the whole graph */
  GArray *revealed;
  SgFilters filters; /* from behind which they were revealed */
};

G_DEFINE_FINAL_TYPE (SgSceneProvider, sg_scene_provider, SG_TYPE_TOOL)

static guint scene_changed_signal;
static guint state_changed_signal;

static Layout *
make_layout (SgGraph *graph, const SgViewOptions *options, SgScene *scene)
{
  Layout *layout = g_new0 (Layout, 1);

  layout->graph = sg_graph_ref (graph);
  layout->options = sg_view_options_copy (options);
  layout->scene = scene != NULL ? sg_scene_ref (scene) : NULL;
  layout->progress = -PROGRESS_SCALE;

  return layout;
}

static void
free_layout (gpointer data)
{
  Layout *layout = data;

  sg_graph_unref (layout->graph);
  sg_view_options_clear (&layout->options);
  g_clear_pointer (&layout->scene, sg_scene_unref);
  g_free (layout);
}

static gboolean
layouts_match (gconstpointer left, gconstpointer right)
{
  const Layout *a = left, *b = right;

  return a->graph == b->graph && sg_view_options_equal (&a->options, &b->options);
}

static GArray *
list_revealed (SgSceneProvider *self)
{
  g_autoptr (GArray) own = sg_node_keys_resolve (self->revealed, sg_page_get_graph (self->page));
  const GArray *lists[] = { sg_page_get_pinned (self->page), own };
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i] != NULL)
      g_array_append_vals (ids, lists[i]->data, lists[i]->len);

  return ids;
}

static SgViewOptions
read_options (SgSceneProvider *self)
{
  SgViewOptions options = sg_view_options_copy (sg_page_get_options (self->page));

  options.focus = sg_node_keys_resolve (self->focus, sg_page_get_graph (self->page));
  options.revealed = list_revealed (self);

  options.blocks = sg_view_options_get_blocks (&options, sg_page_get_graph (self->page));

  /* Scopes take the place of blocks, so they must not come unasked. */
  if (options.blocks != SG_BLOCKS_OFF && options.fold.mode == SG_FOLD_AUTO)
    options.fold.mode = SG_FOLD_OFF;

  return options;
}

static void
set_scene (SgSceneProvider *self, SgScene *scene)
{
  G_GNUC_UNUSED g_autoptr (SgScene) previous = self->scene;

  self->scene = scene != NULL ? sg_scene_ref (scene) : NULL;
  self->scene_id_space = self->id_space;
  g_signal_emit (self, scene_changed_signal, 0);
}

static void
note_progress_cb (double fraction, gpointer user_data)
{
  g_atomic_int_set (&((Layout *) user_data)->progress, (int) (fraction * PROGRESS_SCALE));
}

static void
lay_out_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Layout *layout = data;
  g_autoptr (SgScene) previous = layout->scene;

#ifdef __GLIBC__
  /* What earlier layouts have freed lies in the heaps of other threads, of no use to this one. */
  if (layout->graph->n_nodes >= MIN_NODES_TO_TRIM)
    malloc_trim (0);
#endif

  layout->scene = sg_scene_new (layout->graph, &layout->options, previous, note_progress_cb, layout,
                                cancellable, error);
}

static void
finish_layout (gpointer owner, gpointer data, const GError *error)
{
  SgSceneProvider *self = owner;
  const Layout *layout = data;

  if (error != NULL)
    self->error = g_error_copy (error);
  else
    sg_recent_cache_add (self->layouts,
                         make_layout (layout->graph, &layout->options, layout->scene), free_layout,
                         layout->graph->n_nodes);

  set_scene (self, layout->scene);
  g_signal_emit (self, state_changed_signal, 0);
}

static void
start_job (SgSceneProvider *self, const Layout *wanted)
{
  static const SgJobType type = { lay_out_worker, finish_layout, free_layout };
  SgScene *previous = self->scene_id_space == self->id_space ? self->scene : NULL;
  Layout *layout = make_layout (wanted->graph, &wanted->options, previous);

  sg_recent_cache_make_room (self->layouts, wanted->graph->n_nodes);
  self->running = layout;
  sg_job_start (&self->job, &type, self, layout);
}

static void
update (SgSceneProvider *self)
{
  g_auto (SgViewOptions) options = read_options (self);
  SgGraph *graph = sg_scene_provider_is_off (self) ? NULL : sg_page_get_graph (self->page);
  Layout wanted = { graph, options };
  const Layout *known = sg_recent_cache_find (self->layouts, layouts_match, &wanted);

  self->is_put_off = known == NULL && wanted.graph != NULL && sg_page_is_asleep (self->page);
  if (self->job != NULL && (self->is_put_off || !layouts_match (self->running, &wanted)))
    sg_job_cancel (&self->job);
  g_clear_error (&self->error);

  if (known != NULL)
    set_scene (self, known->scene);
  else if (wanted.graph != NULL && self->job == NULL && !self->is_put_off)
    start_job (self, &wanted);
  else if (!sg_scene_provider_is_busy (self))
    set_scene (self, NULL);

  g_signal_emit (self, state_changed_signal, 0);
}

static void
graph_changed_cb (SgSceneProvider *self)
{
  if (self->id_space != sg_page_get_id_space (self->page))
    {
      self->id_space = sg_page_get_id_space (self->page);
      g_clear_pointer (&self->focus, g_array_unref);
      g_clear_pointer (&self->revealed, g_array_unref);
    }

  update (self);
}

static void
options_changed_cb (SgSceneProvider *self)
{
  if (self->filters != sg_page_get_options (self->page)->filters)
    g_clear_pointer (&self->revealed, g_array_unref);

  self->filters = sg_page_get_options (self->page)->filters;
  update (self);
}

static void
rules_changed_cb (SgSceneProvider *self)
{
  g_clear_pointer (&self->revealed, g_array_unref);
  update (self);
}

static void
asleep_changed_cb (SgSceneProvider *self)
{
  if (self->job != NULL || self->is_put_off)
    update (self);
}

static void
sg_scene_provider_constructed (GObject *object)
{
  SgSceneProvider *self = SG_SCENE_PROVIDER (object);

  G_OBJECT_CLASS (sg_scene_provider_parent_class)->constructed (object);

  self->page = sg_tool_get_page (self);
  self->layouts = sg_workspace_get_scene_cache (sg_page_get_workspace (self->page));
  self->filters = sg_page_get_options (self->page)->filters;
  sg_connect (self->page, "graph-changed", graph_changed_cb, self);
  sg_connect (self->page, "notify::rules", rules_changed_cb, self);
  sg_connect (self->page, "options-changed", options_changed_cb, self);
  sg_connect (self->page, "notify::presentation", update, self);
  sg_connect (self->page, "notify::asleep", asleep_changed_cb, self);
}

static void
sg_scene_provider_dispose (GObject *object)
{
  sg_job_cancel (&SG_SCENE_PROVIDER (object)->job);

  G_OBJECT_CLASS (sg_scene_provider_parent_class)->dispose (object);
}

static void
sg_scene_provider_finalize (GObject *object)
{
  SgSceneProvider *self = SG_SCENE_PROVIDER (object);

  g_clear_pointer (&self->scene, sg_scene_unref);
  g_clear_error (&self->error);
  g_clear_pointer (&self->focus, g_array_unref);
  g_clear_pointer (&self->revealed, g_array_unref);

  G_OBJECT_CLASS (sg_scene_provider_parent_class)->finalize (object);
}

static void
sg_scene_provider_class_init (SgSceneProviderClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_scene_provider_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_scene_provider_dispose;
  G_OBJECT_CLASS (klass)->finalize = sg_scene_provider_finalize;

  scene_changed_signal = g_signal_new ("scene-changed", SG_TYPE_SCENE_PROVIDER, G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  state_changed_signal = g_signal_new ("state-changed", SG_TYPE_SCENE_PROVIDER, G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sg_scene_provider_init (SgSceneProvider *self)
{
}

SgSceneProvider *
sg_page_get_scene_provider (SgPage *page)
{
  return sg_page_get_tool (page, SG_TYPE_SCENE_PROVIDER);
}

SgScene *
sg_scene_provider_get_scene (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), NULL);

  return self->scene;
}

SgScene *
sg_scene_provider_get_current_scene (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), NULL);

  if (self->scene == NULL || self->scene->graph != sg_page_get_graph (self->page))
    return NULL;

  return self->scene;
}

SgScene *
sg_page_get_scene (SgPage *page)
{
  return sg_scene_provider_get_current_scene (sg_page_get_scene_provider (page));
}

gboolean
sg_scene_provider_is_busy (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), FALSE);

  return self->job != NULL || self->is_put_off || sg_page_is_loading (self->page);
}

gboolean
sg_scene_provider_is_off (SgSceneProvider *self)
{
  const SgGraph *graph;

  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), FALSE);

  /* An empty graph has no listing, and the drawing's place says why. */
  graph = sg_page_get_graph (self->page);
  return sg_page_get_presentation (self->page) == SG_PRESENT_LISTING && graph != NULL &&
         graph->n_nodes > 0;
}

double
sg_scene_provider_get_progress (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), 0);

  return self->job != NULL ? (double) g_atomic_int_get (&self->running->progress) / PROGRESS_SCALE
                           : -1;
}

const GError *
sg_scene_provider_get_error (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), NULL);

  return self->error != NULL ? self->error : sg_page_get_load_error (self->page);
}

void
sg_scene_provider_cancel (SgSceneProvider *self)
{
  g_return_if_fail (SG_IS_SCENE_PROVIDER (self));

  if (self->job == NULL)
    return;

  sg_job_cancel (&self->job);
  g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                       _ ("The layout was cancelled."));
  set_scene (self, NULL);
  g_signal_emit (self, state_changed_signal, 0);
}

void
sg_scene_provider_retry (SgSceneProvider *self)
{
  update (self);
}

static GArray *
join_keys (SgSceneProvider *self, const GArray *keys, SgIndexes nodes)
{
  const SgGraph *graph = sg_page_get_graph (self->page);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < nodes.n_items; i++)
    g_array_append_vals (ids, &graph->nodes[nodes.items[i]].id, 1);

  return sg_node_keys_join (keys, ids);
}

/* Takes @keys. */
static void
replace_focus (SgSceneProvider *self, GArray *keys)
{
  g_clear_pointer (&self->focus, g_array_unref);
  self->focus = keys;
  update (self);
}

void
sg_scene_provider_set_focus (SgSceneProvider *self, SgIndexes nodes)
{
  replace_focus (self, nodes.n_items > 0 ? join_keys (self, NULL, nodes) : NULL);
}

void
sg_scene_provider_grow_focus (SgSceneProvider *self, guint node)
{
  replace_focus (self, join_keys (self, self->focus, (SgIndexes){ &node, 1 }));
}

static guint
find_selected_loop (SgSceneProvider *self)
{
  const SgScene *scene = sg_scene_provider_get_current_scene (self);
  guint node = sg_page_get_selected_node (sg_tool_get_page (self));

  /* With a shade on show, the flow is known already. */
  if (scene == NULL || scene->n_shades == 0 || node == SG_NONE)
    return SG_NONE;

  return sg_flow_get_node_block (sg_graph_get_flow (scene->graph), node)->loop;
}

gboolean
sg_scene_provider_can_focus_loop (SgSceneProvider *self)
{
  return find_selected_loop (self) != SG_NONE;
}

void
sg_scene_provider_focus_loop (SgSceneProvider *self)
{
  guint loop = find_selected_loop (self);
  g_autoptr (GArray) nodes = NULL;

  if (loop == SG_NONE)
    return;

  nodes = sg_scene_list_loop_nodes (sg_scene_provider_get_current_scene (self), loop,
                                    sg_scene_provider_has_focus (self));
  sg_scene_provider_set_focus (self, (SgIndexes){ (const guint *) nodes->data, nodes->len });
}

gboolean
sg_scene_provider_has_focus (SgSceneProvider *self)
{
  return self->focus != NULL;
}

GArray *
sg_scene_provider_get_focus (SgSceneProvider *self)
{
  g_return_val_if_fail (SG_IS_SCENE_PROVIDER (self), NULL);

  return self->focus;
}

void
sg_scene_provider_restore_focus (SgSceneProvider *self, GArray *keys)
{
  replace_focus (self, keys != NULL ? g_array_ref (keys) : NULL);
}

void
sg_scene_provider_uncover (SgSceneProvider *self, guint node)
{
  g_autoptr (GArray) previous = NULL;

  g_return_if_fail (SG_IS_SCENE_PROVIDER (self));

  if (sg_scene_provider_has_focus (self))
    {
      sg_scene_provider_grow_focus (self, node);
      return;
    }

  previous = self->revealed;
  self->revealed = join_keys (self, previous, (SgIndexes){ &node, 1 });
  update (self);
}
