#include "config.h"

#include <math.h>

#include "model/diff/sg-diff.h"
#include "model/flow/sg-flow.h"
#include "model/listing/sg-listing.h"
#include "model/scope/sg-sizes.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define N_RUNS 5

typedef struct
{
  SgDocument *document;
  SgMatchMode mode;
  gboolean compares;
} Work;

static void
load_and_compare (gpointer data)
{
  Work *work = data;
  guint n_graphs = sg_document_get_n_graphs (work->document);
  g_autoptr (SgGraph) old = sg_test_load (work->document, n_graphs - 2);
  g_autoptr (SgGraph) new = sg_test_load (work->document, n_graphs - 1);

  if (work->compares)
    sg_diff_unref (sg_diff_new (old, new, work->mode, NULL, NULL, NULL));
}

static void
bench_search (const char *path)
{
  static const char *const queries[] = {
    "LoadField",
    "stamp~^i32 and relativeFrequency>0.5 and not class=Constant",
  };
  g_autofree char *cli = sg_test_cli_path ();
  double listing = sg_bench_time_command (N_RUNS, (const char *[]){ cli, "list", path, NULL });

  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      const char *argv[] = { cli, "search", path, queries[i], NULL };

      sg_bench_at_most (i == 0 ? "Search all graphs for text, against listing"
                               : "Search all graphs by three terms, against listing",
                        sg_bench_time_command (N_RUNS, argv), listing, "s", 10);
    }
}

/* A diff's time includes decoding. */
static void
bench_diff (const char *path)
{
  g_autoptr (SgDocument) document = sg_test_open (path);
  double decoding = sg_bench_time (N_RUNS, load_and_compare, &(Work){ document });
  double by_id =
      sg_bench_time (N_RUNS, load_and_compare, &(Work){ document, SG_MATCH_BY_ID, TRUE });
  double by_structure =
      sg_bench_time (N_RUNS, load_and_compare, &(Work){ document, SG_MATCH_BY_STRUCTURE, TRUE });

  sg_bench_at_most ("Diff by id, against decoding", by_id, decoding, "s", 5);
  sg_bench_at_most ("Diff by structure, against decoding", by_structure, decoding, "s", 5);
}

/* A graph keeps its flow, so each run needs a new one. */
static void
bench_listing (const char *path)
{
  g_autoptr (SgDocument) document = sg_test_open (path);
  double decoding = G_MAXDOUBLE, analysis = G_MAXDOUBLE, listing = G_MAXDOUBLE;

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();
      g_autoptr (SgGraph) graph = sg_test_load (document, sg_document_get_n_graphs (document) - 1);

      decoding = fmin (decoding, g_timer_elapsed (timer, NULL));
      g_timer_start (timer);
      sg_graph_get_flow (graph);
      analysis = fmin (analysis, g_timer_elapsed (timer, NULL));
      g_timer_start (timer);
      sg_listing_unref (sg_listing_new (graph, &(SgListingOptions){ .hides_state = TRUE }));
      listing = fmin (listing, g_timer_elapsed (timer, NULL));
    }

  sg_bench_at_most ("Control flow analysis, against decoding", analysis, decoding, "s", 1);
  sg_bench_at_most ("Lines of a listing, against decoding", listing, decoding, "s", 2);
}

/* A graph keeps its trees, so each run needs a new one. */
static void
bench_scopes (const char *path)
{
  g_autoptr (SgDocument) document = sg_test_open (path);

  for (SgSizeGrouping by = 0; by <= SG_N_SIZE_GROUPINGS; by++)
    {
      gboolean is_tree = by == SG_N_SIZE_GROUPINGS;
      g_autofree char *title = is_tree ? g_strdup ("The balanced scope tree, against decoding")
                                       : g_strdup_printf ("Stats by %s, against decoding",
                                                          sg_size_grouping_to_string (by));
      g_autoptr (GTimer) timer = g_timer_new ();
      double decoding = G_MAXDOUBLE, work = G_MAXDOUBLE;

      for (guint i = 0; i < N_RUNS; i++)
        {
          g_autoptr (SgGraph) graph = NULL;
          double elapsed;

          g_timer_start (timer);
          graph = sg_test_load (document, sg_document_get_n_graphs (document) - 1);
          elapsed = g_timer_elapsed (timer, NULL);
          decoding = MIN (decoding, elapsed);

          if (is_tree)
            sg_scopes_get (graph, sg_scopes_choose_kind (graph), SG_SCOPES_BALANCED);
          else
            sg_sizes_unref (sg_sizes_new (graph, NULL, &(SgSizeOptions){ by }));
          elapsed = g_timer_elapsed (timer, NULL) - elapsed;
          work = MIN (work, elapsed);
        }

      sg_bench_at_most (title, work, decoding, "s", 2);
    }
}

int
main (void)
{
  g_autofree char *path = sg_bench_need_corpus ("bgv/large/python-type-call.bgv.gz");

  bench_search (path);
  bench_diff (path);
  bench_scopes (path);
  bench_listing (path);
  return sg_bench_finish ();
}
