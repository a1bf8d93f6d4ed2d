#pragma once

#include "executor/graal/sg-java-value.h"

G_BEGIN_DECLS

/* The objects of a run, in one block of memory so that copying it takes a snapshot. Nothing is
 * collected. A pointer into the heap holds until the next allocation. */
typedef GArray SgJavaHeap;

#define SG_JAVA_MAX_HEAP_SIZE ((gsize) 512 << 20)

typedef enum
{
  SG_OBJECT_INSTANCE, /* a field that was never stored is zero */
  SG_OBJECT_PARTIAL,  /* a field that was never stored is unknown */
  SG_OBJECT_CONSTANT, /* lived in the VM, and the dump has only its class */
  SG_OBJECT_ARRAY,
} SgJavaShape;

typedef struct
{
  const char *class_name;
  union
  {
    guint32 length;      /* of an array */
    guint32 first_field; /* of anything else */
  };
  guint8 shape;
  guint8 element_type;
  guint8 is_value_of; /* a box that valueOf() gave, and so may have been shared */
} SgJavaObject;

/* A field as a graph names it. */
typedef struct
{
  const char *name; /* interned, with its class: "a.b.Map.size" */
  const char *class_name;
  SgJavaType type;
} SgJavaField;

/* The object that holds the static fields. */
#define SG_JAVA_STATICS 3

SgJavaHeap *sg_java_heap_new (void);
gsize sg_java_heap_get_size (const SgJavaHeap *self);

/* The size at which it is full, which is SG_JAVA_MAX_HEAP_SIZE unless lowered. */
gsize sg_java_heap_get_limit (const SgJavaHeap *self);
void sg_java_heap_set_limit (SgJavaHeap *self, gsize size);

/* Each returns 0 if the heap is full. */
gsize sg_java_heap_add_object (SgJavaHeap *self, const char *class_name, SgJavaShape shape);
gsize sg_java_heap_add_array (SgJavaHeap *self,
                              const char *class_name,
                              SgJavaType element_type,
                              guint32 length);
gsize sg_java_heap_add_box (SgJavaHeap *self, SgJavaType type, SgJavaValue value);
gsize sg_java_heap_clone (SgJavaHeap *self, gsize object);

static inline SgJavaObject *
sg_java_heap_get (const SgJavaHeap *self, gsize reference)
{
  return (SgJavaObject *) &g_array_index (self, guint64, reference);
}

/* The type of the value in a box, or void if @reference is something else. */
SgJavaType sg_java_heap_unbox (const SgJavaHeap *self, gsize reference, SgJavaValue *value);

/* The index must be in range, and the value of the element type. */
SgJavaValue sg_java_heap_get_element (const SgJavaHeap *self, gsize array, guint32 index);
void sg_java_heap_set_element (SgJavaHeap *self, gsize array, guint32 index, SgJavaValue value);
void sg_java_heap_copy_elements (SgJavaHeap *self,
                                 gsize source,
                                 guint32 source_index,
                                 gsize target,
                                 guint32 target_index,
                                 guint32 length);

/* The object must not be an array. The first returns FALSE if the value is unknown, and the second
 * if the heap is full. */
gboolean sg_java_heap_get_field (const SgJavaHeap *self,
                                 gsize object,
                                 const SgJavaField *field,
                                 SgJavaValue *value);
gboolean sg_java_heap_set_field (SgJavaHeap *self,
                                 gsize object,
                                 const SgJavaField *field,
                                 SgJavaValue value);

typedef struct
{
  const char *name;
  SgJavaValue value;
  SgJavaType type;
  guint32 next;
} SgJavaMember;

/* The stored fields of an object, as SgJavaMember. */
GArray *sg_java_heap_list_fields (const SgJavaHeap *self, gsize object);

G_END_DECLS
