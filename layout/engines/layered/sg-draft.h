#pragma once

#include "layout/engines/layered/sg-buckets.h"
#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* A draft is one connected part of a graph on its way through the passes. sg-layered.c explains
 * the words. */

#define SG_NO_INDEX G_MAXUINT

/* A range of layers, both ends included. Channel n lies above layer n. */
typedef struct
{
  guint top;
  guint bottom;
} SgLayerRange;

typedef enum
{
  SG_BAR_COLUMN,
  SG_BAR_LANE,
  SG_BAR_STUB,
  SG_BAR_LEFT_BORDER,
  SG_BAR_RIGHT_BORDER,
} SgBarKind;

typedef struct
{
  SgBarKind kind;
  SgLayerRange span;
  guint cluster;     /* that it lies in or borders, or SG_NO_INDEX */
  int weight;        /* how bad it is to cross it */
  double previous_x; /* or NAN */
  double x;          /* of its axis */
} SgBar;

/* The room that a bar takes in one layer: a box, a label, or the start of a line. */
typedef struct
{
  guint bar;
  guint layer;
  double left; /* from the bar's axis */
  double width;
  double height;
} SgCell;

typedef struct
{
  guint bar;
  gboolean is_below; /* on the channel's lower side */
  double offset;     /* from the bar's axis */
} SgJogEnd;

typedef struct
{
  int weight;           /* how bad it is to cross another jog */
  int stiffness;        /* how bad it is to cross a bar, and so to bend around it */
  int pull;             /* how much it wants to be short */
  gboolean aligns_axes; /* it pulls its bars into line, not its ends */
} SgStrength;

/* A piece of a link that goes from bar to bar within a channel. */
typedef struct
{
  SgJogEnd ends[2];
  guint channel; /* SG_NO_INDEX if it is not drawn, and only ties the halves of a cut link */
  SgStrength strength;
} SgJog;

typedef struct
{
  guint is_back : 1;  /* does not decide the layers */
  guint is_spine : 1; /* forward control, or any forward link where there is no control */
  guint is_main : 1;  /* the spine link that both of its boxes would rather have straight */
  guint is_in_column : 1;
  guint lane;     /* a bar, or SG_NO_INDEX */
  guint stubs[2]; /* the bars of its labels if it is cut, or SG_NO_INDEX */
} SgTrack;

typedef struct
{
  const SgLayoutInput *input;
  const SgLayoutJob *job;
  double pass_start; /* the present pass, as a range of the job's progress */
  double pass_end;
  double share; /* of the whole graph, and so of the extra work that any graph may have */
  gboolean may_cut_links;
  SgBuckets *outgoing; /* the links of each box */
  SgBuckets *incoming;
  SgTrack *tracks; /* one for each link */

  /* From sg_draft_find_flow(). */
  guint *flow_order; /* the boxes, each after those that lead to it */

  gboolean is_tree;

  /* From sg_draft_assign_layers(). */
  guint *layers; /* of each box */
  guint n_layers;
  SgLayerRange *cluster_spans;

  /* From sg_draft_build_bars(). Box n is cell n; bars 2n and 2n + 1 border cluster n. */
  GArray *bars;
  GArray *cells;
  GArray *jogs;

  /* From sg_draft_seed_order(). */
  guint *order;      /* the bars from left to right */
  guint *tree_order; /* the bars such that every subtree is a range */
  GArray *subtrees;  /* of SgSubtree */
  gboolean follows_previous;
} SgDraft;

typedef struct
{
  guint first;
  guint n_bars;
} SgSubtree;

/* A loop, numbered from the inside out, and a box that should lie below it. */
typedef struct
{
  guint loop;
  guint box;
} SgLoopExit;

typedef struct
{
  GArray *parents;    /* of guint: the loop around each loop, or SG_NO_INDEX */
  GArray *exits;      /* of SgLoopExit */
  guint *loop_of_box; /* the innermost, or SG_NO_INDEX */
} SgLoops;

static inline SgBar *
sg_draft_get_bar (const SgDraft *self, guint index)
{
  return &g_array_index (self->bars, SgBar, index);
}

static inline SgCell *
sg_draft_get_cell (const SgDraft *self, guint index)
{
  return &g_array_index (self->cells, SgCell, index);
}

static inline SgJog *
sg_draft_get_jog (const SgDraft *self, guint index)
{
  return &g_array_index (self->jogs, SgJog, index);
}

static inline guint
sg_draft_get_parent (const SgDraft *self, guint cluster)
{
  return sg_layout_get_cluster (self->input, cluster).parent;
}

static inline gboolean
sg_bar_is_border (const SgBar *self)
{
  return self->kind == SG_BAR_LEFT_BORDER || self->kind == SG_BAR_RIGHT_BORDER;
}

/* Reports that a fraction of the present pass is done. Returns FALSE if the job is cancelled. */
gboolean sg_draft_proceed (const SgDraft *self, double fraction);

SgLoops *sg_draft_find_loops (const SgDraft *self);
void sg_loops_free (SgLoops *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgLoops, sg_loops_free)

/* The passes, in order. */
void sg_draft_find_flow (SgDraft *self);
void sg_draft_assign_layers (SgDraft *self);
void sg_draft_build_bars (SgDraft *self);
void sg_draft_seed_order (SgDraft *self);
void sg_draft_untangle (SgDraft *self);
void sg_draft_place_bars (SgDraft *self);
SgLayout *sg_draft_draw (const SgDraft *self);

G_END_DECLS
