#include "config.h"

#include "codec/markv/sg-markv-trainer.h"
#include "parser/sg-open.h"
#include "tests/codec/sg-markv-test.h"

static gsize
round_trip_mock (GArray *module, gboolean is_big_endian)
{
  g_autoptr (GBytes) spirv = sg_spirv_mock_finish (module, is_big_endian);

  return sg_markv_test_round_trip (spirv, sg_markv_model_get_builtin ());
}

/* These files must decode for ever. If this fails, the format has changed: undo that. */
static void
test_golden (void)
{
  static const char *const names[] = { "shader", "oddities" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *spirv_path = g_strdup_printf ("tests/codec/golden/%s.spv", names[i]);
      g_autofree char *markv_path = g_strdup_printf ("tests/codec/golden/%s.markv", names[i]);
      g_autoptr (GBytes) spirv = sg_markv_test_read_source (spirv_path);
      g_autoptr (GBytes) markv = sg_markv_test_read_source (markv_path);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) decoded =
          sg_markv_decode (markv, NULL, sg_markv_model_get_builtin (), NULL, &error);

      g_assert_no_error (error);
      g_assert_true (g_bytes_equal (decoded, spirv));
    }
}

static void
test_random (void)
{
  for (guint seed = 0; seed < 1500; seed++)
    {
      g_autoptr (GBytes) spirv = sg_spirv_mock_random (seed);

      sg_markv_test_round_trip (spirv, sg_markv_model_get_builtin ());
    }
}

static void
test_extremes (void)
{
  g_autofree guint32 *longest = g_new0 (guint32, G_MAXUINT16);
  g_autofree char *text = g_strnfill (4 * (G_MAXUINT16 - 2) - 1, 'q');
  GArray *module = sg_spirv_mock_new (G_MAXUINT32);

  g_assert_cmpuint (round_trip_mock (sg_spirv_mock_new (0), TRUE), ==, 21);

  longest[0] = SpvOpConstantComposite;
  sg_spirv_mock_add_words (module, longest, G_MAXUINT16);
  sg_spirv_mock_add_text (module, SpvOpString, G_MAXUINT32, text);
  sg_spirv_mock_add (module, SpvOpTypeVoid, (1 << 22) - 1);
  sg_spirv_mock_add (module, SpvOpTypeBool, 1 << 22);
  sg_spirv_mock_add (module, SpvOpName, 1, 0x61616161);
  sg_spirv_mock_add (module, SpvOpName, 1, 0x61006161);
  sg_spirv_mock_add (module, G_MAXUINT16, G_MAXUINT32);
  round_trip_mock (module, TRUE);
}

static void
test_floats (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GArray *module = sg_spirv_mock_new (3000);

  sg_spirv_mock_add (module, SpvOpTypeFloat, 1, 32);
  for (guint id = 2; id < 3000; id++)
    {
      float real = g_rand_int_range (random, -5000000, 5000000) / (id % 3 == 0 ? 1e9f : 1e3f);
      guint32 bits = g_rand_int (random);

      if (id % 3 < 2)
        memcpy (&bits, &real, sizeof bits);
      sg_spirv_mock_add (module, SpvOpConstant, 1, id, bits);
    }

  round_trip_mock (module, FALSE);
}

static void
test_sizes (void)
{
  const SgMarkvModel *model = sg_markv_model_get_builtin ();
  g_autoptr (GBytes) sample = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) repetitive = sg_spirv_mock_long (8000);
  g_autoptr (GString) source = g_string_new (NULL);
  GArray *module = sg_spirv_mock_new (2);

  g_assert_cmpuint (sg_markv_test_round_trip (sample, model), <, g_bytes_get_size (sample) / 10);
  g_assert_cmpuint (sg_markv_test_round_trip (repetitive, model), <, 8000 * 2 / 8);

  for (guint i = 0; i < 500; i++)
    g_string_append_printf (source, "  color += texture (image, uv + offsets[%u]);\n", i);
  sg_spirv_mock_add_text (module, SpvOpString, 1, source->str);
  g_assert_cmpuint (round_trip_mock (module, FALSE), <, source->len / 8);
}

static void
test_corpus (void)
{
  g_autofree char *folder = sg_test_need_corpus ("spirv");
  g_autoptr (GPtrArray) paths = NULL;

  if (folder == NULL)
    return;

  paths = sg_open_list_folder (folder, NULL, NULL);
  g_assert_cmpuint (paths->len, ==, 1001);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GBytes) spirv = sg_markv_test_read (paths->pdata[i]);

      sg_markv_test_round_trip (spirv, sg_markv_model_get_builtin ());
    }
}

static GBytes *
train (GBytes *spirv)
{
  g_autoptr (SgMarkvTrainer) trainer = sg_markv_trainer_new ();

  if (spirv != NULL)
    g_assert_true (sg_markv_trainer_add (trainer, spirv, 0, NULL));

  return sg_markv_trainer_finish (trainer);
}

/* A model is repeatable, helps with what it was trained on, and can code everything else. */
static void
test_training (void)
{
  g_autoptr (GBytes) sample = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) contents = train (sample);
  g_autoptr (GBytes) again = train (sample);
  g_autoptr (GBytes) nothing = train (NULL);
  g_autoptr (SgMarkvModel) trained = sg_markv_model_new (contents, NULL);
  g_autoptr (SgMarkvModel) untrained = sg_markv_model_new (nothing, NULL);

  g_assert_true (g_bytes_equal (contents, again));
  g_assert_cmpuint (sg_markv_test_round_trip (sample, trained) * 2, <,
                    sg_markv_test_round_trip (sample, untrained));

  for (guint seed = 0; seed < 50; seed++)
    {
      g_autoptr (GBytes) spirv = sg_spirv_mock_random (seed);
      g_autoptr (GBytes) own = train (spirv);
      g_autoptr (SgMarkvModel) model = sg_markv_model_new (own, NULL);

      sg_markv_test_round_trip (spirv, trained);
      sg_markv_test_round_trip (spirv, model);
      sg_markv_test_round_trip (sample, model);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/markv/golden", test_golden);
  g_test_add_func ("/markv/random", test_random);
  g_test_add_func ("/markv/extremes", test_extremes);
  g_test_add_func ("/markv/floats", test_floats);
  g_test_add_func ("/markv/sizes", test_sizes);
  g_test_add_func ("/markv/corpus", test_corpus);
  g_test_add_func ("/markv/training", test_training);
  sg_markv_test_add_damage ();
  sg_markv_test_add_trace ();

  return g_test_run ();
}
