#pragma once

#include "model/sg-value.h"
#include "util/sg-json-writer.h"

G_BEGIN_DECLS

/* What JSON has no type for, NaN and the infinities included, is written as its text. */
void sg_json_add_properties (SgJsonWriter *self, const char *key, const SgProperties *properties);

G_END_DECLS
