#pragma once

#include "executor/graal/sg-java-heap.h"

G_BEGIN_DECLS

/* Strings are ordinary objects, laid out as the JDK has them since release 9: a byte array “value”,
 * which a “coder” of 0 reads as Latin-1 and one of 1 as UTF-16. So the JDK's own code runs on them.
 * A StringBuilder has the same two fields, and a “count”. */

/* Characters on the heap. */
typedef struct
{
  gsize bytes; /* an array */
  guint32 length;
  gboolean is_wide;
} SgJavaText;

gboolean sg_java_is_string (const char *class_name);
gboolean sg_java_is_string_builder (const char *class_name);

/* Each returns FALSE unless the characters are known. The first takes a string or a builder. */
gboolean sg_java_text_init (SgJavaText *self, const SgJavaHeap *heap, gsize object);
gboolean sg_java_text_init_for_bytes (SgJavaText *self,
                                      const SgJavaHeap *heap,
                                      gsize bytes,
                                      gboolean is_wide);

gunichar2 sg_java_text_get (const SgJavaText *self, const SgJavaHeap *heap, guint32 index);

/* An array of gunichar2. */
GArray *sg_java_chars_new (void);
void sg_java_chars_append_code_point (GArray *chars, gunichar code_point);
void sg_java_chars_append_utf8 (GArray *chars, const char *valid);
void sg_java_chars_append_text (GArray *chars,
                                const SgJavaHeap *heap,
                                const SgJavaText *text,
                                guint32 start,
                                guint32 end);

/* These return FALSE or 0 if the heap is full. The first gives a string its characters. */
gboolean sg_java_string_fill (SgJavaHeap *heap, gsize string, const GArray *chars);
gsize sg_java_string_new (SgJavaHeap *heap, const GArray *chars);
gboolean sg_java_builder_init (SgJavaHeap *heap, gsize builder, guint32 capacity);

/* @text is the builder's. It grows as the JDK's does, and turns wide if it must or @widens. */
gboolean sg_java_builder_append (SgJavaHeap *heap,
                                 gsize builder,
                                 SgJavaText text,
                                 const GArray *chars,
                                 gboolean widens);

/* An object of java.lang.Class, and the class that one stands for, or NULL. */
gsize sg_java_mirror_new (SgJavaHeap *heap, const char *class_name);
const char *sg_java_mirror_get_class (const SgJavaHeap *heap, gsize object);

G_END_DECLS
