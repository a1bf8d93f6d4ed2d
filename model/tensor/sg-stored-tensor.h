#pragma once

#include "model/tensor/sg-tensor.h"

G_BEGIN_DECLS

/* A tensor that stays in its file until someone asks for it. Graphs hold these as payloads. */

#define SG_TYPE_STORED_TENSOR (sg_stored_tensor_get_type ())
G_DECLARE_FINAL_TYPE (SgStoredTensor, sg_stored_tensor, SG, STORED_TENSOR, GObject)

typedef struct
{
  SgTensor *(*load) (gpointer data, gboolean widens, GError **error);
  gboolean (*hash_elements) (gpointer data, guint64 *hash, GError **error);
  GDestroyNotify destroy;
} SgStoredTensorFuncs;

/* @form is a hash of its element type and shape. */
SgStoredTensor *sg_stored_tensor_new (const SgStoredTensorFuncs *funcs,
                                      gpointer data,
                                      guint64 form,
                                      SgElementType type,
                                      const SgShape *shape);

SgElementType sg_stored_tensor_get_element_type (SgStoredTensor *self);
const SgShape *sg_stored_tensor_get_shape (SgStoredTensor *self);

guint64 sg_stored_tensor_get_form (SgStoredTensor *self);

/* Works for tensors that cannot be loaded, too. Blocks. */
gboolean sg_stored_tensor_hash_elements (SgStoredTensor *self, guint64 *hash, GError **error);

/* Reads it anew each time. Blocks; any thread may call it. */
SgTensor *sg_stored_tensor_load (SgStoredTensor *self, GError **error);

/* The same for showing it: elements that no tensor can hold, such as bfloat16 or int4, are given
 * exactly in a wider type. */
SgTensor *sg_stored_tensor_load_widened (SgStoredTensor *self, GError **error);

G_END_DECLS
