#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

extern const SgDialect sg_turbofan_dialect;
extern const SgDialect sg_turboshaft_dialect;

/* The start of the first address at or after @from, or NULL. */
const char *sg_v8_find_address (const char *from, const char **end);

G_END_DECLS
