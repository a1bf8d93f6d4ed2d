#include "config.h"

#include "codec/spirv/sg-spirv-module.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#define MAX_NAME_BYTES 256

struct _SgSpirvModule
{
  GArray *words;
  GArray *offsets;
  GHashTable *definitions; /* by id, one more than the instruction's number */
  GHashTable *names;       /* by id */
  GHashTable *members;     /* names by the bytes of an id and a member */
  GHashTable *owners;      /* by name: its id, or 0 if it has several */
};

SgSpirvModule *
sg_spirv_module_new (void)
{
  SgSpirvModule *self = g_new (SgSpirvModule, 1);

  self->words = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->offsets = g_array_new (FALSE, FALSE, sizeof (guint));
  self->definitions = g_hash_table_new (NULL, NULL);
  self->names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->members =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, g_free);
  self->owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sg_spirv_module_free (SgSpirvModule *self)
{
  g_array_unref (self->words);
  g_array_unref (self->offsets);
  g_hash_table_unref (self->definitions);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->members);
  g_hash_table_unref (self->owners);
  g_free (self);
}

static guint32
find_leading_id (const guint32 *instruction, guint kind)
{
  SgSpirvWalk walk;

  sg_spirv_walk_init (&walk, &sg_spirv_grammar, sg_spirv_opcode (instruction));
  for (guint i = 1; i < MIN (sg_spirv_length (instruction), 3); i++)
    if (sg_spirv_walk_next (&walk) == kind)
      return instruction[i];

  return 0;
}

guint32
sg_spirv_get_result (const guint32 *instruction)
{
  return find_leading_id (instruction, SG_SPIRV_RESULT);
}

guint32
sg_spirv_get_type (const guint32 *instruction)
{
  return find_leading_id (instruction, SG_SPIRV_TYPE);
}

/* The string that begins at word @first, or NULL if it is empty. */
static char *
dup_name (const guint32 *instruction, guint first)
{
  char bytes[MAX_NAME_BYTES + 1] = "";

  for (guint i = 0; i < MAX_NAME_BYTES && first + i / 4 < sg_spirv_length (instruction); i++)
    if ((bytes[i] = (char) sg_spirv_string_byte (instruction + first, i)) == '\0')
      break;

  return bytes[0] != '\0' ? g_utf8_make_valid (bytes, -1) : NULL;
}

static char *
dup_stem (const char *name)
{
  return g_strndup (name, strcspn (name, "("));
}

static void
add_name (SgSpirvModule *self, const guint32 *instruction, guint first)
{
  gpointer id = GUINT_TO_POINTER (instruction[first - 1]);
  char *name = dup_name (instruction, first), *stem;
  gboolean is_only;

  if (name == NULL)
    return;

  stem = dup_stem (name);
  is_only =
      !g_hash_table_contains (self->owners, stem) || g_hash_table_lookup (self->owners, stem) == id;
  g_hash_table_insert (self->owners, stem, is_only ? id : NULL);
  g_hash_table_insert (self->names, id, name);
}

static void
note_names (SgSpirvModule *self, const guint32 *instruction)
{
  guint opcode = sg_spirv_opcode (instruction), length = sg_spirv_length (instruction);

  if (opcode == SpvOpName && length > 2)
    add_name (self, instruction, 2);
  else if (opcode == SpvOpEntryPoint && length > 3 &&
           sg_spirv_module_get_name (self, instruction[2]) == NULL)
    add_name (self, instruction, 3);
  else if (opcode == SpvOpMemberName && length > 3)
    g_hash_table_insert (self->members, g_bytes_new (instruction + 1, 2 * sizeof (guint32)),
                         dup_name (instruction, 3));
}

const char *
sg_spirv_module_get_name (const SgSpirvModule *self, guint32 id)
{
  return g_hash_table_lookup (self->names, GUINT_TO_POINTER (id));
}

const char *
sg_spirv_module_get_member_name (const SgSpirvModule *self, guint32 id, guint32 member)
{
  g_autoptr (GBytes) key = g_bytes_new ((guint32[]){ id, member }, 2 * sizeof (guint32));

  return g_hash_table_lookup (self->members, key);
}

gboolean
sg_spirv_module_shares_name (const SgSpirvModule *self, const char *name)
{
  g_autofree char *stem = dup_stem (name);

  return g_hash_table_lookup (self->owners, stem) == NULL;
}

guint
sg_spirv_module_add (SgSpirvModule *self, const guint32 *instruction)
{
  gpointer result = GUINT_TO_POINTER (sg_spirv_get_result (instruction));

  g_array_append_val (self->offsets, self->words->len);
  g_array_append_vals (self->words, instruction, sg_spirv_length (instruction));
  if (result != NULL && !g_hash_table_contains (self->definitions, result))
    g_hash_table_insert (self->definitions, result, GUINT_TO_POINTER (self->offsets->len));

  note_names (self, instruction);
  return self->offsets->len - 1;
}

guint
sg_spirv_module_get_length (const SgSpirvModule *self)
{
  return self->offsets->len;
}

const guint32 *
sg_spirv_module_get (const SgSpirvModule *self, guint index)
{
  return &g_array_index (self->words, guint32, g_array_index (self->offsets, guint, index));
}

guint
sg_spirv_module_find (const SgSpirvModule *self, guint32 id)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->definitions, GUINT_TO_POINTER (id))) - 1;
}

const guint32 *
sg_spirv_module_find_as (const SgSpirvModule *self, guint32 id, guint opcode, guint min_length)
{
  guint index = sg_spirv_module_find (self, id);
  const guint32 *words;

  if (index == SG_SPIRV_NO_INSTRUCTION)
    return NULL;

  words = sg_spirv_module_get (self, index);
  return sg_spirv_opcode (words) == opcode && sg_spirv_length (words) >= min_length ? words : NULL;
}

void
sg_spirv_operand_init (SgSpirvOperand *self, const SgSpirvModule *module, guint index)
{
  const guint32 *instruction = sg_spirv_module_get (module, index);

  *self = (SgSpirvOperand){
    .words = instruction, .n_words = 1, .module = module, .instruction = instruction
  };
  sg_spirv_walk_init (&self->walk, &sg_spirv_grammar, sg_spirv_opcode (instruction));
}

/* A constant has its own type, and the cases of a switch have that of the selector. */
static void
measure_typed_number (SgSpirvOperand *self, guint n_left)
{
  const guint32 *typed = self->instruction;
  const guint32 *type;

  if (sg_spirv_opcode (typed) == SpvOpSwitch)
    {
      guint selector = sg_spirv_module_find (self->module, typed[1]);

      if (selector != SG_SPIRV_NO_INSTRUCTION)
        typed = sg_spirv_module_get (self->module, selector);
    }

  self->type = sg_spirv_get_type (typed);
  type = sg_spirv_module_find_as (self->module, self->type, SpvOpTypeInt, 3);
  if (type == NULL)
    type = sg_spirv_module_find_as (self->module, self->type, SpvOpTypeFloat, 3);
  if (type != NULL && type[2] > 32 && n_left > 1)
    self->n_words = 2;
}

gboolean
sg_spirv_operand_next (SgSpirvOperand *self)
{
  guint n_left;

  self->words += self->n_words;
  n_left = self->instruction + sg_spirv_length (self->instruction) - self->words;
  self->n_words = MIN (n_left, 1);
  if (n_left == 0)
    return FALSE;

  self->kind = sg_spirv_walk_next (&self->walk);
  self->name = sg_spirv_names.text;
  if (self->walk.current != NULL)
    {
      const guint8 *kind = self->walk.current;

      self->name += sg_spirv_names.operand_names[kind - sg_spirv_grammar.kinds];
      self->is_listed |= kind[1] == SG_SPIRV_LOOP_ONE ||
                         (kind[1] > SG_SPIRV_LOOP_TWO && kind[2] == SG_SPIRV_LOOP_TWO);
    }
  sg_spirv_walk_feed (&self->walk, self->kind, *self->words);

  if (self->kind == SG_SPIRV_TYPED_NUMBER)
    measure_typed_number (self, n_left);
  else if (self->kind == SG_SPIRV_STRING)
    {
      guint n_words = sg_spirv_measure_string (self->words, n_left);

      self->n_words = n_words > 0 ? n_words : n_left;
    }

  return TRUE;
}
