#include "config.h"

#include "model/flow/sg-flow-private.h"

/* Dominators by the Semi-NCA algorithm and loops by Havlak's, from one depth-first search. What the
 * entry does not reach forms further trees, whose edges into earlier ones do not count. */

/* A block, by its number in preorder; as are all that it refers to. */
typedef struct
{
  guint block;
  guint parent; /* SG_NONE for a root */
  guint root;
  guint end; /* the first number after its descendants */
  guint n_followed;

  guint semi;
  guint least; /* the least semidominator on the way to its ancestor */
  guint ancestor;
  guint dominator;
  guint far_dominator;
  guint depth;

  guint header;    /* of the innermost loop that it is in and does not head */
  guint merged;    /* leads to the outermost such header yet found */
  guint loop_size; /* 0 unless it is a header */
} Visit;

typedef struct
{
  SgFlowDraft *draft;
  guint n_blocks;
  Visit *visits;
  guint n_visits;
  guint *numbers;  /* of each block */
  guint *finished; /* reverse postorder, tree by tree */
  guint *stack;
} Search;

static guint
begin_visit (Search *self, guint block, guint parent)
{
  guint number = self->n_visits++;

  self->numbers[block] = number;
  self->visits[number] = (Visit){
    .block = block,
    .parent = parent,
    .root = parent != SG_NONE ? self->visits[parent].root : number,
    .semi = number,
    .least = number,
    .ancestor = parent,
    .header = SG_NONE,
    .merged = number,
  };

  return number;
}

static void
search_from (Search *self, guint root)
{
  guint first = self->n_visits;
  guint n_finished = 0;

  for (guint at = begin_visit (self, root, SG_NONE); at != SG_NONE;)
    {
      Visit *visit = &self->visits[at];
      SgIndexes successors = self->draft->blocks[visit->block].successors;

      if (visit->n_followed < successors.n_items)
        {
          /* The last is followed first, and so comes last in reverse postorder. */
          guint next = successors.items[successors.n_items - ++visit->n_followed];

          if (self->numbers[next] == SG_NONE)
            at = begin_visit (self, next, at);
          continue;
        }

      visit->end = self->n_visits;
      self->stack[n_finished++] = at;
      at = visit->parent;
    }

  while (n_finished > 0)
    self->finished[first++] = self->stack[--n_finished];
}

static void
search (Search *self)
{
  for (guint i = 0; i < self->n_blocks; i++)
    self->numbers[i] = SG_NONE;

  search_from (self, self->draft->entry);
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->n_blocks; i++)
      if (self->numbers[i] == SG_NONE &&
          (pass > 0 || self->draft->blocks[i].predecessors.n_items == 0))
        search_from (self, i);
}

/* The least semidominator among @at and those of its ancestors that come after @limit. */
static guint
find_least_semi (Search *self, guint at, guint limit)
{
  Visit *visits = self->visits;
  guint n_stacked = 0;

  if (at <= limit)
    return at;

  for (guint i = at; visits[i].ancestor > limit; i = visits[i].ancestor)
    self->stack[n_stacked++] = i;

  while (n_stacked > 0)
    {
      Visit *visit = &visits[self->stack[--n_stacked]];

      visit->least = MIN (visit->least, visits[visit->ancestor].least);
      visit->ancestor = visits[visit->ancestor].ancestor;
    }

  return visits[at].least;
}

static void
find_semidominators (Search *self)
{
  for (guint at = self->n_blocks; at-- > 0;)
    {
      Visit *visit = &self->visits[at];
      SgIndexes predecessors = self->draft->blocks[visit->block].predecessors;

      for (guint i = 0; i < predecessors.n_items && visit->parent != SG_NONE; i++)
        {
          guint from = self->numbers[predecessors.items[i]];
          guint semi =
              self->visits[from].root == visit->root ? find_least_semi (self, from, at) : at;

          visit->semi = MIN (visit->semi, semi);
        }
      visit->least = visit->semi;
    }
}

/* Far dominators are skew-binary jump pointers: any ancestor is logarithmically few steps away. */
static void
find_dominators (Search *self)
{
  Visit *visits = self->visits;

  for (guint at = 0; at < self->n_blocks; at++)
    {
      Visit *visit = &visits[at];
      guint above = visit->parent;
      const Visit *far;

      visit->dominator = SG_NONE;
      visit->far_dominator = at;
      if (above == SG_NONE)
        continue;

      while (above > visit->semi)
        above = visits[above].far_dominator > visit->semi ? visits[above].far_dominator
                                                          : visits[above].dominator;

      far = &visits[visits[above].far_dominator];
      visit->dominator = visit->far_dominator = above;
      visit->depth = visits[above].depth + 1;
      if (visits[above].depth - far->depth == far->depth - visits[far->far_dominator].depth)
        visit->far_dominator = far->far_dominator;
    }
}

/* Numbers the tree of dominators so that what a block dominates is one range. */
static void
store_dominators (Search *self)
{
  SgFlowBlock *blocks = self->draft->blocks;
  guint *next = self->stack;

  for (guint at = self->n_blocks; at-- > 0;)
    {
      const Visit *visit = &self->visits[at];
      SgFlowBlock *block = &blocks[visit->block];

      block->n_dominated++;
      block->far_dominator = self->visits[visit->far_dominator].block;
      if (visit->dominator != SG_NONE)
        {
          block->dominator = self->visits[visit->dominator].block;
          blocks[block->dominator].n_dominated += block->n_dominated;
        }
    }

  for (guint at = 0; at < self->n_blocks; at++)
    {
      guint above = self->visits[at].dominator;
      SgFlowBlock *block = &blocks[self->visits[at].block];

      block->first_dominated = above != SG_NONE ? next[above] : at;
      next[at] = block->first_dominated + 1;
      if (above != SG_NONE)
        next[above] += block->n_dominated;
    }
}

static guint
find_merged (Visit *visits, guint at)
{
  while (visits[at].merged != at)
    at = visits[at].merged = visits[visits[at].merged].merged;

  return at;
}

/* Walks back from @header through its descendants, taking each inner loop as its header. */
static void
find_loop (Search *self, guint header)
{
  Visit *visits = self->visits;
  guint n_stacked = 0;

  self->stack[n_stacked++] = header;
  while (n_stacked > 0)
    {
      SgIndexes predecessors =
          self->draft->blocks[visits[self->stack[--n_stacked]].block].predecessors;

      for (guint i = 0; i < predecessors.n_items; i++)
        {
          guint from = self->numbers[predecessors.items[i]];

          if (from < header || from >= visits[header].end)
            continue;

          visits[header].loop_size = MAX (visits[header].loop_size, 1);
          from = find_merged (visits, from);
          if (from == header)
            continue;

          visits[from].header = visits[from].merged = header;
          visits[header].loop_size += MAX (visits[from].loop_size, 1);
          self->stack[n_stacked++] = from;
        }
    }
}

/* Reverse postorder, with each loop drawn together at its header. */
static void
store_loops (Search *self, guint n_loops)
{
  SgFlowDraft *draft = self->draft;
  SgFlow *flow = draft->flow;
  guint *order = sg_arena_new0 (flow->arena, guint, self->n_blocks);
  guint *next_in_loop = self->stack;
  guint next_outside = 0;

  flow->order = order;
  flow->loops = draft->loops = sg_arena_new0 (flow->arena, SgLoop, n_loops);

  for (guint i = 0; i < self->n_blocks; i++)
    {
      const Visit *visit = &self->visits[self->finished[i]];
      SgFlowBlock *block = &draft->blocks[visit->block];
      guint *next = visit->header != SG_NONE ? &next_in_loop[visit->header] : &next_outside;

      block->rank = *next;
      order[block->rank] = visit->block;
      *next += MAX (visit->loop_size, 1);
      next_in_loop[self->finished[i]] = block->rank + 1;
      if (visit->header != SG_NONE)
        block->loop = draft->blocks[self->visits[visit->header].block].loop;

      /* Stale blocks may go round in a ring that has no node left to head it. */
      if (visit->loop_size == 0 || block->nodes.n_items == 0)
        continue;

      draft->loops[flow->n_loops] = (SgLoop){
        .header = block->nodes.items[0],
        .parent = block->loop,
        .depth = sg_flow_get_block_depth (flow, visit->block) + 1,
        .blocks = { order + block->rank, visit->loop_size },
      };
      block->loop = flow->n_loops++;
    }
}

void
sg_flow_find_structure (SgFlowDraft *draft)
{
  guint n_blocks = draft->flow->n_blocks;
  g_autofree Visit *visits = g_new0 (Visit, n_blocks);
  g_autofree guint *numbers = g_new0 (guint, n_blocks);
  g_autofree guint *finished = g_new0 (guint, n_blocks);
  g_autofree guint *stack = g_new0 (guint, n_blocks);
  Search self = { draft, n_blocks, visits, 0, numbers, finished, stack };
  guint n_loops = 0;

  search (&self);
  find_semidominators (&self);
  find_dominators (&self);
  store_dominators (&self);

  for (guint at = n_blocks; at-- > 0;)
    {
      find_loop (&self, at);
      n_loops += visits[at].loop_size > 0;
    }
  store_loops (&self, n_loops);
}
