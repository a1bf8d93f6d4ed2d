#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-graal-node.h"
#include "util/sg-text.h"

#define MAX_DETAIL_CHARS 120

SgGraalProgress
sg_graal_stop (SgGraalMachine *self, SgError code, const char *format, ...)
{
  SgMachine *machine = SG_MACHINE (self);
  g_autofree char *name = sg_place_describe (machine->next);
  GError *error;
  va_list args;

  va_start (args, format);
  error = g_error_new_valist (SG_ERROR, code, format, args);
  va_end (args);

  /* Translators: %s is a node's id and name. A sentence about the node follows. */
  g_prefix_error (&error, _ ("Node %s: "), name);
  sg_machine_fail (machine, error);

  return SG_GRAAL_STOPPED;
}

SgGraalProgress
sg_graal_stop_at_fault (SgGraalMachine *self, const SgGraalOp *op)
{
  g_autofree char *detail = sg_text_to_line (op->fault.detail, MAX_DETAIL_CHARS);

  switch (op->fault.kind)
    {
    case SG_FAULT_CLASS:
      /* Translators: %s is a class of node, such as “ReadNode”. */
      return sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("Seaglass cannot run the class %s"),
                            detail);
    case SG_FAULT_VARIANT:
      /* Translators: %s is the name of an operation or a constant. */
      return sg_graal_stop (self, SG_ERROR_UNSUPPORTED, _ ("Seaglass cannot run “%s”"), detail);
    case SG_FAULT_PORT:
      /* Translators: %s is the name of a node's input or successor, such as “condition”. */
      return sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("An edge is missing from its “%s”"), detail);
    default:
      /* Translators: %s is the name of a property, such as “stamp”. */
      return sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("Its property “%s” is missing or wrong"),
                            detail);
    }
}

SgGraalProgress
sg_graal_stop_at_wrong_type (SgGraalMachine *self)
{
  return sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("An input has the wrong type"));
}

SgGraalProgress
sg_graal_stop_at_constant (SgGraalMachine *self)
{
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        _ ("The content of a constant object is not in the dump"));
}

SgGraalProgress
sg_graal_stop_at_unknown_subclass (SgGraalMachine *self,
                                   const char *class_name,
                                   const char *ancestor)
{
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        /* Translators: both are Java classes. */
                        _ ("The dump does not say whether %s is a subtype of %s"), class_name,
                        ancestor);
}

SgGraalProgress
sg_graal_stop_at_vm_data (SgGraalMachine *self)
{
  return sg_graal_stop (self, SG_ERROR_UNSUPPORTED,
                        _ ("It needs data of the VM’s own, which is not in the dump"));
}

SgGraalProgress
sg_graal_stop_at_full_heap (SgGraalMachine *self)
{
  g_autofree char *limit = g_format_size_full (self->state.heap->limit, G_FORMAT_SIZE_IEC_UNITS);

  /* Translators: %s is an amount of memory. */
  return sg_graal_stop (self, SG_ERROR_LIMIT, _ ("The run’s objects exceed the limit of %s"),
                        limit);
}

SgGraalProgress
sg_graal_wait (SgGraalMachine *self)
{
  if (self->parent_instance.asks)
    self->parent_instance.status = SG_RUN_WAITING;

  return SG_GRAAL_STOPPED;
}

/* The next node stays where it is, to show which guard failed. */
SgGraalProgress
sg_graal_deoptimize (SgGraalMachine *self, const char *reason)
{
  g_free (self->result);
  self->result = g_strdup (reason != NULL ? reason : _ ("unknown reason"));
  SG_MACHINE (self)->status = SG_RUN_DEOPTIMIZED;

  return SG_GRAAL_MOVED;
}
