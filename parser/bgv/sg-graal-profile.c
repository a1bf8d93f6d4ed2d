#include "config.h"

#include "parser/bgv/sg-graal-private.h"

#include <string.h>

/* Graal's own constant, which it does not dump. */
#define EXCEPTION_PROBABILITY 1e-5

/* Since version 21, as in “PROFILED keyProbabilities: [0.2, 0.8]”. Returns what follows @key. */
static const char *
find_profile (const SgNode *node, const char *key)
{
  const char *text =
      sg_value_peek_text (sg_properties_lookup (&node->properties, "profileData"), SG_TEXT_FULL);
  const char *found = text != NULL ? g_strstr_len (text, 128, key) : NULL;

  return found != NULL ? found + strlen (key) : NULL;
}

static gboolean
read_number (const char **text, double *number)
{
  const char *start;

  if (*text == NULL)
    return FALSE;

  start = *text + (**text == ',');
  *number = g_ascii_strtod (start, (char **) text);

  return *text > start;
}

static gboolean
get_true_probability (const SgNode *node, double *probability)
{
  const char *text = find_profile (node, "designatedSuccessorProbability:");

  return read_number (&text, probability) ||
         sg_value_get_number (sg_properties_lookup (&node->properties, "trueSuccessorProbability"),
                              probability);
}

/* Adds up the probabilities of the keys that lead to each of a switch's successors. */
static gboolean
get_case_probabilities (const SgNode *node, double *cases, guint n_cases)
{
  const SgValue *targets = sg_properties_lookup (&node->properties, "keySuccessors");
  const SgValue *listed = sg_properties_lookup (&node->properties, "keyProbabilities");
  const char *text = find_profile (node, "keyProbabilities: [");

  if (targets == NULL || targets->kind != SG_VALUE_ARRAY)
    return FALSE;

  for (guint i = 0; i < targets->n_items; i++)
    {
      gboolean is_listed = listed != NULL && listed->kind == SG_VALUE_ARRAY && i < listed->n_items;
      double probability;
      double target;

      if (!(is_listed ? sg_value_get_number (&listed->items[i], &probability)
                      : read_number (&text, &probability)))
        return FALSE;
      if (sg_value_get_number (&targets->items[i], &target) && target >= 0 && target < n_cases)
        cases[(guint) target] += probability;
    }

  return TRUE;
}

gboolean
sg_graal_get_probabilities (const SgGraph *graph, guint node, double *probabilities)
{
  SgIndexes exits = sg_graph_get_outgoing (graph, node);
  g_autofree double *cases = g_new0 (double, exits.n_items);
  gboolean is_switch = get_case_probabilities (&graph->nodes[node], cases, exits.n_items);
  double if_true = 0;
  gboolean is_if = get_true_probability (&graph->nodes[node], &if_true);

  for (guint i = 0; i < exits.n_items; i++)
    {
      const SgEdge *edge = &graph->edges[exits.items[i]];

      if (edge->kind != SG_EDGE_CONTROL)
        continue;

      if (is_switch && edge->list_index < exits.n_items)
        probabilities[i] = cases[edge->list_index];
      else if (g_str_equal (edge->port, "exceptionEdge"))
        probabilities[i] = EXCEPTION_PROBABILITY;
      else if (g_str_equal (edge->port, "next"))
        probabilities[i] = 1 - EXCEPTION_PROBABILITY;
      else if (is_if)
        probabilities[i] = g_str_equal (edge->port, "trueSuccessor") ? if_true : 1 - if_true;
      else
        return FALSE;
    }

  return TRUE;
}

gboolean
sg_graal_get_frequency (const SgNode *node, double *frequency)
{
  return sg_value_get_number (sg_properties_lookup (&node->properties, "relativeFrequency"),
                              frequency) ||
         sg_value_get_number (sg_properties_lookup (&node->properties, "probability"), frequency);
}
