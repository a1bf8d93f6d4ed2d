#pragma once

#include "codec/markv/sg-markv-trace.h"
#include "codec/sg-markv.h"

G_BEGIN_DECLS

/* Untranslated, for scripts and the log. */
const char *sg_markv_role_to_string (SgMarkvRole role);

/* The same for people. */
const char *sg_markv_role_get_label (SgMarkvRole role);

/* Appends sentences that say what a field's symbol means and where its bits went. */
void sg_markv_explain (const SgMarkvStep *step, const SgMarkvModel *model, GString *out);

/* Appends “Pointer = ubo.count: ”, which goes before the explanation of a field of that operand. */
void sg_markv_introduce (const SgMarkvOperand *operand, GString *out);

G_END_DECLS
