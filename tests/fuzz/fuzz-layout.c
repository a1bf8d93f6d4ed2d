#include "config.h"

#include "tests/layout/engines/sg-sample.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (SgSample) sample = sg_sample_new_from_bytes (data, MIN (size, 1024));

  sg_layout_free (sg_sample_lay_out (sample, SG_ENGINE_LAYERED));

  return 0;
}
