#pragma once

#include "layout/paint/sg-style.h"

G_BEGIN_DECLS

/* Paints scenes, on the canvas and into exports alike. For one thread at a time. */
typedef struct _SgPainter SgPainter;

SgPainter *sg_painter_new (void);
void sg_painter_free (SgPainter *self);

/* Paints @area of the scene in full detail. The user space of @cr is the scene's. */
void sg_painter_paint (SgPainter *self,
                       cairo_t *cr,
                       const SgScene *scene,
                       const SgStyle *style,
                       const SgRect *area);

/* Fills an RGB24 image with what lies at (@left, @top) when the scene is magnified @zoom times,
 * leaving out the detail that could not be seen. Images that adjoin fit together. */
void sg_painter_paint_image (SgPainter *self,
                             cairo_surface_t *image,
                             const SgScene *scene,
                             const SgStyle *style,
                             double zoom,
                             double left,
                             double top);

/* What the style's hovered node changes in such an image, as an ARGB32 image to lay over one that
 * was painted without it. @pixels, in whole pixels of the magnified scene, shrinks to the part that
 * is returned. NULL if nothing there changes. */
cairo_surface_t *sg_painter_paint_hover (SgPainter *self,
                                         const SgScene *scene,
                                         const SgStyle *style,
                                         double zoom,
                                         SgRect *pixels);

/* A level piece of wire across @area, for a legend. */
void sg_paint_wire_sample (cairo_t *cr, const SgWireLook *look, const SgRect *area);

/* A node's shape without its text. */
void sg_paint_node_shape (cairo_t *cr, const SgNodeLook *look, const SgRect *rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgPainter, sg_painter_free)

G_END_DECLS
