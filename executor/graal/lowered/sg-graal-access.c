#include "config.h"

#include "executor/graal/lowered/sg-graal-access.h"

#include "executor/graal/sg-graal-stamp.h"

#define ARRAY_PREFIX "Array: "

/* Each may be followed by a colon and a remark, as in "Hub:final". */
static const struct
{
  const char *name;
  SgGraalLocation location;
} locations[] = {
  { "ANY_LOCATION", SG_LOCATION_ANY },
  { "INIT_LOCATION", SG_LOCATION_INIT },
  { "[].length", SG_LOCATION_LENGTH },
  { "Hub", SG_LOCATION_HUB },
  { "CompressedHub", SG_LOCATION_HUB },
  { "MarkWord", SG_LOCATION_MARK },
  { "Class._klass", SG_LOCATION_MIRRORED },
  { "DisplacedMarkWord", SG_LOCATION_STACK },
  { "TlabTop", SG_LOCATION_TLAB_TOP },
  { "TlabEnd", SG_LOCATION_TLAB_END },
  { "ExceptionOop", SG_LOCATION_EXCEPTION },
  { "PrototypeMarkWord", SG_LOCATION_PROTOTYPE_MARK },
  { "PrimarySupers", SG_LOCATION_SUPERTYPE },
  { "SecondarySuperCache", SG_LOCATION_SUPERTYPE },
  { "ObjArrayKlass::_element_klass", SG_LOCATION_ELEMENT_CLASS },
  { "Klass::_java_mirror", SG_LOCATION_MIRROR },
  { "OopHandle contents", SG_LOCATION_MIRROR },

  /* The list of supertypes is searched only once the cache has said that there is no match. */
  { "Klass::_super_check_offset", SG_LOCATION_IDLE },
  { "SecondarySupers", SG_LOCATION_IDLE },
  { "MetaspaceArrayLength", SG_LOCATION_IDLE },

  /* No marking is under way, and every card is dirty already. */
  { "GC-SATB-Marking-Active", SG_LOCATION_IDLE },
  { "GC-Card", SG_LOCATION_IDLE },
  { "GC-Card-Queue-Index", SG_LOCATION_IDLE },
  { "GC-SATB-Queue-Index", SG_LOCATION_IDLE },

  { "ExceptionPc", SG_LOCATION_IDLE },
  { "PendingException", SG_LOCATION_IDLE },
  { "JavaThread::_held_monitor_count", SG_LOCATION_IDLE },
};

static SgGraalLocation
find_location (const char *name)
{
  if (g_str_has_prefix (name, ARRAY_PREFIX))
    return SG_LOCATION_ELEMENT;

  for (guint i = 0; i < G_N_ELEMENTS (locations); i++)
    if (g_str_has_prefix (name, locations[i].name) &&
        strchr (":", name[strlen (locations[i].name)]) != NULL)
      return locations[i].location;

  return SG_LOCATION_FIELD;
}

/* The stamp of what goes to memory or comes from it. */
static const char *
find_stamp (SgGraalNode node)
{
  SgGraalNode value = sg_graal_node_follow (node, "value");

  if (value.index == SG_NONE)
    value.index = sg_graal_node_get_input (node, "newValue");
  if (value.index != SG_NONE)
    return sg_graal_node_get_text (value, "stamp");

  return sg_graal_node_get_text (node, "accessStamp") ?: sg_graal_node_get_text (node, "stamp");
}

gboolean
sg_graal_access_init (SgGraalAccess *self, SgGraalNode node)
{
  const char *name = sg_graal_node_get_text (node, "location");
  const char *extension = sg_graal_node_get_enum (node, "extendKind");
  SgGraalStamp stamp;

  if (name == NULL || sg_graal_node_get_input (node, "address") == SG_NONE)
    return FALSE;

  stamp = sg_graal_stamp_parse (find_stamp (node));
  *self = (SgGraalAccess){
    .name = name,
    .location = find_location (name),
    .kind = stamp.kind,
    .size = stamp.kind & SG_KIND_NUMBER ? (stamp.bits + 7) / 8
            : stamp.is_narrow           ? 4
                                        : 8,
    .zero_extends = extension != NULL && g_str_has_prefix (extension, "ZERO"),
    .is_null_check = sg_graal_node_get_flag (node, "usedAsNullCheck") ||
                     sg_graal_node_get_flag (node, "nullCheck"),
  };
  if (self->location == SG_LOCATION_ELEMENT)
    self->element_type = sg_java_type_from_name (name + strlen (ARRAY_PREFIX));

  return TRUE;
}

gboolean
sg_graal_access_fits (const SgGraalAccess *self, SgJavaType type)
{
  return self->kind == sg_java_type_get_default (type).kind &&
         (type == SG_JAVA_OBJECT || self->size == sg_java_type_get_size (type));
}

gboolean
sg_graal_node_initializes (SgGraalNode node)
{
  const SgValue *killed = sg_graal_node_get_property (node, "killedLocationIdentities");
  const char *name = sg_graal_node_get_text (node, "killedLocationIdentity")
                         ?: sg_graal_node_get_text (node, "location");

  if (killed != NULL && killed->kind == SG_VALUE_ARRAY && killed->n_items == 1)
    name = sg_value_peek_text (&killed->items[0], SG_TEXT_FULL);

  return name != NULL && find_location (name) == SG_LOCATION_INIT;
}

gint64
sg_graal_address_get_stride (SgGraalNode address)
{
  const char *name =
      sg_graal_node_get_enum (address, "stride") ?: sg_graal_node_get_enum (address, "scale");

  /* It is like "S4" or "Times4". */
  return name != NULL && *name != '\0' ? g_ascii_digit_value (name[strlen (name) - 1]) : -1;
}
