#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether the process may have @size more bytes, as it may not under “ulimit -v”. To be asked
 * before calling a library that crashes or hangs when it is denied them. */
gboolean sg_memory_has_room (gsize size);

G_END_DECLS
