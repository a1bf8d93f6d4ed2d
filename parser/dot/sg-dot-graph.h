#pragma once

#include "model/sg-graph.h"
#include "parser/dot/sg-dot-outline.h"

G_BEGIN_DECLS

char *sg_dot_graph_dup_title (const SgDotOutline *outline);

/* @has_siblings says whether its file holds other graphs, which may be its other phases. */
SgGraph *sg_dot_graph_new (const SgDotOutline *outline, const char *title, gboolean has_siblings);

G_END_DECLS
