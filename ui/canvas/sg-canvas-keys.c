#include "config.h"

#include "ui/canvas/sg-canvas-private.h"

#include <math.h>

#define PAN_STEP 80.0

static SgPoint
locate (const SgScene *scene, guint node)
{
  return sg_rect_get_middle (&sg_scene_get_node_item (scene, node)->rect);
}

/* Up leads to an input and down to a use: along control if there is any, else to the nearest. */
static guint
follow_wire (const SgScene *scene, guint node, gboolean is_down)
{
  SgPoint here = locate (scene, node);
  double lowest_cost = INFINITY;
  guint best = SG_NONE;

  for (guint i = 0; i < scene->n_wires; i++)
    {
      const SgWire *wire = &scene->wires[i];
      guint far = is_down ? wire->to : wire->from;
      SgPoint there;
      double cost;

      if ((is_down ? wire->from : wire->to) != node || far == node)
        continue;

      there = locate (scene, far);
      cost = hypot (there.x - here.x, there.y - here.y) + (wire->kind != SG_EDGE_CONTROL) * 1e9 +
             ((there.y > here.y) != is_down) * 1e8;
      if (cost < lowest_cost)
        {
          lowest_cost = cost;
          best = far;
        }
    }

  return best;
}

/* The nearest node that lies in a direction, for where no edge leads. */
static guint
find_nearby (const SgScene *scene, guint node, int dx, int dy, const guint8 *is_candidate)
{
  SgPoint here = locate (scene, node);
  double lowest_cost = INFINITY;
  guint best = SG_NONE;

  for (guint other = 0; other < scene->graph->n_nodes; other++)
    {
      const SgItem *item = sg_scene_get_node_item (scene, other);
      SgPoint there;
      double ahead, aside;

      if (item == NULL || item->node != other || (is_candidate != NULL && !is_candidate[other]))
        continue;

      there = locate (scene, other);
      ahead = (there.x - here.x) * dx + (there.y - here.y) * dy;
      aside = fabs ((there.x - here.x) * dy + (there.y - here.y) * dx);
      if (ahead > 1 && ahead + 3 * aside < lowest_cost)
        {
          lowest_cost = ahead + 3 * aside;
          best = other;
        }
    }

  return best;
}

/* Sideways leads to another use of the same input or another input of the same use, if any. */
static guint
find_sibling (const SgScene *scene, guint node, int dx)
{
  enum
  {
    IS_INPUT = 1 << 0,
    IS_USE = 1 << 1,
  };
  g_autofree guint8 *roles = g_new0 (guint8, scene->graph->n_nodes);
  g_autofree guint8 *is_sibling = g_new0 (guint8, scene->graph->n_nodes);

  for (guint i = 0; i < scene->n_wires; i++)
    {
      roles[scene->wires[i].from] |= scene->wires[i].to == node ? IS_INPUT : 0;
      roles[scene->wires[i].to] |= scene->wires[i].from == node ? IS_USE : 0;
    }

  for (guint i = 0; i < scene->n_wires; i++)
    {
      is_sibling[scene->wires[i].to] |= roles[scene->wires[i].from] & IS_INPUT;
      is_sibling[scene->wires[i].from] |= roles[scene->wires[i].to] & IS_USE;
    }

  return find_nearby (scene, node, dx, 0, is_sibling);
}

/* Unlike going to a node, this leaves a fold closed. */
static void
walk_to (SgCanvas *self, guint node)
{
  const SgItem *item = sg_scene_get_node_item (self->scene, node);

  if (item == NULL || item->fold == NULL)
    sg_page_go_to (self->page, node);
  else
    {
      sg_page_select_node (self->page, item->node);
      sg_canvas_scroll_to (self, item);
    }
}

static gboolean
walk_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  SgCanvas *self = SG_CANVAS (widget);
  const SgScene *scene = sg_scene_provider_get_current_scene (self->provider);
  guint node = sg_page_get_selected_node (self->page);
  const SgItem *item = scene != NULL ? sg_scene_get_node_item (scene, node) : NULL;
  guint next = SG_NONE;
  int dx, dy;

  if (scene == NULL)
    return TRUE;

  g_variant_get (args, "(ii)", &dx, &dy);

  /* A member of a box is left by the box's wires. */
  if (item != NULL)
    node = item->node;

  if (item == NULL)
    {
      item = sg_canvas_find_start (self);
      next = item != NULL ? item->node : SG_NONE;
    }
  else if (item->kind == SG_ITEM_BODY)
    next = dy != 0 ? follow_wire (scene, node, dy > 0) : find_sibling (scene, node, dx);
  else if (item->kind == SG_ITEM_ROW && dy != 0)
    next = follow_wire (scene, node, dy > 0);

  if (next == SG_NONE && item != NULL)
    next = find_nearby (scene, node, dx, dy, NULL);
  if (next != SG_NONE)
    walk_to (self, next);

  return TRUE;
}

static gboolean
pan_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  SgCanvas *self = SG_CANVAS (widget);
  SgViewport viewport = self->viewport;
  int dx, dy;

  g_variant_get (args, "(ii)", &dx, &dy);
  viewport.offset.x += dx * PAN_STEP;
  viewport.offset.y += dy * PAN_STEP;
  sg_canvas_set_viewport (self, viewport);

  return TRUE;
}

static gboolean
go_to_start_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  SgCanvas *self = SG_CANVAS (widget);
  const SgItem *start = sg_canvas_find_start (self);

  if (start != NULL && sg_scene_provider_get_current_scene (self->provider) != NULL)
    walk_to (self, start->node);

  return TRUE;
}

static gboolean
grow_focus_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  SgCanvas *self = SG_CANVAS (widget);
  guint node = sg_page_get_selected_node (self->page);

  if (node != SG_NONE)
    sg_canvas_activate (self, node);

  return TRUE;
}

static gboolean
deselect_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  SgPage *page = SG_CANVAS (widget)->page;
  gboolean had_any =
      sg_page_get_selected_node (page) != SG_NONE || sg_page_get_selected_edge (page) != SG_NONE;

  sg_page_select_node (page, SG_NONE);

  return had_any;
}

static gboolean
open_menu_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  g_signal_emit_by_name (widget, "context-menu", gtk_widget_get_width (widget) / 2.0,
                         gtk_widget_get_height (widget) / 2.0);
  return TRUE;
}

void
sg_canvas_class_init_keys (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    int dx;
    int dy;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 },    { GDK_KEY_KP_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 },
    { GDK_KEY_KP_Right, 1, 0 }, { GDK_KEY_Up, 0, -1 },      { GDK_KEY_KP_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },     { GDK_KEY_KP_Down, 0, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    {
      gtk_widget_class_add_binding (widget_class, arrows[i].key, 0, walk_cb, "(ii)", arrows[i].dx,
                                    arrows[i].dy);
      gtk_widget_class_add_binding (widget_class, arrows[i].key, GDK_SHIFT_MASK, pan_cb, "(ii)",
                                    arrows[i].dx, arrows[i].dy);
    }

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Home, 0, go_to_start_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Home, 0, go_to_start_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, grow_focus_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Enter, 0, grow_focus_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, deselect_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, open_menu_cb, NULL);
}
