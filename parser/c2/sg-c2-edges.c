/* The file says only which input of its user an edge is. What it carries follows from its ends. */

#include "config.h"

#include "parser/c2/sg-c2-private.h"

static gboolean
is_fixed (const SgNode *node)
{
  return !(node->flags & SG_NODE_IS_FLOATING);
}

/* From a signature such as “int ( a/B (a/I,a/J):NotNull *, long, half )”. */
static guint
count_arguments (const char *spec)
{
  const char *next = strstr (spec, " ( ");
  guint count = 1, depth = 0;

  if (next == NULL)
    return G_MAXINT;

  next += strlen (" ( ");
  if (next[strspn (next, " ")] == ')')
    return 0;

  for (; *next != '\0' && (*next != ')' || depth > 0); next++)
    {
      depth += (*next == '(') - (*next == ')');
      count += depth == 0 && next[0] == ',' && next[1] == ' ';
    }

  return count;
}

/* The first input that only says how to go on in the interpreter. */
static guint
find_first_state (const SgNode *node)
{
  if (sg_c2_is_safepoint (node))
    return SG_C2_FIRST_ARGUMENT + 1; /* after the address that it polls */
  if (node->category == SG_NODE_CALL || sg_c2_is_allocation (node) || sg_c2_is (node, "Lock"))
    return SG_C2_FIRST_ARGUMENT + count_arguments (sg_c2_get_text (node, "dump_spec"));

  return G_MAXUINT;
}

static SgEdgeKind
kind_of_result (const SgNode *node)
{
  if (sg_c2_has_type (node, "memory"))
    return SG_EDGE_MEMORY;

  return node->category == SG_NODE_OTHER || sg_c2_has_type (node, "abIO") || is_fixed (node)
             ? SG_EDGE_OTHER
             : SG_EDGE_VALUE;
}

static const char *
caption_branch (const SgNode *projection, SgArena *arena)
{
  if (sg_c2_is (projection, "IfTrue"))
    return "true";
  if (sg_c2_is (projection, "IfFalse"))
    return "false";
  if (sg_c2_is (projection, "CatchProj") && sg_c2_get_output (projection) > 0)
    return "exception";
  if (sg_c2_is (projection, "JumpProj"))
    return sg_arena_printf (arena, "%d", sg_c2_get_output (projection));

  return NULL;
}

static void
classify (SgC2Sketch *sketch, SgEdge *edge, guint first_state)
{
  const SgNode *from = &sketch->nodes[edge->from];
  SgNode *to = &sketch->nodes[edge->to];
  gboolean is_first = edge->list_index == SG_C2_CONTROL;

  edge->port = is_first ? "control" : "in";
  edge->flags = is_first ? 0 : SG_EDGE_IS_LISTED;

  if ((to->flags & SG_NODE_IS_START) || (from == to && is_fixed (to)))
    {
      /* Root holds on to every exit, and a block's first node to itself. */
      edge->kind = SG_EDGE_OTHER;
      edge->flags |= SG_EDGE_IS_BACK;
    }
  else if (is_fixed (from) && is_fixed (to) &&
           (is_first || sg_c2_is_merge (to) || (from->flags & SG_NODE_IS_START)))
    {
      edge->kind = SG_EDGE_CONTROL;
      edge->caption = caption_branch (to, sketch->arena);
      to->flags |= SG_NODE_HAS_PREDECESSOR;
    }
  else if (is_first && sg_c2_is_projection (to) && to->category != SG_NODE_PARAMETER)
    {
      edge->kind = kind_of_result (to);
      edge->port = "of";
    }
  else
    {
      edge->kind = edge->list_index >= first_state ? SG_EDGE_STATE : kind_of_result (from);
    }

  if (edge->kind == SG_EDGE_STATE)
    edge->port = "debug";
  else if (edge->kind == SG_EDGE_MEMORY && !is_first)
    edge->port = "memory";
}

/* By a depth-first search, since a loop is a plain Region until the loop optimizer has run. */
static void
find_back_edges (SgC2Sketch *sketch)
{
  enum
  {
    UNSEEN,
    OPEN,
    DONE,
  };
  g_autofree guint *next_exits = g_new (guint, sketch->n_nodes);
  g_autofree guint *siblings = g_new (guint, sketch->n_edges);
  g_autofree guint *stack = g_new (guint, sketch->n_nodes);
  g_autofree guint8 *states = g_new0 (guint8, sketch->n_nodes);

  for (guint i = 0; i < sketch->n_nodes; i++)
    next_exits[i] = SG_NONE;
  for (guint i = 0; i < sketch->n_edges; i++)
    if (sketch->edges[i].kind == SG_EDGE_CONTROL)
      {
        siblings[i] = next_exits[sketch->edges[i].from];
        next_exits[sketch->edges[i].from] = i;
      }

  for (guint root = 0; root < sketch->n_nodes; root++)
    {
      guint depth = 0;

      if (!(sketch->nodes[root].flags & SG_NODE_HAS_PREDECESSOR))
        stack[depth++] = root;

      while (depth > 0)
        {
          guint node = stack[depth - 1];
          guint exit = next_exits[node];
          SgEdge *edge = exit != SG_NONE ? &sketch->edges[exit] : NULL;

          states[node] = edge != NULL ? OPEN : DONE;
          if (edge == NULL)
            {
              depth--;
              continue;
            }

          next_exits[node] = siblings[exit];
          if (states[edge->to] == UNSEEN)
            {
              stack[depth++] = edge->to;
            }
          else if (states[edge->to] == OPEN)
            {
              edge->flags |= SG_EDGE_IS_BACK;
              sketch->nodes[edge->to].flags |= SG_NODE_IS_LOOP_HEADER;
            }
        }
    }
}

static int
compare_positions (const void *a, const void *b)
{
  const SgEdge *x = a, *y = b;

  return (x->list_index > y->list_index) - (x->list_index < y->list_index);
}

/* A phi's inputs are numbered like those of its region. */
static void
find_back_values (SgC2Sketch *sketch, guint phi)
{
  const guint *firsts = sketch->first_inputs;
  guint region = sketch->edges[firsts[phi]].from;

  for (guint i = firsts[phi] + 1; i < firsts[phi + 1]; i++)
    {
      const SgEdge *entry =
          bsearch (&sketch->edges[i], sketch->edges + firsts[region],
                   firsts[region + 1] - firsts[region], sizeof (SgEdge), compare_positions);

      if (entry != NULL && entry->kind == SG_EDGE_CONTROL)
        sketch->edges[i].flags |= entry->flags & SG_EDGE_IS_BACK;
    }
}

void
sg_c2_classify_edges (SgC2Sketch *sketch)
{
  for (guint node = 0; node < sketch->n_nodes; node++)
    {
      guint first_state = find_first_state (&sketch->nodes[node]);

      for (guint i = sketch->first_inputs[node]; i < sketch->first_inputs[node + 1]; i++)
        classify (sketch, &sketch->edges[i], first_state);
    }

  find_back_edges (sketch);

  for (guint node = 0; node < sketch->n_nodes; node++)
    if (sketch->nodes[node].category == SG_NODE_PHI &&
        sketch->first_inputs[node] < sketch->first_inputs[node + 1])
      find_back_values (sketch, node);
}
