#pragma once

#include "model/sg-dialect.h"
#include "parser/dot/sg-dot-outline.h"

G_BEGIN_DECLS

/* The properties that a node has besides its attributes. */
#define SG_DOT_NAME "node"
#define SG_DOT_HEADING "heading"
#define SG_DOT_TEXT "text"
#define SG_DOT_CLUSTERS "clusters" /* from the outermost */
#define SG_DOT_EDGES "edges"       /* the attributes of those that leave it */
#define SG_DOT_PROBABILITIES "probabilities"

/* The compiler whose control-flow graph it is. */
typedef enum
{
  SG_DOT_BY_ANYONE,
  SG_DOT_BY_GCC,
  SG_DOT_BY_GCC_ANALYZER,
  SG_DOT_BY_LLVM,
  SG_DOT_BY_RUSTC,
  SG_DOT_BY_SPIRV_CFG,
} SgDotProducer;

extern const SgDialect sg_dot_dialect;
extern const SgDialect sg_dot_flow_dialect;
extern const SgDialect sg_dot_pass_dialect; /* for one of several of GCC's passes in a file */

SgDotProducer sg_dot_find_producer (const SgDotOutline *outline);

/* The number in a node's name, which lasts from pass to pass; or -1. */
int sg_dot_read_id (SgDotProducer producer, const char *name);

/* Takes from @lines what is not an instruction, and returns the block's name. */
const char *sg_dot_take_block_name (SgDotProducer producer,
                                    const char *name,
                                    GPtrArray *lines,
                                    SgArena *arena);

/* The first place in the source that GCC names in @lines, or NULL. */
const SgSourcePosition *sg_dot_find_position (const GPtrArray *lines,
                                              const char *function,
                                              SgArena *arena);

/* What the line at @index of a block's @lines calls, or NULL. */
char *sg_dot_dup_callee (const SgValue *lines, guint index);

/* Gives the blocks of a graph that nobody else has yet their flags and categories. */
void sg_dot_classify_blocks (SgGraph *graph, SgDotProducer producer);

G_END_DECLS
