#include "config.h"

#include "parser/spirv/sg-spirv-debug.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

#include "codec/spirv/sg-spirv-text.h"
#include "parser/spirv/sg-spirv-sources.h"

#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name
#define FIRST_ARGUMENT 5
#define MAX_NAME_WORDS 256
#define MAX_DEPTH 64

/* DebugSourceContinued can repeat one string at little cost. */
#define MAX_TEXT_WORDS (16 << 20)

typedef enum
{
  IS_DEBUG = 1 << 0,
  IS_NON_SEMANTIC = 1 << 1, /* the import of NonSemantic.Shader.DebugInfo */
  HAS_DEBUG_USER = 1 << 2,
  HAS_OTHER_USER = 1 << 3,
} Marks;

struct _SgSpirvDebug
{
  const SgSpirvModule *module;
  guint8 *marks;     /* by instruction */
  GHashTable *texts; /* by their file's name */
};

static guint32
get_argument (const guint32 *words, guint argument)
{
  return sg_spirv_get_word (words, FIRST_ARGUMENT + argument);
}

static Marks
get_marks (const SgSpirvDebug *self, guint32 id)
{
  guint instruction = sg_spirv_module_find (self->module, id);

  return instruction != SG_NONE ? self->marks[instruction] : 0;
}

/* The number of a NonSemantic debug instruction, or SG_NONE for any other and for NULL. */
static guint
get_operation (const SgSpirvDebug *self, const guint32 *words)
{
  if (words == NULL || sg_spirv_opcode (words) != SpvOpExtInst ||
      sg_spirv_length (words) < FIRST_ARGUMENT)
    return SG_NONE;

  return get_marks (self, words[3]) & IS_NON_SEMANTIC ? words[4] : SG_NONE;
}

static const guint32 *
find_extended (const SgSpirvDebug *self, guint32 id)
{
  return sg_spirv_module_find_as (self->module, id, SpvOpExtInst, FIRST_ARGUMENT);
}

/* Debug instructions */

static Marks
classify_import (const guint32 *words)
{
  g_autofree char *name = sg_spirv_dup_string (words + 2, sg_spirv_length (words) - 2);

  if (g_str_has_prefix (name, "NonSemantic.Shader.DebugInfo."))
    return IS_DEBUG | IS_NON_SEMANTIC;

  return g_str_equal (name, "DebugInfo") || g_str_equal (name, "OpenCL.DebugInfo.100") ? IS_DEBUG
                                                                                       : 0;
}

static void
mark_uses (SgSpirvDebug *self, guint user, Marks mark)
{
  SgSpirvOperand operand;

  for (sg_spirv_operand_init (&operand, self->module, user); sg_spirv_operand_next (&operand);)
    if (operand.kind == SG_SPIRV_ID &&
        sg_spirv_module_find (self->module, *operand.words) != SG_NONE)
      self->marks[sg_spirv_module_find (self->module, *operand.words)] |= mark;
}

static void
mark (SgSpirvDebug *self, guint instruction)
{
  const guint32 *words = sg_spirv_module_get (self->module, instruction);
  guint opcode = sg_spirv_opcode (words);

  if (opcode == SpvOpExtInstImport && sg_spirv_length (words) > 2)
    self->marks[instruction] |= classify_import (words);
  else if (opcode == SpvOpExtInst)
    self->marks[instruction] |= get_marks (self, sg_spirv_get_word (words, 3)) & IS_DEBUG;

  mark_uses (self, instruction,
             (self->marks[instruction] & IS_DEBUG) || opcode == SpvOpLine || opcode == SpvOpSource
                 ? HAS_DEBUG_USER
                 : HAS_OTHER_USER);
}

gboolean
sg_spirv_debug_contains (const SgSpirvDebug *self, guint instruction)
{
  guint opcode = sg_spirv_opcode (sg_spirv_module_get (self->module, instruction));

  return (self->marks[instruction] & IS_DEBUG) ||
         ((opcode == SpvOpConstant || opcode == SpvOpString) &&
          self->marks[instruction] == HAS_DEBUG_USER);
}

/* Source text */

typedef struct
{
  SgSpirvSources *all;
  guint32 file;
  GString *text;
  guint n_words; /* of all files so far */
} Source;

static char *
dup_name (const SgSpirvDebug *self, guint32 id)
{
  const guint32 *words = sg_spirv_module_find_as (self->module, id, SpvOpString, 3);
  g_autofree char *name = NULL;

  if (words == NULL)
    return g_strdup ("?");

  name = sg_spirv_dup_string (words + 2, MIN (sg_spirv_length (words) - 2, MAX_NAME_WORDS));
  return g_utf8_make_valid (name, -1);
}

static void
end_source (SgSpirvDebug *self, Source *source)
{
  g_autofree char *file = dup_name (self, source->file);
  g_autofree char *text = g_utf8_make_valid (source->text->str, -1);

  sg_spirv_sources_add (source->all, file, text);
  g_string_truncate (source->text, 0);
}

/* Appends the string that begins at word @first of @words, which may be NULL. */
static void
continue_source (Source *source, const guint32 *words, guint first)
{
  g_autofree char *text = NULL;

  if (words == NULL || sg_spirv_length (words) <= first || source->n_words > MAX_TEXT_WORDS)
    return;

  text = sg_spirv_dup_string (words + first, sg_spirv_length (words) - first);
  g_string_append (source->text, text);
  source->n_words += sg_spirv_length (words);
}

static void
read_source (SgSpirvDebug *self, const guint32 *words, Source *source)
{
  guint opcode = sg_spirv_opcode (words), operation = get_operation (self, words);

  if (opcode == SpvOpSource || operation == DEBUG (Source))
    {
      end_source (self, source);
      source->file = opcode == SpvOpSource ? sg_spirv_get_word (words, 3) : get_argument (words, 0);
    }

  if (opcode == SpvOpSource || opcode == SpvOpSourceContinued)
    continue_source (source, words, opcode == SpvOpSource ? 4 : 1);
  else if (operation == DEBUG (Source) || operation == DEBUG (SourceContinued))
    continue_source (source,
                     sg_spirv_module_find_as (self->module,
                                              get_argument (words, operation == DEBUG (Source)),
                                              SpvOpString, 3),
                     2);
}

SgSpirvDebug *
sg_spirv_debug_new (const SgSpirvModule *module)
{
  SgSpirvDebug *self = g_new (SgSpirvDebug, 1);
  g_autoptr (GString) text = g_string_new (NULL);
  Source source = { sg_spirv_sources_new (), .text = text };

  *self = (SgSpirvDebug){ module, g_new0 (guint8, sg_spirv_module_get_length (module)) };
  for (guint i = 0; i < sg_spirv_module_get_length (module); i++)
    {
      mark (self, i);
      read_source (self, sg_spirv_module_get (module, i), &source);
    }

  end_source (self, &source);
  self->texts = sg_spirv_sources_finish (source.all);
  return self;
}

void
sg_spirv_debug_free (SgSpirvDebug *self)
{
  g_free (self->marks);
  g_hash_table_unref (self->texts);
  g_free (self);
}

/* Positions */

struct _SgSpirvLocator
{
  const SgSpirvDebug *debug;
  SgArena *arena;
  const SgSymbol *function;
  GHashTable *names;   /* symbols, by the id of their OpString */
  GHashTable *callers; /* positions, by the id of their DebugInlinedAt */

  gboolean has_line;
  guint32 file;
  guint32 line;
  const guint32 *scope;             /* the DebugScope in force, or NULL */
  const SgSourcePosition *position; /* made on demand */
};

static const SgSymbol *
make_symbol (SgArena *arena, const char *tainted)
{
  const char *name = sg_arena_add_text (arena, tainted, strlen (tainted));

  return sg_arena_memdup (arena, &(SgSymbol){ { name, name, name } }, sizeof (SgSymbol));
}

SgSpirvLocator *
sg_spirv_locator_new (const SgSpirvIndex *index, const char *function, SgArena *arena)
{
  g_autofree char *stem = g_strndup (function, strcspn (function, "("));
  SgSpirvLocator self = { index->debug, arena, make_symbol (arena, stem),
                          g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
sg_spirv_locator_free (SgSpirvLocator *self)
{
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->callers);
  g_free (self);
}

static const SgSymbol *
get_name (SgSpirvLocator *self, guint32 id)
{
  const SgSymbol *symbol = g_hash_table_lookup (self->names, GUINT_TO_POINTER (id));

  if (symbol == NULL)
    {
      g_autofree char *name = dup_name (self->debug, id);

      symbol = make_symbol (self->arena, name);
      g_hash_table_insert (self->names, GUINT_TO_POINTER (id), (gpointer) symbol);
    }

  return symbol;
}

static guint32
read_number (const SgSpirvLocator *self, guint32 id)
{
  return sg_spirv_get_word (sg_spirv_module_find_as (self->debug->module, id, SpvOpConstant, 4), 3);
}

static guint32
find_file (const SgSpirvLocator *self, guint32 source)
{
  return get_argument (find_extended (self->debug, source), 0);
}

/* The DebugFunction around a lexical scope, or NULL. */
static const guint32 *
find_function (const SgSpirvLocator *self, guint32 scope)
{
  for (guint depth = 0; depth < MAX_DEPTH; depth++)
    {
      const guint32 *words = find_extended (self->debug, scope);
      guint operation = get_operation (self->debug, words);

      if (operation != DEBUG (LexicalBlock) && operation != DEBUG (LexicalBlockDiscriminator))
        return operation == DEBUG (Function) ? words : NULL;

      scope = get_argument (words, operation == DEBUG (LexicalBlock) ? 3 : 2);
    }

  return NULL;
}

static const SgSourcePosition *
make_frame (SgSpirvLocator *self,
            guint32 file,
            guint32 line,
            guint32 scope,
            const SgSourcePosition *caller)
{
  const guint32 *inlined = caller != NULL ? find_function (self, scope) : NULL;
  const char *name = get_name (self, file)->text[SG_TEXT_FULL];
  SgSourceLocation location = {
    .uri = name,
    .line = (int) MIN (line, G_MAXINT),
    .start_offset = -1,
    .end_offset = -1,
    .text = g_hash_table_lookup (self->debug->texts, name),
  };
  SgSourcePosition frame = {
    .method = inlined != NULL ? get_name (self, get_argument (inlined, 0)) : self->function,
    .bci = -1,
    .n_locations = 1,
    .locations = sg_arena_memdup (self->arena, &location, sizeof location),
    .caller = caller,
  };

  return sg_arena_memdup (self->arena, &frame, sizeof frame);
}

/* The frames of a chain of DebugInlinedAt, or NULL. */
static const SgSourcePosition *
get_caller (SgSpirvLocator *self, guint32 id)
{
  const guint32 *sites[MAX_DEPTH];
  const SgSourcePosition *caller = NULL;
  guint n_sites = 0;

  while (n_sites < MAX_DEPTH &&
         (caller = g_hash_table_lookup (self->callers, GUINT_TO_POINTER (id))) == NULL &&
         get_operation (self->debug, find_extended (self->debug, id)) == DEBUG (InlinedAt))
    {
      sites[n_sites] = find_extended (self->debug, id);
      id = get_argument (sites[n_sites++], 2);
    }

  while (n_sites-- > 0)
    {
      const guint32 *site = sites[n_sites];
      guint32 scope = get_argument (site, 1);

      caller = make_frame (self, find_file (self, get_argument (find_function (self, scope), 2)),
                           read_number (self, get_argument (site, 0)), scope, caller);
      g_hash_table_insert (self->callers, GUINT_TO_POINTER (sg_spirv_get_result (site)),
                           (gpointer) caller);
    }

  return caller;
}

void
sg_spirv_locator_feed (SgSpirvLocator *self, guint instruction)
{
  const guint32 *words = sg_spirv_module_get (self->debug->module, instruction);
  guint opcode = sg_spirv_opcode (words), operation = get_operation (self->debug, words);

  if (opcode == SpvOpLine)
    {
      self->has_line = sg_spirv_length (words) > 2;
      self->file = sg_spirv_get_word (words, 1);
      self->line = sg_spirv_get_word (words, 2);
    }
  else if (operation == DEBUG (Line))
    {
      self->has_line = TRUE;
      self->file = find_file (self, get_argument (words, 0));
      self->line = read_number (self, get_argument (words, 1));
    }
  else if (operation == DEBUG (Scope) || operation == DEBUG (NoScope))
    {
      self->scope = words;
    }
  else if (opcode == SpvOpNoLine || operation == DEBUG (NoLine))
    {
      self->has_line = FALSE;
    }
  else if (opcode == SpvOpLabel || opcode == SpvOpFunctionEnd)
    {
      self->has_line = FALSE;
      self->scope = NULL;
    }
  else
    {
      return;
    }

  self->position = NULL;
}

const SgSourcePosition *
sg_spirv_locator_get_position (SgSpirvLocator *self)
{
  if (self->has_line && self->position == NULL)
    self->position = make_frame (self, self->file, self->line, get_argument (self->scope, 0),
                                 get_caller (self, get_argument (self->scope, 1)));

  return self->position;
}
