#include "config.h"

#include "ui/drift/sg-drift-chart.h"

#include <math.h>

#include "ui/common/sg-settings.h"
#include "ui/drift/sg-drift-style.h"

#define AXIS_WIDTH 44
#define MARGIN 8
#define MAX_PITCH 40.0
#define MIN_BAR_HEIGHT 2.0
#define MIN_LINE_DISTANCE 20.0
#define TEXT_SCALE 0.8

typedef struct
{
  double share;
  SgColor hue;
  gboolean differs;
} Bar;

struct _SgDriftChart
{
  GtkDrawingArea parent_instance;

  GArray *bars;
  SgErrorScale scale;
  guint selected;
};

G_DEFINE_FINAL_TYPE (SgDriftChart, sg_drift_chart, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

static double
get_pitch (SgDriftChart *self)
{
  double room = gtk_widget_get_width (GTK_WIDGET (self)) - AXIS_WIDTH - MARGIN;

  return MIN (MAX (room, 1) / MAX (self->bars->len, 1), MAX_PITCH);
}

static void
draw_axis (SgDriftChart *self, cairo_t *cr, int width, int room, const SgPalette *palette)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  double distance = (double) room / (self->scale.high - self->scale.low);
  int stride = (int) ceil (MIN_LINE_DISTANCE / distance);

  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_layout_set_attributes (layout, attributes);

  for (int power = self->scale.high; power >= self->scale.low; power -= stride)
    {
      g_autofree char *text = power == 0 ? g_strdup ("1") : g_strdup_printf ("1e%d", power);
      double y = MARGIN + round ((self->scale.high - power) * distance);
      int text_width, text_height;

      sg_color_use (palette->frame_border, cr);
      cairo_rectangle (cr, AXIS_WIDTH, y, width - AXIS_WIDTH - MARGIN, 1);
      cairo_fill (cr);

      pango_layout_set_text (layout, text, -1);
      pango_layout_get_pixel_size (layout, &text_width, &text_height);
      sg_color_use (palette->muted_text, cr);
      cairo_move_to (cr, AXIS_WIDTH - text_width - 4, y - text_height / 2.0);
      pango_cairo_show_layout (cr, layout);
      cairo_new_path (cr);
    }
}

static void
draw_bar (SgDriftChart *self, cairo_t *cr, guint index, int room, const SgPalette *palette)
{
  const Bar *bar = &g_array_index (self->bars, Bar, index);
  double pitch = get_pitch (self), x = floor (index * pitch);
  double gap = pitch >= 12 ? 3 : pitch >= 4 ? 1 : 0;
  double width = MAX (floor ((index + 1) * pitch) - x - gap, 1);
  double height = round (MAX (room * bar->share, MIN_BAR_HEIGHT));

  if (index == self->selected)
    {
      sg_color_use (sg_color_mix (palette->background, palette->selection, 0.4), cr);
      cairo_rectangle (cr, AXIS_WIDTH + x - 2, MARGIN - 4, width + 4, room + 8);
      cairo_fill (cr);
    }

  sg_color_use (bar->hue, cr);
  cairo_rectangle (cr, AXIS_WIDTH + x, MARGIN + room + 1 - height, width, height);
  cairo_fill (cr);
}

static void
draw_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  SgDriftChart *self = SG_DRIFT_CHART (area);
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  int room = height - 2 * MARGIN;

  if (self->bars->len == 0 || room <= 0)
    return;

  draw_axis (self, cr, width, room, &palette);

  /* With more tensors than pixels, those that matter are drawn last. */
  for (int pass = FALSE; pass <= TRUE; pass++)
    for (guint i = 0; i < self->bars->len; i++)
      if (pass == g_array_index (self->bars, Bar, i).differs)
        draw_bar (self, cr, i, room, &palette);
  if (self->selected < self->bars->len)
    draw_bar (self, cr, self->selected, room, &palette);
}

static void
drag_cb (SgDriftChart *self, double x, double y, GtkGestureDrag *gesture)
{
  double bar;

  if (!gtk_gesture_get_point (
          GTK_GESTURE (gesture),
          gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)), &x, &y))
    return;

  bar = (x - AXIS_WIDTH) / get_pitch (self);
  if (bar >= 0 && bar < self->bars->len)
    g_signal_emit (self, chosen_signal, 0, (guint) bar);
}

void
sg_drift_chart_set_drift (SgDriftChart *self, const SgDrift *drift)
{
  g_array_set_size (self->bars, 0);
  sg_drift_chart_select (self, SG_NONE);
  if (drift == NULL)
    return;

  self->scale = sg_error_scale_for_drift (drift);
  for (guint i = 0; i < drift->pairs->len; i++)
    {
      const SgTensorPair *pair = sg_drift_get_pair (drift, i);
      Bar bar = { sg_error_scale_place (self->scale, pair->max_error),
                  sg_error_scale_get_hue (self->scale, pair), pair->status == SG_PAIR_DIFFERS };

      if (sg_tensor_pair_is_compared (pair))
        g_array_append_val (self->bars, bar);
    }
}

void
sg_drift_chart_select (SgDriftChart *self, guint bar)
{
  self->selected = bar;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
sg_drift_chart_finalize (GObject *object)
{
  g_array_unref (SG_DRIFT_CHART (object)->bars);

  G_OBJECT_CLASS (sg_drift_chart_parent_class)->finalize (object);
}

static void
sg_drift_chart_class_init (SgDriftChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_drift_chart_finalize;

  chosen_signal = g_signal_new ("chosen", SG_TYPE_DRIFT_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sg_drift_chart_init (SgDriftChart *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw_cb, NULL, NULL);
  sg_settings_watch_theme (G_CALLBACK (gtk_widget_queue_draw), self);
}
