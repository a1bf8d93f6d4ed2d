#pragma once

#include "executor/graal/sg-java-heap.h"

G_BEGIN_DECLS

/* Reads what a user typed as a value of a class: a number, true, a character, null, a string in
 * double quotes, an array such as [3, 1, 2], or an object such as {x=1, y=2}. An array or an object
 * may start with its class: int[]{3, 1}, a.Point{x=1}. @fields maps the names that an object may
 * use, with and without their class, to SgJavaField; or to NULL, if several classes have the name.
 * @classes, which may be NULL, is the set of those that may go without their package. */
gboolean sg_java_parse_literal (SgJavaHeap *heap,
                                const char *class_name,
                                GHashTable *fields,
                                GHashTable *classes,
                                const char *typed,
                                SgJavaValue *value,
                                GError **error);

/* A literal to start from: 0, false, "", [] or {}. */
const char *sg_java_get_blank_literal (const char *class_name);

G_END_DECLS
