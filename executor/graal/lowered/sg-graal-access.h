#pragma once

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-java-heap.h"

G_BEGIN_DECLS

/* What a read or a write says that it touches. */
typedef enum
{
  SG_LOCATION_UNKNOWN,
  SG_LOCATION_ANY,

  /* In an object */
  SG_LOCATION_INIT, /* any part of a new one */
  SG_LOCATION_FIELD,
  SG_LOCATION_ELEMENT,
  SG_LOCATION_LENGTH,
  SG_LOCATION_HUB,
  SG_LOCATION_MARK,
  SG_LOCATION_MIRRORED, /* the class that a java.lang.Class stands for */

  /* In the VM */
  SG_LOCATION_STACK,
  SG_LOCATION_TLAB_TOP,
  SG_LOCATION_TLAB_END,
  SG_LOCATION_EXCEPTION,
  SG_LOCATION_PROTOTYPE_MARK,
  SG_LOCATION_SUPERTYPE,
  SG_LOCATION_ELEMENT_CLASS,
  SG_LOCATION_MIRROR, /* a class's java.lang.Class, or the handle on the way to it */
  SG_LOCATION_IDLE,   /* is zero in a VM that has nothing else to do; what is written is not kept */
} SgGraalLocation;

/* A field of the program, and where the compilation's graphs have it. */
typedef struct
{
  SgJavaField field;
  gboolean is_static;
  gint64 offset; /* or -1 */
} SgGraalPlacedField;

/* What the node of a read or a write says by itself. */
typedef struct
{
  const char *name; /* of the location */
  const SgGraalPlacedField *field;
  guint8 location;
  guint8 element_type;
  guint8 kind; /* of what memory holds there */
  guint8 size; /* in bytes */
  guint8 zero_extends;
  guint8 is_null_check;
} SgGraalAccess;

/* Says whether @node is a read, a write or a swap. Leaves the field NULL. A location that is none
 * of the VM's is taken for a field. */
gboolean sg_graal_access_init (SgGraalAccess *self, SgGraalNode node);

/* Says whether the access is of a value of @type. */
gboolean sg_graal_access_fits (const SgGraalAccess *self, SgJavaType type);

/* Says whether all that @node writes is the first content of new objects. */
gboolean sg_graal_node_initializes (SgGraalNode node);

/* What an address node multiplies its index by, or -1. */
gint64 sg_graal_address_get_stride (SgGraalNode address);

G_END_DECLS
