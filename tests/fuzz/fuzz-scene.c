#include "config.h"

#include "tests/layout/sg-scene-check.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  sg_scene_check_bytes (data, size);
  return 0;
}
