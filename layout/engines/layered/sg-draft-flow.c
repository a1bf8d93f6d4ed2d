/* Decides which way is down: breaks every cycle, and finds the spine. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

#define LIKELIER 1.001

typedef enum
{
  UNSEEN,
  OPEN,
  CLOSED,
} Mark;

typedef struct
{
  guint box;
  guint step;
} Frame;

typedef struct
{
  SgDraft *draft;
  guint8 *marks;
  Frame *stack;
  guint n_unplaced;
} Search;

/* Goes through a box's links twice, first for control, so that a cycle is broken at a link of
 * data wherever that is possible. */
static guint
take_next_link (const SgDraft *self, Frame *frame)
{
  guint n_links = sg_buckets_count (self->outgoing, frame->box);

  while (frame->step < 2 * n_links)
    {
      gboolean wants_control = frame->step < n_links;
      guint link = sg_buckets_get (self->outgoing, frame->box)[frame->step++ % n_links];
      gboolean is_control = (self->input->links[link].flags & SG_LINK_IS_CONTROL) != 0;

      if (is_control == wants_control && !self->tracks[link].is_back)
        return link;
    }

  return SG_NO_INDEX;
}

static void
search_from (Search *search, guint root)
{
  SgDraft *self = search->draft;
  guint depth = 0;

  if (search->marks[root] != UNSEEN)
    return;

  search->marks[root] = OPEN;
  search->stack[depth++] = (Frame){ root, 0 };
  while (depth > 0)
    {
      Frame *frame = &search->stack[depth - 1];
      guint link = take_next_link (self, frame);
      guint target = link != SG_NO_INDEX ? self->input->links[link].to : SG_NO_INDEX;

      if (link == SG_NO_INDEX)
        {
          search->marks[frame->box] = CLOSED;
          self->flow_order[--search->n_unplaced] = frame->box;
          depth--;
        }
      else if (search->marks[target] == OPEN)
        self->tracks[link].is_back = TRUE;
      else if (search->marks[target] == UNSEEN)
        {
          search->marks[target] = OPEN;
          search->stack[depth++] = (Frame){ target, 0 };
        }
    }
}

static void
break_cycles (SgDraft *self)
{
  const SgLayoutInput *input = self->input;
  g_autofree guint8 *marks = g_new0 (guint8, input->n_boxes);
  g_autofree Frame *stack = g_new (Frame, input->n_boxes);
  Search search = { self, marks, stack, input->n_boxes };

  self->flow_order = g_new (guint, input->n_boxes);
  for (guint i = 0; i < input->n_links; i++)
    self->tracks[i].is_back = (input->links[i].flags & SG_LINK_IS_BACK) != 0;

  for (guint box = 0; box < input->n_boxes; box++)
    if (input->boxes[box].flags & SG_BOX_IS_START)
      search_from (&search, box);
  for (guint box = 0; box < input->n_boxes; box++)
    if (sg_buckets_count (self->incoming, box) == 0)
      search_from (&search, box);
  for (guint box = 0; box < input->n_boxes; box++)
    search_from (&search, box);
}

static void
mark_spine (SgDraft *self)
{
  const SgLayoutInput *input = self->input;
  gboolean has_control = FALSE;

  for (guint i = 0; i < input->n_links; i++)
    has_control |= (input->links[i].flags & SG_LINK_IS_CONTROL) != 0;

  for (guint i = 0; i < input->n_links; i++)
    self->tracks[i].is_spine =
        !self->tracks[i].is_back && (!has_control || (input->links[i].flags & SG_LINK_IS_CONTROL));
}

/* 1 if @link is clearly taken more often than @other, −1 if less often, and else 0. */
static int
compare_frequencies (const SgDraft *self, guint link, guint other)
{
  double a = self->input->links[link].frequency;
  double b = self->input->links[other].frequency;

  return (a > b * LIKELIER) - (b > a * LIKELIER);
}

/* Of each box, the spine link that is taken most, or else has the longest path behind it, looking
 * either down or up. */
static guint *
find_best_links (const SgDraft *self, gboolean downward)
{
  guint n_boxes = self->input->n_boxes;
  g_autofree guint *lengths = g_new0 (guint, n_boxes);
  guint *best = g_new (guint, n_boxes);

  for (guint i = 0; i < n_boxes; i++)
    {
      guint box = self->flow_order[downward ? n_boxes - 1 - i : i];

      best[box] = SG_NO_INDEX;
      SG_BUCKETS_FOREACH (link, downward ? self->outgoing : self->incoming, box)
        {
          guint other = downward ? self->input->links[*link].to : self->input->links[*link].from;
          int odds = best[box] == SG_NO_INDEX ? 1 : compare_frequencies (self, *link, best[box]);

          if (self->tracks[*link].is_spine &&
              (odds > 0 || (odds == 0 && lengths[other] >= lengths[box])))
            {
              lengths[box] = lengths[other] + 1;
              best[box] = *link;
            }
        }
    }

  return best;
}

static void
mark_main_links (SgDraft *self)
{
  g_autofree guint *down = find_best_links (self, TRUE);
  g_autofree guint *up = find_best_links (self, FALSE);

  for (guint i = 0; i < self->input->n_links; i++)
    self->tracks[i].is_main =
        down[self->input->links[i].from] == i && up[self->input->links[i].to] == i;
}

static gboolean
is_tree (const SgDraft *self)
{
  for (guint box = 0; box < self->input->n_boxes; box++)
    if (sg_buckets_count (self->incoming, box) > 1)
      return FALSE;

  for (guint i = 0; i < self->input->n_links; i++)
    if (!self->tracks[i].is_spine)
      return FALSE;

  return self->input->n_clusters == 0;
}

void
sg_draft_find_flow (SgDraft *self)
{
  break_cycles (self);
  mark_spine (self);

  self->is_tree = is_tree (self);
  if (!self->is_tree)
    mark_main_links (self);
}
