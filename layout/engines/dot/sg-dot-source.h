#pragma once

#include "layout/engines/dot/sg-dot-guide.h"

G_BEGIN_DECLS

/* Boxes are this much larger on each side for dot, whose curves would otherwise graze them and
 * leave no straight run for an arrowhead. */
#define SG_DOT_MARGIN 6

/* The DOT text that makes dot follow @guide. It holds sizes and numbers, and no text from a file.
 * A link that climbs is written from its target to its source, and a guided one has no id. */
char *sg_dot_source_write (const SgDotGuide *guide);

G_END_DECLS
