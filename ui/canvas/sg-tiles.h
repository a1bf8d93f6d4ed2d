#pragma once

#include <gtk/gtk.h>

#include "layout/paint/sg-style.h"

G_BEGIN_DECLS

/* Paints a scene into square textures on another thread, and keeps those near the viewport. Panning
 * so only moves textures, and no picture, however dense, holds up the main loop. Until the tiles of
 * a new zoom, style or scene are ready, the old ones stand in. */
typedef struct _SgTiles SgTiles;

/* The scene's point P is at P × zoom − offset in the widget. */
typedef struct
{
  double zoom;
  SgPoint offset;
} SgViewport;

/* It queues a draw of @widget when tiles arrive. */
SgTiles *sg_tiles_new (GtkWidget *widget);
void sg_tiles_free (SgTiles *self);

/* @scene may be NULL. */
void sg_tiles_set_picture (SgTiles *self, SgScene *scene, const SgStyle *style);

/* Its ring and lit wires are a texture of their own, over the tiles. Another scene ends it. */
void sg_tiles_set_hovered_node (SgTiles *self, guint node);

void sg_tiles_snapshot (SgTiles *self, GtkSnapshot *snapshot, const SgViewport *viewport);

/* Says whether the last snapshot showed the picture as it should be. */
gboolean sg_tiles_are_ready (const SgTiles *self);

/* How many tiles have been painted so far. */
guint sg_tiles_get_n_painted (const SgTiles *self);

/* Takes an RGB24 or ARGB32 image that the painter filled. */
GdkTexture *sg_texture_from_image (cairo_surface_t *image);

G_END_DECLS
