#include "config.h"

#include <string.h>

#include "model/source/sg-frame.h"
#include "parser/bgv/sg-jvm-bytecode.h"
#include "tests/support/sg-test.h"

static void
assert_listed (const char *sample, const char *graph, const char *option, const char *expected)
{
  g_autofree char *folder = sg_test_source_path ("data/samples");
  g_autofree char *path = g_build_filename (folder, sample, NULL);
  g_autoptr (SgTestRun) run =
      sg_test_run_cli (NULL, "listing", path, "--graph", graph, "--sources", folder, option, NULL);

  g_assert_cmpint (run->status, ==, 0);
  if (strstr (run->out, expected) == NULL)
    g_assert_cmpstr (run->out, ==, expected);
}

static void
test_text (void)
{
  assert_listed ("collatz.bgv.gz", "3", "--hide-state",
                 "  B1  frequency 7.32 · loop depth 1  ← B0, B5\n"
                 "        // Collatz.java:17: while (n > 1) {\n"
                 "      6 LoopBegin\n"
                 "      7 = Phi 1, 40 : i64\n"
                 "      8 = Phi 3, 42 : i32\n"
                 "     13 = < 7, 12\n"
                 "     19 If 13 → true: B6 (14%), false: B2 (86%)\n");
  assert_listed ("collatz.bgv.gz", "3", NULL, " 6 LoopBegin  stateAfter 9\n");
  assert_listed ("collatz.bgv.gz", "3", "--bytecode", "   12: lrem  ⇒ 20\n");
  assert_listed ("shader.spv", "0", NULL, " 65 = VectorShuffle(0 1 2) 64, 64 : vec3<f32>\n");
  assert_listed ("shader.spv", "0", NULL, "B40  frequency ≈ 10 · loop depth 1  ← B5, B43\n");
  assert_listed ("network.onnx", "0", NULL, " 2 = Conv(3×3) 1, 12, 13  lines\n");
}

static void
test_json (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 3);
  g_autoptr (SgTestRun) run = NULL;
  g_autoptr (JsonNode) root = NULL;
  JsonArray *blocks;
  JsonObject *header;
  guint n_lines = 0;

  sg_test_use_decimal_comma (TRUE);
  run = sg_test_run_cli (NULL, "listing", path, "--graph=3", "--json", NULL);
  sg_test_use_decimal_comma (FALSE);
  root = sg_test_parse_json (run->out);
  blocks = json_node_get_array (root);
  header = json_array_get_object_element (blocks, 1);

  g_assert_cmpint (json_object_get_int_member (header, "block"), ==, 1);
  g_assert_cmpint (json_object_get_int_member (header, "loop_depth"), ==, 1);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (header, "frequency"), 7.32, 0.01);
  for (guint i = 0; i < json_array_get_length (blocks); i++)
    n_lines += json_array_get_length (
        json_object_get_array_member (json_array_get_object_element (blocks, i), "lines"));
  g_assert_cmpuint (n_lines, ==, graph->n_nodes);
}

static void
test_line_of_stack (void)
{
  const SgSourceLocation host = { "Map.java", "Java", 41, .is_host = TRUE };
  const SgSourceLocation guest = { "fib.rb", "Ruby", 3 };
  SgSourcePosition caller = { .n_locations = 1, .locations = &host };
  const SgSourcePosition root = { .n_locations = 1, .locations = &guest };
  const SgSourcePosition without_line = { .caller = &caller };

  g_assert_null (sg_frame_choose (NULL));
  g_assert_true (sg_frame_choose (&without_line) == &caller);
  caller.caller = &root;
  g_assert_true (sg_frame_choose (&without_line) == &root);
}

static char *
disassemble (const guint8 *code, guint size)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (SgInstruction));
  g_autofree guint8 *exact = g_memdup2 (code, size);
  GString *text = g_string_new (NULL);

  sg_jvm_disassemble (&(SgSymbol){ .code = exact, .code_size = size }, instructions, arena);
  for (guint i = 0; i < instructions->len; i++)
    g_string_append_printf (text, "%d %s; ", g_array_index (instructions, SgInstruction, i).bci,
                            g_array_index (instructions, SgInstruction, i).text);

  return g_string_free (text, FALSE);
}

static void
test_disassembly (void)
{
  static const guint8 code[] = "\x10\xff"
                               "\xaa\0"
                               "\0\0\0\x20\0\0\0\x05\0\0\0\x06\0\0\0\x10\0\0\0\x12"
                               "\xab\0\0\0"
                               "\0\0\0\x01\0\0\0\x01\xff\xff\xff\xfe\xff\xff\xff\xe8"
                               "\xc4\x84\x01\0\xff\0"
                               "\xb9\0\x07\x01\0"
                               "\xbc\x0a\xfe";
  g_autofree char *whole = disassemble (code, sizeof code - 1);

  g_assert_cmpstr (whole, ==,
                   "0 bipush -1; 2 tableswitch 5: 18, 6: 20, default: 34; "
                   "24 lookupswitch -2: 0, default: 25; 44 wide iinc 256, -256; "
                   "50 invokeinterface #7; 55 newarray int; 57 0xfe; ");

  for (guint size = 0; size < sizeof code - 1; size++)
    {
      g_autofree char *part = disassemble (code, size);

      g_assert_true (g_str_has_prefix (whole, part));
    }
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);
  g_test_add_func ("/listing/text", test_text);
  g_test_add_func ("/listing/json", test_json);
  g_test_add_func ("/listing/line-of-stack", test_line_of_stack);
  g_test_add_func ("/listing/disassembly", test_disassembly);

  return g_test_run ();
}
