#include "config.h"

#include <sys/mman.h>
#include <unistd.h>

#include "model/flow/sg-flow.h"
#include "model/pass/sg-filters.h"
#include "model/summary/sg-summary.h"
#include "parser/sg-spool.h"
#include "parser/v8/sg-v8-document.h"

#define MAX_GRAPHS_CHECKED 4

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* A graph loses repeated nodes, but never gains any, and the dialect copes with it. */
static void
check_entry (SgDocument *document, const SgEntry *entry)
{
  g_autoptr (SgGraph) graph = sg_document_load (document, entry, NULL, NULL);
  g_autoptr (SgReduction) reduction = graph != NULL ? sg_reduction_new (graph) : NULL;

  if (graph == NULL)
    return;

  g_assert_cmpuint (graph->n_nodes, <=, entry->n_nodes);
  sg_graph_get_flow (graph);
  sg_summary_unref (sg_summary_new (graph));
  sg_filters_apply (SG_ALL_FILTERS, reduction);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const SgFormat format = { .get_stream_type = sg_v8_document_get_type };
  int fd = memfd_create ("trace", 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (SgPagedFile) source = sg_paged_file_new ("trace", path);
  g_autoptr (SgStreamDocument) stream = sg_stream_document_new (&format, source, NULL);
  SgDocument *document = SG_DOCUMENT (stream);

  for (gsize at = 0, step = size / 3 + 1; at < size; at += step)
    {
      g_assert_true (sg_spool_write (fd, data + at, MIN (step, size - at)));
      sg_stream_document_index (stream, NULL);
    }

  sg_stream_document_finish (stream, NULL, NULL);
  for (guint i = 0; i < MIN (sg_document_get_n_entries (document), MAX_GRAPHS_CHECKED); i++)
    check_entry (document,
                 sg_document_get_entry (document, sg_document_get_n_entries (document) - 1 - i));

  close (fd);
  return 0;
}
