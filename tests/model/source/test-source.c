#include "config.h"

#include "model/scope/sg-scopes.h"
#include "model/source/sg-source-folder.h"
#include "tests/support/sg-mock.h"
#include "tests/support/sg-test.h"

static void
test_tree (void)
{
  g_autoptr (SgGraph) graph = sg_mock_graph ("1 A @p.B.f:2 @p.M.main:9; 2 A @p.M.main:9; 3 A;"
                                             "4 A @p.B.f:2 @p.M.main:4; 5 A @p.B.f:2 @p.M.main:9");
  const SgScopes *sites = sg_scopes_get (graph, SG_SCOPES_SITES, SG_SCOPES_EXACT);
  g_autoptr (GString) outline = g_string_new (NULL);

  for (const SgScope *site = sites->scopes + 1; site < sites->scopes + sites->n_scopes; site++)
    {
      g_string_append_printf (outline, "%*s%s", (int) site->depth - 1, "", site->name);
      for (guint i = 0; i < site->nodes.n_items; i++)
        g_string_append_printf (outline, " %d", graph->nodes[site->nodes.items[i]].id);
      g_string_append_c (outline, '\n');
    }

  g_assert_cmpstr (outline->str, ==,
                   "M.main 4 2 1 5\n"
                   " M.java:4 4\n"
                   "  B.f 4\n"
                   "   B.java:2 4\n"
                   " M.java:9 2 1 5\n"
                   "  B.f 1 5\n"
                   "   B.java:2 1 5\n");
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) sketch = g_string_new ("1 A");
  g_autoptr (SgGraph) graph = NULL;
  const SgScopes *sites;

  for (guint i = 0; i < 20000; i++)
    g_string_append (sketch, " @B.f:1");

  graph = sg_mock_graph (sketch->str);
  sites = sg_scopes_get (graph, SG_SCOPES_SITES, SG_SCOPES_EXACT);
  g_assert_cmpuint (sites->n_scopes, ==, 40001);
  g_assert_cmpuint (sites->scopes[1].end, ==, 40001);
}

static void
write_source (const char *folder, const char *text)
{
  g_autofree char *folder_path = sg_test_scratch_path (folder);
  g_autofree char *name = g_build_filename (folder, "B.java", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder_path, 0700));
  g_free (sg_test_write_scratch (name, text, strlen (text)));
}

static void
test_folder (void)
{
  static const char *const lines[] = { "first", "return größe;", "other", NULL, NULL };
  g_autoptr (SgGraph) graph = sg_mock_graph (
      "0 A @p.q.B.f:1; 1 A @p.q.B.f:3; 2 A @r.q.B.f:1; 3 A @p.q.B.f:4; 4 A @p.q.Absent.f:1");
  g_autofree char *path = sg_test_scratch_path ("src");
  g_autoptr (SgSourceFolder) folder = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (sg_source_folder_new (path, NULL, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);

  write_source ("src/main/p/q", "\xef\xbb\xbf"
                                "first\r\n\r\n\treturn größe; \r\n");
  write_source ("src/main/r/q", "other");
  folder = sg_source_folder_new (path, NULL, NULL);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      g_autofree char *line = sg_source_folder_read_line (folder, graph->nodes[i].position);

      g_assert_cmpstr (line, ==, lines[i]);
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/source/tree", test_tree);
  g_test_add_func ("/source/deep-stack", test_deep_stack);
  g_test_add_func ("/source/folder", test_folder);
  return g_test_run ();
}
