#pragma once

#include "model/listing/sg-listing-rules.h"
#include "model/sg-graph-builder.h"
#include "parser/c2/sg-c2-xml.h"

G_BEGIN_DECLS

extern const SgDialect sg_c2_dialect;

/* The first inputs of a call, safepoint or exit, which are also the first outputs of Start. */
enum
{
  SG_C2_CONTROL,
  SG_C2_IO,
  SG_C2_MEMORY,
  SG_C2_FRAME_POINTER,
  SG_C2_RETURN_ADDRESS,
  SG_C2_FIRST_ARGUMENT,
};

/* A graph on its way to the builder. An edge's `list_index` is its input's position. */
typedef struct
{
  SgArena *arena;
  SgNode *nodes;
  SgEdge *edges; /* by target, and then by position */
  guint n_nodes;
  guint n_edges;
  guint *first_inputs; /* of each node and one more: an index in @edges */
} SgC2Sketch;

/* A block as the file has it. */
typedef struct
{
  int id;
  GArray *nodes;      /* of indexes in the sketch */
  GArray *successors; /* of ids */
} SgC2Block;

/* Nodes. A property that is absent, or no text, is "". */
const char *sg_c2_get_text (const SgNode *node, const char *key);
int sg_c2_get_integer (const SgNode *node, const char *key, int absent);
int sg_c2_get_output (const SgNode *projection);
gboolean sg_c2_is (const SgNode *node, const char *opcode);
gboolean sg_c2_has_type (const SgNode *node, const char *type);
gboolean sg_c2_is_projection (const SgNode *node);
gboolean sg_c2_is_merge (const SgNode *node);
gboolean sg_c2_is_allocation (const SgNode *node);
gboolean sg_c2_is_safepoint (const SgNode *node);

/* The reason of an uncommon trap, or NULL for any other node. */
const char *sg_c2_find_trap_reason (const SgNode *node, SgArena *arena);

/* The steps from nodes with properties, and edges with ends, to a graph. */
void sg_c2_classify_nodes (SgC2Sketch *sketch);
void sg_c2_classify_edges (SgC2Sketch *sketch);
void sg_c2_add_blocks (const SgC2Sketch *sketch, GArray *blocks, SgGraphBuilder *builder);

/* A compilation's method, and those inlined into it. */
typedef struct _SgC2Methods SgC2Methods;

SgC2Methods *sg_c2_methods_new (SgReader *reader, SgC2Span span, SgArena *arena);
void sg_c2_methods_free (SgC2Methods *self);
const SgSourcePosition *sg_c2_methods_locate (SgC2Methods *self, const SgNode *node);

/* For the dialect. */
void sg_c2_disassemble (const SgSymbol *method, GArray *instructions, SgArena *arena);
void sg_c2_simplify (SgReduction *reduction);
void sg_c2_summarize (SgSummary *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgC2Methods, sg_c2_methods_free)

G_END_DECLS
