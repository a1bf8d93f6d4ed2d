/* Models that come with their right answers. */

#include "config.h"

#include <math.h>

#include "executor/tensor/sg-tensor-machine.h"
#include "parser/onnx/sg-tensor-file.h"
#include "tests/executor/tensor/test-tensor-machine.h"
#include "tests/support/sg-test.h"
#include "util/sg-error.h"

#define TEST_DATA "/usr/share/libonnx-testdata/data"

/* ONNX's own test runner uses the first two. */
#define RELATIVE_TOLERANCE 1e-3
#define NODE_TOLERANCE 1e-7
#define NETWORK_TOLERANCE 1e-5

typedef struct
{
  const char *name;
  double tolerance;
  int min_passed;
} Suite;

/* All of PyTorch's models run but those that need an operator as opset 6 had it. */
static const Suite suites[] = {
  { "node", NODE_TOLERANCE, 731 },
  { "pytorch-converted", NETWORK_TOLERANCE, 66 },
  { "pytorch-operator", NETWORK_TOLERANCE, 24 },
};

static SgGraph *
load_model (const char *path)
{
  g_autoptr (SgDocument) document = sg_test_open (path);

  g_assert_cmpint (sg_document_get_state (document), ==, SG_DOCUMENT_COMPLETE);
  return sg_test_load (document, 0);
}

static SgTensor *
load_data (const char *folder, const char *kind, guint index)
{
  g_autofree char *path = g_strdup_printf ("%s/test_data_set_0/%s_%u.pb", folder, kind, index);

  return sg_tensor_file_load (path, NULL);
}

static gboolean
is_close (const SgTensor *actual, const SgTensor *expected, double tolerance)
{
  if (expected == NULL || actual->type != expected->type ||
      !sg_shape_equal (&actual->shape, &expected->shape))
    return FALSE;
  if (sg_element_type_get_kind (actual->type) != SG_KIND_FLOAT)
    return memcmp (actual->data, expected->data, sg_tensor_get_size (actual)) == 0;

  for (gint64 i = 0; i < actual->n_elements; i++)
    {
      double a = sg_tensor_get_double (actual, i);
      double b = sg_tensor_get_double (expected, i);

      if (isfinite (b) ? !(fabs (a - b) <= tolerance + RELATIVE_TOLERANCE * fabs (b))
                       : a != b && !(isnan (a) && isnan (b)))
        return FALSE;
    }

  return TRUE;
}

/* Says whether the model ran to the right answer. Anything else but "unsupported" fails the test.
 */
static gboolean
run_folder (const char *folder, double tolerance)
{
  g_autofree char *path = g_build_filename (folder, "model.onnx", NULL);
  g_autoptr (SgGraph) graph = load_model (path);
  g_autoptr (SgTensorMachine) machine = sg_tensor_machine_new (graph);
  g_autoptr (GArray) inputs = sg_dataflow_list_inputs (graph);
  SgRunStatus status;

  for (guint i = 0; i < inputs->len; i++)
    {
      g_autoptr (SgTensor) tensor = load_data (folder, "input", i);

      sg_tensor_machine_bind (machine, g_array_index (inputs, SgTensorSpec, i).node, tensor);
    }

  status = sg_machine_run (SG_MACHINE (machine), NULL);
  if (status != SG_RUN_RETURNED)
    {
      if (status != SG_RUN_UNSUPPORTED)
        g_test_fail ();
      if (status != SG_RUN_UNSUPPORTED || g_test_verbose ())
        g_test_message ("%s: %s", folder, SG_MACHINE (machine)->error->message);
      return FALSE;
    }

  for (guint i = 0; i < sg_tensor_machine_get_n_outputs (machine); i++)
    {
      g_autoptr (SgTensor) actual = sg_tensor_machine_dup_output (machine, i);
      g_autoptr (SgTensor) expected = load_data (folder, "output", i);

      if (!is_close (actual, expected, tolerance))
        {
          g_test_message ("%s: output %u is wrong", folder, i);
          g_test_fail ();
          return FALSE;
        }
    }

  return TRUE;
}

/* Returns how many passed, or -1 if the test is skipped. */
static int
run_suite (const char *suite, double tolerance)
{
  g_autofree char *root =
      g_build_filename (g_getenv ("SEAGLASS_ONNX_TESTS") ?: TEST_DATA, suite, NULL);
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  const char *name;
  int n_passed = 0;
  int n_tests = 0;

  if (folders == NULL)
    {
      g_test_skip ("libonnx-testdata is not installed");
      return -1;
    }

  for (; (name = g_dir_read_name (folders)) != NULL; n_tests++)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);

      n_passed += run_folder (folder, tolerance);
    }

  g_test_message ("%d of %d pass", n_passed, n_tests);
  return n_passed;
}

static void
test_suite (gconstpointer data)
{
  const Suite *suite = data;
  int n_passed = run_suite (suite->name, suite->tolerance);

  if (n_passed >= 0)
    g_assert_cmpint (n_passed, >=, suite->min_passed);
}

static void
test_small_model (gconstpointer relative)
{
  g_autofree char *folder = sg_test_need_corpus (relative);

  if (folder != NULL)
    g_assert_true (run_folder (folder, NETWORK_TOLERANCE));
}

static void
test_light_model (gconstpointer name)
{
  g_autofree char *relative = g_strdup_printf ("onnx/light/light_%s.onnx", (const char *) name);
  g_autofree char *path = sg_test_need_corpus (relative);
  g_autoptr (SgTensorMachine) machine = NULL;
  g_autoptr (SgTensor) output = NULL;
  g_autoptr (SgTensor) input = NULL;
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (SgGraph) graph = NULL;
  const SgTensorSpec *spec;

  if (path == NULL)
    return;

  graph = load_model (path);
  inputs = sg_dataflow_list_inputs (graph);
  spec = &g_array_index (inputs, SgTensorSpec, 0);
  input = sg_tensor_new_filled (spec->type, &spec->shape, SG_FILL_RANDOM, 1, NULL);
  machine = sg_tensor_machine_new (graph);
  sg_tensor_machine_bind (machine, spec->node, input);

  g_assert_cmpint (sg_machine_run (SG_MACHINE (machine), NULL), ==, SG_RUN_RETURNED);
  output = sg_tensor_machine_dup_output (machine, 0);
  g_assert_cmpint (output->n_elements, ==, 1000);
  g_assert_true (sg_tensor_is_finite (output));
}

void
sg_add_conformance_tests (void)
{
  static const char *const light_models[] = { "bvlc_alexnet", "densenet121", "inception_v1",
                                              "inception_v2", "resnet50",    "shufflenet",
                                              "squeezenet",   "vgg19",       "zfnet512" };
  static const char *const exported[] = { "bilstm_tagger",        "detector_nms",
                                          "gpt_causal_opset17",   "llama_dynamo_default",
                                          "llama_dynamo_opset23", "loop_if",
                                          "resnet_fp32",          "resnet_opset22",
                                          "resnet_ort_optimised", "resnet_qdq" };

  for (guint i = 0; i < G_N_ELEMENTS (suites); i++)
    {
      g_autofree char *path = g_strconcat ("/conformance/", suites[i].name, NULL);

      g_test_add_data_func (path, &suites[i], test_suite);
    }

  g_test_add_data_func ("/conformance/mnist", "onnx/small/mnist", test_small_model);
  g_test_add_data_func ("/conformance/transformer", "onnx/small/transformer", test_small_model);

  for (guint i = 0; i < G_N_ELEMENTS (exported); i++)
    {
      g_autofree char *path = g_strconcat ("/conformance/exported/", exported[i], NULL);

      g_test_add_data_func_full (path, g_strconcat ("onnx/exported/", exported[i], NULL),
                                 test_small_model, g_free);
    }

  for (guint i = 0; i < G_N_ELEMENTS (light_models); i++)
    {
      g_autofree char *path = g_strconcat ("/conformance/light/", light_models[i], NULL);

      g_test_add_data_func (path, light_models[i], test_light_model);
    }
}
