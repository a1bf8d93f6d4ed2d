#include "config.h"

#include "ui/size/sg-flame-graph.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/size/sg-flame-bars.h"
#include "ui/size/sg-sizer.h"
#include "util/sg-text.h"

#define MAX_NAME_LENGTH 200
#define MIN_LABEL_WIDTH 30
#define MIN_CLASS_WIDTH 100
#define PADDING 3

struct _SgFlameGraph
{
  SgPageWidget parent_instance;

  GtkWidget *area;
  GtkAdjustment *adjustment;

  SgSizes *sizes;
  GArray *bars;
  GArray *zooms;    /* the keys of the scopes that were given the whole width, the latest last */
  double *selected; /* by scope: the weight of its selected nodes; or -1 if it has none */
  int level_height;
};

G_DEFINE_FINAL_TYPE (SgFlameGraph, sg_flame_graph, SG_TYPE_PAGE_WIDGET)

static SgSizer *
get_sizer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_SIZER);
}

static const SgFlameBar *
get_bar (SgFlameGraph *self, guint index)
{
  return &g_array_index (self->bars, SgFlameBar, index);
}

/* The bar above a zoomed one, which leads back. */
static gboolean
is_way_out (SgFlameGraph *self, const SgFlameBar *bar)
{
  return bar->level == 0 && self->zooms->len > 0;
}

static guint
pick (SgFlameGraph *self, double x, double y)
{
  double share = x / gtk_widget_get_width (self->area);

  for (guint i = 0; i < self->bars->len; i++)
    if (get_bar (self, i)->level == floor (y / self->level_height) &&
        share >= get_bar (self, i)->x && share < get_bar (self, i)->x + get_bar (self, i)->width)
      return i;

  return SG_NONE;
}

/* The deepest bar that holds a scope, or SG_NONE. */
static guint
find_bar (SgFlameGraph *self, guint scope)
{
  for (guint i = self->bars->len; i-- > 0 && scope != SG_NONE;)
    if (sg_scopes_contains (self->sizes->tree, get_bar (self, i)->first, scope))
      return i;

  return SG_NONE;
}

/* Warm and the same for one name, so that copies can be told; or else by growth. */
static SgColor
choose_fill (SgFlameGraph *self, const SgFlameBar *bar, const char *name, const SgPalette *palette)
{
  static const SgColor hues[] = { 0xe66100, 0xff7800, 0xe5a50a, 0xf6d32d, 0xed5b3b, 0xb5835a };
  double growth = self->sizes->growths[bar->first] / self->sizes->totals[bar->first];
  SgColor plain = sg_color_mix (palette->background, palette->muted_text, 0.18);

  if (is_way_out (self, bar) || (self->sizes->baseline != NULL && !(fabs (growth) > 0)))
    return plain;
  if (self->sizes->baseline == NULL)
    return sg_color_mix (palette->background, hues[g_str_hash (name) % G_N_ELEMENTS (hues)], 0.4);

  return sg_color_mix (plain, growth > 0 ? palette->added : palette->removed,
                       0.1 + 0.45 * fmin (fabs (growth), 1));
}

static void
draw_label (SgFlameGraph *self,
            cairo_t *cr,
            PangoLayout *layout,
            const SgFlameBar *bar,
            const char *name,
            double width)
{
  gboolean is_method = self->sizes->tree->scopes[bar->last].kind == SG_SCOPE_METHOD;
  const char *dot = strrchr (name, '.');
  gboolean is_growth = self->sizes->baseline != NULL;
  g_autofree char *size = sg_size_to_text (
      (is_growth ? self->sizes->growths : self->sizes->totals)[bar->first], is_growth);
  g_autofree char *text = is_way_out (self, bar) ? g_strconcat ("↑ ", name, NULL)
                                                 : g_strconcat (name, "  ", size, NULL);

  /* A method's name tells more than its class. */
  pango_layout_set_ellipsize (layout, is_method && width >= MIN_CLASS_WIDTH ? PANGO_ELLIPSIZE_START
                                                                            : PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, (int) (width * PANGO_SCALE));
  pango_layout_set_text (layout, text, -1);
  if (pango_layout_is_ellipsized (layout))
    pango_layout_set_text (layout, name, -1);
  if (pango_layout_is_ellipsized (layout) && is_method && width < MIN_CLASS_WIDTH && dot != NULL)
    pango_layout_set_text (layout, dot + 1, -1);
  pango_cairo_show_layout (cr, layout);
}

static void
draw_bar (SgFlameGraph *self,
          cairo_t *cr,
          PangoLayout *layout,
          const SgFlameBar *bar,
          const SgPalette *palette)
{
  int full_width = gtk_widget_get_width (self->area);
  double x = round (bar->x * full_width), y = bar->level * self->level_height;
  double width = round ((bar->x + bar->width) * full_width) - x, height = self->level_height - 1;
  double selected = is_way_out (self, bar) ? -1 : self->selected[bar->first];
  g_autofree char *name = NULL;

  if (width < 1)
    return;

  width -= width > 2;
  name = sg_text_to_line (self->sizes->tree->scopes[bar->last].name, MAX_NAME_LENGTH);
  sg_color_use (choose_fill (self, bar, name, palette), cr);
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);

  if (selected >= 0)
    {
      double share = fmin (selected / self->sizes->totals[bar->first], 1);

      sg_color_use (sg_color_mix (palette->background, palette->selection, 0.5), cr);
      cairo_rectangle (cr, x, y, ceil (width * share), height);
      cairo_fill (cr);
      sg_color_use (palette->selection, cr);
      cairo_rectangle (cr, x, y + height - 2, width, 2);
      cairo_fill (cr);
    }

  if (width >= MIN_LABEL_WIDTH)
    {
      sg_color_use (palette->text, cr);
      cairo_move_to (cr, x + PADDING, y + 1);
      draw_label (self, cr, layout, bar, name, width - 2 * PADDING);
    }
}

static void
draw_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  SgFlameGraph *self = user_data;
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, NULL);

  for (guint i = 0; i < self->bars->len; i++)
    draw_bar (self, cr, layout, get_bar (self, i), &palette);
}

/* Drops the zooms that this tree has no scope for. */
static guint
find_root (SgFlameGraph *self)
{
  for (; self->zooms->len > 0; g_array_set_size (self->zooms, self->zooms->len - 1))
    for (guint i = 1; i < self->sizes->tree->n_scopes; i++)
      if (self->sizes->tree->scopes[i].key ==
          g_array_index (self->zooms, guint64, self->zooms->len - 1))
        return i;

  return 0;
}

static void
lay_out (SgFlameGraph *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->area, "X");
  guint n_levels = 0;

  pango_layout_get_pixel_size (layout, NULL, &self->level_height);
  self->level_height += PADDING;

  g_array_set_size (self->bars, 0);
  if (self->sizes != NULL)
    {
      g_array_unref (self->bars);
      self->bars = sg_flame_bars_new (self->sizes, find_root (self));
      n_levels = get_bar (self, self->bars->len - 1)->level + 1;
    }

  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->area),
                                       (int) n_levels * self->level_height);
  gtk_widget_queue_draw (self->area);
}

static void
zoom_out (SgFlameGraph *self)
{
  if (self->zooms->len > 0)
    g_array_set_size (self->zooms, self->zooms->len - 1);
  lay_out (self);
}

static void
zoom_in (SgFlameGraph *self, const SgFlameBar *bar)
{
  if (bar->level <= (self->zooms->len > 0))
    return;

  g_array_append_val (self->zooms, self->sizes->tree->scopes[bar->first].key);
  lay_out (self);
  gtk_adjustment_set_value (self->adjustment, 0);
}

static void
weigh_selection (SgFlameGraph *self, SgIndexes nodes)
{
  const SgScopes *tree = self->sizes->tree;

  for (guint i = 0; i < tree->n_scopes; i++)
    self->selected[i] = -1;

  for (guint i = 0; i < nodes.n_items; i++)
    {
      double *weight = &self->selected[sg_sizes_get_node_scope (self->sizes, nodes.items[i])];

      *weight = MAX (*weight, 0) + sg_sizes_weigh_node (self->sizes, nodes.items[i]);
    }

  for (guint i = tree->n_scopes; i-- > 1;)
    if (self->selected[i] >= 0)
      {
        double *weight = &self->selected[tree->scopes[i].parent];

        *weight = MAX (*weight, 0) + self->selected[i];
      }
}

/* That of the chosen scope, or the first of the chosen row, or that of the selected node. */
static guint
find_current_bar (SgFlameGraph *self, SgIndexes nodes)
{
  guint scope = sg_sizer_get_scope (get_sizer (self)), row = sg_sizer_get_row (get_sizer (self));

  if (scope != SG_NONE || nodes.n_items == 0)
    return find_bar (self, scope);

  for (guint i = 0; i < self->bars->len && nodes.n_items > 1 && row != SG_NONE; i++)
    if (self->sizes->row_of_scope[get_bar (self, i)->last] == row)
      return i;

  return find_bar (self, sg_sizes_get_node_scope (self->sizes, nodes.items[nodes.n_items - 1]));
}

static void
follow_selection (SgFlameGraph *self)
{
  guint bar;

  if (self->sizes == NULL || self->sizes != sg_sizer_get_sizes (get_sizer (self)))
    return;

  weigh_selection (self, sg_sizer_get_nodes (get_sizer (self)));
  gtk_widget_queue_draw (self->area);
  if ((bar = find_current_bar (self, sg_sizer_get_nodes (get_sizer (self)))) != SG_NONE)
    gtk_adjustment_clamp_page (self->adjustment, get_bar (self, bar)->level * self->level_height,
                               (get_bar (self, bar)->level + 1) * self->level_height);
}

static void
update (SgFlameGraph *self)
{
  SgSizes *sizes = sg_sizer_get_sizes (get_sizer (self));

  g_clear_pointer (&self->sizes, sg_sizes_unref);
  g_clear_pointer (&self->selected, g_free);
  if (sizes != NULL)
    {
      self->sizes = sg_sizes_ref (sizes);
      self->selected = g_new (double, sizes->tree->n_scopes);
    }

  lay_out (self);
  follow_selection (self);
}

static void
pressed_cb (SgFlameGraph *self, int n_presses, double x, double y)
{
  guint bar = pick (self, x, y);

  gtk_widget_grab_focus (self->area);
  if (bar == SG_NONE)
    return;

  if (is_way_out (self, get_bar (self, bar)))
    zoom_out (self);
  else if (n_presses == 1)
    sg_sizer_choose_scope (get_sizer (self), get_bar (self, bar)->last);
  else if (n_presses == 2)
    zoom_in (self, get_bar (self, bar));
}

static guint
find_neighbor (SgFlameGraph *self, guint index, guint key)
{
  guint beside = key == GDK_KEY_Left ? index - 1 : index + 1;

  if (key == GDK_KEY_Up)
    return get_bar (self, index)->parent;

  if (key == GDK_KEY_Down)
    {
      while (beside < self->bars->len && get_bar (self, beside)->parent != index)
        beside++;
      return beside < self->bars->len ? beside : SG_NONE;
    }

  return beside < self->bars->len && get_bar (self, beside)->level == get_bar (self, index)->level
             ? beside
             : SG_NONE;
}

static gboolean
key_pressed_cb (SgFlameGraph *self, guint key, guint code, GdkModifierType state)
{
  guint bar;

  if (self->sizes == NULL || (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  bar = find_current_bar (self, sg_sizer_get_nodes (get_sizer (self)));
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    {
      bar = bar != SG_NONE ? find_neighbor (self, bar, key) : self->zooms->len > 0;
      if (bar != SG_NONE && is_way_out (self, get_bar (self, bar)))
        zoom_out (self);
      else if (bar != SG_NONE)
        sg_sizer_choose_scope (get_sizer (self), get_bar (self, bar)->last);
    }
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && bar != SG_NONE)
    {
      zoom_in (self, get_bar (self, bar));
    }
  else if (key == GDK_KEY_Escape && self->zooms->len > 0)
    {
      zoom_out (self);
    }
  else
    {
      return GDK_EVENT_PROPAGATE;
    }

  return GDK_EVENT_STOP;
}

static char *
describe_bar (SgFlameGraph *self, const SgFlameBar *bar)
{
  const SgScope *first = &self->sizes->tree->scopes[bar->first];
  const SgScope *last = &self->sizes->tree->scopes[bar->last];
  g_autofree char *name = sg_text_to_line (last->full_name, MAX_NAME_LENGTH);
  g_autofree char *outer = sg_text_to_line (first->name, MAX_NAME_LENGTH);
  g_autofree char *total = sg_size_to_text (self->sizes->totals[bar->last], FALSE);
  g_autofree char *growth = sg_size_to_text (self->sizes->growths[bar->last], TRUE);
  g_autofree char *held = sg_scope_totals_describe (&last->totals);
  GString *text = g_string_new (name);

  g_string_append_c (text, '\n');
  /* Translators: a size such as “7,704”, and its share. */
  g_string_append_printf (text, _ ("%s, or %.1f %% of the graph"), total,
                          100 * self->sizes->totals[bar->last] /
                              MAX (self->sizes->totals[0], G_MINDOUBLE));
  if (self->sizes->baseline != NULL)
    g_string_append_printf (text, " (%s)", growth);
  if (*held != '\0')
    g_string_append_printf (text, "\n%s", held);
  if (first != last && first->kind != SG_SCOPE_GRAPH)
    {
      g_string_append_c (text, '\n');
      /* Translators: %s is a method or a module. */
      g_string_append_printf (text, _ ("Nearly all of %s"), outer);
    }

  return g_string_free (text, FALSE);
}

static gboolean
query_tooltip_cb (SgFlameGraph *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint bar = pick (self, x, y);
  g_autofree char *text = NULL;

  if (bar == SG_NONE)
    return FALSE;

  text = is_way_out (self, get_bar (self, bar)) ? g_strdup (_ ("Zoom Out"))
                                                : describe_bar (self, get_bar (self, bar));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
sg_flame_graph_finalize (GObject *object)
{
  SgFlameGraph *self = SG_FLAME_GRAPH (object);

  g_clear_pointer (&self->sizes, sg_sizes_unref);
  g_array_unref (self->bars);
  g_array_unref (self->zooms);
  g_free (self->selected);

  G_OBJECT_CLASS (sg_flame_graph_parent_class)->finalize (object);
}

static void
sg_flame_graph_page_changed (SgPageWidget *widget)
{
  update (SG_FLAME_GRAPH (widget));
}

static void
sg_flame_graph_class_init (SgFlameGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_flame_graph_finalize;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_flame_graph_page_changed;
}

static void
sg_flame_graph_init (SgFlameGraph *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkScrolledWindow *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE,
                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  self->bars = g_array_new (FALSE, FALSE, sizeof (SgFlameBar));
  self->zooms = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->adjustment = gtk_scrolled_window_get_vadjustment (scroller);
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "focusable", TRUE, "has-tooltip", TRUE,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Flame graph"), -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw_cb, self, NULL);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (self->area, keys);
  gtk_scrolled_window_set_child (scroller, self->area);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_scrolled_window_get_child (scroller)), FALSE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (scroller));
  gtk_widget_add_css_class (GTK_WIDGET (self), "flame-graph");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");

  sg_connect (click, "pressed", pressed_cb, self);
  sg_connect (keys, "key-pressed", key_pressed_cb, self);
  sg_connect (self->area, "query-tooltip", query_tooltip_cb, self);
  sg_settings_watch_theme (G_CALLBACK (gtk_widget_queue_draw), self->area);
  sg_connect_page (self, SG_TYPE_SIZER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_SIZER, "row-changed", follow_selection, self);
}
