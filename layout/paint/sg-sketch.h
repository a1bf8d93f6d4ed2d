#pragma once

#include "layout/paint/sg-style.h"

G_BEGIN_DECLS

/* The lowest level of detail: plain boxes and hairlines, written straight into the pixels of an
 * RGB24 image, which @area is stretched to fill. */
void sg_sketch (cairo_surface_t *image,
                const SgScene *scene,
                const SgStyle *style,
                const SgRect *area);

/* Only the wires of the hovered node, into a clear ARGB32 image. */
void sg_sketch_hover (cairo_surface_t *image,
                      const SgScene *scene,
                      const SgStyle *style,
                      const SgRect *area);

G_END_DECLS
