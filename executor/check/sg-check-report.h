#pragma once

#include "executor/sg-run-result.h"

G_BEGIN_DECLS

#define SG_CHECK_DEFAULT_CALLS 300

typedef struct
{
  guint n_calls;
  guint32 seed;

  /* May be NULL. Called on the thread that checks. */
  void (*progress) (guint n_done, gpointer user_data);
  gpointer user_data;
} SgCheckOptions;

typedef enum
{
  SG_CHECK_AGREES,
  SG_CHECK_DIFFERS,
  SG_CHECK_INCONCLUSIVE,
} SgCheckStatus;

typedef struct
{
  const SgEntry *entry;
  guint n_compared; /* the calls on which it gave the same answer as another phase */
  char *obstacle;   /* why a call had no answer, or NULL */
} SgCheckedPhase;

/* A way on from an if or a switch, by the ids of its two nodes. */
typedef struct
{
  int node_id;
  int successor_id;
  gboolean is_reached; /* by a call that had an answer */
} SgBranch;

/* A moment in the smallest call, just before a node runs. */
typedef struct
{
  const SgEntry *entry;
  int node_id;
  guint64 n_steps; /* taken before it */
  guint64 hit;     /* which of the node's runs it is, from 1 */
  char *value;     /* that the node then gives, or NULL */
} SgCheckSpot;

/* What the check of one compilation found. It keeps no graph alive. */
typedef struct
{
  SgCheckStatus status;
  char *reason; /* why it is inconclusive */
  guint n_calls;
  GArray *phases; /* of SgCheckedPhase */

  const SgEntry *branch_entry; /* the first phase that was compared, or NULL */
  GArray *branches;            /* of SgBranch, in that phase; without those that only deoptimize */

  /* The rest is set only if a phase differs. */
  GStrv arguments;
  GPtrArray *results; /* of SgRunResult: what they give, in step with @phases */
  guint culprit;      /* the position there of the first bad phase */
  guint previous;     /* and of the latest phase before it that had an answer */
  SgCheckSpot good;   /* where those two part */
  SgCheckSpot bad;
  char *node_name; /* of @bad's node, with its id */
} SgCheckReport;

SgCheckReport *sg_check_report_new (void);
void sg_check_report_free (SgCheckReport *self);

guint sg_check_report_count_compared (const SgCheckReport *self);
guint sg_check_report_count_reached (const SgCheckReport *self);

/* One sentence each. The second is NULL unless a phase differs. */
char *sg_check_report_sum_up (const SgCheckReport *self);
char *sg_check_report_describe_node (const SgCheckReport *self);
char *sg_checked_phase_describe (const SgCheckedPhase *self);

/* An untranslated word, for scripts. */
const char *sg_check_status_to_string (SgCheckStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgCheckReport, sg_check_report_free)

G_END_DECLS
