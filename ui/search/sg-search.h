#pragma once

#include "model/search/sg-hits.h"
#include "model/search/sg-query.h"
#include "ui/page/sg-tool.h"

G_BEGIN_DECLS

/* Keeps the hits of one query up to date, in the background, and marks them on the canvas. The
 * whole compilation is searched even for the narrowest scope, for the sake of the phase strip.
 *
 * Properties: "active", which says whether the search bar is open, "scope" and "grouping".
 * Signal "changed" (guint n_kept): the list differs after its first @n_kept groups. */
#define SG_TYPE_SEARCH (sg_search_get_type ())
G_DECLARE_FINAL_TYPE (SgSearch, sg_search, SG, SEARCH, SgTool)

/* Beyond this many, hits are counted but not listed. */
#define SG_MAX_LISTED_HITS 1000000

typedef enum
{
  SG_SEARCH_GRAPH,
  SG_SEARCH_COMPILATION,
  SG_SEARCH_EVERYTHING,
} SgSearchScope;

typedef struct
{
  int id;
  const char *text;
  const char *detail; /* its second line, source line and frequency */
} SgHit;

/* The hits in one graph, or those of them that have the same class, method, line or loop. */
typedef struct
{
  SgDocument *document;
  const SgEntry *entry; /* NULL for the graph on show, which may be a diff or a subgraph */
  const char *title;    /* of the graph */
  const char *shared;   /* what they have in common, or NULL if hits are not grouped */
  SgHit *hits;
  guint n_listed;
  guint n_hits;

  /*< private >*/
  SgArena *arena;
} SgHitGroup;

/* The query as it was typed. A blank one ends the search. */
void sg_search_set_text (SgSearch *self, const char *text);
const char *sg_search_get_text (SgSearch *self);
gboolean sg_search_has_query (SgSearch *self);
SgSearchScope sg_search_get_scope (SgSearch *self);

gboolean sg_search_is_busy (SgSearch *self);

/* The first thing that went wrong, or NULL. */
const GError *sg_search_get_error (SgSearch *self);

/* The part of the text that is no query, or NULL. */
const SgTextSpan *sg_search_get_fault (SgSearch *self);

/* Of SgHitGroup: the hits in the scope, graph by graph. */
GPtrArray *sg_search_get_groups (SgSearch *self);

/* The hits in the graph on show, whatever the scope. */
SgIndexes sg_search_get_shown_hits (SgSearch *self);

/* In the scope, and in all that was searched. */
guint sg_search_get_n_hits (SgSearch *self);
guint sg_search_get_n_hits_anywhere (SgSearch *self);
guint sg_search_get_n_hits_in (SgSearch *self, const SgEntry *entry);

G_END_DECLS
