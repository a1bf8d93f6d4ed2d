#include "config.h"

#include "ui/common/sg-index-model.h"

struct _SgIndexModel
{
  GObject parent_instance;

  GArray *indexes;
  guint n_items;
};

#define INDEX_KEY "sg-index"

static GType
sg_index_model_get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
sg_index_model_get_n_items (GListModel *model)
{
  return SG_INDEX_MODEL (model)->n_items;
}

static gpointer
sg_index_model_get_item (GListModel *model, guint position)
{
  SgIndexModel *self = SG_INDEX_MODEL (model);
  GObject *item;

  if (position >= self->n_items)
    return NULL;

  item = g_object_new (G_TYPE_OBJECT, NULL);
  if (self->indexes != NULL)
    position = g_array_index (self->indexes, guint, position);
  g_object_set_data (item, INDEX_KEY, GUINT_TO_POINTER (position));
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = sg_index_model_get_item_type;
  iface->get_n_items = sg_index_model_get_n_items;
  iface->get_item = sg_index_model_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SgIndexModel,
                               sg_index_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sg_index_model_finalize (GObject *object)
{
  g_clear_pointer (&SG_INDEX_MODEL (object)->indexes, g_array_unref);

  G_OBJECT_CLASS (sg_index_model_parent_class)->finalize (object);
}

static void
sg_index_model_class_init (SgIndexModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_index_model_finalize;
}

static void
sg_index_model_init (SgIndexModel *self)
{
}

SgIndexModel *
sg_index_model_new (GArray *indexes)
{
  SgIndexModel *self = g_object_new (SG_TYPE_INDEX_MODEL, NULL);

  self->indexes = indexes;
  self->n_items = indexes != NULL ? indexes->len : 0;
  return self;
}

void
sg_index_model_resize (SgIndexModel *self, guint n_kept, guint n_items)
{
  guint n_removed = self->n_items - n_kept;

  g_return_if_fail (self->indexes == NULL && n_kept <= MIN (self->n_items, n_items));

  self->n_items = n_items;
  if (n_removed > 0 || n_items > n_kept)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_removed, n_items - n_kept);
}

guint
sg_index_item_get_index (gpointer item)
{
  return GPOINTER_TO_UINT (g_object_get_data (item, INDEX_KEY));
}
