#include "config.h"

#include "layout/export/sg-export-private.h"

#include "layout/export/sg-diagram.h"
#include "util/sg-text.h"

/* Graphviz's scanner refuses a quoted string of 16 KB, so a long one is written as a sum. */
#define MAX_RUN 4000

/* Graphviz expands backslashes and entities in labels. @newline is how a line ends. */
static void
write_label (FILE *stream, const char *text, const char *newline)
{
  guint run = 0;

  fputs ("label=\"", stream);

  for (const char *at = text; *at != '\0'; at++, run++)
    {
      if (*at == '\n' && run > MAX_RUN)
        {
          fputs ("\" + \"", stream);
          run = 0;
        }

      if (*at == '\n')
        fputs (newline, stream);
      else if (*at == '&')
        fputs ("&amp;", stream);
      else if (*at == '"' || *at == '\\')
        fprintf (stream, "\\%c", *at);
      else
        fputc (*at, stream);
    }

  fputc ('"', stream);
}

static void
write_node (FILE *stream, const SgDiagramNode *node)
{
  g_autofree char *text = g_strconcat (node->text->str, node->is_list ? "\n" : "", NULL);

  fprintf (stream, "  %s [", node->name);
  write_label (stream, text, node->is_list ? "\\l" : "\\n");
  fprintf (
      stream, ", fillcolor=\"#%06x\", color=\"#%06x\", fontcolor=\"#%06x\", style=\"%s%s\"];\n",
      node->look.fill, node->look.border, node->look.text,
      node->look.is_round ? "filled,rounded" : "filled", node->look.is_dashed ? ",dashed" : "");
}

static void
write_edge (FILE *stream, const SgDiagramEdge *edge)
{
  static const char *const styles[] = { "solid", "dashed", "dotted" };
  g_autoptr (GString) width = g_string_new (NULL);

  sg_text_append_coordinate (width, edge->look.width);
  fprintf (stream, "  %s -> %s [color=\"#%06x\", penwidth=%s, style=%s", edge->from->name,
           edge->to->name, edge->look.color, width->str, styles[edge->look.dash]);

  if (edge->look.has_diamond)
    fputs (", arrowhead=diamond", stream);
  if (edge->is_undirected)
    fputs (", dir=none", stream);
  if (edge->is_back)
    fputs (", constraint=false", stream);
  if (edge->caption != NULL)
    {
      fputs (", tail", stream);
      write_label (stream, edge->caption, "");
    }

  fputs ("];\n", stream);
}

gboolean
sg_export_dot (const SgExport *self, GError **error)
{
  g_autoptr (SgDiagram) diagram = sg_diagram_new (self->scene, self->style);
  const SgPalette *palette = &self->style->palette;

  fprintf (self->stream,
           "digraph {\n"
           "  graph [bgcolor=\"#%06x\", fontcolor=\"#%06x\", fontname=\"sans-serif\"];\n"
           "  node [shape=box, height=0.3, fontsize=11, fontname=\"sans-serif\"];\n"
           "  edge [arrowsize=0.6, fontsize=9, fontcolor=\"#%06x\", fontname=\"sans-serif\"];\n",
           palette->background, palette->muted_text, palette->muted_text);

  for (guint i = 0; i < diagram->nodes->len; i++)
    {
      const SgDiagramNode *node = diagram->nodes->pdata[i];

      if (node->opens_frame)
        {
          fprintf (self->stream, "  subgraph cluster_%u { color=\"#%06x\"; ", node->frame,
                   palette->frame_border);
          write_label (self->stream, self->scene->items[node->frame].label, "");
          fputs (";\n", self->stream);
        }

      write_node (self->stream, node);
      if (node->closes_frame)
        fputs ("  }\n", self->stream);
    }

  for (guint i = 0; i < diagram->edges->len; i++)
    write_edge (self->stream, &g_array_index (diagram->edges, SgDiagramEdge, i));

  fputs ("}\n", self->stream);

  return TRUE;
}
