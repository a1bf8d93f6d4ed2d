#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* NumPy's .npy format, versions 1 to 3. */

gboolean sg_npy_sniff (const guint8 *data, gsize size);
SgTensor *sg_npy_parse (const guint8 *tainted, gsize size, GError **error);
gboolean sg_npy_save (const SgTensor *tensor, const char *path, GError **error);

G_END_DECLS
