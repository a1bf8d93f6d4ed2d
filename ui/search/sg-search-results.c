#include "config.h"

#include "ui/search/sg-search-results.h"

#include <glib/gi18n.h>

#include "ui/common/sg-describe.h"
#include "ui/common/sg-walk-list.h"
#include "ui/common/sg-widgets.h"
#include "ui/rules/sg-rules-panel.h"
#include "ui/search/sg-search-bar.h"
#include "ui/search/sg-search.h"
#include "util/sg-text.h"

#define MAX_TITLE_LENGTH 200

struct _SgSearchResults
{
  SgPageWidget parent_instance;

  SgWalkList *list;
  GtkWidget *tools;
  GtkMenuButton *rule_button;

  GArray *starts; /* the row of each group's heading, and then the number of rows */
};

G_DEFINE_FINAL_TYPE (SgSearchResults, sg_search_results, SG_TYPE_PAGE_WIDGET)

static SgSearch *
get_search (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SEARCH);
}

static guint
get_start (SgSearchResults *self, guint group)
{
  return g_array_index (self->starts, guint, group);
}

/* Sets @hit to NULL for the heading. */
static const SgHitGroup *
find_row (SgSearchResults *self, guint row, const SgHit **hit)
{
  guint low = 0, high = self->starts->len - 1;
  const SgHitGroup *group;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      *(get_start (self, middle) <= row ? &low : &high) = middle;
    }

  group = sg_search_get_groups (get_search (self))->pdata[low];
  *hit = row > get_start (self, low) ? &group->hits[row - get_start (self, low) - 1] : NULL;
  return group;
}

static char *
describe_count (const SgHitGroup *group)
{
  if (group->n_listed < group->n_hits)
    /* Translators: a number of search hits, and how many of them the list shows. */
    return g_strdup_printf (ngettext ("%u hit, %u listed", "%u hits, %u listed", group->n_hits),
                            group->n_hits, group->n_listed);

  return g_strdup_printf (ngettext ("%u hit", "%u hits", group->n_hits), group->n_hits);
}

/* Takes @text. */
static void
add_detail (SgWalkRow *row, char *text)
{
  g_autofree char *before = row->detail;

  row->detail = g_strjoin (" · ", before, text, NULL);
  g_free (text);
}

static SgWalkRow
describe_row (gpointer owner, guint row)
{
  SgSearchResults *self = owner;
  const SgHit *hit;
  const SgHitGroup *group = find_row (self, row, &hit);
  SgWalkRow heading = { .is_heading = TRUE };

  if (hit != NULL)
    return (SgWalkRow){ .text = g_strdup (hit->text), .detail = g_strdup (hit->detail) };

  heading.text =
      sg_text_to_line (group->shared != NULL ? group->shared : group->title, MAX_TITLE_LENGTH);
  heading.detail = describe_count (group);
  if (group->shared != NULL && group->entry != NULL)
    add_detail (&heading, sg_text_to_line (group->title, MAX_TITLE_LENGTH));
  if (sg_search_get_scope (get_search (self)) == SG_SEARCH_EVERYTHING)
    add_detail (&heading, sg_describe_compilation (group->document, group->entry));

  return heading;
}

static void
select_group (SgPage *page, const SgHitGroup *group)
{
  g_autofree guint *nodes = g_new (guint, group->n_listed);

  for (guint i = 0; i < group->n_listed; i++)
    nodes[i] = sg_graph_find_node (sg_page_get_graph (page), group->hits[i].id);

  sg_page_select_nodes (page, nodes, group->n_listed);
}

static void
chosen_cb (SgSearchResults *self, guint row)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgHit *hit;
  const SgHitGroup *group = find_row (self, row, &hit);

  if (hit != NULL && group->entry == NULL)
    sg_page_go_to (page, sg_graph_find_node (sg_page_get_graph (page), hit->id));
  else if (hit != NULL)
    sg_page_show_node (page, group->document, group->entry, hit->id);
  else if (group->entry == NULL ||
           (group->entry == sg_page_get_entry (page) && sg_page_get_graph (page) != NULL &&
            sg_page_get_graph_owner (page) == NULL))
    select_group (page, group);
  else
    sg_page_show (page, group->document, group->entry);
}

static const char *
explain_emptiness (SgSearch *search)
{
  if (!sg_search_has_query (search))
    return _ (
        "Search for text, a node id, or terms such as class=LoadField, stamp~^i32 and relativeFrequency>100. Combine them with “and”, “or” and “not”.");
  if (sg_search_get_n_hits_anywhere (search) > 0 && sg_search_get_n_hits (search) == 0)
    return _ ("No hits in this graph. The phases that have some are marked in the strip above.");
  if (sg_search_is_busy (search))
    return _ ("Searching…");
  return _ (
      "No hits. Plain text is sought in names and classes; any~TEXT looks in every property.");
}

static void
search_changed_cb (SgSearchResults *self, guint n_kept)
{
  GPtrArray *groups = sg_search_get_groups (get_search (self));
  guint n_rows = get_start (self, n_kept);

  g_array_set_size (self->starts, n_kept + 1);
  for (guint i = n_kept; i < groups->len; i++)
    {
      n_rows += 1 + ((SgHitGroup *) groups->pdata[i])->n_listed;
      g_array_append_val (self->starts, n_rows);
    }

  gtk_widget_set_visible (self->tools, n_rows > 0);
  sg_walk_list_set_placeholder (self->list, explain_emptiness (get_search (self)));
  sg_walk_list_resize (self->list, get_start (self, n_kept), n_rows);
}

/* The walk begins with the graph on show. */
static void
step (SgSearchResults *self, int direction)
{
  const SgEntry *shown = sg_page_get_entry (sg_page_widget_get_page (self));
  GPtrArray *groups = sg_search_get_groups (get_search (self));
  guint start = 0;

  for (guint i = groups->len; i-- > 0;)
    if (((SgHitGroup *) groups->pdata[i])->entry == shown)
      start = get_start (self, i);

  sg_walk_list_step (self->list, direction, start);
}

static void
next_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step (self, 1);
}

static void
previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step (self, -1);
}

static void
select_hits_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SgIndexes hits = sg_search_get_shown_hits (get_search (self));

  sg_page_select_nodes (sg_page_widget_get_page (self), hits.items, hits.n_items);
}

static void
focus_hits_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sg_scene_provider_set_focus (sg_page_get_scene_provider (sg_page_widget_get_page (self)),
                               sg_search_get_shown_hits (get_search (self)));
}

static void
update_actions (SgWindow *window)
{
  guint n_hits = sg_search_get_shown_hits (sg_window_get_tool (window, SG_TYPE_SEARCH)).n_items;

  sg_window_enable (window, "select-hits", n_hits > 0);
  sg_window_enable (window, "focus-hits",
                    n_hits > 0 &&
                        !sg_scene_provider_is_off (sg_window_get_scene_provider (window)));
}

static void
searched_cb (GtkWidget *self)
{
  sg_window_show_panel (SG_WINDOW (gtk_widget_get_root (self)), self);
}

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  sg_search_bar_open (bar);
}

void
sg_search_install (SgWindow *window)
{
  static const GActionEntry entries[] = {
    { "next-hit", next_cb },
    { "previous-hit", previous_cb },
    { "select-hits", select_hits_cb },
    { "focus-hits", focus_hits_cb },
  };
  static const GActionEntry open = { "search", open_cb };
  static const SgShortcut shortcuts[] = {
    { "win.search", "<Control>f slash", N_ ("Search") },
    { "win.next-hit", "<Control>g", N_ ("Next hit") },
    { "win.previous-hit", "<Control><Shift>g", N_ ("Previous hit") },
  };
  GtkWidget *self = g_object_new (SG_TYPE_SEARCH_RESULTS, NULL);
  GtkWidget *bar = g_object_new (SG_TYPE_SEARCH_BAR, NULL);
  GtkWidget *button = sg_icon_button_new ("system-search-symbolic", _ ("Search"));

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &open, 1, bar);
  sg_window_add_page_property (window, "group-hits", SG_TYPE_SEARCH, "grouping");
  sg_connect_page (window, SG_TYPE_SEARCH, "changed", update_actions, window);
  sg_connect_page (window, SG_TYPE_PAGE, "notify::presentation", update_actions, window);
  g_signal_connect (window, "notify::page", G_CALLBACK (update_actions), NULL);
  update_actions (window);
  sg_window_bind_enabled (window, "search", SG_TYPE_PAGE, "has-entry");
  sg_window_add_shortcuts (window, _ ("Search and Compare"), shortcuts, G_N_ELEMENTS (shortcuts));

  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.search");
  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  sg_connect (bar, "searched", searched_cb, self);

  sg_window_add (window, SG_SLOT_HEADER_END, button);
  sg_window_add (window, SG_SLOT_ABOVE_CANVAS, bar);
  sg_window_add_panel (window, self, _ ("Results"));
}

static void
sg_search_results_dispose (GObject *object)
{
  SgSearchResults *self = SG_SEARCH_RESULTS (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_SEARCH_RESULTS);
  g_clear_pointer (&self->starts, g_array_unref);

  G_OBJECT_CLASS (sg_search_results_parent_class)->dispose (object);
}

static void
sg_search_results_page_changed (SgPageWidget *widget)
{
  search_changed_cb (SG_SEARCH_RESULTS (widget), 0);
}

static void
sg_search_results_class_init (SgSearchResultsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_search_results_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_search_results_page_changed;

  g_type_ensure (SG_TYPE_WALK_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("search/sg-search-results.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgSearchResults, list);
  gtk_widget_class_bind_template_child (widget_class, SgSearchResults, tools);
  gtk_widget_class_bind_template_child (widget_class, SgSearchResults, rule_button);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
}

static void
sg_search_results_init (SgSearchResults *self)
{
  g_autoptr (GMenuModel) rules = sg_rules_menu_new ("win.rule-for-search");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->rule_button, rules);

  self->starts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  sg_walk_list_set_source (self->list, describe_row, self);

  sg_connect_page (self, SG_TYPE_SEARCH, "changed", search_changed_cb, self);
  sg_bind_page (self, SG_TYPE_SEARCH, "active", self, "visible", G_BINDING_DEFAULT);
}
