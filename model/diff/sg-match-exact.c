#include "config.h"

#include "model/diff/sg-matching-private.h"

#include <stdlib.h>

/* Pairs two graphs that are the same but for their ids, by partition refinement.
 *
 * Each graph's nodes stand in a row, and both rows are cut into cells at the same places. At first
 * a cell holds the nodes of equal content. A cell then serves as a splitter: nodes that have
 * different edges into it are moved to different cells. As in Hopcroft's algorithm, the largest
 * part of a split cell need not serve again, which bounds the work by O(E log N) steps. When
 * nothing splits any more, the nodes that share a cell are interchangeable, so one from each graph
 * is set apart as a pair and refining goes on. If the rows ever disagree, the graphs differ. */

typedef struct
{
  guint start;
  guint size;
  gboolean is_pending;
} Cell;

typedef struct
{
  guint64 weight;
  guint cell;
  guint node;
} Touch;

typedef struct
{
  guint *nodes;
  guint *places;    /* by node: its index in @nodes */
  guint *cells;     /* by node */
  guint *touch_ids; /* by node: its index in @touches plus one, or 0 */
  Touch *touches;
  guint n_touches;
} Row;

typedef struct
{
  Row rows[SG_N_SIDES];
  Cell *cells;
  guint n_cells;
  guint *pending;
  guint n_pending;
} Partition;

static int
compare_touches (const void *a, const void *b)
{
  const Touch *x = a, *y = b;

  if (x->cell != y->cell)
    return x->cell < y->cell ? -1 : 1;
  if (x->weight != y->weight)
    return x->weight < y->weight ? -1 : 1;
  return (x->node > y->node) - (x->node < y->node);
}

static void
touch (Row *row, guint node, guint64 weight)
{
  if (row->touch_ids[node] == 0)
    {
      row->touches[row->n_touches] = (Touch){ 0, row->cells[node], node };
      row->touch_ids[node] = ++row->n_touches;
    }

  row->touches[row->touch_ids[node] - 1].weight += weight;
}

static void
make_pending (Partition *self, guint cell)
{
  if (!self->cells[cell].is_pending)
    self->pending[self->n_pending++] = cell;
  self->cells[cell].is_pending = TRUE;
}

/* Moves a run of touched nodes to the front of their cell, and makes a new cell of them. */
static void
cut_off (Partition *self, guint first_touch, guint size)
{
  Cell *cell = &self->cells[self->rows[SG_OLD].touches[first_touch].cell];

  for (Row *row = self->rows; row < self->rows + SG_N_SIDES; row++)
    for (guint i = 0; i < size; i++)
      {
        guint node = row->touches[first_touch + i].node;
        guint displaced = row->nodes[cell->start + i];

        row->nodes[row->places[node]] = displaced;
        row->places[displaced] = row->places[node];
        row->nodes[cell->start + i] = node;
        row->places[node] = cell->start + i;
        row->cells[node] = self->n_cells;
      }

  self->cells[self->n_cells++] = (Cell){ cell->start, size };
  cell->start += size;
  cell->size -= size;
}

/* Splits the cell of the touch at @next by weight. Returns the first touch of another cell. */
static guint
split_cell (Partition *self, guint next)
{
  const Row *row = &self->rows[SG_OLD];
  guint cell = row->touches[next].cell;
  guint first_part = self->n_cells;
  guint spared = cell;

  for (guint end = next; next < row->n_touches && row->touches[next].cell == cell; next = end)
    {
      while (end < row->n_touches && row->touches[end].cell == cell &&
             row->touches[end].weight == row->touches[next].weight)
        end++;

      if (end - next < self->cells[cell].size)
        cut_off (self, next, end - next);
    }

  for (guint part = first_part; part < self->n_cells && !self->cells[cell].is_pending; part++)
    if (self->cells[part].size > self->cells[spared].size)
      spared = part;

  if (spared != cell)
    make_pending (self, cell);
  for (guint part = first_part; part < self->n_cells; part++)
    if (part != spared)
      make_pending (self, part);

  return next;
}

/* Returns FALSE if the rows were touched differently. */
static gboolean
split_touched (Partition *self)
{
  Row *old = &self->rows[SG_OLD], *new = &self->rows[SG_NEW];

  if (old->n_touches != new->n_touches)
    return FALSE;

  qsort (old->touches, old->n_touches, sizeof (Touch), compare_touches);
  qsort (new->touches, new->n_touches, sizeof (Touch), compare_touches);

  for (guint i = 0; i < old->n_touches; i++)
    {
      if (old->touches[i].cell != new->touches[i].cell ||
          old->touches[i].weight != new->touches[i].weight)
        return FALSE;

      old->touch_ids[old->touches[i].node] = 0;
      new->touch_ids[new->touches[i].node] = 0;
    }

  for (guint next = 0; next < old->n_touches;)
    next = split_cell (self, next);

  old->n_touches = new->n_touches = 0;
  return TRUE;
}

static void
touch_neighbors (Row *row, const SgMatchSide *side, const Cell *cell)
{
  for (guint place = cell->start; place < cell->start + cell->size; place++)
    {
      guint node = row->nodes[place];

      for (guint i = side->arc_starts[node]; i < side->arc_starts[node + 1]; i++)
        touch (row, side->arcs[i].other, side->arcs[i].label);
    }
}

static gboolean
refine (Partition *self, SgMatching *matching)
{
  while (split_touched (self) && !g_cancellable_is_cancelled (matching->cancellable))
    {
      Cell *splitter;

      if (self->n_pending == 0)
        return TRUE;

      splitter = &self->cells[self->pending[--self->n_pending]];
      splitter->is_pending = FALSE;
      for (guint s = 0; s < SG_N_SIDES; s++)
        touch_neighbors (&self->rows[s], &matching->sides[s], splitter);
    }

  return FALSE;
}

/* One cell, with every node touched by its content. */
static void
init_partition (Partition *self, SgMatching *matching, guint n_nodes, SgArena *arena)
{
  *self = (Partition){
    .cells = sg_arena_new0 (arena, Cell, n_nodes),
    .pending = sg_arena_new0 (arena, guint, n_nodes),
    .n_cells = 1,
  };
  self->cells[0].size = n_nodes;
  make_pending (self, 0);

  for (guint s = 0; s < SG_N_SIDES; s++)
    {
      Row *row = &self->rows[s];

      row->nodes = sg_arena_new0 (arena, guint, n_nodes);
      row->places = sg_arena_new0 (arena, guint, n_nodes);
      row->cells = sg_arena_new0 (arena, guint, n_nodes);
      row->touch_ids = sg_arena_new0 (arena, guint, n_nodes);
      row->touches = sg_arena_new0 (arena, Touch, n_nodes);

      for (guint i = 0; i < n_nodes; i++)
        {
          row->nodes[i] = row->places[i] = i;
          touch (row, i, matching->sides[s].contents[i]);
        }
    }
}

static gboolean
have_same_contents (const SgMatchSide *old, const SgMatchSide *new)
{
  guint64 balance = 0;

  if (old->graph->n_nodes != new->graph->n_nodes || old->graph->n_edges != new->graph->n_edges)
    return FALSE;

  for (guint i = 0; i < old->graph->n_nodes; i++)
    balance += sg_hash_mix (old->contents[i], 0) - sg_hash_mix (new->contents[i], 0);

  return balance == 0;
}

gboolean
sg_match_exact (SgMatching *matching)
{
  guint n_nodes = matching->sides[SG_OLD].graph->n_nodes;
  g_autoptr (SgArena) arena = sg_arena_new ();
  Partition partition;
  Row *old = &partition.rows[SG_OLD], *new = &partition.rows[SG_NEW];

  if (n_nodes == 0 || !have_same_contents (&matching->sides[SG_OLD], &matching->sides[SG_NEW]))
    return FALSE;

  init_partition (&partition, matching, n_nodes, arena);
  if (!refine (&partition, matching))
    return FALSE;

  for (guint place = 0; place < n_nodes; place++)
    if (partition.cells[old->cells[old->nodes[place]]].size > 1)
      {
        touch (old, old->nodes[place], 1);
        touch (new, new->nodes[place], 1);
        if (!refine (&partition, matching))
          return FALSE;
      }

  for (guint place = 0; place < n_nodes; place++)
    sg_matching_pair (matching, old->nodes[place], new->nodes[place]);

  return TRUE;
}
