#pragma once

/* The helper reads DOT on its standard input. Nodes, edges and clusters are numbered from 0 by
 * their "id" attributes. It answers with one serialised GVariant:
 *
 *   s        what Graphviz complained of; empty on success
 *   a(dd)    the centre of each node
 *   a(dddd)  the left, top, width and height of each cluster
 *   aa(dd)   the Bézier control points of each edge
 *
 * Units are points, and y grows downward. */
#define SG_DOT_REPLY_TYPE "(sa(dd)a(dddd)aa(dd))"
#define SG_DOT_REPLY_FORMAT "(&s@a(dd)@a(dddd)@aa(dd))"
