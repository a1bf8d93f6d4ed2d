#include "config.h"

#include "model/tensor/sg-stored-tensor.h"

struct _SgStoredTensor
{
  GObject parent_instance;

  const SgStoredTensorFuncs *funcs;
  gpointer data;
  guint64 form;
  SgElementType type;
  SgShape shape;
};

G_DEFINE_FINAL_TYPE (SgStoredTensor, sg_stored_tensor, G_TYPE_OBJECT)

static void
sg_stored_tensor_finalize (GObject *object)
{
  SgStoredTensor *self = SG_STORED_TENSOR (object);

  g_clear_pointer (&self->data, self->funcs->destroy);

  G_OBJECT_CLASS (sg_stored_tensor_parent_class)->finalize (object);
}

static void
sg_stored_tensor_class_init (SgStoredTensorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_stored_tensor_finalize;
}

static void
sg_stored_tensor_init (SgStoredTensor *self)
{
}

SgStoredTensor *
sg_stored_tensor_new (const SgStoredTensorFuncs *funcs,
                      gpointer data,
                      guint64 form,
                      SgElementType type,
                      const SgShape *shape)
{
  SgStoredTensor *self = g_object_new (SG_TYPE_STORED_TENSOR, NULL);

  self->funcs = funcs;
  self->data = data;
  self->form = form;
  self->type = type;
  self->shape = *shape;
  return self;
}

SgTensor *
sg_stored_tensor_load (SgStoredTensor *self, GError **error)
{
  return self->funcs->load (self->data, FALSE, error);
}

SgTensor *
sg_stored_tensor_load_widened (SgStoredTensor *self, GError **error)
{
  return self->funcs->load (self->data, TRUE, error);
}

SgElementType
sg_stored_tensor_get_element_type (SgStoredTensor *self)
{
  return self->type;
}

const SgShape *
sg_stored_tensor_get_shape (SgStoredTensor *self)
{
  return &self->shape;
}

guint64
sg_stored_tensor_get_form (SgStoredTensor *self)
{
  return self->form;
}

gboolean
sg_stored_tensor_hash_elements (SgStoredTensor *self, guint64 *hash, GError **error)
{
  return self->funcs->hash_elements (self->data, hash, error);
}
