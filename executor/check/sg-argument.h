#pragma once

#include "executor/graal/sg-java-value.h"

G_BEGIN_DECLS

/* A made-up argument, as a tree that can be changed and then printed for sg_java_parse_literal().
 */

typedef enum
{
  SG_ARGUMENT_NULL,
  SG_ARGUMENT_NUMBER, /* any primitive, or its box */
  SG_ARGUMENT_ARRAY,
  SG_ARGUMENT_STRING,
  SG_ARGUMENT_OBJECT,
  SG_ARGUMENT_CALL, /* the root, whose items are the method's arguments */
} SgArgumentKind;

/* All names are interned. */
typedef struct
{
  SgArgumentKind kind;
  const char *declared; /* the class of the place that it fills */
  const char *field;    /* that place, in an object */
  const char *subclass; /* its own, if that is another; or NULL */
  gboolean is_required; /* it may not be null */
  SgJavaType type;      /* of a number */
  SgJavaValue value;
  GPtrArray *items; /* elements, characters or fields */
} SgArgument;

SgArgument *sg_argument_new (SgArgumentKind kind, const char *declared);
SgArgument *sg_argument_copy (const SgArgument *self);
void sg_argument_free (SgArgument *self);

/* Gives @self the content of @other, which it takes. It stays in its own place. */
void sg_argument_replace (SgArgument *self, SgArgument *other);

/* Converts @number to the type of @self as a cast would, but for reals beyond the range of long. */
void sg_argument_set_number (SgArgument *self, SgJavaValue number);

/* All that lies within @self, borrowed. */
GPtrArray *sg_argument_list_parts (const SgArgument *self);

/* One literal for each argument of a call. */
GStrv sg_argument_print_call (const SgArgument *self);

/* Makes a call as small as @still_fails allows, which is asked about each change. */
void sg_argument_shrink (SgArgument *self,
                         gboolean (*still_fails) (const SgArgument *call, gpointer user_data),
                         gpointer user_data);

static inline SgJavaValue
sg_argument_long (gint64 number)
{
  return (SgJavaValue){ .integer = number, .kind = SG_KIND_INTEGER, .bits = 64 };
}

static inline SgJavaValue
sg_argument_double (double number)
{
  return (SgJavaValue){ .real = number, .kind = SG_KIND_REAL, .bits = 64 };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgArgument, sg_argument_free)

G_END_DECLS
