#pragma once

#include "parser/v8/sg-v8-document.h"
#include "parser/v8/sg-v8-lineage.h"

G_BEGIN_DECLS

/* As much of @phase as is valid, or NULL. */
const SgV8Json *sg_v8_phase_read (SgReader *reader, const SgV8Phase *phase, SgArena *scratch);

/* Decodes the graph or group of @entry. The result is incomplete if @reader has failed. */
SgGraph *sg_v8_graph_read (SgReader *reader,
                           const SgEntry *entry,
                           const SgV8Parts *parts,
                           const SgV8Lineage *lineage);

G_END_DECLS
