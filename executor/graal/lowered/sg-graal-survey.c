#include "config.h"

#include "executor/graal/lowered/sg-graal-survey.h"

#include "executor/graal/sg-graal-clues.h"
#include "executor/graal/sg-graal-stamp.h"
#include "executor/graal/sg-java-method.h"

/* No real class has more fields. */
#define MAX_CANDIDATES 1024

static GArray *
poll_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SgCandidate));
}

static void
vote (SgGraalSurvey *self, GArray *poll, gint64 value, const SgGraalAccess *access)
{
  SgCandidate first = { value, 1, self->voter, *access };

  for (guint i = 0; i < poll->len; i++)
    {
      SgCandidate *candidate = &g_array_index (poll, SgCandidate, i);

      if (candidate->value == value)
        {
          candidate->n_votes += candidate->latest_voter != self->voter;
          candidate->latest_voter = self->voter;
          return;
        }
    }

  if (value >= 0 && value <= G_MAXINT32 && poll->len < MAX_CANDIDATES)
    g_array_append_val (poll, first);
}

static SgGraalStamp
get_stamp (SgGraalNode node)
{
  return sg_graal_stamp_parse (sg_graal_node_get_text (node, "stamp"));
}

const char *
sg_graal_get_location_of (const SgJavaField *field)
{
  const char *name = sg_java_drop_package (field->name);
  const char *dot =
      name > field->name ? g_strrstr_len (field->name, name - 1 - field->name, ".") : NULL;

  return dot != NULL ? dot + 1 : field->name;
}

const char *
sg_graal_drop_remark (const char *location)
{
  g_autofree char *name = g_strndup (location, strcspn (location, ":"));

  return sg_java_intern (name);
}

static void
add_field (SgGraalSurvey *self, const SgJavaField *field, gboolean is_static)
{
  const char *location = sg_graal_get_location_of (field);
  SgGraalPlacedField placed = { *field, is_static, -1 };
  SgGraalPlacedField *known;

  if (!g_hash_table_lookup_extended (self->fields, location, NULL, (gpointer *) &known))
    g_hash_table_insert (self->fields, (gpointer) location, g_memdup2 (&placed, sizeof placed));
  else if (known != NULL && known->field.name != field->name)
    g_hash_table_insert (self->fields, (gpointer) location, NULL);
}

static void
filling_free (gpointer data)
{
  SgFilling *filling = data;

  g_array_unref (filling->fields);
  g_array_unref (filling->is_set);
  g_array_unref (filling->offsets);
  g_free (filling);
}

static SgFilling *
get_filling (SgGraalSurvey *self, const char *class_name)
{
  SgFilling *filling = g_hash_table_lookup (self->fillings, class_name);

  if (filling == NULL)
    {
      filling = g_new (SgFilling, 1);
      *filling = (SgFilling){ g_array_new (FALSE, FALSE, sizeof (SgJavaField)),
                              g_array_new (FALSE, TRUE, sizeof (gboolean)), poll_new () };
      g_hash_table_insert (self->fillings, (gpointer) class_name, filling);
    }

  return filling;
}

static void
add_filled_field (SgGraalSurvey *self,
                  SgFilling *filling,
                  const SgJavaField *field,
                  gboolean is_set)
{
  add_field (self, field, FALSE);
  g_array_append_vals (filling->fields, field, 1);
  g_array_append_val (filling->is_set, is_set);
}

static gboolean
is_zero (SgGraalNode node)
{
  const char *text = sg_graal_node_get_text (node, "value");

  return sg_graal_node_is (node, "ConstantNode") && text != NULL &&
         (g_str_has_suffix (text, "|0x0]") || g_str_has_suffix (text, "[null]"));
}

/* Returns how many of a commit's @values, from @first on, fill @object. */
static guint64
survey_virtual (SgGraalSurvey *self, SgGraalNode object, const GArray *values, guint64 first)
{
  const SgValue *symbols = sg_graal_node_get_property (object, "fields");
  SgGraalStamp stamp = get_stamp (object);
  SgFilling *filling;

  if (symbols == NULL || symbols->kind != SG_VALUE_ARRAY || stamp.kind != SG_KIND_REFERENCE)
    return CLAMP (sg_graal_node_get_integer (object, "length"), 0, G_MAXINT32);

  filling = get_filling (self, stamp.class_name);
  for (guint i = 0; i < symbols->n_items && first + i < values->len; i++)
    {
      SgGraalNode value = { object.graph, g_array_index (values, guint, first + i) };
      SgJavaField field;

      if (i == filling->fields->len && sg_java_field_init (&field, &symbols->items[i]))
        add_filled_field (self, filling, &field, FALSE);
      if (i < filling->fields->len && !is_zero (value))
        g_array_index (filling->is_set, gboolean, i) = TRUE;
    }

  return symbols->n_items;
}

static void
survey_commit (SgGraalSurvey *self, SgGraalNode commit)
{
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (guint));
  guint64 first = 0;

  sg_graal_node_list_inputs (commit, "virtualObjects", objects);
  sg_graal_node_list_inputs (commit, "values", values);
  for (guint i = 0; i < objects->len; i++)
    first += survey_virtual (self, (SgGraalNode){ commit.graph, g_array_index (objects, guint, i) },
                             values, first);
}

static gint64
get_constant (SgGraalNode node)
{
  SgGraalStamp stamp = node.index != SG_NONE ? get_stamp (node) : (SgGraalStamp){ 0 };

  return stamp.kind == SG_KIND_INTEGER && stamp.least == stamp.greatest ? stamp.least : -1;
}

/* -1 unless the address is a constant distance from a pointer. */
static gint64
get_constant_offset (SgGraalNode address)
{
  SgGraalNode offset = sg_graal_node_follow (address, "offset");
  SgGraalNode index = sg_graal_node_follow (address, "index");

  if (offset.index == SG_NONE)
    return index.index == SG_NONE || get_stamp (index).is_narrow
               ? sg_graal_node_get_integer (address, "displacement")
               : -1;

  return get_constant (offset);
}

static void
survey_initial_write (SgGraalSurvey *self,
                      SgGraalNode write,
                      const SgGraalAccess *access,
                      gint64 offset)
{
  SgGraalNode base = sg_graal_node_follow (sg_graal_node_follow (write, "address"), "base");
  SgGraalNode value = sg_graal_node_follow (write, "value");

  if (base.index != SG_NONE && value.index != SG_NONE &&
      sg_graal_node_is (base, "NewInstanceNode") && get_stamp (base).kind == SG_KIND_REFERENCE &&
      !is_zero (value))
    vote (self, get_filling (self, get_stamp (base).class_name)->offsets, offset, access);
}

/* Lowering makes an element's offset by widening and shifting the index, and adding the base. */
static void
survey_element (SgGraalSurvey *self, SgGraalNode address, const SgGraalAccess *access)
{
  SgGraalNode sum = sg_graal_node_follow (address, "offset");
  SgGraalNode index = sum.index != SG_NONE && sg_graal_node_is (sum, "AddNode")
                          ? sg_graal_node_follow (sum, "x")
                          : (SgGraalNode){ .index = SG_NONE };

  if (index.index != SG_NONE && sg_graal_node_is (index, "LeftShiftNode"))
    index = sg_graal_node_follow (index, "x");
  if (index.index != SG_NONE && sg_graal_node_get_integer (index, "inputBits") == 32)
    vote (self, self->array_bases[access->element_type],
          get_constant (sg_graal_node_follow (sum, "y")), access);
}

static void
survey_access (SgGraalSurvey *self, SgGraalNode node, const SgGraalAccess *access)
{
  gint64 offset = get_constant_offset (sg_graal_node_follow (node, "address"));
  const char *name;

  if (access->kind == SG_KIND_REFERENCE && access->location >= SG_LOCATION_INIT &&
      access->location <= SG_LOCATION_ELEMENT &&
      (access->location != SG_LOCATION_FIELD ||
       g_hash_table_lookup (self->fields, sg_graal_drop_remark (access->name)) != NULL))
    vote (self, self->reference_sizes, access->size, access);
  if (access->location == SG_LOCATION_ELEMENT)
    survey_element (self, sg_graal_node_follow (node, "address"), access);
  if (offset < 0)
    return;

  switch (access->location)
    {
    case SG_LOCATION_HUB:
      vote (self, self->hub_offsets, offset, access);
      vote (self, self->length_offsets, MIN (offset, G_MAXINT32) + access->size, access);
      break;
    case SG_LOCATION_LENGTH:
      vote (self, self->length_offsets, offset, access);
      break;
    case SG_LOCATION_INIT:
      survey_initial_write (self, node, access, offset);
      break;
    case SG_LOCATION_FIELD:
      name = sg_graal_drop_remark (access->name);
      if (!g_hash_table_contains (self->field_offsets, name))
        g_hash_table_insert (self->field_offsets, (gpointer) name, poll_new ());
      vote (self, g_hash_table_lookup (self->field_offsets, name), offset, access);
      break;
    default:
      break;
    }
}

/* A method that only copies references shows their size in the addresses that it passes on. */
static void
survey_copy (SgGraalSurvey *self, SgGraalNode call)
{
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (guint));

  sg_graal_node_list_inputs (call, "arguments", arguments);
  for (guint i = 0; i < arguments->len; i++)
    {
      gint64 stride = sg_graal_address_get_stride (
          (SgGraalNode){ call.graph, g_array_index (arguments, guint, i) });

      if (stride >= 4)
        vote (self, self->reference_sizes, stride, &(SgGraalAccess){ 0 });
    }
}

SgJavaType
sg_graal_get_boxed_element (const char *class_name)
{
  const char *element = sg_java_get_element_class (class_name);

  return element != NULL ? sg_java_type_from_box (element) : SG_JAVA_VOID;
}

static gboolean
is_unchecked_class (const char *name)
{
  static const char *const prefixes[] = { "RawLoad",  "RawStore",  "Unsafe",       "GuardedUnsafe",
                                          "JavaRead", "JavaWrite", "AtomicReadAnd" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;

  return FALSE;
}

/* Returns whether the graph has to do with objects at all. */
static gboolean
survey_graph (SgGraalSurvey *self, const SgGraph *graph)
{
  gboolean has_objects = FALSE;
  guint boxed = 0;
  guint tabled = 0;

  self->voter++;
  self->expects_wide_strings |= sg_graal_expects_wide_strings (graph);
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgGraalNode node = { graph, i };
      const char *class = sg_node_get_simple_class (&graph->nodes[i]);
      const char *stamp = sg_graal_node_get_text (node, "stamp") ?: "";
      const SgValue *symbol = sg_graal_node_get_property (node, "field");
      const char *descriptor = sg_graal_node_get_text (node, "descriptor");
      SgGraalAccess access;
      SgJavaField field;

      has_objects |= *stamp == 'a' || symbol != NULL;
      self->is_unchecked |= is_unchecked_class (class);
      if (sg_java_field_init (&field, symbol))
        add_field (self, &field, symbol->symbol->is_static);
      else if (sg_graal_access_init (&access, node))
        survey_access (self, node, &access);
      else if (g_str_equal (class, "CommitAllocationNode"))
        survey_commit (self, node);
      else if (descriptor != NULL && g_pattern_match_simple ("*{Object*Arraycopy*", descriptor))
        survey_copy (self, node);
      else if (g_str_has_prefix (class, "BoxNode"))
        boxed |=
            1 << sg_java_type_from_name (sg_graal_node_get_enum (node, "boxingKind") ?: "void");
      else if (g_str_equal (class, "ConstantNode") && get_stamp (node).kind == SG_KIND_REFERENCE)
        tabled |= 1 << sg_graal_get_boxed_element (get_stamp (node).class_name);
    }

  self->boxed |= boxed;
  self->tabled |= boxed & tabled;
  return has_objects;
}

static gboolean
is_lowering (const GPtrArray *phases, guint index)
{
  const char *title = index < phases->len ? ((SgEntry *) phases->pdata[index])->title : "";

  return strstr (title, "Lowering") != NULL && strstr (title, "Before") == NULL;
}

/* Each lowering brings new offsets, and the graph before it has their names. */
static void
survey_phases (SgGraalSurvey *self, SgEntryRef source)
{
  g_autoptr (GPtrArray) phases = sg_document_list_phases (source.document, source.entry);

  for (guint i = 0; i < phases->len; i++)
    {
      const SgEntry *entry = g_ptr_array_index (phases, i);
      g_autoptr (SgGraph) graph = NULL;

      if (is_lowering (phases, i - 1) || is_lowering (phases, i) || is_lowering (phases, i + 1) ||
          strstr (entry->title, "Lowering") != NULL || strstr (entry->title, " tier") != NULL ||
          i + 1 == phases->len)
        graph = sg_document_load (source.document, entry, NULL, NULL);
      if (graph != NULL && !survey_graph (self, graph) && self->voter == 2)
        return;
    }
}

SgGraalSurvey *
sg_graal_survey_new (const SgGraph *graph, SgEntryRef source)
{
  SgGraalSurvey *self = g_new0 (SgGraalSurvey, 1);

  self->fields = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->field_offsets =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  self->fillings = g_hash_table_new_full (NULL, NULL, NULL, filling_free);
  self->hub_offsets = poll_new ();
  self->length_offsets = poll_new ();
  self->reference_sizes = poll_new ();
  for (guint i = 0; i < G_N_ELEMENTS (self->array_bases); i++)
    self->array_bases[i] = poll_new ();

  for (SgJavaType type = SG_JAVA_BOOLEAN; type < SG_JAVA_OBJECT; type++)
    {
      SgJavaField field = sg_java_get_box_field (type);

      add_filled_field (self, get_filling (self, sg_java_type_get_box (type)), &field, TRUE);
    }

  survey_graph (self, graph);
  if (source.document != NULL)
    survey_phases (self, source);

  return self;
}

void
sg_graal_survey_free (SgGraalSurvey *self)
{
  g_hash_table_unref (self->fields);
  g_hash_table_unref (self->field_offsets);
  g_hash_table_unref (self->fillings);
  g_array_unref (self->hub_offsets);
  g_array_unref (self->length_offsets);
  g_array_unref (self->reference_sizes);
  for (guint i = 0; i < G_N_ELEMENTS (self->array_bases); i++)
    g_array_unref (self->array_bases[i]);
  g_free (self);
}
