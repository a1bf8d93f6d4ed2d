#include "config.h"

#include "ui/tensor/sg-tensor-style.h"

#include <math.h>

#include "model/tensor/sg-slice.h"
#include "model/tensor/sg-tensor-text.h"

GdkRGBA
sg_heat_color (double fraction)
{
  /* Evenly rising in lightness, so that it reads without colour vision too. */
  static const GdkRGBA stops[] = {
    { 0.16f, 0.13f, 0.36f }, { 0.18f, 0.35f, 0.56f }, { 0.13f, 0.57f, 0.57f },
    { 0.42f, 0.78f, 0.45f }, { 0.98f, 0.90f, 0.30f },
  };
  float place = CLAMP (fraction, 0, 1) * (G_N_ELEMENTS (stops) - 1);
  guint index = MIN ((guint) place, G_N_ELEMENTS (stops) - 2);
  const GdkRGBA *low = &stops[index];
  const GdkRGBA *high = &stops[index + 1];
  float share = place - index;

  return (GdkRGBA){ low->red + share * (high->red - low->red),
                    low->green + share * (high->green - low->green),
                    low->blue + share * (high->blue - low->blue), 1 };
}

GdkRGBA
sg_heat_color_of (const SgTensorStatistics *statistics, double number)
{
  if (isnan (number))
    return (GdkRGBA){ 0.93f, 0.2f, 0.23f, 1 };
  if (isinf (number))
    return (GdkRGBA){ 0.8f, 0.38f, 0.85f, 1 };

  return sg_heat_color (sg_tensor_statistics_locate (statistics, number));
}

char *
sg_format_brief_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (number))
    return g_strdup ("NaN");
  if (isinf (number))
    return g_strdup (number < 0 ? "-∞" : "∞");

  return g_strdup (g_ascii_formatd (text, sizeof text, "%.5g", number));
}

char *
sg_format_brief_element (const SgTensor *tensor, gint64 index)
{
  if (sg_element_type_get_kind (tensor->type) != SG_KIND_FLOAT)
    return sg_tensor_element_to_text (tensor, index);

  return sg_format_brief_number (sg_tensor_get_double (tensor, index));
}

void
sg_tooltip_set_element (GtkTooltip *tooltip, const SgTensor *tensor, gint64 index)
{
  g_autofree char *value = sg_tensor_element_to_text (tensor, index);
  g_autofree char *place = NULL;
  g_autofree char *text = NULL;
  SgSlice point = { tensor->shape };

  for (guint axis = tensor->shape.rank; axis-- > 0; index /= tensor->shape.dims[axis])
    point.indexes[axis] = index % tensor->shape.dims[axis];

  place = sg_slice_to_text (&point);
  text = g_strdup_printf ("[%s] = %s", place, value);
  gtk_tooltip_set_text (tooltip, text);
}

GdkRGBA
sg_widget_get_ink (GtkWidget *widget, float alpha)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  ink.alpha *= alpha;
  return ink;
}
