#pragma once

#include "model/color/sg-coloring.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Colours the graph on show.
 *
 * Property "key": what sg_coloring_new() takes, or one of the two below.
 * Signal "changed": there is another result, or none. */
#define SG_TYPE_COLORIZER (sg_colorizer_get_type ())
G_DECLARE_FINAL_TYPE (SgColorizer, sg_colorizer, SG, COLORIZER, SgTool)

#define SG_COLOR_AUTOMATIC "" /* whatever suits the graph */
#define SG_COLOR_PLAIN "-"

typedef struct
{
  SgGraph *graph;
  char *key;
  GStrv keys; /* all that the graph has */
  SgColoring *coloring;
  SgOverlay *overlay;
} SgColorResult;

/* NULL while nodes have their usual colours. The last one stays while the next is made. */
const SgColorResult *sg_colorizer_get_result (SgColorizer *self);

/* Goes back to the automatic colours, or from those to the plain ones. */
void sg_colorizer_dismiss (SgColorizer *self);

G_END_DECLS
