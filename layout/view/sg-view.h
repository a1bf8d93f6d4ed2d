#pragma once

#include "layout/view/sg-view-options.h"
#include "model/flow/sg-flow.h"
#include "model/pass/sg-fold.h"
#include "model/sg-overlay.h"

G_BEGIN_DECLS

/* A view says what is drawn of a graph and how large, but not yet where. */

typedef enum
{
  SG_ITEM_FRAME,   /* a basic block, or an open scope */
  SG_ITEM_BODY,    /* a node */
  SG_ITEM_ROW,     /* a node as a line in its block's box */
  SG_ITEM_CHIP,    /* a constant or parameter, on one of its users */
  SG_ITEM_CAPTION, /* a word inside a box, at the edge that it names */
  SG_ITEM_STUB,    /* the label at one end of a cut edge */
} SgItemKind;

/* Text keeps this far from the sides of a body or row, and an id this far from its name. */
#define SG_ITEM_PADDING 10.0
#define SG_ID_GAP 6.0
#define SG_NAME_LINE_HEIGHT 28.0
#define SG_SMALL_LINE_HEIGHT 13.0
#define SG_TITLE_LINE_HEIGHT 24.0
#define SG_NOTE_LINE_HEIGHT 17.0
#define SG_CODE_LINE_HEIGHT 15.0
#define SG_FOLD_PADDING 6.0

/* The length of the line that ties a chip to its user. */
#define SG_CHIP_STEM 5.0

typedef struct
{
  SgRect rect; /* in a view, from its box's corner; in a scene, from the picture's */
  SgItemKind kind;
  guint box;  /* SG_NONE for stubs, and for frames around nodes */
  guint node; /* for a stub, the node at the far end; SG_NONE for frames and captions */
  guint edge; /* what a chip or stub stands for, or SG_NONE */
  guint user; /* the node that a chip sits on */
  gboolean has_hidden_neighbours;
  const SgNode *shown;       /* the node as the passes left it; NULL unless it is drawn here */
  const SgMergedBox *merged; /* NULL unless it stands for several nodes */
  const char *label;
  const char *detail; /* or NULL */
  double name_y;      /* the room above the name, in which inputs are named */
  const SgFold *fold; /* what a body or frame is the closed or open form of, or NULL */
  const char **notes; /* a body's further lines, ending in NULL; or NULL */
} SgItem;

/* How often control takes an edge, where the file gives probabilities. */
typedef enum
{
  SG_HEAT_NORMAL,
  SG_HEAT_COLD,
  SG_HEAT_HOT,
  SG_N_HEATS,
} SgHeat;

/* A line from one node to another. */
typedef struct
{
  guint from;
  guint to;
  guint edge; /* the last of those that it stands for; between blocks there may be none */
  SgEdgeKind kind;
  SgHeat heat;
  guint n_others; /* edges that run alike between folds, and that it stands for too */
  const char *caption;
  double overshoot; /* how far it goes on past its target's chips */
  SgRoute route;    /* set in a scene, where curves have become many short lines */
} SgWire;

/* What the passes before folding made of a graph. Views that differ only in what is folded share
 * it, so that opening a scope does not run them again. */
typedef struct
{
  SgViewOptions options;
  SgReduction *reduction;
  SgOverlay *hues;
} SgUnfolded;

SgUnfolded *sg_unfolded_ref (SgUnfolded *self);
void sg_unfolded_unref (SgUnfolded *self);

typedef struct
{
  const SgGraph *graph;
  const SgFlow *flow;   /* NULL if the graph has no control edges */
  double top_frequency; /* of its blocks; 0 if the file gives no probabilities */
  SgArena *arena;
  GArray *items; /* of SgItem; the frames around nodes come first, one for each cluster */
  GArray *wires; /* of SgWire, one for each link */
  GArray *boxes; /* of SgLayoutBox */
  GArray *links; /* of SgLayoutLink */
  SgMergedBox *merged;
  guint n_merged;
  SgOverlay *hues;                 /* those that rules give, or NULL */
  SgUnfolded *unfolded;            /* or NULL */
  const SgFolding *folding;        /* NULL unless something is folded */
  const SgLayoutCluster *clusters; /* or NULL */
  guint n_clusters;
  gboolean cut_long_edges;
} SgView;

/* Starts from @known, which may be NULL, if that fits. */
SgView *sg_view_new (SgGraph *graph, const SgViewOptions *options, SgUnfolded *known);
void sg_view_free (SgView *self);

/* It borrows from the view. */
SgLayoutInput sg_view_get_input (const SgView *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgView, sg_view_free)

G_END_DECLS
