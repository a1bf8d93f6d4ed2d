#pragma once

#include "executor/graal/sg-graal-machine-private.h"

G_BEGIN_DECLS

/* A read or a write that is under way. */
typedef struct
{
  const SgGraalAccess *access;
  SgJavaValue address;
  gsize reference; /* what the address is in: an object, or an SgGraalRegion */
  gint64 offset;
  guint64 moment;
  gboolean writes;
} SgGraalTouch;

/* sg-graal-memory.c: @value is what is written, or gets what is read. */
SgGraalProgress sg_graal_touch (SgGraalMachine *self,
                                const SgGraalTouch *touch,
                                SgJavaValue *value);

/* These three stop the run. The first is for what no right graph does, and so adds a violation;
 * @problem is a sentence. The second does that only if the program has no unchecked accesses. */
SgGraalProgress sg_graal_stop_at_violation (SgGraalMachine *self,
                                            const SgGraalTouch *touch,
                                            const char *problem);
SgGraalProgress sg_graal_stop_at_bad_access (SgGraalMachine *self,
                                             const SgGraalTouch *touch,
                                             const char *problem);
SgGraalProgress sg_graal_stop_at_unknown_place (SgGraalMachine *self, const SgGraalTouch *touch);

/* Makes sure that the address is in an object. */
SgGraalProgress sg_graal_check_object (SgGraalMachine *self, const SgGraalTouch *touch);

/* Makes sure that @size bytes from the address are elements of an array, of references or not as
 * @holds_references says, and gives where they start in the heap's own bytes. */
SgGraalProgress sg_graal_find_elements (SgGraalMachine *self,
                                        const SgGraalTouch *touch,
                                        gboolean holds_references,
                                        guint64 size,
                                        gsize *start);

SgGraalProgress sg_graal_check_zeroing (SgGraalMachine *self,
                                        const SgGraalTouch *touch,
                                        guint64 size);

/* sg-graal-vm.c */
SgGraalProgress sg_graal_touch_vm (SgGraalMachine *self,
                                   const SgGraalTouch *touch,
                                   SgJavaValue *value);
SgGraalProgress sg_graal_touch_mark (SgGraalMachine *self,
                                     const SgGraalTouch *touch,
                                     SgJavaValue *value);
SgGraalProgress sg_graal_write_header (SgGraalMachine *self,
                                       const SgGraalTouch *touch,
                                       SgJavaValue value);
SgGraalProgress sg_graal_run_stack (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result);
SgGraalProgress sg_graal_run_lock (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result);
SgGraalProgress sg_graal_run_allocate (SgGraalMachine *self,
                                       const SgGraalOp *op,
                                       SgJavaValue *result);

static inline SgJavaValue
sg_graal_word (guint64 word)
{
  return (SgJavaValue){ .integer = (gint64) word, .kind = SG_KIND_INTEGER, .bits = 64 };
}

static inline SgJavaValue
sg_graal_point_into (gsize region, gint64 offset)
{
  return sg_graal_word (((guint64) region << SG_JAVA_ADDRESS_SHIFT) + offset);
}

static inline SgGraalTouch
sg_graal_touch_at (const SgGraalAccess *access, SgJavaValue address, gboolean writes)
{
  SgGraalTouch touch = { access, address, SG_REGION_VM, 0, SG_JAVA_NOW, writes };

  if (address.kind != SG_KIND_CLASS)
    {
      touch.reference = sg_java_address_get_reference (address.integer);
      touch.offset = sg_java_address_get_offset (address.integer);
    }

  return touch;
}

static inline const SgGraalLayout *
sg_graal_get_layout (const SgGraalMachine *self)
{
  return self->frame->routine->program->layout;
}

G_END_DECLS
