/* Tensors as text and in files. */

#include "config.h"

#include <math.h>

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-statistics.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-tensor-file.h"
#include "tests/parser/onnx/test-onnx.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

#define LITERAL(text) g_bytes_new_static ((text), sizeof (text) - 1)

static void
test_typed (void)
{
  static const struct
  {
    const char *type;
    const char *typed;
    const char *text; /* NULL if it is refused */
  } cases[] = {
    { "int32", "-777", "-777" },
    { "int32", "\xef\xbb\xbf 1,\r\n2\xc2\xa0−3 \r\n", "int32[3] [1, 2, -3]" },
    { "int32", "[[1 2] [3, 4]]", "int32[2×2] [[1, 2], [3, 4]]" },
    { "int32", "[[], []]", "int32[2×0] []" },
    { "uint64", "18446744073709551615", "18446744073709551615" },
    { "bool", "True 0", "bool[2] [true, false]" },
    { "float16", "0.1 65504 6e-8", "float16[3] [0.1, 65500.0, 6.0E-8]" },
    { "float32", "nan, -inf, 0.1", "float32[3] [NaN, -Infinity, 0.1]" },
    { "float32", "1e39" },
    { "int8", "128" },
    { "uint8", "-1" },
    { "int32", "1.5" },
    { "int32", "" },
    { "int32", "[1, 2" },
    { "int32", "[1]]" },
    { "int32", "[[1], 2]" },
    { "int32", "[[1], [2, 3]]" },
    { "int32", "[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]" },
    { "string", "1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (SgTensor) tensor =
          sg_tensor_parse (cases[i].typed, sg_element_type_from_name (cases[i].type), &error);
      g_autofree char *text = tensor != NULL ? sg_tensor_to_text (tensor) : NULL;

      g_assert_cmpstr (text, ==, cases[i].text);
      g_assert_true ((error == NULL) == (tensor != NULL));
    }
}

static void
test_every_half (void)
{
  for (guint16 half = 0; half < 0x7c00; half++)
    {
      guint16 pair[] = { half, half + 1 };
      double reals[2];

      sg_elements_convert (SG_ELEMENT_FLOAT64, reals, SG_ELEMENT_FLOAT16, pair, 2);
      g_assert_cmpfloat (reals[0], <, reals[1]);

      /* Itself, and the tie with its neighbour, which goes to the even one. */
      reals[1] = (reals[0] + reals[1]) / 2;
      sg_elements_convert (SG_ELEMENT_FLOAT16, pair, SG_ELEMENT_FLOAT64, reals, 2);
      g_assert_cmpuint (pair[0], ==, half);
      g_assert_cmpuint (pair[1], ==, half + half % 2);
    }
}

static void
test_statistics (void)
{
  g_autoptr (SgTensor) reals = sg_tensor_parse ("nan 1 -inf 2 6", SG_ELEMENT_FLOAT32, NULL);
  g_autoptr (SgTensor) integers = sg_tensor_parse ("3 5 5", SG_ELEMENT_INT8, NULL);
  g_autoptr (SgTensor) nothing = sg_tensor_parse ("nan", SG_ELEMENT_FLOAT64, NULL);
  static const gint64 bins[] = { 1, 0, 2 };
  SgTensorStatistics statistics;

  sg_tensor_measure (reals, &statistics);
  g_assert_cmpint (statistics.minimum_index, ==, 2);
  g_assert_cmpint (statistics.maximum_index, ==, 4);
  g_assert_cmpint (statistics.n_nans, ==, 1);
  g_assert_cmpint (statistics.n_infinities, ==, 1);
  g_assert_cmpfloat (statistics.mean, ==, 3);

  sg_tensor_measure (integers, &statistics);
  g_assert_cmpmem (statistics.bins, statistics.n_bins * sizeof (gint64), bins, sizeof bins);

  sg_tensor_measure (nothing, &statistics);
  g_assert_cmpint (statistics.minimum_index, ==, -1);
  g_assert_true (isnan (statistics.mean));
}

static void
test_npy_round_trip (void)
{
  g_autofree char *path = sg_test_scratch_path ("t.npy");

  for (SgElementType type = 0; type < SG_N_ELEMENT_TYPES; type++)
    if (sg_element_type_check (type, NULL))
      {
        SgShape shape = { type % 4, { 3, 2, type % 5 } };
        g_autoptr (SgTensor) saved = sg_tensor_new_filled (type, &shape, SG_FILL_RANDOM, 1, NULL);
        g_autoptr (SgTensor) loaded = NULL;

        g_assert_true (sg_npy_save (saved, path, NULL));
        loaded = sg_tensor_file_load (path, NULL);
        g_assert_cmpint (loaded->type, ==, type);
        g_assert_true (sg_shape_equal (&loaded->shape, &shape));
        g_assert_cmpmem (loaded->data, sg_tensor_get_size (loaded), saved->data,
                         sg_tensor_get_size (saved));
      }
}

/* Takes @contents. Every shorter file must be refused. */
static void
assert_file (GBytes *contents, const char *expected)
{
  g_autoptr (SgTensor) tensor = sg_tensor_file_parse (contents, NULL);
  g_autofree char *text = tensor != NULL ? sg_tensor_to_text (tensor) : NULL;

  g_assert_cmpstr (text, ==, expected);
  for (gsize size = 0; size < g_bytes_get_size (contents); size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (contents, NULL), size);
      g_autoptr (GError) error = NULL;

      g_assert_null (sg_tensor_file_parse (cut, &error));
      g_assert_nonnull (error);
    }

  g_bytes_unref (contents);
}

static void
test_foreign_files (void)
{
  assert_file (
      LITERAL ("\x93NUMPY\2\0\x33\0\0\0{'shape':(2,2),'fortran_order':True,'descr':'>i2'}\n"
               "\0\1\0\2\0\3\1\0"),
      "int16[2×2] [[1, 3], [2, 256]]");
  assert_file (
      LITERAL ("\x93NUMPY\1\0\x30\0{'descr':'<c8','fortran_order':False,'shape':()}12345678"),
      NULL);
  assert_file (
      LITERAL ("\x93NUMPY\1\0\x3c\0{'descr':'<f4','fortran_order':False,'shape':(99999999999,)}"),
      NULL);

  /* TensorProtos that list their elements. */
  assert_file (LITERAL ("\x08\x02\x10\x0a\x2a\x03\x80\x78\x00"), "float16[2] [1.0, 0.0]");
  assert_file (LITERAL ("\x10\x09\x28\x05"), "true");
  assert_file (LITERAL ("\x08\x03\x10\x07\x3a\x01\x01"), NULL);
}

void
sg_add_tensor_tests (void)
{
  g_test_add_func ("/tensor/typed", test_typed);
  g_test_add_func ("/tensor/every-half", test_every_half);
  g_test_add_func ("/tensor/statistics", test_statistics);
  g_test_add_func ("/tensor/npy-round-trip", test_npy_round_trip);
  g_test_add_func ("/tensor/foreign-files", test_foreign_files);
}
