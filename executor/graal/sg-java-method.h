#pragma once

#include "executor/graal/sg-java-heap.h"
#include "model/sg-value.h"

G_BEGIN_DECLS

/* A method as a dump names it. Its selector and its class names can be compared by address. */
typedef struct
{
  const char *holder;   /* "a.b.Map" */
  char *name;           /* "put" */
  char *key;            /* as a graph names it: "Map.put(int, Object)" */
  GRefString *selector; /* tells it from all others of its class: "put(int, a.Object)void" */
  const char *result_class;
  SgJavaType result_type;
  gboolean is_static;
  GPtrArray *parameters; /* class names, starting with the receiver's if there is one */
  SgJavaNames *names;
} SgJavaMethod;

/* Returns NULL unless @value, which may be NULL, is a method. */
SgJavaMethod *sg_java_method_new (const SgValue *value);
void sg_java_method_free (SgJavaMethod *self);

/* Says whether @self is the one that @holder declares with this selector. */
gboolean sg_java_method_is (const SgJavaMethod *self, const char *holder, const char *selector);

/* Says whether @value, which may be NULL, is a field. */
gboolean sg_java_field_init (SgJavaField *self, const SgValue *value);

/* The class that declares it. */
const char *sg_java_field_get_holder (const SgJavaField *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgJavaMethod, sg_java_method_free)

G_END_DECLS
