#pragma once

#include <gtk/gtk.h>

#include "executor/tensor/sg-input-choices.h"

G_BEGIN_DECLS

/* Edits the inputs of a tensor graph and their symbolic dimensions. It starts with values that let
 * the graph run. Signal "changed": the user changed a choice. */
#define SG_TYPE_TENSOR_INPUTS (sg_tensor_inputs_get_type ())
G_DECLARE_FINAL_TYPE (SgTensorInputs, sg_tensor_inputs, SG, TENSOR_INPUTS, GtkBox)

GtkWidget *sg_tensor_inputs_new (void);

/* @graph may be NULL. So may @saved, which is from the next function, perhaps long ago. */
void sg_tensor_inputs_set_graph (SgTensorInputs *self, SgGraph *graph, GVariant *saved);

/* Floating. */
GVariant *sg_tensor_inputs_save (SgTensorInputs *self);

SgInputChoices *sg_tensor_inputs_dup_choices (SgTensorInputs *self);

/* The choices of an editor that is given these, for a graph that none shows. */
SgInputChoices *sg_tensor_inputs_choose (SgGraph *graph, GVariant *saved);

G_END_DECLS
