#pragma once

#include "codec/markv/sg-markv-trace.h"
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

/* What tells an instruction from others without its ids. See sg-spirv-identity.h. */
typedef struct
{
  guint64 whole;  /* of a global or a function */
  guint64 groups; /* of the decoration groups that apply to it */
  guint rank;     /* among a function's parameters, or variables or functions that look alike */
  guint block;    /* counted from 1 in its function */
} SgSpirvIdentity;

/* A decoration that reaches its target through a group. */
typedef struct
{
  guint decoration;
  guint member; /* or SG_NONE */
} SgSpirvInherited;

typedef struct _SgSpirvDebug SgSpirvDebug;

typedef struct
{
  SgSpirvModule *module;
  guint32 header[SG_SPIRV_HEADER_WORDS];
  GArray *functions;
  GHashTable *annotations; /* by instruction, one more than the next in its chain */
  int first_spare_id;      /* instructions without a usable result id are numbered from here */

  /* These wait for sg_spirv_index_complete(). */
  SgSpirvIdentity *identities;
  GHashTable *inherited; /* arrays of SgSpirvInherited, by their target's instruction */
  guint n_inherited;
  SgSpirvDebug *debug;
  gsize is_complete;
} SgSpirvIndex;

/* Clears @binary as soon as it can. */
void sg_spirv_index_init (SgSpirvIndex *self, SgSpirvBinary *binary);

/* Adds, once, what graphs need and a list of them does not. Any thread may call it. */
void sg_spirv_index_complete (SgSpirvIndex *self);
void sg_spirv_index_clear (SgSpirvIndex *self);

guint sg_spirv_index_get_graph (const SgSpirvIndex *self, guint instruction);

/* The instruction whose node shows this one: itself, its target, or SG_NONE. */
guint sg_spirv_index_get_subject (const SgSpirvIndex *self, guint instruction);

/* The next in the chain of annotations that starts at a subject, or SG_NONE. */
guint sg_spirv_index_get_annotation (const SgSpirvIndex *self, guint instruction);

/* The id of an instruction's node, which is its result id if it has one, and the reverse. */
int sg_spirv_index_get_node_id (const SgSpirvIndex *self, guint instruction);
guint sg_spirv_index_find_instruction (const SgSpirvIndex *self, int node_id);

/* What a node costs with the instructions that have none: its annotations, the OpLine before it,
 * and the end of its function. */
guint sg_spirv_index_count_bits (const SgSpirvIndex *self,
                                 const SgMarkvTrace *trace,
                                 guint instruction);

static inline const SgSpirvFunction *
sg_spirv_index_get_function (const SgSpirvIndex *self, guint graph)
{
  return graph < self->functions->len ? &g_array_index (self->functions, SgSpirvFunction, graph)
                                      : NULL;
}

G_END_DECLS
