#include "config.h"

#include "tests/executor/sg-run-test.h"

SgMachine *
sg_run_test_load (const char *relative, const char *key, const char *arguments)
{
  g_autofree char *path = sg_test_source_path (relative);
  g_autoptr (SgDocument) document = sg_test_open (path);
  const SgEntry *entry = sg_test_find_method (document, key);
  g_autoptr (SgGraph) graph = sg_test_load (document, entry->graph_index);
  g_autoptr (SgGraalSignature) signature =
      sg_graal_signature_find ((SgEntryRef){ document, entry }, graph, NULL);
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_auto (GStrv) split = g_strsplit (arguments, ";", -1);
  SgGraalMachine *machine = sg_graal_machine_new (graph, signature, library);

  sg_library_add_document (library, document);
  sg_graal_machine_set_arguments (machine, (const char *const *) split);

  return SG_MACHINE (machine);
}

SgPlace
sg_run_test_find_node (SgMachine *machine, const char *name)
{
  for (guint i = 0; i < machine->graph->n_nodes; i++)
    if (g_str_has_prefix (machine->graph->nodes[i].name, name))
      return (SgPlace){ machine->graph, i };

  g_error ("There is no node %s", name);
}

void
sg_run_test_assert_value (SgMachine *machine, SgPlace place, const char *expected)
{
  g_autoptr (SgOutput) output = sg_machine_inspect (machine, place, 0);

  g_assert_cmpstr (output != NULL ? output->text : NULL, ==, expected);
}

void
sg_run_test_assert_result (SgMachine *machine, SgRunStatus status, const char *expected)
{
  g_autofree char *result = sg_machine_describe_result (machine);

  if (result == NULL || !g_pattern_match_simple (expected, result))
    g_assert_cmpstr (result, ==, expected);
  g_assert_cmpstr (sg_run_status_to_string (machine->status), ==, sg_run_status_to_string (status));
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  sg_add_clue_tests ();
  sg_add_debugger_tests ();
  sg_add_java_tests ();
  sg_add_jvm_tests ();
  sg_add_memory_tests ();
  sg_add_node_tests ();
  sg_add_verdict_tests ();

  return g_test_run ();
}
