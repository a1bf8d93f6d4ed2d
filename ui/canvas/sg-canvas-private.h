#pragma once

#include "ui/canvas/sg-canvas.h"
#include "ui/canvas/sg-tiles.h"

G_BEGIN_DECLS

struct _SgCanvas
{
  GtkWidget parent_instance;

  SgPage *page;
  SgSceneProvider *provider; /* the page's */
  SgTiles *tiles;
  SgScene *scene;
  guint id_space;

  SgViewport viewport;
  SgPoint size;                  /* when it was last allocated */
  GtkAdjustment *adjustments[2]; /* by orientation */
  gboolean is_configuring;
  guint allocated_id;    /* until it runs, a change of the viewport is not announced */
  gboolean is_untouched; /* the user has not moved the view, so it may be framed anew */

  const SgItem *revealed; /* kept in sight when the canvas shrinks, until the view moves */
  SgGraph *awaited_graph; /* whose node is to be revealed once it is in the scene, or NULL */
  guint awaited_node;
  gboolean has_uncovered;

  SgPoint pointer;
  SgViewport at_gesture_start;
  gboolean is_dragging;
};

/* The viewport. Setting it keeps part of the scene in sight. */
void sg_canvas_set_viewport (SgCanvas *self, SgViewport viewport);
void sg_canvas_zoom_at (SgCanvas *self, double zoom, SgPoint anchor);
SgPoint sg_canvas_unproject (SgCanvas *self, SgPoint point);
void sg_canvas_scroll_to (SgCanvas *self, const SgItem *item);

/* Adapts the viewport to a new size. A selection that was in sight stays so. */
void sg_canvas_follow_size (SgCanvas *self);

/* The start node, or the topmost one if that is hidden; NULL if there is none. */
const SgItem *sg_canvas_find_start (SgCanvas *self);

/* Shows a scene for the first time: all of it if that stays readable, or else its start. */
void sg_canvas_frame (SgCanvas *self);

/* Shows the scene so that a node which @previous had too stays where it was. */
void sg_canvas_carry_over (SgCanvas *self, const SgScene *previous);

/* Opens the fold that holds a node, or else grows the focus by it. */
void sg_canvas_activate (SgCanvas *self, guint node);

void sg_canvas_init_pointer (SgCanvas *self);
void sg_canvas_class_init_keys (GtkWidgetClass *widget_class);

G_END_DECLS
