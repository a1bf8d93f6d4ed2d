#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A method as inlined at one place, or one of its lines. A method's children are its lines, and a
 * line's children are the methods inlined there. */
typedef struct
{
  gboolean is_method;
  const SgSourcePosition *frame; /* one of those that it stands for */
  guint parent;                  /* or SG_NONE */
  guint depth;
  guint end;       /* the index after its last descendant */
  SgIndexes nodes; /* all that came from it, those of its descendants last */
  guint n_own_nodes;
} SgSite;

/* Where a graph's nodes came from. It is immutable, and threads share it by reference. */
typedef struct
{
  SgGraph *graph;
  SgSite *sites; /* each followed by its descendants; siblings in the order of their lines */
  guint n_sites;
  guint *site_of_node; /* its line, or SG_NONE */

  /*< private >*/
  guint *nodes;
} SgInlining;

SgInlining *sg_inlining_new (SgGraph *graph);
SgInlining *sg_inlining_ref (SgInlining *self);
void sg_inlining_unref (SgInlining *self);

/* The location that a user would look at: the guest language's if the frame has one besides
 * the host's. NULL if no line is known. */
const SgSourceLocation *sg_frame_get_location (const SgSourcePosition *frame);

/* “Map.java:41”, or the bytecode index if no line is known. */
char *sg_frame_describe_line (const SgSourcePosition *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgInlining, sg_inlining_unref)

G_END_DECLS
