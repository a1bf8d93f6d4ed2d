#pragma once

#include "layout/paint/sg-style.h"

G_BEGIN_DECLS

/* A scene without its geometry, for the languages that do their own layout. */

typedef struct
{
  char *name;    /* letters, digits and underscores */
  GString *text; /* lines with no control characters */
  gboolean is_list;
  guint frame; /* the index of the scene's item that surrounds it, or SG_NONE */
  gboolean opens_frame;
  gboolean closes_frame;
  SgNodeLook look;
} SgDiagramNode;

typedef struct
{
  const SgDiagramNode *from;
  const SgDiagramNode *to;
  const char *caption; /* or NULL */
  gboolean is_back;
  gboolean is_undirected;
  SgWireLook look;
} SgDiagramEdge;

typedef struct
{
  GPtrArray *nodes; /* those of one frame are together */
  GArray *edges;
} SgDiagram;

SgDiagram *sg_diagram_new (const SgScene *scene, const SgStyle *style);
void sg_diagram_free (SgDiagram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgDiagram, sg_diagram_free)

G_END_DECLS
