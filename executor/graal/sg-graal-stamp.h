#pragma once

#include "executor/graal/sg-java-value.h"

G_BEGIN_DECLS

/* What the compiler claims to know about a node's values. */
typedef struct
{
  guint8 kind; /* none for void, and for what the machine has no values of */
  guint8 bits;
  guint8 is_restricted; /* some number of this width is ruled out */
  guint8 excludes_zero; /* or NaN, or null */
  guint8 is_exact;      /* no subclass will do */
  guint8 is_narrow;     /* a compressed pointer */
  union
  {
    struct
    {
      gint64 least;
      gint64 greatest;
      guint64 must_be_set;
      guint64 may_be_set;
    };
    struct
    {
      double least_real;
      double greatest_real;
    };
    const char *class_name;
  };
} SgGraalStamp;

/* Reads the notations of all releases. What it does not understand restricts nothing. @text may be
 * NULL. */
SgGraalStamp sg_graal_stamp_parse (const char *text);

/* @value is of the stamp's kind. */
gboolean sg_graal_stamp_admits (const SgGraalStamp *self, SgJavaValue value);

/* The Java type that comes closest, or NULL. */
const char *sg_graal_stamp_get_class (const SgGraalStamp *self);

G_END_DECLS
