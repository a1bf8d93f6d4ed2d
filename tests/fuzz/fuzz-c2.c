#include "config.h"

#include <sys/mman.h>

#include "model/flow/sg-flow.h"
#include "model/listing/sg-listing.h"
#include "model/pass/sg-filters.h"
#include "model/summary/sg-summary.h"
#include "parser/sg-spool.h"
#include "parser/sg-stream-document.h"
#include "tests/parser/sg-dump-test.h"

#define MAX_GRAPHS_CHECKED 4

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* What was indexed decodes to the same counts, and the dialect copes with it. */
static void
check_graph (SgDocument *document, guint index)
{
  const SgEntry *entry = sg_document_get_graph_entry (document, index);
  g_autoptr (SgGraph) graph = sg_document_load (document, entry, NULL, NULL);
  g_autoptr (SgReduction) reduction = NULL;

  if (graph == NULL)
    return;

  reduction = sg_reduction_new (graph);
  g_assert_cmpuint (graph->n_nodes, ==, entry->n_nodes);
  g_assert_cmpuint (graph->n_edges, ==, entry->n_edges);
  sg_graph_get_flow (graph);
  sg_summary_unref (sg_summary_new (graph));
  sg_listing_unref (sg_listing_new_bytecode (graph));
  sg_filters_apply (SG_ALL_FILTERS, reduction);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  int fd = memfd_create ("dump", 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (SgPagedFile) source = sg_paged_file_new ("dump", path);
  g_autoptr (SgStreamDocument) dump =
      sg_stream_document_new (sg_format_get_greeted (), source, NULL);
  guint n_graphs;

  g_assert_true (sg_spool_write (fd, data, size / 2));
  sg_stream_document_index (dump, NULL);
  g_assert_true (sg_spool_write (fd, data + size / 2, size - size / 2));
  sg_stream_document_finish (dump, NULL, NULL);

  n_graphs = sg_document_get_n_graphs (SG_DOCUMENT (dump));
  for (guint i = n_graphs - MIN (n_graphs, MAX_GRAPHS_CHECKED); i < n_graphs; i++)
    check_graph (SG_DOCUMENT (dump), i);

  close (fd);
  return 0;
}
