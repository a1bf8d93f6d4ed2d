#include "config.h"

#include "codec/markv/sg-markv-explain.h"
#include "codec/markv/sg-markv-model-private.h"
#include "codec/markv/sg-markv-trace.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
log_cb (const char *text, gpointer unused)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
}

/* The input is what follows the fixed part of the header. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  SgMarkvModel *model = sg_markv_model_get_builtin ();
  const guint32 header[] = { GUINT32_TO_LE (0x07230303), GUINT32_TO_LE (SG_MARKV_FORMAT_VERSION),
                             GUINT32_TO_LE (model->id), 0 };
  GByteArray *array =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) header, sizeof header);
  g_autoptr (GBytes) markv = g_byte_array_free_to_bytes (g_byte_array_append (array, data, size));
  g_autoptr (GBytes) spirv = sg_markv_salvage (markv, model, NULL);
  g_autoptr (SgMarkvTrace) trace =
      sg_markv_trace_new (markv, NULL, model, &(SgMarkvListener){ .log = log_cb }, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (SgSpirvBinary) binary = { 0 };

  g_assert_true (spirv == NULL || sg_spirv_binary_load (&binary, spirv, NULL));

  for (guint i = 0; trace != NULL && i < trace->n_rows; i++)
    {
      SgMarkvRow row = sg_markv_trace_get_row (trace, i);

      sg_markv_trace_append_bits (trace, row.first_bit, row.n_bits, g_string_truncate (text, 0));
      for (guint k = 0; k < row.n_steps; k++)
        sg_markv_explain (&row.steps[k], model, text);
    }

  return 0;
}
