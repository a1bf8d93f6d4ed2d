#include "config.h"

#include "codec/markv/sg-markv-trace.h"
#include "parser/spirv/sg-spirv-document.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Whatever opens has graphs that load, and whatever encodes comes back the same. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  SgMarkvModel *model = sg_markv_model_get_builtin ();
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (SgDocument) document = sg_spirv_document_new ("fuzz", NULL, contents, NULL, NULL);
  g_autoptr (SgMarkvTrace) encoded = NULL;
  g_autoptr (SgMarkvTrace) decoded = NULL;

  for (guint i = 0; document != NULL && i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);
      g_autoptr (SgGraph) graph = sg_document_load (document, entry, NULL, NULL);

      g_assert_cmpuint (graph->n_edges, ==, entry->n_edges);
    }

  if (sg_spirv_has_magic (data, size))
    encoded = sg_markv_trace_new (contents, NULL, model, NULL, NULL, NULL);

  if (encoded != NULL)
    {
      decoded = sg_markv_trace_new (encoded->markv, NULL, model, NULL, NULL, NULL);
      g_assert_true (sg_markv_trace_compare (encoded, decoded, NULL));
    }

  return 0;
}
