#pragma once

#include <gio/gio.h>

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* A question about a node, in the language that docs/analysis.md describes. It is immutable, and
 * threads share it by reference. */
typedef struct _SgQuery SgQuery;

#define SG_QUERY_MAX_LENGTH 4096 /* bytes */
#define SG_QUERY_MAX_DEPTH 64    /* of parentheses and negations */

/* A part of what was typed, in characters from 0. The end is not included. */
typedef struct
{
  guint start;
  guint end;
} SgTextSpan;

/* On failure the message says what is wrong and where, and so does @fault unless it is NULL. */
SgQuery *sg_query_parse (const char *typed, SgTextSpan *fault, GError **error);
SgQuery *sg_query_ref (SgQuery *self);
void sg_query_unref (SgQuery *self);

/* The text of a query for the nodes whose @key is @value. */
char *sg_query_write_equality (const char *key, const char *value);

/* The indexes of the matching nodes, as guint, in ascending order. */
GArray *sg_query_find (const SgQuery *self,
                       const SgGraph *graph,
                       GCancellable *cancellable,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgQuery, sg_query_unref)

G_END_DECLS
