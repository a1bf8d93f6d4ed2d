#pragma once

#include "layout/engines/layered/sg-draft.h"

G_BEGIN_DECLS

/* Sifting: takes a group of bars out of the order, and puts it back where it crosses least. */
typedef struct _SgSifter SgSifter;

/* A sifter moves bars that lie within @layers. Those whose layers differ may work at the same time.
 * It counts its steps, and does nothing once it has made @budget of them. If it @stays_near,
 * it tries only the places among the bars that a group is joined to, which is far quicker. */
SgSifter *sg_sifter_new (SgDraft *draft, SgLayerRange layers, gboolean stays_near, gint64 budget);
void sg_sifter_free (SgSifter *self);

/* What is left, which may be negative. */
gint64 sg_sifter_get_budget (const SgSifter *self);

/* Reads the order from the draft. */
void sg_sifter_begin (SgSifter *self);

/* @bars is one bar, a whole cluster with its borders, or bars outside all clusters. They move only
 * if the weight of crossings falls by @min_gain or more, and the fall is returned. */
gint64 sg_sifter_sift (SgSifter *self, const guint *bars, guint n_bars, gint64 min_gain);

/* Writes to the draft what sifters that began with its present order have made of it. */
void sg_sifter_commit (SgSifter *const *sifters, guint n_sifters);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSifter, sg_sifter_free)

G_END_DECLS
