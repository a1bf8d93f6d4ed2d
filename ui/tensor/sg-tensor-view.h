#pragma once

#include <gtk/gtk.h>

#include "model/tensor/sg-stored-tensor.h"

G_BEGIN_DECLS

/* A tensor's statistics and histogram, beside a heat map or table of one slice. It reads and
 * measures in the background. */
#define SG_TYPE_TENSOR_VIEW (sg_tensor_view_get_type ())
G_DECLARE_FINAL_TYPE (SgTensorView, sg_tensor_view, SG, TENSOR_VIEW, GtkBox)

GtkWidget *sg_tensor_view_new (void);

/* Each takes NULL for nothing. @name is offered when saving. */
void sg_tensor_view_set_tensor (SgTensorView *self, SgTensor *tensor, const char *name);
void sg_tensor_view_set_stored (SgTensorView *self, SgStoredTensor *stored, const char *name);

/* What is on show, once it has been read and measured; else NULL. */
SgTensor *sg_tensor_view_get_tensor (SgTensorView *self);

/* What the action tensor.save does once a file is chosen. */
void sg_tensor_view_save (SgTensorView *self, const char *path);

G_END_DECLS
