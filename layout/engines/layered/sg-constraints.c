/* This is the network simplex method, changed to make many pivots at a time.
 *
 * Some constraints are locked at their length, and these join the points into clumps, each a tree.
 * Every other constraint is either stretched or squeezed, and exerts its whole force. A round has
 * two halves:
 *
 *  1. Split. The forces are summed up each tree, and a locked constraint that would have to bear
 * more than it can is released.
 *  2. Slide. Each clump with a net force slides until a constraint comes to its length and locks,
 * which joins it to another clump. Small clumps go first, so a point moves O(log n) times.
 *
 * When no clump has a net force after splitting, the cost is the least possible. */

#include "config.h"

#include "layout/engines/layered/sg-constraints.h"

#include <math.h>
#include <stdlib.h>

#include "layout/engines/layered/sg-buckets.h"

#define NONE G_MAXUINT

/* In a huge system, sliding the largest clumps takes half of the time and changes little. */
#define MIN_SIZE_LIMIT 8192

typedef enum
{
  STRETCHED,
  SQUEEZED,
  LOCKED,
} State;

typedef struct
{
  gint64 force; /* to the right, of its loose constraints */

  guint next; /* the points of a clump form a ring */
  guint stem; /* the locked constraint that leads towards the root of its tree */

  /* Of the clump that it stands for. */
  guint size;
  gint64 net_force;
} Point;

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
  guint *clumps; /* of each point, the point that stands for its clump */
  SgBuckets *constraints_of_point;
  SgBuckets *neighbours; /* the other ends of those constraints */
  guint *queue;
  Stop *stops;
} Solver;

static guint
get_other_end (const SgConstraint *constraint, guint point)
{
  return constraint->left ^ constraint->right ^ point;
}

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
  self->points[constraint->left].force += change;
  self->points[constraint->right].force -= change;

  return change;
}

static guint
scramble (const Solver *self, guint number)
{
  guint32 bits = (number + self->round * 0x9e3779b9U) * 0x85ebca6bU;

  return (bits ^ (bits >> 15)) * 0xc2b2ae35U;
}

/* Fills the queue with every tree, parents first. */
static void
walk_trees (Solver *self)
{
  guint first_root = scramble (self, 1) % self->n_points;
  guint n_queued = 0;

  for (guint i = 0; i < self->n_points; i++)
    self->clumps[i] = NONE;

  for (guint i = 0; i < self->n_points; i++)
    {
      guint root = (first_root + i) % self->n_points;

      if (self->clumps[root] != NONE)
        continue;

      self->points[root].stem = NONE;
      self->queue[n_queued++] = root;
      for (guint head = n_queued - 1; head < n_queued; head++)
        {
          guint index = self->queue[head];
          Point *point = &self->points[index];

          self->clumps[index] = point->next = index;
          point->size = 1;
          point->net_force = point->force;
          SG_BUCKETS_FOREACH (constraint, self->constraints_of_point, index)
            if (self->states[*constraint] == LOCKED && *constraint != point->stem)
              {
                guint child = get_other_end (&self->constraints[*constraint], index);

                self->points[child].stem = *constraint;
                self->queue[n_queued++] = child;
              }
        }
    }
}

/* Hands the net force on a subtree to its parent, or as much of it as the stem can bear. */
static void
load_stem (Solver *self, guint index)
{
  Point *point = &self->points[index];
  const SgConstraint *stem = &self->constraints[point->stem];
  int sign = index == stem->right ? 1 : -1;
  gint64 tension = sign * point->net_force;
  gint64 borne = point->net_force;

  if (tension > stem->pull || (stem->push != SG_CONSTRAINT_RIGID && -tension > stem->push))
    {
      borne = sign * set_state (self, point->stem, tension > 0 ? STRETCHED : SQUEEZED);
      point->stem = NONE;
    }

  point->net_force -= borne;
  self->points[get_other_end (stem, index)].net_force += borne;
}

static void
join (Solver *self, guint clump, guint other)
{
  Point *big = &self->points[clump];
  Point *small = &self->points[other];
  guint next;

  if (big->size < small->size)
    {
      join (self, other, clump);
      return;
    }

  for (guint i = 0, point = other; i < small->size; i++, point = self->points[point].next)
    self->clumps[point] = clump;

  next = big->next;
  big->next = small->next;
  small->next = next;
  big->size += small->size;
  big->net_force += small->net_force;
  small->net_force = 0;
}

static void
split (Solver *self)
{
  walk_trees (self);

  for (guint i = self->n_points; i-- > 0;)
    if (self->points[self->queue[i]].stem != NONE)
      load_stem (self, self->queue[i]);

  for (guint i = 0; i < self->n_points; i++)
    {
      guint point = self->queue[i];
      guint stem = self->points[point].stem;

      if (stem != NONE)
        join (self, self->clumps[get_other_end (&self->constraints[stem], point)], point);
    }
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

/* Lists the stops in order, up to the first that cannot be passed. */
static guint
find_stops (Solver *self, guint clump)
{
  gint64 force = self->points[clump].net_force;
  Stop wall = { INFINITY, NONE, NONE };
  guint n_stops = 0;
  guint n_kept = 0;

  for (guint i = 0, point = clump; i < self->points[clump].size;
       i++, point = self->points[point].next)
    SG_BUCKETS_FOREACH (neighbour, self->neighbours, point)
      {
        guint index = self->constraints_of_point->items[neighbour - self->neighbours->items];
        const SgConstraint *constraint = &self->constraints[index];
        Stop stop;

        /* Most constraints lie within the clump, and are passed over without being read. */
        if (self->clumps[*neighbour] == clump ||
            (self->states[index] == STRETCHED) != ((point == constraint->left) == (force > 0)))
          continue;

        /* Keeping the sign makes the move undo a rounding error instead of doubling it. */
        stop = (Stop){ get_extension (self, constraint), index, scramble (self, index) };
        if (self->states[index] == SQUEEZED)
          stop.distance = -stop.distance;

        if (constraint->push != SG_CONSTRAINT_RIGID &&
            ABS (force) > (gint64) constraint->pull + constraint->push)
          self->stops[n_stops++] = stop;
        else if (compare_stops (&stop, &wall) < 0)
          wall = stop;
      }

  for (guint i = 0; i < n_stops; i++)
    if (compare_stops (&self->stops[i], &wall) < 0)
      self->stops[n_kept++] = self->stops[i];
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

  for (guint i = 0, point = clump; i < head->size; i++, point = self->points[point].next)
    self->positions[point] += direction * stop->distance;

  switch_constraint (self, stop->constraint, LOCKED);
  join (self, self->clumps[constraint->left], self->clumps[constraint->right]);
}

/* Returns whether any clump had a net force. */
static gboolean
slide_all (Solver *self)
{
  guint size_limit = MIN (self->n_points, MAX (MIN_SIZE_LIMIT, self->n_points / 8));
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
            slide (self, clump);
          if (self->points[clump].net_force != 0)
            self->queue[n_left++] = clump;
        }

      n_restless = max_size < size_limit ? n_left : 0;
    }

  return any;
}

void
sg_constraints_solve (GArray *constraints,
                      double *positions,
                      guint n_points,
                      guint max_rounds,
                      SgConstraintsFunc proceed,
                      gpointer user_data)
{
  g_autoptr (SgBuckets) constraints_of_point = sg_buckets_new (n_points);
  g_autoptr (SgBuckets) neighbours = sg_buckets_new (n_points);
  g_autofree guint *clumps = g_new (guint, n_points);
  g_autofree Point *points = g_new0 (Point, n_points);
  g_autofree guint8 *states = g_new (guint8, constraints->len);
  g_autofree guint *queue = g_new (guint, n_points);
  g_autofree Stop *stops = g_new (Stop, constraints->len + 1);
  Solver self = {
    (SgConstraint *) constraints->data,
    positions,
    n_points,
    0,
    points,
    states,
    clumps,
    constraints_of_point,
    neighbours,
    queue,
    stops,
  };

  for (guint i = 0; i < constraints->len; i++)
    {
      const SgConstraint *constraint = &self.constraints[i];
      gboolean is_squeezed =
          constraint->push != SG_CONSTRAINT_RIGID && get_extension (&self, constraint) < 0;

      states[i] = LOCKED;
      set_state (&self, i, is_squeezed ? SQUEEZED : STRETCHED);
      sg_buckets_add (constraints_of_point, constraint->left, i);
      sg_buckets_add (constraints_of_point, constraint->right, i);
      sg_buckets_add (neighbours, constraint->left, constraint->right);
      sg_buckets_add (neighbours, constraint->right, constraint->left);
    }
  sg_buckets_seal (constraints_of_point);
  sg_buckets_seal (neighbours);

  for (; self.round < max_rounds && proceed ((double) self.round / max_rounds, user_data);
       self.round++)
    {
      split (&self);
      if (!slide_all (&self))
        break;
    }
}
