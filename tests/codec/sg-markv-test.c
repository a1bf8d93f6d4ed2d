#include "config.h"

#include "tests/codec/sg-markv-test.h"

GBytes *
sg_markv_test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *data;
  gsize size;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

GBytes *
sg_markv_test_read_source (const char *relative)
{
  g_autofree char *path = sg_test_source_path (relative);

  return sg_markv_test_read (path);
}

GBytes *
sg_markv_test_encode (GBytes *spirv)
{
  g_autoptr (GError) error = NULL;
  GBytes *markv = sg_markv_encode (spirv, NULL, sg_markv_model_get_builtin (), NULL, &error);

  g_assert_no_error (error);
  return markv;
}

gsize
sg_markv_test_round_trip (GBytes *spirv, const SgMarkvModel *model)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) markv = sg_markv_encode (spirv, NULL, model, NULL, &error);
  g_autoptr (GBytes) again = NULL;

  g_assert_no_error (error);
  again = sg_markv_decode (markv, NULL, model, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (spirv, again));
  return g_bytes_get_size (markv);
}
