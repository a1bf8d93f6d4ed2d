#pragma once

#include "model/tensor/sg-dataflow.h"

G_BEGIN_DECLS

/* The order in which a graph's operators run, and a number for each value that its nodes give. */
typedef struct
{
  SgGraph *graph;
  gint64 opset;
  SgDataflowRole *roles; /* by node */
  guint *steps;          /* nodes, by position */
  guint *positions;      /* by node; SG_NONE unless it is an operator */
  guint *first_values;   /* by node, and one more for the end */
  guint *producers;      /* nodes, by value */
  guint *lifetimes;      /* by value: the position from which no step needs it */
  guint *outputs;        /* the graph's output nodes */
  guint n_steps;
  guint n_values;
  guint n_outputs;
} SgSchedule;

/* On a cycle, some operator comes no later than one of its operands. */
SgSchedule *sg_schedule_new (SgGraph *graph);
void sg_schedule_free (SgSchedule *self);

/* A node's value, or for one of the graph's outputs the value that it gets; else SG_NONE. */
guint sg_schedule_find_value (const SgSchedule *self, guint node, guint output);

static inline guint
sg_schedule_get_carried (const SgSchedule *self, guint edge)
{
  return self->first_values[self->graph->edges[edge].from] + self->graph->edges[edge].output;
}

G_END_DECLS
