#include "config.h"

#include "model/search/sg-query.h"
#include "tests/support/sg-mock.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static SgGraph *graph;
  g_autofree char *typed = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) hits = NULL;
  SgTextSpan fault;
  g_autoptr (SgQuery) query = sg_query_parse (typed, &fault, &error);

  if (graph == NULL)
    graph = sg_mock_graph ("1 a.ConstantNode value=-3 stamp=i32 @a.B.f:12 @a.C.g:4;"
                           "2 a.AddNode x<1 frequency=0.5 text=Größe");

  if (query == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      g_assert_true (fault.start <= fault.end && fault.end <= size);
      return 0;
    }

  hits = sg_query_find (query, graph, NULL, &error);
  g_assert_true ((hits == NULL) != (error == NULL));
  return 0;
}
