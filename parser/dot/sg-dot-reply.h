#pragma once

/* seaglass-dot-reader takes DOT on its standard input and answers with records: a tag, and then two
 * fields that each end in NUL. Numbers are decimal; clusters and nodes count from 1 in each graph.
 */
typedef enum
{
  SG_DOT_GRAPH = 'G',     /* its name; 1 if it is directed */
  SG_DOT_CLUSTER = 'C',   /* its name; the cluster around it, or 0 */
  SG_DOT_NODE = 'N',      /* its name; its cluster, or 0 */
  SG_DOT_EDGE = 'E',      /* tail; head */
  SG_DOT_ATTRIBUTE = 'A', /* of the last of those four: key; value */
  SG_DOT_HTML = 'H',      /* the same, for a value in angle brackets */
  SG_DOT_COUNTS = '#',    /* ends a graph: nodes; edges */
  SG_DOT_COMPLAINT = '!', /* ends the reply: Graphviz's words; nothing */
} SgDotTag;

/* An argument that leaves out clusters, nodes and edges. */
#define SG_DOT_ONLY_COUNT "--count"

/* Deeper clusters are part of the one around them. */
#define SG_DOT_MAX_DEPTH 64
