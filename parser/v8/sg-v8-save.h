#pragma once

#include "parser/sg-save.h"

G_BEGIN_DECLS

/* For the table of formats. */
void sg_v8_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file);
void sg_v8_end_save (SgSaveFile *file);

G_END_DECLS
