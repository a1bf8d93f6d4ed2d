/* Turns boxes and links into upright bars and the jogs between them. */

#include "config.h"

#include "layout/engines/layered/sg-draft.h"

#include <math.h>

/* A link may be cut if it spans more layers than this. */
#define MAX_DATA_SPAN 24
#define MAX_CONTROL_SPAN 160

#define BACK_PULL 3

static const SgStrength main_control_strength = { .weight = 8, .stiffness = 40, .pull = 3000 };
static const SgStrength control_strength = { .weight = 8, .stiffness = 6, .pull = 80 };

static const SgStrength data_strength = { .weight = 3, .stiffness = 3, .pull = 12 };
static const SgStrength weak_strength = { .weight = 2, .stiffness = 2, .pull = 4 };

/* A first input is always on the left, so upright links would make a long chain lean. */
static const SgStrength main_data_strength = {
  .weight = 3,
  .stiffness = 9,
  .pull = 80,
  .aligns_axes = TRUE,
};

typedef enum
{
  WAY_DIRECT, /* to the next layer */
  WAY_DOWN,
  WAY_UP,
  WAY_CUT,
} Way;

/* Links that agree in all but their index form a net, and share a lane or a label. */
typedef struct
{
  double offset;
  Way way;
  guint cluster; /* that holds both ends */
  guint link;
} Member;

static guint
add_bar (SgDraft *self, SgBarKind kind, SgLayerRange span, guint cluster, int weight)
{
  SgBar bar = { kind, span, cluster, weight, NAN };

  g_array_append_val (self->bars, bar);

  return self->bars->len - 1;
}

/* Adds a bar that holds no box. */
static guint
add_plain_bar (SgDraft *self, SgBarKind kind, SgLayerRange span, guint cluster, int weight)
{
  SgCell cell = { add_bar (self, kind, span, cluster, weight), span.top };

  if (kind == SG_BAR_STUB)
    cell = (SgCell){ cell.bar, span.top, -SG_STUB_LABEL_WIDTH / 2, SG_STUB_LABEL_WIDTH,
                     SG_STUB_LABEL_HEIGHT };
  g_array_append_val (self->cells, cell);

  return cell.bar;
}

static SgStrength
get_strength (const SgDraft *self, guint index)
{
  const SgTrack *track = &self->tracks[index];
  SgLinkFlags flags = self->input->links[index].flags;
  SgStrength strength = track->is_main ? main_data_strength : data_strength;

  if (flags & SG_LINK_IS_CONTROL)
    strength = track->is_main ? main_control_strength : control_strength;
  else if (flags & SG_LINK_IS_WEAK)
    strength = weak_strength;

  if (track->is_back)
    strength.pull = BACK_PULL;

  return strength;
}

/* The one spine link in @links of @box, if there is exactly one. */
static guint
find_only_spine_link (const SgDraft *self, const SgBuckets *links, guint box)
{
  guint found = SG_NO_INDEX;

  SG_BUCKETS_FOREACH (link, links, box)
    if (self->tracks[*link].is_spine)
      {
        if (found != SG_NO_INDEX)
          return SG_NO_INDEX;
        found = *link;
      }

  return found;
}

/* The middle of the ports by which the spine leaves a box, or else enters it. */
static double
find_axis (const SgDraft *self, guint box, guint only_entry)
{
  double least = INFINITY, most = -INFINITY;

  SG_BUCKETS_FOREACH (link, self->outgoing, box)
    if (self->tracks[*link].is_spine)
      {
        least = MIN (least, self->input->links[*link].from_offset);
        most = MAX (most, self->input->links[*link].from_offset);
      }

  if (least <= most)
    return (least + most) / 2;

  return only_entry != SG_NO_INDEX ? self->input->links[only_entry].to_offset
                                   : self->input->boxes[box].width / 2;
}

static void
add_box (SgDraft *self, guint index, const guint *only_exits)
{
  const SgLayoutBox *box = &self->input->boxes[index];
  guint entry = find_only_spine_link (self, self->incoming, index);
  const SgLayoutLink *link = entry != SG_NO_INDEX ? &self->input->links[entry] : NULL;
  double axis = find_axis (self, index, entry);
  SgCell *cell = sg_draft_get_cell (self, index);
  SgBar *bar;

  *cell = (SgCell){ SG_NO_INDEX, self->layers[index], -axis, box->width, box->height };

  if (link != NULL && link->to_offset == axis && only_exits[link->from] == entry &&
      self->input->boxes[link->from].cluster == box->cluster)
    {
      cell->bar = sg_draft_get_cell (self, link->from)->bar;
      self->tracks[entry].is_in_column = TRUE;
    }
  else
    cell->bar = add_bar (self, SG_BAR_COLUMN, (SgLayerRange){ cell->layer }, box->cluster,
                         control_strength.weight);

  bar = sg_draft_get_bar (self, cell->bar);
  bar->span.bottom = cell->layer;
  if (isnan (bar->previous_x) && isfinite (box->previous_x))
    bar->previous_x = box->previous_x - box->width / 2 + axis;
}

static void
add_columns (SgDraft *self)
{
  guint n_boxes = self->input->n_boxes;
  g_autofree guint *only_exits = g_new (guint, n_boxes);

  for (guint box = 0; box < n_boxes; box++)
    only_exits[box] = find_only_spine_link (self, self->outgoing, box);
  for (guint i = 0; i < n_boxes; i++)
    add_box (self, self->flow_order[i], only_exits);
}

static SgJogEnd
get_port (const SgDraft *self, guint box, double offset, gboolean is_entry)
{
  const SgCell *cell = sg_draft_get_cell (self, box);

  return (SgJogEnd){ cell->bar, is_entry, cell->left + offset };
}

static void
add_jog (SgDraft *self, SgJogEnd from, SgJogEnd to, guint channel, SgStrength strength)
{
  SgJog jog = { { from, to }, channel, strength };

  g_array_append_val (self->jogs, jog);
}

static void
leave_source (SgDraft *self, const SgLayoutLink *link, SgJogEnd to, SgStrength strength)
{
  add_jog (self, get_port (self, link->from, link->from_offset, FALSE), to,
           self->layers[link->from] + 1, strength);
}

static void
enter_target (SgDraft *self, guint index, SgJogEnd from)
{
  const SgLayoutLink *link = &self->input->links[index];

  add_jog (self, from, get_port (self, link->to, link->to_offset, TRUE), self->layers[link->to],
           get_strength (self, index));
}

static void
add_lane (SgDraft *self, const Member *net, guint n_members)
{
  const SgLayoutLink *first = &self->input->links[net->link];
  guint source = self->layers[first->from];
  gboolean is_down = net->way == WAY_DOWN;
  SgLayerRange span = { source + is_down, source };
  SgStrength strength = { 0 };
  guint lane;

  for (guint i = 0; i < n_members; i++)
    {
      guint target = self->layers[self->input->links[net[i].link].to];
      SgStrength own = get_strength (self, net[i].link);

      span = (SgLayerRange){ MIN (span.top, target), MAX (span.bottom, target - 1) };
      if (own.pull > strength.pull)
        strength = own;
    }

  lane = add_plain_bar (self, SG_BAR_LANE, span, net->cluster, strength.weight);
  for (guint i = 0; i < n_members; i++)
    {
      self->tracks[net[i].link].lane = lane;
      enter_target (self, net[i].link, (SgJogEnd){ lane, !is_down });
    }

  /* Given the choice, data runs straight into its user, and control straight out of its source. */
  strength.pull += first->flags & SG_LINK_IS_CONTROL ? 1 : -1;
  leave_source (self, first, (SgJogEnd){ lane, is_down }, strength);
}

static guint
add_stub (SgDraft *self, guint box, guint layer)
{
  guint cluster = self->input->boxes[box].cluster;

  while (cluster != SG_NO_INDEX &&
         (layer < self->cluster_spans[cluster].top || layer > self->cluster_spans[cluster].bottom))
    cluster = sg_draft_get_parent (self, cluster);

  return add_plain_bar (self, SG_BAR_STUB, (SgLayerRange){ layer, layer }, cluster, 0);
}

static void
add_stubs (SgDraft *self, const Member *net, guint n_members)
{
  const SgLayoutLink *first = &self->input->links[net->link];
  guint departure = add_stub (self, first->from, self->layers[first->from] + 1);

  leave_source (self, first, (SgJogEnd){ departure, TRUE }, get_strength (self, net->link));

  for (guint i = 0; i < n_members; i++)
    {
      guint target = self->input->links[net[i].link].to;
      guint arrival = add_stub (self, target, self->layers[target] - 1);

      self->tracks[net[i].link].stubs[0] = departure;
      self->tracks[net[i].link].stubs[1] = arrival;
      enter_target (self, net[i].link, (SgJogEnd){ arrival, FALSE });
      add_jog (self, (SgJogEnd){ departure, FALSE }, (SgJogEnd){ arrival, TRUE }, SG_NO_INDEX,
               (SgStrength){ .pull = first->flags & SG_LINK_IS_CONTROL ? 2 : 1 });
    }
}

static void
add_net (SgDraft *self, const Member *net, guint n_members)
{
  guint source = self->input->links[net->link].from;

  if (net->way == WAY_CUT)
    add_stubs (self, net, n_members);
  else if (net->way != WAY_DIRECT)
    add_lane (self, net, n_members);
  else
    for (guint i = 0; i < n_members; i++)
      enter_target (self, net[i].link, get_port (self, source, net->offset, FALSE));
}

static Member
describe_member (const SgDraft *self, guint index)
{
  const SgLayoutLink *link = &self->input->links[index];
  guint cluster = self->input->boxes[link->from].cluster;
  int span = (int) self->layers[link->to] - (int) self->layers[link->from];
  int max_span = link->flags & SG_LINK_IS_CONTROL ? MAX_CONTROL_SPAN : MAX_DATA_SPAN;
  Way way = span == 1 ? WAY_DIRECT : span > 1 ? WAY_DOWN : WAY_UP;

  if (self->may_cut_links && ABS (span) > max_span && !self->tracks[index].is_main)
    return (Member){ link->from_offset, WAY_CUT, SG_NO_INDEX, index };

  cluster =
      sg_layout_find_common_cluster (self->input, cluster, self->input->boxes[link->to].cluster);

  return (Member){ link->from_offset, way, cluster, index };
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *first = a;
  const Member *second = b;

  if (first->offset != second->offset)
    return SG_COMPARE (first->offset, second->offset);
  if (first->way != second->way)
    return SG_COMPARE (first->way, second->way);

  return SG_COMPARE (first->cluster, second->cluster);
}

static void
add_nets (SgDraft *self, guint box, GArray *members)
{
  g_array_set_size (members, 0);
  SG_BUCKETS_FOREACH (link, self->outgoing, box)
    {
      Member member = describe_member (self, *link);
      SgTrack *track = &self->tracks[*link];

      track->lane = track->stubs[0] = track->stubs[1] = SG_NO_INDEX;
      if (!track->is_in_column)
        g_array_append_val (members, member);
    }
  g_array_sort (members, compare_members);

  for (guint first = 0, end = 0; first < members->len; first = end)
    {
      const Member *net = &g_array_index (members, Member, first);

      while (end < members->len &&
             compare_members (net, &g_array_index (members, Member, end)) == 0)
        end++;
      add_net (self, net, end - first);
    }
}

void
sg_draft_build_bars (SgDraft *self)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));

  self->bars = g_array_new (FALSE, FALSE, sizeof (SgBar));
  self->cells = g_array_new (FALSE, FALSE, sizeof (SgCell));
  self->jogs = g_array_new (FALSE, FALSE, sizeof (SgJog));
  g_array_set_size (self->cells, self->input->n_boxes);

  for (guint i = 0; i < self->input->n_clusters; i++)
    {
      add_plain_bar (self, SG_BAR_LEFT_BORDER, self->cluster_spans[i], i, 1);
      add_plain_bar (self, SG_BAR_RIGHT_BORDER, self->cluster_spans[i], i, 1);
    }

  add_columns (self);
  for (guint i = 0; i < self->input->n_boxes; i++)
    add_nets (self, self->flow_order[i], members);
}
