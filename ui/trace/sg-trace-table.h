#pragma once

#include "ui/page/sg-page-widget.h"

G_BEGIN_DECLS

/* One row for each instruction. Filtering and sorting run in the background. */
#define SG_TYPE_TRACE_TABLE (sg_trace_table_get_type ())
G_DECLARE_FINAL_TYPE (SgTraceTable, sg_trace_table, SG, TRACE_TABLE, SgPageWidget)

/* Keeps the rows whose disassembly holds @typed, in any case. */
void sg_trace_table_set_filter (SgTraceTable *self, const char *typed);

G_END_DECLS
