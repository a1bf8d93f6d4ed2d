#include "config.h"

#include "ui/diff/sg-comparison.h"

#include <glib/gi18n.h>

#include "layout/paint/sg-analysis-overlays.h"
#include "model/diff/sg-changes.h"
#include "model/diff/sg-sides.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/workspace/sg-loaded-graph.h"

#define MAX_RESTORED_KEYS 1000

/* Up to this many nodes that differ are drawn even if a filter would hide them. */
#define MAX_PINNED 20

enum
{
  PROP_ACTIVE = 1,
  PROP_COUNTS_VOLATILE,
  PROP_BY_STRUCTURE,
  PROP_HAS_CHANGES,
  PROP_CAN_FIND_DIVERGENCE,
  N_PROPS,
};

struct _SgComparison
{
  SgTool parent_instance;

  gboolean flags[PROP_BY_STRUCTURE + 1];
  SgEntryRef baseline;
  SgEntryRef shown; /* borrowed from the page, which keeps it until "entry-changed" is over */
  GPtrArray *ignored;

  GCancellable *job;
  GError *error;
  SgDiffUnion *both;
  SgEntryRef old; /* what @both was made from; the baseline or the page keeps its document */
  GArray *key_counts;

  GCancellable *verdict_job;
  SgVerdict *verdict;
  SgEntryRef judged[SG_N_SIDES]; /* their documents are referenced */
  gboolean is_verdict_put_off;   /* until the page wakes */
};

typedef struct
{
  SgEntryRef phases[SG_N_SIDES];
  const SgMatchMode *mode;
  SgDigestRules rules;
  SgLoadedGraph *old; /* only for a diff */

  SgDiff *diff;
  SgDiffUnion *both;
  SgOverlay *overlay;
  GArray *key_counts;
  SgVerdict *verdict;
} Request;

G_DEFINE_FINAL_TYPE (SgComparison, sg_comparison, SG_TYPE_TOOL)

static GParamSpec *properties[N_PROPS];
static guint changed_signal;
static guint rules_changed_signal;
static guint verdict_changed_signal;

static void
notify_derived (SgComparison *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_CHANGES]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CAN_FIND_DIVERGENCE]);
}

static void
announce (SgComparison *self)
{
  notify_derived (self);
  g_signal_emit (self, changed_signal, 0);
}

static SgEntryRef
get_shown_phase (SgComparison *self)
{
  return (SgEntryRef){ sg_page_get_document (sg_tool_get_page (self)),
                       sg_page_get_entry (sg_tool_get_page (self)),
                       sg_page_get_entry_graph (sg_tool_get_page (self)) };
}

static gboolean
lacks_phases (SgComparison *self)
{
  const SgGraph *shown = sg_page_get_entry_graph (sg_tool_get_page (self));

  return shown != NULL && !shown->dialect->has_phases;
}

static SgEntryRef
find_old_phase (SgComparison *self)
{
  SgDocument *document = sg_page_get_document (sg_tool_get_page (self));
  const SgEntry *entry = sg_page_get_entry (sg_tool_get_page (self));

  if (self->baseline.entry != NULL || entry == NULL || lacks_phases (self))
    return self->baseline;

  return (SgEntryRef){ document, sg_phases_find_previous (document, entry) };
}

static Request *
new_request (SgComparison *self, SgEntryRef old, SgEntryRef new)
{
  static const SgMatchMode by_structure = SG_MATCH_BY_STRUCTURE;
  Request *request = g_new0 (Request, 1);

  request->phases[SG_OLD] = sg_entry_ref_copy (&old);
  request->phases[SG_NEW] = sg_entry_ref_copy (&new);
  request->mode = self->flags[PROP_BY_STRUCTURE] ? &by_structure : NULL;
  request->rules.counts_volatile = self->flags[PROP_COUNTS_VOLATILE];
  request->rules.ignored_keys = g_strdupv ((GStrv) self->ignored->pdata);
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->old, sg_loaded_graph_free);
  g_clear_pointer (&request->diff, sg_diff_unref);
  g_clear_pointer (&request->both, sg_diff_union_unref);
  g_clear_pointer (&request->overlay, sg_overlay_unref);
  g_clear_pointer (&request->key_counts, g_array_unref);
  g_clear_pointer (&request->verdict, sg_verdict_free);
  g_strfreev (request->rules.ignored_keys);
  sg_entry_ref_clear (&request->phases[SG_OLD]);
  sg_entry_ref_clear (&request->phases[SG_NEW]);
  g_free (request);
}

static void
compare_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  if (!sg_loaded_graph_load (request->old, cancellable, error))
    return;

  request->phases[SG_OLD].graph = sg_graph_ref (request->old->graph);
  request->diff =
      sg_phases_compare (request->phases, request->mode, &request->rules, cancellable, error);
  if (request->diff == NULL)
    return;

  request->both = sg_diff_union_new_between (request->diff, request->phases);
  request->overlay = sg_overlay_new_for_diff (request->both);
  request->key_counts = sg_changes_count_keys (request->diff);
}

static GArray *
list_pinned (const SgDiffUnion *both)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));

  if (both->graph->n_nodes - both->diff->n_nodes[SG_DIFF_SAME] <= MAX_PINNED)
    for (guint i = 0; i < both->graph->n_nodes; i++)
      if (both->node_statuses[i] != SG_DIFF_SAME)
        g_array_append_vals (ids, &both->graph->nodes[i].id, 1);

  return ids;
}

static void
finish_compare (gpointer owner, gpointer data, const GError *error)
{
  SgComparison *self = owner;
  Request *request = data;

  if (error != NULL)
    {
      self->error = g_error_copy (error);
    }
  else
    {
      g_autoptr (GArray) pinned = list_pinned (request->both);

      sg_loaded_graph_keep (request->old, sg_page_get_workspace (sg_tool_get_page (self)));
      self->old = request->phases[SG_OLD];
      self->old.graph = request->diff->graphs[SG_OLD];
      self->both = g_steal_pointer (&request->both);
      self->key_counts = g_steal_pointer (&request->key_counts);
      sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_DIFF, request->overlay);
      sg_page_push_graph (sg_tool_get_page (self), self, self->both->graph, TRUE, pinned);
    }

  announce (self);
}

static void
drop_result (SgComparison *self)
{
  sg_job_cancel (&self->job);
  g_clear_error (&self->error);
  g_clear_pointer (&self->key_counts, g_array_unref);
  g_clear_pointer (&self->both, sg_diff_union_unref);
}

static void
start (SgComparison *self)
{
  static const SgJobType type = { compare_worker, finish_compare, free_request };
  SgEntryRef shown = get_shown_phase (self);
  SgEntryRef old = find_old_phase (self);

  if (self->flags[PROP_ACTIVE] && old.entry != NULL && shown.graph != NULL &&
      !sg_page_is_asleep (sg_tool_get_page (self)))
    {
      Request *request = new_request (self, old, shown);

      request->old = sg_loaded_graph_new (sg_page_get_workspace (sg_tool_get_page (self)),
                                          old.document, old.entry);
      sg_job_start (&self->job, &type, self, request);
    }

  announce (self);
}

static void
keep_baseline_in_step (SgComparison *self)
{
  SgEntryRef before = self->shown;
  const SgEntry *phase;

  self->shown = get_shown_phase (self);
  if (self->baseline.entry == NULL || self->shown.entry == before.entry || lacks_phases (self) ||
      !sg_sides_share_compilation (&self->shown, &before) ||
      sg_sides_share_compilation (&self->shown, &self->baseline))
    return;

  phase = sg_sides_find_phase (&self->shown, &self->baseline);
  if (phase != NULL)
    self->baseline.entry = phase;
}

static void
entry_changed_cb (SgComparison *self)
{
  keep_baseline_in_step (self);
  drop_result (self);
  sg_page_set_overlay (sg_tool_get_page (self), SG_LAYER_DIFF, NULL);
  announce (self);
}

static void
graph_changed_cb (SgComparison *self)
{
  notify_derived (self);
  if (sg_page_get_graph_owner (sg_tool_get_page (self)) != NULL)
    return;

  if (self->both != NULL)
    g_object_set (self, "active", FALSE, NULL);
  else if (self->job == NULL)
    start (self);
}

static void
restart (SgComparison *self)
{
  sg_comparison_drop_verdict (self);
  entry_changed_cb (self);
  sg_page_pop_graph (sg_tool_get_page (self), self);

  if (self->job == NULL)
    start (self);
}

static gboolean
was_closed (SgWorkspace *workspace, SgDocument *document)
{
  return document != NULL && !sg_workspace_has_document (workspace, document);
}

static void
documents_closed_cb (SgComparison *self, SgWorkspace *workspace)
{
  if (was_closed (workspace, self->judged[SG_OLD].document) ||
      was_closed (workspace, self->judged[SG_NEW].document))
    sg_comparison_drop_verdict (self);
  if (was_closed (workspace, self->baseline.document))
    g_object_set (self, "active", FALSE, NULL);
}

static void
keep_baseline (SgComparison *self, SgEntryRef baseline)
{
  g_set_object (&self->baseline.document, baseline.document);
  self->baseline.entry = baseline.entry;
}

gboolean
sg_comparison_is_active (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), FALSE);

  return self->flags[PROP_ACTIVE];
}

void
sg_comparison_set_baseline (SgComparison *self, SgEntryRef baseline)
{
  g_return_if_fail (SG_IS_COMPARISON (self));

  keep_baseline (self, baseline);
  self->flags[PROP_ACTIVE] = TRUE;
  restart (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
}

SgEntryRef
sg_comparison_get_baseline (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), (SgEntryRef){ NULL });

  return self->baseline;
}

void
sg_comparison_show (SgComparison *self, const SgEntryRef phases[SG_N_SIDES])
{
  g_return_if_fail (SG_IS_COMPARISON (self));

  sg_page_show (sg_tool_get_page (self), phases[SG_NEW].document, phases[SG_NEW].entry);
  sg_comparison_set_baseline (self, phases[SG_OLD]);
}

void
sg_comparison_set_ignored (SgComparison *self, const char *key, gboolean is_ignored)
{
  guint index;

  g_return_if_fail (SG_IS_COMPARISON (self));

  if (g_ptr_array_find_with_equal_func (self->ignored, key, g_str_equal, &index))
    g_ptr_array_remove_index (self->ignored, index);
  if (is_ignored)
    g_ptr_array_add (self->ignored, g_strdup (key));

  restart (self);
  g_signal_emit (self, rules_changed_signal, 0);
}

void
sg_comparison_copy_rules (SgComparison *self, SgComparison *from)
{
  g_return_if_fail (SG_IS_COMPARISON (self) && SG_IS_COMPARISON (from));

  g_ptr_array_set_size (self->ignored, 0);
  for (guint i = 0; i < from->ignored->len; i++)
    g_ptr_array_add (self->ignored, g_strdup (from->ignored->pdata[i]));
  for (guint id = PROP_COUNTS_VOLATILE; id <= PROP_BY_STRUCTURE; id++)
    {
      self->flags[id] = from->flags[id];
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
    }

  if (self->flags[PROP_ACTIVE])
    restart (self);
}

const char *const *
sg_comparison_get_ignored (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  return (const char *const *) self->ignored->pdata;
}

static void
judge_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  request->verdict =
      sg_verdict_new (request->phases, request->mode, &request->rules, cancellable, error);
}

static void
keep_verdict (SgComparison *self, SgVerdict *verdict, const SgEntryRef *scopes)
{
  g_clear_pointer (&self->verdict, sg_verdict_free);
  self->verdict = verdict;
  self->is_verdict_put_off = FALSE;
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      g_set_object (&self->judged[s].document, (scopes != NULL ? scopes[s].document : NULL));
      self->judged[s].entry = scopes != NULL ? scopes[s].entry : NULL;
    }

  g_signal_emit (self, verdict_changed_signal, 0);
}

static void
finish_judging (gpointer owner, gpointer data, const GError *error)
{
  SgComparison *self = owner;
  Request *request = data;

  if (error != NULL)
    {
      sg_comparison_drop_verdict (self);
      sg_page_report (sg_tool_get_page (self), error);
      return;
    }

  sg_comparison_show (self, request->verdict->phases);
  keep_verdict (self, g_steal_pointer (&request->verdict), request->phases);
}

void
sg_comparison_judge (SgComparison *self, const SgEntryRef scopes[SG_N_SIDES])
{
  static const SgJobType type = { judge_worker, finish_judging, free_request };

  g_return_if_fail (SG_IS_COMPARISON (self));

  sg_job_start (&self->verdict_job, &type, self,
                new_request (self, scopes[SG_OLD], scopes[SG_NEW]));
  keep_verdict (self, NULL, scopes);
}

gboolean
sg_comparison_is_judging (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), FALSE);

  return self->verdict_job != NULL;
}

const SgVerdict *
sg_comparison_get_verdict (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  return self->verdict;
}

void
sg_comparison_drop_verdict (SgComparison *self)
{
  g_return_if_fail (SG_IS_COMPARISON (self));

  sg_job_cancel (&self->verdict_job);
  keep_verdict (self, NULL, NULL);
}

static gboolean
can_find_divergence (SgComparison *self)
{
  const SgEntry *entry = sg_page_get_entry (sg_tool_get_page (self));

  return self->baseline.entry != NULL && entry != NULL && !lacks_phases (self) &&
         (self->baseline.document != sg_page_get_document (sg_tool_get_page (self)) ||
          sg_entry_get_compilation (self->baseline.entry) != sg_entry_get_compilation (entry));
}

void
sg_comparison_find_divergence (SgComparison *self)
{
  g_return_if_fail (SG_IS_COMPARISON (self));

  if (can_find_divergence (self))
    sg_comparison_judge (self, (SgEntryRef[]){ self->baseline, get_shown_phase (self) });
}

SgDiffUnion *
sg_comparison_get_union (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  return self->both;
}

gboolean
sg_comparison_is_shown (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), FALSE);

  return self->both != NULL && sg_page_get_graph_owner (sg_tool_get_page (self)) == self;
}

const char *
sg_comparison_explain (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  if (self->error != NULL)
    return self->error->message;
  if (!self->flags[PROP_ACTIVE] || sg_page_get_entry (sg_tool_get_page (self)) == NULL)
    return _ ("Choose a graph to compare with.");
  if (sg_page_get_load_error (sg_tool_get_page (self)) != NULL)
    return sg_page_get_load_error (sg_tool_get_page (self))->message;
  if (self->baseline.entry == NULL && lacks_phases (self))
    return _ ("This file has no phases. Choose a graph to compare with.");
  if (find_old_phase (self).entry == NULL)
    return _ (
        "No phase comes before this one. Step to the next, or choose a graph to compare with.");
  return _ ("Comparing…");
}

GArray *
sg_comparison_get_key_counts (SgComparison *self)
{
  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  return self->key_counts;
}

const SgNode *
sg_comparison_find_origin (SgComparison *self, guint node, SgEntryRef *phase)
{
  SgGraph *shown;

  g_return_val_if_fail (SG_IS_COMPARISON (self), NULL);

  shown = sg_page_get_graph (sg_tool_get_page (self));
  *phase = get_shown_phase (self);
  if (!sg_comparison_is_shown (self))
    return shown == sg_page_get_entry_graph (sg_tool_get_page (self)) ? &shown->nodes[node] : NULL;

  if (self->both->node_statuses[node] != SG_DIFF_REMOVED)
    return &shown->nodes[node];

  *phase = self->old;
  return &self->both->diff->graphs[SG_OLD]->nodes[self->both->old_nodes[node]];
}

static void
sg_comparison_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SgComparison *self = SG_COMPARISON (object);

  if (id == PROP_HAS_CHANGES)
    g_value_set_boolean (value,
                         sg_comparison_is_shown (self) && !sg_diff_is_empty (self->both->diff));
  else if (id == PROP_CAN_FIND_DIVERGENCE)
    g_value_set_boolean (value, can_find_divergence (self));
  else
    g_value_set_boolean (value, self->flags[id]);
}

static void
sg_comparison_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgComparison *self = SG_COMPARISON (object);

  if (self->flags[id] == g_value_get_boolean (value))
    return;

  self->flags[id] = g_value_get_boolean (value);
  if (!self->flags[PROP_ACTIVE])
    keep_baseline (self, (SgEntryRef){ NULL });

  restart (self);
  g_object_notify_by_pspec (object, pspec);
  if (id != PROP_ACTIVE)
    g_signal_emit (self, rules_changed_signal, 0);
}

static void
asleep_changed_cb (SgComparison *self, GParamSpec *spec, SgPage *page)
{
  if (sg_page_is_asleep (page))
    {
      self->is_verdict_put_off = self->verdict_job != NULL;
      sg_job_cancel (&self->verdict_job);
      sg_job_cancel (&self->job);
      return;
    }

  if (self->is_verdict_put_off)
    sg_comparison_judge (self, self->judged);
  if (self->both == NULL && self->error == NULL && sg_page_get_graph_owner (page) == NULL)
    start (self);
}

static void
sg_comparison_constructed (GObject *self)
{
  SgPage *page = sg_tool_get_page (self);

  G_OBJECT_CLASS (sg_comparison_parent_class)->constructed (self);

  SG_COMPARISON (self)->shown = get_shown_phase (SG_COMPARISON (self));
  sg_connect (page, "notify::asleep", asleep_changed_cb, self);
  sg_connect (page, "entry-changed", entry_changed_cb, self);
  sg_connect (page, "graph-changed", graph_changed_cb, self);
  sg_connect (sg_page_get_workspace (page), "documents-closed", documents_closed_cb, self);
}

static void
sg_comparison_finalize (GObject *object)
{
  SgComparison *self = SG_COMPARISON (object);

  drop_result (self);
  sg_job_cancel (&self->verdict_job);
  g_clear_pointer (&self->verdict, sg_verdict_free);
  g_clear_object (&self->judged[SG_OLD].document);
  g_clear_object (&self->judged[SG_NEW].document);
  g_clear_object (&self->baseline.document);
  g_ptr_array_unref (self->ignored);

  G_OBJECT_CLASS (sg_comparison_parent_class)->finalize (object);
}

static void
sg_comparison_save (SgTool *tool, GVariantDict *state)
{
  SgComparison *self = SG_COMPARISON (tool);

  g_variant_dict_insert_value (
      state, "ignored",
      g_variant_new_strv ((const char *const *) self->ignored->pdata, self->ignored->len));
  if (self->baseline.entry != NULL)
    g_variant_dict_insert_value (state, "baseline", sg_address_new (self->baseline));
}

static void
sg_comparison_restore (SgTool *tool, GVariant *state)
{
  SgComparison *self = SG_COMPARISON (tool);
  SgWorkspace *workspace = sg_page_get_workspace (sg_tool_get_page (self));
  g_autoptr (GVariant) address =
      g_variant_lookup_value (state, "baseline", G_VARIANT_TYPE (SG_ADDRESS));
  g_autofree const char **ignored = NULL;
  SgEntryRef baseline;

  g_variant_lookup (state, "ignored", "^a&s", &ignored);
  for (guint i = 0; ignored != NULL && ignored[i] != NULL && i < MAX_RESTORED_KEYS; i++)
    sg_comparison_set_ignored (self, ignored[i], TRUE);

  if (address == NULL)
    return;

  /* Another baseline must not pass for the one that has gone. */
  baseline = sg_address_resolve (address, sg_workspace_get_documents (workspace));
  if (baseline.document != NULL)
    sg_comparison_set_baseline (self, baseline);
  else
    g_object_set (self, "active", FALSE, NULL);
}

static void
sg_comparison_class_init (SgComparisonClass *klass)
{
  static const char *const saved[] = { "counts-volatile", "by-structure", "active", NULL };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->constructed = sg_comparison_constructed;
  object_class->finalize = sg_comparison_finalize;
  object_class->get_property = sg_comparison_get_property;
  object_class->set_property = sg_comparison_set_property;
  SG_TOOL_CLASS (klass)->saved_properties = saved;
  SG_TOOL_CLASS (klass)->save = sg_comparison_save;
  SG_TOOL_CLASS (klass)->restore = sg_comparison_restore;

  properties[PROP_ACTIVE] = g_param_spec_boolean ("active", NULL, NULL, FALSE, flags);
  properties[PROP_COUNTS_VOLATILE] =
      g_param_spec_boolean ("counts-volatile", NULL, NULL, FALSE, flags);
  properties[PROP_BY_STRUCTURE] = g_param_spec_boolean ("by-structure", NULL, NULL, FALSE, flags);
  flags &= ~G_PARAM_WRITABLE;
  properties[PROP_HAS_CHANGES] = g_param_spec_boolean ("has-changes", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_FIND_DIVERGENCE] =
      g_param_spec_boolean ("can-find-divergence", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("changed", SG_TYPE_COMPARISON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  rules_changed_signal = g_signal_new ("rules-changed", SG_TYPE_COMPARISON, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  verdict_changed_signal = g_signal_new ("verdict-changed", SG_TYPE_COMPARISON, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sg_comparison_init (SgComparison *self)
{
  self->ignored = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}
