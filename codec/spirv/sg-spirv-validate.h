#pragma once

#include "codec/sg-codec-error.h"

G_BEGIN_DECLS

/* Runs SPIRV-Tools' spirv-val. As a child process it adds no C++ runtime to the start of our
 * programs, and cannot take them down with it. */
gboolean sg_spirv_validate (GBytes *spirv, GError **error);

G_END_DECLS
