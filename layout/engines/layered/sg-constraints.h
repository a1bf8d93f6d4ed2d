#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Coordinate assignment: points on a line, with constraints on their distances. A constraint's
 * force, the cost of missing its length by one unit, is constant. So at the least cost as many as
 * possible have exactly their length, which is what makes edges exactly straight. */

/* As a push: the constraint can never be shorter than its length. */
#define SG_CONSTRAINT_RIGID G_MAXINT

typedef struct
{
  guint left;
  guint right;
  double length; /* the position of right minus that of left, at rest; it may be negative */
  int pull;      /* the cost of each unit beyond that */
  int push;      /* the cost of each unit short of it */
} SgConstraint;

/* Called before each round with the fraction of the rounds that is done. FALSE stops them. */
typedef gboolean (*SgConstraintsFunc) (double fraction, gpointer user_data);

/* Moves the points, which must start with no rigid constraint too short, towards the least cost.
 * Every round takes near-linear time and leaves a valid arrangement that is no worse. */
void sg_constraints_solve (GArray *constraints,
                           double *positions,
                           guint n_points,
                           guint max_rounds,
                           SgConstraintsFunc proceed,
                           gpointer user_data);

G_END_DECLS
