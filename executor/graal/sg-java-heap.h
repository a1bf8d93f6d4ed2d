#pragma once

#include "executor/graal/sg-java-past.h"
#include "executor/graal/sg-java-value.h"

G_BEGIN_DECLS

/* The objects of a run, in one block of memory. Nothing is collected. A pointer into the heap holds
 * until the next allocation. */
typedef struct
{
  GArray *words;
  gsize limit;
  GArray *addressed; /* a bit for each word, set for the objects whose address has been taken */
  SgJavaPast past;
} SgJavaHeap;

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
  guint32 lock;       /* where on the stack compiled code keeps its lock on it, or 0 */
} SgJavaObject;

/* A field as a graph names it. */
typedef struct
{
  const char *name; /* interned, with its class: "a.b.Map.size" */
  const char *class_name;
  SgJavaType type;
} SgJavaField;

/* The field in which a box keeps a value of @type. */
SgJavaField sg_java_get_box_field (SgJavaType type);

/* The object that holds the static fields. */
#define SG_JAVA_STATICS 3

SgJavaHeap *sg_java_heap_new (void);
SgJavaHeap *sg_java_heap_copy (const SgJavaHeap *self);
void sg_java_heap_free (SgJavaHeap *self);
gsize sg_java_heap_get_size (const SgJavaHeap *self);

/* Lowers the size at which it is full from SG_JAVA_MAX_HEAP_SIZE. */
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
  return (SgJavaObject *) &g_array_index (self->words, guint64, reference);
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

/* The same for up to eight bytes of an array's elements, which are little-endian, and for any
 * number of them. A reference takes sg_java_type_get_size() of them. */
guint64 sg_java_heap_get_bytes (const SgJavaHeap *self,
                                gsize array,
                                gsize offset,
                                gsize size,
                                guint64 moment);
void sg_java_heap_set_bytes (SgJavaHeap *self,
                             gsize array,
                             gsize offset,
                             gsize size,
                             guint64 pattern);
void sg_java_heap_copy_bytes (SgJavaHeap *self,
                              gsize source,
                              gsize source_offset,
                              gsize target,
                              gsize target_offset,
                              gsize size);

/* The object must not be an array. The getters return FALSE if the value is unknown, and the setter
 * if the heap is full. */
gboolean sg_java_heap_get_field (const SgJavaHeap *self,
                                 gsize object,
                                 const SgJavaField *field,
                                 SgJavaValue *value);
gboolean sg_java_heap_get_past_field (const SgJavaHeap *self,
                                      gsize object,
                                      const SgJavaField *field,
                                      guint64 moment,
                                      SgJavaValue *value);
gboolean sg_java_heap_set_field (SgJavaHeap *self,
                                 gsize object,
                                 const SgJavaField *field,
                                 SgJavaValue value);

/* Sets a field as if it had always had the value. */
gboolean sg_java_heap_preset_field (SgJavaHeap *self,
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

/* By name. */
int sg_java_member_compare (gconstpointer a, gconstpointer b);

/* The stored fields of an object, as SgJavaMember. */
GArray *sg_java_heap_list_fields (const SgJavaHeap *self, gsize object);

/* Compiled code computes with addresses. Each object has a stretch of them to itself, so wide that
 * no index reaches another's. */
#define SG_JAVA_ADDRESS_SHIFT 36

guint64 sg_java_heap_take_address (SgJavaHeap *self, gsize reference);

/* Says whether there is an object at @reference, whose address has been taken. */
static inline gboolean
sg_java_heap_is_addressed (const SgJavaHeap *self, gsize reference)
{
  return reference / 8 < self->addressed->len &&
         (g_array_index (self->addressed, guint8, reference / 8) >> reference % 8 & 1);
}

static inline gint64
sg_java_address_get_offset (guint64 address)
{
  return sg_java_sign_extend (address, SG_JAVA_ADDRESS_SHIFT);
}

static inline gsize
sg_java_address_get_reference (guint64 address)
{
  return (address - sg_java_address_get_offset (address)) >> SG_JAVA_ADDRESS_SHIFT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgJavaHeap, sg_java_heap_free)

G_END_DECLS
