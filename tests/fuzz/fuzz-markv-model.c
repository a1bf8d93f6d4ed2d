#include "config.h"

#include "codec/markv/sg-markv-model-private.h"
#include "codec/sg-markv.h"
#include "tests/support/sg-spirv-mock.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* A model that loads must code any module without loss. The checksum is put right first. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  guint32 *words = g_memdup2 (data, size);
  g_autoptr (GBytes) contents = g_bytes_new_take (words, size);
  g_autoptr (SgMarkvModel) model = NULL;

  if (size >= SG_MARKV_MODEL_HEADER_LENGTH * sizeof (guint32))
    words[SG_MARKV_MODEL_HEADER_ID] = GUINT32_TO_LE (sg_markv_model_compute_id (data, size));

  model = sg_markv_model_new (contents, NULL);
  for (guint seed = 1; model != NULL && seed <= 3; seed++)
    {
      g_autoptr (GBytes) spirv = sg_spirv_mock_random (seed);
      g_autoptr (GBytes) markv = sg_markv_encode (spirv, NULL, model, NULL, NULL);
      g_autoptr (GBytes) again = sg_markv_decode (markv, NULL, model, NULL, NULL);

      g_assert_true (again != NULL && g_bytes_equal (spirv, again));
    }

  return 0;
}
