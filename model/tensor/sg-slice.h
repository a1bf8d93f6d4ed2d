#pragma once

#include "model/tensor/sg-shape.h"

G_BEGIN_DECLS

#define SG_SLICE_ALL (-1)

/* A part of a tensor that fits a table: all along at most two axes, and one index on each other. */
typedef struct
{
  SgShape shape;
  gint64 indexes[SG_MAX_RANK]; /* or SG_SLICE_ALL */
} SgSlice;

/* A slice's elements in rows and columns. A single free axis runs down the rows. */
typedef struct
{
  gint64 start;
  gint64 n_rows;
  gint64 n_columns;
  gint64 row_stride;
  gint64 column_stride;
} SgGrid;

/* The first slice over the last two axes that are longer than one. @shape must not be empty. */
void sg_slice_init (SgSlice *self, const SgShape *shape);

/* As in NumPy: "0, 3, :, :". Parsing leaves @self as it was if the text does not fit its shape. */
char *sg_slice_to_text (const SgSlice *self);
gboolean sg_slice_parse (SgSlice *self, const char *typed);

/* Counts the indexes up or down, as far as there is a slice to go to; says whether there was. */
gboolean sg_slice_step (SgSlice *self, gboolean forward);

SgGrid sg_slice_get_grid (const SgSlice *self);

static inline gint64
sg_grid_locate (const SgGrid *self, gint64 row, gint64 column)
{
  return self->start + row * self->row_stride + column * self->column_stride;
}

G_END_DECLS
