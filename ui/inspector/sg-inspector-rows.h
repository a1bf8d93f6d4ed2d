#pragma once

#include "ui/inspector/sg-section.h"
#include "ui/page/sg-page.h"

G_BEGIN_DECLS

/* Each fills a section from a graph, which it keeps. Links act on @page. */

/* Only those whose key or text holds @filter in any case. */
void sg_section_show_properties (SgSection *self,
                                 SgPage *page,
                                 SgGraph *graph,
                                 const SgProperties *properties,
                                 const char *filter);

/* The far ends of a node's incoming or outgoing edges. */
void sg_section_show_edges (SgSection *self,
                            SgPage *page,
                            SgGraph *graph,
                            guint node,
                            gboolean incoming);

/* Links to nodes, of which there may be very many. */
void sg_section_show_nodes (SgSection *self, SgPage *page, SgGraph *graph, SgIndexes nodes);

/* The inlining stack, innermost first. @position may be NULL. */
void sg_section_show_stack (SgSection *self, SgGraph *graph, const SgSourcePosition *position);

/* A link to a node of the graph on show. */
GtkWidget *sg_node_row_new (SgPage *page, const SgGraph *graph, const char *key, guint node);

G_END_DECLS
