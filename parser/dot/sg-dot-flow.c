/* The habits of the compilers that write their control flow as DOT. */

#include "config.h"

#include <string.h>

#include "parser/dot/sg-dot-private.h"

/* Several functions share a graph, and each numbers its blocks from 0. */
#define IDS_PER_FUNCTION 1000
#define MAX_FUNCTIONS 1000000
#define MAX_MATCHED_LENGTH 1000

/* The first group of @pattern that takes part in a match, or NULL. */
static char *
match (GRegex **regex, const char *pattern, const char *text)
{
  g_autoptr (GMatchInfo) info = NULL;

  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_RAW, 0, NULL));

  if (!g_regex_match_full (*regex, text, (gssize) strnlen (text, MAX_MATCHED_LENGTH), 0, 0, &info,
                           NULL))
    return NULL;

  return g_match_info_fetch (info, g_match_info_get_match_count (info) - 1);
}

SgDotProducer
sg_dot_find_producer (const SgDotOutline *outline)
{
  static GRegex *mir_block;
  const char *name = outline->graph.name;
  const char *first = outline->nodes->len > 0 ? sg_dot_object_at (outline->nodes, 0)->name : "";
  g_autofree char *mir = match (&mir_block, "^bb(?:_|\\d+__\\d+_)\\d+$", first);

  if (!outline->is_directed)
    return SG_DOT_BY_ANYONE;
  if (g_str_has_prefix (first, "fn_") && strstr (first, "_basic_block_") != NULL)
    return SG_DOT_BY_GCC;
  if (g_str_equal (name, "supergraph"))
    return SG_DOT_BY_GCC_ANALYZER;
  if (strstr (name, "CFG for '") != NULL || g_str_has_prefix (name, "Region Graph"))
    return SG_DOT_BY_LLVM;
  if (g_str_equal (first, "legend_merge_src"))
    return SG_DOT_BY_SPIRV_CFG;

  return mir != NULL ? SG_DOT_BY_RUSTC : SG_DOT_BY_ANYONE;
}

static guint64
read_number_after (const char *text, const char *mark)
{
  const char *at = g_strrstr (text, mark);

  return at != NULL ? g_ascii_strtoull (at + strlen (mark), NULL, 10) : G_MAXUINT64;
}

int
sg_dot_read_id (SgDotProducer producer, const char *name)
{
  const char *digits = name + strcspn (name, "0123456789");
  guint64 function, block;

  if (producer == SG_DOT_BY_GCC || (producer == SG_DOT_BY_RUSTC && strstr (name, "__") != NULL))
    {
      function = read_number_after (name, producer == SG_DOT_BY_GCC ? "fn_" : "_");
      block = read_number_after (name, producer == SG_DOT_BY_GCC ? "_" : "bb");
      return function < MAX_FUNCTIONS && block < IDS_PER_FUNCTION
                 ? (int) (function * IDS_PER_FUNCTION + block)
                 : -1;
    }

  return g_ascii_string_to_unsigned (digits, 10, 0, G_MAXINT / 2, &block, NULL) ? (int) block : -1;
}

/* “COUNT:1073741824<bb 3>:”; in RTL, the first instruction stands in place of “<bb 3>:”. */
static const char *
take_gcc_name (const char *name, GPtrArray *lines, SgArena *arena)
{
  guint64 number = read_number_after (name, "_");
  const char *first = lines->len > 0 ? lines->pdata[0] : "";

  if (number < 2 && lines->len == 1)
    return g_ptr_array_remove_index (lines, 0);

  if (g_str_has_prefix (first, "COUNT:"))
    lines->pdata[0] = (gpointer) (first += strspn (first, "COUNT:0123456789"));
  if (lines->len > 0 && (*first == '\0' || g_str_has_prefix (first, "<bb ")))
    g_ptr_array_remove_index (lines, 0);

  return sg_arena_printf (arena, "bb %" G_GUINT64_FORMAT, number);
}

/* LLVM breaks long lines with “...”, and says the name of a numbered block twice. */
static const char *
take_llvm_name (GPtrArray *lines, SgArena *arena)
{
  const char *first = g_ptr_array_remove_index (lines, 0);
  const char *name =
      sg_arena_add_text (arena, first, strlen (first) - g_str_has_suffix (first, ":"));
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_kept = 0;

  if (lines->len > 0 && first[0] == '%' && g_str_equal (lines->pdata[0], first + 1))
    g_ptr_array_remove_index (lines, 0);

  for (guint i = 0; i < lines->len; i++)
    {
      const char *part = lines->pdata[i];

      g_string_append (line, part + (line->len > 0                   ? strlen ("...")
                                     : g_str_has_prefix (part, "  ") ? strlen ("  ")
                                                                     : 0));
      if (i + 1 < lines->len && g_str_has_prefix (lines->pdata[i + 1], "..."))
        continue;

      lines->pdata[n_kept++] = (gpointer) sg_arena_strdup (arena, line->str);
      g_string_truncate (line, 0);
    }

  g_ptr_array_set_size (lines, (int) n_kept);
  return name;
}

const char *
sg_dot_take_block_name (SgDotProducer producer, const char *name, GPtrArray *lines, SgArena *arena)
{
  const char *first;

  if (producer == SG_DOT_BY_GCC)
    return take_gcc_name (name, lines, arena);
  if (lines->len == 0 || producer == SG_DOT_BY_GCC_ANALYZER)
    return name;
  if (producer == SG_DOT_BY_LLVM)
    return take_llvm_name (lines, arena);

  first = g_ptr_array_remove_index (lines, 0);
  if (!g_ascii_isdigit (first[0]))
    return first;

  return sg_arena_printf (arena, "%s%s", producer == SG_DOT_BY_RUSTC ? "bb" : "%", first);
}

const SgSourcePosition *
sg_dot_find_position (const GPtrArray *lines, const char *function, SgArena *arena)
{
  static GRegex *place_first;

  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *place =
          match (&place_first, "^\\[([^]]+:\\d{1,9}):\\d+(?: discrim \\d+)?\\] ", lines->pdata[i]);
      SgSymbol method = { { function, function, function } };
      SgSourceLocation location = { .start_offset = -1, .end_offset = -1 };
      SgSourcePosition position = { .bci = -1, .n_locations = 1 };

      if (place == NULL)
        continue;

      location.uri = sg_arena_add_text (arena, place, strrchr (place, ':') - place);
      location.line = (int) read_number_after (place, ":");
      position.method = sg_arena_memdup (arena, &method, sizeof method);
      position.locations = sg_arena_memdup (arena, &location, sizeof location);
      return sg_arena_memdup (arena, &position, sizeof position);
    }

  return NULL;
}

char *
sg_dot_dup_callee (const SgValue *lines, guint index)
{
  static GRegex *llvm_or_gcc, *mir;
  const char *line = lines->items[index].string;
  char *callee = match (
      &llvm_or_gcc,
      "\\b(?:call|invoke) [^@]*?(?:@(?!llvm\\.(?:dbg|lifetime))([-\\w.$]+)|(%[\\w.]+))\\(|"
      "\\bcall \\[`([\\w.$]+)'|"
      "^(?:\\[[^]]*\\] )?(?:[^#=]+ = )?(?!(?:if|switch|return) )([A-Za-z_][\\w.:~]*(?:\\(D\\))?) \\(.*\\);",
      line);

  /* A block of MIR ends in a terminator, and the only one that assigns is a call. */
  if (callee == NULL && index + 1 == lines->n_items && !g_str_has_suffix (line, ";"))
    callee = match (&mir, "^[_(]\\S* = ([<\\w].*?)\\((?:move |copy |const |_\\d|\\))", line);

  return callee;
}

static gboolean
is_control (const SgGraph *graph, guint edge)
{
  return graph->edges[edge].kind == SG_EDGE_CONTROL;
}

static guint
count_control (const SgGraph *graph, SgIndexes edges)
{
  guint n = 0;

  for (guint i = 0; i < edges.n_items; i++)
    n += is_control (graph, edges.items[i]);

  return n;
}

/* An edge leads back if it ends on the path by which a depth-first search came to it. */
static void
mark_loops (SgGraph *graph)
{
  enum
  {
    UNSEEN,
    ON_PATH,
    DONE
  };
  g_autofree guint8 *states = g_new0 (guint8, graph->n_nodes);
  g_autofree guint *n_followed = g_new0 (guint, graph->n_nodes);
  g_autofree guint *path = g_new (guint, graph->n_nodes);

  for (guint i = 0; i < 2 * graph->n_nodes; i++)
    {
      guint root = i % graph->n_nodes, depth = 0;

      if (states[root] == UNSEEN &&
          (i != root || !(graph->nodes[root].flags & SG_NODE_HAS_PREDECESSOR)))
        path[depth++] = root;

      while (depth > 0)
        {
          guint node = path[depth - 1];
          SgIndexes exits = sg_graph_get_outgoing (graph, node);
          SgEdge *edge;

          states[node] = n_followed[node] < exits.n_items ? ON_PATH : DONE;
          if (states[node] == DONE)
            {
              depth--;
              continue;
            }

          edge = (SgEdge *) &graph->edges[exits.items[n_followed[node]++]];
          if (edge->kind == SG_EDGE_CONTROL && states[edge->to] == UNSEEN)
            path[depth++] = edge->to;
          else if (edge->kind == SG_EDGE_CONTROL && states[edge->to] == ON_PATH)
            {
              edge->flags |= SG_EDGE_IS_BACK;
              ((SgNode *) &graph->nodes[edge->to])->flags |= SG_NODE_IS_LOOP_HEADER;
            }
        }
    }
}

/* GCC colours a branch by its outcome, unless it leads back. */
static void
complete_outcomes (SgGraph *graph, SgIndexes exits)
{
  for (guint i = 0; exits.n_items == 2 && i < 2; i++)
    {
      SgEdge *edge = (SgEdge *) &graph->edges[exits.items[i]];
      const char *other = graph->edges[exits.items[1 - i]].caption;

      if (edge->caption == NULL && other != NULL && edge->kind == SG_EDGE_CONTROL)
        edge->port = edge->caption = g_str_equal (other, "true") ? "false" : "true";
    }
}

static gboolean
has_call (const SgValue *lines)
{
  for (guint i = 0; i < lines->n_items; i++)
    {
      g_autofree char *callee = sg_dot_dup_callee (lines, i);

      if (callee != NULL)
        return TRUE;
    }

  return FALSE;
}

/* Any other block that nothing leads to is dead. */
static gboolean
may_begin_function (const SgNode *node, guint index, guint n_exits, SgDotProducer producer)
{
  switch (producer)
    {
    case SG_DOT_BY_GCC:
      return g_str_equal (node->name, "ENTRY");
    case SG_DOT_BY_RUSTC:
      return g_str_equal (node->name, "bb0");
    case SG_DOT_BY_LLVM:
      return index == 0;
    default:
      return n_exits > 0;
    }
}

void
sg_dot_classify_blocks (SgGraph *graph, SgDotProducer producer)
{
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      SgNode *node = (SgNode *) &graph->nodes[i];
      SgValue lines = sg_dialect_get_lines (graph->dialect, node);
      guint n_entries = count_control (graph, sg_graph_get_incoming (graph, i));
      guint n_exits = count_control (graph, sg_graph_get_outgoing (graph, i));
      gboolean calls = has_call (&lines);

      if (n_exits > 1 && !(calls && producer == SG_DOT_BY_RUSTC))
        node->category = SG_NODE_CONTROL;
      else if (calls)
        node->category = SG_NODE_CALL;
      else
        node->category = n_entries == 0 || n_exits == 0 ? SG_NODE_MARKER : SG_NODE_EFFECT;

      if (n_entries > 0)
        node->flags |= SG_NODE_HAS_PREDECESSOR;
      if (n_entries == 0 && may_begin_function (node, i, n_exits, producer))
        node->flags |= SG_NODE_IS_START;

      if (producer != SG_DOT_BY_GCC)
        continue;

      complete_outcomes (graph, sg_graph_get_outgoing (graph, i));
      if (lines.n_items == 0 && n_entries == 1 && n_exits == 1)
        node->flags |= SG_NODE_IS_TRIVIAL;
    }

  mark_loops (graph);
}
