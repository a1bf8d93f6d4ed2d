#include "config.h"

#include "ui/color/sg-color-legend.h"

#include <glib/gi18n.h>

#include "layout/paint/sg-analysis-overlays.h"
#include "layout/paint/sg-painter.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-settings.h"
#include "ui/common/sg-widgets.h"

#define AUTOMATIC ""
#define PLAIN "-"

typedef struct
{
  SgGraph *graph;
  char *key;
  SgColoring *coloring;
  SgOverlay *overlay;
  GStrv keys;
} Work;

struct _SgColorLegend
{
  GtkBox parent_instance;

  GtkDropDown *chooser;
  GtkBox *rows;

  SgComparison *comparison;
  char *key;
  GCancellable *job;
  SgColoring *coloring;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (SgColorLegend, sg_color_legend, GTK_TYPE_BOX)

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
  SgPage *page = sg_comparison_get_page (self->comparison);
  guint shade = GPOINTER_TO_UINT (g_object_get_data (row, "shade"));
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  if (self->coloring == NULL)
    return;

  for (guint i = 0; i < sg_page_get_graph (page)->n_nodes; i++)
    if (self->coloring->shade_of_node[i] == shade)
      g_array_append_val (nodes, i);

  sg_page_select_nodes (page, (const guint *) nodes->data, nodes->len);
}

static void
add_row (SgColorLegend *self, guint index)
{
  const SgShade *shade = &self->coloring->shades[index];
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
fill_chooser (SgColorLegend *self, const Work *work)
{
  g_autoptr (GtkStringList) keys = gtk_string_list_new ((const char *[]){ work->key, NULL });

  for (char **key = work->keys; *key != NULL; key++)
    if (!g_str_equal (*key, work->key))
      gtk_string_list_append (keys, *key);

  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (keys));
  self->is_filling = FALSE;
}

static void
free_work (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->coloring, sg_coloring_free);
  g_clear_pointer (&work->overlay, sg_overlay_unref);
  sg_graph_unref (work->graph);
  g_strfreev (work->keys);
  g_free (work->key);
  g_free (work);
}

static void
color_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;

  work->coloring = sg_coloring_new (work->graph, work->key);
  work->overlay = sg_overlay_new_for_coloring (work->graph, work->coloring);
  work->keys = sg_coloring_list_keys (work->graph);
}

static void
finish_coloring (gpointer owner, gpointer data, const GError *error)
{
  SgColorLegend *self = owner;
  Work *work = data;

  self->coloring = g_steal_pointer (&work->coloring);
  sg_box_clear (self->rows);
  for (guint i = 0; i < self->coloring->n_shades; i++)
    add_row (self, i);
  if (self->coloring->n_shades == 0)
    gtk_box_append (self->rows, gtk_label_new (_ ("No node has this property")));

  fill_chooser (self, work);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  sg_page_set_overlay (sg_comparison_get_page (self->comparison), SG_LAYER_COLOUR, work->overlay);
}

/* A diff has colours of its own. */
static const char *
choose_key (SgColorLegend *self, const SgGraph *graph)
{
  const SgDiffUnion *both = sg_comparison_get_union (self->comparison);

  if (graph == NULL || g_str_equal (self->key, PLAIN) || (both != NULL && both->graph == graph))
    return NULL;

  return g_str_equal (self->key, AUTOMATIC) ? sg_coloring_suggest_key (graph) : self->key;
}

static void
update (SgColorLegend *self)
{
  static const SgJobType type = { color_worker, finish_coloring, free_work };
  SgPage *page = sg_comparison_get_page (self->comparison);
  SgGraph *graph = sg_page_get_graph (page);
  const char *key = choose_key (self, graph);

  sg_job_cancel (&self->job);
  g_clear_pointer (&self->coloring, sg_coloring_free);

  if (key != NULL)
    {
      sg_job_start (&self->job, &type, self,
                    g_memdup2 (&(Work){ sg_graph_ref (graph), g_strdup (key) }, sizeof (Work)));
    }
  else if (graph != NULL || sg_page_get_entry (page) == NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      sg_page_set_overlay (page, SG_LAYER_COLOUR, NULL);
    }
}

static void
key_chosen_cb (SgColorLegend *self)
{
  GtkStringObject *chosen = gtk_drop_down_get_selected_item (self->chooser);

  if (chosen != NULL && !self->is_filling)
    g_object_set (self, "key", gtk_string_object_get_string (chosen), NULL);
}

static void
close_cb (SgColorLegend *self)
{
  g_object_set (self, "key", g_str_equal (self->key, AUTOMATIC) ? PLAIN : AUTOMATIC, NULL);
}

SgColorLegend *
sg_color_legend_new (SgComparison *comparison)
{
  SgColorLegend *self = g_object_new (SG_TYPE_COLOR_LEGEND, NULL);

  self->comparison = g_object_ref (comparison);
  sg_connect (sg_comparison_get_page (comparison), "graph-changed", update, self);
  return self;
}

static void
sg_color_legend_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, SG_COLOR_LEGEND (object)->key);
}

static void
sg_color_legend_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SgColorLegend *self = SG_COLOR_LEGEND (object);

  g_free (self->key);
  self->key = g_value_dup_string (value);
  update (self);
}

static void
sg_color_legend_dispose (GObject *object)
{
  SgColorLegend *self = SG_COLOR_LEGEND (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_COLOR_LEGEND);
  sg_job_cancel (&self->job);
  g_clear_pointer (&self->coloring, sg_coloring_free);
  g_clear_pointer (&self->key, g_free);
  g_clear_object (&self->comparison);

  G_OBJECT_CLASS (sg_color_legend_parent_class)->dispose (object);
}

static void
sg_color_legend_class_init (SgColorLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_color_legend_dispose;
  G_OBJECT_CLASS (klass)->get_property = sg_color_legend_get_property;
  G_OBJECT_CLASS (klass)->set_property = sg_color_legend_set_property;

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_string ("key", NULL, NULL, AUTOMATIC,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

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

  self->key = g_strdup (AUTOMATIC);
}
