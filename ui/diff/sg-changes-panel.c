#include "config.h"

#include "ui/diff/sg-changes-panel.h"

#include <glib/gi18n.h>

#include "model/diff/sg-changes.h"
#include "model/diff/sg-sides.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "ui/diff/sg-diff-options.h"
#include "ui/diff/sg-link.h"
#include "ui/diff/sg-status-look.h"
#include "ui/page/sg-scene-provider.h"
#include "ui/window/sg-window.h"
#include "util/sg-text.h"

#define MAX_TITLE_LENGTH 200

struct _SgChangesPanel
{
  SgPageWidget parent_instance;

  GtkWidget *baseline_button;
  GtkLabel *baseline;
  GtkLabel *summary;
  GtkWidget *divergence_button;
  GtkMenuButton *options_button;
  SgWalkList *list;

  SgDiffUnion *both;
  GPtrArray *notes; /* the first rows, which are about the graphs as a whole */
  GArray *nodes;
};

G_DEFINE_FINAL_TYPE (SgChangesPanel, sg_changes_panel, SG_TYPE_PAGE_WIDGET)

static SgComparison *
get_comparison (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_COMPARISON);
}

/* NULL unless the panel is about two linked pages, and not about a diff within one. */
static SgLink *
get_link (SgChangesPanel *self)
{
  SgLink *link = sg_page_get_link (sg_page_widget_get_page (self));

  return sg_link_is_comparing (link) && !sg_comparison_is_active (get_comparison (self)) ? link
                                                                                         : NULL;
}

/* The change itself if there is one, and otherwise what has changed. */
static char *
summarize_changes (const SgDiff *diff, guint node)
{
  g_autoptr (GArray) changes = sg_changes_in_diff (diff, node);
  g_autoptr (GString) keys = g_string_new (NULL);

  if (changes->len == 1)
    return sg_change_to_line (&g_array_index (changes, SgChange, 0));

  for (guint i = 0; i < changes->len && keys->len < MAX_TITLE_LENGTH; i++)
    g_string_append_printf (keys, "%s%s", i > 0 ? ", " : "",
                            g_array_index (changes, SgChange, i).key);

  return sg_text_to_line (keys->str, MAX_TITLE_LENGTH);
}

static SgWalkRow
describe_node (const SgDiffUnion *both, guint node)
{
  SgDiffStatus status = both->node_statuses[node];
  SgStatusLook look = sg_status_get_look (status);

  return (SgWalkRow){
    .sign = look.sign,
    .sign_style = look.css_class,
    .text = sg_describe_node (both->graph, node),
    .detail =
        status == SG_DIFF_CHANGED ? summarize_changes (both->diff, node) : g_strdup (look.word),
  };
}

static SgWalkRow
describe_row (gpointer owner, guint row)
{
  SgChangesPanel *self = owner;
  SgStatusLook look = sg_status_get_look (SG_DIFF_CHANGED);

  if (row >= self->notes->len)
    return describe_node (self->both, g_array_index (self->nodes, guint, row - self->notes->len));

  if (row < self->both->diff->unread->len)
    return (SgWalkRow){ .sign = "?",
                        .sign_style = look.css_class,
                        .text = g_strdup (_ ("Not compared")),
                        .detail = g_strdup (self->notes->pdata[row]) };

  return (SgWalkRow){ .sign = look.sign,
                      .sign_style = look.css_class,
                      .text = g_strdup (_ ("Graph")),
                      .detail = g_strdup (self->notes->pdata[row]) };
}

static void
list_notes (SgChangesPanel *self)
{
  const SgDiff *diff = self->both->diff;
  g_autoptr (GArray) changes = diff->properties_differ ? sg_changes_of_graphs (diff) : NULL;

  for (guint i = 0; i < diff->unread->len; i++)
    g_ptr_array_add (self->notes, sg_text_to_line (diff->unread->pdata[i], MAX_TITLE_LENGTH));
  for (guint i = 0; changes != NULL && i < changes->len; i++)
    g_ptr_array_add (self->notes, sg_change_to_line (&g_array_index (changes, SgChange, i)));
}

/* A node of the union as one of linked pages has it, or SG_NONE. */
static guint
find_on_side (const SgDiffUnion *both, guint node, SgSide side)
{
  if (side == SG_OLD)
    return both->old_nodes[node];

  return both->node_statuses[node] != SG_DIFF_REMOVED ? node : SG_NONE;
}

static void
go_to_linked (SgChangesPanel *self, guint node)
{
  SgTab *tab = sg_window_get_tab (SG_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  SgSide side = sg_tab_get_current (tab);
  SgPage *page;

  if (find_on_side (self->both, node, side) == SG_NONE)
    side = !side;

  page = sg_tab_get_page (tab, side);
  sg_tab_set_current (tab, side);
  if (self->both != NULL && sg_page_get_graph (page) == self->both->diff->graphs[side])
    sg_page_go_to (page, find_on_side (self->both, node, side));
}

static void
chosen_cb (SgChangesPanel *self, guint row)
{
  SgPage *page = sg_page_widget_get_page (self);
  guint node;

  if (row < self->notes->len)
    return;

  node = g_array_index (self->nodes, guint, row - self->notes->len);
  if (sg_page_get_graph (page) == self->both->graph)
    sg_page_go_to (page, node);
  else if (get_link (self) != NULL)
    go_to_linked (self, node);
}

/* Removals first. States come last, since they mostly follow from the rest. */
static void
list_nodes (SgChangesPanel *self)
{
  static const SgDiffStatus order[] = { SG_DIFF_REMOVED, SG_DIFF_ADDED, SG_DIFF_CHANGED };
  const SgGraph *graph = self->both->graph;

  for (int is_state = FALSE; is_state <= TRUE; is_state++)
    for (guint s = 0; s < G_N_ELEMENTS (order); s++)
      for (guint i = 0; i < graph->n_nodes; i++)
        if (self->both->node_statuses[i] == order[s] &&
            (graph->nodes[i].category == SG_NODE_STATE) == is_state)
          g_array_append_val (self->nodes, i);
}

static void
show_baseline (SgChangesPanel *self)
{
  SgPage *page = sg_page_widget_get_page (self);
  SgEntryRef sides[] = { sg_comparison_get_baseline (get_comparison (self)),
                         sg_page_get_shown (page) };
  const SgEntry *entry = sides[SG_OLD].entry;
  g_autofree char *name = entry == NULL                 ? g_strdup (_ ("Previous Phase"))
                          : sides[SG_NEW].entry == NULL ? g_strdup (entry->title)
                                                        : sg_sides_describe (sides, SG_OLD);
  g_autofree char *title = sg_text_to_line (name, MAX_TITLE_LENGTH);
  g_autofree char *place =
      entry != NULL ? sg_describe_compilation (sides[SG_OLD].document, entry) : NULL;

  gtk_label_set_text (self->baseline, title);
  sg_widget_set_tooltip (GTK_WIDGET (self->baseline), place);
}

static void
list_changes (SgChangesPanel *self, SgDiffUnion *both)
{
  g_autofree char *summary = both != NULL ? sg_diff_summarize (both->diff) : NULL;

  g_clear_pointer (&self->both, sg_diff_union_unref);
  g_ptr_array_set_size (self->notes, 0);
  g_array_set_size (self->nodes, 0);
  if (both != NULL)
    {
      self->both = sg_diff_union_ref (both);
      list_notes (self);
      list_nodes (self);
    }

  gtk_label_set_text (self->summary, summary != NULL ? summary : "");
  sg_walk_list_resize (self->list, 0, self->notes->len + self->nodes->len);
}

static void
comparison_changed_cb (SgChangesPanel *self)
{
  SgLink *link = get_link (self);
  const SgLinkMatch *match = link != NULL ? sg_link_get_match (link) : NULL;
  SgDiffUnion *both = match != NULL ? match->both : sg_comparison_get_union (get_comparison (self));

  /* Another tool has matched the sides, and has a panel of its own. */
  if (match != NULL && both == NULL)
    link = NULL;

  /* The list keeps its place when the user goes to the other side. */
  if (both != self->both)
    list_changes (self, both);

  show_baseline (self);
  gtk_widget_set_visible (self->baseline_button, link == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          link != NULL || sg_comparison_is_active (get_comparison (self)));
  sg_walk_list_set_placeholder (
      self->list,
      both != NULL
          ? _ ("The two graphs are the same. Step to another phase, or choose another graph in the outline.")
      : link != NULL ? sg_link_explain (link)
                     : sg_comparison_explain (get_comparison (self)));
}

void
sg_changes_panel_step (SgChangesPanel *self, int direction)
{
  g_return_if_fail (SG_IS_CHANGES_PANEL (self));

  sg_walk_list_step (self->list, direction, 0);
}

static void
focus_side (SgChangesPanel *self, SgPage *page)
{
  SgSide side = sg_link_get_side (sg_page_get_link (page));
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->nodes->len; i++)
    {
      guint node = find_on_side (self->both, g_array_index (self->nodes, guint, i), side);

      if (node != SG_NONE)
        g_array_append_val (nodes, node);
    }

  if (sg_page_get_graph (page) == self->both->diff->graphs[side])
    sg_scene_provider_set_focus (sg_page_get_scene_provider (page),
                                 (SgIndexes){ (const guint *) nodes->data, nodes->len });
}

void
sg_changes_panel_focus (SgChangesPanel *self)
{
  SgPage *page = sg_page_widget_get_page (self);

  g_return_if_fail (SG_IS_CHANGES_PANEL (self) && self->both != NULL);

  if (get_link (self) != NULL)
    {
      focus_side (self, page);
      focus_side (self, sg_link_get_other_page (get_link (self)));
    }
  else
    {
      sg_scene_provider_set_focus (
          sg_page_get_scene_provider (page),
          (SgIndexes){ (const guint *) self->nodes->data, self->nodes->len });
    }
}

static void
sg_changes_panel_dispose (GObject *object)
{
  SgChangesPanel *self = SG_CHANGES_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_CHANGES_PANEL);
  g_clear_pointer (&self->both, sg_diff_union_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->nodes, g_array_unref);

  G_OBJECT_CLASS (sg_changes_panel_parent_class)->dispose (object);
}

static void
sg_changes_panel_page_changed (SgPageWidget *widget)
{
  SgChangesPanel *self = SG_CHANGES_PANEL (widget);

  gtk_menu_button_popdown (self->options_button);
  comparison_changed_cb (self);
}

static void
sg_changes_panel_class_init (SgChangesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_changes_panel_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_changes_panel_page_changed;

  g_type_ensure (SG_TYPE_DIFF_OPTIONS);
  g_type_ensure (SG_TYPE_WALK_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("diff/sg-changes-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, baseline_button);
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, baseline);
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, divergence_button);
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, options_button);
  gtk_widget_class_bind_template_child (widget_class, SgChangesPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
}

static void
sg_changes_panel_init (SgChangesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  sg_walk_list_set_source (self->list, describe_row, self);

  sg_connect_page (self, SG_TYPE_COMPARISON, "changed", comparison_changed_cb, self);
  sg_connect_page (self, SG_TYPE_LINK, "changed", comparison_changed_cb, self);
  sg_bind_page (self, SG_TYPE_COMPARISON, "can-find-divergence", self->divergence_button, "visible",
                G_BINDING_DEFAULT);
}
