#include "config.h"

#include "ui/inspector/sg-inspector-rows.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/source/sg-frame.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"

/* What the rows of a section are made from. */
typedef struct
{
  SgPage *page;
  SgGraph *graph;
  GPtrArray *subjects;
  gboolean incoming;
  const SgSourcePosition *stack;
} Source;

/* Where a link leads: to a node of the graph on show, or into a subgraph. */
typedef struct
{
  SgPage *page;
  SgGraph *subgraph;
  guint node;
} Link;

static Source *
make_source (SgPage *page, SgGraph *graph)
{
  Source *source = g_new0 (Source, 1);

  source->page = page;
  source->graph = sg_graph_ref (graph);
  source->subjects = g_ptr_array_new ();

  return source;
}

static void
free_source (gpointer data)
{
  Source *source = data;

  sg_graph_unref (source->graph);
  g_ptr_array_unref (source->subjects);
  g_free (source);
}

static void
show_source (SgSection *section, Source *source, SgMakeRowFunc make_row)
{
  sg_section_set_rows (section, source->subjects->len, make_row, source, free_source);
}

static void
link_clicked_cb (GtkButton *button, const Link *link)
{
  /* A row of the last phase may keep the keyboard's focus while the next one loads. */
  if (sg_page_is_loading (link->page))
    return;

  if (link->subgraph != NULL)
    sg_page_push_graph (link->page, link->page, link->subgraph, FALSE, NULL);
  else
    sg_page_go_to (link->page, link->node);
}

static void
free_link (gpointer link, GClosure *closure)
{
  g_free (link);
}

static GtkWidget *
make_link (const char *key, const char *text, const Link *link)
{
  GtkWidget *row = sg_link_row_new (key, text);

  g_signal_connect_data (row, "clicked", G_CALLBACK (link_clicked_cb),
                         g_memdup2 (link, sizeof *link), free_link, 0);

  return row;
}

GtkWidget *
sg_node_row_new (SgPage *page, const SgGraph *graph, const char *key, guint node)
{
  g_autofree char *text = sg_describe_node (graph, node);

  return make_link (key, text, &(Link){ page, NULL, node });
}

static GtkWidget *
make_property_row (guint index, gpointer data)
{
  const Source *source = data;
  const SgProperty *property = source->subjects->pdata[index];
  const SgValue *value = &property->value;
  guint node =
      value->kind == SG_VALUE_NODE ? sg_graph_find_node (source->graph, value->node_id) : SG_NONE;
  g_autofree char *text = NULL;

  if (node != SG_NONE)
    return sg_node_row_new (source->page, source->graph, property->key, node);

  if (value->kind == SG_VALUE_GRAPH)
    {
      guint n_nodes = value->graph->n_nodes;

      text = g_strdup_printf (
          ngettext ("Open subgraph (%'u node)", "Open subgraph (%'u nodes)", n_nodes), n_nodes);
      return make_link (property->key, text, &(Link){ source->page, value->graph });
    }

  /* The frames have a section of their own. */
  if (value->kind == SG_VALUE_POSITION && value->position == source->stack)
    return sg_value_row_new (property->key, _ ("See Source Stack"));

  text = sg_value_to_text (value);

  return sg_text_row_new (property->key, text);
}

void
sg_section_show_properties (SgSection *self,
                            SgPage *page,
                            SgGraph *graph,
                            const SgProperties *properties,
                            const char *filter)
{
  g_autofree char *folded = g_utf8_casefold (filter, -1);
  guint node = sg_page_get_selected_node (page);
  Source *source = make_source (page, graph);

  source->stack = node != SG_NONE ? graph->nodes[node].position : NULL;

  for (guint i = 0; i < properties->n_items; i++)
    {
      const SgProperty *property = &properties->items[i];
      g_autofree char *text = filter[0] != '\0' ? sg_value_to_text (&property->value) : NULL;

      if (text == NULL || sg_filter_matches (folded, property->key) ||
          sg_filter_matches (folded, text))
        g_ptr_array_add (source->subjects, (gpointer) property);
    }

  show_source (self, source, make_property_row);
}

static GtkWidget *
make_edge_row (guint index, gpointer data)
{
  const Source *source = data;
  const SgEdge *edge = source->subjects->pdata[index];
  gboolean is_predecessor =
      source->incoming && edge->kind == SG_EDGE_CONTROL && (edge->flags & SG_EDGE_IS_SUCCESSOR);
  g_autofree char *port = sg_edge_dup_label (edge);

  return sg_node_row_new (source->page, source->graph, is_predecessor ? _ ("predecessor") : port,
                          source->incoming ? edge->from : edge->to);
}

void
sg_section_show_edges (SgSection *self, SgPage *page, SgGraph *graph, guint node, gboolean incoming)
{
  SgIndexes edges =
      incoming ? sg_graph_get_incoming (graph, node) : sg_graph_get_outgoing (graph, node);
  Source *source = make_source (page, graph);

  source->incoming = incoming;
  for (SgEdgeKind kind = 0; kind < SG_N_EDGE_KINDS; kind++)
    for (guint i = 0; i < edges.n_items; i++)
      if (graph->edges[edges.items[i]].kind == kind)
        g_ptr_array_add (source->subjects, (gpointer) &graph->edges[edges.items[i]]);

  show_source (self, source, make_edge_row);
}

static GtkWidget *
make_node_row (guint index, gpointer data)
{
  const Source *source = data;
  const SgNode *node = source->subjects->pdata[index];

  return sg_node_row_new (source->page, source->graph, NULL, node - source->graph->nodes);
}

void
sg_section_show_nodes (SgSection *self, SgPage *page, SgGraph *graph, SgIndexes nodes)
{
  Source *source = make_source (page, graph);

  for (guint i = 0; i < nodes.n_items; i++)
    g_ptr_array_add (source->subjects, (gpointer) &graph->nodes[nodes.items[i]]);

  show_source (self, source, make_node_row);
}

static GtkWidget *
make_frame_row (guint index, gpointer data)
{
  const Source *source = data;
  SgSourcePosition frame = *(const SgSourcePosition *) source->subjects->pdata[index];
  const SgSourceLocation *host = sg_frame_get_host_location (&frame);
  g_autofree char *guest =
      sg_frame_get_guest_location (&frame) != NULL ? sg_frame_describe_line (&frame) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  /* Each frame repeats the guest's locations of all its callers, with their whole paths. */
  if (guest != NULL)
    {
      frame.locations = host;
      frame.n_locations = host != NULL;
      g_string_append_printf (text, "%s · ", guest);
    }

  sg_source_position_append_frame (&frame, text);

  return sg_value_row_new (NULL, text->str);
}

void
sg_section_show_stack (SgSection *self, SgGraph *graph, const SgSourcePosition *position)
{
  Source *source = make_source (NULL, graph);

  for (; position != NULL; position = position->caller)
    g_ptr_array_add (source->subjects, (gpointer) position);

  show_source (self, source, make_frame_row);
}
