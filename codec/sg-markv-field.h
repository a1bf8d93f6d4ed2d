#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The vocabulary of docs/markv-format.md. An instruction is a row of fields. Each field is written
 * as one symbol, which is a way to find the field's value and a number that goes with that way. */

typedef enum
{
  SG_MARKV_ROLE_OPCODE,
  SG_MARKV_ROLE_COUNT,
  SG_MARKV_ROLE_RESULT,
  SG_MARKV_ROLE_TYPE,
  SG_MARKV_ROLE_ID,
  SG_MARKV_ROLE_NUMBER,
  SG_MARKV_ROLE_ENUM,
  SG_MARKV_ROLE_TEXT,
  SG_MARKV_ROLE_DISTANCE,
  SG_MARKV_N_ROLES,
} SgMarkvRole;

/* Ids are listed by what defined them. The last three classes end with their function. */
typedef enum
{
  SG_MARKV_CLASS_TYPE,
  SG_MARKV_CLASS_CONSTANT,
  SG_MARKV_CLASS_GLOBAL,
  SG_MARKV_CLASS_OTHER,
  SG_MARKV_CLASS_LOCAL,
  SG_MARKV_CLASS_VALUE,
  SG_MARKV_CLASS_LABEL,
  SG_MARKV_N_CLASSES,
} SgMarkvClass;

typedef enum
{
  SG_MARKV_ORDER_NEWEST, /* among unused ids */
  SG_MARKV_ORDER_OLDEST,
  SG_MARKV_ORDER_ALIKE, /* among used ids, moved to the front, that have the expected type */
  SG_MARKV_ORDER_UNLIKE,
  SG_MARKV_N_ORDERS,
} SgMarkvOrder;

typedef enum
{
  SG_MARKV_WAY_ESCAPE,
  SG_MARKV_WAY_GUESS,
  SG_MARKV_WAY_VALUE,
  SG_MARKV_WAY_DESCRIPTOR,
  SG_MARKV_WAY_WORD,
  SG_MARKV_WAY_FLOAT, /* from here on, a table holds only the number's upper part */
  SG_MARKV_WAY_NUMBER,
  SG_MARKV_WAY_UP,
  SG_MARKV_WAY_DOWN,
  SG_MARKV_WAY_RECENT,
  SG_MARKV_WAY_COPY,
  SG_MARKV_WAY_UNSEEN_NEXT,
  SG_MARKV_WAY_UNSEEN_FRESH,
  SG_MARKV_WAY_UNSEEN_FIRST,
  SG_MARKV_WAY_PENDING_NEXT,
  SG_MARKV_WAY_PENDING_FIRST,
  SG_MARKV_WAY_DECIMAL, /* plus the number of decimal places */
  SG_MARKV_WAY_ABOVE = 26,
  SG_MARKV_WAY_BELOW,
  SG_MARKV_WAY_LIST = 32, /* plus SG_MARKV_N_ORDERS times the class, plus the order */

  /* Added to an opcode's way if a presumption or a sure table of its instruction is wrong. */
  SG_MARKV_WAY_SURPRISE = 64,
} SgMarkvWay;

#define SG_MARKV_WAY_BITS 7
#define SG_MARKV_BUCKET_BITS 6
#define SG_MARKV_MANTISSA_BITS 23
#define SG_MARKV_MAX_DECIMALS 9
#define SG_MARKV_N_CONTEXTS 4
#define SG_MARKV_LEVEL_PLAIN SG_MARKV_N_CONTEXTS
#define SG_MARKV_LEVEL_PRESUMED (SG_MARKV_N_CONTEXTS + 1)
#define SG_MARKV_MAX_CHOICES 3

/* The way above the number, so that symbols sort as integers. */
typedef guint64 SgMarkvSymbol;

#define SG_MARKV_SYMBOL(way, number) ((SgMarkvSymbol) (way) << 32 | (guint32) (number))
#define SG_MARKV_ESCAPE SG_MARKV_SYMBOL (SG_MARKV_WAY_ESCAPE, 0)
#define SG_MARKV_GUESS SG_MARKV_SYMBOL (SG_MARKV_WAY_GUESS, 0)
#define SG_MARKV_SURPRISE SG_MARKV_SYMBOL (SG_MARKV_WAY_SURPRISE, 0)

typedef struct
{
  guint32 contexts[SG_MARKV_N_CONTEXTS]; /* the keys of its tables, the most telling first */
  guint8 role;
  guint8 first_level; /* of the contexts that are set */
  guint8 may_be_sure;
  guint8 is_presumed; /* to be as guessed. It then has no code unless there is a surprise. */
  guint16 operand;    /* from 1; 0 for the opcode and the count */

  /* For the encoder: the symbols that would each give the value, in the order that training
   * should try them. */
  guint n_choices;
  SgMarkvSymbol choices[SG_MARKV_MAX_CHOICES];
} SgMarkvField;

/* How a field was written or read. Its bits are the escapes, the symbol's code and extra bits. */
typedef struct
{
  guint64 first_bit; /* from the start of the file */
  SgMarkvSymbol symbol;
  guint16 operand;
  guint8 role;
  guint8 level; /* the context whose table held the symbol, or an SG_MARKV_LEVEL_ */
  guint8 is_complete;
  guint8 n_escapes;
  guint8 n_codes;
  guint8 code_lengths[SG_MARKV_N_CONTEXTS + 2];
} SgMarkvStep;

static inline guint
sg_markv_step_count_bits (const SgMarkvStep *self)
{
  guint n_bits = 0;

  for (guint i = 0; i < self->n_codes; i++)
    n_bits += self->code_lengths[i];

  return n_bits;
}

static inline guint
sg_markv_way (SgMarkvSymbol symbol)
{
  return symbol >> 32 & (SG_MARKV_WAY_SURPRISE - 1);
}

static inline void
sg_markv_field_offer (SgMarkvField *self, SgMarkvSymbol symbol)
{
  self->choices[self->n_choices++] = symbol;
}

/* A variable-width number is a bucket, two for each power of two, and the bits below. */
static inline guint
sg_markv_bucket (guint32 number)
{
  guint n_extra;

  if (number < 4)
    return number;

  n_extra = 30 - __builtin_clz (number);
  return 2 * n_extra + (number >> n_extra);
}

static inline guint
sg_markv_bucket_extra_bits (guint bucket)
{
  return bucket < 4 ? 0 : bucket / 2 - 1;
}

static inline guint32
sg_markv_bucket_start (guint bucket)
{
  return bucket < 4 ? bucket : (2u + bucket % 2) << sg_markv_bucket_extra_bits (bucket);
}

/* What a table holds of a symbol. */
static inline SgMarkvSymbol
sg_markv_symbol_to_key (SgMarkvSymbol symbol)
{
  guint way = sg_markv_way (symbol);
  guint32 number = symbol;

  if (way < SG_MARKV_WAY_FLOAT)
    return symbol;

  return SG_MARKV_SYMBOL (symbol >> 32, way == SG_MARKV_WAY_FLOAT ? number >> SG_MARKV_MANTISSA_BITS
                                                                  : sg_markv_bucket (number));
}

static inline guint
sg_markv_key_extra_bits (SgMarkvSymbol key)
{
  guint way = sg_markv_way (key);

  if (way < SG_MARKV_WAY_FLOAT)
    return 0;

  return way == SG_MARKV_WAY_FLOAT ? SG_MARKV_MANTISSA_BITS : sg_markv_bucket_extra_bits (key);
}

/* The symbol whose extra bits are all zero. */
static inline SgMarkvSymbol
sg_markv_key_to_symbol (SgMarkvSymbol key)
{
  guint way = sg_markv_way (key);
  guint32 number = key;

  if (way < SG_MARKV_WAY_FLOAT)
    return key;

  return SG_MARKV_SYMBOL (key >> 32, way == SG_MARKV_WAY_FLOAT ? number << SG_MARKV_MANTISSA_BITS
                                                               : sg_markv_bucket_start (number));
}

/* Adds a value to a running hash. */
static inline guint32
sg_markv_mix (guint32 hash, guint32 value)
{
  hash = (hash * 33 + value + 1) * 0x9e3779b1u;
  return hash ^ hash >> 15;
}

G_END_DECLS
