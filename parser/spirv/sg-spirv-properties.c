#include "config.h"

#include "parser/spirv/sg-spirv-properties.h"

#include <spirv/unified1/spirv.h>

#include "codec/spirv/sg-spirv-names.h"
#include "codec/spirv/sg-spirv-text.h"
#include "parser/spirv/sg-spirv-identity.h"

/* Gathers properties. The values of a key that comes more than once make an array. */
typedef struct
{
  const SgSpirvIndex *index;
  SgArena *arena;
  GString *text;
  GArray *properties;
  GHashTable *values; /* arrays of SgValue by key, once a key may come again */
} Collector;

static void
collector_init (Collector *self, const SgSpirvIndex *index, SgArena *arena)
{
  *self = (Collector){ index, arena, g_string_new (NULL),
                       g_array_new (FALSE, FALSE, sizeof (SgProperty)) };
}

static SgProperties
collector_finish (Collector *self)
{
  SgProperty *items =
      sg_arena_memdup (self->arena, self->properties->data, self->properties->len * sizeof *items);
  guint n_items = self->properties->len;

  for (guint i = 0; self->values != NULL && i < n_items; i++)
    {
      GArray *values = g_hash_table_lookup (self->values, items[i].key);

      if (values != NULL && values->len > 1)
        items[i].value = (SgValue){
          SG_VALUE_ARRAY,
          .n_items = values->len,
          .items = sg_arena_memdup (self->arena, values->data, values->len * sizeof (SgValue)),
        };
    }

  g_string_free (self->text, TRUE);
  g_array_unref (self->properties);
  g_clear_pointer (&self->values, g_hash_table_unref);
  return (SgProperties){ items, n_items };
}

static void
add (Collector *self, const char *key, SgValue value)
{
  g_array_append_vals (self->properties, &(SgProperty){ key, value }, 1);
}

static void
add_repeatable (Collector *self, const char *key, SgValue value)
{
  GArray *values;

  if (self->values == NULL)
    self->values =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);

  values = g_hash_table_lookup (self->values, key);
  if (values == NULL)
    {
      values = g_array_new (FALSE, FALSE, sizeof (SgValue));
      g_hash_table_insert (self->values, (gpointer) key, values);
      add (self, key, value);
    }

  g_array_append_val (values, value);
}

static SgValue
make_integer (gint64 number)
{
  return (SgValue){ SG_VALUE_INTEGER, .integer = number };
}

/* Moves the collector's text to the arena. */
static SgValue
take_text (Collector *self)
{
  SgValue value = { SG_VALUE_STRING, .string = sg_arena_strdup (self->arena, self->text->str) };

  g_string_truncate (self->text, 0);
  return value;
}

static SgValue
take_summary (Collector *self, guint64 identity)
{
  return sg_value_new_summary (self->arena, take_text (self).string, identity);
}

/* The operands that remain: true for none, a lone number or string as such, else their text. */
static SgValue
take_operands (Collector *self, SgSpirvOperand *operand)
{
  SgSpirvOperand first;

  if (!sg_spirv_operand_next (operand))
    return (SgValue){ SG_VALUE_BOOLEAN, .boolean = TRUE };

  first = *operand;
  if (!sg_spirv_operand_next (operand))
    {
      g_autofree char *string = sg_spirv_dup_string (first.words, first.n_words);

      if (first.kind == SG_SPIRV_NUMBER)
        return make_integer (*first.words);
      if (first.kind == SG_SPIRV_STRING)
        return (SgValue){ SG_VALUE_STRING,
                          .string = sg_arena_add_text (self->arena, string, strlen (string)) };
    }

  do
    sg_spirv_append_operand (&first, self->text->len > 0 ? g_string_append_c (self->text, ' ')
                                                         : self->text);
  while (sg_spirv_operand_next (&first));

  return take_text (self);
}

/* Adds "name", "Location", "member 1 Offset", "LocalSize" and the like. */
static void
add_annotation (Collector *self, guint instruction, guint member)
{
  guint opcode = sg_spirv_opcode (sg_spirv_module_get (self->index->module, instruction));
  gboolean is_of_member = opcode == SpvOpMemberName || opcode == SpvOpMemberDecorate ||
                          opcode == SpvOpMemberDecorateString;
  SgSpirvOperand operand;
  const char *key;
  SgValue value;

  sg_spirv_operand_init (&operand, self->index->module, instruction);
  if (opcode != SpvOpEntryPoint)
    sg_spirv_operand_next (&operand);
  if (is_of_member && sg_spirv_operand_next (&operand))
    g_string_printf (self->text, "member %u ", *operand.words);
  else if (member != SG_NONE)
    g_string_printf (self->text, "member %u ", member);

  if (opcode == SpvOpName || opcode == SpvOpMemberName)
    g_string_append (self->text, "name");
  else if (opcode != SpvOpEntryPoint && sg_spirv_operand_next (&operand))
    sg_spirv_append_operand (&operand, self->text);
  else
    sg_spirv_append_opcode (opcode, self->text);

  key = take_text (self).string;
  value = take_operands (self, &operand);
  if (value.kind == SG_VALUE_STRING &&
      (opcode == SpvOpEntryPoint || opcode == SpvOpDecorateId || opcode == SpvOpExecutionModeId))
    value = sg_value_new_summary (self->arena, value.string,
                                  sg_spirv_identify_annotation (self->index, instruction));
  add_repeatable (self, key, value);
}

static void
add_reference (Collector *self, const guint32 *words)
{
  guint32 result = sg_spirv_get_result (words);
  const char *name = sg_spirv_module_get_name (self->index->module, result);
  guint opcode = sg_spirv_opcode (words);

  if (name == NULL && opcode != SpvOpAccessChain && opcode != SpvOpInBoundsAccessChain)
    return;

  sg_spirv_append_reference (self->index->module, result, self->text);
  if (g_strcmp0 (self->text->str, name) != 0)
    add (self, SG_SPIRV_REFERENCE, take_summary (self, 0));
  g_string_truncate (self->text, 0);
}

SgProperties
sg_spirv_describe_instruction (const SgSpirvIndex *index,
                               guint instruction,
                               const SgSourcePosition *position,
                               gboolean is_in_own_graph,
                               SgArena *arena)
{
  const guint32 *words = sg_spirv_module_get (index->module, instruction);
  const GArray *inherited = g_hash_table_lookup (index->inherited, GUINT_TO_POINTER (instruction));
  guint32 type = sg_spirv_get_type (words);
  Collector self;

  collector_init (&self, index, arena);
  sg_spirv_append_instruction (index->module, instruction, self.text);
  add (&self, "instruction",
       take_summary (&self, sg_spirv_identify_instruction (index, instruction, is_in_own_graph)));

  if (type != 0)
    {
      sg_spirv_append_type (index->module, type, self.text);
      add (&self, "type", take_summary (&self, sg_spirv_identify_id (index, type)));
    }

  /* The identity of the instruction covers it; this is for the reader of a diff. */
  if (!is_in_own_graph && sg_spirv_opcode (words) == SpvOpConstantComposite &&
      sg_spirv_append_vector (index->module, words, self.text))
    add (&self, "value", take_text (&self));

  add_reference (&self, words);
  if (position != NULL)
    add (&self, "line", make_integer (position->locations[0].line));

  while ((instruction = sg_spirv_index_get_annotation (index, instruction)) != SG_NONE)
    add_annotation (&self, instruction, SG_NONE);

  for (guint i = 0; inherited != NULL && i < inherited->len; i++)
    add_annotation (&self, g_array_index (inherited, SgSpirvInherited, i).decoration,
                    g_array_index (inherited, SgSpirvInherited, i).member);

  return collector_finish (&self);
}

SgProperties
sg_spirv_describe_module (const SgSpirvIndex *index, SgArena *arena)
{
  guint32 version = index->header[SG_SPIRV_HEADER_VERSION];
  guint32 generator = index->header[SG_SPIRV_HEADER_GENERATOR];
  Collector self;

  collector_init (&self, index, arena);
  g_string_printf (self.text, "%u.%u", version >> 16, version >> 8 & 0xff);
  add (&self, "version", take_text (&self));
  add (&self, "generator", make_integer (generator >> 16));
  add (&self, "generator version", make_integer (generator & 0xffff));
  add (&self, "bound", make_integer (index->header[SG_SPIRV_HEADER_BOUND]));

  for (guint i = 0; i < sg_spirv_module_get_length (index->module); i++)
    {
      guint opcode = sg_spirv_opcode (sg_spirv_module_get (index->module, i));
      SgSpirvOperand operand;

      if (sg_spirv_index_get_subject (index, i) != SG_NONE || opcode == SpvOpLine ||
          opcode == SpvOpNoLine || opcode == SpvOpFunctionEnd)
        continue;

      sg_spirv_operand_init (&operand, index->module, i);
      add_repeatable (&self, sg_spirv_get_name (SG_SPIRV_OPCODE, opcode),
                      take_operands (&self, &operand));
    }

  return collector_finish (&self);
}
