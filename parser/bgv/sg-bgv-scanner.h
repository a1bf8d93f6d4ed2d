#pragma once

#include "parser/bgv/sg-bgv-format.h"
#include "parser/bgv/sg-bgv-history.h"

G_BEGIN_DECLS

/* Finds the records of a stream, one after another. Where the bytes run out it keeps its place, to
 * within a node, and goes on from there when asked again. */
typedef struct _SgBgvScanner SgBgvScanner;

typedef struct
{
  SgBgvRecordTag tag;
  SgBgvRecord record;
  guint n_nodes;
  guint n_edges;
} SgBgvFinding;

/* Says whether these bytes begin a stream that can be read, or could once more follow. */
gboolean sg_bgv_sniff (const guint8 *head, gsize size);

/* @history must outlive the scanner. @name is what messages call the stream. */
SgBgvScanner *sg_bgv_scanner_new (const char *name, SgBgvHistory *history);
void sg_bgv_scanner_free (SgBgvScanner *self);

/* Returns NULL if the bytes end between two records, or if @reader fails. */
const SgBgvFinding *sg_bgv_scanner_next (SgBgvScanner *self, SgReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvScanner, sg_bgv_scanner_free)

G_END_DECLS
