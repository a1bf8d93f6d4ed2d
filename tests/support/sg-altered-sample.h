#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define SG_SAMPLE "data/samples/collatz.bgv.gz"

/* The graph of Collatz.steps() in which the next function changes 3 * n + 1 to 1 * n + 1. */
#define SG_ALTERED_GRAPH 2

/* Writes a copy of the sample with that one constant altered, but not its stamp, and returns the
 * path. */
char *sg_altered_sample_write (void);

/* The same for a copy in which the compilation of Collatz.steps() has another name, so that its
 * caller cannot find it. */
char *sg_altered_sample_write_caller (void);

G_END_DECLS
