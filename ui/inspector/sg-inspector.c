#include "config.h"

#include "ui/inspector/sg-inspector.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-widgets.h"
#include "ui/inspector/sg-inspector-rows.h"
#include "ui/inspector/sg-summary-view.h"
#include "ui/page/sg-scene-provider.h"
#include "util/sg-text.h"

#define MAX_HEADING_CHARS 300

/* Lists of nodes come before the properties, and must leave those in sight. */
#define FIRST_NODES 5
#define FIRST_FRAMES 6

struct _SgInspector
{
  SgPageWidget parent_instance;

  SgPage *shown_page; /* weak; the one that the rows are of */

  GtkWidget *content;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkSearchEntry *filter;
  GtkBox *top_slot;
  GtkBox *end_slot;
  GtkWidget *summary;
  GtkExpander *expander;
  SgSection *selected;
  SgSection *facts;
  SgSection *members;
  SgSection *inputs;
  SgSection *uses;
  SgSection *properties;
  SgSection *group_properties;
  SgSection *stack;
  GtkWidget *no_match;
};

G_DEFINE_FINAL_TYPE (SgInspector, sg_inspector, SG_TYPE_PAGE_WIDGET)

static void
set_heading (SgInspector *self, const char *title, const char *subtitle)
{
  g_autofree char *title_line = sg_text_to_line (title, MAX_HEADING_CHARS);
  g_autofree char *subtitle_line = sg_text_to_line (subtitle, MAX_HEADING_CHARS);

  gtk_label_set_text (self->title, title_line);
  gtk_label_set_text (self->subtitle, subtitle_line);
}

static void
add_fact (SgInspector *self, const char *key, const char *text)
{
  if (text != NULL)
    sg_section_append (self->facts, sg_value_row_new (key, text));
}

static void
show_members (SgInspector *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  SgScene *scene = sg_scene_provider_get_current_scene (sg_page_get_scene_provider (page));
  const SgItem *item =
      scene != NULL ? sg_scene_get_node_item (scene, sg_page_get_selected_node (page)) : NULL;
  g_autofree char *title = NULL;

  sg_section_clear (self->members);
  if (item == NULL || item->merged == NULL)
    return;

  if (item->fold != NULL)
    /* Translators: %s is the name of a folded method, loop or module. */
    title = g_strdup_printf (_ ("Folded in %s (%'u)"), item->label, item->merged->members.n_items);
  else
    title = g_strdup_printf (_ ("Nodes in This Box (%'u)"), item->merged->members.n_items);
  sg_section_set_title (self->members, title);
  sg_section_show_nodes (self->members, page, scene->graph, item->merged->members);
}

static void
show_node (SgInspector *self, SgGraph *graph, guint index)
{
  const SgNode *node = &graph->nodes[index];
  guint n_selected = sg_page_get_selection (sg_page_widget_get_page (self)).n_items;
  g_autoptr (SgArena) arena = sg_arena_new ();
  const char *label = sg_dialect_label_node (graph->dialect, node, arena).name;
  g_autofree char *title = sg_describe_node (graph, index);
  g_autofree char *block =
      node->block != SG_NONE ? g_strdup_printf ("B%d", graph->blocks[node->block].id) : NULL;
  g_autofree char *several = g_strdup_printf (
      ngettext ("The last of %'u selected node", "The last of %'u selected nodes", n_selected),
      n_selected);

  set_heading (self, title,
               n_selected > 1 ? several
                              : sg_dialect_get_category_title (graph->dialect, node->category));
  if (!g_str_equal (label, node->name))
    add_fact (self, _ ("Name"), node->name);
  add_fact (self, _ ("Class"), node->class_name);
  if (g_strcmp0 (node->detail, node->class_name) != 0)
    add_fact (self, _ ("Detail"), node->detail);
  if (!graph->dialect->is_dataflow)
    add_fact (self, _ ("Predecessor"),
              (node->flags & SG_NODE_HAS_PREDECESSOR) ? _ ("Has a predecessor") : _ ("None"));
  add_fact (self, _ ("Block"), block);

  if (n_selected > 1)
    sg_section_show_nodes (self->selected, sg_page_widget_get_page (self), graph,
                           sg_page_get_selection (sg_page_widget_get_page (self)));
  sg_section_show_edges (self->inputs, sg_page_widget_get_page (self), graph, index, TRUE);
  sg_section_show_edges (self->uses, sg_page_widget_get_page (self), graph, index, FALSE);
  sg_section_show_stack (self->stack, graph, node->position);
}

static void
show_edge (SgInspector *self, const SgGraph *graph, const SgEdge *edge)
{
  g_autofree char *port = sg_edge_dup_label (edge);

  set_heading (self, port, _ ("Edge"));
  sg_section_append (
      self->facts, sg_node_row_new (sg_page_widget_get_page (self), graph, _ ("From"), edge->from));
  sg_section_append (self->facts,
                     sg_node_row_new (sg_page_widget_get_page (self), graph, _ ("To"), edge->to));
  add_fact (self, _ ("Kind"), sg_describe_edge_kind (edge->kind));
  add_fact (self, _ ("Type"), edge->type);
  add_fact (self, _ ("Caption"), edge->caption);
  add_fact (self, _ ("Loop"), (edge->flags & SG_EDGE_IS_BACK) ? _ ("Back edge") : NULL);
}

static void
show_graph (SgInspector *self, const SgGraph *graph)
{
  g_autofree char *nodes = sg_describe_node_count (graph->n_nodes);
  g_autofree char *edges = sg_describe_edge_count (graph->n_edges);
  g_autofree char *counts = g_strdup_printf ("%s · %s", nodes, edges);
  g_autofree char *number =
      g_strdup_printf ("%u", sg_page_get_entry (sg_page_widget_get_page (self))->graph_index);

  set_heading (self, graph->title, counts);

  /* These are not true of a subgraph, a called graph or a diff. */
  if (graph != sg_page_get_entry_graph (sg_page_widget_get_page (self)))
    return;

  add_fact (self, _ ("File"),
            sg_document_get_name (sg_page_get_document (sg_page_widget_get_page (self))));
  add_fact (self, _ ("Graph number"), number);
}

static void
show_properties (SgInspector *self)
{
  SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));
  SgGraph *group = sg_page_get_group (sg_page_widget_get_page (self));
  guint node = sg_page_get_selected_node (sg_page_widget_get_page (self));
  gboolean has_edge = sg_page_get_selected_edge (sg_page_widget_get_page (self)) != SG_NONE;
  g_autofree char *filter = sg_text_trim (gtk_editable_get_text (GTK_EDITABLE (self->filter)));
  gboolean shows_summary = graph != NULL && node == SG_NONE && !has_edge && filter[0] == '\0';
  gboolean can_tuck = shows_summary && graph->dialect->summarize != NULL;

  gtk_widget_set_visible (self->summary, shows_summary);
  gtk_widget_set_visible (GTK_WIDGET (self->expander), can_tuck);
  sg_section_clear (self->properties);
  sg_section_clear (self->group_properties);
  gtk_widget_set_visible (self->no_match, FALSE);
  if (can_tuck && !gtk_expander_get_expanded (self->expander))
    return;

  if (graph != NULL && !has_edge)
    sg_section_show_properties (
        self->properties, sg_page_widget_get_page (self), graph,
        node != SG_NONE ? &graph->nodes[node].properties : &graph->properties, filter);
  if (graph != NULL && group != NULL && !has_edge && node == SG_NONE)
    sg_section_show_properties (self->group_properties, sg_page_widget_get_page (self), group,
                                &group->properties, filter);

  gtk_widget_set_visible (self->no_match,
                          filter[0] != '\0' && !has_edge &&
                              !gtk_widget_get_visible (GTK_WIDGET (self->properties)) &&
                              !gtk_widget_get_visible (GTK_WIDGET (self->group_properties)));
}

static void
update (SgPageWidget *widget)
{
  SgInspector *self = SG_INSPECTOR (widget);
  SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));
  guint node = sg_page_get_selected_node (sg_page_widget_get_page (self));
  guint edge = sg_page_get_selected_edge (sg_page_widget_get_page (self));

  /* While the next phase loads, the last one's rows stay, but must not act. */
  gtk_widget_set_can_target (self->content, graph != NULL);
  gtk_widget_set_can_focus (self->content, graph != NULL);
  if (sg_page_is_loading (sg_page_widget_get_page (self)) &&
      sg_page_widget_get_page (self) == self->shown_page)
    return;

  g_set_weak_pointer (&self->shown_page, sg_page_widget_get_page (self));
  sg_section_clear (self->selected);
  sg_section_clear (self->facts);
  sg_section_clear (self->inputs);
  sg_section_clear (self->uses);
  sg_section_clear (self->stack);
  show_members (self);
  show_properties (self);

  if (graph == NULL)
    set_heading (self, "", "");
  else if (node != SG_NONE)
    show_node (self, graph, node);
  else if (edge != SG_NONE)
    show_edge (self, graph, &graph->edges[edge]);
  else
    show_graph (self, graph);
}

GtkBox *
sg_inspector_get_slot (SgInspector *self, GtkPackType side)
{
  g_return_val_if_fail (SG_IS_INSPECTOR (self), NULL);

  return side == GTK_PACK_START ? self->top_slot : self->end_slot;
}

static void
sg_inspector_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), SG_TYPE_INSPECTOR);
  g_clear_weak_pointer (&SG_INSPECTOR (object)->shown_page);

  G_OBJECT_CLASS (sg_inspector_parent_class)->dispose (object);
}

static void
sg_inspector_class_init (SgInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_inspector_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = update;

  g_type_ensure (SG_TYPE_SECTION);
  g_type_ensure (SG_TYPE_SUMMARY_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("inspector/sg-inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgInspector, content);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, title);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, filter);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, top_slot);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, end_slot);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, facts);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, summary);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, expander);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, selected);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, members);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, inputs);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, uses);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, properties);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, group_properties);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, SgInspector, no_match);
  gtk_widget_class_bind_template_callback (widget_class, show_properties);
}

static void
sg_inspector_init (SgInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_section_set_first_page (self->selected, FIRST_NODES);
  sg_section_set_first_page (self->members, FIRST_NODES);
  sg_section_set_first_page (self->stack, FIRST_FRAMES);
  sg_section_set_title (self->selected, _ ("Selected"));
  sg_section_set_title (self->inputs, _ ("Inputs"));
  sg_section_set_title (self->uses, _ ("Uses"));
  sg_section_set_title (self->properties, _ ("Properties"));
  sg_section_set_title (self->group_properties, _ ("Group Properties"));
  sg_section_set_title (self->stack, _ ("Source Stack"));

  sg_connect_page (self, SG_TYPE_PAGE, "selection-changed", update, self);
  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", show_members, self);
}
