#include "config.h"

#include "ui/outline/sg-outline-item.h"

G_DEFINE_FINAL_TYPE (SgOutlineItem, sg_outline_item, G_TYPE_OBJECT)

static guint changed_signal;

static void
sg_outline_item_finalize (GObject *object)
{
  SgOutlineItem *self = SG_OUTLINE_ITEM (object);

  g_clear_pointer (&self->children, g_ptr_array_unref);
  g_clear_object (&self->document);
  g_free (self->title);

  G_OBJECT_CLASS (sg_outline_item_parent_class)->finalize (object);
}

static void
sg_outline_item_class_init (SgOutlineItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_outline_item_finalize;

  changed_signal = g_signal_new ("changed", SG_TYPE_OUTLINE_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sg_outline_item_init (SgOutlineItem *self)
{
}

SgOutlineItem *
sg_outline_item_new (SgOutlineItem *parent, SgDocument *document, const SgEntry *entry)
{
  SgOutlineItem *self = g_object_new (SG_TYPE_OUTLINE_ITEM, NULL);

  self->parent = parent;
  self->entry = entry;
  g_set_object (&self->document, document);

  if (entry == NULL || sg_entry_is_group (entry))
    self->children = g_ptr_array_new_with_free_func (g_object_unref);

  if (parent != NULL)
    {
      self->depth = parent->depth + 1;
      g_ptr_array_add (parent->children, self);
    }

  return self;
}

const char *
sg_outline_item_get_title (SgOutlineItem *self)
{
  if (self->entry != NULL)
    return self->entry->title;

  return self->title != NULL ? self->title : sg_document_get_name (self->document);
}

void
sg_outline_item_changed (SgOutlineItem *self)
{
  g_signal_emit (self, changed_signal, 0);
}
