#include "config.h"

#include "codec/markv/sg-markv-model-private.h"
#include "codec/markv/sg-markv-trainer.h"
#include "tests/codec/sg-markv-test.h"

#define HEADER_SIZE 23 /* of the sample */

static GByteArray *
encode_sample (void)
{
  g_autoptr (GBytes) spirv = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);

  return g_bytes_unref_to_array (sg_markv_test_encode (spirv));
}

static GError *
fail_to_decode (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) markv = g_bytes_new (data, size);
  GError *error = NULL;

  g_assert_null (sg_markv_decode (markv, NULL, sg_markv_model_get_builtin (), NULL, &error));
  g_assert_nonnull (error);
  return error;
}

static void
assert_placed (const GError *error)
{
  g_assert_true (g_pattern_match_simple ("*instruction *, operand *bit *", error->message));
}

static void
test_every_bit (void)
{
  g_autoptr (GByteArray) markv = encode_sample ();

  for (guint bit = 0; bit < markv->len * 8; bit++)
    {
      g_autoptr (GError) error = NULL;

      markv->data[bit / 8] ^= 1 << bit % 8;
      error = fail_to_decode (markv->data, markv->len);
      markv->data[bit / 8] ^= 1 << bit % 8;
      if (bit / 8 >= HEADER_SIZE)
        assert_placed (error);
    }
}

static void
test_every_cut (void)
{
  g_autoptr (GByteArray) markv = encode_sample ();
  g_autoptr (GError) surplus = NULL;

  for (guint size = 4; size < markv->len; size++)
    {
      g_autoptr (GError) error = fail_to_decode (markv->data, size);

      g_assert_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_TRUNCATED);
      if (size >= HEADER_SIZE)
        assert_placed (error);
    }

  g_byte_array_append (markv, (const guint8 *) "", 1);
  surplus = fail_to_decode (markv->data, markv->len);
  g_assert_nonnull (strstr (surplus->message, "more data follows"));
}

static void
test_headers (void)
{
  static const struct
  {
    guint offset;
    const char *bytes;
    SgCodecError code;
    const char *message;
  } cases[] = {
    { 0, "\x03\x02\x23\x07", SG_CODEC_ERROR_FORMAT, "is a SPIR-V module" },
    { 4, "\x04\x00\x01\x00", SG_CODEC_ERROR_FORMAT, "MARK-V 1.4 files cannot be read" },
    { 4, "\x00\x00\x03\x00", SG_CODEC_ERROR_FORMAT, "version 3.0" },
    { 8, "\x78\x56\x34\x12", SG_CODEC_ERROR_MODEL, "needs model 12345678" },
    { 12, "\x00\x00\x00\x00", SG_CODEC_ERROR_DAMAGED, "checksum" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) markv = encode_sample ();
      g_autoptr (GError) error = NULL;

      memcpy (markv->data + cases[i].offset, cases[i].bytes, 4);
      error = fail_to_decode (markv->data, markv->len);
      g_assert_error (error, SG_CODEC_ERROR, (int) cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].message));
    }
}

/* The header claims four billion ids and instructions, over bits of one pattern. */
static void
test_expansion (void)
{
  static const guint8 claims[] = { 0, 0, 0, 255, 255, 255, 255, 15, 255, 255, 255, 255, 15 };

  for (guint pattern = 0; pattern <= G_MAXUINT8; pattern += 51)
    {
      GByteArray *array = g_byte_array_set_size (encode_sample (), 1000);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) markv = NULL;
      g_autoptr (GBytes) spirv = NULL;

      memset (array->data + 16, pattern, array->len - 16);
      memcpy (array->data + 16, claims, sizeof claims);
      markv = g_byte_array_free_to_bytes (array);
      spirv = sg_markv_salvage (markv, sg_markv_model_get_builtin (), &error);
      assert_placed (error);
      g_assert_cmpuint (g_bytes_get_size (spirv), <, 4100 * g_bytes_get_size (markv));
    }
}

static void
test_bad_spirv (void)
{
  static const struct
  {
    gsize size;
    const char *message;
  } cuts[] = {
    { 0, "empty" },
    { 3, "not a SPIR-V module" },
    { 19, "inside its header" },
    { 22, "instruction 0, which starts at byte 20" },
    { 32, "instruction 1, which starts at byte 28" },
  };
  const SgMarkvModel *model = sg_markv_model_get_builtin ();
  g_autoptr (GBytes) sample = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) zeros =
      sg_spirv_mock_finish (g_array_set_size (sg_spirv_mock_new (1), 7), FALSE);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++)
    {
      g_autoptr (GBytes) cut = g_bytes_new_from_bytes (sample, 0, cuts[i].size);

      g_assert_null (sg_markv_encode (cut, NULL, model, NULL, &error));
      g_assert_nonnull (strstr (error->message, cuts[i].message));
      g_clear_error (&error);
    }

  g_assert_null (sg_markv_encode (zeros, NULL, model, NULL, &error));
  g_assert_error (error, SG_CODEC_ERROR, SG_CODEC_ERROR_DAMAGED);
}

/* Damage is found by the checksum. With that mended, a model is refused or else it works. */
static void
test_bad_model (void)
{
  g_autoptr (GBytes) sample = sg_markv_test_read_source (SG_MARKV_TEST_SAMPLE);
  g_autoptr (SgMarkvTrainer) trainer = sg_markv_trainer_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GBytes) good = NULL;
  guint n_refused = 0;

  g_assert_true (sg_markv_trainer_add (trainer, sample, 0, NULL));
  good = sg_markv_trainer_finish (trainer);

  for (guint i = 0; i < 400; i++)
    {
      gsize size = g_bytes_get_size (good);
      guint32 *words = g_memdup2 (g_bytes_get_data (good, NULL), size);
      g_autoptr (GBytes) bad = g_bytes_new_take (words, size);
      g_autoptr (SgMarkvModel) model = NULL;

      ((guint8 *) words)[g_rand_int_range (random, 12, size)] ^= 1 << i % 8;
      g_assert_null (sg_markv_model_new (bad, NULL));

      words[SG_MARKV_MODEL_HEADER_ID] =
          GUINT32_TO_LE (sg_markv_model_compute_id ((guint8 *) words, size));
      model = sg_markv_model_new (bad, NULL);
      if (model != NULL)
        sg_markv_test_round_trip (sample, model);
      n_refused += model == NULL;
    }

  g_assert_cmpuint (n_refused, >, 50);
}

void
sg_markv_test_add_damage (void)
{
  g_test_add_func ("/markv/damage/every-bit", test_every_bit);
  g_test_add_func ("/markv/damage/every-cut", test_every_cut);
  g_test_add_func ("/markv/damage/headers", test_headers);
  g_test_add_func ("/markv/damage/expansion", test_expansion);
  g_test_add_func ("/markv/damage/spirv", test_bad_spirv);
  g_test_add_func ("/markv/damage/model", test_bad_model);
}
