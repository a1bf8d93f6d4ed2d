/* Reads any bytes as a tensor file, and as a typed list. */

#include "config.h"

#include "model/tensor/sg-tensor-statistics.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-tensor-file.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check (const SgTensor *tensor)
{
  g_autofree char *text = sg_tensor_elements_to_text (tensor, G_MAXINT64);
  g_autoptr (SgTensor) read_back = sg_tensor_parse (text, tensor->type, NULL);
  g_autofree char *again = sg_tensor_elements_to_text (read_back, G_MAXINT64);
  SgTensorStatistics statistics;
  gint64 n_counted;

  g_assert_cmpstr (again, ==, text);

  sg_tensor_measure (tensor, &statistics);
  n_counted = statistics.n_nans + statistics.n_infinities;
  for (guint i = 0; i < statistics.n_bins; i++)
    n_counted += statistics.bins[i];
  g_assert_cmpint (n_counted, ==, tensor->n_elements);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new (data, size);
  g_autofree char *typed = g_strndup ((const char *) data, size);
  g_autoptr (SgTensor) loaded = sg_tensor_file_parse (contents, NULL);
  g_autoptr (SgTensor) parsed =
      sg_tensor_parse (typed, sg_element_type_from_code (size % SG_N_ELEMENT_TYPES), NULL);

  if (loaded != NULL)
    check (loaded);
  if (parsed != NULL)
    check (parsed);
  return 0;
}
