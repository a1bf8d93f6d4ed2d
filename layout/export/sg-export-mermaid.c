#include "config.h"

#include "layout/export/sg-export-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "layout/export/sg-diagram.h"

/* The defaults of Mermaid's maxEdges and maxTextSize, beyond which it draws only an error. */
#define MAX_EDGES 500
#define MAX_CHARACTERS 50000

/* Mermaid reads labels as HTML and Markdown, so what could mean something becomes an entity. */
static void
append_label (GString *out, const char *text)
{
  g_string_append_c (out, '"');

  for (const char *at = text; *at != '\0'; at++)
    if (*at == '\n')
      g_string_append (out, "<br>");
    else if (strchr ("\"#$%&*:;<>\\_`|[]{}", *at) != NULL)
      g_string_append_printf (out, "#%d;", *at);
    else
      g_string_append_c (out, *at);

  g_string_append (out, text[0] == '\0' ? " \"" : "\"");
}

/* Returns the index of a look among @styles, of which there are few, adding it if it is new. */
static guint
find_class (GPtrArray *styles, const SgNodeLook *look)
{
  g_autofree char *style =
      g_strdup_printf ("fill:#%06x,stroke:#%06x,color:#%06x%s", look->fill, look->border,
                       look->text, look->is_dashed ? ",stroke-dasharray:4 2" : "");
  guint index;

  if (g_ptr_array_find_with_equal_func (styles, style, g_str_equal, &index))
    return index;

  g_ptr_array_add (styles, g_steal_pointer (&style));
  return styles->len - 1;
}

static void
append_nodes (GString *out, const SgScene *scene, const GPtrArray *nodes)
{
  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < nodes->len; i++)
    {
      const SgDiagramNode *node = nodes->pdata[i];

      if (node->opens_frame)
        {
          g_string_append_printf (out, "  subgraph f%u[", node->frame);
          append_label (out, scene->items[node->frame].label);
          g_string_append (out, "]\n");
        }

      g_string_append_printf (out, "  %s%s", node->name, node->look.is_round ? "([" : "[");
      append_label (out, node->text->str);
      g_string_append_printf (out, "%s:::s%u\n", node->look.is_round ? "])" : "]",
                              find_class (styles, &node->look));
      if (node->closes_frame)
        g_string_append (out, "  end\n");
    }

  for (guint i = 0; i < styles->len; i++)
    g_string_append_printf (out, "  classDef s%u %s\n", i, (char *) styles->pdata[i]);
}

static void
append_edge (GString *out, const SgDiagramEdge *edge)
{
  const char *line = edge->look.dash != SG_DASH_NONE ? (edge->is_undirected ? "-.-" : "-.->")
                     : edge->look.width >= 2.5       ? (edge->is_undirected ? "===" : "==>")
                                                     : (edge->is_undirected ? "---" : "-->");

  g_string_append_printf (out, "  %s %s", edge->from->name, line);

  if (edge->caption != NULL)
    {
      g_string_append_c (out, '|');
      append_label (out, edge->caption);
      g_string_append_c (out, '|');
    }

  g_string_append_printf (out, " %s\n", edge->to->name);
}

/* Edges have no classes, but one statement can list all those of a colour. */
static void
append_link_styles (GString *out, const SgDiagramEdge *edges, guint n_edges)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  for (guint first = 0; first < n_edges; first++)
    {
      SgColor color = edges[first].look.color;

      if (!g_hash_table_add (done, GUINT_TO_POINTER (color)))
        continue;

      g_string_append_printf (out, "  linkStyle %u", first);
      for (guint i = first + 1; i < n_edges; i++)
        if (edges[i].look.color == color)
          g_string_append_printf (out, ",%u", i);
      g_string_append_printf (out, " stroke:#%06x\n", color);
    }
}

/* As JavaScript counts: in UTF-16. */
static guint
count_characters (const char *text)
{
  guint count = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    count += g_utf8_get_char (text) > G_MAXUINT16 ? 2 : 1;

  return count;
}

static char *
describe_excess (guint n_edges, guint n_characters)
{
  if (n_edges > MAX_EDGES && n_characters > MAX_CHARACTERS)
    /* Translators: “maxEdges” and “maxTextSize” are settings, and are not translated. */
    return g_strdup_printf (_ ("Mermaid will not draw this unless its maxEdges is raised to %u and "
                               "its maxTextSize to %u"),
                            n_edges, n_characters);

  if (n_edges > MAX_EDGES || n_characters > MAX_CHARACTERS)
    /* Translators: the name of a setting, and a number. */
    return g_strdup_printf (_ ("Mermaid will not draw this unless its %s is raised to %u"),
                            n_edges > MAX_EDGES ? "maxEdges" : "maxTextSize",
                            n_edges > MAX_EDGES ? n_edges : n_characters);

  return NULL;
}

gboolean
sg_export_mermaid (const SgExport *self, GError **error)
{
  g_autoptr (SgDiagram) diagram = sg_diagram_new (self->scene, self->style);
  const SgDiagramEdge *edges = (SgDiagramEdge *) diagram->edges->data;
  g_autoptr (GString) out = g_string_new ("flowchart TD\n");

  append_nodes (out, self->scene, diagram->nodes);
  for (guint i = 0; i < diagram->edges->len; i++)
    append_edge (out, &edges[i]);
  append_link_styles (out, edges, diagram->edges->len);

  if (self->notice != NULL)
    *self->notice = describe_excess (diagram->edges->len, count_characters (out->str));

  fputs (out->str, self->stream);
  return TRUE;
}
