#include "config.h"

#include "tests/layout/engines/sg-sample.h"

#include <math.h>

#include "tests/layout/engines/sg-layout-check.h"

#define PORT_PITCH 14.0
#define MAX_NESTING 4

typedef struct
{
  SgSample *sample;
  GRand *random;
  GArray *values; /* the boxes whose results are in scope */
  guint n_statements_left;
} Program;

static guint
add_box (SgSample *self, SgBoxFlags flags)
{
  SgLayoutBox box = { SG_SAMPLE_BOX_WIDTH, 28, flags, G_MAXUINT, NAN };

  g_array_append_val (self->boxes, box);

  return self->boxes->len - 1;
}

SgSample *
sg_sample_new (guint n_boxes)
{
  SgSample *self = g_new0 (SgSample, 1);

  self->boxes = g_array_new (FALSE, FALSE, sizeof (SgLayoutBox));
  self->links = g_array_new (FALSE, FALSE, sizeof (SgLayoutLink));
  for (guint i = 0; i < n_boxes; i++)
    add_box (self, 0);

  return self;
}

void
sg_sample_free (SgSample *self)
{
  g_array_unref (self->boxes);
  g_array_unref (self->links);
  g_free (self);
}

SgLayoutBox *
sg_sample_get_box (const SgSample *self, guint index)
{
  return &g_array_index (self->boxes, SgLayoutBox, index);
}

SgLayoutLink *
sg_sample_link (SgSample *self, guint from, guint to, SgLinkFlags flags)
{
  SgLayoutLink link = { from, to, sg_sample_get_box (self, from)->width / 2,
                        sg_sample_get_box (self, to)->width / 2, flags };

  g_array_append_val (self->links, link);

  return &g_array_index (self->links, SgLayoutLink, self->links->len - 1);
}

void
sg_sample_spread_ports (SgSample *self)
{
  g_autofree guint *n_inputs = g_new0 (guint, self->boxes->len);
  g_autofree guint *n_exits = g_new0 (guint, self->boxes->len);

  for (guint i = 0; i < self->links->len; i++)
    {
      SgLayoutLink *link = &g_array_index (self->links, SgLayoutLink, i);
      SgLayoutBox *from = sg_sample_get_box (self, link->from);
      SgLayoutBox *to = sg_sample_get_box (self, link->to);

      link->to_offset = PORT_PITCH * ++n_inputs[link->to];
      link->from_offset =
          link->flags & SG_LINK_IS_CONTROL ? PORT_PITCH * ++n_exits[link->from] : PORT_PITCH / 2;
      from->width = MAX (from->width, link->from_offset + PORT_PITCH);
      to->width = MAX (to->width, link->to_offset + PORT_PITCH);
    }
}

static void
read_box (SgSample *self, const guint8 *bytes)
{
  SgLayoutBox *box = sg_sample_get_box (self, add_box (self, bytes[0] & bytes[0] >> 4));

  box->width = 10 + bytes[1] * 0.7;
  box->height = 10 + bytes[2] % 61;
  box->previous_x = bytes[3] < 100 ? NAN : (bytes[3] - 150) * 9.5;
  if (self->n_clusters > 0 && bytes[4] < 200)
    box->cluster = bytes[4] % self->n_clusters;
}

static void
read_link (SgSample *self, const guint8 *bytes)
{
  SgLayoutLink *link =
      sg_sample_link (self, bytes[0] % self->boxes->len, bytes[1] % self->boxes->len,
                      bytes[2] & (bytes[2] >> 4 | SG_LINK_IS_CONTROL) & 7);

  link->from_offset *= bytes[3] % 5 / 2.0;
  link->to_offset *= bytes[4] % 5 / 2.0;
}

SgSample *
sg_sample_new_from_bytes (const guint8 *bytes, gsize size)
{
  const gsize record_size = 5;
  SgSample *self = sg_sample_new (0);
  guint chain_length;

  if (size < record_size)
    return self;

  self->n_clusters = bytes[1] % 2 ? bytes[1] / 16 : 0;
  self->may_cut_links = bytes[2] % 2;
  self->nests_clusters = bytes[2] / 2 % 2;
  chain_length = bytes[3] == G_MAXUINT8 ? 4 * bytes[4] : 0;

  for (gsize at = record_size; at + record_size <= size; at += record_size)
    if (self->boxes->len <= bytes[0])
      read_box (self, bytes + at);
    else
      read_link (self, bytes + at);

  /* Few bytes cannot spell out a graph that is big enough to be cut. */
  for (guint i = 0, last = 0; i < chain_length && self->boxes->len > 1; i++)
    {
      guint next = i + 1 < chain_length ? add_box (self, 0) : 1;

      sg_sample_link (self, last, next, bytes[2] & SG_LINK_IS_WEAK ? 0 : SG_LINK_IS_CONTROL);
      last = next;
    }

  return self;
}

static guint
add_step (Program *self, guint previous, SgBoxFlags flags)
{
  guint box = add_box (self->sample, flags);

  sg_sample_link (self->sample, previous, box, SG_LINK_IS_CONTROL);

  return box;
}

static void
use_value (Program *self, guint user)
{
  guint choice = g_rand_int_range (self->random, 0, self->values->len);

  sg_sample_link (self->sample, g_array_index (self->values, guint, choice), user, 0);
}

static guint
add_computation (Program *self, guint previous)
{
  guint operation = add_box (self->sample, 0);
  guint step = add_step (self, previous, 0);

  use_value (self, operation);
  use_value (self, operation);
  sg_sample_link (self->sample, operation, step, 0);
  g_array_append_val (self->values, step);

  return step;
}

static guint add_statements (Program *self, guint previous, guint depth);

static guint
add_branch (Program *self, guint previous, guint depth)
{
  guint split = add_computation (self, previous);
  guint left = add_statements (self, add_step (self, split, 0), depth + 1);
  guint right = add_statements (self, add_step (self, split, 0), depth + 1);
  guint merge = add_step (self, left, 0);

  sg_sample_link (self->sample, right, merge, SG_LINK_IS_CONTROL);

  return merge;
}

static guint
add_loop (Program *self, guint previous, guint depth)
{
  guint header = add_step (self, previous, SG_BOX_IS_LOOP_HEADER);
  guint test = add_computation (self, header);
  guint end = add_statements (self, add_step (self, test, 0), depth + 1);

  sg_sample_link (self->sample, end, header, SG_LINK_IS_CONTROL | SG_LINK_IS_BACK);

  return add_step (self, test, SG_BOX_IS_LOOP_EXIT);
}

static guint
add_statements (Program *self, guint previous, guint depth)
{
  guint n_values = self->values->len;

  while (self->n_statements_left > 0 && (depth == 0 || g_rand_int_range (self->random, 0, 3) > 0))
    {
      int kind = depth < MAX_NESTING ? g_rand_int_range (self->random, 0, 5) : 2;

      self->n_statements_left--;
      previous = kind == 0   ? add_loop (self, previous, depth)
                 : kind == 1 ? add_branch (self, previous, depth)
                             : add_computation (self, previous);
    }
  g_array_set_size (self->values, n_values);

  return previous;
}

SgSample *
sg_sample_new_program (guint32 seed, guint n_statements)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (guint));
  Program program = { sg_sample_new (0), random, values, n_statements };
  guint start = add_box (program.sample, SG_BOX_IS_START);

  g_array_append_val (values, start);
  add_statements (&program, start, 0);
  sg_sample_spread_ports (program.sample);

  return program.sample;
}

SgLayoutInput
sg_sample_get_input (const SgSample *self)
{
  static const SgLayoutCluster tree[16] = {
    { G_MAXUINT, 300 }, { 0 },         { 1, 200 }, { G_MAXUINT }, { 0 }, { 2 }, { 3 }, { 1 },
    { 5, 90 },          { G_MAXUINT }, { 6 },      { 3 },         { 8 }, { 0 }, { 9 }, { 4 },
  };

  return (SgLayoutInput){
    .boxes = (const SgLayoutBox *) self->boxes->data,
    .links = (const SgLayoutLink *) self->links->data,
    .n_boxes = self->boxes->len,
    .n_links = self->links->len,
    .n_clusters = self->n_clusters,
    .clusters = self->nests_clusters ? tree : NULL,
    .may_cut_links = self->may_cut_links,
  };
}

SgLayout *
sg_sample_lay_out (const SgSample *self, SgEngine engine)
{
  SgLayoutInput input = sg_sample_get_input (self);
  g_autoptr (GError) error = NULL;
  SgLayout *layout = sg_layout_run (&input, engine, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  sg_layout_check (layout, &input);

  return layout;
}
