#pragma once

#include "model/sg-arena.h"
#include "model/sg-value.h"

G_BEGIN_DECLS

/* A graph is immutable, and threads share it by reference. Nodes, edges and blocks refer to one
 * another by their index in the graph's arrays; an id is only what the file calls them. */

/* The index of nothing. */
#define SG_NONE G_MAXUINT

typedef struct _SgDialect SgDialect;
typedef struct _SgFlow SgFlow;
typedef struct _SgScopeCache SgScopeCache;

typedef enum
{
  SG_NODE_OTHER,
  SG_NODE_CONTROL, /* starts, splits, joins or ends control flow */
  SG_NODE_MARKER,  /* only marks where a block begins or ends */
  SG_NODE_EFFECT,  /* any other step that has a fixed place */
  SG_NODE_CALL,
  SG_NODE_MEMORY,
  SG_NODE_GUARD,
  SG_NODE_VALUE,
  SG_NODE_PHI,
  SG_NODE_CONSTANT,
  SG_NODE_PARAMETER,
  SG_NODE_STATE,
  SG_NODE_TYPE,
  SG_N_NODE_CATEGORIES,
} SgNodeCategory;

typedef enum
{
  SG_NODE_HAS_PREDECESSOR = 1 << 0,
  SG_NODE_IS_START = 1 << 1,
  SG_NODE_IS_LOOP_HEADER = 1 << 2,
  SG_NODE_IS_LOOP_EXIT = 1 << 3,
  SG_NODE_IS_FLOATING = 1 << 4,     /* has no place in the control flow */
  SG_NODE_IS_TRIVIAL = 1 << 5,      /* control may be drawn straight through it */
  SG_NODE_IS_PASS_THROUGH = 1 << 6, /* its value is that of its first value input */
  SG_NODE_IS_DEBUG = 1 << 7,        /* only describes the program to a debugger */
  SG_NODE_IS_INVISIBLE = 1 << 8,    /* its file does not want it drawn */
} SgNodeFlags;

typedef struct
{
  int id;
  SgNodeCategory category;
  SgNodeFlags flags;
  guint block; /* or SG_NONE */
  const char *class_name;
  const char *name;
  const char *detail;               /* a second line for the box, or NULL */
  const SgSourcePosition *position; /* or NULL */
  SgProperties properties;          /* the file's own, nothing derived */
  guint64 identity;                 /* outlasts a compiler's renumbering of ids; or 0 */
} SgNode;

typedef enum
{
  SG_EDGE_CONTROL,
  SG_EDGE_VALUE,
  SG_EDGE_MEMORY,
  SG_EDGE_STATE,
  SG_EDGE_OTHER,
  SG_N_EDGE_KINDS,
} SgEdgeKind;

typedef enum
{
  SG_EDGE_IS_SUCCESSOR = 1 << 0, /* the port belongs to the source, not to the target */
  SG_EDGE_IS_LISTED = 1 << 1,    /* the port holds a list */
  SG_EDGE_IS_BACK = 1 << 2,      /* carries control or a value to a loop's next iteration */
  SG_EDGE_SHOWS_PORT = 1 << 3,   /* the port's name is drawn where it arrives */
  SG_EDGE_IS_REMOVED = 1 << 4,   /* in a diff: only the older graph has it */
  SG_EDGE_IS_UNDIRECTED = 1 << 5,
  SG_EDGE_IS_INVISIBLE = 1 << 6,
} SgEdgeFlags;

/* An edge points the way that control or data flows. */
typedef struct
{
  guint from;
  guint to;
  guint list_index; /* its true position in a list port, empty positions counted */
  guint output;     /* which of the source's results it carries */
  SgEdgeKind kind;
  SgEdgeFlags flags;
  const char *port;
  const char *type;    /* the format's own word for its kind or for what it carries, or NULL */
  const char *caption; /* a short word to draw beside it, such as "true", or NULL */
  const char *operand; /* the name of its position in a list port, or NULL */
  const char *result;  /* the name of the one that it carries, if there are several; or NULL */
} SgEdge;

typedef struct
{
  const guint *items;
  guint n_items;
} SgIndexes;

typedef struct
{
  int id;
  SgIndexes nodes; /* in schedule order */
  SgIndexes successors;
} SgBlock;

struct _SgGraph
{
  const SgDialect *dialect; /* never NULL */
  const char *title;
  SgProperties properties;
  const SgNode *nodes;
  const SgEdge *edges;
  const SgBlock *blocks;
  guint n_nodes;
  guint n_edges;
  guint n_blocks;

  /*< private >*/
  SgArena *arena;
  GHashTable *node_by_id;
  GHashTable *node_by_identity; /* made on first use */
  GPtrArray *subgraphs;
  GPtrArray *objects;
  const guint *incoming_starts;
  const guint *incoming;
  const guint *outgoing_starts;
  const guint *outgoing;
  SgFlow *flow;
  SgScopeCache *scopes;
};

#define SG_TYPE_GRAPH (sg_graph_get_type ())

GType sg_graph_get_type (void);
SgGraph *sg_graph_ref (SgGraph *self);
void sg_graph_unref (SgGraph *self);

/* The index of the node with this id, or SG_NONE. */
guint sg_graph_find_node (const SgGraph *self, int id);

/* The same for @node, which is of another phase: by its identity if it has one, or else its id. */
guint sg_graph_find_same_node (const SgGraph *self, const SgNode *node);

/* The index of the node at which reading begins, or SG_NONE in an empty graph. */
guint sg_graph_find_start (const SgGraph *self);

/* The first object of this type that its parser had it keep, or NULL. */
gpointer sg_graph_find_object (const SgGraph *self, GType type);

/* The edges that end at a node. Those of its own ports are in port order. */
static inline SgIndexes
sg_graph_get_incoming (const SgGraph *self, guint node)
{
  const guint *start = &self->incoming_starts[node];

  return (SgIndexes){ self->incoming + start[0], start[1] - start[0] };
}

/* The edges that leave a node. Those of its own ports are in port order. */
static inline SgIndexes
sg_graph_get_outgoing (const SgGraph *self, guint node)
{
  const guint *start = &self->outgoing_starts[node];

  return (SgIndexes){ self->outgoing + start[0], start[1] - start[0] };
}

/* The class name after its last dot. */
const char *sg_node_get_simple_class (const SgNode *self);

/* The port as users know it: "x" or "values[2]". */
char *sg_edge_dup_port_label (const SgEdge *self);

/* The same with the names of its operand and result, if it has any: "Indices → data". */
char *sg_edge_dup_label (const SgEdge *self);

/* An untranslated word, for scripts. */
const char *sg_edge_kind_to_string (SgEdgeKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgGraph, sg_graph_unref)

G_END_DECLS
