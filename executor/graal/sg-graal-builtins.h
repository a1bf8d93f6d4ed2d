#pragma once

#include "executor/graal/sg-graal-machine-private.h"

G_BEGIN_DECLS

/* Methods of the JDK that the machine works out itself when it has no graph of them. */

#define SG_BUILTIN_MAX_ARGUMENTS 5

typedef struct
{
  SgGraalMachine *machine;
  SgJavaHeap *heap;
  const SgJavaMethod *method;
  SgJavaValue in[SG_BUILTIN_MAX_ARGUMENTS]; /* the receiver first, and zeros after the last */
  guint n_in;

  SgJavaValue result;
  const char *thrown; /* a class */
} SgBuiltinCall;

typedef enum
{
  SG_BUILTIN_RETURNS,
  SG_BUILTIN_THROWS,
  SG_BUILTIN_DECLINES, /* it cannot know the result for these arguments, and has changed nothing */
  SG_BUILTIN_OVERFLOWS_HEAP,
  SG_BUILTIN_STOPS, /* it has stopped the machine */
} SgBuiltinEnd;

/* @classes and @names are lists of simple names, separated by spaces. So is @forms, where each
 * overload has its parameters in parentheses: “.” for a receiver, a descriptor's letter for a
 * primitive, “[” for any array, T for String or CharSequence, O for Object, K for Class and V for
 * Void. */
struct _SgBuiltin
{
  const char *classes;
  const char *names;
  const char *forms;
  SgBuiltinEnd (*run) (SgBuiltinCall *call);
};

/* Ends with an empty row. */
extern const SgBuiltin sg_string_builtins[];

/* @method as the class @holder has it, or NULL. */
const SgBuiltin *sg_builtin_find (const char *holder, const SgJavaMethod *method);

static inline SgBuiltinEnd
sg_builtin_return_int (SgBuiltinCall *call, gint64 number)
{
  call->result = sg_java_int ((gint32) number);
  return SG_BUILTIN_RETURNS;
}

/* @object was just allocated. */
static inline SgBuiltinEnd
sg_builtin_return_new (SgBuiltinCall *call, gsize object)
{
  call->result = sg_java_reference (object);
  return object != 0 ? SG_BUILTIN_RETURNS : SG_BUILTIN_OVERFLOWS_HEAP;
}

static inline SgBuiltinEnd
sg_builtin_throw (SgBuiltinCall *call, const char *class_name)
{
  call->thrown = class_name;
  return SG_BUILTIN_THROWS;
}

/* For an argument that is not the object that was wanted. */
static inline SgBuiltinEnd
sg_builtin_reject (SgBuiltinCall *call, guint index)
{
  return call->in[index].reference == 0 ? sg_builtin_throw (call, "java.lang.NullPointerException")
                                        : SG_BUILTIN_DECLINES;
}

G_END_DECLS
