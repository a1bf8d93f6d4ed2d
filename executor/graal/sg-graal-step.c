/* The heart of the machine: finds the next node, runs it, and keeps track of which values still
 * hold. A fixed node or follower that is due demands its operands, depth first; each that is
 * floating and not fresh runs before it. Giving a node a new value makes all that was computed
 * from the old one stale. */

#include "config.h"

#include <glib/gi18n.h>

#include "executor/graal/sg-graal-machine-private.h"
#include "executor/graal/sg-graal-node.h"

void
sg_graal_focus (SgGraalMachine *self)
{
  SgGraalState *state = &self->state;
  SgMachine *machine = &self->parent_instance;

  machine->depth = state->frames->len - 1;
  self->frame = &g_array_index (state->frames, SgGraalFrame, machine->depth);
  self->ops = self->frame->routine->program->ops;
  self->slots = &g_array_index (state->slots, SgGraalSlot, self->frame->first_slot);
  self->n_demands = 0;
  machine->next.graph = self->frame->routine->program->graph;
}

static gboolean
is_following (const SgGraalMachine *self)
{
  return self->frame->passed != SG_NONE &&
         self->frame->n_followed < self->ops[self->frame->passed].followers.n_items;
}

/* Only the side that counts is computed: the other may rely on the condition. */
static gboolean
is_needed (const SgGraalMachine *self, const SgGraalOp *op, guint index)
{
  if (index > 0 && op->opcode == SG_OP_CONDITIONAL)
    return (sg_graal_get_operand (self, op, 0).integer != 0) == (index == 1);
  if (index > 0 && op->opcode == SG_OP_SHORT_CIRCUIT_OR)
    return sg_graal_get_operand (self, op, 0).integer == op->negates_x;

  return TRUE;
}

/* The first operand that is needed and has no fitting value, or NULL. */
static const SgGraalOperand *
find_missing_operand (const SgGraalMachine *self, SgGraalDemand *demand)
{
  const SgGraalOp *op = &self->ops[demand->node];

  for (; demand->n_ready < op->n_operands; demand->n_ready++)
    {
      const SgGraalOperand *operand = &op->operands[demand->n_ready];
      const SgGraalSlot *slot = &self->slots[operand->slot];

      if (!(slot->is_fresh && (slot->value.kind & operand->kinds)) &&
          is_needed (self, op, demand->n_ready))
        return operand;
    }

  return NULL;
}

static gboolean
demand_due_node (SgGraalMachine *self)
{
  const SgGraalFrame *frame = self->frame;
  gboolean follows = is_following (self);
  guint node =
      follows ? self->ops[frame->passed].followers.items[frame->n_followed] : frame->target;

  self->demands[self->n_demands++] = (SgGraalDemand){ node, 0 };
  if (follows || self->ops[node].is_fixed)
    return TRUE;

  self->parent_instance.next.node = node;
  sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("Control reaches it, but it is not a fixed node"));
  return FALSE;
}

void
sg_graal_find_next (SgGraalMachine *self)
{
  SgPlace *next = &self->parent_instance.next;

  if (self->n_demands == 0 && !demand_due_node (self))
    return;

  while (self->parent_instance.status == SG_RUN_READY)
    {
      SgGraalDemand *demand = &self->demands[self->n_demands - 1];
      const SgGraalOperand *missing = find_missing_operand (self, demand);

      next->node = demand->node;
      if (missing == NULL)
        return;

      if (self->slots[missing->slot].is_fresh &&
          (self->slots[missing->slot].value.kind == SG_KIND_CLASS ||
           missing->kinds == SG_KIND_CLASS))
        sg_graal_stop_at_vm_data (self);
      else if (self->slots[missing->slot].is_fresh)
        sg_graal_stop_at_wrong_type (self);
      else if (missing->slot >= next->graph->n_nodes || !self->ops[missing->slot].is_floating)
        sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("An input has no value yet"));
      else if (self->n_demands > next->graph->n_nodes)
        sg_graal_stop (self, SG_ERROR_DAMAGED, _ ("It is part of a cycle of floating nodes"));
      else
        self->demands[self->n_demands++] = (SgGraalDemand){ missing->slot, 0 };
    }
}

static void
make_users_stale (SgGraalMachine *self, guint node)
{
  guint n_stale = 0;

  for (;;)
    {
      SgIndexes users = self->ops[node].users;

      for (guint i = 0; i < users.n_items; i++)
        if (self->slots[users.items[i]].is_fresh)
          {
            self->slots[users.items[i]].is_fresh = FALSE;
            self->stale[n_stale++] = users.items[i];
          }

      sg_graal_charge (self, users.n_items * sizeof (SgGraalSlot));
      if (n_stale == 0)
        return;
      node = self->stale[--n_stale];
    }
}

/* The stamp may hold for the choice that the compiler made. */
static gboolean
is_new_violation (SgGraalMachine *self, SgPlace place)
{
  GArray *violations = self->parent_instance.violations;

  if (self->state.leeway != SG_LEEWAY_NONE || self->is_replaying ||
      violations->len == SG_GRAAL_MAX_VIOLATIONS)
    return FALSE;

  for (guint i = 0; i < violations->len; i++)
    if (sg_place_equal (g_array_index (violations, SgStampViolation, i).place, place))
      return FALSE;

  return TRUE;
}

void
sg_graal_add_violation (SgGraalMachine *self,
                        SgPlace place,
                        const char *value,
                        const char *claim,
                        gboolean is_access,
                        const char *sentence)
{
  SgStampViolation violation = { place, self->state.n_steps, place.graph->nodes[place.node].id };

  if (!is_new_violation (self, place))
    return;

  violation.is_access = is_access;
  violation.value = g_strdup (value);
  violation.stamp = g_strdup (claim);
  violation.sentence = g_strdup (sentence);
  g_array_append_val (self->parent_instance.violations, violation);
}

static void
add_stamp_violation (SgGraalMachine *self, SgPlace place, SgJavaValue value)
{
  SgGraalNode node = { place.graph, place.node };
  const char *stamp = sg_graal_node_get_text (node, "stamp");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = sg_place_describe (place);
  g_autofree char *sentence = NULL;

  sg_java_type_append_value (sg_java_value_get_type (value), value, text);
  /* Translators: a node's id and name, a number, and the compiler's notation for a type. */
  sentence = g_strdup_printf (_ ("Node %s has the value %s, which its stamp %s rules out"), name,
                              text->str, stamp);
  sg_graal_add_violation (self, place, text->str, stamp, FALSE, sentence);
}

void
sg_graal_check_stamp (SgGraalMachine *self, guint node, SgJavaValue value)
{
  const SgGraalStamp *stamp = &self->ops[node].stamp;
  SgPlace place = { self->parent_instance.next.graph, node };

  if (stamp->is_restricted && stamp->kind == value.kind && !sg_graal_stamp_admits (stamp, value) &&
      is_new_violation (self, place))
    add_stamp_violation (self, place, value);
}

/* @node is the last one demanded, unless it is a call that has just returned. */
void
sg_graal_complete (SgGraalMachine *self, guint node, const SgGraalOutcome *outcome)
{
  const SgGraalOp *op = &self->ops[node];

  self->latest_value = outcome->value;
  self->slots[node] = (SgGraalSlot){ outcome->value, TRUE };
  sg_graal_check_stamp (self, node, outcome->value);

  if (self->n_demands > 1)
    {
      self->n_demands--;
      return;
    }

  self->n_demands = 0;
  if (op->is_memory_state && op->is_fixed)
    sg_graal_take_moment (self, op->moment_slot);
  make_users_stale (self, node);
  if (is_following (self))
    {
      self->frame->n_followed++;
      return;
    }

  self->frame->passed = node;
  self->frame->n_followed = 0;
  self->frame->target = op->successors.items[outcome->successor];
}

gboolean
sg_graal_can_compute (SgGraalMachine *self, const SgGraalOp *op)
{
  guint8 kind = sg_graal_get_operand (self, op, 0).kind;

  for (guint i = 1; i < op->n_operands; i++)
    if (sg_graal_get_operand (self, op, i).kind != kind)
      return FALSE;

  return (kind & sg_java_math_get_domain (op->math)) != 0;
}

/* Returns FALSE where Java throws. */
gboolean
sg_graal_compute (SgGraalMachine *self, const SgGraalOp *op, SgJavaValue *result)
{
  SgJavaValue operands[SG_MATH_MAX_OPERANDS] = { 0 };

  for (guint i = 0; i < op->n_operands; i++)
    operands[i] = sg_graal_get_operand (self, op, i);

  if (op->input_bits != 0)
    {
      operands[0].integer = sg_java_sign_extend (operands[0].integer, op->input_bits);
      operands[0].bits = op->input_bits;
    }

  if (!sg_java_math_compute (op->math, operands, result))
    return FALSE;

  if (operands[0].kind == SG_KIND_REAL)
    sg_graal_depend_on (self, sg_java_leeway_follow (op->math, operands, result));
  return TRUE;
}

static SgGraalProgress
run_math (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  if (!sg_graal_can_compute (self, op))
    return sg_graal_stop_at_wrong_type (self);

  outcome->value = (SgJavaValue){ .kind = op->stamp.kind, .bits = op->stamp.bits };
  if (sg_graal_compute (self, op, &outcome->value))
    return SG_GRAAL_DONE;
  if (op->successors.n_items < 2)
    return sg_graal_deoptimize (self, "ArithmeticException");

  *outcome = (SgGraalOutcome){ .successor = 1 };
  return SG_GRAAL_DONE;
}

static guint
choose_case (SgGraalMachine *self, const SgGraalOp *op)
{
  SgJavaValue value = sg_graal_get_operand (self, op, 0);
  guint i = 0;

  for (; i < op->table.n_cases; i++)
    if (value.kind == SG_KIND_CLASS ? op->table.cases[i].key.class_name == value.class_name
                                    : op->table.cases[i].key.integer == value.integer)
      break;

  sg_graal_charge (self, i * sizeof (SgGraalCase));
  return op->table.cases[i].successor;
}

static void
put_phi_values_aside (SgGraalMachine *self, const SgGraalOp *op)
{
  SgGraalSlot *aside = self->slots + self->frame->routine->program->first_aside;

  for (guint i = 0; i < op->n_operands; i++)
    aside[i] = self->slots[op->operands[i].slot];
}

static SgGraalProgress
run (SgGraalMachine *self, const SgGraalOp *op, SgGraalOutcome *outcome)
{
  SgJavaValue first = op->n_operands > 0 ? sg_graal_get_operand (self, op, 0) : outcome->value;

  switch (op->opcode)
    {
    case SG_OP_FAULT:
      return sg_graal_stop_at_fault (self, op);
    case SG_OP_PRESET:
    case SG_OP_PASS:
      break;
    case SG_OP_IF:
      *outcome = (SgGraalOutcome){ first, first.integer != 0 ? 0 : 1 };
      break;
    case SG_OP_SWITCH:
      *outcome = (SgGraalOutcome){ first, choose_case (self, op) };
      break;
    case SG_OP_END:
      put_phi_values_aside (self, op);
      break;
    case SG_OP_GUARD:
      return first.integer == op->negates_x ? sg_graal_deoptimize (self, op->reason)
                                            : SG_GRAAL_DONE;
    case SG_OP_DEOPTIMIZE:
      return sg_graal_deoptimize (self, op->reason);
    case SG_OP_COPY:
      outcome->value = first;
      break;
    case SG_OP_MATH:
      return run_math (self, op, outcome);
    case SG_OP_OVERFLOWS:
      outcome->value = sg_java_truth (!sg_graal_compute (self, op, &first));
      break;
    case SG_OP_CONDITIONAL:
      outcome->value = sg_graal_get_operand (self, op, first.integer != 0 ? 1 : 2);
      break;
    case SG_OP_SHORT_CIRCUIT_OR:
      outcome->value = sg_java_truth (first.integer != op->negates_x ||
                                      sg_graal_get_operand (self, op, 1).integer != op->negates_y);
      break;
    case SG_OP_NOT:
      outcome->value = sg_java_truth (first.integer == 0);
      break;
    case SG_OP_CALL:
      return sg_graal_run_call (self, op, outcome);
    case SG_OP_RETURN:
    case SG_OP_UNWIND:
      return sg_graal_run_exit (self, op);
    case SG_OP_CATCH:
      outcome->value = sg_java_reference (self->state.exception);
      break;
    default:
      if (op->opcode >= SG_OP_ADDRESS)
        return sg_graal_run_lowered (self, op, outcome);
      return op->opcode >= SG_OP_GET_MIRROR ? sg_graal_run_intrinsic (self, op, &outcome->value)
                                            : sg_graal_run_object (self, op, outcome);
    }

  return SG_GRAAL_DONE;
}

SgJavaValue
sg_graal_evaluate (SgGraalMachine *self, guint node)
{
  SgMachine *machine = &self->parent_instance;
  SgPlace stuck = machine->next;
  SgJavaValue latest = self->latest_value;
  char *reason;

  if (self->slots[node].is_fresh || !self->ops[node].is_floating)
    return self->slots[node].is_fresh ? self->slots[node].value : (SgJavaValue){ 0 };

  reason = g_steal_pointer (&self->result);
  machine->status = SG_RUN_READY;
  self->is_replaying = TRUE;

  /* With a demand below it, completing the node does not move control. */
  self->demands[0] = self->demands[1] = (SgGraalDemand){ node, 0 };
  self->n_demands = 2;
  while (self->n_demands > 1 && machine->status == SG_RUN_READY)
    {
      SgGraalOutcome outcome = { 0 };

      sg_graal_find_next (self);
      if (machine->status == SG_RUN_READY &&
          run (self, &self->ops[machine->next.node], &outcome) == SG_GRAAL_DONE)
        sg_graal_complete (self, machine->next.node, &outcome);
    }

  g_clear_error (&machine->error);
  g_free (self->result);
  machine->status = SG_RUN_DEOPTIMIZED;
  machine->next = stuck;
  self->result = reason;
  self->latest_value = latest;
  self->is_replaying = FALSE;

  return self->slots[node].is_fresh ? self->slots[node].value : (SgJavaValue){ 0 };
}

static void
stop_at_step_limit (SgGraalMachine *self)
{
  g_autofree char *limit =
      g_strdup_printf ("%" G_GUINT64_FORMAT, self->parent_instance.limits.steps);

  /* Translators: %s is a number. */
  sg_graal_stop (self, SG_ERROR_LIMIT, _ ("The run has reached the limit on steps, %s"), limit);
}

gboolean
sg_graal_step (SgGraalMachine *self)
{
  SgGraalState *state = &self->state;
  SgPlace place = self->parent_instance.next;
  guint count = self->frame->routine->first_count + place.node;
  const SgGraalOp *op = &self->ops[place.node];
  SgGraalOutcome outcome = { 0 };
  SgGraalProgress progress;

  if (state->work >= self->parent_instance.limits.steps && !self->is_replaying)
    {
      stop_at_step_limit (self);
      return FALSE;
    }
  if (state->work >= self->checkpoint_due)
    self->checkpoint_due = sg_graal_checkpoints_add (self->checkpoints, state);

  self->latest_place = place;
  self->latest_value = outcome.value;
  if (op->watches_heap)
    state->heap->past.n_watched = op->initializes ? 0 : state->heap->words->len;

  progress = run (self, op, &outcome);
  if (progress == SG_GRAAL_STOPPED)
    return FALSE;
  if (progress == SG_GRAAL_DONE)
    sg_graal_complete (self, place.node, &outcome);

  g_array_index (state->counts, guint64, count)++;
  state->n_steps++;
  state->work++;
  if (self->parent_instance.status == SG_RUN_READY)
    sg_graal_find_next (self);

  return TRUE;
}
