#include "config.h"

#include "model/listing/sg-listing-private.h"

#include "model/flow/sg-flow.h"
#include "model/pass/sg-filters.h"
#include "model/source/sg-frame.h"

#define MIN_ID_COLUMNS 5
#define MAX_INDENTED_DEPTH 8

typedef struct
{
  const SgGraph *graph;
  SgSourceFolder *sources;
  const guint8 *visibility;
  SgArena *arena;
  GArray *lines;
  GHashTable *text_of_position;
  GHashTable *text_of_place;
} Builder;

/* The same line of source always gives the same pointer. NULL if no line is known. */
static const char *
describe_frame (Builder *self, const SgSourcePosition *frame)
{
  g_autofree char *line = sg_frame_describe_line (frame);
  g_autofree char *place =
      sg_frame_get_guest_location (frame) != NULL
          ? g_strdup (line)
          : g_strdup_printf ("%s %s", line, frame->method->text[SG_TEXT_SHORT]);
  const char *text = g_hash_table_lookup (self->text_of_place, place);
  g_autofree char *quote = NULL;

  if (text != NULL)
    return text;

  quote = sg_source_folder_read_line (self->sources, frame);
  text = quote != NULL ? sg_arena_printf (self->arena, "// %s: %s", line, quote)
                       : sg_arena_printf (self->arena, "// %s", place);
  g_hash_table_insert (self->text_of_place, g_steal_pointer (&place), (gpointer) text);

  return text;
}

static const char *
describe_source (Builder *self, const SgNode *node)
{
  gpointer text = NULL;

  /* Such nodes serve many lines, and bear the position of whichever came first. */
  if (node->position == NULL || node->category >= SG_NODE_PHI || node->category == SG_NODE_MARKER)
    return NULL;

  if (!g_hash_table_lookup_extended (self->text_of_position, node->position, NULL, &text))
    {
      const SgSourcePosition *frame = sg_frame_choose (node->position);

      text = frame != NULL ? (gpointer) describe_frame (self, frame) : NULL;
      g_hash_table_insert (self->text_of_position, (gpointer) node->position, text);
    }

  return text;
}

static void
add_block (Builder *self, guint block)
{
  const SgFlow *flow = sg_graph_get_flow (self->graph);
  SgIndexes nodes = flow->blocks[block].nodes;
  const char *last_source = NULL;

  if (flow->has_blocks && nodes.n_items > 0)
    g_array_append_vals (self->lines, &(SgLine){ SG_LINE_BLOCK, block }, 1);

  for (guint i = 0; i < nodes.n_items; i++)
    {
      SgValue content =
          sg_dialect_get_lines (self->graph->dialect, &self->graph->nodes[nodes.items[i]]);
      const char *source;

      if (self->visibility[nodes.items[i]] >= SG_VISIBILITY_BYPASSED)
        continue;

      source = describe_source (self, &self->graph->nodes[nodes.items[i]]);
      if (source != NULL && source != last_source)
        {
          g_array_append_vals (self->lines, &(SgLine){ SG_LINE_SOURCE, block, .text = source }, 1);
          last_source = source;
        }
      g_array_append_vals (self->lines,
                           &(SgLine){ SG_LINE_NODE, block, .nodes = { &nodes.items[i], 1 } }, 1);
      for (guint k = 0; k < content.n_items; k++)
        g_array_append_vals (self->lines,
                             &(SgLine){ SG_LINE_CONTENT, block, .nodes = { &nodes.items[i], 1 },
                                        .text = content.items[k].string },
                             1);
    }
}

SgListing *
sg_listing_new (SgGraph *graph, const SgListingOptions *options)
{
  const SgFlow *flow = sg_graph_get_flow (graph);
  g_autoptr (SgReduction) reduction = sg_reduction_new (graph);
  g_autoptr (SgArena) arena = sg_arena_new ();
  g_autoptr (GHashTable) text_of_position = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) text_of_place =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Builder builder = {
    .graph = graph,
    .sources = options->sources,
    .arena = arena,
    .lines = g_array_new (FALSE, FALSE, sizeof (SgLine)),
    .text_of_position = text_of_position,
    .text_of_place = text_of_place,
  };
  SgListing *self;

  sg_reduction_pin (reduction, options->pinned);
  sg_filters_apply ((options->hides_state ? SG_FILTER_HIDE_STATE : 0) |
                        (options->hides_debug ? SG_FILTER_HIDE_DEBUG : 0),
                    reduction);
  builder.visibility = reduction->visibility;

  for (guint rank = 0; rank < flow->n_blocks; rank++)
    add_block (&builder, flow->order[rank]);

  self = sg_listing_new_for_lines (graph, builder.lines, arena);
  self->flags = options->hides_state ? SG_TEXT_HIDES_STATE : 0;

  return self;
}

static guint
count_columns (int number)
{
  guint n_columns = 1 + (number < 0);

  while ((number /= 10) != 0)
    n_columns++;

  return n_columns;
}

SgListing *
sg_listing_new_for_lines (SgGraph *graph, GArray *lines, SgArena *arena)
{
  SgListing *self = g_atomic_rc_box_new0 (SgListing);
  guint *line_of_node = sg_arena_new0 (arena, guint, graph->n_nodes);

  self->graph = sg_graph_ref (graph);
  self->arena = sg_arena_ref (arena);
  self->n_lines = lines->len;
  self->lines = (SgLine *) g_array_free (lines, FALSE);
  self->line_of_node = line_of_node;

  self->id_columns = MIN_ID_COLUMNS;
  for (guint node = 0; node < graph->n_nodes; node++)
    {
      line_of_node[node] = SG_NONE;
      self->id_columns = MAX (self->id_columns, count_columns (graph->nodes[node].id));
    }

  for (guint line = 0; line < self->n_lines; line++)
    for (guint i = 0; i < self->lines[line].nodes.n_items; i++)
      if (self->lines[line].kind != SG_LINE_CONTENT)
        line_of_node[self->lines[line].nodes.items[i]] = line;

  return self;
}

SgListing *
sg_listing_ref (SgListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sg_listing_clear (gpointer data)
{
  SgListing *self = data;

  g_free ((gpointer) self->lines);
  sg_arena_unref (self->arena);
  sg_graph_unref (self->graph);
}

void
sg_listing_unref (SgListing *self)
{
  g_atomic_rc_box_release_full (self, sg_listing_clear);
}

void
sg_listing_write_line (const SgListing *self, guint index, SgLineText *text)
{
  const SgLine *line = &self->lines[index];

  sg_line_text_reset (text);
  switch (line->kind)
    {
    case SG_LINE_BLOCK:
      sg_line_text_add_block (text, self->graph, line->block);
      break;
    case SG_LINE_SOURCE:
      sg_line_text_add (text, SG_SPAN_ASIDE, line->text);
      break;
    case SG_LINE_NODE:
      sg_line_text_add_node (text, self->graph, line->nodes.items[0]);
      break;
    case SG_LINE_CONTENT:
      sg_line_text_add (text, SG_SPAN_OPERATION, line->text);
      break;
    case SG_LINE_METHOD:
      sg_line_text_add (text, SG_SPAN_HEADING, line->text);
      break;
    case SG_LINE_BYTECODE:
      sg_line_text_add (text, SG_SPAN_ASIDE, sg_arena_printf (text->arena, "%d: ", line->bci));
      sg_line_text_add (text, SG_SPAN_OPERATION, line->text);
      if (line->nodes.n_items > 0)
        sg_line_text_add (text, SG_SPAN_ASIDE, "  ⇒");
      sg_line_text_add_links (text, self->graph, line->nodes);
      break;
    }
}

guint
sg_listing_get_indent (const SgListing *self, guint index)
{
  const SgLine *line = &self->lines[index];
  guint depth = line->block != SG_NONE
                    ? sg_flow_get_block_depth (sg_graph_get_flow (self->graph), line->block)
                    : 0;
  guint indent = 2 * MIN (depth, MAX_INDENTED_DEPTH);

  switch (line->kind)
    {
    case SG_LINE_NODE:
      return indent + self->id_columns -
             count_columns (self->graph->nodes[line->nodes.items[0]].id);
    case SG_LINE_SOURCE:
      return indent + self->id_columns + 1;
    case SG_LINE_CONTENT:
      return indent + self->id_columns + 3;
    case SG_LINE_BYTECODE:
      return MIN_ID_COLUMNS - MIN (count_columns (line->bci), MIN_ID_COLUMNS);
    default:
      return indent;
    }
}
