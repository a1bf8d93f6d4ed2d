#pragma once

#include "layout/engines/layered/sg-draft.h"

G_BEGIN_DECLS

/* Sifting: takes a group of bars out of the order, and puts it back where it crosses least. */
typedef struct _SgSieve SgSieve;

/* The sieve counts its steps and does nothing once it has made @budget of them. Returns NULL if
 * that would not go far. */
SgSieve *sg_sieve_new (SgDraft *draft, gint64 budget);
void sg_sieve_free (SgSieve *self);

/* What is left, which may be negative. */
gint64 sg_sieve_get_budget (const SgSieve *self);

/* @bars is one bar, a whole cluster with its borders, or bars outside all clusters. They move only
 * if the weight of crossings falls by @min_gain or more, and the fall is returned. */
gint64 sg_sieve_sift (SgSieve *self, const guint *bars, guint n_bars, gint64 min_gain);

/* Writes the present order to the draft. */
void sg_sieve_commit (SgSieve *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgSieve, sg_sieve_free)

G_END_DECLS
