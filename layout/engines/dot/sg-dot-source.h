#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* The DOT text that makes dot draw @input. It holds sizes and numbers, and no text from a file. */
char *sg_dot_source_write (const SgLayoutInput *input);

/* Whether @link is written from its target to its source, so that dot ranks it the right way. */
gboolean sg_dot_source_reverses (const SgLayoutLink *link);

G_END_DECLS
