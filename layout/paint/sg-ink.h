#pragma once

#include "layout/engines/sg-layout.h"
#include "layout/paint/sg-palette.h"
#include "layout/view/sg-fonts.h"

G_BEGIN_DECLS

/* The painter leaves every mark through these calls. They are Cairo's own, unless the context has a
 * scribe, which is then told of each mark instead. It reads path, colour and pen from the context.
 */

typedef struct _SgScribe SgScribe;

struct _SgScribe
{
  void (*path) (SgScribe *self, cairo_t *cr, gboolean is_stroke);
  void (*box) (SgScribe *self, const SgRect *rect, double radius, SgColor fill, SgColor border);
  void (*text) (SgScribe *self, cairo_t *cr, SgFont font, PangoLayoutLine *line);
  void (*node) (SgScribe *self, guint node); /* SG_NONE ends it */
};

void sg_ink_set_scribe (cairo_t *cr, SgScribe *scribe);

void sg_ink_fill (cairo_t *cr);
void sg_ink_fill_preserve (cairo_t *cr);
void sg_ink_stroke (cairo_t *cr);
void sg_ink_stroke_preserve (cairo_t *cr);

/* With a border of one pixel inside @rect. */
void sg_ink_box (cairo_t *cr, const SgRect *rect, double radius, SgColor fill, SgColor border);

/* Its baseline starts at the current point. */
void sg_ink_text (cairo_t *cr, SgFont font, PangoLayoutLine *line);

/* The marks in between make up a node. */
void sg_ink_begin_node (cairo_t *cr, guint node);
void sg_ink_end_node (cairo_t *cr);

G_END_DECLS
