#include "config.h"

#include "executor/tensor/operators/sg-map.h"

#include "executor/tensor/operators/sg-rearrange.h"

/* Four of these stay in the first-level cache. */
#define CHUNK_LENGTH 512

typedef struct
{
  const SgMap *map;
  SgElementType working_type;
  SgLoopFunc loop;
  guint n_operands;
  SgTensor *result;
  SgWalk walk;
  SgWide chunks[SG_WALK_MAX_OPERANDS + 1][CHUNK_LENGTH];
} Mapper;

static SgLoopFunc
choose_loop (const SgMapFuncs *kernel, SgElementType type)
{
  if (sg_is_float (type))
    return type == SG_ELEMENT_FLOAT32 ? kernel->float32 : kernel->float64;
  return type == SG_ELEMENT_INT64 ? kernel->int64 : kernel->uint64;
}

/* Within a run, an operand either advances or repeats one element. */
static gconstpointer
fetch (Mapper *self, guint k, gint64 start, gint64 length)
{
  const SgTensor *operand = self->map->operands[k];
  gconstpointer from = sg_tensor_at (operand, self->walk.offsets[k] + start * self->walk.steps[k]);
  SgWide element;

  if (self->walk.steps[k] != 0 && operand->type == self->working_type)
    return from;

  if (self->walk.steps[k] != 0)
    sg_elements_convert (self->working_type, self->chunks[k], operand->type, from, length);
  else if (start == 0)
    {
      sg_elements_convert (self->working_type, &element, operand->type, from, 1);
      sg_copy_strided (self->chunks[k], &element, 0, length,
                       sg_element_type_get_size (self->working_type));
    }

  return self->chunks[k];
}

static void
map_chunk (Mapper *self, gint64 start, gint64 length)
{
  gpointer to = sg_tensor_at (self->result, self->walk.position + start);
  gpointer out = self->result->type == self->working_type ? to : self->chunks[SG_WALK_MAX_OPERANDS];
  gconstpointer in[SG_WALK_MAX_OPERANDS];

  for (guint k = 0; k < SG_WALK_MAX_OPERANDS; k++)
    in[k] = k == 0 || k < self->n_operands ? fetch (self, k, start, length) : in[0];

  self->loop (out, in, self->map->attributes, length);
  if (out != to)
    sg_elements_convert (self->result->type, to, self->working_type, out, length);
}

SgTensor *
sg_op_map (SgOp *op, const SgMap *map)
{
  const SgShape *shapes[SG_WALK_MAX_OPERANDS];
  SgShape shape = { 0 };
  Mapper self;
  guint n = 0;

  for (; n < SG_WALK_MAX_OPERANDS && map->operands[n] != NULL; n++)
    {
      shapes[n] = &map->operands[n]->shape;
      sg_op_broadcast (op, &shape, shapes[n]);
    }

  self.result = sg_op_new_tensor (op, map->type, &shape);
  if (self.result == NULL)
    return NULL;

  self.map = map;
  self.n_operands = n;
  self.working_type = sg_working_type (
      map->working_type != SG_ELEMENT_UNKNOWN ? map->working_type : map->operands[0]->type);
  self.loop = choose_loop (map->kernel, self.working_type);

  sg_walk_init_broadcast (&self.walk, &shape, shapes, n);
  while (sg_walk_next (&self.walk))
    for (gint64 start = 0; start < self.walk.length; start += CHUNK_LENGTH)
      map_chunk (&self, start, MIN (CHUNK_LENGTH, self.walk.length - start));

  return self.result;
}
