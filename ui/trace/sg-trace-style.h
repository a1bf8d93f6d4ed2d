#pragma once

#include "codec/markv/sg-markv-trace.h"
#include "layout/paint/sg-palette.h"

G_BEGIN_DECLS

/* How the trace widgets show bits. */

SgColor sg_trace_get_role_hue (SgMarkvRole role);

/* From cool for few bits to hot for many. */
SgColor sg_trace_get_cost_hue (guint64 n_bits);

/* Pango markup for the bits of some fields, each on its role's colour, cut short at @max_bits. */
char *sg_trace_format_bits (const SgMarkvTrace *trace,
                            const SgMarkvStep *steps,
                            guint n_steps,
                            guint max_bits);

/* Appends an instruction, which may be NULL, in hexadecimal. */
void sg_trace_append_words (const guint32 *words, guint max_words, GString *out);

/* "12 bits" */
char *sg_trace_format_cost (guint64 n_bits);

G_END_DECLS
