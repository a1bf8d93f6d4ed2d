#pragma once

#include "tests/support/sg-bgv-writer.h"

G_BEGIN_DECLS

/* Two phases of “return x < 2 ? x : x - 2”. The second has two more nodes. */
SgBgvWriter *sg_small_dump_new (void);

/* Writes it to a scratch file with an awkward name, and returns the path. */
char *sg_small_dump_save (void);

G_END_DECLS
