#pragma once

#include "layout/engines/sg-layout.h"

G_BEGIN_DECLS

/* An input for a layout engine, made by hand. */
typedef struct
{
  GArray *boxes;
  GArray *links;
  guint n_clusters;
  gboolean nests_clusters; /* as a tree; there are at most 16 then */
  gboolean may_cut_links;
} SgSample;

#define SG_SAMPLE_BOX_WIDTH 80.0

SgSample *sg_sample_new (guint n_boxes);
void sg_sample_free (SgSample *self);

/* Any graph at all, with clusters, flags and hints, as @bytes dictate. */
SgSample *sg_sample_new_from_bytes (const guint8 *bytes, gsize size);

/* Nested branches and loops, with arithmetic between them. */
SgSample *sg_sample_new_program (guint32 seed, guint n_statements);

SgLayoutBox *sg_sample_get_box (const SgSample *self, guint index);

/* Adds a link between the middles of two boxes. The result lasts until the next is added. */
SgLayoutLink *sg_sample_link (SgSample *self, guint from, guint to, SgLinkFlags flags);

/* Gives each link a port of its own on its target, and on its source too if it is control. */
void sg_sample_spread_ports (SgSample *self);

SgLayoutInput sg_sample_get_input (const SgSample *self);

/* Asserts that it succeeds, and that the result keeps every promise of sg-layout.h. */
SgLayout *sg_sample_lay_out (const SgSample *self, SgEngine engine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSample, sg_sample_free)

G_END_DECLS
