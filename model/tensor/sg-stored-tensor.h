#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* A tensor that stays in its file until someone asks for it. Graphs hold these as payloads. */

#define SG_TYPE_STORED_TENSOR (sg_stored_tensor_get_type ())
G_DECLARE_FINAL_TYPE (SgStoredTensor, sg_stored_tensor, SG, STORED_TENSOR, GObject)

typedef struct
{
  SgTensor *(*load) (gpointer data, GError **error);
  gboolean (*hash_elements) (gpointer data, guint64 *hash, GError **error);
  GDestroyNotify destroy;
} SgStoredTensorFuncs;

/* @form is a hash of its element type and shape. */
SgStoredTensor *sg_stored_tensor_new (const SgStoredTensorFuncs *funcs,
                                      gpointer data,
                                      guint64 form);

guint64 sg_stored_tensor_get_form (SgStoredTensor *self);

/* Works for tensors that cannot be loaded, too. Blocks. */
gboolean sg_stored_tensor_hash_elements (SgStoredTensor *self, guint64 *hash, GError **error);

/* Reads it anew each time. Blocks; any thread may call it. */
SgTensor *sg_stored_tensor_load (SgStoredTensor *self, GError **error);

G_END_DECLS
