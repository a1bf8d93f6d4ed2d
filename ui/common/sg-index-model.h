#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A list model whose items are only numbers, made on request, for views of data kept elsewhere. */
#define SG_TYPE_INDEX_MODEL (sg_index_model_get_type ())
G_DECLARE_FINAL_TYPE (SgIndexModel, sg_index_model, SG, INDEX_MODEL, GObject)

/* Lists @indexes, an array of guint that it takes; or if that is NULL, counts from 0. */
SgIndexModel *sg_index_model_new (GArray *indexes);

/* For a model that counts. The items after the first @n_kept are replaced. */
void sg_index_model_resize (SgIndexModel *self, guint n_kept, guint n_items);

guint sg_index_item_get_index (gpointer item);

G_END_DECLS
