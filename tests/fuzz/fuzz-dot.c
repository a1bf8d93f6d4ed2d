#include "config.h"

#include <string.h>

#include "model/summary/sg-summary.h"
#include "parser/dot/sg-dot-graph.h"
#include "parser/dot/sg-dot-label.h"
#include "parser/dot/sg-dot-split.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
read_as_label (const char *text, SgDotLabelKind kind)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GHashTable) ports = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) lines =
      sg_dot_label_read (text, &(SgDotLabelOptions){ kind, "n", "g", .ports = ports }, arena);

  for (guint i = 0; i < lines->len; i++)
    g_assert_true (g_utf8_validate (lines->pdata[i], -1, NULL) &&
                   strchr (lines->pdata[i], '\n') == NULL);
}

/* All that runs in the viewer's own process: the bytes as a file, a label and the reader's reply.
 */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) reply = g_bytes_new_static (data, size);
  g_autofree char *text = g_utf8_make_valid (size > 0 ? (const char *) data : "", (gssize) size);
  g_autofree char *complaint = NULL;
  g_autoptr (SgDotOutline) outline = sg_dot_outline_read (reply, &(gsize){ 0 }, &complaint);
  SgDotSplitter splitter = { 0 };

  if (size > 0)
    sg_dot_sniff (data, size);
  for (gsize i = 0; i < size; i++)
    sg_dot_splitter_feed (&splitter, data[i]);
  for (SgDotLabelKind kind = 0; kind <= SG_DOT_LABEL_HTML; kind++)
    read_as_label (text, kind);

  if (outline != NULL)
    {
      g_autoptr (SgGraph) graph = sg_dot_graph_new (outline, "fuzz", FALSE);

      g_assert_cmpuint (graph->n_nodes, ==, outline->nodes->len);
      sg_summary_unref (sg_summary_new (graph));
    }

  return 0;
}
