#include "config.h"

#include "ui/outline/sg-outline.h"

#include "model/diff/sg-phases.h"
#include "ui/common/sg-widgets.h"
#include "ui/outline/sg-outline-model.h"
#include "ui/outline/sg-outline-row.h"
#include "ui/phases/sg-phase-list.h"
#include "ui/workspace/sg-opener.h"

struct _SgOutline
{
  SgPageWidget parent_instance;

  SgOutlineModel *model;
  GtkSelectionModel *selection;
  gboolean is_quiet;   /* the selection is changing, but not to choose a graph */
  gboolean is_lagging; /* the graph on show has no row yet */

  GtkSearchEntry *filter;
  GtkListView *list;
  GtkWidget *no_match;
  GtkWidget *menu;
};

G_DEFINE_FINAL_TYPE (SgOutline, sg_outline, SG_TYPE_PAGE_WIDGET)

static void
select_quietly (SgOutline *self, guint position)
{
  self->is_quiet = TRUE;
  if (position != SG_NONE)
    gtk_selection_model_select_item (self->selection, position, TRUE);
  else
    gtk_selection_model_unselect_all (self->selection);
  self->is_quiet = FALSE;
}

/* Rows may have come and gone while the outline was hidden. */
static void
mapped_cb (SgOutline *self)
{
  g_autoptr (GtkBitset) selected =
      self->selection != NULL ? gtk_selection_model_get_selection (self->selection) : NULL;

  if (selected != NULL)
    sg_list_scroll_to (GTK_WIDGET (self->list), gtk_bitset_get_minimum (selected));
}

static void
select_shown_graph (SgOutline *self)
{
  const SgEntry *entry = sg_page_get_entry (sg_page_widget_get_page (self));
  SgOutlineItem *item =
      entry != NULL ? sg_outline_model_find_item (
                          self->model, sg_page_get_document (sg_page_widget_get_page (self)), entry)
                    : NULL;
  guint position = item != NULL ? sg_outline_model_uncover (self->model, item) : SG_NONE;

  self->is_lagging = entry != NULL && item == NULL;
  select_quietly (self, position);
  sg_list_scroll_to (GTK_WIDGET (self->list), position);
}

/* A phase is dumped after its subphases, and so looks idle when they have done its work. */
static gboolean
has_busy_subphase (SgPhaseList *list, guint index)
{
  const SgEntry *const *entries = (const SgEntry *const *) sg_phase_list_get_entries (list)->pdata;
  SgDocument *document = sg_phase_list_get_document (list);

  if (sg_phases_read_name (document, entries[index]).is_subphase)
    return FALSE;

  for (guint i = index; i-- > 0;)
    {
      if (entries[i]->parent != entries[index]->parent)
        continue;
      if (!sg_phases_read_name (document, entries[i]).is_subphase)
        break;
      if (!sg_phase_list_is_unchanged (list, i))
        return TRUE;
    }

  return FALSE;
}

static void
mark_unchanged (SgOutline *self)
{
  SgPhaseList *list = sg_page_widget_get_tool (self, SG_TYPE_PHASE_LIST);
  GPtrArray *phases = sg_phase_list_get_entries (list);

  for (guint i = 0; i < phases->len; i++)
    {
      SgOutlineItem *item = sg_outline_model_find_item (
          self->model, sg_phase_list_get_document (list), phases->pdata[i]);

      if (item != NULL && !item->is_unchanged && sg_phase_list_is_unchanged (list, i) &&
          !has_busy_subphase (list, i))
        {
          item->is_unchanged = TRUE;
          sg_outline_item_changed (item);
        }
    }
}

static void
grown_cb (SgOutline *self)
{
  mark_unchanged (self);
  if (self->is_lagging)
    select_shown_graph (self);
}

static void
rows_changed_cb (SgOutline *self)
{
  gtk_widget_set_visible (self->no_match,
                          g_list_model_get_n_items (G_LIST_MODEL (self->model)) == 0 &&
                              gtk_editable_get_text (GTK_EDITABLE (self->filter))[0] != '\0');
}

/* Not a new reference. NULL unless exactly one row is selected. */
static SgOutlineItem *
get_lone_selection (SgOutline *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  g_autoptr (SgOutlineItem) item = NULL;

  if (gtk_bitset_get_size (selected) == 1)
    item = g_list_model_get_item (G_LIST_MODEL (self->model), gtk_bitset_get_minimum (selected));

  return item;
}

static void
selection_changed_cb (SgOutline *self)
{
  const SgOutlineItem *item = get_lone_selection (self);

  if (!self->is_quiet && item != NULL && item->children == NULL)
    sg_page_show (sg_page_widget_get_page (self), item->document, item->entry);
}

static void
filter_changed_cb (SgOutline *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->filter));

  /* Refilling the list with a selection in it would look at every row. */
  select_quietly (self, SG_NONE);
  sg_outline_model_set_filter (self->model, text);
  select_shown_graph (self);
  rows_changed_cb (self);
}

static void
filter_activated_cb (SgOutline *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->model)); i++)
    {
      g_autoptr (SgOutlineItem) item = g_list_model_get_item (G_LIST_MODEL (self->model), i);

      if (item->children == NULL)
        {
          sg_page_show (sg_page_widget_get_page (self), item->document, item->entry);
          break;
        }
    }

  gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD);
}

static void
filter_stopped_cb (SgOutline *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->filter), "");
}

static void
row_clicked_cb (GtkListItem *list_item, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *row = gtk_list_item_get_child (list_item);
  SgOutline *self = SG_OUTLINE (gtk_widget_get_ancestor (row, SG_TYPE_OUTLINE));
  SgOutlineItem *item = gtk_list_item_get_item (list_item);
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  if (item == NULL)
    return;

  if (button == GDK_BUTTON_SECONDARY)
    {
      if (!gtk_list_item_get_selected (list_item))
        select_quietly (self, gtk_list_item_get_position (list_item));
      gtk_widget_translate_coordinates (row, GTK_WIDGET (self), x, y, &x, &y);
      sg_popover_open_at (self->menu, x, y);
    }
  else if (button == GDK_BUTTON_MIDDLE)
    {
      select_quietly (self, gtk_list_item_get_position (list_item));
      gtk_widget_activate_action (row, "win.open-in-tab", "b", FALSE);
      select_shown_graph (self);
    }
  else if (item->children != NULL && n_presses == 1 &&
           !(modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
    sg_outline_model_set_expanded (self->model, item, !item->is_expanded);
}

static void
setup_row_cb (GtkListItemFactory *factory, GtkListItem *list_item)
{
  GtkWidget *row = g_object_new (SG_TYPE_OUTLINE_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  sg_connect (click, "released", row_clicked_cb, list_item);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_activatable (list_item, FALSE);
  gtk_list_item_set_child (list_item, row);
}

static void
bind_row_cb (GtkListItemFactory *factory, GtkListItem *list_item)
{
  sg_outline_row_set_item (SG_OUTLINE_ROW (gtk_list_item_get_child (list_item)),
                           gtk_list_item_get_item (list_item));
}

static void
unbind_row_cb (GtkListItemFactory *factory, GtkListItem *list_item)
{
  sg_outline_row_set_item (SG_OUTLINE_ROW (gtk_list_item_get_child (list_item)), NULL);
}

static gboolean
key_pressed_cb (SgOutline *self, guint key, guint code, GdkModifierType modifiers)
{
  SgOutlineItem *item = get_lone_selection (self);
  gboolean opens = key == GDK_KEY_Right, closes = key == GDK_KEY_Left;

  if (key == GDK_KEY_Delete)
    return gtk_widget_activate_action (GTK_WIDGET (self), "win.close", NULL);

  if (key == GDK_KEY_Menu)
    {
      sg_popover_open_at (self->menu, gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                          gtk_widget_get_height (GTK_WIDGET (self)) / 3.0);
      return GDK_EVENT_STOP;
    }

  if (item == NULL || item->children == NULL || (modifiers & GDK_ALT_MASK) ||
      !(opens || closes || key == GDK_KEY_Return))
    return GDK_EVENT_PROPAGATE;

  sg_outline_model_set_expanded (self->model, item, opens || (!closes && !item->is_expanded));

  return GDK_EVENT_STOP;
}

static void
make_model (SgOutline *self, SgWorkspace *workspace)
{
  self->model = sg_outline_model_new (workspace);
  self->selection =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (g_object_ref (self->model))));
  gtk_list_view_set_model (self->list, self->selection);

  sg_connect (self->model, "grown", grown_cb, self);
  sg_connect (self->model, "items-changed", rows_changed_cb, self);
  sg_connect (self->selection, "selection-changed", selection_changed_cb, self);
}

static void
sg_outline_page_changed (SgPageWidget *widget)
{
  SgOutline *self = SG_OUTLINE (widget);

  if (self->model == NULL)
    make_model (self, sg_page_get_workspace (sg_page_widget_get_page (self)));
  select_shown_graph (self);
  mark_unchanged (self);
}

void
sg_outline_set_menu (SgOutline *self, GMenuModel *menu)
{
  g_return_if_fail (SG_IS_OUTLINE (self));

  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), menu);
}

void
sg_outline_start_filtering (SgOutline *self)
{
  g_return_if_fail (SG_IS_OUTLINE (self));

  gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}

static void
add_choices (GArray *choices, const SgOutlineItem *item)
{
  if (item->document != NULL)
    g_array_append_vals (choices, &(SgEntryRef){ item->document, item->entry }, 1);

  for (guint i = 0; item->document == NULL && i < item->children->len; i++)
    add_choices (choices, item->children->pdata[i]);
}

GArray *
sg_outline_list_choices (SgOutline *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (SgEntryRef));
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      g_autoptr (SgOutlineItem) item = g_list_model_get_item (G_LIST_MODEL (self->model), position);

      add_choices (choices, item);
    }

  return choices;
}

static void
sg_outline_dispose (GObject *object)
{
  SgOutline *self = SG_OUTLINE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_OUTLINE);
  g_clear_object (&self->selection);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (sg_outline_parent_class)->dispose (object);
}

static void
sg_outline_class_init (SgOutlineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_outline_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_outline_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class, SG_RESOURCE ("outline/sg-outline.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgOutline, filter);
  gtk_widget_class_bind_template_child (widget_class, SgOutline, list);
  gtk_widget_class_bind_template_child (widget_class, SgOutline, no_match);
  gtk_widget_class_bind_template_child (widget_class, SgOutline, menu);
  gtk_widget_class_bind_template_callback (widget_class, filter_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, filter_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, filter_stopped_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row_cb);
}

static void
sg_outline_init (SgOutline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  sg_connect (self->list, "map", mapped_cb, self);
  sg_connect_page (self, SG_TYPE_PAGE, "entry-changed", select_shown_graph, self);
  sg_connect_page (self, SG_TYPE_PHASE_LIST, "changed", mark_unchanged, self);
  sg_connect_page (self, SG_TYPE_OPENER, "opened", filter_stopped_cb, self);
}
