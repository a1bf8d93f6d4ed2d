#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* A tensor that stays in its file until someone asks for it. Graphs hold these as payloads. */

#define SG_TYPE_STORED_TENSOR (sg_stored_tensor_get_type ())
G_DECLARE_FINAL_TYPE (SgStoredTensor, sg_stored_tensor, SG, STORED_TENSOR, GObject)

typedef SgTensor *(*SgLoadTensorFunc) (gpointer data, GError **error);

SgStoredTensor *sg_stored_tensor_new (SgLoadTensorFunc load, gpointer data, GDestroyNotify destroy);

/* Reads it anew each time. Blocks; any thread may call it. */
SgTensor *sg_stored_tensor_load (SgStoredTensor *self, GError **error);

G_END_DECLS
