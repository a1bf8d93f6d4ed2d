#pragma once

#include "model/sg-value.h"
#include "parser/c2/sg-c2-xml.h"

G_BEGIN_DECLS

/* The nodes and edges of a graph, as its elements add, replace and remove them. */
typedef struct _SgC2Draft SgC2Draft;

/* A node or an edge. Nodes are known by a key that is made of their id. */
typedef struct
{
  guint64 from; /* of a node: its own key */
  guint64 to;
  guint output;
  guint slot;
  SgC2Span span;
} SgC2Part;

typedef enum
{
  SG_C2_NODE_PARTS,
  SG_C2_EDGE_PARTS,
  SG_C2_N_PART_KINDS,
} SgC2PartKind;

/* All that a draft held at one time, in file order. */
typedef struct
{
  GArray *parts[SG_C2_N_PART_KINDS];
} SgC2Snapshot;

guint64 sg_c2_make_key (const char *id);

/* Starts from @snapshot, which may be NULL. */
SgC2Draft *sg_c2_draft_new (const SgC2Snapshot *snapshot);
void sg_c2_draft_free (SgC2Draft *self);

/* For a visitor to call with every element. */
void sg_c2_draft_enter (SgC2Draft *self, const SgC2Element *element);
void sg_c2_draft_leave (SgC2Draft *self, const SgC2Element *element);

/* Applies the graph in @span. */
void sg_c2_draft_replay (SgC2Draft *self, SgReader *reader, SgC2Span span);

guint sg_c2_draft_get_n_parts (SgC2Draft *self, SgC2PartKind kind);

/* Those of which both ends are there. */
guint sg_c2_draft_count_whole_edges (SgC2Draft *self);

SgC2Snapshot *sg_c2_snapshot_new (SgC2Draft *draft);
void sg_c2_snapshot_free (SgC2Snapshot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgC2Draft, sg_c2_draft_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgC2Snapshot, sg_c2_snapshot_free)

G_END_DECLS
