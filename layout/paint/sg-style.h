#pragma once

#include "layout/paint/sg-palette.h"
#include "layout/sg-scene.h"

G_BEGIN_DECLS

/* Decides how each thing in a scene looks, for every way of drawing it. */
typedef struct
{
  SgPalette palette;
  SgOverlays overlays; /* from sg_scene_project() */
  guint hovered_node;  /* or SG_NONE */
} SgStyle;

typedef struct
{
  SgColor fill;
  SgColor border;
  SgColor text;
  SgColor muted_text;
  SgMarks marks;
  gboolean is_dashed;
  gboolean is_round; /* floats, as opposed to having a place in the control flow */
} SgNodeLook;

typedef enum
{
  SG_DASH_NONE,
  SG_DASH_LONG,
  SG_DASH_SHORT,
} SgDash;

/* Wires are drawn in this order. */
typedef enum
{
  SG_EMPHASIS_DIMMED,
  SG_EMPHASIS_NORMAL,
  SG_EMPHASIS_REMOVED,
  SG_EMPHASIS_ADDED,
  SG_EMPHASIS_TAKEN,
  SG_EMPHASIS_LIT,
  SG_N_EMPHASES,
} SgEmphasis;

typedef struct
{
  SgColor color;
  double width;
  SgDash dash;
  gboolean has_diamond; /* in place of an arrowhead */
  gboolean has_band;
  SgColor band; /* a wider stroke beneath */
} SgWireLook;

SgStyle sg_style_for_theme (SgTheme theme);

/* What a node looks like when no overlay speaks of it. */
SgNodeLook sg_style_get_category_look (const SgStyle *self, SgNodeCategory category);

/* A chip stands for an edge too, and so looks added or removed if that edge is. */
SgMarks sg_style_get_item_marks (const SgStyle *self, const SgItem *item);
SgNodeLook sg_style_get_item_look (const SgStyle *self, const SgItem *item);

SgEmphasis sg_style_get_emphasis (const SgStyle *self, const SgWire *wire);
SgWireLook sg_style_get_wire_look (const SgStyle *self, SgEdgeKind kind, SgEmphasis emphasis);

/* Makes a control wire's look heavier or lighter. */
SgWireLook sg_wire_look_heat (SgWireLook look, SgHeat heat);

G_END_DECLS
