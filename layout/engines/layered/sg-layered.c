/* The layered engine.
 *
 * Boxes stand in horizontal *layers*, with an empty *channel* between each two. The textbook method
 * breaks a long link into one node for each layer that it passes, which is what makes it slow on a
 * compiler's graphs. Here everything is an upright *bar* that spans any number of layers at one x:
 *
 *  - a *column* is a box, or a run of boxes that control passes straight through;
 *  - a *lane* is the trunk of the long links that leave one port;
 *  - a *stub* is the label at one end of a cut link;
 *  - a *border* is one side of a cluster.
 *
 * Links get from bar to bar by *jogs*, each of which lies within a channel.
 *
 *       ┌───┐
 *       │ a │           a, b and c are one column.
 *       └┬─┬┘
 *        │ ╰──╮         A jog leads from a to a lane,
 *       ┌┴──┐ │
 *       │ b │ │         which passes b's layer,
 *       └┬──┘ │
 *        │ ╭──╯         and another from the lane to c.
 *       ┌┴─┴┐
 *       │ c │
 *       └───┘
 *
 * Bars never cross, so one order of all bars from left to right settles the order in every layer,
 * and any such order can be drawn with no overlap and no link through a box. A graph has no more
 * bars and jogs than a small multiple of its boxes and links, however long those are.
 *
 * Each connected part goes through these passes, one to a file:
 *
 *  1. flow      breaks cycles and picks the links to keep straight;
 *  2. layers    puts control as high as it can go, loop exits below their loops, and floating
 *               boxes just above their users;
 *  3. bars      builds the bars and jogs, and cuts very long links;
 *  4. seed      orders the bars along a spanning tree;
 *  5. untangle  moves bars to where they cross less;
 *  6. place     finds the x at which jogs are shortest;
 *  7. draw      finds each y, and the curves.
 *
 * Passes 5 and 6 improve a valid drawing step by step, and stop after a count of steps in
 * proportion to the graph. So the time is near-linear, and the result never depends on a clock.
 *
 * Long links as single segments are due to Eiglsperger, Siebenhaller and Kaufmann; sifting in one
 * order for all layers to Bachmaier, Brandenburg, Brunner and Hübner; placing by network simplex to
 * Gansner, Koutsofios, North and Vo; and exits below loops to Mozilla's iongraph. */

#include "config.h"

#include "layout/engines/layered/sg-layered.h"

#include "layout/engines/layered/sg-draft.h"
#include "layout/engines/layered/sg-parts.h"

/* No link is cut in a part with fewer boxes. */
#define MIN_BOXES_TO_CUT 600

static const struct
{
  void (*run) (SgDraft *draft);
  double fraction_done;
} passes[] = {
  { sg_draft_find_flow, 0.02 },  { sg_draft_assign_layers, 0.04 }, { sg_draft_build_bars, 0.07 },
  { sg_draft_seed_order, 0.12 }, { sg_draft_untangle, 0.6 },       { sg_draft_place_bars, 0.95 },
};

static double
get_size (const SgLayoutInput *input)
{
  return (double) input->n_boxes + input->n_links;
}

static void
sg_draft_init (SgDraft *self, const SgLayoutJob *job, const SgLayoutInput *part)
{
  self->input = part;
  self->job = job;
  self->share = get_size (part) / get_size (job->input);
  self->may_cut_links = part->may_cut_links && part->n_boxes >= MIN_BOXES_TO_CUT;
  self->tracks = g_new0 (SgTrack, part->n_links);
  self->outgoing = sg_buckets_new (part->n_boxes);
  self->incoming = sg_buckets_new (part->n_boxes);

  for (guint i = 0; i < part->n_links; i++)
    {
      sg_buckets_add (self->outgoing, part->links[i].from, i);
      sg_buckets_add (self->incoming, part->links[i].to, i);
    }
  sg_buckets_seal (self->outgoing);
  sg_buckets_seal (self->incoming);
}

static void
sg_draft_clear (SgDraft *self)
{
  g_clear_pointer (&self->outgoing, sg_buckets_free);
  g_clear_pointer (&self->incoming, sg_buckets_free);
  g_clear_pointer (&self->bars, g_array_unref);
  g_clear_pointer (&self->cells, g_array_unref);
  g_clear_pointer (&self->jogs, g_array_unref);
  g_clear_pointer (&self->subtrees, g_array_unref);
  g_free (self->tracks);
  g_free (self->flow_order);
  g_free (self->layers);
  g_free (self->cluster_spans);
  g_free (self->order);
  g_free (self->tree_order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgDraft, sg_draft_clear)

gboolean
sg_draft_proceed (const SgDraft *self, double fraction)
{
  if (!g_cancellable_is_cancelled (self->job->cancellable))
    sg_layout_job_report (
        self->job,
        MIN (self->pass_end, self->pass_start + fraction * (self->pass_end - self->pass_start)));

  return !g_cancellable_is_cancelled (self->job->cancellable);
}

static gboolean
run_passes (SgDraft *self, double share_done)
{
  self->pass_end = share_done;
  for (guint i = 0; i < G_N_ELEMENTS (passes); i++)
    {
      self->pass_start = self->pass_end;
      self->pass_end = share_done + passes[i].fraction_done * self->share;
      passes[i].run (self);
      if (!sg_draft_proceed (self, 1))
        return FALSE;
    }

  return TRUE;
}

static SgLayout *
lay_out_part (const SgLayoutJob *job, const SgLayoutInput *part, double share_done)
{
  g_auto (SgDraft) draft = { 0 };

  sg_draft_init (&draft, job, part);

  return run_passes (&draft, share_done) ? sg_draft_draw (&draft) : NULL;
}

SgLayout *
sg_layered_run (const SgLayoutJob *job, GError **error)
{
  g_autoptr (SgParts) parts = sg_parts_new (job->input);
  g_autoptr (GPtrArray) layouts = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_layout_free);
  double size_done = 0;

  for (guint i = 0; i < sg_parts_count (parts); i++)
    {
      SgLayoutInput part = sg_parts_extract (parts, i);
      SgLayout *layout = lay_out_part (job, &part, size_done / get_size (job->input));

      if (layout == NULL)
        {
          g_cancellable_set_error_if_cancelled (job->cancellable, error);
          return NULL;
        }

      g_ptr_array_add (layouts, layout);
      size_done += get_size (&part);
    }

  return sg_parts_pack (parts, layouts);
}

static double
get_left (const SgDraft *self, guint box)
{
  const SgCell *cell = sg_draft_get_cell (self, box);

  return sg_draft_get_bar (self, cell->bar)->x + cell->left;
}

static void
add_to_plan (SgLayeredPlan *self, const SgDraft *draft, const guint *boxes, const guint *links)
{
  const SgLayoutInput *part = draft->input;

  for (guint i = 0; i < part->n_boxes; i++)
    self->boxes[boxes[i]] = (SgPlannedBox){ self->n_layers + draft->layers[i],
                                            get_left (draft, i) + part->boxes[i].width / 2 };

  for (guint i = 0; i < part->n_links; i++)
    {
      const SgTrack *track = &draft->tracks[i];

      self->links[links[i]].is_main = track->is_main;
      self->links[links[i]].x =
          track->lane != SG_NO_INDEX
              ? sg_draft_get_bar (draft, track->lane)->x
              : get_left (draft, part->links[i].from) + part->links[i].from_offset;
    }

  self->n_layers += draft->n_layers;
}

SgLayeredPlan *
sg_layered_plan_new (const SgLayoutJob *job, GError **error)
{
  SgLayoutJob quiet_job = { .input = job->input, .cancellable = job->cancellable };
  g_autoptr (SgParts) parts = sg_parts_new (job->input);
  g_autoptr (SgLayeredPlan) self = g_new0 (SgLayeredPlan, 1);

  self->boxes = g_new (SgPlannedBox, job->input->n_boxes);
  self->links = g_new (SgPlannedLink, job->input->n_links);

  for (guint i = 0; i < sg_parts_count (parts); i++)
    {
      SgLayoutInput part = sg_parts_extract (parts, i);
      g_auto (SgDraft) draft = { 0 };

      part.may_cut_links = FALSE;
      sg_draft_init (&draft, &quiet_job, &part);
      if (!run_passes (&draft, 0))
        {
          g_cancellable_set_error_if_cancelled (job->cancellable, error);
          return NULL;
        }

      add_to_plan (self, &draft, sg_parts_get_boxes (parts, i), sg_parts_get_links (parts, i));
    }

  return g_steal_pointer (&self);
}

void
sg_layered_plan_free (SgLayeredPlan *self)
{
  g_free (self->boxes);
  g_free (self->links);
  g_free (self);
}
