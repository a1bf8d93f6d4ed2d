#include "config.h"

#include <glib/gstdio.h>

#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define MEGABYTE 1e6
#define MEBIBYTE (1024.0 * 1024.0)

#define RENDER(cli, dump, picture)                                                                 \
  ((const char *[]){ cli, "render", dump, "--graph=6", "--raw", "--engine=layered", "-o", picture, \
                     NULL })

static double
measure_file (const char *path)
{
  GStatBuf info;

  g_assert_no_errno (g_stat (path, &info));

  return (double) info.st_size / MEGABYTE;
}

int
main (int argc, char **argv)
{
  g_autofree char *packed = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");
  g_autofree char *cli = NULL, *dump = NULL, *json = NULL, *svg = NULL;
  double peak;

  sg_test_init (&argc, &argv);
  cli = sg_test_cli_path ();
  dump = sg_bench_unpack (packed);
  json = sg_test_scratch_path ("graph.json");
  svg = sg_test_scratch_path ("graph.svg");

  sg_bench_at_most ("render 109,327 nodes, raw, to JSON / md5sum",
                    sg_bench_time_command (5, RENDER (cli, dump, json)),
                    sg_bench_time_command (5, (const char *[]){ "md5sum", dump, NULL }), "s", 25);

  peak = sg_bench_measure_peak (RENDER (cli, dump, svg)) * MEBIBYTE / MEGABYTE;
  sg_bench_at_most ("the same as SVG, size / 100 MB", measure_file (svg), 100, "MB", 1);
  sg_bench_at_most ("the same, peak memory / 500 MB", peak, 500, "MB", 1);

  return sg_bench_finish ();
}
