#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

typedef enum
{
  SG_PLANT_INPUT,    /* a value comes from another node of its type */
  SG_PLANT_CONSTANT, /* with its stamp, so that this does not give it away */
  SG_PLANT_BRANCHES, /* those of an if change places */
  SG_PLANT_OFFSET,   /* an address is off by 4 or 8 */
  SG_N_PLANTS,
} SgPlant;

/* A document with only the compilation of @phase, and one small fault in that graph, at a place
 * that @rand chooses. NULL if the graph has no such place. @description gets a line about it. */
SgDocument *sg_plant_fault (SgEntryRef phase, SgPlant plant, GRand *rand, char **description);

G_END_DECLS
