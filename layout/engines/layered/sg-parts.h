#pragma once

#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* The parts of a graph that no link or cluster joins. Each is laid out alone, and then they are
 * packed in rows. */
typedef struct _SgParts SgParts;

SgParts *sg_parts_new (const SgLayoutInput *input);
void sg_parts_free (SgParts *self);

guint sg_parts_count (const SgParts *self);

/* A part as a graph of its own, with no empty cluster. It lasts until the next call. */
SgLayoutInput sg_parts_extract (SgParts *self, guint part);

/* For each box or link of a part, its index in the whole graph. */
const guint *sg_parts_get_boxes (const SgParts *self, guint part);
const guint *sg_parts_get_links (const SgParts *self, guint part);

/* @layouts has one layout for each part. */
SgLayout *sg_parts_pack (const SgParts *self, GPtrArray *layouts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgParts, sg_parts_free)

G_END_DECLS
