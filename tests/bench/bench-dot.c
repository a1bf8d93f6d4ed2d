#include "config.h"

#include <glib/gstdio.h>

#include "parser/sg-spool.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define N_RUNS 5
#define N_COPIES 200

static char *
write_copies (const char *text, gsize size, guint n_copies)
{
  char *path = NULL;
  int fd = sg_spool_create_file (SG_SPOOL_SCRATCH, &path, NULL);

  for (guint i = 0; i < n_copies; i++)
    g_assert_true (sg_spool_write (fd, (const guint8 *) text, size));

  g_close (fd, NULL);
  return path;
}

int
main (void)
{
  g_autofree char *sample = sg_bench_need_corpus ("dot/gcc-lexer.021t.ssa.dot");
  g_autofree char *program = sg_test_cli_path ();
  g_autofree char *text = NULL;
  g_autofree char *once = NULL;
  g_autofree char *tenfold = NULL;
  gsize size;
  double list;

  g_assert_true (g_file_get_contents (sample, &text, &size, NULL));
  once = write_copies (text, size, N_COPIES);
  tenfold = write_copies (text, size, 10 * N_COPIES);

  list = sg_bench_time_command (N_RUNS, (const char *[]){ program, "list", once, NULL });
  sg_bench_at_most ("list 200 of GCC's graphs / gc", list,
                    sg_bench_time_command (N_RUNS, (const char *[]){ "gc", once, NULL }), "s", 3);
  sg_bench_at_most (
      "list ten times as many / once",
      sg_bench_time_command (N_RUNS, (const char *[]){ program, "list", tenfold, NULL }), list, "s",
      12);
  sg_bench_at_most ("peak memory of that / once", sg_bench_peak_of_list (tenfold),
                    sg_bench_peak_of_list (once), "MiB", 1.5);

  g_unlink (once);
  g_unlink (tenfold);
  return sg_bench_finish ();
}
