#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* This key and a dialect's type key mean more than the property of that name. Any other key names a
 * property, or else the node's "class" or "block". */
#define SG_COLOR_BY_FREQUENCY "frequency" /* on a logarithmic scale, whatever the file calls it */

#define SG_MAX_SHADES 10
#define SG_NO_SHADE G_MAXUINT8

enum
{
  SG_BLUE = 0x3584e4,
  SG_ORANGE = 0xff7800,
  SG_GREEN = 0x2ec27e,
  SG_PURPLE = 0x9141ac,
  SG_YELLOW = 0xf5c211,
  SG_RED = 0xe01b24,
  SG_TEAL = 0x21b4c4,
  SG_PINK = 0xe66ba8,
  SG_BROWN = 0x986a44,
  SG_GRAY = 0x8b8e8f,
};

typedef struct
{
  const char *text;
  guint32 rgb;
} SgNamedColor;

typedef struct
{
  const char *label; /* marked with N_() */
  guint32 rgb;
  const char *prefixes[5]; /* of the types that it is for; the longest that fits wins */
} SgTypeColor;

/* A dialect's part in colouring. Any field may be NULL, and each list ends with NULL. */
struct _SgColorRules
{
  const char *const *frequency_keys;
  const char *type_key;   /* of the property that holds the type of a node's value */
  const char *type_title; /* for a menu, marked with N_() */
  const SgTypeColor *types;
  const char *const *verdict_keys; /* of properties that tell more than categories do */
  const SgNamedColor *verdicts;    /* their values */
};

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

/* A key that suits the graph better than its categories do, or NULL. */
const char *sg_coloring_suggest_key (const SgGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgColoring, sg_coloring_free)

G_END_DECLS
