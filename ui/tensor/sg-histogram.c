#include "config.h"

#include "ui/tensor/sg-histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tensor/sg-tensor-style.h"

#define SCALE_HEIGHT 5
#define GAP 1

struct _SgHistogram
{
  GtkWidget parent_instance;

  SgTensorStatistics statistics;
};

G_DEFINE_FINAL_TYPE (SgHistogram, sg_histogram, GTK_TYPE_WIDGET)

static void
sg_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const SgTensorStatistics *statistics = &SG_HISTOGRAM (widget)->statistics;
  float width = gtk_widget_get_width (widget);
  float baseline = gtk_widget_get_height (widget) - SCALE_HEIGHT - GAP;
  GdkRGBA ink = sg_widget_get_ink (widget, 0.5f);
  gint64 tallest = 1;

  for (guint i = 0; i < statistics->n_bins; i++)
    tallest = MAX (tallest, statistics->bins[i]);

  for (guint i = 0; i < statistics->n_bins; i++)
    {
      float left = roundf (width * i / statistics->n_bins);
      float right = roundf (width * (i + 1) / statistics->n_bins);
      float height = ceilf (baseline * statistics->bins[i] / tallest);
      GdkRGBA heat = sg_heat_color (statistics->n_bins > 1 ? i / (statistics->n_bins - 1.0) : 0.5);

      gtk_snapshot_append_color (
          snapshot, &ink,
          &GRAPHENE_RECT_INIT (left, baseline - height, right - left - GAP, height));
      gtk_snapshot_append_color (
          snapshot, &heat, &GRAPHENE_RECT_INIT (left, baseline + GAP, right - left, SCALE_HEIGHT));
    }
}

static gboolean
sg_histogram_query_tooltip (GtkWidget *widget,
                            int x,
                            int y,
                            gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  const SgTensorStatistics *statistics = &SG_HISTOGRAM (widget)->statistics;
  guint bin = MAX (x, 0) * statistics->n_bins / MAX (gtk_widget_get_width (widget), 1);
  double step = statistics->high / statistics->n_bins - statistics->low / statistics->n_bins;
  g_autofree char *from = sg_format_brief_number (statistics->low + bin * step);
  g_autofree char *to = sg_format_brief_number (statistics->low + (bin + 1) * step);
  g_autofree char *text = NULL;
  gulong count;

  if (bin >= statistics->n_bins)
    return FALSE;

  count = statistics->bins[bin];
  /* Translators: a count, and the two ends of a range of numbers. */
  text = g_strdup_printf (ngettext ("%'lu value from %s to %s", "%'lu values from %s to %s", count),
                          count, from, to);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
sg_histogram_class_init (SgHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = sg_histogram_snapshot;
  widget_class->query_tooltip = sg_histogram_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sg_histogram_init (SgHistogram *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

void
sg_histogram_set_statistics (SgHistogram *self, const SgTensorStatistics *statistics)
{
  self->statistics = *statistics;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
