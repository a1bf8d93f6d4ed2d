#include "config.h"

#include "tests/layout/engines/test-engines.h"

#include <math.h>
#include <sched.h>

#include "layout/engines/layered/sg-constraints.h"
#include "tests/layout/engines/sg-layout-check.h"
#include "tests/layout/engines/sg-sample.h"

#define CONTROL SG_LINK_IS_CONTROL
#define BACK SG_LINK_IS_BACK

static SgLayout *
lay_out (const SgSample *sample)
{
  return sg_sample_lay_out (sample, SG_ENGINE_LAYERED);
}

static double
get_middle (const SgLayout *layout, guint box)
{
  return layout->boxes[box].x + layout->boxes[box].width / 2;
}

static guint
count_crossings (const SgLayout *layout, const SgSample *sample)
{
  SgLayoutInput input = sg_sample_get_input (sample);

  return sg_layout_count_crossings (layout, &input).n_pairs;
}

static guint
count_cuts (const SgLayout *layout, const SgSample *sample)
{
  guint n_cuts = 0;

  for (guint i = 0; i < sample->links->len; i++)
    n_cuts += layout->routes[i].second_stub > 0;

  return n_cuts;
}

static SgSample *
make_chain (guint n_boxes)
{
  SgSample *sample = sg_sample_new (n_boxes);

  for (guint i = 1; i < n_boxes; i++)
    sg_sample_link (sample, i - 1, i, CONTROL);

  return sample;
}

static void
test_any_graph (void)
{
  for (guint32 seed = 0; seed < 400; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (SgSample) sample = NULL;
      gboolean is_dense = seed % 3 == 0;
      guint8 bytes[700];

      for (guint i = 0; i < sizeof bytes; i++)
        bytes[i] = g_rand_int (random);
      bytes[0] %= is_dense ? 60 : 12;
      if (seed % 20 == 0)
        bytes[3] = G_MAXUINT8;

      sample = sg_sample_new_from_bytes (
          bytes, g_rand_int_range (random, 0, is_dense ? sizeof bytes : 160));
      sg_layout_free (lay_out (sample));
    }
}

static void
test_programs_flow_down (void)
{
  for (guint32 seed = 0; seed < 25; seed++)
    {
      g_autoptr (SgSample) sample = sg_sample_new_program (seed, 2 * seed);
      g_autoptr (SgLayout) layout = lay_out (sample);

      for (guint i = 0; i < sample->links->len; i++)
        {
          const SgLayoutLink *link = &g_array_index (sample->links, SgLayoutLink, i);

          g_assert_cmpint (layout->boxes[link->from].y < layout->boxes[link->to].y, ==,
                           !(link->flags & BACK));
        }
    }
}

static void
test_same_every_time (void)
{
  g_autoptr (SgSample) sample = sg_sample_new_program (7, 100);
  g_autoptr (SgLayout) first = lay_out (sample);
  g_autoptr (SgLayout) second = lay_out (sample);
  gsize boxes_size = sample->boxes->len * sizeof (SgRect);
  const SgRoute *last = &first->routes[sample->links->len - 1];
  gsize points_size = (last->first_point + last->n_points) * sizeof (SgPoint);

  g_assert_cmpmem (first->boxes, boxes_size, second->boxes, boxes_size);
  g_assert_cmpmem (first->points, points_size, second->points, points_size);
}

static void
test_exit_below_loop (void)
{
  g_autoptr (SgSample) sample = make_chain (7);
  g_autoptr (SgLayout) layout = NULL;

  /* Boxes 1 to 6 loop, and 2 to 4 loop within them. Box 7 leaves both. */
  g_array_append_vals (sample->boxes, &(SgLayoutBox){ 80, 28, 0, G_MAXUINT, NAN }, 1);
  sg_sample_link (sample, 6, 1, CONTROL | BACK);
  sg_sample_link (sample, 4, 2, CONTROL);
  sg_sample_link (sample, 3, 7, CONTROL);
  sg_sample_spread_ports (sample);
  layout = lay_out (sample);

  g_assert_cmpfloat (layout->boxes[7].y, >, layout->boxes[6].y);
}

static void
test_floating_boxes (void)
{
  g_autoptr (SgSample) sample = sg_sample_new (12);
  g_autoptr (SgLayout) layout = NULL;
  const guint value = 10, phi = 11;

  for (guint i = 1; i < 10; i++)
    sg_sample_link (sample, i - 1, i, CONTROL);
  sg_sample_get_box (sample, phi)->flags = SG_BOX_IS_PHI;
  sg_sample_link (sample, 1, phi, SG_LINK_IS_WEAK);
  sg_sample_link (sample, phi, value, 0);
  sg_sample_link (sample, value, 9, 0);
  sg_sample_spread_ports (sample);
  layout = lay_out (sample);

  g_assert_cmpfloat (layout->boxes[value].y, ==, layout->boxes[8].y);
  g_assert_cmpfloat (layout->boxes[phi].y, ==, layout->boxes[2].y);
  for (guint i = 1; i < 10; i++)
    g_assert_cmpfloat (layout->boxes[i].x, ==, layout->boxes[0].x);
}

static void
test_tree (void)
{
  g_autoptr (SgSample) sample = sg_sample_new (121);
  g_autoptr (SgLayout) layout = NULL;

  for (guint i = 1; i < 121; i++)
    sg_sample_link (sample, (i - 1) / 3, i, CONTROL)->from_offset = 20 + (i - 1) % 3 * 20;
  layout = lay_out (sample);

  g_assert_cmpuint (count_crossings (layout, sample), ==, 0);
  for (guint i = 0; i < 40; i++)
    g_assert_cmpfloat_with_epsilon (
        get_middle (layout, i),
        (get_middle (layout, 3 * i + 1) + get_middle (layout, 3 * i + 3)) / 2, 1);
}

static void
test_shared_trunk (void)
{
  g_autoptr (SgSample) sample = make_chain (50);
  g_autoptr (SgLayout) layout = NULL;

  for (guint i = 2; i < 50; i++)
    {
      SgLayoutLink *link = sg_sample_link (sample, 0, i, 0);

      link->from_offset = link->to_offset = 60;
    }
  layout = lay_out (sample);

  g_assert_cmpfloat (layout->width, <, SG_SAMPLE_BOX_WIDTH + 20);
  g_assert_cmpuint (count_crossings (layout, sample), ==, 0);
}

static void
test_cuts (void)
{
  g_autoptr (SgSample) small = sg_sample_new_program (1, 60);
  g_autoptr (SgSample) big = sg_sample_new_program (1, 400);
  g_autoptr (SgLayout) small_layout = NULL;
  g_autoptr (SgLayout) whole = lay_out (big);
  g_autoptr (SgLayout) cut = NULL;

  small->may_cut_links = big->may_cut_links = TRUE;
  small_layout = lay_out (small);
  cut = lay_out (big);

  g_assert_cmpuint (count_cuts (small_layout, small), ==, 0);
  g_assert_cmpuint (count_cuts (whole, big), ==, 0);
  g_assert_cmpuint (count_cuts (cut, big), >, 0);
  g_assert_cmpuint (count_crossings (cut, big), <, count_crossings (whole, big));
}

static void
test_previous_places (void)
{
  for (int direction = -1; direction <= 1; direction += 2)
    {
      g_autoptr (SgSample) sample = sg_sample_new (5);
      g_autoptr (SgLayout) layout = NULL;

      for (guint i = 1; i <= 3; i++)
        {
          sg_sample_link (sample, 0, i, 0);
          sg_sample_link (sample, i, 4, 0);
          sg_sample_get_box (sample, i)->previous_x = direction * 100.0 * i;
        }
      layout = lay_out (sample);

      g_assert_cmpfloat (direction * get_middle (layout, 1), <, direction * get_middle (layout, 2));
      g_assert_cmpfloat (direction * get_middle (layout, 2), <, direction * get_middle (layout, 3));
    }
}

static void
test_long_chain (void)
{
  g_autoptr (SgSample) sample = make_chain (100000);
  g_autoptr (SgLayout) layout = lay_out (sample);

  g_assert_cmpfloat (layout->width, ==, SG_SAMPLE_BOX_WIDTH);
}

static void
test_many_inputs (void)
{
  g_autoptr (SgSample) sample = sg_sample_new (40001);
  g_autoptr (SgLayout) layout = NULL;

  for (guint i = 1; i <= 40000; i++)
    sg_sample_link (sample, i, 0, 0);
  sg_sample_spread_ports (sample);
  layout = lay_out (sample);

  for (guint i = 2; i <= 40000; i++)
    g_assert_cmpfloat (layout->boxes[i - 1].x, <, layout->boxes[i].x);
}

static void
test_no_links (void)
{
  g_autoptr (SgSample) sample = sg_sample_new (10000);
  g_autoptr (SgLayout) layout = lay_out (sample);

  g_assert_cmpfloat (layout->width, <, 2 * layout->height);
  g_assert_cmpfloat (layout->height, <, 2 * layout->width);
}

typedef struct
{
  GCancellable *cancellable;
  double cancel_at;
  double fraction;
} Watcher;

static void
progress_cb (double fraction, gpointer user_data)
{
  Watcher *watcher = user_data;

  g_assert_false (g_cancellable_is_cancelled (watcher->cancellable));
  g_assert_cmpfloat (fraction, >=, watcher->fraction);
  g_assert_cmpfloat (fraction, <=, 1);

  watcher->fraction = fraction;
  if (fraction >= watcher->cancel_at)
    g_cancellable_cancel (watcher->cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (SgSample) sample = sg_sample_new_program (3, 30);
  SgLayoutInput input = sg_sample_get_input (sample);

  for (int tenths = 0; tenths < 10; tenths++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Watcher watcher = { cancellable, tenths / 10.0 };

      g_assert_null (
          sg_layout_run (&input, SG_ENGINE_LAYERED, progress_cb, &watcher, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

/* The sample is big enough to be sifted in bands. */
static void
test_same_on_one_core (void)
{
  g_autoptr (SgSample) sample = sg_sample_new_program (5, 4000);
  g_autoptr (SgLayout) on_all = NULL;
  g_autoptr (SgLayout) on_one = NULL;
  cpu_set_t all, one;

  sample->may_cut_links = TRUE;
  on_all = lay_out (sample);

  g_assert_no_errno (sched_getaffinity (0, sizeof all, &all));
  CPU_ZERO (&one);
  CPU_SET (sched_getcpu (), &one);
  g_assert_no_errno (sched_setaffinity (0, sizeof one, &one));
  on_one = lay_out (sample);
  g_assert_no_errno (sched_setaffinity (0, sizeof all, &all));

  g_assert_cmpmem (on_one->boxes, sample->boxes->len * sizeof (SgRect), on_all->boxes,
                   sample->boxes->len * sizeof (SgRect));
}

static double
measure_cost (const GArray *constraints, const double *positions)
{
  double cost = 0;

  for (guint i = 0; i < constraints->len; i++)
    {
      const SgConstraint *constraint = &g_array_index (constraints, SgConstraint, i);
      double extension =
          positions[constraint->right] - positions[constraint->left] - constraint->length;

      cost += extension > 0 ? extension * constraint->pull : -extension * constraint->push;
    }

  return cost;
}

static gboolean
proceed_cb (double fraction, gpointer user_data)
{
  return TRUE;
}

/* With whole lengths, an arrangement is the best if no set of points gains by a step right. */
static void
test_constraints_reach_least_cost (void)
{
  enum
  {
    N_POINTS = 8
  };

  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GArray) constraints = g_array_new (FALSE, FALSE, sizeof (SgConstraint));
      double positions[N_POINTS] = { 0, 9, 18, 27, 36, 45, 54, 63 };

      for (guint i = 0; i < 2 * N_POINTS; i++)
        {
          guint left = g_rand_int_range (random, 0, N_POINTS - 1);
          SgConstraint constraint = { left, g_rand_int_range (random, left + 1, N_POINTS),
                                      g_rand_int_range (random, -9, 10),
                                      g_rand_int_range (random, 0, 9),
                                      i % 3 == 0 ? SG_CONSTRAINT_RIGID
                                                 : g_rand_int_range (random, 0, 9) };

          g_array_append_val (constraints, constraint);
        }
      sg_constraints_solve (constraints, positions, N_POINTS, 100, proceed_cb, NULL);

      for (guint set = 1; set < 1 << N_POINTS; set++)
        {
          double moved[N_POINTS];

          for (guint i = 0; i < N_POINTS; i++)
            moved[i] = positions[i] + (set >> i & 1);
          g_assert_cmpfloat (measure_cost (constraints, moved), >=,
                             measure_cost (constraints, positions));
        }
    }
}

void
add_layered_tests (void)
{
  g_test_add_func ("/layered/any-graph", test_any_graph);
  g_test_add_func ("/layered/programs-flow-down", test_programs_flow_down);
  g_test_add_func ("/layered/same-every-time", test_same_every_time);
  g_test_add_func ("/layered/exit-below-loop", test_exit_below_loop);
  g_test_add_func ("/layered/floating-boxes", test_floating_boxes);
  g_test_add_func ("/layered/tree", test_tree);
  g_test_add_func ("/layered/shared-trunk", test_shared_trunk);
  g_test_add_func ("/layered/cuts", test_cuts);
  g_test_add_func ("/layered/previous-places", test_previous_places);
  g_test_add_func ("/layered/long-chain", test_long_chain);
  g_test_add_func ("/layered/many-inputs", test_many_inputs);
  g_test_add_func ("/layered/no-links", test_no_links);
  g_test_add_func ("/layered/cancel", test_cancel);
  g_test_add_func ("/layered/same-on-one-core", test_same_on_one_core);
  g_test_add_func ("/layered/constraints-reach-least-cost", test_constraints_reach_least_cost);
}
