#pragma once

#include "executor/graal/sg-java-heap.h"

G_BEGIN_DECLS

/* Appends a value as Java prints it, arrays as Arrays.deepToString() does, and any other object as
 * its class with those fields that are not zero: Point{x=1}. Strings are in quotes. The text is cut
 * with an ellipsis once @out holds @max_length bytes. Returns FALSE if it met a constant of unknown
 * content. */
gboolean sg_java_print (const SgJavaHeap *heap,
                        SgJavaType type,
                        SgJavaValue value,
                        gsize max_length,
                        GString *out);

/* The same, with strings as they are. */
gboolean sg_java_print_result (const SgJavaHeap *heap,
                               SgJavaType type,
                               SgJavaValue value,
                               gsize max_length,
                               GString *out);

G_END_DECLS
