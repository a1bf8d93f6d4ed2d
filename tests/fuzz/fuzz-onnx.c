/* Opens any bytes as an ONNX model, and runs each of its graphs on inputs of ones. */

#include "config.h"

#include "executor/tensor/sg-tensor-machine.h"
#include "model/pass/sg-filters.h"
#include "model/summary/sg-summary.h"
#include "parser/onnx/sg-onnx-document.h"

#define MAX_SIZE (1 << 16)

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check_texts (const SgGraph *graph)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgNode *node = &graph->nodes[i];

      g_assert_true (g_utf8_validate (node->name, -1, NULL));
      g_assert_true (g_utf8_validate (node->class_name, -1, NULL));
      for (guint k = 0; k < node->properties.n_items; k++)
        {
          g_autofree char *text = sg_value_to_text (&node->properties.items[k].value);

          g_assert_true (g_utf8_validate (text, -1, NULL));
        }
    }
}

static void
show (SgGraph *graph)
{
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);

  sg_filters_apply (graph->dialect->filters, reduction);
  sg_summary_unref (sg_summary_new (graph));
}

static void
run (SgGraph *graph)
{
  g_autoptr (SgTensorMachine) machine = sg_tensor_machine_new (graph);
  g_autoptr (GArray) inputs = sg_dataflow_list_inputs (graph);
  g_autofree char *result = NULL;

  for (guint i = 0; i < inputs->len; i++)
    {
      SgTensorSpec *spec = &g_array_index (inputs, SgTensorSpec, i);
      g_autoptr (SgTensor) tensor = NULL;

      if (sg_shape_check (&spec->shape, sizeof (SgWide), MAX_SIZE, NULL))
        tensor = sg_tensor_new_filled (spec->type, &spec->shape, SG_FILL_ONES, 0, NULL);
      else
        tensor = sg_tensor_spec_parse (spec, "1 0", NULL);
      sg_tensor_machine_bind (machine, spec->node, tensor);
    }

  sg_tensor_machine_set_limits (machine, &(SgTensorLimits){ MAX_SIZE, 16 * MAX_SIZE, 0, 1e7 });
  sg_machine_set_limits (SG_MACHINE (machine), (SgRunLimits){ 1000, SG_RUN_DEFAULT_MAX_DEPTH });
  sg_machine_run (SG_MACHINE (machine), NULL);
  result = sg_machine_describe_result (SG_MACHINE (machine));
  g_assert_true (g_utf8_validate (result, -1, NULL));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (SgDocument) document = sg_onnx_document_new ("fuzz", NULL, contents, NULL, &error);

  sg_onnx_sniff (data, size);
  g_assert_true ((document == NULL) != (error == NULL));

  for (guint i = 0; document != NULL && i < sg_document_get_n_graphs (document); i++)
    {
      const SgEntry *entry = sg_document_get_graph_entry (document, i);
      g_autoptr (SgGraph) graph = sg_document_load (document, entry, NULL, NULL);

      g_assert_true (entry->n_nodes == graph->n_nodes && entry->n_edges == graph->n_edges);
      check_texts (graph);
      show (graph);
      run (graph);
    }

  return 0;
}
