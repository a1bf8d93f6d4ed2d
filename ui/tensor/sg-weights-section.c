#include "config.h"

#include "ui/tensor/sg-weights-section.h"

#include "model/tensor/sg-dataflow.h"
#include "ui/common/sg-widgets.h"
#include "ui/tensor/sg-tensor-view.h"

static void
selection_changed_cb (SgTensorView *view, SgPage *page)
{
  const SgGraph *graph = sg_page_get_graph (page);
  guint selected = sg_page_get_selected_node (page);
  const SgNode *node = graph != NULL && selected != SG_NONE ? &graph->nodes[selected] : NULL;
  SgStoredTensor *stored = NULL;

  if (node != NULL)
    stored = sg_dataflow_find_weights (node);

  sg_tensor_view_set_stored (view, stored, stored != NULL ? node->name : NULL);
  gtk_widget_set_visible (GTK_WIDGET (view), stored != NULL);
}

static void
page_changed_cb (SgTensorView *view, GParamSpec *spec, SgWindow *window)
{
  selection_changed_cb (view, sg_window_get_page (window));
}

void
sg_weights_section_install (SgWindow *window)
{
  GtkWidget *view = sg_tensor_view_new ();

  gtk_widget_set_vexpand (view, FALSE);
  gtk_widget_set_visible (view, FALSE);
  sg_window_add (window, SG_SLOT_INSPECTOR_TOP, view);

  sg_connect_page (window, SG_TYPE_PAGE, "graph-changed", selection_changed_cb, view);
  sg_connect_page (window, SG_TYPE_PAGE, "selection-changed", selection_changed_cb, view);
  sg_connect (window, "notify::page", page_changed_cb, view);
}
