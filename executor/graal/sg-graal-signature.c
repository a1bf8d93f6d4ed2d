#include "config.h"

#include "executor/graal/sg-graal-signature.h"

#include "executor/graal/sg-graal-fields.h"
#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-stamp.h"
#include "executor/graal/sg-java-literal.h"

/* The JVM's own limit. */
#define MAX_PARAMETERS 255

/* Parsing comes first, or after a dump or two of the still empty graph. */
#define MAX_EARLY_PHASES 4

/* The property is like "StructuredGraph:7{HotSpotMethod<Map.put(int, Object)>}". Native Image
 * wraps that in "HostedMethod<Map.put -> AnalysisMethod<Map.put -> …>>". */
const char *
sg_graal_get_method_key (const SgGraph *graph)
{
  const char *text =
      sg_value_peek_text (sg_properties_lookup (&graph->properties, "graph"), SG_TEXT_FULL);
  const char *start = text != NULL ? strstr (text, "Method<") : NULL;
  const char *end = start != NULL ? strchr (start, ')') : NULL;
  g_autofree char *key = NULL;

  if (end == NULL)
    return NULL;

  start = g_strrstr_len (start, end - start, "Method<") + strlen ("Method<");
  key = g_strndup (start, end + 1 - start);
  return g_intern_string (key);
}

/* A frame state that has no outer one is in the graph's own method. */
SgJavaMethod *
sg_graal_find_own_method (const SgGraph *graph)
{
  const char *key = sg_graal_get_method_key (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      g_autoptr (SgJavaMethod) method = NULL;

      if (!sg_graal_node_is (node, "FrameState") ||
          sg_graal_node_get_input (node, "outerFrameState") != SG_NONE)
        continue;

      method = sg_java_method_new (sg_graal_node_get_property (node, "code"));
      if (method != NULL && (key == NULL || key == method->key))
        return g_steal_pointer (&method);
    }

  return NULL;
}

static GPtrArray *
list_stamped_parameters (const SgGraph *graph)
{
  GPtrArray *parameters = g_ptr_array_new ();

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      gint64 index = sg_graal_node_get_integer (node, "index");
      SgGraalStamp stamp;

      if (!sg_graal_node_is (node, "ParameterNode") || index < 0 || index >= MAX_PARAMETERS)
        continue;

      while (parameters->len <= index)
        g_ptr_array_add (parameters, NULL);
      stamp = sg_graal_stamp_parse (sg_graal_node_get_text (node, "stamp"));
      parameters->pdata[index] = (gpointer) sg_graal_stamp_get_class (&stamp);
    }

  return parameters;
}

SgGraalSignature *
sg_graal_signature_new (const SgGraph *graph)
{
  SgGraalSignature *self = g_atomic_rc_box_new0 (SgGraalSignature);

  self->method = sg_graal_find_own_method (graph);
  self->parameters = self->method != NULL ? g_ptr_array_ref (self->method->parameters)
                                          : list_stamped_parameters (graph);
  self->fields = sg_graal_fields_new (graph);

  return self;
}

static SgGraalSignature *
read_first_phase (SgEntryRef source, const SgGraph *graph)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);

  for (guint i = 0; i < MIN (phases->len, MAX_EARLY_PHASES) && phases->pdata[i] != source.entry;
       i++)
    {
      g_autoptr (SgGraph) early = sg_document_load (source.document, phases->pdata[i], NULL, NULL);

      if (early != NULL && g_strcmp0 (early->dialect->machine, "graal") == 0 &&
          early->n_nodes > 1 && sg_graal_get_method_key (early) == sg_graal_get_method_key (graph))
        return sg_graal_signature_new (early);
    }

  return sg_graal_signature_new (graph);
}

static gboolean
takes_objects (const SgGraalSignature *self)
{
  for (guint i = 0; i < self->parameters->len; i++)
    {
      const char *class_name = g_ptr_array_index (self->parameters, i);

      while (class_name != NULL && g_str_has_suffix (class_name, "[]"))
        class_name = sg_java_get_element_class (class_name);
      if (class_name != NULL && sg_java_type_from_name (class_name) == SG_JAVA_OBJECT)
        return TRUE;
    }

  return FALSE;
}

SgGraalSignature *
sg_graal_signature_find (SgEntryRef source, const SgGraph *graph, SgGraalLibrary *library)
{
  SgGraalSignature *self = read_first_phase (source, graph);

  if (takes_objects (self))
    sg_graal_fields_add_reachable (self->fields, source, library);

  return self;
}

SgGraalSignature *
sg_graal_signature_ref (SgGraalSignature *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
signature_clear (gpointer data)
{
  SgGraalSignature *self = data;

  g_clear_pointer (&self->method, sg_java_method_free);
  g_ptr_array_unref (self->parameters);
  g_hash_table_unref (self->fields);
}

void
sg_graal_signature_unref (SgGraalSignature *self)
{
  g_atomic_rc_box_release_full (self, signature_clear);
}

gboolean
sg_graal_signature_check_literal (const SgGraalSignature *self,
                                  const char *class_name,
                                  const char *typed,
                                  GError **error)
{
  g_autoptr (GArray) heap = sg_java_heap_new ();
  SgJavaValue value;

  return class_name == NULL ||
         sg_java_parse_literal (heap, class_name, self->fields, typed, &value, error);
}

GStrv
sg_graal_signature_complete_arguments (const SgGraalSignature *self, const char *const *given)
{
  GStrv arguments = g_new0 (char *, self->parameters->len + 1);
  guint n_given = given != NULL ? g_strv_length ((GStrv) given) : 0;

  for (guint i = 0; i < self->parameters->len; i++)
    {
      const char *class_name = g_ptr_array_index (self->parameters, i);
      const char *blank = class_name != NULL ? sg_java_get_blank_literal (class_name) : "";

      arguments[i] = g_strdup (i < n_given ? given[i] : blank);
    }

  return arguments;
}
