#include "config.h"

#include "tests/support/sg-bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "tests/support/sg-test.h"

#define EXIT_SKIPPED 77

static guint n_missed;

char *
sg_bench_need_corpus (const char *relative)
{
  char *path = sg_test_find_corpus (relative);

  if (path == NULL)
    {
      printf ("Skipped: the corpus has no %s\n", relative);
      exit (EXIT_SKIPPED);
    }

  return path;
}

char *
sg_bench_unpack (const char *packed)
{
  char *path = sg_test_scratch_path ("unpacked.bgv");
  const char *argv[] = { "sh", "-c", "gzip -dc \"$0\" > \"$1\"", packed, path, NULL };

  sg_bench_time_command (1, argv);

  return path;
}

double
sg_bench_time (guint n_runs, void (*work) (gpointer data), gpointer data)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  double shortest = INFINITY;

  for (guint i = 0; i < n_runs; i++)
    {
      g_timer_start (timer);
      work (data);
      shortest = fmin (shortest, g_timer_elapsed (timer, NULL));
    }

  return shortest;
}

static void
run_command (gpointer argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  if (!g_spawn_sync (NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                     NULL, NULL, &status, &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s: %s", *(char **) argv, error->message);
}

double
sg_bench_time_command (guint n_runs, const char *const *argv)
{
  return sg_bench_time (n_runs, run_command, (gpointer) argv);
}

double
sg_bench_measure_peak (const char *const *argv)
{
  struct rusage usage;
  int status;
  GPid child;

  g_assert_true (g_spawn_async (NULL, (char **) argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &child, NULL));
  g_assert_no_errno (wait4 (child, &status, 0, &usage));
  g_assert_cmpint (status, ==, 0);

  return (double) usage.ru_maxrss / 1024;
}

double
sg_bench_peak_of_list (const char *path)
{
  g_autofree char *program = sg_test_cli_path ();

  return sg_bench_measure_peak ((const char *[]){ program, "list", path, NULL });
}

static void
report (const char *work,
        double measured,
        double baseline,
        const char *unit,
        gboolean is_ceiling,
        double target)
{
  double ratio = measured / baseline;
  gboolean is_met = is_ceiling ? ratio <= target : ratio >= target;

  printf ("%-60s %9.5g / %-9.5g %-8s = %7.3g  %s %-5g %s\n", work, measured, baseline, unit, ratio,
          is_ceiling ? "<=" : ">=", target, is_met ? "met" : "MISSED");
  fflush (stdout);
  n_missed += !is_met;
}

void
sg_bench_at_most (const char *work,
                  double measured,
                  double baseline,
                  const char *unit,
                  double target)
{
  report (work, measured, baseline, unit, TRUE, target);
}

void
sg_bench_at_least (const char *work,
                   double measured,
                   double baseline,
                   const char *unit,
                   double target)
{
  report (work, measured, baseline, unit, FALSE, target);
}

void
sg_bench_note (const char *work, double measured, const char *unit)
{
  printf ("%-60s %9.5g %s\n", work, measured, unit);
  fflush (stdout);
}

int
sg_bench_finish (void)
{
  return n_missed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
