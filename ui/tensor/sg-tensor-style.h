#pragma once

#include <gtk/gtk.h>

#include "model/tensor/sg-tensor-statistics.h"

G_BEGIN_DECLS

/* How the tensor widgets show numbers. */

/* From dark blue at 0 to yellow at 1. */
GdkRGBA sg_heat_color (double fraction);

/* NaN is red and the infinities are violet, which the scale does not hold. */
GdkRGBA sg_heat_color_of (const SgTensorStatistics *statistics, double number);

/* Floats are cut to a few digits. */
char *sg_format_brief_number (double number);
char *sg_format_brief_element (const SgTensor *tensor, gint64 index);

/* Shows "[0, 2, 1] = 0.123456789". */
void sg_tooltip_set_element (GtkTooltip *tooltip, const SgTensor *tensor, gint64 index);

/* The text colour. */
GdkRGBA sg_widget_get_ink (GtkWidget *widget, float alpha);

G_END_DECLS
