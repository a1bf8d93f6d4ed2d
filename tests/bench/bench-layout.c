#include "config.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "layout/view/sg-view.h"
#include "parser/sg-open.h"
#include "tests/layout/engines/sg-layout-check.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define MAX_NODES_FOR_CROSSINGS 300
#define POINTS_PER_INCH 72.0

/* The pairs of edges that crossed before the engine was tuned for speed. */
#define REFERENCE_CROSSINGS_HUGE 238852
#define REFERENCE_CROSSINGS_FILTERED 17224
#define REFERENCE_CROSSINGS_RAW 82655

typedef struct
{
  SgCrossings layered;
  SgCrossings dot;
} Tally;

static SgView *
view_raw (const char *dump, guint graph_index)
{
  g_autofree char *path = sg_bench_need_corpus (dump);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, graph_index);

  return sg_view_new (graph, &(SgViewOptions){ .cut_long_edges = TRUE }, NULL);
}

static SgLayout *
lay_out (const SgView *view, SgEngine engine)
{
  SgLayoutInput input = sg_view_get_input (view);
  g_autoptr (GError) error = NULL;
  SgLayout *layout = sg_layout_run (&input, engine, NULL, NULL, NULL, &error);

  g_assert_no_error (error);

  return layout;
}

static void
run_layered (gpointer view)
{
  sg_layout_free (lay_out (view, SG_ENGINE_LAYERED));
}

static void
run_dot (gpointer view)
{
  sg_layout_free (lay_out (view, SG_ENGINE_DOT));
}

/* The same boxes and links, with none of the dot engine's ports, weights or settings. */
static double
time_default_dot (const SgView *view)
{
  SgLayoutInput input = sg_view_get_input (view);
  g_autoptr (GString) source =
      g_string_new ("digraph { node [shape=box fixedsize=true label=\"\"]");
  g_autofree char *path = NULL;
  double seconds;

  for (guint i = 0; i < input.n_boxes; i++)
    g_string_append_printf (source, " %u [width=%f height=%f]", i,
                            input.boxes[i].width / POINTS_PER_INCH,
                            input.boxes[i].height / POINTS_PER_INCH);
  for (guint i = 0; i < input.n_links; i++)
    g_string_append_printf (source, " %u -> %u", input.links[i].from, input.links[i].to);
  g_string_append (source, " }");

  close (g_file_open_tmp (NULL, &path, NULL));
  g_assert_true (g_file_set_contents (path, source->str, -1, NULL));
  seconds = sg_bench_time_command (2, (const char *[]){ "dot", "-Tplain", path, NULL });
  g_unlink (path);

  return seconds;
}

static void
bench_against_dot (void)
{
  g_autoptr (SgView) view = view_raw ("bgv/large/java-osr.bgv.gz", 0);

  sg_bench_at_least ("default dot / layered, java-osr graph 0, raw", time_default_dot (view),
                     sg_bench_time (10, run_layered, view), "s", 100);
  sg_bench_note ("the dot engine on the same graph", sg_bench_time (1, run_dot, view), "s");
}

static SgCrossings
count_crossings (const SgView *view, SgEngine engine)
{
  SgLayoutInput input = sg_view_get_input (view);
  g_autoptr (SgLayout) layout = lay_out (view, engine);

  return sg_layout_count_crossings (layout, &input);
}

static void
bench_scaling (void)
{
  g_autoptr (SgView) medium = view_raw ("bgv/large/python-nbody.bgv.gz", 6);
  g_autoptr (SgView) huge = view_raw ("bgv/large/python-type-call.bgv.gz", 6);
  double medium_seconds = sg_bench_time (5, run_layered, medium);
  double huge_seconds = sg_bench_time (2, run_layered, huge);
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  sg_bench_at_most ("layered, time per edge, 109,327 / 5,311 nodes, raw",
                    1e6 * huge_seconds / huge->links->len,
                    1e6 * medium_seconds / medium->links->len, "us", 3);
  sg_bench_at_most ("layered, 109,327 nodes, peak memory of the process / 1 GB",
                    usage.ru_maxrss * 1024 / 1e6, 1000, "MB", 1);
  sg_bench_note ("layered, 109,327 nodes, raw", huge_seconds, "s");
  sg_bench_at_most ("its crossings / the reference",
                    count_crossings (huge, SG_ENGINE_LAYERED).n_pairs, REFERENCE_CROSSINGS_HUGE,
                    "pairs", 1.1);

  huge->cut_long_edges = FALSE;
  sg_bench_note ("the same with no edge cut", sg_bench_time (1, run_layered, huge), "s");
}

static void
add_crossings (SgCrossings *total, const SgView *view, SgEngine engine)
{
  SgCrossings crossings = count_crossings (view, engine);

  total->n_pairs += crossings.n_pairs;
  total->n_places += crossings.n_places;
}

static void
tally_dump (Tally *tally, const char *path, SgFilters filters)
{
  g_autoptr (SgDocument) document = sg_test_open (path);

  for (guint i = 0; sg_document_get_graph_entry (document, i) != NULL; i++)
    {
      g_autoptr (SgGraph) graph = sg_test_load (document, i);
      g_autoptr (SgView) view = NULL;

      if (graph->n_nodes > MAX_NODES_FOR_CROSSINGS)
        continue;

      view = sg_view_new (graph, &(SgViewOptions){ .filters = filters }, NULL);
      add_crossings (&tally->layered, view, SG_ENGINE_LAYERED);
      add_crossings (&tally->dot, view, SG_ENGINE_DOT);
    }
}

static void
bench_crossings (SgFilters filters, const char *name, guint reference)
{
  g_autofree char *folder = sg_bench_need_corpus ("bgv/kernels");
  g_autoptr (GPtrArray) paths = sg_open_list_folder (folder, NULL, NULL);
  g_autofree char *pairs = g_strconcat ("crossings, layered / dot, kernels, ", name, NULL);
  Tally tally = { 0 };

  for (guint i = 0; i < paths->len; i++)
    tally_dump (&tally, paths->pdata[i], filters);

  sg_bench_at_most (pairs, tally.layered.n_pairs, tally.dot.n_pairs, "pairs", 1.5);
  sg_bench_at_most ("the same, counting a shared trunk once", tally.layered.n_places,
                    tally.dot.n_places, "places", 1.5);
  sg_bench_at_most ("the pairs / the reference", tally.layered.n_pairs, reference, "pairs", 1.1);
}

int
main (void)
{
  bench_against_dot ();
  bench_scaling ();
  bench_crossings (SG_DEFAULT_FILTERS, "default filters", REFERENCE_CROSSINGS_FILTERED);
  bench_crossings (0, "raw", REFERENCE_CROSSINGS_RAW);

  return sg_bench_finish ();
}
