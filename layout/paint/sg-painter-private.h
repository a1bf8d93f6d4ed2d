#pragma once

#include "layout/paint/sg-ink.h"
#include "layout/paint/sg-painter.h"
#include "layout/paint/sg-text-cache.h"

G_BEGIN_DECLS

/* One painting in progress. */
typedef struct
{
  cairo_t *cr;
  const SgScene *scene;
  const SgStyle *style;
  SgTextCache *text;
  SgRect area;
  gboolean shows_text;
  gboolean is_hover; /* only what the hovered node lights, over a finished picture */
} SgPainting;

static inline gboolean
sg_stretch_is_hovered (const SgScene *scene, const SgStyle *style, guint stretch)
{
  const SgWire *wire = &scene->wires[scene->stretches[stretch].wire];

  return wire->from == style->hovered_node || wire->to == style->hovered_node;
}

/* The passes, from the bottom up. */
void sg_paint_shades (const SgPainting *self);
void sg_paint_frame (const SgPainting *self, const SgItem *item);
void sg_paint_wires (const SgPainting *self);
void sg_paint_halo (const SgPainting *self, const SgItem *item);
void sg_paint_item (const SgPainting *self, const SgItem *item);
void sg_paint_marks (const SgPainting *self, const SgItem *item);

/* A closed fold, and the title of an open one, which lies over the wires. */
void sg_paint_fold (const SgPainting *self, const SgItem *item);
void sg_paint_fold_title (const SgPainting *self, const SgItem *frame);

void sg_path_rounded_rect (cairo_t *cr, const SgRect *rect, double radius);
double sg_node_look_get_radius (const SgNodeLook *look, const SgRect *rect);

/* Centres one line of small text in @rect. */
void sg_paint_small_text (const SgPainting *self,
                          const char *text,
                          SgColor color,
                          const SgRect *rect);

G_END_DECLS
