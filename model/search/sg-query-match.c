#include "config.h"

#include "model/search/sg-query-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/flow/sg-flow.h"
#include "model/sg-dialect.h"
#include "util/sg-error.h"

#define N_MEMOS 4096
#define NODES_BETWEEN_POLLS 256

/* A graph repeats few strings and stack frames many times, so each answer is remembered by the
 * address of what was asked about. */
typedef struct
{
  const SgTerm *term;
  gconstpointer subject;
  gboolean answer;
} Memo;

typedef struct
{
  const SgGraph *graph;
  GString *scratch;
  GError *error;
  Memo memos[N_MEMOS];
} Matcher;

static Memo *
find_memo (Matcher *self, const SgTerm *term, gconstpointer subject)
{
  guint64 mixed = (GPOINTER_TO_SIZE (subject) ^ GPOINTER_TO_SIZE (term) << 7) *
                  G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  return &self->memos[(mixed >> 40) % N_MEMOS];
}

static gboolean
test_order (SgTermKind kind, gboolean is_less, gboolean is_equal, gboolean is_greater)
{
  return (is_less && (kind == SG_TERM_LESS || kind == SG_TERM_AT_MOST)) ||
         (is_greater && (kind == SG_TERM_GREATER || kind == SG_TERM_AT_LEAST)) ||
         (is_equal && kind != SG_TERM_LESS && kind != SG_TERM_GREATER);
}

static gboolean
test_number (const SgTerm *term, const SgValue *value)
{
  const SgValue *bound = &term->number;
  double a, b;

  /* A double cannot tell large integers apart. */
  if (value->kind == SG_VALUE_INTEGER && bound->kind == SG_VALUE_INTEGER)
    return test_order (term->kind, (value->integer < bound->integer),
                       value->integer == bound->integer, (value->integer > bound->integer));

  if (!sg_value_get_number (value, &a) || !sg_value_get_number (bound, &b))
    return FALSE;

  if (value->kind == SG_VALUE_FLOAT)
    b = (float) b;

  return test_order (term->kind, (a < b), a == b, (a > b));
}

static gboolean
is_numeric (const SgTerm *term)
{
  return term->number.kind != SG_VALUE_NULL && term->kind != SG_TERM_CONTAINS &&
         term->kind != SG_TERM_MATCHES;
}

static gboolean
test_pattern (Matcher *self, const SgTerm *term, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (self->error != NULL)
    return FALSE;

  if (g_regex_match_full (term->regex, text, -1, 0, 0, NULL, &error))
    return TRUE;

  if (error != NULL)
    /* Translators: %s is a regular expression. */
    g_set_error (&self->error, SG_ERROR, SG_ERROR_LIMIT, _ ("The pattern “%s” takes too long"),
                 g_regex_get_pattern (term->regex));
  return FALSE;
}

static gboolean
test_fresh_text (Matcher *self, const SgTerm *term, const char *text)
{
  g_autofree char *folded = NULL;

  if (term->kind == SG_TERM_MATCHES)
    return test_pattern (self, term, text);

  if (is_numeric (term))
    {
      SgValue number = sg_query_read_number (text);

      return test_number (term, &number);
    }

  folded = g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
  if (term->kind == SG_TERM_CONTAINS)
    return strstr (folded, term->text) != NULL;

  if (term->field == SG_FIELD_CLASS && g_str_has_prefix (folded, term->text) &&
      g_str_equal (folded + strlen (term->text), "node"))
    return TRUE;

  return g_str_equal (folded, term->text);
}

/* For text that lives as long as the graph. */
static gboolean
test_text (Matcher *self, const SgTerm *term, const char *text)
{
  Memo *memo = find_memo (self, term, text);

  if (text == NULL)
    return FALSE;

  if (memo->term != term || memo->subject != text)
    *memo = (Memo){ term, text, test_fresh_text (self, term, text) };

  return memo->answer;
}

static gboolean
test_symbol (Matcher *self, const SgTerm *term, const SgSymbol *symbol)
{
  for (guint i = 0; i < G_N_ELEMENTS (symbol->text); i++)
    if (test_text (self, term, symbol->text[i]))
      return TRUE;

  return FALSE;
}

static gboolean test_value (Matcher *self, const SgTerm *term, const SgValue *value);

static gboolean
test_integer (Matcher *self, const SgTerm *term, int integer)
{
  return test_value (self, term, &(SgValue){ SG_VALUE_INTEGER, .integer = integer });
}

static gboolean
test_location (Matcher *self, const SgTerm *term, const char *file, int line)
{
  if (term->field == SG_FIELD_LINE)
    return test_integer (self, term, line);
  if (term->field == SG_FIELD_FILE)
    return test_text (self, term, file);

  g_string_printf (self->scratch, "%s:%d", file, line);
  return test_fresh_text (self, term, self->scratch->str);
}

static gboolean
test_frame (Matcher *self, const SgTerm *term, const SgSourcePosition *frame)
{
  if (term->field == SG_FIELD_METHOD)
    return test_symbol (self, term, frame->method);

  if (term->field != SG_FIELD_FILE && term->field != SG_FIELD_LINE &&
      term->field != SG_FIELD_SOURCE)
    {
      g_string_truncate (self->scratch, 0);
      sg_source_position_append_frame (frame, self->scratch);
      return test_fresh_text (self, term, self->scratch->str);
    }

  for (guint i = 0; i < frame->n_locations; i++)
    {
      const SgSourceLocation *location = &frame->locations[i];
      const char *slash = strrchr (location->uri, '/');

      if (test_location (self, term, location->uri, location->line) ||
          (slash != NULL && test_location (self, term, slash + 1, location->line)))
        return TRUE;
    }

  return FALSE;
}

/* Whether any frame of an inlining stack matches. */
static gboolean
test_stack (Matcher *self, const SgTerm *term, const SgSourcePosition *top)
{
  const SgSourcePosition *last;
  gboolean answer = FALSE;

  for (last = top; last != NULL; last = last->caller)
    {
      const Memo *memo = find_memo (self, term, last);
      gboolean is_known = memo->term == term && memo->subject == last;

      answer = is_known ? memo->answer : test_frame (self, term, last);
      if (is_known || answer)
        break;
    }

  for (; top != last; top = top->caller)
    *find_memo (self, term, top) = (Memo){ term, top, answer };

  return answer;
}

static gboolean
test_value (Matcher *self, const SgTerm *term, const SgValue *value)
{
  double number;

  if (value->kind == SG_VALUE_STRING)
    return test_text (self, term, value->string);
  if (value->kind == SG_VALUE_SYMBOL || value->kind == SG_VALUE_NODE)
    return test_symbol (self, term, value->symbol);
  if (value->kind == SG_VALUE_POSITION)
    return test_stack (self, term, value->position);
  if (is_numeric (term) && sg_value_get_number (value, &number))
    return test_number (term, value);

  if (value->kind == SG_VALUE_ARRAY)
    for (guint i = 0; i < value->n_items; i++)
      if (test_value (self, term, &value->items[i]))
        return TRUE;

  g_string_truncate (self->scratch, 0);
  sg_value_append_text (value, SG_TEXT_FULL, self->scratch);
  return test_fresh_text (self, term, self->scratch->str);
}

static gboolean
test_properties (Matcher *self, const SgTerm *term, const SgNode *node)
{
  for (guint i = 0; i < node->properties.n_items; i++)
    {
      const SgProperty *property = &node->properties.items[i];
      gboolean is_meant =
          term->field == SG_FIELD_ANY || ((property->key[0] | 0x20) == (term->key[0] | 0x20) &&
                                          g_ascii_strcasecmp (property->key, term->key) == 0);

      if (is_meant && test_value (self, term, &property->value))
        return TRUE;
    }

  return FALSE;
}

/* Whether @innermost or a loop around it matches. */
static gboolean
test_loops (Matcher *self, const SgTerm *term, const SgFlow *flow, guint innermost)
{
  gboolean answer = FALSE;
  guint last;

  for (last = innermost; last != SG_NONE; last = flow->loops[last].parent)
    {
      const Memo *memo = find_memo (self, term, &flow->loops[last]);
      gboolean is_known = memo->term == term && memo->subject == &flow->loops[last];

      answer = is_known
                   ? memo->answer
                   : test_integer (self, term, self->graph->nodes[flow->loops[last].header].id);
      if (is_known || answer)
        break;
    }

  for (guint loop = innermost; loop != last; loop = flow->loops[loop].parent)
    *find_memo (self, term, &flow->loops[loop]) = (Memo){ term, &flow->loops[loop], answer };

  return answer;
}

static gboolean
test_flow (Matcher *self, const SgTerm *term, guint node)
{
  const SgFlow *flow = sg_graph_get_flow (self->graph);
  const SgFlowBlock *block = sg_flow_get_node_block (flow, node);

  if (term->field == SG_FIELD_LOOP)
    return test_loops (self, term, flow, block->loop);
  if (term->field == SG_FIELD_LOOP_DEPTH)
    return test_integer (self, term, (int) sg_flow_get_node_depth (flow, node));
  if (!flow->has_blocks)
    return FALSE;
  if (term->field == SG_FIELD_BLOCK)
    return test_integer (self, term, block->id);

  /* Single precision, so that branches which add up to 1 equal it. */
  return test_value (self, term, &(SgValue){ SG_VALUE_FLOAT, .real = (float) block->frequency });
}

static gboolean
test_lines (Matcher *self, const SgTerm *term, const SgNode *node)
{
  SgValue lines = sg_dialect_get_lines (self->graph->dialect, node);

  for (guint i = 0; i < lines.n_items; i++)
    if (test_text (self, term, lines.items[i].string))
      return TRUE;

  return FALSE;
}

static gboolean
test_field (Matcher *self, const SgTerm *term, const SgNode *node)
{
  switch (term->field)
    {
    case SG_FIELD_LABEL:
    case SG_FIELD_ANY:
      return test_text (self, term, node->name) || test_text (self, term, node->detail) ||
             test_text (self, term, sg_node_get_simple_class (node)) ||
             test_lines (self, term, node);
    case SG_FIELD_ID:
      return test_integer (self, term, node->id);
    case SG_FIELD_NAME:
      return test_text (self, term, node->name);
    case SG_FIELD_CLASS:
      return test_text (self, term, sg_node_get_simple_class (node)) ||
             test_text (self, term, node->class_name);
    case SG_FIELD_CATEGORY:
      return test_text (self, term,
                        sg_dialect_get_category_word (self->graph->dialect, node->category));
    case SG_FIELD_BLOCK:
    case SG_FIELD_LOOP:
    case SG_FIELD_LOOP_DEPTH:
    case SG_FIELD_FREQUENCY:
      return test_flow (self, term, node - self->graph->nodes);
    case SG_FIELD_METHOD:
    case SG_FIELD_FILE:
    case SG_FIELD_LINE:
    case SG_FIELD_SOURCE:
      return test_stack (self, term, node->position);
    case SG_FIELD_PROPERTY:
      break;
    }

  return FALSE;
}

static gboolean
test_node (Matcher *self, const SgTerm *term, const SgNode *node)
{
  if (term->kind == SG_TERM_NOT)
    return !test_node (self, term->operands, node);

  if (term->kind == SG_TERM_AND || term->kind == SG_TERM_OR)
    {
      gboolean decisive = term->kind == SG_TERM_OR;

      for (const SgTerm *operand = term->operands; operand != NULL; operand = operand->next)
        if (test_node (self, operand, node) == decisive)
          return decisive;

      return !decisive;
    }

  return test_field (self, term, node) ||
         (term->field != SG_FIELD_ID && term->field != SG_FIELD_LABEL &&
          test_properties (self, term, node));
}

GArray *
sg_query_find (const SgQuery *self, const SgGraph *graph, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree Matcher *matcher = g_new0 (Matcher, 1);

  matcher->graph = graph;
  matcher->scratch = scratch;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      if (i % NODES_BETWEEN_POLLS == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;

      if (test_node (matcher, self->root, &graph->nodes[i]))
        g_array_append_val (found, i);

      if (matcher->error != NULL)
        {
          g_propagate_error (error, matcher->error);
          return NULL;
        }
    }

  return g_steal_pointer (&found);
}
