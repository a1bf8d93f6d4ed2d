#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A dump does not hold the class hierarchy. This is the part of it that Java itself fixes. */

typedef enum
{
  SG_ANSWER_NO,
  SG_ANSWER_YES,
  SG_ANSWER_UNKNOWN,
} SgAnswer;

/* Both names are interned. */
SgAnswer sg_java_is_subclass (const char *class_name, const char *ancestor);

/* Says whether it is one of the common exceptions of the Java library. */
gboolean sg_java_is_known_throwable (const char *class_name);

G_END_DECLS
