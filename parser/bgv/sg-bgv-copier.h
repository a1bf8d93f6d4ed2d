#pragma once

#include <zlib.h>

#include "parser/bgv/sg-bgv-format.h"
#include "parser/bgv/sg-bgv-history.h"

G_BEGIN_DECLS

/* Copies chosen records from a dump to a new stream. A record may use pool entries that were
 * defined in records left behind; it writes their definitions in place of the first use. Failures
 * to read are left in the reader, and failures to write in the stream. */
typedef struct _SgBgvCopier SgBgvCopier;

/* The arguments must outlive the copier. */
SgBgvCopier *sg_bgv_copier_new (SgReader *reader, SgBgvHistory *history, gzFile stream);
void sg_bgv_copier_free (SgBgvCopier *self);

/* Copies the header before @record, if there is one, and so begins with an empty pool. */
void sg_bgv_copier_begin_stream (SgBgvCopier *self, const SgBgvRecord *record);
void sg_bgv_copier_copy_record (SgBgvCopier *self, const SgBgvRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvCopier, sg_bgv_copier_free)

G_END_DECLS
