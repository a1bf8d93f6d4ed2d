#include "config.h"

#include "ui/drift/sg-drift-finder.h"

#include <glib/gi18n.h>

#include "parser/onnx/sg-tensor-file.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-link.h"
#include "ui/drift/sg-drift-style.h"
#include "ui/executor/sg-runner.h"
#include "ui/tensor/sg-tensor-inputs.h"

struct _SgDriftFinder
{
  SgTool parent_instance;

  SgPage *page;
  SgRunner *runner;
  SgLink *link;
  SgTolerance tolerance;

  /* What it compares with. At most one is set. */
  SgDriftFinder *twin; /* weak */
  char *folder;

  SgDriftFinder *leader; /* weak: the one whose twin this is */

  SgGraph *graphs[SG_N_SIDES]; /* that the job, the drift or the error is about */
  GCancellable *job;
  SgDrift *drift;
  GError *error;
  gboolean reveals;
};

typedef struct
{
  SgRunRequest run;
  SgGraph *twin;
  char *folder;
  SgTolerance tolerance;
  SgDrift *drift;
} Request;

G_DEFINE_FINAL_TYPE (SgDriftFinder, sg_drift_finder, SG_TYPE_TOOL)

static guint changed_signal;

static gboolean
is_model (const SgGraph *graph)
{
  const SgMachineKind *kind = graph != NULL ? sg_machine_kind_find (graph) : NULL;

  return kind != NULL && kind->features & SG_MACHINE_TENSORS;
}

static SgDriftFinder *
get_side (SgDriftFinder *self, SgSide side)
{
  return side == SG_OLD ? self : self->twin;
}

static void
announce (SgDriftFinder *self)
{
  for (SgSide s = 0; s < SG_N_SIDES && get_side (self, s) != NULL; s++)
    {
      g_autoptr (SgOverlay) overlay =
          self->drift != NULL ? sg_overlay_new_for_drift (self->drift, s, self->graphs[s]) : NULL;

      sg_page_set_overlay (get_side (self, s)->page, SG_LAYER_DRIFT, overlay);
      g_signal_emit (get_side (self, s), changed_signal, 0);
    }
}

static void
forget (SgDriftFinder *self)
{
  sg_job_cancel (&self->job);
  g_clear_pointer (&self->drift, sg_drift_free);
  g_clear_error (&self->error);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    g_clear_pointer (&self->graphs[s], sg_graph_unref);
}

static void
find_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autoptr (SgMachine) machine = sg_machine_new (&request->run);
  SgTensorFolder folder = { request->folder, sg_tensor_file_load, sg_tensor_file_read_name };

  if (request->twin != NULL)
    request->drift = sg_drift_find (SG_TENSOR_MACHINE (machine), request->twin, request->tolerance,
                                    cancellable, error);
  else
    request->drift = sg_drift_find_in_folder (SG_TENSOR_MACHINE (machine), &folder, TRUE,
                                              request->tolerance, cancellable, error);
}

static void
finish_finding (gpointer owner, gpointer data, const GError *error)
{
  SgDriftFinder *self = owner;

  self->drift = g_steal_pointer (&((Request *) data)->drift);
  self->error = error != NULL ? g_error_copy (error) : NULL;
  announce (self);

  if (self->reveals)
    sg_drift_finder_go_to_first (self);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->drift, sg_drift_free);
  g_clear_pointer (&request->twin, sg_graph_unref);
  sg_run_request_clear (&request->run);
  g_free (request->folder);
  g_free (request);
}

/* NULL until the runner has heard of the page's model. */
static SgGraph *
get_model (SgDriftFinder *self)
{
  SgGraph *graph = self != NULL ? sg_runner_get_graph (self->runner) : NULL;

  return is_model (graph) && graph == sg_page_get_entry_graph (self->page) ? graph : NULL;
}

/* So that a run on either side shows the values that were compared. */
static void
share_inputs (SgDriftFinder *self, SgSide from)
{
  if (get_model (self) != NULL && get_model (self->twin) != NULL &&
      sg_named_values_have_same_inputs (get_model (self), get_model (self->twin)))
    sg_runner_copy_typed_inputs (get_side (self, !from)->runner, get_side (self, from)->runner);
}

static void
start (SgDriftFinder *self)
{
  static const SgJobType type = { find_worker, finish_finding, free_request };
  Request request = { .folder = g_strdup (self->folder), .tolerance = self->tolerance };

  self->graphs[SG_OLD] = sg_graph_ref (get_model (self));
  if (self->twin != NULL)
    {
      self->graphs[SG_NEW] = sg_graph_ref (get_model (self->twin));
      request.twin = sg_graph_ref (self->graphs[SG_NEW]);
      share_inputs (self, sg_runner_get_typed_inputs (self->runner) != NULL ? SG_OLD : SG_NEW);
    }

  request.run = sg_runner_make_request (self->runner);
  if (request.run.choices == NULL)
    request.run.choices =
        sg_tensor_inputs_choose (request.run.graph, sg_runner_get_typed_inputs (self->runner));
  sg_job_start (&self->job, &type, self, g_memdup2 (&request, sizeof request));
}

static void
find_anew (SgDriftFinder *self)
{
  forget (self);
  if (get_model (self) != NULL && !sg_page_is_asleep (self->page) &&
      (self->folder != NULL || get_model (self->twin) != NULL))
    start (self);
  announce (self);
}

static SgDriftFinder *
get_leader (SgDriftFinder *self)
{
  return self->leader ?: self;
}

static void
graph_changed_cb (SgDriftFinder *self)
{
  /* Saved tensors are those of one model. */
  if (self->folder != NULL)
    sg_drift_finder_stop (self);
  else if (get_leader (self)->twin != NULL)
    find_anew (get_leader (self));
}

static void
inputs_changed_cb (SgDriftFinder *self)
{
  share_inputs (get_leader (self), self->leader != NULL ? SG_NEW : SG_OLD);
  if (sg_drift_finder_is_active (get_leader (self)))
    find_anew (get_leader (self));
}

static void
link_changed_cb (SgDriftFinder *self)
{
  if (self->twin != NULL && sg_link_get_other_page (self->link) == NULL)
    sg_drift_finder_stop (self);
}

static void
asleep_changed_cb (SgDriftFinder *self)
{
  if (sg_drift_finder_is_active (self) && self->drift == NULL && self->error == NULL)
    find_anew (self);
}

static void
match_by_name (SgLinkMatch *match, GCancellable *cancellable, GError **error)
{
  SgGraph *graphs[SG_N_SIDES] = { match->sides[SG_OLD].graph, match->sides[SG_NEW].graph };

  if (is_model (graphs[SG_OLD]) && is_model (graphs[SG_NEW]))
    sg_named_values_pair_nodes (graphs, match->partners);
  else
    sg_link_match_by_diff (match, cancellable, error);
}

SgDriftFinder *
sg_page_get_drift_finder (SgPage *page)
{
  return get_leader (sg_page_get_tool (page, SG_TYPE_DRIFT_FINDER));
}

gboolean
sg_page_shows_model (SgPage *page)
{
  return page != NULL && is_model (sg_page_get_entry_graph (page));
}

gboolean
sg_page_has_twin (SgPage *page)
{
  SgLink *link = sg_page_get_link (page);

  return sg_link_is_comparing (link) && sg_page_shows_model (page) &&
         sg_page_shows_model (sg_link_get_other_page (link));
}

void
sg_page_compare_with_twin (SgPage *page)
{
  SgLink *link = sg_page_get_link (page);
  SgPage *other = sg_link_get_other_page (link);
  SgDriftFinder *sides[SG_N_SIDES], *self;

  g_return_if_fail (other != NULL);

  sg_drift_finder_stop (sg_page_get_drift_finder (page));
  sg_drift_finder_stop (sg_page_get_drift_finder (other));
  sides[sg_link_get_side (link)] = sg_page_get_drift_finder (page);
  sides[!sg_link_get_side (link)] = sg_page_get_drift_finder (other);

  self = sides[SG_OLD];
  g_set_weak_pointer (&self->twin, sides[SG_NEW]);
  g_set_weak_pointer (&self->twin->leader, self);
  self->reveals = TRUE;
  sg_link_set_matcher (link, match_by_name);
  find_anew (self);
}

void
sg_page_compare_with_folder (SgPage *page, const char *folder)
{
  SgDriftFinder *self = sg_page_get_tool (page, SG_TYPE_DRIFT_FINDER);

  sg_drift_finder_stop (get_leader (self));
  self->folder = g_strdup (folder);
  self->reveals = TRUE;
  find_anew (self);
}

static void
release_twin (SgDriftFinder *self)
{
  SgDriftFinder *twin = self->twin;

  if (twin == NULL)
    return;

  g_clear_weak_pointer (&twin->leader);
  g_clear_weak_pointer (&self->twin);
  announce (twin);
}

void
sg_drift_finder_stop (SgDriftFinder *self)
{
  gboolean had_twin = self->twin != NULL;

  forget (self);
  g_clear_pointer (&self->folder, g_free);
  release_twin (self);
  if (had_twin && sg_link_get_other_page (self->link) != NULL)
    sg_link_set_matcher (self->link, NULL);
  announce (self);
}

gboolean
sg_drift_finder_is_active (SgDriftFinder *self)
{
  return self->twin != NULL || self->folder != NULL;
}

gboolean
sg_drift_finder_is_busy (SgDriftFinder *self)
{
  return self->job != NULL;
}

SgTolerance
sg_drift_finder_get_tolerance (SgDriftFinder *self)
{
  return self->tolerance;
}

void
sg_drift_finder_set_tolerance (SgDriftFinder *self, SgTolerance tolerance)
{
  if (tolerance.absolute == self->tolerance.absolute &&
      tolerance.relative == self->tolerance.relative)
    return;

  self->tolerance = tolerance;
  find_anew (self);
}

const SgDrift *
sg_drift_finder_get_drift (SgDriftFinder *self)
{
  return self->drift;
}

char *
sg_drift_finder_explain (SgDriftFinder *self)
{
  if (self->drift != NULL)
    return sg_drift_describe (self->drift);
  if (self->error != NULL)
    return g_strdup (self->error->message);

  return g_strdup (self->job != NULL ? _ ("Comparing…") : _ ("Show a model on each side."));
}

/* The node of @pair in the graph that a side shows now, or SG_NONE. */
static guint
find_node (SgDriftFinder *self, SgSide side, const SgTensorPair *pair)
{
  SgDriftFinder *end = get_side (self, side);

  return end != NULL && sg_page_get_graph (end->page) == self->graphs[side] ? pair->nodes[side]
                                                                            : SG_NONE;
}

void
sg_drift_finder_go_to (SgDriftFinder *self, const SgTensorPair *pair)
{
  for (SgSide s = SG_N_SIDES; s-- > 0;)
    if (find_node (self, s, pair) != SG_NONE)
      sg_page_go_to (get_side (self, s)->page, pair->nodes[s]);
}

void
sg_drift_finder_go_to_first (SgDriftFinder *self)
{
  self->reveals = self->drift == NULL;
  if (self->drift != NULL && self->drift->first != NULL)
    sg_drift_finder_go_to (self, self->drift->first);
}

gboolean
sg_drift_finder_is_selected (SgDriftFinder *self, SgPage *page, const SgTensorPair *pair)
{
  guint node = find_node (self, page == self->page ? SG_OLD : SG_NEW, pair);

  return node != SG_NONE && node == sg_page_get_selected_node (page);
}

static void
sg_drift_finder_constructed (GObject *object)
{
  SgDriftFinder *self = SG_DRIFT_FINDER (object);

  G_OBJECT_CLASS (sg_drift_finder_parent_class)->constructed (object);

  self->page = sg_tool_get_page (self);
  self->runner = sg_page_get_tool (self->page, SG_TYPE_RUNNER);
  self->link = sg_page_get_link (self->page);
  sg_connect (self->runner, "graph-changed", graph_changed_cb, self);
  sg_connect (self->runner, "inputs-typed", inputs_changed_cb, self);
  sg_connect (self->link, "changed", link_changed_cb, self);
  sg_connect (self->page, "notify::asleep", asleep_changed_cb, self);
}

static void
sg_drift_finder_dispose (GObject *object)
{
  SgDriftFinder *self = SG_DRIFT_FINDER (object);

  forget (self);
  g_clear_pointer (&self->folder, g_free);
  if (self->leader != NULL)
    forget (self->leader);
  if (self->twin != NULL)
    g_clear_weak_pointer (&self->twin->leader);
  g_clear_weak_pointer (&self->twin);
  g_clear_weak_pointer (&self->leader);

  G_OBJECT_CLASS (sg_drift_finder_parent_class)->dispose (object);
}

static void
sg_drift_finder_class_init (SgDriftFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_drift_finder_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_drift_finder_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_DRIFT_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_drift_finder_init (SgDriftFinder *self)
{
  self->tolerance = SG_TOLERANCE_DEFAULT;
}
