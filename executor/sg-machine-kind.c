#include "config.h"

#include "executor/sg-machine-kind.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine.h"
#include "executor/tensor/sg-input-choices.h"
#include "model/sg-dialect.h"
#include "util/sg-error.h"

static const SgMachineKind *const kinds[] = {
  &sg_graal_machine_kind,
  &sg_tensor_machine_kind,
};

static const SgMachineKind *
find_kind (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (kinds[i]->name, name) == 0)
      return kinds[i];

  return NULL;
}

const SgMachineKind *
sg_machine_kind_find (const SgGraph *graph)
{
  const SgMachineKind *kind = find_kind (graph->dialect->machine);

  return kind != NULL && kind->refine != NULL ? kind->refine (graph) : kind;
}

const SgMachineKind *
sg_machine_kind_find_for_phases (const SgGraph *graph)
{
  return sg_machine_kind_find (graph) ?: find_kind (graph->dialect->sibling_machine);
}

/* Stands in for a graph that nothing runs, so that its run ends like any that is unsupported. */
G_DECLARE_FINAL_TYPE (SgNullMachine, sg_null_machine, SG, NULL_MACHINE, SgMachine)

struct _SgNullMachine
{
  SgMachine parent_instance;
};

G_DEFINE_FINAL_TYPE (SgNullMachine, sg_null_machine, SG_TYPE_MACHINE)

static void
sg_null_machine_start (SgMachine *self)
{
  const SgDialect *dialect = self->graph->dialect;
  const char *message = _ ("This graph has no start node, and so cannot be run");

  if (g_str_equal (dialect->name, "spirv"))
    message = _ ("This is a SPIR-V shader. Seaglass runs only Graal’s IR and tensor graphs.");
  else if (dialect->is_tree)
    message = _ ("This is a syntax or call tree. Seaglass runs only Graal’s IR and tensor graphs.");
  else if (dialect->sibling_machine == NULL && dialect != &sg_plain_dialect)
    message = _ ("Seaglass runs only Graal’s IR and tensor graphs.");

  sg_machine_fail (self, g_error_new_literal (SG_ERROR, SG_ERROR_UNSUPPORTED, message));
}

static gboolean
sg_null_machine_inspect (SgMachine *self, SgPlace place, guint index, SgOutput *output)
{
  return FALSE;
}

static void
sg_null_machine_class_init (SgNullMachineClass *klass)
{
  SG_MACHINE_CLASS (klass)->start = sg_null_machine_start;
  SG_MACHINE_CLASS (klass)->inspect = sg_null_machine_inspect;
}

static void
sg_null_machine_init (SgNullMachine *self)
{
}

SgMachine *
sg_machine_new (SgRunRequest *request)
{
  const SgMachineKind *kind = sg_machine_kind_find (request->graph);
  SgMachine *self;

  if (kind == NULL)
    return g_object_new (sg_null_machine_get_type (), "graph", request->graph, NULL);

  sg_run_request_find_signature (request);
  self = kind->create (request);
  sg_machine_set_limits (self, request->limits);
  return self;
}

void
sg_run_request_find_signature (SgRunRequest *self)
{
  const SgMachineKind *kind = sg_machine_kind_find (self->graph);

  if (self->signature == NULL && kind != NULL && kind->find_signature != NULL)
    self->signature = kind->find_signature (self);
}

void
sg_run_request_clear (SgRunRequest *self)
{
  g_clear_pointer (&self->choices, sg_input_choices_unref);
  g_clear_pointer (&self->signature, sg_signature_unref);
  g_clear_pointer (&self->graph, sg_graph_unref);
  g_clear_pointer (&self->arguments, g_strfreev);
  g_clear_pointer (&self->statics, g_strfreev);
  g_clear_pointer (&self->library, sg_library_unref);
  g_clear_object (&self->source.document);
}
