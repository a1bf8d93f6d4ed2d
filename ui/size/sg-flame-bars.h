#pragma once

#include "model/scope/sg-sizes.h"

G_BEGIN_DECLS

/* A bar of a flame graph. It stands for a chain of scopes if each is nearly all of the one before,
 * as an interpreter's outer methods are. */
typedef struct
{
  guint first; /* the outermost scope, which the bar is as wide as */
  guint last;
  guint parent; /* a bar, or SG_NONE */
  guint level;
  double x; /* as shares of the width */
  double width;
} SgFlameBar;

/* Of SgFlameBar, level by level and from left to right, the heaviest first; without those that are
 * too narrow or too deep to see. The bar of @root is preceded by one for its parent, if any. */
GArray *sg_flame_bars_new (const SgSizes *sizes, guint root);

G_END_DECLS
