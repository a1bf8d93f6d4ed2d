#pragma once

#include "codec/spirv/sg-spirv-module.h"
#include "model/sg-graph.h"

G_BEGIN_DECLS

/* Says where each instruction of a module shows up. The functions are graphs 0, 1, …, and the
 * last graph holds all that lies outside them. It is immutable, and threads share it. */

typedef struct
{
  guint first; /* its OpFunction */
  guint end;
} SgSpirvFunction;

typedef struct
{
  guint graph;
  guint subject;         /* the instruction whose node shows it: itself, its target, or SG_NONE */
  guint next_annotation; /* in the chain that starts at a subject, or SG_NONE */
} SgSpirvPlace;

/* What tells an instruction from others without its ids. See sg-spirv-identity.h. */
typedef struct
{
  guint64 whole;  /* of a global or a function */
  guint64 groups; /* of the decoration groups that apply to it */
  guint rank;     /* among a function's parameters, or variables or functions that look alike */
  guint block;    /* counted from 1 in its function */
} SgSpirvIdentity;

typedef struct
{
  SgSpirvModule *module;
  guint32 header[SG_SPIRV_HEADER_WORDS];
  GArray *functions;
  SgSpirvPlace *places;
  SgSpirvIdentity *identities;
  int first_spare_id; /* instructions without a usable result id are numbered from here */
} SgSpirvIndex;

void sg_spirv_index_init (SgSpirvIndex *self, const SgSpirvBinary *binary);
void sg_spirv_index_clear (SgSpirvIndex *self);

/* The id of an instruction's node, which is its result id if it has one, and the reverse. */
int sg_spirv_index_get_node_id (const SgSpirvIndex *self, guint instruction);
guint sg_spirv_index_find_instruction (const SgSpirvIndex *self, int node_id);

static inline const SgSpirvFunction *
sg_spirv_index_get_function (const SgSpirvIndex *self, guint graph)
{
  return graph < self->functions->len ? &g_array_index (self->functions, SgSpirvFunction, graph)
                                      : NULL;
}

G_END_DECLS
