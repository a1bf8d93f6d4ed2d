#pragma once

#include "model/sg-document.h"

G_BEGIN_DECLS

/* Graphs from a line of text, in which nodes are separated by semicolons:
 *
 *   1 ConstantNode value=3; 2 AddNode x<1 y<1 next>3 @a.B.f:12 @a.B.main:4; 3 ReturnNode
 *
 * After the id and class come properties, inputs, successors and stack frames, innermost first. A
 * node's name is its class without package or “Node”. */
SgGraph *sg_mock_graph (const char *sketch);

/* A document with one compilation, from pairs of title and sketch. */
SgDocument *sg_mock_document (const char *first_title, ...) G_GNUC_NULL_TERMINATED;

G_END_DECLS
