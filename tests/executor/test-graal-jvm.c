/* Compares the machine with what real JVMs answered. */

#include "config.h"

#include "executor/graal/sg-graal-machine.h"
#include "executor/graal/sg-graal-program.h"
#include "tests/executor/sg-run-test.h"

#define N_KERNEL_PHASES 55

typedef struct
{
  guint n_runs[SG_RUN_ERROR + 1];
  guint n_graphs;
  GHashTable *answered; /* the methods that gave an answer */
} Tally;

GPtrArray *
sg_run_test_read_table (const char *path)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    g_ptr_array_add (rows, g_strsplit (lines[i], "\t", -1));

  return rows;
}

static void
collect_cb (SgRunResult *result, gpointer results)
{
  g_ptr_array_add (results, result);
}

static GPtrArray *
run_phases (SgEntryRef source, SgLibrary *library, const char *arguments)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  g_auto (GStrv) split = g_strsplit (arguments, ",", -1);
  SgRunRequest request = { source, library, split, SG_RUN_LIMITS_DEFAULT };

  g_assert_true (sg_graal_run_phases (&request, collect_cb, results, NULL, NULL));
  return results;
}

static void
check_kernel (const char *folder, GStrv row, SgLibrary *library)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.bgv.gz", folder, row[0]);
  g_autoptr (SgDocument) document = sg_test_open (path);
  SgEntryRef source = { document, sg_document_get_graph_entry (document, 0) };
  g_autoptr (GPtrArray) results = run_phases (source, library, row[1]);

  g_assert_cmpuint (results->len, ==, N_KERNEL_PHASES);

  for (guint i = 0; i < results->len; i++)
    {
      const SgRunResult *result = g_ptr_array_index (results, i);

      g_assert_cmpuint (result->violations->len, ==, 0);
      g_assert_false (result->differs);
      g_assert_cmpstr (result->result, ==, row[2]);
      g_assert_cmpint (result->status, ==, SG_RUN_RETURNED);
    }
}

static void
test_kernels (void)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv/kernels");
  g_autofree char *table = sg_test_find_corpus ("bgv/kernels/expected.tsv");
  g_autofree char *constructor = sg_test_find_corpus ("bgv/kernels/point-init.bgv.gz");
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (GPtrArray) rows = NULL;

  if (folder == NULL)
    return;

  document = sg_test_open (constructor);
  sg_library_add_document (library, document);
  rows = sg_run_test_read_table (table);
  g_assert_cmpuint (rows->len, >, 1);

  for (guint i = 1; i < rows->len; i++)
    check_kernel (folder, g_ptr_array_index (rows, i), library);
}

/* The interpreter throws, or catches, what the compiled code does not. */
static gboolean
may_deoptimize (GStrv row, const char *reason)
{
  return g_str_equal (row[1], "threw") || g_str_equal (row[0], "guarded") ||
         g_str_equal (row[0], "saturate") || g_str_equal (reason, "Unresolved");
}

static gboolean
is_same_result (GStrv row, const char *result)
{
  /* Before release 19, Java printed some floats with a needless digit. */
  if (g_str_equal (row[0], "floats") && strchr (result, 'E') != NULL)
    return (float) g_ascii_strtod (result, NULL) == (float) g_ascii_strtod (row[2], NULL);

  return g_str_equal (result, row[2]);
}

/* Java leaves open whether two boxes of a large value are one object. See test_open_identity(). */
static gboolean
is_unspecified (GStrv row)
{
  return g_str_equal (row[0], "boxes") && ABS (g_ascii_strtoll (row[3], NULL, 10)) > G_MAXINT8;
}

/* OpenJDK 11 gives no name to the flag that G1's barrier reads. */
static gboolean
is_unnamed_vm_data (const char *message)
{
  return g_pattern_match_simple ("*at VM+48, in “ANY_LOCATION”", message);
}

/* A row holds the method, the status, the result and then the arguments. */
static void
check_call (SgMachine *machine, const SgEntry *entry, GStrv row, Tally *tally)
{
  SgGraalMachine *graal = SG_GRAAL_MACHINE (machine);
  g_autofree char *call = g_strjoinv (" | ", row);
  g_autofree char *result = NULL;
  gboolean is_right;

  sg_graal_machine_set_arguments (graal, (const char *const *) row + 3);
  tally->n_runs[sg_machine_run (machine, NULL)]++;
  result = sg_machine_describe_result (machine);

  if (machine->status == SG_RUN_DEOPTIMIZED)
    is_right = may_deoptimize (row, result);
  else if (machine->status == SG_RUN_UNSUPPORTED)
    is_right = is_unnamed_vm_data (result);
  else
    is_right = g_str_equal (sg_run_status_to_string (machine->status), row[1]) &&
               (is_same_result (row, result) || is_unspecified (row));

  if (!is_right)
    g_test_fail_printf ("%s in graph %u: %s %s", call, entry->graph_index,
                        sg_run_status_to_string (machine->status), result);
  if (SG_MACHINE (graal)->violations->len > 0)
    g_test_fail_printf ("%s in graph %u violates a stamp", call, entry->graph_index);
  if (machine->status == SG_RUN_RETURNED)
    g_hash_table_add (tally->answered, row[0]);
}

static void
check_compilation (SgEntryRef source, SgLibrary *library, GPtrArray *rows, Tally *tally)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);
  g_autoptr (SgGraalSignature) signature = NULL;

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);
      g_autoptr (SgGraph) graph = sg_test_load (source.document, entry->graph_index);
      g_autoptr (SgGraalMachine) machine = NULL;

      if (signature == NULL)
        signature = sg_graal_signature_find ((SgEntryRef){ source.document, entry }, graph, NULL);

      machine = sg_graal_machine_new (graph, signature, library);
      tally->n_graphs++;

      for (guint j = 0; j < rows->len; j++)
        if (g_str_equal (((GStrv) rows->pdata[j])[0], signature->method->name))
          check_call (SG_MACHINE (machine), entry, rows->pdata[j], tally);
    }
}

static void
test_methods (gconstpointer path)
{
  g_autofree char *table = sg_test_source_path ("tests/executor/java/expected.tsv");
  g_autoptr (GPtrArray) rows = sg_run_test_read_table (table);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_autoptr (GHashTable) answered = g_hash_table_new (g_str_hash, g_str_equal);
  Tally tally = { .answered = answered };

  sg_library_add_document (library, document);
  for (guint i = 0; i < sg_document_get_n_entries (document); i++)
    if (sg_document_get_entry (document, i)->parent == NULL)
      check_compilation ((SgEntryRef){ document, sg_document_get_entry (document, i) }, library,
                         rows, &tally);

  for (guint i = 0; i < rows->len; i++)
    if (!g_hash_table_contains (answered, ((GStrv) rows->pdata[i])[0]))
      g_test_fail_printf ("%s never returned", ((GStrv) rows->pdata[i])[0]);

  g_test_message ("%u methods, %u graphs: %u returned, %u threw, %u deoptimized, %u unsupported",
                  g_hash_table_size (answered), tally.n_graphs, tally.n_runs[SG_RUN_RETURNED],
                  tally.n_runs[SG_RUN_THREW], tally.n_runs[SG_RUN_DEOPTIMIZED],
                  tally.n_runs[SG_RUN_UNSUPPORTED]);
}

/* Escape analysis in OpenJDK 11 takes two boxes of one value for the same object. */
static void
test_open_identity (void)
{
  g_autofree char *path = sg_test_source_path ("tests/executor/java/openjdk-11.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  SgEntryRef source = { document, sg_test_find_method (document, ".boxes(int)") };
  g_autoptr (GPtrArray) results = run_phases (source, NULL, "1000");
  guint culprit = SG_NONE;
  g_autofree char *verdict = sg_run_results_sum_up (results, &culprit);

  g_assert_true (g_pattern_match_simple ("Inconclusive*two boxes*", verdict));
  g_assert_cmpuint (culprit, ==, SG_NONE);
}

static void
add_method_tests (const char *group, const char *folder)
{
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (strstr (name, ".bgv") != NULL)
      {
        g_autofree char *test = g_strdup_printf ("/graal/jvm/%s/%s", group, name);

        g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_methods,
                                   g_free);
      }
}

/* Frame states and their like never run, and so do not count. */
static gboolean
runs_wholly (SgGraph *graph)
{
  g_autoptr (SgGraalProgram) program = sg_graal_program_new (graph, NULL);
  gboolean runs = TRUE;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const char *name = sg_node_get_simple_class (&graph->nodes[i]);

      if (program->ops[i].opcode != SG_OP_FAULT || graph->nodes[i].category == SG_NODE_STATE ||
          g_str_has_suffix (name, "CallTargetNode") || g_str_equal (name, "MonitorIdNode"))
        continue;

      g_test_message ("%s does not run", name);
      runs = FALSE;
    }

  return runs;
}

static void
count_examples (const char *folder, guint *n_examples, guint *n_whole)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (SgDocument) document = sg_test_open (path);
      g_autoptr (SgGraph) graph = NULL;
      guint parsed = 0;

      while (sg_document_get_graph_entry (document, parsed)->n_nodes <= 1)
        parsed++;

      graph = sg_test_load (document, parsed);
      *n_examples += 1;
      *n_whole += runs_wholly (graph);
    }
}

static void
test_seafoam_share (void)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv/seafoam");
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  guint n_examples = 0;
  guint n_whole = 0;
  const char *release;

  if (dir == NULL)
    return;

  while ((release = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *examples = g_build_filename (folder, release, "java", NULL);

      count_examples (examples, &n_examples, &n_whole);
    }

  g_test_message ("%u of %u examples hold only nodes that run", n_whole, n_examples);
  g_assert_cmpuint (n_examples, >, 0);
  g_assert_cmpuint (n_whole * 10, >=, n_examples * 9);
}

void
sg_add_jvm_tests (void)
{
  g_autofree char *folder = sg_test_source_path ("tests/executor/java");

  g_test_add_func ("/graal/jvm/kernels", test_kernels);
  g_test_add_func ("/graal/jvm/seafoam-share", test_seafoam_share);
  g_test_add_func ("/graal/jvm/open-identity", test_open_identity);
  add_method_tests ("methods", folder);
  add_method_tests ("more", g_getenv ("SEAGLASS_METHOD_DUMPS"));
}
