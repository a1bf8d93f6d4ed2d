#include "config.h"

#include <glib/gi18n.h>

#include "model/summary/sg-summary.h"
#include "model/tensor/sg-dataflow.h"
#include "parser/onnx/sg-onnx-document.h"
#include "parser/onnx/sg-onnx-operator.h"

/* Keeps any sum from overflowing. */
#define MAX_COUNTED_ELEMENTS ((gsize) 1 << 38)

static const SgTopic parameters = { "parameters", N_ ("Parameters"), 10 };
static const SgTopic operators = { "operators", N_ ("Operators"), 20 };

static void
add_count (SgSummary *summary, const char *name, guint64 count)
{
  g_autofree char *note = g_strdup_printf ("%" G_GUINT64_FORMAT, count);

  sg_summary_add (summary, &(SgFinding){ &parameters, name, SG_NONE, note });
}

static void
add_parameters (SgSummary *summary)
{
  const SgGraph *graph = summary->graph;
  guint64 counts[SG_N_ELEMENT_TYPES] = { 0 }, total = 0;

  for (const SgNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    {
      SgStoredTensor *stored =
          node->category == SG_NODE_CONSTANT ? sg_dataflow_find_weights (node) : NULL;
      const SgShape *shape = stored != NULL ? sg_stored_tensor_get_shape (stored) : NULL;

      if (shape == NULL || !sg_shape_check (shape, 1, MAX_COUNTED_ELEMENTS, NULL))
        continue;

      counts[sg_stored_tensor_get_element_type (stored)] += sg_shape_count (shape, 0, shape->rank);
      total += sg_shape_count (shape, 0, shape->rank);
    }

  for (guint type = 0; type < SG_N_ELEMENT_TYPES; type++)
    if (counts[type] > 0)
      {
        add_count (summary, sg_element_type_get_name (type), counts[type]);
        if (counts[type] == total)
          return;
      }

  if (total > 0)
    add_count (summary, _ ("Stored"), total);
}

static void
add_fillings (SgSummary *summary)
{
  guint64 count = 0;
  SgShape shape;

  for (guint i = 0; i < summary->graph->n_nodes; i++)
    if (sg_onnx_operator_get_filling (summary->graph, i, &shape) &&
        sg_shape_check (&shape, 1, MAX_COUNTED_ELEMENTS, NULL))
      count += sg_shape_count (&shape, 0, shape.rank);

  if (count > 0)
    /* Translators: parameters that the file does not hold; a run gives them all one value. */
    add_count (summary, _ ("Filled in"), count);
}

void
sg_onnx_summarize (SgSummary *summary)
{
  /* Lines of source would bury the histogram. */
  static const SgSourcePosition nowhere = { NULL };
  const SgGraph *graph = summary->graph;

  add_parameters (summary);
  add_fillings (summary);
  for (guint i = 0; i < graph->n_nodes; i++)
    if (sg_dataflow_get_role (&graph->nodes[i]) == SG_ROLE_OPERATOR)
      sg_summary_add (summary,
                      &(SgFinding){ &operators, graph->nodes[i].class_name, i, NULL, &nowhere });
}
