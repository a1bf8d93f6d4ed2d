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
char *
sg_graal_dup_method_key (const SgGraph *graph)
{
  const char *text =
      sg_value_peek_text (sg_properties_lookup (&graph->properties, "graph"), SG_TEXT_FULL);
  const char *start = text != NULL ? strstr (text, "Method<") : NULL;
  const char *end = start != NULL ? strchr (start, ')') : NULL;

  if (end == NULL)
    return NULL;

  start = g_strrstr_len (start, end - start, "Method<") + strlen ("Method<");
  return g_strndup (start, end + 1 - start);
}

gboolean
sg_graal_has_method_key (const SgGraph *graph, const char *key)
{
  g_autofree char *own = sg_graal_dup_method_key (graph);

  return g_strcmp0 (own, key) == 0;
}

/* A frame state that has no outer one is in the graph's own method. */
SgJavaMethod *
sg_graal_find_own_method (const SgGraph *graph)
{
  g_autofree char *key = sg_graal_dup_method_key (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      g_autoptr (SgJavaMethod) method = NULL;

      if (!sg_graal_node_is (node, "FrameState") ||
          sg_graal_node_get_input (node, "outerFrameState") != SG_NONE)
        continue;

      method = sg_java_method_new (sg_graal_node_get_property (node, "code"));
      if (method != NULL && (key == NULL || g_str_equal (key, method->key)))
        return g_steal_pointer (&method);
    }

  return NULL;
}

/* The title is like "17:a.b.Fib.fib(int)", or has "17%:" if the compilation starts inside a loop.
 * Whether it names packages depends on the producer, so it only narrows the search. */
static gboolean
may_be_compilation_of (const SgEntry *entry, const char *part)
{
  return entry->parent == NULL && sg_entry_is_group (entry) &&
         strstr (entry->title, part) != NULL && strstr (entry->title, "%:") == NULL;
}

static gboolean
is_graph_of (const SgGraph *graph, const char *holder, const char *selector)
{
  g_autoptr (SgJavaMethod) own = sg_graal_find_own_method (graph);

  return own != NULL && sg_java_method_is (own, holder, selector);
}

SgGraph *
sg_graal_find_method (SgLibrary *library, const char *holder, const SgJavaMethod *method)
{
  const GPtrArray *documents = sg_library_get_documents (library);
  g_autofree char *part = g_strdup_printf ("%s.%s(", sg_java_drop_package (holder), method->name);

  for (guint i = 0; i < documents->len; i++)
    {
      SgDocument *document = g_ptr_array_index (documents, i);
      guint n_entries = sg_document_get_n_entries (document);

      /* A later compilation has learned from the paths on which an earlier one deoptimized. */
      for (guint j = n_entries; j-- > 0;)
        {
          const SgEntry *entry = sg_document_get_entry (document, j);
          SgGraph *graph = NULL;

          if (may_be_compilation_of (entry, part))
            graph = sg_library_load (library, (SgEntryRef){ document, entry });
          if (graph != NULL && is_graph_of (graph, holder, method->selector))
            return graph;
        }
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

/* A dump has no names for parameters, so they go by what the drawing calls them. */
static SgPrompt *
make_prompt (const SgGraalSignature *self, guint index)
{
  const char *class_name = g_ptr_array_index (self->parameters, index);
  gboolean is_receiver = index == 0 && self->method != NULL && !self->method->is_static;

  if (class_name == NULL)
    return sg_prompt_new (NULL, NULL, "");

  return sg_prompt_new (
      g_strdup_printf ("P(%u) %s", index, is_receiver ? "this" : sg_java_drop_package (class_name)),
      class_name, sg_java_get_blank_literal (class_name));
}

gboolean
sg_graal_signature_parse (const SgGraalSignature *self,
                          SgJavaHeap *heap,
                          const char *class_name,
                          const char *typed,
                          SgJavaValue *value,
                          GError **error)
{
  return sg_java_parse_literal (heap, class_name, self->fields, self->classes, typed, value, error);
}

static gboolean
check_literal (const SgSignature *self, const char *class_name, const char *typed, GError **error)
{
  g_autoptr (SgJavaHeap) heap = sg_java_heap_new ();
  SgJavaValue value;

  return sg_graal_signature_parse ((const SgGraalSignature *) self, heap, class_name, typed, &value,
                                   error);
}

static void
signature_clear (SgSignature *signature)
{
  SgGraalSignature *self = (SgGraalSignature *) signature;

  g_clear_pointer (&self->method, sg_java_method_free);
  g_hash_table_unref (self->classes);
  sg_graal_hierarchy_free (self->hierarchy);
  g_ptr_array_unref (self->parameters);
  g_hash_table_unref (self->fields);
  sg_graal_layout_free (self->layout);
  sg_java_names_unref (self->names);
}

/* @source may have no document. */
static SgGraalSignature *
read_graph (const SgGraph *graph, SgEntryRef source)
{
  SgGraalSignature *self = sg_signature_new (sizeof (SgGraalSignature));

  self->parent.check = check_literal;
  self->parent.clear = signature_clear;
  self->names = sg_java_names_ref ();
  self->method = sg_graal_find_own_method (graph);
  self->parameters = self->method != NULL ? g_ptr_array_ref (self->method->parameters)
                                          : list_stamped_parameters (graph);
  self->layout = sg_graal_layout_new (graph, source);
  sg_graal_signature_read_names (self, graph);
  for (guint i = 0; i < self->parameters->len; i++)
    g_ptr_array_add (self->parent.prompts, make_prompt (self, i));

  return self;
}

SgGraalSignature *
sg_graal_signature_new (const SgGraph *graph)
{
  return read_graph (graph, (SgEntryRef){ 0 });
}

static SgGraalSignature *
read_first_phase (SgEntryRef source, const SgGraph *graph)
{
  g_autofree char *key = sg_graal_dup_method_key (graph);
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);

  for (guint i = 0; i < MIN (phases->len, MAX_EARLY_PHASES) && phases->pdata[i] != source.entry;
       i++)
    {
      g_autoptr (SgGraph) early = sg_document_load (source.document, phases->pdata[i], NULL, NULL);

      if (early != NULL && early->dialect == graph->dialect && early->n_nodes > 1 &&
          sg_graal_has_method_key (early, key))
        return read_graph (early, source);
    }

  return read_graph (graph, source);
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
sg_graal_signature_find (SgEntryRef source, const SgGraph *graph, SgLibrary *library)
{
  SgGraalSignature *self = read_first_phase (source, graph);

  if (takes_objects (self))
    sg_graal_signature_add_reachable (self, source, library);

  return self;
}
