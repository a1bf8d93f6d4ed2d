/* Small graphs that no compiler would make, and the machine's notations. */

#include "config.h"

#include "executor/graal/sg-graal-stamp.h"
#include "executor/graal/sg-java-classes.h"
#include "executor/graal/sg-java-literal.h"
#include "executor/graal/sg-java-printer.h"
#include "tests/executor/sg-run-test.h"
#include "tests/support/sg-bgv-writer.h"

#define START(next)                                                                                \
  {                                                                                                \
    0, "StartNode", NULL, FALSE, NULL, NULL, "next=" #next                                         \
  }
#define PARAMETER                                                                                  \
  {                                                                                                \
    1, "ParameterNode", NULL, FALSE, "stamp=i32;index=0"                                           \
  }
#define RETURN(id, result)                                                                         \
  {                                                                                                \
    id, "ReturnNode", NULL, TRUE, NULL, "result:Value=" #result                                    \
  }
#define FLOATING(id, class, properties, inputs)                                                    \
  {                                                                                                \
    id, class, NULL, FALSE, properties, inputs                                                     \
  }
#define FIXED(id, class, properties, inputs, next)                                                 \
  {                                                                                                \
    id, class, NULL, TRUE, properties, inputs, next                                                \
  }

typedef struct
{
  const char *name;
  SgRunStatus status;
  const char *result;
  SgBgvTestNode nodes[8];
} Case;

/* Each is run with the argument 7. */
static const Case cases[] = {
  { "missing-input",
    SG_RUN_ERROR,
    "Node 2 Add: *missing*“y”",
    { START (3), PARAMETER, FLOATING (2, "AddNode", "stamp=i32", "x:Value=1 y:Value=-1"),
      RETURN (3, 2) } },
  { "cycle",
    SG_RUN_ERROR,
    "Node ? Not: *cycle*",
    { START (4), FLOATING (2, "NotNode", "stamp=i32", "value:Value=3"),
      FLOATING (3, "NotNode", "stamp=i32", "value:Value=2"), RETURN (4, 2) } },
  { "missing-stamp",
    SG_RUN_ERROR,
    "Node 2 Not: *“stamp”*",
    { START (3), PARAMETER, FLOATING (2, "NotNode", NULL, "value:Value=1"), RETURN (3, 2) } },
  { "wrong-type",
    SG_RUN_ERROR,
    "Node 2 ArrayLength: *wrong type",
    { START (2), PARAMETER, FIXED (2, "ArrayLengthNode", "stamp=i32", "array:Value=1", "next=3"),
      RETURN (3, 2) } },
  { "integers-as-reals",
    SG_RUN_ERROR,
    "Node 2 *wrong type",
    { START (3), PARAMETER,
      FLOATING (2, "FloatEqualsNode", "unorderedIsTrue=true", "x:Value=1 y:Value=1"),
      RETURN (3, 2) } },
  { "used-before-it-ran",
    SG_RUN_ERROR,
    "Node 3 Return: *no value yet",
    { START (3), PARAMETER,
      FIXED (2, "SignedDivNode", "stamp=i32", "x:Value=1 y:Value=1", "next=3"), RETURN (3, 2) } },
  { "floating-successor", SG_RUN_ERROR, "Node 1 *not a fixed node", { START (1), PARAMETER } },
  { "end-without-merge",
    SG_RUN_ERROR,
    "Node 2 *“merge”",
    { START (2), FIXED (2, "EndNode", NULL, NULL, NULL) } },
  { "short-phi",
    SG_RUN_ERROR,
    "Node 4 *“values”",
    { START (2), FIXED (2, "EndNode", NULL, NULL, NULL),
      FIXED (3, "MergeNode", NULL, "ends:Association=[2]", "next=5"),
      FLOATING (4, "ValuePhiNode", "stamp=i32", "merge:Association=3 values:Value=[]"),
      RETURN (5, 4) } },
  { "unknown-class",
    SG_RUN_UNSUPPORTED,
    "Node 2 Novel: *NovelNode",
    { START (2), FIXED (2, "NovelNode", "stamp=i32", NULL, "next=3"), RETURN (3, 2) } },
  { "unused-unknown-class",
    SG_RUN_RETURNED,
    "7",
    { START (3), PARAMETER, FLOATING (2, "NovelNode", "stamp=i32", NULL), RETURN (3, 1) } },
  { "empty", SG_RUN_UNSUPPORTED, "*", { START (-1) } },
  { "endless",
    SG_RUN_LIMIT,
    "*limit on steps, 1000",
    { START (2), FIXED (2, "EndNode", NULL, NULL, NULL),
      FIXED (3, "LoopBeginNode", NULL, "ends:Association=[2]", "next=4"),
      FIXED (4, "LoopEndNode", "endIndex=0", "loopBegin:Association=3", NULL) } },
  { "unused-floating-guard",
    SG_RUN_DEOPTIMIZED,
    "UnreachedCode",
    { START (4), PARAMETER, FLOATING (2, "IntegerEqualsNode", NULL, "x:Value=1 y:Value=1"),
      FLOATING (3,
                "GuardNode",
                "negated=true;reason=UnreachedCode",
                "anchor:Anchor=0 condition:Condition=2"),
      RETURN (4, 1) } },
  { "guard-off-the-path",
    SG_RUN_RETURNED,
    "7",
    { START (4), PARAMETER, FLOATING (2, "IntegerEqualsNode", NULL, "x:Value=1 y:Value=1"),
      FLOATING (3, "GuardNode", "negated=true", "anchor:Anchor=6 condition:Condition=2"),
      FIXED (4, "IfNode", NULL, "condition:Condition=2", "trueSuccessor=5 falseSuccessor=6"),
      RETURN (5, 1), FIXED (6, "BeginNode", NULL, NULL, "next=7"), RETURN (7, 1) } },
  { "huge-array",
    SG_RUN_LIMIT,
    "Node 2 *512*",
    { START (2), FLOATING (1, "ConstantNode", "stamp=i32;value=int[2147483647|0x7fffffff]", NULL),
      FIXED (2, "NewArrayNode", "stamp=a!# [J", "length:Value=1", "next=3"), RETURN (3, 2) } },
  { "constant-without-bits",
    SG_RUN_RETURNED,
    "-12",
    { START (2), FLOATING (1, "ConstantNode", "stamp=i64;rawvalue=-12", NULL), RETURN (2, 1) } },
  { "constant-object",
    SG_RUN_UNSUPPORTED,
    "*not in the dump",
    { START (2), FLOATING (1, "ConstantNode", "stamp=a!# java.lang.String;value=Object[x]", NULL),
      RETURN (2, 1) } },
};

static void
test_graph (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (SgBgvWriter) writer = sg_bgv_writer_new (7);
  g_autofree char *path = NULL;
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgGraph) graph = NULL;
  g_autoptr (SgGraalSignature) signature = NULL;
  g_autoptr (SgGraalMachine) machine = NULL;
  guint n_nodes = 0;

  while (n_nodes < G_N_ELEMENTS (test->nodes) && test->nodes[n_nodes].class_name != NULL)
    n_nodes++;

  sg_bgv_write_graph (writer, test->name, test->nodes, n_nodes);
  path = sg_bgv_writer_save (writer, "graph.bgv");
  document = sg_test_open (path);
  graph = sg_test_load (document, 0);
  signature = sg_graal_signature_new (graph);

  machine = sg_graal_machine_new (graph, signature, NULL);
  sg_graal_machine_set_arguments (machine, (const char *[]){ "7", NULL });
  sg_machine_set_limits (SG_MACHINE (machine), (SgRunLimits){ 1000, 10 });
  sg_machine_run (SG_MACHINE (machine), NULL);
  sg_run_test_assert_result (SG_MACHINE (machine), test->status, test->result);
}

static void
test_stamps (void)
{
  static const struct
  {
    const char *text;
    double admitted;
    double refused;
  } stamps[] = {
    { "i32 [-5]", -5, 5 },
    { "i32 [-8 - -2]", -2, -1 },
    { "i32 [0 - 6] bits:0...0xx0", 4, 3 },
    { "i32 bits:x...x001", -7, 5 },
    { "i8 [-64 - -1] bits:11xxxx1x", -2, -3 },
    { "i64 [-9 - 9] {!=0}", 9, 0 },
    { "i32 ⇊0000000080000001 ⇈00000000fffffffd", -3, -1 },
    { "f64! [-Infinity - 0.5]", 0.5, 0.75 },
    { "f32!", 1, __builtin_nan ("") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (stamps); i++)
    {
      SgGraalStamp stamp = sg_graal_stamp_parse (stamps[i].text);
      SgJavaValue admitted = { .real = stamps[i].admitted };
      SgJavaValue refused = { .real = stamps[i].refused };

      if (stamp.kind == SG_KIND_INTEGER)
        {
          admitted.integer = (gint64) stamps[i].admitted;
          refused.integer = (gint64) stamps[i].refused;
        }

      g_assert_true (sg_graal_stamp_admits (&stamp, admitted));
      g_assert_false (sg_graal_stamp_admits (&stamp, refused));
    }
}

static void
test_literals (void)
{
  static const char *const literals[][3] = {
    { "int", "\xef\xbb\xbf 1_000\r\n", "1000" },
    { "int", "0xffffffff", "-1" },
    { "int", "2147483648", NULL },
    { "int", "1.5", NULL },
    { "int", "", NULL },
    { "long", "-5L", "-5" },
    { "byte", "128", NULL },
    { "boolean", "1", "true" },
    { "boolean", "2", NULL },
    { "char", "' '", " " },
    { "char", "\\u0041", "A" },
    { "char", "97", "a" },
    { "char[]", "[7, ',', é]", "[7, ,, é]" },
    { "float", "0.1f", "0.1" },
    { "double", "-Infinity", "-Infinity" },
    { "int[][]", "[[1,2] , null,[]]", "[[1, 2], null, []]" },
    { "int[]", "[1, 2", NULL },
    { "int[]", "[1] 2", NULL },
    { "java.lang.Long", "3", "3" },
    { "a.Link", "{ next: {x=2}, x = 0 }", "a.Link{next=a.Link{x=2}}" },
    { "a.Link", "{y=1}", NULL },
    { "java.awt.Point", "{x=1}", "java.awt.Point{x=1}" },
  };
  const SgJavaField x = { "a.Link.x", "int", SG_JAVA_INT };
  const SgJavaField next = { "a.Link.next", "a.Link", SG_JAVA_OBJECT };
  g_autoptr (SgJavaNames) names G_GNUC_UNUSED = sg_java_names_ref ();
  g_autoptr (GHashTable) fields = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();

  g_hash_table_insert (fields, (gpointer) "x", (gpointer) &x);
  g_hash_table_insert (fields, (gpointer) "next", (gpointer) &next);

  for (guint i = 0; i < G_N_ELEMENTS (literals); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      SgJavaValue value;

      if (sg_java_parse_literal (heap, literals[i][0], fields, NULL, literals[i][1], &value,
                                 &error))
        sg_java_print (heap, sg_java_type_from_name (literals[i][0]), value, 100, text);

      g_assert_cmpstr (error == NULL ? text->str : NULL, ==, literals[i][2]);
    }
}

static void
test_deep_literal (void)
{
  g_autoptr (SgJavaNames) names G_GNUC_UNUSED = sg_java_names_ref ();
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  g_autoptr (GString) type = g_string_new ("int");
  g_autofree char *text = g_strnfill (65, '[');
  g_autoptr (GError) error = NULL;
  SgJavaValue value;

  for (guint i = 0; i < 65; i++)
    g_string_append (type, "[]");

  g_assert_false (sg_java_parse_literal (heap, type->str, NULL, NULL, text, &value, &error));
  g_assert_nonnull (strstr (error->message, "nested more than 64"));
}

static void
test_ambiguous_field (void)
{
  g_autoptr (SgJavaNames) names G_GNUC_UNUSED = sg_java_names_ref ();
  g_autoptr (GHashTable) fields = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  g_autoptr (GError) error = NULL;
  SgJavaValue value;

  g_hash_table_insert (fields, (gpointer) "x", NULL);

  g_assert_false (sg_java_parse_literal (heap, "a.Link", fields, NULL, "{x=1}", &value, &error));
  g_assert_nonnull (strstr (error->message, "package.Class.x"));
}

static void
test_subclasses (void)
{
  static const struct
  {
    const char *name;
    const char *ancestor;
    SgAnswer answer;
  } pairs[] = {
    { "java.lang.ArithmeticException", "java.lang.Exception", SG_ANSWER_YES },
    { "java.lang.ArithmeticException", "java.lang.Error", SG_ANSWER_NO },
    { "[[Ljava/lang/Integer;", "java.lang.Number[][]", SG_ANSWER_YES },
    { "[[I", "java.lang.Object[]", SG_ANSWER_YES },
    { "[I", "java.lang.Object[]", SG_ANSWER_NO },
    { "a.Cat", "java.lang.Integer", SG_ANSWER_NO },
    { "a.Cat", "a.Animal", SG_ANSWER_UNKNOWN },
  };
  g_autoptr (SgJavaNames) names G_GNUC_UNUSED = sg_java_names_ref ();

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_assert_cmpint (sg_java_is_subclass (sg_java_intern_class (pairs[i].name),
                                          sg_java_intern_class (pairs[i].ancestor)),
                     ==, pairs[i].answer);
}

void
sg_add_node_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/graal/graph/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_graph);
    }

  g_test_add_func ("/graal/stamps", test_stamps);
  g_test_add_func ("/graal/literals", test_literals);
  g_test_add_func ("/graal/deep-literal", test_deep_literal);
  g_test_add_func ("/graal/ambiguous-field", test_ambiguous_field);
  g_test_add_func ("/graal/subclasses", test_subclasses);
}
