#pragma once

#include "model/sg-document.h"
#include "parser/c2/sg-c2-draft.h"

G_BEGIN_DECLS

/* The locator of a group or graph. A span is empty if there is no such element. */
typedef struct _SgC2Record SgC2Record;

struct _SgC2Record
{
  SgC2Span properties;

  /* Of a group. The method may follow some graphs, so its end is stored last. */
  guint64 method_start;
  _Atomic guint64 method_end;

  /* Of a graph. If it is stored as a difference, it has one of the last two. */
  SgC2Span whole;
  SgC2Span flow;
  const SgC2Record *previous;
  const SgC2Snapshot *snapshot; /* of the graph before it */
};

static inline SgC2Span
sg_c2_record_get_method (const SgC2Record *self)
{
  guint64 end = self->method_end;

  return (SgC2Span){ end > 0 ? self->method_start : 0, end };
}

/* What a graph inherits from those before it. */
SgC2Draft *sg_c2_record_begin_draft (const SgC2Record *self, SgReader *reader);

/* Returns NULL if @reader fails. */
SgGraph *sg_c2_decode (const SgEntry *entry, SgReader *reader);

G_END_DECLS
