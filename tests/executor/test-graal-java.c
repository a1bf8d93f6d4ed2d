/* Ordinary Java: strings, static fields, the JDK's intrinsics and frame states. */

#include "config.h"

#include "executor/graal/sg-java-literal.h"
#include "executor/graal/sg-java-printer.h"
#include "executor/graal/sg-java-string.h"
#include "parser/sg-open.h"
#include "tests/executor/sg-run-test.h"

#define FOLDER "tests/executor/java/library/"
#define DUMP FOLDER "graalvm-23.bgv.gz"

/* From a compiler that runs as Java code, and so writes what its constants hold. */
#define CONSTANTS FOLDER "constants.bgv.gz"

typedef struct
{
  const char *expected;
  const char *row;
  guint n_runs;
  guint n_returned;
} Tally;

static void
tally_cb (SgRunResult *owned, gpointer user_data)
{
  g_autoptr (SgRunResult) result = owned;
  g_autoptr (GString) text = g_string_new (result->result);
  gboolean has_returned = result->status == SG_RUN_RETURNED;
  Tally *tally = user_data;

  g_string_replace (text, "\n", "\\n", 0);
  tally->n_runs++;
  tally->n_returned += has_returned;
  if (has_returned ? !g_str_equal (text->str, tally->expected) || result->differs ||
                         result->violations->len > 0
                   : result->status != SG_RUN_UNSUPPORTED || result->violations->len > 0)
    g_test_fail_printf ("%s, in %s: %s", tally->row, result->entry->title, text->str);
}

/* @row has a method, its arguments and the JVM's result. */
static void
run_row (Tally *tally, SgRunRequest request, const char *row)
{
  g_auto (GStrv) cells = g_strsplit (row, "\t", 3);
  g_auto (GStrv) arguments = g_strsplit (cells[1], ";", -1);
  g_autoptr (GError) error = NULL;

  request.arguments = arguments;
  request.limits = SG_RUN_LIMITS_DEFAULT;
  tally->row = row;
  tally->expected = cells[2];
  sg_graal_run_phases (&request, tally_cb, tally, NULL, &error);
  g_assert_no_error (error);
}

static GStrv
read_rows (const char *path)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  text[strlen (text) - 1] = '\0';
  return g_strsplit (text, "\n", -1);
}

static const SgEntry *
find_latest (SgDocument *document, const char *name)
{
  g_autofree char *part = g_strdup_printf ("Library.%s(", name);

  for (guint i = sg_document_get_n_graphs (document); i-- > 0;)
    if (strstr (sg_document_get_graph_entry (document, i)->parent->title, part) != NULL)
      return sg_document_get_graph_entry (document, i);

  return NULL;
}

static Tally
run_library (const char *relative)
{
  g_autofree char *table = sg_test_source_path (FOLDER "expected.tsv");
  g_autofree char *path = sg_test_source_path (relative);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_auto (GStrv) rows = read_rows (table);
  Tally tally = { 0 };

  sg_library_add_document (library, document);
  for (guint i = 0; rows[i] != NULL; i++)
    {
      g_autofree char *name = g_strndup (rows[i], strcspn (rows[i], "\t"));
      SgEntryRef source = { document, find_latest (document, name) };

      if (source.entry != NULL)
        run_row (&tally, (SgRunRequest){ source, library }, rows[i]);
    }

  g_test_message ("%u of %u runs return", tally.n_returned, tally.n_runs);
  return tally;
}

static void
test_library (void)
{
  g_assert_cmpuint (run_library (DUMP).n_returned, >=, 323);
}

static void
test_constants (void)
{
  g_autoptr (SgMachine) opaque = sg_run_test_load (DUMP, "Library.verbose(int)", "1");
  g_autoptr (SgMachine) whole = sg_run_test_load (CONSTANTS, "Library.verbose(int)", "1");
  Tally tally = run_library (CONSTANTS);

  g_assert_cmpuint (tally.n_runs, >, 0);
  g_assert_cmpuint (tally.n_returned, ==, tally.n_runs);

  sg_machine_run (opaque, NULL);
  sg_run_test_assert_result (opaque, SG_RUN_UNSUPPORTED, "*constant object*not in the dump*");
  sg_machine_run (whole, NULL);
  sg_run_test_assert_result (
      whole, SG_RUN_RETURNED,
      "0123456789012345678901234567890123456789012345678901234567890123456789");
}

/* Only the property “toString” has all of a long string. */
static void
test_cut_constant (void)
{
  g_autofree char *path = sg_test_source_path (CONSTANTS);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) packed = G_INPUT_STREAM (g_file_read (file, NULL, NULL));
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) plain = g_converter_input_stream_new (packed, G_CONVERTER (gzip));
  g_autofree char *data = g_malloc (1 << 24);
  g_autofree char *altered = NULL;
  g_autofree char *graph = NULL;
  g_autoptr (SgDocument) document = NULL;
  g_autoptr (SgTestRun) run = NULL;
  gsize size = 0;
  char *key = data;

  g_assert_true (g_input_stream_read_all (plain, data, 1 << 24, &size, NULL, NULL));
  while ((key = memmem (key, data + size - key, "\010toString", 9)) != NULL)
    key[1] = 'T';

  altered = sg_test_write_scratch ("cut.bgv", data, size);
  document = sg_test_open (altered);
  graph = g_strdup_printf ("--graph=%u", find_latest (document, "verbose")->graph_index);
  run = sg_test_run_cli (NULL, "run", altered, graph, "--arg=1", NULL);
  g_assert_true (g_pattern_match_simple ("Unsupported*constant object*", run->out));
}

static void
test_shop (void)
{
  g_autofree char *folder = sg_test_need_corpus ("bgv/shop");
  g_autoptr (GPtrArray) paths = folder != NULL ? sg_open_list_folder (folder, NULL, NULL) : NULL;
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_auto (GStrv) statics = g_strsplit ("Shop.counter=0", " ", -1);
  g_autofree char *table = NULL;
  g_auto (GStrv) rows = NULL;
  Tally tally = { 0 };

  if (paths == NULL)
    return;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (SgDocument) document = sg_test_open (paths->pdata[i]);

      sg_library_add_document (library, document);
    }

  rows = read_rows (table = g_build_filename (folder, "expected.tsv", NULL));
  for (guint i = 1; rows[i] != NULL; i++)
    {
      g_autofree char *path =
          g_strdup_printf ("%s/%.*s.bgv.gz", folder, (int) strcspn (rows[i], "\t"), rows[i]);
      g_autoptr (SgDocument) document = sg_test_open (path);
      SgEntryRef source = { document, sg_document_get_graph_entry (document, 0) };

      run_row (&tally, (SgRunRequest){ source, library, .statics = statics }, rows[i]);
    }

  g_test_message ("%u of %u runs return", tally.n_returned, tally.n_runs);
  g_assert_cmpuint (tally.n_runs, ==, 715);
  g_assert_cmpuint (tally.n_returned, >=, 566);
}

static void
assert_every_phase (const char *row, const char *setting)
{
  g_autofree char *path = sg_test_source_path (DUMP);
  g_autofree char *name = g_strndup (row, strcspn (row, "\t"));
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgLibrary) library = sg_library_new ();
  g_auto (GStrv) statics = g_strsplit (setting, ";", -1);
  SgEntryRef source = { document, find_latest (document, name) };
  Tally tally = { 0 };

  sg_library_add_document (library, document);
  run_row (&tally, (SgRunRequest){ source, library, .statics = statics }, row);
  g_assert_cmpuint (tally.n_returned, ==, 5);
}

static void
test_statics (void)
{
  g_autoptr (SgMachine) machine = sg_run_test_load (DUMP, "Library.count(int)", "4");
  g_autoptr (SgPrompt) question = NULL;

  assert_every_phase ("count\t4\t7", "text.Library.total=3");
  assert_every_phase ("count\t4\t9", "Library.total=3;Library.total=5;brary.total=6");
  assert_every_phase ("label\t4\t7", "Library.prefix=\"a=€\"");

  sg_machine_run (machine, NULL);
  sg_run_test_assert_result (machine, SG_RUN_UNSUPPORTED,
                             "*text.Library.total is not in the dump*");

  sg_machine_set_asks (machine, TRUE);
  g_assert_cmpint (sg_machine_run (machine, NULL), ==, SG_RUN_WAITING);
  question = sg_machine_dup_question (machine);
  g_assert_cmpstr (question->static_name, ==, "text.Library.total");
  g_assert_false (sg_machine_answer (machine, "many", NULL));
  g_assert_true (sg_machine_answer (machine, "10", NULL));

  /* Each run starts from the answer, and not from what the last one left. */
  for (guint i = 0; i < 2; i++)
    {
      sg_machine_run (machine, NULL);
      sg_run_test_assert_result (machine, SG_RUN_RETURNED, "14");
    }

  sg_graal_machine_set_statics (SG_GRAAL_MACHINE (machine),
                                (const char *[]){ "Library.total=x", NULL });
  sg_machine_run (machine, NULL);
  sg_run_test_assert_result (machine, SG_RUN_ERROR, "*total: “x” is not a value of type int*");
}

static void
test_named_classes (void)
{
  assert_every_phase ("corners\t{sides=3}\t3", "");
  assert_every_phase ("corners\ttext.Library$Circle{sides=3}\t-1", "");
  assert_every_phase ("corners\tLibrary$Circle {}\t-1", "");
  assert_every_phase ("corners\tCircle{}\t-1", "");
}

static void
test_identity_hash (void)
{
  g_autoptr (SgMachine) machine = sg_run_test_load (DUMP, "Library.identity(Object)", "{}");
  g_autofree char *result = NULL;
  g_autofree char *row = NULL;

  g_assert_cmpint (sg_machine_run (machine, NULL), ==, SG_RUN_RETURNED);
  result = sg_machine_describe_result (machine);
  g_assert_cmpstr (result, !=, "0");
  assert_every_phase (row = g_strconcat ("identity\t{}\t", result, NULL), "");
}

static void
test_frame_state (void)
{
  /* In the second graph the object is virtual, and only the state needs the value of its field. */
  const char *after_store = "Deoptimized: UnreachedCode\n"
                            "  Library.rare(int[], long), line *, bytecode 23\n"
                            "    local 0 = [1, 2]\n"
                            "    local 1 = -1\n"
                            "    local 3 = text.Library$Shape{sides=6}\n"
                            "    stack 0 = 7\n"
                            "    stack 1 = 1\n";
  const char *at_start = "Deoptimized: *bytecode 0\n    local 0 = [1, 2]\n    local 1 = -1\n";
  g_autofree char *path = sg_test_source_path (DUMP);
  g_autoptr (SgDocument) document = sg_test_open (path);
  guint last = find_latest (document, "rare")->graph_index;

  for (guint i = last - 4; i <= last; i++)
    {
      g_autofree char *graph = g_strdup_printf ("--graph=%u", i);
      g_autoptr (SgTestRun) run =
          sg_test_run_cli (NULL, "run", path, graph, "--arg=[1, 2]", "--arg=-1", NULL);

      /* Once guards float, this one comes before the store, and so has the method's first state. */
      g_assert_true (g_pattern_match_simple (i < last - 2 ? after_store : at_start, run->out));
    }
}

/* Early releases list the values of a state in another order. */
static void
test_early_frame_state (void)
{
  g_autoptr (SgMachine) machine =
      sg_run_test_load ("tests/executor/java/openjdk-11.bgv.gz", "Methods.longExact(long, int)",
                        "9223372036854775807;45");
  g_autoptr (GPtrArray) states = NULL;
  const SgFrameState *state;

  g_assert_cmpint (sg_machine_run (machine, NULL), ==, SG_RUN_DEOPTIMIZED);
  states = sg_machine_list_frame_states (machine);
  state = states->pdata[states->len - 1];
  g_assert_cmpstr (state->slots[SG_SLOT_LOCAL]->pdata[0], ==, "9223372036854775807");
  g_assert_cmpstr (state->slots[SG_SLOT_STACK]->pdata[2], ==, "-45");
}

static void
test_virtual_breakpoint (void)
{
  g_autofree char *path = sg_test_source_path (DUMP);
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph =
      sg_test_load (document, find_latest (document, "nested")->graph_index - 3);
  g_autoptr (SgGraalSignature) signature = sg_graal_signature_new (graph);
  g_autoptr (SgMachine) machine = SG_MACHINE (sg_graal_machine_new (graph, signature, NULL));
  g_autoptr (SgDebugger) debugger = sg_debugger_new (machine);
  SgBreakpoint inner = { sg_run_test_find_node (machine, "VirtualArray(1)") };

  g_assert_true (sg_debugger_add_breakpoint (debugger, &inner));
  g_assert_cmpint (sg_debugger_call (debugger, NULL), ==, SG_PAUSE_BREAKPOINT);
  g_assert_true (sg_place_equal (machine->next, sg_run_test_find_node (machine, "Alloc ")));

  sg_debugger_delete_breakpoint (debugger, inner.place);
  g_assert_cmpint (sg_debugger_call (debugger, NULL), ==, SG_PAUSE_ENDED);
  sg_debugger_restart (debugger);
  g_assert_cmpint (sg_debugger_run_to (debugger, inner.place, NULL), ==, SG_PAUSE_ARRIVED);
}

/* What @typed prints as, or why it is refused. */
static char *
echo (const char *class_name, const char *typed)
{
  G_GNUC_UNUSED g_autoptr (SgJavaNames) names = sg_java_names_ref ();
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  g_autoptr (GError) error = NULL;
  GString *text;
  SgJavaValue value;

  if (!sg_java_parse_literal (heap, sg_java_intern_class (class_name), NULL, NULL, typed, &value,
                              &error))
    return g_strdup (error->message);

  text = g_string_new (NULL);
  sg_java_print (heap, sg_java_type_from_name (class_name), value, G_MAXSIZE, text);
  if (value.kind == SG_KIND_REFERENCE && !sg_java_is_string (class_name))
    g_string_append_printf (text, " %s", sg_java_heap_get (heap, value.reference)->class_name);

  return g_string_free (text, FALSE);
}

static void
test_literals (void)
{
  static const char *const cases[][3] = {
    { "java.lang.String", "\ufeff \"a, b}\" \r\n", "\"a, b}\"" },
    { "java.lang.String", "\" größe €😀\"", "\" größe €😀\"" },
    { "java.lang.String", "\"\\t\\\"\\\\\\u20ac\\101\\0\\s\"", "\"\\t\\\"\\\\€A\\u0000 \"" },
    { "java.lang.String", "\"\\ud83d\\ude00\\ud83d\"", "\"😀\\ud83d\"" },
    { "java.lang.String", "\"C:\\users\"", "A backslash starts an escape*" },
    { "java.lang.String", "\"abc\\", "A backslash starts an escape*" },
    { "java.lang.String", "“abc”", "*curly quotes*" },
    { "java.lang.String", "abc", "*in double quotes*" },
    { "java.lang.String", "12", "*in double quotes*" },
    { "java.lang.String", "\"abc", "*in double quotes*" },
    { "char", "'\\t'", "\t" },
    { "char", "'\\''", "'" },
    { "char", "'\\'", "\\" },
    { "char", "‘a’", "*curly quotes*" },
    { "java.lang.Object", "5", "5 java.lang.Integer" },
    { "java.lang.Object", "5L", "5 java.lang.Long" },
    { "java.lang.Object", "5.0", "5.0 java.lang.Double" },
    { "java.lang.Object", "[1, \"{\", true]", "[1, \"{\", true] java.lang.Object[]" },
    { "java.lang.Object", "int[]{1, 2}", "[1, 2] int[]" },
    { "java.lang.CharSequence", "\"a\"", "\"a\" java.lang.String" },
    { "java.util.List", "\"a\"", "*is not a value of type java.util.List*" },
    { "int[]", "long[]{1}", "*is not a value of type int[]*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = echo (cases[i][0], cases[i][1]);

      if (!g_pattern_match_simple (cases[i][2], text))
        g_assert_cmpstr (text, ==, cases[i][2]);
    }
}

static void
test_strings_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  static const gunichar2 ranges[] = { 0, 0x20, 0x50, 0xf0, 0xd7f0, 0xdbf0, 0xdc00, 0xffe0 };

  for (guint round = 0; round < 500; round++)
    {
      G_GNUC_UNUSED g_autoptr (SgJavaNames) names = sg_java_names_ref ();
      g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
      g_autoptr (GArray) chars = sg_java_chars_new ();
      g_autoptr (GArray) read = sg_java_chars_new ();
      g_autoptr (GString) printed = g_string_new (NULL);
      SgJavaValue value;
      SgJavaText text;

      for (guint i = 0; i < round % 9; i++)
        sg_java_chars_append_code_point (
            chars, ranges[g_rand_int_range (random, 0, G_N_ELEMENTS (ranges))] +
                       g_rand_int_range (random, 0, 0x20));

      value = sg_java_reference (sg_java_string_new (heap, chars));
      sg_java_print (heap, SG_JAVA_OBJECT, value, G_MAXSIZE, printed);
      g_assert_true (sg_java_parse_literal (heap, sg_java_intern_class ("java.lang.String"), NULL,
                                            NULL, printed->str, &value, NULL));
      g_assert_true (sg_java_text_init (&text, heap, value.reference));
      sg_java_chars_append_text (read, heap, &text, 0, text.length);
      g_assert_cmpmem (read->data, 2 * read->len, chars->data, 2 * chars->len);
    }
}

void
sg_add_java_tests (void)
{
  g_test_add_func ("/graal/java/library", test_library);
  g_test_add_func ("/graal/java/constants", test_constants);
  g_test_add_func ("/graal/java/cut-constant", test_cut_constant);
  g_test_add_func ("/graal/java/shop", test_shop);
  g_test_add_func ("/graal/java/statics", test_statics);
  g_test_add_func ("/graal/java/named-classes", test_named_classes);
  g_test_add_func ("/graal/java/identity-hash", test_identity_hash);
  g_test_add_func ("/graal/java/frame-state", test_frame_state);
  g_test_add_func ("/graal/java/early-frame-state", test_early_frame_state);
  g_test_add_func ("/graal/java/virtual-breakpoint", test_virtual_breakpoint);
  g_test_add_func ("/graal/java/literals", test_literals);
  g_test_add_func ("/graal/java/strings-read-back", test_strings_read_back);
}
