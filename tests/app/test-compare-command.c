#include "config.h"

#include "model/tensor/sg-npy.h"
#include "model/tensor/sg-tensor-text.h"
#include "tests/support/sg-onnx-text.h"
#include "tests/support/sg-test.h"

#define INPUT "input x float32 2; "
#define CHAIN INPUT "a = Neg x; b = Abs a; y = Relu b; output y"

static char *
write_model (const char *name, const char *text)
{
  g_autoptr (GBytes) model = sg_onnx_text_to_model (text, NULL);

  return sg_test_write_scratch (name, g_bytes_get_data (model, NULL), g_bytes_get_size (model));
}

/* @first and @second are options, or NULL. */
static void
assert_paths (const char *a,
              const char *b,
              const char *first,
              const char *second,
              int status,
              const char *pattern)
{
  g_autoptr (SgTestRun) run =
      sg_test_run_cli (NULL, "compare", a, b, "--json", first, second, NULL);
  g_autofree char *output = g_strconcat (run->out, run->err, NULL);

  if (*run->out != '\0')
    json_node_unref (sg_test_parse_json (run->out));
  if (!g_pattern_match_simple (pattern, output))
    g_assert_cmpstr (output, ==, pattern);
  g_assert_cmpint (run->status, ==, status);
}

static void
assert_models (const char *a, const char *b, const char *option, int status, const char *pattern)
{
  g_autofree char *left = write_model ("a.onnx", a);
  g_autofree char *right = write_model ("b.onnx", b);

  assert_paths (left, right, "--arg=-3,4", option, status, pattern);
}

static void
test_twins (void)
{
  const char *changed = INPUT "a = Neg x; b = Relu a; y = Relu b; output y";

  assert_models (CHAIN, CHAIN, "--atol=0", 0, "*\"first\": null*");
  assert_models (CHAIN, changed, NULL, 1,
                 "*\"first\": \"b\"*\"b\", \"max_error\": 4.0, \"cosine\": 0.6,*");
  assert_models (CHAIN, changed, "--atol=4", 0, "*\"first\": null*");
  assert_models (CHAIN, changed, "--rtol=1", 0, "*\"first\": null*");
  assert_models (CHAIN, changed, "--rtol=0.9", 1, "*\"first\": \"b\"*");
  assert_models (CHAIN, CHAIN, "--atol=nan", 2, "*not “nan”*");
  assert_models (CHAIN, "input in float16 2; out = Abs in; output out", NULL, 0,
                 "*\"partner\": \"out\"*\"not_compared\"*\"a\", \"status\": \"unpaired\"*");
  assert_models (CHAIN, "input x float32 3; y = Abs x; output y", NULL, 2, "*second model*“x”*");
}

static void
test_no_false_agreement (void)
{
  const char *root = INPUT "y = Sqrt x; output y";

  assert_models (root, root, NULL, 2, "*\"tensors\": []*\"nan\"*");
  assert_models (CHAIN, root, NULL, 1, "*\"max_error\": \"Infinity\"*one side only*");
  assert_models (CHAIN, INPUT "a = Cast x to=3; y = Abs x; output y", NULL, 2,
                 "*\"type\"*float32[2] against int8[2]*");
  assert_models (CHAIN, INPUT "y = Concat x x axis=0; output y", NULL, 1,
                 "*\"first\": \"y\"*float32[2] against float32[4]*");
  assert_models (CHAIN, INPUT "a = Concat x x axis=0; y = Abs x; output y", NULL, 2, "*\"shape\"*");
  assert_models (CHAIN, INPUT "a = Neg x; y = Unheard a; output y", NULL, 2,
                 "*\"no-value\"*\"B\": \"*Unheard*");
  assert_models (CHAIN "; output b", INPUT "y = Abs x; output y", NULL, 2,
                 "*\"b\", \"status\": \"unpaired\", \"output\": true*");
  assert_models (CHAIN, INPUT "a = Neg x; y = Abs a; output a", NULL, 2, "*not an output*");
  assert_models (INPUT "const c int64 9007199254740992; y = Neg c; output y",
                 INPUT "const c int64 9007199254740993; y = Neg c; output y", NULL, 1,
                 "*\"max_error\": 1.0*");
}

static void
test_folded_activation (void)
{
  assert_models (INPUT "r = Relu x; y = Neg r; output y",
                 INPUT "const s float32 0.5; r = Identity x; q = QuantizeLinear r s; "
                       "d = DequantizeLinear q s; y = Neg d; output y",
                 NULL, 0, "*\"r\", \"max_error\": 0.0*\"partner\": \"d\"*");
}

static void
save (const char *name, const char *typed)
{
  g_autoptr (SgTensor) tensor = sg_tensor_parse (typed, SG_ELEMENT_FLOAT32, NULL);
  g_autofree char *path = sg_test_scratch_path (name);

  g_assert_true (sg_npy_save (tensor, path, NULL));
}

static void
test_folder (void)
{
  /* A TensorProto of float32[2] zeros that is called “y”. */
  static const char named[] = "\x08\x02\x10\x01\x42\x01y\x4a\x08\0\0\0\0\0\0\0\0";
  g_autofree char *model =
      write_model ("a.onnx", INPUT "/net/a.0 = Neg x; y = Abs /net/a.0; output y");
  g_autofree char *folder = sg_test_scratch_path (NULL);

  assert_paths (model, folder, NULL, NULL, 2, "*holds no .npy or .pb files*");
  save ("input_0.npy", "1 2");
  save ("_net_a.0.npy", "-1 -2");
  save ("stray.npy", "0");
  assert_paths (model, folder, NULL, NULL, 2, "*\"inconclusive\"*\"/net/a.0\"*\"stray.npy\"*");
  save ("output_0.npy", "1 2");
  assert_paths (model, folder, NULL, NULL, 0, "*\"first\": null*");
  assert_paths (model, folder, "--arg=5,5", NULL, 1, "*\"first\": \"x\"*");
  save ("output_1.npy", "1 2");
  assert_paths (model, folder, NULL, NULL, 2, "*\"inconclusive\"*\"output_1.npy\"*");
  save ("y.npy", "1 3");
  assert_paths (model, folder, NULL, NULL, 1, "*\"first\": \"y\"*\"y.npy\"*");
  save ("y.npy", "1 2");
  g_free (sg_test_write_scratch ("_net_a.0.npy", "\x93NUMPY", 6));
  assert_paths (model, folder, NULL, NULL, 2, "*\"no-value\"*Cannot read*");
  g_free (sg_test_write_scratch ("7.pb", named, sizeof named - 1));
  assert_paths (model, folder, NULL, NULL, 1, "*\"first\": \"y\"*\"7.pb\"*");
}

static void
test_exported (void)
{
  g_autofree char *plain = sg_test_need_corpus ("onnx/exported/resnet_fp32/model.onnx");
  g_autofree char *saved = sg_test_find_corpus ("onnx/exported/resnet_fp32/test_data_set_0");
  g_autofree char *fused = sg_test_find_corpus ("onnx/exported/resnet_ort_optimised/model.onnx");
  g_autofree char *quantized = sg_test_find_corpus ("onnx/exported/resnet_qdq/model.onnx");

  if (plain == NULL)
    return;

  assert_paths (plain, saved, NULL, NULL, 0, "*\"logits\"*");
  assert_paths (plain, fused, "--random", NULL, 0, "*\"logits\"*");
  assert_paths (plain, quantized, "--random", NULL, 1,
                "*\"first\": \"/stem/stem.2/Relu_output_0\"*");
}

int
main (int argc, char **argv)
{
  sg_test_init (&argc, &argv);

  g_test_add_func ("/compare/twins", test_twins);
  g_test_add_func ("/compare/no-false-agreement", test_no_false_agreement);
  g_test_add_func ("/compare/folded-activation", test_folded_activation);
  g_test_add_func ("/compare/folder", test_folder);
  g_test_add_func ("/compare/exported", test_exported);

  return g_test_run ();
}
