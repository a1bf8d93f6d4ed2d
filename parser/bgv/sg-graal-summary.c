#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/flow/sg-flow.h"
#include "model/source/sg-frame.h"

/* Each walk starts anew from every node that needs it, so all are bounded. */
#define MAX_EDGES 256
#define MAX_FRAMES 1024
#define MAX_STEPS 32
#define MAX_ESCAPES 2

static const SgTopic calls = { "calls", N_ ("Calls"), 1 };
static const SgTopic allocations = { "allocations", N_ ("Allocations"), 2 };
static const SgTopic guards = { "guards", N_ ("Guards and Deoptimizations"), 3 };
static const SgTopic runtime_calls = { "runtime_calls", N_ ("Calls to the Runtime"),
                                       SG_TOPIC_RANK_OF_LOOPS + 1 };

/* Nodes and their text */

/* Says whether the name of the class begins with @prefix. @node may be NULL. */
static gboolean
is_a (const SgNode *node, const char *prefix)
{
  return node != NULL && sg_graal_is_short (node->class_name) &&
         g_str_has_prefix (sg_node_get_simple_class (node), prefix);
}

static const char *
peek (const SgNode *node, const char *key)
{
  return node != NULL ? sg_graal_peek (&node->properties, key, SG_TEXT_FULL) : NULL;
}

static const char *
after_last (const char *text, char mark)
{
  const char *found = sg_graal_is_short (text) ? strrchr (text, mark) : NULL;

  return found != NULL ? found + 1 : text;
}

static guint
index_of (const SgGraph *graph, const SgNode *node)
{
  return node - graph->nodes;
}

static const SgNode *
find_input (const SgGraph *graph, const SgNode *node, const char *port, guint list_index)
{
  SgIndexes edges = sg_graph_get_incoming (graph, index_of (graph, node));

  for (guint i = 0; i < MIN (edges.n_items, MAX_EDGES); i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];

      if (edge->list_index == list_index && g_str_equal (edge->port, port))
        return &graph->nodes[edge->from];
    }

  return NULL;
}

static const SgNode *
find_user (const SgGraph *graph, const SgNode *node, const char *port)
{
  SgIndexes edges = sg_graph_get_outgoing (graph, index_of (graph, node));

  for (guint i = 0; i < MIN (edges.n_items, MAX_EDGES); i++)
    if (g_str_equal (graph->edges[edges.items[i]].port, port))
      return &graph->nodes[graph->edges[edges.items[i]].to];

  return NULL;
}

/* NULL at a merge. */
static const SgNode *
find_predecessor (const SgGraph *graph, const SgNode *node)
{
  SgIndexes edges = sg_graph_get_incoming (graph, index_of (graph, node));

  for (guint i = 0; i < MIN (edges.n_items, MAX_EDGES); i++)
    if (graph->edges[edges.items[i]].flags & SG_EDGE_IS_SUCCESSOR)
      return &graph->nodes[graph->edges[edges.items[i]].from];

  return NULL;
}

/* Says whether a stack is Truffle's and has no guest line. All such stacks begin at one line. */
static gboolean
is_in_interpreter (const SgSourcePosition *frame)
{
  for (guint i = 0; frame != NULL && i < MAX_FRAMES; frame = frame->caller, i++)
    {
      if (sg_frame_get_guest_location (frame) != NULL)
        break;
      if (frame->caller == NULL)
        return g_strstr_len (frame->method->text[SG_TEXT_FULL], SG_GRAAL_MAX_TEXT,
                             ".OptimizedCallTarget.") != NULL;
    }

  return FALSE;
}

/* Leaves out the frames of the snippets that lowered the node, and Truffle's entry point. */
static void
report (SgSummary *summary, const SgFinding *finding)
{
  SgFinding own = *finding;
  SgSourcePosition innermost;
  const SgSourcePosition *frame;

  if (own.position == NULL)
    own.position = summary->graph->nodes[own.node].position;

  frame = own.position;
  for (guint i = 0; frame != NULL && i < MAX_STEPS; frame = frame->caller, i++)
    if (g_strstr_len (frame->method->text[SG_TEXT_FULL], SG_GRAAL_MAX_TEXT, "Snippets.") != NULL)
      own.position = frame->caller;

  if (is_in_interpreter (own.position))
    {
      innermost = *own.position;
      innermost.caller = NULL;
      own.position = &innermost;
    }

  sg_summary_add (summary, &own);
}

/* Calls */

static const char *
get_target (const SgNode *invoke)
{
  const char *target = peek (invoke, "targetMethod");

  return after_last (target != NULL ? target : invoke->name, '#');
}

/* Truffle gives the frame of a direct call, and those within it, the position of the callee. */
static const SgSourcePosition *
find_guest_call (const SgSourcePosition *frame)
{
  for (guint i = 0; frame != NULL && i < MAX_STEPS; frame = frame->caller, i++)
    {
      const char *method = frame->method->text[SG_TEXT_FULL];

      if (!sg_graal_is_short (method) || strstr (method, ".Optimized") == NULL)
        break;
      if (strstr (method, ".OptimizedDirectCallNode.") != NULL &&
          sg_frame_get_guest_location (frame) != NULL)
        return frame;
    }

  return NULL;
}

static void
add_call (SgSummary *summary, const SgNode *node, const char *own_name, guint own_target)
{
  const SgNode *target = find_input (summary->graph, node, "callTarget", 0);
  const char *kind = after_last (peek (target, "invokeKind"), '.');
  const SgSourcePosition *callee = find_guest_call (node->position);
  SgFinding finding = { &calls, get_target (node), index_of (summary->graph, node) };
  g_autofree char *note = NULL;

  if (own_name != NULL && target != NULL && sg_graal_is_guest_call (finding.name) &&
      find_input (summary->graph, target, "arguments", 0) == &summary->graph->nodes[own_target])
    finding.name = own_name;

  if (callee != NULL)
    {
      g_autofree char *line = sg_frame_describe_line (callee);

      /* Translators: said of a call; %s is like “fib.rb:3”. */
      finding.note = note = g_strdup_printf (_ ("callee defined at %s"), line);
      finding.position = callee->caller;
    }
  else if (g_strcmp0 (kind, "Virtual") == 0)
    finding.note = _ ("virtual call");
  else if (g_strcmp0 (kind, "Interface") == 0)
    finding.note = _ ("interface call");

  report (summary, &finding);
}

/* Allocations */

/* A stamp is like “a!# java.lang.Object[]”. */
static const char *
get_type (const SgNode *node)
{
  const char *stamp = peek (node, "stamp");

  return stamp != NULL && !g_str_has_suffix (stamp, "-") ? after_last (after_last (stamp, ' '), '.')
                                                         : node->name;
}

/* A class is like “meta{HotSpotType<[Ljava/lang/Object;, resolved>}”. NULL for anything else. */
static char *
dup_class_name (const SgNode *constant)
{
  const char *value = peek (constant, "value");
  const char *start = value != NULL ? strstr (value, "Type<") : NULL;
  g_autofree char *descriptor = NULL;
  g_autofree char *path = NULL;

  if (start == NULL)
    return NULL;

  start += strlen ("Type<");
  descriptor = g_strndup (start, strcspn (start, ",>"));
  path = sg_graal_expand_descriptor (descriptor);

  return g_strdup (after_last (path, '/'));
}

/* An allocation lists the fields and elements of its objects one object after another. */
static const SgNode *
find_holder (const SgGraph *graph, const SgNode *commit, guint value_index)
{
  const SgNode *object;
  double end = 0;

  for (guint i = 0; (object = find_input (graph, commit, "virtualObjects", i)) != NULL; i++)
    {
      const SgValue *fields = sg_properties_lookup (&object->properties, "fields");
      double n_values;

      if (fields != NULL && fields->kind == SG_VALUE_ARRAY)
        n_values = fields->n_items;
      else if (!sg_value_get_number (sg_properties_lookup (&object->properties, "length"),
                                     &n_values))
        return NULL;

      end += n_values;
      if (value_index < end)
        return object;
    }

  return NULL;
}

/* A barrier is told the value too, but stores nothing. */
static gboolean
is_store (const SgNode *node)
{
  return is_a (node, "Store") || is_a (node, "RawStore") || is_a (node, "WriteNode") ||
         is_a (node, "JavaWrite");
}

static char *
describe_store (const SgNode *store)
{
  const char *location = after_last (store->name, '#');

  if (is_a (store, "StoreIndexed") || g_str_has_prefix (location, "Array:"))
    return g_strdup (_ ("stored in an array"));
  if (location == store->name || g_str_has_suffix (location, "_LOCATION"))
    return g_strdup (_ ("stored in an object"));

  /* Translators: said of an object; %s is a field. */
  return g_strdup_printf (_ ("stored in %s"), location);
}

/* NULL unless this use of an object lets it escape. */
static char *
describe_escape (const SgGraph *graph, const SgEdge *use)
{
  const SgNode *user = &graph->nodes[use->to], *other;

  if (g_str_equal (use->port, "arguments") && (other = find_user (graph, user, "callTarget")))
    /* Translators: said of an object; %s is a method. */
    return g_strdup_printf (_ ("passed to %s"), get_target (other));
  if (is_a (user, "CommitAllocation") && g_str_equal (use->port, "values") &&
      (other = find_holder (graph, user, use->list_index)))
    /* Translators: said of an object; %s is the class of another. */
    return g_strdup_printf (_ ("held by %s"), get_type (other));
  if (is_store (user) && g_str_equal (use->port, "value") && sg_graal_is_short (user->name))
    return describe_store (user);
  if (is_a (user, "ReturnNode"))
    /* Translators: said of an object. */
    return g_strdup (_ ("returned"));
  if (is_a (user, "UnwindNode"))
    /* Translators: said of an exception. */
    return g_strdup (_ ("thrown"));

  return NULL;
}

static gboolean
passes_on (const SgNode *node)
{
  return node->category == SG_NODE_PHI || (node->flags & SG_NODE_IS_PASS_THROUGH) ||
         is_a (node, "HotSpotCompression") || is_a (node, "FixedValueAnchor") ||
         is_a (node, "PublishWrites");
}

/* A virtual object is committed once on each path that needs it; only @commit counts here. */
static gboolean
belongs_to_commit (const SgGraph *graph, const SgNode *user, const SgNode *commit)
{
  return user == commit ||
         (is_a (user, "AllocatedObject") && find_input (graph, user, "commit", 0) == commit);
}

/* Follows an object through its aliases, nearest first, to the uses that let it escape. */
static char *
describe_escapes (const SgGraph *graph, const SgNode *object, const SgNode *commit)
{
  g_autoptr (GPtrArray) aliases = g_ptr_array_new ();
  g_autoptr (GPtrArray) escapes = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  g_ptr_array_add (aliases, (gpointer) object);
  for (guint i = 0; i < aliases->len; i++)
    {
      SgIndexes uses = sg_graph_get_outgoing (graph, index_of (graph, aliases->pdata[i]));
      gboolean is_virtual = i == 0 && commit != NULL;

      for (guint j = 0; j < MIN (uses.n_items, MAX_EDGES) && escapes->len < MAX_ESCAPES; j++)
        {
          const SgEdge *use = &graph->edges[uses.items[j]];
          const SgNode *user = &graph->nodes[use->to];
          g_autofree char *escape = NULL;

          if (use->kind != SG_EDGE_VALUE ||
              (is_virtual && !belongs_to_commit (graph, user, commit)))
            continue;

          if (is_virtual ? user != commit : passes_on (user))
            {
              if (aliases->len < MAX_STEPS && !g_ptr_array_find (aliases, user, NULL))
                g_ptr_array_add (aliases, (gpointer) user);
            }
          else if ((escape = describe_escape (graph, use)) != NULL &&
                   !g_ptr_array_find_with_equal_func (escapes, escape, g_str_equal, NULL))
            g_ptr_array_add (escapes, g_steal_pointer (&escape));
        }
    }

  return g_strjoinv (", ", (GStrv) escapes->pdata);
}

/* @node allocates @object, and is that object unless it is a virtual one. */
static void
add_allocation (SgSummary *summary, const SgNode *node, const SgNode *object, const char *type)
{
  g_autofree char *note = describe_escapes (summary->graph, object, node != object ? node : NULL);

  report (summary, &(SgFinding){ &allocations, type, index_of (summary->graph, node), note,
                                 object->position });
}

static void
add_commit (SgSummary *summary, const SgNode *commit)
{
  const SgGraph *graph = summary->graph;
  SgIndexes edges = sg_graph_get_incoming (graph, index_of (graph, commit));

  for (guint i = 0; i < edges.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[edges.items[i]];

      if (g_str_equal (edge->port, "virtualObjects"))
        add_allocation (summary, commit, &graph->nodes[edge->from],
                        get_type (&graph->nodes[edge->from]));
    }
}

/* Once lowered, each allocation is known by the call on its slow path. */
static gboolean
is_allocation_call (const SgNode *node)
{
  const char *name = is_a (node, "ForeignCall") ? after_last (node->name, '#') : "";

  return g_str_has_prefix (name, "new_") || g_str_has_prefix (name, "dynamic_new_");
}

static void
add_foreign_call (SgSummary *summary, const SgNode *node)
{
  const char *signature = after_last (node->name, '#');
  g_autofree char *name = g_strndup (signature, SG_GRAAL_MAX_TEXT);
  g_autofree char *type = NULL;

  name[strcspn (name, "(")] = '\0';
  if (!is_allocation_call (node))
    {
      report (summary, &(SgFinding){ &runtime_calls, name, index_of (summary->graph, node) });
      return;
    }

  type = dup_class_name (find_input (summary->graph, node, "arguments", 0));
  add_allocation (summary, node, node, type != NULL ? type : name);
}

/* Guards */

/* The branch that leads to @node, or NULL. A deoptimization itself lies outside every loop. */
static const SgNode *
find_branch (const SgGraph *graph, const SgNode *node)
{
  for (guint i = 0; node != NULL && i < MAX_STEPS; i++)
    {
      const SgNode *before = find_predecessor (graph, node);

      if (before != NULL && (before->category == SG_NODE_CONTROL || is_a (before, "InvokeWith")) &&
          !is_a (before, "MergeNode"))
        return before;

      node = before != NULL ? before : find_input (graph, node, "ends", 0);
    }

  return NULL;
}

/* A floating guard will be checked as early as its inputs allow, whichever block the file names.
 * Returns the one of those that lies in the most loops, or NULL if there are too many to tell. */
static const SgNode *
find_deepest_input (const SgGraph *graph, const SgNode *guard)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  guint deepest = SG_NONE, budget = MAX_EDGES;

  g_ptr_array_add (nodes, (gpointer) guard);
  for (guint i = 0; i < nodes->len; i++)
    {
      SgIndexes edges = sg_graph_get_incoming (graph, index_of (graph, nodes->pdata[i]));

      for (guint j = 0; j < edges.n_items; j++)
        {
          guint from = graph->edges[edges.items[j]].from;
          const SgNode *input = &graph->nodes[from];

          if (budget-- == 0)
            return NULL;

          if ((input->flags & SG_NODE_IS_FLOATING) && input->category != SG_NODE_PHI)
            {
              if (!g_ptr_array_find (nodes, input, NULL))
                g_ptr_array_add (nodes, (gpointer) input);
            }
          else if (deepest == SG_NONE ||
                   sg_flow_get_node_depth (flow, from) > sg_flow_get_node_depth (flow, deepest))
            deepest = from;
        }
    }

  return deepest != SG_NONE ? &graph->nodes[deepest] : NULL;
}

/* HotSpot packs an action, a reason and an id into “int[-13067|0x…]”. Its numbers for the later
 * reasons vary between releases. */
static char *
decode_reason (const char *constant)
{
  static const char *const reasons[] = {
    "None",
    "NullCheckException",
    "UnreachedCode",
    "BoundsCheckException",
    "ClassCastException",
    "ArrayStoreException",
    "TypeCheckedInliningViolated",
    "OptimizedTypeCheckViolated",
  };
  guint reason;

  if (constant == NULL || !g_str_has_prefix (constant, "int[-"))
    return g_strdup (_ ("Unknown reason"));

  reason = ~(guint64) g_ascii_strtoll (constant + strlen ("int["), NULL, 10) >> 3 & 31;
  if (reason < G_N_ELEMENTS (reasons))
    return g_strdup (reasons[reason]);

  /* Translators: %u is the JVM's number for the reason of a deoptimization. */
  return g_strdup_printf (_ ("HotSpot reason %u"), reason);
}

static void
add_guard (SgSummary *summary,
           const SgNode *node,
           const char *reason,
           const char *note,
           const SgNode *branch)
{
  /* Running out of memory is a part of the allocation. */
  if (branch != NULL && is_allocation_call (find_predecessor (summary->graph, branch)))
    return;

  report (summary, &(SgFinding){ &guards, reason, index_of (summary->graph, node), note,
                                 .decider = branch });
}

/* Deoptimizations with one state are grouped behind a merge, where a phi chooses the reason. Each
 * is reported at its branch. */
static void
add_grouped (SgSummary *summary, const SgNode *end, const SgNode *reason, guint *budget)
{
  const SgGraph *graph = summary->graph;
  const SgNode *merge = reason != NULL ? find_input (graph, reason, "merge", 0) : NULL;
  g_autofree char *name = NULL;
  const SgNode *other;

  if (merge == NULL)
    {
      other = find_branch (graph, end);
      name = decode_reason (peek (reason, "value"));
      add_guard (summary, other != NULL ? other : end, name, NULL, other);
      return;
    }

  for (guint i = 0; *budget > 0 && (other = find_input (graph, merge, "ends", i)) != NULL; i++)
    {
      --*budget;
      add_grouped (summary, other, find_input (graph, reason, "values", i), budget);
    }
}

/* The value of a constant that can be an index or a length, or else -1. @node may be NULL. */
static int
get_constant (const SgNode *node)
{
  return is_a (node, "ConstantNode") ? sg_graal_get_count (node, "rawvalue") : -1;
}

/* Lowering adds no check for a constant index below a constant length, as for Truffle's arguments.
 */
static gboolean
needs_bounds_check (const SgGraph *graph, const SgNode *access)
{
  const SgNode *array = find_input (graph, access, "array", 0);
  int index = get_constant (find_input (graph, access, "index", 0));

  if (find_input (graph, access, "boundsCheck", 0) != NULL)
    return FALSE;

  for (guint i = 0; i < MAX_STEPS && is_a (array, "PiNode"); i++)
    array = find_input (graph, array, "object", 0);

  return index < 0 || !(is_a (array, "PiArrayNode") || is_a (array, "NewArrayNode")) ||
         index >= get_constant (find_input (graph, array, "length", 0));
}

static void
add_check (SgSummary *summary, const SgNode *node)
{
  const SgGraph *graph = summary->graph;
  const char *reason = after_last (peek (node, "reason"), '.');
  const char *packed = peek (node, "deoptReasonAndAction");
  g_autofree char *decoded = packed != NULL ? decode_reason (packed) : NULL;
  guint budget = MAX_EDGES;

  if (reason != NULL && is_a (node, "DeoptimizeNode"))
    add_guard (summary, node, reason, NULL, find_branch (graph, node));
  else if (reason != NULL && is_a (node, "GuardNode"))
    report (summary, &(SgFinding){ &guards, reason, index_of (graph, node),
                                   .decider = find_deepest_input (graph, node) });
  else if (reason != NULL && node->category == SG_NODE_GUARD)
    add_guard (summary, node, reason, NULL, NULL);
  else if (is_a (node, "DynamicDeoptimize"))
    add_grouped (summary, node, find_input (graph, node, "actionAndReason", 0), &budget);
  else if (is_a (node, "BytecodeException") && peek (node, "exceptionKind") != NULL)
    add_guard (summary, node, after_last (peek (node, "exceptionKind"), '.'), _ ("throws"),
               find_branch (graph, node));
  else if ((is_a (node, "LoadIndexed") || is_a (node, "StoreIndexed")) &&
           needs_bounds_check (graph, node))
    add_guard (summary, node, "BoundsCheckException", _ ("part of an array access"), NULL);
  else if (decoded != NULL || is_a (node, "NullCheckNode"))
    /* Translators: said of a check that the processor makes by faulting on a null pointer. */
    add_guard (summary, node, decoded != NULL ? decoded : "NullCheckException", _ ("by a trap"),
               node);
}

void
sg_graal_summarize (SgSummary *summary)
{
  const SgGraph *graph = summary->graph;
  guint own_target = SG_NONE;
  g_autofree char *own_name = sg_graal_dup_guest_name (graph, &own_target);

  for (const SgNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    {
      if (is_a (node, "InvokeNode") || is_a (node, "InvokeWithException"))
        add_call (summary, node, own_name, own_target);
      else if (is_a (node, "ForeignCall"))
        add_foreign_call (summary, node);
      else if (is_a (node, "CommitAllocation"))
        add_commit (summary, node);
      else if (is_a (node, "NewInstance") || is_a (node, "NewArray") ||
               is_a (node, "NewMultiArray") || is_a (node, "DynamicNew") ||
               is_a (node, "BoxNode$Allocating") ||
               (is_a (node, "BoxNode") && !is_a (node, "BoxNode$")))
        add_allocation (summary, node, node, get_type (node));
      else
        add_check (summary, node);
    }
}
