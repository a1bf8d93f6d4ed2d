#include "config.h"

#include "parser/onnx/sg-onnx-trace.h"

#include <stdlib.h>
#include <string.h>

#include "model/tensor/sg-dataflow.h"

#define MAX_LINES 512
#define MAX_LINE_LENGTH 1024

/* Each has a file, a line and a function. */
static const struct
{
  const char *key;
  const char *pattern;
  gboolean begins_innermost;
} styles[] = {
  { SG_DATAFLOW_METADATA "pkg.torch.onnx.stack_trace",
    "^\\s*File \"([^\"]+)\", line ([0-9]{1,9}), in (\\S+)", FALSE },
  { SG_DATAFLOW_DOC, "^(.+\\.py)\\(([0-9]{1,9})\\): (\\S+)", TRUE }, /* the TorchScript exporter */
};

static const GRegex *
get_regex (guint style)
{
  static GRegex *regexes[G_N_ELEMENTS (styles)];

  if (g_once_init_enter (&regexes[style]))
    g_once_init_leave (&regexes[style], g_regex_new (styles[style].pattern, 0, 0, NULL));

  return regexes[style];
}

static const SgSymbol *
ensure_function (const char *file, const char *name, GHashTable *known, SgArena *arena)
{
  g_autofree char *key = g_strdup_printf ("%s (%s)", name, file);
  SgSymbol *symbol = g_hash_table_lookup (known, key);

  if (symbol == NULL)
    {
      symbol = sg_arena_new0 (arena, SgSymbol, 1);
      symbol->text[SG_TEXT_FULL] = sg_arena_strdup (arena, key);
      symbol->text[SG_TEXT_MEDIUM] = symbol->text[SG_TEXT_SHORT] = sg_arena_strdup (arena, name);
      g_hash_table_insert (known, g_steal_pointer (&key), symbol);
    }

  return symbol;
}

/* Returns @caller for a line that is no frame, such as the quoted source. */
static const SgSourcePosition *
add_frame (const SgSourcePosition *caller,
           const char *line,
           guint style,
           GHashTable *known,
           SgArena *arena)
{
  g_autofree char *key = g_strdup_printf ("%p\n%s", (gpointer) caller, line);
  SgSourcePosition *frame = g_hash_table_lookup (known, key);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) parts = NULL;
  SgSourceLocation *location;

  if (frame != NULL)
    return frame;
  if (strlen (line) > MAX_LINE_LENGTH || !g_regex_match (get_regex (style), line, 0, &match))
    return caller;

  parts = g_match_info_fetch_all (match);
  location = sg_arena_new0 (arena, SgSourceLocation, 1);
  *location = (SgSourceLocation){ sg_arena_strdup (arena, parts[1]), "python",
                                  (int) strtol (parts[2], NULL, 10), -1, -1 };
  frame = sg_arena_new0 (arena, SgSourcePosition, 1);
  *frame = (SgSourcePosition){ ensure_function (parts[1], parts[3], known, arena), -1, 1, location,
                               caller };
  g_hash_table_insert (known, g_steal_pointer (&key), frame);
  return frame;
}

const SgSourcePosition *
sg_onnx_trace_read (const SgProperties *properties, GHashTable *known, SgArena *arena)
{
  const SgSourcePosition *frame = NULL;

  for (guint style = 0; style < G_N_ELEMENTS (styles) && frame == NULL; style++)
    {
      const char *text =
          sg_value_peek_text (sg_properties_lookup (properties, styles[style].key), SG_TEXT_FULL);
      g_auto (GStrv) lines = text != NULL ? g_strsplit (text, "\n", MAX_LINES) : NULL;
      guint n_lines = lines != NULL ? g_strv_length (lines) : 0;

      for (guint i = 0; i < n_lines; i++)
        frame = add_frame (frame, lines[styles[style].begins_innermost ? n_lines - 1 - i : i],
                           style, known, arena);
    }

  return frame;
}
