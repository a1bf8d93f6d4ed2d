#pragma once

#include "codec/sg-markv.h"

G_BEGIN_DECLS

/* Turns what the reader or writer does into calls to a listener. */
typedef struct _SgMarkvObserver SgMarkvObserver;

/* Returns NULL if @listener wants nothing of the kind. No bit from @end_bit on is reported. */
SgMarkvObserver *sg_markv_observer_new (const SgMarkvListener *listener, guint64 end_bit);
void sg_markv_observer_free (SgMarkvObserver *self);

/* Logs an instruction's disassembly: before its bits when encoding, after them when decoding. */
void sg_markv_observer_print (SgMarkvObserver *self, const guint32 *words);

void sg_markv_observer_begin_field (SgMarkvObserver *self,
                                    const SgMarkvField *field,
                                    guint64 first_bit);
void sg_markv_observer_add_code (SgMarkvObserver *self, guint32 bits, guint length);
void sg_markv_observer_end_field (SgMarkvObserver *self,
                                  SgMarkvSymbol symbol,
                                  guint level,
                                  guint n_escapes);

/* @words is NULL after damage. Returns FALSE if the listener wants to stop. */
gboolean sg_markv_observer_end_instruction (SgMarkvObserver *self, const guint32 *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMarkvObserver, sg_markv_observer_free)

G_END_DECLS
