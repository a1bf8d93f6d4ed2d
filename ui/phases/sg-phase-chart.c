#include "config.h"

#include "ui/phases/sg-phase-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "layout/engines/sg-layout.h"
#include "ui/common/sg-settings.h"

#define MAX_PITCH 60.0
#define ROW_HEIGHT 9.0 /* of the marks above the bars, and of the hits below */
#define MIN_BAR_HEIGHT 2.0
#define TIER_TEXT_SCALE 0.72
#define TIER_PADDING 3

struct _SgPhaseChart
{
  GtkDrawingArea parent_instance;

  GArray *bars;
};

G_DEFINE_FINAL_TYPE (SgPhaseChart, sg_phase_chart, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;

static double
get_pitch (SgPhaseChart *self)
{
  return MIN ((double) gtk_widget_get_width (GTK_WIDGET (self)) / MAX (self->bars->len, 1),
              MAX_PITCH);
}

static double
get_left (SgPhaseChart *self)
{
  return floor ((gtk_widget_get_width (GTK_WIDGET (self)) - get_pitch (self) * self->bars->len) /
                2);
}

/* A tick for good, a ring for unknown and a triangle for bad. */
static void
draw_mark (cairo_t *cr, SgPhaseMarkKind kind, double x, const SgPalette *palette)
{
  const double y = ROW_HEIGHT / 2;

  cairo_set_line_width (cr, 1.25);
  if (kind == SG_PHASE_MARK_BAD)
    {
      sg_color_use (palette->removed, cr);
      cairo_move_to (cr, x - 4.5, y - 3.5);
      cairo_line_to (cr, x + 4.5, y - 3.5);
      cairo_line_to (cr, x, y + 4);
      cairo_fill (cr);
      return;
    }

  sg_color_use (kind == SG_PHASE_MARK_GOOD ? palette->added : palette->muted_text, cr);
  if (kind == SG_PHASE_MARK_GOOD)
    {
      cairo_move_to (cr, x - 2.5, y);
      cairo_line_to (cr, x - 0.75, y + 2);
      cairo_line_to (cr, x + 2.5, y - 2.5);
    }
  else
    {
      cairo_arc (cr, x, y, 2, 0, 2 * G_PI);
    }
  cairo_stroke (cr);
}

/* @column spans the chart's height, and @share says how much of it the bar takes. */
static void
draw_bar (cairo_t *cr,
          const SgPhaseBar *bar,
          const SgRect *column,
          double share,
          const SgPalette *palette)
{
  double gap = column->width >= 12 ? 2 : column->width >= 4 ? 1 : 0;
  double base = column->height - ROW_HEIGHT;
  double height = round (MAX ((base - ROW_HEIGHT) * share, MIN_BAR_HEIGHT));
  SgColor color = bar->is_current ? palette->selection : palette->muted_text;

  if (bar->is_current)
    {
      sg_color_use (sg_color_mix (palette->background, palette->selection, 0.25), cr);
      cairo_rectangle (cr, column->x - 1, 0, column->width - gap + 2, column->height);
      cairo_fill (cr);
    }

  sg_color_use (bar->is_unchanged && !bar->is_current
                    ? sg_color_mix (color, palette->background, 0.68)
                    : color,
                cr);
  cairo_rectangle (cr, column->x, base - height, column->width - gap, height);
  if (bar->is_aside && column->width >= 4 && height > MIN_BAR_HEIGHT)
    cairo_rectangle (cr, column->x + 1, base - height + 1, column->width - gap - 2, height - 2);
  cairo_fill (cr);

  if (bar->has_hits)
    {
      sg_color_use (sg_color_mix (palette->hit, palette->changed, 0.3), cr);
      cairo_rectangle (cr, column->x, base + 2, column->width - gap, ROW_HEIGHT - 4);
      cairo_fill (cr);
    }

  if (bar->has_mark)
    draw_mark (cr, bar->mark, column->x + (column->width - gap) / 2, palette);
}

/* Names each tier below its bars, and returns the height that is left for those. */
static int
draw_tiers (SgPhaseChart *self, cairo_t *cr, int height, const SgPalette *palette)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const SgPhaseBar *bars = (const SgPhaseBar *) self->bars->data;
  int text_width, text_height = 0;

  pango_attr_list_insert (attributes, pango_attr_scale_new (TIER_TEXT_SCALE));
  pango_layout_set_attributes (layout, attributes);

  for (guint first = 0, end = 0; first < self->bars->len && bars[first].tier != NULL; first = end)
    {
      double x = get_left (self) + floor (first * get_pitch (self));

      while (end < self->bars->len && bars[end].tier == bars[first].tier)
        end++;

      pango_layout_set_text (layout, _ (bars[first].tier->title), -1);
      pango_layout_get_pixel_size (layout, &text_width, &text_height);
      sg_color_use (palette->muted_text, cr);
      cairo_rectangle (cr, x, height - text_height, 1, text_height - 1);
      cairo_fill (cr);

      /* Where there is no room for the name, the tooltip has it. */
      if (text_width + TIER_PADDING <= (end - first) * get_pitch (self))
        {
          cairo_move_to (cr, x + TIER_PADDING, height - text_height - 1);
          pango_cairo_show_layout (cr, layout);
          cairo_new_path (cr);
        }
    }

  return height - text_height;
}

static void
draw_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  SgPhaseChart *self = SG_PHASE_CHART (area);
  SgPalette palette = sg_palette_for_theme (sg_settings_get_theme ());
  const SgPhaseBar *bars = (const SgPhaseBar *) self->bars->data;
  double pitch = get_pitch (self), left = get_left (self);
  guint most = 1;

  for (guint i = 0; i < self->bars->len; i++)
    most = MAX (most, bars[i].n_nodes);

  height = draw_tiers (self, cr, height, &palette);

  /* So that a rectangle within a bar hollows it. */
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);

  /* With more phases than pixels, those that matter are drawn last. */
  for (int pass = FALSE; pass <= TRUE; pass++)
    for (guint i = 0; i < self->bars->len; i++)
      if (pass == (bars[i].is_current || (bars[i].has_mark && bars[i].mark == SG_PHASE_MARK_BAD)))
        {
          double x = floor (i * pitch);
          SgRect column = { left + x, 0, MAX (floor ((i + 1) * pitch) - x, 1), height };

          /* The root keeps the early phases from flattening once the graph has been lowered. */
          draw_bar (cr, &bars[i], &column, sqrt ((double) bars[i].n_nodes / most), &palette);
        }
}

guint
sg_phase_chart_pick (SgPhaseChart *self, double x)
{
  double bar;

  g_return_val_if_fail (SG_IS_PHASE_CHART (self), SG_NONE);

  bar = (x - get_left (self)) / get_pitch (self);
  return bar >= 0 && bar < self->bars->len ? (guint) bar : SG_NONE;
}

static void
drag_cb (SgPhaseChart *self, double x, double y, GtkGesture *gesture)
{
  if (gtk_gesture_get_point (gesture,
                             gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)),
                             &x, &y) &&
      sg_phase_chart_pick (self, x) != SG_NONE)
    g_signal_emit (self, chosen_signal, 0, sg_phase_chart_pick (self, x));
}

void
sg_phase_chart_set_bars (SgPhaseChart *self, GArray *bars)
{
  g_return_if_fail (SG_IS_PHASE_CHART (self));

  g_array_unref (self->bars);
  self->bars = bars;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
sg_phase_chart_dispose (GObject *object)
{
  SgPhaseChart *self = SG_PHASE_CHART (object);

  g_clear_pointer (&self->bars, g_array_unref);

  G_OBJECT_CLASS (sg_phase_chart_parent_class)->dispose (object);
}

static void
sg_phase_chart_class_init (SgPhaseChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_phase_chart_dispose;

  chosen_signal = g_signal_new ("chosen", SG_TYPE_PHASE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "win.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Left, 0, "win.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "win.step", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Right, 0, "win.step", "i", 1);
}

static void
sg_phase_chart_init (SgPhaseChart *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->bars = g_array_new (FALSE, FALSE, sizeof (SgPhaseBar));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw_cb, NULL, NULL);
  sg_settings_watch_theme (G_CALLBACK (gtk_widget_queue_draw), self);
}
