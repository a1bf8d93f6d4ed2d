#pragma once

#include "model/sg-arena.h"

G_BEGIN_DECLS

/* A graph as Graphviz read it, before anything is made of it. Its text is valid UTF-8. */

typedef struct
{
  const char *key;
  const char *value;
  gboolean is_html;
} SgDotAttribute;

/* A graph, cluster, node or edge. */
typedef struct
{
  const char *name;
  guint cluster; /* the one around it plus one, or 0 */
  guint tail;
  guint head;
  const SgDotAttribute *attributes;
  guint n_attributes;
} SgDotObject;

typedef struct
{
  SgArena *arena;
  SgDotObject graph;
  gboolean is_directed;
  GArray *clusters; /* each after the one around it */
  GArray *nodes;
  GArray *edges;
  guint n_nodes; /* known even if they were only counted */
  guint n_edges;
} SgDotOutline;

/* Reads the next graph of the reader's unchecked @reply, and moves @offset past it. Otherwise it
 * returns NULL, and sets @complaint if Graphviz made one. */
SgDotOutline *sg_dot_outline_read (GBytes *reply, gsize *offset, char **complaint);
void sg_dot_outline_free (SgDotOutline *self);

/* NULL and "", in that order, for an attribute that is not set. */
const SgDotAttribute *sg_dot_object_find (const SgDotObject *self, const char *key);
const char *sg_dot_object_get (const SgDotObject *self, const char *key);

static inline const SgDotObject *
sg_dot_object_at (const GArray *objects, guint index)
{
  return &g_array_index (objects, SgDotObject, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDotOutline, sg_dot_outline_free)

G_END_DECLS
