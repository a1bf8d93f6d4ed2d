#include "config.h"

#include "executor/graal/lowered/sg-graal-layout.h"

#include "executor/graal/lowered/sg-graal-survey.h"

/* -1 if there is a tie. @poll may be NULL. */
static gint64
find_winner (const GArray *poll)
{
  gint64 winner = -1;
  guint most = 0;

  for (guint i = 0; poll != NULL && i < poll->len; i++)
    {
      const SgCandidate *candidate = &g_array_index (poll, SgCandidate, i);

      if (candidate->n_votes >= most)
        winner = candidate->n_votes > most ? candidate->value : -1;
      most = MAX (most, candidate->n_votes);
    }

  return winner;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return (int) (((const SgCandidate *) a)->value - ((const SgCandidate *) b)->value);
}

static gboolean
can_be (SgGraalSurvey *self, const SgFilling *filling, guint field_index, const SgCandidate *write)
{
  const SgJavaField *field = &g_array_index (filling->fields, SgJavaField, field_index);
  const SgGraalPlacedField *named =
      g_hash_table_lookup (self->fields, sg_graal_get_location_of (field));

  return g_array_index (filling->is_set, gboolean, field_index) &&
         sg_graal_access_fits (&write->access, field->type) &&
         (named == NULL || named->offset < 0 || named->offset == write->value);
}

/* The offsets are those of some of the fields that are set, in the same order. There is only one
 * way to pair them if the earliest is also the latest. Returns NULL otherwise. */
static GArray *
pair_offsets (SgGraalSurvey *self, SgFilling *filling)
{
  g_autoptr (GArray) placed = g_array_new (FALSE, FALSE, sizeof (SgGraalPlacedField));
  GArray *writes = filling->offsets;
  guint most = 0;
  guint next = 0;

  for (guint i = 0; i < writes->len; i++)
    most = MAX (most, g_array_index (writes, SgCandidate, i).n_votes);
  for (guint i = writes->len; i-- > 0;)
    if (2 * g_array_index (writes, SgCandidate, i).n_votes < most)
      g_array_remove_index_fast (writes, i);
  g_array_sort (writes, compare_candidates);

  for (guint i = 0; i < filling->fields->len && placed->len < writes->len; i++)
    if (can_be (self, filling, i, &g_array_index (writes, SgCandidate, placed->len)))
      g_array_append_vals (
          placed,
          &(SgGraalPlacedField){ g_array_index (filling->fields, SgJavaField, i), FALSE,
                                 g_array_index (writes, SgCandidate, placed->len).value },
          1);
  if (placed->len == 0 || placed->len < writes->len)
    return NULL;

  next = placed->len;
  for (guint i = filling->fields->len; i-- > 0 && next > 0;)
    if (can_be (self, filling, i, &g_array_index (writes, SgCandidate, next - 1)) &&
        g_array_index (placed, SgGraalPlacedField, --next).field.name !=
            g_array_index (filling->fields, SgJavaField, i).name)
      return NULL;

  return g_steal_pointer (&placed);
}

static void
conclude (SgGraalSurvey *self, SgGraalLayout *layout)
{
  GHashTableIter iter;
  gpointer key;
  gpointer value;

  layout->fields = g_hash_table_ref (self->fields);
  layout->is_unchecked = self->is_unchecked;
  layout->hub_offset = find_winner (self->hub_offsets);
  layout->length_offset = find_winner (self->length_offsets);
  layout->reference_size = find_winner (self->reference_sizes);
  for (guint i = 0; i < G_N_ELEMENTS (self->array_bases); i++)
    layout->array_bases[i] = self->is_unchecked ? -1 : find_winner (self->array_bases[i]);
  layout->box_caches = self->boxed & ~self->tabled;

  g_hash_table_iter_init (&iter, layout->fields);
  while (g_hash_table_iter_next (&iter, &key, &value))
    if (value != NULL)
      ((SgGraalPlacedField *) value)->offset =
          find_winner (g_hash_table_lookup (self->field_offsets, key));

  g_hash_table_iter_init (&iter, self->fillings);
  while (g_hash_table_iter_next (&iter, &key, &value))
    if ((value = pair_offsets (self, value)) != NULL)
      g_hash_table_insert (layout->classes, key, value);
}

/* Later releases, and Native Image, put small elements right after the length. */
static gboolean
is_of_early_hotspot (const SgGraph *graph)
{
  const char *method =
      sg_value_peek_text (sg_properties_lookup (&graph->properties, "graph"), SG_TEXT_FULL);

  return method != NULL && strstr (method, "{HotSpotMethod<") != NULL && graph->n_nodes > 0 &&
         g_str_has_prefix (graph->nodes[0].class_name, "org.graalvm.");
}

SgGraalLayout *
sg_graal_layout_new (const SgGraph *graph, SgEntryRef source)
{
  SgGraalLayout *self = g_new0 (SgGraalLayout, 1);
  g_autoptr (SgGraalSurvey) survey = sg_graal_survey_new (graph, source);

  self->aligns_elements = is_of_early_hotspot (graph);
  self->classes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->expects_wide_strings = survey->expects_wide_strings;
  conclude (survey, self);
  return self;
}

void
sg_graal_layout_free (SgGraalLayout *self)
{
  g_hash_table_unref (self->fields);
  g_hash_table_unref (self->classes);
  g_free (self);
}

const SgGraalPlacedField *
sg_graal_layout_find_field (const SgGraalLayout *self, const char *location)
{
  return g_hash_table_lookup (self->fields, sg_graal_drop_remark (location));
}

const GArray *
sg_graal_layout_get_initial_fields (const SgGraalLayout *self, const char *class_name)
{
  return g_hash_table_lookup (self->classes, class_name);
}

gint64
sg_graal_layout_get_element_size (const SgGraalLayout *self, SgJavaType element_type)
{
  return element_type == SG_JAVA_OBJECT ? self->reference_size
                                        : (gint64) sg_java_type_get_size (element_type);
}

gint64
sg_graal_layout_get_array_base (const SgGraalLayout *self, SgJavaType element_type)
{
  gint64 end = self->length_offset + (gint64) sizeof (gint32);

  if (self->length_offset < 0)
    return self->array_bases[element_type];
  if (end % 8 == 0)
    return end;

  return self->aligns_elements || sg_graal_layout_get_element_size (self, element_type) == 8
             ? (end + 7) & ~7
             : self->array_bases[element_type];
}

SgJavaType
sg_graal_layout_find_box_cache (const SgGraalLayout *self, const char *class_name)
{
  SgJavaType type = sg_graal_get_boxed_element (class_name);

  return (self->box_caches >> type & 1) && sg_java_type_get_default (type).kind == SG_KIND_INTEGER
             ? type
             : SG_JAVA_VOID;
}
