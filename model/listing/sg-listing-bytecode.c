#include "config.h"

#include "model/listing/sg-listing-private.h"

#include "model/listing/sg-listing-rules.h"

typedef struct
{
  int bci;
  guint node;
} Origin;

typedef struct
{
  const SgSymbol *symbol;
  GArray *origins;
} Method;

typedef struct
{
  GPtrArray *methods;
  GHashTable *by_symbol;
  GHashTable *by_name; /* a file may define one method many times */
} MethodSet;

static gboolean
has_code (const SgSourcePosition *frame)
{
  return frame->method != NULL && frame->method->code_size > 0;
}

/* The innermost frame of @node if its method has code, or else one without a method. */
static SgSourcePosition
locate (const SgGraph *graph, guint node)
{
  const SgListingRules *rules = graph->dialect->listing;
  const SgSourcePosition *position = graph->nodes[node].position;
  SgSourcePosition frame = { 0 };

  if (rules == NULL || rules->disassemble == NULL)
    return frame;

  if (position != NULL)
    frame = *position;
  else if (rules->locate != NULL)
    frame = rules->locate (&graph->nodes[node]);

  return has_code (&frame) ? frame : (SgSourcePosition){ 0 };
}

gboolean
sg_graph_has_bytecode (const SgGraph *graph)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    if (locate (graph, node).method != NULL)
      return TRUE;

  return FALSE;
}

static void
free_method (gpointer data)
{
  Method *method = data;

  g_array_unref (method->origins);
  g_free (method);
}

static Method *
find_method (MethodSet *self, const SgSymbol *symbol)
{
  Method *method = g_hash_table_lookup (self->by_symbol, symbol);

  if (method != NULL)
    return method;

  method = g_hash_table_lookup (self->by_name, symbol->text[SG_TEXT_FULL]);
  if (method == NULL || method->symbol->code_size != symbol->code_size)
    {
      method = g_new (Method, 1);
      *method = (Method){ symbol, g_array_new (FALSE, FALSE, sizeof (Origin)) };
      g_ptr_array_add (self->methods, method);
      g_hash_table_insert (self->by_name, (gpointer) symbol->text[SG_TEXT_FULL], method);
    }
  g_hash_table_insert (self->by_symbol, (gpointer) symbol, method);

  return method;
}

static int
compare_origins (gconstpointer a, gconstpointer b)
{
  const Origin *first = a, *second = b;

  return (first->bci > second->bci) - (first->bci < second->bci);
}

static void
add_method (GArray *lines, const SgGraph *graph, Method *method, SgArena *arena)
{
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (SgInstruction));
  const Origin *origins = (const Origin *) method->origins->data;
  guint *nodes = sg_arena_new0 (arena, guint, method->origins->len);
  SgLine heading = { SG_LINE_METHOD, SG_NONE, .text = method->symbol->text[SG_TEXT_FULL] };
  guint next = 0;

  g_array_sort (method->origins, compare_origins);
  graph->dialect->listing->disassemble (method->symbol, instructions, arena);
  g_array_append_val (lines, heading);

  for (guint i = 0; i < instructions->len; i++)
    {
      const SgInstruction *instruction = &g_array_index (instructions, SgInstruction, i);
      SgLine line = { SG_LINE_BYTECODE, SG_NONE, instruction->bci, { nodes }, instruction->text };

      for (; next < method->origins->len && origins[next].bci <= line.bci; next++)
        if (origins[next].bci == line.bci)
          nodes[line.nodes.n_items++] = origins[next].node;
      nodes += line.nodes.n_items;
      g_array_append_val (lines, line);
    }
}

SgListing *
sg_listing_new_bytecode (SgGraph *graph)
{
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GPtrArray) methods = g_ptr_array_new_with_free_func (free_method);
  g_autoptr (GHashTable) by_symbol = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  MethodSet set = { methods, by_symbol, by_name };
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (SgLine));

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      SgSourcePosition frame = locate (graph, node);

      if (frame.method != NULL)
        g_array_append_vals (find_method (&set, frame.method)->origins,
                             &(Origin){ frame.bci, node }, 1);
    }

  for (guint i = 0; i < methods->len; i++)
    add_method (lines, graph, methods->pdata[i], arena);

  return sg_listing_new_for_lines (graph, lines, arena);
}
