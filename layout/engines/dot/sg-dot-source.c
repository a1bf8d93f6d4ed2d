#include "config.h"

#include "layout/engines/dot/sg-dot-source.h"

#include <math.h>

/* How hard dot tries to make a link short and straight. */
#define MAIN_WEIGHT 400
#define COLUMN_WEIGHT 120
#define LANE_WEIGHT 40
#define BRANCH_WEIGHT 20
#define PHI_WEIGHT 12
#define SOLE_USE_WEIGHT 6
#define SHARED_VALUE_WEIGHT 2
#define WEAK_WEIGHT 1

/* dot lines up ports, and a first input is always on the left, so a long chain of data would lean
 * far over. Where there is no control, dot is told that all ports are close to the first input. */
#define DATAFLOW_PORT_SPREAD 0.04

/* Of the forward links at a box. */
typedef struct
{
  guint n_entries; /* for control */
  guint n_exits;
  guint n_uses; /* for the rest */
  const SgLayoutLink *first_input;
} Degree;

typedef struct
{
  guint box;
  int column;
} Port;

static int
get_width (const SgLayoutBox *box)
{
  return (int) ceil (box->width) + 2 * SG_DOT_MARGIN;
}

static Port
get_port (const SgLayoutInput *input,
          const Degree *degrees,
          guint box,
          double offset,
          gboolean is_dataflow)
{
  int width = get_width (&input->boxes[box]);
  const SgLayoutLink *first = degrees[box].first_input;
  double middle = input->boxes[box].width / 2;
  double anchor = first != NULL ? first->to_offset : middle;
  double step = copysign (ceil (fabs (offset - anchor) * DATAFLOW_PORT_SPREAD), offset - anchor);
  double column = width / 2.0 - middle + (is_dataflow ? anchor + step : offset);

  return (Port){ box, CLAMP ((int) column, 0, width - 1) };
}

static gboolean
lacks_control (const SgLayoutInput *input)
{
  for (guint i = 0; i < input->n_links; i++)
    if (input->links[i].flags & SG_LINK_IS_CONTROL)
      return FALSE;

  return TRUE;
}

static int
compare_ports (gconstpointer a, gconstpointer b)
{
  const Port *first = a;
  const Port *second = b;

  if (first->box != second->box)
    return first->box < second->box ? -1 : 1;

  return first->column - second->column;
}

static GArray *
list_ports (const SgLayoutInput *input, const Degree *degrees, gboolean is_dataflow)
{
  GArray *ports = g_array_new (FALSE, FALSE, sizeof (Port));

  for (guint i = 0; i < input->n_links; i++)
    {
      const SgLayoutLink *link = &input->links[i];
      Port ends[] = { get_port (input, degrees, link->from, link->from_offset, is_dataflow),
                      get_port (input, degrees, link->to, link->to_offset, is_dataflow) };

      g_array_append_vals (ports, ends, G_N_ELEMENTS (ends));
    }
  g_array_sort (ports, compare_ports);

  return ports;
}

static void
write_cell (GString *out, int left, int right, int height)
{
  if (right > left)
    g_string_append_printf (out,
                            "<TD PORT=\"p%d\" FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"></TD>",
                            left, right - left, height);
}

/* Only a table gives dot a port at a chosen place: each is a cell one point wide. */
static void
write_boxes (GString *out, const SgLayoutInput *input, const Degree *degrees, gboolean is_dataflow)
{
  g_autoptr (GArray) ports = list_ports (input, degrees, is_dataflow);
  guint next = 0;

  for (guint i = 0; i < input->n_boxes; i++)
    {
      int height = (int) ceil (input->boxes[i].height) + 2 * SG_DOT_MARGIN;
      int left = 0;

      g_string_append_printf (
          out, "n%u [id=%u label=<<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"0\"><TR>", i,
          i);
      for (; next < ports->len && g_array_index (ports, Port, next).box == i; next++)
        {
          int column = g_array_index (ports, Port, next).column;

          write_cell (out, left, column, height);
          write_cell (out, MAX (left, column), column + 1, height);
          left = column + 1;
        }
      write_cell (out, left, get_width (&input->boxes[i]), height);
      g_string_append (out, "</TR></TABLE>>]\n");
    }
}

static void
write_clusters (GString *out, const SgLayoutInput *input)
{
  for (guint i = 0; i < input->n_boxes; i++)
    {
      gssize start = (gssize) out->len;

      if (input->boxes[i].cluster >= input->n_clusters)
        continue;

      g_string_append_printf (out, "n%u", i);
      for (guint cluster = input->boxes[i].cluster; cluster != G_MAXUINT;
           cluster = sg_layout_get_cluster (input, cluster).parent)
        {
          g_autofree char *opening = g_strdup_printf (
              "subgraph cluster%u { id=%u margin=6 label=<<TABLE BORDER=\"0\" FIXEDSIZE=\"TRUE\" "
              "WIDTH=\"%d\" HEIGHT=\"8\"><TR><TD></TD></TR></TABLE>> ",
              cluster, cluster, MAX ((int) sg_layout_get_cluster (input, cluster).title_width, 8));

          g_string_append (g_string_insert (out, start, opening), " }");
        }
      g_string_append_c (out, '\n');
    }
}

static Degree *
count_degrees (const SgLayoutInput *input)
{
  Degree *degrees = g_new0 (Degree, input->n_boxes);

  for (guint i = 0; i < input->n_links; i++)
    {
      const SgLayoutLink *link = &input->links[i];
      Degree *to = &degrees[link->to];
      gboolean is_control = (link->flags & SG_LINK_IS_CONTROL) != 0;

      if (link->flags & SG_LINK_IS_BACK)
        continue;

      if (to->first_input == NULL || link->to_offset < to->first_input->to_offset)
        to->first_input = link;
      to->n_entries += is_control;
      degrees[link->from].n_exits += is_control;
      degrees[link->from].n_uses += !is_control;
    }

  return degrees;
}

static int
get_weight (const SgDotGuide *guide, const Degree *degrees, guint index, gboolean is_dataflow)
{
  const SgLayoutInput *input = guide->input;
  const SgLayoutLink *link = &input->links[index];
  const Degree *from = &degrees[link->from];

  if (link->flags & SG_LINK_IS_BACK)
    return WEAK_WEIGHT;
  if ((link->flags & SG_LINK_IS_CONTROL) && guide->plan->links[index].is_main)
    return MAIN_WEIGHT;
  if (link->flags & SG_LINK_IS_CONTROL)
    return from->n_exits == 1 && degrees[link->to].n_entries == 1 ? COLUMN_WEIGHT : BRANCH_WEIGHT;
  if (link->flags & SG_LINK_IS_WEAK)
    return input->boxes[link->to].flags & SG_BOX_IS_PHI ? PHI_WEIGHT : WEAK_WEIGHT;

  if (is_dataflow && degrees[link->to].first_input == link)
    return from->n_uses == 1 ? COLUMN_WEIGHT : BRANCH_WEIGHT;

  return from->n_uses == 1 ? SOLE_USE_WEIGHT : SHARED_VALUE_WEIGHT;
}

static void
write_guided_link (GString *out,
                   const SgDotGuide *guide,
                   guint link,
                   Port from,
                   Port to,
                   int weight)
{
  guint first = guide->first_waypoints[link], end = guide->first_waypoints[link + 1];

  for (guint node = first; node < end; node++)
    g_string_append_printf (out, "n%u [id=%u shape=box label=\"\" width=0.06 height=0.06]\n", node,
                            node);
  for (guint node = first; node + 1 < end; node++)
    g_string_append_printf (out, "n%u -> n%u [weight=%d]\n", node, node + 1,
                            MAX (2 * weight, LANE_WEIGHT));

  /* Only the order ties a lane that climbs to its ends. */
  if (sg_dot_guide_get_span (guide, link) <= 0)
    return;

  g_string_append_printf (out, "n%u:p%d:s -> ", from.box, from.column);
  if (first < end)
    g_string_append_printf (out, "n%u [weight=%d]\nn%u -> ", first, weight + 1, end - 1);
  g_string_append_printf (out, "n%u:p%d:n [weight=%d]\n", to.box, to.column, weight);
}

/* With every link as short as it may be, the layers are the plan's. */
static void
write_links (GString *out, const SgDotGuide *guide, const Degree *degrees, gboolean is_dataflow)
{
  const SgLayoutInput *input = guide->input;

  for (guint i = 0; i < input->n_links; i++)
    {
      const SgLayoutLink *link = &input->links[i];
      Port from = get_port (input, degrees, link->from, link->from_offset, is_dataflow);
      Port to = get_port (input, degrees, link->to, link->to_offset, is_dataflow);
      int weight = get_weight (guide, degrees, i, is_dataflow);
      int span = sg_dot_guide_get_span (guide, i);

      if (sg_dot_guide_leads (guide, i))
        {
          write_guided_link (out, guide, i, from, to, weight);
          continue;
        }

      if (span <= 0)
        g_string_append_printf (out, "n%u:p%d:n -> n%u:p%d:s", to.box, to.column, from.box,
                                from.column);
      else
        g_string_append_printf (out, "n%u:p%d:s -> n%u:p%d:n", from.box, from.column, to.box,
                                to.column);
      g_string_append_printf (out, " [id=%u weight=%d minlen=%d]\n", i, weight,
                              guide->has_layers ? MAX (ABS (span), 1) : 1);
    }
}

/* dot keeps the tail of an edge within a rank to the left of its head. */
static void
write_order (GString *out, const SgDotGuide *guide)
{
  const SgDotSlot *left = NULL;

  for (guint i = 0; i < guide->slots->len; i++)
    {
      const SgDotSlot *slot = &g_array_index (guide->slots, SgDotSlot, i);

      if (!slot->is_held)
        continue;

      if (left != NULL && left->layer == slot->layer)
        g_string_append_printf (out, "n%u -> n%u [minlen=0]\n", left->node, slot->node);
      left = slot;
    }
}

/* dot takes great pains not to cross the edges within a group. */
static void
write_group (GString *out, const SgLayoutInput *input, const Degree *degrees)
{
  for (guint i = 0; i < input->n_boxes; i++)
    if (degrees[i].n_entries + degrees[i].n_exits > 0)
      g_string_append_printf (out, "n%u [group=control]\n", i);
}

char *
sg_dot_source_write (const SgDotGuide *guide)
{
  const SgLayoutInput *input = guide->input;
  g_autofree Degree *degrees = count_degrees (input);
  gboolean is_dataflow = lacks_control (input);
  GString *out = g_string_new ("digraph {\n"
                               "graph [nodesep=0.12 ranksep=0.36]\n"
                               "node [shape=none margin=0 width=0 height=0]\n"
                               "edge [dir=none]\n");

  write_boxes (out, input, degrees, is_dataflow);
  write_clusters (out, input);
  write_links (out, guide, degrees, is_dataflow);
  if (guide->has_order)
    write_order (out, guide);
  else if (guide->has_layers)
    write_group (out, input, degrees);
  g_string_append (out, "}\n");

  return g_string_free (out, FALSE);
}
