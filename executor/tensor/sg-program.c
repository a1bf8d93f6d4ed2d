#include "config.h"

#include "executor/tensor/sg-program.h"

#include <glib/gi18n.h>

#include "executor/tensor/operators/sg-op.h"
#include "model/tensor/sg-dataflow.h"
#include "util/sg-text.h"

#define MAX_LISTED_TYPES 40
#define MAX_NAME_CHARS 80

struct _SgProgram
{
  GHashTable *functions; /* by title */
  GPtrArray *graphs;     /* the main one, and those that it can reach */
};

static SgCallKind
classify_control (const SgNode *node)
{
  if (g_str_equal (node->class_name, "If"))
    return SG_CALL_IF;
  return g_str_equal (node->class_name, "Loop") ? SG_CALL_LOOP : SG_CALL_NONE;
}

gboolean
sg_program_has_calls (const SgGraph *graph)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    if (classify_control (&graph->nodes[i]) != SG_CALL_NONE)
      return TRUE;

  return sg_properties_lookup (&graph->properties, SG_DATAFLOW_FUNCTIONS) != NULL;
}

static SgGraph *
find_function (const SgProgram *self, const SgNode *node)
{
  const SgValue *overload;
  g_autofree char *title = NULL;

  if (g_hash_table_size (self->functions) == 0)
    return NULL;

  overload = sg_properties_lookup (&node->properties, SG_DATAFLOW_OVERLOAD);
  title = g_strjoin (":", node->class_name, sg_value_peek_text (overload, SG_TEXT_FULL), NULL);
  return g_hash_table_lookup (self->functions, title);
}

SgCallKind
sg_program_classify (const SgProgram *self, const SgNode *node, SgGraph **function)
{
  SgGraph *found = find_function (self, node);

  if (function != NULL)
    *function = found;
  return found != NULL ? SG_CALL_FUNCTION : classify_control (node);
}

static void
add_callees (SgProgram *self, const SgNode *node, GHashTable *seen)
{
  SgGraph *function;
  SgCallKind kind = sg_program_classify (self, node, &function);

  if (function != NULL && g_hash_table_add (seen, function))
    g_ptr_array_add (self->graphs, function);

  for (guint i = 0; kind != SG_CALL_NONE && i < node->properties.n_items; i++)
    if (node->properties.items[i].value.kind == SG_VALUE_GRAPH)
      g_ptr_array_add (self->graphs, node->properties.items[i].value.graph);
}

SgProgram *
sg_program_new (SgGraph *graph)
{
  const SgValue *functions = sg_properties_lookup (&graph->properties, SG_DATAFLOW_FUNCTIONS);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  SgProgram *self = g_new (SgProgram, 1);

  *self = (SgProgram){ g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new () };
  for (guint i = 0; functions != NULL && i < functions->n_items; i++)
    g_hash_table_insert (self->functions, (gpointer) functions->items[i].graph->title,
                         functions->items[i].graph);

  g_ptr_array_add (self->graphs, graph);
  for (guint i = 0; i < self->graphs->len; i++)
    {
      const SgGraph *caller = self->graphs->pdata[i];

      for (guint node = 0; node < caller->n_nodes; node++)
        add_callees (self, &caller->nodes[node], seen);
    }

  return self;
}

void
sg_program_free (SgProgram *self)
{
  g_hash_table_unref (self->functions);
  g_ptr_array_unref (self->graphs);
  g_free (self);
}

gboolean
sg_program_find_output (const SgProgram *self, const char *name, SgPlace *place, guint *output)
{
  for (guint i = 0; i < self->graphs->len; i++)
    {
      place->graph = self->graphs->pdata[i];
      place->node = sg_dataflow_find_value (place->graph, name, output);
      if (place->node != SG_NONE &&
          sg_dataflow_get_output_name (&place->graph->nodes[place->node], *output) != NULL)
        return TRUE;
    }

  return FALSE;
}

static gint64
get_opset (const SgGraph *graph)
{
  const SgValue *opset = sg_properties_lookup (&graph->properties, SG_DATAFLOW_OPSET);

  return opset != NULL ? opset->integer : 0;
}

GArray *
sg_program_list_unsupported (const SgProgram *self)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (SgPlace));

  for (guint i = 0; i < self->graphs->len; i++)
    for (SgPlace place = { self->graphs->pdata[i] }; place.node < place.graph->n_nodes;
         place.node++)
      {
        const SgNode *node = &place.graph->nodes[place.node];

        if (sg_dataflow_get_role (node) == SG_ROLE_OPERATOR &&
            sg_program_classify (self, node, NULL) == SG_CALL_NONE &&
            sg_operator_find (node->class_name, get_opset (place.graph), NULL) == NULL)
          g_array_append_val (places, place);
      }

  return places;
}

static void
append_type (GString *list, SgPlace first, guint count)
{
  const SgNode *node = &first.graph->nodes[first.node];
  g_autofree char *type = sg_text_to_line (node->class_name, MAX_NAME_CHARS);
  g_autofree char *name = sg_text_to_line (node->name, MAX_NAME_CHARS);

  g_string_append (list, list->len > 0 ? ", " : "");
  if (sg_operator_find (node->class_name, SG_NEWEST_OPSET, NULL) != NULL)
    /* Translators: an operator, and a version of ONNX’s set of operators. */
    g_string_append_printf (list, _ ("%s of opset %lld"), type,
                            (long long) get_opset (first.graph));
  else
    g_string_append (list, type);

  g_string_append_c (list, ' ');
  if (count == 1)
    /* Translators: %s is a node’s name, which follows its operator. */
    g_string_append_printf (list, _ ("(“%s”)"), name);
  else
    /* Translators: a node’s name, and how many others have the same operator. */
    g_string_append_printf (list, ngettext ("(“%s” and %u more)", "(“%s” and %u more)", count - 1),
                            name, count - 1);
}

char *
sg_program_describe_unsupported (const GArray *places)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) list = g_string_new (NULL);
  const SgPlace *all = (const SgPlace *) places->data;

  for (guint i = 0; i < places->len; i++)
    {
      char *type = (char *) all[i].graph->nodes[all[i].node].class_name;

      g_hash_table_insert (
          counts, type,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, type)) + 1));
    }

  for (guint i = 0, n_listed = 0; i < places->len && n_listed < MAX_LISTED_TYPES; i++)
    {
      gpointer count;

      if (g_hash_table_steal_extended (counts, all[i].graph->nodes[all[i].node].class_name, NULL,
                                       &count))
        {
          append_type (list, all[i], GPOINTER_TO_UINT (count));
          n_listed++;
        }
    }

  if (g_hash_table_size (counts) > 0)
    g_string_append (list, ", …");

  /* Translators: %s is a list of operators. */
  return places->len > 0 ? g_strdup_printf (_ ("Cannot run %s."), list->str) : NULL;
}
