#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* For a program that sg_child_ask() runs: bounds its memory, and ends it when its parent ends. */
void sg_confine_self (guint64 max_memory);

G_END_DECLS
