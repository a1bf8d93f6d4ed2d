#pragma once

#include "codec/markv/sg-markv-trace.h"

G_BEGIN_DECLS

typedef enum
{
  SG_TRACE_COLUMN_NUMBER,
  SG_TRACE_COLUMN_TEXT,
  SG_TRACE_COLUMN_COST,
  SG_TRACE_COLUMN_BITS,
  SG_TRACE_COLUMN_WORDS,
  SG_TRACE_N_COLUMNS,
} SgTraceColumn;

typedef struct
{
  SgTraceColumn column;
  gboolean is_descending;
} SgTraceOrder;

/* The numbers of the rows whose disassembly holds @filter, as guint. Text sorts by opcode, and
 * words and bits by how many they are. Ties keep the file's order. */
GArray *sg_trace_list_rows (const SgMarkvTrace *trace,
                            const char *filter,
                            SgTraceOrder order,
                            GCancellable *cancellable);

G_END_DECLS
