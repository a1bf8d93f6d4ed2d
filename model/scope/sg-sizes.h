#pragma once

#include "model/scope/sg-scopes.h"

G_BEGIN_DECLS

/* Where a graph's size comes from: its scopes weighed, and summed by name into a table. It is
 * immutable, and threads share it by reference. */

typedef enum
{
  SG_SIZE_BY_METHOD,
  SG_SIZE_BY_HOLDER, /* the class that declares the method */
  SG_SIZE_BY_LINE,
  SG_SIZE_BY_LOOP,
  SG_SIZE_BY_SCOPE, /* each scope by itself, with the nodes that folding gives it */
  SG_SIZE_BY_CLASS, /* of the node */
  SG_N_SIZE_GROUPINGS,
} SgSizeGrouping;

typedef struct
{
  SgSizeGrouping by;
  gboolean is_guest;     /* methods and lines are those of the interpreted program */
  gboolean by_frequency; /* a node weighs as much as it runs, and not 1 */
  gboolean by_bits;      /* or else as much as it takes compressed; dropped if that is unknown */
} SgSizeOptions;

typedef struct
{
  double self;
  double total; /* with all that lies within, in which no node counts twice */
  double copies;
} SgSize;

typedef struct
{
  const char *name;
  const char *full_name;
  const char *detail;               /* or NULL */
  const SgSourcePosition *frame;    /* or NULL */
  const SgSourceLocation *location; /* of a line, a loop or a guest function; or NULL */
  SgSize size;
  SgSize growth;

  /*< private >*/
  guint64 identity;
  guint64 file;
} SgSizeRow;

typedef struct _SgSizes SgSizes;

struct _SgSizes
{
  SgGraph *graph;
  SgSizeOptions options;
  SgSizes *baseline; /* what growth is measured from, or NULL */

  SgSizeRow *rows; /* the largest self first, or its largest growth; with those that are gone */
  guint n_rows;
  guint *row_of_node;
  guint *row_of_scope; /* or SG_NONE */

  const SgScopes *tree;
  double *totals; /* by scope */
  double *growths;

  /*< private >*/
  SgArena *arena;
  guint *bits; /* by node */
};

/* @baseline may be NULL. Blocks, for about linear time. */
SgSizes *sg_sizes_new (SgGraph *graph, SgGraph *baseline, const SgSizeOptions *options);
SgSizes *sg_sizes_ref (SgSizes *self);
void sg_sizes_unref (SgSizes *self);

/* The scope in which a node counts: the root, if it lacks the source position that others have. */
guint sg_sizes_get_node_scope (const SgSizes *self, guint node);
double sg_sizes_weigh_node (const SgSizes *self, guint node);

/* Of guint: the nodes that make up a total. */
GArray *sg_sizes_list_row_nodes (const SgSizes *self, guint row);
GArray *sg_sizes_list_scope_nodes (const SgSizes *self, guint scope);

static inline gboolean
sg_size_row_shares_file (const SgSizeRow *self, const SgSizeRow *other)
{
  return self->location != NULL && other->location != NULL && self->file == other->file;
}

/* “7,704”, “0.25” or “1.2e+12”; a growth has a sign. */
char *sg_size_to_text (double size, gboolean is_growth);

/* Says whether the graph has anything to group in this way. Blocks. */
gboolean sg_size_grouping_applies (SgSizeGrouping self, const SgGraph *graph, gboolean is_guest);

/* An untranslated word, for scripts. */
const char *sg_size_grouping_to_string (SgSizeGrouping self);
gboolean sg_size_grouping_from_string (const char *word, SgSizeGrouping *grouping);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSizes, sg_sizes_unref)

G_END_DECLS
