#pragma once

#include "parser/sg-stream-document.h"
#include "parser/v8/sg-v8-sources.h"

G_BEGIN_DECLS

/* What V8 writes with --trace-turbo: a group for the compilation, with a graph for each phase that
 * has one. A saved file may hold several compilations, one after the other. */
#define SG_TYPE_V8_DOCUMENT (sg_v8_document_get_type ())
G_DECLARE_FINAL_TYPE (SgV8Document, sg_v8_document, SG, V8_DOCUMENT, SgStreamDocument)

typedef enum
{
  SG_V8_PHASE_OTHER,
  SG_V8_PHASE_TURBOFAN,
  SG_V8_PHASE_TURBOSHAFT,
  SG_V8_PHASE_PROPERTY, /* one more for the operations of the graph before */
  SG_V8_PHASE_TEXT,
} SgV8PhaseKind;

typedef struct
{
  SgV8PhaseKind kind;
  SgV8Range range;
} SgV8Phase;

/* Where the parts of an entry are, as far as they have been written. */
typedef struct
{
  SgV8Range head;
  SgV8Range tail; /* from the bracket that ends the phases */
  GArray *phases; /* of SgV8Phase: all of a group's, or a graph and what follows until the next */
} SgV8Parts;

gboolean sg_v8_sniff (const guint8 *head, gsize size);

SgV8Parts sg_v8_document_dup_parts (SgV8Document *self, const SgEntry *entry);
void sg_v8_parts_clear (SgV8Parts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgV8Parts, sg_v8_parts_clear)

G_END_DECLS
