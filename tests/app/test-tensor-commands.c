#include "config.h"

#include <unistd.h>

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-text.h"
#include "parser/onnx/sg-tensor-file.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"

static char *
write_model (const char *text)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);

  return sg_test_write_scratch ("model.onnx", g_bytes_get_data (model, NULL),
                                g_bytes_get_size (model));
}

/* Takes @run. */
static void
assert_run (SgTestRun *run, int status, const char *pattern)
{
  g_autofree char *output = g_strconcat (run->out, run->err, NULL);

  if (!g_pattern_match_simple (pattern, output))
    g_assert_cmpstr (output, ==, pattern);
  g_assert_cmpint (run->status, ==, status);
  sg_test_run_free (run);
}

static void
test_scalar_sample (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/neg-abs-sum.onnx");

  assert_run (sg_test_run_cli (NULL, "run", path, "--arg=-1", "--arg=-776", NULL), 0, "-777\n");
  assert_run (sg_test_run_cli ("break neg\ncall\ninspect abs\n", "debug", path, "--arg=B=-776",
                               "--arg=-1", "--json", NULL),
              0, "*\"next\": 2, \"value\": \"777\"*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--arg=1", NULL), 2, "*Input “B” needs a value*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--arg=x", "--arg=1", NULL), 2, "*Input “A”*");
}

/* The letter Z is mostly horizontal strokes. */
static void
test_network_sample (void)
{
  g_autofree char *path = sg_test_source_path ("data/samples/network.onnx");
  g_autofree char *input = sg_test_scratch_path ("noise.npy");
  g_autofree char *named = g_strconcat ("noise=", input, NULL);
  g_autofree char *folder = sg_test_scratch_path ("out");
  g_autofree char *saved = g_build_filename (folder, "output_0.npy", NULL);
  g_autoptr (SgTensor) noise = sg_tensor_new_filled (
      SG_ELEMENT_FLOAT32, &(SgShape){ 4, { 2, 1, 24, 24 } }, SG_FILL_RANDOM, 1, NULL);
  g_autoptr (SgTensor) output = NULL;

  g_assert_true (sg_npy_save (noise, input, NULL));
  assert_run (sg_test_run_cli (NULL, "run", path, "--input", named, "--out", folder, NULL), 0,
              "float32[2×4] *");

  output = sg_tensor_file_load (saved, NULL);
  g_assert_cmpint (output->n_elements, ==, 8);
  g_assert_cmpfloat (sg_tensor_get_double (output, 0), >, 0.5);

  assert_run (sg_test_run_cli (NULL, "run", path, "--input", saved, NULL), 2,
              "*must be float32[batch×1×24×24], not float32[2×4]*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--input", path, NULL), 2,
              "*neither a NumPy array*");
}

static void
test_stops (void)
{
  static const struct
  {
    const char *model;
    int status;
    const char *pattern;
  } cases[] = {
    { "input x int32; y = Det x", 1, "*\"unsupported\"*(Det)*" },
    { "input x string; y = Identity x", 1, "*\"unsupported\"*string*" },
    { "input x int32; z = Neg x; y = Div z x", 2, "*“y”*division by zero*" },
    { "input x int32; external w int32 [] gone.bin 0; y = Add x w", 2, "*“y”*“gone.bin”*missing*" },
    { "input x int32; y = Neg x; y = Abs x", 2, "*“y” is defined twice*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_model (cases[i].model);

      assert_run (sg_test_run_cli (NULL, "run", path, "--arg=0", "--json", NULL), cases[i].status,
                  cases[i].pattern);
      assert_run (sg_test_run_cli (NULL, "list", path, NULL), 0, "*model.onnx*");
    }
}

static void
test_cut_model (void)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model ("input x int32; y = Neg x; z = Abs y", NULL);
  g_autofree char *path = sg_test_write_scratch ("cut.onnx", g_bytes_get_data (model, NULL),
                                                 g_bytes_get_size (model) - 1);
  g_autoptr (SgTestRun) listed = sg_test_run_cli (NULL, "list", path, NULL);

  g_assert_nonnull (strstr (listed->err, "cut short"));
  assert_run (sg_test_run_cli (NULL, "run", path, NULL), 2, listed->err);
  assert_run (sg_test_run_cli (NULL, "run", path, "--arg=lost=1", NULL), 2, listed->err);
  assert_run (sg_test_run_cli ("step\n", "debug", path, "--arg=1", NULL), 2, listed->err);
}

static void
test_wrong_inputs (void)
{
  static const char pointer[] = "version https://git-lfs.github.com/spec/v1\n";
  g_autofree char *path = write_model ("input x int32; y = Neg x");
  g_autofree char *absent = sg_test_write_scratch ("lfs.npy", pointer, strlen (pointer));
  g_autofree char *huge = sg_test_write_scratch ("huge.npy", "\x93NUMPY", 6);

  g_assert_no_errno (truncate (huge, (off_t) 3 << 30));
  assert_run (sg_test_run_cli (NULL, "run", path, "--input", huge, NULL), 2,
              "*huge.npy” is larger than the limit*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--input", absent, NULL), 2, "*Git LFS pointer*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--input=/dev/zero", NULL), 2,
              "*neither a NumPy array*");
}

static void
test_random_inputs (void)
{
  g_autofree char *path =
      write_model ("input a int32 n; input b float32 n,2; y = Identity b; output y");
  g_autoptr (SgTensor) second =
      sg_tensor_new_filled (SG_ELEMENT_FLOAT32, &(SgShape){ 2, { 3, 2 } }, SG_FILL_RANDOM, 2, NULL);
  g_autofree char *text = sg_tensor_to_text (second);
  g_autofree char *line = g_strconcat (text, "\n", NULL);

  assert_run (sg_test_run_cli (NULL, "run", path, "--random", NULL), 0, "float32[1×2] *");
  assert_run (sg_test_run_cli (NULL, "run", path, "--dim=n=3", NULL), 0, line);
  assert_run (sg_test_run_cli (NULL, "run", path, "--seed=1", "--arg=1,2,3", NULL), 0, line);
  assert_run (sg_test_run_cli (NULL, "run", path, "--dim=m=3", NULL), 2, "*not “m=3”*");
}

static void
test_supply (void)
{
  g_autofree char *path =
      write_model ("const x int32 1; a = Det x; b = Det x; y = Add a b; output y");

  assert_run (sg_test_run_cli (NULL, "run", path, NULL), 1, "*Cannot run Det (“a” and 1 more).*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--supply=a=2", NULL), 1,
              "*Cannot run Det (“b”).*");
  assert_run (sg_test_run_cli (NULL, "run", path, "--supply=a=int8 2", "--supply=b=int8 3", NULL),
              0, "5\n");
  assert_run (sg_test_run_cli (NULL, "run", path, "--supply=x=2", NULL), 2, "*No operator*“x=2”*");
}

static void
test_beyond_limits (void)
{
  static const struct
  {
    const char *model;
    int status;
    const char *pattern;
  } cases[] = {
    { "input x float32 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1; y = Neg x; output y", 1,
      "*“x”*limit of 16*" },
    { "input x float32 1,1,1,1,1,1,1,1,1,1,1,1,1,1; y = Einsum x equation=i...; output y", 1,
      "*ellipsis*limit of 12*" },
    { "input x float32 1,1,8; y = MaxPool x kernel_shape=[1] strides=[1073741825]; output y", 1,
      "*“strides”*limit*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_model (cases[i].model);

      assert_run (sg_test_run_cli (NULL, "run", path, "--random", NULL), cases[i].status,
                  cases[i].pattern);
    }
}

static void
test_no_room_for_blas (void)
{
  g_autofree char *path = write_model ("input x float32 300,300; y = MatMul x x; output y");

  if (sg_test_limit_memory (200))
    assert_run (sg_test_run_cli (NULL, "run", path, "--random", NULL), 1,
                "*not enough memory for OpenBLAS*");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/commands/scalar-sample", test_scalar_sample);
  g_test_add_func ("/commands/network-sample", test_network_sample);
  g_test_add_func ("/commands/random-inputs", test_random_inputs);
  g_test_add_func ("/commands/supply", test_supply);
  g_test_add_func ("/commands/stops", test_stops);
  g_test_add_func ("/commands/wrong-inputs", test_wrong_inputs);
  g_test_add_func ("/commands/cut-model", test_cut_model);
  g_test_add_func ("/commands/beyond-limits", test_beyond_limits);
  g_test_add_func ("/commands/no-room-for-blas", test_no_room_for_blas);

  return g_test_run ();
}
