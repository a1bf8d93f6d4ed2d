#pragma once

#include "parser/bgv/sg-bgv-pool.h"

G_BEGIN_DECLS

/* Decodes records that the scanner has passed, in any order. Failures are left in the reader. */
typedef struct _SgBgvDecoder SgBgvDecoder;

/* @reader and @history must outlive the decoder. */
SgBgvDecoder *sg_bgv_decoder_new (SgReader *reader, SgBgvHistory *history);
void sg_bgv_decoder_free (SgBgvDecoder *self);

SgBgvPool *sg_bgv_decoder_get_pool (SgBgvDecoder *self);

/* A group, or the document's properties, give a graph without nodes. Returns NULL on failure. */
SgGraph *sg_bgv_decoder_read (SgBgvDecoder *self, const SgBgvRecord *record);

/* The same, but stops before a graph's nodes. */
SgGraph *sg_bgv_decoder_read_heading (SgBgvDecoder *self, const SgBgvRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgBgvDecoder, sg_bgv_decoder_free)

G_END_DECLS
