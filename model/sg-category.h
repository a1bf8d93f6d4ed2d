#pragma once

#include "model/sg-graph.h"

G_BEGIN_DECLS

/* The untranslated word that a kind of graph has for a category. */
const char *sg_category_get_word (SgGraphKind kind, SgNodeCategory category);

G_END_DECLS
