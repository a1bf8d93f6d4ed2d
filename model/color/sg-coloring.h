#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Two keys mean more than the property of that name. Any other key names a property, or else the
 * node's "class" or "block". */
#define SG_COLOR_BY_FREQUENCY "frequency" /* on a logarithmic scale, whatever the file calls it */
#define SG_COLOR_BY_STAMP "stamp"         /* by the kind of value */

#define SG_MAX_SHADES 10
#define SG_NO_SHADE G_MAXUINT8

/* One line of a legend. */
typedef struct
{
  char *label;
  guint32 rgb;
  guint n_nodes;
} SgShade;

/* A graph's nodes sorted into a few classes, none of them empty. */
typedef struct
{
  SgShade shades[SG_MAX_SHADES];
  guint n_shades;
  guint8 *shade_of_node; /* SG_NO_SHADE for a node without the property */
} SgColoring;

SgColoring *sg_coloring_new (const SgGraph *graph, const char *key);
void sg_coloring_free (SgColoring *self);

/* The keys that this graph can be coloured by, sorted. */
GStrv sg_coloring_list_keys (const SgGraph *graph);

/* A key that suits the graph better than its categories do, as for Truffle's trees; or NULL. */
const char *sg_coloring_suggest_key (const SgGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgColoring, sg_coloring_free)

G_END_DECLS
