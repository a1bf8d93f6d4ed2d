#pragma once

#include "executor/graal/sg-java-names.h"

G_BEGIN_DECLS

typedef enum
{
  SG_JAVA_VOID,
  SG_JAVA_BOOLEAN,
  SG_JAVA_BYTE,
  SG_JAVA_CHAR,
  SG_JAVA_SHORT,
  SG_JAVA_INT,
  SG_JAVA_LONG,
  SG_JAVA_FLOAT,
  SG_JAVA_DOUBLE,
  SG_JAVA_OBJECT,
} SgJavaType;

/* Flags, so that an operand can accept several. */
typedef enum
{
  SG_KIND_NONE = 0,
  SG_KIND_INTEGER = 1 << 0,
  SG_KIND_REAL = 1 << 1,
  SG_KIND_REFERENCE = 1 << 2,
  SG_KIND_TRUTH = 1 << 3,   /* the outcome of a comparison */
  SG_KIND_CLASS = 1 << 4,   /* the VM's own handle for a class */
  SG_KIND_VIRTUAL = 1 << 5, /* an object that has not been allocated */
  SG_KIND_ADDRESS = 1 << 6, /* what an address node gives: see sg-java-heap.h */
  SG_KIND_MOMENT = 1 << 7,  /* a state of memory: see sg-java-past.h */
} SgJavaKind;

/* What a value of the kind class is, in its @bits. */
typedef enum
{
  SG_CLASS_EXACT,
  SG_CLASS_ELEMENT,   /* the same, but read from the class of an array */
  SG_CLASS_SUPERTYPE, /* whichever of the class's supertypes it is compared with */
  SG_CLASS_METHOD,    /* an entry in its table of methods */
} SgJavaClassRole;

#define SG_KIND_NUMBER (SG_KIND_INTEGER | SG_KIND_REAL)
#define SG_KIND_ANY 0xff

/* A value as compiled code sees it, where a boolean, byte, char or short is a 32-bit integer. */
typedef struct
{
  union
  {
    gint64 integer;         /* sign-extended from @bits; of truths too */
    double real;            /* rounded to @bits */
    gsize reference;        /* into the heap; 0 is null */
    const char *class_name; /* interned, or NULL */
  };
  guint8 kind;
  guint8 bits;   /* of numbers */
  guint32 slack; /* of reals: see sg-java-leeway.h */
} SgJavaValue;

/* Gives a descriptor, such as "[I", in Java's spelling, and leaves other names as they are.
 * Interned, like all class names here, so that they compare by address. */
const char *sg_java_intern_class (const char *name);

/* What follows the last dot. */
const char *sg_java_drop_package (const char *name);

/* Says whether @name is @full, or that without some of its packages and outer classes. */
gboolean sg_java_is_short_for (const char *name, const char *full);

/* NULL unless @class_name is that of an array. */
const char *sg_java_get_element_class (const char *class_name);

/* @name is in Java's spelling; a primitive may be capitalized. */
SgJavaType sg_java_type_from_name (const char *name);

/* The class that boxes a primitive type, and the reverse, which gives void for other classes. */
const char *sg_java_type_get_box (SgJavaType type);
SgJavaType sg_java_type_from_box (const char *class_name);

/* Its bytes in an array. */
gsize sg_java_type_get_size (SgJavaType type);

/* Zero, false or null. */
SgJavaValue sg_java_type_get_default (SgJavaType type);
gboolean sg_java_type_accepts (SgJavaType type, SgJavaValue value);

/* What reads back after @value is stored in a variable of @type. */
SgJavaValue sg_java_type_narrow (SgJavaType type, SgJavaValue value);

/* Appends a primitive as Java prints it. */
void sg_java_type_append_value (SgJavaType type, SgJavaValue value, GString *out);

/* The type to print a value as when nothing is declared. */
SgJavaType sg_java_value_get_type (SgJavaValue value);

static inline gint64
sg_java_sign_extend (guint64 pattern, guint bits)
{
  return (gint64) (pattern << (64 - bits)) >> (64 - bits);
}

static inline guint64
sg_java_zero_extend (guint64 pattern, guint bits)
{
  return pattern << (64 - bits) >> (64 - bits);
}

static inline SgJavaValue
sg_java_reference (gsize reference)
{
  return (SgJavaValue){ .reference = reference, .kind = SG_KIND_REFERENCE };
}

static inline SgJavaValue
sg_java_int (gint32 number)
{
  return (SgJavaValue){ .integer = number, .kind = SG_KIND_INTEGER, .bits = 32 };
}

static inline SgJavaValue
sg_java_truth (gboolean truth)
{
  return (SgJavaValue){ .integer = truth != FALSE, .kind = SG_KIND_TRUTH };
}

/* Between a real number and its IEEE 754 pattern. A NaN keeps all of its bits. */
guint64 sg_java_real_to_pattern (double real, guint bits);
double sg_java_real_from_pattern (guint64 pattern, guint bits);

/* Between a number or a reference and the bits that memory holds of it. */
guint64 sg_java_value_to_pattern (SgJavaValue value);
SgJavaValue sg_java_type_from_pattern (SgJavaType type, guint64 pattern);

G_END_DECLS
