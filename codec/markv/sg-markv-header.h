#pragma once

#include "codec/markv/sg-markv-model-private.h"
#include "codec/spirv/sg-spirv-binary.h"

G_BEGIN_DECLS

/* The bytes of a MARK-V file before its first instruction. */

void sg_markv_header_write (GByteArray *out,
                            const SgMarkvModel *model,
                            const SgSpirvBinary *binary);

/* Fills @binary with a SPIR-V header and the number of instructions. Returns the size of the
 * file's header, or 0. */
gsize sg_markv_header_read (GBytes *markv,
                            const SgMarkvModel *model,
                            SgSpirvBinary *binary,
                            GError **error);

/* The checksum covers the module as well as the file, so it also guards against a faulty decoder.
 */
void sg_markv_header_seal (GByteArray *markv, GBytes *spirv);
gboolean sg_markv_header_is_sealed (GBytes *markv, GBytes *spirv);

G_END_DECLS
