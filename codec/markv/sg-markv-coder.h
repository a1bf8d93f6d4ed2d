#pragma once

#include "codec/markv/sg-markv-ids.h"
#include "codec/markv/sg-markv-stream.h"
#include "codec/markv/sg-markv-text-parser.h"
#include "codec/spirv/sg-spirv-binary.h"

G_BEGIN_DECLS

/* The coder walks over instructions and predicts their fields. It serves both directions and
 * training, so they cannot drift apart: with a reader it asks that for each field's symbol and
 * builds the words; without, it looks at the words and lists the symbols that would give them.
 * Any change to what it computes is a change of the format. */

#define SG_MARKV_N_RECENT_HEADS 64

/* A head is an opcode above these. */
#define SG_MARKV_HEAD_OPCODE_SHIFT 5
#define SG_MARKV_HEAD_IS_RAW 16u /* every operand is coded as a number */
#define SG_MARKV_HEAD_COUNT 15u  /* all ones if a count follows */

/* What is remembered of each head and operand, to guess at its counterpart when code repeats. */
typedef struct
{
  guint32 value;
  guint32 number; /* with the way, how to arrive at a new value; in a head, the operand count */
  guint8 way;
  guint8 replays; /* whether to guess by those two, and not the same value again */
  guint8 trust;   /* how often in a row the guess was right */
} SgMarkvNote;

/* A small table in which a key pushes out whichever had its slot. Absent keys give 0. */
typedef struct
{
  struct
  {
    guint32 key;
    guint32 value;
  } * slots;
  guint32 mask;
} SgMarkvMemo;

typedef struct
{
  GByteArray *bytes; /* every string so far, with its terminator */
  GArray *starts;    /* of each */
  guint32 distance;  /* of the last copy */
  guint32 hash;      /* of the last string */
  SgMarkvTextParser *parser;
} SgMarkvText;

/* What is known about the instruction at hand. */
typedef struct
{
  guint offset; /* of its first word */
  guint opcode;
  guint n_operands;
  guint operand; /* the one at hand, from 1 */
  guint note;    /* the index of its head's */
  guint earlier; /* the same for the instruction that it is guessed from, or 0 */
  gboolean has_miss;

  guint32 operation; /* the opcode, mixed with the extended instruction once that is known */
  guint32 digest;    /* of the operands so far, free of ids */
  guint32 selector;  /* the last enumerant */
  guint32 last;      /* describes the last operand */
  guint32 last_form; /* the same, coarsely */
  guint32 expected_type;
  guint32 type;
  guint32 result;
  guint32 type_descriptor;
  guint32 inputs[2]; /* the first id operands */
  guint n_inputs;
} SgMarkvInstruction;

typedef struct
{
  const SgMarkvModel *model;
  SgMarkvReader *reader; /* NULL unless decoding */
  const char *failure;   /* why decoding cannot go on, untranslated */

  SgSpirvBinary *binary;
  guint capacity; /* of its words, when decoding */
  guint position; /* of the next word */

  SgMarkvField *fields; /* of the last instruction, when encoding */
  guint n_fields;
  guint fields_capacity;

  SgMarkvIds ids;
  SgMarkvText text;
  SgMarkvMemo facts;  /* ids by descriptor, types by operation, the last number of each sort */
  SgMarkvMemo places; /* notes by what led up to them */
  SgMarkvNote *notes; /* the first is all zeros */
  guint n_notes;
  guint notes_capacity;
  guint32 recent_heads[SG_MARKV_N_RECENT_HEADS]; /* a ring, in order of first use */
  guint n_heads;

  guint expected;    /* the head's note of the instruction that should repeat next, or 0 */
  guint streak;      /* how many heads in a row were guessed, up to a limit */
  guint32 trail;     /* a rolling hash of the last eight signatures */
  guint32 signature; /* of the last instruction */
  guint32 previous;  /* the last operation */
  guint32 generator;
  guint habit; /* a bit for each recent result: did it skip any unseen id? */
  gboolean is_in_function;

  SgMarkvInstruction now;
} SgMarkvCoder;

/* When decoding, @binary holds the header and the number of instructions to come. */
void sg_markv_coder_init (SgMarkvCoder *self,
                          const SgMarkvModel *model,
                          SgSpirvBinary *binary,
                          SgMarkvReader *reader);
void sg_markv_coder_clear (SgMarkvCoder *self);

/* Codes one instruction and returns its words, or NULL with the failure set. */
const guint32 *sg_markv_coder_step (SgMarkvCoder *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SgMarkvCoder, sg_markv_coder_clear)

G_END_DECLS
