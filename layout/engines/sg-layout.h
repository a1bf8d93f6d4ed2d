#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* What every layout engine does: sizes in, positions and routes out. Units are pixels at 100 %,
 * from the top left. An engine knows nothing of graphs, filters or text. */

typedef struct
{
  double x;
  double y;
} SgPoint;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} SgRect;

typedef enum
{
  SG_BOX_IS_START = 1 << 0,
  SG_BOX_IS_LOOP_HEADER = 1 << 1,
  SG_BOX_IS_LOOP_EXIT = 1 << 2,
  SG_BOX_IS_PHI = 1 << 3, /* floats, but stays by its merge instead of going to its users */
} SgBoxFlags;

typedef struct
{
  double width;
  double height;
  SgBoxFlags flags;
  guint cluster;     /* G_MAXUINT for none */
  double previous_x; /* its centre in the picture that this one replaces, or NAN */
} SgLayoutBox;

typedef enum
{
  SG_LINK_IS_CONTROL = 1 << 0, /* keep it short and straight */
  SG_LINK_IS_BACK = 1 << 1,    /* closes a loop; other cycles may exist without this flag */
  SG_LINK_IS_WEAK = 1 << 2,    /* may be long and crooked */
} SgLinkFlags;

/* A link leaves the bottom of a box and enters the top of a box, a back link too, at the given
 * distances from their left sides. Links that leave at the same point may share a trunk. */
typedef struct
{
  guint from;
  guint to;
  double from_offset;
  double to_offset;
  SgLinkFlags flags;
  double frequency; /* how often control takes it, or 0; the likeliest path is kept straight */
} SgLayoutLink;

typedef struct
{
  guint parent; /* an earlier cluster, or G_MAXUINT for none */
  double title_width;
} SgLayoutCluster;

typedef struct
{
  const SgLayoutBox *boxes;
  const SgLayoutLink *links;
  guint n_boxes;
  guint n_links;
  guint n_clusters;
  gboolean may_cut_links;          /* very long ones, in big graphs */
  const SgLayoutCluster *clusters; /* may be NULL if none is nested and their titles are short */
  gboolean is_urgent; /* the user steps through such pictures, so Graphviz gets less time */
} SgLayoutInput;

/* The room that a cut link's label gets: centred below the end of its first stub, and above the
 * start of its second. */
#define SG_STUB_LABEL_WIDTH 48.0
#define SG_STUB_LABEL_HEIGHT 16.0

/* The room for a title inside a cluster's top. */
#define SG_CLUSTER_TITLE_HEIGHT 20.0

/* A route ends on its target's outline, heading down; the painter lays the arrowhead over the last
 * seven pixels. */
typedef struct
{
  guint first_point;
  guint n_points;
  guint second_stub; /* if cut: where among its points the second stub starts; else 0 */
  gboolean is_curve; /* 3n + 1 points of cubic Béziers; else a polyline, painted with round bends */
} SgRoute;

typedef enum
{
  SG_ENGINE_AUTO,
  SG_ENGINE_DOT,
  SG_ENGINE_LAYERED,
} SgEngine;

typedef struct
{
  SgEngine engine; /* the one that made it, never SG_ENGINE_AUTO */
  double width;    /* everything lies within these, with no margin */
  double height;
  SgRect *boxes;
  SgRect *clusters; /* an empty one has no width */
  SgRoute *routes;  /* one for each link */
  SgPoint *points;
} SgLayout;

/* Called from the thread that runs the layout. A negative fraction means that it is unknown. */
typedef void (*SgLayoutProgressFunc) (double fraction, gpointer user_data);

/* Blocks, and may run in several threads at once. @progress may be NULL. */
SgLayout *sg_layout_run (const SgLayoutInput *input,
                         SgEngine engine,
                         SgLayoutProgressFunc progress,
                         gpointer user_data,
                         GCancellable *cancellable,
                         GError **error);
void sg_layout_free (SgLayout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgLayout, sg_layout_free)

G_END_DECLS
