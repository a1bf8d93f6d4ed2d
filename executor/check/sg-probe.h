#pragma once

#include "executor/graal/sg-graal-machine.h"
#include "executor/graal/sg-graal-program.h"

G_BEGIN_DECLS

/* What a node did in the calls so far. */
typedef struct
{
  guint16 seen[2]; /* in runs without an answer, and with one */

  /* A comparison that has something left to show: the call in which its sides came closest. */
  guint call;
  guint n_tries; /* to steer it since then */
  double distance;
  SgJavaValue x;
  SgJavaValue y;
} SgTrace;

/* The machine of one phase, made once, and what the calls so far have reached in it. */
typedef struct
{
  SgGraalMachine *machine;
  const SgGraalProgram *program;
  gsize heap_room; /* the bytes that a run may allocate */
  SgTrace *traces; /* by node */

  /*< private >*/
  SgTrace *latest;
} SgProbe;

/* Takes @machine. */
SgProbe *sg_probe_new (SgGraalMachine *machine);
void sg_probe_free (SgProbe *self);

/* Stands before the first node. */
void sg_probe_start (SgProbe *self, const char *const *arguments, guint64 max_steps);

/* Runs a call to its end. */
void sg_probe_run (SgProbe *self, const char *const *arguments, guint64 max_steps);

/* Says whether the latest run did something new, or brought the sides of a comparison closer. */
gboolean sg_probe_is_novel (const SgProbe *self);

/* Adds the latest run to the traces, under the number @call, and says whether it was novel. */
gboolean sg_probe_record (SgProbe *self, guint call);

/* Says whether steering may yet get something new out of a node. */
gboolean sg_probe_is_goal (const SgProbe *self, guint node);

/* Says whether a node ran in a call that had an answer. */
gboolean sg_probe_has_reached (const SgProbe *self, guint node);

G_END_DECLS
