#pragma once

#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* Gives @source to the helper and returns its unchecked reply. The helper has ended by the time
 * that this returns. */
GBytes *sg_dot_process_ask (const SgLayoutJob *job,
                            const char *source,
                            double max_seconds,
                            GError **error);

G_END_DECLS
