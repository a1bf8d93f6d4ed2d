#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* Asserts that all lies within the picture, that routes join their ports, and that no boxes or
 * clusters overlap. Of the layered engine, also that no route or label touches a box. In a big
 * layout, a spread of boxes and clusters is compared with all the rest. */
void sg_layout_check (const SgLayout *self, const SgLayoutInput *input);

typedef struct
{
  guint n_pairs;  /* each time that one link crosses another */
  guint n_places; /* the same, but links that share a trunk count once */
} SgCrossings;

/* Links that leave the same port are not said to cross. */
SgCrossings sg_layout_count_crossings (const SgLayout *self, const SgLayoutInput *input);

G_END_DECLS
