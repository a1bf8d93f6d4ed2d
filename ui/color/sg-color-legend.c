#include "config.h"

#include "ui/color/sg-color-legend.h"

#include <glib/gi18n.h>

#include "layout/paint/sg-painter.h"
#include "ui/color/sg-colorizer.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

struct _SgColorLegend
{
  SgPageWidget parent_instance;

  GtkDropDown *chooser;
  GtkBox *rows;

  GMenu *menu;
  const SgColorRules *rules; /* that the menu was made for */
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (SgColorLegend, sg_color_legend, SG_TYPE_PAGE_WIDGET)

static SgColorizer *
get_colorizer (gpointer self)
{
  return sg_page_widget_get_tool (self, SG_TYPE_COLORIZER);
}

static void
draw_swatch_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer hue)
{
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  SgNodeLook look = {
    .fill = sg_palette_get_tint (&palette, GPOINTER_TO_UINT (hue)),
    .border = sg_palette_get_border (&palette, GPOINTER_TO_UINT (hue)),
  };

  sg_paint_node_shape (cr, &look, &(SgRect){ 0, 0, width, height });
}

static void
row_clicked_cb (SgColorLegend *self, GObject *row)
{
  SgPage *page = sg_page_widget_get_page (self);
  const SgColorResult *result = sg_colorizer_get_result (get_colorizer (self));
  guint shade = GPOINTER_TO_UINT (g_object_get_data (row, "shade"));
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  if (result == NULL || result->graph != sg_page_get_graph (page))
    return;

  for (guint i = 0; i < result->graph->n_nodes; i++)
    if (result->coloring->shade_of_node[i] == shade)
      g_array_append_val (nodes, i);

  sg_page_select_nodes (page, (const guint *) nodes->data, nodes->len);
}

static void
add_row (SgColorLegend *self, const SgShade *shade, guint index)
{
  g_autofree char *count = g_strdup_printf ("%'u", shade->n_nodes);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 22, "content-height",
                                    14, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *label = sg_label_new_ellipsized (shade->label, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "tooltip-text",
                                 shade->label, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch_cb,
                                  GUINT_TO_POINTER (shade->rgb), NULL);
  sg_settings_watch_theme (G_CALLBACK (gtk_widget_queue_draw), swatch);
  g_object_set (label, "hexpand", TRUE, "max-width-chars", 22, NULL);
  gtk_box_append (GTK_BOX (box), swatch);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", count, "css-classes",
                                (const char *[]){ "dim-label", "numeric", NULL }, NULL));

  g_object_set_data (G_OBJECT (row), "shade", GUINT_TO_POINTER (index));
  sg_connect (row, "clicked", row_clicked_cb, self);
  gtk_box_append (self->rows, row);
}

/* The key in use comes first, whether the graph has it or not. */
static void
fill_chooser (SgColorLegend *self, const SgColorResult *result)
{
  g_autoptr (GtkStringList) keys = gtk_string_list_new ((const char *[]){ result->key, NULL });

  for (char **key = result->keys; *key != NULL; key++)
    if (!g_str_equal (*key, result->key))
      gtk_string_list_append (keys, *key);

  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (keys));
  self->is_filling = FALSE;
}

static void
update (SgColorLegend *self)
{
  const SgColorResult *result = sg_colorizer_get_result (get_colorizer (self));

  gtk_widget_set_visible (GTK_WIDGET (self), result != NULL);
  if (result == NULL)
    return;

  sg_box_clear (self->rows);
  for (guint i = 0; i < result->coloring->n_shades; i++)
    add_row (self, &result->coloring->shades[i], i);
  if (result->coloring->n_shades == 0)
    gtk_box_append (self->rows, gtk_label_new (_ ("No node has this property")));

  fill_chooser (self, result);
}

static void
fill_menu (SgColorLegend *self)
{
  g_menu_remove_all (self->menu);
  g_menu_append (self->menu, _ ("_Automatic"), "win.color-by('" SG_COLOR_AUTOMATIC "')");
  g_menu_append (self->menu, _ ("_Category"), "win.color-by::" SG_COLOR_PLAIN);
  g_menu_append (self->menu, _ ("_Frequency"), "win.color-by::" SG_COLOR_BY_FREQUENCY);
  if (self->rules != NULL && self->rules->type_title != NULL)
    {
      g_autofree char *action = g_strconcat ("win.color-by::", self->rules->type_key, NULL);

      g_menu_append (self->menu, _ (self->rules->type_title), action);
    }
  g_menu_append (self->menu, _ ("Class or Any _Property"), "win.color-by::class");
}

static void
graph_changed_cb (SgColorLegend *self)
{
  const SgGraph *graph = sg_page_get_graph (sg_page_widget_get_page (self));

  if (graph == NULL || graph->dialect->colors == self->rules)
    return;

  self->rules = graph->dialect->colors;
  fill_menu (self);
}

static void
key_chosen_cb (SgColorLegend *self)
{
  GtkStringObject *chosen = gtk_drop_down_get_selected_item (self->chooser);

  if (chosen != NULL && !self->is_filling)
    g_object_set (get_colorizer (self), "key", gtk_string_object_get_string (chosen), NULL);
}

static void
close_cb (SgColorLegend *self)
{
  sg_colorizer_dismiss (get_colorizer (self));
}

void
sg_color_install (SgWindow *window)
{
  SgColorLegend *self = g_object_new (SG_TYPE_COLOR_LEGEND, NULL);

  sg_window_add_page_property (window, "color-by", SG_TYPE_COLORIZER, "key");
  g_menu_append_submenu (sg_window_get_menu (window, SG_MENU_VIEW), _ ("Colo_ur By"),
                         G_MENU_MODEL (self->menu));
  sg_window_add (window, SG_SLOT_CANVAS_CORNER, GTK_WIDGET (self));
}

static void
sg_color_legend_dispose (GObject *object)
{
  SgColorLegend *self = SG_COLOR_LEGEND (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_COLOR_LEGEND);
  g_clear_object (&self->menu);

  G_OBJECT_CLASS (sg_color_legend_parent_class)->dispose (object);
}

static void
sg_color_legend_page_changed (SgPageWidget *widget)
{
  SgColorLegend *self = SG_COLOR_LEGEND (widget);

  update (self);
  graph_changed_cb (self);
}

static void
sg_color_legend_class_init (SgColorLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_color_legend_dispose;
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = sg_color_legend_page_changed;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("color/sg-color-legend.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgColorLegend, chooser);
  gtk_widget_class_bind_template_child (widget_class, SgColorLegend, rows);
  gtk_widget_class_bind_template_callback (widget_class, key_chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
}

static void
sg_color_legend_init (SgColorLegend *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->menu = g_menu_new ();
  fill_menu (self);

  sg_connect_page (self, SG_TYPE_COLORIZER, "changed", update, self);
  sg_connect_page (self, SG_TYPE_PAGE, "graph-changed", graph_changed_cb, self);
}
