#include "config.h"

#include <sys/mman.h>

#include "parser/sg-save.h"
#include "parser/sg-spool.h"
#include "parser/sg-stream-document.h"
#include "tests/parser/sg-dump-test.h"

#define MAX_GRAPHS_CHECKED 8

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Indexes the bytes in pieces of @step, as they would come from a socket. The caller closes @fd. */
static SgDocument *
index_in_steps (const guint8 *data, gsize size, gsize step, int *fd)
{
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", *fd = memfd_create ("dump", 0));
  g_autoptr (SgPagedFile) source = sg_paged_file_new ("dump", path);
  SgStreamDocument *dump =
      sg_stream_document_new (sg_format_for_connection (NULL, 0), source, NULL);

  for (gsize at = 0; at < size; at += step)
    {
      g_assert_true (sg_spool_write (*fd, data + at, MIN (step, size - at)));
      sg_stream_document_index (dump, NULL);
      if (at / step == 2)
        sg_stream_document_shrink (dump);
    }

  sg_stream_document_finish (dump, NULL, NULL);
  return SG_DOCUMENT (dump);
}

static void
check_saving (SgDocument *document, guint graph_index)
{
  g_autoptr (SgSaveSet) selection = sg_save_set_new ();
  g_autoptr (SgDocument) saved = NULL;
  static char *path;

  if (path == NULL)
    close (sg_spool_create_file (SG_SPOOL_SCRATCH, &path, NULL));

  sg_save_set_add (selection, document, sg_document_get_graph_entry (document, graph_index));
  if (!sg_save_set_save (selection, path, NULL, NULL))
    return;

  saved = sg_test_open (path);
  sg_dump_test_assert_same (saved, 0, document, graph_index);
}

/* However the bytes arrive, they give the same graphs, and a graph saved alone stays the same. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  int whole_fd;
  int pieces_fd;
  g_autoptr (SgDocument) whole = index_in_steps (data, size, size, &whole_fd);
  g_autoptr (SgDocument) pieces = index_in_steps (data, size, size / 5 + 1, &pieces_fd);
  guint n_graphs = sg_document_get_n_graphs (whole);

  g_assert_cmpuint (sg_document_get_n_graphs (pieces), ==, n_graphs);
  for (guint i = n_graphs - MIN (n_graphs, MAX_GRAPHS_CHECKED); i < n_graphs; i++)
    {
      g_autoptr (SgGraph) graph =
          sg_document_load (whole, sg_document_get_graph_entry (whole, i), NULL, NULL);

      if (graph != NULL)
        sg_dump_test_assert_same (whole, i, pieces, i);
      if (graph != NULL && i == n_graphs - 1)
        check_saving (whole, i);
    }

  close (whole_fd);
  close (pieces_fd);
  return 0;
}
