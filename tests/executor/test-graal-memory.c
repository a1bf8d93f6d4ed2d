/* Lowered memory: what real JVMs answered, faults in single phases, and the past of the heap. */

#include "config.h"

#include "executor/graal/sg-graal-node.h"
#include "tests/executor/sg-run-test.h"

#define SAMPLES "tests/executor/java/memory"
#define N_HEAP_PHASES 55

typedef struct
{
  const char *method;
  const char *expected;
  guint n_returned;
} Call;

/* A dump does not hold the hierarchy of the program's own classes. */
static gboolean
is_unknowable (const Call *call, const SgRunResult *result)
{
  return (g_str_equal (call->method, "classes") || g_str_equal (call->method, "interfaces")) &&
         strstr (result->result, "is a subtype of") != NULL;
}

static void
check_result_cb (SgRunResult *result, gpointer data)
{
  Call *call = data;

  if (result->status == SG_RUN_RETURNED && g_str_equal (result->result, call->expected))
    call->n_returned++;
  else if (!is_unknowable (call, result))
    g_test_fail_printf ("%s should give %s: %s", call->method, call->expected, result->result);

  g_assert_cmpuint (result->violations->len, ==, 0);
  g_assert_false (result->differs);
  sg_run_result_free (result);
}

/* A row holds the method, the arguments and the result. Returns in how many phases it returned. */
static guint
check_row (SgEntryRef source, SgLibrary *library, GStrv row)
{
  g_auto (GStrv) arguments = g_strsplit (row[1], ";", -1);
  SgRunRequest request = { source, library, arguments, SG_RUN_LIMITS_DEFAULT };
  Call call = { row[0], row[2] };

  g_assert_true (sg_graal_run_phases (&request, check_result_cb, &call, NULL, NULL));
  return call.n_returned;
}

static void
test_corpus (gconstpointer collector)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv/heap");
  g_autofree char *table = sg_test_find_corpus ("bgv/heap/expected.tsv");
  g_autoptr (GPtrArray) rows = folder != NULL ? sg_run_test_read_table (table) : NULL;

  for (guint i = 1; rows != NULL && i < rows->len; i++)
    {
      GStrv row = g_ptr_array_index (rows, i);
      g_autofree char *path =
          g_strdup_printf ("%s/%s/%s.bgv.gz", folder, (char *) collector, row[0]);
      g_autoptr (SgDocument) document = sg_test_open (path);
      SgEntryRef source = { document, sg_document_get_graph_entry (document, 0) };

      g_assert_cmpuint (check_row (source, NULL, row), ==, N_HEAP_PHASES);
    }
}

static SgEntryRef
find_method (SgDocument *document, const char *name)
{
  g_autofree char *part = g_strdup_printf (":Memory.%s(", name);

  for (guint i = sg_document_get_n_entries (document); i-- > 0;)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);

      if (entry->parent == NULL && strstr (entry->title, part) != NULL)
        return (SgEntryRef){ document, entry };
    }

  g_error ("There is no method %s", name);
}

static void
test_sample (gconstpointer path)
{
  g_autofree char *table = sg_test_source_path (SAMPLES "/expected.tsv");
  g_autoptr (GPtrArray) rows = sg_run_test_read_table (table);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgLibrary) library = sg_library_new ();
  guint n_returned = 0;

  sg_library_add_document (library, document);
  for (guint i = 1; i < rows->len; i++)
    n_returned +=
        check_row (find_method (document, ((GStrv) rows->pdata[i])[0]), library, rows->pdata[i]);

  g_test_message ("%u calls, %u runs returned", rows->len - 1, n_returned);
  g_assert_cmpuint (n_returned, >, rows->len);
}

/* A machine for the phase of a method of the sample whose title has @tier. */
static SgMachine *
load (const char *name, const char *tier, const char *arguments)
{
  g_autofree char *path = sg_test_source_path (SAMPLES "/g1.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (GPtrArray) phases =
      sg_document_list_phases (document, find_method (document, name).entry);
  g_auto (GStrv) split = g_strsplit (arguments, ";", -1);
  g_autoptr (SgGraalSignature) signature = NULL;
  g_autoptr (SgGraph) graph = NULL;
  const SgEntry *entry = NULL;
  SgGraalMachine *machine;

  for (guint i = 0; entry == NULL || strstr (entry->title, tier) == NULL; i++)
    entry = g_ptr_array_index (phases, i);

  graph = sg_test_load (document, entry->graph_index);
  signature = sg_graal_signature_find ((SgEntryRef){ document, entry }, graph, NULL);
  machine = sg_graal_machine_new (graph, signature, NULL);
  sg_graal_machine_set_arguments (machine, (const char *const *) split);
  return SG_MACHINE (machine);
}

typedef struct
{
  const char *method;
  const char *arguments;
  const char *location; /* of the accesses whose addresses are moved */
  int distance;
  const char *message;
} Fault;

static const Fault faults[] = {
  { "swap", "[1, 2, 3];2;0", "Array: int", 4, "*at int[]+28 *outside*" },
  { "swap", "[1, 2, 3];0;0", "Array: int", -4, "*at int[]+12 *outside*" },
  { "swap", "[1, 2, 3];0;0", "[].length:final", -4, "*at int[]+8 *another offset*" },
  { "bump", "{i=5};1", "Memory$Mixed.i", 4, "*another offset*" },
  { "rotate", "[[1], [2]]", "Array: Object", 2, "*another kind*" },
  { "large", "3", "Hub:write", 4, "*another offset*" },
};

static void
test_wrong_offsets (void)
{
  const SgEntry entry = { .title = "Phase" };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (SgMachine) machine = load (faults[i].method, "low tier", faults[i].arguments);
      const SgGraph *graph = machine->graph;
      g_autoptr (GHashTable) moved = g_hash_table_new (NULL, NULL);
      g_autoptr (SgRunResult) result = NULL;
      g_autofree char *verdict = NULL;

      for (SgGraalNode node = { graph, 0 }; node.index < graph->n_nodes; node.index++)
        if (g_strcmp0 (sg_graal_node_get_text (node, "location"), faults[i].location) == 0)
          {
            SgGraalNode address = { graph, sg_graal_node_get_input (node, "address") };
            SgValue *displacement =
                (SgValue *) sg_graal_node_get_property (address, "displacement");

            if (g_hash_table_add (moved, displacement))
              displacement->integer += faults[i].distance;
          }

      sg_machine_run (machine, NULL);
      sg_run_test_assert_result (machine, SG_RUN_UNSUPPORTED, faults[i].message);
      g_assert_cmpuint (machine->violations->len, ==, 1);

      result = sg_run_result_new_for_machine (&entry, machine);
      verdict = sg_run_result_accuse (result);
      g_assert_true (g_str_has_prefix (verdict, "Memory is first accessed wrongly"));
    }
}

/* The result is 1000 times the first element before a loop, plus that element after it. Rewired to
 * the start, the last read must look back past all that the loop wrote. */
static void
test_late_read (void)
{
  g_autoptr (SgMachine) machine = load ("stale", "mid tier", "[3, 4];20000");
  SgGraalNode node = { machine->graph, sg_run_test_find_node (machine, "Return").node };
  const char *result = "3003";
  SgIndexes edges;
  guint64 n_steps;

  node.index = sg_graal_node_get_input (node, "result");
  edges = sg_graph_get_incoming (node.graph, sg_graal_node_get_input (node, "y"));
  for (guint i = 0; i < edges.n_items; i++)
    if (g_str_equal (node.graph->edges[edges.items[i]].port, "lastLocationAccess"))
      ((SgEdge *) &node.graph->edges[edges.items[i]])->from = sg_graph_find_start (node.graph);

  sg_machine_run (machine, NULL);
  sg_run_test_assert_result (machine, SG_RUN_RETURNED, result);
  n_steps = machine->n_steps;

  for (guint64 back = 1; back < n_steps; back *= 19)
    {
      sg_machine_rewind (machine, n_steps - back);
      while (sg_machine_step (machine, NULL))
        continue;
      sg_run_test_assert_result (machine, SG_RUN_RETURNED, result);
      g_assert_cmpuint (machine->n_steps, ==, n_steps);
    }
}

static char *
describe_next (SgMachine *machine)
{
  SgPlace place = machine->next;
  g_autofree char *value =
      sg_machine_step (machine, NULL) ? sg_machine_summarize (machine, place) : NULL;

  return g_strdup_printf ("%u %s", place.node, value ?: "");
}

/* Also in the middle of an allocation, and while a lock is held. */
static void
test_step_back (void)
{
  static const char *const calls[][2] = { { "fields", "2" },
                                          { "reenter", "[1];2" },
                                          { "grid", "2" } };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (SgMachine) machine = load (calls[i][0], "low tier", calls[i][1]);
      g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func (g_free);

      for (sg_machine_start (machine); machine->status == SG_RUN_READY;)
        g_ptr_array_add (steps, describe_next (machine));
      g_assert_cmpint (machine->status, ==, SG_RUN_RETURNED);

      for (guint j = steps->len; j-- > 0;)
        {
          g_autofree char *again = NULL;

          sg_machine_rewind (machine, j);
          g_assert_cmpstr (again = describe_next (machine), ==, steps->pdata[j]);
        }
    }
}

static void
test_past (void)
{
  enum
  {
    SIZE = 64,
    N_MOMENTS = 5
  };
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GArray) moments = g_array_new (FALSE, FALSE, sizeof (guint64));
  gsize array = sg_java_heap_add_array (heap, "byte[]", SG_JAVA_BYTE, SIZE);
  guint8 now[SIZE] = { 0 };
  guint8 then[N_MOMENTS][SIZE] = { 0 };
  guint64 times[N_MOMENTS];

  heap->past.n_watched = heap->words->len;
  for (guint i = 0; i < N_MOMENTS; i++)
    times[i] = ++heap->past.clock;

  for (guint i = 0; i < 50000; i++)
    {
      gsize size = 1 << g_rand_int_range (rand, 0, 4);
      gsize offset = g_rand_int_range (rand, 0, SIZE - 7);
      guint which = g_rand_int_range (rand, 0, N_MOMENTS);
      guint64 pattern = (guint64) g_rand_int (rand) << 32 | g_rand_int (rand);
      guint64 expected = 0;

      sg_java_heap_set_bytes (heap, array, offset, size, pattern);
      pattern = GUINT64_TO_LE (pattern);
      memcpy (now + offset, &pattern, size);

      memcpy (&expected, then[which] + offset, 8);
      g_assert_cmphex (sg_java_heap_get_bytes (heap, array, offset, 8, times[which]), ==,
                       GUINT64_FROM_LE (expected));

      /* The first moment is never taken anew, and the later ones ever more often. */
      if (g_rand_int_range (rand, 0, 1 << 4 * (N_MOMENTS - 1 - which)) == 0 && which > 0)
        {
          times[which] = ++heap->past.clock;
          memcpy (then[which], now, SIZE);
        }
      if (sg_java_past_is_pruning_due (&heap->past))
        sg_java_past_prune (
            &heap->past, g_array_append_vals (g_array_set_size (moments, 0), times, N_MOMENTS), 0);
    }

  g_assert_cmpuint (sg_java_past_get_size (&heap->past), <, 1 << 15);
}

static void
add_sample_tests (const char *group, const char *folder)
{
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (strstr (name, ".bgv") != NULL)
      {
        g_autofree char *test = g_strdup_printf ("/graal/memory/%s/%s", group, name);

        g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_sample,
                                   g_free);
      }
}

void
sg_add_memory_tests (void)
{
  g_autofree char *folder = sg_test_source_path (SAMPLES);

  g_test_add_func ("/graal/memory/past", test_past);
  g_test_add_func ("/graal/memory/late-read", test_late_read);
  g_test_add_func ("/graal/memory/step-back", test_step_back);
  g_test_add_func ("/graal/memory/wrong-offsets", test_wrong_offsets);
  g_test_add_data_func ("/graal/memory/corpus/g1", "g1", test_corpus);
  g_test_add_data_func ("/graal/memory/corpus/serial-wide", "serial-wide", test_corpus);
  add_sample_tests ("sample", folder);
  add_sample_tests ("more", g_getenv ("SEAGLASS_MEMORY_DUMPS"));
}
