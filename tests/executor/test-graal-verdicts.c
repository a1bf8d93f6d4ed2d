/* What a run on all phases concludes: it blames a real change, and nothing else. */

#include "config.h"

#include "executor/graal/sg-graal-machine.h"
#include "tests/executor/sg-run-test.h"
#include "tests/support/sg-bgv-writer.h"

#define CASES "tests/executor/java/packages/cases.bgv.gz"

#define AGREES "No difference*"
#define BLAMES "The result first changes in graph 1,*"
#define LAST_BITS "Inconclusive*last bits*"
#define NAN_BITS "Inconclusive*bits of a NaN*"

static void
collect_cb (SgRunResult *result, gpointer results)
{
  g_ptr_array_add (results, result);
}

/* Returns the first phase's result. The arguments are separated by semicolons. */
static char *
check_verdict (SgEntryRef source, const char *arguments, const char *expected)
{
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sg_run_result_free);
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_auto (GStrv) split = g_strsplit (arguments, ";", -1);
  SgRunRequest request = { source, library, split, SG_RUN_LIMITS_DEFAULT };
  g_autoptr (GError) error = NULL;
  g_autofree char *verdict = NULL;

  sg_library_add_document (library, source.document);
  if (!sg_graal_run_phases (&request, collect_cb, results, NULL, &error))
    {
      g_assert_cmpstr (error->message, ==, expected);
      return NULL;
    }

  verdict = sg_run_results_sum_up (results, NULL);
  if (!g_pattern_match_simple (expected, verdict))
    g_test_fail_printf ("%s (%s): %s", source.entry->parent->title, arguments, verdict);

  return g_strdup (((SgRunResult *) results->pdata[0])->result);
}

static void
test_packages (void)
{
  /* The results are the JVM's. NULL stands for one that depends on the processor. */
  static const char *const calls[][4] = {
    { ".namesakes(int)", "5", "51", AGREES },
    { ".overloads(int)", "5", "41", AGREES },
    { ".items(int)", "5", "316", AGREES },
    { ".nested(int)", "5", "10", AGREES },
    { ".spun(int)", "5", "24", AGREES },
    { ".fields(Item, Item)", "{x=1, y=2};{x=17179869184}", "7", AGREES },
    { ".fields(Item, Item)", "{y=2};{}", "2", AGREES },
    { ".fields(Item, Item)", "{z=2};{}", NULL, "This method uses no field named “z”" },
    { ".inherited(Cases$Derived)", "{id=4, extra=5}", "9", AGREES },
    { ".inherited(Cases$Derived)", "{shop.Cases$Base.id=4}", "4", AGREES },
    { ".newBox(int)", "5", "false", AGREES },
    { ".twoBoxes(int)", "5", "true", AGREES },
    { ".reboxed(Integer)", "5", "true", AGREES },
    { ".storedBits(int)", "0x7f800001", "2139095041", AGREES },
    { ".storedBits(int)", "0xffa00000", "-6291456", AGREES },
    { ".scaledBits(int)", "0x7f800001", NULL, NAN_BITS },
    { ".inverse(double)", "1923", NULL, LAST_BITS },
    { ".isInverse(double)", "1923", NULL, LAST_BITS },
    { ".inverse(double)", "4", "0.25", AGREES },
  };
  g_autofree char *path = sg_test_source_path (CASES);
  g_autoptr (SgDocument) document = sg_test_open (path);

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      SgEntryRef source = { document, sg_test_find_method (document, calls[i][0]) };
      g_autofree char *result = check_verdict (source, calls[i][1], calls[i][3]);

      if (calls[i][2] != NULL)
        g_assert_cmpstr (result, ==, calls[i][2]);
    }
}

/* A method that returns `log (x) OPERATOR constant`, whose constant a phase changes. */
typedef struct
{
  const char *class_name;
  const char *stamp;
  const char *argument;
  const char *constants[2];
  const char *verdict;
} Change;

static void
check_change (const Change *change)
{
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = NULL;
  g_autoptr (SgDocument) document = NULL;

  sg_bgv_write_group (writer, change->class_name);
  for (guint i = 0; i < G_N_ELEMENTS (change->constants); i++)
    {
      g_autofree char *constant = g_strconcat ("stamp=f64;rawvalue=", change->constants[i], NULL);
      const SgBgvTestNode nodes[] = {
        { 0, "jdk.graal.compiler.nodes.StartNode", NULL, FALSE, NULL, NULL, "next=5" },
        { 1, "ParameterNode", NULL, FALSE, "stamp=f64;index=0" },
        { 2, "UnaryMathIntrinsicNode", NULL, FALSE, "stamp=f64;operation=LOG", "value:Value=1" },
        { 3, "ConstantNode", NULL, FALSE, constant },
        { 4, change->class_name, NULL, FALSE, change->stamp, "x:Value=2 y:Value=3" },
        { 5, "ReturnNode", NULL, TRUE, NULL, "result:Value=4" },
      };

      sg_bgv_write_graph (writer, "Phase", nodes, G_N_ELEMENTS (nodes));
    }
  sg_bgv_write_close (writer);

  path = sg_bgv_writer_save (writer, "change.bgv");
  document = sg_test_open (path);
  g_free (check_verdict ((SgEntryRef){ document, sg_document_get_graph_entry (document, 0) },
                         change->argument, change->verdict));
}

/* log (2) is 0.6931471805599453. */
static void
test_slack (void)
{
  static const Change changes[] = {
    { "MulNode", "stamp=f64", "2", { "3.0", "3.0000000000000004" }, LAST_BITS },
    { "MulNode", "stamp=f64", "2", { "3.0", "3.0000000000001" }, BLAMES },
    { "SubNode", "stamp=f64", "2", { "0.693", "0.6930000000000001" }, LAST_BITS },
    { "SubNode", "stamp=f64", "2", { "0.693", "0.6930000001" }, BLAMES },
    { "SubNode", "stamp=f64", "2", { "0.6931471805599453", "0.6931471805599454" }, LAST_BITS },
    { "FloatLessThanNode", NULL, "2", { "0.6931471805599452", "0.6931471805599455" }, LAST_BITS },
    { "FloatLessThanNode", NULL, "2", { "0.6", "0.7" }, BLAMES },
    { "FloatEqualsNode", NULL, "2", { "0.6931471805599453", "0.6931471805599454" }, LAST_BITS },
    { "MulNode", "stamp=f64", "1", { "Infinity", "1.0" }, BLAMES },
    { "MulNode", "stamp=f64 [0.6931471805599454]", "2", { "1.0", "1.0" }, AGREES },
    { "MulNode", "stamp=f64 [0.7]", "2", { "1.0", "1.0" }, "A stamp is first violated*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    check_change (&changes[i]);
}

static void
test_method_keys (void)
{
  static const char *const names[][2] = {
    { "StructuredGraph:7{HotSpotMethod<Map.<init>(int, Object)>}", "Map.<init>(int, Object)" },
    { "StructuredGraph:7{HostedMethod<A.b -> AnalysisMethod<A.b -> HotSpotMethod<A.b(int)>>>}",
      "A.b(int)" },
    { "StructuredGraph:7{SubstrateMethod<A.b>}", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      SgProperty property = { "graph", { SG_VALUE_STRING, .string = names[i][0] } };
      SgGraph graph = { .properties = { &property, 1 } };

      g_assert_true (sg_graal_has_method_key (&graph, names[i][1]));
    }
}

static void
test_corpus_faults (void)
{
  static const char *const runs[][4] = {
    { "call-in-package", "--graph=5", "--arg=5", "16\n" },
    { "nested-method-name", "--graph=0", "--arg=3", "true\n" },
    { "inlined-field", "--graph=5", "--arg={x=1,y=2}", "3\n" },
    { "box-identity", "--all-graphs", "--arg=5", "*Returned false\nNo difference*" },
    { "signalling-nan", "--all-graphs", "--arg=0x7f800001", "*2139095041\nNo difference*" },
    { "pow", "--all-graphs", "--arg=1923", "*\nInconclusive: graph 4 *" },
  };
  g_autofree char *folder = sg_test_need_corpus ("faults");

  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s.bgv.gz", folder, runs[i][0]);
      g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "run", path, runs[i][1], runs[i][2], NULL);

      if (!g_pattern_match_simple (runs[i][3], run->out))
        g_assert_cmpstr (run->out, ==, runs[i][3]);
      g_assert_cmpint (run->status, ==, 0);
    }
}

void
sg_add_verdict_tests (void)
{
  g_test_add_func ("/graal/verdicts/packages", test_packages);
  g_test_add_func ("/graal/verdicts/slack", test_slack);
  g_test_add_func ("/graal/verdicts/method-keys", test_method_keys);
  g_test_add_func ("/graal/verdicts/corpus-faults", test_corpus_faults);
}
