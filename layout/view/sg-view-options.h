#pragma once

#include "layout/engines/sg-layout.h"
#include "model/pass/sg-filters.h"
#include "model/pass/sg-fold-state.h"
#include "model/pass/sg-rules.h"

G_BEGIN_DECLS

typedef enum
{
  SG_BLOCKS_OFF,
  SG_BLOCKS_FRAMED, /* a frame around the nodes of each basic block */
  SG_BLOCKS_LISTED, /* the control-flow view: one box for each block, listing its nodes */
} SgBlockMode;

/* Everything that decides how a graph becomes a picture. The arrays hold node ids, may be NULL,
 * and are never changed, only replaced. */
typedef struct
{
  SgFilters filters;
  SgBlockMode blocks;
  SgEngine engine;
  gboolean cut_long_edges;
  GArray *focus;    /* show only these and their neighbours */
  GArray *revealed; /* show these whatever the filters say */
  SgRules *rules;   /* the user's own, or NULL */
  SgFoldState fold;
} SgViewOptions;

SgViewOptions sg_view_options_copy (const SgViewOptions *self);
void sg_view_options_clear (SgViewOptions *self);
gboolean sg_view_options_equal (const SgViewOptions *self, const SgViewOptions *other);

/* Not if it can have no blocks, or if its nodes hold lines of text and so are blocks already.
 * @graph may be NULL. */
gboolean sg_block_modes_apply (const SgGraph *graph);

/* The mode that holds for @graph, which may be NULL. */
SgBlockMode sg_view_options_get_blocks (const SgViewOptions *self, const SgGraph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgViewOptions, sg_view_options_clear)

G_END_DECLS
