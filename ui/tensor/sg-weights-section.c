#include "config.h"

#include "ui/tensor/sg-weights-section.h"

#include "model/tensor/sg-dataflow.h"
#include "ui/sg-widgets.h"
#include "ui/tensor/sg-tensor-view.h"

static void
selection_changed_cb (SgTensorView *view, SgSession *session)
{
  const SgGraph *graph = sg_session_get_graph (session);
  guint selected = sg_session_get_selected_node (session);
  const SgNode *node = graph != NULL && selected != SG_NONE ? &graph->nodes[selected] : NULL;
  SgStoredTensor *stored = NULL;

  if (node != NULL)
    stored = sg_dataflow_get_stored (sg_properties_lookup (&node->properties, SG_DATAFLOW_VALUE));

  sg_tensor_view_set_stored (view, stored, stored != NULL ? node->name : NULL);
  gtk_widget_set_visible (GTK_WIDGET (view), stored != NULL);
}

void
sg_weights_section_install (SgWindow *window)
{
  SgSession *session = sg_window_get_session (window);
  GtkWidget *view = sg_tensor_view_new ();

  gtk_widget_set_vexpand (view, FALSE);
  gtk_widget_set_visible (view, FALSE);
  sg_window_add (window, SG_SLOT_INSPECTOR_TOP, view);

  sg_connect (session, "graph-changed", selection_changed_cb, view);
  sg_connect (session, "selection-changed", selection_changed_cb, view);
}
