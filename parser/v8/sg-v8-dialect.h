#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

extern const SgDialect sg_turbofan_dialect;
extern const SgDialect sg_turboshaft_dialect;

/* As SgDialect's `find_volatile_text`. */
const char *sg_v8_find_address (const char *text, const char *from, const char **end);

G_END_DECLS
