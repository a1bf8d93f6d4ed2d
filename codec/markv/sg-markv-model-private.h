#pragma once

#include "codec/sg-markv-field.h"
#include "codec/sg-markv-model.h"
#include "codec/spirv/sg-spirv-grammar.h"

G_BEGIN_DECLS

#define SG_MARKV_MODEL_MAGIC 0x4d564b4du /* "MKVM" */
#define SG_MARKV_FORMAT_VERSION 0x00020000u
#define SG_MARKV_MAX_CODE_LENGTH 15
#define SG_MARKV_MAX_WORD_LENGTH 64

/* The 32-bit words that a model file begins with. */
enum
{
  SG_MARKV_MODEL_HEADER_MAGIC,
  SG_MARKV_MODEL_HEADER_VERSION,
  SG_MARKV_MODEL_HEADER_ID,
  SG_MARKV_MODEL_HEADER_N_RULES,
  SG_MARKV_MODEL_HEADER_N_KINDS,
  SG_MARKV_MODEL_HEADER_N_WORDS,
  SG_MARKV_MODEL_HEADER_N_TABLES,
  SG_MARKV_MODEL_HEADER_LENGTH,
};

typedef struct
{
  guint32 number; /* with its extra bits all zero */
  guint16 way : SG_MARKV_WAY_BITS;
  guint16 length : 4;
  guint16 n_extra : 5;
  guint16 start; /* the code, followed by zeros up to SG_MARKV_MAX_CODE_LENGTH bits */
} SgMarkvCode;

/* A canonical Huffman code. Decoding waits mostly for memory, so all of a table lies together:
 * this, then for the leading bits of the input the first code that they may belong to, then the
 * codes by rising start, then their positions in the order of their keys. */
typedef struct
{
  guint16 n_codes;
  guint8 index_shift;
  guint8 is_sure; /* its first code may be left out */
  guint16 index[];
} SgMarkvTable;

typedef struct
{
  guint32 context;
  guint32 offset; /* of its table; 0 in an empty slot */
} SgMarkvSlot;

typedef struct
{
  const guint8 *bytes;
  guint length;
} SgMarkvWord;

struct _SgMarkvModel
{
  GBytes *contents;
  guint32 id;
  SgSpirvGrammar grammar;

  SgMarkvWord *words; /* sorted */
  guint n_words;

  SgMarkvSlot *slots; /* open addressing by context */
  guint32 slot_mask;
  guint8 *tables;
};

guint32 sg_markv_model_compute_id (const guint8 *contents, gsize size);
int sg_markv_word_compare (gconstpointer a, gconstpointer b);

/* Returns the word's number, or -1. */
int sg_markv_model_find_word (const SgMarkvModel *self, const guint8 *bytes, guint length);

static inline const SgMarkvTable *
sg_markv_model_find_table (const SgMarkvModel *self, guint32 context)
{
  for (guint32 i = context;; i++)
    {
      const SgMarkvSlot *slot = &self->slots[i & self->slot_mask];

      if (slot->offset == 0)
        return NULL;
      if (slot->context == context)
        return (const SgMarkvTable *) (self->tables + slot->offset);
    }
}

static inline SgMarkvCode *
sg_markv_table_get_codes (const SgMarkvTable *self)
{
  return (SgMarkvCode *) (self->index + (1u << SG_MARKV_MAX_CODE_LENGTH >> self->index_shift));
}

static inline guint16 *
sg_markv_table_get_order (const SgMarkvTable *self)
{
  return (guint16 *) (sg_markv_table_get_codes (self) + self->n_codes);
}

/* The least symbol that a code stands for. */
static inline SgMarkvSymbol
sg_markv_code_get_symbol (const SgMarkvCode *self)
{
  return SG_MARKV_SYMBOL (self->way, self->number);
}

G_END_DECLS
