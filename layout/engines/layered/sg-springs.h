#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Points on a line, joined by springs whose force does not grow with their extension. Such springs
 * come to rest with as many of them as possible at exactly their length, which is what makes edges
 * exactly straight. */

/* As a push: the spring can never be shorter than its length. */
#define SG_SPRING_RIGID G_MAXINT

typedef struct
{
  guint left;
  guint right;
  double length; /* the position of right minus that of left, at rest; it may be negative */
  int pull;      /* the cost of each unit beyond that */
  int push;      /* the cost of each unit short of it */
} SgSpring;

/* Called before each round with the fraction of the rounds that is done. FALSE stops them. */
typedef gboolean (*SgSpringsFunc) (double fraction, gpointer user_data);

/* Moves the points, which must start with no rigid spring too short, towards the least cost. Every
 * round takes near-linear time and leaves a valid arrangement that is no worse. */
void sg_springs_relax (GArray *springs,
                       double *positions,
                       guint n_points,
                       guint max_rounds,
                       SgSpringsFunc proceed,
                       gpointer user_data);

G_END_DECLS
