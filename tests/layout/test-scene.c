#include "config.h"

#include "tests/layout/sg-scene-check.h"

#include "tests/support/sg-test.h"

static void
test_random_graphs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      guint8 bytes[1500];

      for (guint i = 0; i < sizeof bytes; i++)
        bytes[i] = (guint8) g_rand_int (rand);
      sg_scene_check_bytes (bytes, sizeof bytes);
    }
}

static SgRect
roll_rect (GRand *rand)
{
  double reach = g_rand_int_range (rand, 0, 10) == 0 ? 50000 : 200;

  return (SgRect){ g_rand_int_range (rand, 0, 20000), g_rand_int_range (rand, 0, 20000),
                   g_rand_int_range (rand, 0, 2) * g_rand_double (rand) * reach,
                   g_rand_double (rand) * reach };
}

static void
test_index_finds_what_touches (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (SgSpatialEntry));
  SgSpatialEntry all[3000];
  SgSpatialIndex *index;
  guint n_found = 0;

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    {
      SgRect rect = roll_rect (rand);

      all[i] = sg_spatial_entry_make (&rect, i, 0);
    }
  index = sg_spatial_index_new (g_array_append_vals (entries, all, G_N_ELEMENTS (all)));

  for (guint round = 0; round < 200; round++)
    {
      SgRect rect = roll_rect (rand);
      SgSpatialEntry area = sg_spatial_entry_make (&rect, 0, 0);
      g_autoptr (GArray) found = sg_spatial_index_search (index, &rect, 0);
      g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (guint));

      for (guint i = 0; i < G_N_ELEMENTS (all); i++)
        if (all[i].left <= area.right && all[i].right >= area.left && all[i].top <= area.bottom &&
            all[i].bottom >= area.top)
          g_array_append_val (expected, i);

      g_assert_cmpmem (found->data, found->len * sizeof (guint), expected->data,
                       expected->len * sizeof (guint));
      n_found += found->len;
    }

  g_assert_cmpuint (n_found, >, 200);
  sg_spatial_index_free (index);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/scene/random-graphs", test_random_graphs);
  g_test_add_func ("/scene/index", test_index_finds_what_touches);
  sg_add_reduction_tests ();
  sg_add_simplify_tests ();
  sg_add_fold_tests ();
  sg_add_view_tests ();
  sg_add_loop_tests ();
  sg_add_paint_tests ();
  sg_add_export_tests ();

  return g_test_run ();
}
