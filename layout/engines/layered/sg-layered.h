#pragma once

#include "layout/engines/sg-layout-private.h"

G_BEGIN_DECLS

/* Lays out any graph in near-linear time. It fails only if it is cancelled. */
SgLayout *sg_layered_run (const SgLayoutJob *job, GError **error);

typedef struct
{
  guint layer; /* parts that nothing joins share no layer */
  double x;    /* of its middle */
} SgPlannedBox;

typedef struct
{
  double x;         /* at which it passes layers, if it does */
  gboolean is_main; /* it should be straight */
} SgPlannedLink;

/* What the engine decides before it draws, with no link cut, for another engine to follow. */
typedef struct
{
  SgPlannedBox *boxes;
  SgPlannedLink *links;
  guint n_layers;
} SgLayeredPlan;

SgLayeredPlan *sg_layered_plan_new (const SgLayoutJob *job, GError **error);
void sg_layered_plan_free (SgLayeredPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgLayeredPlan, sg_layered_plan_free)

G_END_DECLS
