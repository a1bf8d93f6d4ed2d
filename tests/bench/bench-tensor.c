#include "config.h"

#include <math.h>

#include "executor/sg-debugger.h"
#include "executor/tensor/sg-blas.h"
#include "executor/tensor/sg-tensor-machine.h"
#include "tests/support/sg-bench.h"
#include "tests/support/sg-test.h"

#define N_ROUNDS 15
#define SCRATCH_LENGTH (1 << 22)

typedef struct
{
  SgMachine *machine;
  SgDebugger *debugger;
  guint64 n_weight_steps;
  GArray *products;
  GPtrArray *tensors;
} Bench;

static SgTensor *
keep_value (Bench *self, guint node)
{
  g_autoptr (SgOutput) output =
      sg_machine_inspect (self->machine, (SgPlace){ self->machine->graph, node }, 0);

  g_ptr_array_add (self->tensors, g_object_ref (output->object));
  return SG_TENSOR (output->object);
}

static gpointer
keep_scratch (Bench *self)
{
  SgTensor *scratch = sg_tensor_new_filled (SG_ELEMENT_FLOAT32, &(SgShape){ 1, { SCRATCH_LENGTH } },
                                            SG_FILL_ONES, 0, NULL);

  g_ptr_array_add (self->tensors, scratch);
  return scratch->data;
}

/* One whole product for each layer, of its real weights, between two buffers that stay warm. */
static void
list_products (Bench *self)
{
  const SgGraph *graph = self->machine->graph;
  gpointer from = keep_scratch (self);
  gpointer to = keep_scratch (self);

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].category == SG_NODE_CALL)
      {
        SgTensor *weights =
            keep_value (self, graph->edges[sg_graph_get_incoming (graph, node).items[1]].from);
        gint64 m = weights->shape.dims[0];
        gint64 k = weights->n_elements / m;
        gint64 n = keep_value (self, node)->n_elements / m;
        SgProduct product = { SG_ELEMENT_FLOAT32,   m,           n,         k,
                              { weights->data, k }, { from, n }, { to, n }, .alpha = 1 };

        g_assert_cmpint (MAX (k, m) * n, <=, SCRATCH_LENGTH);
        g_array_append_val (self->products, product);
        g_ptr_array_remove_index (self->tensors, self->tensors->len - 1);
      }
}

static void
multiply (gpointer data)
{
  Bench *self = data;

  for (guint i = 0; i < self->products->len; i++)
    sg_blas_multiply (&g_array_index (self->products, SgProduct, i), NULL);
}

static void
run_plainly (gpointer data)
{
  Bench *self = data;

  while (sg_machine_step (self->machine, NULL))
    continue;
}

static void
run_debugged (gpointer data)
{
  Bench *self = data;

  sg_debugger_resume (self->debugger, NULL);
}

static double
time_network (Bench *self, void (*run) (gpointer data))
{
  double seconds;

  sg_debugger_rewind (self->debugger, self->n_weight_steps);
  seconds = sg_bench_time (1, run, self);
  g_assert_cmpint (self->machine->status, ==, SG_RUN_RETURNED);
  return seconds;
}

static void
make_weights (Bench *self)
{
  SgMachine *machine = self->machine;

  while (g_str_equal (machine->graph->nodes[machine->next.node].class_name, "ConstantOfShape"))
    sg_debugger_step (self->debugger, NULL);
  self->n_weight_steps = machine->n_steps;
}

static gboolean
has_loaded_blas (void)
{
  g_autofree char *maps = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/maps", &maps, NULL, NULL));
  return strstr (maps, "openblas") != NULL;
}

int
main (void)
{
  g_autofree char *path = sg_bench_need_corpus ("onnx/light/light_resnet50.onnx");
  g_autoptr (SgDocument) document = sg_test_open (path);
  g_autoptr (SgGraph) graph = sg_test_load (document, 0);
  g_autoptr (GArray) inputs = sg_dataflow_list_inputs (graph);
  const SgTensorSpec *spec = &g_array_index (inputs, SgTensorSpec, 0);
  g_autoptr (SgTensor) image =
      sg_tensor_new_filled (spec->type, &spec->shape, SG_FILL_RANDOM, 1, NULL);
  g_autoptr (SgTensorMachine) machine = sg_tensor_machine_new (graph);
  g_autoptr (GArray) products = g_array_new (FALSE, FALSE, sizeof (SgProduct));
  g_autoptr (GPtrArray) tensors = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (SgDebugger) debugger = NULL;
  Bench self = { SG_MACHINE (machine), .products = products, .tensors = tensors };
  double alone = INFINITY, plain = INFINITY, debugged = INFINITY, first;

  sg_tensor_machine_bind (machine, spec->node, image);
  self.debugger = debugger = sg_debugger_new (self.machine);
  make_weights (&self);

  /* What does not multiply matrices must not pay for starting OpenBLAS. */
  g_assert_false (has_loaded_blas ());
  first = time_network (&self, run_plainly);
  g_assert_true (has_loaded_blas ());
  list_products (&self);

  /* In turns, so that a busy moment hurts all three alike. */
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      alone = fmin (alone, sg_bench_time (1, multiply, &self));
      plain = fmin (plain, time_network (&self, run_plainly));
      debugged = fmin (debugged, time_network (&self, run_debugged));
    }

  sg_bench_at_most ("ResNet-50 / its matrix products", plain * 1000, alone * 1000, "ms", 3);
  sg_bench_at_most ("ResNet-50 in the debugger / plain", debugged * 1000, plain * 1000, "ms", 1.1);
  sg_bench_note ("ResNet-50, first run, loading OpenBLAS", first * 1000, "ms");
  return sg_bench_finish ();
}
