/* Finds the loops of the control flow and their exits. A loop is what can reach a back link
 * without passing the link's target. Inner loops are found first and then count as one box. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

/* An exit that leaves more loops than this at once lies below only so many of them. */
#define MAX_LOOPS_LEFT 64

typedef struct
{
  const SgDraft *draft;
  SgLoops *loops;
  guint *places;  /* of each box in the flow order */
  guint *headers; /* a union-find forest: the header of the outermost loop so far */
  GArray *work;
} Finder;

static guint *
get_parent (const SgLoops *self, guint loop)
{
  return &g_array_index (self->parents, guint, loop);
}

static void
queue_sources (Finder *self, guint box, gboolean of_back_links)
{
  const SgDraft *draft = self->draft;

  SG_BUCKETS_FOREACH (index, draft->incoming, box)
    {
      const SgLayoutLink *link = &draft->input->links[*index];

      if ((link->flags & SG_LINK_IS_CONTROL) && draft->tracks[*index].is_back == of_back_links)
        g_array_append_val (self->work, link->from);
    }
}

static void
collect_body (Finder *self, guint header)
{
  guint *loop_of_box = self->loops->loop_of_box;
  guint loop = self->loops->parents->len;
  guint no_parent = SG_NO_INDEX;

  g_array_set_size (self->work, 0);
  queue_sources (self, header, TRUE);
  if (self->work->len == 0)
    return;

  g_array_append_val (self->loops->parents, no_parent);
  loop_of_box[header] = loop;

  for (guint i = 0; i < self->work->len; i++)
    {
      guint box = sg_forest_find (self->headers, g_array_index (self->work, guint, i));

      /* What comes before the header is a second way into the loop, not a part of it. */
      if (self->places[box] <= self->places[header])
        continue;

      if (loop_of_box[box] == SG_NO_INDEX)
        loop_of_box[box] = loop;
      else
        *get_parent (self->loops, loop_of_box[box]) = loop;

      self->headers[box] = header;
      queue_sources (self, box, FALSE);
    }
}

/* The outermost loop that holds @from but not @to. */
static guint
find_loop_left (const SgLoops *self, guint from, guint to)
{
  guint inner = self->loop_of_box[from];
  guint outer = self->loop_of_box[to];
  guint left = SG_NO_INDEX;

  for (guint i = 0; i < MAX_LOOPS_LEFT && inner != outer; i++)
    if (inner < outer)
      {
        left = inner;
        inner = *get_parent (self, inner);
      }
    else
      outer = *get_parent (self, outer);

  return left;
}

/* Where the graph names its exits, the others are dead ends, best left beside their cause. */
static void
collect_exits (const SgDraft *draft, SgLoops *loops)
{
  const SgLayoutInput *input = draft->input;
  SgBoxFlags required = 0;

  for (guint box = 0; box < input->n_boxes; box++)
    required |= input->boxes[box].flags & SG_BOX_IS_LOOP_EXIT;

  for (guint i = 0; i < input->n_links; i++)
    {
      const SgLayoutLink *link = &input->links[i];
      SgLoopExit way_out = { SG_NO_INDEX, link->to };

      if (draft->tracks[i].is_spine && (input->boxes[link->to].flags & required) == required)
        way_out.loop = find_loop_left (loops, link->from, link->to);

      if (way_out.loop != SG_NO_INDEX)
        g_array_append_val (loops->exits, way_out);
    }
}

/* What a phi takes into the next iteration is computed within its loop, though it may float. */
static void
adopt_back_values (const SgDraft *draft, SgLoops *loops, guint header)
{
  const SgLayoutInput *input = draft->input;

  SG_BUCKETS_FOREACH (tie, draft->outgoing, header)
    {
      guint phi = input->links[*tie].to;

      if (!(input->boxes[phi].flags & SG_BOX_IS_PHI))
        continue;

      SG_BUCKETS_FOREACH (link, draft->incoming, phi)
        if (draft->tracks[*link].is_back &&
            loops->loop_of_box[input->links[*link].from] == SG_NO_INDEX)
          loops->loop_of_box[input->links[*link].from] = loops->loop_of_box[header];
    }
}

SgLoops *
sg_draft_find_loops (const SgDraft *self)
{
  guint n_boxes = self->input->n_boxes;
  SgLoops *loops = g_new (SgLoops, 1);
  g_autofree guint *places = g_new (guint, n_boxes);
  g_autofree guint *headers = sg_identity_new (n_boxes);
  g_autoptr (GArray) work = g_array_new (FALSE, FALSE, sizeof (guint));
  Finder finder = { self, loops, places, headers, work };

  loops->parents = g_array_new (FALSE, FALSE, sizeof (guint));
  loops->exits = g_array_new (FALSE, FALSE, sizeof (SgLoopExit));
  loops->loop_of_box = g_new (guint, n_boxes);

  for (guint i = 0; i < n_boxes; i++)
    {
      places[self->flow_order[i]] = i;
      loops->loop_of_box[i] = SG_NO_INDEX;
    }

  for (guint i = n_boxes; i-- > 0;)
    collect_body (&finder, self->flow_order[i]);
  collect_exits (self, loops);

  for (guint i = n_boxes; i-- > 0;)
    if (self->input->boxes[self->flow_order[i]].flags & SG_BOX_IS_LOOP_HEADER)
      adopt_back_values (self, loops, self->flow_order[i]);

  return loops;
}

void
sg_loops_free (SgLoops *self)
{
  g_array_unref (self->parents);
  g_array_unref (self->exits);
  g_free (self->loop_of_box);
  g_free (self);
}
