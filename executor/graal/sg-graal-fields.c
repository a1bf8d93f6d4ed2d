#include "config.h"

#include "executor/graal/sg-graal-fields.h"

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-stamp.h"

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
add_class (SgGraalSignature *self, const char *name)
{
  if (!g_str_has_suffix (name, "[]"))
    g_hash_table_add (self->classes, (gpointer) sg_java_intern (name));
}

/* A switch on types lists the classes that the method has seen. */
static void
add_keys (SgGraalSignature *self, const SgValue *keys)
{
  for (guint i = 0; keys != NULL && keys->kind == SG_VALUE_ARRAY && i < keys->n_items; i++)
    if (sg_value_peek_text (&keys->items[i], SG_TEXT_FULL) != NULL)
      add_class (self, sg_java_intern_class (sg_value_peek_text (&keys->items[i], SG_TEXT_FULL)));
}

static void
add_names (SgGraalSignature *self, const SgGraph *graph, gboolean is_settled)
{
  sg_graal_hierarchy_learn (self->hierarchy, graph, is_settled);
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      const SgValue *value = sg_graal_node_get_property (node, "field");
      const char *text =
          sg_graal_node_get_text (node, "checkedStamp") ?: sg_graal_node_get_text (node, "stamp");
      SgGraalStamp stamp = sg_graal_stamp_parse (text != NULL && *text == 'a' ? text : NULL);
      SgJavaField field;

      if (sg_java_field_init (&field, value) && !value->symbol->is_static)
        add_field (self->fields, &field);
      if (stamp.kind == SG_KIND_REFERENCE)
        add_class (self, stamp.class_name);
      add_keys (self, sg_graal_node_get_property (node, "keys"));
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

void
sg_graal_signature_read_names (SgGraalSignature *self, const SgGraph *graph)
{
  self->fields = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->classes = g_hash_table_new (g_str_hash, g_str_equal);
  self->hierarchy = sg_graal_hierarchy_new ();

  add_class (self, "java.lang.Object");
  add_class (self, "java.lang.String");
  add_names (self, graph, FALSE);
}

/* A virtual call may go to any class that has a compilation, titled like "17:a.b.Map.put(int)". */
static void
add_compiled_classes (SgGraalSignature *self, SgDocument *document)
{
  for (guint i = 0; i < sg_document_get_n_entries (document); i++)
    {
      const SgEntry *entry = sg_document_get_entry (document, i);
      const char *start =
          entry->parent == NULL && sg_entry_is_group (entry) ? strchr (entry->title, ':') : NULL;
      const char *end =
          start != NULL ? g_strrstr_len (start, (gssize) strcspn (start, "("), ".") : NULL;
      g_autofree char *name = end != NULL ? g_strndup (start + 1, end - start - 1) : NULL;

      if (name != NULL && strchr (name, '.') != NULL)
        add_class (self, name);
    }
}

void
sg_graal_signature_add_reachable (SgGraalSignature *self, SgEntryRef source, SgLibrary *library)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);
  g_autoptr (GPtrArray) callees =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sg_java_method_free);

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);
      g_autoptr (SgGraph) graph = sg_document_load (source.document, entry, NULL, NULL);
      gboolean is_lowering = strstr (entry->title, "Lowering") != NULL;

      if (graph != NULL)
        {
          add_names (self, graph, is_lowering);
          add_callees (callees, graph);
        }

      /* From here on, fields are addresses. */
      if (is_lowering)
        break;
    }

  for (guint i = 0; library != NULL && i < sg_library_get_documents (library)->len; i++)
    add_compiled_classes (self, sg_library_get_documents (library)->pdata[i]);

  for (guint i = 0; library != NULL && i < callees->len; i++)
    {
      const SgJavaMethod *method = g_ptr_array_index (callees, i);
      const SgGraph *graph = sg_graal_find_method (library, method->holder, method);

      if (graph != NULL)
        {
          add_names (self, graph, FALSE);
          add_callees (callees, graph);
        }
    }
}
