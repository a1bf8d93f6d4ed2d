#pragma once

#include "layout/sg-scene.h"

G_BEGIN_DECLS

/* The shades of a scene's loops, as an array of SgLoopShade with outer loops first. The scene must
 * have its items and wires in place and its items indexed. */
GArray *sg_loop_shades_find (const SgScene *scene, const SgView *view, const SgLayout *layout);

G_END_DECLS
