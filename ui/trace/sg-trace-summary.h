#pragma once

#include <adwaita.h>

#include "codec/markv/sg-markv-trace.h"

G_BEGIN_DECLS

/* Bar charts of where the bits go, by kind of field and by opcode. */
#define SG_TYPE_TRACE_SUMMARY (sg_trace_summary_get_type ())
G_DECLARE_FINAL_TYPE (SgTraceSummary, sg_trace_summary, SG, TRACE_SUMMARY, AdwBin)

/* @trace may be NULL. */
void sg_trace_summary_set_trace (SgTraceSummary *self, SgMarkvTrace *trace);

G_END_DECLS
