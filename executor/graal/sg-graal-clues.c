#include "config.h"

#include "executor/graal/sg-graal-clues.h"

#include "executor/graal/sg-graal-node.h"
#include "executor/graal/sg-graal-signature.h"
#include "executor/graal/sg-graal-stamp.h"

/* A damaged graph may have a cycle of Pi nodes. */
#define MAX_CHAIN 8

struct _SgGraalHierarchy
{
  GHashTable *by_class; /* class → ancestor → SgAnswer */
};

SgGraalHierarchy *
sg_graal_hierarchy_new (void)
{
  SgGraalHierarchy *self = g_new (SgGraalHierarchy, 1);

  self->by_class = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  return self;
}

void
sg_graal_hierarchy_free (SgGraalHierarchy *self)
{
  g_hash_table_unref (self->by_class);
  g_free (self);
}

/* Where graphs contradict each other, neither counts. */
static void
note (SgGraalHierarchy *self, const char *class_name, const char *ancestor, SgAnswer answer)
{
  GHashTable *answers = g_hash_table_lookup (self->by_class, class_name);
  gpointer known;

  if (answers == NULL)
    g_hash_table_insert (self->by_class, (gpointer) class_name,
                         answers = g_hash_table_new (NULL, NULL));
  if (g_hash_table_lookup_extended (answers, ancestor, NULL, &known) &&
      GPOINTER_TO_UINT (known) != answer)
    answer = SG_ANSWER_UNKNOWN;

  g_hash_table_insert (answers, (gpointer) ancestor, GUINT_TO_POINTER (answer));
}

static SgGraalStamp
get_stamp (SgGraalNode node, const char *key)
{
  return sg_graal_stamp_parse (node.index != SG_NONE ? sg_graal_node_get_text (node, key) : NULL);
}

/* The verifier has seen to it that @object is of the class that it is used as. */
static void
learn_use (SgGraalHierarchy *self, SgGraalNode object, const char *used_as)
{
  SgGraalStamp stamp = get_stamp (object, "stamp");

  if (stamp.kind != SG_KIND_REFERENCE || !stamp.is_exact || stamp.class_name == used_as)
    return;

  note (self, stamp.class_name, used_as, SG_ANSWER_YES);
  note (self, used_as, stamp.class_name, SG_ANSWER_NO);
}

/* The test would have been folded if the value's declared class passed it. */
static void
learn_test (SgGraalHierarchy *self, SgGraalNode test)
{
  SgGraalStamp checked = get_stamp (test, "checkedStamp");
  SgGraalNode value = sg_graal_node_follow (test, "value");
  SgGraalStamp declared;

  for (guint i = 0; i < MAX_CHAIN && value.index != SG_NONE && sg_graal_node_is (value, "PiNode");
       i++)
    value = sg_graal_node_follow (value, "object");

  declared = get_stamp (value, "stamp");
  if (checked.kind == SG_KIND_REFERENCE && !checked.is_exact &&
      declared.kind == SG_KIND_REFERENCE && sg_graal_node_is (value, "ParameterNode"))
    note (self, declared.class_name, checked.class_name, SG_ANSWER_NO);
}

void
sg_graal_hierarchy_learn (SgGraalHierarchy *self, const SgGraph *graph, gboolean is_settled)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      SgJavaField field;

      if (sg_java_field_init (&field, sg_graal_node_get_property (node, "field")))
        learn_use (self, sg_graal_node_follow (node, "object"), sg_java_field_get_holder (&field));
      else if (sg_graal_node_is (node, "ObjectCloneNode"))
        learn_use (self, node, sg_java_intern_class ("java.lang.Cloneable"));
      else if (is_settled && sg_graal_node_is (node, "InstanceOfNode"))
        learn_test (self, node);
    }
}

SgAnswer
sg_graal_hierarchy_ask (const SgGraalHierarchy *self, const char *class_name, const char *ancestor)
{
  SgAnswer answer = sg_java_is_subclass (class_name, ancestor);
  GHashTable *answers;
  gpointer known;

  if (answer == SG_ANSWER_UNKNOWN &&
      (answers = g_hash_table_lookup (self->by_class, class_name)) != NULL &&
      g_hash_table_lookup_extended (answers, ancestor, NULL, &known))
    return GPOINTER_TO_UINT (known);

  return answer;
}

static gboolean
is_about_coder (const char *method_key)
{
  return g_strcmp0 (method_key, "String.coder()") == 0 ||
         g_strcmp0 (method_key, "String.isLatin1()") == 0;
}

/* isEmpty(), which only compares the length, needs no coder. Neither does a getter. */
static gboolean
needs_coder (SgGraalNode bytes)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (due, bytes.index);
  for (guint i = 0; i < MIN (due->len, MAX_CHAIN); i++)
    {
      SgGraalNode node = { bytes.graph, g_array_index (due, guint, i) };

      if (i > 0 && !sg_graal_node_is (node, "PiNode") &&
          !sg_graal_node_is (node, "ArrayLengthNode"))
        {
          if (!sg_graal_node_is (node, "IntegerEqualsNode"))
            return TRUE;
          continue;
        }

      for (const char *const *port = (const char *[]){ "object", "array", "x", "arguments", NULL };
           *port != NULL; port++)
        sg_graal_node_list_users (node, *port, due);
    }

  return FALSE;
}

/* With -XX:-CompactStrings, the JDK's question for the coder folds away. */
gboolean
sg_graal_expects_wide_strings (const SgGraph *graph)
{
  g_autofree char *key = sg_graal_dup_method_key (graph);
  gboolean is_needed = is_about_coder (key) && graph->n_nodes > 1;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      SgJavaField field;

      if (g_str_has_prefix (sg_graal_node_get_text (node, "location") ?: "", "String.coder"))
        return FALSE;
      if (!sg_java_field_init (&field, sg_graal_node_get_property (node, "field")))
        continue;
      if (g_str_equal (field.name, "java.lang.String.coder"))
        return FALSE;
      if (g_str_equal (field.name, "java.lang.String.value") &&
          sg_graal_node_is (node, "LoadFieldNode"))
        is_needed |= needs_coder (node);
    }

  for (guint i = 0; is_needed && i < graph->n_nodes; i++)
    {
      g_autoptr (SgJavaMethod) callee = sg_java_method_new (
          sg_graal_node_get_property ((SgGraalNode){ graph, i }, "targetMethod"));

      is_needed = callee == NULL || !is_about_coder (callee->key);
    }

  return is_needed;
}
