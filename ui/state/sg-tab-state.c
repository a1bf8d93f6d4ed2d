#include "config.h"

#include "ui/state/sg-tab-state.h"

#include <math.h>

#include "model/notes/sg-state.h"
#include "ui/color/sg-colorizer.h"
#include "ui/common/sg-widgets.h"
#include "ui/diff/sg-comparison.h"
#include "ui/executor/sg-runner.h"
#include "ui/notes/sg-annotator.h"
#include "ui/search/sg-search.h"

#define MAX_TABS 100

/* The zoom, the id of a node near the middle, and the way from it to the middle. A node is a better
 * landmark than a point, since a layout depends on those before it. */
#define VIEW_TYPE "(didd)"

/* The tools that have state. */
static const struct
{
  const char *key;
  GType (*get_type) (void);
} tools[] = {
  { "colour", sg_colorizer_get_type },
  { "comparison", sg_comparison_get_type },
  { "run", sg_runner_get_type },
  { "search", sg_search_get_type },
};

/* A view that waits for its canvas to have a picture. */
typedef struct
{
  SgCanvas *canvas;
  SgPage *page; /* the canvas's */
  const SgEntry *entry;
  GVariant *view;
  guint idle_id;
} AwaitedView;

static void
free_awaited_view (gpointer data)
{
  AwaitedView *self = data;

  g_clear_handle_id (&self->idle_id, g_source_remove);
  g_object_unref (self->page);
  g_variant_unref (self->view);
  g_free (self);
}

static AwaitedView *
get_awaited_view (SgCanvas *canvas)
{
  AwaitedView *self = g_object_get_data (G_OBJECT (canvas), "sg-awaited-view");

  return self != NULL && self->entry == sg_page_get_entry (self->page) ? self : NULL;
}

static gboolean
apply_view_cb (gpointer user_data)
{
  AwaitedView *self = user_data;
  const SgScene *scene = sg_page_get_scene (self->page);
  const SgItem *landmark;
  SgPoint way;
  double zoom;
  int id;

  self->idle_id = 0;
  if (scene == NULL || gtk_widget_get_width (GTK_WIDGET (self->canvas)) == 0)
    return G_SOURCE_REMOVE;

  g_variant_get (self->view, VIEW_TYPE, &zoom, &id, &way.x, &way.y);
  landmark = sg_scene_get_node_item (scene, sg_graph_find_node (scene->graph, id));
  if (self->entry == sg_page_get_entry (self->page) && landmark != NULL &&
      isfinite (zoom + way.x + way.y))
    {
      sg_canvas_set_zoom (self->canvas, zoom);
      sg_canvas_centre_on (self->canvas,
                           (SgPoint){ landmark->rect.x + way.x, landmark->rect.y + way.y });
    }

  g_object_set_data (G_OBJECT (self->canvas), "sg-awaited-view", NULL);
  return G_SOURCE_REMOVE;
}

/* Not at once: the canvas is still framing its picture. */
static void
viewport_changed_cb (SgCanvas *canvas)
{
  AwaitedView *self = get_awaited_view (canvas);

  if (self != NULL && self->idle_id == 0)
    self->idle_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, apply_view_cb, self, NULL);
}

static void
restore_view (SgTab *tab, guint index, GVariant *state)
{
  SgCanvas *canvas = sg_graph_view_get_canvas (sg_tab_get_view (tab, index));
  SgPage *page = sg_tab_get_page (tab, index);
  AwaitedView awaited = { canvas, page, sg_page_get_entry (page),
                          g_variant_lookup_value (state, "view", G_VARIANT_TYPE (VIEW_TYPE)) };

  if (awaited.view == NULL)
    return;

  g_object_ref (page);
  g_object_set_data_full (G_OBJECT (canvas), "sg-awaited-view",
                          g_memdup2 (&awaited, sizeof awaited), free_awaited_view);
  g_signal_connect (canvas, "viewport-changed", G_CALLBACK (viewport_changed_cb), NULL);
}

static const SgItem *
find_landmark (const SgScene *scene, SgPoint middle)
{
  const SgItem *nearest = NULL;
  double shortest = INFINITY;

  for (guint i = 0; i < scene->n_items; i++)
    {
      const SgItem *item = &scene->items[i];
      double distance = fabs (item->rect.x - middle.x) + fabs (item->rect.y - middle.y);

      if (distance < shortest && (item->kind == SG_ITEM_BODY || item->kind == SG_ITEM_ROW))
        {
          nearest = item;
          shortest = distance;
        }
    }

  return nearest;
}

static void
save_view (SgCanvas *canvas, SgPage *page, GVariantDict *state)
{
  const SgScene *scene = sg_page_get_scene (page);
  SgRect area = sg_canvas_get_visible_area (canvas);
  SgPoint middle = sg_rect_get_middle (&area);
  const SgItem *landmark = scene != NULL && gtk_widget_get_width (GTK_WIDGET (canvas)) > 0
                               ? find_landmark (scene, middle)
                               : NULL;

  if (get_awaited_view (canvas) != NULL)
    g_variant_dict_insert_value (state, "view", get_awaited_view (canvas)->view);
  else if (landmark != NULL)
    g_variant_dict_insert (state, "view", VIEW_TYPE, sg_canvas_get_zoom (canvas),
                           scene->graph->nodes[landmark->node].id,
                           round (middle.x - landmark->rect.x),
                           round (middle.y - landmark->rect.y));
}

static GVariant *
save_page (SgTab *tab, guint index)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  SgPage *page = sg_tab_get_page (tab, index);

  sg_page_save (page, state);
  save_view (sg_graph_view_get_canvas (sg_tab_get_view (tab, index)), page, state);
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    g_variant_dict_insert_value (state, tools[i].key,
                                 sg_tool_save (sg_page_get_tool (page, tools[i].get_type ())));

  return g_variant_dict_end (state);
}

/* Before any widget shows the page, so that each starts from what was restored. */
static SgPage *
restore_page (SgWorkspace *workspace, GVariant *state)
{
  g_autoptr (SgPage) page = sg_page_new (workspace);

  sg_page_set_asleep (page, TRUE);
  if (!sg_page_restore (page, state))
    return NULL;

  sg_page_get_tool (page, SG_TYPE_ANNOTATOR);
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      g_autoptr (GVariant) own = sg_state_get_array (state, tools[i].key, "a{sv}");

      sg_tool_restore (sg_page_get_tool (page, tools[i].get_type ()), own);
    }

  return g_steal_pointer (&page);
}

static gboolean
is_empty (SgTab *tab)
{
  for (guint i = 0; i < sg_tab_get_n_pages (tab); i++)
    if (sg_page_get_entry (sg_tab_get_page (tab, i)) != NULL)
      return FALSE;

  return TRUE;
}

static GVariant *
save_tab (SgTab *tab, gboolean is_shown)
{
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);
  GVariantBuilder pages;

  g_variant_builder_init (&pages, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < sg_tab_get_n_pages (tab); i++)
    g_variant_builder_add_value (&pages, save_page (tab, i));

  g_variant_dict_insert_value (state, "pages", g_variant_builder_end (&pages));
  g_variant_dict_insert (state, "shown", "b", is_shown);
  g_variant_dict_insert (state, "current", "u", sg_tab_get_current (tab));
  g_variant_dict_insert (state, "linked", "b", sg_tab_is_linked (tab));
  return g_variant_dict_end (state);
}

static SgTab *
restore_tab (SgWindow *window, GVariant *state)
{
  g_autoptr (GVariant) pages = sg_state_get_array (state, "pages", "aa{sv}");
  gboolean is_linked;
  SgTab *tab = NULL;
  guint current;

  for (gsize i = 0; i < MIN (g_variant_n_children (pages), SG_MAX_TAB_PAGES); i++)
    {
      g_autoptr (GVariant) own = g_variant_get_child_value (pages, i);
      g_autoptr (SgPage) page = restore_page (sg_window_get_workspace (window), own);

      if (page == NULL)
        continue;

      if (tab == NULL)
        tab = sg_window_add_tab (window, page);
      else
        sg_tab_split (tab, page);
      restore_view (tab, sg_tab_get_n_pages (tab) - 1, own);
    }

  if (tab == NULL || sg_tab_get_n_pages (tab) == 1)
    return tab;

  if (g_variant_lookup (state, "current", "u", &current))
    sg_tab_set_current (tab, current != 0);
  if (g_variant_lookup (state, "linked", "b", &is_linked))
    sg_tab_set_linked (tab, is_linked);
  return tab;
}

GVariant *
sg_window_save_tabs (SgWindow *window)
{
  g_autoptr (GPtrArray) tabs = sg_window_list_tabs (window);
  GVariantBuilder state;

  g_variant_builder_init (&state, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < tabs->len; i++)
    if (!is_empty (tabs->pdata[i]))
      g_variant_builder_add_value (
          &state, save_tab (tabs->pdata[i], tabs->pdata[i] == sg_window_get_tab (window)));

  return g_variant_builder_end (&state);
}

guint
sg_window_restore_tabs (SgWindow *window, GVariant *state)
{
  g_autoptr (GPtrArray) before = sg_window_list_tabs (window);
  SgTab *shown = NULL;
  guint n_added = 0;

  for (gsize i = 0; i < MIN (g_variant_n_children (state), MAX_TABS); i++)
    {
      g_autoptr (GVariant) own = g_variant_get_child_value (state, i);
      SgTab *tab = restore_tab (window, own);
      gboolean is_shown = FALSE;

      g_variant_lookup (own, "shown", "b", &is_shown);
      n_added += tab != NULL;
      if (tab != NULL && (is_shown || shown == NULL))
        shown = tab;
    }

  if (shown == NULL)
    return 0;

  sg_window_select_tab (window, shown);
  for (guint i = 0; i < before->len; i++)
    if (is_empty (before->pdata[i]))
      sg_window_close_tab (window, before->pdata[i]);

  gtk_widget_grab_focus (GTK_WIDGET (shown));
  return n_added;
}
