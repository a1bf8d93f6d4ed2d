#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

SgPhaseName sg_graal_read_phase_name (const char *name);

G_END_DECLS
