#pragma once

#include "codec/markv/sg-markv-trace.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* The traces of the SPIR-V document on show, and the row that is selected in them. It keeps that
 * row and the page's selection in step, and shades the graph by cost.
 *
 * Signals: "changed" (another document, its traces, or the other side), "row-changed".
 * Properties: "side" ("encoder" or "decoder"), "shades". */
#define SG_TYPE_TRACER (sg_tracer_get_type ())
G_DECLARE_FINAL_TYPE (SgTracer, sg_tracer, SG, TRACER, SgTool)

/* NULL unless the document on show is SPIR-V or MARK-V. */
SgDocument *sg_tracer_get_document (SgTracer *self);
gboolean sg_tracer_is_busy (SgTracer *self);

/* The chosen side's trace, or NULL. */
SgMarkvTrace *sg_tracer_get_trace (SgTracer *self);

/* The file's damage, or how the round trip failed. NULL if that is confirmed or still to come. */
const GError *sg_tracer_get_error (SgTracer *self);
gboolean sg_tracer_has_both_sides (SgTracer *self);

/* SG_NONE for no row. */
guint sg_tracer_get_row (SgTracer *self);
void sg_tracer_select_row (SgTracer *self, guint row);

G_END_DECLS
