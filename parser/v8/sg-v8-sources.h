#pragma once

#include "model/sg-value.h"
#include "parser/v8/sg-v8-json.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 start;
  guint64 end;
} SgV8Range;

/* The functions of one compilation, and where each was inlined. */
typedef struct _SgV8Sources SgV8Sources;

/* @head is what comes before the phases, and @tail what comes after, which may be empty. Whatever
 * is damaged in them is left out. All that is returned below lives in @arena. */
SgV8Sources *sg_v8_sources_read (SgReader *reader, SgV8Range head, SgV8Range tail, SgArena *arena);
void sg_v8_sources_free (SgV8Sources *self);

/* Of the compiled function. The last two may be NULL. */
const char *sg_v8_sources_get_name (SgV8Sources *self);
const char *sg_v8_sources_get_script (SgV8Sources *self);
const char *sg_v8_sources_get_text (SgV8Sources *self);

/* The inlining stack of a "sourcePosition", or NULL. */
const SgSourcePosition *sg_v8_sources_locate (SgV8Sources *self, const SgV8Json *position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgV8Sources, sg_v8_sources_free)

G_END_DECLS
