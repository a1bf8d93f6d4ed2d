#include "config.h"

#include "ui/canvas/sg-legend.h"

#include <glib/gi18n.h>

#include "layout/paint/sg-painter.h"
#include "ui/common/sg-describe.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"
#include "ui/page/sg-scene-provider.h"

struct _SgLegend
{
  SgPageWidget parent_instance;

  GtkWidget *edge_rows[SG_N_EDGE_KINDS];
  GtkWidget *heat_rows[SG_N_HEATS];
  GtkWidget *loop_row;
  GtkWidget *node_rows[SG_N_NODE_CATEGORIES];
};

G_DEFINE_FINAL_TYPE (SgLegend, sg_legend, SG_TYPE_PAGE_WIDGET)

static void
draw_edge_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer kind)
{
  SgStyle style = sg_style_for_theme (sg_settings_get_theme ());
  SgWireLook look = sg_style_get_wire_look (&style, GPOINTER_TO_INT (kind), SG_EMPHASIS_NORMAL);

  sg_paint_wire_sample (cr, &look, &(SgRect){ 0, 0, width, height });
}

static void
draw_heat_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer heat)
{
  SgStyle style = sg_style_for_theme (sg_settings_get_theme ());
  SgWireLook look = sg_wire_look_heat (
      sg_style_get_wire_look (&style, SG_EDGE_CONTROL, SG_EMPHASIS_NORMAL), GPOINTER_TO_INT (heat));

  sg_paint_wire_sample (cr, &look, &(SgRect){ 0, 0, width, height });
}

static void
draw_shade_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer depth)
{
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  SgNodeLook look = { .fill = sg_palette_get_shade (&palette, GPOINTER_TO_INT (depth)),
                      .border = sg_palette_get_shade (&palette, SG_MAX_SHADE_DEPTH) };

  sg_paint_node_shape (cr, &look, &(SgRect){ 0, 0, width, height });
}

static void
draw_node_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer category)
{
  SgStyle style = sg_style_for_theme (sg_settings_get_theme ());
  SgNodeLook look = sg_style_get_category_look (&style, GPOINTER_TO_INT (category));

  sg_paint_node_shape (cr, &look, &(SgRect){ 0, 0, width, height });
}

static GtkWidget *
add_column (SgLegend *self, const char *title)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0f, NULL);

  gtk_widget_add_css_class (label, "caption-heading");
  gtk_box_append (GTK_BOX (column), label);
  gtk_box_append (GTK_BOX (self), column);

  return column;
}

static GtkWidget *
add_row (GtkWidget *column, const char *text, GtkDrawingAreaDrawFunc draw, int subject)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *sample = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 28, "content-height",
                                    14, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0f, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (sample), draw, GINT_TO_POINTER (subject), NULL);
  sg_settings_watch_theme (G_CALLBACK (gtk_widget_queue_draw), sample);
  gtk_widget_add_css_class (label, "caption");
  gtk_box_append (GTK_BOX (row), sample);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (column), row);

  return row;
}

static void
update (SgPageWidget *widget)
{
  SgLegend *self = SG_LEGEND (widget);
  const SgScene *scene =
      sg_scene_provider_get_scene (sg_page_widget_get_tool (self, SG_TYPE_SCENE_PROVIDER));
  guint kinds = 0, heats = 0, categories = 0;

  for (guint i = 0; scene != NULL && i < scene->n_wires; i++)
    {
      kinds |= 1u << scene->wires[i].kind;
      heats |= 1u << scene->wires[i].heat;
    }
  for (guint node = 0; scene != NULL && node < scene->graph->n_nodes; node++)
    if (scene->item_of_node[node] != SG_NONE)
      categories |= 1u << scene->graph->nodes[node].category;

  for (guint kind = 0; kind < SG_N_EDGE_KINDS; kind++)
    gtk_widget_set_visible (self->edge_rows[kind], kinds == 0 || (kinds >> kind & 1));
  for (guint heat = SG_HEAT_COLD; heat < SG_N_HEATS; heat++)
    gtk_widget_set_visible (self->heat_rows[heat], heats >> heat & 1);
  gtk_widget_set_visible (self->loop_row, scene != NULL && scene->n_shades > 0);
  for (guint category = 0; category < SG_N_NODE_CATEGORIES; category++)
    {
      GtkWidget *row = self->node_rows[category];

      gtk_widget_set_visible (row, categories == 0 || (categories >> category & 1));
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (row)),
                          sg_dialect_get_category_title (
                              scene != NULL ? scene->graph->dialect : &sg_plain_dialect, category));
    }
}

static void
sg_legend_class_init (SgLegendClass *klass)
{
  SG_PAGE_WIDGET_CLASS (klass)->page_changed = update;
}

static void
sg_legend_init (SgLegend *self)
{
  GtkWidget *edges = add_column (self, _ ("Edges"));
  GtkWidget *nodes = add_column (self, _ ("Nodes"));

  gtk_box_set_spacing (GTK_BOX (self), 18);

  for (int kind = 0; kind < SG_N_EDGE_KINDS; kind++)
    self->edge_rows[kind] = add_row (edges,
                                     kind == SG_EDGE_CONTROL ? _ ("Control, from a predecessor")
                                                             : sg_describe_edge_kind (kind),
                                     draw_edge_cb, kind);

  self->heat_rows[SG_HEAT_HOT] =
      add_row (edges, _ ("Control, taken most"), draw_heat_cb, SG_HEAT_HOT);
  self->heat_rows[SG_HEAT_COLD] =
      add_row (edges, _ ("Control, seldom taken"), draw_heat_cb, SG_HEAT_COLD);

  /* “Other” comes last. */
  for (int i = 1; i <= SG_N_NODE_CATEGORIES; i++)
    {
      int category = i % SG_N_NODE_CATEGORIES;

      self->node_rows[category] =
          add_row (nodes, sg_dialect_get_category_title (&sg_plain_dialect, category), draw_node_cb,
                   category);
    }

  self->loop_row = add_row (nodes, _ ("In a loop"), draw_shade_cb, 1);

  sg_connect_page (self, SG_TYPE_SCENE_PROVIDER, "scene-changed", update, self);
}
