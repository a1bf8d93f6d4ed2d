#pragma once

#include "executor/graal/lowered/sg-graal-layout.h"
#include "executor/graal/sg-graal-clues.h"
#include "executor/graal/sg-java-method.h"
#include "executor/sg-library.h"
#include "executor/sg-signature.h"

G_BEGIN_DECLS

/* What a graph's method takes and gives. A late phase has lost unused parameters and the difference
 * between int and boolean, so this is read from the first phase that has it. Immutable. */
typedef struct
{
  SgSignature parent;
  SgJavaMethod *method;  /* NULL if the dump does not say */
  GPtrArray *parameters; /* class names; without a method, from the stamps, and NULL if unused */
  GHashTable *fields;    /* those that the method uses, for sg_java_parse_literal() */
  SgGraalLayout *layout;
  SgJavaNames *names;
  GHashTable *classes; /* the set of those that its graphs mention */
  SgGraalHierarchy *hierarchy;
} SgGraalSignature;

/* Reads it from @graph alone. */
SgGraalSignature *sg_graal_signature_new (const SgGraph *graph);

/* Also looks at the other phases of the compilation, and at the methods in @library, which may be
 * NULL, that it calls. @graph is that of @source. Blocks. */
SgGraalSignature *sg_graal_signature_find (SgEntryRef source,
                                           const SgGraph *graph,
                                           SgLibrary *library);

/* As sg_java_parse_literal(), with the method's own fields and classes. */
gboolean sg_graal_signature_parse (const SgGraalSignature *self,
                                   SgJavaHeap *heap,
                                   const char *class_name,
                                   const char *typed,
                                   SgJavaValue *value,
                                   GError **error);

static inline void
sg_graal_signature_unref (SgGraalSignature *self)
{
  sg_signature_unref (&self->parent);
}

/* The earliest phase of @method as the class @holder declares it, which belongs to @library, or
 * NULL. Blocks. */
SgGraph *sg_graal_find_method (SgLibrary *library, const char *holder, const SgJavaMethod *method);

/* The method that @graph belongs to; NULL if it does not say. */
SgJavaMethod *sg_graal_find_own_method (const SgGraph *graph);

/* The key of the method that @graph belongs to, as SgJavaMethod has it; NULL if it does not say. */
char *sg_graal_dup_method_key (const SgGraph *graph);
gboolean sg_graal_has_method_key (const SgGraph *graph, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraalSignature, sg_graal_signature_unref)

G_END_DECLS
