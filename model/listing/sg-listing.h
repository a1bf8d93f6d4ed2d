#pragma once

#include "model/listing/sg-line-text.h"
#include "model/source/sg-source-folder.h"

G_BEGIN_DECLS

typedef enum
{
  SG_LINE_BLOCK,
  SG_LINE_SOURCE,
  SG_LINE_NODE,
  SG_LINE_CONTENT, /* one of the lines that the node before it holds */
  SG_LINE_METHOD,
  SG_LINE_BYTECODE,
} SgLineKind;

typedef struct
{
  SgLineKind kind;
  guint block;      /* that it is in, or SG_NONE in bytecode */
  int bci;          /* of an instruction */
  SgIndexes nodes;  /* its own, or those that came from its instruction */
  const char *text; /* of a source line, a method or an instruction */
} SgLine;

/* A graph as lines, whose text is written on request. It is immutable, and threads share it by
 * reference. */
typedef struct
{
  SgGraph *graph;
  const SgLine *lines;
  guint n_lines;
  const guint *line_of_node; /* or SG_NONE */
  SgLineTextFlags flags;     /* for its text */

  /*< private >*/
  SgArena *arena;
  guint id_columns;
} SgListing;

typedef struct
{
  gboolean hides_state;
  gboolean hides_debug;
  const GArray *pinned;    /* the ids of nodes that are listed all the same, or NULL */
  SgSourceFolder *sources; /* to quote from, or NULL */
} SgListingOptions;

/* The blocks in the flow's order, each with its nodes. Blocks while it reads sources. */
SgListing *sg_listing_new (SgGraph *graph, const SgListingOptions *options);

/* The instructions of the methods that the nodes came from, as far as the file holds them. */
SgListing *sg_listing_new_bytecode (SgGraph *graph);
gboolean sg_graph_has_bytecode (const SgGraph *graph);

SgListing *sg_listing_ref (SgListing *self);
void sg_listing_unref (SgListing *self);

/* Replaces @text with the line's. */
void sg_listing_write_line (const SgListing *self, guint index, SgLineText *text);

/* The columns before the line, which align ids by their ends and show the depth of loops. */
guint sg_listing_get_indent (const SgListing *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgListing, sg_listing_unref)

G_END_DECLS
