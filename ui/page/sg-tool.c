#include "config.h"

#include "ui/page/sg-tool.h"

#include "model/notes/sg-state.h"

typedef struct
{
  SgPage *page; /* weak */
} SgToolPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SgTool, sg_tool, G_TYPE_OBJECT)

static SgPage **
get_slot (gpointer self)
{
  return &((SgToolPrivate *) sg_tool_get_instance_private (self))->page;
}

SgPage *
sg_tool_get_page (gpointer self)
{
  g_return_val_if_fail (SG_IS_TOOL (self), NULL);

  return *get_slot (self);
}

GVariant *
sg_tool_save (SgTool *self)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  SgToolClass *klass = SG_TOOL_GET_CLASS (self);

  sg_state_add_properties (state, self, klass->saved_properties);
  if (klass->save != NULL)
    klass->save (self, state);

  return g_variant_dict_end (state);
}

void
sg_tool_restore (SgTool *self, GVariant *state)
{
  SgToolClass *klass = SG_TOOL_GET_CLASS (self);

  sg_state_apply_properties (state, self, klass->saved_properties);
  if (klass->restore != NULL)
    klass->restore (self, state);
}

static void
sg_tool_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, *get_slot (object));
}

static void
sg_tool_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_set_weak_pointer (get_slot (object), g_value_get_object (value));
}

static void
sg_tool_finalize (GObject *object)
{
  g_clear_weak_pointer (get_slot (object));

  G_OBJECT_CLASS (sg_tool_parent_class)->finalize (object);
}

static void
sg_tool_class_init (SgToolClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = sg_tool_finalize;
  object_class->get_property = sg_tool_get_property;
  object_class->set_property = sg_tool_set_property;

  g_object_class_install_property (
      object_class, 1,
      g_param_spec_object ("page", NULL, NULL, SG_TYPE_PAGE,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
sg_tool_init (SgTool *self)
{
}
