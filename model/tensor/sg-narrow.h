#pragma once

#include <gio/gio.h>

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* The narrow element types, which can be shown but not computed with: bfloat16, and floats and
 * integers of 8 bits and less. */

/* The type that holds each of a narrow type's values exactly. Any other type is its own holder. */
SgElementType sg_narrow_get_holder (SgElementType type);

/* Reads @size bytes of packed elements, lowest bits first, into a tensor of the holder. */
SgTensor *sg_narrow_read (SgElementType type,
                          const SgShape *shape,
                          GInputStream *stream,
                          gsize size,
                          GError **error);

G_END_DECLS
