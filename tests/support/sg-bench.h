#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A benchmark prints one row for each target and ends with sg_bench_finish(). */

/* A path in the corpus. Without the corpus, the program exits as skipped. */
char *sg_bench_need_corpus (const char *relative);

/* Returns a scratch file with what the gzipped one holds. */
char *sg_bench_unpack (const char *packed);

/* The shortest of several runs, in seconds. */
double sg_bench_time (guint n_runs, void (*work) (gpointer data), gpointer data);

/* The same for a whole process, whose output is dropped. */
double sg_bench_time_command (guint n_runs, const char *const *argv);

/* The most MiB that a process or a child of it has held, which includes all private memory. */
double sg_bench_measure_peak (const char *const *argv);
double sg_bench_peak_of_list (const char *path);

/* Each reports @measured / @baseline, which are in @unit, against the target for that ratio. */
void sg_bench_at_most (const char *work,
                       double measured,
                       double baseline,
                       const char *unit,
                       double target);
void sg_bench_at_least (const char *work,
                        double measured,
                        double baseline,
                        const char *unit,
                        double target);

/* Reports a figure that has no target. */
void sg_bench_note (const char *work, double measured, const char *unit);

/* The exit status: a failure if any target was missed. */
int sg_bench_finish (void);

G_END_DECLS
