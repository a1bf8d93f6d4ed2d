#include "config.h"

#include "model/pass/sg-rules.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/pass/sg-simplify.h"
#include "model/search/sg-hits.h"
#include "model/sg-name-template.h"
#include "util/sg-text.h"

#define MAX_LABEL_CHARS 200

/* Queries are about the file's own nodes, so each action starts from the rule that has the last
 * word on each of those, or NULL. */
typedef const SgRule **Verdicts;

static Verdicts
find_verdicts (const SgRules *rules, SgRuleAction action, const SgGraph *source)
{
  Verdicts verdicts = NULL;

  for (guint i = 0; i < sg_rules_get_length (rules); i++)
    {
      const SgRule *rule = sg_rules_get (rules, i);
      g_autoptr (GArray) nodes = NULL;

      if (rule->is_on && rule->action == action)
        nodes = sg_query_find (rule->query, source, NULL, NULL);
      if (nodes == NULL || nodes->len == 0)
        continue;

      if (verdicts == NULL)
        verdicts = g_new0 (const SgRule *, source->n_nodes);
      for (guint hit = 0; hit < nodes->len; hit++)
        verdicts[g_array_index (nodes, guint, hit)] = rule;
    }

  return verdicts;
}

/* What takes a box away goes by the box's own node, so that no member takes its holder with it. */
static gboolean
is_meant (const SgReduction *self, Verdicts verdicts, guint node)
{
  return verdicts[self->node_origins[node].node] != NULL && !self->node_origins[node].is_pinned;
}

/* For each box, a node of the source that is drawn in it and matches: its own if that does. */
static guint *
find_matching_members (const SgReduction *self, Verdicts verdicts)
{
  guint *members = g_new (guint, self->graph->n_nodes);

  for (guint box = 0; box < self->graph->n_nodes; box++)
    members[box] =
        verdicts[self->node_origins[box].node] != NULL ? self->node_origins[box].node : SG_NONE;

  for (guint node = 0; node < self->source->n_nodes; node++)
    if (verdicts[node] != NULL && self->visibility[node] == SG_VISIBILITY_MERGED &&
        members[self->places[node]] == SG_NONE)
      members[self->places[node]] = node;

  return members;
}

static gboolean
is_in_control_flow (const SgGraph *graph, guint node)
{
  return sg_simplify_count_control (graph, sg_graph_get_incoming (graph, node)) > 0 ||
         sg_simplify_count_control (graph, sg_graph_get_outgoing (graph, node)) > 0;
}

static void
hide (SgReduction *self, Verdicts verdicts)
{
  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (is_meant (self, verdicts, node))
      sg_reduction_hide (self, node);
}

/* Its result goes with it, or else that would seem to come from the step before. */
static void
bypass_step (SgReduction *self, guint node)
{
  const SgGraph *graph = self->graph;
  SgIndexes outgoing = sg_graph_get_outgoing (graph, node);
  guint entry = sg_simplify_find_control (graph, sg_graph_get_incoming (graph, node));

  if (entry == SG_NONE || sg_simplify_find_control (graph, outgoing) == SG_NONE)
    return;

  sg_reduction_bypass (self, node, entry);
  for (guint i = 0; i < outgoing.n_items; i++)
    if (graph->edges[outgoing.items[i]].kind != SG_EDGE_CONTROL)
      sg_reduction_edit_edge (self, outgoing.items[i])->to = SG_NONE;
}

static void
bypass (SgReduction *self, Verdicts verdicts)
{
  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (is_meant (self, verdicts, node))
      bypass_step (self, node);
  sg_reduction_commit (self);

  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (is_meant (self, verdicts, node) && !is_in_control_flow (self->graph, node))
      sg_reduction_bypass (self, node, sg_simplify_find_first_value (self->graph, node));
}

static void
make_chips (SgReduction *self, Verdicts verdicts)
{
  const SgGraph *graph = self->graph;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (is_meant (self, verdicts, node) && !is_in_control_flow (graph, node) &&
        sg_graph_get_outgoing (graph, node).n_items > 0)
      {
        SgIndexes incoming = sg_graph_get_incoming (graph, node);

        sg_reduction_make_chip (self, node);
        for (guint i = 0; i < incoming.n_items; i++)
          sg_reduction_edit_edge (self, incoming.items[i])->to = SG_NONE;
      }
}

/* Adds the neighbours on @edges that @rule folds to @group, and strikes them from @rules. */
static void
gather (const SgGraph *graph, SgIndexes edges, const SgRule *rule, Verdicts rules, GArray *group)
{
  for (guint i = 0; i < edges.n_items; i++)
    {
      guint ends[] = { graph->edges[edges.items[i]].from, graph->edges[edges.items[i]].to };

      for (guint end = 0; end < G_N_ELEMENTS (ends); end++)
        if (rules[ends[end]] == rule)
          {
            rules[ends[end]] = NULL;
            g_array_append_val (group, ends[end]);
          }
    }
}

static void
fold_group (SgReduction *self, const SgRule *rule, SgIndexes group, const SgIndexes *members)
{
  const SgNode *nodes = self->graph->nodes;
  guint holder = group.items[0], n_members = 0;
  SgNodeFlags flags = 0;
  SgNode *shown;

  for (guint i = 0; i < group.n_items; i++)
    {
      guint node = group.items[i];

      if ((nodes[holder].flags & SG_NODE_IS_FLOATING) && !(nodes[node].flags & SG_NODE_IS_FLOATING))
        holder = node;
      flags |= nodes[node].flags & (SG_NODE_IS_START | SG_NODE_IS_LOOP_HEADER);
      n_members += members[node].n_items;
    }

  for (guint i = 0; i < group.n_items; i++)
    if (group.items[i] != holder)
      sg_reduction_merge (self, group.items[i], holder);

  self->node_origins[holder].is_fold = TRUE;
  shown = sg_reduction_edit_node (self, holder);
  shown->flags |= flags;
  shown->name = sg_arena_strdup (self->arena, rule->query_text);
  shown->detail =
      sg_arena_printf (self->arena, ngettext ("%'u node", "%'u nodes", n_members), n_members);
}

static void
fold (SgReduction *self, Verdicts verdicts)
{
  const SgGraph *graph = self->graph;
  g_autofree guint *matching = find_matching_members (self, verdicts);
  g_autofree SgIndexes *members = sg_reduction_list_members (self);
  g_autofree Verdicts rules = g_new0 (const SgRule *, graph->n_nodes);
  g_autoptr (GArray) group = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint node = 0; node < graph->n_nodes; node++)
    if (matching[node] != SG_NONE &&
        sg_reduction_get_visibility (self, node) == SG_VISIBILITY_SHOWN)
      rules[node] = verdicts[matching[node]];

  for (guint start = 0; start < graph->n_nodes; start++)
    {
      const SgRule *rule = g_steal_pointer (&rules[start]);

      if (rule == NULL)
        continue;

      g_array_append_val (g_array_set_size (group, 0), start);
      for (guint i = 0; i < group->len; i++)
        {
          guint node = g_array_index (group, guint, i);

          gather (graph, sg_graph_get_incoming (graph, node), rule, rules, group);
          gather (graph, sg_graph_get_outgoing (graph, node), rule, rules, group);
        }

      if (group->len > 1)
        fold_group (self, rule, (SgIndexes){ (const guint *) group->data, group->len }, members);
    }
}

typedef struct
{
  const SgGraph *graph;
  guint node;
} Subject;

static void
append_port_cb (const char *port, GString *out, gpointer user_data)
{
  const Subject *subject = user_data;
  SgIndexes incoming = sg_graph_get_incoming (subject->graph, subject->node);
  const char *separator = "";

  for (guint i = 0; i < incoming.n_items; i++)
    {
      const SgEdge *edge = &subject->graph->edges[incoming.items[i]];

      if (!(edge->flags & SG_EDGE_IS_SUCCESSOR) && g_strcmp0 (edge->port, port) == 0)
        {
          g_string_append_printf (out, "%s%d", separator, subject->graph->nodes[edge->from].id);
          separator = ", ";
        }
    }
}

/* Besides the node's properties, a template may ask for its name, class and source line. */
static char *
expand (const char *pattern, const SgGraph *graph, guint index, const char *name)
{
  const SgNode *node = &graph->nodes[index];
  g_autofree char *line = sg_hit_dup_line (node);
  const SgProperty derived[] = {
    { "name", { SG_VALUE_STRING, .string = name } },
    { "class", { SG_VALUE_STRING, .string = sg_node_get_simple_class (node) } },
    { "source", { line != NULL ? SG_VALUE_STRING : SG_VALUE_NULL, .string = line } },
  };
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (SgProperty));
  g_autoptr (GString) text = g_string_new (NULL);

  g_array_append_vals (all, node->properties.items, node->properties.n_items);
  for (guint i = 0; i < G_N_ELEMENTS (derived); i++)
    if (sg_properties_lookup (&node->properties, derived[i].key) == NULL)
      g_array_append_val (all, derived[i]);

  sg_name_template_expand (pattern, node->id,
                           &(SgProperties){ (const SgProperty *) all->data, all->len },
                           append_port_cb, &(Subject){ graph, index }, text);
  return sg_text_to_line (text->str, MAX_LABEL_CHARS);
}

static void
relabel (SgReduction *self, Verdicts verdicts)
{
  g_autofree guint *matching = find_matching_members (self, verdicts);

  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (matching[node] != SG_NONE)
      {
        SgNode *shown = sg_reduction_edit_node (self, node);
        g_autofree char *label =
            expand (verdicts[matching[node]]->argument, self->source, matching[node], shown->name);

        shown->name = sg_arena_strdup (self->arena, label);
        if (!self->node_origins[node].is_fold)
          shown->detail = NULL;
      }
}

static SgOverlay *
colour (const SgReduction *self, Verdicts verdicts)
{
  g_autofree guint *matching = find_matching_members (self, verdicts);
  SgOverlay *hues = sg_overlay_new (self->source);

  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (matching[node] != SG_NONE)
      sg_overlay_set_hue (hues, self->node_origins[node].node, verdicts[matching[node]]->hue);

  return hues;
}

SgOverlay *
sg_rules_apply (const SgRules *self, SgReduction *reduction)
{
  static void (*const steps[]) (SgReduction *, Verdicts) = {
    [SG_RULE_HIDE] = hide, [SG_RULE_BYPASS] = bypass, [SG_RULE_CHIP] = make_chips,
    [SG_RULE_FOLD] = fold, [SG_RULE_LABEL] = relabel,
  };
  g_autofree Verdicts hues = find_verdicts (self, SG_RULE_COLOUR, reduction->source);

  for (SgRuleAction action = 0; action < G_N_ELEMENTS (steps); action++)
    {
      g_autofree Verdicts verdicts = find_verdicts (self, action, reduction->source);

      if (verdicts != NULL)
        {
          steps[action](reduction, verdicts);
          sg_reduction_commit (reduction);
        }
    }

  return hues != NULL ? colour (reduction, hues) : NULL;
}
