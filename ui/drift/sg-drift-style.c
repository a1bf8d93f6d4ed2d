#include "config.h"

#include "ui/drift/sg-drift-style.h"

#include <math.h>

#include "layout/paint/sg-palette.h"

#define GREY 0x9a9996
#define GREEN 0x26a269
#define YELLOW 0xe5a50a
#define RED 0xe01b24

SgErrorScale
sg_error_scale_for_drift (const SgDrift *drift)
{
  double least = INFINITY, most = 0;

  for (guint i = 0; i < drift->pairs->len; i++)
    {
      const SgTensorPair *pair = sg_drift_get_pair (drift, i);

      if (sg_tensor_pair_is_compared (pair) && isnormal (pair->max_error))
        {
          least = MIN (least, pair->max_error);
          most = MAX (most, pair->max_error);
        }
    }

  if (most == 0)
    return (SgErrorScale){ -8, 0 };

  return (SgErrorScale){ (int) ceil (log10 (least)) - 1, (int) ceil (log10 (most)) };
}

double
sg_error_scale_place (SgErrorScale self, double error)
{
  double place = (log10 (error) - self.low) / (self.high - self.low);

  return CLAMP (place, 0, 1);
}

SgColor
sg_error_scale_get_hue (SgErrorScale self, const SgTensorPair *pair)
{
  if (pair->status == SG_PAIR_AGREES)
    return GREEN;

  return sg_color_mix (YELLOW, RED, sg_error_scale_place (self, pair->max_error));
}

static gboolean
is_worse (const SgTensorPair *a, const SgTensorPair *b)
{
  return a->status != b->status ? a->status == SG_PAIR_DIFFERS : a->max_error > b->max_error;
}

SgOverlay *
sg_overlay_new_for_drift (const SgDrift *drift, SgSide side, SgGraph *graph)
{
  g_autofree const SgTensorPair **worst = g_new0 (const SgTensorPair *, graph->n_nodes);
  SgErrorScale scale = sg_error_scale_for_drift (drift);
  SgOverlay *overlay = sg_overlay_new (graph);

  for (guint i = 0; i < drift->pairs->len; i++)
    {
      const SgTensorPair *pair = sg_drift_get_pair (drift, i);
      guint node = pair->nodes[side];

      if (node != SG_NONE && sg_tensor_pair_is_compared (pair) &&
          (worst[node] == NULL || is_worse (pair, worst[node])))
        worst[node] = pair;
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      const SgTensorPair *pair = worst[node];
      char error[G_ASCII_DTOSTR_BUF_SIZE];

      sg_overlay_set_hue (overlay, node,
                          pair != NULL ? sg_error_scale_get_hue (scale, pair) : GREY);
      if (pair != NULL && pair->status == SG_PAIR_DIFFERS)
        sg_overlay_set_badge (overlay, node,
                              g_ascii_formatd (error, sizeof error, "%.3g", pair->max_error));
    }

  if (drift->first != NULL && drift->first->nodes[side] != SG_NONE)
    sg_overlay_mark_node (overlay, drift->first->nodes[side], SG_MARK_PROBLEM);

  return overlay;
}
