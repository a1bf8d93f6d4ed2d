#include "config.h"

#include "model/tensor/sg-stored-tensor.h"

struct _SgStoredTensor
{
  GObject parent_instance;

  SgLoadTensorFunc load;
  gpointer data;
  GDestroyNotify destroy;
};

G_DEFINE_FINAL_TYPE (SgStoredTensor, sg_stored_tensor, G_TYPE_OBJECT)

static void
sg_stored_tensor_finalize (GObject *object)
{
  SgStoredTensor *self = SG_STORED_TENSOR (object);

  g_clear_pointer (&self->data, self->destroy);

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
sg_stored_tensor_new (SgLoadTensorFunc load, gpointer data, GDestroyNotify destroy)
{
  SgStoredTensor *self = g_object_new (SG_TYPE_STORED_TENSOR, NULL);

  self->load = load;
  self->data = data;
  self->destroy = destroy;
  return self;
}

SgTensor *
sg_stored_tensor_load (SgStoredTensor *self, GError **error)
{
  return self->load (self->data, error);
}
