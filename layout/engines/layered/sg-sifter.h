#pragma once

#include "layout/engines/layered/sg-draft.h"

G_BEGIN_DECLS

/* Sifting: takes a group of bars out of the order, and puts it back where it crosses least. */
typedef struct _SgSifter SgSifter;

/* The sifter counts its steps and does nothing once it has made @budget of them. Returns NULL if
 * that would not go far. */
SgSifter *sg_sifter_new (SgDraft *draft, gint64 budget);
void sg_sifter_free (SgSifter *self);

/* What is left, which may be negative. */
gint64 sg_sifter_get_budget (const SgSifter *self);

/* @bars is one bar, a whole cluster with its borders, or bars outside all clusters. They move only
 * if the weight of crossings falls by @min_gain or more, and the fall is returned. */
gint64 sg_sifter_sift (SgSifter *self, const guint *bars, guint n_bars, gint64 min_gain);

/* Writes the present order to the draft. */
void sg_sifter_commit (SgSifter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSifter, sg_sifter_free)

G_END_DECLS
