#include "config.h"

#include "ui/diff/sg-link.h"

#include <glib/gi18n.h>

#include "model/diff/sg-phases.h"
#include "model/diff/sg-sides.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"

/* What the two ends share. */
typedef struct
{
  SgLink *ends[SG_N_SIDES];
  SgLinkMatcher matcher;
  SgSide leader;       /* where the user last did something */
  gboolean is_echoing; /* a page is changing only to follow the other */
  gboolean has_phases; /* as far as the last graph loaded tells */

  GCancellable *job; /* finds a twin, or else the match */
  SgLinkMatch *match;
  GError *error;
} Bond;

struct _SgLink
{
  SgTool parent_instance;

  SgPage *page;
  Bond *bond; /* NULL unless linked */
  SgSide side;
  SgEntryRef shown; /* borrowed from the page, which keeps it until "entry-changed" is over */
};

typedef struct
{
  SgLinkMatcher matcher;
  SgLinkMatch *match;
} MatchRequest;

typedef struct
{
  SgEntryRef graph;
  GPtrArray *runs[SG_N_SIDES]; /* the leader's first */
  gboolean has_phases;
  SgEntryRef twin;
} TwinRequest;

G_DEFINE_FINAL_TYPE (SgLink, sg_link, SG_TYPE_TOOL)

static guint changed_signal;

static SgLink *
get_other (SgLink *self)
{
  return self->bond->ends[!self->side];
}

static SgComparison *
get_comparison (SgLink *self)
{
  return sg_page_get_tool (self->page, SG_TYPE_COMPARISON);
}

/* A diff within the page has the first claim to the layer. */
static void
show_overlay (SgLink *self)
{
  const SgLinkMatch *match = sg_link_get_match (self);

  if (sg_comparison_get_union (get_comparison (self)) == NULL)
    sg_page_set_overlay (self->page, SG_LAYER_DIFF,
                         match != NULL ? match->overlays[self->side] : NULL);
}

static void
announce (Bond *bond)
{
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      show_overlay (bond->ends[s]);
      g_signal_emit (bond->ends[s], changed_signal, 0);
    }
}

static gboolean
shows_entry_graph (SgLink *self)
{
  return sg_page_get_graph (self->page) != NULL &&
         sg_page_get_graph (self->page) == sg_page_get_entry_graph (self->page);
}

static gboolean
has_partners (SgLink *self)
{
  return self->bond != NULL && shows_entry_graph (self) && shows_entry_graph (get_other (self)) &&
         (sg_link_get_match (self) != NULL || !sg_link_is_comparing (self));
}

guint
sg_link_find_partner (SgLink *self, guint node)
{
  g_return_val_if_fail (SG_IS_LINK (self), SG_NONE);

  if (node == SG_NONE || !has_partners (self))
    return SG_NONE;

  return sg_link_is_comparing (self) ? self->bond->match->partners[self->side][node] : node;
}

static void
echo_selection (Bond *bond)
{
  SgLink *leader = bond->ends[bond->leader];
  SgIndexes selection = sg_page_get_selection (leader->page);
  g_autoptr (GArray) partners = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!has_partners (leader))
    return;

  for (guint i = 0; i < selection.n_items; i++)
    {
      guint partner = sg_link_find_partner (leader, selection.items[i]);

      if (partner != SG_NONE)
        g_array_append_val (partners, partner);
    }

  bond->is_echoing = TRUE;
  sg_page_select_nodes (get_other (leader)->page, (const guint *) partners->data, partners->len);
  bond->is_echoing = FALSE;
}

static void
drop_match (Bond *bond)
{
  sg_job_cancel (&bond->job);
  g_clear_pointer (&bond->match, sg_link_match_free);
  g_clear_error (&bond->error);
}

static void
match_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  MatchRequest *request = data;

  request->matcher (request->match, cancellable, error);
}

static void
finish_matching (gpointer owner, gpointer data, const GError *error)
{
  Bond *bond = owner;

  if (error != NULL)
    bond->error = g_error_copy (error);
  else
    bond->match = g_steal_pointer (&((MatchRequest *) data)->match);

  echo_selection (bond);
  announce (bond);
}

static void
free_match_request (gpointer data)
{
  g_clear_pointer (&((MatchRequest *) data)->match, sg_link_match_free);
  g_free (data);
}

static void
start_matching (Bond *bond)
{
  static const SgJobType type = { match_worker, finish_matching, free_match_request };
  SgComparison *comparison = get_comparison (bond->ends[SG_OLD]);
  MatchRequest request = { bond->matcher != NULL ? bond->matcher : sg_link_match_by_diff };
  SgEntryRef sides[SG_N_SIDES];

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      sides[s] = bond->ends[s]->shown;
      sides[s].graph = sg_page_get_entry_graph (bond->ends[s]->page);
      if (sides[s].graph != NULL)
        bond->has_phases = sides[s].graph->dialect->has_phases;
    }

  if (bond->job != NULL || bond->match != NULL || bond->error != NULL ||
      sides[SG_OLD].graph == NULL || sides[SG_NEW].graph == NULL ||
      sides[SG_OLD].entry == sides[SG_NEW].entry || sg_page_is_asleep (bond->ends[SG_OLD]->page))
    return;

  request.match = g_new0 (SgLinkMatch, 1);
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    request.match->sides[s] = sg_entry_ref_copy (&sides[s]);
  request.match->rules.ignored_keys = g_strdupv ((GStrv) sg_comparison_get_ignored (comparison));
  g_object_get (comparison, "counts-volatile", &request.match->rules.counts_volatile,
                "by-structure", &request.match->by_structure, NULL);
  sg_job_start (&bond->job, &type, bond, g_memdup2 (&request, sizeof request));
}

static void
match_anew (Bond *bond)
{
  drop_match (bond);
  start_matching (bond);
  announce (bond);
}

static void
echo_entry (Bond *bond, SgDocument *document, const SgEntry *entry)
{
  SgLink *follower = bond->ends[!bond->leader];

  if (entry == NULL || entry == follower->shown.entry)
    return;

  bond->is_echoing = TRUE;
  sg_page_show (follower->page, document, entry);
  bond->is_echoing = FALSE;
}

static gboolean
share_run (SgDocument *a, SgDocument *b)
{
  return a == b || (sg_document_get_run (a) != NULL &&
                    g_strcmp0 (sg_document_get_run (a), sg_document_get_run (b)) == 0);
}

static GPtrArray *
list_run (SgLink *self)
{
  GListModel *documents = sg_workspace_get_documents (sg_page_get_workspace (self->page));
  GPtrArray *run = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SgDocument) document = g_list_model_get_item (documents, i);

      if (share_run (document, self->shown.document))
        g_ptr_array_add (run, g_steal_pointer (&document));
    }

  return run;
}

static void
twin_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  TwinRequest *request = data;

  request->twin = sg_sides_find_twin (&request->graph, request->runs, request->has_phases);
}

static void
finish_twin (gpointer owner, gpointer data, const GError *error)
{
  Bond *bond = owner;
  SgEntryRef twin = ((TwinRequest *) data)->twin;

  if (sg_workspace_has_document (sg_page_get_workspace (bond->ends[SG_OLD]->page), twin.document))
    echo_entry (bond, twin.document, twin.entry);
  start_matching (bond);
}

static void
free_twin_request (gpointer data)
{
  TwinRequest *request = data;

  sg_entry_ref_clear (&request->graph);
  g_ptr_array_unref (request->runs[0]);
  g_ptr_array_unref (request->runs[1]);
  g_free (request);
}

static void
start_twin_search (SgLink *self)
{
  static const SgJobType type = { twin_worker, finish_twin, free_twin_request };
  TwinRequest request = { sg_entry_ref_copy (&self->shown),
                          { list_run (self), list_run (get_other (self)) },
                          self->bond->has_phases };

  sg_job_start (&self->bond->job, &type, self->bond, g_memdup2 (&request, sizeof request));
}

/* The phase that lies as far from @other as @to does from @from, or NULL. */
static const SgEntry *
keep_distance (const SgEntryRef *other, const SgEntry *from, const SgEntry *to)
{
  g_autoptr (GPtrArray) phases = sg_phases_list_id_space (other->document, other->entry);
  guint place, start, end;

  if (other->entry == from)
    return to;

  if (!g_ptr_array_find (phases, other->entry, &place) ||
      !g_ptr_array_find (phases, from, &start) || !g_ptr_array_find (phases, to, &end))
    return NULL;

  place += end - start;
  return place < phases->len ? phases->pdata[place] : NULL;
}

/* The other side stays where it is if the user is choosing what to compare it with. */
static void
lead (SgLink *self, const SgEntryRef *before)
{
  const SgEntryRef *now = &self->shown, *other = &get_other (self)->shown;
  Bond *bond = self->bond;

  if (before->entry == NULL || now->entry == NULL || other->entry == NULL ||
      now->entry == before->entry)
    return;

  if (sg_sides_share_compilation (now, other))
    {
      if (sg_page_is_stepping (self->page))
        echo_entry (bond, other->document, keep_distance (other, before->entry, now->entry));
    }
  else if (bond->has_phases && sg_sides_share_compilation (now, before))
    {
      echo_entry (bond, other->document, sg_sides_find_phase (now, other));
    }
  else if (share_run (now->document, before->document) &&
           !share_run (now->document, other->document) && !sg_page_is_asleep (self->page))
    {
      start_twin_search (self);
    }
}

static void
entry_changed_cb (SgLink *self)
{
  SgEntryRef before = self->shown;

  self->shown = sg_page_get_shown (self->page);
  if (self->bond == NULL)
    return;

  drop_match (self->bond);
  if (!self->bond->is_echoing)
    {
      self->bond->leader = self->side;
      lead (self, &before);
    }
  announce (self->bond);
}

static void
graph_changed_cb (SgLink *self)
{
  if (self->bond == NULL)
    return;

  start_matching (self->bond);

  /* The selection that a new graph brings is not the user's doing. */
  if (!self->bond->is_echoing)
    echo_selection (self->bond);
}

static void
selection_changed_cb (SgLink *self)
{
  if (!has_partners (self) || self->bond->is_echoing)
    return;

  self->bond->leader = self->side;
  echo_selection (self->bond);
}

static void
rules_changed_cb (SgLink *self)
{
  if (self->bond == NULL)
    return;

  sg_comparison_copy_rules (get_comparison (get_other (self)), get_comparison (self));
  match_anew (self->bond);
}

static void
asleep_changed_cb (SgLink *self)
{
  if (self->bond == NULL)
    return;

  sg_job_cancel (&self->bond->job);
  start_matching (self->bond);
}

SgLink *
sg_page_get_link (SgPage *page)
{
  return sg_page_get_tool (page, SG_TYPE_LINK);
}

void
sg_link_join (SgLink *left, SgLink *right)
{
  Bond *bond;

  g_return_if_fail (SG_IS_LINK (left) && SG_IS_LINK (right) && left != right);

  sg_link_part (left);
  sg_link_part (right);
  bond = g_memdup2 (&(Bond){ { left, right } }, sizeof (Bond));
  for (SgSide s = 0; s < SG_N_SIDES; s++)
    {
      bond->ends[s]->bond = bond;
      bond->ends[s]->side = s;
    }

  sg_comparison_copy_rules (get_comparison (right), get_comparison (left));
  echo_selection (bond);
  match_anew (bond);
}

void
sg_link_part (SgLink *self)
{
  g_autofree Bond *bond = self->bond;

  if (bond == NULL)
    return;

  drop_match (bond);
  bond->ends[SG_OLD]->bond = bond->ends[SG_NEW]->bond = NULL;
  announce (bond);
}

void
sg_link_set_matcher (SgLink *self, SgLinkMatcher matcher)
{
  g_return_if_fail (sg_link_get_other_page (self) != NULL);

  self->bond->matcher = matcher;
  match_anew (self->bond);
}

SgPage *
sg_link_get_other_page (SgLink *self)
{
  g_return_val_if_fail (SG_IS_LINK (self), NULL);

  return self->bond != NULL ? get_other (self)->page : NULL;
}

SgSide
sg_link_get_side (SgLink *self)
{
  g_return_val_if_fail (SG_IS_LINK (self), SG_OLD);

  return self->side;
}

gboolean
sg_link_is_comparing (SgLink *self)
{
  g_return_val_if_fail (SG_IS_LINK (self), FALSE);

  return self->bond != NULL &&
         sg_page_get_entry (self->page) != sg_page_get_entry (get_other (self)->page);
}

/* Those who hear of a new entry before the link does must not get the old match. */
const SgLinkMatch *
sg_link_get_match (SgLink *self)
{
  const SgLinkMatch *match = self->bond != NULL ? self->bond->match : NULL;

  for (SgSide s = 0; match != NULL && s < SG_N_SIDES; s++)
    if (match->sides[s].graph != sg_page_get_entry_graph (self->bond->ends[s]->page))
      return NULL;

  return match;
}

const char *
sg_link_explain (SgLink *self)
{
  if (!sg_link_is_comparing (self))
    return "";
  if (self->bond->match != NULL)
    return self->bond->match->summary != NULL ? self->bond->match->summary : "";
  if (self->bond->error != NULL)
    return self->bond->error->message;

  for (SgSide s = 0; s < SG_N_SIDES; s++)
    if (sg_page_get_entry_graph (self->bond->ends[s]->page) == NULL &&
        !sg_page_is_loading (self->bond->ends[s]->page))
      return _ ("Choose a graph to compare with.");

  return _ ("Comparing…");
}

static void
sg_link_constructed (GObject *object)
{
  SgLink *self = SG_LINK (object);

  G_OBJECT_CLASS (sg_link_parent_class)->constructed (object);

  self->page = sg_tool_get_page (self);
  sg_connect (get_comparison (self), "changed", show_overlay, self);
  sg_connect (get_comparison (self), "rules-changed", rules_changed_cb, self);
  sg_connect (self->page, "entry-changed", entry_changed_cb, self);
  sg_connect (self->page, "graph-changed", graph_changed_cb, self);
  sg_connect (self->page, "selection-changed", selection_changed_cb, self);
  sg_connect (self->page, "notify::asleep", asleep_changed_cb, self);
  entry_changed_cb (self);
}

static void
sg_link_dispose (GObject *object)
{
  sg_link_part (SG_LINK (object));

  G_OBJECT_CLASS (sg_link_parent_class)->dispose (object);
}

static void
sg_link_class_init (SgLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = sg_link_constructed;
  G_OBJECT_CLASS (klass)->dispose = sg_link_dispose;

  changed_signal = g_signal_new ("changed", SG_TYPE_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
sg_link_init (SgLink *self)
{
}
