#pragma once

#include "model/sg-dialect.h"

G_BEGIN_DECLS

/* What matters in a graph, such as the calls that are left. The dialect's `summarize` reports
 * findings, which are gathered into rows under their topics. Loops are added for every dialect. */

/* A constant of the dialect. */
typedef struct
{
  const char *word;  /* for scripts */
  const char *title; /* marked with N_() */
  int rank;          /* the lowest comes first */
} SgTopic;

#define SG_TOPIC_RANK_OF_LOOPS 100

typedef struct
{
  const SgTopic *topic;
  const char *name;
  guint node;                       /* SG_NONE for a fact about the whole graph */
  const char *note;                 /* or NULL */
  const SgSourcePosition *position; /* NULL for the node's own */
  const SgNode *decider;            /* the node whose loop counts; NULL for the node itself */
} SgFinding;

/* The findings that agree in name, note and loop depth. */
typedef struct
{
  const char *name;
  const char *note;
  guint loop_depth;
  guint count;
  GArray *nodes;     /* of guint, each once */
  GPtrArray *places; /* such as “Map.java:41”, each once */
} SgSummaryRow;

typedef struct
{
  const SgTopic *topic;
  guint count;
  GPtrArray *rows; /* those in the deepest loops first, and then the most numerous */
} SgSummaryPart;

/* Immutable once made, and threads share it by reference. */
struct _SgSummary
{
  SgGraph *graph;
  SgArena *arena;
  GArray *parts; /* of SgSummaryPart; none is empty */

  /*< private >*/
  GHashTable *rows;
  GHashTable *seen;
};

/* Blocks. */
SgSummary *sg_summary_new (SgGraph *graph);
SgSummary *sg_summary_ref (SgSummary *self);
void sg_summary_unref (SgSummary *self);

/* For dialects. Text is copied. */
void sg_summary_add (SgSummary *self, const SgFinding *finding);

/* “Calls (3)”, “2 × Map.put”, and “in a loop · Main.java:12”, which may be empty and has
 * @separator before each place. */
char *sg_summary_part_dup_title (const SgSummaryPart *self);
char *sg_summary_row_dup_title (const SgSummaryRow *self);
char *sg_summary_row_dup_details (const SgSummaryRow *self, const char *separator);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSummary, sg_summary_unref)

G_END_DECLS
