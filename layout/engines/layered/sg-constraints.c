/* This is the network simplex method, changed to make many pivots at a time.
 *
 * Some constraints are locked at their length, and these join the points into clumps, each a tree.
 * Every other constraint is either stretched or squeezed, and exerts its whole force. A round has
 * two halves:
 *
 *  1. Split. The forces are summed up each tree, and a locked constraint that would have to bear
 * more than it can is released.
 *  2. Slide. Each clump with a net force slides until a constraint comes to its length and locks,
 * which joins it to another clump. Small clumps go first, so a point changes clump O(log n) times.
 *
 * When no clump has a net force after splitting, the cost is the least possible. */

#include "config.h"

#include "layout/engines/layered/sg-constraints.h"

#include <math.h>
#include <stdlib.h>

#include "layout/engines/layered/sg-buckets.h"

#define NONE G_MAXUINT
#define ARMS_AT_A_TIME 256

typedef enum
{
  STRETCHED,
  SQUEEZED,
  LOCKED,
} State;

/* A constraint as one of its ends sees it. */
typedef struct
{
  guint constraint : 31;
  guint is_right : 1;
  guint neighbour;
} Arm;

/* The points of a clump form a ring, and those with arms that may lead out of it form another. A
 * slide hands the arms that do so to one point, so that the next need not look at the inside. */
typedef struct
{
  guint next;
  guint next_on_rim;
  guint first_arm;
  guint n_arms;

  /* Of the clump that it stands for. */
  guint size;
  gint64 net_force;
} Point;

/* A point in the walk through the trees. */
typedef struct
{
  guint point;
  guint parent; /* its place in the walk, or NONE */
  Arm stem;     /* of the parent */
  gint64 load;  /* the net force on its subtree */
} Branch;

/* A constraint that a sliding clump will bring to its length. */
typedef struct
{
  double distance;
  guint constraint;
  guint tie_break;
} Stop;

typedef struct
{
  const SgConstraint *constraints;
  double *positions;
  guint n_points;
  guint round;
  Point *points;
  guint8 *states;
  guint *clumps;     /* of each point, the point that stands for its clump */
  GArray *arms;      /* those of each point, and then the rims gathered in this round */
  guint *first_arms; /* of each point, and then their number */
  guint *queue;
  Branch *walk;
  gint64 *forces; /* to the right, of each point's loose constraints */
  double *shifts; /* of each clump; not yet added to the positions of its points */
  Arm *ahead;     /* those that a slide brings nearer to their length */
  Stop *stops;
} Solver;

static double
get_extension (const Solver *self, const SgConstraint *constraint)
{
  return self->positions[constraint->right] - self->positions[constraint->left] -
         constraint->length;
}

/* The force on a constraint's left end. */
static gint64
get_force (const SgConstraint *constraint, State state)
{
  return state == STRETCHED ? constraint->pull : state == SQUEEZED ? -(gint64) constraint->push : 0;
}

/* Returns by how much the force on the constraint's left end grows. */
static gint64
set_state (Solver *self, guint index, State state)
{
  const SgConstraint *constraint = &self->constraints[index];
  gint64 change = get_force (constraint, state) - get_force (constraint, self->states[index]);

  self->states[index] = state;
  self->forces[constraint->left] += change;
  self->forces[constraint->right] -= change;

  return change;
}

static guint
scramble (const Solver *self, guint number)
{
  guint32 bits = (number + self->round * 0x9e3779b9U) * 0x85ebca6bU;

  return (bits ^ (bits >> 15)) * 0xc2b2ae35U;
}

/* Lists every tree, parents first. */
static void
walk_trees (Solver *self)
{
  const Arm *arms = (Arm *) self->arms->data;
  guint first_root = scramble (self, 1) % self->n_points;
  guint n_walked = 0;

  for (guint i = 0; i < self->n_points; i++)
    self->clumps[i] = NONE;

  for (guint i = 0; i < self->n_points; i++)
    {
      guint root = (first_root + i) % self->n_points;

      if (self->clumps[root] != NONE)
        continue;

      self->walk[n_walked++] = (Branch){ root, NONE, { G_MAXINT } };
      for (guint head = n_walked - 1; head < n_walked; head++)
        {
          guint point = self->walk[head].point;
          guint stem = self->walk[head].stem.constraint;

          self->clumps[point] = point;
          self->walk[head].load = self->forces[point];

          /* Every arm is written and few are kept, since a branch could not be predicted. */
          for (guint j = self->first_arms[point]; j < self->first_arms[point + 1]; j++)
            {
              self->walk[n_walked] = (Branch){ arms[j].neighbour, head, arms[j] };
              n_walked +=
                  (self->states[arms[j].constraint] == LOCKED) & (arms[j].constraint != stem);
            }
        }
    }
}

/* Hands the net force on a subtree to its parent, or as much of it as the stem can bear. */
static void
load_stem (Solver *self, Branch *branch)
{
  const SgConstraint *stem = &self->constraints[branch->stem.constraint];
  Branch *parent = &self->walk[branch->parent];
  int sign = branch->stem.is_right ? -1 : 1;
  gint64 tension = sign * branch->load;
  gint64 borne = branch->load;

  if (tension > stem->pull || (stem->push != SG_CONSTRAINT_RIGID && -tension > stem->push))
    {
      borne = sign * set_state (self, branch->stem.constraint, tension > 0 ? STRETCHED : SQUEEZED);
      branch->parent = NONE;
    }

  branch->load -= borne;
  parent->load += borne;
}

/* Makes one ring of two. */
static void
splice (guint *link, guint *other_link)
{
  guint next = *link;

  *link = *other_link;
  *other_link = next;
}

static void
join (Solver *self, guint clump, guint other)
{
  Point *big = &self->points[clump];
  Point *small = &self->points[other];

  if (big->size < small->size)
    {
      join (self, other, clump);
      return;
    }

  for (guint i = 0, point = other; i < small->size; i++, point = self->points[point].next)
    {
      self->clumps[point] = clump;
      self->positions[point] += self->shifts[other] - self->shifts[clump];
    }

  splice (&big->next, &small->next);
  splice (&big->next_on_rim, &small->next_on_rim);
  big->size += small->size;
  big->net_force += small->net_force;
  small->net_force = 0;
}

static void
split (Solver *self)
{
  walk_trees (self);

  for (guint i = self->n_points; i-- > 0;)
    if (self->walk[i].parent != NONE)
      load_stem (self, &self->walk[i]);

  for (const Branch *branch = self->walk; branch < self->walk + self->n_points; branch++)
    if (branch->parent != NONE)
      self->clumps[branch->point] = self->clumps[self->walk[branch->parent].point];

  g_array_set_size (self->arms, self->first_arms[self->n_points]);
  for (guint i = 0; i < self->n_points; i++)
    {
      guint n_arms = self->first_arms[i + 1] - self->first_arms[i];

      self->points[i] = (Point){ i, i, self->first_arms[i], n_arms, 1, self->forces[i] };
      self->shifts[i] = 0;
    }

  /* In this order the rings follow the memory. */
  for (guint i = 0; i < self->n_points; i++)
    if (self->clumps[i] != i)
      join (self, self->clumps[i], i);
}

static int
compare_stops (const void *a, const void *b)
{
  const Stop *first = a;
  const Stop *second = b;

  if (first->distance != second->distance)
    return SG_COMPARE (first->distance, second->distance);

  return SG_COMPARE (first->tie_break, second->tie_break);
}

static void
gather_rim (Solver *self, guint clump)
{
  Point *head = &self->points[clump];
  guint first = self->arms->len, end = first;
  guint index = clump;

  do
    {
      const Point *point = &self->points[index];
      Arm *arms;

      if (self->arms->len < end + point->n_arms)
        g_array_set_size (self->arms, end + point->n_arms + ARMS_AT_A_TIME);
      arms = (Arm *) self->arms->data;

      for (guint i = point->first_arm; i < point->first_arm + point->n_arms; i++)
        {
          arms[end] = arms[i];
          end += self->clumps[arms[i].neighbour] != clump;
        }
      index = point->next_on_rim;
    }
  while (index != clump);

  g_array_set_size (self->arms, end);
  head->next_on_rim = clump;
  head->first_arm = first;
  head->n_arms = end - first;
}

/* Lists the stops in order, up to the first that cannot be passed. */
static guint
find_stops (Solver *self, guint clump)
{
  const Point *head = &self->points[clump];
  const Arm *rim = &g_array_index (self->arms, Arm, head->first_arm);
  Stop wall = { INFINITY, NONE, NONE };
  guint n_ahead = 0, n_stops = 0, n_kept = 0;

  for (const Arm *arm = rim; arm < rim + head->n_arms; arm++)
    {
      self->ahead[n_ahead] = *arm;
      n_ahead +=
          (self->states[arm->constraint] == STRETCHED) == (arm->is_right != (head->net_force > 0));
    }

  for (const Arm *arm = self->ahead; arm < self->ahead + n_ahead; arm++)
    {
      guint index = arm->constraint;
      const SgConstraint *constraint = &self->constraints[index];
      double lead = self->shifts[clump] - self->shifts[self->clumps[arm->neighbour]];
      double extension = get_extension (self, constraint) + (2 * arm->is_right - 1) * lead;

      /* Keeping the sign makes the move undo a rounding error instead of doubling it. */
      Stop stop = { (1 - 2 * (self->states[index] == SQUEEZED)) * extension, index };

      if (stop.distance > wall.distance)
        continue;

      stop.tie_break = scramble (self, index);
      if (constraint->push != SG_CONSTRAINT_RIGID &&
          ABS (head->net_force) > (gint64) constraint->pull + constraint->push)
        self->stops[n_stops++] = stop;
      else if (compare_stops (&stop, &wall) < 0)
        wall = stop;
    }

  for (guint i = 0; i < n_stops; i++)
    if (compare_stops (&self->stops[i], &wall) < 0)
      self->stops[n_kept++] = self->stops[i];
  if (n_kept > 1)
    qsort (self->stops, n_kept, sizeof (Stop), compare_stops);

  if (wall.constraint != NONE)
    self->stops[n_kept++] = wall;

  return n_kept;
}

static void
switch_constraint (Solver *self, guint index, State state)
{
  const SgConstraint *constraint = &self->constraints[index];
  gint64 change = set_state (self, index, state);

  self->points[self->clumps[constraint->left]].net_force += change;
  self->points[self->clumps[constraint->right]].net_force -= change;
}

static void
slide (Solver *self, guint clump)
{
  const Point *head = &self->points[clump];
  double direction = head->net_force > 0 ? 1 : -1;
  guint n_stops = find_stops (self, clump);
  const Stop *stop = self->stops;
  const SgConstraint *constraint = &self->constraints[stop->constraint];

  /* The force comes from constraints, so it must end at one. */
  g_assert (n_stops > 0);

  while (stop < &self->stops[n_stops - 1] &&
         ABS (head->net_force) > (gint64) constraint->pull + constraint->push)
    {
      switch_constraint (self, stop->constraint,
                         self->states[stop->constraint] == STRETCHED ? SQUEEZED : STRETCHED);
      constraint = &self->constraints[(++stop)->constraint];
    }

  self->shifts[clump] += direction * stop->distance;
  switch_constraint (self, stop->constraint, LOCKED);
  join (self, self->clumps[constraint->left], self->clumps[constraint->right]);
}

/* Returns whether any clump had a net force. */
static gboolean
slide_all (Solver *self)
{
  guint n_restless = 0;
  gboolean any;

  for (guint i = 0; i < self->n_points; i++)
    if (self->points[i].net_force != 0)
      self->queue[n_restless++] = i;
  any = n_restless > 0;

  for (guint max_size = 1; n_restless > 0; max_size *= 2)
    {
      guint n_left = 0;

      for (guint i = 0; i < n_restless; i++)
        {
          guint clump = self->queue[i];

          /* Each slide may add a single point, so one slide for each size keeps the cost down. */
          if (self->points[clump].net_force != 0 && self->points[clump].size <= max_size)
            {
              gather_rim (self, clump);
              slide (self, clump);
            }
          if (self->points[clump].net_force != 0)
            self->queue[n_left++] = clump;
        }

      n_restless = max_size < self->n_points ? n_left : 0;
    }

  for (guint i = 0; i < self->n_points; i++)
    self->positions[i] += self->shifts[self->clumps[i]];

  return any;
}

static void
list_arms (Solver *self, guint n_constraints)
{
  const SgConstraint *constraints = self->constraints;
  Arm *arms = (Arm *) g_array_set_size (self->arms, 2 * n_constraints)->data;
  guint *firsts = self->first_arms;

  for (guint i = 0; i < n_constraints; i++)
    {
      firsts[constraints[i].left]++;
      firsts[constraints[i].right]++;
    }

  for (guint i = 0; i < self->n_points; i++)
    firsts[i + 1] += firsts[i];

  for (guint i = 0; i < n_constraints; i++)
    {
      arms[--firsts[constraints[i].left]] = (Arm){ i, FALSE, constraints[i].right };
      arms[--firsts[constraints[i].right]] = (Arm){ i, TRUE, constraints[i].left };
    }
}

static void
solver_clear (Solver *self)
{
  g_free (self->points);
  g_free (self->states);
  g_free (self->clumps);
  g_free (self->first_arms);
  g_free (self->queue);
  g_free (self->walk);
  g_free (self->forces);
  g_free (self->shifts);
  g_free (self->ahead);
  g_free (self->stops);
  g_array_unref (self->arms);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Solver, solver_clear)

void
sg_constraints_solve (GArray *constraints,
                      double *positions,
                      guint n_points,
                      guint max_rounds,
                      SgConstraintsFunc proceed,
                      gpointer user_data)
{
  g_auto (Solver) self = {
    .constraints = (SgConstraint *) constraints->data,
    .positions = positions,
    .n_points = n_points,
    .points = g_new (Point, n_points),
    .states = g_new (guint8, constraints->len),
    .clumps = g_new (guint, n_points),
    .arms = g_array_new (FALSE, FALSE, sizeof (Arm)),
    .first_arms = g_new0 (guint, n_points + 1),
    .queue = g_new (guint, n_points),
    .walk = g_new (Branch, n_points + 1),
    .forces = g_new0 (gint64, n_points),
    .shifts = g_new (double, n_points),
    .ahead = g_new (Arm, constraints->len + 1),
    .stops = g_new (Stop, constraints->len + 1),
  };

  for (guint i = 0; i < constraints->len; i++)
    {
      const SgConstraint *constraint = &self.constraints[i];
      gboolean is_squeezed =
          constraint->push != SG_CONSTRAINT_RIGID && get_extension (&self, constraint) < 0;

      self.states[i] = LOCKED;
      set_state (&self, i, is_squeezed ? SQUEEZED : STRETCHED);
    }
  list_arms (&self, constraints->len);

  for (; self.round < max_rounds && proceed ((double) self.round / max_rounds, user_data);
       self.round++)
    {
      split (&self);
      if (!slide_all (&self))
        break;
    }
}
