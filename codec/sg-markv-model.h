#pragma once

#include "codec/sg-codec-error.h"

G_BEGIN_DECLS

/* All that coding depends on besides the format: the operand grammar, a vocabulary and the Huffman
 * tables. It is immutable, and threads share it. */
typedef struct _SgMarkvModel SgMarkvModel;

#define SG_MARKV_MAX_MODEL_SIZE (64u << 20)

gboolean sg_markv_model_has_magic (const guint8 *data, gsize size);

SgMarkvModel *sg_markv_model_new (GBytes *contents, GError **error);
SgMarkvModel *sg_markv_model_ref (SgMarkvModel *self);
void sg_markv_model_unref (SgMarkvModel *self);

/* Loaded on first use, and never freed. */
SgMarkvModel *sg_markv_model_get_builtin (void);

/* The checksum by which a MARK-V file names its model. */
guint32 sg_markv_model_get_id (const SgMarkvModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SgMarkvModel, sg_markv_model_unref)

G_END_DECLS
