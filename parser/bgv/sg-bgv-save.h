#pragma once

#include "parser/sg-save.h"

G_BEGIN_DECLS

/* For its SgFormat. */
void sg_bgv_save (SgDocument *document, SgSaveSet *set, SgReader *reader, SgSaveFile *file);
void sg_bgv_end_save (SgSaveFile *file);

G_END_DECLS
