#include "config.h"

#include <unistd.h>

#include "tests/codec/sg-markv-test.h"

/* Runs markv and asserts its status, and that one of its streams holds a text. */
#define assert_markv(expected_status, stream, text, ...)                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "markv", __VA_ARGS__, NULL);                \
    g_assert_cmpint (run->status, ==, expected_status);                                            \
    if (strstr (run->stream, text) == NULL)                                                        \
      g_assert_cmpstr (run->stream, ==, text);                                                     \
  }                                                                                                \
  G_STMT_END

static void
assert_same_files (const char *one, const char *other)
{
  g_autoptr (GBytes) first = sg_markv_test_read (one);
  g_autoptr (GBytes) second = sg_markv_test_read (other);

  g_assert_true (g_bytes_equal (first, second));
}

static char *
write_bytes (const char *name, GBytes *bytes, gsize size)
{
  return sg_test_write_scratch (name, g_bytes_get_data (bytes, NULL),
                                MIN (size, g_bytes_get_size (bytes)));
}

static void
test_round_trip (void)
{
  g_autofree char *sample = sg_test_source_path (SG_MARKV_TEST_SAMPLE);
  g_autofree char *markv = sg_test_scratch_path ("a.markv");
  g_autofree char *again = sg_test_scratch_path ("a.spv");

  assert_markv (0, err, "OpMemoryModel Logical GLSL450\n", "encode", sample, "-o", markv,
                "--comments");
  assert_markv (0, out, "markv_size", "decode", markv, "-o", again, "--json");
  assert_same_files (sample, again);

  assert_markv (0, out, "identical", "test", sample, markv);
  assert_markv (2, out, "identical", "test", "missing.spv", sample);
  assert_markv (2, err, "MARK-V file already", "encode", markv, "-o", again);
  assert_markv (2, err, "is a SPIR-V module", "decode", sample, "-o", again);
  assert_same_files (sample, again);
}

static void
test_usage (void)
{
  assert_markv (2, err, "no action “squash”", "squash", "a");
  assert_markv (2, err, "encode IN -o OUT", "encode", "a");
  assert_markv (2, err, "trace IN", "trace", "a", "b");
  assert_markv (2, err, "test IN…", "test");
  assert_markv (2, err, "Cannot read “.”", "trace", ".");
  assert_markv (2, err, "not a SPIR-V module", "trace", "/dev/zero");
}

static void
test_huge_file (void)
{
  g_autofree char *path = sg_test_write_scratch ("huge.spv", "\x03\x02\x23\x07", 4);
  g_autoptr (SgTestRun) listed = NULL;

  g_assert_no_errno (truncate (path, (off_t) 3 << 29));
  assert_markv (2, err, "huge.spv” is larger than the limit", "trace", path);

  listed = sg_test_run_cli (NULL, "list", path, NULL);
  g_assert_cmpint (listed->status, ==, 2);
  g_assert_nonnull (strstr (listed->err, "huge.spv” is larger than the limit of 256"));
}

static void
test_own_model (void)
{
  g_autofree char *sample = sg_test_source_path (SG_MARKV_TEST_SAMPLE);
  g_autofree char *folder = g_path_get_dirname (sample);
  g_autofree char *model = sg_test_scratch_path ("own.model");
  g_autofree char *markv = sg_test_scratch_path ("a.markv");
  g_autofree char *again = sg_test_scratch_path ("a.spv");
  g_autoptr (SgTestRun) training =
      sg_test_run_cli (NULL, "markv", "train", folder, "-o", model, "--json", NULL);
  g_autoptr (JsonNode) report = sg_test_parse_json (training->out);
  const char *id = json_object_get_string_member (json_node_get_object (report), "model");

  assert_markv (0, out, "markv_size", "encode", sample, "-o", markv, "--model", model, "--json");
  assert_markv (2, err, id, "decode", markv, "-o", again);
  assert_markv (2, err, "not a MARK-V model", "decode", markv, "-o", again, "--model", sample);
  assert_markv (0, out, "spirv_size", "decode", markv, "-o", again, "--model", model, "--json");
  assert_same_files (sample, again);
}

static void
test_validate (void)
{
  g_autofree char *sample = sg_test_source_path (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) spirv = sg_spirv_mock_long (20);
  g_autofree char *invalid = write_bytes ("invalid.spv", spirv, G_MAXSIZE);
  g_autofree char *markv = sg_test_scratch_path ("invalid.markv");

  assert_markv (0, out, "identical", "test", sample, "--validate");
  assert_markv (2, err, "fails validation", "encode", invalid, "-o", markv, "--validate");
  assert_markv (0, out, "markv_size", "encode", invalid, "-o", markv, "--json");
  assert_markv (2, err, "fails validation", "decode", markv, "-o", invalid, "--validate");
}

static JsonArray *
run_trace (const char *path, int expected_status)
{
  g_autoptr (SgTestRun) run = sg_test_run_cli (NULL, "markv", "trace", path, "--json", NULL);
  g_autoptr (JsonNode) rows = sg_test_parse_json (run->out);

  g_assert_cmpint (run->status, ==, expected_status);
  return json_node_dup_array (rows);
}

static void
test_trace (void)
{
  g_autofree char *sample = sg_test_source_path (SG_MARKV_TEST_SAMPLE);
  g_autoptr (GBytes) spirv = sg_markv_test_read (sample);
  g_autoptr (GBytes) markv = sg_markv_test_encode (spirv);
  g_autofree char *whole = write_bytes ("whole.markv", markv, G_MAXSIZE);
  g_autofree char *cut = write_bytes ("cut.markv", markv, 100);
  g_autoptr (JsonArray) encoded = run_trace (sample, 0);
  g_autoptr (JsonArray) decoded = run_trace (whole, 0);
  g_autoptr (JsonArray) partial = run_trace (cut, 2);
  JsonObject *row = json_array_get_object_element (encoded, 0);
  JsonObject *field =
      json_array_get_object_element (json_object_get_array_member (row, "fields"), 0);

  g_assert_true (json_array_equal (encoded, decoded));
  g_assert_cmpuint (json_array_get_length (partial), >, 10);
  g_assert_cmpuint (json_array_get_length (partial), <, json_array_get_length (encoded));

  g_assert_cmpstr (json_object_get_string_member (row, "text"), ==, "OpCapability Shader");
  g_assert_cmpint (json_array_get_int_element (json_object_get_array_member (row, "words"), 0), ==,
                   2 << 16 | SpvOpCapability);
  g_assert_cmpstr (json_object_get_string_member (field, "role"), ==, "opcode");
  g_assert_true (g_str_has_prefix (json_object_get_string_member (row, "bits"),
                                   json_object_get_string_member (field, "bits")));
  assert_markv (0, out, "The symbol for OpCapability with 1 operand.", "trace", sample);
}

static void
test_doubtful_rows (void)
{
  g_autofree char *sample = sg_test_source_path (SG_MARKV_TEST_SAMPLE);
  g_autofree char *whole = sg_test_scratch_path ("whole.markv");
  g_autoptr (GBytes) markv = NULL;
  g_autofree char *cut = NULL;

  assert_markv (0, out, "", "encode", sample, "-o", whole);
  markv = sg_markv_test_read (whole);
  cut = write_bytes ("cut.markv", markv, g_bytes_get_size (markv) / 2);

  assert_markv (0, out, "\nOpMemoryModel", "trace", whole);
  assert_markv (2, out, "\n? OpMemoryModel", "trace", cut);
  assert_markv (2, out, "\"doubtful\": true", "trace", cut, "--json");
}

static void
test_folders (void)
{
  g_autofree char *folder = sg_test_source_path ("tests/parser/spirv/samples");
  g_autofree char *original = g_build_filename (folder, "lines.spv", NULL);
  g_autofree char *scratch = sg_test_scratch_path (NULL);
  g_autofree char *packed = sg_test_scratch_path ("in/packed");
  g_autofree char *above = sg_test_scratch_path ("in");
  g_autofree char *out = sg_test_scratch_path ("out");
  g_autofree char *again = sg_test_scratch_path ("out/packed/lines.spv");
  g_autofree char *broken = NULL;
  g_autoptr (SgTestRun) found = NULL;

  assert_markv (2, err, "holds no file", "test", scratch);
  assert_markv (0, out, "inlined.spv", "test", folder);
  assert_markv (0, out, "packed/lines.markv", "encode", folder, "-o", packed, "--json");

  found = sg_test_run_cli (NULL, "search", above, "name=Distance", "--json", NULL);
  g_assert_cmpint (found->status, ==, 0);
  g_assert_nonnull (strstr (found->out, "packed/lines.markv\", \"graph\": 0, \"id\": 60"));

  broken = sg_test_write_scratch ("in/broken.markv", "nothing", 7);
  assert_markv (2, err, broken, "decode", above, "-o", out);
  assert_same_files (original, again);
}

static void
test_assembly (void)
{
  g_autofree char *by_name = sg_test_write_scratch ("a.spvasm", "  OpNop\n", 8);
  g_autofree char *by_text = sg_test_write_scratch ("a.txt", "; SPIR-V\n", 9);
  g_autoptr (SgTestRun) listed = sg_test_run_cli (NULL, "list", by_name, NULL);

  g_assert_nonnull (strstr (listed->err, "spirv-as"));
  assert_markv (2, err, "spirv-as", "trace", by_name);
  assert_markv (2, err, "spirv-as", "test", by_text);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/markv/command/round-trip", test_round_trip);
  g_test_add_func ("/markv/command/usage", test_usage);
  g_test_add_func ("/markv/command/huge-file", test_huge_file);
  g_test_add_func ("/markv/command/own-model", test_own_model);
  g_test_add_func ("/markv/command/validate", test_validate);
  g_test_add_func ("/markv/command/trace", test_trace);
  g_test_add_func ("/markv/command/doubtful-rows", test_doubtful_rows);
  g_test_add_func ("/markv/command/folders", test_folders);
  g_test_add_func ("/markv/command/assembly", test_assembly);

  return g_test_run ();
}
