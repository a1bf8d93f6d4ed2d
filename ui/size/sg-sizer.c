#include "config.h"

#include "ui/size/sg-sizer.h"

#include "model/diff/sg-phases.h"
#include "model/flow/sg-flow.h"
#include "model/source/sg-frame.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-scene-provider.h"
#include "ui/source/sg-source-loader.h"

struct _SgSizer
{
  SgTool parent_instance;

  SgSizeOptions options;
  int baseline;
  guint id_space; /* in which the baseline was chosen */

  gboolean is_active;
  gboolean is_stale;
  GCancellable *job;
  SgSizes *sizes;
  SgSizeOffer offer;
  SgDocument *document; /* which the offer's baseline belongs to */

  guint row;
  guint scope;
  gboolean is_choosing;
  gboolean is_chosen; /* the selection is that of the row or scope */
};

typedef struct
{
  SgGraph *graph;
  SgEntryRef baseline;
  SgSizeOptions options;
  SgSizes *sizes;
  SgSizeOffer offer;
} Work;

enum
{
  PROP_BY = 1,
  PROP_GUEST,
  PROP_FREQUENCY,
  PROP_BITS,
  PROP_BASELINE,
  N_PROPS,
};

G_DEFINE_FINAL_TYPE (SgSizer, sg_sizer, SG_TYPE_TOOL)

static GParamSpec *properties[N_PROPS];
static guint changed_signal;
static guint row_changed_signal;

static void
free_work (gpointer data)
{
  Work *work = data;

  sg_graph_unref (work->graph);
  sg_entry_ref_clear (&work->baseline);
  g_clear_pointer (&work->sizes, sg_sizes_unref);
  g_free (work);
}

static void
find_languages (const SgGraph *graph, SgSizeOffer *offer)
{
  const SgScopes *lines = sg_scopes_get (graph, SG_SCOPES_GUEST_LINES, SG_SCOPES_EXACT);
  const SgSourceLocation *host;

  offer->has_guest = lines->n_scopes > 1;
  if (!offer->has_guest)
    return;

  host = sg_frame_get_host_location (lines->scopes[1].frame);
  offer->languages[0] = host != NULL ? host->language : NULL;
  offer->languages[1] = lines->scopes[1].location->language;
}

static void
measure_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;
  const SgFlow *flow = sg_graph_get_flow (work->graph);
  SgSizeOptions options = work->options;
  g_autoptr (SgGraph) baseline = NULL;

  find_languages (work->graph, &work->offer);
  work->offer.has_frequencies = flow->n_blocks > 1;
  work->offer.guesses_frequencies = flow->is_estimated;
  work->offer.has_bits = work->graph->dialect->count_bits != NULL;
  options.is_guest &= work->offer.has_guest;
  options.by_frequency &= work->offer.has_frequencies;

  for (SgSizeGrouping by = 0; by < SG_N_SIZE_GROUPINGS; by++)
    work->offer.groupings[by] = sg_size_grouping_applies (by, work->graph, options.is_guest);

  /* A shader has no classes, and no other functions in a graph unless they were inlined. */
  if (work->offer.has_bits)
    {
      work->offer.groupings[SG_SIZE_BY_HOLDER] = FALSE;
      work->offer.groupings[SG_SIZE_BY_METHOD] =
          sg_scopes_get (work->graph, SG_SCOPES_METHODS, SG_SCOPES_EXACT)->n_scopes > 2;
      if (!work->offer.groupings[options.by])
        options.by = SG_SIZE_BY_LINE;
    }

  if (!work->offer.groupings[options.by])
    options.by = work->offer.groupings[SG_SIZE_BY_METHOD] ? SG_SIZE_BY_METHOD : SG_SIZE_BY_SCOPE;
  if (!work->offer.groupings[options.by])
    options.by = SG_SIZE_BY_CLASS;

  if (work->baseline.entry != NULL)
    baseline = sg_entry_ref_load (&work->baseline, cancellable, error);
  work->offer.baseline = baseline != NULL ? work->baseline.entry : NULL;
  work->sizes = sg_sizes_new (work->graph, baseline, &options);
}

static gboolean
is_current (SgSizer *self)
{
  return self->sizes != NULL && self->sizes->graph == sg_page_get_graph (sg_tool_get_page (self));
}

/* The folded box that is the whole selection, or NULL. */
static const SgItem *
find_selected_box (SgSizer *self)
{
  SgPage *page = sg_tool_get_page (self);
  const SgScene *scene = sg_page_get_scene (page);
  const SgItem *item = NULL;

  if (scene != NULL && !self->is_chosen && sg_page_get_selection (page).n_items == 1)
    item = sg_scene_get_node_item (scene, sg_page_get_selected_node (page));

  return item != NULL && item->fold != NULL && item->merged != NULL ? item : NULL;
}

/* The scope that a box is named for, if @tree has it; or else the smallest that holds the box. */
static guint
find_scope (const SgScopes *tree, const SgItem *box)
{
  SgIndexes nodes = box->merged->members;
  guint holder = tree->scope_of_node[box->node];

  for (guint i = 0; box->fold->scope != NULL && i < tree->n_scopes; i++)
    if (tree->scopes[i].key == box->fold->scope->inner_key &&
        g_str_equal (tree->scopes[i].name, box->fold->scope->name))
      return i;

  for (guint i = 0; i < nodes.n_items; i++)
    while (!sg_scopes_contains (tree, holder, tree->scope_of_node[nodes.items[i]]))
      holder = tree->scopes[holder].parent;

  return holder;
}

static void
follow_selection (SgSizer *self)
{
  SgIndexes nodes = sg_page_get_selection (sg_tool_get_page (self));
  const SgItem *box;

  self->is_chosen = FALSE;
  self->scope = self->row = SG_NONE;
  if (nodes.n_items != 1 || !is_current (self))
    return;

  box = find_selected_box (self);
  if (box != NULL)
    self->scope = find_scope (self->sizes->tree, box);
  self->row = box != NULL ? self->sizes->row_of_scope[self->scope]
                          : self->sizes->row_of_node[nodes.items[0]];
}

static void
selection_changed_cb (SgSizer *self)
{
  if (!self->is_choosing)
    follow_selection (self);
  if (self->is_active)
    g_signal_emit (self, row_changed_signal, 0);
}

/* The selected node may have gone into a box, or come out of one. */
static void
scene_changed_cb (SgSizer *self)
{
  if (!self->is_chosen && sg_page_get_selection (sg_tool_get_page (self)).n_items == 1)
    selection_changed_cb (self);
}

static void
publish (SgSizer *self, SgSizes *sizes)
{
  g_clear_pointer (&self->sizes, sg_sizes_unref);
  self->sizes = sizes;
  follow_selection (self);
  g_signal_emit (self, changed_signal, 0);
  g_signal_emit (self, row_changed_signal, 0);
}

static void
finish_measuring (gpointer owner, gpointer data, const GError *error)
{
  SgSizer *self = owner;
  Work *work = data;

  if (error != NULL)
    sg_page_report (sg_tool_get_page (self), error);

  self->offer = work->offer;
  g_set_object (&self->document, work->baseline.document);
  publish (self, g_steal_pointer (&work->sizes));
}

static SgEntryRef
find_baseline (SgSizer *self)
{
  SgPage *page = sg_tool_get_page (self);
  SgEntryRef ref = { sg_page_get_document (page) };

  if (self->baseline == SG_BASELINE_NONE || !sg_page_get_graph (page)->dialect->has_phases ||
      sg_page_get_graph_owner (page) != NULL)
    return (SgEntryRef){ NULL };

  if (self->baseline == SG_BASELINE_PREVIOUS)
    ref.entry = sg_phases_find_previous (ref.document, sg_page_get_entry (page));
  else if ((guint) self->baseline < sg_document_get_n_graphs (ref.document))
    ref.entry = sg_document_get_graph_entry (ref.document, self->baseline);

  return sg_entry_ref_copy (&ref);
}

static void
measure (SgSizer *self)
{
  static const SgJobType type = { measure_worker, finish_measuring, free_work };
  SgPage *page = sg_tool_get_page (self);
  SgGraph *graph = sg_page_get_graph (page);

  sg_job_cancel (&self->job);
  self->is_stale = graph == NULL || !self->is_active;
  if (!self->is_stale)
    {
      Work work = { sg_graph_ref (graph), find_baseline (self), self->options };

      sg_job_start (&self->job, &type, self, g_memdup2 (&work, sizeof work));
    }
  else if (self->sizes != NULL && !(self->is_active && sg_page_is_loading (page)))
    {
      self->offer = (SgSizeOffer){ 0 };
      g_clear_object (&self->document);
      publish (self, NULL);
    }
}

static void
graph_changed_cb (SgSizer *self)
{
  if (self->baseline >= 0 && self->id_space != sg_page_get_id_space (sg_tool_get_page (self)))
    g_object_set (self, "baseline", SG_BASELINE_PREVIOUS, NULL);
  else
    measure (self);
}

void
sg_sizer_set_active (SgSizer *self, gboolean is_active)
{
  g_return_if_fail (SG_IS_SIZER (self));

  self->is_active = is_active;
  if (is_active && self->is_stale)
    measure (self);
  else if (is_active)
    g_signal_emit (self, row_changed_signal, 0);
}

SgSizes *
sg_sizer_get_sizes (SgSizer *self)
{
  g_return_val_if_fail (SG_IS_SIZER (self), NULL);

  return self->sizes;
}

const SgSizeOffer *
sg_sizer_get_offer (SgSizer *self)
{
  g_return_val_if_fail (SG_IS_SIZER (self), NULL);

  return &self->offer;
}

guint
sg_sizer_get_row (SgSizer *self)
{
  g_return_val_if_fail (SG_IS_SIZER (self), SG_NONE);

  return self->row;
}

guint
sg_sizer_get_scope (SgSizer *self)
{
  g_return_val_if_fail (SG_IS_SIZER (self), SG_NONE);

  return self->scope;
}

SgIndexes
sg_sizer_get_nodes (SgSizer *self)
{
  const SgItem *box;

  g_return_val_if_fail (SG_IS_SIZER (self), (SgIndexes){ NULL });

  if (!is_current (self))
    return (SgIndexes){ NULL };

  box = find_selected_box (self);
  return box != NULL ? box->merged->members : sg_page_get_selection (sg_tool_get_page (self));
}

static void
choose (SgSizer *self, guint row, guint scope, GArray *nodes)
{
  if (!is_current (self))
    return;

  self->row = row;
  self->scope = scope;
  self->is_choosing = self->is_chosen = TRUE;
  sg_source_select_nodes (sg_tool_get_page (self),
                          (SgIndexes){ (const guint *) (gpointer) nodes->data, nodes->len });
  self->is_choosing = FALSE;
}

void
sg_sizer_choose_row (SgSizer *self, guint row)
{
  g_autoptr (GArray) nodes = NULL;

  g_return_if_fail (SG_IS_SIZER (self));
  g_return_if_fail (self->sizes != NULL && row < self->sizes->n_rows);

  nodes = sg_sizes_list_row_nodes (self->sizes, row);
  choose (self, row, SG_NONE, nodes);
}

void
sg_sizer_choose_scope (SgSizer *self, guint scope)
{
  g_autoptr (GArray) nodes = NULL;

  g_return_if_fail (SG_IS_SIZER (self));
  g_return_if_fail (self->sizes != NULL && scope < self->sizes->tree->n_scopes);

  nodes = sg_sizes_list_scope_nodes (self->sizes, scope);
  choose (self, self->sizes->row_of_scope[scope], scope, nodes);
}

static void
sg_sizer_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  SgSizer *self = SG_SIZER (object);

  if (id == PROP_BY)
    g_value_set_string (value, sg_size_grouping_to_string (self->options.by));
  else if (id == PROP_BASELINE)
    g_value_set_int (value, self->baseline);
  else if (id == PROP_BITS)
    g_value_set_boolean (value, self->options.by_bits && !self->options.by_frequency);
  else
    g_value_set_boolean (value,
                         id == PROP_GUEST ? self->options.is_guest : self->options.by_frequency);
}

static void
sg_sizer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SgSizer *self = SG_SIZER (object);

  if (id == PROP_BY)
    sg_size_grouping_from_string (g_value_get_string (value), &self->options.by);
  else if (id == PROP_BASELINE)
    self->baseline = g_value_get_int (value);
  else if (id == PROP_GUEST)
    self->options.is_guest = g_value_get_boolean (value);
  else if (id == PROP_BITS)
    {
      self->options.by_bits = g_value_get_boolean (value);
      self->options.by_frequency &= !self->options.by_bits;
    }
  else
    self->options.by_frequency = g_value_get_boolean (value);

  if (id == PROP_BITS || id == PROP_FREQUENCY)
    g_object_notify_by_pspec (object, properties[id == PROP_BITS ? PROP_FREQUENCY : PROP_BITS]);

  self->id_space = sg_page_get_id_space (sg_tool_get_page (self));
  measure (self);
}

static void
sg_sizer_constructed (GObject *self)
{
  G_OBJECT_CLASS (sg_sizer_parent_class)->constructed (self);

  sg_connect (sg_tool_get_page (self), "graph-changed", graph_changed_cb, self);
  sg_connect (sg_tool_get_page (self), "selection-changed", selection_changed_cb, self);
  sg_connect (sg_page_get_scene_provider (sg_tool_get_page (self)), "scene-changed",
              scene_changed_cb, self);
}

static void
sg_sizer_finalize (GObject *object)
{
  SgSizer *self = SG_SIZER (object);

  sg_job_cancel (&self->job);
  g_clear_pointer (&self->sizes, sg_sizes_unref);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (sg_sizer_parent_class)->finalize (object);
}

static void
sg_sizer_class_init (SgSizerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->constructed = sg_sizer_constructed;
  object_class->finalize = sg_sizer_finalize;
  object_class->get_property = sg_sizer_get_property;
  object_class->set_property = sg_sizer_set_property;

  properties[PROP_BY] = g_param_spec_string ("by", NULL, NULL, "method", flags);
  properties[PROP_GUEST] = g_param_spec_boolean ("guest", NULL, NULL, FALSE, flags);
  properties[PROP_FREQUENCY] = g_param_spec_boolean ("frequency", NULL, NULL, FALSE, flags);
  properties[PROP_BITS] = g_param_spec_boolean ("bits", NULL, NULL, TRUE, flags);
  properties[PROP_BASELINE] = g_param_spec_int ("baseline", NULL, NULL, SG_BASELINE_PREVIOUS,
                                                G_MAXINT, SG_BASELINE_NONE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("changed", SG_TYPE_SIZER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  row_changed_signal = g_signal_new ("row-changed", SG_TYPE_SIZER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
}

static void
sg_sizer_init (SgSizer *self)
{
  self->baseline = SG_BASELINE_NONE;
  self->options.by_bits = TRUE;
  self->row = self->scope = SG_NONE;
  self->is_stale = TRUE;
}
