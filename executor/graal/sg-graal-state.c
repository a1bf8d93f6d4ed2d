#include "config.h"

#include "executor/graal/sg-graal-state.h"

/* A snapshot waits for enough work to pay for its copying, which keeps a run linear. */
#define MIN_INTERVAL (1 << 15)
#define BYTES_PER_STEP 8

struct _SgGraalCheckpoints
{
  GArray *states;
  gsize size; /* of all but the first */
};

void
sg_graal_state_init (SgGraalState *self)
{
  *self = (SgGraalState){
    .frames = g_array_new (FALSE, FALSE, sizeof (SgGraalFrame)),
    .slots = g_array_new (FALSE, TRUE, sizeof (SgGraalSlot)),
    .counts = g_array_new (FALSE, TRUE, sizeof (guint64)),
    .heap = sg_java_heap_new (),
    .shared = g_array_new (FALSE, TRUE, sizeof (gsize)),
  };
}

void
sg_graal_state_clear (SgGraalState *self)
{
  g_clear_pointer (&self->frames, g_array_unref);
  g_clear_pointer (&self->slots, g_array_unref);
  g_clear_pointer (&self->counts, g_array_unref);
  g_clear_pointer (&self->shared, g_array_unref);
  g_clear_pointer (&self->heap, sg_java_heap_free);
}

static SgGraalState
copy_state (const SgGraalState *state)
{
  SgGraalState copy = *state;

  copy.frames = g_array_copy (state->frames);
  copy.slots = g_array_copy (state->slots);
  copy.counts = g_array_copy (state->counts);
  copy.shared = g_array_copy (state->shared);
  copy.heap = sg_java_heap_copy (state->heap);

  return copy;
}

static gsize
measure_state (const SgGraalState *state)
{
  return state->frames->len * sizeof (SgGraalFrame) + state->slots->len * sizeof (SgGraalSlot) +
         state->counts->len * sizeof (guint64) + sg_java_heap_get_size (state->heap);
}

static guint64
get_due_work (const SgGraalState *state)
{
  return state->work + MAX (MIN_INTERVAL, measure_state (state) / BYTES_PER_STEP);
}

SgGraalCheckpoints *
sg_graal_checkpoints_new (void)
{
  SgGraalCheckpoints *self = g_new0 (SgGraalCheckpoints, 1);

  self->states = g_array_new (FALSE, FALSE, sizeof (SgGraalState));
  g_array_set_clear_func (self->states, (GDestroyNotify) sg_graal_state_clear);

  return self;
}

void
sg_graal_checkpoints_free (SgGraalCheckpoints *self)
{
  g_array_unref (self->states);
  g_free (self);
}

static const SgGraalState *
get_state (const SgGraalCheckpoints *self, guint index)
{
  return &g_array_index (self->states, SgGraalState, index);
}

static void
forget (SgGraalCheckpoints *self, guint index)
{
  self->size -= measure_state (get_state (self, index));
  g_array_remove_index (self->states, index);
}

/* The snapshot whose loss leaves the smallest gap for its age. */
static guint
find_least_useful (const SgGraalCheckpoints *self, guint64 now)
{
  double least = G_MAXDOUBLE;
  guint found = 1;

  for (guint i = 1; i < self->states->len; i++)
    {
      guint64 end = i + 1 < self->states->len ? get_state (self, i + 1)->work : now;
      double loss = (double) (end - get_state (self, i - 1)->work) /
                    (double) (now - get_state (self, i)->work + 1);

      if (loss < least)
        {
          least = loss;
          found = i;
        }
    }

  return found;
}

guint64
sg_graal_checkpoints_add (SgGraalCheckpoints *self, const SgGraalState *state)
{
  gsize size = self->states->len > 0 ? measure_state (state) : 0;
  SgGraalState copy;

  if (size > SG_GRAAL_MAX_CHECKPOINT_BYTES)
    return get_due_work (state);

  while (self->states->len >= SG_GRAAL_MAX_CHECKPOINTS ||
         self->size + size > SG_GRAAL_MAX_CHECKPOINT_BYTES)
    forget (self, find_least_useful (self, state->work));

  copy = copy_state (state);
  g_array_append_val (self->states, copy);
  self->size += size;

  return get_due_work (state);
}

guint64
sg_graal_checkpoints_restore (SgGraalCheckpoints *self, guint64 n_steps, SgGraalState *state)
{
  while (get_state (self, self->states->len - 1)->n_steps > n_steps)
    forget (self, self->states->len - 1);

  sg_graal_state_clear (state);
  *state = copy_state (get_state (self, self->states->len - 1));

  return get_due_work (state);
}

gsize
sg_graal_checkpoints_get_size (const SgGraalCheckpoints *self)
{
  return self->size;
}
