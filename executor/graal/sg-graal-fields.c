#include "config.h"

#include "executor/graal/sg-graal-fields.h"

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-signature.h"

/* In a dump of a whole program, calls reach nearly everything. The nearest come first. */
#define MAX_CALLEES 256

static void
add_field (GHashTable *fields, const SgJavaField *field)
{
  const char *simple_name = sg_java_drop_package (field->name);
  gboolean is_ambiguous = g_hash_table_contains (fields, simple_name);

  if (g_hash_table_contains (fields, field->name))
    return;

  g_hash_table_insert (fields, (gpointer) field->name, g_memdup2 (field, sizeof *field));
  g_hash_table_insert (fields, (gpointer) simple_name,
                       is_ambiguous ? NULL : g_memdup2 (field, sizeof *field));
}

static void
add_fields (GHashTable *fields, const SgGraph *graph)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const SgValue *value = sg_graal_node_get_property ((SgGraalNode){ graph, i }, "field");
      SgJavaField field;

      if (sg_java_field_init (&field, value) && !value->symbol->is_static)
        add_field (fields, &field);
    }
}

static gboolean
is_same_method (gconstpointer a, gconstpointer b)
{
  const SgJavaMethod *other = b;

  return sg_java_method_is (a, other->holder, other->selector);
}

static void
add_callees (GPtrArray *callees, const SgGraph *graph)
{
  for (guint i = 0; i < graph->n_nodes && callees->len < MAX_CALLEES; i++)
    {
      g_autoptr (SgJavaMethod) method = sg_java_method_new (
          sg_graal_node_get_property ((SgGraalNode){ graph, i }, "targetMethod"));

      if (method != NULL &&
          !g_ptr_array_find_with_equal_func (callees, method, is_same_method, NULL))
        g_ptr_array_add (callees, g_steal_pointer (&method));
    }
}

GHashTable *
sg_graal_fields_new (const SgGraph *graph)
{
  GHashTable *fields = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  add_fields (fields, graph);
  return fields;
}

void
sg_graal_fields_add_reachable (GHashTable *fields, SgEntryRef source, SgLibrary *library)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);
  g_autoptr (GPtrArray) callees =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sg_java_method_free);

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);
      g_autoptr (SgGraph) graph = sg_document_load (source.document, entry, NULL, NULL);

      if (graph != NULL)
        {
          add_fields (fields, graph);
          add_callees (callees, graph);
        }

      /* From here on, fields are addresses. */
      if (strstr (entry->title, "Lowering") != NULL)
        break;
    }

  for (guint i = 0; library != NULL && i < callees->len; i++)
    {
      const SgJavaMethod *method = g_ptr_array_index (callees, i);
      const SgGraph *graph = sg_graal_find_method (library, method->holder, method);

      if (graph != NULL)
        {
          add_fields (fields, graph);
          add_callees (callees, graph);
        }
    }
}
