#pragma once

#include "codec/markv/sg-markv-model-private.h"

G_BEGIN_DECLS

/* Cuts strings into pieces for the encoder. Any cut decodes, so none of this is part of the
 * format but the two limits. */

#define SG_MARKV_MIN_COPY 2
#define SG_MARKV_MAX_COPY 1025

typedef struct
{
  SgMarkvSymbol symbol;
  guint32 distance; /* of a copy */
} SgMarkvPiece;

typedef struct _SgMarkvTextParser SgMarkvTextParser;

SgMarkvTextParser *sg_markv_text_parser_new (const SgMarkvModel *model, guint n_module_words);
void sg_markv_text_parser_free (SgMarkvTextParser *self);

/* Cuts the string from @start to the end of @text, which holds the earlier strings too, at
 * @starts. The pieces are valid until the next call. */
const SgMarkvPiece *sg_markv_text_parser_parse (SgMarkvTextParser *self,
                                                const GByteArray *text,
                                                const GArray *starts,
                                                guint start,
                                                guint32 last_distance);

/* Says whether a string starts at @position, and how many have started since. */
gboolean sg_markv_text_rank_start (const GArray *starts, guint32 position, guint *rank);

/* The length of the word at @position of a string, if one starts there, as "in", "World" and "UV"
 * do in "inWorldUV". Else 0. */
guint sg_markv_text_measure_word (const guint8 *string, guint position);

G_END_DECLS
