#include "config.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-small-dump.h"
#include "tests/support/sg-spirv-mock.h"
#include "tests/support/sg-test.h"
#include "util/sg-atomic-file.h"
#include "util/sg-inputs.h"

#define RUN(...) sg_test_run_cli (NULL, __VA_ARGS__, NULL)

/* Each takes @run. */
static void
assert_succeeds (SgTestRun *run)
{
  g_assert_cmpstr (run->err, ==, "");
  g_assert_cmpint (run->status, ==, 0);
  sg_test_run_free (run);
}

static void
assert_fails (SgTestRun *run, const char *words)
{
  g_assert_cmpint (run->status, ==, 2);
  g_assert_nonnull (strstr (run->err, words));
  sg_test_run_free (run);
}

static GBytes *
read_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

#define assert_spares(path, ...)                                                                   \
  do                                                                                               \
    {                                                                                              \
      g_autoptr (GBytes) before = read_file (path);                                                \
      g_autoptr (GBytes) after = NULL;                                                             \
                                                                                                   \
      assert_fails (RUN (__VA_ARGS__), "in use as an input");                                      \
      after = read_file (path);                                                                    \
      g_assert_true (g_bytes_equal (before, after));                                               \
    }                                                                                              \
  while (0)

/* Takes @contents. */
static char *
write_file (const char *name, GBytes *contents)
{
  char *path =
      sg_test_write_scratch (name, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));

  g_bytes_unref (contents);
  return path;
}

static guint
count_scratch_files (void)
{
  g_autofree char *folder = sg_test_scratch_path (NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;

  return count;
}

static void
test_render_spares_input (void)
{
  g_autoptr (SgBgvWriter) writer = sg_small_dump_new ();
  g_autofree char *dump = sg_bgv_writer_save (writer, "dump.json");
  g_autofree char *other = sg_bgv_writer_save (writer, "other.bgv");
  g_autofree char *spelled = sg_test_scratch_path (".//dump.json");
  g_autofree char *soft = sg_test_scratch_path ("soft.svg");
  g_autofree char *hard = sg_test_scratch_path ("hard.dot");

  g_assert_no_errno (symlink (dump, soft));
  g_assert_no_errno (link (dump, hard));
  assert_spares (dump, "render", dump, "-o", spelled);
  assert_spares (dump, "render", dump, "-o", soft, "--against=1");
  assert_spares (dump, "render", other, dump, "-o", soft, "--against=1");
  assert_spares (dump, "render", soft, "-o", dump);
  assert_spares (hard, "render", dump, "-o", hard);
}

static void
test_markv_spares_inputs (void)
{
  g_autofree char *spirv = write_file ("a.spv", sg_spirv_mock_long (20));
  g_autofree char *markv = sg_test_scratch_path ("a.markv");
  g_autofree char *model = sg_test_scratch_path ("model");
  g_autofree char *folder = sg_test_scratch_path (NULL);

  assert_succeeds (RUN ("markv", "encode", spirv, "-o", markv));
  assert_succeeds (RUN ("markv", "train", spirv, "-o", model));

  assert_spares (spirv, "markv", "encode", spirv, "-o", spirv);
  assert_spares (markv, "markv", "decode", markv, "-o", markv);
  assert_spares (model, "markv", "encode", spirv, "--model", model, "-o", model);
  assert_spares (spirv, "markv", "train", folder, "-o", spirv);
}

static void
assert_warns (SgTestRun *run, const char *words)
{
  g_assert_cmpint (run->status, ==, 0);
  g_assert_nonnull (strstr (run->err, words));
  sg_test_run_free (run);
}

static void
test_idle_options_warn (void)
{
  g_autofree char *spirv = write_file ("a.spv", sg_spirv_mock_long (20));
  g_autofree char *dump = sg_small_dump_save ();
  g_autofree char *out = sg_test_scratch_path ("out.json");

  assert_warns (RUN ("markv", "train", spirv, "-o", out, "--comments"), "--comments");
  assert_warns (RUN ("render", dump, "-o", out, "--dark"), "--dark");
  assert_warns (RUN ("render", dump, "-o", out, "--blocks", "--control-flow"), "--blocks");
}

static void
test_run_spares_inputs (void)
{
  g_autofree char *plain = write_file (
      "plain.onnx",
      sg_onnx_text_to_model ("opset 13; const w float32 [1,2]; y = Neg w; output y", NULL));
  g_autofree char *fed = write_file (
      "fed.onnx", sg_onnx_text_to_model ("opset 13; input x float32 2; y = Neg x; output y", NULL));
  g_autofree char *external =
      write_file ("external.onnx",
                  sg_onnx_text_to_model (
                      "opset 13; external w float32 2 output_0.npy 0; y = Neg w; output y", NULL));
  g_autofree char *output = sg_test_scratch_path ("output_0.npy");
  g_autofree char *folder = sg_test_scratch_path (NULL);

  assert_succeeds (RUN ("run", plain, "--out", folder));
  assert_succeeds (RUN ("run", plain, "--out", folder));
  assert_spares (output, "run", fed, "--input", output, "--out", folder);
  assert_spares (output, "run", external, "--out", folder);
}

static void
test_input_ends_with_owner (void)
{
  g_autofree char *path = sg_small_dump_save ();
  SgDocument *one = sg_test_open (path);
  SgDocument *other = sg_test_open (path);

  g_object_unref (one);
  g_assert_true (sg_inputs_contain (path));
  g_object_unref (other);
  g_assert_false (sg_inputs_contain (path));
}

static void
limit_size_cb (gpointer unused)
{
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, 100 });
}

static SgTestRun *
run_limited (const char *const *argv)
{
  SgTestRun *run = g_new0 (SgTestRun, 1);
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, 0, limit_size_cb, NULL, &run->out,
                               &run->err, &status, NULL));
  g_assert_true (WIFEXITED (status));
  run->status = WEXITSTATUS (status);
  return run;
}

static void
test_size_limit (void)
{
  static const char *const names[] = { "a.svg", "a.png", "a.pdf", "a.dot", "a.mmd", "a.json" };
  g_autofree char *packed = sg_test_source_path ("data/samples/collatz.bgv.gz");
  g_autofree char *dump = sg_small_dump_save ();
  g_autofree char *cli = sg_test_cli_path ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = sg_test_scratch_path (names[i]);

      assert_fails (run_limited ((const char *[]){ cli, "render", dump, "-o", path, NULL }),
                    "File too large");
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
    }

  assert_fails (run_limited ((const char *[]){ cli, "list", packed, NULL }), "File too large");
}

static void
test_killed_writer_leaves_nothing (void)
{
  g_autofree char *path = sg_test_write_scratch ("old", "old", 3);
  guint n_before = count_scratch_files ();
  g_autofree char *contents = NULL;
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      FILE *stream = sg_atomic_file_get_stream (sg_atomic_file_new (path, NULL));

      fputs ("half", stream);
      fflush (stream);
      raise (SIGKILL);
    }

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (WTERMSIG (status), ==, SIGKILL);
  g_assert_cmpuint (count_scratch_files (), ==, n_before);
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "old");
}

static void
test_links_stay_links (void)
{
  g_autofree char *target = sg_test_scratch_path ("target");
  g_autofree char *dangling = sg_test_scratch_path ("dangling");
  g_autofree char *nameless = sg_test_scratch_path ("nameless");
  g_autofree char *contents = NULL;
  FILE *unnamed = tmpfile ();
  g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", fileno (unnamed));

  g_assert_no_errno (symlink (target, dangling));
  g_assert_true (sg_atomic_file_save (dangling, "one", 3, NULL));
  g_assert_true (sg_atomic_file_save (dangling, "two", 3, NULL));
  g_assert_true (g_file_get_contents (target, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "two");

  g_assert_no_errno (symlink (descriptor, nameless));
  g_assert_true (sg_atomic_file_save (nameless, "x", 1, NULL));
  g_assert_cmpint (fgetc (unnamed), ==, 'x');
  fclose (unnamed);
}

static void
test_permissions_stay (void)
{
  g_autofree char *path = sg_test_write_scratch ("shared", "old", 3);
  mode_t mask = umask (022);
  struct stat info;

  g_assert_no_errno (chmod (path, 0660));
  g_assert_true (sg_atomic_file_save (path, "new", 3, NULL));
  g_assert_no_errno (stat (path, &info));
  g_assert_cmpint (info.st_mode & 0777, ==, 0660);
  umask (mask);
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/outputs/killed-writer-leaves-nothing", test_killed_writer_leaves_nothing);
  g_test_add_func ("/outputs/render-spares-input", test_render_spares_input);
  g_test_add_func ("/outputs/markv-spares-inputs", test_markv_spares_inputs);
  g_test_add_func ("/outputs/run-spares-inputs", test_run_spares_inputs);
  g_test_add_func ("/outputs/input-ends-with-owner", test_input_ends_with_owner);
  g_test_add_func ("/outputs/links-stay-links", test_links_stay_links);
  g_test_add_func ("/outputs/permissions-stay", test_permissions_stay);
  g_test_add_func ("/outputs/idle-options-warn", test_idle_options_warn);
  g_test_add_func ("/outputs/size-limit", test_size_limit);

  return g_test_run ();
}
