#include "config.h"

#include "layout/export/sg-export-private.h"

#include <string.h>

#include "layout/export/sg-diagram.h"

/* Mermaid reads labels as HTML and Markdown, so what could mean something becomes an entity. */
static void
write_label (FILE *stream, const char *text)
{
  fputc ('"', stream);

  for (const char *at = text; *at != '\0'; at++)
    if (*at == '\n')
      fputs ("<br>", stream);
    else if (strchr ("\"#$%&*:;<>\\_`|[]{}", *at) != NULL)
      fprintf (stream, "#%d;", *at);
    else
      fputc (*at, stream);

  fputs (text[0] == '\0' ? " \"" : "\"", stream);
}

static void
write_node (FILE *stream, const SgDiagramNode *node)
{
  fprintf (stream, "  %s%s", node->name, node->look.is_round ? "([" : "[");
  write_label (stream, node->text->str);
  fprintf (stream, "%s\n  style %s fill:#%06x,stroke:#%06x,color:#%06x%s\n",
           node->look.is_round ? "])" : "]", node->name, node->look.fill, node->look.border,
           node->look.text, node->look.is_dashed ? ",stroke-dasharray:4 2" : "");
}

static void
write_edge (FILE *stream, const SgDiagramEdge *edge, guint number)
{
  fprintf (stream, "  %s %s", edge->from->name,
           edge->look.dash != SG_DASH_NONE ? "-.->"
           : edge->look.width >= 2.5       ? "==>"
                                           : "-->");

  if (edge->caption != NULL)
    {
      fputc ('|', stream);
      write_label (stream, edge->caption);
      fputc ('|', stream);
    }

  fprintf (stream, " %s\n  linkStyle %u stroke:#%06x\n", edge->to->name, number, edge->look.color);
}

gboolean
sg_export_mermaid (const SgExport *self, GError **error)
{
  g_autoptr (SgDiagram) diagram = sg_diagram_new (self->scene, self->style);

  fputs ("flowchart TD\n", self->stream);

  for (guint i = 0; i < diagram->nodes->len; i++)
    {
      const SgDiagramNode *node = diagram->nodes->pdata[i];

      if (node->opens_frame)
        {
          fprintf (self->stream, "  subgraph f%u[", node->frame);
          write_label (self->stream, self->scene->items[node->frame].label);
          fputs ("]\n", self->stream);
        }

      write_node (self->stream, node);
      if (node->closes_frame)
        fputs ("  end\n", self->stream);
    }

  for (guint i = 0; i < diagram->edges->len; i++)
    write_edge (self->stream, &g_array_index (diagram->edges, SgDiagramEdge, i), i);

  return TRUE;
}
