#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* Boxes are this much larger on each side for dot, whose curves would otherwise graze them and
 * leave no straight run for an arrowhead. */
#define SG_DOT_MARGIN 6

/* The DOT text that makes dot draw @input. It holds sizes and numbers, and no text from a file. */
char *sg_dot_source_write (const SgLayoutInput *input);

/* Whether @link is written from its target to its source, so that dot ranks it the right way. */
gboolean sg_dot_source_reverses (const SgLayoutLink *link);

G_END_DECLS
